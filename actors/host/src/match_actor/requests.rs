//! The first step of a tick: hearing every `Peer` out, and changing the room as they ask.

use bankshot_rules::{Emote, Member, PlayerId, RoomRequest, Tick};
use bankshot_wire::{MissingMachine, Refusal, ToClient, ToHost};

use super::Match;
use crate::{
    RoomReport,
    peer::{LinkReport, PeerExit, PeerRequest, ReadLink},
};

const TICKS_PER_EMOTE: Tick = 60;

impl Match {
    pub(super) async fn listen(&mut self) {
        let mut replies = Vec::with_capacity(self.connections.open.len());
        for connection in &self.connections.open {
            replies.push(connection.peer.ask(ReadLink(self.tick)).enqueue().await);
        }
        for (index, reply) in replies.into_iter().enumerate() {
            let answer = match reply {
                Ok(reply) => reply.await.ok(),
                Err(_) => None,
            };
            // A peer that has panicked is a lost connection, and its client comes back.
            let crashed =
                || LinkReport { calls: Vec::new(), parting: Some(PeerExit::Lost), acknowledged: 0 };
            let LinkReport { calls, parting, acknowledged } = answer.unwrap_or_else(crashed);
            for call in calls {
                match call {
                    _ if self.connections.open[index].is_over => {}
                    PeerRequest::Probe(probe) => self.connections.open[index].probe = Some(probe),
                    PeerRequest::Hello(hello) => self.admit(index, hello).await,
                    PeerRequest::Message(message) => self.answer(index, message).await,
                }
            }
            self.note_link_state(index, parting, acknowledged);
        }

        let connections = &mut self.connections;
        let count = connections.open.len();
        connections.open.retain(|connection| !connection.is_over);
        connections.has_changed |= connections.open.len() < count;
        if connections.has_changed {
            connections.members.retain(|_, id| self.room.anyone(*id).is_some());
        }
        if connections.roll_call.take_if(|it| it.due <= self.tick).is_some() {
            let owners = self.room.present().map(Member::owner);
            for id in owners.filter(|&id| connections.of(id).is_none()).collect::<Vec<_>>() {
                self.room.mark_away(id, self.tick, &self.stage.content);
            }
        }
    }

    fn note_link_state(&mut self, index: usize, parting: Option<PeerExit>, acknowledged: Tick) {
        let connection = &mut self.connections.open[index];
        if acknowledged > connection.acknowledged {
            connection.acknowledged = acknowledged;
            connection.next_player = self.room.next_player();
        }
        connection.is_over |= parting.is_some();
        let Some(id) = connection.member else { return };
        match parting {
            Some(PeerExit::Left) => self.room.remove(id, &self.stage.content),
            Some(PeerExit::Lost) => {
                self.room.mark_away(id, self.tick, &self.stage.content);
                self.connections.missing.add(MissingMachine {
                    key: Some(*connection.key.as_bytes()),
                    address: connection.address.take(),
                    next_player: connection.next_player,
                    since: self.tick,
                });
            }
            None => {}
        }
    }

    async fn answer(&mut self, index: usize, message: ToHost) {
        let Some(owner) = self.connections.open[index].member else { return };
        match message {
            ToHost::Request(request) => self.grant(owner, request).await,
            ToHost::GuestRequest(slot, request) => {
                if let Some(id) = self.room.couch(owner)[slot] {
                    self.grant(id, request).await;
                }
            }
            ToHost::AddGuest { slot, profile } => {
                let outcome = self.room.admit_guest(owner, slot, &profile, &self.stage.content);
                self.tell_of_refusal(index, outcome.map(drop).map_err(Refusal::NoSeat)).await;
            }
            ToHost::Chat { text, is_for_team } => self.pass_chat_on(owner, text, is_for_team),
            ToHost::Offer(bundle) => {
                let outcome = self.pass_offer_on(owner, bundle);
                self.tell_of_refusal(index, outcome).await;
            }
            ToHost::AddContent(bundle) => {
                let outcome = self.add_content(owner, &bundle);
                self.tell_of_refusal(index, outcome).await;
            }
            ToHost::Address(address) => {
                // A later one waits for the next round of pings, so that nobody can make the host
                // repeat itself to everyone.
                let is_first = self.connections.open[index].address.replace(address).is_none();
                self.connections.has_changed |= is_first;
            }
        }
    }

    async fn tell_of_refusal(&mut self, index: usize, outcome: Result<(), Refusal>) {
        if let Err(refusal) = outcome {
            self.connections.open[index].send(ToClient::Refusal(refusal)).await;
        }
    }

    /// Carries out the requests that take a key or a link, and passes the rest to the room.
    async fn grant(&mut self, id: PlayerId, request: RoomRequest) {
        match request {
            RoomRequest::Kick(target) if self.room.may_expel(id, target) => {
                self.kick(target, Some(id)).await;
            }
            RoomRequest::Ban(target) if self.room.may_ban(id, target) => {
                self.ban_member(target).await
            }
            RoomRequest::Unban(fingerprint) if self.room.leader() == Some(id) => {
                self.lift_recent_ban(fingerprint);
            }
            RoomRequest::Emote(emote) => self.pass_emote_on(id, emote),
            RoomRequest::VoteKick(Some(target)) => {
                self.room.handle(id, request, self.tick, &self.stage.content);
                self.count_kick_votes(target).await;
            }
            request => self.room.handle(id, request, self.tick, &self.stage.content),
        }
    }

    /// One that comes too soon after the last from its screen is dropped.
    fn pass_emote_on(&mut self, from: PlayerId, emote: Emote) {
        let owner = Some(self.room.owner_of(from));
        let Some(connection) = self.connections.open.iter_mut().find(|it| it.member == owner)
        else {
            return;
        };
        let slot = self.room.member(from).map(Member::slot).unwrap_or_default();
        if self.tick >= connection.next_emotes[slot] {
            connection.next_emotes[slot] = self.tick + TICKS_PER_EMOTE;
            self.emotes.push((from, emote));
        }
    }

    /// A line for the team reaches each screen that has someone of that team on it. Watchers are a team.
    fn pass_chat_on(&mut self, from: PlayerId, text: String, is_for_team: bool) {
        self.room.note_activity(from);
        let room = &self.room;
        let is_for_team = is_for_team && self.stage.content.modes[room.settings.mode].teams;
        let team = room.member(from).and_then(|sender| sender.team);
        let has_teammate =
            |owner| room.members.iter().any(|it| it.owner() == owner && it.team == team);
        let line = ToClient::Chat { from, text: text.clone(), is_for_team };
        self.connections.broadcast(&line, |owner| !is_for_team || has_teammate(owner));
        self.report(RoomReport::Chat { name: room.name_of(from).to_owned(), text, is_for_team });
    }
}
