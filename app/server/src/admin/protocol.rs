//! What goes through the socket, as lines of JSON: one request, some replies, and then an end.

use std::{fmt, io};

use bankshot_storage::bans::{BanAuthor, StoredBan};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::status::Status;

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    pub action: Action,
    /// With none, it is about every room.
    pub room: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, clap::Subcommand)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Show the rooms, and who is in them
    Status,
    /// Tell the players something
    Say {
        #[arg(required = true, value_name = "TEXT")]
        words: Vec<String>,
    },
    /// Send someone away. They can join again
    Kick {
        /// Their name, or the start of their key
        player: String,
    },
    /// Send someone away and keep them out of that room, through restarts
    Ban {
        /// Their name, or the start of their key. They may have just left
        player: String,
    },
    /// Lift a ban
    Unban {
        /// The name that `bans` lists, or the start of the key
        player: String,
    },
    /// List the bans
    Bans,
    /// Read the config file and the content again. Each room changes between matches
    Reload,
    /// Let nobody new in, finish the matches in hand, and wait for the host to exit
    Drain,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Answer {
    Reply(Reply),
    Warning(String),
    /// The last, if all went well.
    Done,
    /// The last otherwise.
    Failed(String),
}

/// One line of output. Its JSON form is offered to scripts: fields may be added, never changed.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(super) enum Reply {
    Status(Status),
    Said { text: String, people: usize },
    Kicked { room: u32, player: String, key: String },
    Banned(BanLine),
    Unbanned(BanLine),
    Ban(BanLine),
    Reloaded { waiting_rooms: Vec<u32>, needs_restart: Vec<String> },
    Draining { waiting_rooms: Vec<u32> },
    Drained,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct BanLine {
    room: u32,
    player: Option<String>,
    key: String,
    by: BanAuthor,
    date: Option<String>,
}

impl From<&StoredBan> for BanLine {
    fn from(ban: &StoredBan) -> Self {
        Self {
            room: ban.room,
            player: Some(ban.name.clone()).filter(|name| !name.is_empty()),
            key: ban.key.to_string(),
            by: ban.by,
            date: ban.date.map(|date| date.to_string()),
        }
    }
}

impl BanLine {
    fn name(&self) -> &str {
        self.player.as_deref().unwrap_or("someone")
    }
}

fn rooms(numbers: &[u32]) -> String {
    let list = numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    format!("{} {list}", if numbers.len() == 1 { "room" } else { "rooms" })
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => status.fmt(f),
            Self::Said { people: 1, .. } => write!(f, "Told 1 person"),
            Self::Said { people, .. } => write!(f, "Told {people} people"),
            Self::Kicked { room, player, key } => {
                write!(f, "Kicked {player} ({key:.12}) from room {room}")
            }
            Self::Banned(ban) => {
                write!(f, "Banned {} ({:.12}) from room {}", ban.name(), ban.key, ban.room)
            }
            Self::Unbanned(ban) => {
                write!(f, "Lifted the ban of {} ({:.12}) in room {}", ban.name(), ban.key, ban.room)
            }
            Self::Ban(ban @ BanLine { room, key, by, date, .. }) => {
                let by = if *by == BanAuthor::Operator { "the operator" } else { "a player" };
                let date = date.as_deref().unwrap_or_default();
                write!(f, "room {room:<3}  {key:.12}  {date:10}  by {by:12}  {}", ban.name())
            }
            Self::Reloaded { waiting_rooms, needs_restart } => {
                write!(f, "Reloaded")?;
                if !waiting_rooms.is_empty() {
                    write!(f, "; in {} it takes effect after the match", rooms(waiting_rooms))?;
                }
                if !needs_restart.is_empty() {
                    write!(f, "\nThese keys need a restart: {}", needs_restart.join(", "))?;
                }
                Ok(())
            }
            Self::Draining { waiting_rooms } if waiting_rooms.is_empty() => {
                write!(f, "No match is being played")
            }
            Self::Draining { waiting_rooms } => {
                write!(f, "Waiting for play to end in {}", rooms(waiting_rooms))
            }
            Self::Drained => write!(f, "Every room has closed"),
        }
    }
}

pub(super) async fn write_line(
    to: &mut (impl AsyncWrite + Unpin),
    message: &impl Serialize,
) -> io::Result<()> {
    to.write_all((serde_json::to_string(message)? + "\n").as_bytes()).await
}

/// `None` once the other end has closed.
pub(super) async fn read_line<T: DeserializeOwned>(
    from: &mut (impl AsyncBufRead + Unpin),
    max_bytes: u64,
) -> io::Result<Option<T>> {
    let mut line = Vec::new();
    match from.take(max_bytes + 1).read_until(b'\n', &mut line).await? as u64 {
        0 => Ok(None),
        length if length > max_bytes => {
            Err(io::Error::other(format!("it is over the limit of {max_bytes} bytes")))
        }
        _ => Ok(Some(serde_json::from_slice(&line)?)),
    }
}
