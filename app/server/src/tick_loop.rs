//! `host --headless`: rooms with no player of their own.

use std::{
    collections::BTreeMap,
    pin::pin,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use bankshot_analysis::report::FrameReporter;
use bankshot_console::{UsageError, output::Printer};
use bankshot_content::TICKS_PER_SECOND;
use bankshot_discovery::{Discovery, HostingOptions, MAX_ROOM_NAME_CHARS};
use bankshot_host::{DedicatedConfig, HostHandle, RoomConfig, RoomHandle, TickPacer};
use bankshot_link::{
    BindError, Endpoint, Identity, IncomingLink, NetOptions, RoomId, Ticket, Visibility,
};
use bankshot_rules::{Frame, Phase, clean_text};
use bankshot_session::{DedicatedRole, GUESTS_PER_TICK, IrohTransport, MatchLimit};
use bankshot_setup::{AppSetup, invite_printer, runtime};
use bankshot_storage::replays::ReplayWriter;
use bankshot_wire::CloseReason;
use futures_util::{FutureExt, future::LocalBoxFuture};
use tokio::sync::Notify;

use crate::{ShutdownSignal, shutdown_signal};

/// One of the host's rooms, as the world sees it.
struct HostedRoom {
    /// Counted from 1.
    number: u32,
    handle: RoomHandle,
    transport: IrohTransport,
    role: DedicatedRole,
    /// The one that its players were last told.
    address: Option<Ticket>,
    reporter: FrameReporter,
    limit: MatchLimit,
}

struct DedicatedHost {
    host: HostHandle,
    endpoint: Endpoint,
    /// The options that its sockets would best have.
    net: NetOptions,
    visibility: Visibility,
    started: Instant,
    rooms: BTreeMap<RoomId, HostedRoom>,
    arrivals: flume::Receiver<IncomingLink>,
    output: Printer,
    has_several: bool,
    /// Whether any room is past its lobby.
    is_playing: bool,
    replay_writer: Option<ReplayWriter>,
}

pub fn run(
    setup: &AppSetup,
    config: &RoomConfig,
    listing: &HostingOptions,
    count: u32,
) -> Result<()> {
    let listings = (1..=count).map(|number| numbered(listing, number, count));
    let listings = listings.collect::<Result<Vec<_>>>()?;
    runtime()?.block_on(async {
        let interrupted = shutdown_signal()?;
        let identity = setup.host_identity();
        let mut host = DedicatedHost::open(&identity, config, &listings, setup).await?;
        let mut rooms: Vec<_> = host.rooms.values_mut().collect();
        rooms.sort_by_key(|room| room.number);
        let advertisers = rooms.into_iter().filter_map(|room| room.transport.advertiser());
        let invites = advertisers.map(|advertiser| advertiser.invite()).collect();
        let ready = Notify::new();
        let outcome = tokio::select! {
            outcome = host.serve(&ready, interrupted) => outcome,
            Err(error) = invite_printer::run(invites, listing, setup, || ready.notify_one()) => Err(error),
        };
        host.close().await;
        outcome
    })
}

/// With no port given it tries the same one each time, so that a restart keeps the whole ticket.
async fn bind(identity: &Identity, options: &NetOptions) -> Result<Endpoint, BindError> {
    match Endpoint::bind(identity, &with_port(identity, options)).await {
        Err(BindError::Port { .. }) if options.port.is_none() => {
            Endpoint::bind(identity, options).await
        }
        outcome => outcome,
    }
}

fn with_port(identity: &Identity, options: &NetOptions) -> NetOptions {
    NetOptions { port: options.port.or(Some(identity.usual_port())), ..options.clone() }
}

/// The first room has the chosen code as it is, and the others have their number after it.
fn numbered(listing: &HostingOptions, number: u32, count: u32) -> Result<HostingOptions> {
    let mut listing = listing.clone();
    if count > 1 {
        let name = listing.name.as_deref().unwrap_or("Room");
        let suffix = format!(" {number}");
        listing.name = Some(clean_text(name, MAX_ROOM_NAME_CHARS - suffix.len()) + &suffix);
    }
    if number > 1
        && let Some(code) = &mut listing.code
    {
        *code = code.numbered(number).map_err(|error| {
            UsageError::from(format!("--code cannot take the number of room {number}: {error}"))
        })?;
    }
    Ok(listing)
}

impl HostedRoom {
    /// Keeps the invites and the players up to date with where the room is, and gives way if they have
    /// gone on without this host.
    async fn keep_reachable(&mut self, frame: &Frame, now: Duration) -> Result<()> {
        self.transport.on_frame(&self.handle, frame).await?;
        if self.address.is_none() || frame.tick.is_multiple_of(TICKS_PER_SECOND.into()) {
            let address = self.transport.own_ticket();
            if self.address.replace(address.clone()).as_ref() != Some(&address) {
                self.handle.set_address(address.to_bytes()).await?;
            }
        }
        while let Some(event) = self.transport.next_event().now_or_never() {
            self.role.handle_event(event, now);
        }
        if self.role.update(&self.handle, frame, now, &mut self.transport).await? {
            tracing::warn!(
                room = self.number,
                "its players went on without it, and will be back after their match"
            );
        }
        Ok(())
    }
}

impl DedicatedHost {
    async fn open(
        identity: &Identity,
        config: &RoomConfig,
        listings: &[HostingOptions],
        setup: &AppSetup,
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
            rooms: BTreeMap::new(),
            arrivals,
            output: setup.output,
            has_several: ids.len() > 1,
            is_playing: false,
            replay_writer: ReplayWriter::start(setup.replay_store.as_ref()),
        };
        for ((id, listing), number) in ids.into_iter().zip(listings).zip(1..) {
            let seed = config.seed.wrapping_add(u64::from(number - 1));
            let opening =
                DedicatedConfig { opening_id: fastrand::u64(..), ..DedicatedConfig::default() };
            let config = RoomConfig { seed, dedicated: Some(opening), ..config.clone() };
            let handle = dedicated.host.open(id, config).await?;
            tracing::info!(room = number, "opened");
            let room = HostedRoom {
                number,
                handle,
                transport: IrohTransport::open(&discovery, identity.clone(), id, listing),
                role: DedicatedRole::default(),
                address: None,
                reporter: FrameReporter::default(),
                limit: MatchLimit::new(listing.matches),
            };
            dedicated.rooms.insert(id, room);
        }
        Ok(dedicated)
    }

    /// The first tick waits until the invites are `ready`, so that they are the first lines, unless
    /// someone comes sooner by a ticket from before a restart.
    async fn serve(
        &mut self,
        ready: &Notify,
        interrupted: impl Future<Output = ShutdownSignal>,
    ) -> Result<()> {
        let mut interrupted = pin!(interrupted);
        let mut pacer = TickPacer::start();
        let mut replacement = self.replacement();
        let mut is_idle = true;
        while !self.rooms.is_empty() {
            tokio::select! {
                signal = &mut interrupted => {
                    if signal == ShutdownSignal::Interrupt {
                        self.hand_on().await;
                    }
                    break;
                }
                endpoint = &mut replacement => {
                    self.move_to(endpoint);
                    replacement = self.replacement();
                    continue;
                }
                () = pacer.wait(), if !is_idle => {}
                () = ready.notified(), if is_idle => pacer = TickPacer::start(),
                arrival = self.arrivals.recv_async(), if is_idle => {
                    self.admit(arrival.context("the network has stopped")?).await?;
                    pacer = TickPacer::start();
                }
            }
            is_idle = self.tick().await?;
            if is_idle {
                tracing::info!("every room is empty; waiting for someone to come");
            }
        }
        Ok(())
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
        Ok(self.host.admit(arrival).await?)
    }

    /// Says whether the host is now idle.
    async fn tick(&mut self) -> Result<bool> {
        for arrival in self.arrivals.try_iter().take(GUESTS_PER_TICK) {
            self.admit(arrival).await?;
        }
        // Most joining is done in the lobby, and goes quicker if each packet is answered at once.
        let tick = self.host.tick();
        let ticked =
            if self.is_playing { self.endpoint.run_tick(tick).await? } else { tick.await? };
        self.is_playing = ticked.frames.iter().any(|(_, frame)| frame.room.phase != Phase::Lobby);
        for (id, frame) in ticked.frames {
            let Some(room) = self.rooms.get_mut(&id) else { continue };
            room.keep_reachable(&frame, self.started.elapsed()).await?;
            if let Some(writer) = &mut self.replay_writer {
                writer.record(room.number, &*frame);
            }
            for line in room.reporter.lines(&frame) {
                self.output.room_line(self.has_several.then_some(room.number), &line);
            }
            if room.limit.is_reached(&room.handle, &frame).await? {
                self.close_room(id).await;
            }
        }
        for crashed in ticked.stopped.iter().filter_map(|id| self.rooms.remove(id)) {
            tracing::error!(room = crashed.number, "the room has crashed");
        }
        if self.rooms.is_empty() && !ticked.stopped.is_empty() {
            bail!("the last room has crashed");
        }
        Ok(ticked.is_idle)
    }

    async fn hand_on(&mut self) {
        for room in self.rooms.values_mut() {
            let Ok(last) = room.handle.hand_on().await else { continue };
            if let Some(writer) = &mut self.replay_writer {
                writer.record(room.number, &*last);
            }
            for line in room.reporter.lines(&last) {
                self.output.room_line(self.has_several.then_some(room.number), &line);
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

    async fn close(mut self) {
        while let Some(&id) = self.rooms.keys().next() {
            self.close_room(id).await;
        }
        for arrival in self.arrivals.try_iter() {
            arrival.link.close(CloseReason::RoomClosed.encode());
        }
        self.endpoint.close().await;
    }
}
