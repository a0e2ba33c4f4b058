//! A desktop's clipboard, through arboard.
//!
//! miniquad's does nothing on macOS. On Windows it gives up if another program is reading it. On X11
//! it drops input while it reads, waits for ever on an owner that hangs, and does not answer
//! programs that first ask which formats it has.

use bankshot_ui::Clipboard;

use super::System;

impl System {
    /// It is opened on first use.
    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.clipboard.is_none() {
            let warn = |error: &_| tracing::warn!("there is no clipboard: {error}");
            self.clipboard = arboard::Clipboard::new().inspect_err(warn).ok();
        }
        self.clipboard.as_mut()
    }
}

impl Clipboard for System {
    fn get(&mut self) -> Option<String> {
        self.clipboard()?.get_text().ok()
    }

    fn set(&mut self, text: &str) {
        if let Some(Err(error)) = self.clipboard().map(|clipboard| clipboard.set_text(text)) {
            tracing::warn!("cannot copy: {error}");
        }
    }
}
