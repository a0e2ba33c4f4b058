//! Answers incoming connections, within limits that a flood cannot raise.

use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{Connection, Incoming, IncomingAddr};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::pump;
use super::reach::Reach;
use crate::{Closed, Key, Link, MAX_JOINER_MESSAGE_BYTES};

const MAX_HANDSHAKES: usize = 64;
/// Past this many handshakes a caller must first prove its address, so forged ones cannot take all.
const MAX_UNPROVEN_HANDSHAKES: usize = 8;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_LINKS: usize = 1024;

/// Where new links go, once someone listens.
pub(super) type Listener = Option<flume::Sender<(Key, Link)>>;

pub(super) struct Admission {
    pub(super) iroh: iroh::Endpoint,
    pub(super) reach: Arc<Reach>,
    pub(super) listener: watch::Receiver<Listener>,
    pub(super) shutdown: watch::Sender<bool>,
}

impl Admission {
    /// Runs until the endpoint is closed, or it and all its links are dropped.
    pub(super) async fn run(mut self) {
        let mut handshakes = JoinSet::new();
        loop {
            tokio::select! {
                incoming = self.iroh.accept() => match incoming {
                    Some(incoming) => self.answer(incoming, &mut handshakes),
                    None => return,
                },
                Some(finished) = handshakes.join_next() => {
                    if let Ok(Some(connection)) = finished {
                        self.hand_over(connection);
                    }
                }
                changed = self.listener.changed() => if changed.is_err() { break },
            }
        }
        drop(handshakes);
        loop {
            tokio::select! {
                Some(incoming) = self.iroh.accept() => incoming.ignore(),
                () = self.shutdown.closed() => return self.iroh.close().await,
            }
        }
    }

    fn answer(&self, incoming: Incoming, handshakes: &mut JoinSet<Option<Connection>>) {
        let out_of_reach = match incoming.remote_addr() {
            IncomingAddr::Ip(address) => !self.reach.allows_socket(address),
            _ => false,
        };
        if out_of_reach {
            incoming.ignore();
        } else if !self.has_room() || handshakes.len() >= MAX_HANDSHAKES {
            incoming.refuse();
        } else if handshakes.len() >= MAX_UNPROVEN_HANDSHAKES && !incoming.remote_addr_validated() {
            // A failure hands the caller back, and dropping that refuses it.
            let _ = incoming.retry();
        } else {
            handshakes.spawn(async { timeout(HANDSHAKE_TIMEOUT, incoming).await.ok()?.ok() });
        }
    }

    fn has_room(&self) -> bool {
        let listener = self.listener.borrow();
        listener.as_ref().is_some_and(|queue| !queue.is_disconnected() && !queue.is_full())
            && !*self.shutdown.borrow()
            && self.shutdown.receiver_count() < MAX_LINKS
    }

    fn hand_over(&self, connection: Connection) {
        let key = Key::from_bytes(*connection.remote_id().as_bytes());
        let link = pump::spawn(connection, MAX_JOINER_MESSAGE_BYTES, self.shutdown.subscribe());
        if let Some(queue) = &*self.listener.borrow()
            && let Err(refused) = queue.try_send((key, link))
        {
            let (_, link) = refused.into_inner();
            link.end(Closed::lost("the host is too busy to take another player"));
        }
    }
}
