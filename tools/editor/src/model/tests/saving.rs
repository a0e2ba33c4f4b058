use bankshot_content::{Color, FloorPattern, PickupOffer};
use glam::vec2;

use super::*;

const BY_HAND: &str = "# Mine
size = [ 30.0, 17 ] # wide
colors.wall = '#ff0000'
spawns = [
    # West
    { at = [-11, -5] }, # low
    { at = [-11, 5] }, # high
    # East
    { at = [11, 5] }, { at = [11, -5] } # both
]

# Cover
[[walls]]
size = [2, 2] # square
center = [6.0, 0]

[[pickups]]
at = [0, 0]

# The other side
[[walls]]
center = [-6, 0]
size = [2, 2]
# The end
";

#[test]
fn every_shipped_map_opens_clean_and_a_change_that_is_taken_back_changes_no_byte() {
    for (_, map) in CONTENT.maps.iter() {
        let mut editor = open(&map.file.text);
        assert_eq!((editor.text(), editor.flaws()), (&*map.file.text, &[][..]), "{}", map.id());
        // Not by undo, so that every piece is written twice.
        editor.pull((-200.0, -200.0), (200.0, 200.0));
        for step in [Vec2::ONE, Vec2::NEG_ONE] {
            let before = editor.text().to_owned();
            editor.change("move", |piece| piece.at += step).unwrap();
            assert_ne!(editor.text(), before);
        }
        assert_eq!(editor.text(), &*map.file.text);
    }
}

#[test]
fn a_change_touches_only_its_own_values() {
    let mut editor = open(BY_HAND);
    editor.pull((6.0, 0.0), (6.0, 3.0));
    editor.change_map("size", |map| map.size.y = 20.0).unwrap();
    editor.change_map("color", |map| map.colors.grid = Color::WHITE).unwrap();
    let expected = (BY_HAND.replace("[6.0, 0]", "[6.0, 3]").replace("17 ]", "20 ]"))
        .replace("0000'\n", "0000'\ncolors.grid = \"#ffffff\"\n");
    assert_eq!(editor.text(), expected);
}

#[test]
fn a_new_piece_is_written_as_the_others_of_its_kind_are() {
    let mut editor = open(BY_HAND);
    editor.put(PieceKind::Spawn, (0.0, 6.0));
    editor.put(PieceKind::Pickup, (0.0, 3.0));
    let pickup = "at = [0, 0]\n\n[[pickups]]\nat = [0, 3]\ngives = [\"powerups\"]\n";
    let expected = BY_HAND.replace("} # both\n", "}, # both\n    { at = [0, 6] }\n");
    assert_eq!(editor.text(), expected.replace("at = [0, 0]\n", pickup));

    let inline = format!("{EMPTY}walls = [{{ center = [0, 0], size = [2, 1] }}]\n");
    let mut editor = open(&inline);
    editor.click((0.0, 0.0));
    editor.turn(30.0).unwrap();
    assert_eq!(editor.text(), inline.replace("1] }", "1], yaw = 30 }"));
}

#[test]
fn a_deleted_piece_takes_its_own_comments_and_leaves_the_headings() {
    let without = |at| {
        let mut editor = open(BY_HAND);
        editor.click(at);
        editor.delete().unwrap();
        editor.text().to_owned()
    };
    assert_eq!(without((-11.0, -5.0)), BY_HAND.replace("    { at = [-11, -5] }, # low\n", ""));
    assert_eq!(without((11.0, 5.0)), BY_HAND.replace("{ at = [11, 5] }, ", ""));
    assert_eq!(without((11.0, -5.0)), BY_HAND.replace(", { at = [11, -5] }", ""));
    let first = "[[walls]]\nsize = [2, 2] # square\ncenter = [6.0, 0]\n\n";
    assert_eq!(without((6.0, 0.0)), BY_HAND.replace(first, ""));
    let last = "[[walls]]\ncenter = [-6, 0]\nsize = [2, 2]\n";
    assert_eq!(without((-6.0, 0.0)), BY_HAND.replace(last, ""));
}

#[test]
fn whatever_is_done_is_saved_as_it_was_shown_and_undone_to_the_byte() {
    let roles =
        [PieceKind::Wall, PieceKind::Spawn, PieceKind::Pickup, marker("hill"), marker("portals")];
    let shipped = &*CONTENT.sources.get(ContentKind::Map, "cell").unwrap().text;
    for (seed, text) in (0..).zip([BY_HAND, EMPTY, shipped].repeat(3)) {
        let (mut random, mut editor) = (fastrand::Rng::with_seed(seed), open(text));
        for _ in 0..60 {
            editor.symmetry = random.choice(Symmetry::ALL).unwrap();
            editor.snap = random.choice(GridSnap::ALL).unwrap();
            let [here, there] = [(); 2].map(|()| (vec2(random.f32(), random.f32()) - 0.5) * 24.0);
            let piece = random.choice(editor.layout().pieces()).unwrap().at;
            match random.u8(..8) {
                0 | 1 => editor.place(random.choice(roles).unwrap(), here),
                2 | 3 => editor.grab(pointer(piece), false),
                4 => editor.grab(pointer(here), false),
                5 => _ = editor.delete(),
                6 => _ = editor.duplicate().and(editor.turn(45.0)),
                _ => {
                    let pickups = |it: &mut Piece| it.gives.fill(PickupOffer::AnyWeapon);
                    editor.change("gives", pickups).unwrap();
                    let pattern = random.choice(FloorPattern::ALL).unwrap().1;
                    editor.change_map("floor", |map| map.colors.pattern = pattern).unwrap();
                }
            }
            editor.drag(pointer(there));
            let shown = editor.layout().clone();
            if let Err(error) = editor.release() {
                assert!(error.to_string().contains("entries"), "seed {seed}: {error}");
                continue;
            }
            let saved = open(editor.text());
            let mut pairs = shown.pieces().iter().zip(saved.layout().pieces());
            assert_eq!(shown.pieces().len(), saved.layout().pieces().len(), "seed {seed}");
            assert!(pairs.all(|(a, b)| a.coincides(b) && a.gives == b.gives), "seed {seed}");
        }
        let headings = text.lines().map(str::trim).filter(|line| line.starts_with('#'));
        headings.for_each(|line| assert!(editor.text().contains(line), "seed {seed}: {line}"));
        while editor.document().can_undo() {
            editor.with_document(MapDocument::undo);
        }
        assert_eq!(editor.text(), text);
    }
}
