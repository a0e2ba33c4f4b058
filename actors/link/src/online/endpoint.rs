//! One player's presence on the network: it dials hosts, and listens for joiners.

use std::{future::pending, sync::Weak, time::Duration};

use futures_util::future::join_all;
use iroh::{EndpointAddr, Watcher};
use n0_future::time::timeout;
use tokio::sync::watch;

use super::address_policy::AddressPolicy;
use super::dialer::Dialer;
use super::iroh_config::ALPN;
use super::join::{JOIN, JoinRequest, JoinResponse};
use super::request_server::{ActiveServices, ListeningRooms, RequestServer, SideProtocol};
use super::task::{MaybeSend, Spawner, Task};
#[cfg(not(target_family = "wasm"))]
use super::tick_sync::TickSync;
use super::{BindError, Identity, NetOptions, Ticket, bridge};
use crate::{
    ConnectError, IncomingLink, Link, MAX_HOST_MESSAGE_BYTES, PeerKey, RoomId, Visibility,
};

const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_WAITING_JOINERS: usize = 64;

/// A link to a room.
#[derive(Debug)]
pub struct RoomConnection {
    pub link: Link,
    /// Who else may be there. It is never narrower than the audience of the ticket that was used.
    pub visibility: Visibility,
}

/// Bound sockets and a key. Clones share them.
///
/// Whoever knows an endpoint's key can call it, and so learn its addresses. So on the internet it
/// meets strangers under a second key, which has no sockets and is reached only through a relay. All
/// that concerns a room's public id goes that way, unless the [`NetOptions`] allow direct paths.
///
/// One endpoint can host many rooms and join others at once, with any number of links to the same
/// peer. Its links can be polled from any thread, and outlive a dropped endpoint.
#[derive(Clone, Debug)]
pub struct Endpoint {
    direct: Dialer,
    /// Where strangers are met, if they are to learn no address.
    relayed: Option<Dialer>,
    spawner: Spawner,
    services: watch::Sender<ActiveServices>,
    /// Turns true on [`close`](Self::close). Each live link holds one receiver.
    shutdown: watch::Sender<bool>,
    /// Only where it has a thread of its own.
    #[cfg(not(target_family = "wasm"))]
    tick_sync: Option<TickSync>,
}

impl Endpoint {
    /// Opens the sockets, on a thread of their own: nothing that strangers send can take time from
    /// the caller's. It waits for no server.
    #[cfg(not(target_family = "wasm"))]
    pub async fn bind(identity: &Identity, options: &NetOptions) -> Result<Self, BindError> {
        use std::thread;

        use tokio::{runtime, sync::oneshot};

        /// Each takes megabytes, and a host with many rooms has many codes to hash at once.
        const MAX_HASHING_THREADS: usize = 2;

        let (identity, options) = (identity.clone(), options.clone());
        let (bound, outcome) = oneshot::channel();
        let (tick_sync, on_park) = TickSync::new();
        let serve = async move {
            match Self::open(identity, &options).await {
                Ok((endpoint, serving)) => {
                    let mut clones = endpoint.services.subscribe();
                    bound.send(Ok(Self { tick_sync: Some(tick_sync), ..endpoint })).ok();
                    serving.await;
                    // `close` may still be at work.
                    while clones.changed().await.is_ok() {}
                }
                Err(error) => drop(bound.send(Err(error))),
            }
        };
        let run = || {
            runtime::Builder::new_current_thread()
                .max_blocking_threads(MAX_HASHING_THREADS)
                .on_thread_park(on_park)
                .enable_all()
                .build()
                .map(|it| it.block_on(serve))
        };
        let no_thread = |cause| BindError::Socket(format!("its thread did not start: {cause}"));
        let thread = thread::Builder::new().name("network".to_owned()).spawn(run);
        let thread = thread.map_err(no_thread)?;
        outcome.await.map_err(|_| match thread.join() {
            Ok(Err(cause)) => no_thread(cause),
            _ => BindError::Socket("its thread has stopped".to_owned()),
        })?
    }

    /// Takes in what has arrived, runs `tick`, and sends what that has queued. Until the next such
    /// call, if it comes within a tick or so, the sockets are left alone.
    #[cfg(not(target_family = "wasm"))]
    pub async fn run_tick<T>(&self, tick: impl Future<Output = T>) -> T {
        /// However much has arrived, it holds the tick up for no longer.
        const MAX_WAIT: Duration = Duration::from_millis(2);

        let Some(tick_sync) = &self.tick_sync else { return tick.await };
        timeout(MAX_WAIT, tick_sync.wake()).await.ok();
        let outcome = tick.await;
        drop(tick_sync.wake());
        outcome
    }

