//! The things that a mode is played with: zones, flags and balls.
//!
//! A [`Rule`](crate::Rule) owns them, and changes their fields as it likes. They are replicated,
//! predicted, recorded and drawn by code that knows no mode.

use bankshot_content::{Id, ObjectAction, ObjectKind, ObjectPhysics};
use glam::Vec2;

use crate::{
    Launch, MapMarker, Orb, POSITION_STEP, PlayerId, Stage, TICK_SECONDS, Team, VELOCITY_STEP,
    Zone, snap,
};

/// Past this many, the oldest object that is not at home gives way.
pub const MAX_OBJECTS: usize = 64;
/// The least speed that a rolling object loses in a tick. Less would be rounded away.
const FRICTION: f32 = VELOCITY_STEP;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ModeObject {
    /// Tells it from the others as objects come and go. The referee gives one to each that has 0.
    pub id: u32,
    pub kind: Id<ObjectKind>,
    /// Whose it is.
    pub team: Option<Team>,
    pub radius: f32,
    pub position: Vec2,
    /// Only a kind with physics rolls.
    pub velocity: Vec2,
    /// It is fixed to its marker, and nothing knocks it away.
    pub is_home: bool,
    /// It goes where this player goes, and is dropped when they die or leave.
    pub carrier: Option<PlayerId>,
    /// Whose color it takes. Touching a solid object takes control of it.
    pub control: ObjectControl,
    /// Drawn as a ring around it.
    pub progress: ObjectProgress,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ObjectControl {
    #[default]
    Free,
    Held(PlayerId),
    Contested,
}

/// A count of ticks toward a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ObjectProgress {
    pub ticks: u32,
    pub goal: u32,
}

impl ObjectProgress {
    /// From 0 to 1.
    pub fn share(self) -> f32 {
        (self.ticks as f32 / self.goal.max(1) as f32).min(1.0)
    }

    /// Counts one more tick, and tells whether that makes `goal`, which starts it again.
    pub fn count_to(&mut self, goal: u32) -> bool {
        let ticks = self.ticks.saturating_add(1);
        *self = if ticks < goal { Self { ticks, goal } } else { Self::default() };
        ticks >= goal
    }
}

/// Something that happened to an object. Content gives it a sound and a call-out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObjectEvent {
    pub action: ObjectAction,
    pub kind: Id<ObjectKind>,
    /// Who did it, if anyone did.
    pub player: Option<PlayerId>,
    pub at: Vec2,
}

impl ObjectEvent {
    /// Its place is only drawn, so it is a multiple of this many meters.
    pub const STEP: f32 = 1.0 / 16.0;
}

/// A shot, a blade or a blast that has touched a solid object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObjectHit {
    /// Its id.
    pub object: u32,
    pub launch: Launch,
    /// Where the blow came from. The object goes straight away from there, as a billiard ball does.
    pub from: Vec2,
    /// The share of the weapon's damage that it has.
    pub strength: f32,
}

impl ModeObject {
    pub fn at_home(marker: MapMarker) -> Self {
        let MapMarker { kind, team, zone } = marker;
        Self { team, is_home: true, ..Self::loose(kind, zone) }
    }

    /// One that lies wherever it is put.
    pub fn loose(kind: Id<ObjectKind>, zone: Zone) -> Self {
        let position = snap(zone.center, POSITION_STEP);
        Self { kind, position, radius: zone.radius, ..Self::default() }
    }

    pub fn zone(&self) -> Zone {
        Zone { center: self.position, radius: self.radius }
    }

    /// Whether a living orb overlaps it.
    pub fn is_touched_by(&self, orb: &Orb, stage: &Stage) -> bool {
        let reach = self.radius + stage.content.tuning.orb.radius;
        orb.is_alive() && orb.position.distance(self.position) < reach
    }

    /// Which side is alone inside it. Of teammates, the first in seat order is named.
    pub fn control_by(&self, orbs: &[Orb]) -> ObjectControl {
        let zone = self.zone();
        let mut inside = orbs.iter().filter(|orb| orb.can_be_hit() && zone.contains(orb.position));
        match inside.next() {
            None => ObjectControl::Free,
            Some(first) if inside.all(|orb| orb.side() == first.side()) => {
                ObjectControl::Held(first.player)
            }
            Some(_) => ObjectControl::Contested,
        }
    }

