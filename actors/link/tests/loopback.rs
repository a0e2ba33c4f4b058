//! Real iroh endpoints, on this machine's loopback interface.
#![cfg(feature = "iroh")]

use std::{net::UdpSocket, thread, time::Duration};

use bankshot_link::{
    BindError, ConnectError, Endpoint, Identity, IncomingLink, Link, LinkClosed, LinkError,
    MAX_DATAGRAM_BYTES, MAX_HOST_MESSAGE_BYTES, MAX_JOINER_MESSAGE_BYTES, NetOptions, Network,
    Packet, PathKind, RoomId, Ticket, Visibility,
};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};

/// Only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(30);
const ROOM: RoomId = RoomId::from_bytes([1; 16]);

async fn endpoint() -> Endpoint {
    Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap()
}

fn player() -> Identity {
    Identity::from_secret(&[2; 32])
}

async fn connect(from: &Endpoint, ticket: &Ticket) -> Result<Link, ConnectError> {
    from.connect(ticket, &player()).await.map(|joined| joined.link)
}

struct Room {
    host: Endpoint,
    guest: Endpoint,
    to_guest: Link,
    to_host: Link,
}

async fn room() -> Room {
    let (host, guest) = (endpoint().await, endpoint().await);
    let joiners = host.listen(&[ROOM], Visibility::Private);
    let pasted = Ticket::find(&host.ticket(ROOM).to_string()).unwrap();
    let to_host = connect(&guest, &pasted).await.unwrap();
    let IncomingLink { key, link: to_guest, .. } = joiners.recv_async().await.unwrap();
    assert_eq!(key, player().key_in(ROOM));
    Room { host, guest, to_guest, to_host }
}

async fn next(link: &mut Link) -> Result<Packet, LinkClosed> {
    let polling = async {
        loop {
            match link.poll().transpose() {
                Some(outcome) => return outcome,
                None => sleep(Duration::from_millis(1)).await,
            }
        }
    };
    timeout(PATIENCE, polling).await.expect("nothing arrived")
}

fn message(length: usize) -> Packet {
    Packet::Reliable((0..length).map(|index| (index % 251) as u8).collect())
}

#[tokio::test]
async fn the_largest_packets_cross_both_ways() {
    let Room { mut to_guest, mut to_host, .. } = room().await;
    let datagram = Packet::Datagram(vec![7; MAX_DATAGRAM_BYTES].into());
    for packet in [datagram.clone(), message(0), message(MAX_JOINER_MESSAGE_BYTES)] {
        to_host.send(packet.clone()).unwrap();
        assert_eq!(next(&mut to_guest).await, Ok(packet));
    }
    for packet in [datagram, message(MAX_HOST_MESSAGE_BYTES)] {
        to_guest.send(packet.clone()).unwrap();
        assert!(next(&mut to_host).await == Ok(packet));
    }
    assert_eq!(to_host.route().path, PathKind::Direct);
    assert!(to_host.route().round_trip > Duration::ZERO);
}

#[tokio::test]
async fn messages_from_another_thread_precede_the_close_even_as_the_host_exits() {
    let Room { host, to_guest, mut to_host, .. } = room().await;
    let sender = thread::spawn(move || {
        (0..500).for_each(|length| to_guest.send(message(length)).unwrap());
        to_guest.close("the room is closed");
    });
    sender.join().unwrap();
    host.close().await;

    for length in 0..500 {
        assert_eq!(next(&mut to_host).await, Ok(message(length)));
    }
    assert_eq!(
        next(&mut to_host).await,
        Err(LinkClosed::Deliberately("the room is closed".into()))
    );
}

#[tokio::test]
async fn a_dropped_link_is_lost_after_what_it_sent() {
    let Room { mut to_guest, to_host, .. } = room().await;
    to_host.send(message(3)).unwrap();
    drop(to_host);
    assert_eq!(next(&mut to_guest).await, Ok(message(3)));
    assert_eq!(next(&mut to_guest).await, Err(LinkClosed::Lost(LinkError::Dropped)));
}

#[tokio::test]
async fn closing_an_endpoint_flushes_and_loses_its_open_links() {
    let Room { guest, mut to_guest, mut to_host, .. } = room().await;
    to_host.send(message(3)).unwrap();
    guest.close().await;
    assert_eq!(next(&mut to_guest).await, Ok(message(3)));
    assert!(matches!(next(&mut to_guest).await, Err(LinkClosed::Lost(_))));
    assert!(matches!(next(&mut to_host).await, Err(LinkClosed::Lost(_))));
}

#[tokio::test]
async fn an_oversized_message_costs_its_sender_the_connection() {
    let (a, b) = (room().await, room().await);
    for (mut sender, mut receiver, limit) in [
        (a.to_host, a.to_guest, MAX_JOINER_MESSAGE_BYTES),
        (b.to_guest, b.to_host, MAX_HOST_MESSAGE_BYTES),
    ] {
        sender.send(message(limit + 1)).unwrap();
        let reason = LinkError::MessageTooLarge { bytes: limit + 1, limit };
        assert_eq!(next(&mut receiver).await, Err(LinkClosed::Lost(reason.clone())));
        assert_eq!(next(&mut sender).await, Err(LinkClosed::Lost(reason)));
    }
}

#[tokio::test]
async fn a_quiet_link_outlasts_the_idle_timeout() {
    let Room { mut to_guest, to_host, .. } = room().await;
    sleep(Duration::from_secs(4)).await;
    to_host.send(message(3)).unwrap();
    assert_eq!(next(&mut to_guest).await, Ok(message(3)));
}

