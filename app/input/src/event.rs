//! What devices report, as plain data that a test can make as easily as a driver.

use glam::Vec2;
use miniquad::{KeyCode, KeyMods, MouseButton, TouchPhase};

use crate::KeyboardLayout;

/// What one person holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    /// With the mouse.
    #[default]
    Keyboard,
    Touch,
    Pad(PadId),
}

/// A pad that is plugged in again gets the id that it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// Points are in logical pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum DeviceEvent {
    /// A key as the platform names it. The [`KeyboardLayout`] knows where that is.
    KeyDown {
        key: KeyCode,
        mods: KeyMods,
        is_repeat: bool,
    },
    KeyUp(KeyCode),
    /// The positions that are down, among the keys that the platform has no name for.
    UnnamedKeys(Vec<KeyCode>),
    /// Comes just before or just after the key that typed it.
    Text {
        character: char,
        mods: KeyMods,
        is_repeat: bool,
    },
    /// A dead key that the platform leaves to the game, as its combining mark.
    Accent(char),
    Layout(KeyboardLayout),
    /// The window has come under a mouse that need not have moved.
    MouseEntered(Vec2),
    MouseMoved(Vec2),
    MouseDown(MouseButton),
    MouseUp(MouseButton),
    /// Notches, with the positive ones toward the top of a list.
    Wheel(f32),
    Touch {
        finger: u64,
        phase: TouchPhase,
        at: Vec2,
    },
    Pad(PadId, PadEvent),
    FocusLost,
    FocusGained,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Connected(PadBrand),
    Disconnected,
    Down(PadButton),
    Up(PadButton),
    /// The raw tilt, with y up.
    Stick(StickSide, Vec2),
}

/// Decides what the buttons are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadBrand {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StickSide {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    View,
    Start,
    Up,
    Left,
    Down,
    Right,
}
