mod couch;
mod feel;

use std::sync::Arc;

use bankshot_client::ShotView;
use bankshot_content::Content;
use bankshot_gfx::Color;
use bankshot_rules::{
    FinalShot, Kill, Orb, OrbPlace, PlayerId, PlayerProfile, Referee, Room, SettingChange,
    Settings, ShotId, ShotPath, Stage, World,
};
use glam::vec2;

use super::*;
use crate::{ColorVision, players};

const WINDOW: Vec2 = vec2(1280.0, 720.0);

/// Ten seconds into a match between you and as many bots as there are seats for.
fn playing(map: &str, mode: &str) -> View {
    let content = Arc::new(Content::shipped());
    let mut settings = Settings::new(&content);
    settings.set(SettingChange::Map(content.maps.find(map).unwrap().into()), &content);
    settings.set(SettingChange::Mode(content.modes.find(mode).unwrap()), &content);
    let mut room = Room::new(settings, 1);
    let me = room.admit(&PlayerProfile::default(), &[0; 32], None, &content).unwrap();
    while room.add_bot(settings.skill, &content).is_some() {}
    (room.phase, room.phase_ends) = (Phase::Play, Some(3600));

    let stage = Arc::new(Stage::new(content, settings));
    let orbs = room.seated().map(|member| Orb::new(member.id, member.team)).collect();
    let mut world = World { orbs, ..World::default() };
    world.seat_scores(&room, &stage);
    let ruling = Referee::new(&mut world, &room, &stage).line_up();
    let World { mut orbs, scoreboard, pickups, objects, .. } = world;
    for (player, effect) in ruling.effects {
        orbs.iter_mut().find(|orb| orb.player == player).unwrap().apply(effect, &stage.content);
    }
    View {
        time: 600.0,
        me,
        room: Arc::new(room),
        stage,
        orbs,
        shots: Vec::new(),
        bombs: Vec::new(),
        drones: Vec::new(),
        objects,
        scoreboard,
        pickups,
        preview: Vec::new(),
        watching: None,
        focus: Vec2::ZERO,
        pings: Arc::default(),
        is_replay: false,
    }
}

fn frame(scene: &mut Scene, view: &View, events: &[Event], seconds: f32) -> Canvas {
    let mut canvas = Canvas::new();
    canvas.begin(WINDOW, 1.0);
    scene.update(view, events, seconds);
    scene.draw(&mut canvas, view);
    canvas
}

fn bank_kill(killer: PlayerId, victim: PlayerId) -> Event {
    let kill = Kill {
        tick: 600,
        killer,
        victim,
        weapon: Default::default(),
        bounces: 2,
        points: 2,
        feats: Default::default(),
    };
    Event::Killed {
        shot: ShotId { shooter: killer, ..ShotId::default() },
        kill,
        at: Vec2::ZERO,
        path: ShotPath::default(),
    }
}

fn shot(shooter: PlayerId, position: Vec2) -> ShotView {
    ShotView {
        stuck_ticks: None,
        cards: Default::default(),
        rebound: None,
        id: ShotId { shooter, ..ShotId::default() },
        team: None,
        weapon: Default::default(),
        position,
        direction: Vec2::X,
        bounces: 1,
        is_armed: true,
        unconfirmed: false,
        trail: vec![position, position - Vec2::X],
    }
}

/// How many shapes of the world layer are centered on a point of the arena.
fn shapes_at(canvas: &Canvas, scene: &Scene, point: Vec2) -> usize {
    let pixel = scene.world_to_screen(point);
    canvas.world.iter().filter(|shape| shape.center.abs_diff_eq(pixel, 0.01)).count()
}

#[test]
fn every_orb_is_drawn_where_a_pointer_would_aim_at_it_in_every_mode_and_map() {
    let content = Content::shipped();
    for (_, map) in content.maps.iter() {
        for (_, mode) in content.modes.iter() {
            let (mut scene, view) = (Scene::default(), playing(map.id(), mode.id()));
            let canvas = frame(&mut scene, &view, &[], 0.0);
            for orb in &view.orbs {
                let pixel = scene.world_to_screen(orb.position);
                assert!(scene.screen_to_world(pixel).abs_diff_eq(orb.position, 1e-3));
                assert!(shapes_at(&canvas, &scene, orb.position) > 0, "{} {}", map.id(), mode.id());
            }
        }
    }
}

#[test]
fn shake_moves_the_picture_but_not_the_aim() {
    let (mut scene, view) = (Scene::default(), playing("crossfire", "deathmatch"));
    let floor = |canvas: Canvas| canvas.floor.unwrap().origin;
    let still = floor(frame(&mut scene, &view, &[], 0.0));
    let aim = scene.screen_to_world(vec2(100.0, 100.0));

    let kill = [bank_kill(view.me, view.orbs[1].player)];
    assert_ne!(floor(frame(&mut scene, &view, &kill, 0.0)), still);
    assert_eq!(scene.screen_to_world(vec2(100.0, 100.0)), aim);

    scene.set_options(PictureOptions { shake: 0.0, ..PictureOptions::default() });
    assert_eq!(floor(frame(&mut scene, &view, &kill, 0.0)), still);
}

