//! A session's place on the network. Every player has one, since any of them may come to host.

use anyhow::Result;
use bankshot_link::{Arrival, Endpoint, Link, NetOptions, Ticket, Visibility};

use crate::{
    listing::{Advert, Listing},
    setup::Setup,
};

pub(super) struct Online<'a> {
    pub(super) endpoint: &'a Endpoint,
    /// The room's first ticket.
    pub(super) ticket: Ticket,
    pub(super) arrivals: flume::Receiver<Arrival>,
}

/// Runs `work` with this player's sockets, and lets the last goodbyes out afterwards.
pub(super) async fn online(
    net: &NetOptions,
    setup: &Setup,
    work: impl AsyncFnOnce(&Endpoint) -> Result<()>,
) -> Result<()> {
    let endpoint = Endpoint::bind(&setup.identity(), net).await?;
    let outcome = work(&endpoint).await;
    endpoint.close().await;
    outcome
}

impl Online<'_> {
    /// Where others would find the room if it were here.
    pub(super) async fn own_ticket(&self) -> Ticket {
        self.endpoint.ticket(self.ticket.room()).await
    }

    /// For an inherited room. How widely the old host listed it is not known, so it is not listed.
    pub(super) async fn advert(&self) -> Result<Advert> {
        let listing = Listing { visibility: Visibility::Private, ..Listing::default() };
        Advert::start(self.endpoint, self.ticket.room(), &listing).await
    }

    /// Dials an heir's `address`, or with none the room's first host.
    pub(super) async fn dial(&self, address: Option<Vec<u8>>) -> Result<Link, String> {
        let heir = address.map(|bytes| Ticket::from_bytes(&bytes)).transpose();
        let ticket =
            heir.map_err(|error| error.to_string())?.unwrap_or_else(|| self.ticket.clone());
        // The host passed the address on, and must not be able to send its players to another room.
        if ticket.room() != self.ticket.room() {
            return Err("the new host's ticket is for another room".to_owned());
        }
        self.endpoint.connect(&ticket).await.map_err(|error| error.to_string())
    }
}
