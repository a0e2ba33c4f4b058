//! When to dial the host, when to give up on it, and what to say about that.

use std::time::Duration;

use crate::Disconnect;

/// The waits before each attempt to reconnect.
const RETRY_WAITS: [Duration; 3] =
    [Duration::from_secs(1), Duration::from_secs(3), Duration::from_secs(5)];
/// A little under 3 s, so that a frame's delay still leaves a silent host noticed within that.
const SILENCE_LIMIT: Duration = Duration::from_millis(2900);
/// Until the greeting gets through, a host has nothing to say.
const GREETING_LIMIT: Duration = Duration::from_secs(10);
/// As long as the attempts to reconnect take, so that an outage on top of a farewell is outlasted.
const MIGRATION_LIMIT: Duration = Duration::from_secs(20);

/// What a client needs its driver to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Open a link to the host, then call `handle_connected` or `handle_closed`.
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
    /// It has lost its link, and dials again.
    Reconnecting { attempt: usize, of: usize },
    /// The host has left, and handed the room on.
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
    Up { last_heard: Duration },
    /// There is no host to dial, and a successor has until then to become one.
    AwaitingSuccessor { until: Duration },
    /// It never dials again.
    Finished,
}

#[derive(Debug)]
pub(crate) struct Connection {
    pub(crate) status: Status,
    link: LinkState,
    /// How often it has dialed again before first getting in.
    join_retries: usize,
}

impl Default for Connection {
    fn default() -> Self {
        let link = LinkState::Down { dial_at: Duration::ZERO };
        Self { status: Status::Joining, link, join_retries: 0 }
    }
}

impl Connection {
    pub(crate) fn is_up(&self) -> bool {
        matches!(self.link, LinkState::Up { .. })
    }

    pub(crate) fn heard(&mut self, now: Duration) {
        if self.link != LinkState::Finished {
            self.link = LinkState::Up { last_heard: now };
        }
    }

    pub(crate) fn closed(&mut self, why: Disconnect, now: Duration) {
        let attempts_made = match self.status {
            Status::Ended(_) => return,
            Status::Joining => return self.failed_to_join(why, now),
            Status::Migrating if !self.is_up() => return,
            Status::InRoom | Status::Migrating => 0,
            Status::Reconnecting { attempt, .. } => attempt,
        };
        match (why, RETRY_WAITS.get(attempts_made)) {
            (why @ Disconnect::Closed(_), _) => self.end(why),
            (why, None) => {
                self.end(Disconnect::GaveUp { attempts: attempts_made, last: why.into() })
            }
            (_, Some(&wait)) => {
                self.link = LinkState::Down { dial_at: now + wait };
                self.status =
                    Status::Reconnecting { attempt: attempts_made + 1, of: RETRY_WAITS.len() };
            }
        }
    }

    /// A room that never answered is not dialed again, but a link that broke on the way in is.
    fn failed_to_join(&mut self, why: Disconnect, now: Duration) {
        let has_answered = self.is_up() || self.join_retries > 0;
        match RETRY_WAITS.get(self.join_retries) {
            Some(&wait) if has_answered && !matches!(why, Disconnect::Closed(_)) => {
                self.link = LinkState::Down { dial_at: now + wait };
                self.join_retries += 1;
            }
            _ => self.end(why),
        }
    }

    pub(crate) fn await_successor(&mut self, now: Duration) {
        self.status = Status::Migrating;
        self.link = LinkState::AwaitingSuccessor { until: now + MIGRATION_LIMIT };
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
            LinkState::Up { last_heard } if now.saturating_sub(last_heard) > limit => {
                self.closed(Disconnect::HostSilent, now);
                Some(Command::HangUp)
            }
            LinkState::AwaitingSuccessor { until } if now >= until => {
                self.end(Disconnect::NoSuccessor);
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
        Connection {
            status: Status::InRoom,
            link: LinkState::Up { last_heard: Duration::ZERO },
            join_retries: 0,
        }
    }

    /// The milliseconds at which it gives commands, when every dial fails at once.
    fn commands(connection: &mut Connection) -> Vec<(u64, Command)> {
        let step = |millis| {
            let now = Duration::from_millis(millis);
            let command = connection.poll(now)?;
            if command == Command::Dial {
                connection.closed(Disconnect::from_driver(std::io::Error::other("no route")), now);
            }
            Some((millis, command))
        };
        (0..60_000).step_by(100).filter_map(step).collect()
    }

    #[test]
    fn a_silent_host_is_noticed_in_3_seconds_and_retried_1_3_and_5_seconds_apart() {
        let mut connection = in_room();
        let dial = |millis| (millis, Command::Dial);
        let expected = [(3000, Command::HangUp), dial(4000), dial(7000), dial(12_000)];
        assert_eq!(commands(&mut connection), expected);
        let why = "lost the connection, and 3 attempts to reconnect failed: no route";
        assert!(matches!(connection.status, Status::Ended(it) if it.to_string() == why));
    }

    #[test]
    fn a_first_join_is_retried_only_if_the_room_had_answered() {
        assert_eq!(commands(&mut Connection::default()), [(0, Command::Dial)]);
        let mut connection = Connection::default();
        connection.heard(Duration::ZERO);
        connection.closed(Disconnect::HostSilent, Duration::ZERO);
        assert_eq!(commands(&mut connection), [1000, 4000, 9000].map(|at| (at, Command::Dial)));
    }

    #[test]
    fn a_deliberate_close_is_not_retried() {
        let (mut connection, why) =
            (in_room(), Disconnect::Closed(bankshot_wire::CloseReason::Kicked));
        connection.closed(why.clone(), Duration::ZERO);
        assert_eq!(commands(&mut connection), []);
        assert_eq!(connection.status, Status::Ended(why));
    }
}
