//! The open rooms, for a window or a command that must not wait for the network.

use std::{io, time::Duration};

use bankshot_link::{BackgroundWorker, BindError, Endpoint, Identity, NetOptions, Ticket};
use tokio::sync::{oneshot, watch};

use crate::{Discovery, OpenRoom, scanner::RoomScanner};

const REFRESH: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot look for rooms: {0}")]
pub struct BrowseError(pub BindError);

#[derive(Default)]
struct BrowseResults {
    rooms: Vec<OpenRoom>,
    lacks_relay: bool,
    error: Option<BrowseError>,
}

/// Looks for rooms on a thread of its own, until it is dropped.
pub struct RoomBrowser {
    results: watch::Receiver<BrowseResults>,
    /// Dropping it ends the work.
    alive: oneshot::Sender<()>,
    worker: BackgroundWorker,
}

impl RoomBrowser {
    /// When it stops, `remember` is given the public hosts that it met, to start from next time.
    pub fn start(
        options: NetOptions,
        remember: impl FnOnce(Vec<Ticket>) + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, results) = watch::channel(BrowseResults::default());
        let (alive, mut dropped) = oneshot::channel();
        let worker = BackgroundWorker::start("browser", async move || {
            // Every public host is pinged, and none of them has to learn the player's own key.
            let endpoint = match Endpoint::bind(&Identity::ephemeral(), &options).await {
                Ok(endpoint) => endpoint,
                Err(error) => return sender.send_modify(|it| it.error = Some(BrowseError(error))),
            };
            let scanner = RoomScanner::start(&Discovery::start(&endpoint));
            while n0_future::time::timeout(REFRESH, &mut dropped).await.is_err() {
                let mut rooms = scanner.rooms();
                rooms.sort_by_cached_key(|room| (!room.is_local, room.summary.name.to_lowercase()));
                let lacks_relay = endpoint.for_strangers().lacks_relay();
                sender.send_replace(BrowseResults { rooms, lacks_relay, error: None });
            }
            remember(scanner.public_hosts());
            drop(scanner);
            endpoint.close().await;
        })?;
        Ok(Self { results, alive, worker })
    }

    /// The rooms so far: the local ones first, and then by name, so that a list holds still.
    pub fn rooms(&self) -> Result<Vec<OpenRoom>, BrowseError> {
        let results = self.results.borrow();
        results.error.clone().map_or_else(|| Ok(results.rooms.clone()), Err)
    }

    /// Whether only local rooms can be found so far, since no relay has answered.
    pub fn lacks_relay(&self) -> bool {
        self.results.borrow().lacks_relay
    }

    /// Unlike dropping it, this waits until the hosts that it met are saved for next time.
    pub fn close(self) {
        drop(self.alive);
        self.worker.wait();
    }
}
