//! One shot's way among the walls.

use bankshot_content::{AtBounceLimit, ShotBehaviors, ShotResponse, TICKS_PER_SECOND, WeaponStats};
use glam::Vec2;

use super::{
    FlightEnd, FlightLeg, LegEnd, Steering,
    behaviors::{BehaviorState, grown_radius},
};
use crate::{
    Arena, Tick, TimeScale, WallContact,
    arena::{Obstacle, ShotCourse},
};

/// A stretch shorter than this, in meters, is no headway.
const HEADWAY: f32 = 0.0005;
/// Bounces in a row without headway that end a shot. A right-angled corner takes two.
const MAX_STALLS: u8 = 5;
/// Two teleporters can pass a shot round and round.
const MAX_JUMPS: u8 = 64;
/// After this many meters, rounding cannot put a shot back on the rim that it came out of.
const CLEAR_OF_RIM: f32 = 0.01;

/// Where a straight stretch begins.
#[derive(Clone, Copy, Debug, PartialEq)]
struct StretchStart {
    at: Vec2,
    age: f32,
    flown: f32,
}

/// Its age is in ticks of the game's time, which pass faster or slower than the room's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    radius: f32,
    /// The age at which it ends.
    life: f32,
    bounce_limit: u8,
    at_bounce_limit: AtBounceLimit,
    /// The tick of its launch and the game's speed, by which it meets walls that move.
    departure: Option<(Tick, f32)>,
    /// In meters for each tick of its age, as it was launched.
    first_pace: f32,
    state: BehaviorState,

    stretch: StretchStart,
    direction: Vec2,
    /// Kept from one sweep to the next, unless a brick could break meanwhile.
    obstacle_ahead: Option<Obstacle>,
    age: f32,
    bounces: u8,
    stalls: u8,
    jumps: u8,
    inside_disc: Option<u8>,
    /// For a mine on a wall: the age at which it stuck, and its pace as the wall closes in.
    stuck: Option<(f32, f32)>,
    end: Option<FlightEnd>,
}

impl Flight {
    pub fn new(weapon: &WeaponStats, origin: Vec2, direction: Vec2, extra_bounces: u8) -> Self {
        Self {
            radius: weapon.radius,
            life: weapon.life_ticks as f32,
            bounce_limit: weapon.bounces.saturating_add(extra_bounces),
            at_bounce_limit: weapon.at_bounce_limit,
            departure: None,
            first_pace: weapon.speed / TICKS_PER_SECOND as f32,
            state: BehaviorState::new(weapon.behaviors),
            stretch: StretchStart { at: origin, age: 0.0, flown: 0.0 },
            direction,
            obstacle_ahead: None,
            age: 0.0,
            bounces: 0,
            stalls: 0,
            jumps: 0,
            inside_disc: None,
            stuck: None,
            end: None,
        }
    }

    /// Without this, it takes the walls to stay where they are.
    pub fn departing(self, tick: Tick, speed: TimeScale) -> Self {
        Self { departure: (speed.0 > 0).then_some((tick, speed.factor())), ..self }
    }

    pub(crate) fn with_speed_factor(self, factor: f32) -> Self {
        Self { first_pace: self.first_pace * factor, ..self }
    }

    /// Of the shots that it splits into, the one with this number.
    pub fn on_branch(mut self, branch: u8) -> Self {
        self.state.branch = branch;
        self
    }

    /// The same flight off a blade or a deflect, which counts as a bounce and uses none up. It splits no more.
    pub(crate) fn parried(mut self) -> Self {
        self.state.behaviors.split = None;
        Self { bounces: 1, bounce_limit: self.bounce_limit.saturating_add(1), ..self }
    }

    /// It must be the same as before for the periods that have begun.
    pub fn steer(&mut self, steering: Steering) {
        self.state.steering = steering;
    }

    pub fn position(&self) -> Vec2 {
        self.stretch.at + self.direction * ((self.age - self.stretch.age) * self.pace())
    }

    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// In meters for each tick of its age.
    pub fn pace(&self) -> f32 {
        self.stuck.map_or(self.first_pace * self.state.speed_factor, |(_, drift)| drift)
    }

    pub fn age(&self) -> f32 {
        self.age
    }

    pub fn flown(&self) -> f32 {
        self.stretch.flown + (self.age - self.stretch.age) * self.pace()
    }

    pub fn bounces(&self) -> u8 {
        self.bounces
    }

    /// As it was launched.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// See [`hit_radius`](super::hit_radius). Working a weapon's stats out from its cards is slow.
    pub fn hit_radius(&self, bounces: u8) -> f32 {
        grown_radius(self.radius, self.behaviors(), bounces)
    }

    /// Those of its weapon and its cards together.
    pub fn behaviors(&self) -> &ShotBehaviors {
        &self.state.behaviors
    }

    /// See [`FlightLeg::is_hidden`].
    pub fn is_hidden(&self) -> bool {
        self.state.is_hidden()
    }

    /// Whether it is a mine that waits on a wall.
    pub fn is_stuck(&self) -> bool {
        self.stuck.is_some()
    }

    pub fn end(&self) -> Option<FlightEnd> {
        self.end
    }

    /// Flies on, leg by leg, until it has this `age` or ends.
    pub fn sweep(&mut self, arena: &Arena, age: f32) -> impl Iterator<Item = FlightLeg> {
        std::iter::from_fn(move || self.next_leg(arena, age))
    }

