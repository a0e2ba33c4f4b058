//! One player's presence on the network: it dials hosts, and listens for joiners.

use std::sync::Arc;
use std::time::Duration;

use n0_future::time::timeout;
use tokio::sync::watch;

use super::admission::{Admission, Listener};
use super::dialer::Dialer;
use super::finding::{self, Board};
#[cfg(not(target_family = "wasm"))]
use super::metronome::Metronome;
use super::question::{Answer, Question};
use super::reach::Reach;
use super::task::{Executor, Portable, Task};
use super::transport::{self, Role};
use super::{BindError, ConnectError, Identity, Invite, NetOptions, Ticket, pump};
use crate::{Arrival, Key, Link, MAX_HOST_MESSAGE_BYTES, RoomId};

const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_WAITING_JOINERS: usize = 64;

/// A bound socket and a key. Clones share them.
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
        let reach = Arc::new(Reach::of(options));
        let iroh = transport::bind(identity.secret(), &reach, Role::Player).await?;
        let board = Arc::new(Board::new(Dialer { iroh, reach }));
        let (listener, shutdown) = (watch::Sender::new(None), watch::Sender::new(false));
        let admission = Admission {
            board: Arc::clone(&board),
            listener: listener.subscribe(),
            shutdown: shutdown.clone(),
        };
        let publicity = Task::spawn(Arc::clone(&board).publicize());
        let serving = async move {
            admission.run().await;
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

    pub fn key(&self) -> Key {
        Key::from_bytes(*self.dialer().iroh.id().as_bytes())
    }

    /// What others need to reach `room` here. It waits under a second for a public relay.
    pub async fn ticket(&self, room: RoomId) -> Ticket {
        self.dialer().wait_for_public_relay().await;
        self.dialer().ticket(room)
    }

    /// Starts taking joiners for `rooms`. Before this call, and once the receiver is dropped, all
    /// are refused. A later call takes over from an earlier one.
    pub fn listen(&self, rooms: impl IntoIterator<Item = RoomId>) -> flume::Receiver<Arrival> {
        let (arrivals, receiver) = flume::bounded(MAX_WAITING_JOINERS);
        self.listener.send_replace(Some(Listener { rooms: rooms.into_iter().collect(), arrivals }));
        receiver
    }

    /// The ticket that an invite stands for. Only a code has to be looked up.
    pub async fn resolve(&self, invite: &Invite) -> Result<Ticket, ConnectError> {
        match invite {
            Invite::Ticket(ticket) => Ok(ticket.clone()),
            Invite::Code(code) => {
                self.on_own_thread(finding::redeem(Arc::clone(&self.board), code.clone())).await
            }
        }
    }

    /// Dials a room, by those of the ticket's addresses that the [`NetOptions`] allow.
    pub async fn connect(&self, ticket: &Ticket) -> Result<Link, ConnectError> {
        let (dialer, shutdown) = (self.dialer().clone(), self.shutdown.clone());
        let (address, question) = (ticket.address(), Question::Join(ticket.room()));
        let lacks_relay = cfg!(target_family = "wasm") && ticket.relay().is_none();
        // With any relay at all it is worth a try: the host may have found it since.
        if lacks_relay && !dialer.options().has_relay() {
            return Err(ConnectError::NoRelay);
        }
        self.on_own_thread(async move {
            let call = dialer.ask(address, question).await.map_err(|error| match error {
                ConnectError::Unreachable if lacks_relay => ConnectError::NoRelay,
                error => error,
            })?;
            match call.answer {
                Answer::Welcome => {
                    Ok(pump::spawn(call.connection, MAX_HOST_MESSAGE_BYTES, shutdown.subscribe()))
                }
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
        let iroh = self.dialer().iroh.clone();
        let closing = self.runtime.spawn(async move { iroh.close().await });
        let drained = timeout(DRAIN_TIMEOUT, closing).await.is_ok();
        tracing::debug!(flushed, drained, "closed the endpoint");
    }

    pub(super) fn dialer(&self) -> &Dialer {
        &self.board.dialer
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
mod tests {
    use std::net::{SocketAddr, UdpSocket};
    use std::sync::atomic::{AtomicU32, Ordering};

    use iroh::EndpointAddr;

    use super::*;
    use crate::{Closed, Network, Packet};

    /// Long enough for QUIC to probe a few times.
    const SILENCE: Duration = Duration::from_secs(3);

    async fn endpoint() -> Endpoint {
        Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap()
    }

    #[tokio::test]
    async fn loopback_binds_and_dials_only_this_machine() {
        let guest = endpoint().await;
        let nowhere_local = EndpointAddr::new(Identity::ephemeral().secret().public());
        let refusal =
            guest.connect(&Ticket::new(&nowhere_local, RoomId::random())).await.unwrap_err();
        assert_eq!(refusal, ConnectError::OutOfReach(Network::Loopback));
        assert!(guest.dialer().iroh.bound_sockets().iter().all(|socket| socket.ip().is_loopback()));
    }

    /// An address that leads to `host`, until the caller has sent it this many packets.
    fn line_that_dies(host: SocketAddr, packets: usize) -> SocketAddr {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(5))).unwrap();
        let address = socket.local_addr().unwrap();
        std::thread::spawn(move || {
            let (mut caller, mut passed, mut buffer) = (host, 0, [0; 2048]);
            while let Ok((length, from)) = socket.recv_from(&mut buffer) {
                if from != host {
                    (caller, passed) = (from, passed + 1);
                }
                if passed <= packets {
                    socket
                        .send_to(&buffer[..length], if from == host { caller } else { host })
                        .ok();
                }
            }
        });
        address
    }

    #[tokio::test]
    async fn a_caller_who_falls_silent_at_any_packet_makes_nothing_panic() {
        static PANICS: AtomicU32 = AtomicU32::new(0);
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let is_ours = std::thread::current().name() == Some("network");
            PANICS.fetch_add(is_ours.into(), Ordering::Relaxed);
            report(panic);
        }));
        let (host, room) = (endpoint().await, RoomId::random());
        let (joiners, address) = (host.listen([room]), host.ticket(room).await.address());
        let call = async |packets| {
            let line = line_that_dies(*address.ip_addrs().next().unwrap(), packets);
            let ticket = Ticket::new(&EndpointAddr::new(address.id).with_ip_addr(line), room);
            let guest = endpoint().await;
            tokio::join!(timeout(SILENCE, guest.connect(&ticket)), tokio::time::sleep(SILENCE))
        };
        futures_util::future::join_all((1..=12).map(call)).await;
        assert!(!joiners.is_empty() && joiners.len() < 12, "{} got in", joiners.len());
        assert_eq!(PANICS.load(Ordering::Relaxed), 0);
    }

    #[tokio::test]
    async fn packets_cross_in_a_rooms_rhythm_and_when_it_has_stopped() {
        let (host, guest, room) = (endpoint().await, endpoint().await, RoomId::random());
        let joiners = host.listen([room]);
        let far = guest.connect(&host.ticket(room).await).await.unwrap();
        let mut near = joiners.recv_async().await.unwrap().link;
        let word = || Packet::Reliable("word".into());
        for _ in 0..3 {
            far.send(word()).unwrap();
            while host.around(async { near.poll().unwrap() }).await.is_none() {}
            host.around(async { near.send(word()).unwrap() }).await;
            assert_eq!(far.incoming.next_message().await.unwrap(), "word");
        }
        far.send(word()).unwrap();
        assert_eq!(near.incoming.next_message().await.unwrap(), "word");
    }

    #[tokio::test]
    async fn a_malformed_stream_ends_only_its_own_link() {
        let (host, guest) = (endpoint().await, endpoint().await);
        let room = RoomId::random();
        let (joiners, ticket) = (host.listen([room]), host.ticket(room).await);
        let too_long = "a message of 4294967295 bytes is over the limit of 4096";
        for (sent, expected) in [
            (&b"\x01\xff\xff\xff\xff"[..], Closed::lost(too_long)),
            (b"\x09\0\0\0\0", Closed::lost("a frame is of the unknown kind 9")),
            (b"\x01\x05\0\0\0ab", Closed::lost("the stream of messages was cut off")),
            (b"\x02\x03\0\0\0\x1bc\xff", Closed::Deliberately("c\u{fffd}".into())),
        ] {
            let call = guest.dialer().ask(ticket.address(), Question::Join(room)).await.unwrap();
            let mut stream = call.connection.open_uni().await.unwrap();
            stream.write_all(sent).await.unwrap();
            stream.finish().unwrap();

            let link = joiners.recv_async().await.unwrap().link;
            assert_eq!(link.ended().await, expected);
        }
    }
}
