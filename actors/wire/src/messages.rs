//! The messages of the reliable stream.

use bankshot_content::{
    MAX_CLOCK_SECONDS, MAX_FILES, MAX_OFFERED_CARDS, MAX_PARTY_MATCHES, MAX_SEATS, SourceFile,
};
use bankshot_rules::{
    BALLOT_MAPS, CouchSlot, HiddenState, HostEpoch, Launch, MAX_CHAT_CHARS, MAX_DEPARTED,
    MAX_LIVE_BOMBS, MAX_LIVE_SHOTS, MAX_MEMBERS, MAX_RECENT_BANS, PlayerId, PlayerProfile, Room,
    RoomRequest, Tick, clean_name, clean_text,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Ban, CloseReason, DecodeError, GameVersion, HostStatus, MAX_BANS, MachineAddress, Refusal,
    Result, Succession,
    migration::{check_address, check_hidden_state},
    numbers::{MAX_TICK, check_final_shot, is_place},
    reasons::is_safe_to_show,
    require,
};

/// A hash of every file of some content.
pub type ContentDigest = [u8; 32];

/// Goes up with every change to a message, or to how the rules predict.
pub const PROTOCOL_VERSION: u32 = 7;
const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");
const MAGIC: [u8; 8] = *b"bankshot";
/// The number that [`ToClient::Content`] begins with, before its number of files.
const CONTENT_VARIANT: u32 = 1;
/// The largest bundle that can be offered to a room. It fits one message from a joiner.
pub const MAX_OFFER_BYTES: usize = 4000;
/// Over twice a keyframe with every shot and drone that there can be.
const MAX_OTHER_BYTES: usize = 512 * 1024;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages have no maps or sequences of unknown length")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match postcard::take_from_bytes(bytes)? {
        (message, []) => Ok(message),
        _ => Err(DecodeError::LeftOver),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    /// From the connection's owner.
    Request(RoomRequest),
    /// A line for everyone in the room, or for the sender's team.
    Chat { text: String, is_for_team: bool },
    /// Where this client could host the room.
    Address(MachineAddress),
    /// Someone else wants to play on this connection. A slot beyond the couch gets a refusal.
    AddGuest { slot: u8, profile: PlayerProfile },
    /// From the guest in this slot.
    GuestRequest(CouchSlot, RoomRequest),
    /// A map, a mode or a weapon for the room to consider, as the bytes of its share code.
    Offer(Vec<u8>),
    /// From the leader, in the lobby: play this, whether or not anyone has offered it.
    AddContent(Vec<u8>),
}

impl ToHost {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let message = decode(bytes)?;
        if let Self::Address(address) = &message {
            check_address(address)?;
        }
        if let Self::Offer(bundle) | Self::AddContent(bundle) = &message {
            require(bundle.len() <= MAX_OFFER_BYTES, "offer")?;
        }
        Ok(message)
    }
}

/// A client's first message. It begins, in every version, with a magic word, the protocol's version
/// and the game's, so that any two versions can tell their players why they cannot play together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub profile: PlayerProfile,
    /// From the invite.
    pub password: u64,
    /// The contents that it need not be sent.
    pub known_content: Vec<ContentDigest>,
    /// Where it could host the room.
    pub address: Option<MachineAddress>,
}

impl Hello {
    pub fn encode(&self) -> Vec<u8> {
        encode(&(MAGIC, PROTOCOL_VERSION, GAME_VERSION, self))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, CloseReason> {
        let unreadable = |error: DecodeError| CloseReason::UnreadableHello(error.to_string());
        let ((magic, protocol, game), rest): (([u8; 8], u32, &str), _) =
            postcard::take_from_bytes(bytes).map_err(|error| unreadable(error.into()))?;
        require(magic == MAGIC, "first word").map_err(unreadable)?;
        if protocol != PROTOCOL_VERSION {
            return Err(CloseReason::OtherVersion {
                host: GameVersion { protocol: PROTOCOL_VERSION, game: GAME_VERSION.to_owned() },
                client: GameVersion { protocol, game: clean_text(game, 32) },
            });
        }
        let hello: Self = decode(rest).map_err(unreadable)?;
        check_address(hello.address.as_deref().unwrap_or_default()).map_err(unreadable)?;
        Ok(hello)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    /// A host's first word. It must stay the first variant, and the same, so that a client of any version
    /// reads on to why its `Hello` is refused.
    Greeting {
        epoch: HostEpoch,
    },
    /// Every content file of the host's. It takes effect with the next keyframe.
    Content(Vec<SourceFile>),
    /// In place of `Content`: the host's is one of those that the client said it has.
    KnownContent(ContentDigest),
    /// Sent on joining, and whenever the room changes.
    Keyframe(Box<Keyframe>),
    /// The host's measure of each connection.
    Pings(Vec<PlayerPing>),
    /// A line of chat.
    Chat {
        from: PlayerId,
        text: String,
        is_for_team: bool,
    },
    /// A line from whoever runs a dedicated host.
    Announcement(String),
    /// Why something that the client asked for was not done.
    Refusal(Refusal),
    /// This and the next two are what a client needs to take the room over. Each is sent ahead of the first keyframe, and
    /// when it changes.
    Succession(Box<Succession>),
    Bans(Vec<Ban>),
    /// As it was at the end of this tick.
    HiddenState(Tick, Box<HiddenState>),
    /// The host is leaving, and the first successor is to go on from the last keyframe.
    Farewell,
    /// The sender does not host the room, or no longer does. This host does.
    Moved(HostStatus),
    /// What someone in the room has offered.
    Offer {
        from: PlayerId,
        bundle: Vec<u8>,
    },
}

/// The whole room, and a snapshot that depends on no other. Later snapshots build on it, so none of
/// them can be read before the room that it speaks of has arrived.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keyframe {
    pub tick: Tick,
    pub you: PlayerId,
    pub room: Room,
    /// In a link's first keyframe: the launch and the pellet of each shot and bomb in flight.
    pub live_shots: Vec<(Launch, u8)>,
    pub snapshot: Vec<u8>,
    /// Every orb in it is exact, and not only the client's own. A host's last keyframe is.
    pub is_exact: bool,
}

/// A person's connection to the host, which their guests share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerPing {
    pub player: PlayerId,
    pub round_trip_ms: u16,
    pub is_relayed: bool,
    /// They play on the host's own machine.
    pub is_host: bool,
}

