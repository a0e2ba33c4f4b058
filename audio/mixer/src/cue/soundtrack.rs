//! Which piece of music a moment calls for, and in what mood.

use std::sync::Arc;

use bankshot_client::{Event, View};
use bankshot_content::{Content, MusicRole};
use bankshot_rules::{Phase, TICK_SECONDS};

use super::{listener, situation::situation};
use crate::graph::{Variable, Variables};
use crate::music::MusicCue;

/// Follows a room from frame to frame.
#[derive(Debug, Default)]
pub struct Soundtrack {
    /// The id of the piece that the player chose for matches. With any other text they take turns.
    pub track: String,
    /// Which piece has the first turn.
    first_turn: usize,
    /// What has happened nearby, fading with age.
    heat: f32,
    /// The last view's.
    time: f64,
}

impl Soundtrack {
    pub fn new(first_turn: u8) -> Self {
        Self { first_turn: first_turn.into(), ..Self::default() }
    }

    /// The music outside a room.
    pub(crate) fn for_menus(&self, content: &Arc<Content>) -> Option<MusicCue> {
        self.by_turns(content, MusicRole::Menu, 0)
    }

    /// The chosen track, among `content`'s.
    pub fn chosen(&self, content: &Arc<Content>, mood: Variables) -> Option<MusicCue> {
        // This runs every frame, and a failed search works out a suggestion.
        let track = Some(&self.track).filter(|track| !track.is_empty())?;
        let piece = content.music.find(track).ok()?;
        Some(MusicCue { content: Arc::clone(content), piece, mood })
    }

    /// The music for a frame of a room. A chosen track that the room lacks comes from `own`.
    pub fn for_room(
        &mut self,
        view: &View,
        events: &[Event],
        own: &Arc<Content>,
    ) -> Option<MusicCue> {
        self.add_action(view, events);
        let (content, mood) = (view.content(), self.variables(view).rounded());
        match view.room.phase {
            Phase::Lobby | Phase::Results => self.for_menus(content),
            // The silence makes the first beat, and the last shot, count.
            Phase::Countdown if view.room.rounds_played() == 0 => None,
            Phase::FinalShot => None,
            Phase::Countdown | Phase::Play | Phase::Intermission => (view.stage.mode().music)
                .map(|piece| MusicCue { content: Arc::clone(content), piece, mood })
                .or_else(|| self.chosen(content, mood))
                .or_else(|| self.chosen(own, mood))
                .or_else(|| {
                    let turn = view.room.matches_played as usize;
                    Some(MusicCue { mood, ..self.by_turns(content, MusicRole::Match, turn)? })
                }),
        }
    }

    fn by_turns(&self, content: &Arc<Content>, role: MusicRole, turn: usize) -> Option<MusicCue> {
        let pieces: Vec<_> = content.music.iter().filter(|(_, it)| it.role == role).collect();
        let (piece, _) = pieces[self.first_turn.wrapping_add(turn).checked_rem(pieces.len())?];
        Some(MusicCue { content: Arc::clone(content), piece, mood: Variables::default() })
    }

    fn add_action(&mut self, view: &View, events: &[Event]) {
        let action = view.content().mix.action;
        let ticks = (view.time - std::mem::replace(&mut self.time, view.time)).abs();
        self.heat *= (-(ticks as f32) * TICK_SECONDS / action.fades_seconds).exp();
        for event in events {
            let (weight, at) = match *event {
                Event::Fired { at, .. } => (action.shot, at),
                Event::Hurt { at, .. } | Event::Shielded { at, .. } => (action.hit, at),
                Event::Drone { at, .. } => (action.hit, at),
                Event::Killed { at, .. } => (action.kill, at),
                _ => continue,
            };
            self.heat += weight * listener::gain(view, at);
        }
        if view.room.phase != Phase::Play {
            self.heat = 0.0;
        }
    }

    /// Every variable that the game keeps changing, as of the last frame of the room.
    pub fn variables(&self, view: &View) -> Variables {
        // The pause between two rounds has a clock too, but there is no hurry in it.
        let left = view.seconds_left().filter(|_| view.room.phase == Phase::Play);
        let (age, left) = (view.phase_age(), left.unwrap_or(f32::INFINITY));
        let (advance, hold_share) = (view.advance(), view.content().mix.hold_share);
        let closed = view.stage.arena.closed();
        let tension =
            advance.map_or(closed, |it| it.share * (1.0 - hold_share) + it.hold * hold_share);
        (situation(view).with(Variable::Action, 1.0 - (-self.heat).exp()))
            .with(Variable::Clock, age / (age + left))
            .with(Variable::Seconds, left.ceil())
            .with(Variable::Shade, advance.and_then(|it| it.band).map_or(1.0, |band| band as f32))
            .with(Variable::Tension, tension)
    }
}
