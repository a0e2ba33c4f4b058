//! Fingers: a pointer on a page, and two floating sticks and some buttons in a match.

mod layout;
mod paint;

use bankshot_ui::{UiSignal, UiState};
use glam::{Vec2, vec2};
use miniquad::TouchPhase;

use self::layout::TouchLayout;
use crate::{
    Controls, Device, PressMeaning,
    state::{Finger, FingerRole, ThumbRelease},
};

const MAX_FINGERS: usize = 10;

impl Controls {
    pub(super) fn touched(
        &mut self,
        id: u64,
        phase: TouchPhase,
        at: Vec2,
        interface: &mut UiState,
    ) {
        if phase == TouchPhase::Started {
            self.activate(Device::Touch);
            self.record_press(Device::Touch, PressMeaning::Other);
            if !self.context.is_aiming {
                self.touch.pointing.get_or_insert(id);
            }
        }
        if self.touch.pointing != Some(id) {
            return self.move_sticks(id, phase, at, interface);
        }
        self.send(Device::Touch, UiSignal::Point(at), interface);
        match phase {
            TouchPhase::Started => self.send(Device::Touch, UiSignal::Press, interface),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.touch.pointing = None;
                if phase == TouchPhase::Cancelled {
                    // Its press may still be waiting, so it is lifted where there is nothing.
                    self.send(Device::Touch, UiSignal::Point(-self.context.window.max), interface);
                }
                self.send(Device::Touch, UiSignal::Release, interface);
            }
        }
    }

    pub(super) fn move_sticks(
        &mut self,
        id: u64,
        phase: TouchPhase,
        at: Vec2,
        interface: &mut UiState,
    ) {
        let known = self.touch.fingers.iter().position(|finger| finger.id == id);
        match (phase, known) {
            (TouchPhase::Started, _) if self.context.is_aiming => {
                self.finger_down(id, at, interface)
            }
            (TouchPhase::Moved, Some(index)) => self.touch.fingers[index].at = at,
            (TouchPhase::Ended | TouchPhase::Cancelled, Some(index)) => {
                let finger = Finger { at, ..self.touch.fingers.swap_remove(index) };
                if finger.role == FingerRole::Aim {
                    let fires = phase == TouchPhase::Ended && !self.is_aborting(finger);
                    let tilt = self.tilt_of(finger);
                    let fire = ThumbRelease::Fire { tilt, was_seen: finger.was_seen };
                    self.touch.thumb_release = Some(if fires { fire } else { ThumbRelease::Abort });
                }
            }
            _ => {}
        }
    }

    fn finger_down(&mut self, id: u64, at: Vec2, interface: &mut UiState) {
        self.touch.fingers.retain(|finger| finger.id != id);
        let layout = self.layout();
        let role = layout.role_at(at, &self.touch.offered);
        if self.touch.finger(role).is_some() || self.touch.fingers.len() == MAX_FINGERS {
            return;
        }
        let center = layout.stick_under(at);
        self.touch.fingers.push(Finger { id, role, center, at, was_seen: false });
        if let FingerRole::Button(control) = role {
            self.record_press(Device::Touch, PressMeaning::Control(control));
            let command = control.command().map(UiSignal::Command);
            self.send_either(Device::Touch, [command, None], interface);
        }
    }

    fn layout(&self) -> TouchLayout {
        TouchLayout::new(&self.context)
    }

    /// The tilt of a stick that has a thumb on it, with y up.
    pub(super) fn thumb(&self, role: FingerRole) -> Option<Vec2> {
        self.touch.finger(role).map(|finger| self.tilt_of(finger))
    }

    fn tilt_of(&self, finger: Finger) -> Vec2 {
        let offset = (finger.at - finger.center) * vec2(1.0, -1.0) / self.layout().radius;
        let is_at_rest = offset.length() < self.context.handling.touch.dead_zone;
        if is_at_rest { Vec2::ZERO } else { offset.clamp_length_max(1.0) }
    }

    fn is_aborting(&self, finger: Finger) -> bool {
        finger.at.distance(finger.center) > self.context.handling.touch.abort * self.layout().radius
    }
}
