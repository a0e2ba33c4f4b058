use std::fs;

use bankshot_gfx::{Quality, QualitySetting};
use bankshot_link::{Region, Visibility};

use super::*;
use crate::preferences::*;

fn file_with(bytes: &[u8]) -> (tempfile::TempDir, PreferencesFile) {
    let folder = tempfile::tempdir().unwrap();
    let file = PreferencesFile::in_folder(folder.path());
    fs::write(&file.path, bytes).unwrap();
    (folder, file)
}

#[test]
fn what_is_saved_comes_back_and_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let (file, usual) =
        (PreferencesFile::in_folder(&folder.path().join("new")), Preferences::default());
    assert_eq!(file.load().0, usual);

    let chosen = Preferences {
        name: "\"Ada\" \\ שלום".to_owned(),
        language: Some("es".to_owned()),
        interface_scale: BoundedU8(150),
        region: Region::UsWest,
        visibility: Visibility::Private,
        quality: QualitySetting::Fixed(Quality::Low),
        reduce_motion: Some(false),
        volume: VolumeSettings { music: BoundedU8(0), ..VolumeSettings::default() },
        ..Preferences::default()
    };
    file.save(&usual, &chosen).unwrap();
    assert_eq!(file.load().0, chosen);
    file.save(&chosen, &usual).unwrap();
    assert_eq!(file.load().0, usual);
}

#[test]
fn a_save_leaves_comments_unknown_keys_and_the_changes_of_others() {
    let text =
        "# Mine\nformat = 1\nshake = 50 # gentle\nname = 'Bo'\nhats = 3\nvolume = { music = 5 }\n";
    let (_folder, file) = file_with(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes());
    let usual = Preferences::default();
    let volume = VolumeSettings { music: BoundedU8(70), ..usual.volume };
    file.save(&usual, &Preferences { shake: BoundedU8(20), volume, ..usual.clone() }).unwrap();
    let saved = fs::read_to_string(&file.path).unwrap();
    assert_eq!(saved, text.replace("50", "20").replace('5', "70").replace('\n', "\r\n"));
}

fn ada_in_silence() -> Preferences {
    let volume = VolumeSettings { master: BoundedU8(0), ..VolumeSettings::default() };
    Preferences { name: "Ada".to_owned(), volume, ..Preferences::default() }
}

#[test]
fn a_bad_key_is_reported_while_the_rest_hold_and_saving_still_works() {
    for (line, cause) in [
        ("interface_scale = 200", "200 is not a whole number from 80 to 150"),
        ("interface_scale = '120'", "expected a whole number from 80 to 150, without quotes"),
        ("shake = nan", "from 0 to 100"),
        ("shake = 9_999_999_999_999", "`shake`"),
        ("appearance = 7", "expected a string"),
        ("quality = 'ultra'", "`ultra` is not a quality"),
        ("language = 'Español'", "languages: en, es"),
        ("volume.music = 400", "`volume.music` on line 2"),
        ("controls = 3", "`controls` on line 2"),
        ("controls.dead_zone = 100", "from 5 to 60"),
        ("controls.keys.fire = ['spcae']", "is not a key"),
        ("interface-scale = 120", "did you mean `interface_scale`?"),
        ("music = 0", "did you mean `music`, under [volume]?"),
        ("volume.shake = 0", "move `shake` above the first [section]"),
        ("hats = 3", "there is no such setting"),
    ] {
        let text = format!("name = 'Ada'\n{line}\nvolume.master = 0\n");
        let (_folder, file) = file_with(text.as_bytes());
        let (read, problem) = file.load();
        let message = problem.unwrap().to_string();
        assert!(message.contains(cause) && message.contains("line 2"), "{message}");
        assert_eq!((&read, message.lines().count()), (&ada_in_silence(), 1), "{line}");

        let changed = Preferences { fullscreen: true, ..read.clone() };
        file.save(&read, &changed).unwrap();
        assert_eq!(file.load().0, changed);
        assert!(fs::read_to_string(&file.path).unwrap().starts_with(&text));
    }
}

