//! Fingers: a pointer on a page, and two floating sticks and some buttons in a match.

mod paint;
mod places;

use bankshot_ui::{Interface, Signal};
use glam::{Vec2, vec2};
use miniquad::TouchPhase;

use self::places::Places;
use crate::{Control, Controls, Device, Press};

const MAX_FINGERS: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Touch {
    /// The finger that is working a page. Any others there are ignored.
    pointing: Option<u64>,
    fingers: Vec<Finger>,
    /// How the aiming thumb left the screen, since the last frame.
    pub(super) lift: Option<Lift>,
    /// The buttons that were last drawn.
    offered: Vec<Control>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lift {
    Fire {
        tilt: Vec2,
        /// The thumb was down for a frame or more.
        was_seen: bool,
    },
    Abort,
}

/// A finger keeps the job that it landed on, wherever it wanders.
#[derive(Clone, Copy, Debug)]
struct Finger {
    id: u64,
    job: Job,
    center: Vec2,
    at: Vec2,
    was_seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Job {
    Move,
    Aim,
    Button(Control),
}

impl Touch {
    pub(super) fn is_touched(&self) -> bool {
        self.pointing.is_some() || !self.fingers.is_empty()
    }

    fn holds(&self, control: Control) -> bool {
        self.finger(Job::Button(control)).is_some()
    }

    pub(super) fn let_go(&mut self) {
        (self.pointing, self.lift) = (None, None);
        self.fingers.clear();
    }

    pub(super) fn end_frame(&mut self, is_aiming: bool) {
        self.lift = None;
        self.fingers.retain(|_| is_aiming);
        self.fingers.iter_mut().for_each(|finger| finger.was_seen = true);
    }

    fn finger(&self, job: Job) -> Option<Finger> {
        self.fingers.iter().find(|finger| finger.job == job).copied()
    }
}

impl Controls {
    pub(super) fn touched(
        &mut self,
        id: u64,
        phase: TouchPhase,
        at: Vec2,
        interface: &mut Interface,
    ) {
        if phase == TouchPhase::Started {
            self.take_up(Device::Touch);
            self.note(Device::Touch, Press::Other);
            if !self.now.is_aiming {
                self.touch.pointing.get_or_insert(id);
            }
        }
        if self.touch.pointing != Some(id) {
            return self.work_sticks(id, phase, at, interface);
        }
        self.say(Device::Touch, Signal::Point(at), interface);
        match phase {
            TouchPhase::Started => self.say(Device::Touch, Signal::Press, interface),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.touch.pointing = None;
                if phase == TouchPhase::Cancelled {
                    // Its press may still be waiting, so it is lifted where there is nothing.
                    self.say(Device::Touch, Signal::Point(-self.now.window.max), interface);
                }
                self.say(Device::Touch, Signal::Release, interface);
            }
        }
    }

    pub(super) fn work_sticks(
        &mut self,
        id: u64,
        phase: TouchPhase,
        at: Vec2,
        interface: &mut Interface,
    ) {
        let known = self.touch.fingers.iter().position(|finger| finger.id == id);
        match (phase, known) {
            (TouchPhase::Started, _) if self.now.is_aiming => self.land(id, at, interface),
            (TouchPhase::Moved, Some(index)) => self.touch.fingers[index].at = at,
            (TouchPhase::Ended | TouchPhase::Cancelled, Some(index)) => {
                let finger = Finger { at, ..self.touch.fingers.swap_remove(index) };
                if finger.job == Job::Aim {
                    let fires = phase == TouchPhase::Ended && !self.is_aborting(finger);
                    let fire = Lift::Fire { tilt: self.tilt_of(finger), was_seen: finger.was_seen };
                    self.touch.lift = Some(if fires { fire } else { Lift::Abort });
                }
            }
            _ => {}
        }
    }

    fn land(&mut self, id: u64, at: Vec2, interface: &mut Interface) {
        self.touch.fingers.retain(|finger| finger.id != id);
        let places = self.places();
        let job = places.job_at(at, &self.touch.offered);
        if self.touch.finger(job).is_some() || self.touch.fingers.len() == MAX_FINGERS {
            return;
        }
        self.touch.fingers.push(Finger {
            id,
            job,
            center: places.stick_under(at),
            at,
            was_seen: false,
        });
        if let Job::Button(control) = job {
            self.note(Device::Touch, Press::Control(control));
            self.tell(Device::Touch, [control.command().map(Signal::Command), None], interface);
        }
    }

    fn places(&self) -> Places {
        Places::new(&self.now)
    }

    /// The tilt of a stick that has a thumb on it, with y up.
    pub(super) fn thumb(&self, job: Job) -> Option<Vec2> {
        self.touch.finger(job).map(|finger| self.tilt_of(finger))
    }

    fn tilt_of(&self, finger: Finger) -> Vec2 {
        let offset = (finger.at - finger.center) * vec2(1.0, -1.0) / self.places().radius;
        let is_at_rest = offset.length() < self.now.handling.touch.dead_zone;
        if is_at_rest { Vec2::ZERO } else { offset.clamp_length_max(1.0) }
    }

    fn is_aborting(&self, finger: Finger) -> bool {
        finger.at.distance(finger.center) > self.now.handling.touch.abort * self.places().radius
    }
}
