//! What each key means to a menu.

use bankshot_render::ui::{Edit, Nav, Signal};
use miniquad::{KeyCode, KeyMods};

/// Whether Ctrl or Cmd is down. Windows reports AltGr, which types letters, as Ctrl and Alt.
pub(super) fn is_command(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || mods.logo
}

pub(super) fn signal(key: KeyCode, mods: KeyMods) -> Option<Signal> {
    Some(match key {
        KeyCode::Up => Signal::Nav(Nav::Up),
        KeyCode::Down => Signal::Nav(Nav::Down),
        KeyCode::Left => Signal::Nav(Nav::Left),
        KeyCode::Right => Signal::Nav(Nav::Right),
        KeyCode::Tab if mods.shift => Signal::Nav(Nav::Previous),
        KeyCode::Tab => Signal::Nav(Nav::Next),
        KeyCode::Enter | KeyCode::KpEnter => Signal::Nav(Nav::Accept),
        KeyCode::Escape => Signal::Nav(Nav::Back),
        KeyCode::Backspace => Signal::Edit(Edit::Backspace),
        KeyCode::Delete => Signal::Edit(Edit::Delete),
        KeyCode::Home => Signal::Edit(Edit::Home),
        KeyCode::End => Signal::Edit(Edit::End),
        KeyCode::Insert if mods.shift => Signal::Edit(Edit::Paste),
        KeyCode::A if is_command(mods) => Signal::Edit(Edit::SelectAll),
        KeyCode::C if is_command(mods) => Signal::Edit(Edit::Copy),
        KeyCode::V if is_command(mods) => Signal::Edit(Edit::Paste),
        KeyCode::X if is_command(mods) => Signal::Edit(Edit::Cut),
        _ => return None,
    })
}

/// Whether a held key sends this again. A held Enter must not run through one page after another.
pub(super) fn repeats(signal: Signal) -> bool {
    !matches!(signal, Signal::Nav(Nav::Accept | Nav::Back) | Signal::Edit(Edit::Paste))
}
