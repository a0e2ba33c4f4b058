//! A session's place on the network. Every player has one, since any of them may come to host.

use std::sync::Arc;

use bankshot_discovery::{Discovery, HostingOptions, Invite, RoomAdvertiser};
use bankshot_link::{
    Arrival, ConnectError, Identity, Key, Link, NetOptions, RoomId, Ticket, Visibility,
};
use bankshot_rules::Frame;
use flume::{Receiver, Sender};
use futures_util::{FutureExt, StreamExt, future::LocalBoxFuture, stream::FuturesUnordered};

use super::messages::{FromBackend, KnownInvite};
use super::{Environment, Plan, SessionError};
use crate::{Address, DialId, LinkEvent, Transport};

pub(super) struct IrohTransport {
    discovery: Discovery,
    environment: Arc<dyn Environment>,
    to_session: Sender<FromBackend>,
    player: Identity,
    first_host: Ticket,
    /// The link that was opened to learn the room's visibility, until the client dials.
    first_link: Option<Link>,
    /// The id that everyone in the room knows, by which it is handed on.
    shared_id: RoomId,
    pub(super) arrivals: Receiver<Arrival>,
    /// The dials that are under way, and the watch on this machine's addresses.
    tasks: FuturesUnordered<LocalBoxFuture<'static, ()>>,
    /// While the room is on this machine: its advertiser, and the work of publishing its invite.
    hosting: Option<(RoomAdvertiser, LocalBoxFuture<'static, anyhow::Error>)>,
}

impl IrohTransport {
    /// For a new room on this machine.
    pub(super) fn host(
        discovery: Discovery,
        environment: Arc<dyn Environment>,
        to_session: Sender<FromBackend>,
        options: HostingOptions,
    ) -> Self {
        let player = environment.identity();
        let room = RoomId::random();
        let ticket = discovery.endpoint().ticket(room);
        let mut transport =
            Self::new(discovery, environment, to_session, player, ticket, options.visibility);
        transport.advertise(room, options);
        transport
    }

    pub(super) async fn join(
        discovery: Discovery,
        environment: Arc<dyn Environment>,
        to_session: Sender<FromBackend>,
        invite: Invite,
    ) -> Result<Self, SessionError> {
        let player = environment.identity();
        let ticket = discovery.resolve(&invite).await?;
        let joined = discovery.connect(&ticket, &player).await?;
        let code = if let Invite::Code(code) = invite { Some(code) } else { None };
        to_session.try_send(FromBackend::Invite(KnownInvite::Guest(ticket.clone(), code))).ok();
        let transport =
            Self::new(discovery, environment, to_session, player, ticket, joined.visibility);
        Ok(Self { first_link: Some(joined.link), ..transport })
    }

    fn new(
        discovery: Discovery,
        environment: Arc<dyn Environment>,
        to_session: Sender<FromBackend>,
        player: Identity,
        first_host: Ticket,
        visibility: Visibility,
    ) -> Self {
        let shared_id = first_host.room().widened(visibility);
        let tasks = FuturesUnordered::new();
        // A browser all but stops a tab that is out of sight, so it does not offer to be a successor.
        if !cfg!(target_family = "wasm") {
            tasks.push(
                report_own_ticket(discovery.clone(), shared_id, to_session.clone()).boxed_local(),
            );
        }
        Self {
            arrivals: discovery.listen(&[first_host.room()], visibility),
            discovery,
            environment,
            to_session,
            player,
            first_host,
            first_link: None,
            shared_id,
            tasks,
            hosting: None,
        }
    }

    pub(super) fn key(&self) -> Key {
        self.player.key_in(self.shared_id)
    }

    /// Keeps the transport going, and ends only if it fails. It may be cancelled.
    pub(super) async fn drive(&mut self) -> SessionError {
        loop {
            tokio::select! {
                Some(()) = self.tasks.next() => {}
                Some(error) = async { Some((&mut self.hosting.as_mut()?.1).await) } => {
                    return SessionError::Environment(error);
                }
                else => std::future::pending().await,
            }
        }
    }

    /// Call it with each frame of the room on this machine.
    pub(super) fn on_frame(&mut self, frame: &Frame) {
        if let Some((advertiser, _)) = &mut self.hosting
            && let Some(ticket) = advertiser.update(frame)
        {
            let net =
                NetOptions { port: None, ..self.discovery.endpoint().direct().options().clone() };
            let plan = Plan::Join { invite: ticket.into(), net };
            self.to_session.try_send(FromBackend::BetterRoom(Box::new(plan))).ok();
        }
    }

    fn advertise(&mut self, room: RoomId, options: HostingOptions) {
        let advertiser = RoomAdvertiser::start(&self.discovery, room, &options);
        let mut changes = advertiser.invite();
        let invite = changes.borrow_and_update().clone();
        self.to_session.try_send(FromBackend::Invite(KnownInvite::Host(invite, changes))).ok();
        let publishing = self.environment.clone().publish_invite(advertiser.invite(), options);
        self.hosting = Some((advertiser, publishing));
    }

    /// The host passed the address on, and must not be able to send its players to another room, nor
    /// off the relay.
    fn ticket_at(&self, address: &Address) -> Option<Ticket> {
        Ticket::from_bytes(address).ok().filter(|ticket| ticket.room() == self.shared_id)
    }
}

impl Transport for IrohTransport {
    fn dial(&mut self, id: DialId, address: Option<Address>) {
        let (ticket, open_link) = match address {
            Some(address) => (self.ticket_at(&address), None),
            None => (Some(self.first_host.clone()), self.first_link.take()),
        };
        let (discovery, player) = (self.discovery.clone(), self.player.clone());
        let to_session = self.to_session.clone();
        self.tasks.push(Box::pin(async move {
            let link = match (open_link, ticket) {
                (Some(link), _) => Ok(link),
                (None, Some(ticket)) => discovery.connect(&ticket, &player).await.map(|it| it.link),
                (None, None) => Err(ConnectError::NoSuchRoom),
            };
            to_session.try_send(FromBackend::Link(LinkEvent::Dialed(id, link))).ok();
        }));
    }

    /// A room that is taken over is not listed.
    fn on_take_over(&mut self) {
        self.advertise(self.shared_id, HostingOptions::default());
    }

    fn on_moved(&mut self, address: &Address) {
        self.hosting = None;
        let invite =
            self.ticket_at(address).map_or(KnownInvite::None, |it| KnownInvite::Guest(it, None));
        self.to_session.try_send(FromBackend::Invite(invite)).ok();
    }
}

/// Keeps the session told of where the room would be if it were here. In a public room that names only
/// a relay.
async fn report_own_ticket(discovery: Discovery, room: RoomId, to_session: Sender<FromBackend>) {
    let mut ticket = discovery.endpoint().ticket(room);
    loop {
        to_session.try_send(FromBackend::OwnTicket(ticket.clone())).ok();
        ticket = discovery.endpoint().newer_ticket(&ticket).await;
    }
}
