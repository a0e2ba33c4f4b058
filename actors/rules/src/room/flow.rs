//! From the lobby through a match and back.

use bankshot_content::{Content, TICKS_PER_SECOND};

use super::{Member, Phase, Room, Rounds, Standing};
use crate::{MapChoice, Score, Stage, Tick, World};

/// The last card that is taken is shown for this many ticks.
const LAST_CARD_TICKS: Tick = 30;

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
            Phase::Countdown if is_forfeited && self.rounds_played() == 0 => {
                self.return_to_lobby(tick, content);
            }
            Phase::Countdown | Phase::Play | Phase::Intermission if is_forfeited => {
                if self.phase == Phase::Play {
                    self.count_round(world, stage);
                }
                self.result = Some(self.match_result(world, stage));
                self.show_results(tick, content);
            }
            Phase::Countdown if is_up => {
                let ticks = self.settings.duration_seconds * TICKS_PER_SECOND;
                self.enter(Phase::Play, tick, stage.speed().stretch(ticks));
            }
            Phase::Play if self.is_decided(world, stage) => self.end_round(world, stage),
            Phase::Play if is_up && self.goes_to_sudden_death(world, stage) => {
                self.rounds.is_sudden_death = true;
                let ticks = stage.speed().stretch(content.tuning.rounds.sudden_death);
                self.phase_ends = Some(tick + Tick::from(ticks));
            }
            Phase::Play if is_up => self.end_round(world, stage),
            Phase::Intermission => self.run_intermission(tick, is_up, content),
            Phase::Results if stage.spec.is_cooperative && self.wants_retry() => {
                self.retry(tick, content)
            }
            Phase::FinalShot if is_up || all_skip => self.show_results(tick, content),
            Phase::Results if is_up => self.leave_results(tick, content),
            Phase::Results if self.have_all_players(|person| person.vote.is_some()) => {
                self.end_phase_by(tick + Tick::from(timing.after_vote));
            }
            // Results that wait do so only until someone is done with them.
            Phase::Results if self.members.iter().any(|member| member.vote.is_some()) => {
                self.end_phase_by(tick + Tick::from(timing.results));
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

    fn end_phase_by(&mut self, tick: Tick) {
        self.phase_ends = Some(self.phase_ends.map_or(tick, |last| last.min(tick)));
    }

    /// Begins a match, which may be the first or the next of a party.
    pub(super) fn begin_countdown(&mut self, tick: Tick, content: &Content) {
        if self.phase == Phase::Lobby {
            if self.settings.party && self.party.is_none() {
                self.begin_party(content);
            }
            self.choose_party_match(content);
        }
        self.settings.browsed_from = None;
        if self.is_cooperative(content) {
            // A run has no winner, and so is always one round.
            self.settings.first_to = 1;
        }
        self.forget_match();
        self.match_started = tick;
        self.enter(Phase::Countdown, tick, content.tuning.timing.countdown);
        self.stop_lobby_timer();
        self.reseat(content);
        if self.party.is_some() && !self.has_enough_players(content) {
            self.add_filler(None, content);
        }
        self.began_with_rivals = self.needs_rivals(content) && self.seated().count() > 1;
    }

    fn forget_match(&mut self) {
        self.resets = self.resets.wrapping_add(1);
        self.rounds = Rounds::default();
        self.final_shot = None;
        self.best_shot = None;
        self.take_cards_back();
        for member in &mut self.members {
            member.is_warming_up = false;
        }
    }

    fn run_intermission(&mut self, tick: Tick, is_up: bool, content: &Content) {
        let tuning = content.tuning.rounds;
        let shortest = self.phase_started + Tick::from(tuning.pause);
        if tick + LAST_CARD_TICKS >= shortest {
            self.take_cards_for(|member| is_up || !member.is_present(), content);
        }
        if is_up {
            if self.settings.new_arenas {
                self.draw_next_map(content);
            }
            self.resets = self.resets.wrapping_add(1);
            self.rounds.is_sudden_death = false;
            self.enter(Phase::Countdown, tick, tuning.countdown);
            self.reseat(content);
        } else if !self.is_picking() {
            self.end_phase_by(shortest.max(tick + LAST_CARD_TICKS));
        }
    }

    /// Begins the match in hand again, with the briefest countdown, since its content has changed.
    pub fn restart(&mut self, tick: Tick, content: &Content) {
        match self.phase {
            Phase::Lobby => self.resets = self.resets.wrapping_add(1),
            Phase::Countdown | Phase::Play | Phase::Intermission => {
                self.begin_countdown(tick, content);
                self.phase_ends = Some(tick + 1);
            }
            Phase::FinalShot | Phase::Results => self.return_to_lobby(tick, content),
        }
    }

    /// Whether the target, the mode or sudden death ends the round before its clock does.
    fn is_decided(&self, world: &World, stage: &Stage) -> bool {
        let target = i64::from(stage.settings.target);
        let has_reached_target =
            |score: &Score| i64::from(world.scoreboard.points_of(score.side())) >= target;
        (target > 0 && world.scoreboard.scores.iter().any(has_reached_target))
            || (self.rounds.is_sudden_death && !world.scoreboard.is_level())
            || stage.rule().is_over(world, self, stage)
    }

    fn goes_to_sudden_death(&self, world: &World, stage: &Stage) -> bool {
        self.may_outrun_clock() && !stage.spec.is_cooperative && world.scoreboard.is_level()
    }

    fn end_round(&mut self, world: &World, stage: &Stage) {
        let (tick, content) = (world.tick, &stage.content);
        self.count_round(world, stage);
        if !self.is_match_over() {
            if stage.mode().deals_cards {
                self.deal_cards(self.rounds.last.as_ref().and_then(|round| round.winner), content);
            }
            let tuning = content.tuning.rounds;
            let ticks = if self.is_picking() { tuning.pick } else { tuning.pause };
            return self.enter(Phase::Intermission, tick, ticks);
        }
        // It is settled here, so nobody can change it by leaving during the final shot.
        self.result = Some(self.match_result(world, stage));
        self.final_shot =
            if stage.spec.is_cooperative { None } else { world.referee.final_shot.clone() };
        match self.final_shot {
            Some(_) => self.enter(Phase::FinalShot, tick, stage.content.tuning.timing.final_shot),
            None => self.show_results(tick, &stage.content),
        }
    }

    fn show_results(&mut self, tick: Tick, content: &Content) {
        self.matches_played = self.matches_played.wrapping_add(1);
        self.ballot = self.next_ballot(content);
        let Some(result) = self.result.clone() else { return };
        self.award_party_points(&result, content);
        let tuning = &content.tuning;
        let ticks = match &self.party {
            Some(party) if !party.is_over() => tuning.party.pause_ticks,
            None if self.ballot.len() < 2 && result.run.is_none() => {
                tuning.timing.results_without_vote.min(tuning.timing.results)
            }
            _ => tuning.timing.results,
        };
        self.enter(Phase::Results, tick, ticks);
        if self.is_offline {
            self.phase_ends = None;
        }
        for &Standing { score, has_left, .. } in &result.standings {
            let mut everyone = self.members.iter_mut().chain(&mut self.departed);
            if let Some(member) = everyone.find(|member| member.id == score.player) {
                let has_won = !has_left && result.winner == Some(score.side());
                member.wins = member.wins.saturating_add(has_won.into());
                member.total_points = member.total_points.saturating_add(score.points);
            }
        }
    }

    fn leave_results(&mut self, tick: Tick, content: &Content) {
        if self.party.is_none() {
            self.take_chosen_map();
        }
        self.give_others_a_turn();
        let party = self.party.clone().filter(|party| !party.is_over());
        let settings = self.settings;
        self.return_to_lobby(tick, content);
        if party.is_some() {
            self.party = party;
            self.settings = settings;
            self.begin_countdown(tick, content);
        }
    }

    pub(super) fn return_to_lobby(&mut self, tick: Tick, content: &Content) {
        self.enter(Phase::Lobby, tick, 0);
        self.end_party();
        self.forget_match();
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
