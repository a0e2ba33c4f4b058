//! How the `Match` gets over a panic of its own.

use std::ops::ControlFlow;

use bankshot_rules::{Frame, Pool};
use kameo::{error::Infallible, prelude::*};

use super::Match;
use crate::crash::{Arm, Part, carry_on};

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
        if let Some(frame) = self.last_frame.clone() {
            self.go_back_to(&frame).await;
        }
        Ok(carry_on::<Self>(&error))
    }
}

impl Match {
    /// Undoes all the play since `frame`. Who has come and gone, and what they asked for, stands:
    /// their links have been read, and will not say it again.
    async fn go_back_to(&mut self, frame: &Frame) {
        self.settled = Some(frame.room.clone());
        self.referee.go_back_to(frame.board.clone());
        self.seats.go_back_to(frame).await;
        self.door.assign(&self.seats, &frame.room, true).await;
        self.drones.go_back_to(frame.drones.clone());
        self.live = Pool::holding(frame.shots.clone(), frame.bombs.clone());
        self.refill_pool().await;
    }
}

pub(crate) struct Crash(pub(crate) Part);

impl Message<Crash> for Match {
    type Reply = bool;

    async fn handle(&mut self, Crash(part): Crash, _: &mut Context<Self, bool>) -> bool {
        match part {
            Part::Match => {
                self.tripwire.arm();
                true
            }
            Part::ProjectilePool => arm(Some(&self.pool)).await,
            Part::Swarm => arm(self.drones.swarm.as_ref()).await,
            Part::Player(id) => arm(self.seats.player(id)).await,
            Part::BotBrain(id) => arm(self.seats.brain(id)).await,
            Part::Peer(id) => {
                let connection = self.door.connections.iter().find(|it| it.member == Some(id));
                arm(connection.map(|it| &it.peer)).await
            }
        }
    }
}

async fn arm<A: Actor + Message<Arm>>(actor: Option<&ActorRef<A>>) -> bool {
    let Some(actor) = actor else { return false };
    actor.ask(Arm).await.is_ok()
}
