//! A room: who is in it, what they will play, and how far along they are.

mod ballot;
mod cards;
mod couch;
mod defaults;
mod flow;
mod lobby;
mod migration;
mod mode_choices;
mod moderation;
mod palettes;
mod party;
mod requests;
mod result;
mod roster;
mod rounds;
mod run;
mod settings;
mod slot;
mod teams;
mod warm_up;

use bankshot_content::{
    Appearance, BotSkill, Card, CardStack, Content, Id, Kit, MAX_SEATS, Mode, Palette,
    TICKS_PER_SECOND,
};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

pub use self::{
    ballot::BALLOT_MAPS,
    couch::GuestRefused,
    defaults::RoomDefaults,
    mode_choices::ModeChoices,
    moderation::{MAX_CHAT_CHARS, MAX_RECENT_BANS},
    requests::RoomRequest,
    result::{FinalShot, MatchResult, OrbPlace, RoundResult, Standing},
    roster::RoomFull,
    settings::{SettingChange, Settings},
    slot::{CouchFull, CouchSlot, PerSlot},
};
use crate::{MapChoice, PlayerId, Scoreboard, Side, Team, Tick};

pub const MAX_SPECTATORS: usize = 8;
pub const MAX_MEMBERS: usize = MAX_SEATS + MAX_SPECTATORS;
/// How many departed members are remembered: for the shots that they left in flight, and in case they return.
pub const MAX_DEPARTED: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Lobby,
    Countdown,
    Play,
    /// Between two rounds: the standing is shown, and cards are taken.
    Intermission,
    FinalShot,
    Results,
}

/// What a person chooses about themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerProfile {
    pub name: String,
    /// An appearance's id. One that the host lacks is replaced.
    pub appearance: String,
    /// A palette's id. With none, or one that the host lacks, the appearance's own is meant.
    pub palette: String,
}

impl PlayerProfile {
    /// With no more text than a host could use, so that it is sure to fit in a message.
    pub fn cut(mut self) -> Self {
        /// Room for the longest id, in any script.
        const MAX_BYTES: usize = 256;
        for text in [&mut self.name, &mut self.appearance, &mut self.palette] {
            text.truncate(text.floor_char_boundary(MAX_BYTES));
        }
        self
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    /// The start of a person's public key, which stays the same when they leave and come back.
    pub fingerprint: [u8; 8],
    /// For a guest: whose connection and key they share, and their place on that couch.
    pub guest_of: Option<(PlayerId, CouchSlot)>,
    /// For someone whose phone is only a controller: on whose screen they watch their orb.
    pub screen_of: Option<PlayerId>,
    /// Visible, and unique in the room.
    pub name: String,
    pub appearance: Id<Appearance>,
    pub palette: Id<Palette>,
    /// A bot's skill; `None` for a person.
    pub bot: Option<Id<BotSkill>>,
    /// A bot that is there only for this match: to even the teams, or as the only rival.
    pub is_filler: bool,
    /// Otherwise they are a spectator.
    pub is_seated: bool,
    /// A spectator by choice, who is not given a seat that comes free.
    pub wants_to_watch: bool,
    pub team: Option<Team>,
    /// Otherwise they may be moved, to even the people on the teams.
    pub has_chosen_team: bool,
    /// The kit that they asked for. [`Room::kit_of`] gives the one that they get.
    pub kit: Option<Id<Kit>>,
    /// Those that they have taken in this match.
    pub cards: CardStack,
    /// The cards of which they have yet to take one.
    pub offer: Vec<Id<Card>>,
    pub is_ready: bool,
    pub is_warming_up: bool,
    /// Of those who wait for a seat, the lowest is next.
    pub queue_number: u32,
    /// When the seat of someone who lost their connection stops being held.
    pub away_until: Option<Tick>,
    /// When the seat of someone who keeps the lobby waiting is freed.
    pub unready_until: Option<Tick>,
    pub skips_final_shot: bool,
    /// An index into the room's ballot.
    pub vote: Option<u8>,
    /// Whom they vote to send away.
    pub kick_vote: Option<PlayerId>,
    /// The tally since they first joined.
    pub wins: u32,
    pub total_points: i32,
}

impl Member {
    pub fn is_away(&self) -> bool {
        self.away_until.is_some()
    }

    /// A person whose connection is up.
    pub fn is_present(&self) -> bool {
        self.bot.is_none() && !self.is_away()
    }

