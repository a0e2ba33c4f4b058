//! One frame of the interface, and what the widgets remember between frames.

use std::{collections::HashMap, hash::Hash};

use bankshot_gfx::{Canvas, Rect};
use glam::Vec2;

use crate::{
    focus::{FocusState, WidgetId},
    keyboard::OnScreenKeyboard,
    motion::AnimationState,
    prompts::{InputDevice, Prompt, Prompts, UiCommand},
    scroll::ScrollState,
    signal::{Clipboard, Nav, SignalQueue, UiSignal},
    system_keyboard::SystemKeyboard,
    theme::{Theme, UiStyle},
    transcript::PageText,
};

/// Something that the player should hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiSound {
    Hover,
    Press,
    Back,
    Error,
}

impl UiSound {
    /// The id of its sound.
    pub fn sound(self) -> &'static str {
        match self {
            Self::Hover => "ui-hover",
            Self::Press => "ui-press",
            Self::Back => "ui-back",
            Self::Error => "ui-error",
        }
    }
}

/// What the widgets remember from one frame to the next.
#[derive(Debug, Default)]
pub struct UiState {
    pub prompts: Prompts,
    /// Whether fingers and the mouse get the system's keyboard, in place of the game's.
    pub has_system_keyboard: bool,
    /// It is there while the system's keyboard should be up.
    pub system_keyboard: Option<SystemKeyboard>,
    pub(crate) style: UiStyle,
    pub(crate) signals: SignalQueue,
    pub(crate) focus: FocusState,
    /// In logical pixels, and only while it is the device in use.
    pub(crate) pointer: Option<Vec2>,
    /// What the pointer went down on.
    pub(crate) pressed: Option<WidgetId>,
    /// Where it went down, in logical pixels, and whether it is dragging a slider since.
    pub(crate) press: Option<Vec2>,
    pub(crate) is_sliding: bool,
    /// Whether a key moved the focus in the last frame.
    pub(crate) has_navigated: bool,
    pub(crate) scrolls: HashMap<WidgetId, ScrollState>,
    pub(crate) motion: AnimationState,
    pub(crate) feedback: Option<UiSound>,
    pub(crate) keyboard: Option<OnScreenKeyboard>,
    pub(crate) transcript: Option<PageText>,
}

impl UiState {
    pub fn send(&mut self, signal: UiSignal) {
        self.send_either(signal, None);
    }

    /// Sends one press that has two meanings. The second is heard only if nothing takes the first.
    pub fn send_either(&mut self, signal: UiSignal, otherwise: Option<UiSignal>) {
        self.signals.push(signal, otherwise);
    }

    /// Whether keys go into a text field.
    pub fn is_typing(&self) -> bool {
        self.focus.is_typing()
    }

    pub fn shows_keyboard(&self) -> bool {
        self.keyboard.is_some() || self.system_keyboard.is_some()
    }

    /// Whether every signal has been handled. Drop a held key's repeats until then, or a slow
    /// machine would go on obeying them after its release.
    pub fn is_idle(&self) -> bool {
        self.signals.is_empty()
    }

    /// Forgets a press whose release will never come, as when the window loses the focus.
    pub fn release(&mut self) {
        self.pressed = None;
        self.press = None;
        self.is_sliding = false;
    }

    /// The words of the last frame. Keeping them begins with the first call.
    pub fn transcript(&mut self) -> &PageText {
        self.transcript.get_or_insert_default()
    }

    /// The most important feedback since the last call.
    pub fn take_sound(&mut self) -> Option<UiSound> {
        self.feedback.take()
    }

