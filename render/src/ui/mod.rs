//! Immediate-mode widgets for the menus.
//!
//! Screens are laid out on a [`STAGE`] of fixed size, which is scaled to fit the window. Devices
//! reach them only as [`Signal`]s, so whatever can send those can work every screen.
//!
//! ```
//! use bankshot_render::{Canvas, Rect, ui::{Button, Interface, Nav, Signal}};
//!
//! let (mut canvas, mut interface) = (Canvas::new(), Interface::default());
//! let mut clipboard = String::new();
//! let mut is_pressed = |interface: &mut Interface| {
//!     canvas.begin(glam::vec2(1920.0, 1080.0), 1.0);
//!     interface.frame(&mut canvas, &mut clipboard, 0.016, |ui| {
//!         ui.button(Rect::new(520.0, 330.0, 240.0, 56.0), Button::new("Practice"))
//!     })
//! };
//! assert!(!is_pressed(&mut interface));
//! interface.send(Signal::Nav(Nav::Accept));
//! assert!(is_pressed(&mut interface));
//! ```

mod field;
mod focus;
mod paint;
mod signal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::hash::Hash;

use glam::{Vec2, vec2};

pub use self::{
    field::{FieldEvent, TextField},
    signal::{Clipboard, Edit, Nav, Signal},
    theme::Theme,
    widgets::Button,
};
use self::{
    focus::{Focus, WidgetId},
    signal::Signals,
};
use crate::{Canvas, Rect};

/// The area that every screen is laid out in. All lengths in this module are in its units.
pub const STAGE: Rect = Rect { min: Vec2::ZERO, max: vec2(1280.0, 720.0) };
/// Idle motion repeats after this long, so its clock stays exact however long a page is open.
const IDLE_LOOP_SECONDS: f32 = 3600.0;

/// Something that the player should hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    Hover,
    Press,
    Back,
    Error,
}

impl Feedback {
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
pub struct Interface {
    pub theme: Theme,
    signals: Signals,
    focus: Focus,
    /// In logical pixels, and only while it is the device in use.
    pointer: Option<Vec2>,
    /// What the pointer went down on.
    pressed: Option<WidgetId>,
    page: Option<WidgetId>,
    page_seconds: f32,
    idle_seconds: f32,
    feedback: Option<Feedback>,
}

impl Interface {
    pub fn send(&mut self, signal: Signal) {
        self.signals.push(signal);
    }

    /// Whether every signal has been handled. Drop a held key's repeats until then, or a slow
    /// machine would go on obeying them after its release.
    pub fn is_idle(&self) -> bool {
        self.signals.is_empty()
    }

    /// Forgets a press whose release will never come, as when the window loses the focus.
    pub fn release(&mut self) {
        self.pressed = None;
    }

    /// The most important feedback since the last call.
    pub fn take_feedback(&mut self) -> Option<Feedback> {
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
        let (moved_to, signal) = self.signals.take_frame();
        self.pointer = match signal {
            Some(Signal::Nav(_)) => None,
            _ => moved_to.or(self.pointer),
        };
        let is_release = signal == Some(Signal::Release);
        self.page_seconds += seconds;
        self.idle_seconds = (self.idle_seconds + seconds) % IDLE_LOOP_SECONDS;

        let scale = (canvas.size() / STAGE.size()).min_element();
        let origin = (canvas.size() - STAGE.size() * scale) / 2.0;
        let (theme, has_moved) = (self.theme, moved_to.is_some());
        let mut ui =
            Ui { theme, canvas, clipboard, state: self, scale, origin, seconds, signal, has_moved };
        let result = build(&mut ui);

        if let Some(Signal::Nav(nav)) = ui.signal
            && self.focus.navigate(nav)
        {
            self.feedback.get_or_insert(Feedback::Hover);
        }
        self.focus.end_frame(seconds / self.theme.highlight_seconds);
        self.pressed = self.pressed.filter(|_| !is_release);
        result
    }
}

/// One frame of the interface.
pub struct Ui<'a> {
    pub theme: Theme,
    canvas: &'a mut Canvas,
    clipboard: &'a mut dyn Clipboard,
    state: &'a mut Interface,
    /// The logical pixels in one unit of the stage, and where its top left corner is.
    scale: f32,
    origin: Vec2,
    seconds: f32,
    /// Until a widget takes it.
    signal: Option<Signal>,
    has_moved: bool,
}