    /// One step of a [`sweep`](Self::sweep).
    pub(crate) fn next_leg(&mut self, arena: &Arena, age: f32) -> Option<FlightLeg> {
        let until = age.min(self.life);
        if self.end.is_some() || self.age >= until {
            return None;
        }
        let from = self.position();
        let mut leg = FlightLeg {
            direction: self.direction,
            flown: self.flown(),
            began: self.age,
            bounces: self.bounces,
            is_hidden: self.is_hidden(),
            stuck_at: self.stuck.map(|(age, _)| age),
            ..FlightLeg::at(from)
        };
        let next_turn = if self.is_stuck() { None } else { self.state.next_turn() };
        let turns_at = next_turn.unwrap_or(f32::MAX);
        let obstacle = if self.is_stuck() { None } else { Some(self.look_ahead(arena, turns_at)) };
        let met_at = obstacle.map_or(f32::MAX, |it| self.stretch.age + it.distance() / self.pace());

        leg.ended = met_at.min(turns_at).min(until).max(self.age);
        match obstacle {
            Some(obstacle) if met_at < until && met_at <= turns_at => {
                leg.to = self.end_stretch(obstacle.distance(), leg.ended);
                leg.end = match obstacle {
                    Obstacle::Wall(wall) => {
                        leg.wall = wall.wall;
                        self.meet(wall, arena)
                    }
                    Obstacle::Teleporter { jump, exit, .. } => self.jump(jump, exit),
                };
            }
            _ if turns_at < until => {
                leg.to = self.end_stretch((turns_at - self.stretch.age) * self.pace(), turns_at);
                self.direction = self.state.on_turn(self.direction, turns_at);
                leg.end = LegEnd::Turn;
            }
            _ => {
                self.age = until;
                leg.to = self.position();
                if until >= self.life {
                    leg.end = LegEnd::Final(FlightEnd::Life);
                }
            }
        }
        if let LegEnd::Final(end) = leg.end {
            self.end = Some(end);
        }
        Some(FlightLeg { length: self.flown() - leg.flown, ..leg })
    }

    fn look_ahead(&mut self, arena: &Arena, turns_at: f32) -> Obstacle {
        if let Some(known) = self.obstacle_ahead {
            return known;
        }
        let StretchStart { at: from, age, .. } = self.stretch;
        let obstacle = arena.first_obstacle(&ShotCourse {
            from,
            direction: self.direction,
            radius: self.radius,
            limit: (turns_at.min(self.life) - age) * self.pace() + HEADWAY,
            departure: self.departure.map(|(tick, speed)| (tick, age / speed)),
            meters_per_tick: self.pace() * self.departure.map_or(1.0, |(_, speed)| speed),
            inside_disc: self.inside_disc,
        });
        self.obstacle_ahead = (!arena.has_bricks()).then_some(obstacle);
        obstacle
    }

    /// Begins a new stretch this far along the present one, and gives that point.
    fn end_stretch(&mut self, length: f32, age: f32) -> Vec2 {
        let at = self.stretch.at + self.direction * length;
        self.stretch = StretchStart { at, age, flown: self.stretch.flown + length };
        self.age = age;
        self.obstacle_ahead = None;
        if length > CLEAR_OF_RIM {
            self.inside_disc = None;
        }
        at
    }

    fn jump(&mut self, jump: Vec2, exit: u8) -> LegEnd {
        if self.jumps == MAX_JUMPS {
            return LegEnd::Final(FlightEnd::Wedged);
        }
        self.jumps += 1;
        self.inside_disc = Some(exit);
        self.stretch.at += jump;
        LegEnd::Jump { to: self.stretch.at }
    }

    fn meet(&mut self, wall: WallContact, arena: &Arena) -> LegEnd {
        let material = arena.physics(wall.wall);
        if material.shots == ShotResponse::Swallow {
            return LegEnd::Final(FlightEnd::Wall);
        }
        if self.bounces == self.bounce_limit {
            return self.stick(wall, arena).unwrap_or(LegEnd::Final(FlightEnd::Wall));
        }
        self.stalls = if wall.distance < HEADWAY { self.stalls + 1 } else { 0 };
        if self.stalls == MAX_STALLS {
            return LegEnd::Final(FlightEnd::Wedged);
        }
        self.bounces += 1;
        self.direction = self.state.on_bounce(self.direction, &wall, material.shot_speed);
        if self.at_bounce_limit == AtBounceLimit::LastBounce && self.bounces == self.bounce_limit {
            self.obstacle_ahead = Some(Obstacle::Wall(WallContact { distance: 0.0, ..wall }));
        }
        LegEnd::Bounce { normal: wall.normal }
    }

    /// A wall that moves or breaks gives a mine no hold.
    fn stick(&mut self, wall: WallContact, arena: &Arena) -> Option<LegEnd> {
        let mine = self.state.behaviors.mine.filter(|_| arena.is_fixed(wall.wall))?;
        let touched = self.stretch.at - wall.normal * self.radius;
        let drift = self.departure.map_or(Vec2::ZERO, |(tick, speed)| {
            arena.drift_at(touched, (tick, self.age / speed)) / speed
        });
        self.direction = drift.normalize_or(wall.normal);
        self.stuck = Some((self.age, drift.length()));
        self.life = self.age + mine.wait_ticks as f32;
        Some(LegEnd::Stick)
    }
}
