//! What pictures and sounds react to.

use bankshot_content::{Content, FloorKind, Id, Item, Kit, Material, ShotCards, Weapon};
use bankshot_rules::{
    Blast, Bomb, DroneContact, Emote, FlightEnd, Kill, ObjectEvent, Phase, PlayerId, Room,
    RoomNotice, ShotId, ShotPath, Tick,
};
use bankshot_wire::Refusal;
use glam::Vec2;

/// The last seconds of play that are counted down aloud.
const LAST_SECONDS: u32 = 10;

/// The whole seconds that are left at `time`, while they are being counted aloud.
pub fn counted_second(room: &Room, time: f64) -> Option<u32> {
    let left = room.seconds_left(time)?.ceil() as u32;
    let is_counted = match room.phase {
        // A later round's is too short to count.
        Phase::Countdown => room.rounds_played() == 0,
        Phase::Play => left <= LAST_SECONDS,
        _ => false,
    };
    (is_counted && left > 0).then_some(left)
}

/// Something that has just happened. Each comes once, however often ticks are replayed.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A shot of however many pellets, a swing or a throw. Your own comes on the frame that you fire.
    Fired { shooter: PlayerId, number: u16, weapon: Id<Weapon>, at: Vec2, direction: Vec2 },
    /// `at` is the point on the wall, and `bounces` counts this one. A solid wall has no `material`.
    Bounced {
        shot: ShotId,
        weapon: Id<Weapon>,
        at: Vec2,
        normal: Vec2,
        bounces: u8,
        material: Option<Id<Material>>,
    },
    /// A shot ended without hitting anyone, perhaps on a wall of some `material`.
    Fizzled { shot: ShotId, at: Vec2, end: FlightEnd, material: Option<Id<Material>> },
    /// One of the arena's pieces did something.
    Piece { event: PieceEvent, at: Vec2 },
    /// An arrow ended in a wall, or a mine stuck to one.
    Stuck { shot: ShotId, weapon: Id<Weapon>, at: Vec2, direction: Vec2 },
    /// Someone's deflect has opened.
    Deflecting { player: PlayerId, at: Vec2 },
    /// `original` is seen to be sent back, as `shot`. Like a touch, that may be a guess. `rally` counts the
    /// deflects in a row, and is 0 for a blade.
    Parried { original: ShotId, shot: ShotId, at: Vec2, direction: Vec2, rally: u8 },
    /// A bomb or a solid object stopped a shot.
    Blocked { shot: ShotId, at: Vec2 },
    /// A bomb went off, or a shot burst.
    Exploded { shot: ShotId, weapon: Id<Weapon>, at: Vec2, radius: f32 },
    /// Someone began to draw a bow.
    Drawing { player: PlayerId, weapon: Id<Weapon>, at: Vec2 },
    /// Someone took out the next weapon of their kit.
    Swapped { player: PlayerId, weapon: Id<Weapon>, at: Vec2 },
    /// Someone crossed into the band that gives them `kit`.
    ShadeChanged { player: PlayerId, kit: Id<Kit>, at: Vec2 },
    /// Something happened to one of the mode's objects.
    Object { tick: Tick, event: ObjectEvent },
    /// A shot is seen to touch an orb. That is a guess: only `Hurt`, `Shielded` or `Killed` is a hit.
    Touched { shot: ShotId, victim: PlayerId, at: Vec2 },
    /// The host confirms a hit that the victim lives through.
    Hurt { shot: ShotId, victim: PlayerId, at: Vec2, damage: u16 },
    /// The host confirms a hit that a shield took.
    Shielded { shot: ShotId, victim: PlayerId, at: Vec2 },
    /// The host confirms a kill. `path` is the way that the shot came, and is empty for a blade or a bomb.
    Killed { shot: ShotId, kill: Kill, at: Vec2, path: ShotPath },
    /// An orb entered the arena.
    Spawned { player: PlayerId, at: Vec2 },
    /// Also comes with each new weapon on a ladder.
    PickedUp { player: PlayerId, item: Item, at: Vec2 },
    /// A round came back to someone on this screen, who now has `rounds`.
    Reloaded { player: PlayerId, rounds: u8 },
    /// Someone on this screen pressed Fire with no round left.
    DryFired { player: PlayerId },
    /// A drone was struck, or has rammed someone. `at` is where the drone is.
    Drone { strike: DroneContact, at: Vec2 },
    /// One drone or more has arrived where it was announced, and can now act and be hit.
    DroneArrived { at: Vec2 },
    /// A wave of drones is on its way.
    Wave { number: u16 },
    /// The walls have begun to close, in a round that drags.
    WallsClosing,
    /// An obstacle of a closing arena has sunk into the floor.
    WallSank { at: Vec2 },
    /// The countdown, or the last ten seconds of play, reached this whole second.
    Second { left: u32 },
    /// A line of chat from someone whom you have not muted.
    Chat { from: PlayerId, text: String, is_for_team: bool },
    /// From someone whom you have not muted.
    Emoted { player: PlayerId, emote: Emote },
    /// A map, a mode or a weapon from someone whom you have not muted, as the bytes of its share code.
    Offered { from: PlayerId, bundle: Vec<u8> },
    /// A line from whoever runs a dedicated host.
    Announcement(String),
    /// Why the host did not do what you asked.
    Refused(Refusal),
    /// Someone came or went, a phase began, or there is a result.
    Room(RoomNotice),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceEvent {
    /// An orb, or with no `player` a shot, came out of a teleporter that it entered `from` elsewhere.
    Teleported {
        player: Option<PlayerId>,
        from: Vec2,
    },
    /// An orb ran into a wall of some material or a moving one, or into one that lets it through.
    Touched {
        player: PlayerId,
        material: Option<Id<Material>>,
    },
    /// An orb came onto a zone of the floor.
    Entered {
        player: PlayerId,
        floor: Id<FloorKind>,
    },
    Broke(Id<Material>),
    Returned(Id<Material>),
}

impl Event {
    /// The blast of a shot that has ended `at` some point, if it is one that bursts.
    pub fn burst_of(
        shot: ShotId,
        (weapon, cards): (Id<Weapon>, ShotCards),
        at: Vec2,
        content: &Content,
    ) -> Option<Self> {
        let radius = content.weapon_with(weapon, cards).behaviors.burst?.radius;
        Some(Self::Exploded { shot, weapon, at, radius })
    }

    pub fn explosion_of(bomb: &Bomb, content: &Content) -> Self {
        let Blast { launch, center, radius, .. } = bomb.blast(content);
        Self::Exploded { shot: launch.id(0), weapon: launch.weapon, at: center, radius }
    }
}
