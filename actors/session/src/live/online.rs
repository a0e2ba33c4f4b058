//! A session's place on the network. Every player has one, since any of them may come to host.

use std::cell::Cell;

use anyhow::Result;
use bankshot_discovery::{Discovery, HostingOptions, RoomAdvertiser};
use bankshot_link::{
    Arrival, Endpoint, Identity, Key, Link, NetOptions, RoomConnection, RoomId, Ticket, Visibility,
};

pub(super) struct Online<'a> {
    pub(super) endpoint: &'a Endpoint,
    pub(super) discovery: Discovery,
    player: Identity,
    /// The room's first ticket.
    ticket: Ticket,
    /// The id that everyone in the room knows, by which it is handed on.
    shared_id: RoomId,
    /// The link that was opened to learn the room's visibility, until the client takes it.
    first_link: Cell<Option<Link>>,
    pub(super) arrivals: flume::Receiver<Arrival>,
}

/// Runs `work` with sockets of its own, and lets the last goodbyes out afterwards. Their key is used
/// for this one room, so whoever learns it cannot call this player later.
pub(super) async fn online(
    net: &NetOptions,
    work: impl AsyncFnOnce(&Discovery) -> Result<()>,
) -> Result<()> {
    let endpoint = Endpoint::bind(&Identity::ephemeral(), net).await?;
    let outcome = work(&Discovery::start(&endpoint)).await;
    endpoint.close().await;
    outcome
}

impl<'a> Online<'a> {
    pub(super) fn host(
        discovery: &'a Discovery,
        player: Identity,
        room: RoomId,
        visibility: Visibility,
    ) -> Self {
        Self::new(discovery, player, discovery.endpoint().ticket(room), visibility)
    }

    pub(super) async fn join(
        discovery: &'a Discovery,
        player: Identity,
        ticket: Ticket,
    ) -> Result<Self> {
        let RoomConnection { link, visibility } = discovery.connect(&ticket, &player).await?;
        let first_link = Cell::new(Some(link));
        Ok(Self { first_link, ..Self::new(discovery, player, ticket, visibility) })
    }

    fn new(
        discovery: &'a Discovery,
        player: Identity,
        ticket: Ticket,
        visibility: Visibility,
    ) -> Self {
        let (room, first_link) = (ticket.room(), Cell::new(None));
        let (shared_id, arrivals) =
            (room.widened(visibility), discovery.listen(&[room], visibility));
        Self {
            endpoint: discovery.endpoint(),
            discovery: discovery.clone(),
            player,
            ticket,
            shared_id,
            first_link,
            arrivals,
        }
    }

    pub(super) fn key(&self) -> Key {
        self.player.key_in(self.shared_id)
    }

    /// Where others would find the room if it were here. In a public room it names only a relay.
    pub(super) fn own_ticket(&self) -> Ticket {
        self.endpoint.ticket(self.shared_id)
    }

    /// For an inherited room, which is not listed.
    pub(super) fn advert(&self) -> RoomAdvertiser {
        RoomAdvertiser::start(&self.discovery, self.shared_id, &HostingOptions::default())
    }

    /// Dials an heir's `address`, or with none the room's first host.
    pub(super) async fn dial(&self, address: Option<Vec<u8>>) -> Result<Link, String> {
        let ticket = match (address, self.first_link.take()) {
            (None, Some(link)) => return Ok(link),
            (None, None) => self.ticket.clone(),
            (Some(address), _) => self.heirs_ticket(&address)?,
        };
        let joined = self.discovery.connect(&ticket, &self.player).await;
        joined.map(|joined| joined.link).map_err(|error| error.to_string())
    }

    /// The host passed it on, and must not be able to send its players to another room, nor off the
    /// relay.
    fn heirs_ticket(&self, address: &[u8]) -> Result<Ticket, String> {
        let ticket = Ticket::from_bytes(address).map_err(|error| error.to_string())?;
        match ticket.room() == self.shared_id {
            true => Ok(ticket),
            false => Err("the new host's ticket is for another room".to_owned()),
        }
    }
}
