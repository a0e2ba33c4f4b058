//! One pellet of a launch, and whom it can hurt.

use bankshot_content::Content;

use crate::{Arena, Flight, Launch, Orb, PlayerId, ShotId, ShotPath, Stage, Tick};

/// The orbs that a shot has gone through since its last bounce, and so does not hit again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PiercedOrbs {
    bounces: u8,
    /// The latest first. It is well past any earlier one.
    victims: [Option<PlayerId>; 4],
}

impl PiercedOrbs {
    pub fn add(&mut self, victim: PlayerId, bounces: u8) {
        if bounces != self.bounces {
            *self = Self { bounces, ..Self::default() };
        }
        self.victims.rotate_right(1);
        self.victims[0] = Some(victim);
    }

    fn holds(&self, victim: PlayerId, bounces: u8) -> bool {
        bounces == self.bounces && self.victims.contains(&Some(victim))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub launch: Launch,
    /// It counts the branches of a shot that splits too.
    pub pellet: u8,
    pub flight: Flight,
    pub pierced: PiercedOrbs,
}

impl Shot {
    pub fn id(&self) -> ShotId {
        self.launch.id(self.pellet)
    }

    /// The ticks that it has flown by the end of `tick`.
    pub fn age(&self, tick: Tick) -> Tick {
        (tick + 1).saturating_sub(self.launch.tick)
    }

    /// Whether it is still in the air after a hit that it has made by now.
    pub fn flies_on_after_a_hit(&self, content: &Content) -> bool {
        content.weapons[self.launch.weapon].behaviors.pierces && !self.flight.is_stuck()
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
        if self.pierced.holds(orb.player, bounces) {
            false
        } else if orb.player == self.launch.shooter {
            self.is_armed(bounces, tick, stage)
        } else {
            !self.launch.spares(orb, stage)
        }
    }
}

impl Launch {
    /// One shot for each pellet and each branch, and none for a swing or a throw.
    pub fn shots(self, content: &Content) -> impl Iterator<Item = Shot> {
        let weapon = &content.weapons[self.weapon];
        let pellets = if self.parry > 0 { 1 } else { weapon.shot_count() };
        let count = if weapon.kind.flies() { pellets } else { 0 };
        (0..count).map(move |n| self.shot(self.parry + n, content))
    }

    /// Pellets fan out evenly, so they need no random numbers. Every branch of a shot that splits flies
    /// from the launch on, hidden at first, so a split costs no bytes.
    pub fn shot(self, pellet: u8, content: &Content) -> Shot {
        let weapon = &content.weapons[self.weapon];
        let flight = if self.parry > 0 {
            self.flight(content)
        } else {
            let gaps = f32::from(weapon.pellets - 1);
            let place = f32::from(pellet % weapon.pellets) - gaps / 2.0;
            let turn = weapon.spread_degrees.to_radians() * place / gaps.max(1.0);
            let aimed = Self { aim: self.aim.turned(turn), ..self };
            aimed.flight(content).on_branch(pellet / weapon.pellets)
        };
        Shot { launch: self, pellet, flight, pierced: PiercedOrbs::default() }
    }

    /// The paths right along the aim, through at most `bounces`: one, and one for each split.
    pub fn preview(&self, content: &Content, arena: &Arena, bounces: u8) -> Vec<ShotPath> {
        let branches = 0..content.weapons[self.weapon].behaviors.branches() as u8;
        let paths = branches.map(|it| self.flight(content).on_branch(it).own_path(arena, bounces));
        paths.filter(|path| !path.points.is_empty()).collect()
    }

    /// Whether it passes through `orb`, as a teammate's does.
    pub fn spares(&self, orb: &Orb, stage: &Stage) -> bool {
        let is_teammate = orb.player != self.shooter && stage.are_allies(orb.team, self.team);
        is_teammate && !stage.settings.friendly_fire
    }
}
