//! The client's side of the protocol.

mod chat;
mod migration;
mod offers;

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
    time::Duration,
};

use bankshot_content::Content;
use bankshot_rules::{
    CouchSlot, Frame, HiddenState, Input, PerSlot, PlayerId, PlayerProfile, Room, RoomRequest,
    Stage, Tick,
};
use bankshot_wire::{
    Ban, CloseReason, Hello, HostStatus, InputPacket, Keyframe, MachineAddress, Probe, ProbeAnswer,
    SnapshotDecoder, SnapshotUpdate, Succession, ToClient, ToHost, encode,
};

use crate::{
    ClientStats, Command, ConfirmedTick, Disconnect, Event, Status, View, clock::TickClock,
    connection::Connection, known_content::KnownContent, prediction::RoomContext,
    replica::RoomReplica,
};

/// Inputs go out every other tick, and at once on a press.
const TICKS_PER_SEND: Tick = 2;
/// Until it is in the room, a client probes its host this often, so that each knows the other is there.
const HEARTBEAT: Duration = Duration::from_millis(50);

/// One screen's end of a room.
#[derive(Debug, Default)]
pub struct Client {
    profile: PlayerProfile,
    connection: Connection,
    /// What belongs to the present link.
    session: LinkSession,
    /// Outlives a link, so that the screen has something to show while reconnecting.
    replica: Option<RoomReplica>,
    /// Where this client could host the room.
    address: Option<MachineAddress>,
    /// That of its invite, and then whichever the room has.
    invite_password: u64,
    known_content: KnownContent,
    migration: MigrationState,
    /// The fingerprints of those whose chat is not shown.
    muted: BTreeSet<[u8; 8]>,
    commands: VecDeque<Command>,
    events: Vec<Event>,
    /// Kept only for whoever has asked.
    confirmed: Option<Vec<ConfirmedTick>>,
    stats: ClientStats,
}

#[derive(Debug, Default)]
struct LinkSession {
    greeted_at: Duration,
    last_heartbeat: Duration,
    /// The newest content, which takes effect with the next keyframe.
    content: Option<Arc<Content>>,
    decoder: SnapshotDecoder,
    last_sent: Tick,
    /// What the host has told it ahead of its first keyframe, with which that takes effect.
    migration: MigrationState,
    /// The one in its `Hello`.
    told_address: Option<MachineAddress>,
}

/// What its last host told it, for when that host is gone.
#[derive(Debug, Default)]
struct MigrationState {
    succession: Option<Succession>,
    bans: Vec<Ban>,
    hidden_state: (Tick, HiddenState),
    is_handed_over: bool,
    redirect: Option<HostStatus>,
}

impl Client {
    /// A client whose first command is to dial.
    pub fn new(profile: PlayerProfile) -> Self {
        Self { profile, ..Self::default() }
    }

    /// Spares it the download from a host that has the same.
    pub fn set_own_content(&mut self, content: Arc<Content>) {
        self.known_content.set_own(content);
    }

    pub fn set_invite_password(&mut self, password: u64) {
        self.invite_password = password;
    }

    pub fn status(&self) -> &Status {
        &self.connection.status
    }

    pub fn stats(&self) -> ClientStats {
        let Some(replica) = &self.replica else { return self.stats };
        ClientStats {
            predicted_tick: replica.prediction.taken,
            round_trip: replica.clock.round_trip(),
            ..self.stats
        }
    }

    /// What to draw, as of the last [`update`](Self::update). There is nothing until it has joined.
    pub fn view(&self) -> Option<View> {
        self.replica.as_ref().map(RoomReplica::view)
    }

    /// The predicted state of the room.
    pub fn frame(&self) -> Option<Frame> {
        self.replica.as_ref().map(RoomReplica::frame)
    }

    pub(crate) fn room_context(&self) -> Option<&RoomContext> {
        if self.is_in_room() { Some(&self.replica.as_ref()?.room_context) } else { None }
    }

    pub fn poll_command(&mut self) -> Option<Command> {
        self.commands.pop_front()
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        let mut events = std::mem::take(&mut self.events);
        events.retain(|it| !matches!(*it, Event::Emoted { player, .. } if self.is_muted(player)));
        events
    }

    /// Each snapshot since the last call. None is kept until the first.
    pub fn take_confirmed(&mut self) -> Vec<ConfirmedTick> {
        self.confirmed.replace(Vec::new()).unwrap_or_default()
    }

    /// Asks the host for something. While reconnecting, the request is dropped.
    pub fn request(&mut self, request: RoomRequest) {
        if let RoomRequest::Profile(profile) = &request {
            self.profile = profile.clone();
        }
        self.tell_host(&ToHost::Request(request));
    }

