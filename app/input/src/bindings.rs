//! Which triggers work which controls.

use std::collections::BTreeMap;

use bankshot_content::{KeyShape, ValueShape, variant_names};
use bankshot_rules::Emote;
use bankshot_ui::UiCommand;
use miniquad::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

use crate::{BindableInput, DeviceFamily, PadButton, bindable::named};

/// How many triggers of one family a control can have.
pub const SLOTS: usize = 2;
/// Deflect takes the first of these that is free, if a file has given its usual one to another control.
const SPARE_DEFLECT_INPUTS: &[BindableInput] = {
    use BindableInput::{Key, Mouse, Pad};
    &[
        Mouse(MouseButton::Left),
        Key(KeyCode::Space),
        Key(KeyCode::LeftShift),
        Key(KeyCode::E),
        Key(KeyCode::F),
        Key(KeyCode::C),
        Mouse(MouseButton::Middle),
        Pad(PadButton::RightTrigger),
        Pad(PadButton::LeftBumper),
        Pad(PadButton::RightBumper),
        Pad(PadButton::East),
        Pad(PadButton::West),
        Pad(PadButton::LeftStick),
        Pad(PadButton::RightStick),
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    Up,
    Left,
    Down,
    Right,
    Fire,
    Deflect,
    Swap,
    Ready,
    Pause,
    Scores,
    Chat,
    TeamChat,
    Network,
    Fullscreen,
    NiceShot,
    Oops,
    Laugh,
    GoodGame,
}

impl Control {
    pub const ALL: [Self; 18] = {
        use Control::*;
        [
            Up, Left, Down, Right, Fire, Deflect, Swap, Ready, Pause, Scores, Chat, TeamChat,
            Network, Fullscreen, NiceShot, Oops, Laugh, GoodGame,
        ]
    };

    pub fn emote(self) -> Option<Emote> {
        match self {
            Self::NiceShot => Some(Emote::NiceShot),
            Self::Oops => Some(Emote::Oops),
            Self::Laugh => Some(Emote::Laugh),
            Self::GoodGame => Some(Emote::GoodGame),
            _ => None,
        }
    }

    /// Whether it does nothing on a page.
    pub(super) fn is_for_match(self) -> bool {
        matches!(self, Self::Fire | Self::Deflect | Self::Swap) || self.emote().is_some()
    }

    /// Whether it acts for as long as it is down.
    pub(super) fn is_held(self) -> bool {
        matches!(self, Self::Up | Self::Left | Self::Down | Self::Right | Self::Fire | Self::Scores)
    }

    /// What it says to a page, if it is a page that answers it.
    pub(super) fn command(self) -> Option<UiCommand> {
        match self {
            Self::Ready => Some(UiCommand::Ready),
            Self::Pause => Some(UiCommand::Pause),
            Self::Chat => Some(UiCommand::Chat),
            Self::TeamChat => Some(UiCommand::TeamChat),
            _ => None,
        }
    }

    /// What it is bound to at first, on every device.
    fn usual_inputs(self) -> &'static [BindableInput] {
        use BindableInput::{Key, Mouse, Pad, Wheel};
        match self {
            Self::Up => &[Key(KeyCode::W), Key(KeyCode::Up), Pad(PadButton::Up)],
            Self::Left => &[Key(KeyCode::A), Key(KeyCode::Left), Pad(PadButton::Left)],
            Self::Down => &[Key(KeyCode::S), Key(KeyCode::Down), Pad(PadButton::Down)],
            Self::Right => &[Key(KeyCode::D), Key(KeyCode::Right), Pad(PadButton::Right)],
            Self::Fire => &[
                Mouse(MouseButton::Left),
                Pad(PadButton::RightTrigger),
                Pad(PadButton::RightBumper),
            ],
            Self::Deflect => &[Mouse(MouseButton::Right), Pad(PadButton::LeftTrigger)],
            Self::Swap => &[Key(KeyCode::Q), Wheel, Pad(PadButton::North)],
            Self::Ready => &[Key(KeyCode::R), Pad(PadButton::Start), Pad(PadButton::South)],
            Self::Pause => &[Key(KeyCode::Escape), Pad(PadButton::View)],
            Self::Scores => &[Key(KeyCode::Tab), Pad(PadButton::LeftBumper)],
            Self::Chat => &[Key(KeyCode::T), Key(KeyCode::Enter)],
            Self::TeamChat => &[Key(KeyCode::Y)],
            Self::Network => &[Key(KeyCode::F3)],
            Self::Fullscreen => &[Key(KeyCode::F11)],
            Self::NiceShot => &[Key(KeyCode::Key1), Pad(PadButton::West)],
            Self::Oops => &[Key(KeyCode::Key2), Pad(PadButton::East)],
            Self::Laugh => &[Key(KeyCode::Key3), Pad(PadButton::LeftStick)],
            Self::GoodGame => &[Key(KeyCode::Key4), Pad(PadButton::RightStick)],
        }
    }
}

