use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_rules::CouchSlot;

use super::*;

/// You and a guest, at these places on a map that is too large to show whole.
fn sharing(places: [Vec2; 2]) -> View {
    let mut sources = Sources::shipped();
    let plain = "size = [200, 100]\nspawns = [{ at = [-9, 0] }, { at = [9, 0] }]";
    sources.lay(SourceFile::new(ContentKind::Map, "plain", plain)).unwrap();
    let content = bankshot_rules::load(sources).unwrap();
    let mut settings = Settings::new(&content);
    settings.set(SettingChange::Map(content.maps.find("plain").unwrap().into()), &content);
    let mut room = Room::new(settings, 1);
    let me = room.admit(&PlayerProfile::default(), &[0; 32], None, &content).unwrap();
    room.admit_guest(me, CouchSlot::GUESTS[0].index(), &PlayerProfile::default(), &content)
        .unwrap();
    room.phase = Phase::Play;

    let base = playing("crossfire", "deathmatch");
    let orb = |(member, position): (&bankshot_rules::Member, _)| Orb {
        player: member.id,
        position,
        ..base.orbs[0]
    };
    let orbs = room.seated().zip(places).map(orb).collect();
    let stage = Arc::new(Stage::new(content, settings));
    View { me, room: Arc::new(room), stage, orbs, focus: places[0], ..base }
}

fn in_sight(places: [Vec2; 2]) -> ([bool; 2], f32) {
    let (mut scene, view) = (Scene::default(), sharing(places));
    let canvas = frame(&mut scene, &view, &[], 0.0);
    let viewport = scene.layout(&canvas, &view).viewport;
    (places.map(|at| viewport.contains(scene.world_to_screen(at))), scene.camera.pixels_per_meter)
}

#[test]
fn the_camera_backs_off_to_keep_a_couch_in_sight_but_only_so_far() {
    let [near, apart, lost] =
        [(3.0, 1.0), (28.0, 12.0), (90.0, 0.0)].map(|(x, y)| in_sight([vec2(-x, -y), vec2(x, y)]));
    assert_eq!([near.0, apart.0, lost.0], [[true; 2], [true; 2], [false; 2]]);
    assert!(apart.1 < 0.6 * near.1 && lost.1 >= 0.5 * near.1, "{near:?} {apart:?} {lost:?}");
}

#[test]
fn a_guest_has_an_aim_preview_of_their_own() {
    let mut view = sharing([vec2(-3.0, 0.0), vec2(3.0, 0.0)]);
    let shapes = |view: &View| frame(&mut Scene::default(), view, &[], 0.0).world.len();
    let armed = shapes(&view);
    view.orbs[1].magazine.rounds = 0;
    assert!(armed > shapes(&view) + 20);
}
