//! `bankshot completions`.

use anyhow::Result;
use bankshot_console::output;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;

pub(super) fn print(shell: Shell) -> Result<()> {
    // Writing straight to a closed pipe would panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "bankshot", &mut script);
    output::print(String::from_utf8(script)?.trim_end());
    Ok(())
}
