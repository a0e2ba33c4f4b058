//! One pellet of a launch, and whom it can hurt.

use bankshot_content::Content;

use crate::{Flight, Launch, Orb, ShotId, Stage, Tick};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub launch: Launch,
    pub pellet: u8,
    pub flight: Flight,
}

impl Shot {
    pub fn id(&self) -> ShotId {
        self.launch.id(self.pellet)
    }

    /// The ticks that it has flown by the end of `tick`.
    pub fn age(&self, tick: Tick) -> Tick {
        (tick + 1).saturating_sub(self.launch.tick)
    }

    /// The distance that it has flown by the end of `tick`.
    pub fn distance_at(&self, tick: Tick, content: &Content) -> f32 {
        self.launch.distance_after(self.age(tick) as f32, content)
    }

    /// Whether, having made `bounces`, it can hurt its own shooter in `tick`.
    pub fn is_armed(&self, bounces: u8, tick: Tick, stage: &Stage) -> bool {
        let is_older = |ticks| self.age(tick) > self.launch.time_scale.stretch(ticks).into();
        match stage.mode().arming_ticks {
            Some(ticks) => is_older(ticks),
            None => bounces > 0 && is_older(stage.content.tuning.timing.grace),
        }
    }

    /// Whether, having made `bounces`, it hurts `orb` on touching it in `tick`.
    pub fn hurts(&self, orb: &Orb, bounces: u8, tick: Tick, stage: &Stage) -> bool {
        if orb.player == self.launch.shooter {
            self.is_armed(bounces, tick, stage)
        } else {
            !self.launch.spares(orb, stage)
        }
    }
}

impl Launch {
    /// One shot for each pellet, and none for a swing or a throw.
    pub fn shots(self, content: &Content) -> impl Iterator<Item = Shot> {
        let weapon = &content.weapons[self.weapon];
        let pellets = if self.parry > 0 { 1 } else { weapon.pellets };
        let count = if weapon.kind.flies() { pellets } else { 0 };
        (0..count).map(move |n| self.shot(self.parry + n, content))
    }

    /// Pellets fan out evenly, so they need no random numbers.
    pub fn shot(self, pellet: u8, content: &Content) -> Shot {
        let weapon = &content.weapons[self.weapon];
        let gaps = f32::from(weapon.pellets - 1);
        let spread = if self.parry > 0 { 0.0 } else { weapon.spread_degrees.to_radians() };
        let turn = spread * (f32::from(pellet) - gaps / 2.0) / gaps.max(1.0);
        let flight = Self { aim: self.aim.turned(turn), ..self }.flight(content);
        Shot { launch: self, pellet, flight }
    }

    /// Whether it passes through `orb`, as a teammate's does.
    pub fn spares(&self, orb: &Orb, stage: &Stage) -> bool {
        let is_teammate = orb.player != self.shooter && stage.are_allies(orb.team, self.team);
        is_teammate && !stage.settings.friendly_fire
    }
}
