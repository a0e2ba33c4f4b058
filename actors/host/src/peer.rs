//! One connection: decoding, rate limits, and its stream of snapshots.
//!
//! Whatever a client sends, the worst outcome is that its own `Peer` closes the link.

use std::sync::Arc;

use bankshot_content::{TICKS_PER_SECOND, grapheme_count};
use bankshot_link::{
    Link, LinkClosed, MAX_DATAGRAM_BYTES, MAX_JOINER_MESSAGE_BYTES, Packet, Route,
};
use bankshot_rules::{
    Epoch, Frame, Input, MAX_CHAT_CHARS, PerSlot, PlayerId, Profile, Request, Slot, Tick,
    clean_text,
};
use bankshot_wire::{
    CloseReason, Echo, Encoder, Hello, Inputs, Malformed, Outgoing, Refusal, ToClient, ToHost,
    encode,
};
use bytes::Bytes;
use kameo::prelude::*;

use crate::{
    player::{Player, Steer},
    trace::trace_message,
};

pub(crate) const SILENCE_TICKS: Tick = 3 * TICKS_PER_SECOND as Tick;
const GREETING_TICKS: Tick = 10 * TICKS_PER_SECOND as Tick;
const CHAT_LINES: usize = 5;
const CHAT_WINDOW_TICKS: Tick = 5 * TICKS_PER_SECOND as Tick;

/// What each person on the connection has sent since the last tick.
type Steering = PerSlot<Vec<(Tick, Input)>>;

/// A token bucket, filled by the tick.
struct Allowance {
    left: f32,
    burst: f32,
    per_second: f32,
}

impl Allowance {
    fn new(per_second: f32, burst: f32) -> Self {
        Self { left: burst, burst, per_second }
    }

    fn refill(&mut self) {
        self.left = (self.left + self.per_second / TICKS_PER_SECOND as f32).min(self.burst);
    }

    /// The error is the limit, for each second.
    fn spend(&mut self) -> Result<(), u16> {
        self.left -= 1.0;
        if self.left >= 0.0 { Ok(()) } else { Err(self.per_second as u16) }
    }
}

#[derive(Actor)]
pub(crate) struct Peer {
    link: Link,
    is_host: bool,
    opened: Tick,
    last_heard: Tick,
    has_greeted: bool,
    /// From admission on.
    encoder: Option<Encoder>,
    /// A spectator has none, nor has an empty slot.
    players: PerSlot<Option<ActorRef<Player>>>,
    newest_input: Option<Tick>,
    acknowledged: Tick,
    datagrams: Allowance,
    messages: Allowance,
    /// When its recent chat lines came.
    chatted: Vec<Tick>,
}

impl Peer {
    pub(crate) fn new(link: Link, is_host: bool, tick: Tick, epoch: Epoch) -> Self {
        link.send(Packet::Reliable(encode(&ToClient::Greeting { epoch }).into())).ok();
        Self {
            link,
            is_host,
            opened: tick,
            last_heard: tick,
            has_greeted: false,
            encoder: None,
            players: PerSlot::default(),
            newest_input: None,
            acknowledged: 0,
            // An honest client sends at most one a tick, but a stalled line delivers them in a heap.
            datagrams: Allowance::new(180.0, 600.0),
            messages: Allowance::new(40.0, 120.0),
            chatted: Vec::new(),
        }
    }

