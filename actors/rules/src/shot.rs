//! One pellet of a launch, and whom it can hurt.

use std::f32::consts::TAU;

use bankshot_content::Content;
use glam::Vec2;

use crate::{
    Arena, Flight, Launch, Orb, PlayerId, ShotId, ShotPath, Stage, Tick, arena::reach_circle,
    hit_radius,
};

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

/// An enemy whom the aim line meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AimedOrb {
    pub player: PlayerId,
    pub at: Vec2,
    /// Those on the way there, and its length.
    pub bounces: u8,
    pub meters: f32,
    pub branch: u8,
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
    pub fn flies_on_after_a_hit(&self) -> bool {
        self.flight.behaviors().pierces && !self.flight.is_stuck()
    }

    /// Whether, having made `bounces`, it can hurt its own shooter in `tick`.
    pub fn is_armed(&self, bounces: u8, tick: Tick, stage: &Stage) -> bool {
        let is_older = |ticks| self.age(tick) > self.launch.time_scale.stretch(ticks).into();
        // A deflected shot leaves from within its orb, and has yet to meet a wall.
        let free_bounces = u8::from(self.launch.rally > 0);
        match stage.mode().arming_ticks {
            _ if self.flight.behaviors().spares_shooter => false,
            Some(ticks) => is_older(ticks),
            None => bounces > free_bounces && is_older(stage.content.tuning.timing.grace),
        }
    }

    /// Whether, having made `bounces`, it hurts `orb` on touching it in `tick`.
    pub fn hurts(&self, orb: &Orb, bounces: u8, tick: Tick, stage: &Stage) -> bool {
        let is_harmless = bounces == 0 && self.flight.behaviors().banks_only;
        if is_harmless || self.pierced.holds(orb.player, bounces) {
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
        let weapon = self.stats(content);
        let pellets = if self.parry > 0 { 1 } else { weapon.shot_count() };
        let count = if weapon.kind.flies() { pellets } else { 0 };
        (0..count).map(move |n| self.shot(self.parry + n, content))
    }

    /// Pellets fan out evenly, so they need no random numbers. Every branch of a shot that splits flies
    /// from the launch on, hidden at first, so a split costs no bytes.
    pub fn shot(self, pellet: u8, content: &Content) -> Shot {
        let weapon = self.stats(content);
        let flight = if self.parry > 0 {
            self.flight(content)
        } else {
            let gaps = f32::from(weapon.pellets - 1);
            let place = f32::from(pellet % weapon.pellets) - gaps / 2.0;
            let turn = weapon.spread_degrees.to_radians() * place / gaps.max(1.0);
            let barrel = pellet / weapon.pellets % weapon.barrels;
            let round = TAU * f32::from(barrel) / f32::from(weapon.barrels);
            let aimed = Self { aim: self.aim.turned(turn + round), ..self };
            aimed.flight(content).on_branch(pellet / weapon.pellets / weapon.barrels)
        };
        Shot { launch: self, pellet, flight, pierced: PiercedOrbs::default() }
    }

    /// The paths right along the aim, through at most `bounces`: one, and one for each split.
    pub fn preview(&self, content: &Content, arena: &Arena, bounces: u8) -> Vec<ShotPath> {
        let branches = 0..self.stats(content).behaviors.branches() as u8;
        let paths = branches.map(|it| self.flight(content).on_branch(it).own_path(arena, bounces));
        paths.filter(|path| !path.points.is_empty()).collect()
    }

    /// The first enemy on its preview through this many `bounces`, if all stayed where they are.
    pub fn aimed_orb(&self, orbs: &[Orb], bounces: u8, stage: &Stage) -> Option<AimedOrb> {
        let (content, weapon) = (&stage.content, self.stats(&stage.content));
        if !weapon.kind.flies() {
            return None;
        }
        let is_enemy = |orb: &&Orb| {
            orb.can_be_hit() && orb.player != self.shooter && !stage.are_allies(orb.team, self.team)
        };
        let on_branch = |branch: u8| {
            let mut flight = self.flight(content).on_branch(branch);
            let legs = flight.sweep(&stage.arena, f32::MAX);
            let legs = legs.take_while(|leg| leg.bounces <= bounces && leg.stuck_at.is_none());
            let can_hurt = legs.filter(|leg| leg.bounces > 0 || !weapon.behaviors.banks_only);
            can_hurt.filter(|leg| !leg.is_hidden).find_map(|leg| {
                let reach = content.tuning.orb.radius + hit_radius(&weapon, leg.bounces);
                let met = orbs.iter().filter(is_enemy).filter_map(|orb| {
                    let along = reach_circle(orb.position - leg.from, leg.direction, reach)?;
                    (leg.distance_to(orb.position) <= reach).then_some(AimedOrb {
                        player: orb.player,
                        at: orb.position,
                        bounces: leg.bounces,
                        meters: leg.flown + along.max(0.0),
                        branch,
                    })
                });
                met.min_by(|a, b| a.meters.total_cmp(&b.meters))
            })
        };
        let branches = (0..weapon.behaviors.branches() as u8).filter_map(on_branch);
        branches.min_by(|a, b| a.meters.total_cmp(&b.meters))
    }

    /// Whether it passes through `orb`, as a teammate's does.
    pub fn spares(&self, orb: &Orb, stage: &Stage) -> bool {
        let is_teammate = orb.player != self.shooter && stage.are_allies(orb.team, self.team);
        is_teammate && !stage.settings.friendly_fire
    }
}
