//! `simulate`.

use anyhow::{Result, bail};
use bankshot_analysis::{
    balance::BalanceTable,
    report::{FrameReporter, ReportLine},
    runs::{RunStatistics, RunSummary},
    simulate::Simulation,
};
use bankshot_console::output::{self, result_failure};
use bankshot_setup::{AppSetup, RoomPurpose, runtime};
use bankshot_storage::replays::{ReplayStore, ReplayWriter};
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::SimulateArgs;

pub(super) fn run(setup: &AppSetup, args: &SimulateArgs) -> Result<()> {
    let room = args.game.room(&setup.load()?.content, RoomPurpose::Simulation)?;
    let simulation = Simulation { content: room.content, settings: room.settings, bots: room.bots };
    if args.game.seed.is_none() {
        output::note(format_args!("Seed {}", room.seed));
    }
    let is_json = setup.output.is_json;
    let progress =
        if is_json { ProgressBar::hidden() } else { ProgressBar::new(args.matches.into()) };
    progress.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left")?);

    let runtime = runtime()?;
    let mut balance = BalanceTable::default();
    let mut runs = RunStatistics::default();
    let replay_store = args.record.clone().map(|folder| ReplayStore::new(folder, None));
    let mut replay_writer = ReplayWriter::start(replay_store.as_ref()).map(ReplayWriter::blocking);
    // Each match's seed is drawn, so that runs with neighboring seeds share no match.
    let mut seeds = fastrand::Rng::with_seed(room.seed);
    for _ in 0..args.matches {
        if result_failure().is_some() {
            break;
        }
        let mut reporter = FrameReporter::default();
        let last = runtime.block_on(simulation.play(seeds.u64(..), |frame| {
            balance.record(frame);
            if let Some(writer) = &mut replay_writer {
                writer.record(0, frame);
            }
            for line in reporter.lines(frame) {
                let is_outcome =
                    matches!(line, ReportLine::Result { .. } | ReportLine::Party { .. });
                if is_json || (args.matches == 1 && is_outcome) {
                    progress.suspend(|| setup.output.line(&line));
                }
            }
        }))?;
        runs.0.extend(last.room.result.as_ref().and_then(RunSummary::of));
        progress.inc(1);
    }
    progress.finish_and_clear();
    if !is_json {
        let summary = if runs.0.is_empty() { balance.to_string() } else { runs.to_string() };
        output::print(format_args!("{}{summary}", if args.matches == 1 { "\n" } else { "" }));
    }
    drop(replay_writer);
    if replay_store.is_some_and(|replay_store| replay_store.take_problem().is_some()) {
        bail!("not every match was recorded");
    }
    Ok(())
}
