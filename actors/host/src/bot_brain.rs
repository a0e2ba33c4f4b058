//! One bot's memory and plan.

use std::{ops::ControlFlow, sync::Arc};

use bankshot_rules::{Bot, Frame};
use kameo::{error::Infallible, prelude::*};

use crate::{
    player::{Player, Steer},
    supervision::carry_on,
    trace::trace_message,
};

pub(crate) struct BotBrain {
    pub(crate) bot: Bot,
    pub(crate) player: ActorRef<Player>,
}

impl Actor for BotBrain {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(brain: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(brain)
    }

    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        self.bot.forget();
        Ok(carry_on::<Self>(&error))
    }
}

pub(crate) struct Observe(pub(crate) Arc<Frame>);

impl Message<Observe> for BotBrain {
    type Reply = ();

    async fn handle(&mut self, Observe(frame): Observe, _: &mut Context<Self, ()>) {
        let input = self.bot.think(&frame);
        trace_message!(Match -> BotBrain(self.bot.player()), "Observe: steers {input}");
        let answer = (frame.tick + Bot::ANSWER_TICKS, input);
        // If the answer is lost, the player repeats its last input.
        self.player.tell(Steer(vec![answer])).try_send().ok();
    }
}
