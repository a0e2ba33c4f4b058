//! The mouse: a pointer on a page, a crosshair in a match, and a finger where the touch sticks are
//! forced on.

use bankshot_ui::{UiSignal, UiState};
use glam::Vec2;
use miniquad::{MouseButton, TouchPhase};

use crate::{BindableInput, Controls, Device};

/// How far it must travel, in logical pixels, to take over from another device.
const DELIBERATE_MOVE: f32 = 12.0;
/// One flick of a wheel or a trackpad is many notches, and should be one press.
const FLICK_SECONDS: f32 = 0.2;
const FINGER: u64 = u64::MAX;

impl Controls {
    /// Where the crosshair of `device` goes, if it has one.
    pub fn crosshair(&self, device: Device) -> Option<Vec2> {
        (device == Device::Keyboard).then_some(self.mouse.pointer)
    }

    /// Whether the system's pointer is of any use.
    pub fn shows_pointer(&self) -> bool {
        self.last_used == Device::Keyboard && (!self.context.is_aiming || self.is_mouse_a_finger())
    }

    /// Whether the pointer is a crosshair that is in use.
    pub fn aims_by_mouse(&self) -> bool {
        self.has_focus && self.context.is_aiming && self.in_use() == Device::Keyboard
    }

    fn is_mouse_a_finger(&self) -> bool {
        self.context.is_aiming && self.context.settings.touch_sticks
    }

    pub(super) fn mouse_moved(&mut self, to: Vec2, interface: &mut UiState) {
        self.mouse.pointer = to;
        if to.distance(self.mouse.left_at) > DELIBERATE_MOVE {
            self.mouse.left_at = to;
            self.activate_by_motion(Device::Keyboard);
        }
        self.move_sticks(FINGER, TouchPhase::Moved, to, interface);
        if self.last_used == Device::Keyboard {
            self.send(Device::Keyboard, UiSignal::Point(to), interface);
        }
    }

    pub(super) fn mouse_down(&mut self, button: MouseButton, interface: &mut UiState) {
        let is_left = button == MouseButton::Left;
        if is_left && self.is_mouse_a_finger() {
            self.activate(Device::Keyboard);
            return self.move_sticks(FINGER, TouchPhase::Started, self.mouse.pointer, interface);
        }
        let command = self.press(Device::Keyboard, BindableInput::Mouse(button));
        if is_left && !self.context.is_aiming {
            self.send(Device::Keyboard, UiSignal::Point(self.mouse.pointer), interface);
            self.send(Device::Keyboard, UiSignal::Press, interface);
        } else {
            self.send_either(Device::Keyboard, [command, None], interface);
        }
    }

    pub(super) fn mouse_up(&mut self, button: MouseButton, interface: &mut UiState) {
        self.release(Device::Keyboard, BindableInput::Mouse(button));
        if button == MouseButton::Left {
            self.move_sticks(FINGER, TouchPhase::Ended, self.mouse.pointer, interface);
            self.send(Device::Keyboard, UiSignal::Release, interface);
        }
    }

    pub(super) fn wheel(&mut self, notches: f32, interface: &mut UiState) {
        let mut command = None;
        if self.mouse.flick_seconds_left <= 0.0 {
            self.mouse.flick_seconds_left = FLICK_SECONDS;
            command = self.press(Device::Keyboard, BindableInput::Wheel);
            self.release(Device::Keyboard, BindableInput::Wheel);
        }
        self.send_either(Device::Keyboard, [Some(UiSignal::Scroll(-notches)), command], interface);
    }
}
