//! One player's body: how it moves, keeps time and is changed by the referee.

use bankshot_content::{
    CardStack, Content, ControlLocks, Id, Item, Kit, PowerUpEffect, SlowEffect, Stat, Weapon,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    ActionPhase, ActionProgress, ActiveAction, Angle, AnnouncedTurn, Deflect, Input, Launch,
    Magazine, ModifierSource, MoveStick, POSITION_STEP, PlayerId, Side, Stage, StatModifiers,
    StowedMagazines, TICK_SECONDS, Team, ThrowDistance, Tick, TimeScale, Timer, VELOCITY_STEP,
    snap,
};

/// Knockback cannot pile up past this, in meters a second.
const MAX_SPEED: f32 = 120.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orb {
    pub player: PlayerId,
    pub team: Option<Team>,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Its newest input. Other screens predict the orb from this and the next.
    pub movement: MoveStick,
    pub announced_turn: Option<AnnouncedTurn>,
    pub aim: Angle,
    pub reach: ThrowDistance,
    /// Zero while it is out of the arena.
    pub health: u16,
    pub weapon: Id<Weapon>,
    pub magazine: Magazine,
    pub stowed: StowedMagazines,
    pub action: Option<ActiveAction>,
    pub deflect: Deflect,
    /// The tick of the newest press of Deflect that reached the host early. While that is still to
    /// come, other screens predict the deflect from it.
    pub announced_deflect: Tick,
    /// Numbers its launches.
    pub launches: u16,
    /// Runs while a press of Fire waits for its chance.
    pub buffered_fire: Timer,
    pub buffered_swap: Timer,
    pub respawn: Timer,
    pub protection: Timer,
    /// Hits that it will shrug off.
    pub shield: u8,
    pub modifiers: StatModifiers,
    /// Its own, for as long as `slowed` runs.
    pub time_scale: TimeScale,
    pub slowed: Timer,
    /// A hit has stopped its time.
    pub frozen: Timer,
}

/// A change that the `Match` asks of an orb's owner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OrbEffect {
    /// With a kit, it holds that kit's first weapon.
    Spawn { at: Vec2, weapon: Id<Weapon>, kit: Option<Id<Kit>>, cards: CardStack },
    /// A shot, a blade, a blast or a drone has struck it.
    Hit { damage: u16, push: Vec2, slows: Option<SlowEffect> },
    /// Its own blow with this weapon has hit someone.
    Landed { weapon: Id<Weapon> },
    /// Its deflect has met a shot.
    Deflected,
    /// Its time stands still for this long.
    Freeze { ticks: u32 },
    /// It has picked this up, or earned it.
    Give(Item),
    /// Its player has changed sides.
    JoinTeam(Option<Team>),
    /// Its player has left the warm-up.
    Withdraw,
    /// A new round begins, and it has yet to enter the arena.
    Reset,
}

