use std::{fs, path::Path};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{
    matches::{autopilot, host},
    run, write,
};

/// Writes out each example in the content reference: a TOML block that starts with its file's name.
pub(crate) fn write_documented_pack(pack: &Path) {
    let blocks = include_str!("../../../../docs/content.md").split("```toml\n# ").skip(1);
    for block in blocks {
        let (file, rest) = block.split_once('\n').unwrap();
        write(pack, file, rest.split_once("```").unwrap().0);
    }
}

#[test]
fn a_joiner_plays_the_documented_weapon_map_and_mode_without_having_them() {
    let [hosts, joiners] = [(); 2].map(|()| tempdir().unwrap());
    write_documented_pack(&hosts.path().join("packs/mine"));
    assert_eq!(run(hosts.path(), "check packs/mine").stderr, "No problems in 9 files\n");

    let flags = "--mode banks-only --map billiards --weapon pinball --bots 5 --skill easy --duration 15 --matches 1";
    let (mut host, ticket) = host(hosts.path(), flags);
    let mut joiner = autopilot(joiners.path(), &ticket, "Ada", "1");
    assert!(joiner.finish().success() && host.finish().success(), "{}", joiner.log());
    let result = joiner.seen(json!({"event": "result", "map": "billiards", "mode": "banks-only"}));
    assert!(result.len() == 1 && result == host.seen(json!({"event": "result"})));
    let ada =
        result[0]["players"].as_array().unwrap().iter().find(|row| row["name"] == "Ada").unwrap();
    assert!(ada["shots"] != 0 && !joiner.seen(json!({"weapon": "pinball"})).is_empty());
}

#[test]
fn a_joiner_and_its_replay_get_the_bases_of_small_files() {
    let [hosts, joiners] = [(); 2].map(|()| tempdir().unwrap());
    for (file, text) in [
        ("a/tuning/game.toml", "bot_names = ['Layered']"),
        ("b/tuning/game.toml", "timing.countdown = 0.2"),
        ("a/weapons/blaster.toml", "extends = 'blaster'\nspeed = 30"),
        ("b/weapons/zapper.toml", "extends = 'blaster'\nreload = 0.2"),
        ("a/maps/cell.toml", "extends = 'cell'\ncolors.wall = '#ff0000'"),
        ("b/maps/yard.toml", "extends = 'cell'"),
    ] {
        write(hosts.path(), &format!("packs/{file}"), text);
    }
    let (mut host, ticket) =
        host(hosts.path(), "--map yard --weapon zapper --bots 1 --duration 11 --matches 1");
    let mut joiner = autopilot(joiners.path(), &ticket, "Ada", "1");
    assert!(joiner.finish().success() && host.finish().success(), "{}", joiner.log());
    assert_eq!(joiner.seen(json!({"event": "result", "map": "yard"})).len(), 1);

    let files = fs::read_dir(joiners.path().join("replays")).unwrap().map(|it| it.unwrap().path());
    let file = files.into_iter().find(|it| it.extension().is_some_and(|it| it == "bankshot"));
    let replay = bankshot_replay::Replay::read(fs::File::open(file.unwrap()).unwrap()).unwrap();
    let (stage, content) = (replay.stage(), &replay.stage().content);
    let zapper = &content.weapons[stage.settings.weapon];
    assert_eq!((zapper.speed, zapper.reload_ticks, zapper.damage), (30.0, 12, 100));
    assert_eq!((&*content.tuning.bot_names[0], content.tuning.timing.countdown), ("Layered", 12));
    assert_eq!(stage.map().colors.wall.to_hex(), "#ff0000");
}

#[test]
fn check_warns_of_a_target_that_cannot_be_reached() {
    let home = tempdir().unwrap();
    write(home.path(), "modes/calm.toml", "clock = 60\ntarget = 5\ndamage = 0");
    let ran = run(home.path(), "check modes/calm.toml");
    let warning = "a `target` of 5 can never be reached, since nothing in this mode scores";
    assert!(ran.code == 0 && ran.stderr.contains(warning), "{}", ran.stderr);
}

