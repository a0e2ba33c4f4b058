//! One bot's memory and plan.

use std::{ops::ControlFlow, sync::Arc};

use bankshot_rules::{BOT_ANSWER_TICKS, Bot, Frame};
use kameo::{error::Infallible, prelude::*};

use crate::{
    player::{Player, QueueInputs},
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

pub(crate) struct ObserveFrame(pub(crate) Arc<Frame>);

impl Message<ObserveFrame> for BotBrain {
    type Reply = ();

    async fn handle(&mut self, ObserveFrame(frame): ObserveFrame, _: &mut Context<Self, ()>) {
        let input = self.bot.think(&frame);
        trace_message!(Match -> BotBrain(self.bot.player()), "ObserveFrame: steers {input}");
        let answer = (frame.tick + BOT_ANSWER_TICKS, input);
        // If the answer is lost, the player repeats its last input.
        self.player.tell(QueueInputs(vec![answer])).try_send().ok();
    }
}
