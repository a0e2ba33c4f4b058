//! A room in real time, open to the network or not.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use bankshot_host::{Guest, Pacer, RoomConfig, RoomHandle};
use bankshot_link::{Endpoint, Identity, Key, Link, NetOptions, Ticket};
use bankshot_rules::{Frame, Tick};

/// However many knock, a tick lets in no more than this.
const GUESTS_PER_TICK: usize = 4;
/// How long a room that is done waits for the slowest to acknowledge the last result.
const LINGER_TICKS: Tick = 5 * bankshot_content::TICKS_PER_SECOND as Tick;

/// How a room is opened to others.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub(crate) net: NetOptions,
    pub(crate) ticket_file: Option<PathBuf>,
    /// The room is done once everyone has this many results.
    pub(crate) matches: Option<u32>,
}

pub(crate) struct Server {
    pub(crate) room: RoomHandle,
    pacer: Pacer,
    door: Option<(Endpoint, flume::Receiver<(Key, Link)>)>,
    matches: Option<u32>,
    last_result: Option<Tick>,
}

impl Server {
    /// A room with no socket.
    pub(crate) fn offline(config: RoomConfig) -> Self {
        Self {
            room: RoomHandle::open(config),
            pacer: Pacer::start(),
            door: None,
            matches: None,
            last_result: None,
        }
    }

    pub(crate) async fn online(
        config: RoomConfig,
        listing: &Listing,
        identity: &Identity,
    ) -> Result<(Self, Ticket)> {
        let endpoint = Endpoint::bind(identity, &listing.net).await.context("cannot host")?;
        let guests = endpoint.listen();
        let ticket = endpoint.ticket().await;
        if let Some(path) = &listing.ticket_file
            && let Err(error) = crate::folders::save(path, format!("{ticket}\n").as_bytes())
        {
            endpoint.close().await;
            return Err(error)
                .with_context(|| format!("cannot write the ticket to {}", path.display()));
        }
        Ok((
            Self {
                door: Some((endpoint, guests)),
                matches: listing.matches,
                ..Self::offline(config)
            },
            ticket,
        ))
    }

    /// Waits for the next tick to be due. Unlike [`tick`](Self::tick), it may be cancelled.
    pub(crate) async fn wait(&mut self) {
        self.pacer.wait().await;
    }

    pub(crate) async fn tick(&mut self) -> Result<Arc<Frame>> {
        for (key, link) in
            self.door.iter().flat_map(|(_, guests)| guests.try_iter()).take(GUESTS_PER_TICK)
        {
            self.room.connect(Guest { key, link, is_host: false }).await?;
        }
        Ok(self.room.tick().await?)
    }

    /// Whether the last match has been played, and everyone has its result.
    pub(crate) async fn is_done(&mut self, frame: &Frame) -> Result<bool> {
        if self.matches.is_none_or(|matches| frame.room.matches_played < matches) {
            return Ok(false);
        }
        let result_tick = *self.last_result.get_or_insert(frame.tick);
        Ok(frame.tick >= result_tick + LINGER_TICKS || self.room.has_delivered(result_tick).await?)
    }

    pub(crate) async fn close(self) {
        self.room.close("the host closed the room").await;
        if let Some((endpoint, _)) = self.door {
            endpoint.close().await;
        }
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
