use bankshot_content::{Content, ContentKind, SourceFile, Sources};
use bankshot_rules::load;
use bankshot_sharing::{Bundle, Merged};

use crate::examples::{PEA, YARD, labels, with, yard};

fn merge(bundle: &Bundle, existing: &Sources) -> Merged {
    bundle.merge(existing, |_, _| false)
}

#[test]
fn a_map_brings_what_it_needs_and_nothing_that_every_game_has() {
    let merged = merge(&yard(), &Sources::shipped());
    assert_eq!(
        labels(&merged.new_files),
        ["maps/yard.toml", "materials/goo.toml", "sounds/splat.toml", "weapons/pea.toml"]
    );
    assert_eq!(&*merged.main.text, YARD);
    assert_eq!((yard().name(), yard().author()), ("Yard".into(), Some("Ada".into())));
    load(merged.laid_over(&Sources::shipped()).unwrap()).unwrap();
}

#[test]
fn an_id_that_means_something_else_gets_a_number_and_only_once() {
    let mine = with(&[
        (
            ContentKind::Map,
            "yard",
            "name = 'Yard'\nsize = [9, 9]\nspawns = [{ at = [-3, 0] }, { at = [3, 0] }]",
        ),
        (ContentKind::Sound, "splat", "graph = 'pink() * 0.1'\nlength = 1"),
        (ContentKind::PowerUp, "pea", "effect = 'health'\namount = 1"),
    ]);
    let merged = merge(&yard(), &mine);
    assert_eq!(
        labels(&merged.new_files),
        ["maps/yard-2.toml", "materials/goo.toml", "sounds/splat-2.toml", "weapons/pea-2.toml"]
    );
    assert!(merged.main.text.contains("material = 'goo' # sticky"));
    let content = load(merged.laid_over(&mine).unwrap()).unwrap();
    assert_eq!(content.maps[content.maps.find("yard-2").unwrap()].name, "Yard 2");
    let goo = &content.materials[content.materials.find("goo").unwrap()];
    assert_eq!(content.sounds[goo.bounce_sound.unwrap()].id(), "splat-2");

    let again = merge(&yard(), &content.sources);
    assert_eq!((&*again.main.id, again.new_files.len()), ("yard-2", 0));
}

#[test]
fn a_changed_copy_of_a_shipped_file_comes_beside_it() {
    let map = YARD.replace("'goo'", "'solid'").replace("'Pea'", "'blaster'");
    let theirs = with(&[
        (ContentKind::Map, "crossfire", &map),
        (ContentKind::Material, "glass", "fling = 30"),
        (ContentKind::Material, "solid", "fling = 9"),
        (ContentKind::Weapon, "blaster", &PEA.replace("splat", "bounce")),
    ]);
    let bundle = Bundle::gather(theirs.get(ContentKind::Map, "crossfire").unwrap(), &theirs);
    let merged = merge(&bundle, &Sources::shipped());
    assert_eq!(
        labels(&merged.new_files),
        [
            "maps/crossfire-2.toml",
            "materials/glass-2.toml",
            "materials/my-material.toml",
            "weapons/blaster-2.toml"
        ]
    );
    let content = load(merged.laid_over(&Sources::shipped()).unwrap()).unwrap();
    let walls = &content.maps[content.maps.find("crossfire-2").unwrap()].walls;
    let flings = walls.iter().map(|it| content.materials[it.material.unwrap()].physics.fling);
    assert_eq!(Vec::from_iter(flings), [9.0, 30.0]);
}

#[test]
fn an_id_that_no_file_could_have_is_made_from_the_name() {
    for id in ["random-5", "con", "nul.x", "..", ".hidden"] {
        let file = SourceFile::new(ContentKind::Map, id, "name = 'Back Yard!'");
        let merged = merge(&Bundle::gather(&file, &Sources::default()), &Sources::shipped());
        assert_eq!(merged.main.id, "back-yard");
    }
}

#[test]
fn a_file_that_extends_another_brings_its_base_and_one_that_extends_its_own_id_is_flattened() {
    let theirs = with(&[
        (ContentKind::Weapon, "blaster", "extends = 'blaster'\ndamage = 7"),
        (ContentKind::Weapon, "blaster", "extends = 'blaster'\nrounds = 9"),
        (ContentKind::Weapon, "twin", "extends = 'blaster'\npellets = 2"),
    ]);
    let bundle = Bundle::gather(theirs.get(ContentKind::Weapon, "twin").unwrap(), &theirs);
    assert!(bundle.is_within(&theirs));
    let merged = merge(&Bundle::find(&bundle.to_code().unwrap()).unwrap(), &Sources::shipped());
    assert_eq!(labels(&merged.new_files), ["weapons/blaster-2.toml", "weapons/twin.toml"]);
    let stats = |sources: Sources, id| {
        let content = load(sources).unwrap();
        content.weapons[content.weapons.find(id).unwrap()].stats
    };
    let ours = merged.laid_over(&Sources::shipped()).unwrap();
    assert_eq!(stats(ours.clone(), "twin"), stats(theirs, "twin"));
    assert_eq!(stats(ours, "blaster"), stats(Sources::shipped(), "blaster"));
}

/// Were a key that names a definition missed, its file would go on naming an id that is gone.
#[test]
fn every_reference_in_the_shipped_files_is_followed() {
    // With a key more, no file is the shipped one any longer.
    let mut changed = Sources::default();
    for file in Sources::shipped().files() {
        let text = format!("format = 1\n{}", file.text);
        changed.lay(SourceFile::new(file.kind, &file.id, &text)).unwrap();
    }
    let is_fixed =
        |file: &&SourceFile| matches!(file.kind, ContentKind::Object | ContentKind::Tuning);
    for file in changed.files().filter(|file| Bundle::can_hold(file.kind)) {
        let bundle = Bundle::gather(file, &changed);
        let merged = bundle.merge(&Sources::default(), |_, id| !id.ends_with("-2"));
        let mut alone = merged.laid_over(&Sources::default()).unwrap();
        for fixed in changed.files().filter(is_fixed) {
            alone.lay(fixed.clone()).unwrap();
        }
        let mut problems = Content::parse(alone).1;
        problems.retain(|it| merged.new_files.iter().any(|file| file.label() == it.file));
        assert!(problems.is_empty(), "{}: {problems:#?}", file.label());
    }
}
