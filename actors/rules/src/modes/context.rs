//! What a rule may see and do in a tick.

use bankshot_content::{Item, ObjectAction};
use fastrand::Rng;
use glam::Vec2;

use crate::{
    HostEvent, ModeObject, ObjectEvent, Orb, OrbEffect, PlayerId, Room, Scoreboard, Stage, Team,
    Zone, snap,
};

/// What the referee decided.
#[derive(Debug, Default)]
pub struct RefereeDecisions {
    pub host_events: Vec<HostEvent>,
    /// For the owners of the orbs to apply, in this order.
    pub effects: Vec<(PlayerId, OrbEffect)>,
}

pub struct ModeContext<'a> {
    pub stage: &'a Stage,
    pub room: &'a Room,
    /// Only its owner changes an orb. See [`apply`](Self::apply).
    pub orbs: &'a [Orb],
    /// To add or remove some in a loop, loop over a clone.
    pub objects: &'a mut Vec<ModeObject>,
    pub scoreboard: &'a mut Scoreboard,
    /// The only randomness that a rule may use.
    pub rng: &'a mut Rng,
    pub(crate) decisions: RefereeDecisions,
    pub(crate) respawns: Vec<PlayerId>,
}

impl<'a> ModeContext<'a> {
    pub fn orb(&self, player: PlayerId) -> Option<&'a Orb> {
        self.orbs.iter().find(|orb| orb.player == player)
    }

    /// The nearest orb that touches `object` and that `may_use` it. One that is protected, or whose
    /// player is cut off, uses nothing.
    pub fn nearest_toucher(
        &self,
        object: &ModeObject,
        may_use: impl Fn(&Orb) -> bool,
    ) -> Option<&'a Orb> {
        let is_able =
            |orb: &&Orb| orb.can_be_hit() && !self.room.is_away(orb.player) && may_use(orb);
        let touching = self.orbs.iter().filter(|orb| object.is_touched_by(orb, self.stage));
        let distance = |orb: &Orb| orb.position.distance(object.position);
        touching.filter(is_able).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Puts down a loose object, of one of the kinds in the rule's [`RuleSpec`](crate::RuleSpec).
    pub fn add_object(&mut self, kind: &str, at: Vec2, team: Option<Team>) {
        let objects = &self.stage.content.objects;
        if let Ok(kind) = objects.find(kind) {
            let zone = Zone { center: at, radius: objects[kind].radius };
            self.objects.push(ModeObject { team, ..ModeObject::loose(kind, zone) });
        }
    }

    pub fn remove_object(&mut self, object: &ModeObject) {
        self.objects.retain(|other| other.id != object.id);
    }

    /// Tells every screen, speaker and replay that `player` did this to `object`.
    pub fn announce(&mut self, action: ObjectAction, object: ModeObject, player: Option<PlayerId>) {
        let event = ObjectEvent {
            action,
            kind: object.kind,
            player,
            at: snap(object.position, ObjectEvent::STEP),
        };
        self.decisions.host_events.push(HostEvent::Object(event));
    }

    /// Announces a capture, and awards the mode file's `points.capture` to the player and their team.
    pub fn capture(&mut self, object: ModeObject, captor: &Orb) {
        self.scoreboard.award(captor.player, captor.team, self.stage.mode().points.capture);
        self.announce(ObjectAction::Captured, object, Some(captor.player));
    }

    /// Has the orb's owner apply `effect`, at the end of this tick.
    pub fn apply(&mut self, player: PlayerId, effect: OrbEffect) {
        self.decisions.effects.push((player, effect));
    }

    /// Hands over a weapon or a power-up, as if it had been picked up.
    pub fn give(&mut self, player: PlayerId, item: Item) {
        self.apply(player, OrbEffect::Give(item));
        self.decisions.host_events.push(HostEvent::PickedUp { player, item });
    }

    /// Puts a living orb back on a spawn, as new, at the end of this tick.
    pub fn respawn(&mut self, player: PlayerId) {
        self.respawns.push(player);
    }
}
