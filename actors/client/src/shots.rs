//! The shots on a client's screen. Each is swept from its launch record, so a bounce costs no bytes.

use bankshot_rules::{Flight, Launch, Leg, LegEnd, MAX_LIVE_SHOTS, Orb, Shot, ShotId, Stage, Tick};
use glam::Vec2;

use crate::{Event, ShotView, prediction::faded};

const TRAIL_TICKS: f32 = 13.0;
/// The ticks in which the gap between a predicted shot and the host's shrinks to a third.
const MERGE_TICKS: f32 = 4.0;
/// The host fires a late press within this many ticks of its own tick, or not at all.
const LATE_LAUNCH_TICKS: Tick = 30;
const MAX_ANNOUNCED: usize = 64;

#[derive(Debug)]
struct Tracked {
    /// Flown as far as the prediction has reached.
    shot: Shot,
    /// Its whole flight.
    legs: Vec<Leg>,
    /// How many of the legs' ends have had their event.
    legs_announced: usize,
    /// Your own, which the host has not confirmed yet.
    is_predicted: bool,
    /// The tick at which it was seen to touch an orb.
    touched: Option<Tick>,
    /// What the picture still adds to hide a merge.
    offset: Vec2,
}

impl Tracked {
    fn new(shot: Shot, stage: &Stage) -> Self {
        let legs = shot.flight.clone().sweep(&stage.arena, f32::MAX).collect();
        Self {
            shot,
            legs,
            legs_announced: 0,
            is_predicted: false,
            touched: None,
            offset: Vec2::ZERO,
        }
    }

    /// How far it has flown at `time`, in ticks.
    fn distance(&self, time: f64, stage: &Stage) -> f32 {
        let age = (time + 1.0 - self.shot.launch.tick as f64).max(0.0);
        Flight::distance_after(&stage.content.weapons[self.shot.launch.weapon], age as f32)
    }

    /// The index of the leg that holds `distance`, and the point there.
    fn locate(&self, distance: f32) -> (usize, Vec2) {
        let index = self.legs.partition_point(|leg| leg.flown <= distance).saturating_sub(1);
        let along =
            |leg: &Leg| leg.from + leg.direction * (distance - leg.flown).min(leg.length).max(0.0);
        (index, self.legs.get(index).map_or(self.shot.launch.origin, along))
    }

    fn position(&self, time: f64, stage: &Stage) -> Vec2 {
        self.locate(self.distance(time, stage)).1 + self.offset
    }

    /// Gives the events of the legs that are over by `time`, and whether any leg is left.
    fn announce(&mut self, time: f64, stage: &Stage, events: &mut Vec<Event>) -> bool {
        let (distance, shot, weapon) =
            (self.distance(time, stage), self.shot.id(), self.shot.launch.weapon);
        let is_over = |leg: &&Leg| leg.flown + leg.length <= distance;
        while let Some(leg) = self.legs.get(self.legs_announced).filter(is_over) {
            self.legs_announced += 1;
            events.extend(match leg.end {
                // It has most likely hit someone, and would not have got this far.
                _ if self.touched.is_some() => None,
                LegEnd::Bounce { normal } => {
                    let at = leg.to - normal * stage.content.weapons[weapon].radius;
                    Some(Event::Bounced { shot, weapon, at, normal, bounces: leg.bounces + 1 })
                }
                LegEnd::Final(end) => Some(Event::Fizzled { shot, at: leg.to, end }),
                LegEnd::MidAir => None,
            });
        }
        self.legs_announced < self.legs.len()
    }

    fn view(&self, time: f64, stage: &Stage) -> Option<ShotView> {
        let Launch { team, weapon, .. } = self.shot.launch;
        let distance = self.distance(time, stage);
        let trail_length = Flight::distance_after(&stage.content.weapons[weapon], TRAIL_TICKS);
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
            is_armed: self.shot.is_armed(leg.bounces, time.ceil() as Tick, &stage.content),
            unconfirmed: self.touched.is_some(),
            trail: [position].into_iter().chain(corners).chain([trail_end]).collect(),
        })
    }
}

fn is_same_pull(a: &Launch, b: &Launch) -> bool {
    (a.shooter, a.number) == (b.shooter, b.number)
}

/// A launch of your own that has had its `Fired`, and that the host has not confirmed.
#[derive(Debug)]
struct Announced {
    launch: Launch,
    is_withdrawn: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Shots {
    tracked: Vec<Tracked>,
    announced: Vec<Announced>,
    pub(crate) withdrawn: u64,
}

impl Shots {
    pub(crate) fn clear(&mut self) {
        self.tracked.clear();
        self.announced.clear();
    }

    /// Starts over with the shots that were in flight on joining, whose past makes no sound.
    pub(crate) fn adopt(&mut self, shots: impl Iterator<Item = Shot>, time: f64, stage: &Stage) {
        self.clear();
        self.tracked.extend(shots.take(MAX_LIVE_SHOTS).map(|shot| Tracked::new(shot, stage)));
        self.announce(time, stage, &mut Vec::new());
    }

    /// Shows a shot that you have just fired.
    pub(crate) fn fire(
        &mut self,
        launch: Launch,
        time: f64,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) {
        self.announced.retain(|earlier| !is_same_pull(&earlier.launch, &launch));
        self.show(launch, true, time, stage, events);
    }

