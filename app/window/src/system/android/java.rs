//! The way back into Java.
#![expect(unsafe_code, reason = "Java calls in, and hands over raw pointers")]

use std::sync::{Once, OnceLock};

use jni::{JNIEnv, JavaVM, errors::Result, objects::JObject};
use miniquad::native::android::{ACTIVITY, attach_jni_env};

static MACHINE: OnceLock<JavaVM> = OnceLock::new();

/// Call it first, on the thread on which Java starts the game. Later calls do nothing.
pub fn prepare_android() {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        // SAFETY: it is the environment of this thread, which Java has called in on.
        let machine = unsafe { JNIEnv::from_raw(attach_jni_env().cast()) };
        let machine = machine.and_then(|env| env.get_java_vm()).expect("Java is running");
        MACHINE.get_or_init(|| machine);
        with_activity("find the app's files", prepare);
    });
}

/// Tells cpal and iroh how to reach Java, and the game where its files are.
fn prepare(env: &mut JNIEnv<'_>, activity: &JObject<'_>) -> Result<()> {
    // Unlike an activity, this lasts as long as the process.
    let app =
        env.call_method(activity, "getApplicationContext", "()Landroid/content/Context;", &[]);
    let app = std::mem::ManuallyDrop::new(env.new_global_ref(app?.l()?)?);
    let machine = env.get_java_vm()?.get_java_vm_pointer();
    // SAFETY: this runs once, and the reference is never dropped.
    unsafe { ndk_context::initialize_android_context(machine.cast(), app.as_raw().cast()) };

    let folder = env.call_method(activity, "getFilesDir", "()Ljava/io/File;", &[])?.l()?;
    let path = env.call_method(folder, "getAbsolutePath", "()Ljava/lang/String;", &[])?.l()?;
    let path: String = env.get_string(&path.into())?.into();
    // SAFETY: the game has started no thread yet.
    unsafe { std::env::set_var("BANKSHOT_HOME", path) };
    Ok(())
}

/// Calls into Java with the newest activity. A failure is logged, as one to do `purpose`.
pub(crate) fn with_activity<T>(
    purpose: &str,
    call: impl FnOnce(&mut JNIEnv<'_>, &JObject<'_>) -> Result<T>,
) -> Option<T> {
    let mut env = MACHINE.get()?.attach_current_thread().ok()?;
    // SAFETY: it is a global reference, which miniquad never deletes.
    let activity = unsafe { JObject::from_raw(ACTIVITY.cast()) };
    let outcome = env.with_local_frame(16, |env| call(env, &activity));
    // With an exception pending, the next call would abort.
    env.exception_clear().ok();
    outcome.inspect_err(|error| tracing::warn!("cannot {purpose}: {error}")).ok()
}

/// Android aborts if a thread ends while it is attached to Java, and miniquad leaves its own so.
pub(crate) fn detach_thread() {
    let Some(machine) = MACHINE.get().map(JavaVM::get_java_vm_pointer) else { return };
    // SAFETY: no environment outlives `with_activity`, and miniquad attaches again for each call.
    unsafe { (**machine).DetachCurrentThread.map(|detach| detach(machine)) };
}