/// One family's. No trigger works two controls, and Pause always has one, since it is the way out
/// of a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Bindings {
    inputs: BTreeMap<Control, Vec<BindableInput>>,
    /// What Deflect was given in place of its usual trigger, which the player has yet to be told of.
    #[serde(skip)]
    pub spare_for_deflect: Option<BindableInput>,
}

/// What came of [`Bindings::rebind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RebindOutcome {
    Bound,
    Removed,
    /// This control had the trigger, and got the one that it replaced.
    Traded(Control, BindableInput),
    TakenFrom(Control),
    /// Nothing changed, since Pause would have been left with no trigger.
    PauseNeedsIt,
}

impl Bindings {
    pub fn usual(family: DeviceFamily) -> Self {
        let is_ours = |input: &BindableInput| input.family() == family;
        let inputs = |it: Control| it.usual_inputs().iter().copied().filter(is_ours).collect();
        let inputs = Control::ALL.into_iter().map(|control| (control, inputs(control))).collect();
        Self { inputs, spare_for_deflect: None }
    }

    /// What a file may give.
    pub(super) fn shape(family: DeviceFamily) -> ValueShape {
        let names =
            named().filter(|(_, it)| it.family() == family).map(|(name, _)| name.to_owned());
        let inputs = ValueShape::list(0..=SLOTS, ValueShape::Id(names.collect()));
        let key = |name: &String| KeyShape::new(name, "What works this control.", inputs.clone());
        ValueShape::Table(variant_names(Control::ALL).iter().map(key).collect())
    }

    /// The usual ones, with those of a file laid over them.
    pub(super) fn with(
        family: DeviceFamily,
        given: BTreeMap<Control, Vec<BindableInput>>,
    ) -> Result<Self, String> {
        let mut seen = Vec::new();
        for inputs in given.values() {
            if inputs.len() > SLOTS {
                return Err(format!("a control can have {SLOTS} bindings at most"));
            }
            for &input in inputs {
                let mistake = match input.family() {
                    DeviceFamily::Pad if family == DeviceFamily::Keys => "is a pad's button",
                    DeviceFamily::Keys if family == DeviceFamily::Pad => "is not on a pad",
                    _ if seen.contains(&input) => "is bound twice",
                    _ => {
                        seen.push(input);
                        continue;
                    }
                };
                return Err(format!("\"{input}\" {mistake}"));
            }
        }
        let mut bindings = Self::usual(family);
        for usual in bindings.inputs.values_mut() {
            usual.retain(|input| !seen.contains(input));
        }
        let needs_spare =
            bindings.of(Control::Deflect).is_empty() && !given.contains_key(&Control::Deflect);
        bindings.inputs.extend(given);
        if needs_spare {
            bindings.give_deflect_a_spare(family, &seen);
        }
        match bindings.of(Control::Pause) {
            [] => Err("`pause` is left with no binding".to_owned()),
            _ => Ok(bindings),
        }
    }

