//! The best run of each kind, in `best-scores.toml`.

use std::path::{Path, PathBuf};

use bankshot_content::Content;
use bankshot_rules::Settings;
use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use crate::{IgnoredKey, KeyError, StoreError, TomlError, toml_file};

const FORMAT: i64 = 1;
const MAX_FILE_KIB: usize = 1024;
const MAX_UNREAD: usize = 100;

/// Runs are compared only with those that have all this in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreCategory {
    mode: String,
    map: String,
    weapon: String,
    players: usize,
}

impl ScoreCategory {
    /// There is none where the host has slowed the game or stopped the walls.
    pub fn of(settings: &Settings, players: usize, content: &Content) -> Option<Self> {
        let mode = &content.modes[settings.mode];
        let weapon = content.weapons[settings.weapon].id();
        if settings.speed_percent < 100 || settings.shrinking != mode.shrinking {
            return None;
        }
        Some(Self {
            mode: mode.id().to_owned(),
            map: settings.map.id(content),
            weapon: if settings.offers_kits(content) { "kits" } else { weapon }.to_owned(),
            players,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct BestScore {
    #[serde(flatten)]
    category: ScoreCategory,
    score: u32,
}

/// The file, in which `T` is one score.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScoresFile<T> {
    format: Option<i64>,
    #[serde(default = "Vec::new")]
    best: Vec<T>,
}

#[derive(Debug, Default)]
pub struct ScoreTable {
    best: Vec<BestScore>,
    /// The scores that cannot be read, which are saved again as they are.
    unread: Vec<(Value, IgnoredKey)>,
}

impl ScoreTable {
    fn score(&self, category: &ScoreCategory) -> Option<u32> {
        self.best.iter().filter(|best| best.category == *category).map(|best| best.score).max()
    }

    fn enter(&mut self, category: &ScoreCategory, score: u32) {
        if self.score(category) < Some(score) {
            self.best.retain(|best| best.category != *category);
            self.best.push(BestScore { category: category.clone(), score });
        }
    }

    fn into_text(self) -> String {
        let best = self.best.iter().map(|it| Value::try_from(it).expect("plain data serializes"));
        let best = best.chain(self.unread.into_iter().map(|(value, _)| value)).collect();
        toml::to_string(&ScoresFile { format: Some(FORMAT), best }).expect("it was read from TOML")
    }
}

#[derive(Debug, Default)]
pub struct BestScores {
    /// There is none without a home folder.
    path: Option<PathBuf>,
    /// A fault that lasts is reported once.
    is_failing: bool,
    table: ScoreTable,
    /// The run that is being played, and its score so far.
    run: Option<(ScoreCategory, u32)>,
    pub unreported_problem: Option<StoreError>,
}

impl BestScores {
    pub fn load(path: PathBuf) -> Self {
        match read(&path) {
            Ok(table) => {
                let ignored_keys =
                    table.unread.iter().map(|(_, ignored_key)| ignored_key.clone()).collect();
                let unreported_problem = StoreError::ignored(&path, ignored_keys);
                Self { path: Some(path), table, unreported_problem, ..Self::default() }
            }
            Err(problem) => Self {
                path: Some(path),
                is_failing: true,
                unreported_problem: Some(problem),
                ..Self::default()
            },
        }
    }

    pub fn score(&self, category: &ScoreCategory) -> Option<u32> {
        self.table.score(category)
    }

    /// Notes the score of a run that goes on, for [`end_run`](Self::end_run). Saving each new best as
    /// it came would make frames wait for the disk.
    pub fn follow_run(&mut self, category: &ScoreCategory, score: u32) {
        match &mut self.run {
            Some((followed, so_far)) if followed == category => *so_far = score,
            run => *run = Some((category.clone(), score)),
        }
    }

    /// Enters a run that was broken off, unless it had not scored yet.
    pub fn end_run(&mut self) {
        if let Some((category, score @ 1..)) = self.run.take() {
            self.enter(&category, score);
        }
    }

    /// Keeps `score` if it is the best. The file is read afresh, since another copy of the game may
    /// have saved its own.
    pub fn enter(&mut self, category: &ScoreCategory, score: u32) {
        self.run = None;
        if self.score(category) >= Some(score) {
            return;
        }
        self.table.enter(category, score);
        let Some(path) = &self.path else { return };
        let saved = read(path).and_then(|mut table| {
            // All of them, in case an earlier save has failed.
            for best in &self.table.best {
                table.enter(&best.category, best.score);
            }
            toml_file::save(path, &table.into_text())
        });
        let was_failing = std::mem::replace(&mut self.is_failing, saved.is_err());
        if let (Err(problem), false) = (saved, was_failing) {
            self.unreported_problem = Some(problem);
        }
    }
}

fn read(path: &Path) -> Result<ScoreTable, StoreError> {
    toml_file::read(path, MAX_FILE_KIB, parse)
}

pub fn parse(text: &str) -> Result<ScoreTable, TomlError> {
    let mut table = ScoreTable::default();
    for entry in toml_file::parse::<ScoresFile<Spanned<Value>>>(text, FORMAT)?.best {
        match entry.get_ref().clone().try_into() {
            Ok(best) => table.best.push(best),
            Err(error) => {
                let line = toml_file::line_at(text, entry.span().start);
                let message = error.message().trim().to_owned();
                if table.unread.len() == MAX_UNREAD {
                    return Err(TomlError::AtLine { line, message });
                }
                let ignored =
                    IgnoredKey { line, key: "best".into(), cause: KeyError::Other(message) };
                table.unread.push((entry.into_inner(), ignored));
            }
        }
    }
    Ok(table)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn category(players: usize) -> ScoreCategory {
        let content = Content::shipped();
        ScoreCategory::of(&Settings::new(&content), players, &content).unwrap()
    }

    #[test]
    fn only_a_better_score_is_kept_and_two_copies_keep_each_others() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("best-scores.toml");
        let [mut one, mut other] = [(); 2].map(|()| BestScores::load(path.clone()));
        one.enter(&category(1), 500);
        one.enter(&category(1), 400);
        other.enter(&category(2), 70);
        other.enter(&category(1), 450);
        let later = BestScores::load(path.clone());
        assert_eq!(
            [1, 2, 3].map(|players| later.score(&category(players))),
            [Some(500), Some(70), None]
        );
        assert!(fs::read_to_string(path).unwrap().starts_with("format = 1\n"));
    }

    #[test]
    fn a_score_that_cannot_be_read_is_reported_and_kept_and_the_others_hold() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("best-scores.toml");
        BestScores::load(path.clone()).enter(&category(1), 500);
        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, text.replacen("[[best]]", "[[best]]\nscore = 'lots'\n[[best]]", 1))
            .unwrap();

        let mut scores = BestScores::load(path.clone());
        assert!(scores.unreported_problem.take().unwrap().to_string().contains("line 3"));
        scores.enter(&category(2), 70);
        let later = BestScores::load(path.clone());
        assert_eq!([1, 2].map(|players| later.score(&category(players))), [Some(500), Some(70)]);
        assert!(fs::read_to_string(path).unwrap().contains("lots"));
    }

