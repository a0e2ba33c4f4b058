//! One stay in a room: a [`Client`], its link, and the thread that hosts or dials for it.
//!
//! Practice, hosting and joining differ only in what is at the far end of the link.
#![cfg_attr(
    not(feature = "window"),
    allow(dead_code, reason = "a server only joins, and headless")
)]

mod backend;
mod watcher;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use bankshot_client::{Autopilot, Client, Command, Disconnect, Event, Stats, Status, View};
use bankshot_content::Problems;
use bankshot_host::RoomConfig;
use bankshot_link::{Closed, FaultyLink, Invite, NetOptions, Packet, RoomCode, Route, Ticket};
use bankshot_rules::{Input, Notice, Profile, Request};
use bankshot_tools::{library::Loaded, report::Line};

use self::{
    backend::{Backend, News, Order},
    watcher::Watcher,
};
use crate::{listing::Listing, output, setup::Setup};

/// Packets taken in one frame. The rest wait, so that a flood cannot freeze the window.
const MAX_PACKETS_PER_FRAME: usize = 512;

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
}

/// Dropping it leaves the room, and closes it if it is this session's own.
pub(crate) struct Session {
    client: Client,
    link: Option<FaultyLink>,
    backend: Backend,
    setup: Setup,
    /// The session's own time, which stands still during a pause, and when it was last read.
    clock: (Duration, Instant),
    is_paused: bool,
    ticket: Option<Ticket>,
    code: Option<RoomCode>,
    /// Only in practice.
    watcher: Option<(Watcher, Loaded)>,
    skips_lobby: bool,
    autopilot: Option<Autopilot>,
    results_seen: u32,
    is_silent: bool,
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
            Plan::Join { .. } | Plan::Host { .. } => {}
        }
        Ok(Self {
            client: Client::new(profile),
            link: None,
            skips_lobby: matches!(plan, Plan::Practice { skips_lobby: true, .. }),
            backend: Backend::start(plan, setup.clone())?,
            setup: setup.clone(),
            clock: (Duration::ZERO, Instant::now()),
            is_paused: false,
            ticket: None,
            code,
            watcher,
            autopilot: None,
            results_seen: 0,
            is_silent: false,
        })
    }

    /// An offline room that is only for show: it prints nothing, and follows no files.
    pub(crate) fn exhibition(room: RoomConfig, loaded: Loaded, setup: &Setup) -> Result<Self> {
        let plan = Plan::Practice { room, loaded, skips_lobby: false };
        let mut session = Self::start(plan, Profile::default(), setup)?;
        (session.watcher, session.is_silent) = (None, true);
        Ok(session)
    }

    /// Lets a bot ready, play and vote in place of the input given to [`update`](Self::update).
    pub(crate) fn set_autopilot(&mut self, skill: &str) {
        self.autopilot = Some(Autopilot::new(skill, fastrand::u64(..)));
    }

    pub(crate) fn status(&self) -> &Status {
        self.client.status()
    }

    pub(crate) fn view(&self) -> Option<View> {
        self.client.view()
    }

    pub(crate) fn stats(&self) -> Stats {
        self.client.stats()
    }

    pub(crate) fn route(&self) -> Option<Route> {
        self.link.as_ref().map(FaultyLink::route)
    }

    /// What others join this room with. Practice has none.
    pub(crate) fn ticket(&self) -> Option<&Ticket> {
        self.ticket.as_ref()
    }

    /// The room's code, which is known to its host and to those who joined by it.
    pub(crate) fn code(&self) -> Option<&RoomCode> {
        self.code.as_ref()
    }

    pub(crate) fn results_seen(&self) -> u32 {
        self.results_seen
    }

    pub(crate) fn is_offline(&self) -> bool {
        self.watcher.is_some()
    }

    /// What is wrong with the content files just now, in practice. Their last good text is in use.
    pub(crate) fn content_problems(&self) -> Option<&Problems> {
        self.watcher
            .as_ref()
            .map(|(_, loaded)| &loaded.problems)
            .filter(|problems| !problems.0.is_empty())
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.client.request(request);
    }

    /// Stops or resumes an offline match. An online one goes on regardless.
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        if self.is_offline() && is_paused != self.is_paused {
            self.is_paused = is_paused;
            self.backend.order(Order::Pause(is_paused));
        }
    }

    /// Call it once a frame, with any press since the last call. It prints what happened, too.
    pub(crate) fn update(&mut self, input: Input) -> Vec<Event> {
        let elapsed = std::mem::replace(&mut self.clock.1, Instant::now()).elapsed();
        if !self.is_paused {
            self.clock.0 += elapsed;
        }
        let now = self.clock.0;
        self.follow_content();
        self.hear_backend(now);
        self.receive(now);
        if self.status() == &Status::InRoom && std::mem::take(&mut self.skips_lobby) {
            self.client.request(Request::Start);
        }
        match self.autopilot.as_mut().map_or(Ok(input), |pilot| pilot.drive(&mut self.client)) {
            Ok(input) => self.client.update(now, input),
            Err(unknown) => self.client.abandon(format!("the host has no such bot: {unknown}")),
        }
        self.transmit(now);
        let events = self.client.take_events();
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
        for news in self.backend.news.try_iter() {
            match news {
                News::Ticket(ticket) => self.ticket = Some(ticket),
                News::Code(code) => self.code = Some(code),
                News::Dialed(Ok(link)) => {
                    self.link = Some(FaultyLink::new(link, self.setup.faults(), fastrand::u64(..)));
                    self.client.handle_connected(now);
                }
                News::Dialed(Err(cause)) => self.client.handle_closed(Disconnect::Lost(cause), now),
                News::Failed(cause) => self.client.abandon(cause),
            }
        }
    }

    fn receive(&mut self, now: Duration) {
        for _ in 0..MAX_PACKETS_PER_FRAME {
            match self.link.as_mut().map_or(Ok(None), |link| link.poll(now)) {
                Ok(Some(Packet::Reliable(bytes))) => self.client.handle_reliable(&bytes, now),
                Ok(Some(Packet::Datagram(bytes))) => self.client.handle_datagram(&bytes, now),
                Ok(None) => return,
                Err(closed) => {
                    self.link = None;
                    let why = match closed {
                        Closed::Deliberately(reason) => Disconnect::Deliberate(reason),
                        Closed::Lost(cause) => Disconnect::Lost(cause),
                    };
                    self.client.handle_closed(why, now);
                }
            }
        }
    }

    fn transmit(&mut self, now: Duration) {
        while let Some(command) = self.client.poll_command() {
            let packet = match command {
                Command::SendReliable(bytes) => Packet::Reliable(bytes.into()),
                Command::SendDatagram(bytes) => Packet::Datagram(bytes.into()),
                Command::Dial => {
                    self.backend.order(Order::Dial);
                    continue;
                }
                Command::HangUp => {
                    self.link = None;
                    continue;
                }
            };
            // The next `receive` finds a link that has closed.
            self.link.as_mut().and_then(|link| link.send(now, packet).ok());
        }
    }

    fn report(&mut self, events: &[Event]) {
        let is_result = |event: &&Event| matches!(event, Event::Room(Notice::Result(_)));
        self.results_seen += events.iter().filter(is_result).count() as u32;
        if events.iter().any(|event| matches!(event, Event::Room(_) | Event::Killed { .. }))
            && !self.is_silent
            && let Some(view) = self.client.view()
        {
            Line::from_events(events, &view).iter().for_each(|line| self.setup.output.line(line));
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(link) = &mut self.link {
            link.close("left");
        }
    }
}