    pub fn side(&self) -> Side {
        Side::of(self.id, self.team)
    }
}

/// One host's time in charge of a room. No two have the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct HostEpoch {
    /// How many takeovers led to it.
    pub generation: u32,
    /// The last tick that its host took over from the one before.
    pub inherited_tick: Tick,
    successor: PlayerId,
}

/// A ban, as players see it. The host has the whole key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecentBan {
    pub fingerprint: [u8; 8],
    pub name: String,
}

/// How the present match stands, apart from the round in hand. Each round has a fresh `World`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rounds {
    /// The sum of those that are over. It has those who have left too.
    pub totals: Scoreboard,
    pub team_wins: [u8; 2],
    /// How long they were played for.
    pub ticks: u32,
    pub last: Option<RoundResult>,
    /// The round in hand, or else the last, has outrun its clock.
    pub is_sudden_death: bool,
    draws_running: u8,
}

/// A playlist of short matches, with points for each place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub playlist: Vec<Id<Mode>>,
    /// How many of those have their result.
    pub played: u8,
    /// Best first.
    pub scores: Vec<PartyScore>,
    /// What the room goes back to.
    lobby_settings: Settings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyScore {
    pub player: PlayerId,
    pub points: u16,
    /// Those of them from the last match.
    pub gained: u16,
    /// The matches that they won, which break a tie.
    pub wins: u8,
}

/// Everything about a room that changes seldom. Clients get all of it whenever it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub phase: Phase,
    /// The tick at whose end the phase began.
    pub phase_started: Tick,
    /// The phase's last tick, unless something ends it sooner. The lobby has none.
    pub phase_ends: Option<Tick>,
    pub settings: Settings,
    /// How many people the lobby waits for. With 0, bots play by themselves.
    pub min_people: u8,
    /// Whether anyone has the host's controls. A dedicated host may keep them to itself.
    pub has_leader: bool,
    /// The maps that follow each other unless a vote says otherwise. With none, any map can be
    /// voted for, and the same one stays.
    pub rotation: Vec<MapChoice>,
    /// How far along the rotation the room is. A map may be in it more than once.
    rotation_index: usize,
    /// It was opened by a dedicated host, for whom any member who hosts it only stands in.
    pub is_dedicated: bool,
    /// Differs each time that a dedicated host opens this room afresh.
    pub opening_id: u64,
    /// The member on whose machine the room runs. A dedicated host is none.
    pub host: Option<PlayerId>,
    pub epoch: HostEpoch,
    /// Nobody new gets in.
    pub is_locked: bool,
    /// What an invite must hold, once the first invite has been replaced. Until then it is 0.
    pub invite_password: u64,
    /// Whom the host's controls were passed to.
    passed_controls: Option<PlayerId>,
    /// The bans that the leader can lift, oldest first.
    pub recent_bans: Vec<RecentBan>,
    /// How many have been banned or voted out.
    pub expulsions: u32,
    /// In order of arrival.
    pub members: Vec<Member>,
    pub departed: Vec<Member>,
    /// Goes up whenever all in the arena starts afresh, as with each round.
    pub resets: u32,
    /// The tick at whose end the first countdown of the present or the last match began.
    pub match_started: Tick,
    pub rounds: Rounds,
    pub party: Option<Party>,
    /// Nobody is kept waiting by this room's results, so they stay until someone votes.
    pub is_offline: bool,
    /// For the room's own draws: maps, cards and playlists.
    pub seed: u64,
    /// The maps that rounds and parties have drawn lately, and so will not draw next.
    drawn_maps: Vec<MapChoice>,
    pub matches_played: u32,
    /// The last finished match's.
    pub result: Option<MatchResult>,
    pub final_shot: Option<FinalShot>,
    pub best_shot: Option<FinalShot>,
    /// The maps to vote on in the results. The first is a rematch.
    pub ballot: Vec<MapChoice>,
    /// The skills of the bots that have given their seats up. They return in a lobby that has seats.
    benched_bots: Vec<Id<BotSkill>>,
    /// Since when some in the lobby have been kept waiting by those who are not ready.
    waiting_since: Option<Tick>,
    /// The match began with rivals, so the last one left wins it by forfeit.
    began_with_rivals: bool,
    next_id: u32,
}

