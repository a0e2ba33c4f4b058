//! Catching the next press, for the page that rebinds a control.

use miniquad::TouchPhase;

use crate::{Controls, DeviceEvent, PadEvent, Trigger};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard {
    Trigger(Trigger),
    /// A press of something that cannot be bound, such as the screen.
    Other,
}

#[derive(Debug)]
pub(super) struct Ear {
    heard: Option<Heard>,
    is_wanted: bool,
}

impl Ear {
    /// A page that has gone stops asking, and must not leave the devices deaf.
    pub(super) fn outlast_frame(self) -> Option<Self> {
        self.is_wanted.then_some(Self { is_wanted: false, ..self })
    }
}

impl Controls {
    /// Keeps presses from the game until the next frame. Returns the first since the last call.
    pub fn listen(&mut self) -> Option<Heard> {
        let heard = self.ear.take().and_then(|ear| ear.heard);
        self.ear = heard.is_none().then_some(Ear { heard, is_wanted: true });
        heard
    }

    /// Returns whether the event is kept from the game. Releases never are.
    pub(super) fn overhear(&mut self, event: &DeviceEvent) -> bool {
        let Some(ear) = &mut self.ear else { return false };
        let trigger = match *event {
            DeviceEvent::KeyDown { is_repeat: true, .. } | DeviceEvent::Text { .. } => None,
            DeviceEvent::KeyDown { key, .. } => {
                Some(Trigger::Key(self.keyboard.layout.position(key)))
            }
            DeviceEvent::UnnamedKeys(ref down) if !down.is_empty() => Some(Trigger::Key(down[0])),
            DeviceEvent::MouseDown(button) => Some(Trigger::Mouse(button)),
            DeviceEvent::Wheel(_) => Some(Trigger::Wheel),
            DeviceEvent::Pad(_, PadEvent::Down(button)) if self.has_focus => {
                Some(Trigger::Pad(button))
            }
            DeviceEvent::Touch { phase: TouchPhase::Started, .. } => {
                ear.heard.get_or_insert(Heard::Other);
                None
            }
            _ => return false,
        };
        ear.heard = ear.heard.or(trigger.filter(|it| it.name().is_some()).map(Heard::Trigger));
        true
    }
}
