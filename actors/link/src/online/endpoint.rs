//! One player's presence on the network: it dials hosts, and listens for joiners.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use iroh::Watcher;
use n0_future::time::timeout;
use tokio::sync::watch;

use super::admission::{Admission, Listener};
use super::dialer::Dialer;
use super::finding::{self, Board};
use super::join_request::JoinRequest;
#[cfg(not(target_family = "wasm"))]
use super::metronome::Metronome;
use super::question::{Answer, Question};
use super::reach::Reach;
use super::task::{Executor, Portable, Task};
use super::{BindError, ConnectError, Identity, Invite, NetOptions, Ticket, pump};
use crate::{Arrival, Key, Link, MAX_HOST_MESSAGE_BYTES, RoomId, Visibility};

const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_WAITING_JOINERS: usize = 64;

/// A link to a room.
#[derive(Debug)]
pub struct Joined {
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
    pub(super) board: Arc<Board>,
    pub(super) runtime: Executor,
    listener: watch::Sender<Option<Listener>>,
    /// Turns true on [`close`](Self::close). Each live link holds one receiver.
    shutdown: watch::Sender<bool>,
    /// Only where it has a thread of its own.
    #[cfg(not(target_family = "wasm"))]
    metronome: Option<Metronome>,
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
        let ((bound, outcome), (metronome, nap)) = (oneshot::channel(), Metronome::new());
        let serve = async move {
            match Self::open(identity, &options).await {
                Ok((endpoint, serving)) => {
                    let mut clones = endpoint.listener.subscribe();
                    bound.send(Ok(Self { metronome: Some(metronome), ..endpoint })).ok();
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
                .on_thread_park(nap)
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
    pub async fn around<T>(&self, tick: impl Future<Output = T>) -> T {
        /// However much has arrived, it holds the tick up for no longer.
        const MAX_WAIT: Duration = Duration::from_millis(2);

        let Some(metronome) = &self.metronome else { return tick.await };
        timeout(MAX_WAIT, metronome.beat()).await.ok();
        let outcome = tick.await;
        drop(metronome.beat());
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
        let direct = Dialer::bind(identity.secret(), Reach::of(options)).await?;
        let relayed = match options.hides_addresses() {
            true => {
                let reach = Reach::relay_only(options);
                Some(Dialer::bind(&identity.secret_for_strangers(), reach).await?)
            }
            false => None,
        };
        let board = Arc::new(Board::new(direct, relayed));
        let (listener, shutdown) = (watch::Sender::new(None), watch::Sender::new(false));
        let serve = |dialer: &Dialer| {
            let (dialer, board) = (dialer.clone(), Arc::clone(&board));
            let (listener, shutdown) = (listener.subscribe(), shutdown.clone());
            async move {
                let admission = Admission { dialer: dialer.clone(), board, listener, shutdown };
                tokio::select! {
                    () = admission.run() => {}
                    () = dialer.home_relay.maintain(&dialer.iroh, dialer.options()) => {}
                }
            }
        };
        let answering = join_all(board.dialers().map(serve).collect::<Vec<_>>());
        let publicity = Task::spawn(Arc::clone(&board).publicize());
        let serving = async move {
            answering.await;
            drop((publicity, identity));
        };
        let endpoint = Self {
            board,
            runtime: Executor::current(),
            listener,
            shutdown,
            #[cfg(not(target_family = "wasm"))]
            metronome: None,
        };
        Ok((endpoint, serving))
    }

    /// The key that its private and local tickets name.
    pub fn key(&self) -> Key {
        Key::from_bytes(*self.board.direct.iroh.id().as_bytes())
    }

    /// What others need to reach `room` here, with the addresses that are known so far.
    pub fn ticket(&self, room: RoomId) -> Ticket {
        self.board.ticket(room)
    }

    /// Waits until `known` is out of date, as it is when a relay or an address comes or goes.
    pub async fn newer_ticket(&self, known: &Ticket) -> Ticket {
        let mut addresses = self.board.dialer_for(known.room()).iroh.watch_addr();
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
        rooms: impl IntoIterator<Item = RoomId>,
        visibility: Visibility,
    ) -> flume::Receiver<Arrival> {
        let rooms: Vec<_> = rooms.into_iter().collect();
        self.board.prepare_for(&rooms, visibility);
        let (arrivals, receiver) = flume::bounded(MAX_WAITING_JOINERS);
        self.listener.send_replace(Some(Listener::new(rooms, visibility, arrivals)));
        receiver
    }

    /// The ticket that an invite stands for. Only a code has to be looked up.
    pub async fn resolve(&self, invite: &Invite) -> Result<Ticket, ConnectError> {
        match invite {
            Invite::Ticket(ticket) => Ok(ticket.clone()),
            Invite::Code(code) => {
                let lookup = finding::look_up_code(Arc::clone(&self.board), code.clone());
                self.on_own_thread(lookup).await
            }
        }
    }

    /// Dials a room as `player`, by those of the ticket's addresses that the [`NetOptions`] allow.
    pub async fn connect(
        &self,
        ticket: &Ticket,
        player: &Identity,
    ) -> Result<Joined, ConnectError> {
        let (board, shutdown) = (Arc::clone(&self.board), self.shutdown.clone());
        let (ticket, room, player) = (ticket.clone(), ticket.room(), player.clone());
        let lacks_relay = cfg!(target_family = "wasm") && ticket.relay().is_none();
        // With any relay at all it is worth a try: the host may have found it since.
        if lacks_relay && !board.direct.options().has_relay() {
            return Err(ConnectError::NoRelay);
        }
        self.on_own_thread(async move {
            let (dialer, connection) =
                board.connect(&ticket).await.map_err(|error| match error {
                    ConnectError::Unreachable if lacks_relay => ConnectError::NoRelay,
                    error => board.dialer_for(room).explain_silence(error),
                })?;
            let request =
                JoinRequest::sign(&player, room, dialer.iroh.id(), connection.remote_id());
            let call = dialer.exchange(connection, Question::Join(request.into())).await?;
            match call.answer {
                Answer::Welcome(visibility) => Ok(Joined {
                    link: pump::spawn(
                        call.connection,
                        MAX_HOST_MESSAGE_BYTES,
                        shutdown.subscribe(),
                    ),
                    visibility: visibility.max(room.audience()),
                }),
                Answer::NoSuchRoom => Err(ConnectError::NoSuchRoom),
                _ => Err(ConnectError::Refused),
            }
        })
        .await
    }

    /// Sends what the links still have queued, and closes the sockets, in 3 seconds at most. A link
    /// that was not closed is [`Lost`](crate::Closed::Lost) at both ends.
    pub async fn close(&self) {
        self.listener.send_replace(None);
        self.shutdown.send_replace(true);
        let flushed = timeout(FLUSH_TIMEOUT, self.shutdown.closed()).await.is_ok();
        // As a task it finishes in the background, if the runtime lasts.
        let board = Arc::clone(&self.board);
        let closing = self.runtime.spawn(async move {
            join_all(board.dialers().map(|it| it.iroh.close()).collect::<Vec<_>>()).await;
        });
        let drained = timeout(DRAIN_TIMEOUT, closing).await.is_ok();
        tracing::debug!(flushed, drained, "closed the endpoint");
    }

    /// iroh drives a connection on whichever runtime began it.
    async fn on_own_thread<T: Portable>(
        &self,
        work: impl Future<Output = Result<T, ConnectError>> + Portable,
    ) -> Result<T, ConnectError> {
        let stopped = || Err(ConnectError::Failed("the network thread has stopped".to_owned()));
        Task::spawn_on(&self.runtime, work).outcome().await.unwrap_or_else(stopped)
    }
}

#[cfg(test)]
mod tests;
