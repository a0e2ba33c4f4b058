//! X11, where miniquad names a key by its symbol, so the server is asked which symbols lie where.
//!
//! miniquad's clipboard is passed over too. It drops input while it reads, waits for ever on an
//! owner that hangs, and does not answer programs that first ask which formats it has.

use bankshot_render::ui::Clipboard;
use miniquad::KeyCode;
use x11rb::{protocol::xproto::ConnectionExt, rust_connection::RustConnection};

use crate::window::controls::MovementKeys;

/// The keycodes of the keys that a US keyboard labels W, A, S and D.
const MOVEMENT_KEYCODES: [u8; 4] = [25, 38, 39, 40];
/// A server that can draw with a GPU has one of these.
const GPU_EXTENSIONS: [&str; 3] = ["DRI3", "DRI2", "NV-GLX"];

pub(crate) struct System {
    server: Option<RustConnection>,
    clipboard: Option<arboard::Clipboard>,
}

impl System {
    pub(crate) fn connect() -> Self {
        let warn = |error: &_| tracing::warn!("there is no clipboard: {error}");
        Self {
            server: x11rb::connect(None).ok().map(|(server, _)| server),
            clipboard: arboard::Clipboard::new().inspect_err(warn).ok(),
        }
    }

    pub(crate) fn has_gpu(&self) -> bool {
        let ask =
            |name: &str| self.server.as_ref()?.query_extension(name.as_bytes()).ok()?.reply().ok();
        GPU_EXTENSIONS.into_iter().any(|name| ask(name).is_none_or(|extension| extension.present))
    }

    pub(crate) fn movement_keys(&self) -> MovementKeys {
        let mut keys = MovementKeys::WASD;
        for (key, keycode) in keys.0.iter_mut().zip(MOVEMENT_KEYCODES) {
            *key = self.symbol_at(keycode).and_then(named_key).unwrap_or(*key);
        }
        keys
    }

    fn symbol_at(&self, keycode: u8) -> Option<char> {
        let mapping = self.server.as_ref()?.get_keyboard_mapping(keycode, 1).ok()?.reply().ok()?;
        // The symbols of ASCII characters are their codes.
        char::from_u32(*mapping.keysyms.first()?)
    }
}

/// What miniquad calls the key with this symbol, and what a prompt does.
fn named_key(symbol: char) -> Option<(KeyCode, char)> {
    use KeyCode::*;
    const SYMBOLS: &str = "abcdefghijklmnopqrstuvwxyz,.;'/-";
    #[rustfmt::skip]
    const KEYS: [KeyCode; SYMBOLS.len()] = [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Comma, Period, Semicolon, Apostrophe, Slash, Minus,
    ];
    SYMBOLS.find(symbol).map(|index| (KEYS[index], symbol.to_ascii_uppercase()))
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
