//! The run in hand, and how it stands against the player's best.

use bankshot_client::View;
use bankshot_rules::Phase;
use bankshot_storage::best_scores::{BestScores, ScoreCategory};

#[derive(Default)]
pub(crate) struct BestScoreTracker {
    /// Not when an autopilot plays, or the editor tries a map.
    counts_scores: bool,
    /// The room's, as of the run in hand.
    resets: Option<u32>,
    /// There is none for a run that does not count.
    pub(crate) category: Option<ScoreCategory>,
    /// The best score when it began.
    pub(crate) to_beat: Option<u32>,
    has_passed: bool,
}

impl BestScoreTracker {
    pub(super) fn new(counts_scores: bool) -> Self {
        Self { counts_scores, ..Self::default() }
    }

    /// For a room that has been opened afresh.
    pub(super) fn forget_run(&mut self) {
        self.resets = None;
    }

    /// Saves the score of a run that is over, however it ended. Tells whether the best has just been passed.
    pub(super) fn follow(&mut self, view: &View, scores: &mut BestScores) -> bool {
        if !view.stage.spec.is_cooperative || view.room.phase == Phase::Lobby {
            scores.end_run();
            self.resets = None;
            self.to_beat = None;
            return false;
        }
        if self.resets != Some(view.room.resets) {
            scores.end_run();
            // Whoever comes once it is under way only watches.
            let is_in =
                view.local_orbs().any(|orb| orb.is_alive()) || view.room.phase == Phase::Countdown;
            let counts = is_in && self.counts_scores && view.local_orbs().next().is_some();
            let category = ScoreCategory::of(&view.stage.settings, view.orbs.len(), view.content());
            self.category = if counts { category } else { None };
            self.to_beat = self.category.as_ref().and_then(|category| scores.score(category));
            self.resets = Some(view.room.resets);
            self.has_passed = false;
        }
        let score = view.scoreboard.run.score;
        match &self.category {
            Some(category) if view.room.phase == Phase::Results => scores.enter(category, score),
            Some(category) => scores.follow_run(category, score),
            None => {}
        }
        let has_passed = self.to_beat.is_some_and(|best| best > 0 && score > best);
        !std::mem::replace(&mut self.has_passed, has_passed) && has_passed
    }
}
