//! The kinds that have one file, of which a pack's holds only what it changes.

use std::{fs, sync::Arc};

use bankshot_content::{
    Color, Content,
    ContentKind::{Effects, Mix, Mode, Theme, Tuning},
    ContentLoader, SourceFile, Sources,
};

use crate::{load_clean, problems};

#[test]
fn one_key_changes_that_key_and_no_other() {
    let content = load_clean(&[
        (Tuning, "game", "[orb]\ntop_speed = 9"),
        (Effects, "game", "kill.sparks = 3"),
        (Theme, "game", "colors = { gold = '#010203' }"),
        (Mix, "game", "[whine]\nmiss = 4"),
    ]);
    let expected = Content::shipped();
    assert_eq!((content.tuning.orb.top_speed, content.mix.whine.miss), (9.0, 4.0));
    assert_eq!((content.effects.kill.sparks, content.theme.colors.gold), (3, Color([1, 2, 3])));
    assert_eq!(content.effects.kill.shake, expected.effects.kill.shake);

    let whole = format!("{:?}", **expected.tuning).replace("top_speed: 7.0", "top_speed: 9.0");
    assert_eq!(format!("{:?}", **content.tuning), whole);
}

#[test]
fn packs_stack_and_a_mode_is_tuned_over_all_of_them() {
    let content = Arc::new(load_clean(&[
        (Tuning, "game", "author = 'Ada'\norb = { top_speed = 9, health = 50 }"),
        (Tuning, "game", "without = ['defaults.kit']\norb.top_speed = 11"),
        (Mode, "own", "clock = 9\ntuning.timing.respawn = 1"),
    ]));
    let tuning = &content.for_mode(content.modes.find("own").unwrap()).tuning;
    assert_eq!((tuning.orb.top_speed, tuning.orb.health, tuning.timing.respawn), (11.0, 50, 60));
    assert_eq!((tuning.defaults.kit, &tuning.author), (None, &None));
}

#[test]
fn a_mistake_is_the_fault_of_the_pack_that_made_it() {
    let found = problems(&[
        (Tuning, "game", "[orb]\ntop_sped = 9\nhealth = 0"),
        (Tuning, "game", "orb.radius = 0.6"),
    ]);
    let expected = [
        "pack0/game.toml:3: `health` is out of range",
        "pack0/game.toml:2: unknown key `top_sped`",
    ];
    assert_eq!(found, expected);
    assert_eq!(problems(&[(Mix, "game", "[whine"), (Mix, "game", "")]).len(), 1);
}

#[test]
fn the_layers_give_the_same_content_without_their_paths() {
    let (fast, shipped) = ("orb.top_speed = 9", Sources::shipped());
    let whole = &*shipped.get(Tuning, "game").unwrap().text;
    for (texts, speed, health) in [
        ([fast, "orb = { top_speed = 3, health = 5 }", fast], 9.0, 5),
        ([fast, fast, whole], 7.0, 100),
    ] {
        let content = load_clean(&texts.map(|text| (Tuning, "game", text)));
        let mut sent = Sources::default();
        for file in content.sources.layers() {
            sent.lay(SourceFile::new(file.kind, &file.id, &file.text)).unwrap();
        }
        let (received, problems) = Content::parse(sent);
        assert_eq!(problems, []);
        for orb in [content.tuning.orb, received.tuning.orb] {
            assert_eq!((orb.top_speed, orb.health), (speed, health));
        }
    }
}

#[test]
fn a_broken_pack_is_left_out_from_under_a_good_one_or_keeps_its_last_good_text() {
    let packs = tempfile::tempdir().unwrap();
    let write = |pack: &str, text: &str| {
        let folder = packs.path().join(pack).join("tuning");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("game.toml"), text).unwrap();
    };
    let orb = |content: &Content| (content.tuning.orb.health, content.tuning.orb.top_speed);
    let loader = ContentLoader { packs: Some(packs.path().into()), ..ContentLoader::new(&[]) };
    write("a", "orb.health = 50");
    write("b", "orb.top_speed = 9");
    let good = loader.load().unwrap();
    write("a", "orb.health = 0");
    let (fresh, reloaded) = (loader.load().unwrap(), loader.reload(&good).unwrap());
    assert_eq!([orb(&fresh.content), orb(&reloaded.content)], [(100, 9.0), (50, 9.0)]);
    assert_eq!(fresh.problems.0.len(), 1);

    write("a", "orb.health = 60");
    let changed = loader.reload(&good).unwrap().content;
    assert!(!changed.plays_like(&good.content, "crossfire"));
}

#[test]
fn a_space_at_the_end_of_a_files_name_is_no_part_of_its_id() {
    let text = "length = 0.1\ngraph = 'sine_hz(777)'";
    let content = load_clean(&[(bankshot_content::ContentKind::Sound, " Zap ", text)]);
    assert_eq!(content.sounds[content.sounds.find("zap").unwrap()].id(), "zap");
}
