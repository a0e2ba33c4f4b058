use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicU32, Ordering};

use iroh::{EndpointId, endpoint::Connection};

use super::*;
use crate::{LinkClosed, LinkError, Network, OTHER_VERSION_REASON, Packet};

/// Long enough for QUIC to probe a few times.
const SILENCE: Duration = Duration::from_secs(3);

async fn endpoint() -> Endpoint {
    Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap()
}

fn player() -> Identity {
    Identity::ephemeral()
}

/// With a request that was signed for the host `signed_for`.
async fn ask_to_join(
    guest: &Endpoint,
    ticket: &Ticket,
    signed_for: EndpointId,
) -> (Connection, JoinResponse) {
    let dialer = &guest.direct;
    let request = JoinRequest::sign(&player(), ticket.room(), dialer.iroh.id(), signed_for);
    let connection = dialer.connect(ticket.address()).await.unwrap();
    let response = dialer.request(&connection, (JOIN, request)).await.unwrap();
    (connection, response)
}

#[tokio::test]
async fn a_request_that_was_made_for_another_host_is_refused() {
    let (host, guest, room) = (endpoint().await, endpoint().await, RoomId::random());
    let joiners = host.listen(&[room], Visibility::Private);
    let (_, response) = ask_to_join(&guest, &host.ticket(room), player().secret().public()).await;
    assert!(matches!(response, JoinResponse::Refused) && joiners.is_empty());
}

#[tokio::test]
async fn a_caller_of_another_version_is_told_so() {
    let (host, guest) = (endpoint().await, endpoint().await);
    let address = host.ticket(RoomId::random()).address();
    let connection = guest.direct.connect(address).await.unwrap();
    let (mut question, mut answer) = connection.open_bi().await.unwrap();
    question.write_all(&[0; 17]).await.unwrap();
    question.finish().unwrap();
    assert_eq!(answer.read_to_end(16).await.unwrap()[0], 0, "a welcome");

    let link = bridge::spawn(connection, MAX_HOST_MESSAGE_BYTES, guest.shutdown.subscribe());
    assert_eq!(link.ended().await, LinkClosed::Deliberately(OTHER_VERSION_REASON.into()));
}

#[tokio::test]
async fn loopback_binds_and_dials_only_this_machine() {
    let guest = endpoint().await;
    let nowhere_local = EndpointAddr::new(Identity::ephemeral().secret().public());
    let refusal =
        guest.connect(&Ticket::new(&nowhere_local, RoomId::random()), &player()).await.unwrap_err();
    assert_eq!(refusal, ConnectError::OutOfReach(Network::Loopback));
    assert!(guest.direct.iroh.bound_sockets().iter().all(|socket| socket.ip().is_loopback()));
}

/// An address that leads to `host`, until the caller has sent it this many packets.
fn line_that_dies(host: SocketAddr, packets: usize) -> SocketAddr {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(5))).unwrap();
    let address = socket.local_addr().unwrap();
    std::thread::spawn(move || {
        let (mut caller, mut passed, mut buffer) = (host, 0, [0; 2048]);
        while let Ok((length, from)) = socket.recv_from(&mut buffer) {
            if from != host {
                (caller, passed) = (from, passed + 1);
            }
            if passed <= packets {
                socket.send_to(&buffer[..length], if from == host { caller } else { host }).ok();
            }
        }
    });
    address
}

#[tokio::test]
async fn a_caller_who_falls_silent_at_any_packet_makes_nothing_panic() {
    static PANICS: AtomicU32 = AtomicU32::new(0);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_ours = std::thread::current().name() == Some("network");
        PANICS.fetch_add(is_ours.into(), Ordering::Relaxed);
        report(panic);
    }));
    let (host, room) = (endpoint().await, RoomId::random());
    let (joiners, address) =
        (host.listen(&[room], Visibility::Private), host.ticket(room).address());
    let call = async |packets| {
        let line = line_that_dies(*address.ip_addrs().next().unwrap(), packets);
        let ticket = Ticket::new(&EndpointAddr::new(address.id).with_ip_addr(line), room);
        let guest = endpoint().await;
        let player = player();
        tokio::join!(timeout(SILENCE, guest.connect(&ticket, &player)), tokio::time::sleep(SILENCE))
    };
    futures_util::future::join_all((1..=12).map(call)).await;
    assert!(!joiners.is_empty() && joiners.len() < 12, "{} got in", joiners.len());
    assert_eq!(PANICS.load(Ordering::Relaxed), 0);
}

#[tokio::test]
async fn packets_cross_with_each_tick_and_when_ticks_have_stopped() {
    let (host, guest, room) = (endpoint().await, endpoint().await, RoomId::random());
    let joiners = host.listen(&[room], Visibility::Private);
    let far = guest.connect(&host.ticket(room), &player()).await.unwrap().link;
    let mut near = joiners.recv_async().await.unwrap().link;
    let word = || Packet::Reliable("word".into());
    for _ in 0..3 {
        far.send(word()).unwrap();
        while host.run_tick(async { near.poll().unwrap() }).await.is_none() {}
        host.run_tick(async { near.send(word()).unwrap() }).await;
        assert_eq!(far.incoming.next_message().await.unwrap(), "word");
    }
    far.send(word()).unwrap();
    assert_eq!(near.incoming.next_message().await.unwrap(), "word");
}

#[tokio::test]
async fn a_malformed_stream_ends_only_its_own_link() {
    let (host, guest) = (endpoint().await, endpoint().await);
    let room = RoomId::random();
    let (joiners, ticket) = (host.listen(&[room], Visibility::Private), host.ticket(room));
    let too_long = LinkError::MessageTooLarge { bytes: 4_294_967_295, limit: 4096 };
    for (sent, expected) in [
        (&b"\x01\xff\xff\xff\xff"[..], LinkClosed::Lost(too_long)),
        (b"\x09\0\0\0\0", LinkClosed::Lost(LinkError::UnknownFrame(9))),
        (b"\x01\x05\0\0\0ab", LinkClosed::Lost(LinkError::StreamCutOff)),
        (b"\x02\x03\0\0\0bye", LinkClosed::Deliberately("bye".into())),
        (b"\x03\x04\0\0\0\x06\x02\x1bc", LinkClosed::Lost(LinkError::Other("c".into()))),
    ] {
        let (connection, _) = ask_to_join(&guest, &ticket, ticket.address().id).await;
        let mut stream = connection.open_uni().await.unwrap();
        stream.write_all(sent).await.unwrap();
        stream.finish().unwrap();

        let link = joiners.recv_async().await.unwrap().link;
        assert_eq!(link.ended().await, expected);
    }
}
