//! A desktop's clipboard, through arboard.
//!
//! miniquad's does nothing on macOS. On Windows it gives up if another program is reading it. On X11
//! it drops input while it reads, waits for ever on an owner that hangs, and does not answer
//! programs that first ask which formats it has.

use bankshot_ui::Clipboard;

use super::System;

pub(super) fn open() -> Option<arboard::Clipboard> {
    let warn = |error: &_| tracing::warn!("there is no clipboard: {error}");
    arboard::Clipboard::new().inspect_err(warn).ok()
}

impl Clipboard for System {
    fn get(&mut self) -> Option<String> {
        self.clipboard.as_mut()?.get_text().ok()
    }

    fn set(&mut self, text: &str) {
        if let Some(Err(error)) = self.clipboard.as_mut().map(|clipboard| clipboard.set_text(text))
        {
            tracing::warn!("cannot copy: {error}");
        }
    }
}