    /// Asks for a seat for a guest, or for the one that is held for this slot.
    pub fn add_guest(&mut self, slot: CouchSlot, profile: PlayerProfile) {
        self.tell_host(&ToHost::AddGuest { slot: slot.index(), profile });
    }

    /// As [`request`](Self::request), for whoever is in `slot`.
    pub fn request_for(&mut self, slot: CouchSlot, request: RoomRequest) {
        match slot {
            CouchSlot::OWNER => self.request(request),
            _ => self.tell_host(&ToHost::GuestRequest(slot, request)),
        }
    }

    pub fn me(&self) -> Option<PlayerId> {
        self.replica.as_ref().map(|replica| replica.room_context.me)
    }

    pub fn room(&self) -> Option<&Room> {
        self.replica.as_ref().map(|replica| &*replica.room_context.room)
    }

    fn tell_host(&mut self, message: &ToHost) {
        if self.is_in_room() {
            self.send(Command::SendReliable(encode(message)));
        }
    }

    pub fn handle_connected(&mut self, now: Duration) {
        self.connection.connected(now);
        self.session = LinkSession { greeted_at: now, ..LinkSession::default() };
        let hello = Hello {
            profile: self.profile.clone(),
            password: self.invite_password,
            known_content: self.known_content.digests(),
            address: self.address.clone(),
        };
        self.session.told_address.clone_from(&self.address);
        self.send(Command::SendReliable(hello.encode()));
    }

    pub fn handle_closed(&mut self, mut why: Disconnect, now: Duration) {
        // A host that leaves or steps down tells where the room is only to those who had got in.
        if let Disconnect::Closed(reason @ (CloseReason::HostLeft | CloseReason::RoomMoved)) = &why
            && (self.can_host() || self.succession().is_none_or(|it| !it.successors.is_empty()))
        {
            why = Disconnect::from_driver(reason.clone());
        }
        self.connection.closed(why, now);
    }

    /// Gives up on the room, for a reason that trying again would not mend.
    pub fn abandon(&mut self, why: Disconnect) {
        self.connection.end(why);
        self.commands.push_back(Command::HangUp);
    }

    pub fn handle_reliable(&mut self, bytes: &[u8], now: Duration) {
        self.receive(bytes, now, |client| {
            match ToClient::decode(bytes).map_err(Disconnect::Unreadable)? {
                ToClient::Greeting { .. } => {}
                ToClient::Content(files) => {
                    client.session.content = Some(client.known_content.load(files)?);
                }
                ToClient::KnownContent(digest) => {
                    client.session.content = Some(client.known_content.find(digest)?);
                }
                ToClient::Keyframe(keyframe) => client.handle_keyframe(*keyframe, now)?,
                ToClient::Chat { from, .. } | ToClient::Offer { from, .. }
                    if client.is_muted(from) => {}
                ToClient::Chat { from, text, is_for_team } => {
                    client.events.push(Event::Chat { from, text, is_for_team });
                }
                ToClient::Offer { from, bundle } => {
                    client.events.push(Event::Offered { from, bundle })
                }
                ToClient::Announcement(text) => client.events.push(Event::Announcement(text)),
                ToClient::Refusal(reason) => client.events.push(Event::Refused(reason)),
                ToClient::Succession(succession) => {
                    client.migration_of_link().succession = Some(*succession)
                }
                ToClient::Bans(bans) => client.migration_of_link().bans = bans,
                ToClient::HiddenState(tick, hidden) => {
                    client.migration_of_link().hidden_state = (tick, *hidden)
                }
                ToClient::Farewell => {
                    client.migration.is_handed_over = true;
                    client.follow_room(now);
                }
                ToClient::Moved(host) => {
                    client.migration.redirect = Some(host);
                    client.follow_room(now);
                }
                ToClient::Pings(pings) => {
                    if let Some(replica) = &mut client.replica {
                        replica.pings = pings.into();
                    }
                }
            }
            Ok(())
        });
    }

    pub fn handle_datagram(&mut self, bytes: &[u8], now: Duration) {
        self.receive(bytes, now, |client| {
            if client.replica.is_some()
                && ProbeAnswer::decode(bytes).is_none()
                && let Some(update) =
                    client.session.decoder.delta(bytes).map_err(Disconnect::Unreadable)?
            {
                client.stats.snapshots_received += 1;
                client.stats.snapshots_lost += u64::from(update.skipped);
                client.apply(update, None, now);
            }
            Ok(())
        });
    }

