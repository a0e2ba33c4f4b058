//! A session's place on the network. Every player has one, since any of them may come to host.

use bankshot_discovery::{Discovery, HostingOptions, InviteState, RoomAdvertiser};
use bankshot_link::{
    ConnectError, Identity, IncomingLink, Link, NetOptions, PeerKey, RoomId, Ticket, Visibility,
};
use bankshot_rules::Frame;
use flume::Receiver;
use futures_util::{FutureExt, StreamExt, future::LocalBoxFuture, stream::FuturesUnordered};

use super::{
    SessionError, SessionPlan,
    messages::{FromBackend, KnownInvite, SessionHandle},
};
use crate::{DialId, LinkEvent, SuccessorAddress, Transport};

pub(super) struct IrohTransport {
    discovery: Discovery,
    session: SessionHandle,
    player: Identity,
    first_host: Ticket,
    /// The link that was opened to learn the room's visibility, until the client dials.
    pub(super) first_link: Option<Link>,
    /// The id that everyone in the room knows, by which it is handed on.
    shared_id: RoomId,
    pub(super) arrivals: Receiver<IncomingLink>,
    /// The dials that are under way, and the watch on this machine's addresses.
    tasks: FuturesUnordered<LocalBoxFuture<'static, ()>>,
    /// While the room is on this machine: its advertiser, and the work of publishing its invite.
    hosting: Option<(RoomAdvertiser, LocalBoxFuture<'static, anyhow::Error>)>,
}

impl IrohTransport {
    pub(super) fn new(
        discovery: Discovery,
        session: SessionHandle,
        player: Identity,
        first_host: Ticket,
        visibility: Visibility,
    ) -> Self {
        let shared_id = first_host.room().widened(visibility);
        let tasks = FuturesUnordered::new();
        // A browser all but stops a tab that is out of sight, so it does not offer to be a successor.
        if !cfg!(target_family = "wasm") {
            tasks.push(report_address(discovery.clone(), shared_id, session.clone()).boxed_local());
        }
        Self {
            arrivals: discovery.listen(&[first_host.room()], visibility),
            discovery,
            session,
            player,
            first_host,
            first_link: None,
            shared_id,
            tasks,
            hosting: None,
        }
    }

    pub(super) fn key(&self) -> PeerKey {
        self.player.key_in(self.shared_id)
    }

    /// Keeps the transport going, and ends only if it fails. It may be cancelled.
    pub(super) async fn drive(&mut self) -> SessionError {
        loop {
            tokio::select! {
                Some(()) = self.tasks.next() => {}
                Some(error) = async { Some((&mut self.hosting.as_mut()?.1).await) } => {
                    return SessionError::Publishing(error);
                }
                else => std::future::pending().await,
            }
        }
    }

    /// Call it with each frame of the room on this machine.
    pub(super) fn on_frame(&mut self, frame: &Frame) {
        let Some((advertiser, _)) = &mut self.hosting else { return };
        if let Some(invite) = advertiser.take_changed_invite() {
            let InviteState { ticket, code, .. } = invite.clone();
            let known = KnownInvite { ticket, code, own: Some(invite) };
            self.session.send(FromBackend::Invite(Some(known)));
        }
        if let Some(ticket) = advertiser.update(frame) {
            let net = self.discovery.endpoint().direct().options().clone();
            let plan =
                SessionPlan::Join { invite: ticket.into(), net: NetOptions { port: None, ..net } };
            self.session.send(FromBackend::BetterRoom(Box::new(plan)));
        }
    }

    pub(super) fn advertise(&mut self, room: RoomId, options: HostingOptions) {
        let advertiser = RoomAdvertiser::start(&self.discovery, room, &options);
        let environment = self.session.environment.clone();
        let publishing = environment.publish_invite(advertiser.invite(), options);
        self.hosting = Some((advertiser, publishing));
    }

    /// The host passed the address on, and must not be able to send its players to another room, nor
    /// off the relay.
    fn ticket_at(&self, address: &SuccessorAddress) -> Option<Ticket> {
        Ticket::from_bytes(address).ok().filter(|ticket| ticket.room() == self.shared_id)
    }
}

impl Transport for IrohTransport {
    fn dial(&mut self, id: DialId, address: Option<SuccessorAddress>) {
        let (ticket, open_link) = match address {
            Some(address) => (self.ticket_at(&address), None),
            None => (Some(self.first_host.clone()), self.first_link.take()),
        };
        let discovery = self.discovery.clone();
        let player = self.player.clone();
        let session = self.session.clone();
        self.tasks.push(Box::pin(async move {
            let link = match (open_link, ticket) {
                (Some(link), _) => Ok(link),
                (None, Some(ticket)) => discovery.connect(&ticket, &player).await.map(|it| it.link),
                (None, None) => Err(ConnectError::NoSuchRoom),
            };
            session.send(FromBackend::Link(LinkEvent::Dialed(id, link)));
        }));
    }

    /// A room that is taken over is not listed.
    fn on_take_over(&mut self) {
        self.advertise(self.shared_id, HostingOptions::default());
    }

    fn on_moved(&mut self, address: &SuccessorAddress) {
        self.hosting = None;
        let known = |ticket| KnownInvite { ticket, code: None, own: None };
        self.session.send(FromBackend::Invite(self.ticket_at(address).map(known)));
    }
}

/// Keeps the session told of where the room would be if it were here. In a public room that names only
/// a relay.
async fn report_address(discovery: Discovery, room: RoomId, session: SessionHandle) {
    let mut ticket = discovery.endpoint().ticket(room);
    loop {
        session.send(FromBackend::OwnTicket(ticket.clone()));
        ticket = discovery.endpoint().newer_ticket(&ticket).await;
    }
}
