use super::*;

fn with(symmetry: Symmetry, text: &str) -> MapEditor {
    let mut editor = open(text);
    editor.symmetry = symmetry;
    editor
}

#[test]
fn a_new_wall_comes_with_its_images() {
    let walls = |symmetry| {
        let mut editor = with(symmetry, EMPTY);
        editor.draw(PieceKind::Wall, (2.0, 1.0), (6.0, 5.0));
        editor.walls().into_iter().map(|[x, y, _, _, yaw]| [x, y, yaw]).skip(1).collect::<Vec<_>>()
    };
    assert_eq!(walls(Symmetry::LeftRight), [[-4.0, 3.0, -45.0]]);
    assert_eq!(walls(Symmetry::TopBottom), [[4.0, -3.0, -45.0]]);
    assert_eq!(walls(Symmetry::Quarters).len(), 3);
    assert_eq!(
        walls(Symmetry::Turns(4)),
        [[-3.0, 4.0, -45.0], [-4.0, -3.0, 45.0], [3.0, -4.0, -45.0]]
    );
}

#[test]
fn twins_merge_on_the_mirror_and_split_as_they_leave_it() {
    let mut editor = with(Symmetry::LeftRight, EMPTY);
    editor.put(PieceKind::Pickup, (3.0, 1.0));
    editor.pull((3.0, 1.0), (0.0, 2.0));
    assert_eq!(editor.places(PieceKind::Pickup), [(0.0, 2.0)]);
    editor.pull((0.0, 2.0), (5.0, 2.0));
    assert_eq!(editor.places(PieceKind::Pickup), [(5.0, 2.0), (-5.0, 2.0)]);
    editor.delete().unwrap();
    assert_eq!(editor.places(PieceKind::Pickup), []);
}

#[test]
fn a_map_that_was_typed_has_twins_and_only_their_changed_lines_change() {
    let text = &*CONTENT.sources.get(ContentKind::Map, "pinwheel").unwrap().text;
    let mut editor = with(Symmetry::Turns(4), text);
    editor.pull((3.59, 1.52), (4.0, 2.0));
    let moved = |text: String, (old, new)| text.replace(old, new);
    let expected = [("3.59", "4"), ("1.52", "2")].into_iter().fold(text.to_owned(), moved);
    assert_eq!(editor.text(), expected);
}

#[test]
fn a_piece_with_no_twin_gets_one_only_when_asked() {
    let mut editor = open(EMPTY);
    editor.put(PieceKind::Wall, (3.0, 3.0));
    editor.symmetry = Symmetry::Turns(2);
    editor.pull((3.0, 3.0), (4.0, 3.0));
    assert_eq!(editor.places(PieceKind::Wall), [(4.0, 3.0)]);
    editor.symmetrize().unwrap();
    editor.symmetrize().unwrap();
    assert_eq!(editor.places(PieceKind::Wall), [(4.0, 3.0), (-4.0, -3.0)]);
}
