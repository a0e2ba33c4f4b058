//! Stands in for `window.rs` in the server build.

use anyhow::Result;
use bankshot_console::UsageError;
use bankshot_setup::{AppSetup, LaunchOptions};

pub(crate) fn run(_: AppSetup, _: LaunchOptions) -> Result<()> {
    Err(UsageError::from("this is the server build, which has no window: add --headless"))
}
