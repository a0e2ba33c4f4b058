//! How the `Match` gets over a panic, whether its own or a child's.

use std::{ops::ControlFlow, sync::Arc};

use bankshot_rules::Room;
use kameo::{error::Infallible, prelude::*};

use super::{Match, players::Players};
use crate::supervision::carry_on;

impl Actor for Match {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(room: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(room)
    }

    /// Its handle then asks for the tick again.
    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        self.recover().await;
        Ok(carry_on::<Self>(&error))
    }
}

impl Match {
    /// Goes back to the last frame, so that the tick comes out as it would have with no panic. Who has
    /// come and gone, and what they asked for, stands: their links will not say it again.
    pub(super) async fn recover(&mut self) {
        tracing::error!(tick = self.tick, "a tick failed, and is run again from the last frame");
        if let Some(room) = self.room_before_play.take() {
            self.room = Room::clone(&room);
        }
        self.applied_room = self.last_frame.room.clone();
        self.pool = None;
        self.swarm = None;
        self.failures += 1;
        if self.failures > 1 {
            // The same world would only fail the same way again.
            let frame = Arc::make_mut(&mut self.last_frame);
            frame.world.calm(&frame.stage);
            self.players = Players::new(self.seed);
        }
        self.players.undo(self.tick).await;
        self.players.seat(&self.applied_room, &self.last_frame, self.tick);
        self.connections.assign(&self.players, &self.applied_room, true).await;
    }
}
