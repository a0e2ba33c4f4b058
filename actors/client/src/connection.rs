//! When to dial the host, when to give up on it, and what to say about that.

use std::time::Duration;

use crate::Disconnect;

/// The waits before each further attempt to get in for the first time.
const JOIN_RETRY_WAITS: [Duration; 3] =
    [Duration::from_secs(1), Duration::from_secs(3), Duration::from_secs(5)];
/// A little under 3 s, so that a frame's delay still leaves a silent link given up within that.
const SILENCE_LIMIT: Duration = Duration::from_millis(2900);
/// On the way in, when there may be much to download.
const GREETING_LIMIT: Duration = Duration::from_secs(10);
/// As long as a seat is held. A machine that can host takes the room over long before.
const SEARCH_LIMIT: Duration = Duration::from_secs(60);

/// What a client needs its driver to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Open a first link to the room, then call `handle_connected` or `handle_closed`. Finding it again
    /// later is up to the driver, whenever the client `needs_host`.
    Dial,
    /// Drop the link without a goodbye, so that the host holds the seat.
    HangUp,
    SendReliable(Vec<u8>),
    SendDatagram(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has yet to get in.
    Joining,
    /// It is in step with the host.
    InRoom,
    /// It has lost its link, and looks for the room.
    Reconnecting,
    /// The host has handed the room on, or sent it to another.
    Migrating,
    /// For good.
    Ended(Disconnect),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LinkState {
    /// It waits to dial.
    Down { dial_at: Duration },
    /// The driver has yet to say how that went.
    Dialing,
    /// It ends if the host is silent for too long.
    Up,
    /// The driver looks for a host.
    Searching,
    /// It never dials again.
    Finished,
}

#[derive(Debug)]
pub(crate) struct Connection {
    pub(crate) status: Status,
    pub(crate) last_heard: Duration,
    link: LinkState,
    /// How often it has dialed again before first getting in.
    join_retries: usize,
    /// When it stops looking for the room, and what it then says.
    search: Option<(Duration, Disconnect)>,
}

impl Default for Connection {
    fn default() -> Self {
        Self {
            status: Status::Joining,
            last_heard: Duration::ZERO,
            link: LinkState::Down { dial_at: Duration::ZERO },
            join_retries: 0,
            search: None,
        }
    }
}

impl Connection {
    pub(crate) fn is_up(&self) -> bool {
        self.link == LinkState::Up
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.link == LinkState::Searching
    }

    /// A new link may replace one that has not been given up yet.
    pub(crate) fn connected(&mut self, now: Duration) {
        if self.status == Status::InRoom {
            self.closed(Disconnect::HostSilent, now);
        }
        if self.link != LinkState::Finished {
            self.link = LinkState::Up;
            self.last_heard = now;
        }
    }

    pub(crate) fn entered_room(&mut self) {
        self.status = Status::InRoom;
        self.search = None;
    }

    pub(crate) fn closed(&mut self, why: Disconnect, now: Duration) {
        match (&self.status, why) {
            (Status::Ended(_), _) => {}
            _ if self.is_searching() => {}
            (_, why @ Disconnect::Closed(_)) => self.end(why),
            (Status::Joining, why) => self.failed_to_join(why, now),
            (_, why) => self.search(Status::Reconnecting, Disconnect::GaveUp(why.into()), now),
        }
    }

    /// A room that never answered is not dialed again, but a link that broke on the way in is.
    fn failed_to_join(&mut self, why: Disconnect, now: Duration) {
        let has_answered = self.is_up() || self.join_retries > 0;
        match JOIN_RETRY_WAITS.get(self.join_retries) {
            Some(&wait) if has_answered => {
                self.link = LinkState::Down { dial_at: now + wait };
                self.join_retries += 1;
            }
            _ => self.end(why),
        }
    }

    pub(crate) fn follow_room(&mut self, now: Duration) {
        let status =
            if self.status == Status::Joining { Status::Joining } else { Status::Migrating };
        self.search(status, Disconnect::NoSuccessor, now);
    }

    fn search(&mut self, status: Status, failure: Disconnect, now: Duration) {
        self.status = status;
        self.link = LinkState::Searching;
        self.search.get_or_insert((now + SEARCH_LIMIT, failure));
    }

    pub(crate) fn end(&mut self, why: Disconnect) {
        self.status = Status::Ended(why);
        self.link = LinkState::Finished;
    }

    pub(crate) fn poll(&mut self, now: Duration) -> Option<Command> {
        let limit = if self.status == Status::InRoom { SILENCE_LIMIT } else { GREETING_LIMIT };
        match self.link {
            LinkState::Down { dial_at } if now >= dial_at => {
                self.link = LinkState::Dialing;
                Some(Command::Dial)
            }
            LinkState::Up if now.saturating_sub(self.last_heard) > limit => {
                self.closed(Disconnect::HostSilent, now);
                Some(Command::HangUp)
            }
            LinkState::Searching => {
                let (_, failure) = self.search.take_if(|(until, _)| now >= *until)?;
                self.end(failure);
                None
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_room() -> Connection {
        Connection { status: Status::InRoom, link: LinkState::Up, ..Connection::default() }
    }

    /// The milliseconds at which it gives commands over some `seconds`, when every dial fails at once.
    fn commands(connection: &mut Connection, seconds: u64) -> Vec<(u64, Command)> {
        let step = |millis| {
            let now = Duration::from_millis(millis);
            let command = connection.poll(now)?;
            if command == Command::Dial {
                connection.closed(Disconnect::from_driver(std::io::Error::other("no route")), now);
            }
            Some((millis, command))
        };
        (0..seconds * 1000).step_by(100).filter_map(step).collect()
    }

    #[test]
    fn a_silent_link_is_given_up_in_3_seconds_and_the_room_a_minute_later() {
        let mut connection = in_room();
        assert_eq!(commands(&mut connection, 63), [(3000, Command::HangUp)]);
        assert!(connection.is_searching());
        assert_eq!(connection.poll(Duration::from_secs(63)), None);
        let why = Disconnect::GaveUp(Disconnect::HostSilent.into());
        assert_eq!(connection.status, Status::Ended(why));
    }

    #[test]
    fn a_first_join_is_retried_only_if_the_room_had_answered() {
        assert_eq!(commands(&mut Connection::default(), 60), [(0, Command::Dial)]);
        let mut connection = Connection::default();
        connection.connected(Duration::ZERO);
        connection.closed(Disconnect::HostSilent, Duration::ZERO);
        assert_eq!(commands(&mut connection, 60), [1000, 4000, 9000].map(|at| (at, Command::Dial)));
    }

    #[test]
    fn a_deliberate_close_is_not_retried() {
        let (mut connection, why) =
            (in_room(), Disconnect::Closed(bankshot_wire::CloseReason::Kicked));
        connection.closed(why.clone(), Duration::ZERO);
        assert_eq!(commands(&mut connection, 60), []);
        assert_eq!(connection.status, Status::Ended(why));
    }
}
