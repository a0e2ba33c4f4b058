//! One room's place on the network: dialing its other machines, and advertising it while it is here.

use std::{cell::RefCell, rc::Rc};

use bankshot_discovery::{Discovery, HostingOptions, RoomAdvertiser};
use bankshot_host::{RoomHandle, RoomStopped};
use bankshot_link::{ConnectError, Identity, Link, PeerKey, RoomId, Ticket, Visibility};
use bankshot_rules::Frame;
use bankshot_wire::Checkpoint;
use futures_util::{StreamExt, future::LocalBoxFuture, stream::FuturesUnordered};

use crate::{DialId, DialTarget, LinkEvent, Transport};

pub struct IrohTransport {
    discovery: Discovery,
    player: Identity,
    /// On the machine that opened the room, its own ticket.
    invite: Ticket,
    /// The ticket of the host that the invite last led to.
    invited: Rc<RefCell<Ticket>>,
    /// The link that was opened to learn the room's visibility, until the client dials.
    first_link: Option<Link>,
    visibility: Visibility,
    /// The id that everyone in the room knows, by which its machines dial each other.
    shared_id: RoomId,
    dials: FuturesUnordered<LocalBoxFuture<'static, LinkEvent>>,
    /// Only while the room is on this machine.
    advertiser: Option<RoomAdvertiser>,
}

impl IrohTransport {
    /// For the machine that opens the room with the private id `room`.
    pub fn open(
        discovery: &Discovery,
        player: Identity,
        room: RoomId,
        options: &HostingOptions,
    ) -> Self {
        let own = discovery.endpoint().ticket(room);
        let advertiser = Some(RoomAdvertiser::start(discovery, room, options));
        Self {
            advertiser,
            ..Self::new(discovery, player, own.clone(), own, options.visibility, None)
        }
    }

    pub(super) fn new(
        discovery: &Discovery,
        player: Identity,
        invite: Ticket,
        invited: Ticket,
        visibility: Visibility,
        first_link: Option<Link>,
    ) -> Self {
        Self {
            discovery: discovery.clone(),
            player,
            shared_id: invited.room().widened(visibility),
            invite,
            invited: Rc::new(RefCell::new(invited)),
            first_link,
            visibility,
            dials: FuturesUnordered::new(),
            advertiser: None,
        }
    }

    pub(super) fn key(&self) -> PeerKey {
        self.player.key_in(self.shared_id)
    }

    pub(super) fn discovery(&self) -> &Discovery {
        &self.discovery
    }

    /// Where the room's other machines can dial this one. In a public room that names only a relay.
    pub fn own_ticket(&self) -> Ticket {
        self.discovery.endpoint().ticket(self.shared_id)
    }

    pub fn advertiser(&mut self) -> Option<&mut RoomAdvertiser> {
        self.advertiser.as_mut()
    }

    /// Goes on with other sockets, since this machine's addresses have changed.
    pub fn move_to(&mut self, discovery: &Discovery) {
        self.discovery = discovery.clone();
        if let Some(advertiser) = &mut self.advertiser {
            advertiser.move_to(discovery);
        }
    }

    /// The outcome of the next dial to end. Dials make progress only while this is polled, and it may be
    /// cancelled.
    pub async fn next_event(&mut self) -> LinkEvent {
        match self.dials.next().await {
            Some(event) => event,
            None => std::future::pending().await,
        }
    }

    /// Call it with each frame of the room on this machine. After Quick Match it may give another room,
    /// which the host should move to.
    pub async fn on_frame(
        &mut self,
        room: &RoomHandle,
        frame: &Frame,
    ) -> Result<Option<Ticket>, RoomStopped> {
        let Some(advertiser) = &mut self.advertiser else { return Ok(None) };
        let other_room = advertiser.update(frame);
        if let Some(credentials) = advertiser.take_changed_credentials() {
            room.set_credentials(credentials).await?;
        }
        Ok(other_room)
    }
}

impl Transport for IrohTransport {
    fn dial(&mut self, id: DialId, target: DialTarget) {
        let open_link = self.first_link.take();
        let (discovery, player) = (self.discovery.clone(), self.player.clone());
        let (invite, invited, room) = (self.invite.clone(), self.invited.clone(), self.shared_id);
        let dialing = async move {
            let connection = match (open_link, target) {
                (Some(link), _) => return Ok(link),
                (None, DialTarget::Invite) => {
                    let (connection, reached) = discovery.join(&invite, &player).await?;
                    invited.replace(reached);
                    Ok(connection)
                }
                (None, DialTarget::Invited) => {
                    let ticket = invited.borrow().clone();
                    discovery.connect(&ticket, &player).await
                }
                (None, DialTarget::Machine(address)) => {
                    // Whoever passed it on must not be able to send players to another room, nor off the relay.
                    let ticket = Ticket::from_bytes(&address).ok().filter(|it| it.room() == room);
                    discovery.connect(&ticket.ok_or(ConnectError::NoSuchRoom)?, &player).await
                }
                (None, DialTarget::Announced { credentials, invite_password }) => {
                    discovery.connect_to_member(room, invite_password, &credentials, &player).await
                }
            };
            connection.map(|connection| connection.link)
        };
        self.dials.push(Box::pin(async move { LinkEvent::Dialed(id, dialing.await) }));
    }

    fn on_take_over(&mut self, checkpoint: &Checkpoint) {
        self.advertiser = Some(RoomAdvertiser::take_over(
            &self.discovery,
            self.shared_id,
            self.visibility,
            &checkpoint.succession.credentials,
            &checkpoint.room,
        ));
    }

    fn on_step_down(&mut self) {
        self.advertiser = None;
    }
}