    /// Puts it back as it was at the start. One with no marker stays where it is.
    pub fn return_home(&mut self, stage: &Stage) {
        if let Some(marker) = stage.marker(self.kind, self.team) {
            *self = Self { id: self.id, ..Self::at_home(marker) };
        }
    }

    pub fn give_to(&mut self, carrier: PlayerId) {
        self.is_home = false;
        self.carrier = Some(carrier);
        self.progress = ObjectProgress::default();
    }

    /// How it rolls, while shots and orbs can knock it about.
    pub fn physics(&self, stage: &Stage) -> Option<ObjectPhysics> {
        let is_loose = !self.is_home && self.carrier.is_none();
        if is_loose { stage.content.objects[self.kind].physics } else { None }
    }

    /// How far its velocity takes it in a tick.
    pub fn stride(&self, stage: &Stage) -> Vec2 {
        self.velocity * TICK_SECONDS * stage.speed().factor()
    }

    /// The object phase of a tick: it follows its marker or its carrier, or rolls.
    pub fn advance(&mut self, orbs: &[Orb], stage: &Stage) {
        let carrier = orbs.iter().find(|orb| Some(orb.player) == self.carrier);
        let position = if let Some(orb) = carrier {
            orb.position
        } else if self.is_home {
            stage.marker(self.kind, self.team).map_or(self.position, |marker| marker.zone.center)
        } else {
            if stage.arena.changes() {
                self.position = stage.arena.shove(self.position, self.radius);
            }
            self.physics(stage).map_or(self.position, |physics| self.roll(physics, orbs, stage))
        };
        self.position = snap(position, POSITION_STEP);
    }

    /// Gives where it gets to. Every orb meets it as it was, so that no seat has the last word.
    fn roll(&mut self, physics: ObjectPhysics, orbs: &[Orb], stage: &Stage) -> Vec2 {
        let before = *self;
        let mut push_out = Vec2::ZERO;
        let mut deepest = 0.0;
        for orb in orbs.iter().filter(|orb| before.is_touched_by(orb, stage)) {
            let (away, distance) = (before.position - orb.position).normalize_and_length();
            let depth = before.radius + stage.content.tuning.orb.radius - distance;
            let closing_speed = (orb.velocity - before.velocity).dot(away).max(0.0);
            self.velocity += away * closing_speed * (1.0 + physics.rebound);
            push_out += away * depth;
            if depth > deepest {
                deepest = depth;
                self.control = ObjectControl::Held(orb.player);
            }
        }
        let drag = self.velocity.length() * physics.drag * TICK_SECONDS * stage.speed().factor();
        let slowed = self.velocity.move_towards(Vec2::ZERO, drag.max(FRICTION));
        self.velocity = slowed.clamp_length_max(physics.top_speed);
        let offset = self.stride(stage) + push_out;
        let position = stage.arena.bounce(self.position, offset, self.radius, &mut self.velocity);
        self.velocity = snap(self.velocity, VELOCITY_STEP);
        position
    }
}

impl ObjectHit {
    /// Knocks its object away. A weak hit does so by its share of an orb's health.
    pub fn apply(&self, objects: &mut [ModeObject], stage: &Stage) {
        let Some(object) = objects.iter_mut().find(|object| object.id == self.object) else {
            return;
        };
        let Some(physics) = object.physics(stage) else { return };
        let damage = self.launch.damage(self.strength, &stage.content);
        let share = (f32::from(damage) / f32::from(stage.content.tuning.orb.health)).min(1.5);
        let away = (object.position - self.from).normalize_or_zero();
        // A shot turns back a ball that is coming at it, rather than only slowing it.
        let oncoming = (-object.velocity.dot(away)).max(0.0) * share.min(1.0);
        let velocity = object.velocity + away * (oncoming + physics.kick * share);
        object.velocity = snap(velocity.clamp_length_max(physics.top_speed), VELOCITY_STEP);
        object.control = ObjectControl::Held(self.launch.shooter);
    }
}
