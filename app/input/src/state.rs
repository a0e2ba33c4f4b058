//! What is remembered about each device between its events.

use bankshot_content::Rumble;
use bankshot_rules::Angle;
use bankshot_ui::{Nav, UiSignal};
use glam::Vec2;
use miniquad::KeyCode;

use crate::{BindableInput, Control, KeyboardLayout, PadBrand};

#[derive(Debug, Default)]
pub(crate) struct KeyboardState {
    pub(crate) layout: KeyboardLayout,
    pub(crate) unnamed: Vec<KeyCode>,
    /// It goes on the next letter.
    pub(crate) accent: Option<char>,
    pub(crate) unpaired: Option<KeystrokeHalf>,
}

/// A key that types is reported twice, and platforms differ in which half comes first.
#[derive(Clone, Copy, Debug)]
pub(crate) enum KeystrokeHalf {
    Key { position: KeyCode, command: Option<UiSignal>, is_plain: bool },
    Text(char),
}

#[derive(Debug, Default)]
pub(crate) struct MouseState {
    pub(crate) pointer: Vec2,
    /// Where it was when it was last in use.
    pub(crate) left_at: Vec2,
    /// The seconds until the wheel counts as a press again.
    pub(crate) flick_seconds_left: f32,
}

#[derive(Debug, Default)]
pub(crate) struct PadState {
    pub(crate) brand: PadBrand,
    /// Until the driver takes it.
    pub(crate) rumble: Option<Rumble>,
    pub(crate) sticks: [Vec2; 2],
    pub(crate) stick_step: Option<Nav>,
    /// The step that is being held, and the seconds until it repeats.
    pub(crate) repeating: Option<(Nav, f32)>,
}

#[derive(Debug, Default)]
pub(crate) struct TouchState {
    /// The finger that is working a page. Any others there are ignored.
    pub(crate) pointing: Option<u64>,
    pub(crate) fingers: Vec<Finger>,
    /// How the aiming thumb left the screen, since the last frame.
    pub(crate) thumb_release: Option<ThumbRelease>,
    /// The buttons that were last drawn.
    pub(crate) offered: Vec<Control>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ThumbRelease {
    Fire {
        tilt: Vec2,
        /// The thumb was down for a frame or more.
        was_seen: bool,
    },
    Abort,
}

/// A finger keeps the job that it landed on, wherever it wanders.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finger {
    pub(crate) id: u64,
    pub(crate) role: FingerRole,
    pub(crate) center: Vec2,
    pub(crate) at: Vec2,
    pub(crate) was_seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FingerRole {
    Move,
    Aim,
    Button(Control),
}

impl TouchState {
    pub(crate) fn is_touched(&self) -> bool {
        self.pointing.is_some() || !self.fingers.is_empty()
    }

    pub(crate) fn holds(&self, control: Control) -> bool {
        self.finger(FingerRole::Button(control)).is_some()
    }

    pub(crate) fn release_all(&mut self) {
        self.pointing = None;
        self.thumb_release = None;
        self.fingers.clear();
    }

    pub(crate) fn end_frame(&mut self, is_aiming: bool) {
        self.thumb_release = None;
        if !is_aiming {
            self.fingers.clear();
        }
        for finger in &mut self.fingers {
            finger.was_seen = true;
        }
    }

    pub(crate) fn finger(&self, role: FingerRole) -> Option<Finger> {
        self.fingers.iter().find(|finger| finger.role == role).copied()
    }
}

/// What a device keeps up when it is left alone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LastAim {
    /// Until it has aimed, the barrel stays as the orb has it.
    pub(crate) aim: Option<Angle>,
    /// A thumb's, which must outlast its lifting for as long as the throw winds up.
    pub(crate) tilt: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CapturedPress {
    Trigger(BindableInput),
    /// A press of something that cannot be bound, such as the screen.
    Other,
}

#[derive(Debug)]
pub(crate) struct PressCapture {
    pub(crate) captured: Option<CapturedPress>,
    /// A page that has gone stops asking, and must not keep the presses from the game.
    pub(crate) is_wanted: bool,
}
