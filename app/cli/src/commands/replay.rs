//! `replay`.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use bankshot_analysis::report::ReportLine;
use bankshot_console::output;
use bankshot_setup::{AppSetup, LaunchOptions};
use bankshot_storage::replays;

use crate::window;

pub(super) fn run(setup: AppSetup, file: PathBuf, headless: bool) -> Result<()> {
    let replay = replays::open(&file)?;
    if !headless {
        let replay = Some((file, Arc::new(replay)));
        return window::run(setup, LaunchOptions { replay, ..LaunchOptions::default() });
    }
    for (event, room) in replay.story() {
        for line in ReportLine::from_event(&event, room, &replay.stage().content) {
            // Here the kills are the result that was asked for, and no passing message.
            setup.output.result(&line);
        }
    }
    if !replay.is_whole() {
        output::note("The recording is cut off or damaged here");
    }
    Ok(())
}
