use std::pin::pin;

use futures_util::StreamExt;

use super::*;
use crate::messages::{HOSTS, LIST_HOSTS, LIST_ROOMS, ROOMS};
use crate::{CodeLookupError, Invite, scanner::RoomScanner};
use bankshot_link::{Endpoint, Identity};

async fn start(options: NetOptions) -> Discovery {
    Discovery::start(&Endpoint::bind(&Identity::ephemeral(), &options).await.unwrap())
}

async fn endpoint() -> Discovery {
    start(Network::Loopback.into()).await
}

fn publish(
    host: &Discovery,
    room: RoomId,
    visibility: Visibility,
    chosen_code: Option<RoomCode>,
) -> (RoomPublisher, Publication) {
    let publication = Publication { chosen_code, ..Publication::new(host, room, visibility, None) };
    (RoomPublisher::start(host, &publication), publication)
}

/// What a member of `first`'s room publishes on taking it over.
fn take_over(host: &Discovery, first: &Publication) -> (RoomPublisher, Publication) {
    let (room, credentials) =
        (first.room.widened(first.visibility), first.credentials.borrow().clone());
    let publication = Publication {
        generation: 1,
        inherited: Ticket::from_bytes(&credentials.first_ticket).ok(),
        credentials: watch::Sender::new(credentials),
        ..Publication::new(host, room, first.visibility, None)
    };
    (RoomPublisher::start(host, &publication), publication)
}

#[tokio::test]
async fn the_first_hosts_code_and_ticket_lead_to_a_member_who_never_learns_them() {
    let (first, second, newcomer) = (endpoint().await, endpoint().await, endpoint().await);
    let (room, chosen) = (
        RoomId::random(),
        RoomCode::chosen(&format!("f{}", u32::from_le_bytes(random_bytes()) | 1 << 31)).ok(),
    );
    let opened = publish(&first, room, Visibility::Public, chosen);
    let (code, ticket) = (code_of(&opened).await, first.endpoint().ticket(room));
    let (publisher, publication) = opened;
    drop(publisher);
    first.endpoint().close().await;

    let shared_id = room.widened(Visibility::Public);
    let told = bankshot_link::transport::encode(&*publication.credentials.borrow());
    assert!(!told.windows(16).any(|bytes| bytes == room.as_bytes()));
    let _arrivals = second.listen(&[shared_id], Visibility::Public);
    let taken_over = take_over(&second, &publication);
    assert_ne!(code_of(&taken_over).await, code);
    assert_eq!(newcomer.resolve(&Invite::Code(code)).await, Ok(ticket.clone()));
    let (_, reached) = newcomer.join(&ticket, &Identity::ephemeral()).await.unwrap();
    assert_eq!(reached, second.endpoint().ticket(shared_id));
}

#[tokio::test]
async fn someone_who_only_holds_the_ticket_cannot_draw_newcomers_to_themselves() {
    let (first, impostor, newcomer) = (endpoint().await, endpoint().await, endpoint().await);
    let room = RoomId::random();
    let ticket = first.endpoint().ticket(room);
    first.endpoint().close().await;

    let arrivals = impostor.listen(&[room], Visibility::Private);
    let posing = Publication {
        generation: 9,
        ..Publication::new(&impostor, room, Visibility::Private, None)
    };
    let _posing = RoomPublisher::start(&impostor, &posing);
    let outcome = newcomer.join(&ticket, &Identity::ephemeral()).await;
    assert_eq!(outcome.err(), Some(bankshot_link::ConnectError::Unreachable));
    assert!(arrivals.is_empty());
}

async fn code_of((_, publication): &(RoomPublisher, Publication)) -> RoomCode {
    let mut invite = publication.invite.subscribe();
    invite.wait_for(|invite| invite.is_ready).await.unwrap().code.clone().unwrap()
}

#[tokio::test]
async fn a_code_gives_the_ticket_for_as_long_as_its_room_is_published() {
    let (host, guest, room) = (endpoint().await, endpoint().await, RoomId::random());
    let publisher = publish(&host, room, Visibility::Private, None);
    let code = code_of(&publisher).await;
    let heard = Invite::find(&code.to_string().to_lowercase()).unwrap();
    assert_eq!(guest.resolve(&heard).await, Ok(host.endpoint().ticket(room)));

    drop(publisher);
    assert_eq!(guest.resolve(&heard).await, Err(CodeLookupError::NotFound(code)));
}

