//! Catching the next press, for the page that rebinds a control.

use miniquad::TouchPhase;

use crate::{
    BindableInput, Controls, DeviceEvent, PadEvent,
    state::{CapturedPress, PressCapture},
};

impl Controls {
    /// Keeps presses from the game until the next frame. Returns the first since the last call.
    pub fn capture_press(&mut self) -> Option<CapturedPress> {
        let captured = self.capture.take().and_then(|capture| capture.captured);
        self.capture = captured.is_none().then_some(PressCapture { captured, is_wanted: true });
        captured
    }

    /// Returns whether the event is kept from the game. Releases never are.
    pub(super) fn capture_event(&mut self, event: &DeviceEvent) -> bool {
        use DeviceEvent::*;
        let Some(capture) = &mut self.capture else { return false };
        let input = match *event {
            KeyDown { is_repeat: true, .. } | Text { .. } => None,
            KeyDown { key, .. } => Some(BindableInput::Key(self.keyboard.layout.position(key))),
            UnnamedKeys(ref down) if !down.is_empty() => Some(BindableInput::Key(down[0])),
            MouseDown(button) => Some(BindableInput::Mouse(button)),
            Wheel(_) => Some(BindableInput::Wheel),
            Pad(_, PadEvent::Down(button)) if self.has_focus => Some(BindableInput::Pad(button)),
            Touch { phase: TouchPhase::Started, .. } => {
                capture.captured.get_or_insert(CapturedPress::Other);
                None
            }
            _ => return false,
        };
        capture.captured =
            capture.captured.or(input.filter(|it| it.name().is_some()).map(CapturedPress::Trigger));
        true
    }
}
