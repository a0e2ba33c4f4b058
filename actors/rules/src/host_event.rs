//! What happened in a tick.

use bankshot_content::{Id, Item, Weapon};

use crate::{DroneContact, Launch, ObjectEvent, Parry, PlayerId, ShotId, SteeringOrder, Tick};

/// Something that only the host may announce. Each client hears of it exactly once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HostEvent {
    /// A shot, a swing or a throw began.
    Launched(Launch),
    /// One of those touched an orb.
    Hit(Hit),
    /// A blade sent a shot back.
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
    Spawned { player: PlayerId },
    /// An orb got an item.
    PickedUp { player: PlayerId, item: Item },
    /// Something happened to one of the mode's objects.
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
    /// A shield took it.
    Shielded,
    /// The victim lives on.
    Hurt { damage: u16 },
    /// With the points that the shooter got for it.
    Killed { weapon: Id<Weapon>, bounces: u8, points: i32 },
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
        let Self::Hit(Hit { shot, victim, outcome }) = *self else { return None };
        let HitOutcome::Killed { weapon, bounces, points } = outcome else { return None };
        Some(Kill { tick, killer: shot.shooter, victim, weapon, bounces, points })
    }
}
