//! The run in hand, and how it stands against the player's best.

use bankshot_client::View;
use bankshot_rules::Phase;
use bankshot_storage::best_scores::{BestScores, Contest};

#[derive(Default)]
pub(crate) struct Attempt {
    /// An autopilot plays, or the editor tries a map, so no score is the player's.
    pub(super) is_automated: bool,
    round: Option<u32>,
    /// There is none for a run that does not count.
    pub(crate) contest: Option<Contest>,
    /// The best score when it began.
    pub(crate) to_beat: Option<u32>,
    has_passed: bool,
}

impl Attempt {
    /// Saves the score of a run that is over, however it ended. Tells whether the best has just been passed.
    pub(super) fn follow(&mut self, view: &View, scores: &mut BestScores) -> bool {
        if !view.stage.rule.is_run() || view.room.phase == Phase::Lobby {
            scores.end_run();
            (self.round, self.to_beat) = (None, None);
            return false;
        }
        if self.round != Some(view.room.round) {
            scores.end_run();
            // Whoever comes once it is under way only watches.
            let is_in =
                view.local_orbs().any(|orb| orb.is_alive()) || view.room.phase == Phase::Countdown;
            let contest = Contest::of(&view.stage.settings, view.orbs.len(), view.content());
            let contest = contest
                .filter(|_| is_in && !self.is_automated && view.local_orbs().next().is_some());
            let to_beat = contest.as_ref().and_then(|contest| scores.score(contest));
            *self =
                Self { round: Some(view.room.round), contest, to_beat, has_passed: false, ..*self };
        }
        let score = view.board.run.score;
        match &self.contest {
            Some(contest) if view.room.phase == Phase::Results => scores.enter(contest, score),
            Some(contest) => scores.follow_run(contest, score),
            None => {}
        }
        let has_passed = self.to_beat.is_some_and(|best| best > 0 && score > best);
        !std::mem::replace(&mut self.has_passed, has_passed) && has_passed
    }
}
