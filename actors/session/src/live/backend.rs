//! The thread behind a session, on which the executor and the actors live. It is never the window's,
//! so a held title bar cannot stall a room.

use std::{sync::Arc, time::Duration};

use bankshot_discovery::{Discovery, Invite};
use bankshot_host::{Pacer, Pacing, RoomHandle};
use bankshot_link::{Arrival, Endpoint, Identity, Key, NetOptions};
use bankshot_rules::Frame;
use flume::{Receiver, Sender};
use web_time::Instant;

use super::iroh_transport::IrohTransport;
use super::messages::{FromBackend, ToBackend};
use super::{Environment, MatchLimit, Plan, Recorder, SessionError};
use crate::{Address, CommandExecutor, DialId, LinkEvent, Parting, Transport};

/// However many are waiting, a tick lets in no more than this.
pub const GUESTS_PER_TICK: usize = 4;

/// A session's other half. It stops when the session drops its sender.
pub(super) struct Backend {
    pub(super) from_session: Receiver<ToBackend>,
    /// It fills only if the window stands still while others dial. They are dropped, and dial again.
    pub(super) to_session: Sender<FromBackend>,
    pub(super) environment: Arc<dyn Environment>,
}

/// What is done only for a room that began on this machine. One that is taken over has no limit, and
/// is being recorded by this machine's client already.
struct OpenedRoom {
    recorder: Option<Recorder>,
    limit: MatchLimit,
}

impl OpenedRoom {
    fn record(&mut self, frame: &Frame) {
        if let Some(record) = &mut self.recorder {
            record(frame.into());
        }
    }
}

/// The transport of an offline room, whose host has nobody to dial.
struct Offline;

impl Transport for Offline {
    fn dial(&mut self, _: DialId, _: Option<Address>) {}
}

impl Backend {
    pub(super) async fn run(self, plan: Plan) {
        if let Err(error) = self.follow(plan).await {
            self.to_session.try_send(FromBackend::Failed(error)).ok();
        }
    }

    async fn follow(&self, plan: Plan) -> Result<(), SessionError> {
        let (environment, to_session) = (self.environment.clone(), self.to_session.clone());
        match plan {
            Plan::Practice { room, .. } => {
                self.serve(Some(RoomHandle::open(room)), Identity::ephemeral().key(), None, None)
                    .await
            }
            Plan::Resume(checkpoint) => {
                let own =
                    checkpoint.estate.keys.iter().find(|(player, _)| *player == checkpoint.heir);
                let key = Key::from_bytes(own.ok_or(SessionError::NoSeat)?.1);
                let room = RoomHandle::resume(*checkpoint, fastrand::u64(..), Pacing::RealTime);
                self.serve(Some(room), key, None, None).await
            }
            Plan::Host { room, listing } => {
                let (net, matches) = (listing.net.clone(), listing.matches);
                let hosting = async |discovery| {
                    let transport =
                        IrohTransport::host(discovery, environment, to_session, listing);
                    self.serve(
                        Some(RoomHandle::open(room)),
                        transport.key(),
                        Some(transport),
                        matches,
                    )
                    .await
                };
                online(&net, hosting).await.map_err(|error| SessionError::CannotHost(error.into()))
            }
            Plan::Join { invite, mut net } => {
                if cfg!(target_family = "wasm")
                    && let Invite::Ticket(ticket) = &invite
                {
                    net = net.following(ticket);
                }
                let joining = async |discovery| {
                    let transport = tokio::select! {
                        transport = IrohTransport::join(discovery, environment, to_session, invite) => transport?,
                        () = self.until_session_ends() => return Ok(()),
                    };
                    self.serve(None, transport.key(), Some(transport), None).await
                };
                online(&net, joining).await
            }
        }
    }

