//! How far runs against the drones get.

use std::fmt;

use bankshot_content::TICKS_PER_SECOND;
use bankshot_rules::{MatchResult, RunProgress};
use serde::Serialize;

use crate::table::format_table;

/// One run, as the output gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RunSummary {
    pub score: u32,
    pub seconds: f64,
    pub wave: u16,
    pub best_combo: u16,
}

impl RunSummary {
    /// `None` for a match that was not a run.
    pub fn of(result: &MatchResult) -> Option<Self> {
        let RunProgress { wave, best_combo, score } = result.run?;
        let seconds =
            (f64::from(result.ticks) * 100.0 / f64::from(TICKS_PER_SECOND)).round() / 100.0;
        Some(Self { score, seconds, wave, best_combo })
    }
}

impl fmt::Display for RunSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, seconds, wave, best_combo } = self;
        write!(f, "{score} points in {seconds:.1} s, to wave {wave}, with a combo of {best_combo},")
    }
}

/// Many runs, shown as the spread of each figure.
#[derive(Clone, Debug, Default)]
pub struct RunStatistics(pub Vec<RunSummary>);

impl RunStatistics {
    /// The least, the median and the most of a figure.
    pub fn spread(&self, figure: fn(&RunSummary) -> f64) -> [f64; 3] {
        let mut values: Vec<_> = self.0.iter().map(figure).collect();
        values.sort_by(f64::total_cmp);
        [0, values.len() / 2, values.len().saturating_sub(1)]
            .map(|rank| values.get(rank).copied().unwrap_or_default())
    }
}

impl fmt::Display for RunStatistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = Vec::new();
        for (name, spread) in [
            ("seconds", self.spread(|run| run.seconds)),
            ("wave", self.spread(|run| run.wave.into())),
            ("score", self.spread(|run| run.score.into())),
            ("best combo", self.spread(|run| run.best_combo.into())),
        ] {
            let cells = spread.map(|it| format!("{it:.0}"));
            rows.push([name.to_owned()].into_iter().chain(cells).collect());
        }
        let table = format_table(&["", "least", "median", "most"], rows, 1);
        write!(f, "{table}\nruns: {}", self.0.len())
    }
}
