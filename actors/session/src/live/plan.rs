//! How a session begins.

use bankshot_discovery::{HostingOptions, Invite};
use bankshot_host::RoomConfig;
use bankshot_link::NetOptions;

#[derive(Clone, Debug)]
pub enum SessionPlan {
    /// Offline.
    Practice { room: RoomConfig, skips_lobby: bool },
    /// Online, on this machine.
    Host { room: RoomConfig, options: HostingOptions },
    /// Online, on another machine.
    Join { invite: Invite, net: NetOptions },
}
