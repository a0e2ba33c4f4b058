//! One connection: decoding, rate limits, and its stream of snapshots.
//!
//! Whatever a client sends, the worst outcome is that its own `Peer` closes the link.

use std::sync::Arc;

use bankshot_content::{Content, TICKS_PER_SECOND, grapheme_count};
use bankshot_link::{
    Link, LinkClosed, MAX_DATAGRAM_BYTES, MAX_JOINER_MESSAGE_BYTES, Packet, Route,
};
use bankshot_rules::{
    CouchSlot, HostEpoch, HostEvent, Input, MAX_CHAT_CHARS, MoveStick, PerSlot, PlayerId, Tick,
    clean_text,
};
use bankshot_wire::{
    CloseReason, ContentDigest, DecodeError, EncodedContent, Hello, InputEcho, InputPacket,
    OutgoingFrame, OutgoingPacket, Probe, Refusal, SnapshotEncoder, ToClient, ToHost, encode,
};
use bytes::Bytes;
use kameo::prelude::*;

use crate::{
    player::{Player, QueueInputs, QueueMoves},
    trace::trace_message,
};

pub(crate) const SILENCE_TICKS: Tick = 3 * TICKS_PER_SECOND as Tick;
const GREETING_TICKS: Tick = 10 * TICKS_PER_SECOND as Tick;
const CHAT_LINES: usize = 5;
const CHAT_WINDOW_TICKS: Tick = 5 * TICKS_PER_SECOND as Tick;

/// What one person has sent since the last tick.
#[derive(Default)]
struct ReceivedInputs {
    inputs: Vec<(Tick, Input)>,
    moves_ahead: Vec<(Tick, MoveStick)>,
}

type CouchInputs = PerSlot<ReceivedInputs>;

/// A token bucket, filled by the tick.
struct TokenBucket {
    left: f32,
    burst: f32,
    per_second: f32,
}

impl TokenBucket {
    fn new(per_second: f32, burst: f32) -> Self {
        Self { left: burst, burst, per_second }
    }

    fn refill(&mut self) {
        self.left = (self.left + self.per_second / TICKS_PER_SECOND as f32).min(self.burst);
    }

    /// `over_limit` is given the limit, for each second.
    fn spend(&mut self, over_limit: fn(u16) -> CloseReason) -> Result<(), CloseReason> {
        self.left -= 1.0;
        if self.left >= 0.0 { Ok(()) } else { Err(over_limit(self.per_second as u16)) }
    }
}

#[derive(Actor)]
pub(crate) struct Peer {
    link: Link,
    is_host: bool,
    opened: Tick,
    last_heard: Tick,
    has_greeted: bool,
    /// The contents that its client came with.
    known_content: Vec<ContentDigest>,
    sent_content: Option<Arc<Content>>,
    /// From admission on.
    encoder: Option<SnapshotEncoder>,
    /// A spectator has none, nor has an empty slot.
    players: PerSlot<Option<ActorRef<Player>>>,
    newest_input: Option<Tick>,
    acknowledged: Tick,
    datagrams: TokenBucket,
    messages: TokenBucket,
    /// When its recent chat lines came.
    chatted: Vec<Tick>,
}

impl Peer {
    pub(crate) fn new(link: Link, is_host: bool, tick: Tick, epoch: HostEpoch) -> Self {
        link.send(Packet::Reliable(encode(&ToClient::Greeting { epoch }).into())).ok();
        Self {
            link,
            is_host,
            opened: tick,
            last_heard: tick,
            has_greeted: false,
            known_content: Vec::new(),
            sent_content: None,
            encoder: None,
            players: PerSlot::default(),
            newest_input: None,
            acknowledged: 0,
            // An honest client sends at most one a tick, but a stalled line delivers them in a heap.
            datagrams: TokenBucket::new(180.0, 600.0),
            messages: TokenBucket::new(40.0, 120.0),
            chatted: Vec::new(),
        }
    }

    /// Reads one packet. An error is the reason to close the link with.
    fn read(
        &mut self,
        packet: Packet,
        tick: Tick,
        inputs: &mut CouchInputs,
    ) -> Result<Option<PeerRequest>, CloseReason> {
        let unreadable = |error: DecodeError| CloseReason::UnreadableMessage(error.to_string());
        match packet {
            Packet::Reliable(bytes) => {
                self.messages.spend(|per_second| CloseReason::TooManyRequests { per_second })?;
                if bytes.len() > MAX_JOINER_MESSAGE_BYTES {
                    return Err(CloseReason::MessageTooLarge { limit: MAX_JOINER_MESSAGE_BYTES });
                }
                if !std::mem::replace(&mut self.has_greeted, true) {
                    let mut hello = Hello::decode(&bytes)?;
                    self.known_content = std::mem::take(&mut hello.known_content);
                    return Ok(Some(PeerRequest::Hello(hello)));
                }
                let message = match ToHost::decode(&bytes).map_err(unreadable)? {
                    ToHost::Chat { text, is_for_team } => {
                        self.take_chat(&text, tick).map(|text| ToHost::Chat { text, is_for_team })
                    }
                    message @ (ToHost::Offer(_) | ToHost::AddContent(_)) => {
                        self.may_talk(tick).then_some(message)
                    }
                    message => Some(message),
                };
                Ok(message.map(PeerRequest::Message))
            }
            Packet::Datagram(bytes) => {
                self.datagrams.spend(|per_second| CloseReason::TooManyInputs { per_second })?;
                if let Some(probe) = Probe::decode(&bytes) {
                    return Ok((!self.has_greeted).then_some(PeerRequest::Probe(probe)));
                }
                // Before admission it may be another version's, which deserves the clearer refusal.
                if self.encoder.is_some() {
                    let datagram = InputPacket::decode(&bytes, tick).map_err(unreadable)?;
                    self.take_inputs(&datagram, tick, inputs);
                }
                Ok(None)
            }
        }
    }

