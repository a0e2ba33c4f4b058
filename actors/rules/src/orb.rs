//! One player's body: how it moves, keeps time and is changed by the referee.

use bankshot_content::{Boost, Content, Id, Item, Kit, Locks, PowerUp, Slowing, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    Angle, Beat, Input, Launch, Magazine, POSITION_STEP, PlayerId, Playing, Progress, Reach, Side,
    Stage, Stick, Stowed, TICK_SECONDS, Team, Tick, TimeScale, Timer, VELOCITY_STEP, snap,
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
    pub reach: Reach,
    /// Zero while it is out of the arena.
    pub health: u16,
    pub weapon: Id<Weapon>,
    pub magazine: Magazine,
    /// Its inventory and stats. With none it has just the weapon in hand.
    pub kit: Option<Id<Kit>>,
    pub stowed: Stowed,
    pub action: Option<Playing>,
    /// Numbers its launches.
    pub launches: u16,
    /// Runs while a press of Fire waits for its chance.
    pub buffered_fire: Timer,
    pub buffered_swap: Timer,
    pub respawn: Timer,
    pub protection: Timer,
    /// Hits that it will shrug off.
    pub shield: u8,
    pub speed_boost: Boosted,
    pub bounce_boost: Boosted,
    /// Its own, for as long as `slowed` runs.
    pub time_scale: TimeScale,
    pub slowed: Timer,
    /// A hit has stopped its time.
    pub frozen: Timer,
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
    Spawn {
        at: Vec2,
        weapon: Id<Weapon>,
    },
    Hit {
        damage: u16,
        push: Vec2,
    },
    /// Its own hit has landed.
    Struck,
    Freeze {
        ticks: u32,
    },
    Slow(Slowing),
    Give(Item),
    /// It starts over with this kit's first weapon.
    Equip(Id<Kit>),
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
        let top_speed = content.tuning.orb.top_speed * content.stats(self.kit).speed;
        match self.speed_boost.active(content) {
            Some(Boost::Speed { factor, .. }) => top_speed * factor,
            _ => top_speed,
        }
    }

    /// How fast its time passes: the game's `speed` times its own scale, and not at all in a freeze.
    pub fn pace(&self, speed: TimeScale) -> TimeScale {
        if self.frozen.is_running() { TimeScale::STOPPED } else { speed * self.time_scale }
    }

    /// How far its velocity takes it in a tick.
    pub fn stride(&self, stage: &Stage) -> Vec2 {
        self.velocity * TICK_SECONDS * self.pace(stage.speed()).factor()
    }

    /// The move phase of a tick.
    pub fn walk(&mut self, input: Input, stage: &Stage) {
        if !self.is_alive() {
            return;
        }
        let content = &*stage.content;
        (self.movement, self.reach) = (input.movement, input.reach);
        self.aim = self.facing(input.aim, content);
        let (tuning, pace) = (&content.tuning.orb, self.pace(stage.speed()));
        if pace == TimeScale::STOPPED {
            return;
        }
        let top_speed = self.top_speed(content);
        // One step more than an even share, so that rounding never costs an extra tick.
        let gain = top_speed / tuning.ticks_to_top_speed as f32 * pace.factor() + VELOCITY_STEP;
        let wanted = match self.locks(content).holds(Locks::MOVE) {
            true => Vec2::ZERO,
            false => input.movement.direction() * top_speed,
        };
        self.velocity = self.dash(content).unwrap_or(self.velocity.move_towards(wanted, gain));
        let offset = self.stride(stage);
        let position = stage.arena.slide(self.position, offset, tuning.radius, &mut self.velocity);
        self.position = snap(position, POSITION_STEP);
        self.velocity = snap(self.velocity, VELOCITY_STEP);
    }

    /// The velocity that its action dictates. A swing that has landed carries it no further.
    fn dash(&self, content: &Content) -> Option<Vec2> {
        let (playing, timeline) = self.playing(content)?;
        let is_active = matches!(playing.beat(timeline), Beat::Active(_));
        (timeline.dash != 0.0 && is_active && playing.progress != Progress::Struck)
            .then(|| playing.aim.direction() * timeline.dash)
    }

    /// The act phase of a tick: timers run, actions play, and the weapon may fire.
    pub fn act(&mut self, input: Input, stage: &Stage, tick: Tick) -> Option<Launch> {
        let (content, pace) = (&*stage.content, self.pace(stage.speed()));
        self.pass_time(pace, stage.speed());
        if !self.is_alive() {
            return None;
        }
        if let Some(kit) = stage.rule.kit_at(stage, self) {
            self.equip(kit, content);
        }
        self.magazine.advance(&content.weapons[self.weapon], pace);
        self.stowed.advance(pace, content);
        self.handle(input, pace, stage, tick)
    }

    /// What changes its pace cannot itself run at that pace, so it follows the game's `speed`.
    fn pass_time(&mut self, pace: TimeScale, speed: TimeScale) {
        let Self { respawn, protection, buffered_fire, buffered_swap, .. } = self;
        let boosts = [&mut self.speed_boost.left, &mut self.bounce_boost.left];
        for timer in [respawn, protection, buffered_fire, buffered_swap].into_iter().chain(boosts) {
            timer.advance(pace);
        }
        self.frozen.advance(speed);
        self.slowed.advance(speed);
        if !self.slowed.is_running() {
            self.time_scale = TimeScale::NORMAL;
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
            Effect::Struck => {
                let weapon = &content.weapons[self.weapon];
                if let Some(playing) = &mut self.action
                    && playing.deed.swing(weapon).is_some()
                {
                    playing.progress = Progress::Struck;
                }
            }
            Effect::Freeze { ticks } => self.frozen = self.frozen.max(Timer::ticks(ticks)),
            Effect::Slow(Slowing { time_scale, ticks }) => {
                (self.time_scale, self.slowed) = (TimeScale::new(time_scale), Timer::ticks(ticks));
            }
            Effect::Give(item) => self.take(item, content),
            Effect::Equip(kit) => {
                let first = content.kits[kit].weapons.first().copied().unwrap_or(self.weapon);
                self.take(Item::Weapon(first), content);
                self.kit = Some(kit);
            }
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
                slowed: Timer::STOPPED,
                frozen: Timer::STOPPED,
                action: None,
                ..self
            },
            None => Self { respawn: self.respawn, ..self.emptied() },
        }
    }

    /// What is left of an orb between lives.
    fn emptied(&self) -> Self {
        let Self { player, team, position, aim, weapon, kit, launches, .. } = *self;
        Self { position, aim, weapon, kit, launches, ..Self::new(player, team) }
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
                self.action = None;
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