    /// A page has neither threads nor sockets, and reaches every peer through a relay.
    #[cfg(target_family = "wasm")]
    pub async fn bind(identity: &Identity, options: &NetOptions) -> Result<Self, BindError> {
        Self::bind_here(identity, options).await
    }

    /// As [`bind`](Self::bind), but on the caller's runtime, which must keep running.
    pub async fn bind_here(identity: &Identity, options: &NetOptions) -> Result<Self, BindError> {
        let (endpoint, serving) = Self::open(identity.clone(), options).await?;
        n0_future::task::spawn(serving);
        Ok(endpoint)
    }

    /// The endpoint, and the work that keeps it answering.
    async fn open(
        identity: Identity,
        options: &NetOptions,
    ) -> Result<(Self, impl Future<Output = ()> + use<>), BindError> {
        let direct = Dialer::bind(identity.secret(), AddressPolicy::of(options)).await?;
        let mut relayed = None;
        if options.hides_addresses() {
            let policy = AddressPolicy::relay_only(options);
            relayed = Some(Dialer::bind(&identity.secret_for_strangers(), policy).await?);
        }
        let endpoint = Self {
            direct,
            relayed,
            spawner: Spawner::current(),
            services: watch::Sender::default(),
            shutdown: watch::Sender::new(false),
            #[cfg(not(target_family = "wasm"))]
            tick_sync: None,
        };
        let serve = |dialer: Dialer| {
            let server = RequestServer {
                dialer: dialer.clone(),
                services: endpoint.services.subscribe(),
                shutdown: endpoint.shutdown.clone(),
            };
            async move {
                tokio::select! {
                    () = server.run() => {}
                    () = dialer.home_relay.maintain(&dialer.iroh, dialer.options()) => {}
                }
            }
        };
        let servers: Vec<_> = endpoint.dialers().into_iter().map(serve).collect();
        let serving = async move {
            join_all(servers).await;
            drop(identity);
        };
        Ok((endpoint, serving))
    }

    fn dialers(&self) -> Vec<Dialer> {
        [&self.direct].into_iter().chain(&self.relayed).cloned().collect()
    }

    /// The dialer that has the sockets.
    pub fn direct(&self) -> &Dialer {
        &self.direct
    }

    /// The dialer that meets strangers. It is the direct one if they may learn this machine's addresses.
    pub fn for_strangers(&self) -> &Dialer {
        self.relayed.as_ref().unwrap_or(&self.direct)
    }

    /// The dialer through which a room is offered or joined by this id.
    pub fn dialer_for(&self, room: RoomId) -> &Dialer {
        if room.audience() == Visibility::Public { self.for_strangers() } else { &self.direct }
    }

    /// Gives `protocol` the requests that are not joins, and strangers' connections with its `alpn`.
    pub fn serve(&self, protocol: Weak<dyn SideProtocol>, alpn: &[u8]) {
        self.services.send_modify(|services| services.side_protocol = Some(protocol));
        self.for_strangers().iroh.set_alpns(vec![ALPN.to_vec(), alpn.to_vec()]);
    }

    /// Runs `work` on the network thread. iroh drives a connection on whichever runtime began it.
    pub fn spawn<T: MaybeSend>(&self, work: impl Future<Output = T> + MaybeSend) -> Task<T> {
        Task::new(self.spawner.spawn(work))
    }

    /// The key that its private and local tickets name.
    pub fn key(&self) -> PeerKey {
        PeerKey::from_bytes(*self.direct.iroh.id().as_bytes())
    }

    /// What others need to reach `room` here, with the addresses that are known so far.
    pub fn ticket(&self, room: RoomId) -> Ticket {
        self.dialer_for(room).ticket(room)
    }

    /// Waits until `known` is out of date, as it is when a relay or an address comes or goes.
    pub async fn newer_ticket(&self, known: &Ticket) -> Ticket {
        let mut addresses = self.dialer_for(known.room()).iroh.watch_addr();
        loop {
            let ticket = self.ticket(known.room());
            if ticket != *known {
                return ticket;
            }
            if addresses.updated().await.is_err() {
                return pending().await;
            }
        }
    }

