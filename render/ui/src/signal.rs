//! What devices can say to the interface.

use std::{collections::VecDeque, task::Poll};

use glam::Vec2;

use super::UiCommand;

/// More than anyone types between two frames.
const MAX_WAITING: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UiSignal {
    /// The pointer is at this logical pixel.
    Point(Vec2),
    Press,
    Release,
    /// The wheel has turned by this many rows, downward if it is positive.
    Scroll(f32),
    Nav(Nav),
    /// To the previous tab if it is −1, and to the next if it is 1.
    Tab(i8),
    /// A character for the text field in use, or else a shortcut.
    Type(char),
    Edit(TextEdit),
    Command(UiCommand),
    Shortcut(EditorShortcut),
}

/// What a key asks of a page on which something is being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorShortcut {
    Undo,
    Redo,
    Save,
    Duplicate,
    Play,
}

/// A step through a page, from keys, a pad or anything else without a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Next,
    Previous,
    Accept,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextEdit {
    /// A held key's repeat, which is never a shortcut.
    Repeat(char),
    Backspace,
    Delete,
    Home,
    End,
    SelectAll,
    Copy,
    Cut,
    Paste,
}

pub trait Clipboard {
    fn get(&mut self) -> Option<String>;
    fn set(&mut self, text: &str);

    /// For a Paste button, to be called every frame until it is ready: a browser first asks the player,
    /// and gives `None` if they refuse.
    fn ask(&mut self) -> Poll<Option<String>> {
        Poll::Ready(self.get())
    }
}

/// A clipboard that no other program shares.
impl Clipboard for String {
    fn get(&mut self) -> Option<String> {
        Some(self.clone())
    }

    fn set(&mut self, text: &str) {
        text.clone_into(self);
    }
}

/// Signals wait their turn, so each meets the page that the one before it left, however slow the
/// frames are. Each may have another with it, for if it goes unheard.
#[derive(Debug, Default)]
pub(super) struct SignalQueue(VecDeque<(UiSignal, Option<UiSignal>)>);

impl SignalQueue {
    pub(super) fn push(&mut self, signal: UiSignal, otherwise: Option<UiSignal>) {
        let has_room = self.0.len() < MAX_WAITING;
        match (signal, self.0.back_mut()) {
            (UiSignal::Point(to), Some((UiSignal::Point(pixel), _))) => *pixel = to,
            (UiSignal::Scroll(more), Some((UiSignal::Scroll(rows), _))) => *rows += more,
            _ if has_room => self.0.push_back((signal, otherwise)),
            _ => {}
        }
    }

    pub(super) fn put_first(&mut self, signal: UiSignal) {
        self.0.push_front((signal, None));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|(signal, _)| matches!(signal, UiSignal::Point(_)))
    }

    /// Where the pointer has moved to, if it has, the one signal that follows, and its stand-in.
    pub(super) fn take_frame(&mut self) -> (Option<Vec2>, Option<UiSignal>, Option<UiSignal>) {
        let (moved_to, next) = match self.0.pop_front() {
            Some((UiSignal::Point(pixel), _)) => (Some(pixel), self.0.pop_front()),
            next => (None, next),
        };
        (moved_to, next.map(|(signal, _)| signal), next.and_then(|(_, otherwise)| otherwise))
    }
}