#[test]
fn check_warns_of_a_wall_outside_the_arena_and_of_two_spawns_on_one_spot() {
    let home = tempdir().unwrap();
    let map = "size = [20, 10]\nspawns = [{ at = [1, 2] }, { at = [1, 2] }]\n\
        walls = [{ center = [40, 0], size = [1, 1] }]";
    write(home.path(), "slips.toml", map);
    let ran = run(home.path(), "check slips.toml");
    let expected = "warning: slips.toml: the wall at [40, 0] is wholly outside the arena\n\
        warning: slips.toml: the spawn at [1, 2] is on top of another\nNo problems in 1 file\n";
    assert_eq!((ran.code, &*ran.stderr), (0, expected));
}

#[test]
fn check_reports_every_problem_at_once_with_file_line_and_fix() {
    let home = tempdir().unwrap();
    write(
        home.path(),
        "pack/weapons/bad.toml",
        "rounds = 3\nreload = 1\nsped = 18\ndamage = 100\nbounces = 999\nlife = \"long\"\n",
    );
    write(
        home.path(),
        "pack/modes/bad.toml",
        "rule = \"hil\"\nclock = 60\nladder = [\"blaster\", \"railgnu\"]\n",
    );
    write(home.path(), "pack/palettes/bad.toml", "color = \"#ff0000\"\nname = “Red”\n");
    write(home.path(), "pack/sounds/bad.toml", "length = 1\ngraph = \"sine_hs(440)\"\n");
    write(home.path(), "pack/wepons/lost.toml", "");
    let map = "size = [20, 10]\ncolour = 1\nwalls = [{ center = [6, 0], size = [1, 10] }]\nspawns = [\n\
               { at = [-5, 0] },\n{ at = [-5, 3] },\n{ at = [6, 0] },\n{ at = [8.5, 0] },\n{ at = [0, 40] },\n]\n";
    write(home.path(), "pack/maps/bad.toml", map);

    let ran = run(home.path(), "check pack --json");
    let expected = [
        ("maps/bad.toml", Some(2), "unknown key `colour`", "did you mean `colors`?"),
        ("maps/bad.toml", Some(7), "inside a wall", "such as ["),
        ("maps/bad.toml", Some(8), "cut off", "wider than an orb"),
        ("maps/bad.toml", Some(9), "outside the arena", "open floor"),
        ("modes/bad.toml", Some(1), "unknown rule `hil`", "`hill`"),
        ("modes/bad.toml", Some(3), "unknown weapon `railgnu`", "`railgun`"),
        ("palettes/bad.toml", Some(2), "", "straight quotes"),
        ("sounds/bad.toml", Some(2), "sine_hs", "sine_hz"),
        ("weapons/bad.toml", Some(3), "unknown key `sped`", "`speed`"),
        ("weapons/bad.toml", Some(5), "out of range", "0 to 200"),
        ("weapons/bad.toml", Some(6), "must be a number", "without quotes"),
        ("wepons", None, "folder", "`weapons`"),
    ];
    assert_eq!((ran.code, ran.stdout.lines().count()), (1, expected.len()), "{}", ran.stdout);
    for (line, (file, number, message, fix)) in ran.stdout.lines().zip(expected) {
        let problem: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            (&problem["file"], &problem["line"]),
            (&json!(format!("pack/{file}")), &json!(number))
        );
        assert!(
            problem["message"].as_str().unwrap().contains(message)
                && problem["fix"].as_str().unwrap().contains(fix),
            "{line}"
        );
    }
    assert!(
        ran.stderr.contains("pack/weapons/bad.toml:3:1") && ran.stderr.ends_with("12 problems\n")
    );
}