/// What an [`OrbEffect::Hit`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitResult {
    AlreadyDead,
    Shielded,
    Hurt { damage: u16 },
    Killed,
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

    /// Its inventory. With none it has just the weapon in hand.
    pub fn kit(&self) -> Option<Id<Kit>> {
        self.modifiers.kit()
    }

    pub fn top_speed(&self, content: &Content) -> f32 {
        self.modifiers.apply(Stat::Speed, content.tuning.orb.top_speed, content)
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
        self.movement = input.movement;
        self.reach = input.reach;
        self.aim = self.facing(input.aim, content);
        let (tuning, pace) = (&content.tuning.orb, self.pace(stage.speed()));
        if pace == TimeScale::STOPPED {
            return;
        }
        let top_speed = self.top_speed(content);
        let zone = stage.arena.zone_at(self.position);
        let grip = zone.map_or(1.0, |zone| content.floors[zone.floor].grip);
        // One step more than an even share, so that rounding never costs an extra tick.
        let gain =
            grip * top_speed / tuning.ticks_to_top_speed as f32 * pace.factor() + VELOCITY_STEP;
        let wanted = match self.locks(content).holds(ControlLocks::MOVE) {
            true => Vec2::ZERO,
            false if self.deflect.is_staggered() => {
                input.movement.direction() * top_speed * content.tuning.deflect.stagger_speed
            }
            false => input.movement.direction() * top_speed,
        };
        let carried = zone.map(|zone| zone.outline.axis() * content.floors[zone.floor].carry_speed);
        let wanted = wanted + carried.unwrap_or_default();
        let dash = self.dash(content).or_else(|| self.deflect_dash(content));
        self.velocity = dash.unwrap_or(self.velocity.move_towards(wanted, gain));
        let offset = self.stride(stage);
        let position = stage.arena.slide(self.position, offset, tuning.radius, &mut self.velocity);
        let position =
            stage.arena.teleport(self.position, snap(position, POSITION_STEP), tuning.radius);
        self.position = snap(position, POSITION_STEP);
        self.velocity = snap(self.velocity, VELOCITY_STEP);
    }

    /// The velocity that its action dictates. A swing that has landed carries it no further.
    fn dash(&self, content: &Content) -> Option<Vec2> {
        let (playing, timeline) = self.playing(content)?;
        let is_active = matches!(playing.beat(timeline), ActionPhase::Active(_));
        (timeline.dash != 0.0 && is_active && playing.progress != ActionProgress::Struck)
            .then(|| playing.aim.direction() * timeline.dash)
    }

    /// The act phase of a tick: timers run, actions play, and the weapon may fire.
    pub fn act(&mut self, input: Input, stage: &Stage, tick: Tick) -> Option<Launch> {
        let (content, pace) = (&*stage.content, self.pace(stage.speed()));
        self.pass_time(pace, stage.speed());
        if !self.is_alive() {
            return None;
        }
        if let Some(kit) = stage.shade_at(self.team, self.position) {
            self.equip(kit, content);
        }
        self.magazine.advance(&self.weapon_stats(content), pace);
        self.stowed.advance(pace, self.modifiers.cards, content);
        self.handle(input, pace, stage, tick)
    }

    /// What changes its pace cannot itself run at that pace, so it follows the game's `speed`.
    fn pass_time(&mut self, pace: TimeScale, speed: TimeScale) {
        let Self { respawn, protection, buffered_fire, buffered_swap, .. } = self;
        for timer in [respawn, protection, buffered_fire, buffered_swap] {
            timer.advance(pace);
        }
        self.deflect.advance(pace);
        self.modifiers.advance(pace);
        self.frozen.advance(speed);
        self.slowed.advance(speed);
        if !self.slowed.is_running() {
            self.time_scale = TimeScale::NORMAL;
        }
    }

    /// Gives the result of an [`OrbEffect::Hit`], and nothing for any other.
    pub fn apply(&mut self, effect: OrbEffect, content: &Content) -> Option<HitResult> {
        match effect {
            OrbEffect::Hit { damage, push, slows } => {
                return Some(self.take_hit(damage, push, slows, content));
            }
            OrbEffect::Spawn { at, weapon, kit, cards } => {
                *self = Self {
                    position: snap(at, POSITION_STEP),
                    aim: Angle::toward(-at),
                    health: content.tuning.orb.health,
                    protection: Timer::ticks(content.tuning.timing.protection),
                    ..self.emptied()
                };
                self.modifiers.cards = cards;
                self.shield = cards.iter().map(|card| content.cards[card].shield).sum();
                let first = kit.and_then(|kit| content.kits[kit].weapons.first());
                self.take(Item::Weapon(*first.unwrap_or(&weapon)), content);
                if let Some(kit) = kit {
                    self.equip(kit, content);
                }
            }
            OrbEffect::Landed { weapon } => {
                if let Some(playing) = &mut self.action
                    && self.weapon == weapon
                    && playing.action_kind.swing(&content.weapons[weapon]).is_some()
                {
                    playing.progress = ActionProgress::Struck;
                }
            }
            OrbEffect::Deflected => self.reward_deflect(content),
            OrbEffect::Freeze { ticks } if self.is_alive() => {
                self.frozen = self.frozen.max(Timer::ticks(ticks));
            }
            OrbEffect::Freeze { .. } => {}
            OrbEffect::Give(item) => self.take(item, content),
            // It leaves the arena, and with that drops what it carries and returns at its new end.
            OrbEffect::JoinTeam(team) => *self = Self { team, ..self.emptied() },
            OrbEffect::Withdraw => *self = self.emptied(),
            // The count goes on, so that no two shots of a match have one id.
            OrbEffect::Reset => {
                *self = Self { launches: self.launches, ..Self::new(self.player, self.team) }
            }
        }
        None
    }

    fn take_hit(
        &mut self,
        damage: u16,
        push: Vec2,
        slows: Option<SlowEffect>,
        content: &Content,
    ) -> HitResult {
        if !self.is_alive() {
            return HitResult::AlreadyDead;
        }
        if self.shield > 0 {
            self.shield -= 1;
            return HitResult::Shielded;
        }
        if damage >= self.health {
            *self = Self { respawn: Timer::ticks(content.tuning.timing.respawn), ..self.emptied() };
            return HitResult::Killed;
        }
        self.health -= damage;
        self.push(push);
        if let Some(SlowEffect { time_scale, ticks }) = slows {
            self.time_scale = TimeScale::new(time_scale);
            self.slowed = Timer::ticks(ticks);
        }
        HitResult::Hurt { damage }
    }

    pub(crate) fn push(&mut self, velocity: Vec2) {
        self.velocity = snap((self.velocity + velocity).clamp_length_max(MAX_SPEED), VELOCITY_STEP);
    }

    /// The orb with which a new host goes on. The old one may have sent it rounded, so it is put where
    /// it fits.
    pub(crate) fn fitted(self, stage: &Stage) -> Self {
        let radius = stage.content.tuning.orb.radius;
        let fits =
            !self.is_alive() || stage.arena.fits(self.position, radius - 2.0 * POSITION_STEP);
        let settled = match fits {
            true => Some(self.position),
            false => stage.arena.settle(self.position, radius, |_| ()),
        };
        match settled.filter(|spot| spot.distance(self.position) < radius) {
            Some(spot) => Self {
                position: snap(spot, POSITION_STEP),
                velocity: snap(self.velocity.clamp_length_max(MAX_SPEED), VELOCITY_STEP),
                time_scale: TimeScale(self.time_scale.0.min(TimeScale::NORMAL.0)),
                ..self
            },
            None => Self { respawn: self.respawn, ..self.emptied() },
        }
    }

    /// The same orb doing nothing, and protected while its player finds their feet.
    pub(crate) fn rested(self, stage: &Stage) -> Self {
        let orb = self.fitted(stage);
        if !orb.is_alive() {
            return orb;
        }
        Self {
            velocity: Vec2::ZERO,
            protection: Timer::ticks(stage.content.tuning.timing.protection),
            time_scale: TimeScale::NORMAL,
            slowed: Timer::STOPPED,
            frozen: Timer::STOPPED,
            action: None,
            deflect: Deflect::default(),
            ..orb
        }
    }

    /// What is left of an orb between lives.
    fn emptied(&self) -> Self {
        let Self { player, team, position, aim, weapon, launches, .. } = *self;
        let modifiers = self.modifiers.without_timed();
        Self { position, aim, weapon, modifiers, launches, ..Self::new(player, team) }
    }

    /// Whether picking this up would change anything. If not, it is left for someone else.
    pub fn wants(&self, item: Item, content: &Content) -> bool {
        match item {
            Item::Weapon(weapon) => weapon != self.weapon,
            Item::PowerUp(power_up) => match content.power_ups[power_up].boost {
                PowerUpEffect::Health { .. } => self.health < content.tuning.orb.health,
                PowerUpEffect::Shield { hits } => self.shield < hits,
                PowerUpEffect::Timed { .. } => true,
            },
        }
    }

    fn take(&mut self, item: Item, content: &Content) {
        let power_up = match item {
            Item::PowerUp(power_up) => power_up,
            Item::Weapon(weapon) => {
                self.weapon = weapon;
                self.magazine = Magazine::full(&self.weapon_stats(content));
                self.action = None;
                return;
            }
        };
        match content.power_ups[power_up].boost {
            PowerUpEffect::Health { amount } => {
                self.health = self.health.saturating_add(amount).min(content.tuning.orb.health);
            }
            PowerUpEffect::Shield { hits } => self.shield = self.shield.max(hits),
            PowerUpEffect::Timed { ticks, .. } => {
                self.modifiers.add(ModifierSource::PowerUp(power_up), Timer::ticks(ticks), content);
            }
        }
    }
}
