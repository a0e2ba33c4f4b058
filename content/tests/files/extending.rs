//! Definitions that start from another.

use std::fs;

use bankshot_content::{
    Content,
    ContentKind::{Map, Sound, Weapon},
    ContentLoader, MAX_BASES, SourceFile, Sources, WeaponKind, WeaponStats,
};

use crate::{load, load_clean, problems};

fn stats(content: &Content, id: &str) -> WeaponStats {
    content.weapons[content.weapons.find(id).unwrap()].stats
}

#[test]
fn every_shipped_definition_can_be_extended_under_a_new_id_or_its_own() {
    let shipped = Sources::shipped();
    let mut sources = shipped.clone();
    for file in shipped.files().filter(|file| !file.kind.has_one_file()) {
        let text = format!("extends = '{}'", file.id);
        sources.lay(SourceFile::new(file.kind, &file.id, &text)).unwrap();
        // The rules can hold only so many cards.
        if file.kind != bankshot_content::ContentKind::Card {
            sources.lay(SourceFile::new(file.kind, &format!("z-{}", file.id), &text)).unwrap();
        }
    }
    let (content, problems) = Content::parse(sources);
    assert_eq!(problems, []);
    for (_, weapon) in Content::shipped().weapons.iter() {
        assert_eq!(stats(&content, weapon.id()), weapon.stats);
        assert_eq!(stats(&content, &format!("z-{}", weapon.id())), weapon.stats);
    }
}

#[test]
fn it_changes_only_its_own_keys_and_keeps_a_name_only_under_the_same_id() {
    let content = load_clean(&[
        (Weapon, "blaster", "extends = 'blaster'\nauthor = 'Ada'\nbounces = 9"),
        (Weapon, "quick", "extends = ' Blaster '\nspeed = 40"),
    ]);
    let expected = WeaponStats { bounces: 9, speed: 40.0, ..stats(&Content::shipped(), "blaster") };
    assert_eq!(stats(&content, "quick"), expected);
    let titles = ["blaster", "quick"].map(|id| {
        let weapon = &content.weapons[content.weapons.find(id).unwrap()];
        (weapon.name.as_str(), weapon.author.as_deref())
    });
    assert_eq!(titles, [("Basic Blaster", Some("Ada")), ("quick", None)]);
}

#[test]
fn tables_merge_lists_are_replaced_and_without_leaves_a_key_out() {
    let content = load_clean(&[
        (Weapon, "wide", "extends = 'splitter'\nsplit.spread = 90"),
        (Weapon, "plain", "extends = 'wide'\nwithout = ['split']"),
        (Map, "bare", "extends = 'crossfire'\nwalls = [{ center = [0, 0], radius = 1 }]"),
    ]);
    let split = |id| stats(&content, id).behaviors.split.map(|it| (it.into, it.spread_degrees));
    assert_eq!([split("wide"), split("plain")], [Some((split("splitter").unwrap().0, 90.0)), None]);
    let [bare, base] =
        ["bare", "crossfire"].map(|id| &content.maps[content.maps.find(id).unwrap()]);
    assert_eq!((bare.walls.len(), bare.spawns.len()), (1, base.spawns.len()));

    let (_, found) = load(&[(Weapon, "own", "extends = 'splitter'\nwithout = ['splt']")]);
    assert!(found.len() == 1 && found[0].fix.starts_with("did you mean `split`"), "{found:?}");
}

#[test]
fn keys_of_the_base_that_no_longer_apply_are_passed_over() {
    let content = load_clean(&[
        (Weapon, "club", "extends = 'blaster'\nkind = 'melee'"),
        (Sound, "many", "length = 1\nvariants = ['a', 'b']"),
        (Sound, "one", "extends = 'many'\ngraph = 'c'"),
        (Sound, "three", "extends = 'one'\nvariants = ['d', 'e', 'f']"),
    ]);
    assert!(matches!(stats(&content, "club").kind, WeaponKind::Melee(_)));
    let graphs = |id| content.sounds[content.sounds.find(id).unwrap()].graphs.len();
    assert_eq!(["many", "one", "three"].map(graphs), [2, 1, 3]);
}

