//! What the `Match` sends its `Peer`s after each tick: the frame, chat, pings, and the succession.

use std::sync::Arc;

use bankshot_content::TICKS_PER_SECOND;
use bankshot_link::Path;
use bankshot_rules::{Frame, Tick};
use bankshot_wire::{Estate, Heir, Ping, ToClient, encode};
use bytes::Bytes;
use futures_util::future::join_all;

use super::{
    connections::{Connection, Connections},
    heirs,
};
use crate::peer::{Measure, Measured, Publish};

const TICKS_PER_PING: Tick = 2 * TICKS_PER_SECOND as Tick;
const TICKS_PER_ESTATE: Tick = TICKS_PER_SECOND as Tick;

#[derive(Default)]
pub(super) struct Broadcaster {
    heirs: Vec<Heir>,
    /// What the heirs were last sent.
    estate: Estate,
    /// The next frame is the last, and the heirs are to take over from it.
    pub(super) is_leaving: bool,
}

impl Broadcaster {
    pub(super) async fn publish(&mut self, frame: &Arc<Frame>, connections: &mut Connections) {
        let mut for_all = std::mem::take(&mut connections.chat);
        let mut has_changed = std::mem::take(&mut connections.has_changed) || self.is_leaving;
        if has_changed || frame.tick.is_multiple_of(TICKS_PER_PING) {
            let (pings, heirs) = self.measure(connections).await;
            has_changed |= std::mem::replace(&mut self.heirs, heirs) != self.heirs;
            for_all.push(ToClient::Pings(pings));
            for_all.extend(has_changed.then(|| ToClient::Heirs(self.heirs.clone())));
        }
        let mut for_heirs = None;
        if !self.heirs.is_empty() && (has_changed || frame.tick.is_multiple_of(TICKS_PER_ESTATE)) {
            let estate =
                Estate { referee: frame.referee.clone(), ..connections.estate(&frame.room) };
            if std::mem::replace(&mut self.estate, estate) != self.estate || has_changed {
                for_heirs = Some(bytes(&ToClient::Estate(Box::new(self.estate.clone()))));
            }
        }
        for_all.extend((self.is_leaving && !self.heirs.is_empty()).then_some(ToClient::Farewell));

        let for_all: Vec<_> = for_all.iter().map(bytes).collect();
        let publish = |connection: &Connection| {
            let is_heir = self.heirs.iter().any(|heir| Some(heir.player) == connection.member);
            let bulletins = for_heirs.iter().filter(|_| is_heir).chain(&for_all).cloned().collect();
            Publish { frame: frame.clone(), bulletins }
        };
        let asks: Vec<_> = connections.open.iter().map(|c| c.peer.ask(publish(c)).send()).collect();
        join_all(asks).await;
    }

    async fn measure(&self, connections: &Connections) -> (Vec<Ping>, Vec<Heir>) {
        let (mut pings, mut candidates) = (Vec::new(), Vec::new());
        for Connection { peer, member, is_host, address, .. } in &connections.open {
            let (Some(player), Ok(Measured(route))) = (*member, peer.ask(Measure).await) else {
                continue;
            };
            let round_trip_ms = route.round_trip.as_millis().try_into().unwrap_or(u16::MAX);
            pings.push(Ping {
                player,
                round_trip_ms,
                is_relayed: route.path == Path::Relayed,
                is_host: *is_host,
            });
            if let Some(address) = address.clone().filter(|_| !is_host) {
                candidates.push((Heir { player, address }, route.round_trip));
            }
        }
        (pings, heirs::choose(candidates, &self.heirs))
    }
}

fn bytes(message: &ToClient) -> Bytes {
    encode(message).into()
}
