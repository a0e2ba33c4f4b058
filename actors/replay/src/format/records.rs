//! What the chunks hold. Postcard writes fields and variants by their order, so none may move.
//!
//! No type of another crate's may appear here: it would take the format along when it changed.

use serde::{Deserialize, Serialize};

/// One stay in the room.
pub(crate) type Player = u32;
/// A definition's place among the recorded files of its kind, in the order of their ids.
pub(crate) type Index = u16;
/// 0 for none, and then 1 or 2.
pub(crate) type Team = u8;
/// In [`STEPS_PER_METER`]ths of a meter.
pub(crate) type Point = [i32; 2];
/// In 65,536ths of a turn counterclockwise from +x.
pub(crate) type Angle = u16;
/// 0 for none. Power-ups count up from 1, and weapons down from −1.
pub(crate) type Item = i32;

pub(crate) const STEPS_PER_METER: f32 = 256.0;
/// A shot's corners are timed this finely.
pub(crate) const STEPS_PER_TICK: f32 = 64.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TitleRecord {
    /// The version of the game that recorded it.
    pub(crate) game: String,
    pub(crate) unix_seconds: u64,
    /// The room's tick at the start. There are 60 in a second.
    pub(crate) first_tick: u64,
    /// Who was playing on the machine that recorded it.
    pub(crate) viewer: Option<Player>,
    pub(crate) mode: String,
    pub(crate) mode_name: String,
    pub(crate) map: String,
    pub(crate) map_name: String,
    pub(crate) weapon: Index,
    pub(crate) duration_seconds: u32,
    pub(crate) target: u32,
    pub(crate) speed_percent: u8,
    pub(crate) friendly_fire: bool,
    pub(crate) orb_blocking: bool,
    pub(crate) power_ups: bool,
    pub(crate) weapon_pickups: bool,
    pub(crate) kits: bool,
    pub(crate) shrinking: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct File {
    pub(crate) folder: String,
    pub(crate) id: String,
    pub(crate) text: String,
}

/// The last chunk, which tells a list of replays how each went.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// Otherwise it was ended early, or the player left.
    pub(crate) has_result: bool,
    pub(crate) winner: Option<String>,
    pub(crate) run_score: Option<u32>,
    pub(crate) players: u8,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// The ticks from this to the tick of its chunk.
    pub(crate) age: u32,
    pub(crate) happening: RecordedItem,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum RecordedItem {
    /// In version 1 only.
    Room(Box<Room>),
    /// In version 1 only.
    Shot(Box<Shot>),
    Bomb(Box<Bomb>),
    Event(Event),
    Flight(Box<Flight>),
    /// A flight in place of the one with its id, since a brick has changed or it was steered.
    Rerouted(Box<Flight>),
    DetailedRoom(Box<Room>, Box<RoomDetails>),
}

impl RecordedItem {
    /// About how many times 40 bytes it takes in a reader's memory.
    pub(crate) fn weight(&self) -> usize {
        match self {
            Self::Room(room) => 128 + 8 * (room.members.len() + room.departed.len()),
            Self::Shot(shot) => 3 + shot.corners.len() / 2,
            Self::Flight(flight) | Self::Rerouted(flight) => 3 + 2 * flight.legs.len(),
            Self::DetailedRoom(room, _) => 256 + 16 * (room.members.len() + room.departed.len()),
            Self::Bomb(_) | Self::Event(_) => 2,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub(crate) phase: Phase,
    pub(crate) phase_started: u64,
    pub(crate) phase_ends: Option<u64>,
    pub(crate) host: Option<Player>,
    pub(crate) earlier_hosts: u32,
    pub(crate) matches_played: u32,
    pub(crate) members: Vec<Member>,
    /// Those who have left, whose shots may still fly.
    pub(crate) departed: Vec<Member>,
    pub(crate) final_shot: Option<FinalShot>,
    pub(crate) result: Option<MatchResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Phase {
    Countdown,
    Play,
    FinalShot,
    Results,
    Intermission,
}

/// What version 2 adds to a [`Room`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoomDetails {
    /// The id of the arena in hand.
    pub(crate) map: String,
    pub(crate) deflect: bool,
    pub(crate) first_to: u8,
    /// It changes with each round.
    pub(crate) resets: u32,
    /// Of the rounds that are over, as the rows of a [`Standing`].
    pub(crate) totals: Vec<(Player, Vec<i32>)>,
    pub(crate) team_points: [i32; 2],
    pub(crate) team_wins: [u8; 2],
    pub(crate) last_round: Option<Round>,
    pub(crate) is_sudden_death: bool,
    /// Each player's cards, in the order in which they were taken.
    pub(crate) cards: Vec<(Player, Vec<Index>)>,
    pub(crate) party: Option<Party>,
    pub(crate) final_shot: Option<FinalShotDetails>,
    /// The kit of each of the result's standings.
    pub(crate) kits: Vec<Option<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) number: u16,
    pub(crate) began: u64,
    pub(crate) ended: u64,
    pub(crate) map: String,
    pub(crate) winner: Option<Side>,
    pub(crate) winner_name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Party {
    pub(crate) playlist: Vec<Index>,
    pub(crate) played: u8,
    /// Each player, with their points, those of them from the last match, and their wins.
    pub(crate) scores: Vec<(Player, u16, u16, u8)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FinalShotDetails {
    /// Indices into its path.
    pub(crate) bounces: Vec<u16>,
    pub(crate) jumps: Vec<u16>,
    pub(crate) bystanders: Vec<(Player, Point, Angle)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) id: Player,
    pub(crate) name: String,
    pub(crate) appearance: Index,
    pub(crate) palette: Index,
    /// A bot's skill.
    pub(crate) bot: Option<Index>,
    pub(crate) team: Team,
    pub(crate) is_seated: bool,
    pub(crate) is_away: bool,
}

/// Its places are in meters, exactly as the match printed them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FinalShot {
    pub(crate) killer: Player,
    pub(crate) victim: Player,
    pub(crate) victim_position: [f32; 2],
    pub(crate) weapon: Index,
    pub(crate) points: i32,
    pub(crate) bounces: u8,
    pub(crate) path: Vec<[f32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchResult {
    pub(crate) winner: Option<Side>,
    pub(crate) winner_name: Option<String>,
    pub(crate) team_points: Option<[i32; 2]>,
    /// Best first.
    pub(crate) standings: Vec<Standing>,
    pub(crate) ticks: u32,
    pub(crate) run: Option<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Side {
    Player(Player),
    Team(Team),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) player: Player,
    pub(crate) name: String,
    pub(crate) bot: Option<String>,
    pub(crate) team_name: Option<String>,
    /// A row like those of a score's track, then 1 if they left before the end, their rounds
    /// and their feats.
    pub(crate) score: Vec<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) wave: u16,
    pub(crate) best_combo: u16,
    pub(crate) score: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ShotId {
    pub(crate) shooter: Player,
    pub(crate) number: u16,
    pub(crate) pellet: u8,
}

/// The [`Flight`] of version 1, in which a shot only bounces.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) id: ShotId,
    pub(crate) team: Team,
    pub(crate) weapon: Index,
    /// Those that it starts with: a parry counts as one.
    pub(crate) bounces: u8,
    /// The ticks from its entry until it can hurt its own shooter.
    pub(crate) arms_after: Option<u32>,
    /// Its start, each bounce and its end.
    pub(crate) corners: Vec<Corner>,
    pub(crate) end: End,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Corner {
    /// In [`STEPS_PER_TICK`]ths of a tick, from the corner before or else the tick before the entry's.
    pub(crate) after: u32,
    /// The shot's center.
    pub(crate) at: Point,
    /// The way that the wall faces, in 256ths of a turn.
    pub(crate) normal: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum End {
    Wall,
    Life,
    Wedged,
    /// In a wall, as an arrow.
    Stuck,
}

/// A whole flight. An [`Event`] that names the shot may end it sooner.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flight {
    pub(crate) id: ShotId,
    pub(crate) team: Team,
    pub(crate) weapon: Index,
    /// Those that it starts with: a parry counts as one, and a branch has those before its split.
    pub(crate) bounces: u8,
    /// The ticks from its entry until it can hurt its own shooter.
    pub(crate) arms_after: Option<u32>,
    pub(crate) start: Point,
    /// In [`STEPS_PER_TICK`]ths of a tick, from the tick before its first entry's.
    pub(crate) starts_after: u32,
    pub(crate) legs: Vec<Leg>,
    pub(crate) cards: Vec<Index>,
    pub(crate) is_deflected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leg {
    /// In [`STEPS_PER_TICK`]ths of a tick.
    pub(crate) lasts: u32,
    /// The shot's center at the end.
    pub(crate) to: Point,
    pub(crate) end: LegEnd,
    /// That of the wall that it meets there, unless that is plainly solid.
    pub(crate) material: Option<Index>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum LegEnd {
    /// Off a wall that faces this way, in 256ths of a turn.
    Bounce {
        normal: u8,
    },
    Turn,
    Jump {
        to: Point,
    },
    /// A mine sticks.
    Stick,
    Wall,
    Life,
    Wedged,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Bomb {
    pub(crate) id: ShotId,
    pub(crate) team: Team,
    pub(crate) weapon: Index,
    pub(crate) origin: Point,
    pub(crate) landing: Point,
    pub(crate) flight_ticks: u32,
    pub(crate) fuse_ticks: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Event {
    /// A shot, a swing or a throw began.
    Fired { shot: ShotId, weapon: Index, at: Point, aim: Angle },
    /// One of those touched an orb.
    Hit { shot: ShotId, victim: Player, at: Point, harm: HitRecord },
    /// A blade ended `shot`, and sent it back as another.
    Parried { shot: ShotId, sent_back: ShotId, at: Point, aim: Angle },
    /// A bomb stopped an arrow.
    Blocked { shot: ShotId },
    /// A drone was struck, or rammed someone.
    Drone { drone: u32, kind: Index, player: Player, at: Point, blow: DroneContactRecord },
    /// An orb entered the arena.
    Spawned { player: Player, at: Point },
    /// An orb got an item.
    PickedUp { player: Player, item: Item, at: Point },
    /// In version 1 only.
    Captured { player: Player, at: Point },
    /// Someone began to draw a bow.
    Drawing { player: Player, weapon: Index, at: Point },
    /// Someone took out the next weapon of their kit.
    Swapped { player: Player, weapon: Index, at: Point },
    /// Someone crossed into the band that gives them `kit`.
    ShadeChanged { player: Player, kit: Index, at: Point },
    /// In version 1 only.
    HillPoint { side: Side },
    /// One drone or more can now act and be hit.
    DroneArrived { at: Point },
    /// A wave of drones is on its way.
    Wave { number: u16 },
    /// An obstacle of a closing arena sank into the floor.
    WallSank { at: Point },
    /// Something happened to one of the mode's objects.
    Object { action: ObjectAction, kind: Index, player: Option<Player>, at: Point },
    /// A branch of a shot never splits off.
    Cancelled { shot: ShotId },
    /// One of the arena's pieces did something.
    Piece { event: PieceEvent, at: Point },
    /// Someone's deflect opened.
    Deflecting { player: Player, at: Point },
    /// A deflect ended `shot`, and sent it back as another. `rally` counts the deflects in a row.
    Deflected { shot: ShotId, sent_back: ShotId, at: Point, aim: Angle, rally: u8 },
    /// The walls began to close, in a round that dragged.
    WallsClosing,
    /// 0 to 3 are "nice shot", "oops", a laugh and "good game".
    Emoted { player: Player, emote: u8 },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum PieceEvent {
    Teleported { player: Player, from: Point },
    Touched { player: Player, material: Option<Index> },
    Entered { player: Player, floor: Index },
    Broke { material: Index },
    Returned { material: Index },
}

impl Event {
    pub(crate) fn ended_shot(self) -> Option<ShotId> {
        match self {
            Self::Hit { shot, .. }
            | Self::Parried { shot, .. }
            | Self::Deflected { shot, .. }
            | Self::Blocked { shot }
            | Self::Cancelled { shot } => Some(shot),
            Self::Drone {
                player, blow: DroneContactRecord::Blocked { number, pellet }, ..
            } => Some(ShotId { shooter: player, number, pellet }),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ObjectAction {
    Taken,
    Dropped,
    Returned,
    Scored,
    Captured,
    Bumped,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum HitRecord {
    None,
    Shielded,
    Hurt {
        damage: u16,
    },
    /// In version 1 only.
    Killed {
        weapon: Index,
        bounces: u8,
        points: i32,
    },
    /// The flags say whether it was called, was deflected, was revenge, and took the lead.
    KilledWithFeats {
        weapon: Index,
        bounces: u8,
        points: i32,
        flags: [bool; 4],
        streak: u8,
    },
}

/// What passed between a drone and a player.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum DroneContactRecord {
    Destroyed { combo: u16, points: i32, is_bank: bool },
    Dented,
    Blocked { number: u16, pellet: u8 },
    RammedHarmlessly,
    RammedAndHurt,
    RammedFatally,
}
