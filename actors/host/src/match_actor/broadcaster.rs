//! What the `Match` sends its `Peer`s after each tick: the frame, chat, pings, and the succession.

use std::sync::Arc;

use bankshot_content::TICKS_PER_SECOND;
use bankshot_link::PathKind;
use bankshot_rules::{Frame, Tick};
use bankshot_wire::{MigrationState, PlayerPing, Successor, ToClient, encode};
use bytes::Bytes;
use futures_util::future::join_all;

use super::{
    connections::{Connection, Connections},
    successors,
};
use crate::peer::{MeasureRoute, RouteReport, SendFrame};

const TICKS_PER_PING: Tick = 2 * TICKS_PER_SECOND as Tick;
const TICKS_PER_MIGRATION_STATE: Tick = TICKS_PER_SECOND as Tick;

#[derive(Default)]
pub(super) struct Broadcaster {
    successors: Vec<Successor>,
    /// What the successors were last sent.
    migration: MigrationState,
    /// The next frame is the last, and the successors are to take over from it.
    pub(super) is_leaving: bool,
}

impl Broadcaster {
    pub(super) async fn publish(&mut self, frame: &Arc<Frame>, connections: &mut Connections) {
        let mut for_all = std::mem::take(&mut connections.chat);
        let mut has_changed = std::mem::take(&mut connections.has_changed) || self.is_leaving;
        if has_changed || frame.tick.is_multiple_of(TICKS_PER_PING) {
            let (pings, successors) = self.measure(connections).await;
            has_changed |= std::mem::replace(&mut self.successors, successors) != self.successors;
            for_all.push(ToClient::Pings(pings));
            if has_changed {
                for_all.push(ToClient::Successors(self.successors.clone()));
            }
        }
        let mut for_successors = None;
        if !self.successors.is_empty()
            && (has_changed || frame.tick.is_multiple_of(TICKS_PER_MIGRATION_STATE))
        {
            let migration = MigrationState {
                referee: frame.referee.clone(),
                ..connections.migration_state(&frame.room)
            };
            if std::mem::replace(&mut self.migration, migration) != self.migration || has_changed {
                for_successors =
                    Some(bytes(&ToClient::MigrationState(Box::new(self.migration.clone()))));
            }
        }
        for_all
            .extend((self.is_leaving && !self.successors.is_empty()).then_some(ToClient::Farewell));

        let for_all: Vec<_> = for_all.iter().map(bytes).collect();
        let publish = |connection: &Connection| {
            let is_successor =
                self.successors.iter().any(|successor| Some(successor.player) == connection.member);
            let private = if is_successor { for_successors.clone() } else { None };
            let bulletins = private.iter().chain(&for_all).cloned().collect();
            SendFrame { frame: frame.clone(), bulletins }
        };
        let asks: Vec<_> = connections.open.iter().map(|c| c.peer.ask(publish(c)).send()).collect();
        join_all(asks).await;
    }

    async fn measure(&self, connections: &Connections) -> (Vec<PlayerPing>, Vec<Successor>) {
        let (mut pings, mut candidates) = (Vec::new(), Vec::new());
        for Connection { peer, member, is_host, address, .. } in &connections.open {
            let (Some(player), Ok(RouteReport(route))) = (*member, peer.ask(MeasureRoute).await)
            else {
                continue;
            };
            let round_trip_ms = route.round_trip.as_millis().try_into().unwrap_or(u16::MAX);
            let is_relayed = route.path == PathKind::Relayed;
            pings.push(PlayerPing { player, round_trip_ms, is_relayed, is_host: *is_host });
            if let Some(address) = address.clone()
                && !is_host
            {
                candidates.push((Successor { player, address }, route.round_trip));
            }
        }
        (pings, successors::choose(candidates, &self.successors))
    }
}

fn bytes(message: &ToClient) -> Bytes {
    encode(message).into()
}
