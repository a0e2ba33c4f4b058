//! How long a match has been played, and what is special about a run: one side against the clock.

use bankshot_content::Content;

use super::{Phase, Room};
use crate::Tick;

impl Room {
    /// The tick at whose end play began, or is about to. There is none once it is over.
    pub fn play_began(&self) -> Option<Tick> {
        match self.phase {
            Phase::Countdown => self.phase_ends,
            Phase::Play => Some(self.phase_started),
            _ => None,
        }
    }

    /// How much of the present round has been played by `time`. Both are in ticks.
    pub fn ticks_played(&self, time: f64) -> f32 {
        match (self.play_began(), &self.rounds.last, &self.result) {
            (Some(began), ..) => (time - began as f64).max(0.0) as f32,
            (None, Some(round), _) => round.ticks() as f32,
            (None, None, Some(result)) if self.phase != Phase::Lobby => result.ticks as f32,
            _ => 0.0,
        }
    }

    /// Whether everyone who would play has asked for another try. Their screen's owner can ask for them.
    pub(super) fn wants_retry(&self) -> bool {
        let mut players = self.present().filter(|person| person.is_seated).peekable();
        let has_asked = |id| self.member(id).is_some_and(|member| member.vote.is_some());
        players.peek().is_some()
            && players.all(|person| has_asked(person.id) || has_asked(self.owner_of(person.id)))
    }

    /// Starts another run, with no lobby and hardly a countdown.
    pub(super) fn retry(&mut self, tick: Tick, content: &Content) {
        self.take_chosen_map();
        self.return_to_lobby(tick, content);
        self.begin_countdown(tick, content);
        if let Some(waves) = content.modes[self.settings.mode].waves {
            self.phase_ends = Some(tick + Tick::from(waves.retry_ticks));
        }
    }
}