    /// Reads one packet. An error is the reason to close the link with.
    fn read(
        &mut self,
        packet: Packet,
        tick: Tick,
        inputs: &mut Steering,
    ) -> Result<Option<Call>, CloseReason> {
        let unreadable = |error: Malformed| CloseReason::UnreadableMessage(error.to_string());
        match packet {
            Packet::Reliable(bytes) => {
                self.messages
                    .spend()
                    .map_err(|per_second| CloseReason::TooManyRequests { per_second })?;
                if bytes.len() > MAX_JOINER_MESSAGE_BYTES {
                    Err(CloseReason::MessageTooLarge { limit: MAX_JOINER_MESSAGE_BYTES })
                } else if std::mem::replace(&mut self.has_greeted, true) {
                    Ok(match ToHost::decode(&bytes).map_err(unreadable)? {
                        ToHost::Request(request) => Some(Call::Request(Slot::OWNER, request)),
                        ToHost::GuestRequest(slot, request) => Some(Call::Request(slot, request)),
                        ToHost::AddGuest { slot, profile } => Some(Call::AddGuest(slot, profile)),
                        ToHost::Chat(text) => self.take_chat(&text, tick).map(Call::Chat),
                        ToHost::Address(address) => Some(Call::Address(address)),
                    })
                } else {
                    Ok(Some(Call::Hello(Hello::decode(&bytes)?.profile)))
                }
            }
            Packet::Datagram(bytes) => {
                self.datagrams
                    .spend()
                    .map_err(|per_second| CloseReason::TooManyInputs { per_second })?;
                // Before admission it may be another version's, which deserves the clearer refusal.
                if self.encoder.is_some() {
                    self.take_inputs(
                        &Inputs::decode(&bytes, tick).map_err(unreadable)?,
                        tick,
                        inputs,
                    );
                }
                Ok(None)
            }
        }
    }

    /// A chat line made safe to show. Talking too much is no offence, and only gets a refusal.
    fn take_chat(&mut self, text: &str, tick: Tick) -> Option<String> {
        self.chatted.retain(|&said| tick < said + CHAT_WINDOW_TICKS);
        let refusal = if grapheme_count(text) > MAX_CHAT_CHARS {
            Refusal::ChatTooLong { limit: MAX_CHAT_CHARS }
        } else if self.chatted.len() >= CHAT_LINES {
            Refusal::ChatTooFast { lines: CHAT_LINES }
        } else {
            self.chatted.push(tick);
            return Some(clean_text(text, MAX_CHAT_CHARS)).filter(|line| !line.is_empty());
        };
        self.refuse(refusal);
        None
    }

    fn refuse(&self, reason: Refusal) {
        self.link.send(Packet::Reliable(encode(&ToClient::Refusal(reason)).into())).ok();
    }

    fn take_inputs(&mut self, datagram: &Inputs, tick: Tick, inputs: &mut Steering) {
        let Some(encoder) = self.encoder.as_mut().filter(|_| !datagram.inputs.is_empty()) else {
            return;
        };
        encoder.acknowledge(datagram.acknowledged);
        self.acknowledged = self.acknowledged.max(datagram.acknowledged);
        // A client whose clock has jumped back starts a new run of ticks.
        let newest = self
            .newest_input
            .filter(|&newest| newest < datagram.newest + TICKS_PER_SECOND as Tick / 3);
        let mut ticks = datagram.by_tick(Slot::OWNER).map(|(tick, _)| tick);
        if let Some(input) = ticks.find(|&input| Some(input) > newest) {
            encoder.note_arrival(Echo { input, arrived: tick });
        }
        self.newest_input = newest.max(Some(datagram.newest));
        for (slot, _) in self.players.filled() {
            inputs[slot].extend(datagram.by_tick(slot));
        }
    }

    /// Reads until the link is empty or over; the allowances bound the loop.
    fn read_all(
        &mut self,
        tick: Tick,
        calls: &mut Vec<Call>,
        inputs: &mut Steering,
    ) -> Option<Parting> {
        loop {
            let packet = match self.link.poll() {
                Ok(Some(packet)) => packet,
                Ok(None) => break,
                Err(LinkClosed::Deliberately(_)) => return Some(Parting::Left),
                Err(LinkClosed::Lost(_)) => return Some(Parting::Lost),
            };
            self.last_heard = tick;
            match self.read(packet, tick, inputs) {
                Ok(call) => calls.extend(call),
                Err(fault) => {
                    tracing::warn!("closing a connection: {fault}");
                    self.link.close(fault.encode());
                    calls.clear();
                    return Some(Parting::Left);
                }
            }
        }
        let is_silent = tick >= self.last_heard + SILENCE_TICKS;
        let is_loitering = !self.has_greeted && tick >= self.opened + GREETING_TICKS;
        (!self.is_host && (is_silent || is_loitering)).then_some(Parting::Lost)
    }
}

