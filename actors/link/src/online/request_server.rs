//! Answers an endpoint's callers. It lets joiners in, and passes the rest to a [`SideProtocol`].

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use iroh::endpoint::Connection;
use tokio::sync::watch;

use super::acceptor::{AcceptedConnection, ConnectionAcceptor};
use super::bridge;
use super::dialer::Dialer;
use super::join::{JOIN, JoinRequest, JoinResponse};
use super::util::encode;
use crate::{
    IncomingLink, Link, MAX_JOINER_MESSAGE_BYTES, OTHER_VERSION_REASON, RoomId, Visibility,
};

const MAX_LINKS: usize = 2048;

/// A protocol that shares an endpoint's sockets with its links. It is called on the network thread.
pub trait SideProtocol: Send + Sync {
    /// The response to a request that is not a join, or `None` if it is of no known kind.
    fn respond(&self, request: &[u8]) -> Option<Vec<u8>>;

    /// Takes a connection that was made with the protocol's own ALPN.
    fn accept(&self, connection: Connection);
}

/// What an endpoint serves just now.
#[derive(Debug, Default)]
pub(super) struct ActiveServices {
    pub(super) rooms: Option<ListeningRooms>,
    pub(super) side_protocol: Option<Weak<dyn SideProtocol>>,
}

/// Which rooms take joiners, and where their links go.
#[derive(Debug)]
pub(super) struct ListeningRooms {
    /// From each id that opens a room, to the one that its host knows it by.
    pub(super) ids: BTreeMap<RoomId, RoomId>,
    pub(super) visibility: Visibility,
    pub(super) arrivals: flume::Sender<IncomingLink>,
}

pub(super) struct RequestServer {
    pub(super) dialer: Dialer,
    pub(super) services: watch::Receiver<ActiveServices>,
    pub(super) shutdown: watch::Sender<bool>,
}

impl RequestServer {
    /// Runs until the endpoint is closed, or it and all its links are dropped.
    pub(super) async fn run(mut self) {
        let mut acceptor = ConnectionAcceptor::new(self.dialer.clone());
        loop {
            tokio::select! {
                accepted = acceptor.next() => match accepted {
                    Some(AcceptedConnection::Request(connection, request, stream)) => {
                        let response = self.respond(&request, &connection);
                        acceptor.respond(connection, stream, response);
                    }
                    Some(AcceptedConnection::OtherAlpn(connection)) => {
                        if let Some(protocol) = self.side_protocol() {
                            protocol.accept(connection);
                        }
                    }
                    None => return,
                },
                changed = self.services.changed() => if changed.is_err() { break },
            }
        }
        let iroh = &self.dialer.iroh;
        loop {
            tokio::select! {
                Some(incoming) = iroh.accept() => incoming.ignore(),
                () = self.shutdown.closed() => return iroh.close().await,
            }
        }
    }

    fn side_protocol(&self) -> Option<Arc<dyn SideProtocol>> {
        self.services.borrow().side_protocol.as_ref()?.upgrade()
    }

    fn respond(&self, request: &[u8], connection: &Connection) -> Vec<u8> {
        if let Ok((JOIN, request)) = postcard::from_bytes(request) {
            return encode(&self.admit(&request, connection));
        }
        if let Some(response) = self.side_protocol().and_then(|it| it.respond(request)) {
            return response;
        }
        let Some(link) = self.link(connection) else { return encode(&JoinResponse::Refused) };
        link.close(OTHER_VERSION_REASON);
        encode(&JoinResponse::Welcome(Visibility::Private))
    }

    fn admit(&self, request: &JoinRequest, connection: &Connection) -> JoinResponse {
        let services = self.services.borrow();
        let Some(ListeningRooms { ids, visibility, arrivals }) = &services.rooms else {
            return JoinResponse::Refused;
        };
        let Some(&room) = ids.get(&request.room) else { return JoinResponse::NoSuchRoom };
        if !arrivals.is_full()
            && !arrivals.is_disconnected()
            && let Some(key) = request.verify(connection.remote_id(), self.dialer.iroh.id())
            && let Some(link) = self.link(connection)
            && arrivals.try_send(IncomingLink { key, room, link }).is_ok()
        {
            return JoinResponse::Welcome(*visibility);
        }
        JoinResponse::Refused
    }

    /// `None` if there are too many already.
    fn link(&self, connection: &Connection) -> Option<Link> {
        if self.shutdown.receiver_count() >= MAX_LINKS {
            return None;
        }
        Some(bridge::spawn(connection.clone(), MAX_JOINER_MESSAGE_BYTES, self.shutdown.subscribe()))
    }
}
