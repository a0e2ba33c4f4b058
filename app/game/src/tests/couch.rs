use bankshot_client::View;
use bankshot_input::{DeviceEvent, PadButton, PadEvent, PadId, StickSide};
use bankshot_rules::{CouchSlot, Member, MoveStick, Orb, Phase};
use bankshot_session::SessionPlan;
use bankshot_setup::{MatchArgs, RoomPurpose};
use glam::Vec2;
use miniquad::{KeyCode, MouseButton};

use super::test_game::TestGame;

const PAD: PadId = PadId(0);
const SPARE: PadId = PadId(1);
const SECOND: CouchSlot = CouchSlot::GUESTS[0];

fn member(view: &View, slot: CouchSlot) -> Option<&Member> {
    view.room.member(view.couch()[slot]?)
}

fn orb(game: &TestGame, slot: CouchSlot) -> Orb {
    *game.view().orb(game.view().couch()[slot].unwrap()).unwrap()
}

fn until_second(game: &mut TestGame, what: &str, is_so: impl Fn(&Member) -> bool) {
    game.until(what, |game| member(game.view(), SECOND).is_some_and(&is_so));
    game.settle();
}

fn join(game: &mut TestGame, pad: PadId) {
    let before = game.view().couch().filled().count();
    game.plug(pad);
    game.press(pad, PadButton::South);
    game.until("a seat", |game| game.view().couch().filled().count() > before);
    game.settle();
}

fn lobby(args: MatchArgs) -> TestGame {
    let mut game = TestGame::open("", |_, loaded| {
        let room = args.room(&loaded.content, RoomPurpose::Practice).unwrap();
        Some(SessionPlan::Practice { room, skips_lobby: false })
    });
    game.until_phase(Phase::Lobby);
    game
}

/// Gives both their frames until the first is as wanted.
fn together(
    game: &mut TestGame,
    other: &mut TestGame,
    what: &str,
    is_so: impl Fn(&TestGame, &TestGame) -> bool,
) {
    game.until(what, |game| {
        other.frame();
        is_so(game, other)
    });
    [game, other].into_iter().for_each(TestGame::settle);
}

fn until_both(a: &mut TestGame, b: &mut TestGame, phase: Phase) {
    together(a, b, &format!("{phase:?}"), |a, b| [a.phase(), b.phase()] == [Some(phase); 2]);
}

#[test]
fn two_local_players_and_a_remote_one_finish_a_match() {
    let args = MatchArgs { bots: Some(0), duration: Some(5), ..MatchArgs::default() };
    let (mut remote, ticket) = TestGame::host_with("name = 'Remote'", args);
    let mut couch = TestGame::join(ticket);
    until_both(&mut couch, &mut remote, Phase::Lobby);
    couch.plug(PAD);
    assert!(couch.sees("Press A to join"), "{:?}", couch.words());
    couch.press(PAD, PadButton::South);
    together(&mut couch, &mut remote, "a guest", |couch, _| couch.view().is_shared());
    let members = &couch.view().room.members;
    assert!(members.iter().map(|it| it.is_ready).eq([false; 3]));
    assert!(members[2].name.starts_with(&members[1].name), "{members:?}");

    couch.press(PAD, PadButton::South);
    couch.key(KeyCode::R);
    remote.key(KeyCode::R);
    until_both(&mut couch, &mut remote, Phase::Play);
    let [Some(first), Some(second), None, None] = couch.view().couch().0 else { panic!() };
    couch.hold(KeyCode::W);
    couch.tilt(PAD, StickSide::Left, Vec2::NEG_X);
    couch.pad(PAD, PadEvent::Down(PadButton::RightTrigger));
    for game in [&mut couch, &mut remote] {
        game.send([DeviceEvent::MouseDown(MouseButton::Left)]);
    }
    together(&mut couch, &mut remote, "each to run their own way", |_, remote| {
        [first, second].map(|player| remote.view().orb(player).unwrap().movement)
            == [Vec2::Y, Vec2::NEG_X].map(MoveStick::new)
    });

    until_both(&mut couch, &mut remote, Phase::Results);
    let result = remote.view().room.result.clone().unwrap();
    assert_eq!(couch.view().room.result.as_ref(), Some(&result));
    let have_fired = result.standings.iter().filter(|standing| standing.score.shots > 0);
    assert_eq!(have_fired.count(), 3, "{result:?}");

    together(&mut couch, &mut remote, "the vote", |couch, _| couch.view().phase_age() > 0.6);
    couch.press(PAD, PadButton::Right);
    couch.press(PAD, PadButton::South);
    together(&mut couch, &mut remote, "the guest's vote", |_, remote| {
        [first, second].map(|it| remote.view().room.member(it).unwrap().vote) == [None, Some(1)]
    });
}

