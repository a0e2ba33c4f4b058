//! What a tick leaves behind.

use std::sync::Arc;

use bankshot_content::{Id, Item, Weapon};

use crate::{
    Board, Bomb, Drone, Launch, Orb, Parry, PlayerId, Room, Shot, ShotId, Stage, Strike, Tick,
};

/// The state of a room at the end of a tick, and what happened in that tick.
#[derive(Clone, Debug)]
pub struct Frame {
    pub tick: Tick,
    /// The same `Arc` for as long as nothing in it changes; likewise `stage`.
    pub room: Arc<Room>,
    pub stage: Arc<Stage>,
    /// One for each seated member, in the room's order.
    pub orbs: Vec<Orb>,
    pub board: Board,
    pub shots: Vec<Shot>,
    pub bombs: Vec<Bomb>,
    /// In order of their ids.
    pub drones: Vec<Drone>,
    pub facts: Vec<Fact>,
}

impl Frame {
    pub fn orb(&self, player: PlayerId) -> Option<&Orb> {
        self.orbs.iter().find(|orb| orb.player == player)
    }
}

/// Something that only the host may announce. Each client hears of it exactly once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Launched(Launch),
    Hit(Hit),
    Parried(Parry),
    /// A bomb stopped this arrow.
    Blocked(ShotId),
    Drone(Strike),
    Spawned {
        player: PlayerId,
    },
    PickedUp {
        player: PlayerId,
        item: Item,
    },
    /// They took the other team's portal, and are back home.
    Captured {
        player: PlayerId,
    },
}

/// A shot, a blade or a blast on an orb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub shot: ShotId,
    pub victim: PlayerId,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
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

impl Fact {
    /// The kill that this fact of `tick` tells of, if any.
    pub fn kill(&self, tick: Tick) -> Option<Kill> {
        match *self {
            Self::Hit(Hit {
                shot,
                victim,
                outcome: Outcome::Killed { weapon, bounces, points },
            }) => Some(Kill { tick, killer: shot.shooter, victim, weapon, bounces, points }),
            _ => None,
        }
    }
}