#[test]
fn a_misspelled_id_is_reported_but_not_one_that_may_be_a_hosts() {
    let content = Content::shipped();
    for (line, meant) in [
        ("appearance = 'nova.'", Some("`nova`?")),
        ("palette = 'ｍｉｎｔ'", Some("`mint`?")),
        ("track = 'afterglo'", Some("`afterglow`?")),
        ("appearance = 'Nova'", None),
        ("appearance = 'friends-dragon'", None),
        ("track = ''", None),
    ] {
        let (_folder, file) = file_with(line.as_bytes());
        let message = file.load_checked(&content).1.map(|problem| problem.to_string());
        assert_eq!(message.as_ref().and_then(|it| it.rsplit(' ').next()), meant, "{line}");
    }
}

#[test]
fn choosing_a_setting_in_the_game_mends_its_bad_key() {
    let (_folder, file) = file_with(b"interface_scale = 200\nvolume = 50\n[name]\nfirst = 'Ada'\n");
    let (read, problem) = file.load();
    assert_eq!(problem.unwrap().to_string().lines().count(), 3);
    let chosen = Preferences { interface_scale: BoundedU8(150), ..ada_in_silence() };
    file.save(&read, &chosen).unwrap();
    let (read, problem) = file.load();
    assert!(read == chosen && problem.is_none(), "{problem:?}");
}

#[test]
fn a_bad_binding_costs_no_other_though_they_depend_on_each_other() {
    let good = "[controls.keys]\nfire = ['esc']\npause = ['p']\n";
    let parsed = parse(&format!("{good}swap = ['p']\n")).unwrap();
    assert_eq!(parsed.settings, parse(good).unwrap().settings);
    assert_ne!(parsed.settings, Preferences::default());
    let [IgnoredKey { line: 4, cause, .. }] = &parsed.ignored_keys[..] else {
        panic!("{parsed:?}")
    };
    assert!(cause.to_string().contains("bound twice"), "{cause}");
}

#[test]
fn the_file_reads_the_same_however_it_was_saved() {
    let text = "name = 'Ada'\n[volume]\nmaster = 0\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf_16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    let forms: [Vec<u8>; 4] = [
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
        text.replace(' ', "\u{a0}").into(),
        text.replace('\n', "\r").into(),
    ];
    for bytes in forms {
        let (_folder, file) = file_with(&bytes);
        let (read, problem) = file.load();
        assert!(read == ada_in_silence() && problem.is_none(), "{problem:?}");
        let renamed = Preferences { name: "Двор".to_owned(), ..read.clone() };
        file.save(&read, &renamed).unwrap();
        assert!(fs::read_to_string(&file.path).unwrap().starts_with("name = \"Двор\""));
        assert_eq!(file.load().0, renamed);
    }
}

#[test]
fn a_file_that_cannot_be_read_whole_is_explained_and_never_overwritten() {
    let huge = vec![b'#'; MAX_FILE_KIB * 1024 + 1];
    let unmarked: Vec<_> = "name = 'Ada'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (ada, usual) = (ada_in_silence(), Preferences::default());
    for (bytes, cause, held) in [
        (&b"name = 'Ada'\ntrack = 'x\n[volume]\nmaster = 0"[..], "line 2", &ada),
        (b"```toml\nname = 'Ada'\n[volume]\nmaster = 0\n```", "remove this line", &ada),
        (b"name = 'Ada'\nvolume.master = 0\n[controls\nshake = 5", "line 3", &ada),
        (b"format = 2\nname = 'Ada'", "only format 1", &usual),
        (b"\nname = '\xc4\xe2\xee\xf0'", "line 2 is not UTF-8, so save the file as UTF-8", &usual),
        (&unmarked, "save it as UTF-8", &usual),
        (&huge, "64 KiB", &usual),
    ] {
        let (_folder, file) = file_with(bytes);
        let (read, problem) = file.load();
        let message = problem.unwrap().to_string();
        assert!(message.contains(cause) && read == *held, "{message}: {read:?}");
        file.save(&read, &Preferences { fullscreen: true, ..read.clone() }).unwrap_err();
        assert_eq!(fs::read(&file.path).unwrap(), bytes);
    }
}