    /// An emote gives up its usual trigger, but none that the player has `chosen`.
    fn give_deflect_a_spare(&mut self, family: DeviceFamily, chosen: &[BindableInput]) {
        let is_free = |input: &BindableInput| {
            let is_spare = self.control_of(*input).is_none_or(|owner| owner.emote().is_some());
            input.family() == family && is_spare && !chosen.contains(input)
        };
        if let Some(spare) = SPARE_DEFLECT_INPUTS.iter().copied().find(is_free) {
            self.rebind(Control::Deflect, 0, spare);
            self.spare_for_deflect = Some(spare);
        }
    }

    pub fn of(&self, control: Control) -> &[BindableInput] {
        self.inputs.get(&control).map_or(&[], Vec::as_slice)
    }

    pub(super) fn control_of(&self, input: BindableInput) -> Option<Control> {
        Control::ALL.into_iter().find(|&control| self.of(control).contains(&input))
    }

    /// Puts `trigger` in one of a control's slots, or takes it out if it is there already.
    pub fn rebind(&mut self, control: Control, slot: usize, input: BindableInput) -> RebindOutcome {
        let owner = self.control_of(input);
        let replaced = self.of(control).get(slot).copied();
        let mut changed = self.clone();
        for inputs in changed.inputs.values_mut() {
            let traded = inputs.iter().filter_map(|&bound| match bound {
                _ if bound == input => replaced.filter(|&replaced| replaced != input),
                _ if Some(bound) == replaced => Some(input),
                _ => Some(bound),
            });
            *inputs = traded.collect();
        }
        if replaced.is_none() {
            changed.inputs.entry(control).or_default().push(input);
        }
        if changed.of(Control::Pause).is_empty() {
            return RebindOutcome::PauseNeedsIt;
        }
        *self = Self { spare_for_deflect: None, ..changed };
        match (owner.filter(|&owner| owner != control), replaced) {
            _ if replaced == Some(input) => RebindOutcome::Removed,
            (Some(owner), Some(replaced)) => RebindOutcome::Traded(owner, replaced),
            (Some(owner), None) => RebindOutcome::TakenFrom(owner),
            (None, _) => RebindOutcome::Bound,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> BindableInput {
        name.parse().unwrap()
    }

    #[test]
    fn a_key_that_is_in_use_is_traded_or_taken() {
        let mut keys = Bindings::usual(DeviceFamily::Keys);
        assert_eq!(
            keys.rebind(Control::Up, 0, key("q")),
            RebindOutcome::Traded(Control::Swap, key("w"))
        );
        assert_eq!(keys.of(Control::Swap), [key("w"), key("wheel")]);
        assert_eq!(
            keys.rebind(Control::Fire, 1, key("r")),
            RebindOutcome::TakenFrom(Control::Ready)
        );
        assert_eq!(keys.of(Control::Ready), []);
        assert_eq!(keys.rebind(Control::Fire, 0, key("left-click")), RebindOutcome::Removed);
        assert_eq!(keys.of(Control::Fire), [key("r")]);
        assert_eq!(keys.rebind(Control::Fire, 1, key("esc")), RebindOutcome::PauseNeedsIt);
        assert_eq!(keys.of(Control::Fire), [key("r")]);
    }

    #[test]
    fn whatever_is_rebound_can_be_read_back() {
        let inputs = ["w", "q", "esc", "wheel", "space", "enter", "up", "f3"].map(key);
        let (mut random, mut keys) =
            (fastrand::Rng::with_seed(1), Bindings::usual(DeviceFamily::Keys));
        for _ in 0..2000 {
            let (control, input) = (random.choice(Control::ALL), random.choice(inputs));
            keys.rebind(control.unwrap(), random.usize(..SLOTS), input.unwrap());
            assert_eq!(Bindings::with(DeviceFamily::Keys, keys.inputs.clone()).as_ref(), Ok(&keys));
        }
    }
}
