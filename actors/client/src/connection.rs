//! When to dial the host, when to give up on it, and what to say about that.

use std::time::Duration;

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

/// Why a link ended, or could not be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Disconnect {
    /// The host meant it, so there is no point in trying again.
    Deliberate(String),
    Lost(String),
}

impl Disconnect {
    pub fn reason(&self) -> &str {
        let (Self::Deliberate(reason) | Self::Lost(reason)) = self;
        reason
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Joining,
    InRoom,
    Reconnecting {
        attempt: usize,
        of: usize,
    },
    /// The host has left, and handed the room on.
    Migrating,
    Ended(Disconnect),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Line {
    Down {
        dial_at: Duration,
    },
    Dialing,
    Up {
        last_heard: Duration,
    },
    /// There is no host to dial, and an heir has until then to become one.
    Orphaned {
        until: Duration,
    },
    Finished,
}

#[derive(Debug)]
pub(crate) struct Connection {
    pub(crate) status: Status,
    line: Line,
    /// How often it has dialed again before first getting in.
    join_retries: usize,
}

impl Connection {
    pub(crate) fn new() -> Self {
        Self {
            status: Status::Joining,
            line: Line::Down { dial_at: Duration::ZERO },
            join_retries: 0,
        }
    }

    pub(crate) fn is_up(&self) -> bool {
        matches!(self.line, Line::Up { .. })
    }

    pub(crate) fn heard(&mut self, now: Duration) {
        if self.line != Line::Finished {
            self.line = Line::Up { last_heard: now };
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
            (Disconnect::Lost(_), Some(&wait)) => {
                self.line = Line::Down { dial_at: now + wait };
                self.status =
                    Status::Reconnecting { attempt: attempts_made + 1, of: RETRY_WAITS.len() };
            }
            (Disconnect::Lost(cause), None) => self.end(Disconnect::Lost(format!(
                "lost the connection, and {attempts_made} attempts to reconnect failed: {cause}"
            ))),
            (deliberate, _) => self.end(deliberate),
        }
    }

    /// A room that never answered is not dialed again, but a link that broke on the way in is.
    fn failed_to_join(&mut self, why: Disconnect, now: Duration) {
        let has_answered = self.is_up() || self.join_retries > 0;
        match (&why, RETRY_WAITS.get(self.join_retries)) {
            (Disconnect::Lost(_), Some(&wait)) if has_answered => {
                (self.line, self.join_retries) =
                    (Line::Down { dial_at: now + wait }, self.join_retries + 1);
            }
            _ => self.end(why),
        }
    }

    pub(crate) fn orphan(&mut self, now: Duration) {
        (self.status, self.line) =
            (Status::Migrating, Line::Orphaned { until: now + MIGRATION_LIMIT });
    }

    pub(crate) fn end(&mut self, why: Disconnect) {
        (self.status, self.line) = (Status::Ended(why), Line::Finished);
    }

    pub(crate) fn poll(&mut self, now: Duration) -> Option<Command> {
        let limit = if self.status == Status::InRoom { SILENCE_LIMIT } else { GREETING_LIMIT };
        match self.line {
            Line::Down { dial_at } if now >= dial_at => {
                self.line = Line::Dialing;
                Some(Command::Dial)
            }
            Line::Up { last_heard } if now.saturating_sub(last_heard) > limit => {
                self.closed(Disconnect::Lost("the host stopped answering".to_owned()), now);
                Some(Command::HangUp)
            }
            Line::Orphaned { until } if now >= until => {
                self.end(Disconnect::Lost("the host left, and nobody could take over".to_owned()));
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
            line: Line::Up { last_heard: Duration::ZERO },
            join_retries: 0,
        }
    }

    /// The milliseconds at which it gives commands, when every dial fails at once.
    fn commands(connection: &mut Connection) -> Vec<(u64, Command)> {
        let step = |millis| {
            let now = Duration::from_millis(millis);
            let command = connection.poll(now)?;
            if command == Command::Dial {
                connection.closed(Disconnect::Lost("no route".to_owned()), now);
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
        assert_eq!(connection.status, Status::Ended(Disconnect::Lost(why.to_owned())));
    }

    #[test]
    fn a_first_join_is_retried_only_if_the_room_had_answered() {
        assert_eq!(commands(&mut Connection::new()), [(0, Command::Dial)]);
        let mut connection = Connection::new();
        connection.heard(Duration::ZERO);
        connection.closed(Disconnect::Lost("timed out".to_owned()), Duration::ZERO);
        assert_eq!(commands(&mut connection), [1000, 4000, 9000].map(|at| (at, Command::Dial)));
    }

    #[test]
    fn a_deliberate_close_is_not_retried() {
        let (mut connection, why) = (in_room(), Disconnect::Deliberate("kicked".to_owned()));
        connection.closed(why.clone(), Duration::ZERO);
        assert_eq!(commands(&mut connection), []);
        assert_eq!(connection.status, Status::Ended(why));
    }
}
