//! What devices can say to the interface.

use std::collections::VecDeque;

use glam::Vec2;

/// More than anyone types between two frames.
const MAX_WAITING: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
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
    Edit(Edit),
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
pub enum Edit {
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
/// frames are.
#[derive(Debug, Default)]
pub(super) struct Signals(VecDeque<Signal>);

impl Signals {
    pub(super) fn push(&mut self, signal: Signal) {
        if let (Signal::Point(_), Some(Signal::Point(_))) = (signal, self.0.back()) {
            self.0.pop_back();
        }
        if let (Signal::Scroll(more), Some(Signal::Scroll(rows))) = (signal, self.0.back_mut()) {
            *rows += more;
        } else if self.0.len() < MAX_WAITING {
            self.0.push_back(signal);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|signal| matches!(signal, Signal::Point(_)))
    }

    /// Where the pointer has moved to, if it has, and the one signal that follows.
    pub(super) fn take_frame(&mut self) -> (Option<Vec2>, Option<Signal>) {
        match self.0.pop_front() {
            Some(Signal::Point(pixel)) => (Some(pixel), self.0.pop_front()),
            signal => (None, signal),
        }
    }
}
