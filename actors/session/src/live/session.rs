//! One stay in a room: a client, its links, and the thread that hosts or dials for it.
//!
//! Practice, hosting and joining differ only in what is at the far end of the link.

use std::{sync::Arc, time::Duration};

use bankshot_client::{Autopilot, Client, Disconnect, Event, Status};
use bankshot_content::{Content, SourceFile};
use bankshot_link::{BackgroundWorker, LinkFaults, Route, transport::random_bytes};
use bankshot_rules::{CouchSlot, Input, PerSlot, PlayerProfile, RoomNotice, RoomRequest};
use flume::{Receiver, Sender};
use web_time::Instant;

use super::{
    MatchLimit, SessionEnvironment, SessionError, SessionPlan, TickRecorder,
    backend::SessionBackend,
    messages::{FromBackend, KnownInvite, SessionHandle, ToBackend},
};
use crate::{LeaveAction, Role, SessionCommand, SessionDriver};

const QUEUE: usize = 256;

/// Dropping it leaves the room, hands that on if it runs on this machine, and waits for the goodbyes
/// to go out.
pub struct Session {
    driver: SessionDriver,
    /// Taken only when the session is dropped.
    backend: Option<(Sender<ToBackend>, BackgroundWorker)>,
    from_backend: Receiver<FromBackend>,
    environment: Arc<dyn SessionEnvironment>,
    /// The session's own time, which stands still during a pause.
    now: Duration,
    last_update: Instant,
    is_paused: bool,
    is_offline: bool,
    invite: Option<KnownInvite>,
    better_room: Option<SessionPlan>,
    skips_lobby: bool,
    autopilot: Option<Autopilot>,
    results_seen: u32,
    /// Only of a room that began elsewhere, or has gone there. A host records its own frames.
    recorder: Option<TickRecorder>,
}

