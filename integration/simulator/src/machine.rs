//! One simulated player's machine: a real client, driver and executor, with a clock and a frame rate.

use std::{ops::RangeInclusive, time::Duration};

use bankshot_actor_tests::harness::key_of;
use bankshot_client::{Autopilot, Client, Event, Status, View};
use bankshot_host::{Pacing, RoomHandle};
use bankshot_link::{LinkFaults, PeerKey};
use bankshot_rules::{
    CouchSlot, Input, MatchResult, MoveStick, PerSlot, PlayerId, PlayerProfile, RoomNotice,
    RoomRequest, Tick,
};
use bankshot_session::{CommandExecutor, LinkEvent, Role, SessionDriver};
use fastrand::Rng;
use glam::Vec2;

use super::{
    ClientConditions, Scenario,
    connection::SimulatedConnection,
    host_log::{HostId, host_of},
    prediction_sample::PredictionSample,
};

const TICKS_PER_SAMPLE: Tick = 15;

pub enum InputSource {
    Auto(Box<Autopilot>),
    /// This input in every frame. A press is made once.
    Manual(Input),
}

impl InputSource {
    fn drive(&mut self, client: &mut Client) -> Input {
        match self {
            // It stops voting and readying, so that no second match begins before everyone has the first result.
            Self::Auto(_) if client.room().is_some_and(|room| room.result.is_some()) => {
                Input::default()
            }
            Self::Auto(autopilot) => autopilot.drive(client).unwrap(),
            Self::Manual(input) => std::mem::replace(input, input.without_presses()),
        }
    }
}

/// With the nearest movement that four keys can make.
fn with_keys(input: Input) -> Input {
    let wanted = input.movement.direction();
    let keys = Vec2::select(wanted.abs().cmpgt(Vec2::splat(0.38)), wanted.signum(), Vec2::ZERO);
    Input { movement: MoveStick::new(keys), ..input }
}

/// What a client was told while one link lasted.
#[derive(Debug)]
pub(super) struct LinkLog {
    /// Everyone who was on its couch.
    pub(super) couch: PerSlot<Option<PlayerId>>,
    /// Which of the room's hosts it was with.
    pub(super) host: HostId,
    /// From its first snapshot to its last.
    pub(super) ticks: RangeInclusive<Tick>,
    pub(super) events: Vec<Event>,
    pub(super) samples: Vec<PredictionSample>,
    furthest: Tick,
}

/// What the snapshots of one frame did.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reconciliation {
    pub(super) confirmed: Tick,
    pub(super) predicted: Tick,
    pub(super) correction: f32,
}

pub struct ClientMachine {
    pub driver: SessionDriver,
    pub pilot: InputSource,
    /// One for each guest, in the order of their slots.
    pub guests: Vec<InputSource>,
    pub line: ClientConditions,
    pub result: Option<MatchResult>,
    /// Each picture drawn, with the newest tick that was confirmed by then.
    pub pictures: Vec<(Tick, View)>,
    /// The size of each snapshot that the host sent, with the time.
    pub snapshots_sent: Vec<(Duration, usize)>,
    /// Its machine has been switched off.
    pub(super) is_dead: bool,
    pub(super) executor: CommandExecutor,
    pub(super) key: PeerKey,
    pub(super) link_logs: Vec<LinkLog>,
    pub(super) reconciliations: Vec<Reconciliation>,
    /// The connections that it has dialed.
    pub(super) connections: Vec<SimulatedConnection>,
    pub(super) next_frame: Duration,
    index: usize,
    keeps_pictures: bool,
    is_in_room: bool,
}

impl ClientMachine {
    pub(super) fn new(index: usize, scenario: &Scenario, rng: &mut Rng) -> Self {
        let line = scenario.lines[index].clone();
        let name = format!("Client {}", index + 1);
        let key = key_of(&name);
        let profile = PlayerProfile { name, ..PlayerProfile::default() };
        let is_host = index == 0 && scenario.room.dedicated.is_none();
        let role = if is_host { Role::host() } else { Role::guest() };
        let mut driver = SessionDriver::new(role, profile, LinkFaults::default(), 0);
        // The last has to download the content.
        if index + 1 < scenario.lines.len() {
            driver.client.set_own_content(scenario.room.content.clone());
        }
        let mut pilot =
            |slot| InputSource::Auto(Box::new(Autopilot::new("normal", rng.u64(..)).in_slot(slot)));
        Self {
            driver,
            executor: CommandExecutor::new(
                is_host.then(|| RoomHandle::open(scenario.room.clone())),
                key,
                Pacing::Stepped,
                scenario.seed ^ (index as u64) << 32,
            ),
            pilot: pilot(CouchSlot::OWNER),
            guests: CouchSlot::GUESTS.into_iter().take(line.guests).map(pilot).collect(),
            line,
            result: None,
            pictures: Vec::new(),
            snapshots_sent: Vec::new(),
            is_dead: false,
            key,
            link_logs: Vec::new(),
            reconciliations: Vec::new(),
            connections: Vec::new(),
            next_frame: Duration::from_micros(rng.u64(..16_667)),
            index,
            keeps_pictures: scenario.keeps_pictures,
            is_in_room: false,
        }
    }

    pub fn client(&self) -> &Client {
        &self.driver.client
    }