    /// A chat line made safe to show.
    fn take_chat(&mut self, text: &str, tick: Tick) -> Option<String> {
        if grapheme_count(text) > MAX_CHAT_CHARS {
            self.send(encode(&ToClient::Refusal(Refusal::ChatTooLong { limit: MAX_CHAT_CHARS })));
            return None;
        }
        let line = self.may_talk(tick).then(|| clean_text(text, MAX_CHAT_CHARS));
        line.filter(|line| !line.is_empty())
    }

    /// Counts a line or an offer. Talking too much is no offence, and only gets a refusal.
    fn may_talk(&mut self, tick: Tick) -> bool {
        self.chatted.retain(|&said| tick < said + CHAT_WINDOW_TICKS);
        if self.chatted.len() >= CHAT_LINES {
            self.send(encode(&ToClient::Refusal(Refusal::ChatTooFast { lines: CHAT_LINES })));
            return false;
        }
        self.chatted.push(tick);
        true
    }

    /// Sending never waits, and the next `ReadLink` finds a link that has closed.
    fn send(&self, message: impl Into<Bytes>) {
        self.link.send(Packet::Reliable(message.into())).ok();
    }

    fn take_inputs(&mut self, datagram: &InputPacket, tick: Tick, inputs: &mut CouchInputs) {
        let Some(encoder) = &mut self.encoder else { return };
        if datagram.inputs.is_empty() {
            return;
        }
        encoder.acknowledge(datagram.acknowledged);
        self.acknowledged = self.acknowledged.max(datagram.acknowledged);
        // A client whose clock has jumped back starts a new run of ticks.
        let horizon = datagram.newest + TICKS_PER_SECOND as Tick / 3;
        let newest = self.newest_input.filter(|&newest| newest < horizon);
        let mut ticks = datagram.by_tick(CouchSlot::OWNER).map(|(tick, _)| tick);
        if let Some(input) = ticks.find(|&input| Some(input) > newest) {
            encoder.note_arrival(InputEcho { input, arrived: tick });
        }
        self.newest_input = newest.max(Some(datagram.newest));
        for (slot, _) in self.players.filled() {
            inputs[slot].inputs.extend(datagram.by_tick(slot));
            inputs[slot].moves_ahead.extend(datagram.moves_by_tick(slot));
        }
    }

    /// Reads until the link is empty or over; the allowances bound the loop.
    fn read_all(
        &mut self,
        tick: Tick,
        calls: &mut Vec<PeerRequest>,
        inputs: &mut CouchInputs,
    ) -> Option<PeerExit> {
        loop {
            let packet = match self.link.poll() {
                Ok(Some(packet)) => packet,
                Ok(None) => break,
                Err(LinkClosed::Deliberately(_)) => return Some(PeerExit::Left),
                Err(LinkClosed::Lost(_)) => return Some(PeerExit::Lost),
            };
            self.last_heard = tick;
            match self.read(packet, tick, inputs) {
                Ok(call) => calls.extend(call),
                Err(fault) => {
                    tracing::warn!("closing a connection: {fault}");
                    self.link.close(fault.encode());
                    calls.clear();
                    return Some(PeerExit::Left);
                }
            }
        }
        let is_silent = tick >= self.last_heard + SILENCE_TICKS;
        let is_loitering = !self.has_greeted && tick >= self.opened + GREETING_TICKS;
        (!self.is_host && (is_silent || is_loitering)).then_some(PeerExit::Lost)
    }
}

/// Something for the `Match` to decide.
#[derive(Debug)]
pub(crate) enum PeerRequest {
    /// It asks whether this machine hosts the room.
    Probe(Probe),
    Hello(Hello),
    /// Any later message. A chat line has been made safe to show.
    Message(ToHost),
}

#[derive(Debug)]
pub(crate) enum PeerExit {
    /// On purpose or by misconduct: the seat is free.
    Left,
    /// The seat is held.
    Lost,
}

/// Takes in all that has arrived, before `tick` runs. Inputs go straight to the `Player`.
pub(crate) struct ReadLink(pub(crate) Tick);

#[derive(Reply)]
pub(crate) struct LinkReport {
    pub(crate) calls: Vec<PeerRequest>,
    pub(crate) parting: Option<PeerExit>,
    pub(crate) acknowledged: Tick,
}