#[test]
fn export_writes_a_pack_that_plays_as_shipped_and_never_overwrites_an_edit() {
    let home = tempdir().unwrap();
    let play = |more: &str| {
        run(home.path(), &format!("simulate --json --seed 3 --duration 20{more}")).stdout
    };
    assert_eq!([run(home.path(), "export pack").code, run(home.path(), "check pack").code], [0, 0]);
    assert_eq!(play(" --content pack"), play(""));

    let blaster = home.path().join("pack/weapons/blaster.toml");
    let edited = fs::read_to_string(&blaster).unwrap().replace("speed = 18", "speed = 30");
    fs::write(&blaster, &edited).unwrap();
    assert_ne!(play(" --content pack"), play(""));
    let again = run(home.path(), "export pack");
    assert!(again.code == 1 && again.stderr.contains("blaster.toml"));
    assert_eq!(fs::read_to_string(blaster).unwrap(), edited);
}

#[test]
fn a_broken_file_in_the_packs_folder_is_left_out_and_the_rest_is_played() {
    let home = tempdir().unwrap();
    write_documented_pack(&home.path().join("packs/mine"));
    write(home.path(), "packs/mine/weapons/blaster.toml", "speed = ");
    let ran = run(home.path(), "simulate --map billiards --duration 5");
    assert!(
        ran.code == 0 && ran.stderr.contains("blaster.toml:1") && ran.stdout.contains("billiards"),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_file_loads_the_same_however_it_was_saved() {
    let home = tempdir().unwrap();
    let clean = "name = \"Café\"\nsize = [20, 12]\n[[walls]]\ncenter = [2, 1]\nsize = [1, 5]\nyaw = 30\n\
                 [[spawns]]\nat = [-8, 0]\n[[spawns]]\nat = [8, 0]\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let forms: [Vec<u8>; 10] = [
        clean.replace(' ', "\u{a0}").into(),
        clean.into(),
        windows.clone().into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        clean.replace('\n', "\r").into(),
        clean.replace('é', "e\u{301}").into(),
        clean.replace(" = ", "\t=\t").replace('\n', "  # note\n\n").trim_end().into(),
        clean.replace("30", "390.0").replace("[20, 12]", "[ 2e1, 12.0, ]").into(),
        format!("format = 1\n{}", clean.replace('"', "'")).into(),
    ];
    let load = |(index, bytes): (usize, &Vec<u8>)| {
        write(home.path(), &format!("{index}/Maps/Mine.TOML"), bytes);
        write(home.path(), &format!("{index}/Maps/._Mine.TOML"), [0, 5, 22, 7]);
        let library = bankshot_content::ContentLoader {
            folders: vec![home.path().join(index.to_string())],
            ..bankshot_content::ContentLoader::new(&[bankshot_rules::check])
        };
        let content = library.load().unwrap_or_else(|problems| panic!("{problems}")).content;
        let map = &content.maps[content.maps.find("mine").unwrap()];
        (
            map.name.clone(),
            map.size,
            map.walls.iter().map(|wall| wall.outline).collect::<Vec<_>>(),
            map.spawns.iter().map(|spawn| spawn.spot.at).collect::<Vec<_>>(),
        )
    };
    let loaded: Vec<_> = forms.iter().enumerate().map(load).collect();
    assert_eq!(loaded[0].0, "Café");
    assert!(loaded.iter().all(|map| *map == loaded[0]), "{loaded:#?}");
}

#[test]
fn a_file_in_an_ambiguous_encoding_is_refused_with_the_fix_and_left_untouched() {
    let home = tempdir().unwrap();
    // "Двор" in Windows-1251, which is "Äâîð" in Windows-1252.
    let code_page = b"\nname = '\xc4\xe2\xee\xf0'\n".to_vec();
    let unmarked = "name = 'Yard'\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [(code_page, "line 2"), (unmarked, "not a text file")] {
        write(home.path(), "pack/maps/crossfire.toml", &bytes);
        for args in [
            "check pack",
            "simulate --map pack/maps/crossfire.toml",
            "sound render pack/maps/crossfire.toml",
            "host --headless --config pack/maps/crossfire.toml",
            "rooms --relay-cert pack/maps/crossfire.toml",
        ] {
            let ran = run(home.path(), args);
            let is_explained = ran.stderr.contains(cause) && ran.stderr.contains("as UTF-8");
            assert!(ran.code != 0 && is_explained, "{args}: {}", ran.stderr);
        }
        assert_eq!(run(home.path(), "export pack").code, 1);
        assert_eq!(fs::read(home.path().join("pack/maps/crossfire.toml")).unwrap(), bytes);
    }
}

