use std::fs;

use super::*;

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
    assert_eq!(file.load().unwrap(), usual);

    let chosen = Preferences {
        name: "\"Ada\" \\ שלום".to_owned(),
        language: Some("es".to_owned()),
        interface_scale: Within(150),
        region: Region::UsWest,
        visibility: Visibility::Private,
        quality: Quality::Low,
        reduce_motion: Some(false),
        volume: Volumes { music: Within(0), ..Volumes::default() },
        ..Preferences::default()
    };
    file.save(&usual, &chosen).unwrap();
    assert_eq!(file.load().unwrap(), chosen);
    file.save(&chosen, &usual).unwrap();
    assert_eq!(file.load().unwrap(), usual);
}

#[test]
fn a_save_leaves_comments_unknown_keys_and_the_changes_of_others() {
    let text =
        "# Mine\nformat = 1\nshake = 50 # gentle\nname = 'Bo'\nhats = 3\nvolume = { music = 5 }\n";
    let (_folder, file) = file_with(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes());
    let usual = Preferences::default();
    let volume = Volumes { music: Within(70), ..usual.volume };
    file.save(&usual, &Preferences { shake: Within(20), volume, ..usual.clone() }).unwrap();
    let saved = fs::read_to_string(&file.path).unwrap().replace('\r', "");
    assert_eq!(saved, text.replace("50", "20").replace('5', "70"));
}

#[test]
fn a_file_that_cannot_be_read_is_explained_and_never_overwritten() {
    let huge = vec![b'#'; MAX_FILE_KIB * 1024 + 1];
    for (bytes, cause) in [
        (&b"format = 1\nname = \"Ada"[..], "line 2"),
        (b"name = 7", "expected a string"),
        (b"\nquality = \"ultra\"", "line 2: `ultra` is not a quality"),
        (b"interface_scale = 1.5", "line 1: 1.5 is not a whole number from 80 to 150"),
        (b"[volume]\nmaster = 400", "line 2: 400 is not a whole number from 0 to 100"),
        (b"shake = nan", "from 0 to 100"),
        (b"format = 2", "only format 1"),
        (b"name = \"\xff\"", "UTF-8"),
        (&huge, "64 KiB"),
    ] {
        let (_folder, file) = file_with(bytes);
        let message = file.load().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        let usual = Preferences::default();
        file.save(&usual, &Preferences { fullscreen: true, ..usual.clone() }).unwrap_err();
        assert_eq!(fs::read(&file.path).unwrap(), bytes);
    }
}
