//! Where a bot wants to be, and how it gets there.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;

use super::{BotView, arms, cover};
use crate::{BotGoal, Orb, Tick, Zone};

/// Within this many meters, a waypoint is reached.
const ARRIVED: f32 = 0.6;
/// A bot that has not left a circle of this radius for this many ticks tries somewhere else.
const STUCK_RADIUS: f32 = 1.2;
const STUCK_TICKS: Tick = 50;
/// Dodging can pin a bot, or have it dither along a wall. One with no objective that has not left a circle of this
/// radius for this many ticks runs for it, shots or no shots.
const PINNED_RADIUS: f32 = 2.1;
const PINNED_TICKS: Tick = 100;
const BREAKOUT_TICKS: Tick = 30;
/// How many waypoints ahead it looks for one that it can head straight for.
const LOOKAHEAD: usize = 8;
/// How far round its target each move takes it, in meters.
const STRAFE: f32 = 4.0;
/// It passes a teleporter that it does not mean to take by this many meters.
const RIM_MARGIN: f32 = 0.1;

#[derive(Debug, Default)]
pub(super) struct Navigator {
    /// The waypoints still to reach, the goal first.
    route: Vec<Vec2>,
    circles_clockwise: bool,
    next_reversal: Tick,
    /// Until then it keeps to the route that it has.
    committed_until: Tick,
    /// Where it last made headway, and when.
    anchor: Option<(Vec2, Tick)>,
    /// Likewise for the wider circle.
    wide_anchor: Option<(Vec2, Tick)>,
    breaks_out_until: Tick,
    was_in_teleporter: bool,
}

impl Navigator {
    /// The direction to move in.
    pub(super) fn course(
        &mut self,
        view: &BotView<'_>,
        goal: Option<BotGoal>,
        target: Option<Orb>,
        rng: &mut Rng,
    ) -> Vec2 {
        let (here, tick) = (view.me.position, view.now.tick);
        let orb = view.now.orb(view.me.player).unwrap_or(&view.me);
        let is_in_teleporter = view.stage.arena.discs().any(|disc| disc.contains(orb.position));
        if is_in_teleporter && !self.was_in_teleporter {
            // Its route was for the other side.
            self.route.clear();
        }
        self.was_in_teleporter = is_in_teleporter;
        self.anchor.take_if(|(anchor, _)| anchor.distance(here) > STUCK_RADIUS);
        let (_, anchored_since) = *self.anchor.get_or_insert((here, tick));
        if tick.saturating_sub(anchored_since) > STUCK_TICKS {
            self.anchor = None;
            self.committed_until = tick + STUCK_TICKS / 2;
            self.route = vec![roam(view, rng)];
        }
        self.wide_anchor
            .take_if(|(anchor, _)| goal.is_some() || anchor.distance(here) > PINNED_RADIUS);
        let (_, pinned_since) = *self.wide_anchor.get_or_insert((here, tick));
        if tick.saturating_sub(pinned_since) > PINNED_TICKS {
            self.anchor = None;
            self.wide_anchor = None;
            self.breaks_out_until = tick + BREAKOUT_TICKS;
            self.committed_until = self.breaks_out_until;
            self.route = vec![roam(view, rng)];
        }
        // It has taken a teleporter only once it is through.
        let is_entry = |point: Vec2| view.stage.arena.discs().any(|disc| disc.center == point);
        while self.route.last().is_some_and(|&next| {
            next.distance(here) < ARRIVED && (is_in_teleporter || !is_entry(next))
        }) {
            self.route.pop();
        }
        // A point to reach may be on the move, so it is followed for as long as that is cheap.
        let follows = matches!(goal, Some(BotGoal::Reach(point)) if is_walkable(here, point, view));
        if self.route.is_empty() || ((view.thinks || follows) && tick >= self.committed_until) {
            let goal = self.choose_goal(view, goal, target, rng);
            if goal.is_none_or(|goal| !self.head_for(goal, view)) && self.route.is_empty() {
                self.route = vec![roam(view, rng)];
            }
        }
        self.cut_corners(view);
        self.route.last().map_or(Vec2::ZERO, |&next| (next - here).normalize_or_zero())
    }

    pub(super) fn is_breaking_out(&self, tick: Tick) -> bool {
        tick < self.breaks_out_until
    }

    fn choose_goal(
        &mut self,
        view: &BotView<'_>,
        goal: Option<BotGoal>,
        target: Option<Orb>,
        rng: &mut Rng,
    ) -> Option<Vec2> {
        let here = view.me.position;
        let objective = match goal {
            Some(BotGoal::Reach(point)) => return Some(point),
            Some(BotGoal::Patrol(zone)) => Some(zone),
            Some(BotGoal::Push { .. }) | None => None,
        };
        let to_fight = match objective {
            Some(zone) => Some((here.distance(zone.center) - zone.radius).max(0.0)),
            None => target.map(|orb| here.distance(orb.position)),
        };
        let detour = to_fight.map_or(f32::MAX, |distance| distance.min(view.skill.detour));
        useful_pickup(view, detour).or_else(|| match objective {
            Some(zone) => Some(self.patrol(zone, view, rng)),
            None if cover::is_wanted(view) => cover::refuge(view),
            None => self.circle(target?.position, view, rng),
        })
    }

