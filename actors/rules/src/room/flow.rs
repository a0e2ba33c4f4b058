//! From the lobby through a match and back.

use bankshot_content::{Content, TICKS_PER_SECOND};

use super::{MatchResult, Member, Phase, Room, Standing};
use crate::{MapChoice, MatchOutcome, Score, Side, Stage, Tick, World};

impl Room {
    /// Ends `world`'s tick: frees the seats that have been held too long, and moves on if the phase is over.
    pub fn advance(&mut self, world: &World, stage: &Stage) {
        let (tick, content) = (world.tick, &stage.content);
        while let Some(gone) = self.members.iter().find(|m| m.away_until.is_some_and(|t| t <= tick))
        {
            self.remove(gone.id, content);
        }
        // Every phase lasts into a later tick, so that each one is seen and announced.
        if tick == self.phase_started {
            return;
        }
        let timing = &content.tuning.timing;
        let is_up = self.phase_ends.is_some_and(|last| tick >= last);
        let all_skip = self.have_all_players(|person| person.skips_final_shot);
        let is_forfeited = self.began_with_rivals && world.orbs.len() < 2;
        match self.phase {
            Phase::Lobby => self.run_lobby(tick, content),
            _ if !self.has_people() && self.min_people > 0 => self.return_to_lobby(tick, content),
            Phase::Countdown if is_forfeited => self.return_to_lobby(tick, content),
            Phase::Countdown if is_up => {
                let ticks = self.settings.duration_seconds * TICKS_PER_SECOND;
                self.enter(Phase::Play, tick, stage.speed().stretch(ticks));
            }
            Phase::Play if is_forfeited => {
                self.result = Some(MatchResult::new(self, world, stage));
                self.show_results(tick, content);
            }
            Phase::Play if is_up || self.is_decided(world, stage) => self.end_play(world, stage),
            Phase::Results if stage.spec.is_cooperative && self.wants_retry() => {
                self.retry(tick, content)
            }
            Phase::FinalShot if is_up || all_skip => self.show_results(tick, content),
            Phase::Results if is_up => {
                self.take_chosen_map();
                self.return_to_lobby(tick, content);
            }
            Phase::Results if self.have_all_players(|person| person.vote.is_some()) => {
                self.phase_ends = self.phase_ends.min(Some(tick + Tick::from(timing.after_vote)));
            }
            _ => {}
        }
    }

    /// Whether `is_done` holds of everyone who is waited for: the seated people, or with none the watchers.
    fn have_all_players(&self, is_done: impl Fn(&Member) -> bool) -> bool {
        let has_players = self.present().any(|person| person.is_seated);
        let are_all_away = self.has_people() && self.present().next().is_none();
        !are_all_away
            && self.present().filter(|person| person.is_seated || !has_players).all(is_done)
    }

    fn enter(&mut self, phase: Phase, tick: Tick, ticks: u32) {
        self.phase = phase;
        self.phase_started = tick;
        self.phase_ends = (phase != Phase::Lobby).then_some(tick + Tick::from(ticks));
    }

    pub(super) fn begin_countdown(&mut self, tick: Tick, content: &Content) {
        self.enter(Phase::Countdown, tick, content.tuning.timing.countdown);
        self.round = self.round.wrapping_add(1);
        self.stop_lobby_timer();
        self.reseat(content);
        self.began_with_rivals = self.needs_rivals(content) && self.seated().count() > 1;
    }

    /// Begins the match in hand again, with the briefest countdown, since its content has changed.
    pub fn restart(&mut self, tick: Tick, content: &Content) {
        match self.phase {
            Phase::Lobby => {}
            Phase::Countdown | Phase::Play => {
                self.begin_countdown(tick, content);
                self.phase_ends = Some(tick + 1);
            }
            Phase::FinalShot | Phase::Results => self.return_to_lobby(tick, content),
        }
    }

    /// Whether the target or the mode ends the match before its clock does.
    fn is_decided(&self, world: &World, stage: &Stage) -> bool {
        let target = i64::from(stage.settings.target);
        let has_reached_target =
            |score: &Score| i64::from(world.scoreboard.points_of(score.side())) >= target;
        (target > 0 && world.scoreboard.scores.iter().any(has_reached_target))
            || stage.rule().is_over(world, self, stage)
    }

    /// The result is settled here, so nobody can change it by leaving during the final shot.
    fn end_play(&mut self, world: &World, stage: &Stage) {
        let tick = world.tick;
        self.result = Some(MatchResult::new(self, world, stage));
        self.final_shot =
            if stage.spec.is_cooperative { None } else { world.referee.final_shot.clone() };
        match self.final_shot {
            Some(_) => self.enter(Phase::FinalShot, tick, stage.content.tuning.timing.final_shot),
            None => self.show_results(tick, &stage.content),
        }
    }

    fn show_results(&mut self, tick: Tick, content: &Content) {
        self.enter(Phase::Results, tick, content.tuning.timing.results);
        self.matches_played = self.matches_played.wrapping_add(1);
        self.ballot = self.next_ballot(content);
        let Some(result) = &self.result else { return };
        for &Standing { score, has_left, .. } in &result.standings {
            let mut everyone = self.members.iter_mut().chain(&mut self.departed);
            if let Some(member) = everyone.find(|member| member.id == score.player) {
                let has_won = !has_left && result.winner == Some(score.side());
                member.wins = member.wins.saturating_add(has_won.into());
                member.total_points = member.total_points.saturating_add(score.points);
            }
        }
    }

    pub(super) fn return_to_lobby(&mut self, tick: Tick, content: &Content) {
        self.enter(Phase::Lobby, tick, 0);
        self.final_shot = None;
        self.ballot.clear();
        if self.settings.map == MapChoice::Random {
            self.settings.random_seed = self.next_random_seed();
        }
        self.members.retain(|member| !member.is_filler);
        for member in &mut self.members {
            member.is_ready = false;
            member.skips_final_shot = false;
            member.vote = None;
            member.kick_vote = None;
        }
        self.reseat(content);
    }
}

impl MatchResult {
    fn new(room: &Room, world: &World, stage: &Stage) -> Self {
        let (content, scoreboard) = (&stage.content, &world.scoreboard);
        let name_of = |side| match side {
            Side::Player(player) => room.name_of(player).to_owned(),
            Side::Team(team) => content.tuning.teams[team.index()].name.clone(),
        };
        let standing = |score: Score, has_left| {
            let skill = room.anyone(score.player).and_then(|member| member.bot);
            Standing {
                name: name_of(Side::Player(score.player)),
                bot: skill.map(|skill| content.skills[skill].id().to_owned()),
                team_name: score.team.map(Side::Team).map(name_of),
                score,
                has_left,
            }
        };
        let stayers = scoreboard.ranking().into_iter().map(|score| standing(score, false));
        let leavers = world.referee.leavers.iter().map(|&score| standing(score, true));
        let (winner, run) = match stage.rule().outcome(world) {
            MatchOutcome::Winner(winner) => (winner, None),
            MatchOutcome::Run(run) => (None, Some(run)),
        };
        Self {
            mode: stage.mode().id().to_owned(),
            map: stage.map().id().to_owned(),
            winner,
            winner_name: winner.map(name_of),
            team_points: stage.mode().teams.then_some(scoreboard.team_points),
            standings: stayers.chain(leavers).collect(),
            ticks: room.ticks_played(world.tick as f64) as u32,
            run,
        }
    }
}
