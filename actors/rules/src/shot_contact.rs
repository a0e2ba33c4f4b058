//! What a shot meets on its way, besides walls.

use glam::Vec2;

use crate::{
    BladeSweep, Bomb, FlightLeg, ModeObject, Orb, PlayerId, Shot, Stage, Tick, arena::reach_circle,
};

impl Shot {
    /// Flies to the end of `tick`. Gives the first thing that it would meet on the way, with the leg
    /// up to that touch; whether it stops there is the caller's to say.
    pub fn fly(
        &mut self,
        tick: Tick,
        targets: ShotTargets<'_>,
        stage: &Stage,
    ) -> Option<(ShotContact, FlightLeg)> {
        let (shot, content) = (*self, &stage.content);
        let (goal, step) =
            (shot.distance_at(tick, content), shot.launch.distance_after(1.0, content));
        let mut first_touch = None;
        for leg in self.flight.sweep(&stage.arena, goal) {
            let ticks_left = [leg.flown, leg.flown + leg.length].map(|flown| (goal - flown) / step);
            let pass = TimedLeg { leg, ticks_left };
            first_touch = first_touch.or_else(|| shot.first_touch(&pass, tick, targets, stage));
        }
        first_touch
    }

    fn first_touch(
        &self,
        pass: &TimedLeg,
        tick: Tick,
        targets: ShotTargets<'_>,
        stage: &Stage,
    ) -> Option<(ShotContact, FlightLeg)> {
        let (content, leg) = (&*stage.content, &pass.leg);
        let radius = content.weapons[self.launch.weapon].radius;
        let hurts = |orb: &Orb| self.hurts(orb, leg.bounces, tick, stage);
        let point = |length: f32| leg.from + leg.direction * length;

        let parries = targets.blades.iter().filter(|blade| blade.parries).filter_map(|blade| {
            let orb = targets.orbs.iter().find(|orb| orb.player == blade.launch.shooter)?;
            let length = pass.touch(orb.position, orb.stride(stage), blade.reach + radius)?;
            let is_coming = leg.direction.dot(orb.position - point(length)) > 0.0;
            (is_coming && hurts(orb) && blade.faces(&stage.arena, point(length), radius))
                .then_some((ShotContact::Blade(*blade), length))
        });
        let blocks = targets.bombs.iter().filter_map(|bomb| {
            let reach = bomb.guard_against(self, content)?;
            let (at, then) = (bomb.position(tick as f64), bomb.position(tick as f64 - 1.0));
            Some((ShotContact::Bomb, pass.touch(at, at - then, reach + radius)?))
        });
        let knocks = targets.objects.iter().filter_map(|object| {
            object.physics(stage)?;
            let length =
                pass.touch(object.position, object.stride(stage), object.radius + radius)?;
            Some((ShotContact::Object(object.id), length))
        });
        // Nearly every orb is far away, and this is the cheapest way to tell.
        let reach = content.tuning.orb.radius + radius;
        let near = 1.01 * (reach + leg.length + targets.longest_stride * pass.ticks_left[0]);
        let is_near = |orb: &&Orb| orb.position.distance_squared(leg.from) <= near * near;
        let hits = targets.orbs.iter().filter(is_near).filter_map(|orb| {
            let length = pass.touch(orb.position, orb.stride(stage), reach)?;
            (orb.can_be_hit() && hurts(orb)).then_some((ShotContact::Orb(orb.player), length))
        });
        let (met, length) =
            parries.chain(blocks).chain(knocks).chain(hits).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((met, FlightLeg { to: point(length), length, ..*leg }))
    }
}

/// What a shot can meet in a tick, besides walls.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShotTargets<'a> {
    orbs: &'a [Orb],
    blades: &'a [BladeSweep],
    bombs: &'a [Bomb],
    objects: &'a [ModeObject],
    /// The farthest that any of the orbs moves.
    longest_stride: f32,
}

impl<'a> ShotTargets<'a> {
    pub fn new(
        orbs: &'a [Orb],
        blades: &'a [BladeSweep],
        bombs: &'a [Bomb],
        objects: &'a [ModeObject],
        stage: &Stage,
    ) -> Self {
        let longest_stride = orbs.iter().map(|orb| orb.stride(stage).length()).fold(0.0, f32::max);
        Self { orbs, blades, bombs, objects, longest_stride }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShotContact {
    Orb(PlayerId),
    Blade(BladeSweep),
    Bomb,
    /// The solid object with this id.
    Object(u32),
}

/// A leg, and the share of its tick that is left when it begins and when it ends.
struct TimedLeg {
    leg: FlightLeg,
    ticks_left: [f32; 2],
}

impl TimedLeg {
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
