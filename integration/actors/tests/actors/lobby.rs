//! Nobody can keep a room from playing by doing nothing.

use bankshot_actor_tests::harness::{Name, Room};
use bankshot_actor_tests::{block_on, on_every_core};
use bankshot_host::{DedicatedConfig, RoomConfig};
use bankshot_rules::{Phase, RoomRequest, SettingChange, Team};
use fastrand::Rng;

const SECOND: u32 = 60;
const OTHERS: [Name; 12] = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"];

#[tokio::test]
async fn the_controls_go_from_an_idler_to_someone_who_plays() {
    let mut room = Room::with(["Ada", "Bo"]).bots(&["easy"]).lobby().await;
    assert_eq!(room.leader(), Some("Ada"));
    room.request("Bo", RoomRequest::Ready(true)).await;
    room.until_phase(Phase::Countdown).await;
    assert_eq!(room.leader(), Some("Bo"));
    room.request("Ada", RoomRequest::Watch(false)).await;
    assert_eq!((room.member("Ada").is_seated, room.leader()), (true, Some("Bo")));
}

#[tokio::test]
async fn those_who_are_ready_start_without_the_idlers_who_keep_coming() {
    for bots in [&["easy"][..], &[]] {
        let builder = Room::with(["Ada", "A"]).bots(bots);
        let mut room = builder.lobby_with(|config| config.has_leader = false).await;
        room.request("Ada", RoomRequest::Ready(true)).await;
        room.ticks(60 * SECOND).await;
        room.join("B").await;
        assert!(room.until_phase(Phase::Countdown).await <= 30 * SECOND);
        let seated: Vec<_> = room.frame.room.seated().map(|it| it.bot.is_some()).collect();
        assert_eq!((seated.len(), seated.contains(&true)), (2, true), "Ada plays a bot");
    }
}

#[tokio::test]
async fn no_timer_runs_for_a_guest_unless_they_alone_hold_the_lobby_up() {
    let mut room = Room::with([]).lobby_with(|config| config.min_people = 1).await;
    room.join_as_host("Host").await;
    room.join("Ada").await;
    room.join("Bo").await;
    room.request("Bo", RoomRequest::Ready(true)).await;
    room.person("Ada").say("one moment");
    room.ticks(300 * SECOND).await;
    assert!(room.member("Ada").is_seated && room.member("Ada").unready_until.is_none());

    room.request("Host", RoomRequest::Ready(true)).await;
    assert_eq!(room.until_phase(Phase::Countdown).await, 90 * SECOND);
    assert!(!room.member("Ada").is_seated);
    room.until_phase(Phase::Play).await;
    room.request("Ada", RoomRequest::Watch(false)).await;
    room.until(|room| room.orb("Ada").is_alive()).await;
}

#[tokio::test]
async fn two_who_are_ready_wait_for_an_unready_host_only_while_it_does_something() {
    let mut room = Room::with([]).lobby_with(|config| config.min_people = 1).await;
    room.join_as_host("Host").await;
    for name in ["Ada", "Bo"] {
        room.join(name).await;
        room.request(name, RoomRequest::Ready(true)).await;
    }
    room.ticks(200 * SECOND).await;
    assert!(room.member("Host").unready_until.is_some(), "the host is warned");
    room.person("Host").say("waiting for Cy");
    assert_eq!(room.until_phase(Phase::Countdown).await, 270 * SECOND + 1);
    assert_eq!((room.member("Host").is_seated, room.leader()), (false, Some("Ada")));
}

#[tokio::test]
async fn only_the_seated_are_waited_for_in_the_vote() {
    let mut room = Room::with(["Ada", "Bo", "Cy"])
        .mode("duel")
        .set(SettingChange::DurationSeconds(1))
        .play()
        .await;
    room.until_phase(Phase::Results).await;
    room.request("Ada", RoomRequest::Vote(0)).await;
    room.request("Bo", RoomRequest::Vote(0)).await;
    assert_eq!(room.until_phase(Phase::Lobby).await, SECOND * 3 / 2);
}

#[tokio::test]
async fn a_rotation_is_played_as_written_and_a_rematch_does_not_move_it() {
    let written = ["crossfire", "pinwheel", "crossfire", "foundry"];
    let builder = Room::with(["Ada"]).map("crossfire").set(SettingChange::DurationSeconds(1));
    let mut room = builder
        .lobby_with(|config| {
            config.rotation = written.map(|id| config.content.maps.find(id).unwrap().into()).into()
        })
        .await;
    let mut played = Vec::new();
    // Nobody votes, or the vote is for the next map; but the third match is played again.
    for vote in [None, Some(1), Some(0), Some(1), None, None, None] {
        played.push(room.frame.stage.map().id().to_owned());
        room.request("Ada", RoomRequest::Start).await;
        room.until_phase(Phase::Results).await;
        if let Some(vote) = vote {
            room.request("Ada", RoomRequest::Vote(vote)).await;
        }
        room.until_phase(Phase::Lobby).await;
    }
    assert_eq!(
        played,
        ["crossfire", "pinwheel", "crossfire", "crossfire", "foundry", "crossfire", "pinwheel"]
    );
}