#[test]
fn a_guest_dresses_changes_sides_readies_and_leaves_with_their_own_pad() {
    let mut game =
        lobby(MatchArgs { mode: Some("team-deathmatch".into()), ..MatchArgs::default() });
    join(&mut game, PAD);
    let [first, before] =
        [CouchSlot::OWNER, SECOND].map(|it| member(game.view(), it).unwrap().clone());
    game.press(PAD, PadButton::Right);
    until_second(&mut game, "another look", |guest| guest.appearance != before.appearance);
    game.press(PAD, PadButton::Down);
    game.press(PAD, PadButton::Left);
    until_second(&mut game, "the other team", |guest| guest.team != before.team);
    game.press(PAD, PadButton::Start);
    until_second(&mut game, "ready", |guest| guest.is_ready);
    let me = game.view().my_member().unwrap();
    // The first player chose no team, and so is moved to keep the people even.
    assert_eq!((me.appearance, me.team, me.is_ready), (first.appearance, before.team, false));

    game.press(PAD, PadButton::East);
    until_second(&mut game, "not ready", |guest| !guest.is_ready);
    game.press(PAD, PadButton::East);
    game.until("them to leave", |game| !game.view().is_shared());
    assert!(game.sees("Press A to join") && !game.sees("Paused"), "{:?}", game.words());
}

#[test]
fn four_pads_play_with_no_keyboard_and_a_fifth_is_told_the_limit() {
    let mut game = lobby(MatchArgs { bots: Some(0), ..MatchArgs::default() });
    let pads = [0, 1, 2, 3, 4].map(PadId);
    game.plug(pads[0]);
    game.press(pads[0], PadButton::West);
    pads[1..4].iter().for_each(|&pad| join(&mut game, pad));
    game.plug(pads[4]);
    game.press(pads[4], PadButton::South);
    assert!(game.sees("At most 4 people can share a screen."), "{:?}", game.words());

    pads.into_iter().for_each(|pad| game.press(pad, PadButton::Start));
    game.until_phase(Phase::Play);
    let ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::ONE];
    pads.into_iter().zip(ways).for_each(|(pad, way)| game.tilt(pad, StickSide::Left, way));
    game.until("each to run their own way", |game| {
        CouchSlot::ALL
            .into_iter()
            .zip(ways)
            .all(|(slot, way)| orb(game, slot).movement == MoveStick::new(way))
    });
    game.press(pads[2], PadButton::RightTrigger);
    let mut shaken = Vec::new();
    game.until("a rumble", |game| {
        shaken.extend(game.runner.app.state.controls.take_rumbles().map(|(pad, _)| pad));
        !shaken.is_empty()
    });
    assert_eq!(shaken, [pads[2]]);
}

#[test]
fn the_keyboard_joins_someone_who_plays_with_a_pad() {
    let mut game = lobby(MatchArgs { bots: Some(0), ..MatchArgs::default() });
    game.plug(PAD);
    game.press(PAD, PadButton::West);
    game.click("Join with the keyboard");
    until_second(&mut game, "a seat", |_| true);
    game.key(KeyCode::Enter);
    game.press(PAD, PadButton::Start);
    game.until_phase(Phase::Play);
    game.hold(KeyCode::D);
    game.until("a run", |game| orb(game, SECOND).movement == MoveStick::new(Vec2::X));
    assert_eq!(game.orb().movement, MoveStick::default());
}

#[test]
fn a_pad_joins_in_mid_match_and_offline_the_match_waits_when_it_is_pulled() {
    let mut game = TestGame::practice("", MatchArgs::default());
    join(&mut game, PAD);
    game.until("an orb", |game| orb(game, SECOND).is_alive());
    game.tilt(PAD, StickSide::Left, Vec2::Y);
    game.until("a run", |game| orb(game, SECOND).movement == MoveStick::new(Vec2::Y));
    assert_eq!(game.orb().movement, MoveStick::default());

    game.pad(PAD, PadEvent::Disconnected);
    assert!(game.sees("Paused") && game.sees("Waiting for their gamepad"), "{:?}", game.words());
    game.plug(PAD);
    game.press(PAD, PadButton::West);
    game.key(KeyCode::Escape);
    game.until("them to leave", |game| !game.view().is_shared());
}

#[test]
fn online_a_pulled_pads_orb_waits_and_any_pad_can_take_it_up() {
    let (mut game, _) = TestGame::host(MatchArgs { bots: Some(0), ..MatchArgs::default() });
    join(&mut game, PAD);
    game.click("Start now");
    game.until_phase(Phase::Play);
    let guest = game.view().couch()[SECOND];
    game.pad(PAD, PadEvent::Disconnected);
    until_second(&mut game, "a held seat", Member::is_away);
    game.plug(PAD);
    until_second(&mut game, "their return", Member::is_present);

    game.pad(PAD, PadEvent::Disconnected);
    until_second(&mut game, "a held seat", Member::is_away);
    game.plug(SPARE);
    game.press(SPARE, PadButton::South);
    game.tilt(SPARE, StickSide::Left, Vec2::X);
    until_second(&mut game, "their return", Member::is_present);
    game.until("a run", |game| orb(game, SECOND).movement == MoveStick::new(Vec2::X));
    assert_eq!(game.view().couch().0[1..], [guest, None, None]);
}