    /// Lets `seconds` pass, and runs `build` to draw the widgets and hear what they answer.
    pub fn frame<T>(
        &mut self,
        canvas: &mut Canvas,
        clipboard: &mut dyn Clipboard,
        seconds: f32,
        build: impl FnOnce(&mut Ui<'_>) -> T,
    ) -> T {
        let (moved_to, signal, otherwise) = self.signals.take_frame();
        self.pointer = match signal {
            Some(UiSignal::Nav(_)) => None,
            _ => moved_to.or(self.pointer),
        };
        if signal == Some(UiSignal::Press) {
            self.press = self.pointer;
        }
        self.motion.advance(seconds);
        if let Some(transcript) = &mut self.transcript {
            transcript.labels.clear();
        }

        let style = self.style;
        let mut ui = Ui {
            theme: style.theme,
            canvas,
            clipboard,
            state: self,
            scale: 1.0,
            origin: Vec2::ZERO,
            page_area: Rect::default(),
            visible: Rect::default(),
            seconds,
            signal,
            has_moved: moved_to.is_some(),
        };
        ui.set_style(style);
        ui.read_keyboard();
        let result = build(&mut ui);
        ui.draw_keyboard();
        let focus = ui.state.focus.area().map(|area| ui.to_pixels(area));
        if let Some(transcript) = &mut ui.state.transcript {
            transcript.focus = focus;
        }

        let highlight_step = ui.progress(seconds, ui.theme.motion.highlight_seconds);
        let fade_step = ui.progress(seconds, ui.theme.motion.fade_seconds);
        let untaken = ui.signal;
        self.has_navigated =
            matches!(untaken, Some(UiSignal::Nav(nav)) if self.focus.navigate(nav));
        if self.has_navigated {
            self.feedback.get_or_insert(UiSound::Hover);
        } else if let Some(otherwise) = untaken.and(otherwise) {
            self.signals.put_first(otherwise);
        }
        self.system_keyboard.take_if(|keyboard| !std::mem::take(&mut keyboard.is_drawn));
        self.focus.end_frame(highlight_step);
        self.motion.ease_world(canvas, fade_step);
        if signal == Some(UiSignal::Release) {
            self.release();
        }
        result
    }
}

/// One frame of the interface.
pub struct Ui<'a> {
    pub theme: Theme,
    pub(crate) canvas: &'a mut Canvas,
    pub(crate) clipboard: &'a mut dyn Clipboard,
    pub(crate) state: &'a mut UiState,
    /// The logical pixels in one unit of the page, and where its top left corner is.
    pub(crate) scale: f32,
    pub(crate) origin: Vec2,
    pub(crate) page_area: Rect,
    /// Where widgets can be seen, and so pressed.
    pub(crate) visible: Rect,
    pub(crate) seconds: f32,
    /// Until a widget takes it.
    pub(crate) signal: Option<UiSignal>,
    pub(crate) has_moved: bool,
}

/// How the player is treating a widget in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Interaction {
    /// It was clicked, or accepted while it had the focus.
    pub is_activated: bool,
    pub is_focused: bool,
    pub is_held: bool,
    /// Eases to 1 while it has the focus, and back to 0.
    pub highlight: f32,
    /// Where on it the pointer is.
    pub pointer: Option<Vec2>,
}

