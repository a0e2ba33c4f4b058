//! One stay in a room: a client, its links, and the thread that hosts or dials for it.
//!
//! Practice, hosting and joining differ only in what is at the far end of the link.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use bankshot_client::{Autopilot, Disconnect, Event, Stats, Status, View};
use bankshot_content::Content;
use bankshot_discovery::{Invite, InviteState, RoomCode};
use bankshot_link::{Faults, Route, Ticket};
use bankshot_rules::{Input, Notice, PerSlot, Phase, PlayerId, Profile, Request, Slot};
use tokio::sync::watch;
use web_time::Instant;

use super::{
    Environment, Parting, Plan, Recorder,
    backend::{Backend, News, Order},
};
use crate::{Driver, Errand};

/// Dropping it leaves the room, and hands it on if it runs on this machine.
pub struct Session {
    driver: Driver,
    backend: Backend,
    start_recording: Box<dyn Fn() -> Option<Recorder> + Send>,
    /// The session's own time, which stands still during a pause, and when it was last read.
    clock: (Duration, Instant),
    is_paused: bool,
    is_host: bool,
    is_offline: bool,
    ticket: Option<Ticket>,
    code: Option<RoomCode>,
    /// Only while an online room runs on this machine.
    own_invite: Option<watch::Receiver<InviteState>>,
    /// Where a lone host of Quick Match should go.
    company: Option<Plan>,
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
        environment: Arc<impl Environment>,
    ) -> Result<Self> {
        let code = match &plan {
            Plan::Join { invite: Invite::Code(given), .. } => Some(given.clone()),
            _ => None,
        };
        Ok(Self {
            driver: Driver::new(profile, faults, fastrand::u64(..)),
            is_host: matches!(plan, Plan::Host { .. }),
            is_offline: matches!(plan, Plan::Practice { .. } | Plan::Resume(_)),
            skips_lobby: matches!(plan, Plan::Practice { skips_lobby: true, .. }),
            recorder: match plan {
                Plan::Join { .. } => environment.start_recording(),
                _ => None,
            },
            backend: Backend::start(plan, environment.clone())?,
            start_recording: Box::new(move || environment.start_recording()),
            clock: (Duration::ZERO, Instant::now()),
            is_paused: false,
            ticket: None,
            code,
            own_invite: None,
            company: None,
            autopilot: None,
            results_seen: 0,
        })
    }

    /// Replaces the content of a room that runs on this machine.
    pub fn reload(&mut self, content: Arc<Content>) {
        self.backend.order(Order::Reload(content));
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
        self.ticket.as_ref()
    }

    /// The room's code, which is known to its host and to those who joined by it.
    pub fn code(&self) -> Option<&RoomCode> {
        self.code.as_ref()
    }

    /// How far the invite reaches, which only the room's host knows.
    pub fn own_invite(&self) -> Option<InviteState> {
        self.own_invite.as_ref().map(|invite| invite.borrow().clone())
    }

    /// For a host whom Quick Match has left alone: the way to a room that has someone in it.
    pub fn take_company(&mut self) -> Option<Plan> {
        self.company.take()
    }

    pub fn results_seen(&self) -> u32 {
        self.results_seen
    }

    pub fn is_offline(&self) -> bool {
        self.is_offline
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
        self.is_host
    }

    /// Says what becomes of the room, if it runs on this machine, when the session is dropped.
    pub fn set_parting(&mut self, parting: Parting) {
        self.backend.order(Order::Part(parting));
    }

    /// For a lone survivor who has lost the host in mid-match: the rest of it, against the bots.
    pub fn rest_of_match(&self) -> Option<Plan> {
        let is_lost = matches!(
            self.status(),
            Status::Reconnecting { .. } | Status::Ended(Disconnect::Lost(_))
        );
        let checkpoint = self.driver.client.checkpoint().filter(|_| is_lost)?;
        let has_bots = checkpoint.room.seated().any(|member| member.bot.is_some());
        (checkpoint.room.phase == Phase::Play && has_bots)
            .then(|| Plan::Resume(Box::new(checkpoint)))
    }

    /// Stops or resumes an offline match. An online one goes on regardless.
    pub fn set_paused(&mut self, is_paused: bool) {
        if self.is_offline() && is_paused != self.is_paused {
            self.is_paused = is_paused;
            self.backend.order(Order::Pause(is_paused));
        }
    }

    /// Call it once a frame, with any press since the last call.
    pub fn update(&mut self, inputs: impl Into<PerSlot<Input>>) -> Vec<Event> {
        let mut inputs = inputs.into();
        let last_read = std::mem::replace(&mut self.clock.1, Instant::now());
        if !self.is_paused {
            self.clock.0 += self.clock.1 - last_read;
        }
        let now = self.clock.0;
        self.hear_backend(now);
        self.driver.receive(now);
        if self.status() == &Status::InRoom && std::mem::take(&mut self.skips_lobby) {
            self.driver.client.request(Request::Start);
        }
        match self
            .autopilot
            .as_mut()
            .map_or(Ok(inputs[Slot::OWNER]), |pilot| pilot.drive(&mut self.driver.client))
        {
            Ok(first) => {
                inputs[Slot::OWNER] = first;
                self.driver.update(now, inputs);
            }
            Err(unknown) => {
                self.driver.client.abandon(format!("the host has no such bot: {unknown}"))
            }
        }
        self.run_errands();
        if let Some(record) = &mut self.recorder {
            self.driver.client.take_confirmed().into_iter().for_each(record);
        }
        let events = self.driver.client.take_events();
        let is_result = |event: &&Event| matches!(event, Event::Room(Notice::Result(_)));
        self.results_seen += events.iter().filter(is_result).count() as u32;
        events
    }

    fn hear_backend(&mut self, now: Duration) {
        while let Ok(news) = self.backend.news.try_recv() {
            match news {
                News::Ticket(ticket) => self.ticket = Some(ticket),
                News::Hosting(invite) => self.own_invite = Some(invite),
                News::Company(plan) => self.company = Some(*plan),
                News::OwnTicket(ticket) => self.driver.client.set_address(ticket.to_bytes()),
                News::Dialed(id, link) => self.driver.handle_dialed(id, link, now),
                News::Arrived(key, link) => self.driver.handle_arrival(key, link),
                News::Failed(cause) => self.driver.client.abandon(cause),
            }
        }
        if let Some(InviteState { ticket, code, .. }) = self.own_invite() {
            (self.ticket, self.code) = (Some(ticket), code);
        }
    }

    fn run_errands(&mut self) {
        while let Some(errand) = self.driver.poll_errand() {
            match &errand {
                Errand::Moved(address) => {
                    (self.ticket, self.code) = (Ticket::from_bytes(address).ok(), None)
                }
                Errand::TakeOver(_) => (self.ticket, self.code, self.is_host) = (None, None, true),
                Errand::Abdicate => {
                    (self.is_host, self.own_invite) = (false, None);
                    self.recorder = self.recorder.take().or_else(&self.start_recording);
                }
                Errand::Dial { .. } | Errand::Admit(..) => {}
            }
            self.backend.order(Order::Run(errand));
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.driver.leave();
    }
}
