//! One stay in a room: a client, its links, and the thread that hosts or dials for it.
//!
//! Practice, hosting and joining differ only in what is at the far end of the link.
#![cfg_attr(
    not(feature = "window"),
    allow(dead_code, reason = "a server only joins, and headless")
)]

mod backend;
mod online;

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use bankshot_analysis::report::Line;
use bankshot_client::{Autopilot, Disconnect, Event, Stats, Status, View};
use bankshot_content::{Content, Loaded, Problems, Watcher};
use bankshot_host::RoomConfig;
use bankshot_link::{Invite, InviteState, NetOptions, RoomCode, Route, Ticket};
use bankshot_rules::{Input, Notice, PerSlot, Phase, PlayerId, Profile, Request, Slot};
use bankshot_session::{Driver, Errand};
use bankshot_wire::Checkpoint;
use tokio::sync::watch;
use web_time::Instant;

use self::backend::{Backend, News, Order};
use crate::{
    listing::Listing, output, replays::Recordings, server::Parting, setup::Setup, site::Site,
};

/// A ticket file that is a pipe can keep the invite waiting for any time.
const MAX_HELD_LINES: usize = 256;

#[derive(Clone, Debug)]
pub(crate) enum Plan {
    /// Offline. It follows changes to the files that were `loaded`.
    Practice {
        room: RoomConfig,
        loaded: Loaded,
        skips_lobby: bool,
    },
    Host {
        room: RoomConfig,
        listing: Listing,
    },
    Join {
        invite: Invite,
        net: NetOptions,
    },
    /// The rest of a match whose host is lost, offline.
    Resume(Box<Checkpoint>),
}

/// Dropping it leaves the room, and hands it on if it runs on this machine.
pub(crate) struct Session {
    driver: Driver,
    backend: Backend,
    setup: Setup,
    /// The session's own time, which stands still during a pause, and when it was last read.
    clock: (Duration, Instant),
    is_paused: bool,
    is_host: bool,
    is_offline: bool,
    ticket: Option<Ticket>,
    code: Option<RoomCode>,
    /// Only while an online room runs on this machine.
    own_invite: Option<watch::Receiver<InviteState>>,
    /// What a host has yet to print, since its invite comes first.
    held_lines: Option<Vec<Line>>,
    /// Where a lone host of Quick Match should go.
    company: Option<Ticket>,
    /// Only in practice.
    watcher: Option<(Watcher, Loaded)>,
    skips_lobby: bool,
    autopilot: Option<Autopilot>,
    results_seen: u32,
    is_silent: bool,
    /// Only of a room that began elsewhere, or has gone there. A host records its own frames.
    recordings: Option<Recordings>,
}

impl Session {
    pub(crate) fn start(plan: Plan, profile: Profile, setup: &Setup) -> Result<Self> {
        let (mut watcher, mut code) = (None, None);
        match &plan {
            Plan::Practice { loaded, .. } => {
                watcher =
                    Some((Watcher::start(setup.library.clone(), loaded.clone())?, loaded.clone()));
            }
            Plan::Join { invite: Invite::Code(given), .. } => code = Some(given.clone()),
            Plan::Join { .. } | Plan::Host { .. } | Plan::Resume(_) => {}
        }
        let shelf = setup.shelf.as_ref().filter(|_| matches!(plan, Plan::Join { .. }));
        Ok(Self {
            driver: Driver::new(profile, setup.faults(), fastrand::u64(..)),
            is_host: matches!(plan, Plan::Host { .. }),
            is_offline: matches!(plan, Plan::Practice { .. } | Plan::Resume(_)),
            skips_lobby: matches!(plan, Plan::Practice { skips_lobby: true, .. }),
            held_lines: matches!(plan, Plan::Host { .. }).then(Vec::new),
            backend: Backend::start(plan, setup.clone())?,
            setup: setup.clone(),
            clock: (Duration::ZERO, Instant::now()),
            is_paused: false,
            ticket: None,
            code,
            own_invite: None,
            company: None,
            watcher,
            autopilot: None,
            results_seen: 0,
            is_silent: false,
            recordings: Recordings::start(shelf),
        })
    }

    /// An offline room that is only for show: it prints and records nothing, and follows no files.
    pub(crate) fn exhibition(room: RoomConfig, loaded: Loaded, setup: &Setup) -> Result<Self> {
        let plan = Plan::Practice { room, loaded, skips_lobby: false };
        let mut session =
            Self::start(plan, Profile::default(), &Setup { shelf: None, ..setup.clone() })?;
        (session.watcher, session.is_silent) = (None, true);
        Ok(session)
    }

    /// Keeps the content that the room began with, whatever becomes of the files.
    pub(crate) fn stop_following_files(&mut self) {
        self.watcher = None;
    }

    /// The last good version of the files, in practice.
    pub(crate) fn followed_content(&self) -> Option<&Content> {
        self.watcher.as_ref().map(|(_, loaded)| &*loaded.content)
    }

    /// Lets a bot ready, play and vote in place of the input given to [`update`](Self::update).
    pub(crate) fn set_autopilot(&mut self, skill: &str) {
        self.autopilot = Some(Autopilot::new(skill, fastrand::u64(..)));
    }

    pub(crate) fn status(&self) -> &Status {
        self.driver.client.status()
    }

    pub(crate) fn view(&self) -> Option<View> {
        self.driver.client.view()
    }

    pub(crate) fn stats(&self) -> Stats {
        self.driver.client.stats()
    }

    pub(crate) fn route(&self) -> Option<Route> {
        self.driver.route()
    }

