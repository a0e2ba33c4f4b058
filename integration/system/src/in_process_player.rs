//! A player inside the test's own process, which is far cheaper than a whole game. It can also do what
//! a headless one cannot: chat, and use the controls.

use std::time::{Duration, Instant};

use bankshot_client::{Client, Command};
use bankshot_link::{Endpoint, Identity, Link, Network, Packet, Ticket};
use bankshot_rules::{Input, PlayerProfile, Room};

use crate::process::TIMEOUT;

pub const FRAME: Duration = Duration::from_millis(10);

pub async fn endpoint() -> Endpoint {
    Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap()
}

pub struct InProcessPlayer {
    pub client: Client,
    link: Link,
    arrived: Instant,
}

impl InProcessPlayer {
    /// Returns once it is connected.
    pub async fn connect(ticket: &Ticket, name: &str) -> Self {
        let link = endpoint().await.connect(ticket, &Identity::ephemeral()).await.unwrap().link;
        let mut client = Client::new(PlayerProfile { name: name.into(), ..Default::default() });
        client.handle_connected(Duration::ZERO);
        Self { client, link, arrived: Instant::now() }
    }

    /// Returns once it is in the room.
    pub async fn join(ticket: &str, name: &str) -> Self {
        let mut player = Self::connect(&Ticket::find(ticket).unwrap(), name).await;
        player.until(|_| Some(())).await;
        player
    }

    /// Plays until `look` finds something in the room.
    pub async fn until<T>(&mut self, mut look: impl FnMut(&Room) -> Option<T>) -> T {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            self.update();
            if let Some(found) = self.client.room().and_then(&mut look) {
                return found;
            }
            assert!(Instant::now() < deadline, "it never happened: {:#?}", self.client.room());
            tokio::time::sleep(FRAME).await;
        }
    }

    /// Plays one frame, and says whether a snapshot came since the last.
    pub fn update(&mut self) -> bool {
        let (now, mut has_snapshot) = (self.arrived.elapsed(), false);
        while let Some(packet) = self.link.poll().expect("the player stays connected") {
            has_snapshot |= matches!(packet, Packet::Datagram(_));
            match packet {
                Packet::Reliable(bytes) => self.client.handle_reliable(&bytes, now),
                Packet::Datagram(bytes) => self.client.handle_datagram(&bytes, now),
            }
        }
        self.client.update(now, Input::default());
        self.client.take_events();
        while let Some(command) = self.client.poll_command() {
            let packet = match command {
                Command::SendReliable(bytes) => Packet::Reliable(bytes.into()),
                Command::SendDatagram(bytes) => Packet::Datagram(bytes.into()),
                _ => continue,
            };
            self.link.send(packet).unwrap();
        }
        has_snapshot
    }
}
