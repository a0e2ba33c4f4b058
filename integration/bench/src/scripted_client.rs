//! A connected player who costs next to nothing, so that a benchmark measures only the host.

use std::sync::Arc;

use bankshot_content::{Content, ContentKind, SourceFile, Sources};
use bankshot_host::{IncomingClient, RoomHandle};
use bankshot_link::{Link, Packet, PeerKey};
use bankshot_rules::{CouchSlot, Input, PlayerProfile, RoomRequest, Tick};
use bankshot_wire::{Hello, InputPacket, MAX_INPUTS, ToHost, encode};

pub(crate) struct ScriptedClient {
    link: Link,
    /// The last few inputs of each person on it, which a datagram repeats as a client's does.
    recent: [Vec<Input>; 4],
    /// The newest tick for which it was sent a snapshot.
    acknowledged: Tick,
    /// Half of them send in odd ticks, and half in even ones.
    parity: Tick,
}

/// The key of the person with this number.
pub(crate) fn key(number: u32) -> PeerKey {
    let mut bytes = [0; 32];
    bytes[..4].copy_from_slice(&number.to_le_bytes());
    PeerKey::from_bytes(bytes)
}

/// The shipped content with these files laid over it, and orbs that are all but unkillable.
pub(crate) fn tough_content(files: &[(ContentKind, &str, &str)]) -> Arc<Content> {
    let mut sources = Sources::shipped();
    let tuning = sources.get(ContentKind::Tuning, "game").expect("it is shipped").text.clone();
    let tuning =
        tuning.replace("time = 120", "time = 3600").replace("health = 100", "health = 10000");
    for (kind, id, text) in files.iter().chain(&[(ContentKind::Tuning, "game", &*tuning)]) {
        sources.lay(SourceFile::new(*kind, id, text)).expect("it is small");
    }
    bankshot_rules::load(sources).unwrap_or_else(|problems| panic!("{problems}"))
}

impl ScriptedClient {
    /// Connects, and is ready.
    pub(crate) async fn join(room: &RoomHandle, number: u32) -> Self {
        let (link, ours) = Link::pair();
        room.connect(IncomingClient::remote(key(number), link)).await.expect("it runs");
        let hello = Hello::default().encode();
        ours.send(Packet::Reliable(hello.into())).expect("the link is open");
        let parity = Tick::from(number % 2);
        let client = Self { link: ours, recent: Default::default(), acknowledged: 0, parity };
        client.request(RoomRequest::Ready(true));
        client
    }

    /// Brings someone else onto its connection, who is ready too.
    pub(crate) fn add_guest(&self, slot: CouchSlot) {
        self.tell(&ToHost::AddGuest { slot: slot.index(), profile: PlayerProfile::default() });
        self.tell(&ToHost::GuestRequest(slot, RoomRequest::Ready(true)));
    }

    pub(crate) fn request(&self, request: RoomRequest) {
        self.tell(&ToHost::Request(request));
    }

    fn tell(&self, message: &ToHost) {
        self.link.send(Packet::Reliable(encode(message).into())).ok();
    }

    /// Call it after each tick, with its own input and then its guests'. Tells whether the link is
    /// still open.
    pub(crate) fn play(&mut self, last_tick: Tick, inputs: &[Input]) -> bool {
        while let Ok(Some(_)) = self.link.poll() {
            self.acknowledged = last_tick;
        }
        for (recent, &input) in self.recent.iter_mut().zip(inputs) {
            recent.push(input);
            recent.drain(..recent.len().saturating_sub(MAX_INPUTS));
        }
        if last_tick % 2 != self.parity {
            return true;
        }
        let datagram = InputPacket {
            acknowledged: self.acknowledged,
            newest: last_tick + 2,
            inputs: self.recent[0].clone(),
            guests: CouchSlot::GUESTS
                .into_iter()
                .zip(self.recent[1..inputs.len()].to_vec())
                .collect(),
            moves_ahead: Vec::new(),
        };
        self.link.send(Packet::Datagram(datagram.encode().into())).is_ok()
    }

    pub(crate) fn leave(self) {
        self.link.close("left");
    }
}
