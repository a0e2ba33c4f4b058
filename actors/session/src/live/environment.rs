//! What a session needs from the program around it.

use std::{pin::Pin, sync::Arc};

use bankshot_client::ConfirmedTick;
use bankshot_discovery::{HostingOptions, InviteState};
use bankshot_link::Identity;
use tokio::sync::watch;

/// Takes each confirmed tick of a room. Dropping it ends the recording.
pub type TickRecorder = Box<dyn FnMut(ConfirmedTick) + Send>;

/// Files and the terminal, which a session leaves to the program that it runs in.
pub trait SessionEnvironment: Send + Sync + 'static {
    /// This player's key. It is asked for once, and only for an online room.
    fn identity(&self) -> Identity;

    /// `None` if matches are not recorded.
    fn start_recording(&self) -> Option<TickRecorder>;

    /// Tells others the invite to a room on this machine, for as long as it runs here. If that
    /// fails, the session ends with the error.
    fn publish_invite(
        self: Arc<Self>,
        invite: watch::Receiver<InviteState>,
        options: HostingOptions,
    ) -> Pin<Box<dyn Future<Output = anyhow::Error>>>;
}
