//! The things that can be pressed, and their names in `settings.toml`.

use std::{fmt, str::FromStr};

use miniquad::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

use crate::{
    PadButton,
    layout::{us_key, us_symbol},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum BindableInput {
    /// By its position.
    Key(KeyCode),
    Mouse(MouseButton),
    Wheel,
    Pad(PadButton),
}

/// The triggers that share one set of bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeviceFamily {
    Keys,
    Pad,
}

#[rustfmt::skip]
const NAMED_KEYS: &[(&str, KeyCode)] = {
    use KeyCode::*;
    &[
        ("space", Space), ("enter", Enter), ("esc", Escape), ("tab", Tab), ("backspace", Backspace),
        ("up", Up), ("left", Left), ("down", Down), ("right", Right),
        ("left-shift", LeftShift), ("left-ctrl", LeftControl), ("left-alt", LeftAlt),
        ("right-shift", RightShift), ("right-ctrl", RightControl), ("right-alt", RightAlt),
        ("insert", Insert), ("delete", Delete), ("home", Home), ("end", End),
        ("page-up", PageUp), ("page-down", PageDown), ("caps-lock", CapsLock), ("pause", Pause),
        ("f1", F1), ("f2", F2), ("f3", F3), ("f4", F4), ("f5", F5), ("f6", F6),
        ("f7", F7), ("f8", F8), ("f9", F9), ("f10", F10), ("f11", F11), ("f12", F12),
        ("num-0", Kp0), ("num-1", Kp1), ("num-2", Kp2), ("num-3", Kp3), ("num-4", Kp4),
        ("num-5", Kp5), ("num-6", Kp6), ("num-7", Kp7), ("num-8", Kp8), ("num-9", Kp9),
        ("num-.", KpDecimal), ("num-/", KpDivide), ("num-*", KpMultiply), ("num-minus", KpSubtract),
        ("num-+", KpAdd), ("num-enter", KpEnter),
    ]
};

#[rustfmt::skip]
const NAMED_BUTTONS: &[(&str, BindableInput)] = {
    use {PadButton::*, BindableInput::*};
    &[
        ("left-click", Mouse(MouseButton::Left)), ("middle-click", Mouse(MouseButton::Middle)),
        ("right-click", Mouse(MouseButton::Right)), ("wheel", Wheel),
        ("south", Pad(South)), ("east", Pad(East)), ("west", Pad(West)), ("north", Pad(North)),
        ("lb", Pad(LeftBumper)), ("rb", Pad(RightBumper)),
        ("lt", Pad(LeftTrigger)), ("rt", Pad(RightTrigger)),
        ("ls", Pad(LeftStick)), ("rs", Pad(RightStick)), ("view", Pad(View)), ("start", Pad(Start)),
        ("dpad-up", Pad(Up)), ("dpad-left", Pad(Left)),
        ("dpad-down", Pad(Down)), ("dpad-right", Pad(Right)),
    ]
};

pub(super) fn named() -> impl Iterator<Item = (&'static str, BindableInput)> {
    let keys = NAMED_KEYS.iter().map(|&(name, key)| (name, BindableInput::Key(key)));
    keys.chain(NAMED_BUTTONS.iter().copied())
}

impl BindableInput {
    pub fn family(self) -> DeviceFamily {
        if matches!(self, Self::Pad(_)) { DeviceFamily::Pad } else { DeviceFamily::Keys }
    }

    /// One without a name cannot be saved, and so cannot be bound.
    pub(super) fn name(self) -> Option<String> {
        match self {
            Self::Key(key) if us_symbol(key).is_some() => us_symbol(key).map(String::from),
            _ => named().find(|&(_, input)| input == self).map(|(name, _)| name.to_owned()),
        }
    }
}

impl fmt::Display for BindableInput {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name().unwrap_or_default())
    }
}

impl From<BindableInput> for String {
    fn from(input: BindableInput) -> Self {
        input.to_string()
    }
}

impl FromStr for BindableInput {
    type Err = String;

    fn from_str(given: &str) -> Result<Self, String> {
        let name = given.to_lowercase();
        let key = name.parse().ok().and_then(us_key).map(Self::Key);
        let input = key.or_else(|| named().find(|&(known, _)| known == name).map(|(_, it)| it));
        let examples = r#""w", "left-click" and "rt""#;
        input.ok_or_else(|| format!("{given:?} is not a key or a button, as {examples} are"))
    }
}

impl TryFrom<String> for BindableInput {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::{super::layout::POSITIONS, *};

    #[test]
    fn every_trigger_is_read_back_from_its_name() {
        for input in named().map(|(_, input)| input).chain(POSITIONS.map(BindableInput::Key)) {
            assert_eq!(input.to_string().parse(), Ok(input));
        }
    }
}
