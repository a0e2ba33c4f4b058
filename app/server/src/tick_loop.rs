//! Opens the rooms, lets people in, and ticks.

use std::{collections::BTreeMap, pin::pin, sync::Arc, time::Instant};

use anyhow::{Context, Result, bail};
use bankshot_analysis::report::ReportLine;
use bankshot_console::output::Printer;
use bankshot_discovery::{Discovery, HostingOptions};
use bankshot_host::{HostHandle, RoomReport, TickPacer};
use bankshot_link::{Endpoint, Identity, IncomingLink, NetOptions, RoomId, Visibility};
use bankshot_rules::{Frame, Phase};
use bankshot_session::{GUESTS_PER_TICK, IrohTransport};
use bankshot_setup::AppSetup;
use bankshot_storage::replays::ReplayWriter;
use bankshot_wire::CloseReason;
use futures_util::{FutureExt, future::LocalBoxFuture};
use tokio::sync::Notify;

use crate::{
    ShutdownSignal,
    bans::BanReports,
    control::{HostState, Order, Orders, RoomView},
    endpoint::{bind, with_port},
    hosted_room::HostedRoom,
    metrics::Metrics,
    options::RoomOptions,
};

pub(crate) struct DedicatedHost {
    host: HostHandle,
    endpoint: Endpoint,
    /// The options that its sockets would best have.
    net: NetOptions,
    visibility: Visibility,
    started: Instant,
    state: HostState,
    rooms: BTreeMap<RoomId, HostedRoom>,
    arrivals: flume::Receiver<IncomingLink>,
    output: Printer,
    logs_chat: bool,
    has_several: bool,
    /// Whether any room is past its lobby.
    is_playing: bool,
    replay_writer: Option<ReplayWriter>,
    ban_reports: BanReports,
    metrics: Arc<Metrics>,
}

impl DedicatedHost {
    pub(crate) async fn open(
        identity: &Identity,
        options: &RoomOptions,
        listings: &[HostingOptions],
        setup: &AppSetup,
        ban_reports: BanReports,
        metrics: Arc<Metrics>,
    ) -> Result<Self> {
        let ids: Vec<_> = (1..).take(listings.len()).map(|it| identity.lasting_room(it)).collect();
        let HostingOptions { ref net, visibility, .. } = listings[0];
        let endpoint = bind(identity, net).await.context("cannot host")?;
        let discovery = Discovery::start(&endpoint);
        let arrivals = discovery.listen(&ids, visibility);
        let mut dedicated = Self {
            host: HostHandle::start(),
            endpoint,
            net: with_port(identity, net),
            visibility,
            started: Instant::now(),
            state: HostState::Opening,
            rooms: BTreeMap::new(),
            arrivals,
            output: setup.output,
            logs_chat: options.logs_chat,
            has_several: ids.len() > 1,
            is_playing: false,
            replay_writer: ReplayWriter::start(setup.replay_store.as_ref()),
            ban_reports,
            metrics,
        };
        for ((id, listing), number) in ids.into_iter().zip(listings).zip(1..) {
            let handle = dedicated.host.open(id, options.config_of(number)).await?;
            tracing::info!(room = number, "opened");
            let transport = IrohTransport::open(&discovery, identity.clone(), id, listing);
            dedicated.rooms.insert(id, HostedRoom::new(number, handle, transport, listing.matches));
        }
        Ok(dedicated)
    }

    /// In the order of their numbers.
    pub(crate) fn views(&mut self) -> Vec<RoomView> {
        let mut views: Vec<_> = self.rooms.values_mut().map(HostedRoom::view).collect();
        views.sort_by_key(|view| view.number);
        views
    }

    /// The first tick waits until the invites are `ready`, so that they are the first lines, unless
    /// someone comes sooner by a ticket from before a restart. It gives the signal that ended it, if one did.
    pub(crate) async fn serve(
        &mut self,
        ready: &Notify,
        orders: Orders,
        interrupted: impl Future<Output = ShutdownSignal>,
    ) -> Result<Option<ShutdownSignal>> {
        let mut interrupted = pin!(interrupted);
        let mut pacer = TickPacer::start();
        let mut replacement = self.replacement();
        let mut is_idle = true;
        // So that a status right after an order shows what the order did.
        let mut answers_after_tick = Vec::new();
        while !self.rooms.is_empty() {
            tokio::select! {
                signal = &mut interrupted => {
                    if signal == ShutdownSignal::Interrupt {
                        self.hand_on().await;
                    }
                    return Ok(Some(signal));
                }
                endpoint = &mut replacement => {
                    self.move_to(endpoint);
                    replacement = self.replacement();
                    continue;
                }
                Ok((order, answer)) = orders.recv_async() => {
                    let needs_tick = self.obey(order).await?;
                    if needs_tick {
                        answers_after_tick.push(answer);
                    } else {
                        answer.send(self.state).ok();
                    }
                    if !(needs_tick && is_idle) {
                        continue;
                    }
                }
                () = pacer.wait(), if !is_idle => {}
                () = ready.notified(), if is_idle => {}
                arrival = self.arrivals.recv_async(), if is_idle => {
                    self.admit(arrival.context("the network has stopped")?).await?;
                }
            }
            if is_idle {
                pacer = TickPacer::start();
            }
            if self.state == HostState::Opening {
                self.state = HostState::Open;
            }
            is_idle = self.tick().await?;
            for answer in answers_after_tick.drain(..) {
                answer.send(self.state).ok();
            }
            if is_idle {
                tracing::info!("every room is empty; waiting for someone to come");
            }
        }
        Ok(None)
    }

