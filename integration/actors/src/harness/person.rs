//! A client with no prediction and no delay: its input is always for the very next tick.

use bankshot_host::{IncomingClient, RoomHandle};
use bankshot_link::{Link, LinkClosed, Packet, PeerKey};
use bankshot_rules::{Input, PlayerId, PlayerProfile, RoomRequest, Tick};
use bankshot_wire::{CloseReason, Hello, InputPacket, ToClient, ToHost, encode};

pub type Name = &'static str;

pub struct Person {
    /// Stands for their key.
    pub(super) who: Name,
    pub(super) id: Option<PlayerId>,
    link: Option<Link>,
    /// Sent in every tick. A press is sent once.
    pub input: Input,
    /// Sends nothing, as if frozen.
    pub is_silent: bool,
    /// The chat lines and refusals that it has been sent.
    pub heard: Vec<String>,
    /// How the host ended the link, if it has.
    pub closed: Option<LinkClosed>,
}

/// The key that stands for a name.
pub fn key_of(who: &str) -> PeerKey {
    let mut bytes = [0; 32];
    for (byte, letter) in bytes.iter_mut().zip(who.bytes()) {
        *byte = letter;
    }
    PeerKey::from_bytes(bytes)
}

pub(super) fn hello_of(name: &str) -> Hello {
    let profile = PlayerProfile { name: name.to_owned(), ..PlayerProfile::default() };
    Hello { profile, ..Hello::default() }
}

impl Person {
    pub async fn connect(room: &RoomHandle, who: Name, name: &str) -> Self {
        Self::greeting(room, who, &hello_of(name), false).await
    }

    pub(super) async fn greeting(
        room: &RoomHandle,
        who: Name,
        hello: &Hello,
        is_host: bool,
    ) -> Self {
        let person = Self::open_link(room, who, is_host).await;
        person.send(Packet::Reliable(hello.encode().into()));
        person
    }

    /// Someone who has connected, and said nothing yet.
    pub async fn at_the_door(room: &RoomHandle, who: Name) -> Self {
        Self::open_link(room, who, false).await
    }

    async fn open_link(room: &RoomHandle, who: Name, is_host: bool) -> Self {
        let (link, ours) = Link::pair();
        room.connect(IncomingClient { is_host, ..IncomingClient::remote(key_of(who), link) })
            .await
            .unwrap();
        Self {
            who,
            id: None,
            link: Some(ours),
            input: Input::default(),
            is_silent: false,
            heard: Vec::new(),
            closed: None,
        }
    }

    /// Sends anything at all.
    pub fn send(&self, packet: Packet) {
        self.link.as_ref().and_then(|link| link.send(packet).ok());
    }

    pub fn request(&self, request: &RoomRequest) {
        self.send(Packet::Reliable(encode(&ToHost::Request(request.clone())).into()));
    }

    pub fn say(&self, text: &str) {
        self.chat(text, false);
    }

    pub fn say_to_team(&self, text: &str) {
        self.chat(text, true);
    }

    fn chat(&self, text: &str, is_for_team: bool) {
        let line = ToHost::Chat { text: text.to_owned(), is_for_team };
        self.send(Packet::Reliable(encode(&line).into()));
    }

    /// Drops the link without a goodbye, as a crash does.
    pub fn vanish(&mut self) {
        self.link = None;
    }

    pub(super) fn leave(&mut self) {
        if let Some(link) = self.link.take() {
            link.close("left");
        }
    }

    pub(super) fn send_input(&mut self, last_tick: Tick) {
        if !self.is_silent {
            let inputs = InputPacket {
                acknowledged: last_tick,
                newest: last_tick + 1,
                inputs: vec![self.input],
                ..InputPacket::default()
            };
            self.send(Packet::Datagram(inputs.encode().into()));
        }
        self.input = self.input.without_presses();
    }

    /// The reason that the host gave for closing the link, if it has, as the command line shows it.
    pub fn close_reason(&self) -> Option<String> {
        let Some(LinkClosed::Deliberately(reason)) = &self.closed else { return None };
        Some(CloseReason::decode(reason).to_string())
    }

    /// Reads all that the host has sent.
    pub fn listen(&mut self) {
        while let Some(link) = &mut self.link {
            match link.poll() {
                Ok(None) => break,
                Ok(Some(Packet::Datagram(_))) => {}
                Ok(Some(Packet::Reliable(bytes))) => match ToClient::decode(&bytes).unwrap() {
                    ToClient::Keyframe(keyframe) => self.id = Some(keyframe.you),
                    ToClient::Chat { text, .. } | ToClient::Announcement(text) => {
                        self.heard.push(text)
                    }
                    ToClient::Refusal(refusal) => self.heard.push(refusal.to_string()),
                    _ => {}
                },
                Err(closed) => (self.link, self.closed) = (None, Some(closed)),
            }
        }
    }
}
