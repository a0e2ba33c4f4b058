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
    /// The rounds that their side has won. Only the totals of a match have any.
    pub rounds: u8,
    pub feats: Feats,
}

/// What call-outs and awards are made of. None of it counts toward a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feats {
    pub deflects: u16,
    pub called_shots: u16,
    pub revenges: u16,
    /// Deaths by their own shot.
    pub own_shots: u16,
    /// The most bounces in any one kill.
    pub most_bounces: u8,
    /// Kills since their last death.
    pub streak: u8,
    pub best_streak: u8,
    /// Who killed them last, and how many times running.
    pub killed_by: Option<(PlayerId, u8)>,
}

/// What places are decided by; greater is better.
type RankKey = (u8, u8, i64, u64, Reverse<u64>);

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

    /// The totals of a match, with a `later` round's on top.
    pub(crate) fn plus(self, later: Self) -> Self {
        let (old, new) = (self.feats, later.feats);
        Self {
            points: self.points.saturating_add(later.points),
            kills: self.kills.saturating_add(later.kills),
            bank_kills: self.bank_kills.saturating_add(later.bank_kills),
            deaths: self.deaths.saturating_add(later.deaths),
            shots: self.shots.saturating_add(later.shots),
            hits: self.hits.saturating_add(later.hits),
            feats: Feats {
                deflects: old.deflects.saturating_add(new.deflects),
                called_shots: old.called_shots.saturating_add(new.called_shots),
                revenges: old.revenges.saturating_add(new.revenges),
                own_shots: old.own_shots.saturating_add(new.own_shots),
                most_bounces: old.most_bounces.max(new.most_bounces),
                best_streak: old.best_streak.max(new.best_streak),
                ..new
            },
            ..later
        }
    }

    fn merit(&self) -> RankKey {
        let survival = self.outlasted.unwrap_or(u8::MAX);
        (self.rounds, survival, self.points.into(), self.kills.into(), Reverse(self.deaths.into()))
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

    /// Best first: by rounds, by survival where there are no respawns, then points, kills and fewest deaths.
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

    /// Whether the best two sides are level on all that comes before kills and deaths.
    pub fn is_level(&self) -> bool {
        self.best_two().is_some_and(|[a, b]| (a.0, a.1, a.2) == (b.0, b.1, b.2))
    }

    /// What sets the leader apart, if it has no more rounds, survival or points than the next side.
    pub fn tiebreak(&self) -> Option<Tiebreak> {
        let [first, second] = self.best_two()?;
        if !self.is_level() || first == second {
            return None;
        }
        Some(if first.3 > second.3 { Tiebreak::Kills } else { Tiebreak::Deaths })
    }

    /// From 0. Sides that are equal in everything share a place.
    pub fn place_of(&self, side: Side) -> usize {
        self.sides().into_iter().filter(|&other| self.merit(other) > self.merit(side)).count()
    }

    /// Whether `side` has more points than any other.
    pub(crate) fn leads_on_points(&self, side: Side) -> bool {
        let mut others = self.scores.iter().map(Score::side).filter(|&other| other != side);
        others.all(|other| self.points_of(other) < self.points_of(side))
    }

    fn sides(&self) -> Vec<Side> {
        let mut sides = Vec::new();
        for side in self.scores.iter().map(Score::side) {
            if !sides.contains(&side) {
                sides.push(side);
            }
        }
        sides
    }

    fn best_two(&self) -> Option<[RankKey; 2]> {
        let mut merits: Vec<_> = self.sides().into_iter().map(|side| self.merit(side)).collect();
        merits.sort_by_key(|&merit| Reverse(merit));
        merits.first_chunk().copied()
    }

    fn merit(&self, side: Side) -> RankKey {
        let start = (0, 0, self.points_of(side).into(), 0, Reverse(0));
        let members = self.scores.iter().filter(|score| score.side() == side);
        members.map(Score::merit).fold(start, |sum: RankKey, one| {
            (sum.0.max(one.0), sum.1.max(one.1), sum.2, sum.3 + one.3, Reverse(sum.4.0 + one.4.0))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiebreak {
    Kills,
    Deaths,
}
