//! The fuzz target for what strangers say while rooms are found, and for key files.

use iroh::{EndpointAddr, SecretKey};

use super::{Announcement, ListedRoom, hosts::Hosts, mdns, shortcut};
use crate::online::identity;
use crate::online::join_request::JoinRequest;
use crate::online::question::{Answer, Question};
use crate::{Identity, RelayCertificate, RoomId, Ticket};

const NOW: u64 = 1_000_000;

/// Reads the bytes as each of them. It panics on a finding.
pub fn discovery(bytes: &[u8]) {
    if let Ok(Question::Join(request)) = postcard::from_bytes(bytes) {
        let key = request.verify(secret().public(), secret().public());
        let is_genuine = key.is_none_or(|key| key == player().key_in(ticket().room()));
        assert!(is_genuine, "a forgery was believed");
    }
    let mut announcements = Vec::from_iter(postcard::from_bytes::<Announcement>(bytes));
    match postcard::from_bytes(bytes) {
        Ok(Answer::Hosts(hosts)) => announcements.extend(hosts),
        Ok(Answer::Rooms(rooms)) => rooms.iter().for_each(|it| _ = Ticket::from_bytes(&it.ticket)),
        _ => {}
    }
    let mut hosts = Hosts::default();
    announcements.into_iter().for_each(|announcement| _ = hosts.insert(announcement, NOW));
    assert!(hosts.tickets(NOW).iter().all(|it| *it == ticket()), "a forgery was believed");

    _ = mdns::key_in(&String::from_utf8_lossy(bytes));
    assert!(shortcut::read(bytes, secret().public()).is_none(), "a forgery was believed");
    _ = identity::read(bytes);
    _ = RelayCertificate::from_pem(bytes);
}

pub fn samples() -> Vec<Vec<u8>> {
    let announcement = Announcement::sign(&ticket(), NOW, &secret());
    let room = ListedRoom { ticket: ticket().to_bytes(), summary: b"{}".into() };
    let request =
        JoinRequest::sign(&player(), ticket().room(), secret().public(), secret().public());
    let encoded = [
        postcard::to_stdvec(&Question::Join(request.into())),
        postcard::to_stdvec(&Question::Rooms(Some([3; 16]))),
        postcard::to_stdvec(&announcement),
        postcard::to_stdvec(&Answer::Hosts(vec![announcement.clone(); 2])),
        postcard::to_stdvec(&Answer::Rooms(vec![room])),
    ];
    let name = data_encoding::BASE32_DNSSEC.encode(secret().public().as_bytes());
    let texts = [format!("{name}._bankshot._udp.local."), "5a".repeat(32)];
    encoded.into_iter().flatten().chain(texts.map(String::into_bytes)).collect()
}

fn player() -> Identity {
    Identity::from_secret(&[4; 32])
}

fn secret() -> SecretKey {
    SecretKey::from_bytes(&[1; 32])
}

fn ticket() -> Ticket {
    Ticket::new(&EndpointAddr::new(secret().public()), RoomId::from_bytes([2; 16]))
}