    /// Shows a launch of the host's, in place of your prediction of it.
    pub(crate) fn confirm(
        &mut self,
        launch: Launch,
        time: f64,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) {
        self.show(launch, false, time, stage, events);
    }

    /// Makes the predicted shots those of a replay: the others were refused.
    pub(crate) fn repredict(
        &mut self,
        launches: &[Launch],
        time: f64,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) {
        let is_refused =
            |shown: &Launch| launches.iter().all(|launch| !is_same_pull(launch, shown));
        self.tracked.retain(|tracked| !(tracked.is_predicted && is_refused(&tracked.shot.launch)));
        for earlier in self.announced.iter_mut().filter(|earlier| is_refused(&earlier.launch)) {
            self.withdrawn += u64::from(!std::mem::replace(&mut earlier.is_withdrawn, true));
        }
        for &launch in launches {
            self.show(launch, true, time, stage, events);
        }
    }

    fn show(
        &mut self,
        launch: Launch,
        is_predicted: bool,
        time: f64,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) {
        let Launch { shooter, number, weapon, origin, aim, .. } = launch;
        let is_same_shot = |earlier: Announced| {
            !earlier.is_withdrawn || earlier.launch.tick.abs_diff(launch.tick) <= LATE_LAUNCH_TICKS
        };
        let earlier =
            self.announced.extract_if(.., |earlier| is_same_pull(&earlier.launch, &launch)).next();
        let was_announced = earlier.is_some_and(is_same_shot);
        if !was_announced {
            events.push(Event::Fired {
                shooter,
                number,
                weapon,
                at: origin,
                direction: aim.direction(),
            });
        }
        if is_predicted {
            self.announced.push(Announced { launch, is_withdrawn: false });
            self.announced.drain(..self.announced.len().saturating_sub(MAX_ANNOUNCED));
        }

        let is_guess = |tracked: &mut Tracked| {
            tracked.is_predicted && is_same_pull(&tracked.shot.launch, &launch)
        };
        let mut guesses: Vec<_> = self.tracked.extract_if(.., is_guess).collect();
        for shot in launch.shots(&stage.content) {
            let guess = guesses.extract_if(.., |guess| guess.shot.pellet == shot.pellet).next();
            let tracked = match guess {
                Some(guess) if guess.shot.launch == launch => guess,
                Some(guess) => {
                    let tracked = Tracked::new(shot, stage);
                    let offset = guess.position(time, stage) - tracked.position(time, stage);
                    Tracked {
                        offset,
                        legs_announced: guess.legs_announced,
                        touched: guess.touched,
                        ..tracked
                    }
                }
                None => {
                    let mut tracked = Tracked::new(shot, stage);
                    if was_announced {
                        tracked.announce(time, stage, &mut Vec::new());
                    }
                    tracked
                }
            };
            self.tracked.push(Tracked { is_predicted, ..tracked });
        }
        self.tracked.drain(..self.tracked.len().saturating_sub(MAX_LIVE_SHOTS));
    }

    /// Ends a shot that the host says has hit.
    pub(crate) fn remove(&mut self, id: ShotId) {
        self.tracked.retain(|tracked| tracked.shot.id() != id);
    }

    /// A touch that the host has passed without a hit was a miss after all.
    pub(crate) fn settle_touches(&mut self, confirmed: Tick) {
        for tracked in &mut self.tracked {
            // The host may see the same hit a tick or two later.
            tracked.touched.take_if(|&mut tick| tick + 2 <= confirmed);
        }
    }

    /// Flies every shot through `tick`, looking for touches on the orbs predicted for it.
    pub(crate) fn fly(&mut self, tick: Tick, orbs: &[Orb], stage: &Stage, events: &mut Vec<Event>) {
        for tracked in &mut self.tracked {
            // Where the orbs were while a late shot caught up is not known.
            tracked.shot.fly(tick.saturating_sub(1), &[], stage);
            if let Some((victim, leg)) = tracked.shot.fly(tick, orbs, stage)
                && tracked.touched.is_none()
            {
                tracked.touched = Some(tick);
                events.push(Event::Touched { shot: tracked.shot.id(), victim, at: leg.to });
            }
        }
    }

    /// Gives the events of the bounces and ends up to `time`, and drops the shots that are over.
    pub(crate) fn announce(&mut self, time: f64, stage: &Stage, events: &mut Vec<Event>) {
        self.tracked.retain_mut(|tracked| tracked.announce(time, stage, events));
    }

    pub(crate) fn fade_offsets(&mut self, ticks: f32) {
        let kept = (-ticks / MERGE_TICKS).exp();
        self.tracked.iter_mut().for_each(|tracked| tracked.offset = faded(tracked.offset, kept));
    }

    pub(crate) fn in_flight(&self) -> Vec<Shot> {
        self.tracked.iter().map(|tracked| tracked.shot).collect()
    }

    pub(crate) fn views(&self, time: f64, stage: &Stage) -> Vec<ShotView> {
        self.tracked.iter().filter_map(|tracked| tracked.view(time, stage)).collect()
    }
}