#[test]
fn a_base_that_is_missing_or_circular_is_one_problem_at_the_key() {
    let (_, found) = load(&[(Weapon, "own", "speed = 3\nextends = 'blastr'")]);
    assert_eq!(found.len(), 1);
    assert!(
        found[0]
            .to_string()
            .starts_with("pack0/own.toml:2:11: unknown weapon `blastr` (did you mean `blaster`")
    );
    assert_eq!(
        problems(&[(Weapon, "a", "extends = 'b'"), (Weapon, "b", "extends = 'a'")]),
        [
            "pack0/a.toml:1: these extend each other in a circle: a, b, a",
            "pack1/b.toml:1: these extend each other in a circle: b, a, b",
        ]
    );
    assert_eq!(
        problems(&[(Weapon, "a", "extends = 'a'"), (Weapon, "b", "extends = 'a'")]),
        [
            "pack0/a.toml:1: neither the game nor an earlier pack has `a`",
            "pack1/b.toml:1: `a` extends `a`, which is missing",
        ]
    );
}

#[test]
fn a_mistake_is_reported_once_in_the_file_that_can_mend_it() {
    let child = (Weapon, "child", "# Mine\nextends = 'base'\nbounces = 0");
    assert_eq!(
        problems(&[(Weapon, "base", "extends = 'blaster'\n\nspeed = 0"), child]),
        ["pack0/base.toml:3: `speed` is out of range"]
    );
    assert_eq!(
        problems(&[(Weapon, "base", "extends = 'blaster'\nsplit = { into = 2 }"), child]),
        [
            "pack1/child.toml:2: a shot splits only as it bounces, in what this file takes from pack0/base.toml:2"
        ]
    );
}

#[test]
fn bases_have_limits() {
    let ids: Vec<_> = (0..=MAX_BASES).map(|number| format!("w{number}")).collect();
    let bases = ["blaster"].into_iter().chain(ids.iter().map(String::as_str));
    let texts: Vec<_> = bases.map(|base| format!("extends = '{base}'")).collect();
    let chain: Vec<_> = ids.iter().zip(&texts).map(|(id, text)| (Weapon, &**id, &**text)).collect();
    assert_eq!(
        problems(&chain),
        ["pack32/w32.toml:1: its bases are over the limit of 32 files or 1 MiB"]
    );

    let large = format!("extends = 'blaster'\n#{}", "x".repeat(900_000));
    let mut files = vec![(Weapon, "large", &*large)];
    files.extend(ids[..10].iter().map(|id| (Weapon, &**id, "extends = 'large'")));
    let expected =
        "pack10/w9.toml:0: what all files take from their bases is over the limit of 8 MiB";
    assert_eq!(problems(&files), [expected]);
}

#[test]
fn while_a_base_is_broken_what_extends_it_stays_as_it_was() {
    let pack = tempfile::tempdir().unwrap();
    let folder = pack.path().join("mine/weapons");
    fs::create_dir_all(&folder).unwrap();
    let base = Sources::shipped().get(Weapon, "blaster").unwrap().text.clone();
    fs::write(folder.join("base.toml"), &*base).unwrap();
    fs::write(folder.join("child.toml"), "extends = 'base'").unwrap();
    let loader = ContentLoader { packs: Some(pack.path().into()), ..ContentLoader::new(&[]) };
    let good = loader.load().unwrap();
    fs::write(folder.join("base.toml"), "speed = 3").unwrap();
    assert_eq!(loader.reload(&good).unwrap().content.sources, good.content.sources);
    assert_eq!(loader.load().unwrap().content.sources, Sources::shipped());
}

#[test]
fn variant_for_variants_is_one_problem_that_names_the_key() {
    let (_, found) = load(&[(Sound, "own", "length = 1\nvariant = ['a', 'b']")]);
    assert_eq!((found.len(), &*found[0].message), (1, "unknown key `variant`"));
    assert!(found[0].fix.starts_with("did you mean `variants`"));
    assert_eq!(
        problems(&[(Sound, "own", "length = 1\ngraph = 'a'\nvariants = ['b']")]),
        ["pack0/own.toml:3: `graph` and `variants` cannot both be given"]
    );
}
