//! What a rule may see and do in a tick.

use bankshot_content::{Item, ObjectAction};
use fastrand::Rng;

use crate::{
    HostEvent, ModeObject, ObjectEvent, Orb, OrbEffect, PlayerId, Room, Scoreboard, Stage, snap,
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
    /// A rule may add and remove objects, as well as change them.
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
