//! `replay`.

use std::sync::Arc;

use anyhow::Result;
use bankshot_analysis::report::Line;
use bankshot_console::output;
use bankshot_setup::{Opening, Setup};
use bankshot_storage::replays;

use super::open_window;
use crate::cli::ReplayArgs;

pub(super) fn run(setup: Setup, ReplayArgs { file, headless }: ReplayArgs) -> Result<()> {
    let replay = replays::open(&file)?;
    if !headless {
        let replay = Some((file, Arc::new(replay)));
        return open_window(setup, Opening { replay, ..Opening::default() });
    }
    for (event, room) in replay.story() {
        for line in Line::from_event(&event, room, &replay.stage().content) {
            // Here the kills are the result that was asked for, and no passing message.
            setup.output.result(&line);
        }
    }
    if !replay.is_whole() {
        output::note("The recording is cut off or damaged here");
    }
    Ok(())
}
