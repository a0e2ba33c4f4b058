//! The fuzz target for what strangers say while rooms are found and joined.

use bankshot_link::{RoomId, Ticket, transport::encode};
use iroh::{EndpointAddr, SecretKey};

use crate::credentials::{RoomAnnouncement, RoomCredentials};
use crate::messages::{HOSTS, LIST_ROOMS, ListedRoom, ROOMS};
use crate::public_hosts::{HostAnnouncement, PublicHosts};
use crate::{mdns, shortcut};

const NOW: u64 = 1_000_000;

/// Reads the bytes as each kind of message. It panics on a finding.
pub fn discovery(bytes: &[u8]) {
    bankshot_link::fuzzing::run(bytes);
    if let Ok((ROOMS, rooms)) = postcard::from_bytes::<(u8, Vec<ListedRoom>)>(bytes) {
        for room in rooms {
            _ = Ticket::from_bytes(&room.ticket);
        }
    }
    let (_, listed): (u8, Vec<_>) = postcard::from_bytes(bytes).unwrap_or_default();
    let mut hosts = PublicHosts::default();
    for announcement in listed.into_iter().chain(postcard::from_bytes(bytes)) {
        hosts.insert(announcement, NOW);
    }
    assert!(hosts.tickets(NOW).iter().all(|it| *it == ticket()), "a forgery was believed");

    _ = RoomCredentials::from_bytes(bytes, ticket().room());
    if let Ok(announcement) = postcard::from_bytes::<RoomAnnouncement>(bytes) {
        assert!(announcement.check_as_newcomer(&ticket()).is_none(), "a forgery was believed");
    }

    _ = mdns::key_in(&String::from_utf8_lossy(bytes));
    assert!(shortcut::read(bytes, secret().public()).is_none(), "a forgery was believed");
}

pub fn samples() -> Vec<Vec<u8>> {
    let announcement = HostAnnouncement::sign(&ticket(), NOW, &secret());
    let room = ListedRoom { ticket: ticket().to_bytes(), summary: b"{}".into() };
    let name = data_encoding::BASE32_DNSSEC.encode(secret().public().as_bytes());
    let own = [
        encode(&(LIST_ROOMS, Some([3_u8; 16]))),
        encode(&announcement),
        encode(&(HOSTS, vec![announcement; 2])),
        encode(&(ROOMS, vec![room])),
        format!("{name}._bankshot._udp.local.").into_bytes(),
    ];
    own.into_iter().chain(bankshot_link::fuzzing::samples()).collect()
}

fn secret() -> SecretKey {
    SecretKey::from_bytes(&[1; 32])
}

fn ticket() -> Ticket {
    Ticket::new(&EndpointAddr::new(secret().public()), RoomId::from_bytes([2; 16]))
}