#[tokio::test]
async fn a_frozen_peer_is_noticed() {
    let host = endpoint().await;
    let (joiners, ticket) = (host.listen(&[ROOM], Visibility::Private), host.ticket(ROOM));
    let (freeze, frozen) = flume::bounded::<()>(1);
    let guest = thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let link = runtime.block_on(async {
            let guest =
                Endpoint::bind_here(&Identity::ephemeral(), &Network::Loopback.into()).await;
            let link = connect(&guest.unwrap(), &ticket).await.unwrap();
            frozen.recv_async().await.unwrap();
            link
        });
        // Kept, but no longer driven.
        (runtime, link)
    });
    let mut to_guest = joiners.recv_async().await.unwrap().link;
    freeze.send(()).unwrap();

    let silence = LinkClosed::Lost(LinkError::TimedOut);
    assert_eq!(next(&mut to_guest).await, Err(silence));
    guest.join().unwrap().0.shutdown_background();
}

#[tokio::test]
async fn a_crowd_that_arrives_at_once_all_gets_in() {
    let host = endpoint().await;
    let (joiners, ticket) = (host.listen(&[ROOM], Visibility::Private), host.ticket(ROOM));
    let mut guests = Vec::new();
    for _ in 0..16 {
        guests.push((endpoint().await, ticket.clone()));
    }
    let dialing =
        guests.into_iter().map(|(guest, ticket)| async move { connect(&guest, &ticket).await });
    for link in dialing.collect::<JoinSet<_>>().join_all().await {
        link.unwrap().close("bye");
    }
    for _ in 0..16 {
        let mut link = joiners.recv_async().await.unwrap().link;
        assert_eq!(next(&mut link).await, Err(LinkClosed::Deliberately("bye".into())));
    }
}

#[tokio::test]
async fn each_failure_to_connect_names_its_cause() {
    let (host, guest) = (endpoint().await, endpoint().await);
    let ticket = host.ticket(ROOM);
    assert_eq!(connect(&host, &ticket).await.unwrap_err(), ConnectError::OwnTicket);
    assert_eq!(connect(&guest, &ticket).await.unwrap_err(), ConnectError::Refused);

    drop(host.listen(&[ROOM], Visibility::Private));
    assert_eq!(connect(&guest, &ticket).await.unwrap_err(), ConnectError::Refused);

    let _joiners = host.listen(&[RoomId::random()], Visibility::Private);
    assert_eq!(connect(&guest, &ticket).await.unwrap_err(), ConnectError::NoSuchRoom);

    host.close().await;
    assert_eq!(connect(&guest, &ticket).await.unwrap_err(), ConnectError::Unreachable);
}

#[tokio::test]
async fn a_port_in_use_is_named() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let options = NetOptions { port: Some(port), ..Network::Loopback.into() };
    let error = Endpoint::bind(&Identity::ephemeral(), &options).await.unwrap_err().to_string();
    assert!(error.starts_with(&format!("cannot use UDP port {port}: ")), "{error}");
}

#[tokio::test]
async fn a_relay_must_be_a_web_address() {
    let relay = Some("ftp://127.0.0.1".parse().unwrap());
    let options = NetOptions { relay, ..Network::Loopback.into() };
    let outcome = Endpoint::bind(&Identity::ephemeral(), &options).await;
    assert!(matches!(outcome, Err(BindError::BadRelay(_))));
}

#[tokio::test]
async fn two_endpoints_can_host_each_other_over_several_links_at_once() {
    let (first, second) = (endpoint().await, endpoint().await);
    let rooms = [RoomId::random(), RoomId::random()];
    let mut pairs = Vec::new();
    for (host, guest) in [(&first, &second), (&second, &first)] {
        let arrivals = host.listen(&rooms, Visibility::Private);
        for room in [rooms[0], rooms[1], rooms[1]] {
            let ticket = Ticket::from_bytes(&host.ticket(room).to_bytes()).unwrap();
            let link = connect(guest, &ticket).await.unwrap();
            let arrival = arrivals.recv_async().await.unwrap();
            assert_eq!((arrival.key, arrival.room), (player().key_in(room), room));
            pairs.push((link, arrival.link));
        }
    }
    for (length, (near, far)) in pairs.iter_mut().enumerate() {
        near.send(message(length)).unwrap();
        assert_eq!(next(far).await, Ok(message(length)));
        near.close("done");
    }
}

#[tokio::test]
async fn a_listings_ticket_opens_only_a_room_that_is_listed_as_widely() {
    let (host, guest) = (endpoint().await, endpoint().await);
    for visibility in Visibility::ALL {
        let joiners = host.listen(&[ROOM], visibility);
        for audience in Visibility::ALL {
            let outcome = guest.connect(&host.ticket(ROOM.widened(audience)), &player()).await;
            if audience > visibility {
                assert_eq!(outcome.unwrap_err(), ConnectError::NoSuchRoom);
                continue;
            }
            assert_eq!(outcome.unwrap().visibility, visibility);
            let arrival = joiners.recv_async().await.unwrap();
            assert_eq!((arrival.room, arrival.key), (ROOM, player().key_in(ROOM)));
        }
    }
}

#[tokio::test]
async fn the_key_that_a_host_sees_is_not_one_that_it_could_dial() {
    let (host, guest) = (endpoint().await, endpoint().await);
    let joiners = host.listen(&[ROOM], Visibility::Private);
    let _link = connect(&guest, &host.ticket(ROOM)).await.unwrap();
    let key = joiners.recv_async().await.unwrap().key;
    assert!(key != guest.key() && key != player().key());
}
