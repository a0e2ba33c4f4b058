use std::{fs, os::unix::fs::symlink};

use bankshot_integration::{hardship::Disk, process::Game};
use tempfile::tempdir;

use crate::{call, matches::events, run, write};

#[test]
fn a_match_is_hosted_and_joined_from_a_full_or_read_only_disk_that_its_log_is_on_too() {
    for disk in [Disk::Full, Disk::ReadOnly] {
        let home = tempdir().unwrap();
        let start =
            |args: &str| Game::spawn(&mut disk.under(&call(home.path(), args), "2> /dev/full"));
        let mut host = start("host --headless --bots 3 --duration 2 --matches 1");
        let mut guest =
            start(&format!("join {} --headless --autopilot easy --matches 1", host.ticket()));
        assert!(guest.finish().success() && host.finish().success(), "{disk:?}");
        assert_eq!(events(&host, "result").len(), 1);
        assert_eq!(events(&guest, "result"), events(&host, "result"));
    }
}

#[test]
fn a_file_that_is_saved_through_a_link_keeps_its_link() {
    let home = tempdir().unwrap();
    write(home.path(), "elsewhere/shot.wav", "old");
    symlink("elsewhere/shot.wav", home.path().join("shot.wav")).unwrap();
    assert_eq!(run(home.path(), "sound render fire-blaster -o shot.wav").code, 0);
    assert!(home.path().join("shot.wav").is_symlink());
    assert!(fs::read(home.path().join("elsewhere/shot.wav")).unwrap().starts_with(b"RIFF"));
}
