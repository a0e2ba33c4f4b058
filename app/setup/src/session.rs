//! A session that prints what happens in it, and records it.

use std::{
    ops::{Deref, DerefMut},
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::Result;
use bankshot_analysis::report::ReportLine;
use bankshot_client::Event;
use bankshot_discovery::{HostingOptions, InviteState};
use bankshot_link::Identity;
use bankshot_rules::{Input, PerSlot, PlayerProfile};
use bankshot_session::{Session, SessionEnvironment, SessionPlan, TickRecorder};
use bankshot_storage::replays::ReplayWriter;
use tokio::sync::watch;

use crate::{AppSetup, invite_printer};

/// A ticket file that is a pipe can keep the invite waiting for any time.
const MAX_HELD_LINES: usize = 256;

struct AppEnvironment {
    setup: AppSetup,
    is_invite_printed: AtomicBool,
}

impl SessionEnvironment for AppEnvironment {
    fn identity(&self) -> Identity {
        self.setup.identity()
    }

    fn start_recording(&self) -> Option<TickRecorder> {
        let mut replay_writer = ReplayWriter::start(self.setup.replay_store.as_ref())?;
        Some(Box::new(move |tick| replay_writer.record(0, tick)))
    }

    fn publish_invite(
        self: Arc<Self>,
        invite: watch::Receiver<InviteState>,
        options: HostingOptions,
    ) -> Pin<Box<dyn Future<Output = anyhow::Error>>> {
        Box::pin(async move {
            let on_ready = || self.is_invite_printed.store(true, Ordering::Release);
            let Err(error) =
                invite_printer::run(vec![invite], &options, &self.setup, on_ready).await;
            error
        })
    }
}

pub struct PrintingSession {
    session: Session,
    environment: Arc<AppEnvironment>,
    /// What a host has yet to print, since its invite comes first.
    held_lines: Option<Vec<ReportLine>>,
    /// For a room that is only for show.
    pub is_silent: bool,
}

impl PrintingSession {
    pub fn start(plan: SessionPlan, profile: PlayerProfile, setup: &AppSetup) -> Result<Self> {
        let environment =
            Arc::new(AppEnvironment { setup: setup.clone(), is_invite_printed: false.into() });
        Ok(Self {
            held_lines: matches!(plan, SessionPlan::Host { .. }).then(Vec::new),
            session: Session::start(plan, profile, setup.faults(), environment.clone())?,
            environment,
            is_silent: false,
        })
    }

    /// Call it once a frame, with any press since the last call. It prints what happened, too.
    pub fn update(&mut self, inputs: impl Into<PerSlot<Input>>) -> Vec<Event> {
        if self.environment.is_invite_printed.load(Ordering::Acquire) {
            self.release_lines();
        }
        let events = self.session.update(inputs);
        self.report(&events);
        events
    }

    fn report(&mut self, events: &[Event]) {
        if events.iter().any(|event| {
            matches!(
                event,
                Event::Room(_) | Event::Killed { .. } | Event::Chat { .. } | Event::Announcement(_)
            )
        }) && !self.is_silent
            && let Some(view) = self.session.client().view()
        {
            let lines = ReportLine::from_events(events, &view);
            match &mut self.held_lines {
                Some(held) if held.len() < MAX_HELD_LINES => held.extend(lines),
                _ => {
                    self.release_lines();
                    self.print(&lines);
                }
            }
        }
    }

    fn release_lines(&mut self) {
        if let Some(lines) = self.held_lines.take() {
            self.print(&lines);
        }
    }

    fn print(&self, lines: &[ReportLine]) {
        for line in lines {
            self.environment.setup.output.line(line);
        }
    }
}

impl Deref for PrintingSession {
    type Target = Session;

    fn deref(&self) -> &Self::Target {
        &self.session
    }
}

impl DerefMut for PrintingSession {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.session
    }
}

impl Drop for PrintingSession {
    fn drop(&mut self) {
        self.release_lines();
    }
}
