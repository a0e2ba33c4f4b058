//! The `Match`'s dealings with its `Peer`s: who gets in, who comes back, and what they are sent.

use std::{collections::BTreeMap, sync::Arc};

use bankshot_content::{Content, TICKS_PER_SECOND};
use bankshot_link::{Key, Path};
use bankshot_rules::{Frame, PlayerId, Profile, Room, Tick};
use bankshot_wire::{Ping, ToClient, encode};
use bytes::Bytes;
use futures_util::future::join_all;
use kameo::prelude::*;

use super::seats::Seats;
use crate::{
    Guest,
    peer::{Assign, Call, Dismiss, Drain, Drained, Measure, Measured, Parting, Peer, Publish},
};

/// Connections that have yet to say hello. Past this, the one that has waited longest gives way.
const MAX_STRANGERS: usize = 32;
const TICKS_PER_PING: Tick = 2 * TICKS_PER_SECOND as Tick;

struct Connection {
    peer: ActorRef<Peer>,
    key: Key,
    is_host: bool,
    /// From admission on.
    member: Option<PlayerId>,
    is_assigned: bool,
    acknowledged: Tick,
    is_over: bool,
}

impl Connection {
    async fn dismiss(&mut self, reason: impl ToString) {
        self.peer.ask(Dismiss(reason.to_string())).await.ok();
        self.is_over = true;
    }
}

#[derive(Default)]
pub(super) struct Door {
    connections: Vec<Connection>,
    /// Whose place is whose. A player is known by their key, never by their name.
    members: BTreeMap<Key, PlayerId>,
    has_newcomer: bool,
}

impl Door {
    pub(super) fn open_to(&mut self, Guest { key, link, is_host }: Guest, tick: Tick) {
        let is_stranger =
            |connection: &Connection| connection.member.is_none() && !connection.is_host;
        if self.connections.iter().filter(|c| is_stranger(c)).count() >= MAX_STRANGERS
            && let Some(oldest) = self.connections.iter().position(is_stranger)
        {
            self.connections.remove(oldest);
        }
        let peer = Peer::spawn(Peer::new(link, is_host, tick));
        self.connections.push(Connection {
            peer,
            key,
            is_host,
            member: None,
            is_assigned: false,
            acknowledged: 0,
            is_over: false,
        });
    }

    /// Hears every peer out, and changes the room as they ask.
    pub(super) async fn listen(&mut self, tick: Tick, room: &mut Room, content: &Content) {
        let asks: Vec<_> =
            self.connections.iter().map(|c| c.peer.ask(Drain(tick)).send()).collect();
        for (index, answer) in join_all(asks).await.into_iter().enumerate() {
            // A peer that has panicked is a lost connection, and its client comes back.
            let crashed =
                || Drained { calls: Vec::new(), parting: Some(Parting::Lost), acknowledged: 0 };
            let Drained { calls, parting, acknowledged } = answer.unwrap_or_else(|_| crashed());
            for call in calls {
                match (call, self.connections[index].member) {
                    (Call::Hello(profile), _) => self.admit(index, &profile, room, content).await,
                    (Call::Request(request), Some(id)) => room.handle(id, request, tick, content),
                    (Call::Request(_), None) => {}
                }
            }
            let connection = &mut self.connections[index];
            connection.acknowledged = acknowledged;
            connection.is_over |= parting.is_some();
            match (parting, connection.member) {
                (Some(Parting::Left), Some(id)) => room.remove(id, content),
                (Some(Parting::Lost), Some(id)) => room.mark_away(id, tick, content),
                _ => {}
            }
        }
        self.connections.retain(|connection| !connection.is_over);
        self.members.retain(|_, id| room.member(*id).is_some());
    }

    async fn admit(&mut self, index: usize, profile: &Profile, room: &mut Room, content: &Content) {
        let key = self.connections[index].key;
        let returning = self.members.get(&key).copied().filter(|&id| room.member(id).is_some());
        let id = match returning.map_or_else(|| room.admit(profile, content), Ok) {
            Ok(id) => id,
            Err(full) => return self.connections[index].dismiss(full).await,
        };
        // They may be back before their old link was missed.
        for stale in self.connections.iter_mut().filter(|connection| connection.member == Some(id))
        {
            stale.member = None;
            stale.dismiss("you joined this room again from another connection").await;
        }
        room.mark_back(id);
        self.members.insert(key, id);
        (self.connections[index].member, self.has_newcomer) = (Some(id), true);
    }

    /// Tells the new peers, or `all` of them, which `Player` they steer.
    pub(super) async fn assign(&mut self, seats: &Seats, all: bool) {
        for connection in self.connections.iter_mut().filter(|c| all || !c.is_assigned) {
            if let Some(id) = connection.member {
                connection.peer.tell(Assign { id, player: seats.player(id).cloned() }).await.ok();
                connection.is_assigned = true;
            }
        }
    }

    pub(super) async fn publish(&mut self, frame: &Arc<Frame>) {
        let is_due =
            std::mem::take(&mut self.has_newcomer) || frame.tick.is_multiple_of(TICKS_PER_PING);
        let bulletin = if is_due { Some(self.pings().await) } else { None };
        let publish = || Publish { frame: frame.clone(), bulletin: bulletin.clone() };
        let asks: Vec<_> = self.connections.iter().map(|c| c.peer.ask(publish()).send()).collect();
        join_all(asks).await;
    }

    async fn pings(&self) -> Bytes {
        let mut pings = Vec::new();
        for Connection { peer, member, is_host, .. } in &self.connections {
            if let (Some(player), Ok(Measured(route))) = (*member, peer.ask(Measure).await) {
                let round_trip_ms = route.round_trip.as_millis().try_into().unwrap_or(u16::MAX);
                pings.push(Ping {
                    player,
                    round_trip_ms,
                    is_relayed: route.path == Path::Relayed,
                    is_host: *is_host,
                });
            }
        }
        encode(&ToClient::Pings(pings)).into()
    }

    pub(super) fn has_delivered(&self, tick: Tick) -> bool {
        self.connections.iter().all(|c| c.member.is_none() || c.acknowledged >= tick)
    }

    pub(super) async fn dismiss_all(&mut self, reason: &str) {
        for mut connection in std::mem::take(&mut self.connections) {
            connection.dismiss(reason).await;
        }
    }
}
