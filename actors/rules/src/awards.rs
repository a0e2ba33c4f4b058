//! Who did best at what, which gives more than the winner something to show.

use fastrand::Rng;

use crate::{MatchResult, PlayerId, Score};

/// With fewer shots, an accuracy is luck.
const MIN_SHOTS_FOR_AIM: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AwardKind {
    Kills,
    BankKills,
    Aim,
    Deflects,
    CalledShots,
    Streak,
    Bounces,
    Revenges,
    OwnShots,
    Shots,
    Deaths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Award {
    pub kind: AwardKind,
    pub player: PlayerId,
    pub figure: u32,
}

impl AwardKind {
    const PRAISE: [Self; 8] = [
        Self::Kills,
        Self::BankKills,
        Self::Aim,
        Self::Deflects,
        Self::CalledShots,
        Self::Streak,
        Self::Bounces,
        Self::Revenges,
    ];
    /// For those who have led at nothing better.
    const CONSOLATIONS: [Self; 3] = [Self::OwnShots, Self::Shots, Self::Deaths];

    /// There is none unless it is worth an award.
    fn figure(self, score: &Score) -> Option<u32> {
        let (figure, least) = match self {
            Self::Kills => (score.kills, 1),
            Self::BankKills => (score.bank_kills, 1),
            Self::Aim if score.shots < MIN_SHOTS_FOR_AIM => return None,
            Self::Aim => ((100.0 * score.accuracy()?).round() as u32, 1),
            Self::Deflects => (score.feats.deflects.into(), 1),
            Self::CalledShots => (score.feats.called_shots.into(), 1),
            Self::Streak => (score.feats.best_streak.into(), 2),
            Self::Bounces => (score.feats.most_bounces.into(), 2),
            Self::Revenges => (score.feats.revenges.into(), 1),
            Self::OwnShots => (score.feats.own_shots.into(), 1),
            Self::Shots => (score.shots, 1),
            Self::Deaths => (score.deaths, 2),
        };
        (figure >= least).then_some(figure)
    }
}

impl MatchResult {
    /// Up to `count`, each of another kind and for another player, who did at least as well at that
    /// as anyone. Which are given varies from match to match, and is the same on every screen.
    pub fn awards(&self, count: usize) -> Vec<Award> {
        let scores = self.totals().scores;
        let shots: u64 = scores.iter().map(|score| u64::from(score.shots)).sum();
        let mut kinds = AwardKind::PRAISE;
        Rng::with_seed(shots << 32 | u64::from(self.ticks)).shuffle(&mut kinds);
        let mut awards: Vec<Award> = Vec::new();
        for kind in kinds.into_iter().chain(AwardKind::CONSOLATIONS) {
            let Some(figure) = scores.iter().filter_map(|score| kind.figure(score)).max() else {
                continue;
            };
            let has_none = |score: &&Score| awards.iter().all(|it| it.player != score.player);
            // Of equals, it goes to the one who placed lower.
            let holder = scores.iter().filter(has_none).rfind(|it| kind.figure(it) == Some(figure));
            awards.extend(holder.map(|score| Award { kind, player: score.player, figure }));
        }
        awards.truncate(count);
        awards
    }
}
