//! One stay in a room: a client, its links, and the thread that hosts or dials for it.
//!
//! Practice, hosting and joining differ only in what is at the far end of the link.

use std::{sync::Arc, time::Duration};

use bankshot_client::{Autopilot, Disconnect, Event, Stats, Status, View};
use bankshot_content::Content;
use bankshot_discovery::{InviteState, RoomCode};
use bankshot_link::{Faults, Route, Ticket, Worker};
use bankshot_rules::{Input, Notice, PerSlot, Phase, PlayerId, Profile, Request, Slot};
use flume::{Receiver, Sender};
use web_time::Instant;

use super::backend::Backend;
use super::messages::{FromBackend, KnownInvite, ToBackend};
use super::{Environment, Plan, Recorder, SessionError};
use crate::{Parting, Role, SessionCommand, SessionDriver};

const QUEUE: usize = 64;

/// Dropping it leaves the room, hands that on if it runs on this machine, and waits for the goodbyes
/// to go out.
pub struct Session {
    driver: SessionDriver,
    /// Taken only when the session is dropped.
    backend: Option<(Sender<ToBackend>, Worker)>,
    from_backend: Receiver<FromBackend>,
    environment: Arc<dyn Environment>,
    /// The session's own time, which stands still during a pause.
    now: Duration,
    last_update: Instant,
    is_paused: bool,
    is_offline: bool,
    invite: KnownInvite,
    better_room: Option<Plan>,
    skips_lobby: bool,
    autopilot: Option<Autopilot>,
    results_seen: u32,
    /// Only of a room that began elsewhere, or has gone there. A host records its own frames.
    recorder: Option<Recorder>,
}

impl Session {
    /// `faults` are added to every link, for whoever wants to feel a bad one.
    pub fn start(
        plan: Plan,
        profile: Profile,
        faults: Faults,
        environment: Arc<dyn Environment>,
    ) -> Result<Self, SessionError> {
        let (role, recorder) = match plan {
            Plan::Join { .. } => (Role::guest(), environment.start_recording()),
            _ => (Role::host(), None),
        };
        let is_offline = matches!(plan, Plan::Practice { .. } | Plan::Resume(_));
        let skips_lobby = matches!(plan, Plan::Practice { skips_lobby: true, .. });
        let (to_backend, from_session) = flume::bounded(QUEUE);
        let (to_session, from_backend) = flume::bounded(QUEUE);
        let backend = Backend { from_session, to_session, environment: environment.clone() };
        let worker = Worker::start("room", async move || backend.run(plan).await);
        Ok(Self {
            driver: SessionDriver::new(role, profile, faults, fastrand::u64(..)),
            backend: Some((to_backend, worker.map_err(SessionError::NoThread)?)),
            from_backend,
            environment,
            now: Duration::ZERO,
            last_update: Instant::now(),
            is_paused: false,
            is_offline,
            invite: KnownInvite::None,
            better_room: None,
            skips_lobby,
            autopilot: None,
            results_seen: 0,
            recorder,
        })
    }

    /// Replaces the content of a room that runs on this machine.
    pub fn reload(&mut self, content: Arc<Content>) {
        self.tell_backend(ToBackend::Reload(content));
    }

    /// Lets a bot ready, play and vote in place of the input given to [`update`](Self::update).
    pub fn set_autopilot(&mut self, skill: &str) {
        self.autopilot = Some(Autopilot::new(skill, fastrand::u64(..)));
    }

    pub fn status(&self) -> &Status {
        self.driver.client.status()
    }

    pub fn view(&self) -> Option<View> {
        self.driver.client.view()
    }

    pub fn stats(&self) -> Stats {
        self.driver.client.stats()
    }

    pub fn route(&self) -> Option<Route> {
        self.driver.route()
    }

    /// What others join this room with. Practice has none.
    pub fn ticket(&self) -> Option<&Ticket> {
        match &self.invite {
            KnownInvite::None => None,
            KnownInvite::Guest(ticket, _) | KnownInvite::Host(InviteState { ticket, .. }, _) => {
                Some(ticket)
            }
        }
    }

    /// The room's code, which is known to its host and to those who joined by it.
    pub fn code(&self) -> Option<&RoomCode> {
        match &self.invite {
            KnownInvite::None => None,
            KnownInvite::Guest(_, code) | KnownInvite::Host(InviteState { code, .. }, _) => {
                code.as_ref()
            }
        }
    }

    /// How far the invite reaches, which only the room's host knows.
    pub fn own_invite(&self) -> Option<&InviteState> {
        if let KnownInvite::Host(invite, _) = &self.invite { Some(invite) } else { None }
    }

    /// For a host whom Quick Match has left alone: the way to a room that has someone in it.
    pub fn take_company(&mut self) -> Option<Plan> {
        self.better_room.take()
    }

    pub fn results_seen(&self) -> u32 {
        self.results_seen
    }