#[tokio::test]
async fn a_public_room_is_listed_until_its_host_stops_answering() {
    let (host, room) = (endpoint().await, RoomId::random());
    let publisher = publish(&host, room, Visibility::Public, None);
    let ticket = host.endpoint().ticket(room.widened(Visibility::Public));
    let peers = vec![host.endpoint().ticket(room)];
    let scanner =
        RoomScanner::start(&start(NetOptions { peers, ..Network::Loopback.into() }).await);
    let shows = async |name: Option<&str>| {
        let ours = || scanner.rooms().into_iter().find(|room| room.ticket == ticket);
        while ours().map(|room| room.summary.name).as_deref() != name {
            sleep(Duration::from_millis(20)).await;
        }
    };
    // It only keeps a broken test from hanging.
    let limit = Duration::from_secs(30);
    for name in ["lobby", "match"] {
        let summary = serde_json::json!({
            "name": name, "mode": "", "mode_name": "", "map": "", "map_name": "",
            "people": 1, "seats": 2, "phase": "play", "version": "",
        });
        publisher.0.describe(summary.to_string().into_bytes());
        tokio::time::timeout(limit, shows(Some(name))).await.unwrap();
    }
    host.endpoint().close().await;
    tokio::time::timeout(limit, shows(None)).await.unwrap();
}

#[tokio::test]
async fn someone_who_knows_a_generated_code_cannot_pose_as_its_host() {
    let (host, impostor, guest) = (endpoint().await, endpoint().await, endpoint().await);
    let room = RoomId::random();
    let code = RoomCode::generate(&host.endpoint().ticket(room));
    let posing = publish(&impostor, room, Visibility::Private, Some(code.clone()));
    let outcome = guest.resolve(&Invite::Code(code_of(&posing).await)).await;
    assert_eq!(outcome, Err(CodeLookupError::Impostor(code)));
}

#[tokio::test]
async fn the_public_key_of_a_code_earns_no_ticket() {
    let (host, guest, room) = (endpoint().await, endpoint().await, RoomId::random());
    let publisher = publish(&host, room, Visibility::Private, None);
    let key = code_of(&publisher).await.derive_keys().secret.public();
    let mut answers =
        pin!(rendezvous::ask(guest.endpoint().direct(), key, Duration::from_secs(30)));
    let answer = answers.next().await.unwrap();
    assert!(!answer.windows(16).any(|bytes| bytes == room.as_bytes()));
}

#[tokio::test]
async fn a_stranger_is_told_of_no_local_or_private_room() {
    let (host, guest) = (endpoint().await, endpoint().await);
    let publishers = [Visibility::Private, Visibility::Local]
        .map(|visibility| publish(&host, RoomId::random(), visibility, None));
    publishers.iter().for_each(|publisher| publisher.0.describe(b"a room".to_vec()));

    let dialer = guest.endpoint().direct();
    let address = host.endpoint().ticket(RoomId::random()).address();
    for (kind, token) in [(LIST_ROOMS, None), (LIST_ROOMS, Some([0_u8; 16])), (LIST_HOSTS, None)] {
        let connection = dialer.connect(address.clone()).await.unwrap();
        let kind_and_length = dialer.request::<(u8, usize)>(&connection, (kind, token)).await;
        assert_eq!(kind_and_length, Ok((if kind == LIST_ROOMS { ROOMS } else { HOSTS }, 0)));
    }
}

#[test]
fn a_relay_is_waited_for_only_where_there_is_one() {
    let after = |network: Network, seconds| {
        reachability(&network.into(), false, Duration::from_secs(seconds))
    };
    assert_eq!(after(Network::Internet, 9), Reachability::Connecting);
    assert_eq!(after(Network::Internet, 10), Reachability::NoRelay);
    assert_eq!(after(Network::Lan, 0), Reachability::LocalNetwork);
    assert_eq!(after(Network::Loopback, 0), Reachability::ThisMachine);
}