#[test]
fn a_shot_at_rest_draws_no_value_that_is_not_a_number() {
    let mut view = playing("crossfire", "deathmatch");
    let mine = ShotView { trail: vec![Vec2::ONE; 2], ..shot(view.me, Vec2::ONE) };
    let empty = frame(&mut Scene::default(), &view, &[], 0.0).shape_count();
    view.shots.push(mine);
    let canvas = frame(&mut Scene::default(), &view, &[], 0.0);
    assert!(canvas.shape_count() > empty && !canvas.world.iter().any(|it| it.has_nan()));
}

#[test]
fn a_flood_of_kills_is_bounded_and_leaves_nothing_behind() {
    let (mut scene, view) = (Scene::default(), playing("crossfire", "deathmatch"));
    let calm = frame(&mut scene, &view, &[], 0.0).shape_count();
    let flood = vec![bank_kill(view.me, view.orbs[1].player); 2000];
    let busy = frame(&mut scene, &view, &flood, 0.0).shape_count();
    assert!((calm + 100..calm + 3500).contains(&busy), "{calm} became {busy}");
    assert!(frame(&mut scene, &view, &[], IDLE_LOOP_SECONDS).shape_count() <= calm);
}

#[test]
fn a_new_round_starts_without_the_last_ones_effects() {
    let (mut scene, mut view) = (Scene::default(), playing("crossfire", "deathmatch"));
    let calm = frame(&mut scene, &view, &[], 0.0).shape_count();
    frame(&mut scene, &view, &[bank_kill(view.me, view.orbs[1].player)], 0.0);
    Arc::make_mut(&mut view.room).resets += 1;
    assert_eq!(frame(&mut scene, &view, &[], 0.0).shape_count(), calm);
}

#[test]
fn only_your_own_armed_shot_is_ringed() {
    let (mut scene, mut view) = (Scene::default(), playing("crossfire", "deathmatch"));
    let [armed, harmless, theirs] = [1.3, 2.3, 3.3].map(|x| vec2(x, 1.3));
    view.shots = vec![
        shot(view.me, armed),
        ShotView { is_armed: false, ..shot(view.me, harmless) },
        shot(view.orbs[1].player, theirs),
    ];
    let canvas = frame(&mut scene, &view, &[], 0.0);
    assert_eq!([armed, harmless, theirs].map(|at| shapes_at(&canvas, &scene, at)), [2, 1, 1]);
}

#[test]
fn a_teams_color_replaces_its_members_palettes() {
    let view = playing("crossfire", "team-deathmatch");
    for member in view.room.seated() {
        let team_color = view.content().tuning.teams[member.team.unwrap().index()].color;
        assert_eq!(players::color_of(&view, member.id), Color::from(team_color));
    }
}

#[test]
fn nonsense_from_a_host_draws_only_finite_shapes() {
    let stranger = PlayerId(u32::MAX);
    for points in [vec![], vec![Vec2::ZERO], vec![Vec2::NAN; 3], vec![Vec2::MAX; 10_000]] {
        for phase in [Phase::Lobby, Phase::Countdown, Phase::Play, Phase::FinalShot, Phase::Results]
        {
            let mut view = playing("crossfire", "gun-game");
            let path = ShotPath {
                points: points.clone(),
                bounce_points: vec![1, 999],
                jumps: vec![0, 999],
                bounces: 255,
                length: f32::NAN,
                end: None,
            };
            view.preview = vec![path.clone()];
            view.shots = vec![ShotView { trail: points.clone(), ..shot(stranger, Vec2::NAN) }];
            view.orbs[0].magazine.rounds = u8::MAX;
            view.orbs[0].health = u16::MAX;
            view.orbs[1].position = Vec2::INFINITY;
            view.scoreboard.scores[0].points = i32::MAX;
            let room = Arc::make_mut(&mut view.room);
            (room.phase, room.phase_ends) = (phase, Some(u64::MAX));
            room.final_shot = Some(FinalShot {
                played: 0,
                map: room.settings.map,
                bystanders: vec![OrbPlace {
                    player: stranger,
                    at: Vec2::NAN,
                    aim: Default::default(),
                }],
                killer: stranger,
                victim: view.me,
                victim_position: Vec2::NAN,
                weapon: bankshot_content::Id::new(u16::MAX),
                points: i32::MIN,
                path,
            });

            let canvas = frame(&mut Scene::default(), &view, &[bank_kill(stranger, view.me)], 0.1);
            assert!(canvas.world.iter().chain(&canvas.interface).all(|it| it.center.is_finite()));
        }
    }
}
