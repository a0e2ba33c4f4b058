//! Scores, and who leads.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{PlayerId, Team};

/// Who wins or loses together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Player(PlayerId),
    Team(Team),
}

impl Side {
    pub fn of(player: PlayerId, team: Option<Team>) -> Self {
        team.map_or(Self::Player(player), Self::Team)
    }
}

/// `None` is a draw.
pub type Winner = Option<Side>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub player: PlayerId,
    pub team: Option<Team>,
    pub points: i32,
    pub kills: u32,
    pub bank_kills: u32,
    pub deaths: u32,
    /// Pellets fired.
    pub shots: u32,
    /// Pellets that hit an opponent.
    pub hits: u32,
    /// Ticks of holding an objective, toward the next point for it.
    pub held_ticks: u16,
    /// Once out of a match with no respawns: how many players went out earlier.
    pub outlasted: Option<u8>,
}

/// What places are decided by; greater is better.
type RankKey = (u8, i64, u64, Reverse<u64>);

impl Score {
    pub fn side(&self) -> Side {
        Side::of(self.player, self.team)
    }

    /// The share of pellets that hit, if any were fired.
    pub fn accuracy(&self) -> Option<f32> {
        (self.shots > 0).then(|| self.hits as f32 / self.shots as f32)
    }

    /// Counts one more tick of holding, and tells whether that makes `needed`, which starts it again.
    pub fn hold(&mut self, needed: u32) -> bool {
        self.held_ticks = self.held_ticks.saturating_add(1);
        let is_enough = u32::from(self.held_ticks) >= needed;
        if is_enough {
            self.held_ticks = 0;
        }
        is_enough
    }

    /// Brings counts that another machine gave far enough down to go on counting.
    pub(crate) fn bound_counts(&mut self) {
        let Self { kills, bank_kills, deaths, shots, hits, .. } = self;
        for count in [kills, bank_kills, deaths, shots, hits] {
            *count = (*count).min(u32::MAX / 2);
        }
    }

    fn merit(&self) -> RankKey {
        let survival = self.outlasted.unwrap_or(u8::MAX);
        (survival, self.points.into(), self.kills.into(), Reverse(self.deaths.into()))
    }
}

/// How far the players have got against the drones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunProgress {
    /// The newest wave, counted from 1.
    pub wave: u16,
    pub best_combo: u16,
    /// Everyone's points from drones, which stay when a player leaves.
    pub score: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoreboard {
    /// One for each seated member, in the room's order.
    pub scores: Vec<Score>,
    /// A team keeps the points of a member who leaves.
    pub team_points: [i32; 2],
    pub run: RunProgress,
}

impl Scoreboard {
    pub fn score(&self, player: PlayerId) -> Option<&Score> {
        self.scores.iter().find(|score| score.player == player)
    }

    pub fn score_mut(&mut self, player: PlayerId) -> Option<&mut Score> {
        self.scores.iter_mut().find(|score| score.player == player)
    }

    /// Adds points to a player, if they are still here, and to the team that they were earned for.
    pub fn award(&mut self, player: PlayerId, team: Option<Team>, points: i32) {
        if let Some(score) = self.score_mut(player) {
            score.points = score.points.saturating_add(points);
        }
        if let Some(team) = team {
            self.team_points[team.index()] = self.team_points[team.index()].saturating_add(points);
        }
    }

    pub fn held_ticks(&self, player: PlayerId) -> u32 {
        self.score(player).map_or(0, |score| score.held_ticks.into())
    }

    /// How many are out of a match with no respawns.
    pub(crate) fn players_out(&self) -> u8 {
        self.scores.iter().filter(|score| score.outlasted.is_some()).count() as u8
    }

    pub fn points_of(&self, side: Side) -> i32 {
        match side {
            Side::Player(player) => self.score(player).map_or(0, |score| score.points),
            Side::Team(team) => self.team_points[team.index()],
        }
    }

    /// Best first: by survival where there are no respawns, then points, kills and fewest deaths.
    pub fn ranking(&self) -> Vec<Score> {
        let mut ranking = self.scores.clone();
        ranking.sort_by_key(|score| Reverse(score.merit()));
        ranking
    }

    /// The side that leads outright.
    pub fn leader(&self) -> Winner {
        let merits = || self.scores.iter().map(|score| (score.side(), self.merit(score.side())));
        let (leader, best) = merits().max_by_key(|&(_, merit)| merit)?;
        merits().all(|(side, merit)| side == leader || merit < best).then_some(leader)
    }

    fn merit(&self, side: Side) -> RankKey {
        let start = (0, self.points_of(side).into(), 0, Reverse(0));
        let members = self.scores.iter().filter(|score| score.side() == side);
        members.map(Score::merit).fold(start, |sum: RankKey, one| {
            (sum.0.max(one.0), sum.1, sum.2 + one.2, Reverse(sum.3.0 + one.3.0))
        })
    }
}
