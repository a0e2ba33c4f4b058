//! What a dedicated host is started with.

use std::net::SocketAddr;

use anyhow::Result;
use bankshot_console::UsageError;
use bankshot_discovery::{HostingOptions, MAX_ROOM_NAME_CHARS};
use bankshot_host::{DedicatedConfig, RoomConfig};
use bankshot_rules::{MAX_CHAT_CHARS, clean_text};

/// Reads the config file and the content again. It may take long, and must not exit.
pub(crate) type Reload = Box<dyn FnMut() -> Result<Reloaded> + Send>;

pub struct DedicatedOptions {
    pub rooms: RoomOptions,
    pub room_count: u32,
    pub listing: HostingOptions,
    pub metrics: Option<SocketAddr>,
    pub reload: Reload,
}

/// All that a reload can change.
#[derive(Clone, Debug)]
pub struct RoomOptions {
    pub config: RoomConfig,
    pub message_of_the_day: Option<String>,
    pub logs_chat: bool,
}

pub struct Reloaded {
    pub rooms: RoomOptions,
    /// The keys that have changed since the start, and take effect only with the next.
    pub needs_restart: Vec<String>,
    pub warnings: Vec<String>,
}

impl RoomOptions {
    pub(crate) fn config_of(&self, number: u32) -> RoomConfig {
        let dedicated = DedicatedConfig {
            opening_id: fastrand::u64(..),
            message_of_the_day: self.message_of_the_day.clone(),
        };
        let seed = self.config.seed.wrapping_add(u64::from(number - 1));
        RoomConfig { seed, dedicated: Some(dedicated), ..self.config.clone() }
    }
}

/// A line from the operator, as the players will see it. One that would be cut short is refused.
pub fn announcement(text: &str) -> Result<String, String> {
    let line = clean_text(text, MAX_CHAT_CHARS);
    if line != clean_text(text, 2 * MAX_CHAT_CHARS) {
        return Err(format!("it is over the limit of {MAX_CHAT_CHARS} characters"));
    }
    Ok(line)
}

/// The first room has the chosen code as it is, and the others have their number after it.
pub(crate) fn numbered(
    listing: &HostingOptions,
    number: u32,
    count: u32,
) -> Result<HostingOptions> {
    let mut listing = listing.clone();
    if count > 1 {
        let name = listing.name.as_deref().unwrap_or("Room");
        let suffix = format!(" {number}");
        listing.name = Some(clean_text(name, MAX_ROOM_NAME_CHARS - suffix.len()) + &suffix);
    }
    if number > 1
        && let Some(code) = &mut listing.code
    {
        *code = code.numbered(number).map_err(|error| {
            UsageError::from(format!("--code cannot take the number of room {number}: {error}"))
        })?;
    }
    Ok(listing)
}
