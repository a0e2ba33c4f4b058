use bankshot_content::assemble;
use bankshot_rules::UnreachableCause;
use glam::vec2;

use super::*;

#[test]
fn a_wall_is_drawn_moved_sized_and_turned_on_the_grid() {
    let mut editor = open(EMPTY);
    editor.draw(PieceKind::Wall, (0.9, 2.1), (5.1, 1.8));
    assert_eq!(editor.walls(), [[3.0, 2.0, 4.0, 0.7, 0.0]]);
    editor.pull((3.3, 2.0), (2.2, 0.1));
    assert_eq!(editor.walls(), [[2.0, 0.0, 4.0, 0.7, 0.0]]);

    let handle = |editor: &MapEditor, wanted| {
        editor.handles(0.2).into_iter().find(|&(handle, _)| handle == wanted).unwrap().1
    };
    let east = handle(&editor, DragHandle::Size(Vec2::X));
    editor.pull(east, east + vec2(2.1, 3.0));
    assert_eq!(editor.walls(), [[3.0, 0.0, 6.0, 0.7, 0.0]], "its west end stays");
    editor.pull(handle(&editor, DragHandle::Turn), (1.0, 2.1));
    assert_eq!(editor.walls(), [[3.0, 0.0, 6.0, 0.7, 45.0]]);
}

#[test]
fn a_click_selects_and_changes_nothing_and_a_cancelled_drag_leaves_no_trace() {
    let text = format!("{EMPTY}walls = [{{ center = [3.59, 1.52], size = [4, 1] }}]");
    let mut editor = open(&text);
    editor.pull((3.0, 1.5), (3.05, 1.5));
    assert_eq!(editor.selection().len(), 1);
    editor.grab(pointer((3.0, 1.5)), false);
    editor.drag(pointer((9.0, 1.5)));
    assert_eq!(editor.places(PieceKind::Wall), [(9.5, 1.5)]);
    editor.cancel();
    assert_eq!((editor.text(), editor.places(PieceKind::Wall)), (&*text, vec![(3.59, 1.52)]));
    assert!(!editor.document().can_undo());
}

#[test]
fn a_group_is_enclosed_turned_copied_and_deleted() {
    let mut editor = open(EMPTY);
    editor.draw(PieceKind::Wall, (1.0, 0.0), (3.0, 0.0));
    editor.put(PieceKind::Pickup, (6.0, 0.0));
    editor.pull((-2.0, -3.0), (8.0, 3.0));
    editor.turn(90.0).unwrap();
    assert_eq!(editor.walls(), [[4.0, -2.0, 2.0, 0.7, 90.0]]);
    editor.copy();
    editor.paste(Some(vec2(-4.1, 0.1))).unwrap();
    assert_eq!(editor.places(PieceKind::Pickup), [(4.0, 2.0), (-4.0, 2.0)]);

    editor.grab(pointer((-4.0, 2.0)), true);
    editor.release().unwrap();
    editor.delete().unwrap();
    assert_eq!((editor.walls().len(), editor.places(PieceKind::Pickup).len()), (1, 2));
}

#[test]
fn there_is_one_hill_and_the_portals_come_grow_and_go_together() {
    let mut editor = open(EMPTY);
    editor.put(marker("hill"), (1.0, 1.0));
    editor.put(marker("hill"), (0.0, 0.0));
    editor.put(marker("portals"), (-10.0, 2.0));
    editor.change("size", |portal| portal.resize(Vec2::splat(900.0))).unwrap();
    let zones = "\n[hill]\nat = [0, 0]\n\n[portals]\nat = [[-10, 2], [10, -2]]\nradius = 20\n";
    assert_eq!(editor.text(), format!("{EMPTY}{zones}"));
    editor.delete().unwrap();
    assert_eq!(editor.places(marker("portals")), []);
}

#[test]
fn what_the_game_could_not_load_is_refused() {
    let mut editor = open(BLANK_MAP);
    editor.pull((-20.0, -20.0), (20.0, 20.0));
    assert_eq!(editor.delete(), Err(EditError::LastSpawns));
    assert_eq!(editor.places(PieceKind::Spawn).len(), 2);

    (0..64).for_each(|_| editor.put(PieceKind::Pickup, (0.0, 0.0)));
    let full = editor.text().to_owned();
    assert!(editor.duplicate().unwrap_err().to_string().contains("`pickups` has 65 entries"));
    assert!(editor.change("move", |piece| piece.at.x = 501.0).is_err());
    assert_eq!(editor.text(), full);
}

#[test]
fn a_streak_is_one_step_and_a_change_after_an_undo_ends_the_redos() {
    let mut editor = open(EMPTY);
    editor.put(PieceKind::Wall, (0.0, 0.0));
    (0..5).for_each(|_| editor.change("nudge", |wall| wall.at.x += 1.0).unwrap());
    editor.with_document(MapDocument::undo);
    assert_eq!(editor.places(PieceKind::Wall), [(0.0, 0.0)]);
    editor.with_document(MapDocument::redo);
    assert_eq!(editor.places(PieceKind::Wall), [(5.0, 0.0)]);
    editor.with_document(MapDocument::undo);
    editor.turn(15.0).unwrap();
    assert!(!editor.document().can_redo());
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
    let editor = open(text);
    let place = |flaw: &MapFlaw| (editor.layout().get(flaw.piece).unwrap().at.x, flaw.fault);
    let expected = [
        (8.0, FlawKind::Unreachable(UnreachableCause::CutOff)),
        (-30.0, FlawKind::Unreachable(UnreachableCause::Outside)),
        (0.0, FlawKind::Unreachable(UnreachableCause::Buried)),
        (0.0, FlawKind::Stacked),
        (11.0, FlawKind::OutsideArena),
        (-8.0, FlawKind::Stacked),
    ];
    assert_eq!(editor.flaws().iter().map(place).collect::<Vec<_>>(), expected);
    let file = SourceFile::new(ContentKind::Map, "test", text);
    assert_eq!(assemble([&file], &[bankshot_rules::check]).1.len(), 3);
}
