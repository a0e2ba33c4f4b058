//! Makes `bankshot://` links open this copy of the game, for this user. There is no installer to do it.

use std::env;

use anyhow::{Context, Result};
use windows_registry::CURRENT_USER;

const SCHEME: &str = r"Software\Classes\bankshot";

pub(super) fn register() {
    // Whoever keeps the game's files in one folder wants nothing left elsewhere.
    if env::var_os("BANKSHOT_HOME").is_none_or(|home| home.is_empty())
        && let Err(error) = write_keys()
    {
        tracing::warn!("links will not open the game: {error:#}");
    }
}

fn write_keys() -> Result<()> {
    let program = env::current_exe()?;
    let program = program.to_str().context("its path is not text")?;
    let scheme = CURRENT_USER.create(SCHEME)?;
    scheme.set_string("", "URL:Bankshot invite")?;
    scheme.set_string("URL Protocol", "")?;
    // Windows does not escape the link, so without the `--` a quote in it could add flags.
    let command = format!(r#""{program}" join -- "%1""#);
    Ok(scheme.create(r"shell\open\command")?.set_string("", command)?)
}
