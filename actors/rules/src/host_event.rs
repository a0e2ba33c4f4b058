//! What happened in a tick.

use bankshot_content::{Id, Item, Weapon};

use crate::{
    DroneContact, Emote, Launch, ObjectEvent, Parry, PlayerId, ShotId, SteeringOrder, Tick,
};

/// Something that only the host may announce. Each client hears of it exactly once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HostEvent {
    /// A shot, a swing or a throw began.
    Launched(Launch),
    /// One of those touched an orb.
    Hit(Hit),
    /// A blade or a deflect sent a shot back.
    Parried(Parry),
    /// A bomb or a solid object stopped this shot.
    Blocked(ShotId),
    /// This branch of a shot never splits off, since the shot was stopped before then.
    Cancelled(ShotId),
    /// A homing shot will turn.
    Steered(SteeringOrder),
    /// A drone was struck, or rammed someone.
    Drone(DroneContact),
    /// An orb entered the arena.
    Spawned {
        player: PlayerId,
    },
    /// An orb got an item.
    PickedUp {
        player: PlayerId,
        item: Item,
    },
    /// Something happened to one of the mode's objects.
    Object(ObjectEvent),
    Emoted {
        player: PlayerId,
        emote: Emote,
    },
}

/// A shot, a blade or a blast on an orb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub shot: ShotId,
    pub victim: PlayerId,
    pub outcome: HitOutcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitOutcome {
    /// Another shot killed the victim in the same tick.
    Wasted,
    /// A shield took it.
    Shielded,
    /// The victim lives on.
    Hurt { damage: u16 },
    /// With the points that the shooter got for it.
    Killed { weapon: Id<Weapon>, bounces: u8, points: i32, feats: KillFeats },
}

/// What is worth calling out about the kill of an opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KillFeats {
    /// A bank kill of someone whom the aim line met, off a wall, as the shot was fired.
    pub is_called: bool,
    pub is_deflected: bool,
    /// Of whoever had killed the killer twice running.
    pub is_revenge: bool,
    /// The killer's side had been behind or level, and now leads.
    pub takes_lead: bool,
    /// The killer's kills since they last died, this one included.
    pub streak: u8,
}

impl KillFeats {
    /// The least that is called out.
    pub const STREAK: u8 = 3;

    pub fn flags(self) -> [bool; 4] {
        [self.is_called, self.is_deflected, self.is_revenge, self.takes_lead]
    }

    pub fn from_flags(
        [is_called, is_deflected, is_revenge, takes_lead]: [bool; 4],
        streak: u8,
    ) -> Self {
        Self { is_called, is_deflected, is_revenge, takes_lead, streak }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kill {
    pub tick: Tick,
    /// The same as `victim` in a death by one's own shot.
    pub killer: PlayerId,
    pub victim: PlayerId,
    pub weapon: Id<Weapon>,
    pub bounces: u8,
    pub points: i32,
    pub feats: KillFeats,
}

impl HostEvent {
    /// The kill that this fact of `tick` tells of, if any.
    pub fn kill(&self, tick: Tick) -> Option<Kill> {
        let Self::Hit(Hit { shot, victim, outcome }) = *self else { return None };
        let HitOutcome::Killed { weapon, bounces, points, feats } = outcome else { return None };
        Some(Kill { tick, killer: shot.shooter, victim, weapon, bounces, points, feats })
    }
}
