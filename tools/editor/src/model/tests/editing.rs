use bankshot_content::assemble;
use bankshot_rules::Unreachable;
use glam::vec2;

use super::*;

#[test]
fn a_wall_is_drawn_moved_sized_and_turned_on_the_grid() {
    let mut bench = open(EMPTY);
    bench.draw(Role::Wall, (0.9, 2.1), (5.1, 1.8));
    assert_eq!(bench.walls(), [[3.0, 2.0, 4.0, 0.7, 0.0]]);
    bench.pull((3.3, 2.0), (2.2, 0.1));
    assert_eq!(bench.walls(), [[2.0, 0.0, 4.0, 0.7, 0.0]]);

    let handle = |bench: &Workbench, wanted| {
        bench.handles(0.2).into_iter().find(|&(handle, _)| handle == wanted).unwrap().1
    };
    let east = handle(&bench, Handle::Size(Vec2::X));
    bench.pull(east, east + vec2(2.1, 3.0));
    assert_eq!(bench.walls(), [[3.0, 0.0, 6.0, 0.7, 0.0]], "its west end stays");
    bench.pull(handle(&bench, Handle::Turn), (1.0, 2.1));
    assert_eq!(bench.walls(), [[3.0, 0.0, 6.0, 0.7, 45.0]]);
}

#[test]
fn a_click_selects_and_changes_nothing_and_a_cancelled_drag_leaves_no_trace() {
    let text = format!("{EMPTY}walls = [{{ center = [3.59, 1.52], size = [4, 1] }}]");
    let mut bench = open(&text);
    bench.pull((3.0, 1.5), (3.05, 1.5));
    assert_eq!(bench.selection().len(), 1);
    bench.grab(pointer((3.0, 1.5)), false);
    bench.drag(pointer((9.0, 1.5)));
    assert_eq!(bench.places(Role::Wall), [(9.5, 1.5)]);
    bench.cancel();
    assert_eq!((bench.text(), bench.places(Role::Wall)), (&*text, vec![(3.59, 1.52)]));
    assert!(!bench.document().can_undo());
}

#[test]
fn a_group_is_enclosed_turned_copied_and_deleted() {
    let mut bench = open(EMPTY);
    bench.draw(Role::Wall, (1.0, 0.0), (3.0, 0.0));
    bench.put(Role::Pickup, (6.0, 0.0));
    bench.pull((-2.0, -3.0), (8.0, 3.0));
    bench.turn(90.0).unwrap();
    assert_eq!(bench.walls(), [[4.0, -2.0, 2.0, 0.7, 90.0]]);
    bench.copy();
    bench.paste(Some(vec2(-4.1, 0.1))).unwrap();
    assert_eq!(bench.places(Role::Pickup), [(4.0, 2.0), (-4.0, 2.0)]);

    bench.grab(pointer((-4.0, 2.0)), true);
    bench.release().unwrap();
    bench.delete().unwrap();
    assert_eq!((bench.walls().len(), bench.places(Role::Pickup).len()), (1, 2));
}

#[test]
fn there_is_one_hill_and_the_portals_come_grow_and_go_together() {
    let mut bench = open(EMPTY);
    bench.put(Role::Hill, (1.0, 1.0));
    bench.put(Role::Hill, (0.0, 0.0));
    bench.put(Role::Portal, (-10.0, 2.0));
    bench.change("size", |portal| portal.resize(Vec2::splat(900.0))).unwrap();
    let zones = "\n[hill]\nat = [0, 0]\n\n[portals]\nat = [[-10, 2], [10, -2]]\nradius = 20\n";
    assert_eq!(bench.text(), format!("{EMPTY}{zones}"));
    bench.delete().unwrap();
    assert_eq!(bench.places(Role::Portal), []);
}

#[test]
fn what_the_game_could_not_load_is_refused() {
    let mut bench = open(BLANK_MAP);
    bench.pull((-20.0, -20.0), (20.0, 20.0));
    assert_eq!(bench.delete(), Err(Refusal::LastSpawns));
    assert_eq!(bench.places(Role::Spawn).len(), 2);

    (0..64).for_each(|_| bench.put(Role::Pickup, (0.0, 0.0)));
    let full = bench.text().to_owned();
    assert!(bench.duplicate().unwrap_err().to_string().contains("`pickups` has 65 entries"));
    assert!(bench.change("move", |piece| piece.at.x = 501.0).is_err());
    assert_eq!(bench.text(), full);
}

#[test]
fn a_streak_is_one_step_and_a_change_after_an_undo_ends_the_redos() {
    let mut bench = open(EMPTY);
    bench.put(Role::Wall, (0.0, 0.0));
    (0..5).for_each(|_| bench.change("nudge", |wall| wall.at.x += 1.0).unwrap());
    bench.with_document(Document::undo);
    assert_eq!(bench.places(Role::Wall), [(0.0, 0.0)]);
    bench.with_document(Document::redo);
    assert_eq!(bench.places(Role::Wall), [(5.0, 0.0)]);
    bench.with_document(Document::undo);
    bench.turn(15.0).unwrap();
    assert!(!bench.document().can_redo());
}

#[test]
fn all_that_check_refuses_is_marked_and_so_are_slips() {
    let text = "size = [20, 10]
        spawns = [{ at = [-8, 0] }, { at = [-8, 0] }, { at = [8, 0] }, { at = [-30, 0] }]
        pickups = [{ at = [0, 0] }]
        walls = [
            { center = [0, 0], size = [1, 10] }, { center = [0, 0], size = [10, 1], yaw = 90 },
            { center = [11, 6], size = [9, 1], yaw = -45 }, { center = [10, 5], size = [1, 1] },
        ]";
    let bench = open(text);
    let place = |flaw: &Flaw| (bench.layout().get(flaw.piece).unwrap().at.x, flaw.fault);
    let expected = [
        (8.0, Fault::Unreachable(Unreachable::CutOff)),
        (-30.0, Fault::Unreachable(Unreachable::Outside)),
        (0.0, Fault::Unreachable(Unreachable::Buried)),
        (0.0, Fault::Stacked),
        (11.0, Fault::Beyond),
        (-8.0, Fault::Stacked),
    ];
    assert_eq!(bench.flaws().iter().map(place).collect::<Vec<_>>(), expected);
    let file = SourceFile::new(Kind::Map, "test", text);
    assert_eq!(assemble([&file], &[bankshot_rules::check]).1.len(), 3);
}