#[test]
fn content_that_lies_where_the_game_does_not_look_is_named_with_a_fix() {
    let map = "size = [20, 10]\nspawns = [{ at = [-5, 0] }, { at = [5, 0] }]";
    for (file, named, fix) in [
        ("a/maps/ctf/yard.toml", "a/maps/ctf/yard.toml", "packs/a/maps"),
        ("maps/ctf/old/yard.toml", "maps/ctf/old/yard.toml", "packs/maps"),
        ("yard.toml", "yard.toml", "packs/mine/maps"),
        ("a/a/maps/yard.toml", "a/a/maps", "packs/a/maps"),
        ("a/yard.toml.txt", "a/yard.toml.txt", "packs/a/maps"),
        ("a/maps/yard.txt", "a/maps/yard.txt", "keep it in maps/"),
        ("a.zip", "a.zip", "or move it elsewhere"),
    ] {
        let home = tempdir().unwrap();
        write(home.path(), &format!("packs/{file}"), map);
        for harmless in ["README.txt", "a/maps/notes.txt", "a/maps/.old/yard.toml", "a/art/a.png"] {
            write(home.path(), &format!("packs/{harmless}"), "Have fun!");
        }
        let ran = run(home.path(), "check --json");
        let problem: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
        let ends = |key: &str, end| problem[key].as_str().unwrap().ends_with(end);
        assert!(ran.code == 1 && ends("file", named) && ends("fix", fix), "{problem}");
        assert_eq!(run(home.path(), "check --json packs").stdout, ran.stdout);
    }
}

#[test]
fn a_stray_file_keeps_no_pack_from_being_played() {
    let home = tempdir().unwrap();
    write(home.path(), "pack/weapons/old/blaster.toml", "speed = ");
    std::os::unix::fs::symlink(".", home.path().join("pack/weapons/old/circle")).unwrap();
    let ran = run(home.path(), "simulate --content pack --duration 1");
    assert!(ran.code == 0 && ran.stderr.contains("move it into pack/weapons"), "{}", ran.stderr);
}

#[test]
fn a_common_mistake_gets_the_fix_that_it_needs() {
    let home = tempdir().unwrap();
    let weapon = "rounds = 3\nspeed = 18\ndamage = 100\nlife = 5\n";
    for (file, text, fix) in [
        ("maps/a.toml", "size = [9, 9]\nspawns = [[-3, 0], [3, 0]]".to_owned(), "like { at = … }"),
        ("maps/b.toml", "size = [9, 9]\n[hill]\nspawns = []".to_owned(), "move `spawns` above"),
        ("maps/c.toml", weapon.to_owned(), "move it into weapons/"),
        ("maps/d.toml", "PK\u{3}\u{4}".to_owned(), "not a text file"),
        ("weapons/e.toml", format!("{weapon}bounces = 2\nreload = .5"), "like 0.5"),
        ("weapons/f.toml", format!("{weapon}bounces = 2.5\nreload = 1"), "one from 0 to 200\n"),
        ("pasted.toml", format!("```toml\n{weapon}```"), "remove this line"),
        ("weapons/g.toml.txt", format!("{weapon}bounces = 2\nreload = 1"), "end it in .toml"),
    ] {
        write(home.path(), file, text);
        let ran = run(home.path(), &format!("check {file}"));
        assert!(ran.code == 1 && ran.stderr.contains(fix), "{file}: {}", ran.stderr);
    }
}

#[test]
fn a_mistyped_kind_of_weapon_is_one_problem() {
    let home = tempdir().unwrap();
    write(home.path(), "axe.toml", "kind = 'mele'\ndamage = 50\n[slash]\nreach = 2");
    let problems = run(home.path(), "check --json axe.toml").stdout;
    assert!(problems.lines().count() == 1 && problems.contains("melee"), "{problems}");
}