/// How the player is treating a widget in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Response {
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
    /// Draws the widgets of one page, at most one a frame. A new page fades in with a fresh focus.
    pub fn page<T>(&mut self, name: &str, build: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        let (page, state) = (Some(WidgetId::of(name)), &mut *self.state);
        if std::mem::replace(&mut state.page, page) != page {
            (state.focus, state.pressed, state.page_seconds) = (Focus::default(), None, 0.0);
        }
        let opacity = (state.page_seconds + self.seconds) / self.theme.fade_seconds;
        self.faded(opacity, build)
    }

    /// The time that this frame covers.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// How long the page has been up.
    pub fn page_seconds(&self) -> f32 {
        self.state.page_seconds
    }

    /// A clock for motion that loops.
    pub fn idle_seconds(&self) -> f32 {
        self.state.idle_seconds
    }

    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        self.clipboard
    }

    pub fn play(&mut self, feedback: Feedback) {
        self.state.feedback = Some(feedback);
    }

    /// Where on the stage the pointer is, while it is the device in use.
    pub fn pointer(&self) -> Option<Vec2> {
        self.state.pointer.map(|pixel| (pixel - self.origin) / self.scale)
    }

    /// Whether the player asked to go back. Ask after the widgets, which may want it themselves.
    pub fn take_back(&mut self) -> bool {
        let is_asked = self.take(&Signal::Nav(Nav::Back));
        if is_asked {
            self.play(Feedback::Back);
        }
        is_asked
    }

    /// Whether this key was typed, in either case, anywhere but into a text field.
    pub fn take_shortcut(&mut self, key: char) -> bool {
        let mut cases = [key.to_ascii_lowercase(), key.to_ascii_uppercase()].into_iter();
        !self.state.focus.is_typing() && cases.any(|key| self.take(&Signal::Type(key)))
    }

    /// Takes this frame's signal, if it is `signal`.
    pub fn take(&mut self, signal: &Signal) -> bool {
        self.signal.take_if(|given| given == signal).is_some()
    }

    /// Gives the focus to the widget with this key.
    pub fn focus(&mut self, key: impl Hash) {
        self.state.focus.give(WidgetId::of(key));
    }

    /// Names the widget that has the focus until the player moves it. Otherwise it is the first.
    pub fn prefer_focus(&mut self, key: impl Hash) {
        self.state.focus.prefer(WidgetId::of(key));
    }

    /// Makes `area` a widget, which the caller draws. No two on a page may have the same `key`.
    pub fn interact(&mut self, key: impl Hash, area: Rect) -> Response {
        let id = WidgetId::of(key);
        self.state.focus.enroll(id, area);
        let pointer = self.pointer().filter(|&pointer| area.contains(pointer));
        let mut is_activated = false;
        if pointer.is_some() {
            // A stray movement of the mouse must not interrupt typing.
            let is_free = !self.state.focus.is_typing() && self.state.pressed.is_none();
            if self.take(&Signal::Press) {
                self.state.focus.give(id);
                self.state.pressed = Some(id);
            } else if self.has_moved && is_free && self.state.focus.give(id) {
                self.state.feedback.get_or_insert(Feedback::Hover);
            }
            is_activated = self.state.pressed == Some(id) && self.take(&Signal::Release);
        }
        let is_focused = self.state.focus.is_on(id);
        is_activated |= is_focused
            && [Signal::Nav(Nav::Accept), Signal::Type(' ')].iter().any(|signal| self.take(signal));
        if is_activated {
            self.play(Feedback::Press);
        }
        let is_held = is_activated || (pointer.is_some() && self.state.pressed == Some(id));
        let highlight = self.state.focus.highlight(id);
        Response { is_activated, is_focused, is_held, highlight, pointer }
    }
}
