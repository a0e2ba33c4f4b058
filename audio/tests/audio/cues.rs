//! Which sounds each event plays, and where.

use std::sync::Arc;

use bankshot_audio::cue::{Cue, cues};
use bankshot_audio::graph::Variable;
use bankshot_client::{Event, View};
use bankshot_content::{Content, Id, Item};
use bankshot_rules::{
    Board, End, Kill, MatchResult, Notice, Orb, Phase, PlayerId, Profile, Room, Settings, ShotId,
    Side, Stage, Team, Winner,
};
use glam::Vec2;

const ME: PlayerId = PlayerId(1);
const BO: PlayerId = PlayerId(2);
const CY: PlayerId = PlayerId(3);
const HERE: Vec2 = Vec2::new(5.0, 2.0);

fn view() -> View {
    let content = Arc::new(Content::shipped());
    let settings = Settings::new(&content);
    let weapon = content.weapons.find("repeater").unwrap();
    let mut room = Room::new(settings, 1);
    room.phase = Phase::Play;
    View {
        time: 0.0,
        me: ME,
        room: Arc::new(room),
        stage: Arc::new(Stage::new(content, settings)),
        orbs: vec![Orb { position: HERE, health: 100, weapon, ..Orb::new(ME, Some(Team::First)) }],
        shots: Vec::new(),
        board: Board::default(),
        preview: None,
        watching: None,
        focus: Vec2::ZERO,
        pings: Arc::default(),
    }
}

fn heard(view: &View, events: &[Event]) -> Vec<String> {
    cues(view, events).iter().map(|cue| view.content().sounds[cue.sound].id().to_owned()).collect()
}

fn only_cue(view: &View, event: Event) -> Cue {
    let [cue] = cues(view, &[event])[..] else { panic!("expected one cue") };
    cue
}

fn shot(shooter: PlayerId) -> ShotId {
    ShotId { shooter, number: 0, pellet: 0 }
}

fn bounce(at: Vec2, bounces: u8) -> Event {
    Event::Bounced { shot: shot(BO), weapon: Id::default(), at, normal: Vec2::X, bounces }
}

fn kill(killer: PlayerId, victim: PlayerId, bounces: u8, points: i32) -> Event {
    let kill = Kill { tick: 0, killer, victim, weapon: Id::default(), bounces, points };
    Event::Killed { shot: shot(killer), kill, at: HERE }
}

fn result(winner: Winner) -> Event {
    Event::Room(Notice::Result(MatchResult {
        mode: String::new(),
        map: String::new(),
        winner,
        winner_name: None,
        team_points: None,
        standings: Vec::new(),
    }))
}