impl Message<ReadLink> for Peer {
    type Reply = LinkReport;

    async fn handle(&mut self, read: ReadLink, _: &mut Context<Self, LinkReport>) -> LinkReport {
        self.datagrams.refill();
        self.messages.refill();
        let (mut calls, mut inputs) = (Vec::new(), CouchInputs::default());
        let parting = self.read_all(read.0, &mut calls, &mut inputs);
        for (slot, player) in self.players.filled() {
            let ReceivedInputs { inputs, moves_ahead } = std::mem::take(&mut inputs[slot]);
            if let Some(((_, input), encoder)) = inputs.last().zip(self.encoder.as_ref()) {
                trace_message!(Peer -> Player(encoder.viewer()), "QueueInputs: {input}");
                // The next datagram repeats these, should the mailbox be full.
                player.tell(QueueInputs(inputs)).try_send().ok();
            }
            if !moves_ahead.is_empty() {
                player.tell(QueueMoves(moves_ahead)).try_send().ok();
            }
        }
        if let Some(encoder) = &self.encoder {
            trace_message!(Match -> Peer(encoder.viewer()), "ReadLink: {calls:?}, {parting:?}");
        }
        LinkReport { calls, parting, acknowledged: self.acknowledged }
    }
}

/// Says whom this connection speaks for. Nothing that the client sends can change that.
pub(crate) struct AssignPlayers {
    pub(crate) id: PlayerId,
    pub(crate) players: PerSlot<Option<ActorRef<Player>>>,
}

impl Message<AssignPlayers> for Peer {
    type Reply = ();

    async fn handle(&mut self, assigned: AssignPlayers, _: &mut Context<Self, ()>) {
        self.encoder.get_or_insert_with(|| SnapshotEncoder::new(assigned.id, MAX_DATAGRAM_BYTES));
        self.players = assigned.players;
    }
}

pub(crate) struct SendFrame {
    pub(crate) frame: Arc<OutgoingFrame>,
    /// That frame's content, whenever it may be new to this peer.
    pub(crate) content: Option<EncodedContent>,
    /// What happened while its client was on the way here, up to and with this frame.
    pub(crate) missed: Vec<(Tick, HostEvent)>,
    /// It is the host's last, which a successor goes on from.
    pub(crate) is_last: bool,
    /// Encoded messages for the stream: ahead of the frame, and then to follow it.
    pub(crate) before_frame: Vec<Bytes>,
    pub(crate) after_frame: Vec<Bytes>,
}

impl Message<SendFrame> for Peer {
    type Reply = ();

    async fn handle(&mut self, message: SendFrame, _: &mut Context<Self, ()>) {
        let SendFrame { frame, content, missed, is_last, before_frame, after_frame } = message;
        let Some(encoder) = &mut self.encoder else { return };
        if is_last {
            encoder.finish_exactly();
        }
        encoder.add_missed(missed);
        let snapshot = encoder.encode(&frame);
        if let Some(new) = content
            && self.sent_content.as_ref().is_none_or(|sent| !Arc::ptr_eq(sent, new.content()))
        {
            self.sent_content = Some(new.content().clone());
            // After the first, the client may have let go of what it came with.
            let message = new.message(&std::mem::take(&mut self.known_content));
            self.send(message);
        }
        for message in before_frame {
            self.send(message);
        }
        match snapshot {
            OutgoingPacket::Reliable(bytes) => self.send(bytes),
            OutgoingPacket::Datagram(bytes) => _ = self.link.send(Packet::Datagram(bytes.into())),
        }
        for message in after_frame {
            self.send(message);
        }
    }
}

pub(crate) struct MeasureRoute;

#[derive(Reply)]
pub(crate) struct RouteReport(pub(crate) Route);

impl Message<MeasureRoute> for Peer {
    type Reply = RouteReport;

    async fn handle(&mut self, _: MeasureRoute, _: &mut Context<Self, RouteReport>) -> RouteReport {
        RouteReport(self.link.route())
    }
}

/// Sends a message at once, ahead of the next frame.
pub(crate) struct SendMessage(pub(crate) ToClient);

impl Message<SendMessage> for Peer {
    type Reply = ();

    async fn handle(&mut self, SendMessage(message): SendMessage, _: &mut Context<Self, ()>) {
        self.send(encode(&message));
    }
}

pub(crate) struct SendDatagram(pub(crate) Vec<u8>);

impl Message<SendDatagram> for Peer {
    type Reply = ();

    async fn handle(&mut self, SendDatagram(bytes): SendDatagram, _: &mut Context<Self, ()>) {
        self.link.send(Packet::Datagram(bytes.into())).ok();
    }
}

/// Closes the link for good, with a reason that the player is shown.
pub(crate) struct CloseLink(pub(crate) CloseReason);

impl Message<CloseLink> for Peer {
    type Reply = ();

    async fn handle(&mut self, CloseLink(reason): CloseLink, _: &mut Context<Self, ()>) {
        self.link.close(reason.encode());
    }
}