impl Session {
    /// `faults` are added to every link, for whoever wants to feel a bad one.
    pub fn start(
        plan: SessionPlan,
        profile: PlayerProfile,
        faults: LinkFaults,
        environment: Arc<dyn SessionEnvironment>,
    ) -> Result<Self, SessionError> {
        let (role, recorder) = match plan {
            SessionPlan::Join { .. } => (Role::guest(), environment.start_recording()),
            _ => (Role::host(), None),
        };
        let is_offline = matches!(plan, SessionPlan::Practice { .. });
        let skips_lobby = matches!(plan, SessionPlan::Practice { skips_lobby: true, .. });
        let mut driver = SessionDriver::new(role, profile, faults, fastrand::u64(..));
        if let SessionPlan::Practice { room, .. } | SessionPlan::Host { room, .. } = &plan {
            driver.client.set_own_content(room.content.clone());
        }
        let (to_backend, from_session) = flume::bounded(QUEUE);
        let (sender, from_backend) = flume::bounded(QUEUE);
        let session = SessionHandle { environment: environment.clone(), sender };
        let backend =
            SessionBackend { from_session, session, recorder: None, limit: MatchLimit::new(None) };
        let worker = BackgroundWorker::start("room", async move || backend.run(plan).await);
        Ok(Self {
            driver,
            backend: Some((to_backend, worker.map_err(SessionError::NoThread)?)),
            from_backend,
            environment,
            now: Duration::ZERO,
            last_update: Instant::now(),
            is_paused: false,
            is_offline,
            invite: None,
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

    /// Gives a map a new text between rounds, in a room that runs on this machine.
    pub fn edit_map(&mut self, map: SourceFile) {
        self.tell_backend(ToBackend::EditMap(map));
    }

    /// Lets a bot ready, play and vote in place of the input given to [`update`](Self::update).
    pub fn set_autopilot(&mut self, skill: &str) {
        self.autopilot = Some(Autopilot::new(skill, fastrand::u64(..)));
    }

    pub fn client(&self) -> &Client {
        &self.driver.client
    }

    /// For requests and chat, which go out with the next [`update`](Self::update).
    pub fn client_mut(&mut self) -> &mut Client {
        &mut self.driver.client
    }

    pub fn route(&self) -> Option<Route> {
        self.driver.route()
    }

    /// What others join this room with. Practice has none.
    pub fn invite(&self) -> Option<&KnownInvite> {
        self.invite.as_ref()
    }

    /// For a host whom Quick Match has left alone: the way to a room that has someone in it.
    pub fn take_better_room(&mut self) -> Option<SessionPlan> {
        self.better_room.take()
    }

    pub fn results_seen(&self) -> u32 {
        self.results_seen
    }

    /// Whether the room hears what is asked of it now.
    pub fn is_running(&self) -> bool {
        self.client().status() == &Status::InRoom && !self.is_paused
    }

    /// Whether an online room runs on this machine, from the start or since taking it over.
    pub fn is_host(&self) -> bool {
        self.driver.role().is_host() && !self.is_offline
    }

    /// Asks the room to void every invite so far, and to make a new one.
    pub fn replace_invite(&mut self) {
        let password = u64::from_le_bytes(random_bytes()).max(1);
        self.driver.client.request(RoomRequest::ReplaceInvite(password));
    }

    /// Says what becomes of the room, if it runs on this machine, when the session is dropped.
    pub fn set_leave_action(&mut self, leave_action: LeaveAction) {
        self.tell_backend(ToBackend::SetLeaveAction(leave_action));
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
        if self.skips_lobby && self.client().status() == &Status::InRoom {
            self.skips_lobby = false;
            self.driver.client.request(RoomRequest::Start);
        }
        if let Some(autopilot) = &mut self.autopilot {
            match autopilot.drive(&mut self.driver.client) {
                Ok(input) => inputs[CouchSlot::OWNER] = input,
                Err(unknown) => self.fail(SessionError::UnknownBot(unknown.to_string())),
            }
        }
        self.driver.update(self.now, inputs);
        while let Some(command) = self.driver.poll_command() {
            if matches!(command, SessionCommand::StepDown(_)) {
                self.stop_hosting();
            }
            self.tell_backend(ToBackend::Run(command));
        }
        if let Some(record) = &mut self.recorder {
            for tick in self.driver.client.take_confirmed() {
                record(tick);
            }
        }
        let events = self.driver.client.take_events();
        if events.iter().any(|event| matches!(event, Event::Room(_))) {
            self.follow_invite_password();
        }
        let is_result = |event: &&Event| matches!(event, Event::Room(RoomNotice::Result(_)));
        self.results_seen += events.iter().filter(is_result).count() as u32;
        events
    }

    fn stop_hosting(&mut self) {
        if self.recorder.is_none() {
            self.recorder = self.environment.start_recording();
        }
        if let Some(invite) = &mut self.invite {
            invite.own = None;
        }
    }

    /// A guest works the new ticket out when the invite is replaced. Only the host knows the new code.
    fn follow_invite_password(&mut self) {
        let Some(password) = self.client().room().map(|room| room.invite_password) else { return };
        if let Some(KnownInvite { ticket, code, own: None }) = &mut self.invite
            && ticket.password() != password
        {
            *ticket = ticket.clone().with_password(password);
            *code = None;
        }
    }

    fn receive_from_backend(&mut self) {
        while let Ok(message) = self.from_backend.try_recv() {
            match message {
                FromBackend::Link(event) => self.driver.handle_event(event, self.now),
                FromBackend::Invite(invite) => {
                    self.driver.client.set_invite_password(invite.ticket.password());
                    self.invite = Some(invite);
                }
                FromBackend::OwnTicket(ticket) => self.driver.client.set_address(ticket.to_bytes()),
                FromBackend::BetterRoom(plan) => self.better_room = Some(*plan),
                FromBackend::Failed(error) => self.fail(error),
            }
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
