//! One shot on a client's screen. It is swept from its launch record, so a bounce costs no bytes.

use bankshot_rules::{PlayerId, Shot, ShotPath, Stage, Tick};
use glam::Vec2;

use crate::{Event, ShotTrack, ShotView};

/// A merge across more meters than this, as through a teleporter, is shown as a cut.
const MAX_HIDDEN_GAP: f32 = 8.0;

#[derive(Debug)]
pub(crate) struct TrackedShot {
    /// Flown as far as the prediction has reached.
    pub(crate) shot: Shot,
    track: ShotTrack,
    /// How many of the legs' ends have had their event.
    legs_announced: usize,
    /// Your own, which the host has not confirmed yet.
    pub(crate) is_predicted: bool,
    /// The tick at which it was seen to touch an orb, a blade, a deflect or a bomb.
    pub(crate) touched: Option<Tick>,
    /// Whose orb that was, if it was one.
    pub(crate) touched_orb: Option<PlayerId>,
    /// Where it was sent back: the guess at its way back, which is shown in its place.
    pub(crate) sent_back: Option<Box<TrackedShot>>,
    /// What the picture still adds to hide a merge.
    pub(crate) offset: Vec2,
}

impl TrackedShot {
    pub(crate) fn new(shot: Shot, stage: &Stage) -> Self {
        Self {
            shot,
            track: ShotTrack::of(&shot, stage),
            legs_announced: 0,
            is_predicted: false,
            touched: None,
            touched_orb: None,
            sent_back: None,
            offset: Vec2::ZERO,
        }
    }

    /// This shot as the true form of a `guess` at it, to which the picture moves smoothly.
    pub(crate) fn in_place_of(self, guess: &Self, time: f64) -> Self {
        let gap = guess.position(time) - self.position(time);
        let offset = if gap.length() < MAX_HIDDEN_GAP { gap } else { Vec2::ZERO };
        // A guess that is over must not take with it a shot that is still flying.
        let may_be_over = self.track.legs.len() - usize::from(self.is_flying_at(time));
        let legs_announced = guess.legs_announced.min(may_be_over);
        Self {
            offset,
            legs_announced,
            touched: guess.touched,
            touched_orb: guess.touched_orb,
            ..self
        }
    }

    /// Works its flight out again, now that a brick has changed or it has been steered.
    pub(crate) fn reroute(&mut self, time: f64, stage: &Stage) {
        let Shot { launch, pellet, pierced, .. } = self.shot;
        let fresh = Self::new(Shot { pierced, ..launch.shot(pellet, &stage.content) }, stage);
        if fresh.track != self.track || self.is_never_seen() {
            let (is_predicted, sent_back) = (self.is_predicted, self.sent_back.take());
            let legs_announced = fresh.track.legs_over(self.age(time)).min(self.legs_announced);
            *self =
                Self { is_predicted, sent_back, legs_announced, ..fresh.in_place_of(self, time) };
        }
    }

    fn age(&self, time: f64) -> f32 {
        self.shot.launch.age_at(time)
    }

    pub(crate) fn position(&self, time: f64) -> Vec2 {
        self.track.position(self.age(time)).unwrap_or(self.shot.launch.origin) + self.offset
    }

    /// The way that it had come as `tick` began.
    pub(crate) fn path_before(&self, tick: Tick) -> ShotPath {
        self.track.path_until(self.age(tick as f64 - 1.0))
    }

    /// Whether it is a branch that ends before it would split off, unless a brick changes that.
    fn is_never_seen(&self) -> bool {
        self.track.legs.is_empty()
    }

    /// Whether it has flown its whole way, as far as this screen knows.
    pub(crate) fn is_over(&self) -> bool {
        if self.is_never_seen() {
            return self.shot.flight.end().is_some();
        }
        self.has_announced_its_end() && self.sent_back.is_none()
    }

    pub(crate) fn has_announced_its_end(&self) -> bool {
        !self.is_never_seen() && self.legs_announced >= self.track.legs.len()
    }

    pub(crate) fn is_flying_at(&self, time: f64) -> bool {
        self.track.legs_over(self.age(time)) < self.track.legs.len()
    }

    /// Whether its flight has ended by the end of `tick`.
    pub(crate) fn has_ended_by(&self, tick: Tick) -> bool {
        self.track.legs_over(self.age(tick as f64)) == self.track.legs.len()
    }

    /// The bounces that it had made by the end of `tick`.
    pub(crate) fn bounces_by(&self, tick: Tick) -> u8 {
        self.track.leg_at(self.age(tick as f64)).map_or(0, |leg| leg.bounces)
    }

    /// Whether it was a mine on a wall as `tick` began.
    pub(crate) fn was_stuck_before(&self, tick: Tick) -> bool {
        self.track.is_stuck_at(self.age(tick as f64 - 1.0))
    }

    /// Gives the events of the legs that are over by `time`.
    pub(crate) fn announce(&mut self, time: f64, stage: &Stage, events: &mut Vec<Event>) {
        if self.is_never_seen() {
            // With no legs to count, only its flight tells when it is over.
            self.shot.fly_past_all(time as Tick, stage);
        }
        for leg in self.legs_announced..self.track.legs_over(self.age(time)) {
            self.legs_announced += 1;
            // It has most likely hit someone, and would not have got this far. A blast is shown anyway,
            // since it may be the last that is heard of the shot.
            let is_shown =
                |event: &Event| self.touched.is_none() || matches!(event, Event::Exploded { .. });
            events.extend(self.track.event_after(leg, &stage.content).filter(is_shown));
        }
        if let Some(guess) = &mut self.sent_back {
            guess.announce(time, stage, events);
        }
    }

    pub(crate) fn view(&self, time: f64, stage: &Stage) -> Option<ShotView> {
        if let Some(guess) = &self.sent_back {
            return guess.view(time, stage);
        }
        if self.is_over() {
            return None;
        }
        let trail_age = ShotView::TRAIL_TICKS * self.shot.launch.time_scale.factor();
        let is_armed = |bounces| self.shot.is_armed(bounces, time.ceil() as Tick, stage);
        let mut view = self.track.view(self.age(time), trail_age, is_armed)?;
        view.position += self.offset;
        view.trail[0] = view.position;
        Some(ShotView { unconfirmed: self.touched.is_some(), ..view })
    }
}