    /// Somewhere on the objective: standing still there would be an easy kill.
    fn patrol(&self, zone: Zone, view: &BotView<'_>, rng: &mut Rng) -> Vec2 {
        let is_good = |spot: &Vec2| {
            zone.contains(*spot)
                && spot.distance(view.me.position) > 2.0 * ARRIVED
                && view.stage.arena.fits(*spot, view.orb_radius())
        };
        let spots =
            (0..8).map(|_| zone.center + Vec2::from_angle(rng.f32() * TAU) * zone.radius * 0.7);
        self.route.first().copied().into_iter().chain(spots).find(is_good).unwrap_or(zone.center)
    }

    /// The next point on a circle round the target, at the range that suits skill and weapon.
    fn circle(&mut self, target: Vec2, view: &BotView<'_>, rng: &mut Rng) -> Option<Vec2> {
        let (weapon, arena, tick) = (view.weapon(), &view.stage.arena, view.now.tick);
        let range = arms::fighting_range(view);
        let (outward, distance) = (view.me.position - target).normalize_and_length();
        let is_in_sight = arena.is_clear_for_shot(view.me.position, target, weapon.radius);
        if distance > range * if is_in_sight { 1.8 } else { 1.2 } {
            return Some(target);
        }
        if tick >= self.next_reversal {
            self.circles_clockwise = rng.bool();
            self.next_reversal = tick + rng.u64(45..150);
        }
        for _both_ways in 0..2 {
            let turn = (STRAFE / range).min(1.2) * if self.circles_clockwise { -1.0 } else { 1.0 };
            let spots =
                [1.0, 0.8, 0.6].map(|share| target + outward.rotate_angle(turn) * range * share);
            if let Some(spot) =
                spots.into_iter().find(|&spot| arena.fits(spot, 1.6 * view.orb_radius()))
            {
                return Some(spot);
            }
            self.circles_clockwise = !self.circles_clockwise;
        }
        None
    }

    /// Sets a route to `goal`, if there is one.
    fn head_for(&mut self, goal: Vec2, view: &BotView<'_>) -> bool {
        let (here, stage) = (view.me.position, view.stage);
        if is_walkable(here, goal, view) {
            self.route = vec![goal];
            return true;
        }
        let is_on_its_way = self.route.first().is_some_and(|old| old.distance(goal) < 2.0)
            && self.route.last().is_some_and(|&next| is_walkable(here, next, view));
        if !is_on_its_way {
            let Some(route) = stage.route(here, goal) else { return false };
            self.route = route.into_iter().rev().collect();
        }
        true
    }

    /// Drops a waypoint when the one after it is in plain sight.
    fn cut_corners(&mut self, view: &BotView<'_>) {
        for _ in 0..LOOKAHEAD {
            match self.route[..] {
                [.., after, _] if is_walkable(view.me.position, after, view) => self.route.pop(),
                _ => return,
            };
        }
    }
}

fn is_walkable(from: Vec2, to: Vec2, view: &BotView<'_>) -> bool {
    let arena = &view.stage.arena;
    arena.is_clear(from, to, view.orb_radius() * 0.95)
        && !arena.crosses_teleporter(from, to, RIM_MARGIN)
}

/// The nearest pickup within `detour` that would help. A picked-up weapon is kept.
pub(super) fn useful_pickup(view: &BotView<'_>, detour: f32) -> Option<Vec2> {
    let BotView { me, stage, now, noticed, .. } = view;
    let distance = |at: &Vec2| me.position.distance(*at);
    let is_useful = |item| {
        let is_weapon = matches!(item, bankshot_content::Item::Weapon(_));
        me.wants(item, &stage.content) && !(is_weapon && me.weapon != stage.settings.weapon)
    };
    (stage.map().pickups.iter().zip(&now.pickups).zip(&noticed.pickups))
        .filter(|((_, item), seen)| item == seen && item.is_some_and(is_useful))
        .map(|((pickup, _), _)| stage.spot(pickup.spot.at))
        .filter(|at| distance(at) < detour)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// A point some way off, in the most open of a few random directions.
fn roam(view: &BotView<'_>, rng: &mut Rng) -> Vec2 {
    let (here, radius) = (view.me.position, view.orb_radius() * 0.95);
    let stride = |_| {
        let direction = Vec2::from_angle(rng.f32() * TAU);
        direction * view.stage.arena.room_ahead(here, direction, radius, 5.0)
    };
    here + (0..6).map(stride).max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
}