    /// Runs the driver's commands, and ticks the room for as long as it is on this machine.
    async fn serve(
        &self,
        room: Option<RoomHandle>,
        key: Key,
        mut transport: Option<IrohTransport>,
        matches: Option<u32>,
    ) -> Result<(), SessionError> {
        let open = |_| OpenedRoom {
            recorder: self.environment.start_recording(),
            limit: MatchLimit::new(matches),
        };
        let mut opened = room.as_ref().map(open);
        let mut executor = CommandExecutor::new(room, key, Pacing::RealTime, fastrand::u64(..));
        let arrivals = transport.as_ref().map(|transport| transport.arrivals.clone());
        let mut pacer = Pacer::start();
        let mut paused_at = None::<Instant>;
        let mut parting = Parting::HandOn;
        loop {
            let has_room = executor.room().is_some();
            if !has_room {
                opened = None;
            }
            tokio::select! {
                biased;
                message = self.from_session.recv_async() => match message {
                    Ok(ToBackend::Run(command)) => self.report(match &mut transport {
                        Some(transport) => executor.run(command, transport).await?,
                        None => executor.run(command, &mut Offline).await?,
                    }),
                    Ok(ToBackend::SetParting(chosen)) => parting = chosen,
                    Ok(ToBackend::SetPaused(true)) => paused_at = Some(Instant::now()),
                    Ok(ToBackend::SetPaused(false)) => {
                        pacer.postpone(paused_at.take().map_or(Duration::ZERO, |at| at.elapsed()));
                    }
                    Ok(ToBackend::Reload(content)) => {
                        if let Some(room) = executor.room() {
                            room.reload(content).await?;
                        }
                    }
                    Err(_) => break,
                },
                Some(error) = async { Some(transport.as_mut()?.drive().await) } => return Err(error),
                Some(Ok(arrival)) = async { Some(arrivals.as_ref()?.recv_async().await) }, if !has_room => {
                    self.report(executor.accept(arrival.key, arrival.link).await?);
                }
                () = pacer.wait(), if has_room && paused_at.is_none() => {
                    if tick(&executor, &mut transport, &mut opened).await? {
                        parting = Parting::CloseRoom;
                        break;
                    }
                }
            }
        }
        if let Some((last, opened)) = executor.stop(parting).await.zip(opened.as_mut()) {
            opened.record(&last);
        }
        Ok(())
    }

    fn report(&self, event: Option<LinkEvent>) {
        if let Some(event) = event {
            self.to_session.try_send(FromBackend::Link(event)).ok();
        }
    }

    /// It leaves the session's messages in the queue.
    async fn until_session_ends(&self) {
        while !self.from_session.is_disconnected() {
            n0_future::time::sleep(Duration::from_millis(20)).await;
        }
    }
}

/// Lets in those who wait, and runs one tick. Says whether the room has played all its matches.
async fn tick(
    executor: &CommandExecutor,
    transport: &mut Option<IrohTransport>,
    opened: &mut Option<OpenedRoom>,
) -> Result<bool, SessionError> {
    let Some(room) = executor.room() else { return Ok(false) };
    let arrivals = transport.iter().flat_map(|transport| transport.arrivals.try_iter());
    for Arrival { key, link, .. } in arrivals.take(GUESTS_PER_TICK) {
        executor.accept(key, link).await?;
    }
    let frame = room.tick().await?;
    if let Some(transport) = transport {
        transport.on_frame(&frame);
    }
    let Some(opened) = opened else { return Ok(false) };
    opened.record(&frame);
    Ok(opened.limit.is_reached(room, &frame).await?)
}

/// Runs `work` with sockets of its own, and lets the last goodbyes out afterwards. Their key is used
/// for this one room, so whoever learns it cannot call this player later.
async fn online(
    net: &NetOptions,
    work: impl AsyncFnOnce(Discovery) -> Result<(), SessionError>,
) -> Result<(), SessionError> {
    let endpoint = Endpoint::bind(&Identity::ephemeral(), net).await?;
    let outcome = work(Discovery::start(&endpoint)).await;
    endpoint.close().await;
    outcome
}