    /// What others join this room with. Practice has none.
    pub(crate) fn ticket(&self) -> Option<&Ticket> {
        self.ticket.as_ref()
    }

    pub(crate) fn site(&self) -> Option<&Site> {
        self.setup.net.site.as_ref()
    }

    /// The room's code, which is known to its host and to those who joined by it.
    pub(crate) fn code(&self) -> Option<&RoomCode> {
        self.code.as_ref()
    }

    /// How far the invite reaches, which only the room's host knows.
    pub(crate) fn own_invite(&self) -> Option<InviteState> {
        self.own_invite.as_ref().map(|invite| invite.borrow().clone())
    }

    /// For a host whom Quick Match has left alone: the way to a room that has someone in it.
    pub(crate) fn take_company(&mut self) -> Option<Plan> {
        let invite = self.company.take()?.into();
        Some(Plan::Join { invite, net: self.setup.net.options(None) })
    }

    pub(crate) fn results_seen(&self) -> u32 {
        self.results_seen
    }

    pub(crate) fn is_offline(&self) -> bool {
        self.is_offline
    }

    /// What is wrong with the content files just now, in practice. Their last good text is in use.
    pub(crate) fn content_problems(&self) -> Option<&Problems> {
        self.watcher
            .as_ref()
            .map(|(_, loaded)| &loaded.problems)
            .filter(|problems| !problems.0.is_empty())
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.driver.client.request(request);
    }

    pub(crate) fn add_guest(&mut self, slot: Slot, profile: Profile) {
        self.driver.client.add_guest(slot, profile);
    }

    pub(crate) fn request_for(&mut self, slot: Slot, request: Request) {
        self.driver.client.request_for(slot, request);
    }

    /// Whether the room hears what is asked of it now.
    pub(crate) fn is_running(&self) -> bool {
        self.status() == &Status::InRoom && !self.is_paused
    }

    pub(crate) fn chat(&mut self, text: &str) {
        self.driver.client.chat(text);
    }

    pub(crate) fn set_muted(&mut self, player: PlayerId, is_muted: bool) {
        self.driver.client.set_muted(player, is_muted);
    }

    pub(crate) fn is_muted(&self, player: PlayerId) -> bool {
        self.driver.client.is_muted(player)
    }

    /// Whether an online room runs on this machine, from the start or since taking it over.
    pub(crate) fn is_host(&self) -> bool {
        self.is_host
    }

    /// Says what becomes of the room, if it runs on this machine, when the session is dropped.
    pub(crate) fn set_parting(&mut self, parting: Parting) {
        self.backend.order(Order::Part(parting));
    }

    /// For a lone survivor who has lost the host in mid-match: the rest of it, against the bots.
    pub(crate) fn rest_of_match(&self) -> Option<Plan> {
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
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        if self.is_offline() && is_paused != self.is_paused {
            self.is_paused = is_paused;
            self.backend.order(Order::Pause(is_paused));
        }
    }

    /// Call it once a frame, with any press since the last call. It prints what happened, too.
    pub(crate) fn update(&mut self, inputs: impl Into<PerSlot<Input>>) -> Vec<Event> {
        let mut inputs = inputs.into();
        let last_read = std::mem::replace(&mut self.clock.1, Instant::now());
        if !self.is_paused {
            self.clock.0 += self.clock.1 - last_read;
        }
        let now = self.clock.0;
        self.follow_content();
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
        if let Some(recordings) = &mut self.recordings {
            self.driver.client.take_confirmed().into_iter().for_each(|it| recordings.record(0, it));
        }
        let events = self.driver.client.take_events();
        self.report(&events);
        events
    }

    fn follow_content(&mut self) {
        let Some((watcher, current)) = &mut self.watcher else { return };
        let Some(loaded) = watcher.poll() else { return };
        if !loaded.problems.0.is_empty() {
            output::note(format_args!("{}; keeping the last good version", loaded.problems));
        }
        if !Arc::ptr_eq(&loaded.content, &current.content) {
            output::note("Reloaded the content");
            self.backend.order(Order::Reload(loaded.content.clone()));
        }
        *current = loaded;
    }

    fn hear_backend(&mut self, now: Duration) {
        while let Ok(news) = self.backend.news.try_recv() {
            match news {
                News::Ticket(ticket) => self.ticket = Some(ticket),
                News::Hosting(invite) => self.own_invite = Some(invite),
                News::Printed => self.release_lines(),
                News::Company(ticket) => self.company = Some(ticket),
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
                    let start = || Recordings::start(self.setup.shelf.as_ref());
                    self.recordings = self.recordings.take().or_else(start);
                }
                Errand::Dial { .. } | Errand::Admit(..) => {}
            }
            self.backend.order(Order::Run(errand));
        }
    }

    fn report(&mut self, events: &[Event]) {
        let is_result = |event: &&Event| matches!(event, Event::Room(Notice::Result(_)));
        self.results_seen += events.iter().filter(is_result).count() as u32;
        if events.iter().any(|event| {
            matches!(event, Event::Room(_) | Event::Killed { .. } | Event::Chat { .. })
        }) && !self.is_silent
            && let Some(view) = self.driver.client.view()
        {
            let lines = Line::from_events(events, &view);
            match &mut self.held_lines {
                Some(held) if held.len() < MAX_HELD_LINES => held.extend(lines),
                _ => {
                    self.release_lines();
                    lines.iter().for_each(|line| self.setup.output.line(line));
                }
            }
        }
    }

    fn release_lines(&mut self) {
        self.held_lines.take().iter().flatten().for_each(|line| self.setup.output.line(line));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.release_lines();
        self.driver.leave();
    }
}
