//! One tick of a room, from the requests that came in to the frame that goes out.

use std::sync::Arc;

use bankshot_rules::{Frame, HostEvent, OrbEffect, Phase, Referee, Room, Stage, World};
use bankshot_wire::CloseReason;

use super::{Match, connections::Connection, state::swarm_seed};
use crate::{supervision::TickFailed, trace::trace_message};

impl Match {
    /// Runs one tick. If that fails, all is as it was before, and the tick can be run again.
    pub(super) async fn run_tick(&mut self) -> Result<Arc<Frame>, TickFailed> {
        let Ok(frame) = self.next_frame().await.map(Arc::new) else {
            self.recover().await;
            return Err(TickFailed);
        };
        trace_message!(Handle -> Match, "RunTick: tick {}, {:?}, {:?}", frame.tick, frame.room.phase, frame.host_events);
        frame.check_invariants();
        self.last_frame = frame.clone();
        self.room_before_play = None;
        self.emotes.clear();
        self.failures = 0;
        self.tick += 1;
        let has_no_place =
            |it: &Connection| it.member.is_some_and(|id| frame.room.member(id).is_none());
        self.connections.dismiss_where(has_no_place, CloseReason::NeverReady).await;
        self.broadcaster.publish(&frame, &mut self.connections).await;
        self.players.show_bots(&frame, self.pacing).await;
        Ok(frame)
    }

    async fn next_frame(&mut self) -> Result<Frame, TickFailed> {
        let tick = self.tick;
        let mut world = World { tick, ..self.last_frame.world.clone() };
        self.take_reloaded_content();
        self.listen().await;
        self.keep_to_defaults();
        self.apply_room(&mut world).await?;
        self.room_before_play = Some(self.applied_room.clone());

        let is_live = self.room.is_live(tick);
        self.players.move_all(&mut world, is_live, &self.stage).await?;
        let mut host_events = if is_live { self.play(&mut world).await? } else { Vec::new() };

        self.room.advance(&world, &self.stage);
        // A seat that has run out may have been the last, and an empty room is not ticked again.
        self.keep_to_defaults();
        self.take_edited_map();
        self.apply_room(&mut world).await?;
        if self.room.phase == Phase::Countdown {
            let decisions = Referee::new(&mut world, &self.room, &self.stage).line_up();
            self.players.apply(decisions.effects, &mut world, &self.stage).await?;
            host_events.extend(decisions.host_events);
        }
        host_events
            .extend(self.emotes.iter().map(|&(player, emote)| HostEvent::Emoted { player, emote }));
        Ok(Frame { world, room: self.applied_room.clone(), stage: self.stage.clone(), host_events })
    }

    /// Brings all that depends on the room in line with it.
    async fn apply_room(&mut self, world: &mut World) -> Result<(), TickFailed> {
        let has_changed = *self.applied_room != self.room;
        if has_changed {
            let old = std::mem::replace(&mut self.applied_room, Arc::new(self.room.clone()));
            self.apply_room_change(&old, world).await?;
        }
        self.stage = self.stage.with_bricks(&world.bricks).at(&self.room, self.tick as f64);
        self.connections.assign(&self.players, &self.room, has_changed).await;
        Ok(())
    }

    async fn apply_room_change(&mut self, old: &Room, world: &mut World) -> Result<(), TickFailed> {
        let room = &self.room;
        self.connections.has_changed |=
            (old.is_locked, old.invite_password) != (room.is_locked, room.invite_password);
        if room.settings != self.stage.settings {
            self.stage = Arc::new(Stage::new(self.stage.content.clone(), room.settings));
        }
        let starts_afresh = !room.keeps_arena_of(old);
        if starts_afresh {
            world.clear(swarm_seed(self.seed, room));
        }
        if !room.keeps_shots_of(old) {
            world.projectiles = Arc::default();
            self.pool = None;
            self.swarm = None;
        }
        world.orbs = self.players.seat(room, world, self.tick);
        let mut effects = Vec::new();
        for (member, orb) in room.seated().zip(&world.orbs) {
            if orb.team != member.team {
                effects.push((member.id, OrbEffect::JoinTeam(member.team)));
            }
            if starts_afresh {
                effects.push((member.id, OrbEffect::Reset));
            }
        }
        self.players.apply(effects, world, &self.stage).await?;
        world.seat_scores(room, &self.stage);
        Ok(())
    }
}
