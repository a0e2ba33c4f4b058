//! A player inside the test's own process, who can do what a headless one cannot: chat, and use the controls.

use std::time::{Duration, Instant};

use bankshot_client::{Client, Command};
use bankshot_link::{Endpoint, Identity, Link, Network, Packet, Ticket};
use bankshot_rules::{Input, PlayerProfile, Room};
use bankshot_system_tests::process::TIMEOUT;

pub(crate) struct Visitor {
    pub(crate) client: Client,
    link: Link,
    arrived: Instant,
    _endpoint: Endpoint,
}

impl Visitor {
    pub(crate) async fn join(ticket: &str, name: &str) -> Self {
        let identity = Identity::ephemeral();
        let endpoint = Endpoint::bind(&identity, &Network::Loopback.into()).await.unwrap();
        let link = endpoint.connect(&Ticket::find(ticket).unwrap(), &identity).await.unwrap().link;
        let mut client = Client::new(PlayerProfile { name: name.into(), ..Default::default() });
        client.handle_connected(Duration::ZERO);
        let mut visitor = Self { client, link, arrived: Instant::now(), _endpoint: endpoint };
        visitor.until(|_| Some(())).await;
        visitor
    }

    /// Plays until `look` finds something in the room.
    pub(crate) async fn until<T>(&mut self, mut look: impl FnMut(&Room) -> Option<T>) -> T {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            self.update();
            if let Some(found) = self.client.room().and_then(&mut look) {
                return found;
            }
            assert!(Instant::now() < deadline, "it never happened: {:#?}", self.client.room());
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    fn update(&mut self) {
        let now = self.arrived.elapsed();
        while let Some(packet) = self.link.poll().expect("the visitor stays connected") {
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
    }
}