impl ToClient {
    /// Also checks that it is within the limits that the rest of the game counts on.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        // A list takes far more memory than its encoding, so these limits come before it is built.
        match postcard::take_from_bytes(bytes) {
            Ok(((CONTENT_VARIANT, files), _)) if MAX_FILES < files => {
                Err(DecodeError::TooManyFiles)
            }
            Ok(((CONTENT_VARIANT, _), _)) => Ok(()),
            _ => require(bytes.len() <= MAX_OTHER_BYTES, "length"),
        }?;
        let message = decode(bytes)?;
        match &message {
            Self::Greeting { .. } | Self::Content(_) | Self::KnownContent(_) | Self::Farewell => {}
            Self::Refusal(refusal) => require(is_safe_to_show(refusal), "text")?,
            Self::Chat { text, .. } | Self::Announcement(text) => {
                require(*text == clean_text(text, MAX_CHAT_CHARS), "text")?;
            }
            Self::Succession(succession) => succession.check()?,
            Self::Bans(bans) => require(bans.len() <= MAX_BANS, "list of bans")?,
            Self::HiddenState(_, hidden) => check_hidden_state(hidden)?,
            Self::Offer { bundle, .. } => require(bundle.len() <= MAX_OFFER_BYTES, "offer")?,
            Self::Moved(host) => host.check()?,
            Self::Keyframe(keyframe) => keyframe.check()?,
            Self::Pings(pings) => require(pings.len() <= MAX_MEMBERS, "list of pings")?,
        }
        Ok(message)
    }
}

impl Keyframe {
    fn check(&self) -> Result<()> {
        let Self { tick, you, room, live_shots, .. } = self;
        let is_name = |name: &String| *name == clean_name(name);
        let is_label = |text: &String| text.len() <= 256 && !text.contains(char::is_control);

        let ticks = [*tick, room.phase_started, room.epoch.inherited_tick]
            .into_iter()
            .chain(room.phase_ends);
        require(ticks.chain(live_shots.iter().map(|(l, _)| l.tick)).all(|t| t < MAX_TICK), "tick")?;
        require(room.members.len() <= MAX_MEMBERS, "roster")?;
        require(room.departed.len() <= MAX_DEPARTED, "roster")?;
        require(room.seated().count() <= MAX_SEATS && room.member(*you).is_some(), "seating")?;
        require(room.has_sound_couches() && room.owner_of(*you) == *you, "couch")?;
        require(room.members.iter().chain(&room.departed).all(|m| is_name(&m.name)), "name")?;
        require(room.recent_bans.len() <= MAX_RECENT_BANS, "list of bans")?;
        require(room.recent_bans.iter().all(|ban| is_name(&ban.name)), "name")?;
        require(room.ballot.len() <= BALLOT_MAPS && room.rotation.len() <= 4096, "ballot")?;
        require(room.settings.duration_seconds <= MAX_CLOCK_SECONDS, "duration")?;
        require(live_shots.len() <= MAX_LIVE_SHOTS + MAX_LIVE_BOMBS, "number of shots")?;
        let is_sound = |launch: &Launch| {
            is_place(&launch.origin) && launch.time_scale == room.settings.speed()
        };
        require(live_shots.iter().all(|(launch, _)| is_sound(launch)), "shot")?;
        room.final_shot.iter().chain(&room.best_shot).try_for_each(check_final_shot)?;
        require(
            room.members.iter().all(|it| it.offer.len() <= MAX_OFFERED_CARDS),
            "list of cards",
        )?;
        require(room.rounds.totals.scores.len() <= 2 * MAX_SEATS, "result")?;
        if let Some(round) = &room.rounds.last {
            require(round.winner_name.iter().chain([&round.map]).all(is_label), "result")?;
        }
        if let Some(party) = &room.party {
            require(party.playlist.len() <= MAX_PARTY_MATCHES.into(), "party")?;
            require(party.scores.len() <= MAX_MEMBERS, "party")?;
        }
        let Some(result) = &room.result else { return Ok(()) };
        let labels =
            (result.standings.iter().flat_map(|s| s.bot.iter().chain(&s.team_name).chain(&s.kit)))
                .chain([&result.mode, &result.map]);
        require(result.standings.len() <= 2 * MAX_SEATS, "result")?;
        require(result.standings.iter().all(|standing| is_name(&standing.name)), "name")?;
        require(labels.chain(&result.winner_name).all(is_label), "result")
    }
}