    /// Says whether rooms that sleep need a tick to show the change.
    async fn obey(&mut self, order: Order) -> Result<bool> {
        match order {
            Order::Ping => Ok(false),
            Order::Reconfigure(options) => {
                self.logs_chat = options.logs_chat;
                for (&id, room) in &self.rooms {
                    self.host.reconfigure(id, options.config_of(room.number)).await?;
                }
                Ok(self.state == HostState::Open)
            }
            Order::Drain => {
                self.state = HostState::Draining;
                self.metrics.draining.set(1);
                let mut done = Vec::new();
                for (&id, room) in &mut self.rooms {
                    if !room.start_draining().await {
                        done.push(id);
                    }
                }
                for id in done {
                    self.close_room(id).await;
                }
                Ok(false)
            }
        }
    }

    /// Ends with new sockets, when the machine's addresses have changed.
    fn replacement(&self) -> LocalBoxFuture<'static, Endpoint> {
        let (endpoint, net) = (self.endpoint.clone(), self.net.clone());
        async move { endpoint.replacement(&net).await }.boxed_local()
    }

    fn move_to(&mut self, endpoint: Endpoint) {
        let discovery = Discovery::start(&endpoint);
        self.arrivals =
            discovery.listen(&Vec::from_iter(self.rooms.keys().copied()), self.visibility);
        for room in self.rooms.values_mut() {
            room.transport.move_to(&discovery);
        }
        self.endpoint = endpoint;
    }

    async fn admit(&self, arrival: IncomingLink) -> Result<()> {
        let room = self.rooms.get(&arrival.room).map(|room| room.number);
        tracing::info!(room, key = %arrival.key, "someone connected");
        self.metrics.arrivals.inc();
        if room.is_none() && self.state == HostState::Draining {
            arrival.link.close(CloseReason::Draining.encode());
            return Ok(());
        }
        Ok(self.host.admit(arrival).await?)
    }

    /// Says whether the host is now idle.
    async fn tick(&mut self) -> Result<bool> {
        let _timer = self.metrics.tick_duration.start_timer();
        for arrival in self.arrivals.try_iter().take(GUESTS_PER_TICK) {
            self.admit(arrival).await?;
        }
        // Most joining is done in the lobby, and goes quicker if each packet is answered at once.
        let tick = self.host.tick();
        let ticked =
            if self.is_playing { self.endpoint.run_tick(tick).await? } else { tick.await? };
        self.is_playing = ticked.frames.iter().any(|(_, frame)| frame.room.phase != Phase::Lobby);
        for (id, frame) in ticked.frames {
            // The other rooms go on. If this one has stopped, the next tick says so.
            if let Err(error) = self.after_tick(id, &frame).await {
                let room = self.rooms.get(&id).map(|room| room.number);
                tracing::error!(room, "the room did not answer: {error:#}");
            }
        }
        for crashed in ticked.stopped.iter().filter_map(|id| self.rooms.remove(id)) {
            self.metrics.crashes.inc();
            tracing::error!(room = crashed.number, "the room has crashed");
        }
        if self.rooms.is_empty() && !ticked.stopped.is_empty() {
            bail!("the last room has crashed");
        }
        Ok(ticked.is_idle)
    }

    async fn after_tick(&mut self, id: RoomId, frame: &Arc<Frame>) -> Result<()> {
        let Some(room) = self.rooms.get_mut(&id) else { return Ok(()) };
        let number = room.number;
        if room.keep_reachable(frame, self.started.elapsed()).await? {
            self.metrics.step_downs.inc();
            let what = "its players went on without it, and will be back after their match";
            tracing::warn!(room = number, "{what}");
        }
        let reports = room.handle.take_reports().await?;
        let is_done = room.is_done(frame).await?;
        self.tell(id, frame);
        for report in reports {
            match report {
                RoomReport::Chat { name: player, text, is_for_team: team } if self.logs_chat => {
                    self.print(number, &ReportLine::Chat { player, text, team });
                }
                RoomReport::Chat { .. } => {}
                ban => self.ban_reports.send(number, ban),
            }
        }
        if is_done {
            self.close_room(id).await;
        }
        Ok(())
    }

    /// Passes a frame to the other threads, the replay and the output.
    fn tell(&mut self, id: RoomId, frame: &Arc<Frame>) {
        let Some(room) = self.rooms.get_mut(&id) else { return };
        let number = room.number;
        room.publish(frame);
        if let Some(writer) = &mut self.replay_writer {
            writer.record(number, &**frame);
        }
        for line in room.reporter.lines(frame) {
            if matches!(line, ReportLine::Result { .. }) {
                self.metrics.matches.inc();
            }
            self.print(number, &line);
        }
    }

    fn print(&self, room: u32, line: &ReportLine) {
        self.output.room_line(self.has_several.then_some(room), line);
    }

    async fn hand_on(&mut self) {
        for id in Vec::from_iter(self.rooms.keys().copied()) {
            if let Ok(last) = self.rooms[&id].handle.hand_on().await {
                self.tell(id, &last);
            }
        }
    }

    async fn close_room(&mut self, id: RoomId) {
        // A host that has stopped has no rooms left to close.
        self.host.close(id).await.ok();
        if let Some(room) = self.rooms.remove(&id) {
            tracing::info!(room = room.number, "closed");
        }
    }

    pub(crate) async fn close(mut self) {
        while let Some(&id) = self.rooms.keys().next() {
            self.close_room(id).await;
        }
        for arrival in self.arrivals.try_iter() {
            arrival.link.close(CloseReason::RoomClosed.encode());
        }
        self.endpoint.close().await;
    }
}
