//! An online session's sockets. Every player listens, since any of them may come to host.

use bankshot_discovery::{Discovery, HostingOptions, InviteState};
use bankshot_host::{RoomHandle, RoomStopped};
use bankshot_link::{Endpoint, IncomingLink, NetOptions, RoomId, Ticket, Visibility};
use bankshot_rules::Frame;
use bankshot_wire::Checkpoint;
use flume::Receiver;
use futures_util::{FutureExt, future::LocalBoxFuture};

use super::{
    IrohTransport, SessionError, SessionPlan,
    messages::{FromBackend, KnownInvite, SessionHandle},
};
use crate::{DialId, DialTarget, Transport};

pub(super) struct SessionNetwork {
    pub(super) transport: IrohTransport,
    pub(super) arrivals: Receiver<IncomingLink>,
    session: SessionHandle,
    /// The narrowest id of the room that this machine knows, and how widely the room is open.
    listens_for: (RoomId, Visibility),
    /// Keeps the session told of this machine's address, and ends with new sockets when they are needed.
    watching: LocalBoxFuture<'static, Endpoint>,
    options: NetOptions,
    /// The work of publishing the invite, while the room is on this machine.
    publishing: Option<LocalBoxFuture<'static, anyhow::Error>>,
}

impl SessionNetwork {
    pub(super) fn new(
        transport: IrohTransport,
        session: SessionHandle,
        room: RoomId,
        visibility: Visibility,
    ) -> Self {
        let options = transport.discovery().endpoint().direct().options().clone();
        Self {
            arrivals: transport.discovery().listen(&[room], visibility),
            watching: watch_addresses(&transport, &options, &session),
            transport,
            session,
            listens_for: (room, visibility),
            options,
            publishing: None,
        }
    }

    /// Keeps it going, and ends only if it fails. It may be cancelled.
    pub(super) async fn drive(&mut self) -> SessionError {
        loop {
            tokio::select! {
                event = self.transport.next_event() => self.session.send(FromBackend::Link(event)),
                endpoint = &mut self.watching => self.move_to(&endpoint),
                Some(error) = async { Some(self.publishing.as_mut()?.await) } => {
                    return SessionError::Publishing(error);
                }
            }
        }
    }

    fn move_to(&mut self, endpoint: &Endpoint) {
        let (discovery, (room, visibility)) = (Discovery::start(endpoint), self.listens_for);
        self.arrivals = discovery.listen(&[room], visibility);
        self.transport.move_to(&discovery);
        self.watching = watch_addresses(&self.transport, &self.options, &self.session);
    }

    /// Call it with each frame of the room on this machine.
    pub(super) async fn on_frame(
        &mut self,
        room: &RoomHandle,
        frame: &Frame,
    ) -> Result<(), RoomStopped> {
        if let Some(ticket) = self.transport.on_frame(room, frame).await? {
            let net = NetOptions { port: None, ..self.options.clone() };
            let plan = SessionPlan::Join { invite: ticket.into(), net };
            self.session.send(FromBackend::BetterRoom(Box::new(plan)));
        }
        if let Some(invite) = self.transport.advertiser().and_then(|it| it.take_changed_invite()) {
            let InviteState { ticket, code, .. } = invite.clone();
            self.session.send(FromBackend::Invite(KnownInvite { ticket, code, own: Some(invite) }));
        }
        Ok(())
    }

    pub(super) fn publish_invite(&mut self, options: HostingOptions) {
        let environment = self.session.environment.clone();
        let invite = self.transport.advertiser().map(|advertiser| advertiser.invite());
        self.publishing = invite.map(|invite| environment.publish_invite(invite, options));
    }

    /// Lets the last goodbyes out.
    pub(super) async fn close(self) {
        let endpoint = self.transport.discovery().endpoint().clone();
        drop(self);
        endpoint.close().await;
    }
}

impl Transport for SessionNetwork {
    fn dial(&mut self, id: DialId, target: DialTarget) {
        self.transport.dial(id, target);
    }

    fn on_take_over(&mut self, checkpoint: &Checkpoint) {
        self.transport.on_take_over(checkpoint);
        let (net, visibility) = (self.options.clone(), self.listens_for.1);
        self.publish_invite(HostingOptions { net, visibility, ..HostingOptions::default() });
    }

    fn on_step_down(&mut self) {
        self.transport.on_step_down();
        self.publishing = None;
    }
}

fn watch_addresses(
    transport: &IrohTransport,
    options: &NetOptions,
    session: &SessionHandle,
) -> LocalBoxFuture<'static, Endpoint> {
    let (endpoint, ticket) = (transport.discovery().endpoint().clone(), transport.own_ticket());
    let (options, session) = (options.clone(), session.clone());
    async move {
        tokio::select! {
            replacement = endpoint.replacement(&options) => replacement,
            never = report_address(&endpoint, ticket, &session) => match never {},
        }
    }
    .boxed_local()
}

async fn report_address(
    endpoint: &Endpoint,
    mut ticket: Ticket,
    session: &SessionHandle,
) -> std::convert::Infallible {
    loop {
        session.send(FromBackend::OwnTicket(ticket.clone()));
        ticket = endpoint.newer_ticket(&ticket).await;
    }
}
