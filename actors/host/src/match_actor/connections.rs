//! The `Match`'s dealings with its `Peer`s: who gets in, who comes back, and who is sent away.

use std::collections::{BTreeMap, VecDeque};

use bankshot_content::Content;
use bankshot_link::PeerKey;
use bankshot_rules::{
    HostEpoch, Member, PerSlot, PlayerId, PlayerProfile, Room, RoomRequest, Tick,
};
use bankshot_wire::{CloseReason, MAX_BANS, MigrationState, Refusal, ToClient, ToHost};
use futures_util::future::join_all;
use kameo::prelude::*;

use super::players::Players;
use crate::{
    IncomingClient,
    peer::{
        AssignPlayers, CloseLink, LinkReport, Peer, PeerExit, PeerRequest, ReadLink, SILENCE_TICKS,
        SendRefusal,
    },
};

/// Connections that have yet to say hello. Past this, the one that has waited longest gives way.
const MAX_STRANGERS: usize = 32;

pub(super) struct Connection {
    pub(super) peer: ActorRef<Peer>,
    key: PeerKey,
    pub(super) is_host: bool,
    /// Its owner, from admission on. The room knows their guests.
    pub(super) member: Option<PlayerId>,
    /// Where they could host the room, once they have said.
    pub(super) address: Option<Vec<u8>>,
    is_assigned: bool,
    acknowledged: Tick,
    is_over: bool,
}

impl Connection {
    async fn dismiss(&mut self, reason: CloseReason) {
        self.peer.ask(CloseLink(reason)).await.ok();
        self.is_over = true;
        self.member = None;
    }
}

#[derive(Default)]
pub(super) struct Connections {
    pub(super) open: Vec<Connection>,
    /// Whose place is whose. A player is known by their key, never by their name.
    members: BTreeMap<PeerKey, PlayerId>,
    /// The oldest ban gives way when the list is full.
    banned: VecDeque<PeerKey>,
    /// In a resumed room: when those who have not followed it here count as away.
    roll_call: Option<Tick>,
    /// Chat, for everyone.
    pub(super) chat: Vec<ToClient>,
    /// Someone has come, gone or given an address since this was last cleared.
    pub(super) has_changed: bool,
}

impl Connections {
    pub(super) fn inherit(migration: &MigrationState, tick: Tick) -> Self {
        let members = migration.keys.iter().map(|&(id, key)| (PeerKey::from_bytes(key), id));
        Self {
            members: members.collect(),
            banned: migration.banned.iter().copied().map(PeerKey::from_bytes).collect(),
            roll_call: Some(tick + SILENCE_TICKS),
            ..Self::default()
        }
    }

    /// The connections' part of the migration state. Those still on their way to a resumed room count as its
    /// clients, or the first two to arrive would be a majority.
    pub(super) fn migration_state(&self, room: &Room) -> MigrationState {
        let owners = room.present().filter(|person| person.guest_of.is_none());
        MigrationState {
            keys: self.members.iter().map(|(key, &id)| (id, *key.as_bytes())).collect(),
            clients: owners.map(|person| person.id).filter(|&id| Some(id) != room.host).collect(),
            banned: self.banned.iter().map(|key| *key.as_bytes()).collect(),
            ..MigrationState::default()
        }
    }

    pub(super) fn open_to(&mut self, client: IncomingClient, tick: Tick, epoch: HostEpoch) {
        let IncomingClient { key, link, is_host } = client;
        let is_stranger =
            |connection: &Connection| connection.member.is_none() && !connection.is_host;
        if self.open.iter().filter(|c| is_stranger(c)).count() >= MAX_STRANGERS
            && let Some(oldest) = self.open.iter().position(is_stranger)
        {
            self.open.remove(oldest);
        }
        let peer = Peer::spawn(Peer::new(link, is_host, tick, epoch));
        self.open.push(Connection {
            peer,
            key,
            is_host,
            member: None,
            address: None,
            is_assigned: false,
            acknowledged: 0,
            is_over: false,
        });
    }

