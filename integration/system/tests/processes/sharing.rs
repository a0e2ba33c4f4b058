//! `install`, `pack` and `share`, from one home to another.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_sharing::Bundle;
use bankshot_system_tests::resource_limits::{capped, files_in};
use tempfile::tempdir;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{CommandOutput, call, run, run_to_end, write};

const MIB: usize = 1 << 20;
const YARD: &str = "name = 'Yard'\nauthor = 'Ada'\nsize = [20, 12]\n\
    spawns = [{ at = [-8, 0] }, { at = [8, 0] }]\n\
    walls = [{ center = [0, 3], size = [1, 3], material = 'café' }]\n";
const MATERIAL: &str = "shot_speed = 2\nbounce_sound = 'splat'\n";
const SOUND: &str = "graph = 'noise() * 0.1'\nlength = 0.1\n";
const GARDEN: [(&str, &str); 3] =
    [("maps/yard.toml", YARD), ("materials/café.toml", MATERIAL), ("sounds/splat.toml", SOUND)];

fn write_garden(home: &Path) {
    for (path, text) in GARDEN {
        write(home, &format!("garden/{path}"), text);
    }
}

fn garden_in(pack: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    GARDEN.iter().map(|(path, text)| (Path::new(pack).join(path), text.as_bytes().into())).collect()
}

