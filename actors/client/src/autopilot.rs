//! A bot at the controls of an ordinary client.

use std::sync::Arc;

use bankshot_content::UnknownId;
use bankshot_rules::{Bot, CouchSlot, Input, Phase, PlayerId, RoomRequest, Tick};

use crate::Client;

/// How long it waits for a request to show before it asks again.
const PATIENCE_TICKS: Tick = 60;
const MAX_THOUGHTS_PER_FRAME: Tick = 8;

/// Readies in the lobby, plays, takes cards, and votes for the next map.
#[derive(Debug, Default)]
pub struct Autopilot {
    skill: String,
    seed: u64,
    slot: CouchSlot,
    /// For one player in one round, since ids can change between them.
    bot: Option<((PlayerId, u32), Bot)>,
    last_thought: (Tick, Input),
    last_request: Option<(Phase, Tick)>,
}

impl Autopilot {
    pub fn new(skill: &str, seed: u64) -> Self {
        Self { skill: skill.to_owned(), seed, ..Self::default() }
    }

    /// The same, for a guest on the client's couch.
    pub fn in_slot(self, slot: CouchSlot) -> Self {
        Self { slot, ..self }
    }

    /// The input for the client's next update. Fails if the host's content lacks the skill.
    pub fn drive(&mut self, client: &mut Client) -> Result<Input, UnknownId> {
        let Some(context) = client.room_context().cloned() else { return Ok(Input::default()) };
        let Some(me) = context.couch[self.slot] else { return Ok(Input::default()) };
        let (room, tick) = (&context.room, client.stats().predicted_tick);
        let request = room.member(me).and_then(|me| match room.phase {
            Phase::Lobby if !me.is_ready => Some(RoomRequest::Ready(true)),
            Phase::Intermission if !me.offer.is_empty() => Some(RoomRequest::TakeCard(0)),
            Phase::Results if me.vote.is_none() => {
                let is_rematch =
                    room.ballot.len() < 2 || room.next_in_rotation() == Some(room.settings.map);
                Some(RoomRequest::Vote((!is_rematch).into()))
            }
            _ => None,
        });
        let is_waiting = |(phase, asked): (Phase, Tick)| {
            phase == room.phase && tick.abs_diff(asked) < PATIENCE_TICKS
        };
        if let Some(request) = request
            && !self.last_request.is_some_and(is_waiting)
        {
            self.last_request = Some((room.phase, tick));
            client.request_for(self.slot, request);
        }

        if tick == self.last_thought.0 {
            return Ok(self.last_thought.1.coasting());
        }
        let stint = (me, room.resets);
        if self.bot.as_ref().is_none_or(|(known, _)| *known != stint) {
            let skill = context.stage.content.skills.find(&self.skill)?;
            self.bot = Some((stint, Bot::new(me, skill, self.seed ^ tick)));
        }
        let mut input = Input::default();
        if let Some(((_, bot), frame)) = self.bot.as_mut().zip(client.frame().map(Arc::new)) {
            // A bot's hand moves once a thought, so a slow display needs several in a frame.
            for _ in 0..tick.abs_diff(self.last_thought.0).min(MAX_THOUGHTS_PER_FRAME) {
                input = bot.think(&frame);
                if input.has_press() {
                    break;
                }
            }
        }
        self.last_thought = (tick, input);
        Ok(input)
    }
}
