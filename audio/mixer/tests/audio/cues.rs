//! Which sounds each event plays, and where.

use std::sync::Arc;

use bankshot_audio::OwnSounds;
use bankshot_audio::cue::{Ambience, Cue, Soundtrack, cues, whine};
use bankshot_audio::graph::Variable;
use bankshot_client::{Event, PieceEvent, ShotView, View};
use bankshot_content::ObjectAction;
use bankshot_content::{Content, Id, Item};
use bankshot_rules::{
    FlightEnd, Kill, MatchResult, ObjectEvent, Orb, Phase, PlayerId, PlayerProfile, Room,
    RoomNotice, Scoreboard, SettingChange, Settings, ShotId, Side, Stage, Team, Winner,
};
use glam::Vec2;

pub(super) const ME: PlayerId = PlayerId(1);
pub(super) const BO: PlayerId = PlayerId(2);
pub(super) const CY: PlayerId = PlayerId(3);
const HERE: Vec2 = Vec2::new(5.0, 2.0);

pub(super) fn object_event(id: &str, action: ObjectAction, player: PlayerId) -> Event {
    let kind = view().content().objects.find(id).unwrap();
    Event::Object {
        tick: 0,
        event: ObjectEvent { action, kind, player: Some(player), at: Vec2::ZERO },
    }
}

pub(super) fn view() -> View {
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
        bombs: Vec::new(),
        drones: Vec::new(),
        objects: Vec::new(),
        scoreboard: Scoreboard::default(),
        pickups: Vec::new(),
        preview: Vec::new(),
        watching: None,
        focus: Vec2::ZERO,
        pings: Arc::default(),
        is_replay: false,
    }
}

pub(super) fn heard(view: &View, events: &[Event]) -> Vec<String> {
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
    Event::Bounced {
        shot: shot(BO),
        weapon: Id::default(),
        at,
        normal: Vec2::X,
        bounces,
        material: None,
    }
}

pub(super) fn kill(killer: PlayerId, victim: PlayerId, bounces: u8, points: i32) -> Event {
    let kill = Kill {
        tick: 0,
        killer,
        victim,
        weapon: Id::default(),
        bounces,
        points,
        feats: Default::default(),
    };
    Event::Killed { shot: shot(killer), kill, at: HERE, path: Default::default() }
}

fn result(winner: Winner) -> Event {
    Event::Room(RoomNotice::Result(MatchResult {
        mode: String::new(),
        map: String::new(),
        winner,
        winner_name: None,
        team_points: None,
        standings: Vec::new(),
        ticks: 0,
        run: None,
    }))
}

