//! One player's body: how it moves, fires and is changed by the referee.

use bankshot_content::{Boost, Content, Id, Item, PowerUp, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    Angle, Input, Launch, Magazine, POSITION_STEP, PlayerId, Side, Stage, Stick, TICK_SECONDS,
    Team, Tick, TimeScale, Timer, VELOCITY_STEP, snap,
};

/// Knockback cannot pile up past this, in meters a second.
const MAX_SPEED: f32 = 120.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orb {
    pub player: PlayerId,
    pub team: Option<Team>,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Its newest known input, from which other screens predict this orb.
    pub movement: Stick,
    pub aim: Angle,
    /// Zero while it is out of the arena.
    pub health: u16,
    pub weapon: Id<Weapon>,
    pub magazine: Magazine,
    /// Numbers its launches.
    pub launches: u16,
    /// Runs while a press of Fire waits for its chance.
    pub buffered_fire: Timer,
    pub respawn: Timer,
    pub protection: Timer,
    /// Hits that it will shrug off.
    pub shield: u8,
    pub speed_boost: Boosted,
    pub bounce_boost: Boosted,
    pub time_scale: TimeScale,
}

/// A power-up that lasts for a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boosted {
    pub power_up: Id<PowerUp>,
    pub left: Timer,
}

impl Boosted {
    pub fn active(&self, content: &Content) -> Option<Boost> {
        self.left.is_running().then(|| content.power_ups[self.power_up].boost)
    }
}

/// A change that the referee makes to an orb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Spawn { at: Vec2, weapon: Id<Weapon> },
    Hit { damage: u16, push: Vec2 },
    Give(Item),
}

