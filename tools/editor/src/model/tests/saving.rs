use bankshot_content::{Color, FloorPattern, Offer};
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
        let mut bench = open(&map.file.text);
        assert_eq!((bench.text(), bench.flaws()), (&*map.file.text, &[][..]), "{}", map.id());
        // Not by undo, so that every piece is written twice.
        bench.pull((-200.0, -200.0), (200.0, 200.0));
        for step in [Vec2::ONE, Vec2::NEG_ONE] {
            let before = bench.text().to_owned();
            bench.change("move", |piece| piece.at += step).unwrap();
            assert_ne!(bench.text(), before);
        }
        assert_eq!(bench.text(), &*map.file.text);
    }
}

#[test]
fn a_change_touches_only_its_own_values() {
    let mut bench = open(BY_HAND);
    bench.pull((6.0, 0.0), (6.0, 3.0));
    bench.change_map("size", |map| map.size.y = 20.0).unwrap();
    bench.change_map("color", |map| map.colors.grid = Color::WHITE).unwrap();
    let expected = (BY_HAND.replace("[6.0, 0]", "[6.0, 3]").replace("17 ]", "20 ]"))
        .replace("0000'\n", "0000'\ncolors.grid = \"#ffffff\"\n");
    assert_eq!(bench.text(), expected);
}

#[test]
fn a_new_piece_is_written_as_the_others_of_its_kind_are() {
    let mut bench = open(BY_HAND);
    bench.put(Role::Spawn, (0.0, 6.0));
    bench.put(Role::Pickup, (0.0, 3.0));
    let pickup = "at = [0, 0]\n\n[[pickups]]\nat = [0, 3]\ngives = [\"powerups\"]\n";
    let expected = BY_HAND.replace("} # both\n", "}, # both\n    { at = [0, 6] }\n");
    assert_eq!(bench.text(), expected.replace("at = [0, 0]\n", pickup));

    let inline = format!("{EMPTY}walls = [{{ center = [0, 0], size = [2, 1] }}]\n");
    let mut bench = open(&inline);
    bench.click((0.0, 0.0));
    bench.turn(30.0).unwrap();
    assert_eq!(bench.text(), inline.replace("1] }", "1], yaw = 30 }"));
}

#[test]
fn a_deleted_piece_takes_its_own_comments_and_leaves_the_headings() {
    let without = |at| {
        let mut bench = open(BY_HAND);
        bench.click(at);
        bench.delete().unwrap();
        bench.text().to_owned()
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
    const ROLES: [Role; 5] = [Role::Wall, Role::Spawn, Role::Pickup, Role::Hill, Role::Portal];
    let shipped = &*CONTENT.sources.get(Kind::Map, "cell").unwrap().text;
    for (seed, text) in (0..).zip([BY_HAND, EMPTY, shipped].repeat(3)) {
        let (mut random, mut bench) = (fastrand::Rng::with_seed(seed), open(text));
        for _ in 0..60 {
            bench.symmetry = random.choice(Symmetry::ALL).unwrap();
            bench.snap = random.choice(Snap::ALL).unwrap();
            let [here, there] = [(); 2].map(|()| (vec2(random.f32(), random.f32()) - 0.5) * 24.0);
            let piece = random.choice(bench.layout().pieces()).unwrap().at;
            match random.u8(..8) {
                0 | 1 => bench.place(random.choice(ROLES).unwrap(), here),
                2 | 3 => bench.grab(pointer(piece), false),
                4 => bench.grab(pointer(here), false),
                5 => _ = bench.delete(),
                6 => _ = bench.duplicate().and(bench.turn(45.0)),
                _ => {
                    let pickups = |it: &mut Piece| it.gives.fill(Offer::AnyWeapon);
                    bench.change("gives", pickups).unwrap();
                    let pattern = random.choice(FloorPattern::ALL).unwrap().1;
                    bench.change_map("floor", |map| map.colors.pattern = pattern).unwrap();
                }
            }
            bench.drag(pointer(there));
            let shown = bench.layout().clone();
            if let Err(refusal) = bench.release() {
                assert!(refusal.to_string().contains("entries"), "seed {seed}: {refusal}");
                continue;
            }
            let saved = open(bench.text());
            let mut pairs = shown.pieces().iter().zip(saved.layout().pieces());
            assert_eq!(shown.pieces().len(), saved.layout().pieces().len(), "seed {seed}");
            assert!(pairs.all(|(a, b)| a.coincides(b) && a.gives == b.gives), "seed {seed}");
        }
        let headings = text.lines().map(str::trim).filter(|line| line.starts_with('#'));
        headings.for_each(|line| assert!(bench.text().contains(line), "seed {seed}: {line}"));
        while bench.document().can_undo() {
            bench.with_document(Document::undo);
        }
        assert_eq!(bench.text(), text);
    }
}
