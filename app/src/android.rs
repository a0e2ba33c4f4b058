//! Where Android starts the game.
#![expect(unsafe_code, reason = "Java calls in, and hands over raw pointers")]

use std::{ptr, sync::Once};

use miniquad::native::android::{
    ACTIVITY, attach_jni_env,
    ndk_utils::{call_object_method, get_utf_str},
};

/// miniquad's activity calls this as it is created. It returns once the window has its thread.
#[unsafe(no_mangle)]
extern "C" fn quad_main() {
    static PREPARED: Once = Once::new();
    // SAFETY: miniquad has just stored the activity, and the game has started no thread yet.
    PREPARED.call_once(|| unsafe { prepare() });
    crate::run(vec!["bankshot".into()]);
}

/// Tells cpal and iroh how to reach Java, and the game where its files are.
unsafe fn prepare() {
    unsafe {
        let (env, mut machine) = (attach_jni_env(), ptr::null_mut());
        (**env).GetJavaVM.expect("JNI has it")(env, &raw mut machine);
        ndk_context::initialize_android_context(machine.cast(), ACTIVITY.cast());

        let folder = call_object_method!(env, ACTIVITY, "getFilesDir", "()Ljava/io/File;");
        let path = call_object_method!(env, folder, "getAbsolutePath", "()Ljava/lang/String;");
        std::env::set_var("BANKSHOT_HOME", get_utf_str!(env, path));
    }
}
