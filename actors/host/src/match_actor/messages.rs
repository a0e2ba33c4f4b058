//! What a [`RoomHandle`](crate::RoomHandle) asks of the `Match`.

use std::sync::Arc;

use bankshot_content::{Content, SourceFile};
use bankshot_rules::{Frame, Tick};
use bankshot_wire::{CloseReason, HostStatus, MachineAddress, Succession, ToClient};
use kameo::prelude::*;

use super::Match;
use crate::{IncomingClient, supervision::TickFailed};

/// Runs one tick.
#[derive(Clone, Copy)]
pub(crate) struct RunTick;

impl Message<RunTick> for Match {
    type Reply = Result<Arc<Frame>, TickFailed>;

    async fn handle(&mut self, _: RunTick, _: &mut Context<Self, Self::Reply>) -> Self::Reply {
        self.run_tick().await
    }
}

pub(crate) struct ConnectClient(pub(crate) IncomingClient);

impl Message<ConnectClient> for Match {
    type Reply = ();

    async fn handle(&mut self, ConnectClient(guest): ConnectClient, _: &mut Context<Self, ()>) {
        self.connections.open_to(guest, self.tick, self.room.epoch);
    }
}

pub(crate) struct ReloadContent(pub(crate) Arc<Content>);

impl Message<ReloadContent> for Match {
    type Reply = ();

    async fn handle(&mut self, ReloadContent(content): ReloadContent, _: &mut Context<Self, ()>) {
        self.reloaded = Some(content);
    }
}

pub(crate) struct EditMap(pub(crate) SourceFile);

impl Message<EditMap> for Match {
    type Reply = ();

    async fn handle(&mut self, EditMap(map): EditMap, _: &mut Context<Self, ()>) {
        self.edited_map = Some(map);
    }
}

pub(crate) struct HasDelivered(pub(crate) Tick);

impl Message<HasDelivered> for Match {
    type Reply = bool;

    async fn handle(
        &mut self,
        HasDelivered(tick): HasDelivered,
        _: &mut Context<Self, bool>,
    ) -> bool {
        self.connections.has_delivered(tick)
    }
}

pub(crate) struct SetAddress(pub(crate) MachineAddress);

impl Message<SetAddress> for Match {
    type Reply = ();

    async fn handle(&mut self, SetAddress(address): SetAddress, _: &mut Context<Self, ()>) {
        self.broadcaster.next_succession.host.address = address;
        self.connections.has_changed = true;
    }
}

pub(crate) struct SetCredentials(pub(crate) Vec<u8>);

impl Message<SetCredentials> for Match {
    type Reply = ();

    async fn handle(&mut self, SetCredentials(bytes): SetCredentials, _: &mut Context<Self, ()>) {
        self.broadcaster.next_succession.credentials = bytes;
        self.connections.has_changed = true;
    }
}

pub(crate) struct GetSuccession;

impl Message<GetSuccession> for Match {
    type Reply = Arc<Succession>;

    async fn handle(
        &mut self,
        _: GetSuccession,
        _: &mut Context<Self, Self::Reply>,
    ) -> Self::Reply {
        self.broadcaster.succession.clone()
    }
}

/// Sends everyone on to this host.
pub(crate) struct StepDown(pub(crate) HostStatus);

impl Message<StepDown> for Match {
    type Reply = ();

    async fn handle(&mut self, StepDown(winner): StepDown, context: &mut Context<Self, ()>) {
        for connection in &self.connections.open {
            connection.send(ToClient::Moved(winner.clone())).await;
        }
        self.connections.dismiss_where(|_| true, CloseReason::RoomMoved).await;
        if self.dedicated.is_some() {
            self.reopen();
        } else {
            context.stop();
        }
    }
}

/// Runs one last tick, hands the room on to the successors if there are any, and stops.
pub(crate) struct HandOverRoom;

impl Message<HandOverRoom> for Match {
    type Reply = Result<Arc<Frame>, TickFailed>;

    async fn handle(
        &mut self,
        _: HandOverRoom,
        context: &mut Context<Self, Self::Reply>,
    ) -> Self::Reply {
        self.connections
            .dismiss_where(|connection| connection.is_host, CloseReason::HostLeft)
            .await;
        if let Some(host) = self.room.host {
            self.room.remove(host, &self.stage.content);
        }
        self.broadcaster.is_leaving = true;
        let frame = self.run_tick().await;
        self.connections.dismiss_where(|_| true, CloseReason::HostLeft).await;
        context.stop();
        frame
    }
}

pub(crate) struct CloseRoom;

impl Message<CloseRoom> for Match {
    type Reply = ();

    async fn handle(&mut self, _: CloseRoom, context: &mut Context<Self, ()>) {
        self.connections.dismiss_where(|_| true, CloseReason::RoomClosed).await;
        context.stop();
    }
}