#[tokio::test]
async fn a_map_that_a_rotation_has_twice_running_is_played_twice_with_or_without_a_vote() {
    let written = ["crossfire", "crossfire", "foundry"];
    for votes in [false, true] {
        let builder = Room::with(["Ada"]).map("crossfire").set(SettingChange::DurationSeconds(1));
        let find = |config: &RoomConfig| written.map(|id| config.content.maps.find(id).unwrap());
        let mut room = builder
            .lobby_with(|config| config.rotation = find(config).map(Into::into).into())
            .await;
        for map in written.iter().chain(&written) {
            assert_eq!(room.frame.stage.map().id(), *map);
            room.request("Ada", RoomRequest::Start).await;
            room.until_phase(Phase::Results).await;
            let (ballot, next) = (&room.frame.room.ballot, room.frame.room.next_in_rotation());
            let choice = ballot.iter().position(|&map| Some(map) == next).unwrap() as u8;
            if votes {
                room.request("Ada", RoomRequest::Vote(choice)).await;
            }
            room.until_phase(Phase::Lobby).await;
        }
    }
}

/// Something that a visitor might do, or not. None of them ever readies after the willing have come.
async fn act_at_random(room: &mut Room, present: &mut Vec<Name>, may_ready: bool, rng: &mut Rng) {
    let name = OTHERS[rng.usize(..OTHERS.len())];
    if !present.contains(&name) || room.person(name).closed.is_some() {
        present.push(name);
        return room.join(name).await;
    }
    let content = room.content();
    let anyone = rng.choice(&room.frame.room.members).map(|member| member.id).unwrap_or_default();
    let request = match rng.u8(..13) {
        0 | 1 => {
            present.retain(|other| *other != name);
            return if rng.bool() { room.leave(name).await } else { room.person(name).vanish() };
        }
        2 => RoomRequest::Set(SettingChange::Mode(
            rng.choice(Vec::from_iter(content.modes.ids())).unwrap(),
        )),
        3 => RoomRequest::Set(SettingChange::Map(
            rng.choice(Vec::from_iter(content.maps.ids())).unwrap().into(),
        )),
        4 => RoomRequest::Vote(rng.u8(..3)),
        5 => RoomRequest::Watch(rng.bool()),
        6 => RoomRequest::JoinTeam(Team::BOTH[rng.usize(..2)]),
        7 => RoomRequest::PassControls(anyone),
        8 => RoomRequest::AddBot,
        9 => RoomRequest::RemoveBot(anyone),
        10 if may_ready => RoomRequest::VoteKick(Some(anyone)),
        11 if may_ready => RoomRequest::Start,
        _ => RoomRequest::Ready(may_ready && rng.bool()),
    };
    room.request(name, request).await;
}

/// Comes in, asks for a seat, readies and votes, as far as that is yet to be done.
async fn be_willing(room: &mut Room, name: Name, has_come: bool) {
    if !has_come || room.person(name).closed.is_some() {
        return room.join(name).await;
    }
    let me = room.member(name).clone();
    match room.phase() {
        _ if me.wants_to_watch => room.request(name, RoomRequest::Watch(false)).await,
        Phase::Lobby if !me.is_ready => room.request(name, RoomRequest::Ready(true)).await,
        Phase::Results if me.vote.is_none() => room.request(name, RoomRequest::Vote(0)).await,
        _ => {}
    }
}

/// The seconds of lobby that pass until the two play in one match.
async fn wait_of_two_willing_players(seed: u64) -> u32 {
    let mut rng = Rng::with_seed(seed);
    let builder = Room::with([]).mode(["duel", "deathmatch", "team-deathmatch"][rng.usize(..3)]);
    let (has_host, has_leader) = (rng.u8(..3) == 0, rng.bool());
    let mut room = builder
        .bots(&["easy"; 2][..rng.usize(..3)])
        .lobby_with(|config| {
            config.min_people = 1;
            config.has_leader = has_leader || has_host;
            config.dedicated = (!has_host).then(DedicatedConfig::default);
        })
        .await;
    if has_host {
        room.join_as_host("Idle host").await;
    }
    let mut present = Vec::new();
    for _ in 0..rng.u32(..60) {
        act_at_random(&mut room, &mut present, true, &mut rng).await;
        room.ticks(rng.u32(..SECOND)).await;
    }
    for name in present.clone() {
        room.request(name, RoomRequest::Ready(false)).await;
    }

    let mut lobby_seconds = 0;
    for second in 0..1500 {
        for name in ["Ada", "Bo"] {
            be_willing(&mut room, name, second > 0).await;
        }
        let plays = |name| room.frame.room.seated().any(|member| member.name == name);
        match room.phase() {
            Phase::Play if plays("Ada") && plays("Bo") => return lobby_seconds,
            Phase::Lobby => lobby_seconds += 1,
            _ => {}
        }
        if rng.u8(..10) == 0 {
            act_at_random(&mut room, &mut present, false, &mut rng).await;
        }
        room.ticks(SECOND).await;
    }
    panic!("in seed {seed} they never played: {:#?}", room.frame.room);
}

#[test]
fn whatever_others_do_two_willing_players_get_to_play() {
    let waits = on_every_core(0..48, |seed| block_on(wait_of_two_willing_players(seed)));
    // Some must have had to wait for idlers, and some for an idle host, or this would show nothing.
    assert!(
        waits.iter().any(|wait| (80..100).contains(wait)) && waits.iter().any(|&wait| wait > 250),
        "{waits:?}"
    );
    assert!(waits.iter().all(|&wait| wait < 600), "{waits:?}");
}

#[tokio::test]
async fn stepping_through_the_modes_and_back_changes_nothing() {
    let mut room = Room::with(["Ada"]).map("foundry").lobby().await;
    room.set(SettingChange::DurationSeconds(240)).await;
    let (before, content) = (room.frame.room.settings, room.content());
    for mode in content.modes.ids().filter(|&id| id != before.mode).chain([before.mode]) {
        room.set(SettingChange::Mode(mode)).await;
    }
    assert_eq!(room.frame.room.settings, before);
}