#[test]
fn each_event_has_its_sounds() {
    let (view, at, shot) = (view(), HERE, shot(BO));
    let content = view.content();
    let named = |id| content.weapons.find(id).unwrap();
    let weapon = named("railgun");
    let mut room = Room::clone(&view.room);
    room.admit(
        &PlayerProfile { name: "Bo".into(), ..PlayerProfile::default() },
        &[0; 32],
        None,
        content,
    )
    .unwrap();
    let phase = |phase| Event::Room(RoomNotice::Phase { phase, tick: 0 });
    let material = |id| content.materials.find(id).ok();
    let piece = |event| Event::Piece { event, at };
    let parried = |rally| Event::Parried { original: shot, shot, at, direction: Vec2::X, rally };
    let table: &[(Event, &[&str])] = &[
        (
            Event::Fired { shooter: BO, number: 0, weapon, at, direction: Vec2::X },
            &["fire-railgun"],
        ),
        (bounce(at, 1), &["bounce"]),
        (Event::Fizzled { shot, at, end: FlightEnd::Wall, material: None }, &["fizzle"]),
        (Event::Fizzled { shot, at, end: FlightEnd::Wall, material: material("felt") }, &["felt"]),
        (piece(PieceEvent::Touched { player: BO, material: material("bumper") }), &["fling"]),
        (piece(PieceEvent::Touched { player: BO, material: None }), &["wall-push"]),
        (piece(PieceEvent::Teleported { player: Some(BO), from: at }), &["teleport"]),
        (piece(PieceEvent::Teleported { player: None, from: at }), &["teleport-shot"]),
        (
            piece(PieceEvent::Entered { player: BO, floor: content.floors.find("ice").unwrap() }),
            &["ice"],
        ),
        (piece(PieceEvent::Broke(material("brick").unwrap())), &["brick-break"]),
        (piece(PieceEvent::Returned(material("brick").unwrap())), &["brick-return"]),
        (Event::Stuck { shot, weapon: named("mine"), at, direction: Vec2::X }, &["mine-stick"]),
        (Event::Exploded { shot, weapon: named("grenade"), at, radius: 2.0 }, &["grenade-burst"]),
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
        (Event::Stuck { shot, weapon, at, direction: Vec2::X }, &["arrow-stuck"]),
        (parried(0), &["parry"]),
        (parried(1), &["deflected"]),
        (parried(2), &["rally"]),
        (object_event("flags", ObjectAction::Captured, BO), &["flag-captured"]),
        (Event::Blocked { shot, at }, &["blocked"]),
        (Event::Exploded { shot, weapon: named("bomb"), at, radius: 3.0 }, &["bomb-blast"]),
        (Event::Exploded { shot, weapon: named("stasis"), at, radius: 3.0 }, &["stasis-blast"]),
        (Event::Drawing { player: BO, weapon: named("bow"), at }, &["bow-draw"]),
        (Event::Swapped { player: ME, weapon, at }, &["swap"]),
        (Event::Swapped { player: BO, weapon, at }, &[]),
        (Event::ShadeChanged { player: ME, kit: Id::default(), at }, &["shade-change"]),
        (object_event("portals", ObjectAction::Captured, BO), &["capture"]),
        (Event::DryFired { player: ME }, &["empty"]),
        (object_event("hill", ObjectAction::Scored, BO), &["hill-point"]),
        (Event::Second { left: 3 }, &["last-seconds"]),
        (Event::Room(RoomNotice::Joined(room.members[0].clone())), &["joined"]),
        (Event::Room(RoomNotice::Left(room.members[0].clone())), &["left"]),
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
    assert_eq!(value(object_event("hill", ObjectAction::Scored, ME), Variable::Own), 1.0);
    assert_eq!(value(object_event("hill", ObjectAction::Scored, BO), Variable::Own), 0.0);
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

#[test]
fn a_teammate_sounds_different_and_never_hides_an_enemy() {
    let mut view = view();
    view.orbs.extend([Orb::new(BO, Some(Team::First)), Orb::new(CY, Some(Team::Second))]);
    let weapon = Id::default();
    let fired = |shooter, at| Event::Fired { shooter, number: 0, weapon, at, direction: Vec2::X };
    let both = cues(&view, &[fired(BO, HERE), fired(CY, -HERE)]);
    assert_eq!(
        both.iter().map(|cue| cue.variables.get(Variable::Ally)).collect::<Vec<_>>(),
        [0.0, 1.0]
    );
    assert_eq!(heard(&view, &[kill(CY, BO, 0, 1)]), ["ally-down"]);
    assert_eq!(heard(&view, &[kill(BO, CY, 0, 1)]), ["explode"]);
}

#[test]
fn a_ricochet_whines_from_its_side_and_more_as_it_nears() {
    let mut view = view();
    let (weapon, at) = (view.content().weapons.find("blaster").unwrap(), Vec2::new(-12.0, 7.0));
    view.stage = Arc::new(Stage::new(Arc::new(open_floor()), view.stage.settings));
    view.orbs[0].position = at;
    let coming = |meters: f32| ShotView {
        stuck_ticks: None,
        cards: Default::default(),
        rebound: None,
        id: shot(CY),
        team: Some(Team::Second),
        weapon,
        position: at - Vec2::X * meters,
        direction: Vec2::X,
        bounces: 1,
        is_armed: true,
        unconfirmed: false,
        trail: Vec::new(),
    };
    let hear = |shot| whine(&View { shots: vec![shot], ..view.clone() });
    let (far, near) = (hear(coming(6.0)).unwrap(), hear(coming(1.0)).unwrap());
    assert!(far.gain < near.gain && near.pan < -0.5);
    assert!(hear(ShotView { id: shot(ME), team: Some(Team::First), ..coming(1.0) }).is_some());
    for (why, harmless) in [
        ("far off", coming(30.0)),
        ("past", coming(-1.0)),
        ("wide", ShotView { position: at - Vec2::splat(3.0), ..coming(1.0) }),
        ("unarmed", ShotView { is_armed: false, ..coming(1.0) }),
        ("friendly", ShotView { id: shot(BO), team: Some(Team::First), ..coming(1.0) }),
        (
            "behind a wall",
            ShotView { position: at + Vec2::X * 4.0, direction: -Vec2::X, ..coming(1.0) },
        ),
    ] {
        assert_eq!(hear(harmless), None, "{why}");
    }
}

/// The usual map is a large one, with one wall.
fn open_floor() -> Content {
    let map = "size = [100, 40]\nspawns = [{ at = [0, 0] }, { at = [5, 0] }]\nwalls = [{ center = [-10, 7], size = [1, 4] }]";
    crate::content_of(bankshot_content::ContentKind::Map, &[("crossfire", map)])
}

#[test]
fn the_music_follows_the_phase_the_choice_and_the_turn() {
    let (mut view, mut soundtrack) = (view(), Soundtrack::default());
    let mut piece = |phase, matches_played, track: &str| {
        let room = Arc::make_mut(&mut view.room);
        (room.phase, room.matches_played) = (phase, matches_played);
        track.clone_into(&mut soundtrack.track);
        soundtrack.for_room(&view, &[], view.content()).map_or("-".into(), |it| it.id().to_owned())
    };
    let phases = [Phase::Lobby, Phase::Countdown, Phase::Play, Phase::FinalShot, Phase::Results];
    let heard = phases.map(|phase| piece(phase, 0, "ricochet"));
    assert_eq!(heard, ["afterglow", "-", "ricochet", "-", "afterglow"]);
    let turns = [0, 1, 2, 3, 4].map(|turn| piece(Phase::Play, turn, "deleted"));
    assert_eq!(turns, ["extra-life", "night-shift", "ricochet", "slipstream", "extra-life"]);
}

#[test]
fn a_fight_stirs_the_music_and_calm_settles_it() {
    let (mut view, mut soundtrack) = (view(), Soundtrack::default());
    Arc::make_mut(&mut view.room).phase_ends = Some(3600);
    let mut mood = |seconds: f64, events: &[Event]| {
        view.time = seconds * 60.0;
        let mood = soundtrack.for_room(&view, events, view.content()).unwrap().mood;
        [Variable::Action, Variable::Clock].map(|variable| (mood.get(variable) * 10.0).round())
    };
    assert_eq!(mood(0.0, &[]), [0.0, 0.0]);
    assert_eq!(mood(6.0, &vec![kill(BO, CY, 0, 1); 4]), [8.0, 1.0]);
    assert_eq!(mood(48.0, &[]), [0.0, 8.0]);
}

#[test]
fn in_portals_the_music_follows_your_shade_and_swells_toward_their_portal() {
    let mut view = view();
    let (content, mut settings) = (view.content().clone(), view.stage.settings);
    settings.set(SettingChange::Mode(content.modes.find("portals").unwrap()), &content);
    settings.set(SettingChange::Map(content.maps.find("triptych").unwrap().into()), &content);
    view.stage = Arc::new(Stage::new(content, settings));
    let [home, middle, away] = [-0.45, 0.0, 0.45].map(|across| {
        view.orbs[0].position = Vec2::X * view.stage.arena.size().x * across;
        let music = Soundtrack::default().for_room(&view, &[], view.content()).unwrap();
        assert_eq!(music.id(), "three-shades");
        [Variable::Shade, Variable::Tension].map(|it| (music.mood.get(it) * 10.0).round())
    });
    assert_eq!([home, middle, away], [[0.0, 0.0], [10.0, 3.0], [20.0, 6.0]]);
}

/// The loops and the levels of the mix states that `view` calls for.
fn ambience(view: &View, own: Content) -> (Vec<String>, Vec<String>) {
    let variables = Soundtrack::default().variables(view);
    let live = Ambience::default().for_room(view, variables, &OwnSounds::new(Arc::new(own)));
    let loops = live.loops.iter().map(|held| held.content.sounds[held.cue.sound].id().to_owned());
    let states =
        view.content().mix.states.iter().zip(&live.states).filter(|(_, it)| it.level > 0.0);
    (loops.collect(), states.map(|(state, _)| state.level.clone().unwrap().text).collect())
}

#[test]
fn loops_and_mix_states_follow_how_you_are_doing() {
    let heard = |change: &dyn Fn(&mut View)| {
        let mut view = view();
        change(&mut view);
        let (loops, states) = ambience(&view, Content::shipped());
        [loops, states].concat().join(" ")
    };
    assert_eq!(heard(&|_| {}), "");
    assert_eq!(heard(&|view| view.orbs[0].velocity = Vec2::X), "engine");
    assert_eq!(heard(&|view| view.orbs[0].health = 30), "heartbeat");
    assert_eq!(heard(&|view| view.orbs[0].health = 0), "dead");
    assert_eq!(heard(&|view| view.orbs.clear()), "", "a spectator is neither hurt nor dead");
    assert_eq!(heard(&|view| Arc::make_mut(&mut view.room).phase = Phase::FinalShot), "final_shot");
    let one_point_short = |view: &mut View| {
        let settings = Settings { first_to: 1, target: 5, ..view.stage.settings };
        view.stage = Arc::new(Stage::new(view.content().clone(), settings));
        view.scoreboard.award(ME, Some(Team::First), 4);
    };
    assert_eq!(heard(&one_point_short), "tension-drone match_point");
}

#[test]
fn a_loop_of_your_own_plays_in_a_room_that_lacks_it() {
    let wind = "loop = true\nlevel = '1'\nlength = 1\ngraph = 'pink() * 0.01'";
    assert_eq!(ambience(&view(), crate::content_with(&[("wind", wind)])).0, ["wind"]);
}
