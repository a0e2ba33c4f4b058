use bankshot_client::View;
use bankshot_input::{DeviceEvent, PadButton, PadEvent, PadId, Side};
use bankshot_rules::{Member, Orb, Phase, Slot, Stick};
use bankshot_session::Plan;
use bankshot_setup::{MatchArgs, Purpose};
use glam::Vec2;
use miniquad::{KeyCode, MouseButton};

use super::rig::Rig;

const PAD: PadId = PadId(0);
const SPARE: PadId = PadId(1);
const SECOND: Slot = Slot::GUESTS[0];

fn member(view: &View, slot: Slot) -> Option<&Member> {
    view.room.member(view.couch()[slot]?)
}

fn orb(rig: &Rig, slot: Slot) -> Orb {
    *rig.view().orb(rig.view().couch()[slot].unwrap()).unwrap()
}

fn until_second(rig: &mut Rig, what: &str, is_so: impl Fn(&Member) -> bool) {
    rig.until(what, |rig| member(rig.view(), SECOND).is_some_and(&is_so));
    rig.settle();
}

fn join(rig: &mut Rig, pad: PadId) {
    let before = rig.view().couch().filled().count();
    rig.plug(pad);
    rig.press(pad, PadButton::South);
    rig.until("a seat", |rig| rig.view().couch().filled().count() > before);
    rig.settle();
}

fn lobby(game: MatchArgs) -> Rig {
    let mut rig = Rig::open("", |_, loaded| {
        let room = game.room(loaded, Purpose::Practice).unwrap();
        Some(Plan::Practice { room, skips_lobby: false })
    });
    rig.until_phase(Phase::Lobby);
    rig
}

/// Gives both their frames until the first is as wanted.
fn together(rig: &mut Rig, other: &mut Rig, what: &str, is_so: impl Fn(&Rig, &Rig) -> bool) {
    rig.until(what, |rig| {
        other.frame();
        is_so(rig, other)
    });
    [rig, other].into_iter().for_each(Rig::settle);
}

fn until_both(a: &mut Rig, b: &mut Rig, phase: Phase) {
    together(a, b, &format!("{phase:?}"), |a, b| [a.phase(), b.phase()] == [Some(phase); 2]);
}

