//! The `Match`'s `Player`s and `BotBrain`s. Every orb in a world comes from a reply to an ask in here.

use std::sync::Arc;

use bankshot_content::{BotSkill, Id};
use bankshot_rules::{
    Bot, Frame, HitResult, Launch, Member, Orb, OrbEffect, Phase, PlayerId, Room, Stage, Tick,
    World, separate,
};
use kameo::prelude::*;

use crate::{
    Pacing,
    bot_brain::{BotBrain, ObserveFrame},
    player::{ApplyEffect, MoveOrb, Player, UndoTick, UseWeapon},
    supervision::TickFailed,
};

struct Seat {
    id: PlayerId,
    player: ActorRef<Player>,
    brain: Option<(Id<BotSkill>, ActorRef<BotBrain>)>,
}

pub(crate) struct Players {
    seed: u64,
    /// In the room's order, as the world's orbs are.
    seats: Vec<Seat>,
}

impl Players {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, seats: Vec::new() }
    }

    pub(crate) fn actor(&self, id: PlayerId) -> Option<&ActorRef<Player>> {
        self.seats.iter().find(|seat| seat.id == id).map(|seat| &seat.player)
    }

    /// Gives each seated member its actors, and gives their orbs. A new `Player` starts from its orb in
    /// `world`, if it has one. The actors of anyone else stop, as their last reference drops.
    pub(super) fn seat(&mut self, room: &Room, world: &World, tick: Tick) -> Vec<Orb> {
        let mut old_seats = std::mem::take(&mut self.seats);
        let mut orbs = Vec::new();
        for member in room.seated() {
            let id = member.id;
            let orb = world.orb(id).copied().unwrap_or(Orb::new(id, member.team));
            let old = old_seats.extract_if(.., |seat| seat.id == id).next();
            let spawn = || Seat { id, player: Player::spawn(Player::new(orb, tick)), brain: None };
            let mut seat = old.unwrap_or_else(spawn);
            if seat.brain.as_ref().map(|&(skill, _)| skill) != member.bot {
                seat.brain = self.spawn_brain(member, &seat.player);
            }
            self.seats.push(seat);
            orbs.push(orb);
        }
        orbs
    }

    fn spawn_brain(
        &self,
        member: &Member,
        player: &ActorRef<Player>,
    ) -> Option<(Id<BotSkill>, ActorRef<BotBrain>)> {
        let skill = member.bot?;
        // An odd multiplier spreads the ids, so that no two bots of nearby seeds think alike.
        let seed = self.seed ^ (u64::from(member.id.0) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bot = Bot::new(member.id, skill, seed);
        Some((skill, BotBrain::spawn(BotBrain { bot, player: player.clone() })))
    }

    pub(super) async fn move_all(
        &self,
        world: &mut World,
        is_live: bool,
        stage: &Arc<Stage>,
    ) -> Result<(), TickFailed> {
        debug_assert!(
            self.seats.iter().map(|seat| seat.id).eq(world.orbs.iter().map(|orb| orb.player)),
            "each orb has one owner"
        );
        // All are asked before any is waited for, so that the `Match` is woken only once.
        let mut replies = Vec::with_capacity(self.seats.len());
        for seat in &self.seats {
            let step = MoveOrb { tick: world.tick, is_live, stage: stage.clone() };
            replies.push(seat.player.ask(step).enqueue().await?);
        }
        for (orb, reply) in world.orbs.iter_mut().zip(replies) {
            *orb = reply.await?.orb;
        }
        Ok(())
    }

    /// Works out how the orbs push each other apart, and has each act from where that leaves it.
    pub(super) async fn act_all(
        &self,
        world: &mut World,
        stage: &Arc<Stage>,
    ) -> Result<Vec<Launch>, TickFailed> {
        let mut replies = Vec::with_capacity(self.seats.len());
        for (seat, position) in self.seats.iter().zip(separate(&world.orbs, stage)) {
            let act = UseWeapon { position, stage: stage.clone() };
            replies.push(seat.player.ask(act).enqueue().await?);
        }
        let mut launches = Vec::new();
        for (orb, reply) in world.orbs.iter_mut().zip(replies) {
            let update = reply.await?;
            *orb = update.orb;
            launches.extend(update.launch);
        }
        Ok(launches)
    }

    /// Has the owners apply these effects, in order. Gives the result of each that is a hit.
    pub(super) async fn apply(
        &self,
        effects: Vec<(PlayerId, OrbEffect)>,
        world: &mut World,
        stage: &Arc<Stage>,
    ) -> Result<Vec<HitResult>, TickFailed> {
        let mut results = Vec::new();
        for (id, effect) in effects {
            // A shooter may have left while their shot flew.
            let Some(seat) = self.seats.iter().position(|seat| seat.id == id) else { continue };
            let affect = ApplyEffect { tick: world.tick, effect, stage: stage.clone() };
            let update = self.seats[seat].player.ask(affect).await?;
            world.orbs[seat] = update.orb;
            results.extend(update.hit);
        }
        Ok(results)
    }

    pub(super) async fn undo(&self, tick: Tick) {
        for seat in &self.seats {
            seat.player.ask(UndoTick(tick)).await.ok();
        }
    }

    pub(super) async fn show_bots(&self, frame: &Arc<Frame>, pacing: Pacing) {
        if !(matches!(frame.room.phase, Phase::Countdown | Phase::Play)
            || frame.room.is_warming_up())
        {
            return;
        }
        let brains: Vec<_> =
            self.seats.iter().filter_map(|seat| Some(&seat.brain.as_ref()?.1)).collect();
        match pacing {
            Pacing::RealTime => {
                for brain in brains {
                    // A brain that is behind misses this frame.
                    brain.tell(ObserveFrame(frame.clone())).try_send().ok();
                }
            }
            Pacing::Stepped => {
                let mut replies = Vec::with_capacity(brains.len());
                for brain in brains {
                    replies.extend(brain.ask(ObserveFrame(frame.clone())).enqueue().await);
                }
                for reply in replies {
                    reply.await.ok();
                }
            }
        }
    }
}
