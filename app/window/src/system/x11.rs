//! X11, where miniquad names a key by its symbol, so the server is asked which symbols lie where.

use std::{
    ffi::OsString,
    os::unix::ffi::OsStringExt,
    sync::{Arc, OnceLock},
};

use bankshot_input::layout::{KeyboardLayout, POSITIONS, scancodes, us_key};
use bankshot_ui::FULL_PAGE;
use glam::{Vec2, vec2};
use miniquad::KeyCode;
use x11rb::{
    connection::Connection,
    protocol::xproto::{AtomEnum, ConnectionExt},
    rust_connection::RustConnection,
};

use super::{
    WindowSystem,
    programs::{self, SettingQuery},
    window_system::fitted_size,
};

const REDUCED_MOTION: &[SettingQuery] = &[
    (&["gsettings", "get", "org.gnome.desktop.interface", "enable-animations"], "false"),
    (&["kreadconfig6", "--group", "KDE", "--key", "AnimationDurationFactor"], "0"),
    (&["kreadconfig5", "--group", "KDE", "--key", "AnimationDurationFactor"], "0"),
];
/// In words of four bytes.
const MAX_RESOURCES: u32 = 1 << 16;

pub(crate) struct System {
    server: Option<RustConnection>,
    pub(super) clipboard: Option<arboard::Clipboard>,
}

impl WindowSystem for System {
    const WHEEL_NOTCH: f32 = 1.0;

    fn connect() -> Self {
        let server = x11rb::connect(None).ok().map(|(server, _)| server);
        Self { server, clipboard: None }
    }

    /// miniquad takes it for physical pixels.
    fn opening_size() -> Vec2 {
        scaled_size().map_or(FULL_PAGE.size(), |size| size.max(FULL_PAGE.size()))
    }

    fn query_reduced_motion(answer: Arc<OnceLock<bool>>) {
        programs::ask(REDUCED_MOTION, answer);
    }

    fn layout(&self) -> Option<KeyboardLayout> {
        Some(KeyboardLayout::of_symbols(self.keysyms(false)?.into_iter().map(printed)))
    }

    /// Such as é.
    fn unnamed_keys_down(&self) -> Vec<KeyCode> {
        let down = self.keys_down(false).into_iter().flatten();
        down.filter(|&(_, keysym)| us_key(printed(keysym)).is_none()).map(|key| key.0).collect()
    }

    fn accent_down(&self, is_shifted: bool) -> Option<char> {
        self.keys_down(is_shifted)?.find_map(|(_, keysym)| Some(dead_key(keysym)?.1))
    }
}

impl System {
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
    scancodes().map(|scancode| scancode + 8)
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

/// By the resource that miniquad takes its scale from.
fn scaled_size() -> Option<Vec2> {
    let (server, screen) = x11rb::connect(None).ok()?;
    let screen = server.setup().roots.get(screen)?;
    let (name, kind) = (AtomEnum::RESOURCE_MANAGER, AtomEnum::STRING);
    let resources = server.get_property(false, screen.root, name, kind, 0, MAX_RESOURCES).ok()?;
    let resources = resources.reply().ok()?.value;
    let resources = String::from_utf8_lossy(&resources);
    let dpi: f32 =
        resources.lines().find_map(|it| it.strip_prefix("Xft.dpi:"))?.trim().parse().ok()?;
    Some(fitted_size(
        dpi / 96.0,
        vec2(screen.width_in_pixels.into(), screen.height_in_pixels.into()),
    ))
}

pub(crate) fn show_dialog(title: &str, text: &str) {
    // kdialog and xmessage would take a text that starts with a dash for a flag.
    let spaced = &format!(" {text}");
    if !programs::start(&["zenity", "--error", "--no-markup", "--title", title, "--text", text])
        && !programs::start(&["kdialog", "--title", title, "--error", spaced])
    {
        programs::start(&["xmessage", "-center", "-title", title, spaced].map(latin_1));
    }
}

/// It is all that xmessage's font has.
fn latin_1(text: &str) -> OsString {
    OsString::from_vec(text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect())
}
