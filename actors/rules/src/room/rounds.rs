//! Adding rounds up to a match.

use bankshot_content::{Content, MAX_SEATS};

use super::{MatchResult, Phase, Room, RoundResult, Standing};
use crate::{MatchOutcome, Score, Scoreboard, Side, Stage, World};

/// After this many drawn rounds in a row the match ends as it stands, since it might never be won.
const MAX_DRAWS_RUNNING: u8 = 3;

impl Room {
    pub fn has_rounds(&self) -> bool {
        self.settings.first_to > 1
    }

    pub fn rounds_played(&self) -> u16 {
        self.rounds.last.as_ref().map_or(0, |round| round.number)
    }

    pub fn rounds_won(&self, side: Side) -> u8 {
        match side {
            Side::Player(player) => self.rounds.totals.score(player).map_or(0, |it| it.rounds),
            Side::Team(team) => self.rounds.team_wins[team.index()],
        }
    }

    /// The sides that the next round would win the match for.
    pub fn at_match_point(&self) -> Vec<Side> {
        let mut sides = Vec::new();
        for side in self.seated().map(|member| member.side()) {
            let won = self.rounds_won(side);
            if won > 0 && won == self.settings.first_to.saturating_sub(1) && !sides.contains(&side)
            {
                sides.push(side);
            }
        }
        sides
    }

    /// How the whole match stands for those who are seated. `round` is the scoreboard of the round in hand.
    pub fn totals_with(&self, round: &Scoreboard) -> Scoreboard {
        let mut totals = self.rounds.totals.clone();
        if matches!(self.phase, Phase::Lobby | Phase::Countdown | Phase::Play) {
            add(&mut totals, round, &[]);
        }
        let scores = round.scores.iter().map(|score| self.total_of(score, &totals)).collect();
        Scoreboard { scores, ..totals }
    }

    /// The entry in `totals` of the player who has this `score`.
    fn total_of(&self, score: &Score, totals: &Scoreboard) -> Score {
        Score {
            rounds: self.rounds_won(score.side()),
            // In a match of rounds, going out of one decides no place.
            outlasted: if self.has_rounds() { None } else { score.outlasted },
            team: score.team,
            ..totals.score(score.player).copied().unwrap_or(*score)
        }
    }

    /// Adds the round that has just ended to the totals.
    pub(super) fn count_round(&mut self, world: &World, stage: &Stage) {
        let winner = match stage.rule().outcome(world) {
            MatchOutcome::Winner(winner) => winner,
            MatchOutcome::Run(_) => None,
        };
        let round = RoundResult {
            number: self.rounds_played().saturating_add(1),
            began: self.phase_started + 1,
            ended: world.tick,
            map: stage.map().id().to_owned(),
            winner,
            winner_name: winner.map(|side| self.name_of_side(side, &stage.content)),
        };
        let has_rounds = self.has_rounds();
        let rounds = &mut self.rounds;
        add(&mut rounds.totals, &world.scoreboard, &world.referee.leavers);
        let won = match winner {
            Some(Side::Team(team)) => Some(&mut rounds.team_wins[team.index()]),
            Some(Side::Player(player)) => rounds.totals.score_mut(player).map(|it| &mut it.rounds),
            None => None,
        };
        if has_rounds && let Some(won) = won {
            *won = won.saturating_add(1);
        }
        rounds.draws_running =
            if winner.is_some() { 0 } else { rounds.draws_running.saturating_add(1) };
        rounds.ticks = rounds.ticks.saturating_add(round.ticks());
        rounds.last = Some(round);

        let best = world.referee.best_shot.as_ref();
        if best.is_some_and(|shot| shot.is_better_than(self.best_shot.as_ref())) {
            self.best_shot = best.cloned();
        }
        self.forget_early_leavers();
    }

    fn forget_early_leavers(&mut self) {
        let mut scores = std::mem::take(&mut self.rounds.totals.scores);
        let is_seated = |score: &Score| self.seated().any(|member| member.id == score.player);
        scores.retain(|it| {
            is_seated(it) || self.anyone(it.player).is_some_and(|it| it.bot.is_none())
        });
        let mut spare = scores.iter().filter(|it| !is_seated(it)).count().saturating_sub(MAX_SEATS);
        scores.retain(|score| {
            let is_forgotten = spare > 0 && !is_seated(score);
            spare -= usize::from(is_forgotten);
            !is_forgotten
        });
        self.rounds.totals.scores = scores;
    }

    pub(super) fn is_match_over(&self) -> bool {
        let has_won = |side| self.rounds_won(side) >= self.settings.first_to;
        !self.has_rounds()
            || self.rounds.draws_running >= MAX_DRAWS_RUNNING
            || self.seated().any(|member| has_won(member.side()))
    }

    fn name_of_side(&self, side: Side, content: &Content) -> String {
        match side {
            Side::Player(player) => self.name_of(player).to_owned(),
            Side::Team(team) => content.tuning.teams[team.index()].name.clone(),
        }
    }

    /// Of the rounds that have been counted.
    pub(super) fn match_result(&self, world: &World, stage: &Stage) -> MatchResult {
        let content = &*stage.content;
        let standing = |score: Score, has_left| {
            let member = self.anyone(score.player);
            let kit = member.and_then(|member| self.kit_of(member, content));
            Standing {
                name: self.name_of(score.player).to_owned(),
                bot: member.and_then(|it| it.bot).map(|it| content.skills[it].id().to_owned()),
                team_name: score.team.map(|team| self.name_of_side(Side::Team(team), content)),
                kit: kit.map(|kit| content.kits[kit].id().to_owned()),
                score,
                has_left,
            }
        };
        let total = |score: &Score| self.total_of(score, &self.rounds.totals);
        let scores = world.scoreboard.scores.iter().map(total).collect();
        let stayers = Scoreboard { scores, ..self.rounds.totals.clone() };
        let leavers =
            self.rounds.totals.scores.iter().filter(|it| stayers.score(it.player).is_none());
        let leavers = leavers.map(|score| standing(total(score), true));
        let (winner, run) = match stage.rule().outcome(world) {
            _ if self.has_rounds() => (stayers.leader(), None),
            MatchOutcome::Winner(winner) => (winner, None),
            MatchOutcome::Run(run) => (None, Some(run)),
        };
        let ranking = stayers.ranking().into_iter().map(|score| standing(score, false));
        MatchResult {
            mode: stage.mode().id().to_owned(),
            map: stage.map().id().to_owned(),
            winner,
            winner_name: winner.map(|side| self.name_of_side(side, content)),
            team_points: stage.mode().teams.then_some(stayers.team_points),
            standings: ranking.chain(leavers).take(2 * MAX_SEATS).collect(),
            ticks: self.rounds.ticks,
            run,
        }
    }
}

fn add(totals: &mut Scoreboard, round: &Scoreboard, leavers: &[Score]) {
    for &score in round.scores.iter().chain(leavers) {
        match totals.score_mut(score.player) {
            Some(total) => *total = Score { rounds: total.rounds, ..total.plus(score) },
            None => totals.scores.push(score),
        }
    }
    for (total, points) in totals.team_points.iter_mut().zip(round.team_points) {
        *total = total.saturating_add(points);
    }
    totals.run = round.run;
}