#[test]
fn two_local_players_and_a_remote_one_finish_a_match() {
    let game = MatchArgs { bots: Some(0), duration: Some(5), ..MatchArgs::default() };
    let (mut remote, ticket) = Rig::host(game);
    let mut couch = Rig::join(ticket);
    until_both(&mut couch, &mut remote, Phase::Lobby);
    couch.plug(PAD);
    assert!(couch.sees("Press A to join"), "{:?}", couch.words());
    couch.press(PAD, PadButton::South);
    together(&mut couch, &mut remote, "a guest", |couch, _| couch.view().is_shared());
    let roster = couch.view().room.members.iter().map(|it| (&*it.name, it.is_ready));
    assert!(roster.eq([("Player", false), ("Player 2", false), ("Player 3", false)]));

    couch.press(PAD, PadButton::South);
    couch.key(KeyCode::R);
    remote.key(KeyCode::R);
    until_both(&mut couch, &mut remote, Phase::Play);
    let [Some(first), Some(second), None, None] = couch.view().couch().0 else { panic!() };
    couch.hold(KeyCode::W);
    couch.tilt(PAD, Side::Left, Vec2::NEG_X);
    couch.pad(PAD, PadEvent::Down(PadButton::RightTrigger));
    for rig in [&mut couch, &mut remote] {
        rig.send([DeviceEvent::MouseDown(MouseButton::Left)]);
    }
    together(&mut couch, &mut remote, "each to run their own way", |_, remote| {
        [first, second].map(|player| remote.view().orb(player).unwrap().movement)
            == [Vec2::Y, Vec2::NEG_X].map(Stick::new)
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
    let mut rig = lobby(MatchArgs { mode: Some("team-deathmatch".into()), ..MatchArgs::default() });
    join(&mut rig, PAD);
    let [first, before] = [Slot::OWNER, SECOND].map(|it| member(rig.view(), it).unwrap().clone());
    rig.press(PAD, PadButton::Right);
    until_second(&mut rig, "another look", |guest| guest.appearance != before.appearance);
    rig.press(PAD, PadButton::Down);
    rig.press(PAD, PadButton::Left);
    until_second(&mut rig, "the other team", |guest| guest.team != before.team);
    rig.press(PAD, PadButton::Start);
    until_second(&mut rig, "ready", |guest| guest.is_ready);
    let me = rig.view().my_member().unwrap();
    assert_eq!((me.appearance, me.team, me.is_ready), (first.appearance, first.team, false));

    rig.press(PAD, PadButton::East);
    until_second(&mut rig, "not ready", |guest| !guest.is_ready);
    rig.press(PAD, PadButton::East);
    rig.until("them to leave", |rig| !rig.view().is_shared());
    assert!(rig.sees("Press A to join") && !rig.sees("Paused"), "{:?}", rig.words());
}

#[test]
fn four_pads_play_with_no_keyboard_and_a_fifth_is_told_the_limit() {
    let mut rig = lobby(MatchArgs { bots: Some(0), ..MatchArgs::default() });
    let pads = [0, 1, 2, 3, 4].map(PadId);
    rig.plug(pads[0]);
    rig.press(pads[0], PadButton::West);
    pads[1..4].iter().for_each(|&pad| join(&mut rig, pad));
    rig.plug(pads[4]);
    rig.press(pads[4], PadButton::South);
    assert!(rig.sees("At most 4 people can share a screen."), "{:?}", rig.words());

    pads.into_iter().for_each(|pad| rig.press(pad, PadButton::Start));
    rig.until_phase(Phase::Play);
    let ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::ONE];
    pads.into_iter().zip(ways).for_each(|(pad, way)| rig.tilt(pad, Side::Left, way));
    rig.until("each to run their own way", |rig| {
        Slot::ALL
            .into_iter()
            .zip(ways)
            .all(|(slot, way)| orb(rig, slot).movement == Stick::new(way))
    });
    rig.press(pads[2], PadButton::RightTrigger);
    let mut shaken = Vec::new();
    rig.until("a rumble", |rig| {
        shaken.extend(rig.shell.controls.take_rumbles().map(|(pad, _)| pad));
        !shaken.is_empty()
    });
    assert_eq!(shaken, [pads[2]]);
}

#[test]
fn the_keyboard_joins_someone_who_plays_with_a_pad() {
    let mut rig = lobby(MatchArgs { bots: Some(0), ..MatchArgs::default() });
    rig.plug(PAD);
    rig.press(PAD, PadButton::West);
    rig.click("Join with the keyboard");
    until_second(&mut rig, "a seat", |_| true);
    rig.key(KeyCode::Enter);
    rig.press(PAD, PadButton::Start);
    rig.until_phase(Phase::Play);
    rig.hold(KeyCode::D);
    rig.until("a run", |rig| orb(rig, SECOND).movement == Stick::new(Vec2::X));
    assert_eq!(rig.orb().movement, Stick::default());
}

#[test]
fn a_pad_joins_in_mid_match_and_offline_the_match_waits_when_it_is_pulled() {
    let mut rig = Rig::practice("", MatchArgs::default());
    join(&mut rig, PAD);
    rig.until("an orb", |rig| orb(rig, SECOND).is_alive());
    rig.tilt(PAD, Side::Left, Vec2::Y);
    rig.until("a run", |rig| orb(rig, SECOND).movement == Stick::new(Vec2::Y));
    assert_eq!(rig.orb().movement, Stick::default());

    rig.pad(PAD, PadEvent::Disconnected);
    assert!(rig.sees("Paused") && rig.sees("Waiting for their gamepad"), "{:?}", rig.words());
    rig.plug(PAD);
    rig.press(PAD, PadButton::West);
    rig.key(KeyCode::Escape);
    rig.until("them to leave", |rig| !rig.view().is_shared());
}

#[test]
fn online_a_pulled_pads_orb_waits_and_any_pad_can_take_it_up() {
    let (mut rig, _) = Rig::host(MatchArgs { bots: Some(0), ..MatchArgs::default() });
    join(&mut rig, PAD);
    rig.click("Start now");
    rig.until_phase(Phase::Play);
    let guest = rig.view().couch()[SECOND];
    rig.pad(PAD, PadEvent::Disconnected);
    until_second(&mut rig, "a held seat", Member::is_away);
    rig.plug(PAD);
    until_second(&mut rig, "their return", Member::is_present);

    rig.pad(PAD, PadEvent::Disconnected);
    until_second(&mut rig, "a held seat", Member::is_away);
    rig.plug(SPARE);
    rig.press(SPARE, PadButton::South);
    rig.tilt(SPARE, Side::Left, Vec2::X);
    until_second(&mut rig, "their return", Member::is_present);
    rig.until("a run", |rig| orb(rig, SECOND).movement == Stick::new(Vec2::X));
    assert_eq!(rig.view().couch().0[1..], [guest, None, None]);
}
