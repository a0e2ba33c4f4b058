//! A room that never closes. People come and go, and play match after match of every mode.

use std::{sync::Arc, time::Duration};

use bankshot_client::{Autopilot, Event, Status};
use bankshot_content::{Content, TICKS_PER_SECOND};
use bankshot_host::{IncomingClient, Pacing, RoomHandle};
use bankshot_link::{Link, LinkFaults};
use bankshot_replay::Recorder;
use bankshot_rules::{
    Angle, Frame, Input, MoveStick, Phase, PlayerId, PlayerProfile, Room, RoomNotice, RoomRequest,
    SettingChange, Settings, Tick, World,
};
use bankshot_session::{LinkEvent, Role, SessionCommand, SessionDriver};
use bankshot_wire::{Checkpoint, Succession, Successor};
use glam::Vec2;
use tokio::runtime::{Builder, Runtime};

use crate::scripted_client::{ScriptedClient, key};

const SECOND: Tick = TICKS_PER_SECOND as Tick;
const MOST_PUPPETS: usize = 5;
/// Someone comes or goes about this often.
const TURNOVER: Tick = 40 * SECOND;
const BETWEEN_VISITS: Tick = 600 * SECOND;

/// What has happened so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoomTotals {
    pub matches: u32,
    pub kills: u64,
    pub arrivals: u32,
    /// Matches that a real client played, and whose result it had right.
    pub visits: u32,
}

pub struct LongRunningRoom {
    runtime: Runtime,
    driver: RoomDriver,
}

struct RoomDriver {
    room: RoomHandle,
    frame: Arc<Frame>,
    recorder: Recorder,
    /// Each with its number.
    clients: Vec<(u32, ScriptedClient)>,
    last_gone: u32,
    visitor: Option<(SessionDriver, Autopilot)>,
    rng: fastrand::Rng,
    totals: RoomTotals,
}

impl LongRunningRoom {
    /// A room with one bot, which has run for this many ticks already.
    pub fn open_since(tick: Tick) -> Self {
        let content = Arc::new(Content::shipped());
        let mut room = Room::new(Settings::new(&content), 1);
        room.add_bot(room.settings.skill, &content);
        let world = World { tick, ..World::default() };
        let checkpoint = Checkpoint {
            content,
            room,
            world,
            succession: Succession::default(),
            bans: Vec::new(),
            successor: Successor { player: PlayerId(u32::MAX), address: Vec::new() },
            is_handed_over: true,
        };
        let runtime = Builder::new_current_thread().build().expect("a runtime starts");
        let room = runtime.block_on(async { RoomHandle::resume(checkpoint, 1, Pacing::Stepped) });
        let frame = runtime.block_on(room.tick()).expect("the room runs");
        let (recorder, clients, last_gone, visitor, totals) = Default::default();
        let rng = fastrand::Rng::with_seed(1);
        let driver = RoomDriver { room, frame, recorder, clients, last_gone, visitor, rng, totals };
        Self { runtime, driver }
    }

    /// Lets this much of the room's time pass, and then the match in hand end.
    pub fn run(&mut self, minutes: u64) -> RoomTotals {
        let Self { runtime, driver } = self;
        let end = driver.frame.tick + minutes * 60 * SECOND;
        runtime.block_on(async {
            while driver.frame.tick < end || driver.frame.room.phase != Phase::Lobby {
                driver.tick().await;
            }
        });
        driver.totals
    }
}

impl RoomDriver {
    async fn tick(&mut self) {
        if self.rng.u64(..TURNOVER) == 0 {
            self.come_or_go().await;
        }
        self.pull_strings();
        self.visit().await;
        self.frame = self.room.tick().await.expect("the room runs");
        self.recorder.record((&*self.frame).into(), || 0);
        let Frame { host_events, room, world: World { tick, .. }, .. } = &*self.frame;
        self.totals.kills +=
            host_events.iter().filter_map(|host_event| host_event.kill(*tick)).count() as u64;
        self.totals.matches = room.matches_played;
    }