impl Orb {
    /// An orb that has yet to enter the arena.
    pub fn new(player: PlayerId, team: Option<Team>) -> Self {
        Self { player, team, ..Self::default() }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Shots pass through an orb that is dead or protected.
    pub fn can_be_hit(&self) -> bool {
        self.is_alive() && !self.protection.is_running()
    }

    pub fn side(&self) -> Side {
        Side::of(self.player, self.team)
    }

    pub fn top_speed(&self, content: &Content) -> f32 {
        match self.speed_boost.active(content) {
            Some(Boost::Speed { factor, .. }) => content.tuning.orb.top_speed * factor,
            _ => content.tuning.orb.top_speed,
        }
    }

    /// The move phase of a tick.
    pub fn walk(&mut self, input: Input, stage: &Stage) {
        if !self.is_alive() {
            return;
        }
        (self.movement, self.aim) = (input.movement, input.aim);
        let (tuning, scale) = (&stage.content.tuning.orb, self.time_scale.factor());
        let top_speed = self.top_speed(&stage.content);
        // One step more than an even share, so that rounding never costs an extra tick.
        let gain = top_speed / tuning.ticks_to_top_speed as f32 * scale + VELOCITY_STEP;
        let wanted = input.movement.direction() * top_speed;
        self.velocity = self.velocity.move_towards(wanted, gain);
        let offset = self.velocity * TICK_SECONDS * scale;
        let position = stage.arena.slide(self.position, offset, tuning.radius, &mut self.velocity);
        self.position = snap(position, POSITION_STEP);
        self.velocity = snap(self.velocity, VELOCITY_STEP);
    }

    /// The act phase of a tick: timers run, and the weapon may fire.
    pub fn act(&mut self, input: Input, stage: &Stage, tick: Tick) -> Option<Launch> {
        let (content, scale) = (&stage.content, self.time_scale);
        let Self { respawn, protection, buffered_fire, speed_boost, bounce_boost, .. } = self;
        for timer in
            [respawn, protection, buffered_fire, &mut speed_boost.left, &mut bounce_boost.left]
        {
            timer.advance(scale);
        }
        if !self.is_alive() {
            return None;
        }
        let weapon = &content.weapons[self.weapon];
        self.magazine.advance(weapon, scale);
        if input.fire_pressed {
            // Its own tick, and then the wait.
            self.buffered_fire = Timer::ticks(1 + content.tuning.timing.input_buffer);
        }
        if !((input.fire_held || self.buffered_fire.is_running()) && self.magazine.fire(weapon)) {
            return None;
        }
        let launch = self.next_launch(content, tick);
        (self.buffered_fire, self.protection) = (Timer::STOPPED, Timer::STOPPED);
        self.launches = self.launches.wrapping_add(1);
        Some(launch)
    }

    /// The shot that this orb would fire now.
    pub fn next_launch(&self, content: &Content, tick: Tick) -> Launch {
        let extra_bounces = match self.bounce_boost.active(content) {
            Some(Boost::Bounce { extra, .. }) => extra,
            _ => 0,
        };
        Launch {
            tick,
            shooter: self.player,
            number: self.launches,
            team: self.team,
            origin: self.position,
            aim: self.aim,
            weapon: self.weapon,
            extra_bounces,
        }
    }

    pub fn apply(&mut self, effect: Effect, content: &Content) {
        match effect {
            Effect::Spawn { at, weapon } => {
                *self = Self {
                    position: snap(at, POSITION_STEP),
                    aim: Angle::toward(-at),
                    health: content.tuning.orb.health,
                    protection: Timer::ticks(content.tuning.timing.protection),
                    ..self.emptied()
                };
                self.take(Item::Weapon(weapon), content);
            }
            Effect::Hit { .. } if self.shield > 0 => self.shield -= 1,
            Effect::Hit { damage, .. } if damage >= self.health => {
                *self =
                    Self { respawn: Timer::ticks(content.tuning.timing.respawn), ..self.emptied() };
            }
            Effect::Hit { damage, push } => {
                self.health -= damage;
                let velocity = (self.velocity + push).clamp_length_max(MAX_SPEED);
                self.velocity = snap(velocity, VELOCITY_STEP);
            }
            Effect::Give(item) => self.take(item, content),
        }
    }

    /// The orb with which a new host goes on: at rest, and protected while its player finds the way
    /// back. The old host may have sent it rounded, so it is put where it fits.
    pub fn resumed(self, stage: &Stage) -> Self {
        let tuning = &stage.content.tuning;
        let settled = stage.arena.settle(self.position, tuning.orb.radius, |_| ());
        let spot = settled.filter(|spot| spot.distance(self.position) < tuning.orb.radius);
        match spot.filter(|_| self.is_alive()) {
            Some(spot) => Self {
                position: snap(spot, POSITION_STEP),
                velocity: Vec2::ZERO,
                protection: Timer::ticks(tuning.timing.protection),
                time_scale: TimeScale::NORMAL,
                ..self
            },
            None => Self { respawn: self.respawn, ..self.emptied() },
        }
    }

    /// What is left of an orb between lives.
    fn emptied(&self) -> Self {
        let Self { player, team, position, aim, weapon, launches, .. } = *self;
        Self { position, aim, weapon, launches, ..Self::new(player, team) }
    }

    /// Whether picking this up would change anything. If not, it is left for someone else.
    pub fn wants(&self, item: Item, content: &Content) -> bool {
        match item {
            Item::Weapon(weapon) => weapon != self.weapon,
            Item::PowerUp(power_up) => match content.power_ups[power_up].boost {
                Boost::Health { .. } => self.health < content.tuning.orb.health,
                Boost::Shield { hits } => self.shield < hits,
                Boost::Speed { .. } | Boost::Bounce { .. } => true,
            },
        }
    }

    fn take(&mut self, item: Item, content: &Content) {
        let power_up = match item {
            Item::PowerUp(power_up) => power_up,
            Item::Weapon(weapon) => {
                (self.weapon, self.magazine) = (weapon, Magazine::full(&content.weapons[weapon]));
                return;
            }
        };
        let boosted = |ticks| Boosted { power_up, left: Timer::ticks(ticks) };
        match content.power_ups[power_up].boost {
            Boost::Health { amount } => {
                self.health = self.health.saturating_add(amount).min(content.tuning.orb.health);
            }
            Boost::Shield { hits } => self.shield = self.shield.max(hits),
            Boost::Speed { ticks, .. } => self.speed_boost = boosted(ticks),
            Boost::Bounce { ticks, .. } => self.bounce_boost = boosted(ticks),
        }
    }
}
