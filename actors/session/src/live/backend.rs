//! The thread behind a session, on which the executor and the actors live. It is never the window's,
//! so a held title bar cannot stall a room.

use std::time::Duration;

use bankshot_discovery::{Discovery, HostingOptions, Invite};
use bankshot_host::{Pacing, RoomConfig, RoomHandle, TickPacer};
use bankshot_link::{Endpoint, Identity, NetOptions, PeerKey, RoomId};
use bankshot_rules::Frame;
use bankshot_wire::Checkpoint;
use flume::Receiver;
use web_time::Instant;

use super::{
    MatchLimit, SessionError, SessionPlan, TickRecorder,
    iroh_transport::IrohTransport,
    messages::{FromBackend, KnownInvite, SessionHandle, ToBackend},
};
use crate::{CommandExecutor, DialId, LeaveAction, LinkEvent, SuccessorAddress, Transport};

/// However many are waiting, a tick lets in no more than this.
pub const GUESTS_PER_TICK: usize = 4;

/// A session's other half. It stops when the session drops its sender.
pub(super) struct SessionBackend {
    pub(super) from_session: Receiver<ToBackend>,
    pub(super) session: SessionHandle,
    /// Only for a room that began on this machine. Any other is being recorded by the client already.
    pub(super) recorder: Option<TickRecorder>,
    pub(super) limit: MatchLimit,
}

/// The transport of an offline room, whose host has nobody to dial.
struct OfflineTransport;

impl Transport for OfflineTransport {
    fn dial(&mut self, _: DialId, _: Option<SuccessorAddress>) {}
}

impl SessionBackend {
    pub(super) async fn run(mut self, plan: SessionPlan) {
        let outcome = match plan {
            SessionPlan::Practice { room, .. } => {
                self.serve(Some(RoomHandle::open(room)), Identity::ephemeral().key(), None).await
            }
            SessionPlan::Resume(checkpoint) => self.resume(*checkpoint).await,
            SessionPlan::Host { room, options } => {
                let hosting = async |discovery| self.host(discovery, room, &options).await;
                let outcome = online(&options.net, hosting).await;
                outcome.map_err(|it| SessionError::CannotHost(it.into()))
            }
            SessionPlan::Join { invite, net } => {
                let net = match &invite {
                    Invite::Ticket(ticket) if cfg!(target_family = "wasm") => net.following(ticket),
                    _ => net,
                };
                online(&net, async |discovery| self.join(discovery, invite).await).await
            }
        };
        if let Err(error) = outcome {
            self.session.send(FromBackend::Failed(error));
        }
    }

    async fn resume(&mut self, checkpoint: Checkpoint) -> Result<(), SessionError> {
        let own =
            checkpoint.migration.keys.iter().find(|(player, _)| *player == checkpoint.successor);
        let key = PeerKey::from_bytes(own.ok_or(SessionError::NoSeat)?.1);
        let room = RoomHandle::resume(checkpoint, fastrand::u64(..), Pacing::RealTime);
        self.serve(Some(room), key, None).await
    }

    async fn host(
        &mut self,
        discovery: Discovery,
        room: RoomConfig,
        options: &HostingOptions,
    ) -> Result<(), SessionError> {
        let player = self.session.environment.identity();
        let id = RoomId::random();
        let ticket = discovery.endpoint().ticket(id);
        let mut transport =
            IrohTransport::new(discovery, self.session.clone(), player, ticket, options.visibility);
        transport.advertise(id, options.clone());
        self.limit = MatchLimit::new(options.matches);
        self.serve(Some(RoomHandle::open(room)), transport.key(), Some(transport)).await
    }

    async fn join(&mut self, discovery: Discovery, invite: Invite) -> Result<(), SessionError> {
        let player = self.session.environment.identity();
        let joining = async {
            let ticket = discovery.resolve(&invite).await?;
            Ok::<_, SessionError>((discovery.connect(&ticket, &player).await?, ticket))
        };
        let (joined, ticket) = tokio::select! {
            joined = joining => joined?,
            () = self.until_session_ends() => return Ok(()),
        };
        let code = if let Invite::Code(code) = invite { Some(code) } else { None };
        let known = KnownInvite { ticket: ticket.clone(), code, own: None };
        self.session.send(FromBackend::Invite(Some(known)));
        let mut transport =
            IrohTransport::new(discovery, self.session.clone(), player, ticket, joined.visibility);
        transport.first_link = Some(joined.link);
        self.serve(None, transport.key(), Some(transport)).await
    }

    /// Runs the driver's commands, and ticks the room for as long as it is on this machine.
    async fn serve(
        &mut self,
        room: Option<RoomHandle>,
        key: PeerKey,
        mut transport: Option<IrohTransport>,
    ) -> Result<(), SessionError> {
        if room.is_some() {
            self.recorder = self.session.environment.start_recording();
        }
        let mut executor = CommandExecutor::new(room, key, Pacing::RealTime, fastrand::u64(..));
        let arrivals = transport.as_ref().map(|transport| transport.arrivals.clone());
        let mut pacer = TickPacer::start();
        let mut paused_at = None::<Instant>;
        let mut leave_action = LeaveAction::HandOn;
        loop {
            let has_room = executor.room().is_some();
            if !has_room {
                self.recorder = None;
                self.limit = MatchLimit::new(None);
            }
            tokio::select! {
                biased;
                message = self.from_session.recv_async() => match message {
                    Ok(ToBackend::Run(command)) => self.report(match &mut transport {
                        Some(transport) => executor.run(command, transport).await?,
                        None => executor.run(command, &mut OfflineTransport).await?,
                    }),
                    Ok(ToBackend::SetLeaveAction(chosen)) => leave_action = chosen,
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
                    if self.tick(&executor, &mut transport).await? {
                        leave_action = LeaveAction::CloseRoom;
                        break;
                    }
                }
            }
        }
        if let Some(last) = executor.stop(leave_action).await {
            self.record(&last);
        }
        Ok(())
    }

    /// Lets in those who wait, and runs one tick. Says whether the room has played all its matches.
    async fn tick(
        &mut self,
        executor: &CommandExecutor,
        transport: &mut Option<IrohTransport>,
    ) -> Result<bool, SessionError> {
        let Some(room) = executor.room() else { return Ok(false) };
        let arrivals = transport.iter().flat_map(|transport| transport.arrivals.try_iter());
        for arrival in arrivals.take(GUESTS_PER_TICK) {
            executor.accept(arrival.key, arrival.link).await?;
        }
        let frame = room.tick().await?;
        if let Some(transport) = transport {
            transport.on_frame(&frame);
        }
        self.record(&frame);
        Ok(self.limit.is_reached(room, &frame).await?)
    }

    fn record(&mut self, frame: &Frame) {
        if let Some(record) = &mut self.recorder {
            record(frame.into());
        }
    }

    fn report(&self, event: Option<LinkEvent>) {
        if let Some(event) = event {
            self.session.send(FromBackend::Link(event));
        }
    }

    /// It leaves the session's messages in the queue.
    async fn until_session_ends(&self) {
        while !self.from_session.is_disconnected() {
            n0_future::time::sleep(Duration::from_millis(20)).await;
        }
    }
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
