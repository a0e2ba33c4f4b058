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
        Some(Layout::of_symbols(self.keysyms(false)?.into_iter().map(printed)))
    }

    /// The positions that are down, of the keys whose symbols miniquad does not know, such as é.
    pub(crate) fn unnamed_keys_down(&self) -> Vec<KeyCode> {
        let down = self.keys_down(false).into_iter().flatten();
        down.filter(|&(_, keysym)| us_key(printed(keysym)).is_none()).map(|key| key.0).collect()
    }

    /// The combining mark of a dead key that is down. miniquad does not compose.
    pub(crate) fn accent_down(&self, is_shifted: bool) -> Option<char> {
        self.keys_down(is_shifted)?.find_map(|(_, keysym)| Some(dead_key(keysym)?.1))
    }

    fn keys_down(&self, is_shifted: bool) -> Option<impl Iterator<Item = (KeyCode, u32)>> {
        let bits = self.server.as_ref()?.query_keymap().ok()?.reply().ok()?.keys;
        let is_down = move |keycode: u8| bits[usize::from(keycode / 8)] >> (keycode % 8) & 1 == 1;
        let keys = POSITIONS.into_iter().zip(self.keysyms(is_shifted)?).zip(keycodes());
        Some(keys.filter(move |&(_, keycode)| is_down(keycode)).map(|(key, _)| key))
    }

    /// One for each of the [`POSITIONS`].
    fn keysyms(&self, is_shifted: bool) -> Option<Vec<u32>> {
        let (first, last) = (keycodes().min()?, keycodes().max()?);
        let server = self.server.as_ref()?;
        let mapping = server.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
        let (stride, level) = (usize::from(mapping.keysyms_per_keycode), usize::from(is_shifted));
        let keysym =
            |keycode: u8| mapping.keysyms.get(usize::from(keycode - first) * stride + level);
        keycodes().map(|keycode| keysym(keycode).copied()).collect()
    }
}

/// The keycodes of the [`POSITIONS`].
fn keycodes() -> impl Iterator<Item = u8> {
    [49..=49, 10..=21, 24..=35, 51..=51, 38..=48, 94..=94, 52..=61].into_iter().flatten()
}

fn printed(keysym: u32) -> char {
    let accent = dead_key(keysym).map(|(printed, _)| printed);
    accent.or(xkeysym::Keysym::new(keysym).key_char()).unwrap_or('?')
}

/// What is printed on a dead key, and its combining mark.
fn dead_key(keysym: u32) -> Option<(char, char)> {
    use xkeysym::key;
    Some(match keysym {
        key::dead_grave => ('ˋ', '\u{300}'),
        key::dead_acute => ('´', '\u{301}'),
        key::dead_circumflex => ('^', '\u{302}'),
        key::dead_tilde => ('~', '\u{303}'),
        key::dead_diaeresis => ('¨', '\u{308}'),
        key::dead_abovering => ('°', '\u{30a}'),
        key::dead_caron => ('ˇ', '\u{30c}'),
        _ => return None,
    })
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
