//! What a [`RoomHandle`](crate::RoomHandle) asks of the `Match`.

use std::sync::Arc;

use bankshot_content::Content;
use bankshot_rules::{Frame, Room, Tick};
use bankshot_wire::CloseReason;
use kameo::prelude::*;

use super::Match;
use crate::{Guest, supervision::TickFailed};

/// Runs one tick.
#[derive(Clone, Copy)]
pub(crate) struct Advance;

impl Message<Advance> for Match {
    type Reply = Result<Arc<Frame>, TickFailed>;

    async fn handle(&mut self, _: Advance, _: &mut Context<Self, Self::Reply>) -> Self::Reply {
        self.run_tick().await
    }
}

pub(crate) struct Connect(pub(crate) Guest);

impl Message<Connect> for Match {
    type Reply = ();

    async fn handle(&mut self, Connect(guest): Connect, _: &mut Context<Self, ()>) {
        self.connections.open_to(guest, self.tick, self.room.epoch);
    }
}

pub(crate) struct Reload(pub(crate) Arc<Content>);

impl Message<Reload> for Match {
    type Reply = ();

    async fn handle(&mut self, Reload(content): Reload, _: &mut Context<Self, ()>) {
        self.reloaded = Some(content);
    }
}

pub(crate) struct Delivered(pub(crate) Tick);

impl Message<Delivered> for Match {
    type Reply = bool;

    async fn handle(&mut self, Delivered(tick): Delivered, _: &mut Context<Self, bool>) -> bool {
        self.connections.has_delivered(tick)
    }
}

/// Runs one last tick, hands the room on to the successors if there are any, and stops.
pub(crate) struct HandOn;

impl Message<HandOn> for Match {
    type Reply = Result<Arc<Frame>, TickFailed>;

    async fn handle(&mut self, _: HandOn, context: &mut Context<Self, Self::Reply>) -> Self::Reply {
        self.connections
            .dismiss_where(|connection| connection.is_host, CloseReason::HostLeft)
            .await;
        if let Some(host) = self.room.host {
            self.room.remove(host, &self.stage.content);
        }
        // A new `Arc` makes the last frame a keyframe, which is sure to arrive.
        self.applied_room = Arc::new(Room::clone(&self.applied_room));
        self.broadcaster.is_leaving = true;
        let frame = self.run_tick().await;
        self.connections.dismiss_where(|_| true, CloseReason::HostLeft).await;
        context.stop();
        frame
    }
}

pub(crate) struct Close;

impl Message<Close> for Match {
    type Reply = ();

    async fn handle(&mut self, _: Close, context: &mut Context<Self, ()>) {
        self.connections.dismiss_where(|_| true, CloseReason::RoomClosed).await;
        context.stop();
    }
}
