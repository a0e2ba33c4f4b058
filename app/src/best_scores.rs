//! The best run of each kind, in `best-scores.toml`.

use std::path::{Path, PathBuf};

use bankshot_content::Content;
use bankshot_rules::Settings;
use serde::{Deserialize, Serialize};

use crate::stored::{self, StoreError};

const FORMAT: i64 = 1;
const MAX_FILE_KIB: usize = 1024;

/// Runs are compared only with those that have all this in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contest {
    mode: String,
    map: String,
    weapon: String,
    players: usize,
}

impl Contest {
    /// There is none where the host has slowed the game or stopped the walls.
    pub(crate) fn of(settings: &Settings, players: usize, content: &Content) -> Option<Self> {
        let mode = &content.modes[settings.mode];
        let weapon = content.weapons[settings.weapon].id();
        (settings.speed_percent >= 100 && settings.shrinking == mode.shrinking).then(|| Self {
            mode: mode.id().to_owned(),
            map: content.maps[settings.map].id().to_owned(),
            weapon: if settings.offers_kits(content) { "kits" } else { weapon }.to_owned(),
            players,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Best {
    #[serde(flatten)]
    contest: Contest,
    score: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Table {
    format: Option<i64>,
    #[serde(default)]
    best: Vec<Best>,
}

impl Table {
    fn score(&self, contest: &Contest) -> Option<u32> {
        self.best.iter().filter(|best| best.contest == *contest).map(|best| best.score).max()
    }

    fn enter(&mut self, contest: &Contest, score: u32) {
        if self.score(contest) < Some(score) {
            self.best.retain(|best| best.contest != *contest);
            self.best.push(Best { contest: contest.clone(), score });
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct BestScores {
    /// There is none without a home folder, or once the file has failed.
    path: Option<PathBuf>,
    table: Table,
    pub(crate) untold_problem: Option<StoreError>,
}

impl BestScores {
    pub(crate) fn load(path: PathBuf) -> Self {
        match read(&path) {
            Ok(table) => Self { path: Some(path), table, untold_problem: None },
            Err(problem) => Self { untold_problem: Some(problem), ..Self::default() },
        }
    }

    pub(crate) fn score(&self, contest: &Contest) -> Option<u32> {
        self.table.score(contest)
    }

    /// Keeps `score` if it is the best. The file is read afresh, since another copy of the game may
    /// have saved its own.
    pub(crate) fn enter(&mut self, contest: &Contest, score: u32) {
        if self.score(contest) >= Some(score) {
            return;
        }
        self.table.enter(contest, score);
        let Some(path) = &self.path else { return };
        let saved = read(path).and_then(|mut table| {
            table.enter(contest, score);
            table.format = Some(FORMAT);
            let text = toml::to_string(&table).expect("plain data serializes");
            stored::save(path, &text)
        });
        if let Err(problem) = saved {
            (self.path, self.untold_problem) = (None, Some(problem));
        }
    }
}

fn read(path: &Path) -> Result<Table, StoreError> {
    stored::read(path, MAX_FILE_KIB, parse)
}

pub(crate) fn parse(text: &str) -> Result<Table, String> {
    stored::parse(text, FORMAT)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn contest(players: usize) -> Contest {
        let content = Content::shipped();
        Contest::of(&Settings::new(&content), players, &content).unwrap()
    }

    #[test]
    fn only_a_better_score_is_kept_and_two_copies_keep_each_others() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("best-scores.toml");
        let [mut one, mut other] = [(); 2].map(|()| BestScores::load(path.clone()));
        one.enter(&contest(1), 500);
        one.enter(&contest(1), 400);
        other.enter(&contest(2), 70);
        other.enter(&contest(1), 450);
        let later = BestScores::load(path.clone());
        assert_eq!(
            [1, 2, 3].map(|players| later.score(&contest(players))),
            [Some(500), Some(70), None]
        );
        assert!(fs::read_to_string(path).unwrap().starts_with("format = 1\n"));
    }

    #[test]
    fn a_file_that_cannot_be_read_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("best-scores.toml");
        for (bytes, cause) in [
            (&b"format = 2\nscores = 3"[..], "only format 1"),
            (b"\n[[best]]\nscore = 'x'", "line "),
            (b"[[best]\n", "line 1"),
            (b"# \xe9", "UTF-8"),
        ] {
            // It may be so from the start, or become so while the game runs.
            fs::write(&path, "").unwrap();
            let running = BestScores::load(path.clone());
            fs::write(&path, bytes).unwrap();
            for mut scores in [running, BestScores::load(path.clone())] {
                scores.enter(&contest(1), 10);
                let problem = scores.untold_problem.take().unwrap().to_string();
                assert!(problem.contains(cause), "{problem}");
                assert_eq!(
                    (scores.score(&contest(1)), &fs::read(&path).unwrap()[..]),
                    (Some(10), bytes)
                );
            }
        }
    }
}
