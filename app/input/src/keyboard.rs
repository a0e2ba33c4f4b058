//! Keys, which steer by their position and work the pages by their name.

use std::ops::RangeInclusive;

use bankshot_ui::{EditorShortcut, Nav, TextEdit, UiSignal, UiState};
use icu_normalizer::properties::CanonicalComposition;
use miniquad::{KeyCode, KeyMods};

use crate::{BindableInput, Control, Controls, Device, state::KeystrokeHalf};

/// What macOS says is typed by the arrows, F1 and the like.
const FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

impl Controls {
    pub(super) fn key_down(
        &mut self,
        key: KeyCode,
        mods: KeyMods,
        is_repeat: bool,
        interface: &mut UiState,
    ) {
        let layout = &self.keyboard.layout;
        let position = layout.position(key);
        let meaning = meaning(layout.by_letter(key), mods);
        if is_repeat {
            self.keep_holding(BindableInput::Key(position));
            let repeat = meaning.filter(|&signal| repeats(signal) && interface.is_idle());
            return self.send_either(Device::Keyboard, [repeat, None], interface);
        }
        if position == KeyCode::Unknown {
            return self.activate(Device::Keyboard);
        }
        let types = position == KeyCode::Space || self.keyboard.layout.symbol(position).is_some();
        let is_text = types && interface.is_typing() && !self.context.is_aiming;
        let command =
            if is_text { None } else { self.press(Device::Keyboard, BindableInput::Key(position)) };
        if types && !is_shortcut(mods) {
            let is_plain = mods == KeyMods::default();
            self.pair(KeystrokeHalf::Key { position, command, is_plain }, interface);
        } else {
            self.finish_keystroke(interface);
            let command = if types { None } else { command };
            self.send_either(Device::Keyboard, [meaning, command], interface);
        }
    }

    /// A key may have gone down in a text field or another window. And once X11 has missed a key's
    /// release, miniquad calls its next press a repeat.
    fn keep_holding(&mut self, key: BindableInput) {
        let control = self.context.settings.bindings(key.family()).control_of(key);
        let is_missed =
            |control: Control| control.is_held() && !self.is_held(Device::Keyboard, control);
        if self.context.is_aiming && control.is_some_and(is_missed) {
            self.press(Device::Keyboard, key);
        }
    }

    pub(super) fn key_up(&mut self, key: KeyCode) {
        self.release(Device::Keyboard, BindableInput::Key(self.keyboard.layout.position(key)));
    }

    pub(super) fn unnamed_keys(&mut self, down: Vec<KeyCode>, interface: &mut UiState) {
        let before = std::mem::replace(&mut self.keyboard.unnamed, down.clone());
        for &position in before.iter().filter(|position| !down.contains(position)) {
            self.release(Device::Keyboard, BindableInput::Key(position));
        }
        for &position in down.iter().filter(|position| !before.contains(position)) {
            let command = self.press(Device::Keyboard, BindableInput::Key(position));
            self.pair(KeystrokeHalf::Key { position, command, is_plain: false }, interface);
        }
    }

    pub(super) fn text(
        &mut self,
        character: char,
        mods: KeyMods,
        is_repeat: bool,
        interface: &mut UiState,
    ) {
        if character.is_control() || FUNCTION_KEYS.contains(&character) || is_shortcut(mods) {
            return;
        }
        if !is_repeat {
            self.activate(Device::Keyboard);
            let accent = self.keyboard.accent.take();
            let accented = accent.and_then(|it| CanonicalComposition::new().compose(character, it));
            self.pair(KeystrokeHalf::Text(accented.unwrap_or(character)), interface);
        } else if interface.is_idle() {
            self.send(Device::Keyboard, UiSignal::Edit(TextEdit::Repeat(character)), interface);
        }
    }