impl Room {
    pub fn new(settings: Settings, min_people: u8) -> Self {
        Self {
            phase: Phase::Lobby,
            phase_started: 0,
            phase_ends: None,
            settings,
            min_people,
            has_leader: true,
            rotation: Vec::new(),
            rotation_index: 0,
            is_dedicated: false,
            opening_id: 0,
            host: None,
            epoch: HostEpoch::default(),
            is_locked: false,
            invite_password: 0,
            passed_controls: None,
            recent_bans: Vec::new(),
            expulsions: 0,
            members: Vec::new(),
            departed: Vec::new(),
            resets: 0,
            match_started: 0,
            rounds: Rounds::default(),
            party: None,
            is_offline: false,
            seed: 0,
            drawn_maps: Vec::new(),
            matches_played: 0,
            result: None,
            final_shot: None,
            best_shot: None,
            ballot: Vec::new(),
            benched_bots: Vec::new(),
            waiting_since: None,
            began_with_rivals: false,
            next_id: 0,
        }
    }

    /// Another each time.
    fn rng(&mut self) -> Rng {
        let mut rng = Rng::with_seed(self.seed);
        self.seed = rng.u64(..);
        rng.fork()
    }

    /// Everyone who has been in the room so far has a lower id than this.
    pub fn next_player(&self) -> PlayerId {
        PlayerId(self.next_id)
    }

    /// Whether any person has a place, even one that is only being held.
    pub fn has_people(&self) -> bool {
        self.members.iter().any(|member| member.bot.is_none())
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    fn member_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    /// A member, or someone who left a short while ago.
    pub fn anyone(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().chain(&self.departed).find(|member| member.id == id)
    }

    pub fn name_of(&self, id: PlayerId) -> &str {
        self.anyone(id).map_or("Someone", |member| &member.name)
    }

    pub fn seated(&self) -> impl DoubleEndedIterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.is_seated)
    }

    /// The people whose connection is up, seated or not.
    pub fn present(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.is_present())
    }

    pub fn is_away(&self, id: PlayerId) -> bool {
        self.member(id).is_some_and(Member::is_away)
    }

    /// The people who are present and have a connection of their own: one for each machine.
    pub fn present_owners(&self) -> impl Iterator<Item = &Member> + Clone {
        self.present().filter(|person| person.guest_of.is_none())
    }

    /// The fewer of the mode's seats and the map's.
    pub fn seats(&self, content: &Content) -> usize {
        content.modes[self.settings.mode].seats.min(self.settings.map.seats(content))
    }

    /// The kit that a member spawns with, where kits are on. Bots take the offered ones in turn.
    pub fn kit_of(&self, member: &Member, content: &Content) -> Option<Id<Kit>> {
        if !self.settings.offers_kits(content) {
            return None;
        }
        let mut offered = content.offered_kits();
        if member.bot.is_some() {
            let count = offered.clone().count();
            return offered.nth((member.id.0 as usize).checked_rem(count)?);
        }
        let mut wishes = member.kit.into_iter().chain(content.tuning.defaults.kit);
        wishes.find(|&wish| offered.clone().any(|kit| kit == wish)).or_else(|| offered.next())
    }

    /// Whether anyone is moving and shooting while the lobby waits.
    pub fn is_warming_up(&self) -> bool {
        self.present().any(|person| person.is_seated && person.is_warming_up)
    }

    fn may_outrun_clock(&self) -> bool {
        self.settings.sudden_death && !self.rounds.is_sudden_death
    }

    /// Whether orbs move and fire in `tick`, as far as this state can tell.
    pub fn is_live(&self, tick: Tick) -> bool {
        let has_ended = self.phase_ends.is_some_and(|last| tick > last);
        match self.phase {
            Phase::Countdown => has_ended,
            Phase::Play => !has_ended || self.may_outrun_clock(),
            Phase::Lobby => self.is_warming_up(),
            _ => false,
        }
    }

    /// What the clock reads at `time`, in ticks. In play it runs at the game's speed.
    pub fn seconds_left(&self, time: f64) -> Option<f32> {
        let speed = if self.phase == Phase::Play { self.settings.speed().factor() } else { 1.0 };
        let ticks = (self.phase_ends? as f64 - time).max(0.0) * f64::from(speed);
        Some((ticks / f64::from(TICKS_PER_SECOND)) as f32)
    }
}
