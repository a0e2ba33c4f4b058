//! Files that the game cannot read whole, and files that start from another.

use super::*;

const FAULTY: &str = "size = [30, 17]
spawns = [{ at = [-13, 7] }, { at = 'left' }, { at = [13, -7], teem = 1 }]

[[walls]]
center = [-6, 0]

[[walls]]
center = [0, 0]
size = [2, 2]
material = 'glas'

[[walls]]
center = [6, 0]
size = [2, 2]
";

/// Each one's line, and where its piece is.
fn marks(editor: &MapEditor) -> Vec<(usize, Option<f32>)> {
    let place = |id| editor.layout().get(id).unwrap().at.x;
    editor.document().mistakes().iter().map(|it| (it.line, it.piece.map(place))).collect()
}

#[test]
fn what_can_be_read_is_shown_and_each_mistake_marks_its_own_piece() {
    let editor = open(FAULTY);
    assert_eq!(editor.places(PieceKind::Wall), [(0.0, 0.0), (6.0, 0.0)]);
    assert_eq!(marks(&editor), [(2, None), (2, Some(13.0)), (4, None), (10, Some(0.0))]);
    assert_eq!(editor.problem_count(), 4);
}

#[test]
fn a_change_goes_to_its_own_entry_past_those_that_cannot_be_read() {
    let mut editor = open(FAULTY);
    editor.pull((6.0, 0.0), (6.0, 3.0));
    editor.pull((13.0, -7.0), (13.0, -5.0));
    assert_eq!(editor.text(), FAULTY.replace("[6, 0]", "[6, 3]").replace("-7]", "-5]"));
    editor.click((0.0, 0.0));
    editor.delete().unwrap();
    assert_eq!(marks(&editor), [(2, None), (2, Some(13.0)), (4, None)]);
}

#[test]
fn text_that_is_not_toml_is_shown_but_changed_only_by_the_line() {
    let mut editor = open(&format!("{EMPTY}name = Yard\n"));
    assert_eq!(editor.places(PieceKind::Spawn).len(), 2);
    let refusal = editor.change_map("size", |map| map.size.x = 40.0);
    assert_eq!(refusal, Err(EditError::BrokenSyntax(3)));
    for typed in ["n", "name = 'Yard'"] {
        editor.with_document(|document| document.replace_line(3, Some(typed)));
    }
    assert_eq!((editor.problem_count(), &*editor.layout().name), (0, "Yard"));
    editor.with_document(MapDocument::undo);
    assert!(editor.text().ends_with("name = Yard\n"));
}

#[test]
fn a_missing_size_and_missing_spawns_are_mended_with_the_usual_tools() {
    let mut editor = open("walls = [{ center = [20, 0], radius = 1 }]\n");
    assert_eq!((editor.layout().size.to_array(), editor.problem_count()), ([44.0, 17.0], 2));
    editor.change_map("size", |map| map.size.x = 45.0).unwrap();
    editor.put(PieceKind::Spawn, (-5.0, 0.0));
    editor.put(PieceKind::Spawn, (5.0, 0.0));
    assert_eq!((editor.places(PieceKind::Spawn).len(), editor.problem_count()), (2, 0));
}

#[test]
fn any_damage_to_a_file_opens_and_can_be_worked_on() {
    let text = &*CONTENT.sources.get(ContentKind::Map, "junction").unwrap().text;
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut damaged = text.to_owned();
        for _ in 0..2 {
            damaged.remove(damaged.floor_char_boundary(random.usize(..damaged.len())));
        }
        let mut editor = open(&damaged);
        let before = editor.document().mistakes().len();
        editor.select(editor.layout().pieces().iter().map(|piece| piece.id).collect());
        _ = (editor.turn(15.0), editor.duplicate(), editor.delete());
        assert!(editor.document().mistakes().len() <= before, "{damaged}");
        editor.with_document(|document| (0..3).for_each(|_| document.undo()));
        assert_eq!(editor.text(), damaged);
    }
}

#[test]
fn an_inherited_list_is_written_out_when_it_is_changed_and_only_then() {
    let mut editor = open("extends = 'crossfire'\n");
    let mut walls = editor.walls();
    let first = editor.layout().all(PieceKind::Wall).next().unwrap().id;
    editor.select(vec![first]);
    editor.change("move", |wall| wall.at.x += 1.0).unwrap();
    walls[0][0] += 1.0;
    assert_eq!(open(editor.text()).walls(), walls);
    assert!(!editor.text().contains("spawns"));

    editor.select(editor.layout().all(PieceKind::Wall).map(|wall| wall.id).collect());
    editor.delete().unwrap();
    assert_eq!(editor.text(), "extends = 'crossfire'\nwalls = []\n");

    editor.select(editor.layout().all(marker("hill")).map(|hill| hill.id).collect());
    assert_eq!(editor.delete(), Err(EditError::InheritedMarker));
}
