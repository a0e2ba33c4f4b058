//! One shot on a client's screen. It is swept from its launch record, so a bounce costs no bytes.

use bankshot_content::WeaponKind;
use bankshot_rules::{FlightEnd, FlightLeg, Launch, LegEnd, Shot, Stage, Tick};
use glam::Vec2;

use crate::{Event, ShotView};

#[derive(Debug)]
pub(crate) struct TrackedShot {
    /// Flown as far as the prediction has reached.
    pub(crate) shot: Shot,
    /// Its whole flight.
    legs: Vec<FlightLeg>,
    /// How many of the legs' ends have had their event.
    legs_announced: usize,
    /// Your own, which the host has not confirmed yet.
    pub(crate) is_predicted: bool,
    /// The tick at which it was seen to touch an orb, a blade or a bomb.
    pub(crate) touched: Option<Tick>,
    /// Where that was a blade: the guess at its way back, which is shown in its place.
    pub(crate) sent_back: Option<Box<TrackedShot>>,
    /// What the picture still adds to hide a merge.
    pub(crate) offset: Vec2,
}

impl TrackedShot {
    pub(crate) fn new(shot: Shot, stage: &Stage) -> Self {
        let legs = shot.flight.clone().sweep(&stage.arena, f32::MAX).collect();
        Self {
            shot,
            legs,
            legs_announced: 0,
            is_predicted: false,
            touched: None,
            sent_back: None,
            offset: Vec2::ZERO,
        }
    }

    /// This shot as the true form of a `guess` at it, to which the picture moves smoothly.
    pub(crate) fn in_place_of(self, guess: &Self, time: f64, stage: &Stage) -> Self {
        let offset = guess.position(time, stage) - self.position(time, stage);
        // A guess that is over must not take with it a shot that is still flying.
        let is_flying = |last: &FlightLeg| self.distance(time, stage) < last.flown + last.length;
        let may_be_over = self.legs.len() - usize::from(self.legs.last().is_some_and(is_flying));
        let legs_announced = guess.legs_announced.min(may_be_over);
        Self { offset, legs_announced, touched: guess.touched, ..self }
    }

    /// How far it has flown at `time`, in ticks.
    fn distance(&self, time: f64, stage: &Stage) -> f32 {
        let age = (time + 1.0 - self.shot.launch.tick as f64).max(0.0);
        self.shot.launch.distance_after(age as f32, &stage.content)
    }

    /// The index of the leg that holds `distance`, and the point there.
    fn locate(&self, distance: f32) -> (usize, Vec2) {
        let index = self.legs.partition_point(|leg| leg.flown <= distance).saturating_sub(1);
        let along = |leg: &FlightLeg| {
            leg.from + leg.direction * (distance - leg.flown).min(leg.length).max(0.0)
        };
        (index, self.legs.get(index).map_or(self.shot.launch.origin, along))
    }

    pub(crate) fn position(&self, time: f64, stage: &Stage) -> Vec2 {
        self.locate(self.distance(time, stage)).1 + self.offset
    }

    /// Gives the events of the legs that are over by `time`, and whether any leg is left.
    pub(crate) fn announce(&mut self, time: f64, stage: &Stage, events: &mut Vec<Event>) -> bool {
        let (distance, shot, weapon) =
            (self.distance(time, stage), self.shot.id(), self.shot.launch.weapon);
        let is_arrow = matches!(stage.content.weapons[weapon].kind, WeaponKind::Charged(_));
        let is_over = |leg: &&FlightLeg| leg.flown + leg.length <= distance;
        while let Some(leg) = self.legs.get(self.legs_announced).filter(is_over) {
            self.legs_announced += 1;
            events.extend(match leg.end {
                // It has most likely hit someone, and would not have got this far.
                _ if self.touched.is_some() => None,
                LegEnd::Bounce { normal } => {
                    let at = leg.to - normal * stage.content.weapons[weapon].radius;
                    Some(Event::Bounced { shot, weapon, at, normal, bounces: leg.bounces + 1 })
                }
                LegEnd::Final(FlightEnd::Wall) if is_arrow => {
                    Some(Event::Stuck { shot, weapon, at: leg.to, direction: leg.direction })
                }
                LegEnd::Final(end) => Some(Event::Fizzled { shot, at: leg.to, end }),
                LegEnd::MidAir => None,
            });
        }
        if let Some(guess) = &mut self.sent_back {
            guess.announce(time, stage, events);
        }
        self.legs_announced < self.legs.len() || self.sent_back.is_some()
    }

    pub(crate) fn view(&self, time: f64, stage: &Stage) -> Option<ShotView> {
        if let Some(guess) = &self.sent_back {
            return guess.view(time, stage);
        }
        let Launch { team, weapon, .. } = self.shot.launch;
        let distance = self.distance(time, stage);
        let trail_length = self.shot.launch.distance_after(ShotView::TRAIL_TICKS, &stage.content);
        let ((head, position), (tail, trail_end)) =
            (self.locate(distance), self.locate(distance - trail_length));
        let (leg, position) = (self.legs.get(head)?, position + self.offset);
        let corners = self.legs[tail..head].iter().rev().map(|leg| leg.to);
        Some(ShotView {
            id: self.shot.id(),
            team,
            weapon,
            position,
            direction: leg.direction,
            bounces: leg.bounces,
            is_armed: self.shot.is_armed(leg.bounces, time.ceil() as Tick, stage),
            unconfirmed: self.touched.is_some(),
            trail: [position].into_iter().chain(corners).chain([trail_end]).collect(),
        })
    }
}
