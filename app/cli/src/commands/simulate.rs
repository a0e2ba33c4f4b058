//! `simulate`.

use anyhow::{Result, bail};
use bankshot_analysis::{
    balance::Balance,
    report::{Chronicle, Line},
    runs::{RunLine, Runs},
    simulate::Simulation,
};
use bankshot_console::output::{self, result_failure};
use bankshot_setup::{Purpose, Setup, runtime};
use bankshot_storage::replays::{Recordings, Shelf};
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::SimulateArgs;

pub(super) fn run(setup: &Setup, args: &SimulateArgs) -> Result<()> {
    let room = args.game.room(&setup.load()?, Purpose::Simulation)?;
    let simulation = Simulation { content: room.content, settings: room.settings, bots: room.bots };
    if args.game.seed.is_none() {
        output::note(format_args!("Seed {}", room.seed));
    }
    let is_json = setup.output.is_json;
    let progress =
        if is_json { ProgressBar::hidden() } else { ProgressBar::new(args.matches.into()) };
    progress.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left")?);

    let (runtime, mut balance, mut runs) = (runtime()?, Balance::default(), Runs::default());
    let shelf = args.record.clone().map(|folder| Shelf::new(folder, None));
    let mut recordings = Recordings::start(shelf.as_ref()).map(Recordings::unhurried);
    // Each match's seed is drawn, so that runs with neighboring seeds share no match.
    let mut seeds = fastrand::Rng::with_seed(room.seed);
    for _ in (0..args.matches).take_while(|_| result_failure().is_none()) {
        let mut chronicle = Chronicle::default();
        let last = runtime.block_on(simulation.play(seeds.u64(..), |frame| {
            balance.record(frame);
            recordings.iter_mut().for_each(|recordings| recordings.record(0, frame));
            for line in chronicle.lines(frame) {
                if is_json || (args.matches == 1 && matches!(line, Line::Result { .. })) {
                    progress.suspend(|| setup.output.line(&line));
                }
            }
        }))?;
        runs.0.extend(last.room.result.as_ref().and_then(RunLine::of));
        progress.inc(1);
    }
    progress.finish_and_clear();
    if !is_json {
        let summary = if runs.0.is_empty() { balance.to_string() } else { runs.to_string() };
        output::print(format_args!("{}{summary}", if args.matches == 1 { "\n" } else { "" }));
    }
    drop(recordings);
    if shelf.is_some_and(|shelf| shelf.take_problem().is_some()) {
        bail!("not every match was recorded");
    }
    Ok(())
}
