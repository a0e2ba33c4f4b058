//! X11, where miniquad names a key by its symbol, so the server is asked which symbols lie where.
//!
//! miniquad's clipboard is passed over too. It drops input while it reads, waits for ever on an
//! owner that hangs, and does not answer programs that first ask which formats it has.

use bankshot_render::ui::Clipboard;
use miniquad::KeyCode;
use x11rb::{protocol::xproto::ConnectionExt, rust_connection::RustConnection};

use crate::window::controls::layout::{Layout, POSITIONS, us_key};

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

    pub(crate) fn layout(&self) -> Option<Layout> {
        self.symbols().map(Layout::of_symbols)
    }

    /// The positions that are down, of the keys whose symbols miniquad does not know, such as é.
    pub(crate) fn unnamed_keys_down(&self) -> Vec<KeyCode> {
        let down = self.server.as_ref().and_then(|server| server.query_keymap().ok()?.reply().ok());
        let Some((down, symbols)) = down.zip(self.symbols()) else { return Vec::new() };
        let is_down = |keycode: u8| down.keys[usize::from(keycode / 8)] >> (keycode % 8) & 1 == 1;
        let keys = keycodes().zip(symbols).zip(POSITIONS);
        keys.filter(|&((keycode, symbol), _)| is_down(keycode) && us_key(symbol).is_none())
            .map(|(_, position)| position)
            .collect()
    }

    /// One for each of the [`POSITIONS`].
    fn symbols(&self) -> Option<Vec<char>> {
        let (first, last) = (keycodes().min()?, keycodes().max()?);
        let server = self.server.as_ref()?;
        let mapping = server.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
        let stride = usize::from(mapping.keysyms_per_keycode);
        let keysym = |keycode: u8| mapping.keysyms.get(usize::from(keycode - first) * stride);
        keycodes().map(|keycode| keysym(keycode).map(|&keysym| printed(keysym))).collect()
    }
}

/// The keycodes of the [`POSITIONS`].
fn keycodes() -> impl Iterator<Item = u8> {
    [49..=49, 10..=21, 24..=35, 51..=51, 38..=48, 94..=94, 52..=61].into_iter().flatten()
}

/// What is printed on a key. A dead key types nothing, but shows its accent.
fn printed(keysym: u32) -> char {
    use xkeysym::key;
    match keysym {
        key::dead_grave => 'ˋ',
        key::dead_acute => '´',
        key::dead_circumflex => '^',
        key::dead_tilde => '~',
        key::dead_diaeresis => '¨',
        _ => xkeysym::Keysym::new(keysym).key_char().unwrap_or('?'),
    }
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
