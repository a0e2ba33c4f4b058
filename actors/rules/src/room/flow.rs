//! From the lobby through a match and back.

use bankshot_content::{Content, Id, Map, TICKS_PER_SECOND};

use super::{MatchResult, Phase, Room, Standing};
use crate::{MatchOutcome, Score, Side, Stage, Tick, World};

/// A rematch, and the next two maps.
const BALLOT_MAPS: usize = 3;

impl Room {
    /// Ends `world`'s tick: frees the seats that have been held too long, and moves on if the phase is over.
    pub fn advance(&mut self, world: &World, stage: &Stage) {
        let (tick, content) = (world.tick, &stage.content);
        while let Some(gone) = self.members.iter().find(|m| m.away_until.is_some_and(|t| t <= tick))
        {
            self.remove(gone.id, content);
        }
        self.free_idle_seats(tick, content);
        // Every phase lasts into a later tick, so that each one is seen and announced.
        if tick == self.phase_started {
            return;
        }
        let timing = &content.tuning.timing;
        let is_up = self.phase_ends.is_some_and(|last| tick >= last);
        let has_people = self.members.iter().any(|member| member.bot.is_none());
        let all_skip = self.present().all(|person| person.skips_final_shot);
        match self.phase {
            Phase::Lobby if self.is_ready_to_start(content) => self.begin_countdown(tick, content),
            Phase::Lobby => {}
            _ if !has_people && self.min_people > 0 => self.return_to_lobby(tick, content),
            Phase::Countdown if is_up => {
                let ticks = self.settings.duration_seconds * TICKS_PER_SECOND;
                self.enter(Phase::Play, tick, stage.speed().stretch(ticks));
            }
            Phase::Play if is_up || self.is_decided(world, stage) => self.end_play(world, stage),
            Phase::Results if stage.spec.is_cooperative && self.wants_retry() => {
                self.retry(tick, content)
            }
            Phase::FinalShot if is_up || all_skip => self.show_results(tick, content),
            Phase::Results if is_up => {
                self.settings.map = self.chosen_map();
                self.return_to_lobby(tick, content);
            }
            Phase::Results if self.present().all(|person| person.vote.is_some()) => {
                self.phase_ends = self.phase_ends.min(Some(tick + Tick::from(timing.after_vote)));
            }
            _ => {}
        }
    }

    /// Whether there is anyone to play against: a team mode can always call in a bot, and a
    /// cooperative one needs no opponent.
    pub fn has_enough_players(&self, content: &Content) -> bool {
        let needs_rival = !content.modes[self.settings.mode].teams && !self.is_cooperative(content);
        self.seated().count() > usize::from(needs_rival)
    }

    fn is_ready_to_start(&self, content: &Content) -> bool {
        let mut waited_for = self.present().filter(|person| person.is_seated).peekable();
        self.has_enough_players(content)
            && self.present().count() >= self.min_people.into()
            && (self.min_people == 0 || waited_for.peek().is_some())
            && waited_for.all(|person| person.is_ready)
    }

    fn enter(&mut self, phase: Phase, tick: Tick, ticks: u32) {
        self.phase = phase;
        self.phase_started = tick;
        self.phase_ends = (phase != Phase::Lobby).then_some(tick + Tick::from(ticks));
    }

    pub(super) fn begin_countdown(&mut self, tick: Tick, content: &Content) {
        self.enter(Phase::Countdown, tick, content.tuning.timing.countdown);
        self.round = self.round.wrapping_add(1);
        self.reseat(content);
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
        for score in result.standings.iter().map(|standing| standing.score) {
            if let Some(member) = self.members.iter_mut().find(|member| member.id == score.player) {
                member.wins =
                    member.wins.saturating_add((result.winner == Some(score.side())).into());
                member.total_points = member.total_points.saturating_add(score.points);
            }
        }
    }

    fn next_ballot(&self, content: &Content) -> Vec<Id<Map>> {
        let mut maps = self.rotation.clone();
        if maps.is_empty() && content.modes[self.settings.mode].map.is_none() {
            // A map that was made for one mode is not offered for the others.
            let is_shared = |&map: &Id<Map>| content.modes.iter().all(|(_, m)| m.map != Some(map));
            let is_offered = |map: &Id<Map>| *map == self.settings.map || is_shared(map);
            maps.extend(content.maps.ids().filter(is_offered));
        }
        let present = maps.iter().position(|&map| map == self.settings.map);
        maps.rotate_left(present.unwrap_or(0));
        let mut ballot = vec![self.settings.map];
        for map in maps {
            if ballot.len() < BALLOT_MAPS && !ballot.contains(&map) {
                ballot.push(map);
            }
        }
        ballot
    }

    /// The map that leads the vote outright; or else the same again, or the next of a rotation.
    pub fn chosen_map(&self) -> Id<Map> {
        let counts = self.vote_counts();
        let most = counts.iter().max();
        let mut leaders = self.ballot.iter().zip(&counts).filter(|&(_, count)| Some(count) == most);
        let by_default = self.ballot.get(usize::from(!self.rotation.is_empty()));
        match (leaders.next(), leaders.next()) {
            (Some((&map, _)), None) => map,
            _ => *by_default.unwrap_or(&self.settings.map),
        }
    }

    pub(super) fn return_to_lobby(&mut self, tick: Tick, content: &Content) {
        self.enter(Phase::Lobby, tick, 0);
        self.final_shot = None;
        self.ballot.clear();
        self.members.retain(|member| !member.is_filler);
        for member in &mut self.members {
            member.is_ready = false;
            member.skips_final_shot = false;
            member.vote = None;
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
        let standing = |score: Score| {
            let skill = room.anyone(score.player).and_then(|member| member.bot);
            Standing {
                name: name_of(Side::Player(score.player)),
                bot: skill.map(|skill| content.skills[skill].id().to_owned()),
                team_name: score.team.map(Side::Team).map(name_of),
                score,
            }
        };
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
            standings: scoreboard.ranking().into_iter().map(standing).collect(),
            ticks: room.ticks_played(world.tick as f64) as u32,
            run,
        }
    }
}
