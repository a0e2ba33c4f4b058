//! Takes gilrs's events to the game, and its rumble to the pads.

use std::collections::BTreeMap;

use bankshot_content::Rumble;
use gilrs::{
    Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks},
};
use glam::vec2;

use crate::{DeviceEvent, PadBrand, PadButton, PadEvent, PadId, StickSide};

/// How far a trigger is pulled to go down, and let out to come up.
const TRIGGER_TRAVEL: (f32, f32) = (0.4, 0.25);
/// A pad that floods cannot hold up a frame. The rest wait for the next.
const MAX_EVENTS_A_FRAME: usize = 4096;
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

pub struct Gamepads {
    gilrs: Gilrs,
    /// Dropping an effect stops it, so each pad's last two are kept.
    playing: BTreeMap<PadId, [Option<Effect>; 2]>,
}

impl Gamepads {
    /// Where the system offers no way to pads, there are none.
    pub fn open() -> Option<Self> {
        let gilrs = GilrsBuilder::new().set_axis_to_btn(TRIGGER_TRAVEL.0, TRIGGER_TRAVEL.1).build();
        let gilrs = gilrs.inspect_err(|error| tracing::info!("no gamepads: {error}")).ok()?;
        Some(Self { gilrs, playing: BTreeMap::new() })
    }

    /// gilrs has no event for a pad that was there from the start.
    pub fn already_connected(&self) -> impl Iterator<Item = DeviceEvent> {
        self.gilrs.gamepads().map(|(id, pad)| DeviceEvent::Pad(PadId(id.into()), connected(pad)))
    }

    pub fn events(&mut self) -> impl Iterator<Item = DeviceEvent> {
        let next = || {
            let gilrs::Event { id, event, .. } = self.gilrs.next_event()?;
            let event = translate(event, self.gilrs.gamepad(id));
            Some(event.map(|event| DeviceEvent::Pad(PadId(id.into()), event)))
        };
        std::iter::from_fn(next).take(MAX_EVENTS_A_FRAME).flatten()
    }

    pub fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        let mut able = self.gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported());
        let Some((id, _)) = able.find(|&(id, _)| PadId(id.into()) == pad) else { return };
        let lasts = Ticks::from_ms((rumble.seconds * 1000.0) as u32);
        let magnitude = |share: f32| (share * f32::from(u16::MAX)) as u16;
        // gilrs stops an effect two of its ticks late, by when it would have begun again.
        let with_delay = Ticks::from_ms(1000);
        let scheduling = Replay { play_for: lasts, with_delay, ..Replay::default() };
        let motor = |kind| BaseEffect { kind, scheduling, ..BaseEffect::default() };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: magnitude(rumble.low) }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: magnitude(rumble.high) }))
            .repeat(Repeat::For(lasts))
            .gamepads(&[id])
            .finish(&mut self.gilrs);
        match effect.and_then(|effect| effect.play().map(|()| effect)) {
            Ok(effect) => {
                let [older, newer] = self.playing.entry(pad).or_default();
                *older = newer.replace(effect);
            }
            Err(error) => tracing::debug!("no rumble: {error}"),
        }
    }
}

fn connected(pad: Gamepad<'_>) -> PadEvent {
    PadEvent::Connected(match pad.vendor_id() {
        Some(SONY) => PadBrand::PlayStation,
        Some(NINTENDO) => PadBrand::Nintendo,
        _ => PadBrand::Xbox,
    })
}

fn translate(event: EventType, pad: Gamepad<'_>) -> Option<PadEvent> {
    let stick = |side, x, y| Some(PadEvent::Stick(side, vec2(pad.value(x), pad.value(y))));
    match event {
        EventType::Connected => Some(connected(pad)),
        EventType::Disconnected => Some(PadEvent::Disconnected),
        EventType::ButtonPressed(pressed, _) => button(pressed).map(PadEvent::Down),
        EventType::ButtonReleased(released, _) => button(released).map(PadEvent::Up),
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            stick(StickSide::Left, Axis::LeftStickX, Axis::LeftStickY)
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            stick(StickSide::Right, Axis::RightStickX, Axis::RightStickY)
        }
        _ => None,
    }
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::View,
        Button::Start => PadButton::Start,
        Button::DPadUp => PadButton::Up,
        Button::DPadLeft => PadButton::Left,
        Button::DPadDown => PadButton::Down,
        Button::DPadRight => PadButton::Right,
        Button::C | Button::Z | Button::Mode | Button::Unknown => return None,
    })
}
