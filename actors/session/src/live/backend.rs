//! The thread behind a session, on which the executor and the actors live. It is never the window's,
//! so a held title bar cannot stall a room.

use std::time::Duration;

use bankshot_discovery::{Discovery, HostingOptions, Invite};
use bankshot_host::{Pacing, RoomConfig, RoomHandle, TickPacer};
use bankshot_link::{Endpoint, Identity, NetOptions, PeerKey, RoomId};
use bankshot_rules::Frame;
use flume::Receiver;
use web_time::Instant;

use super::{
    IrohTransport, MatchLimit, SessionError, SessionPlan, TickRecorder,
    messages::{FromBackend, KnownInvite, SessionHandle, ToBackend},
    session_network::SessionNetwork,
};
use crate::{CommandExecutor, DialId, DialTarget, LeaveAction, LinkEvent, Transport};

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
    fn dial(&mut self, _: DialId, _: DialTarget) {}
}

impl SessionBackend {
    pub(super) async fn run(mut self, plan: SessionPlan) {
        let outcome = match plan {
            SessionPlan::Practice { room, .. } => {
                let room = RoomConfig { is_offline: true, ..room };
                self.serve(Some(RoomHandle::open(room)), Identity::ephemeral().key(), None).await
            }
            SessionPlan::Host { room, options } => {
                let outcome = self.host(room, options).await;
                outcome.map_err(|it| SessionError::CannotHost(it.into()))
            }
            SessionPlan::Join { invite, net } => {
                let net = match &invite {
                    Invite::Ticket(ticket) if cfg!(target_family = "wasm") => net.following(ticket),
                    _ => net,
                };
                self.join(invite, &net).await
            }
        };
        if let Err(error) = outcome {
            self.session.send(FromBackend::Failed(error));
        }
    }

    async fn host(
        &mut self,
        room: RoomConfig,
        options: HostingOptions,
    ) -> Result<(), SessionError> {
        let (player, id) = (self.session.environment.identity(), RoomId::random());
        let transport = IrohTransport::open(&bind(&options.net).await?, player, id, &options);
        let mut network =
            SessionNetwork::new(transport, self.session.clone(), id, options.visibility);
        self.limit = MatchLimit::new(options.matches);
        network.publish_invite(options);
        self.serve_online(Some(RoomHandle::open(room)), network).await
    }

    async fn join(&mut self, invite: Invite, net: &NetOptions) -> Result<(), SessionError> {
        let (player, discovery) = (self.session.environment.identity(), bind(net).await?);
        let joining = async {
            let ticket = discovery.resolve(&invite).await?;
            Ok::<_, SessionError>((discovery.join(&ticket, &player).await?, ticket))
        };
        let outcome = tokio::select! {
            joined = joining => joined.map(Some),
            () = self.until_session_ends() => Ok(None),
        };
        let Ok(Some(((joined, reached), ticket))) = outcome else {
            discovery.endpoint().close().await;
            return outcome.map(drop);
        };
        let code = if let Invite::Code(code) = invite { Some(code) } else { None };
        let (room, visibility) = (ticket.room(), joined.visibility);
        self.session.send(FromBackend::Invite(KnownInvite {
            ticket: ticket.clone(),
            code,
            own: None,
        }));
        let transport =
            IrohTransport::new(&discovery, player, ticket, reached, visibility, Some(joined.link));
        // The transport may come to need other sockets, and these must not outlive it.
        drop(discovery);
        self.serve_online(
            None,
            SessionNetwork::new(transport, self.session.clone(), room, visibility),
        )
        .await
    }

    async fn serve_online(
        &mut self,
        room: Option<RoomHandle>,
        mut network: SessionNetwork,
    ) -> Result<(), SessionError> {
        let outcome = self.serve(room, network.transport.key(), Some(&mut network)).await;
        network.close().await;
        outcome
    }

    /// Runs the driver's commands, and ticks the room for as long as it is on this machine.
    async fn serve(
        &mut self,
        room: Option<RoomHandle>,
        key: PeerKey,
        mut network: Option<&mut SessionNetwork>,
    ) -> Result<(), SessionError> {
        if room.is_some() {
            self.recorder = self.session.environment.start_recording();
        }
        let mut executor = CommandExecutor::new(room, key, Pacing::RealTime, fastrand::u64(..));
        let mut pacer = TickPacer::start();
        let mut paused_at = None::<Instant>;
        let mut leave_action = LeaveAction::HandOn;
        loop {
            let has_room = executor.room().is_some();
            let arrivals = network.as_ref().map(|network| network.arrivals.clone());
            if !has_room {
                self.recorder = None;
                self.limit = MatchLimit::new(None);
            }
            tokio::select! {
                biased;
                message = self.from_session.recv_async() => match message {
                    Ok(ToBackend::Run(command)) => self.report(match &mut network {
                        Some(network) => executor.run(command, *network).await?,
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
                    Ok(ToBackend::EditMap(map)) => {
                        if let Some(room) = executor.room() {
                            room.edit_map(map).await?;
                        }
                    }
                    Err(_) => break,
                },
                Some(error) = async { Some(network.as_mut()?.drive().await) } => return Err(error),
                Some(Ok(arrival)) = async { Some(arrivals.as_ref()?.recv_async().await) }, if !has_room => {
                    self.report(executor.accept(arrival.key, arrival.link).await?);
                }
                () = pacer.wait(), if has_room && paused_at.is_none() => {
                    if self.tick(&executor, network.as_deref_mut()).await? {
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
        network: Option<&mut SessionNetwork>,
    ) -> Result<bool, SessionError> {
        let Some(room) = executor.room() else { return Ok(false) };
        let arrivals = network.iter().flat_map(|network| network.arrivals.try_iter());
        for arrival in arrivals.take(GUESTS_PER_TICK) {
            executor.accept(arrival.key, arrival.link).await?;
        }
        let frame = room.tick().await?;
        if let Some(network) = network {
            network.on_frame(room, &frame).await?;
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

/// Their key is used for this one room, so whoever learns it cannot call this player later.
async fn bind(net: &NetOptions) -> Result<Discovery, SessionError> {
    Ok(Discovery::start(&Endpoint::bind(&Identity::ephemeral(), net).await?))
}
