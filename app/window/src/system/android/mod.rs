//! Android, through the Java of miniquad's activity.

mod java;

use bankshot_ui::Clipboard;
use jni::{
    JNIEnv,
    errors::Result,
    objects::{GlobalRef, JObject},
};

use self::java::{detach_thread, with_activity};
use super::WindowSystem;

pub use self::java::prepare_android;

pub(crate) struct System {
    /// miniquad's is always 1.
    dpi_scale: f32,
    /// Without it, Wi-Fi drops the packets that tell of rooms on the local network.
    multicast_lock: Option<GlobalRef>,
    is_closing: bool,
}

impl WindowSystem for System {
    const WHEEL_NOTCH: f32 = 1.0;

    fn connect() -> Self {
        Self {
            dpi_scale: with_activity("read the display's density", density).unwrap_or(1.0),
            multicast_lock: with_activity("listen to the local network", lock_multicast),
            is_closing: false,
        }
    }

    fn dpi_scale(&self) -> f32 {
        self.dpi_scale
    }

    /// The game has no other way to be.
    fn set_fullscreen(&mut self, _: bool) {}

    /// miniquad ends its loop only when the activity is destroyed.
    fn close(&mut self) {
        if !std::mem::replace(&mut self.is_closing, true) {
            with_activity("close", |env, activity| {
                env.call_method(activity, "finishAndRemoveTask", "()V", &[])?.v()
            });
        }
    }
}

impl Drop for System {
    /// It is the last thing that the window's thread does.
    fn drop(&mut self) {
        if let Some(lock) = self.multicast_lock.take() {
            with_activity("stop listening", |env, _| {
                env.call_method(&lock, "release", "()V", &[])?.v()
            });
        }
        detach_thread();
    }
}

fn density(env: &mut JNIEnv<'_>, activity: &JObject<'_>) -> Result<f32> {
    let resources =
        env.call_method(activity, "getResources", "()Landroid/content/res/Resources;", &[])?.l()?;
    let metrics =
        env.call_method(resources, "getDisplayMetrics", "()Landroid/util/DisplayMetrics;", &[])?;
    env.get_field(metrics.l()?, "density", "F")?.f()
}

fn lock_multicast(env: &mut JNIEnv<'_>, activity: &JObject<'_>) -> Result<GlobalRef> {
    let (service, tag) = (env.new_string("wifi")?, env.new_string("bankshot")?);
    let by_name = "(Ljava/lang/String;)Ljava/lang/Object;";
    let wifi = env.call_method(activity, "getSystemService", by_name, &[(&service).into()])?.l()?;
    let by_tag = "(Ljava/lang/String;)Landroid/net/wifi/WifiManager$MulticastLock;";
    let lock = env.call_method(wifi, "createMulticastLock", by_tag, &[(&tag).into()])?.l()?;
    env.call_method(&lock, "acquire", "()V", &[])?;
    env.new_global_ref(lock)
}

impl Clipboard for System {
    /// miniquad's own panics on an emoji, which Java does not hand over as UTF-8.
    fn get(&mut self) -> Option<String> {
        with_activity("paste", |env, activity| {
            let text =
                env.call_method(activity, "getClipboardText", "()Ljava/lang/String;", &[])?;
            let text = Some(text.l()?).filter(|text| !text.is_null());
            text.map(|text| Ok(env.get_string(&text.into())?.into())).transpose()
        })?
    }

    fn set(&mut self, text: &str) {
        with_activity("copy", |env, activity| {
            let (text, takes_text) = (env.new_string(text)?, "(Ljava/lang/String;)V");
            env.call_method(activity, "setClipboardText", takes_text, &[(&text).into()])?.v()
        });
    }
}

/// A dialog needs a message loop. A thread that has none runs one, until the app is dismissed.
pub(crate) fn show_dialog(title: &str, text: &str) {
    const BUILDER: &str = "android/app/AlertDialog$Builder";
    const LOOPER: &str = "android/os/Looper";
    let show = |env: &mut JNIEnv<'_>, activity: &JObject<'_>| {
        let looper = env.call_static_method(LOOPER, "myLooper", format!("()L{LOOPER};"), &[])?;
        let has_looper = !looper.l()?.is_null();
        if !has_looper {
            env.call_static_method(LOOPER, "prepare", "()V", &[])?;
        }
        let dialog = env.new_object(BUILDER, "(Landroid/content/Context;)V", &[activity.into()])?;
        let takes_text = format!("(Ljava/lang/CharSequence;)L{BUILDER};");
        for (setter, words) in [("setTitle", title), ("setMessage", text)] {
            let words = env.new_string(words)?;
            env.call_method(&dialog, setter, &takes_text, &[(&words).into()])?;
        }
        env.call_method(&dialog, "setCancelable", format!("(Z)L{BUILDER};"), &[false.into()])?;
        env.call_method(&dialog, "show", "()Landroid/app/AlertDialog;", &[])?;
        if !has_looper {
            env.call_static_method(LOOPER, "loop", "()V", &[])?;
        }
        Ok(())
    };
    with_activity("show a dialog", show);
}