    pub fn me(&self) -> PlayerId {
        self.client().me().expect("a room")
    }

    pub fn couch(&self) -> PerSlot<Option<PlayerId>> {
        self.client().room().expect("a room").couch(self.me())
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.link_logs.iter().flat_map(|log| &log.events)
    }

    /// Whether it is in the room of this host, and hears from it.
    pub(super) fn is_with(&self, host: HostId) -> bool {
        let is_electing = matches!(self.driver.role(), Role::Electing(_));
        let is_in_room = *self.client().status() == Status::InRoom;
        is_in_room && !is_electing && self.client().room().map(host_of) == Some(host)
    }

    pub(super) fn has_given_up(&self) -> bool {
        matches!(self.client().status(), Status::Ended(_))
    }

    pub(super) fn handle_event(&mut self, event: LinkEvent, now: Duration) {
        self.driver.handle_event(event, self.local(now));
    }

    /// What its own clock reads.
    fn local(&self, now: Duration) -> Duration {
        now.mul_f64(self.line.clock_rate)
    }

    pub(super) fn carry_packets(&mut self, now: Duration) {
        for connection in &mut self.connections {
            connection.carry_packets(now, |bytes| self.snapshots_sent.push((now, bytes)));
        }
        self.connections.retain(|connection| !connection.is_over());
    }

    pub(super) fn run_frame(&mut self) {
        let now = self.next_frame;
        let before = self.client().stats();
        self.next_frame += Duration::from_secs(1) / self.line.frames_per_second;
        self.carry_packets(now);
        self.driver.receive(self.local(now));
        let stats = self.client().stats();
        if stats.confirmed_tick != before.confirmed_tick {
            let correction = (stats.meters_corrected - before.meters_corrected) as f32;
            self.reconciliations.push(Reconciliation {
                confirmed: stats.confirmed_tick,
                predicted: stats.predicted_tick,
                correction,
            });
        }
        let mut pilots = std::iter::once(&mut self.pilot).chain(&mut self.guests);
        let inputs = PerSlot::from_fn(|_| {
            let drive = |it: &mut InputSource| it.drive(&mut self.driver.client);
            let input = pilots.next().map(drive).unwrap_or_default();
            if self.line.moves_by_keys { with_keys(input) } else { input }
        });
        self.driver.update(self.local(now), inputs);
        self.carry_packets(now);
        self.update_link_log();
        if self.keeps_pictures && self.is_in_room {
            self.pictures.extend(self.client().view().map(|view| (stats.confirmed_tick, view)));
        }
    }

    /// The clients take the kits in turn.
    fn choose_kit(&mut self) {
        let Some(view) = self.client().view() else { return };
        let kit = view.content().offered_kits().collect::<Vec<_>>();
        self.driver.client.request(RoomRequest::Kit(kit[self.index % kit.len()]));
    }

    /// Asks for the seats that the room does not have already.
    fn bring_guests(&mut self) {
        let couch = self.couch();
        for &slot in
            CouchSlot::GUESTS[..self.guests.len()].iter().filter(|&&it| couch[it].is_none())
        {
            self.driver.client.add_guest(slot, PlayerProfile::default());
        }
    }

    /// Someone who first gets in after the match is shown its result, but is told of none.
    fn note_a_match_that_it_missed(&mut self) {
        let Some(result) = self.client().room().and_then(|room| room.result.clone()) else {
            return;
        };
        if result.standings.iter().all(|standing| standing.score.player != self.me()) {
            self.result = Some(result);
        }
    }

    fn update_link_log(&mut self) {
        let stats = self.client().stats();
        self.is_in_room = *self.client().status() == Status::InRoom;
        // A link may begin and end within one frame, so the status does not tell.
        let is_known = |host: &HostId| {
            self.link_logs
                .last()
                .is_some_and(|log| (log.host, *log.ticks.start()) == (*host, stats.joined_tick))
        };
        if let Some(host) = self.client().room().map(host_of).filter(|host| !is_known(host)) {
            self.link_logs.push(LinkLog {
                couch: PerSlot::default(),
                host,
                ticks: stats.joined_tick..=stats.joined_tick,
                events: Vec::new(),
                samples: Vec::new(),
                furthest: 0,
            });
            self.note_a_match_that_it_missed();
            self.choose_kit();
            self.bring_guests();
        }
        let couch = self.client().me().map(|_| self.couch());
        let Some((log, couch)) = self.link_logs.last_mut().zip(couch) else { return };
        log.couch = couch;
        log.furthest = log.furthest.max(stats.predicted_tick);
        let confirmed = stats.confirmed_tick;
        let is_due = |last: &PredictionSample| confirmed >= last.confirmed + TICKS_PER_SAMPLE;
        // Once the link is lost, the picture stands still.
        if self.is_in_room && log.samples.last().is_none_or(is_due) {
            let predicted = self.driver.client.frame();
            log.samples.extend(predicted.map(|predicted| PredictionSample {
                confirmed,
                furthest: log.furthest,
                predicted,
            }));
        }
        log.ticks = *log.ticks.start()..=stats.confirmed_tick;
        for event in self.driver.client.take_events() {
            if let Event::Room(RoomNotice::Result(result)) = &event {
                self.result = Some(result.clone());
            }
            log.events.push(event);
        }
    }
}