#[test]
fn each_event_has_its_sounds() {
    let (view, at, shot) = (view(), HERE, shot(BO));
    let content = view.content();
    let weapon = content.weapons.find("railgun").unwrap();
    let mut room = Room::clone(&view.room);
    room.admit(&Profile { name: "Bo".into(), appearance: String::new() }, &[0; 32], content)
        .unwrap();
    let phase = |phase| Event::Room(Notice::Phase { phase, tick: 0 });
    let table: &[(Event, &[&str])] = &[
        (
            Event::Fired { shooter: BO, number: 0, weapon, at, direction: Vec2::X },
            &["fire-railgun"],
        ),
        (bounce(at, 1), &["bounce"]),
        (Event::Fizzled { shot, at, end: End::Wall }, &["fizzle"]),
        (Event::Touched { shot, victim: ME, at }, &[]),
        (Event::Hurt { shot, victim: CY, at, damage: 1 }, &["hit"]),
        (Event::Hurt { shot, victim: ME, at, damage: 1 }, &["hurt"]),
        (Event::Shielded { shot, victim: ME, at }, &["shield-break"]),
        (kill(BO, CY, 1, 2), &["explode"]),
        (kill(ME, BO, 0, 1), &["kill", "explode"]),
        (kill(ME, BO, 2, 2), &["bank-kill", "explode"]),
        (kill(ME, BO, 2, -1), &["explode"]),
        (kill(ME, ME, 2, -1), &["death", "explode"]),
        (Event::Spawned { player: BO, at }, &["spawn"]),
        (Event::PickedUp { player: ME, item: Item::Weapon(weapon), at }, &["pickup-weapon"]),
        (Event::Reloaded { player: ME, rounds: 1 }, &["reload"]),
        (Event::DryFired { player: ME }, &["empty"]),
        (Event::HillPoint { side: Side::Player(BO) }, &["hill-point"]),
        (Event::Second { left: 3 }, &["last-seconds"]),
        (Event::Room(Notice::Joined(room.members[0].clone())), &["joined"]),
        (Event::Room(Notice::Left(room.members[0].clone())), &["left"]),
        (phase(Phase::Lobby), &[]),
        (phase(Phase::Play), &["go"]),
        (phase(Phase::FinalShot), &["final-shot"]),
        (result(Some(Side::Team(Team::First))), &["win"]),
        (result(Some(Side::Team(Team::Second))), &["lose"]),
        (result(None), &["draw"]),
    ];
    for (event, sounds) in table {
        assert_eq!(heard(&view, std::slice::from_ref(event)), *sounds, "{event:?}");
    }
    for (id, power_up) in content.power_ups.iter() {
        let event = Event::PickedUp { player: ME, item: Item::PowerUp(id), at };
        assert_eq!(heard(&view, &[event]), [format!("pickup-{}", power_up.id())]);
    }
}

#[test]
fn seconds_before_play_are_the_countdown() {
    let mut view = view();
    Arc::make_mut(&mut view.room).phase = Phase::Countdown;
    assert_eq!(heard(&view, &[Event::Second { left: 3 }]), ["countdown"]);
}

#[test]
fn events_set_their_variables() {
    let view = view();
    let value = |event, variable| only_cue(&view, event).variables.get(variable);
    assert_eq!(value(bounce(HERE, 3), Variable::Bounces), 3.0);
    assert_eq!(value(Event::Reloaded { player: ME, rounds: 2 }, Variable::Fill), 0.25);
    assert_eq!(value(Event::Second { left: 7 }, Variable::Seconds), 7.0);
    assert_eq!(value(Event::HillPoint { side: Side::Team(Team::First) }, Variable::Own), 1.0);
    assert_eq!(value(Event::HillPoint { side: Side::Team(Team::Second) }, Variable::Own), 0.0);
}

#[test]
fn sounds_are_placed_around_your_orb() {
    let view = view();
    let [here, left, far_right, nowhere] =
        [0.0, -4.0, 400.0, f32::NAN].map(|x| only_cue(&view, bounce(HERE + Vec2::X * x, 1)));
    assert_eq!((here.pan, here.gain), (0.0, 1.0));
    assert!(left.pan < 0.0 && 0.0 < far_right.pan && far_right.pan < 1.0);
    assert!(0.0 < far_right.gain && far_right.gain < left.gain && left.gain < 1.0);
    assert_eq!(nowhere, here);
}

#[test]
fn a_spectator_listens_from_the_focus_and_never_loses() {
    let view = View { orbs: Vec::new(), ..view() };
    assert_eq!(only_cue(&view, bounce(view.focus, 1)).gain, 1.0);
    assert_eq!(heard(&view, &[result(Some(Side::Player(BO)))]), ["win"]);
}

#[test]
fn a_flood_of_events_leaves_the_nearest_and_the_important() {
    let view = view();
    let mut events: Vec<_> = (-200..200).map(|x| bounce(HERE + Vec2::X * x as f32, 1)).collect();
    events.push(kill(BO, ME, 0, 1));
    assert_eq!(heard(&view, &events), ["death", "explode", "bounce"]);
    assert_eq!(cues(&view, &events)[2].gain, 1.0);
}
