//! Replays in memory.

use std::sync::Arc;

use bankshot_analysis::report::ReportLine;
use bankshot_client::ConfirmedTick;
use bankshot_replay::{FileWrite, Recorder, Replay, format::PREAMBLE};

/// The file of each match in these ticks.
pub fn record(ticks: impl IntoIterator<Item = impl Into<ConfirmedTick>>) -> Vec<Vec<u8>> {
    record_with(Recorder::default(), ticks)
}

/// The same, even for a match that was given up at once.
pub fn record_however_short(
    ticks: impl IntoIterator<Item = impl Into<ConfirmedTick>>,
) -> Vec<Vec<u8>> {
    record_with(Recorder::keeping_short_matches(), ticks)
}

fn record_with(
    mut recorder: Recorder,
    ticks: impl IntoIterator<Item = impl Into<ConfirmedTick>>,
) -> Vec<Vec<u8>> {
    let mut pieces: Vec<_> =
        ticks.into_iter().flat_map(|tick| recorder.record(tick.into(), || 0)).collect();
    pieces.extend(recorder.finish());
    let mut files = Vec::new();
    for piece in pieces {
        match piece {
            FileWrite::Begin { .. } => files.push(PREAMBLE.to_vec()),
            FileWrite::Chunk(chunk) => files.last_mut().unwrap().extend(chunk.to_bytes()),
            FileWrite::End => {}
        }
    }
    files
}

pub fn open(file: &[u8]) -> Arc<Replay> {
    Arc::new(Replay::read(file).unwrap())
}

/// What `bankshot replay --headless` prints.
pub fn lines(replay: &Replay) -> Vec<ReportLine> {
    let content = &replay.stage().content;
    replay.story().flat_map(|(event, room)| ReportLine::from_event(&event, room, content)).collect()
}