/// As macOS writes one, with each entry's size after its data. A name that ends in a slash is a folder.
fn zip_of<T: AsRef<[u8]>>(entries: impl IntoIterator<Item = (impl AsRef<str>, T)>) -> Vec<u8> {
    let mut zip = ZipWriter::new_stream(Vec::new());
    for (name, bytes) in entries {
        if name.as_ref().ends_with('/') {
            zip.add_directory(name.as_ref(), SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes.as_ref()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

fn install_code(home: &Path, message: &str) -> CommandOutput {
    write(home, "message.txt", message);
    run_to_end(call(home, "install -").stdin(File::open(home.join("message.txt")).unwrap()))
}

#[test]
fn a_code_carries_a_map_and_what_it_needs_to_another_home_where_shots_fly_alike() {
    let (ada, bo) = (tempdir().unwrap(), tempdir().unwrap());
    write_garden(ada.path());
    let code = run(ada.path(), "share garden/maps/yard.toml").stdout;
    assert_eq!(code.lines().count(), 1);
    assert_eq!(run(ada.path(), "share yard --content garden").stdout, code);

    let changed =
        format!("{}{}{}", &code[..50], if &code[50..51] == "a" { "b" } else { "a" }, &code[51..]);
    for (text, cause) in
        [(&code[..90], "cut short"), (&changed, "was changed"), ("hi", "no share code")]
    {
        let ran = install_code(bo.path(), text);
        assert!(ran.code == 1 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert!(!bo.path().join("packs").exists());

    for words in ["Installed Yard by Ada", "You already have Yard"] {
        let ran = install_code(bo.path(), &format!("try this: `{}`, it is good", code.trim()));
        assert!(ran.stdout.starts_with(words), "{}{}", ran.stdout, ran.stderr);
        assert_eq!(files_in(&bo.path().join("packs")), garden_in("kept"));
    }
    let trace = "trace --map yard --from -5,3 --angle 0 --json";
    let there = run(bo.path(), trace);
    assert_eq!(
        (there.code, there.stdout),
        (0, run(ada.path(), &format!("{trace} --content garden")).stdout)
    );
}

#[test]
fn of_a_message_with_several_codes_nothing_is_kept_if_one_is_refused() {
    let [ada, bo] = [(); 2].map(|()| tempdir().unwrap());
    write_garden(ada.path());
    let good = run(ada.path(), "share garden/maps/yard.toml").stdout;
    let buried = SourceFile::new(
        ContentKind::Map,
        "pit",
        "size = [9, 9]\nspawns = [{ at = [0, 0] }, { at = [40, 0] }]",
    );
    let bad = Bundle::gather(&buried, &Sources::default()).to_code().unwrap();
    let told = install_code(bo.path(), &format!("{good} and {bad}")).stderr;
    assert!(told.contains("outside the arena"), "{told}");
    assert_eq!(files_in(&bo.path().join("packs")), BTreeMap::new());
}

#[test]
fn a_map_never_takes_the_place_of_yours_or_of_a_shipped_one() {
    let home = tempdir().unwrap();
    let plain = YARD.replace("café", "glass");
    write(home.path(), "packs/mine/maps/yard.toml", "size = 'not finished'");
    write(home.path(), "packs/resting/maps/yard-2.toml", "");
    write(home.path(), "packs/resting/pack-is-off.txt", "");
    let before = files_in(&home.path().join("packs"));
    for (file, id) in [("yard.toml", "`yard-3`"), ("crossfire.toml", "`crossfire-2`")] {
        write(home.path(), file, &plain);
        let ran = run(home.path(), &format!("install {file}"));
        assert!(ran.stdout.contains(id), "{}{}", ran.stdout, ran.stderr);
    }
    let mut after = files_in(&home.path().join("packs"));
    after.retain(|path, _| !path.starts_with("kept"));
    assert_eq!(after, before);
}

#[test]
fn a_pack_is_checked_before_it_is_zipped_and_arrives_whole() {
    let (ada, bo) = (tempdir().unwrap(), tempdir().unwrap());
    write_garden(ada.path());
    let zip = bo.path().join("garden.zip");
    let pack = format!("pack garden -o {}", zip.display());
    // What another pack of Ada's has is no help to Bo.
    write(ada.path(), "packs/other/sounds/splat.toml", SOUND);
    fs::remove_file(ada.path().join("garden/sounds/splat.toml")).unwrap();
    let ran = run(ada.path(), &pack);
    assert!(
        ran.code == 1 && ran.stderr.contains("unknown sound") && !zip.exists(),
        "{}",
        ran.stderr
    );

    write_garden(ada.path());
    assert_eq!(run(ada.path(), &pack).code, 0);
    for words in ["Installed the pack", "You already have the pack"] {
        assert!(run(bo.path(), "install garden.zip").stdout.starts_with(words));
        assert_eq!(files_in(&bo.path().join("packs")), garden_in("garden"));
    }
}

#[test]
fn a_new_version_of_a_pack_plays_in_place_of_what_was_kept_and_of_the_old_one() {
    let home = tempdir().unwrap();
    let home = home.path();
    write_garden(home);
    run(home, "install garden/maps/yard.toml");
    for (width, pack, hidden) in [("[22,", "garden", "kept"), ("[24,", "garden-2", "garden")] {
        write(home, "garden/maps/yard.toml", YARD.replace("[20,", width));
        let told = run(home, "install garden").stderr;
        let winner = format!("plays maps/yard.toml of `{pack}`, and not that of `{hidden}`");
        assert!(told.contains(&winner) && !told.contains("splat"), "{told}");
        assert_eq!(run(home, "share yard").stdout, run(home, "share garden/maps/yard.toml").stdout);
    }
    write(home, "packs/garden-2/pack-is-off.txt", "");
    assert!(run(home, "install garden").stdout.starts_with("Turned on the pack `garden-2`"));
}

#[test]
fn the_newest_version_of_a_pack_plays_after_the_old_ones_are_deleted_and_past_the_ninth() {
    let home = tempdir().unwrap();
    let home = home.path();
    write_garden(home);
    write(
        home,
        "packs/garden-9/maps/yard.toml",
        "size = [9, 9]\nspawns = [{ at = [-2, 0] }, { at = [2, 0] }]",
    );
    assert!(run(home, "install garden").stdout.contains("`garden-10`"));
    assert_eq!(run(home, "share yard").stdout, run(home, "share garden/maps/yard.toml").stdout);
}

#[test]
fn zips_of_every_system_and_a_folder_install_alike() {
    let notepad = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let windows = zip_of([
        ("Garden\\Maps\\Yard.TOML", notepad(YARD)),
        ("Garden\\Materials\\caf?.toml", notepad(MATERIAL)),
        ("Garden\\Sounds\\splat.toml.txt", notepad(SOUND)),
        ("Garden\\desktop.ini", notepad("[.ShellClassInfo]")),
        ("Garden\\Maps\\Thumbs.db", vec![0xd0, 0xcf, 0, 0]),
    ]);
    // Explorer writes names in the old code page.
    let windows = replaced(windows, b"caf?", b"caf\x82");
    let macos = zip_of([
        ("garden/", ""),
        ("garden/.DS_Store", "\0\0\0\x01Bud1"),
        ("garden/maps/yard.toml", YARD),
        ("__MACOSX/garden/maps/._yard.toml", "\0\x05\x16\x07"),
        ("garden/materials/cafe\u{301}.toml", MATERIAL),
        ("garden/sounds/splat.toml", SOUND),
    ]);
    let zip_r = zip_of([
        ("home/ada/garden/", ""),
        ("home/ada/garden/maps/", ""),
        ("home/ada/garden/maps/yard.toml", YARD),
        ("home/ada/garden/maps/yard.toml~", "old"),
        ("home/ada/garden/maps/old/yard.toml", "size = [9, 9]"),
        ("home/ada/garden/materials/café.toml", MATERIAL),
        ("home/ada/garden/sounds/splat.toml", SOUND),
        ("home/ada/garden/README.md", "# Garden"),
        ("home/ada/garden/taplo.toml", "[formatting]"),
        ("home/ada/garden/.git/maps/gone.toml", "size ="),
    ]);
    let loose = zip_of([("./yard.toml", YARD), ("café.toml", MATERIAL), ("splat.toml", SOUND)]);
    for zip in [Some(windows), Some(macos), Some(zip_r), Some(loose), None] {
        let home = tempdir().unwrap();
        write_garden(home.path());
        let file = if zip.is_some() { "Garden.zip" } else { "garden" };
        write(home.path(), "Garden.zip", zip.unwrap_or_default());
        let ran = run(home.path(), &format!("install {file}"));
        assert_eq!(ran.code, 0, "{}", ran.stderr);
        assert_eq!(files_in(&home.path().join("packs")), garden_in("garden"));
    }
}

#[test]
fn a_bad_zip_is_refused_with_its_cause_under_a_cap_and_leaves_nothing() {
    let good = ("maps/yard.toml", YARD.replace("café", "glass").into_bytes());
    let with = |name: &str, bytes: Vec<u8>| zip_of([good.clone(), (name, bytes)]);
    let link = {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.add_symlink("maps", "../..", SimpleFileOptions::default()).unwrap();
        zip.start_file(good.0, SimpleFileOptions::default()).unwrap();
        zip.finish().unwrap().into_inner()
    };
    let size = 33 * MIB as u32;
    let bomb = with("maps/bomb.toml", vec![b' '; size as usize]);
    let liar = replaced(bomb.clone(), &size.to_le_bytes(), &9_u32.to_le_bytes());
    let stray_bomb = replaced(bomb.clone(), b"bomb.toml", b"bomb.data");
    for (zip, cause) in [
        (with("../maps/out.toml", vec![]), "leads outside"),
        (with("maps\\..\\..\\..\\out.txt", vec![]), "leads outside"),
        (with("/maps/out.toml", vec![]), "leads outside"),
        (with("C:\\maps\\out.toml", vec![]), "leads outside"),
        (link, "is a link"),
        (bomb, "over the limit"),
        (stray_bomb, "over the limit"),
        (liar, "maps/bomb.toml"),
        (zip_of((0..9).map(|it| (format!("maps/{it}.toml"), vec![b' '; MIB]))), "over the limit"),
        (zip_of((0..17_000).map(|it| (format!("{it}/"), ""))), "over the limit"),
        (with("maps/con.toml", vec![]), "not every system"),
        (with("other/maps/Yard.toml", vec![]), "twice"),
        (with("maps/a.toml", b"name = '\xc4\xe2'".into()), "not UTF-8"),
        (with("maps/a.toml", b"size = [9, ".into()), "maps/a.toml:1"),
        (with("a.txt", vec![])[..99].into(), "cut short"),
        (zip_of([("README.md", "")]), "no .toml file"),
    ] {
        let root = tempdir().unwrap();
        let home = root.path().join("deep/home");
        write(&home, "bad.zip", zip);
        let ran = run_to_end(&mut capped(&call(&home, "install bad.zip")));
        assert!(ran.code == 1 && ran.stderr.contains(cause), "{cause}: {}", ran.stderr);
        assert_eq!(
            Vec::from_iter(files_in(root.path()).into_keys()),
            [Path::new("deep/home/bad.zip")]
        );
        assert!(!home.join("packs").exists());
    }
}
