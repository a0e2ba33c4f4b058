//! The lines that `host`, `join`, `simulate` and `replay` print about a match.

use std::sync::Arc;

use bankshot_client::{Event, View};
use bankshot_content::{Content, ObjectAction};
use bankshot_rules::{
    DroneContact, DroneContactResult, Frame, HostEvent, Kill, MatchResult, ObjectEvent, Party,
    PartyScore, Phase, RamResult, Room, RoomNotice, RoundResult, Score, Standing, Tick, notices,
};
use glam::Vec2;
use serde::Serialize;

use crate::runs::RunSummary;

/// One line of output. Its JSON form is offered to scripts: fields may be added, never changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum ReportLine {
    Ready {
        ticket: String,
        code: String,
        link: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        web_link: Option<String>,
    },
    Joined {
        player: String,
    },
    Left {
        player: String,
    },
    Disconnected {
        player: String,
    },
    Reconnected {
        player: String,
    },
    HostChanged {
        player: String,
    },
    Chat {
        player: String,
        text: String,
        /// Only the player's team was told.
        team: bool,
    },
    /// From whoever runs a dedicated host.
    Message {
        text: String,
    },
    Phase {
        phase: Phase,
        tick: Tick,
    },
    Kill {
        tick: Tick,
        killer: String,
        victim: String,
        weapon: String,
        bounces: u8,
        points: i32,
        called: bool,
        deflected: bool,
    },
    Round {
        tick: Tick,
        began: Tick,
        number: u16,
        map: String,
        winner: Option<String>,
    },
    Card {
        player: String,
        card: String,
    },
    SuddenDeath,
    Party {
        /// Best first.
        players: Vec<PartyLine>,
    },
    Capture {
        tick: Tick,
        player: String,
        /// What they did, in words.
        #[serde(skip)]
        report: String,
    },
    Wave {
        number: u16,
    },
    /// A drone took someone out.
    Downed {
        victim: String,
        drone: String,
    },
    FinalShot {
        killer: String,
        victim: String,
        bounces: u8,
        path: Vec<Vec2>,
        /// The indices of the points that it reached by teleporter.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        jumps: Vec<u16>,
    },
    Result {
        mode: String,
        map: String,
        winner: Option<String>,
        players: Vec<PlayerLine>,
        #[serde(skip_serializing_if = "Option::is_none")]
        run: Option<RunSummary>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerLine {
    pub name: String,
    pub bot: Option<String>,
    pub team: Option<String>,
    pub score: i32,
    pub kills: u32,
    pub bank_kills: u32,
    pub deaths: u32,
    pub shots: u32,
    pub hits: u32,
    /// They went before the end.
    pub left: bool,
    pub kit: Option<String>,
    pub rounds: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PartyLine {
    pub name: String,
    /// From 1. Those who are level share one.
    pub place: usize,
    pub points: u16,
    pub wins: u8,
}

impl ReportLine {
    /// What a client's events tell.
    pub fn from_events(events: &[Event], view: &View) -> Vec<Self> {
        events.iter().flat_map(|it| Self::from_event(it, &view.room, view.content())).collect()
    }

    pub fn from_event(event: &Event, room: &Room, content: &Content) -> Vec<Self> {
        match event {
            Event::Killed { kill, .. } => Vec::from_iter(Self::kill(kill, room, content)),
            &Event::Object { tick, event } => {
                Vec::from_iter(Self::capture(tick, event, room, content))
            }
            &Event::Wave { number } => vec![Self::Wave { number }],
            Event::Drone { strike, .. } => Vec::from_iter(Self::downed(strike, room, content)),
            &Event::Chat { from, ref text, is_for_team: team } => {
                vec![Self::Chat { player: room.name_of(from).to_owned(), text: text.clone(), team }]
            }
            Event::Announcement(text) => vec![Self::Message { text: text.clone() }],
            Event::Room(notice) => Self::from_notice(notice.clone(), room, content),
            _ => Vec::new(),
        }
    }

    fn kill(kill: &Kill, room: &Room, content: &Content) -> Option<Self> {
        (!room.was_warm_up(kill.tick)).then(|| Self::Kill {
            tick: kill.tick,
            killer: room.name_of(kill.killer).to_owned(),
            victim: room.name_of(kill.victim).to_owned(),
            weapon: content.weapons[kill.weapon].id().to_owned(),
            bounces: kill.bounces,
            points: kill.points,
            called: kill.feats.is_called,
            deflected: kill.feats.is_deflected,
        })
    }

    fn capture(tick: Tick, event: ObjectEvent, room: &Room, content: &Content) -> Option<Self> {
        if event.action != ObjectAction::Captured {
            return None;
        }
        let report = content.objects[event.kind].caption("report").unwrap_or("scored").to_owned();
        Some(Self::Capture { tick, player: room.name_of(event.player?).to_owned(), report })
    }

    fn downed(strike: &DroneContact, room: &Room, content: &Content) -> Option<Self> {
        (strike.struck == DroneContactResult::Rammed(RamResult::Fatal)).then(|| Self::Downed {
            victim: room.name_of(strike.player).to_owned(),
            drone: content.drones[strike.kind].id().to_owned(),
        })
    }

    fn from_notice(notice: RoomNotice, room: &Room, content: &Content) -> Vec<Self> {
        let final_shot = room.final_shot.as_ref().map(|shot| Self::FinalShot {
            killer: room.name_of(shot.killer).to_owned(),
            victim: room.name_of(shot.victim).to_owned(),
            bounces: shot.path.bounces,
            path: shot.path.points.clone(),
            jumps: shot.path.jumps.clone(),
        });
        let line = match notice {
            RoomNotice::Joined(member) => Self::Joined { player: member.name },
            RoomNotice::Left(member) => Self::Left { player: member.name },
            RoomNotice::WentAway(member) => Self::Disconnected { player: member.name },
            RoomNotice::Reconnected(member) => Self::Reconnected { player: member.name },
            RoomNotice::HostChanged(member) => Self::HostChanged { player: member.name },
            RoomNotice::Phase { phase, tick } => Self::Phase { phase, tick },
            RoomNotice::Result(result) => Self::result(result),
            RoomNotice::RoundOver(RoundResult {
                number, began, ended, map, winner_name, ..
            }) => Self::Round { tick: ended, began, number, map, winner: winner_name },
            RoomNotice::CardTaken { player, card } => Self::Card {
                player: room.name_of(player).to_owned(),
                card: content.cards[card].id().to_owned(),
            },
            RoomNotice::SuddenDeath => Self::SuddenDeath,
            RoomNotice::PartyOver(party) => Self::party(&party, room),
            RoomNotice::LeaderChanged(_)
            | RoomNotice::KickVote { .. }
            | RoomNotice::InviteReplaced => {
                return Vec::new();
            }
        };
        match (line, final_shot) {
            (line @ Self::Phase { phase: Phase::FinalShot, .. }, Some(shot)) => vec![line, shot],
            (line, _) => vec![line],
        }
    }

    fn party(party: &Party, room: &Room) -> Self {
        let line = |score: &PartyScore| PartyLine {
            name: room.name_of(score.player).to_owned(),
            place: party.place_of(score) + 1,
            points: score.points,
            wins: score.wins,
        };
        Self::Party { players: party.scores.iter().map(line).collect() }
    }

    fn result(result: MatchResult) -> Self {
        let run = RunSummary::of(&result);
        let players = result.standings.into_iter().map(|standing| {
            let Standing { name, bot, team_name: team, has_left: left, kit, .. } = standing;
            let Score { points: score, kills, bank_kills, deaths, shots, hits, rounds, .. } =
                standing.score;
            PlayerLine {
                name,
                bot,
                team,
                score,
                kills,
                bank_kills,
                deaths,
                shots,
                hits,
                left,
                kit,
                rounds,
            }
        });
        let MatchResult { mode, map, winner_name: winner, .. } = result;
        Self::Result { mode, map, winner, players: players.collect(), run }
    }
}

/// Turns a host's frames into the same lines that its clients print.
#[derive(Debug, Default)]
pub struct FrameReporter {
    room: Option<Arc<Room>>,
    wave: u16,
}

impl FrameReporter {
    pub fn lines(&mut self, frame: &Frame) -> Vec<ReportLine> {
        let Frame { room, stage, .. } = frame;
        let line = |host_event: &HostEvent| match *host_event {
            HostEvent::Object(event) => {
                ReportLine::capture(frame.tick, event, room, &stage.content)
            }
            HostEvent::Drone(strike) => ReportLine::downed(&strike, room, &stage.content),
            _ => ReportLine::kill(&host_event.kill(frame.tick)?, room, &stage.content),
        };
        let mut lines: Vec<_> = frame.host_events.iter().filter_map(line).collect();
        let number = frame.scoreboard.run.wave;
        if number > std::mem::replace(&mut self.wave, number) {
            lines.push(ReportLine::Wave { number });
        }
        if self.room.as_ref().is_none_or(|known| !Arc::ptr_eq(known, room)) {
            let changes = notices(self.room.replace(room.clone()).as_deref(), room);
            lines.extend(
                changes
                    .into_iter()
                    .flat_map(|it| ReportLine::from_notice(it, room, &stage.content)),
            );
        }
        lines
    }
}
