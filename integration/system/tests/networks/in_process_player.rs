//! A player inside the test's own process, which is far cheaper than a whole game.

use std::time::{Duration, Instant};

use bankshot_client::{Client, Command};
use bankshot_link::{Endpoint, Identity, Link, Network, Packet, Ticket};
use bankshot_rules::{Input, PlayerProfile};

pub(crate) const FRAME: Duration = Duration::from_millis(10);

pub(crate) async fn endpoint() -> Endpoint {
    Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap()
}

pub(crate) struct InProcessPlayer {
    pub(crate) client: Client,
    link: Link,
    arrived: Instant,
}

impl InProcessPlayer {
    pub(crate) async fn join(ticket: &Ticket) -> Self {
        let link = endpoint().await.connect(ticket, &Identity::ephemeral()).await.unwrap().link;
        let mut client = Client::new(PlayerProfile::default());
        client.handle_connected(Duration::ZERO);
        Self { client, link, arrived: Instant::now() }
    }

    /// Plays one frame, and says whether a snapshot came since the last.
    pub(crate) fn update(&mut self) -> bool {
        let (now, mut has_snapshot) = (self.arrived.elapsed(), false);
        while let Some(packet) = self.link.poll().expect("the visitor stays connected") {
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