    /// Moves on to `now`. `input` is what the player is doing, or each one on the couch, with any
    /// press since the last call.
    pub fn update(&mut self, now: Duration, input: impl Into<PerSlot<Input>>) {
        self.commands.extend(self.connection.poll(now));
        let is_in_room = self.is_in_room();
        let Self { replica, session, events, .. } = self;
        let (Some(replica), true) = (replica, is_in_room) else {
            if self.connection.is_up() && now >= self.session.last_heartbeat + HEARTBEAT {
                self.session.last_heartbeat = now;
                self.send(Command::SendDatagram(Probe::default().encode()));
            }
            return;
        };
        let took_press = replica.advance(now, input.into(), events);
        let newest = replica.prediction.taken;
        if took_press || newest.abs_diff(session.last_sent) >= TICKS_PER_SEND {
            session.last_sent = newest;
            replica.clock.note_sent();
            let acknowledged = session.decoder.newest_tick();
            let recent = |slot| replica.prediction.recent_inputs(slot);
            let guests =
                replica.room_context.couch.filled().skip(1).map(|(slot, _)| (slot, recent(slot)));
            let inputs = recent(CouchSlot::OWNER);
            let moves_ahead = replica.prediction.movement_delay.moves_ahead();
            let packet =
                InputPacket { acknowledged, newest, inputs, guests: guests.collect(), moves_ahead };
            self.send(Command::SendDatagram(packet.encode()));
        }
    }

    /// The one that belongs to the present link's host.
    fn migration_of_link(&mut self) -> &mut MigrationState {
        if self.is_in_room() { &mut self.migration } else { &mut self.session.migration }
    }

    /// The host has said that it hosts no longer.
    fn follow_room(&mut self, now: Duration) {
        self.connection.follow_room(now);
        self.commands.push_back(Command::HangUp);
    }

    fn is_in_room(&self) -> bool {
        self.connection.status == Status::InRoom
    }

    fn send(&mut self, command: Command) {
        if let Command::SendReliable(bytes) | Command::SendDatagram(bytes) = &command {
            self.stats.bytes_sent += bytes.len() as u64;
        }
        self.commands.push_back(command);
    }

    /// A host that makes no sense will make none the next time either, so that ends the stay.
    fn receive(
        &mut self,
        bytes: &[u8],
        now: Duration,
        handle: impl FnOnce(&mut Self) -> Result<(), Disconnect>,
    ) {
        if !self.connection.is_up() {
            return;
        }
        self.connection.last_heard = now;
        self.stats.bytes_received += bytes.len() as u64;
        if let Err(fault) = handle(self) {
            self.abandon(fault);
        }
    }

    fn apply(&mut self, update: SnapshotUpdate, room_context: Option<RoomContext>, now: Duration) {
        let Some(replica) = &mut self.replica else { return };
        let host_events = update.host_events.clone();
        replica.apply(update, room_context, now, &mut self.stats, &mut self.events);
        if let Some(confirmed) = &mut self.confirmed {
            confirmed.push(replica.confirmed(host_events));
        }
    }

    fn handle_keyframe(&mut self, keyframe: Keyframe, now: Duration) -> Result<(), Disconnect> {
        let content = self.session.content.clone().ok_or(Disconnect::NoContent)?;
        let update =
            self.session.decoder.keyframe(&keyframe, &content).map_err(Disconnect::Unreadable)?;
        let Keyframe { you, room, live_shots, .. } = keyframe;
        let known = self.replica.as_ref().map(|replica| &replica.room_context);
        self.invite_password = room.invite_password;
        let stage = known
            .map(|known| known.stage.clone())
            .filter(|old| old.settings == room.settings && old.content.is_same_load(&content))
            .unwrap_or_else(|| Arc::new(Stage::new(content, room.settings)));
        // Shots find the walls of any tick from a stage that knows when play began.
        let stage =
            stage.with_bricks(&update.snapshot.bricks).at(&room, update.snapshot.tick as f64);
        let room_context =
            RoomContext { me: you, couch: room.couch(you), room: Arc::new(room), stage };

        if self.is_in_room() && self.replica.is_some() {
            self.apply(update, Some(room_context), now);
            return Ok(());
        }
        let clock =
            TickClock::new(now, update.snapshot.tick, now.saturating_sub(self.session.greeted_at));
        self.stats.joined_tick = update.snapshot.tick;
        let replica = RoomReplica::new(room_context, clock, &live_shots);
        let notices = replica.catch_up_notices(self.replica.as_ref());
        self.replica = Some(replica);
        self.connection.entered_room();
        self.migration = std::mem::take(&mut self.session.migration);
        self.apply(update, None, now);
        self.events.extend(notices.into_iter().map(Event::Room));
        if let Some(address) = self.address.clone()
            && self.address != self.session.told_address
        {
            self.tell_host(&ToHost::Address(address));
        }
        Ok(())
    }
}