    /// Hears every peer out, and changes the room as they ask.
    pub(super) async fn listen(&mut self, tick: Tick, room: &mut Room, content: &Content) {
        let asks: Vec<_> = self.open.iter().map(|c| c.peer.ask(ReadLink(tick)).send()).collect();
        for (index, answer) in join_all(asks).await.into_iter().enumerate() {
            // A peer that has panicked is a lost connection, and its client comes back.
            let crashed =
                || LinkReport { calls: Vec::new(), parting: Some(PeerExit::Lost), acknowledged: 0 };
            let LinkReport { calls, parting, acknowledged } = answer.unwrap_or_else(|_| crashed());
            for call in calls {
                match call {
                    PeerRequest::Hello(profile) => self.admit(index, &profile, room, content).await,
                    PeerRequest::Message(message) => {
                        self.answer(index, message, tick, room, content).await
                    }
                }
            }
            let connection = &mut self.open[index];
            connection.acknowledged = acknowledged;
            connection.is_over |= parting.is_some();
            match (parting, connection.member) {
                (Some(PeerExit::Left), Some(id)) => room.remove(id, content),
                (Some(PeerExit::Lost), Some(id)) => room.mark_away(id, tick, content),
                (None, Some(id)) if room.member(id).is_none() => {
                    connection.dismiss(CloseReason::NeverReady).await;
                }
                _ => {}
            }
        }
        let connections = self.open.len();
        self.open.retain(|connection| !connection.is_over);
        self.has_changed |= self.open.len() < connections;
        self.members.retain(|_, id| room.member(*id).is_some());
        if self.roll_call.take_if(|due| *due <= tick).is_some() {
            let is_missing = |id: &PlayerId| self.open.iter().all(|c| c.member != Some(*id));
            for id in room.present().map(Member::owner).filter(is_missing).collect::<Vec<_>>() {
                room.mark_away(id, tick, content);
            }
        }
    }

    async fn answer(
        &mut self,
        index: usize,
        message: ToHost,
        tick: Tick,
        room: &mut Room,
        content: &Content,
    ) {
        let Some(owner) = self.open[index].member else { return };
        match message {
            ToHost::Request(request) => self.grant(owner, request, tick, room, content).await,
            ToHost::GuestRequest(slot, request) => {
                if let Some(id) = room.couch(owner)[slot] {
                    self.grant(id, request, tick, room, content).await;
                }
            }
            ToHost::AddGuest { slot, profile } => {
                if let Err(reason) = room.admit_guest(owner, slot, &profile, content) {
                    self.refuse(owner, Refusal::NoSeat(reason)).await;
                }
            }
            ToHost::Chat(text) => self.chat.push(ToClient::Chat { from: owner, text }),
            ToHost::Address(address) => {
                // A later one waits for the next round of pings, so that nobody can make the host
                // repeat itself to everyone.
                self.has_changed |= self.open[index].address.replace(address).is_none();
            }
        }
    }

    /// Carries out the requests that take a key or a link, and passes the rest to the room.
    async fn grant(
        &mut self,
        id: PlayerId,
        request: RoomRequest,
        tick: Tick,
        room: &mut Room,
        content: &Content,
    ) {
        match request {
            RoomRequest::Kick(target) if room.may_expel(id, target) => {
                let owner = room.owner_of(target);
                if owner != target && owner != id {
                    let name = room.name_of(target);
                    self.refuse(owner, Refusal::GuestKicked(name.to_owned())).await;
                }
                self.dismiss(target, CloseReason::Kicked).await;
                room.remove(target, content);
            }
            RoomRequest::Ban(target) if room.may_ban(id, target) => {
                let owner = room.owner_of(target);
                self.banned
                    .extend(self.members.iter().find(|(_, id)| **id == owner).map(|(&key, _)| key));
                self.banned.drain(..self.banned.len().saturating_sub(MAX_BANS));
                self.dismiss(owner, CloseReason::Banned).await;
                room.remove(owner, content);
            }
            request => room.handle(id, request, tick, content),
        }
    }

    async fn refuse(&self, owner: PlayerId, reason: Refusal) {
        if let Some(connection) = self.open.iter().find(|c| c.member == Some(owner)) {
            connection.peer.tell(SendRefusal(reason)).await.ok();
        }
    }

    async fn admit(
        &mut self,
        index: usize,
        profile: &PlayerProfile,
        room: &mut Room,
        content: &Content,
    ) {
        let Connection { key, is_host, .. } = self.open[index];
        let returning = self.members.get(&key).copied().filter(|&id| room.member(id).is_some());
        let admitted = match returning {
            Some(id) => Ok(id),
            None if self.banned.contains(&key) => Err(CloseReason::StillBanned),
            None if room.is_locked => Err(CloseReason::Locked),
            None => room.admit(profile, key.as_bytes(), content).map_err(CloseReason::RoomFull),
        };
        let id = match admitted {
            Ok(id) => id,
            Err(refusal) => return self.open[index].dismiss(refusal).await,
        };
        // They may be back before their old link was missed.
        self.dismiss(id, CloseReason::JoinedAgain).await;
        room.mark_back(id);
        if is_host {
            room.host = Some(id);
        }
        self.members.insert(key, id);
        self.open[index].member = Some(id);
        self.has_changed = true;
    }

    async fn dismiss(&mut self, id: PlayerId, reason: CloseReason) {
        for connection in self.open.iter_mut().filter(|c| c.member == Some(id)) {
            connection.dismiss(reason.clone()).await;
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
        let dismissed: Vec<_> =
            self.open.extract_if(.., |connection| is_dismissed(connection)).collect();
        for mut connection in dismissed {
            connection.dismiss(reason.clone()).await;
            self.has_changed = true;
        }
    }
}