    /// Half of those who go say goodbye. Most who come are new, and the rest are the last to go.
    async fn come_or_go(&mut self) {
        let seat = self.rng.usize(..MOST_PUPPETS);
        if seat < self.clients.len() {
            let (number, client) = self.clients.remove(seat);
            self.last_gone = number;
            if self.rng.bool() {
                client.leave();
            }
        } else {
            self.totals.arrivals += 1;
            let number = if self.rng.u8(..4) == 0 { self.last_gone } else { self.totals.arrivals };
            self.clients.push((number, ScriptedClient::join(&self.room, number).await));
        }
    }

    fn pull_strings(&mut self) {
        let Frame { world: World { tick, .. }, room, stage, .. } = &*self.frame;
        let (content, rng) = (&stage.content, &mut self.rng);
        // Everyone asks, and the room heeds whoever has the controls.
        let requests = match room.phase {
            _ if (tick - room.phase_started) % SECOND != 1 => vec![],
            Phase::Lobby => {
                let mode = rng.choice(content.modes.ids().collect::<Vec<_>>()).expect("a mode");
                let weapon = rng.choice(content.weapons.ids().collect::<Vec<_>>()).expect("one");
                [
                    SettingChange::Mode(mode),
                    SettingChange::Weapon(weapon),
                    SettingChange::DurationSeconds(90),
                ]
                .map(RoomRequest::Set)
                .into_iter()
                .chain([RoomRequest::Ready(true)])
                .collect()
            }
            Phase::Results if tick - room.phase_started > 3 * SECOND => vec![RoomRequest::EndMatch],
            Phase::Results if !room.is_cooperative(content) => vec![RoomRequest::Vote(rng.u8(..3))],
            _ => vec![],
        };
        self.clients.retain_mut(|(number, client)| {
            for request in &requests {
                client.request(request.clone());
            }
            let phase = tick + Tick::from(*number) * 4099;
            let input = Input {
                movement: MoveStick::new(Vec2::from_angle((phase / 50 % 1000) as f32 * 2.4)),
                aim: Angle((phase * 331) as u16),
                fire_held: phase % 90 < 40,
                ..Input::default()
            };
            client.play(*tick, &[input])
        });
    }

    /// Now and then a real client comes for one match. It would notice a counter that has wrapped.
    async fn visit(&mut self) {
        let tick = self.frame.tick;
        if tick % BETWEEN_VISITS == SECOND && self.visitor.is_none() {
            let driver = SessionDriver::new(
                Role::guest(),
                PlayerProfile::default(),
                LinkFaults::default(),
                tick,
            );
            self.visitor = Some((driver, Autopilot::new("normal", tick)));
        }
        let Some((driver, pilot)) = &mut self.visitor else { return };
        let now = Duration::from_secs(tick) / TICKS_PER_SECOND;
        while let Some(SessionCommand::Dial(id, _)) = driver.poll_command() {
            let (link, ours) = Link::pair();
            let guest = IncomingClient::remote(key(u32::MAX), link);
            self.room.connect(guest).await.expect("the room runs");
            driver.handle_event(LinkEvent::Dialed(id, Ok(ours)), now);
        }
        driver.receive(now);
        let input = pilot.drive(&mut driver.client).expect("the skill is shipped");
        driver.update(now, input);
        let status = driver.client.status();
        assert!(matches!(status, Status::Joining | Status::InRoom), "tick {tick}: {status:?}");

        let is_result = |event: &Event| matches!(event, Event::Room(RoomNotice::Result(_)));
        if driver.client.take_events().iter().any(is_result) {
            let seen = driver.client.room().and_then(|room| room.result.as_ref());
            assert_eq!(seen, self.frame.room.result.as_ref(), "tick {tick}");
            driver.leave();
            self.visitor = None;
            self.totals.visits += 1;
        }
    }
}
