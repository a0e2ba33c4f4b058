//! The `Match`'s dealings with its `Player`s and `BotBrain`s.
//!
//! A child that panics answers with an error and carries on, so an error here means "put it back as
//! it was", never "stop the match".

use std::sync::Arc;

use bankshot_content::{Id, Skill};
use bankshot_rules::{Bot, Effect, Frame, Launch, Member, Orb, Phase, PlayerId, Room, Stage, Tick};
use futures_util::future::join_all;
use kameo::prelude::*;

use crate::{
    Pacing,
    bot_brain::{BotBrain, Observe},
    crash::Tripwire,
    player::{Act, Apply, Move, Moved, Player, Restore},
};

struct Seat {
    id: PlayerId,
    player: ActorRef<Player>,
    brain: Option<(Id<Skill>, ActorRef<BotBrain>)>,
}

pub(super) struct Seats {
    seed: u64,
    /// In the room's order.
    seats: Vec<Seat>,
    /// Each `Player`'s last answer, with the referee's rulings since.
    pub(super) orbs: Vec<Orb>,
}

impl Seats {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, seats: Vec::new(), orbs: Vec::new() }
    }

    pub(super) fn resume(orbs: impl Iterator<Item = Orb>, tick: Tick, seed: u64) -> Self {
        let (seats, orbs) = orbs.map(|orb| (Seat::new(orb, tick), orb)).unzip();
        Self { seed, seats, orbs }
    }

    pub(super) fn player(&self, id: PlayerId) -> Option<&ActorRef<Player>> {
        self.seats.iter().find(|seat| seat.id == id).map(|seat| &seat.player)
    }

    pub(super) fn brain(&self, id: PlayerId) -> Option<&ActorRef<BotBrain>> {
        let (_, brain) = self.seats.iter().find(|seat| seat.id == id)?.brain.as_ref()?;
        Some(brain)
    }

    /// Starts every seat afresh, with the orb that it has in `frame`.
    pub(super) async fn go_back_to(&mut self, frame: &Frame) {
        *self = Self::resume(frame.orbs.iter().copied(), frame.tick + 1, self.seed);
        self.arrange(&frame.room, false, frame.tick + 1).await;
    }

    /// Gives each seated member its actors. Those of anyone else stop, as their last reference drops.
    pub(super) async fn arrange(&mut self, room: &Room, clears_arena: bool, tick: Tick) {
        let mut before: Vec<_> = self.seats.drain(..).zip(self.orbs.drain(..)).collect();
        for member in room.seated() {
            let fresh = Orb::new(member.id, member.team);
            let (mut seat, old) = before
                .extract_if(.., |(seat, _)| seat.id == member.id)
                .next()
                .unwrap_or_else(|| (Seat::new(fresh, tick), fresh));
            if seat.brain.as_ref().map(|&(skill, _)| skill) != member.bot {
                seat.brain = self.spawn_brain(member, &seat.player);
            }
            let orb = if clears_arena { fresh } else { Orb { team: member.team, ..old } };
            if orb != old {
                seat.player.tell(Restore(orb)).await.ok();
            }
            self.seats.push(seat);
            self.orbs.push(orb);
        }
    }

    fn spawn_brain(
        &self,
        member: &Member,
        player: &ActorRef<Player>,
    ) -> Option<(Id<Skill>, ActorRef<BotBrain>)> {
        let skill = member.bot?;
        // An odd multiplier spreads the ids, so that no two bots of nearby seeds think alike.
        let seed = self.seed ^ (u64::from(member.id.0) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bot = Bot::new(member.id, skill, seed);
        let brain = BotBrain { bot, player: player.clone(), tripwire: Tripwire::default() };
        Some((skill, BotBrain::spawn(brain)))
    }

    pub(super) async fn replace(&mut self, orb: Orb) {
        if let Some(seat) = self.seats.iter().position(|seat| seat.id == orb.player) {
            self.orbs[seat] = orb;
            self.seats[seat].player.tell(Restore(orb)).await.ok();
        }
    }

    pub(super) async fn move_all(&mut self, tick: Tick, is_live: bool, stage: &Arc<Stage>) {
        let ask = |seat| Seat::ask(seat, Move { tick, is_live, stage: stage.clone() });
        for (seat, answer) in join_all(self.seats.iter().map(ask)).await.into_iter().enumerate() {
            match answer {
                Some(Moved(orb)) => self.orbs[seat] = orb,
                None => self.replace(self.orbs[seat]).await,
            }
        }
    }

    pub(super) async fn act_all(&mut self, tick: Tick, stage: &Arc<Stage>) -> Vec<Launch> {
        let ask = |(seat, orb): (_, &Orb)| {
            Seat::ask(seat, Act { tick, position: orb.position, stage: stage.clone() })
        };
        let asks: Vec<_> = self.seats.iter().zip(&self.orbs).map(ask).collect();
        let mut launches = Vec::new();
        for (seat, answer) in join_all(asks).await.into_iter().enumerate() {
            match answer {
                Some(acted) => {
                    self.orbs[seat] = acted.orb;
                    launches.extend(acted.launch);
                }
                None => self.replace(self.orbs[seat]).await,
            }
        }
        launches
    }

    pub(super) async fn apply(&self, effects: Vec<(PlayerId, Effect)>, stage: &Arc<Stage>) {
        for (id, effect) in effects {
            if let Some(player) = self.player(id) {
                player.tell(Apply { effect, stage: stage.clone() }).await.ok();
            }
        }
    }

    pub(super) async fn show_bots(&self, frame: &Arc<Frame>, pacing: Pacing) {
        if !matches!(frame.room.phase, Phase::Countdown | Phase::Play) {
            return;
        }
        let brains: Vec<_> =
            self.seats.iter().filter_map(|seat| Some(&seat.brain.as_ref()?.1)).collect();
        match pacing {
            Pacing::RealTime => {
                for brain in brains {
                    // A brain that is behind misses this frame.
                    brain.tell(Observe(frame.clone())).try_send().ok();
                }
            }
            Pacing::Stepped => {
                let asks: Vec<_> =
                    brains.iter().map(|brain| brain.ask(Observe(frame.clone())).send()).collect();
                join_all(asks).await;
            }
        }
    }
}

impl Seat {
    fn new(orb: Orb, tick: Tick) -> Self {
        Self { id: orb.player, player: Player::spawn(Player::new(orb, tick)), brain: None }
    }

    async fn ask<M: Send + 'static>(
        &self,
        message: M,
    ) -> Option<<<Player as Message<M>>::Reply as Reply>::Ok>
    where
        Player: Message<M>,
    {
        self.player.ask(message).await.ok()
    }
}
