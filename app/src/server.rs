//! A room in real time, open to the network or not.

use std::sync::Arc;

use anyhow::{Context, Result};
use bankshot_host::{Guest, Pacer, RoomConfig, RoomHandle};
use bankshot_link::{Arrival, Endpoint, RoomId};
use bankshot_rules::{Frame, Tick};

use crate::listing::{Advert, Listing};

/// However many knock, a tick lets in no more than this.
pub(crate) const GUESTS_PER_TICK: usize = 4;
pub(crate) const CLOSED_BY_HOST: &str = "the host closed the room";
/// How long a room that is done waits for the slowest to acknowledge the last result.
const LINGER_TICKS: Tick = 5 * bankshot_content::TICKS_PER_SECOND as Tick;

pub(crate) struct Server {
    pub(crate) room: RoomHandle,
    pacer: Pacer,
    door: Option<(flume::Receiver<Arrival>, Advert)>,
    limit: MatchLimit,
}

impl Server {
    /// A room with no socket.
    pub(crate) fn offline(config: RoomConfig) -> Self {
        let limit = MatchLimit::new(None);
        Self { room: RoomHandle::open(config), pacer: Pacer::start(), door: None, limit }
    }

    /// Opens the room to others as `id`, on an endpoint that its caller goes on owning.
    pub(crate) async fn open_door(
        &mut self,
        endpoint: &Endpoint,
        id: RoomId,
        listing: &Listing,
    ) -> Result<&Advert> {
        let arrivals = endpoint.listen([id]);
        let advert = Advert::start(endpoint, id, listing).await?;
        listing.save_tickets([&advert])?;
        (self.limit, self.pacer) = (MatchLimit::new(listing.matches), Pacer::start());
        Ok(&self.door.insert((arrivals, advert)).1)
    }

    /// Waits for the next tick to be due. Unlike [`tick`](Self::tick), it may be cancelled.
    pub(crate) async fn wait(&mut self) {
        self.pacer.wait().await;
    }

    pub(crate) async fn tick(&mut self) -> Result<Arc<Frame>> {
        let arrivals = self.door.iter().flat_map(|(arrivals, _)| arrivals.try_iter());
        for Arrival { key, link, .. } in arrivals.take(GUESTS_PER_TICK) {
            self.room.connect(Guest { key, link, is_host: false }).await?;
        }
        let frame = self.room.tick().await?;
        if let Some((_, advert)) = &mut self.door {
            advert.update(&frame);
        }
        Ok(frame)
    }

    pub(crate) async fn is_done(&mut self, frame: &Frame) -> Result<bool> {
        self.limit.is_reached(&self.room, frame).await
    }

    pub(crate) async fn close(self) {
        self.room.close(CLOSED_BY_HOST).await;
    }
}

/// How many matches a room is to play, if there is an end to them.
pub(crate) struct MatchLimit {
    matches: Option<u32>,
    last_result: Option<Tick>,
}

impl MatchLimit {
    pub(crate) fn new(matches: Option<u32>) -> Self {
        Self { matches, last_result: None }
    }

    /// Whether the last match has been played, and everyone has its result.
    pub(crate) async fn is_reached(&mut self, room: &RoomHandle, frame: &Frame) -> Result<bool> {
        if self.matches.is_none_or(|matches| frame.room.matches_played < matches) {
            return Ok(false);
        }
        let result_tick = *self.last_result.get_or_insert(frame.tick);
        Ok(frame.tick >= result_tick + LINGER_TICKS || room.has_delivered(result_tick).await?)
    }
}

/// One thread is enough for a room, and wakes far less often than a pool would.
pub(crate) fn runtime() -> Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start tokio")
}

/// Waits for Ctrl+C or SIGTERM. The handlers are in place as soon as this is called.
pub(crate) fn interruption() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut first, mut second) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut first, mut second) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = first.recv() => {}
            _ = second.recv() => {}
        }
    })
}
