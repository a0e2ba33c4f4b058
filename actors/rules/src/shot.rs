//! A shot: its flight, and what it can meet on the way.

use bankshot_content::Content;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    Blade, Bomb, Flight, Launch, Leg, ModeObject, Orb, PlayerId, Stage, Tick, arena::reach_circle,
};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ShotId {
    pub shooter: PlayerId,
    pub number: u16,
    pub pellet: u8,
}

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

    /// Flies to the end of `tick`. Gives the first thing that it would meet on the way, with the leg
    /// up to that touch; whether it stops there is the caller's to say.
    pub fn fly(&mut self, tick: Tick, targets: Targets<'_>, stage: &Stage) -> Option<(Met, Leg)> {
        let (shot, content) = (*self, &stage.content);
        let (goal, step) =
            (shot.distance_at(tick, content), shot.launch.distance_after(1.0, content));
        let mut first_touch = None;
        for leg in self.flight.sweep(&stage.arena, goal) {
            let ticks_left = [leg.flown, leg.flown + leg.length].map(|flown| (goal - flown) / step);
            let pass = Pass { leg, ticks_left };
            first_touch = first_touch.or_else(|| shot.first_touch(&pass, tick, targets, stage));
        }
        first_touch
    }

    fn first_touch(
        &self,
        pass: &Pass,
        tick: Tick,
        targets: Targets<'_>,
        stage: &Stage,
    ) -> Option<(Met, Leg)> {
        let (content, leg) = (&*stage.content, &pass.leg);
        let radius = content.weapons[self.launch.weapon].radius;
        let hurts = |orb: &Orb| self.hurts(orb, leg.bounces, tick, stage);
        let point = |length: f32| leg.from + leg.direction * length;

        let parries = targets.blades.iter().filter(|blade| blade.parries).filter_map(|blade| {
            let orb = targets.orbs.iter().find(|orb| orb.player == blade.launch.shooter)?;
            let length = pass.touch(orb.position, orb.stride(stage), blade.reach + radius)?;
            let is_coming = leg.direction.dot(orb.position - point(length)) > 0.0;
            (is_coming && hurts(orb) && blade.faces(&stage.arena, point(length), radius))
                .then_some((Met::Blade(*blade), length))
        });
        let blocks = targets.bombs.iter().filter_map(|bomb| {
            let reach = bomb.guard_against(self, content)?;
            let (at, then) = (bomb.position(tick as f64), bomb.position(tick as f64 - 1.0));
            Some((Met::Bomb, pass.touch(at, at - then, reach + radius)?))
        });
        let knocks = targets.objects.iter().enumerate().filter_map(|(index, object)| {
            object.physics(stage)?;
            let length =
                pass.touch(object.position, object.stride(stage), object.radius + radius)?;
            Some((Met::Object(index), length))
        });
        // Nearly every orb is far away, and this is the cheapest way to tell.
        let reach = content.tuning.orb.radius + radius;
        let near = 1.01 * (reach + leg.length + targets.longest_stride * pass.ticks_left[0]);
        let is_near = |orb: &&Orb| orb.position.distance_squared(leg.from) <= near * near;
        let hits = targets.orbs.iter().filter(is_near).filter_map(|orb| {
            let length = pass.touch(orb.position, orb.stride(stage), reach)?;
            (orb.can_be_hit() && hurts(orb)).then_some((Met::Orb(orb.player), length))
        });
        let (met, length) =
            parries.chain(blocks).chain(knocks).chain(hits).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((met, Leg { to: point(length), length, ..*leg }))
    }
}

/// What a shot can meet in a tick, besides walls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Targets<'a> {
    orbs: &'a [Orb],
    blades: &'a [Blade],
    bombs: &'a [Bomb],
    objects: &'a [ModeObject],
    /// The farthest that any of the orbs moves.
    longest_stride: f32,
}

impl<'a> Targets<'a> {
    pub fn new(
        orbs: &'a [Orb],
        blades: &'a [Blade],
        bombs: &'a [Bomb],
        objects: &'a [ModeObject],
        stage: &Stage,
    ) -> Self {
        let longest_stride = orbs.iter().map(|orb| orb.stride(stage).length()).fold(0.0, f32::max);
        Self { orbs, blades, bombs, objects, longest_stride }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Met {
    Orb(PlayerId),
    Blade(Blade),
    Bomb,
    /// The solid object with this index.
    Object(usize),
}

/// A leg, and the share of its tick that is left when it begins and when it ends.
struct Pass {
    leg: Leg,
    ticks_left: [f32; 2],
}

impl Pass {
    /// How far along the leg a shot first comes within `reach` of something that gets to `position`
    /// with this tick's `stride`. Both move during the tick, as they do on screen, so a graze that is
    /// seen is a graze that counts.
    fn touch(&self, position: Vec2, stride: Vec2, reach: f32) -> Option<f32> {
        let leg = &self.leg;
        let [from, to] = self.ticks_left.map(|left| position - stride * left);
        let (offset, closing) = (from - leg.from, (leg.to - leg.from) - (to - from));
        let farthest = closing.abs().element_sum() + reach;
        match offset.length_squared() {
            far if far > farthest * farthest => None,
            near if near <= reach * reach => Some(0.0),
            _ => {
                let (direction, length) = closing.normalize_and_length();
                let touch = reach_circle(offset, direction, reach).filter(|&at| at < length)?;
                Some(leg.length * touch / length)
            }
        }
    }
}
