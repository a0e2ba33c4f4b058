//! The `Match`'s `Peer`s, and what it knows of the machines behind them.

use std::collections::BTreeMap;

use bankshot_link::PeerKey;
use bankshot_rules::{HostEpoch, PerSlot, PlayerId, Room, Tick};
use bankshot_wire::{CloseReason, MachineAddress, Probe, ToClient, encode};
use bytes::Bytes;
use kameo::prelude::*;

use super::{bans::BanList, missing::MissingMachines, players::Players, roll_call::RollCall};
use crate::{
    IncomingClient,
    peer::{AssignPlayers, CloseLink, Peer, SendMessage},
};

/// Connections that have yet to say hello. Past this, the one that has waited longest gives way.
const MAX_STRANGERS: usize = 32;

pub(super) struct Connection {
    pub(super) peer: ActorRef<Peer>,
    pub(super) key: PeerKey,
    pub(super) is_host: bool,
    /// Its owner, from admission on. The room knows their guests.
    pub(super) member: Option<PlayerId>,
    /// Where they could host the room, once they have said.
    pub(super) address: Option<MachineAddress>,
    pub(super) acknowledged: Tick,
    /// The room's next id when they last acknowledged anything. They know of nobody from that one on.
    pub(super) next_player: PlayerId,
    /// Its newest, until that has been answered.
    pub(super) probe: Option<Probe>,
    /// It has been sent no frame yet.
    pub(super) is_new: bool,
    /// Encoded messages to go ahead of its next frame.
    pub(super) before_frame: Vec<Bytes>,
    /// Encoded messages for it alone, to follow the next frame.
    pub(super) after_frame: Vec<Bytes>,
    /// For each of its players, the tick from which they may emote again.
    pub(super) next_emotes: PerSlot<Tick>,
    pub(super) is_over: bool,
    is_assigned: bool,
}

impl Connection {
    /// Whether it waits for more than the next snapshot.
    pub(super) fn has_news(&self) -> bool {
        self.member.is_some()
            && (self.is_new || !self.before_frame.is_empty() || !self.after_frame.is_empty())
    }

    pub(super) async fn send(&self, message: ToClient) {
        self.peer.tell(SendMessage(message)).await.ok();
    }

    pub(super) async fn dismiss(&mut self, reason: CloseReason) {
        self.peer.ask(CloseLink(reason)).await.ok();
        self.is_over = true;
        self.member = None;
    }
}

#[derive(Default)]
pub(super) struct Connections {
    pub(super) open: Vec<Connection>,
    /// Whose place is, or was, whose. A player is known by their key, never by their name.
    pub(super) members: BTreeMap<PeerKey, PlayerId>,
    pub(super) bans: BanList,
    pub(super) missing: MissingMachines,
    pub(super) roll_call: Option<RollCall>,
    /// Only those who have a place get in.
    pub(super) is_draining: bool,
    /// Something that the successors are told of may have changed since this was last cleared.
    pub(super) has_changed: bool,
}

impl Connections {
    pub(super) fn open_to(&mut self, client: IncomingClient, tick: Tick, epoch: HostEpoch) {
        let IncomingClient { key, link, is_host } = client;
        let is_stranger =
            |connection: &Connection| connection.member.is_none() && !connection.is_host;
        if self.open.iter().filter(|c| is_stranger(c)).count() >= MAX_STRANGERS
            && let Some(oldest) = self.open.iter().position(is_stranger)
        {
            self.open.remove(oldest);
        }
        self.open.push(Connection {
            peer: Peer::spawn(Peer::new(link, is_host, tick, epoch)),
            key,
            is_host,
            member: None,
            address: None,
            acknowledged: 0,
            next_player: PlayerId::default(),
            probe: None,
            is_new: true,
            before_frame: Vec::new(),
            after_frame: Vec::new(),
            next_emotes: PerSlot::default(),
            is_over: false,
            is_assigned: false,
        });
    }

    pub(super) fn of(&self, owner: PlayerId) -> Option<&Connection> {
        self.open.iter().find(|connection| connection.member == Some(owner))
    }

    pub(super) fn key_of(&self, owner: PlayerId) -> Option<PeerKey> {
        self.members.iter().find(|(_, id)| **id == owner).map(|(&key, _)| key)
    }

    /// Queues a message for each member that `is_meant`, to follow the next frame.
    pub(super) fn broadcast(&mut self, message: &ToClient, is_meant: impl Fn(PlayerId) -> bool) {
        let bytes = Bytes::from(encode(message));
        for connection in self.open.iter_mut().filter(|c| c.member.is_some_and(&is_meant)) {
            connection.after_frame.push(bytes.clone());
        }
    }

    /// Queues something that a successor needs: for everyone if it `is_news`, and else for those who are
    /// new. It goes ahead of the frame, so that nobody ever has a room without it: not even a member
    /// without their key.
    pub(super) fn queue_before_frame(&mut self, is_news: bool, message: impl Fn() -> ToClient) {
        let mut bytes = None;
        for connection in
            self.open.iter_mut().filter(|c| c.member.is_some() && (is_news || c.is_new))
        {
            let bytes = bytes.get_or_insert_with(|| Bytes::from(encode(&message())));
            connection.before_frame.push(bytes.clone());
        }
    }

    /// Tells the new peers, or `all` of them, which `Player`s they steer.
    pub(super) async fn assign(&mut self, players: &Players, room: &Room, all: bool) {
        for connection in self.open.iter_mut().filter(|c| all || !c.is_assigned) {
            if let Some(id) = connection.member {
                let couch = room.couch(id);
                let players = PerSlot::from_fn(|slot| players.actor(couch[slot]?).cloned());
                connection.peer.tell(AssignPlayers { id, players }).await.ok();
                connection.is_assigned = true;
            }
        }
    }

    pub(super) fn has_delivered(&self, tick: Tick) -> bool {
        self.open.iter().all(|c| c.member.is_none() || c.acknowledged >= tick)
    }

    pub(super) async fn dismiss_where(
        &mut self,
        is_dismissed: impl Fn(&Connection) -> bool,
        reason: CloseReason,
    ) {
        for connection in self.open.iter_mut().filter(|connection| is_dismissed(connection)) {
            connection.dismiss(reason.clone()).await;
            self.has_changed = true;
        }
    }
}
