//! Well-formed inputs for each target to start from.

use bankshot_content::Id;
use bankshot_link::{Endpoint, Identity, Network, Packet, RoomId};
use bankshot_rules::{
    Angle, CouchSlot, Input, MoveStick, PlayerId, PlayerProfile, RoomRequest, SettingChange, Team,
};
use bankshot_wire::{InputPacket, ToHost, encode};

use crate::{block_on, connect, hello, open_room};

const GUEST: CouchSlot = CouchSlot::GUESTS[0];

pub struct FuzzTarget {
    pub name: &'static str,
    pub run: fn(&[u8]),
    pub samples: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [FuzzTarget; 10] = [
    FuzzTarget {
        name: "decoders",
        run: crate::decoders,
        samples: || [to_host(), to_client()].concat(),
    },
    FuzzTarget { name: "to-host", run: crate::to_host, samples: to_host },
    FuzzTarget { name: "to-client", run: crate::to_client, samples: to_client },
    FuzzTarget { name: "ticket", run: crate::ticket, samples: tickets },
    FuzzTarget { name: "replay", run: crate::replay, samples: crate::replays::samples },
    FuzzTarget { name: "content", run: crate::content, samples: crate::content::samples },
    FuzzTarget {
        name: "discovery",
        run: crate::discovery,
        samples: bankshot_discovery::fuzzing::samples,
    },
    FuzzTarget { name: "files", run: crate::files, samples: files },
    FuzzTarget {
        name: "share-code",
        run: crate::share_code,
        samples: crate::sharing::code_samples,
    },
    FuzzTarget { name: "zip", run: crate::zip, samples: crate::sharing::zip_samples },
];

fn files() -> Vec<Vec<u8>> {
    let summary = r#"{"name":"Den","mode":"duel","mode_name":"Duel","map":"cell","map_name":"Cell",
        "people":1,"seats":2,"phase":"play","version":"0.1.0"}"#;
    let samples = [
        include_str!("../../../app/fixtures/0.1/settings.toml"),
        include_str!("../../../app/fixtures/0.1/best-scores.toml"),
        include_str!("../../../app/packaging/host.toml"),
        summary,
        "https://example.org/play/",
        "the host sent a message that cannot be read: it is cut short",
    ];
    samples.map(Vec::from).into()
}

fn script(packets: impl IntoIterator<Item = (u16, Packet)>) -> Vec<u8> {
    let framed = |(sender, packet): (u16, Packet)| {
        let is_reliable = matches!(packet, Packet::Reliable(_));
        let (Packet::Reliable(bytes) | Packet::Datagram(bytes)) = packet;
        let header = (bytes.len() as u16) << 3 | sender << 1 | u16::from(is_reliable);
        [&header.to_le_bytes()[..], &bytes].concat()
    };
    packets.into_iter().flat_map(framed).collect()
}

fn message(message: ToHost) -> Packet {
    Packet::Reliable(encode(&message).into())
}

fn add_guest() -> ToHost {
    ToHost::AddGuest { slot: GUEST.index(), profile: PlayerProfile::default() }
}

fn firing(tick: u64) -> Packet {
    let input = Input {
        movement: MoveStick { x: 9, y: -9 },
        aim: Angle(60_000),
        fire_pressed: true,
        fire_held: true,
        ..Input::default()
    };
    Packet::Datagram(
        InputPacket {
            acknowledged: tick.saturating_sub(2),
            newest: tick + 3,
            inputs: vec![input; 4],
            guests: vec![(GUEST, vec![input; 2])],
            moves_ahead: vec![bankshot_rules::PerSlot([input.movement; 4]); 2],
        }
        .encode()
        .into(),
    )
}

fn to_host() -> Vec<Vec<u8>> {
    let requests = [
        RoomRequest::Profile(PlayerProfile {
            name: "Ada".to_owned(),
            appearance: "classic".to_owned(),
            palette: "aqua".to_owned(),
        }),
        RoomRequest::Set(SettingChange::Mode(Id::new(5))),
        RoomRequest::Set(SettingChange::DurationSeconds(1)),
        RoomRequest::JoinTeam(Team::Second),
        RoomRequest::AddBot,
        RoomRequest::RemoveBot(PlayerId(0)),
        RoomRequest::Watch(false),
        RoomRequest::Lock(false),
        RoomRequest::VoteKick(Some(PlayerId(3))),
        RoomRequest::ReplaceInvite(7),
        RoomRequest::Ready(true),
        RoomRequest::Start,
    ];
    let closing = [
        RoomRequest::SkipFinalShot,
        RoomRequest::Vote(0),
        RoomRequest::Kick(PlayerId(3)),
        RoomRequest::Ban(PlayerId(4)),
        RoomRequest::Unban([2; 8]),
        RoomRequest::EndMatch,
        RoomRequest::PassControls(PlayerId(3)),
    ];
    let ask = |request| (0, message(ToHost::Request(request)));
    let others = [
        (3, hello()),
        (1, message(ToHost::Chat { text: "gg".to_owned(), is_for_team: true })),
        (2, message(ToHost::Address(vec![1]))),
        (1, message(ToHost::Offer(crate::sharing::bundle_sample()))),
        (0, message(ToHost::AddContent(crate::sharing::bundle_sample()))),
        (1, message(add_guest())),
        (1, message(ToHost::GuestRequest(GUEST, RoomRequest::StepAway))),
    ];
    let play = (14..38).map(|step| (step as u16 % 3, firing(3 * step)));
    vec![
        script(others.clone()),
        script(requests.map(ask).into_iter().chain(others).chain(play).chain(closing.map(ask))),
    ]
}

/// What a real room says to its successor during a short match.
fn to_client() -> Vec<Vec<u8>> {
    let mut heard = block_on(async {
        let (room, mut heard) = (open_room(), Vec::new());
        let mut link = connect(&room, 0).await;
        let requests = [RoomRequest::Set(SettingChange::DurationSeconds(1)), RoomRequest::Start]
            .map(ToHost::Request);
        let opening = [
            add_guest(),
            ToHost::Address(vec![1]),
            ToHost::Chat { text: "hi".to_owned(), is_for_team: false },
        ]
        .into_iter()
        .chain(requests);
        [hello()]
            .into_iter()
            .chain(opening.map(message))
            .for_each(|packet| link.send(packet).unwrap());
        for tick in 0..90 {
            link.send(firing(tick)).unwrap();
            room.tick().await.unwrap();
            heard.extend(
                std::iter::from_fn(|| link.poll().unwrap()).map(|packet| (tick as u16 % 4, packet)),
            );
        }
        heard
    });
    // The greeting and the content, which the target gives the client itself.
    heard.drain(..2);
    [8, 24, heard.len()].map(|count| script(heard[..count].to_vec())).into()
}

fn tickets() -> Vec<Vec<u8>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let ticket = runtime.block_on(async {
        let endpoint =
            Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap();
        let ticket = endpoint.ticket(RoomId::from_bytes([7; 16]));
        endpoint.close().await;
        ticket
    });
    vec![
        ticket.to_bytes(),
        ticket.link().into(),
        format!("Join me: \"{ticket}\" or 7K3M-9QXA").into(),
    ]
}