    /// A key is its command where a page wants that, and otherwise text: never both.
    fn pair(&mut self, half: KeystrokeHalf, interface: &mut UiState) {
        use KeystrokeHalf::{Key, Text};
        match (self.keyboard.unpaired, half) {
            (Some(Key { position, command, is_plain }), Text(typed))
            | (Some(Text(typed)), Key { position, command, is_plain }) => {
                self.keyboard.unpaired = None;
                if is_plain {
                    self.keyboard.layout.learn(position, typed);
                }
                let meanings = [command, Some(UiSignal::Type(typed))];
                self.send_either(Device::Keyboard, meanings, interface);
            }
            _ => {
                self.finish_keystroke(interface);
                self.keyboard.unpaired = Some(half);
            }
        }
    }

    /// Sends a half whose other half is not coming.
    pub(super) fn finish_keystroke(&mut self, interface: &mut UiState) {
        let signal = self.keyboard.unpaired.take().and_then(|half| match half {
            KeystrokeHalf::Key { command, .. } => command,
            KeystrokeHalf::Text(typed) => Some(UiSignal::Type(typed)),
        });
        self.send_either(Device::Keyboard, [signal, None], interface);
    }
}

/// Whether Ctrl or Cmd is down. Windows reports AltGr, which types letters, as Ctrl and Alt.
fn is_shortcut(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || mods.logo
}

/// What a key means to a page, whatever it is bound to.
fn meaning(key: KeyCode, mods: KeyMods) -> Option<UiSignal> {
    Some(match key {
        KeyCode::Up => UiSignal::Nav(Nav::Up),
        KeyCode::Down => UiSignal::Nav(Nav::Down),
        KeyCode::Left => UiSignal::Nav(Nav::Left),
        KeyCode::Right => UiSignal::Nav(Nav::Right),
        KeyCode::Tab if mods.shift => UiSignal::Nav(Nav::Previous),
        KeyCode::Tab => UiSignal::Nav(Nav::Next),
        KeyCode::Enter | KeyCode::KpEnter => UiSignal::Nav(Nav::Accept),
        KeyCode::Escape | KeyCode::Back => UiSignal::Nav(Nav::Back),
        KeyCode::PageUp => UiSignal::Tab(-1),
        KeyCode::PageDown => UiSignal::Tab(1),
        KeyCode::Backspace => UiSignal::Edit(TextEdit::Backspace),
        KeyCode::Delete => UiSignal::Edit(TextEdit::Delete),
        KeyCode::Home => UiSignal::Edit(TextEdit::Home),
        KeyCode::End => UiSignal::Edit(TextEdit::End),
        KeyCode::Insert if mods.shift => UiSignal::Edit(TextEdit::Paste),
        KeyCode::A if is_shortcut(mods) => UiSignal::Edit(TextEdit::SelectAll),
        KeyCode::C if is_shortcut(mods) => UiSignal::Edit(TextEdit::Copy),
        KeyCode::V if is_shortcut(mods) => UiSignal::Edit(TextEdit::Paste),
        KeyCode::X if is_shortcut(mods) => UiSignal::Edit(TextEdit::Cut),
        KeyCode::Z if is_shortcut(mods) && !mods.shift => UiSignal::Shortcut(EditorShortcut::Undo),
        KeyCode::Z | KeyCode::Y if is_shortcut(mods) => UiSignal::Shortcut(EditorShortcut::Redo),
        KeyCode::S if is_shortcut(mods) => UiSignal::Shortcut(EditorShortcut::Save),
        KeyCode::D if is_shortcut(mods) => UiSignal::Shortcut(EditorShortcut::Duplicate),
        // A browser keeps F5 for reloading.
        KeyCode::F5 | KeyCode::F9 => UiSignal::Shortcut(EditorShortcut::Play),
        _ => return None,
    })
}

/// Whether a held key sends this again. A held Enter must not run through one page after another.
fn repeats(signal: UiSignal) -> bool {
    match signal {
        UiSignal::Shortcut(EditorShortcut::Undo | EditorShortcut::Redo) => true,
        UiSignal::Shortcut(_) | UiSignal::Nav(Nav::Accept | Nav::Back) => false,
        _ => signal != UiSignal::Edit(TextEdit::Paste),
    }
}