    pub fn request(&mut self, request: Request) {
        self.driver.client.request(request);
    }

    pub fn add_guest(&mut self, slot: Slot, profile: Profile) {
        self.driver.client.add_guest(slot, profile);
    }

    pub fn request_for(&mut self, slot: Slot, request: Request) {
        self.driver.client.request_for(slot, request);
    }

    /// Whether the room hears what is asked of it now.
    pub fn is_running(&self) -> bool {
        self.status() == &Status::InRoom && !self.is_paused
    }

    pub fn chat(&mut self, text: &str) {
        self.driver.client.chat(text);
    }

    pub fn set_muted(&mut self, player: PlayerId, is_muted: bool) {
        self.driver.client.set_muted(player, is_muted);
    }

    pub fn is_muted(&self, player: PlayerId) -> bool {
        self.driver.client.is_muted(player)
    }

    /// Whether an online room runs on this machine, from the start or since taking it over.
    pub fn is_host(&self) -> bool {
        self.driver.role().is_host() && !self.is_offline
    }

    /// Says what becomes of the room, if it runs on this machine, when the session is dropped.
    pub fn set_parting(&mut self, parting: Parting) {
        self.tell_backend(ToBackend::SetParting(parting));
    }

    /// For a lone survivor who has lost the host in mid-match: the rest of it, against the bots.
    pub fn rest_of_match(&self) -> Option<Plan> {
        match self.status() {
            Status::Ended(Disconnect::Closed(_)) => return None,
            Status::Ended(_) | Status::Reconnecting { .. } => {}
            _ => return None,
        }
        let checkpoint = self.driver.client.checkpoint()?;
        let has_bots = checkpoint.room.seated().any(|member| member.bot.is_some());
        if checkpoint.room.phase != Phase::Play || !has_bots {
            return None;
        }
        Some(Plan::Resume(Box::new(checkpoint)))
    }

    /// Stops or resumes an offline match. An online one goes on regardless.
    pub fn set_paused(&mut self, is_paused: bool) {
        if self.is_offline && is_paused != self.is_paused {
            self.is_paused = is_paused;
            self.tell_backend(ToBackend::SetPaused(is_paused));
        }
    }

    /// Call it once a frame, with any press since the last call.
    pub fn update(&mut self, inputs: impl Into<PerSlot<Input>>) -> Vec<Event> {
        let mut inputs = inputs.into();
        let previous = std::mem::replace(&mut self.last_update, Instant::now());
        if !self.is_paused {
            self.now += self.last_update - previous;
        }
        self.receive_from_backend();
        self.driver.receive(self.now);
        if self.skips_lobby && self.status() == &Status::InRoom {
            self.skips_lobby = false;
            self.driver.client.request(Request::Start);
        }
        if let Some(autopilot) = &mut self.autopilot {
            match autopilot.drive(&mut self.driver.client) {
                Ok(input) => inputs[Slot::OWNER] = input,
                Err(unknown) => self.fail(SessionError::UnknownBot(unknown.to_string())),
            }
        }
        self.driver.update(self.now, inputs);
        while let Some(command) = self.driver.poll_command() {
            if matches!(command, SessionCommand::StepDown) && self.recorder.is_none() {
                self.recorder = self.environment.start_recording();
            }
            self.tell_backend(ToBackend::Run(command));
        }
        if let Some(record) = &mut self.recorder {
            for tick in self.driver.client.take_confirmed() {
                record(tick);
            }
        }
        let events = self.driver.client.take_events();
        let is_result = |event: &&Event| matches!(event, Event::Room(Notice::Result(_)));
        self.results_seen += events.iter().filter(is_result).count() as u32;
        events
    }

    fn receive_from_backend(&mut self) {
        while let Ok(message) = self.from_backend.try_recv() {
            match message {
                FromBackend::Link(event) => self.driver.handle_event(event, self.now),
                FromBackend::Invite(invite) => self.invite = invite,
                FromBackend::OwnTicket(ticket) => self.driver.client.set_address(ticket.to_bytes()),
                FromBackend::BetterRoom(plan) => self.better_room = Some(*plan),
                FromBackend::Failed(error) => self.fail(error),
            }
        }
        if let KnownInvite::Host(invite, changes) = &mut self.invite
            && changes.has_changed().unwrap_or(false)
        {
            invite.clone_from(&changes.borrow_and_update());
        }
    }

    fn fail(&mut self, error: SessionError) {
        self.driver.client.abandon(Disconnect::from_driver(error));
    }

    fn tell_backend(&self, message: ToBackend) {
        if let Some((to_backend, _)) = &self.backend {
            // A backend that has stopped has said why.
            to_backend.send(message).ok();
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.driver.leave();
        if let Some((to_backend, worker)) = self.backend.take() {
            drop(to_backend);
            worker.wait();
        }
    }
}