/// Something for the `Match` to decide.
#[derive(Debug)]
pub(crate) enum Call {
    Hello(Profile),
    Request(Slot, Request),
    AddGuest(u8, Profile),
    Chat(String),
    Address(Vec<u8>),
}

#[derive(Debug)]
pub(crate) enum Parting {
    /// On purpose or by misconduct: the seat is free.
    Left,
    /// The seat is held.
    Lost,
}

/// Takes in all that has arrived, before `tick` runs. Inputs go straight to the `Player`.
pub(crate) struct Drain(pub(crate) Tick);

#[derive(Reply)]
pub(crate) struct Drained {
    pub(crate) calls: Vec<Call>,
    pub(crate) parting: Option<Parting>,
    pub(crate) acknowledged: Tick,
}

impl Message<Drain> for Peer {
    type Reply = Drained;

    async fn handle(&mut self, Drain(tick): Drain, _: &mut Context<Self, Drained>) -> Drained {
        self.datagrams.refill();
        self.messages.refill();
        let (mut calls, mut inputs) = (Vec::new(), Steering::default());
        let parting = self.read_all(tick, &mut calls, &mut inputs);
        for (slot, player) in self.players.filled() {
            let inputs = std::mem::take(&mut inputs[slot]);
            if let Some((tick, input)) = inputs.last() {
                trace_message!(Peer -> Player, "Steer: {input} for tick {tick}");
                // The next datagram repeats these, should the mailbox be full.
                player.tell(Steer(inputs)).try_send().ok();
            }
        }
        if let Some(encoder) = &self.encoder {
            trace_message!(Match -> Peer(encoder.viewer()), "Drain: {calls:?}, {parting:?}");
        }
        Drained { calls, parting, acknowledged: self.acknowledged }
    }
}

/// Says whom this connection speaks for. Nothing that the client sends can change that.
pub(crate) struct Assign {
    pub(crate) id: PlayerId,
    pub(crate) players: PerSlot<Option<ActorRef<Player>>>,
}

impl Message<Assign> for Peer {
    type Reply = ();

    async fn handle(&mut self, Assign { id, players }: Assign, _: &mut Context<Self, ()>) {
        self.encoder.get_or_insert_with(|| Encoder::new(id, MAX_DATAGRAM_BYTES));
        self.players = players;
    }
}

pub(crate) struct Publish {
    pub(crate) frame: Arc<Frame>,
    /// Encoded messages for the stream, to follow the frame.
    pub(crate) bulletins: Vec<Bytes>,
}

impl Message<Publish> for Peer {
    type Reply = ();

    async fn handle(&mut self, Publish { frame, bulletins }: Publish, _: &mut Context<Self, ()>) {
        let Some(encoder) = &mut self.encoder else { return };
        let packets = encoder.encode(&frame).into_iter().map(|outgoing| match outgoing {
            Outgoing::Reliable(bytes) => Packet::Reliable(bytes.into()),
            Outgoing::Datagram(bytes) => Packet::Datagram(bytes.into()),
        });
        for packet in packets.chain(bulletins.into_iter().map(Packet::Reliable)) {
            // Sending never waits, and the next `Drain` finds a link that has closed.
            self.link.send(packet).ok();
        }
    }
}

pub(crate) struct Measure;

#[derive(Reply)]
pub(crate) struct Measured(pub(crate) Route);

impl Message<Measure> for Peer {
    type Reply = Measured;

    async fn handle(&mut self, _: Measure, _: &mut Context<Self, Measured>) -> Measured {
        Measured(self.link.route())
    }
}

/// Says why something was not done, and leaves the link open.
pub(crate) struct Refuse(pub(crate) Refusal);

impl Message<Refuse> for Peer {
    type Reply = ();

    async fn handle(&mut self, Refuse(reason): Refuse, _: &mut Context<Self, ()>) {
        self.refuse(reason);
    }
}

/// Closes the link for good, with a reason that the player is shown.
pub(crate) struct Dismiss(pub(crate) CloseReason);

impl Message<Dismiss> for Peer {
    type Reply = ();

    async fn handle(&mut self, Dismiss(reason): Dismiss, _: &mut Context<Self, ()>) {
        self.link.close(reason.encode());
    }
}