    #[test]
    fn a_score_that_could_not_be_saved_is_saved_with_the_next_once_the_file_is_mended() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("best-scores.toml");
        fs::write(&path, "[[best]\n").unwrap();
        let mut scores = BestScores::load(path.clone());
        assert!(scores.unreported_problem.take().is_some());
        scores.enter(&category(1), 500);
        assert!(scores.unreported_problem.is_none());

        fs::write(&path, "").unwrap();
        scores.enter(&category(2), 70);
        let later = BestScores::load(path);
        assert_eq!([1, 2].map(|players| later.score(&category(players))), [Some(500), Some(70)]);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("best-scores.toml");
        for (bytes, cause) in [
            (&b"format = 2\nscores = 3"[..], "only format 1"),
            (b"[[best]\n", "line 1"),
            (b"# \xe9", "UTF-8"),
        ] {
            // It may be so from the start, or become so while the game runs.
            fs::write(&path, "").unwrap();
            let running = BestScores::load(path.clone());
            fs::write(&path, bytes).unwrap();
            for mut scores in [running, BestScores::load(path.clone())] {
                scores.enter(&category(1), 10);
                let problem = scores.unreported_problem.take().unwrap().to_string();
                assert!(problem.contains(cause), "{problem}");
                assert_eq!(
                    (scores.score(&category(1)), &fs::read(&path).unwrap()[..]),
                    (Some(10), bytes)
                );
            }
        }
    }
}