impl Ui<'_> {
    /// The time that this frame covers.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        self.clipboard
    }

    pub fn play(&mut self, feedback: UiSound) {
        self.state.feedback = Some(feedback);
    }

    /// Where on the page the pointer is, while it is the device in use.
    pub fn pointer(&self) -> Option<Vec2> {
        self.state.pointer.map(|pixel| self.to_point(pixel))
    }

    pub(crate) fn pointer_on(&self, area: Rect) -> Option<Vec2> {
        self.pointer().filter(|&pointer| area.contains(pointer) && self.visible.contains(pointer))
    }

    /// Whether the pointer went down on the widget with this key, and is down still.
    pub fn is_pressed(&self, key: impl Hash) -> bool {
        self.state.pressed == Some(WidgetId::of(key))
    }

    /// Whether the player asked to go back. Ask after the widgets, which may want it themselves.
    pub fn take_back(&mut self) -> bool {
        let is_asked = self.take(&UiSignal::Nav(Nav::Back));
        if is_asked {
            self.play(UiSound::Back);
        }
        is_asked
    }

    /// Whether this key was typed, in either case, anywhere but into a text field.
    pub fn take_shortcut(&mut self, key: char) -> bool {
        let mut cases = [key.to_ascii_lowercase(), key.to_ascii_uppercase()].into_iter();
        !self.state.focus.is_typing() && cases.any(|key| self.take(&UiSignal::Type(key)))
    }

    /// Takes this frame's signal, if it is `signal`.
    pub fn take(&mut self, signal: &UiSignal) -> bool {
        self.signal.take_if(|given| given == signal).is_some()
    }

    /// By how many rows the wheel has turned, if it has, while the pointer is on `area`.
    pub fn take_scroll(&mut self, area: Rect) -> Option<f32> {
        self.pointer_on(area)?;
        let UiSignal::Scroll(rows) = self.signal? else { return None };
        self.signal.take().and(Some(rows))
    }

    /// Whether keys go into a text field.
    pub fn is_typing(&self) -> bool {
        self.state.is_typing()
    }

    /// Gives the focus to the widget with this key.
    pub fn focus(&mut self, key: impl Hash) {
        self.state.focus.give(WidgetId::of(key));
    }

    /// Names the widget that has the focus until the player moves it. Otherwise it is the first.
    pub fn prefer_focus(&mut self, key: impl Hash) {
        self.state.focus.prefer(WidgetId::of(key));
    }

    /// Draws widgets that come early but get the first focus only if the page has no others.
    pub fn unpreferred<T>(&mut self, build: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        self.state.focus.is_deferring = true;
        let result = build(self);
        self.state.focus.is_deferring = false;
        result
    }

    /// Makes `area` a widget, which the caller draws. No two on a page may have the same `key`.
    pub fn interact(&mut self, key: impl Hash, area: Rect) -> Interaction {
        let id = WidgetId::of(key);
        self.state.focus.register(id, area);
        let pointer = self.pointer_on(area);
        let mut is_activated = false;
        if pointer.is_some() {
            // A stray movement of the mouse must not interrupt typing.
            let is_free = !self.state.focus.is_typing() && self.state.press.is_none();
            if self.take(&UiSignal::Press) {
                self.state.focus.give(id);
                self.state.pressed = Some(id);
            } else if self.has_moved && is_free && self.state.focus.give(id) {
                self.state.feedback.get_or_insert(UiSound::Hover);
            }
            is_activated = self.state.pressed == Some(id) && self.take(&UiSignal::Release);
        }
        let is_focused = self.state.focus.is_on(id);
        let mut accepts = [UiSignal::Nav(Nav::Accept), UiSignal::Type(' ')].iter();
        is_activated |= is_focused && accepts.any(|signal| self.take(signal));
        if is_activated {
            self.play(UiSound::Press);
        }
        let is_held = is_activated || (pointer.is_some() && self.state.pressed == Some(id));
        let highlight = self.state.focus.highlight(id);
        Interaction { is_activated, is_focused, is_held, highlight, pointer }
    }

    pub fn input_device(&self) -> InputDevice {
        self.state.prompts.device
    }

    /// What to press on the device in use, if anything there has a name.
    pub fn prompt(&self, prompt: impl Into<Prompt>) -> Option<String> {
        let prompt = prompt.into();
        let mut names = self.state.prompts.names.iter();
        names.find(|(named, _)| *named == prompt).map(|(_, name)| name.clone())
    }

    /// What to press for a page's own shortcut: nothing without a keyboard, or where a command has
    /// been bound to that key.
    pub fn shortcut_prompt(&self, key: char) -> Option<String> {
        let key = Some(key.to_string());
        let commands = [UiCommand::Ready, UiCommand::Pause, UiCommand::Chat, UiCommand::TeamChat];
        let is_taken = commands.into_iter().any(|command| self.prompt(command) == key);
        if self.input_device() == InputDevice::Keyboard && !is_taken { key } else { None }
    }

    /// Whether the player gave this command, anywhere but in a text field.
    pub fn take_command(&mut self, command: UiCommand) -> bool {
        !self.state.focus.is_typing() && self.take(&UiSignal::Command(command))
    }
}
