//! What `admin status` shows.

use std::{fmt, net::SocketAddr};

use bankshot_link::PathKind;
use bankshot_rules::Phase;
use serde::{Deserialize, Serialize};

use crate::{control::RoomView, metrics::state_of};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Status {
    pub(super) version: String,
    pub(super) pid: u32,
    pub(super) uptime_seconds: u64,
    pub(super) draining: bool,
    pub(super) metrics: Option<SocketAddr>,
    pub(super) rooms: Vec<RoomStatus>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct RoomStatus {
    room: u32,
    code: Option<String>,
    ticket: String,
    phase: Phase,
    mode: String,
    map: String,
    locked: bool,
    matches_played: u32,
    players: Vec<PlayerStatus>,
}

#[derive(Debug, Serialize, Deserialize)]
struct PlayerStatus {
    name: String,
    /// A guest has that of the machine that they share.
    key: Option<String>,
    state: String,
    has_controls: bool,
    ping_ms: Option<u64>,
    relayed: Option<bool>,
}

impl RoomStatus {
    /// There is none before the room's first tick, or once it has closed.
    pub(super) async fn of(view: &RoomView) -> Option<Self> {
        let frame = view.frame()?;
        let known = view.handle.known_players().await.ok()?;
        let (room, content) = (&frame.room, &frame.stage.content);
        let players = room.members.iter().map(|member| {
            let machine = known.iter().find(|it| it.player == room.owner_of(member.id));
            let route = machine.and_then(|machine| machine.route);
            PlayerStatus {
                name: member.name.clone(),
                key: machine.map(|machine| machine.key.to_string()),
                state: state_of(member).to_owned(),
                has_controls: room.leader() == Some(member.id),
                ping_ms: route.map(|route| route.round_trip.as_millis() as u64),
                relayed: route.map(|route| route.path == PathKind::Relayed),
            }
        });
        let invite = view.invite.borrow().clone();
        Some(Self {
            room: view.number,
            code: invite.code.map(|code| code.to_string()),
            ticket: invite.ticket.to_string(),
            phase: room.phase,
            mode: content.modes[room.settings.mode].id().to_owned(),
            map: room.settings.map.id(content),
            locked: room.is_locked,
            matches_played: room.matches_played,
            players: players.collect(),
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { version, pid, uptime_seconds: seconds, .. } = self;
        write!(f, "Bankshot {version}, process {pid}, ")?;
        write!(f, "up for {}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)?;
        if self.draining {
            write!(f, ", draining")?;
        }
        if self.rooms.is_empty() {
            write!(f, "\nNo room is open")?;
        }
        self.rooms.iter().try_for_each(|room| write!(f, "\n{room}"))
    }
}

impl fmt::Display for RoomStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { room, mode, map, .. } = self;
        let phase = match self.phase {
            Phase::Lobby => "in the lobby",
            Phase::Countdown => "counting down",
            Phase::Play | Phase::Intermission => "playing",
            Phase::FinalShot | Phase::Results => "showing results",
        };
        write!(f, "Room {room}: {mode} on {map}, {phase}")?;
        if self.locked {
            write!(f, ", locked")?;
        }
        if let Some(code) = &self.code {
            write!(f, ", code {code}")?;
        }
        for player in &self.players {
            let key = player.key.as_deref().unwrap_or_default();
            let ping = player.ping_ms.map(|ms| format!("{ms} ms")).unwrap_or_default();
            let controls = if player.has_controls { "controls" } else { "" };
            // The name is last, where it cannot pass for another column.
            write!(f, "\n  {key:12.12}  {:8}  {ping:>7}  {controls:8}  ", player.state)?;
            f.write_str(&player.name)?;
        }
        Ok(())
    }
}
