//! A shot as the legs of its path, each with its time. Playing it needs no walls.

use bankshot_client::{Event, ShotTrack, ShotView};
use bankshot_content::Content;
use bankshot_rules::Tick;

#[derive(Debug)]
pub(crate) struct Shot {
    /// That of its entry. Its track's ages are the room's ticks, from the one before this.
    pub(crate) tick: Tick,
    pub(crate) track: ShotTrack,
    /// The age from which it can hurt its own shooter.
    pub(crate) arms_at: f32,
    /// The age at which it met something, or play was over.
    stopped_at: f32,
    /// Whether it bursts there, if it is one that does.
    has_struck: bool,
}

impl Shot {
    pub(crate) fn new(tick: Tick, track: ShotTrack, arms_at: f32) -> Self {
        Self { tick, track, arms_at, stopped_at: f32::MAX, has_struck: false }
    }

    /// It stays as it was once it has stopped.
    pub(crate) fn age(&self, time: f64) -> f32 {
        ((time + 1.0 - self.tick as f64) as f32).min(self.stopped_at)
    }

    pub(crate) fn stop(&mut self, tick: Tick, has_struck: bool) {
        self.stopped_at = self.age(tick as f64);
        self.has_struck = has_struck;
    }

    /// Whether a hit in `tick` leaves it in the air. A mine that sticks later in that tick was no mine yet.
    pub(crate) fn pierces_in(&self, tick: Tick, content: &Content) -> bool {
        let is_stuck = self.track.is_stuck_at(self.age(tick as f64 - 1.0));
        content.weapon_with(self.track.weapon, self.track.cards).behaviors.pierces && !is_stuck
    }

    pub(crate) fn view(&self, time: f64) -> Option<ShotView> {
        let (age, first, last) =
            (self.age(time), self.track.legs.first()?, self.track.legs.last()?);
        if age <= 0.0 || age >= last.ended.min(self.stopped_at) {
            return None;
        }
        // One that is sent back is there from the parry on, though it has yet to move.
        let age = if age >= 1.0 && first.began <= 1.0 { age.max(first.began) } else { age };
        self.track.view(age, ShotView::TRAIL_TICKS, |_| age > self.arms_at)
    }

    /// Its bounces and its end, from just `after` one time `until` another.
    pub(crate) fn events<'a>(
        &'a self,
        (after, until): (f64, f64),
        content: &'a Content,
    ) -> impl Iterator<Item = Event> + 'a {
        let (after, until, track) = (self.age(after), self.age(until), &self.track);
        let has_flown_out = track.legs_over(self.stopped_at) == track.legs.len();
        let passed = (track.legs_over(after)..track.legs_over(until)).filter_map(move |leg| {
            let event = track.event_after(leg, content)?;
            // It hit someone on its last stretch.
            let is_cut_short =
                leg + 1 == track.legs.len() && self.stopped_at <= track.legs[leg].ended + 1.0;
            (!is_cut_short || matches!(event, Event::Exploded { .. })).then_some(event)
        });
        let bursts = self.has_struck && !has_flown_out && after < until && until == self.stopped_at;
        let at = if bursts { track.position(until) } else { None };
        passed.chain(
            at.and_then(|at| Event::burst_of(track.id, (track.weapon, track.cards), at, content)),
        )
    }
}
