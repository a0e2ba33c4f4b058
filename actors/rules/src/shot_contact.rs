//! What a shot meets on its way, besides walls.

use bankshot_content::MAX_SEATS;
use glam::Vec2;

use crate::{
    Bomb, FlightLeg, ModeObject, Orb, Parrier, PlayerId, Shot, Stage, Tick, arena::reach_circle,
};

impl Shot {
    /// Flies to the end of `tick` past everything but walls.
    pub fn fly_past_all(&mut self, tick: Tick, stage: &Stage) {
        self.flight.sweep(&stage.arena, self.launch.age_at(tick as f64)).for_each(drop);
    }

    /// Flies to the end of `tick`, and gives what stops it on the way, with the leg up to that touch.
    /// `passed` is told of each leg before that, and of each orb that it goes through.
    pub fn fly(
        &mut self,
        tick: Tick,
        targets: &ShotTargets<'_>,
        stage: &Stage,
        mut passed: impl FnMut(Option<PlayerId>, FlightLeg),
    ) -> Option<(ShotContact, FlightLeg)> {
        let (goal, step) = (self.launch.age_at(tick as f64), self.launch.time_scale.factor());
        let pierces = self.flight.behaviors().pierces;
        loop {
            let leg = self.flight.sweep(&stage.arena, goal).next()?;
            let pass =
                TimedLeg { leg, ticks_left: [leg.began, leg.ended].map(|it| (goal - it) / step) };
            // Each touch takes one orb out of the reckoning.
            for _ in 0..=targets.orbs.len() {
                match self.first_touch(&pass, tick, targets, stage) {
                    None => break,
                    Some((ShotContact::Orb(victim), touch))
                        if pierces && leg.stuck_at.is_none() =>
                    {
                        self.pierced.add(victim, leg.bounces);
                        passed(Some(victim), touch);
                    }
                    stop => return stop,
                }
            }
            passed(None, leg);
        }
    }

    fn first_touch(
        &self,
        pass: &TimedLeg,
        tick: Tick,
        targets: &ShotTargets<'_>,
        stage: &Stage,
    ) -> Option<(ShotContact, FlightLeg)> {
        let (content, leg) = (&*stage.content, &pass.leg);
        let (radius, behaviors) = (self.flight.hit_radius(leg.bounces), self.flight.behaviors());
        let hurts = |orb: &Orb| self.hurts(orb, leg.bounces, tick, stage);
        let point = |share: f32| leg.from + leg.direction * (leg.length * share);
        let first_orb = |radius: f32, is_target: &dyn Fn(&Orb) -> bool| {
            let reach = content.tuning.orb.radius + radius;
            let near = 1.01 * (reach + leg.length + targets.longest_stride * pass.ticks_left[0]);
            if !targets.has_orb_within(near, leg.from) {
                return None;
            }
            let is_near = |orb: &&Orb| orb.position.distance_squared(leg.from) <= near * near;
            let touches = targets.orbs.iter().filter(is_near).filter_map(|orb| {
                let share = pass.touch(orb.position, orb.stride(stage), reach)?;
                // What reaches farther than the shot itself could reach through a wall.
                let is_exposed = || {
                    radius <= self.flight.radius() || stage.arena.sees(point(share), orb.position)
                };
                (orb.can_be_hit() && is_target(orb) && is_exposed())
                    .then_some((ShotContact::Orb(orb.player), share))
            });
            touches.min_by(|a, b| a.1.total_cmp(&b.1))
        };
        if let Some((stuck_at, mine)) = leg.stuck_at.zip(behaviors.mine) {
            let is_armed = leg.began >= stuck_at + mine.arming_ticks as f32;
            let is_enemy = |orb: &Orb| {
                orb.player != self.launch.shooter && !stage.are_allies(orb.team, self.launch.team)
            };
            let (met, share) = first_orb(mine.trigger_radius, &|orb| is_armed && is_enemy(orb))?;
            return Some((met, leg.cut_at(share)));
        }

        let parries = targets.parriers.iter().filter_map(|parrier| {
            let orb = targets.orbs.iter().find(|orb| orb.player == parrier.launch().shooter)?;
            let share = pass.touch(orb.position, orb.stride(stage), parrier.reach() + radius)?;
            (hurts(orb) && parrier.meets(behaviors, (point(share), leg.direction, radius), stage))
                .then_some((ShotContact::Parry(*parrier), share))
        });
        let blocks = targets.bombs.iter().filter_map(|bomb| {
            let reach = bomb.guard_against(self, content)?;
            let (at, then) = (bomb.position(tick as f64), bomb.position(tick as f64 - 1.0));
            Some((ShotContact::Bomb, pass.touch(at, at - then, reach + radius)?))
        });
        let knocks = targets.objects.iter().filter_map(|object| {
            object.physics(stage)?;
            let share =
                pass.touch(object.position, object.stride(stage), object.radius + radius)?;
            Some((ShotContact::Object(object.id), share))
        });
        let touches = parries.chain(blocks).chain(knocks).chain(first_orb(radius, &hurts));
        let (met, share) = touches.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((met, leg.cut_at(share)))
    }
}

/// What a shot can meet in a tick, besides walls.
#[derive(Debug)]
pub struct ShotTargets<'a> {
    orbs: &'a [Orb],
    parriers: &'a [Parrier],
    bombs: &'a [Bomb],
    objects: &'a [ModeObject],
    /// Each orb's x, and then each one's y, for a search that can be vectorized.
    places: [[f32; MAX_SEATS]; 2],
    /// The farthest that any of the orbs moves.
    longest_stride: f32,
}

impl<'a> ShotTargets<'a> {
    pub fn new(
        orbs: &'a [Orb],
        parriers: &'a [Parrier],
        bombs: &'a [Bomb],
        objects: &'a [ModeObject],
        stage: &Stage,
    ) -> Self {
        let longest_stride = orbs.iter().map(|orb| orb.stride(stage).length()).fold(0.0, f32::max);
        debug_assert!(orbs.len() <= MAX_SEATS, "each orb has a seat");
        let place = |seat: usize| orbs.get(seat).map_or(Vec2::INFINITY, |orb| orb.position);
        let places = [0, 1].map(|axis| std::array::from_fn(|seat| place(seat)[axis]));
        Self { orbs, parriers, bombs, objects, places, longest_stride }
    }

    /// For nearly every shot in every tick there is none.
    fn has_orb_within(&self, distance: f32, of: Vec2) -> bool {
        let [xs, ys] = &self.places;
        let squares = xs.iter().zip(ys).map(|(x, y)| (x - of.x).powi(2) + (y - of.y).powi(2));
        // Not `any`, whose early exit would keep this loop from being vectorized.
        squares.fold(false, |is_any, square| is_any | (square <= distance * distance))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShotContact {
    Orb(PlayerId),
    Parry(Parrier),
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
    /// After what share of the leg a shot first comes within `reach` of something that gets to `position`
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
                Some(touch / length)
            }
        }
    }
}
