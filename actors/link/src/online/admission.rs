//! Answers an endpoint's callers: it lets joiners in, and tells browsers what they may know.

use std::collections::BTreeSet;
use std::sync::Arc;

use iroh::endpoint::Connection;
use tokio::sync::watch;

use super::finding::Board;
use super::gate::{Caller, Gate};
use super::pump;
use super::question::{Answer, Question};
use crate::{Arrival, Key, MAX_JOINER_MESSAGE_BYTES, RoomId};

const MAX_LINKS: usize = 2048;

/// Which rooms take joiners, and where their links go.
#[derive(Debug)]
pub(super) struct Listener {
    pub(super) rooms: BTreeSet<RoomId>,
    pub(super) arrivals: flume::Sender<Arrival>,
}

pub(super) struct Admission {
    pub(super) board: Arc<Board>,
    pub(super) listener: watch::Receiver<Option<Listener>>,
    pub(super) shutdown: watch::Sender<bool>,
}

impl Admission {
    /// Runs until the endpoint is closed, or it and all its links are dropped.
    pub(super) async fn run(mut self) {
        let mut gate = Gate::new(self.board.dialer.clone());
        loop {
            tokio::select! {
                caller = gate.next() => match caller {
                    Some(Caller::Asking(question, reply)) => {
                        let answer = self.answer(question, &reply.connection);
                        gate.reply(reply, answer);
                    }
                    Some(Caller::Gossiping(connection)) => self.board.take_gossip(connection),
                    None => return,
                },
                changed = self.listener.changed() => if changed.is_err() { break },
            }
        }
        let iroh = &self.board.dialer.iroh;
        loop {
            tokio::select! {
                Some(incoming) = iroh.accept() => incoming.ignore(),
                () = self.shutdown.closed() => return iroh.close().await,
            }
        }
    }

    fn answer(&self, question: Question, connection: &Connection) -> Answer {
        match question {
            Question::Join(room) => self.admit(room, connection),
            Question::Rooms(pass) => Answer::Rooms(self.board.rooms_for(pass)),
            Question::Hosts => Answer::Hosts(self.board.introductions()),
            Question::Ticket(_) => Answer::Refused,
        }
    }

    fn admit(&self, room: RoomId, connection: &Connection) -> Answer {
        let listener = self.listener.borrow();
        let Some(Listener { rooms, arrivals }) = &*listener else { return Answer::Refused };
        if !rooms.contains(&room) {
            return Answer::NoSuchRoom;
        }
        let is_busy = arrivals.is_full() || self.shutdown.receiver_count() >= MAX_LINKS;
        if is_busy || arrivals.is_disconnected() {
            return Answer::Refused;
        }
        let key = Key::from_bytes(*connection.remote_id().as_bytes());
        let link =
            pump::spawn(connection.clone(), MAX_JOINER_MESSAGE_BYTES, self.shutdown.subscribe());
        arrivals.try_send(Arrival { key, room, link }).map_or(Answer::Refused, |()| Answer::Welcome)
    }
}
