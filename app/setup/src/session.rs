//! A session that prints what happens in it, records it, and in practice follows the content files.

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
use bankshot_console::output;
use bankshot_content::{Content, ContentWatcher, LoadedContent, Problems};
use bankshot_discovery::{HostingOptions, InviteState};
use bankshot_host::RoomConfig;
use bankshot_link::Identity;
use bankshot_rules::{Input, PerSlot, Profile};
use bankshot_session::{Environment, Plan, Recorder};
use bankshot_storage::replays::ReplayWriter;
use tokio::sync::watch;

use crate::{AppSetup, WebBuildUrl, invite_printer};

/// A ticket file that is a pipe can keep the invite waiting for any time.
const MAX_HELD_LINES: usize = 256;

struct SessionEnvironment {
    setup: AppSetup,
    is_invite_printed: AtomicBool,
}

impl Environment for SessionEnvironment {
    fn identity(&self) -> Identity {
        self.setup.identity()
    }

    fn start_recording(&self) -> Option<Recorder> {
        let mut replay_writer = ReplayWriter::start(self.setup.replay_store.as_ref())?;
        Some(Box::new(move |tick| replay_writer.record(0, tick)))
    }

    fn publish_invite(
        self: Arc<Self>,
        invite: watch::Receiver<InviteState>,
        listing: HostingOptions,
    ) -> Pin<Box<dyn Future<Output = anyhow::Error>>> {
        Box::pin(async move {
            let on_ready = || self.is_invite_printed.store(true, Ordering::Release);
            let Err(error) =
                invite_printer::run(vec![invite], &listing, &self.setup, on_ready).await;
            error
        })
    }
}

pub struct Session {
    session: bankshot_session::Session,
    environment: Arc<SessionEnvironment>,
    /// What a host has yet to print, since its invite comes first.
    held_lines: Option<Vec<ReportLine>>,
    watcher: Option<(ContentWatcher, LoadedContent)>,
    is_silent: bool,
}

impl Session {
    pub fn start(plan: Plan, profile: Profile, setup: &AppSetup) -> Result<Self> {
        let environment =
            Arc::new(SessionEnvironment { setup: setup.clone(), is_invite_printed: false.into() });
        Ok(Self {
            held_lines: matches!(plan, Plan::Host { .. }).then(Vec::new),
            session: bankshot_session::Session::start(
                plan,
                profile,
                setup.faults(),
                environment.clone(),
            )?,
            environment,
            watcher: None,
            is_silent: false,
        })
    }

    /// An offline room that is only for show: it prints and records nothing.
    pub fn exhibition(room: RoomConfig, setup: &AppSetup) -> Result<Self> {
        let plan = Plan::Practice { room, skips_lobby: false };
        let mut session = Self::start(
            plan,
            Profile::default(),
            &AppSetup { replay_store: None, ..setup.clone() },
        )?;
        session.is_silent = true;
        Ok(session)
    }

    /// Reloads the room's content whenever one of the files that were `loaded` is saved.
    pub fn follow_files(&mut self, loaded: &LoadedContent) -> Result<()> {
        let watcher = ContentWatcher::start(self.environment.setup.loader.clone(), loaded.clone())?;
        self.watcher = Some((watcher, loaded.clone()));
        Ok(())
    }

    /// Keeps the content that the room began with, whatever becomes of the files.
    pub fn stop_following_files(&mut self) {
        self.watcher = None;
    }

    /// The last good version of the files, in practice.
    pub fn followed_content(&self) -> Option<&Content> {
        self.watcher.as_ref().map(|(_, loaded)| &*loaded.content)
    }

    /// What is wrong with the content files just now, in practice. Their last good text is in use.
    pub fn content_problems(&self) -> Option<&Problems> {
        self.watcher
            .as_ref()
            .map(|(_, loaded)| &loaded.problems)
            .filter(|problems| !problems.0.is_empty())
    }

    pub fn site(&self) -> Option<&WebBuildUrl> {
        self.environment.setup.net.site.as_ref()
    }

    /// Call it once a frame, with any press since the last call. It prints what happened, too.
    pub fn update(&mut self, inputs: impl Into<PerSlot<Input>>) -> Vec<Event> {
        self.follow_content();
        if self.environment.is_invite_printed.load(Ordering::Acquire) {
            self.release_lines();
        }
        let events = self.session.update(inputs);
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
            self.session.reload(loaded.content.clone());
        }
        *current = loaded;
    }

    fn report(&mut self, events: &[Event]) {
        if events.iter().any(|event| {
            matches!(event, Event::Room(_) | Event::Killed { .. } | Event::Chat { .. })
        }) && !self.is_silent
            && let Some(view) = self.session.view()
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

impl Deref for Session {
    type Target = bankshot_session::Session;

    fn deref(&self) -> &Self::Target {
        &self.session
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.session
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.release_lines();
    }
}
