use bankshot_actor_tests::harness::{Person, Room};
use bankshot_content::Id;
use bankshot_link::Packet;
use bankshot_rules::{Input, MoveStick, RoomRequest, SettingChange};
use bankshot_wire::{Hello, InputPacket, MAX_INPUTS, PROTOCOL_VERSION, ToHost, encode};

fn reason(person: &Person) -> String {
    person.close_reason().expect("the link was closed on purpose")
}

#[tokio::test]
async fn a_late_greeting_on_an_older_link_does_not_put_its_player_out() {
    let mut room = Room::empty_arena(["Ada"]).await;
    let older = Person::at_the_door(&room.handle, "Bo").await;
    room.join("Bo").await;
    older.send(Packet::Reliable(Hello::default().encode().into()));
    room.tick().await;
    room.person("Bo").listen();
    assert_eq!(room.person("Bo").close_reason(), None);
}

#[tokio::test]
async fn inputs_sent_too_fast_or_too_large_gain_nothing() {
    let mut room = Room::empty_arena(["Ada", "Eve"]).await;
    room.place("Ada", (-11.0, 4.0)).walk("Ada", (1.0, 0.0)).place("Eve", (-11.0, -4.0));
    room.person("Ada").input.fire_held = true;
    room.person("Eve").is_silent = true;
    let greedy = Input {
        movement: MoveStick { x: i8::MAX, y: 0 },
        fire_pressed: true,
        fire_held: true,
        ..Input::default()
    };
    for _ in 0..40 {
        for ahead in [5, 15, 25] {
            let inputs = InputPacket {
                acknowledged: 0,
                newest: room.frame.tick + ahead,
                inputs: vec![greedy; MAX_INPUTS],
                ..InputPacket::default()
            };
            room.person("Eve").send(Packet::Datagram(inputs.encode().into()));
        }
        room.tick().await;
    }
    assert_eq!(room.orb("Eve").position.x, room.orb("Ada").position.x);
    assert_eq!((room.score("Eve").shots, room.score("Ada").shots), (3, 3));
}

#[tokio::test]
async fn a_bad_message_costs_only_its_sender_the_connection() {
    let nan = [
        encode(&ToHost::Request(RoomRequest::Set(SettingChange::DurationSeconds(0))))[..3].to_vec(),
        f32::NAN.to_le_bytes().repeat(2),
    ]
    .concat();
    let ready = Packet::Reliable(encode(&ToHost::Request(RoomRequest::Ready(true))).into());
    let heartbeat = Packet::Datagram(InputPacket::default().encode().into());
    let attacks = [
        (Packet::Reliable(nan.into()), 1, "cannot be read"),
        (Packet::Reliable(vec![0xff; 9].into()), 1, "cannot be read"),
        (Packet::Reliable(Vec::new().into()), 1, "cannot be read"),
        (Packet::Reliable(vec![0; 5000].into()), 1, "limit of 4096 bytes"),
        (Packet::Datagram(f32::NAN.to_le_bytes().repeat(9).into()), 1, "cannot be read"),
        (Packet::Datagram(Vec::new().into()), 1, "cut short"),
        (ready, 200, "limit of 40 requests a second"),
        (heartbeat, 200, "limit of 180 inputs a second"),
    ];
    for (packet, times, expected) in attacks {
        let mut room = Room::empty_arena(["Ada", "Bo", "Eve"]).await;
        for _ in 0..5 {
            for _ in 0..times {
                room.person("Eve").send(packet.clone());
            }
            room.tick().await;
        }
        assert!(
            reason(room.person("Eve")).contains(expected),
            "{expected}: {}",
            reason(room.person("Eve"))
        );
        assert_eq!(room.names(), ["Ada", "Bo"]);
        assert_eq!(room.kill("Ada", "Bo").await.points, 1);
    }
}

#[tokio::test]
async fn ids_that_the_content_lacks_change_nothing() {
    let mut room = Room::with(["Eve"]).lobby().await;
    let before = room.frame.room.settings;
    for setting in [
        SettingChange::Map(Id::new(999).into()),
        SettingChange::Mode(Id::new(999)),
        SettingChange::Weapon(Id::new(999)),
        SettingChange::Skill(Id::new(999)),
    ] {
        room.set(setting).await;
    }
    assert_eq!(room.frame.room.settings, before);
    room.set(SettingChange::DurationSeconds(u32::MAX)).await;
    assert_eq!(room.frame.room.settings.duration_seconds, 86_400);
}

#[tokio::test]
async fn a_spectator_steers_nobody() {
    let mut room = Room::with(["Ada", "Bo", "Eve"]).mode("duel").play().await;
    let before: Vec<_> = room.frame.orbs.iter().map(|orb| orb.position).collect();
    room.walk("Eve", (1.0, 1.0)).person("Eve").input.fire_held = true;
    room.ticks(30).await;
    assert!(
        room.frame.orbs.iter().map(|orb| orb.position).eq(before) && room.launches().is_empty()
    );
}

#[tokio::test]
async fn another_protocol_version_is_told_both_versions() {
    let mut room = Room::with(["Ada"]).lobby().await;
    let mut future = Person::at_the_door(&room.handle, "Future").await;
    future.send(Packet::Datagram(vec![0xff; 3].into()));
    future.send(Packet::Reliable(encode(&(*b"bankshot", 77_u32, "9.1.0", [1.5_f32; 4])).into()));
    room.tick().await;
    future.listen();
    let ours = format!("{} (protocol {PROTOCOL_VERSION})", env!("CARGO_PKG_VERSION"));
    assert!(reason(&future).contains(&ours) && reason(&future).contains("9.1.0 (protocol 77)"));
}

#[tokio::test]
async fn strangers_who_never_say_hello_cannot_keep_a_player_out() {
    let mut room = Room::with(["Ada"]).lobby().await;
    let mut strangers = Vec::new();
    for _ in 0..100 {
        strangers.push(Person::at_the_door(&room.handle, "Stranger").await);
    }
    room.join("Bo").await;
    assert_eq!(room.names(), ["Ada", "Bo"]);
    room.ticks(181).await;
    strangers.iter_mut().for_each(Person::listen);
    assert!(strangers.iter().all(|stranger| stranger.closed.is_some()));
}
