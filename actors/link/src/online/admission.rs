//! Answers an endpoint's callers: it lets joiners in, and tells browsers what they may know.

use std::collections::BTreeMap;
use std::sync::Arc;

use iroh::endpoint::Connection;
use tokio::sync::watch;

use super::dialer::Dialer;
use super::finding::Board;
use super::gate::{Caller, Gate};
use super::join_request::JoinRequest;
use super::pump;
use super::question::{Answer, Question};
use crate::{Arrival, Link, MAX_JOINER_MESSAGE_BYTES, RoomId, Visibility};

const MAX_LINKS: usize = 2048;
const OTHER_VERSION: &str =
    "the host runs another version of Bankshot: the older one needs updating";

/// Which rooms take joiners, and where their links go.
#[derive(Debug)]
pub(super) struct Listener {
    /// From each id that opens a room, to the one that its host knows it by.
    rooms: BTreeMap<RoomId, RoomId>,
    visibility: Visibility,
    arrivals: flume::Sender<Arrival>,
}

impl Listener {
    pub(super) fn new(
        rooms: impl IntoIterator<Item = RoomId>,
        visibility: Visibility,
        arrivals: flume::Sender<Arrival>,
    ) -> Self {
        let ids = |room: RoomId| Visibility::ALL.map(|it| (room.widened(it.min(visibility)), room));
        Self { rooms: rooms.into_iter().flat_map(ids).collect(), visibility, arrivals }
    }
}

pub(super) struct Admission {
    pub(super) dialer: Dialer,
    pub(super) board: Arc<Board>,
    pub(super) listener: watch::Receiver<Option<Listener>>,
    pub(super) shutdown: watch::Sender<bool>,
}

impl Admission {
    /// Runs until the endpoint is closed, or it and all its links are dropped.
    pub(super) async fn run(mut self) {
        let mut gate = Gate::new(self.dialer.clone());
        loop {
            tokio::select! {
                caller = gate.next() => match caller {
                    Some(Caller::Asking(question, reply)) => {
                        let answer = self.answer(question, &reply.connection);
                        gate.reply(reply, answer);
                    }
                    Some(Caller::Gossiping(connection)) => {
                        self.board.take_gossip(&self.dialer, connection);
                    }
                    None => return,
                },
                changed = self.listener.changed() => if changed.is_err() { break },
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

    fn answer(&self, question: Option<Question>, connection: &Connection) -> Answer {
        match question {
            Some(Question::Join(request)) => self.admit(&request, connection),
            Some(Question::Rooms(pass)) => Answer::Rooms(self.board.rooms_for(pass)),
            Some(Question::Hosts) => Answer::Hosts(self.board.introductions()),
            None => self.link(connection).map_or(Answer::Refused, |link| {
                link.close(OTHER_VERSION);
                Answer::Welcome(Visibility::Private)
            }),
        }
    }

    fn admit(&self, request: &JoinRequest, connection: &Connection) -> Answer {
        let listener = self.listener.borrow();
        let Some(Listener { rooms, visibility, arrivals }) = &*listener else {
            return Answer::Refused;
        };
        let Some(&room) = rooms.get(&request.room) else { return Answer::NoSuchRoom };
        if !arrivals.is_full()
            && !arrivals.is_disconnected()
            && let Some(key) = request.verify(connection.remote_id(), self.dialer.iroh.id())
            && let Some(link) = self.link(connection)
            && arrivals.try_send(Arrival { key, room, link }).is_ok()
        {
            return Answer::Welcome(*visibility);
        }
        Answer::Refused
    }

    /// `None` if there are too many already.
    fn link(&self, connection: &Connection) -> Option<Link> {
        (self.shutdown.receiver_count() < MAX_LINKS).then(|| {
            pump::spawn(connection.clone(), MAX_JOINER_MESSAGE_BYTES, self.shutdown.subscribe())
        })
    }
}
