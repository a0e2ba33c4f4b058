//! What happened in a tick.

use bankshot_content::{Id, Item, Weapon};

use crate::{DroneContact, Launch, ObjectEvent, Parry, PlayerId, ShotId, Tick};

/// Something that only the host may announce. Each client hears of it exactly once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HostEvent {
    Launched(Launch),
    Hit(Hit),
    Parried(Parry),
    /// A bomb or a solid object stopped this shot.
    Blocked(ShotId),
    Drone(DroneContact),
    Spawned {
        player: PlayerId,
    },
    PickedUp {
        player: PlayerId,
        item: Item,
    },
    Object(ObjectEvent),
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
    Shielded,
    Hurt {
        damage: u16,
    },
    Killed {
        weapon: Id<Weapon>,
        bounces: u8,
        points: i32,
    },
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
}

impl HostEvent {
    /// The kill that this fact of `tick` tells of, if any.
    pub fn kill(&self, tick: Tick) -> Option<Kill> {
        match *self {
            Self::Hit(Hit {
                shot,
                victim,
                outcome: HitOutcome::Killed { weapon, bounces, points },
            }) => Some(Kill { tick, killer: shot.shooter, victim, weapon, bounces, points }),
            _ => None,
        }
    }
}