    /// Starts taking joiners for `rooms`, by those ids and by their wider ones up to `visibility`.
    /// Before this call, and once the receiver is dropped, all are refused. A later call takes over
    /// from an earlier one.
    pub fn listen(
        &self,
        rooms: &[RoomId],
        visibility: Visibility,
    ) -> flume::Receiver<IncomingLink> {
        for &room in rooms {
            self.dialer_for(room).home_relay.want();
            self.dialer_for(room.widened(visibility)).home_relay.want();
        }
        let (arrivals, receiver) = flume::bounded(MAX_WAITING_JOINERS);
        let ids =
            |&room: &RoomId| Visibility::ALL.map(|it| (room.widened(it.min(visibility)), room));
        let rooms =
            ListeningRooms { ids: rooms.iter().flat_map(ids).collect(), visibility, arrivals };
        self.services.send_modify(|services| services.rooms = Some(rooms));
        receiver
    }

    /// Dials a room as `player`, by those of the ticket's addresses that the [`NetOptions`] allow.
    pub async fn connect(
        &self,
        ticket: &Ticket,
        player: &Identity,
    ) -> Result<RoomConnection, ConnectError> {
        self.connect_with_shortcut(ticket, player, async { None }).await
    }

    /// As [`connect`](Self::connect), but if `shortcut` finds another address of the host's
    /// meanwhile, that is dialed too, directly. The first connection wins.
    pub async fn connect_with_shortcut(
        &self,
        ticket: &Ticket,
        player: &Identity,
        shortcut: impl Future<Output = Option<EndpointAddr>> + MaybeSend,
    ) -> Result<RoomConnection, ConnectError> {
        let joining = self.clone().join(ticket.clone(), player.clone(), shortcut);
        let stopped = |_| ConnectError::Failed("the network thread has stopped".to_owned());
        self.spawn(joining).await.map_err(stopped)?
    }

    async fn join(
        self,
        ticket: Ticket,
        player: Identity,
        shortcut: impl Future<Output = Option<EndpointAddr>>,
    ) -> Result<RoomConnection, ConnectError> {
        let room = ticket.room();
        let usual = self.dialer_for(room);
        let needs_relay = cfg!(target_family = "wasm") && ticket.relay().is_none();
        // With any relay at all it is worth a try: the host may have found it since.
        if needs_relay && !usual.options().has_relay() {
            return Err(ConnectError::NoRelay);
        }
        usual.home_relay.want();
        let by_shortcut = async { self.direct.connect(shortcut.await?).await.ok() };
        let (dialer, connection) = tokio::select! {
            Some(connection) = by_shortcut => (&self.direct, connection),
            connection = usual.connect(ticket.address()) => match connection {
                Err(ConnectError::Unreachable) if needs_relay => return Err(ConnectError::NoRelay),
                Err(ConnectError::Unreachable) if usual.lacks_relay() => {
                    return Err(ConnectError::Offline);
                }
                connection => (usual, connection?),
            },
        };
        let request = JoinRequest::sign(&player, room, dialer.iroh.id(), connection.remote_id());
        match dialer.request(&connection, (JOIN, request)).await? {
            JoinResponse::Welcome(visibility) => Ok(RoomConnection {
                link: bridge::spawn(connection, MAX_HOST_MESSAGE_BYTES, self.shutdown.subscribe()),
                visibility: visibility.max(room.audience()),
            }),
            JoinResponse::NoSuchRoom => Err(ConnectError::NoSuchRoom),
            JoinResponse::Refused => Err(ConnectError::Refused),
        }
    }

    /// Sends what the links still have queued, and closes the sockets, in 3 seconds at most. A link
    /// that was not closed is [`Lost`](crate::LinkClosed::Lost) at both ends.
    pub async fn close(&self) {
        self.services.send_replace(ActiveServices::default());
        self.shutdown.send_replace(true);
        let flushed = timeout(FLUSH_TIMEOUT, self.shutdown.closed()).await.is_ok();
        // As a task it finishes in the background, if the runtime lasts.
        let dialers = self.dialers();
        let closing = self.spawner.spawn(async move {
            join_all(dialers.iter().map(|it| it.iroh.close()).collect::<Vec<_>>()).await;
        });
        let drained = timeout(DRAIN_TIMEOUT, closing).await.is_ok();
        tracing::debug!(flushed, drained, "closed the endpoint");
    }
}

#[cfg(test)]
mod tests;
