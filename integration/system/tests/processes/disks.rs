use std::{
    fs::{self, File},
    io,
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
    process::Command,
};

use bankshot_system_tests::{
    desktop::poll,
    process::GameProcess,
    resource_limits::{DiskFault, after, capped},
};
use tempfile::tempdir;

use crate::{call, matches::events, run, run_to_end, write};

#[test]
fn a_match_is_hosted_and_joined_from_a_full_or_read_only_disk_that_its_log_is_on_too() {
    for disk in [DiskFault::Full, DiskFault::ReadOnly] {
        let home = tempdir().unwrap();
        let start = |args: &str| {
            GameProcess::spawn(&mut disk.under(&call(home.path(), args), "2> /dev/full"))
        };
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

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn saved_files_get_the_umasks_mode_but_keys_and_tickets_are_their_owners_alone() {
    for (umask, usual) in [("umask 022", 0o644), ("umask 002", 0o664), ("umask 077", 0o600)] {
        let home = tempdir().unwrap();
        let start = |args| after(umask, &call(home.path(), args));
        assert_eq!(run_to_end(&mut start("sound render fire-blaster -o shot.wav")).code, 0);
        assert_eq!(mode(&home.path().join("shot.wav")), usual);

        GameProcess::spawn(&mut start("host --headless --ticket-file ticket")).ticket();
        let key = fs::read_dir(home.path().join("keys/host")).unwrap().next().unwrap().unwrap();
        assert_eq!([mode(&home.path().join("ticket")), mode(&key.path())], [0o600; 2]);
    }
}

#[test]
fn a_ticket_is_written_through_a_link_or_a_mounted_file() {
    for script in [
        "ln -s ../real etc/ticket",
        "ln -s ../real etc/ticket; rm real",
        "touch etc/ticket; mount --bind real etc/ticket",
        "touch etc/ticket; mount --bind -o ro etc etc; mount --bind real etc/ticket",
    ] {
        let home = tempdir().unwrap();
        write(home.path(), "real", "an old ticket\n".repeat(100));
        fs::create_dir(home.path().join("etc")).unwrap();
        let host = call(home.path(), "host --headless --ticket-file etc/ticket");
        let ticket = GameProcess::spawn(&mut after(script, &host)).ticket();
        let real = home.path().join("real");
        assert_eq!((fs::read_to_string(&real).unwrap(), mode(&real)), (ticket + "\n", 0o600));
    }
}

#[test]
fn results_that_do_not_fit_on_the_disk_are_an_error() {
    let home = tempdir().unwrap();
    for args in ["simulate --duration 1 --json", "completions bash", "sound list"] {
        let ran = run_to_end(call(home.path(), args).stdout(File::create("/dev/full").unwrap()));
        assert!(ran.code == 1 && ran.stderr.contains("No space left"), "{args}: {}", ran.stderr);
    }
}

#[test]
fn a_simulation_ends_quietly_when_its_reader_has_gone() {
    let (home, (reader, unread)) = (tempdir().unwrap(), io::pipe().unwrap());
    drop(reader);
    let endless = call(home.path(), "simulate --matches 100000 --duration 5 --seed 1 --json");
    let ran = run_to_end(capped(&endless).stdout(unread));
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
}

#[test]
fn a_host_warns_of_a_bad_replay_folder_at_once_and_hears_signals_while_its_ticket_is_unread() {
    let home = tempdir().unwrap();
    write(home.path(), "file", "");
    assert!(Command::new("mkfifo").arg(home.path().join("pipe")).status().unwrap().success());
    let args = "host --headless --record file/replays --ticket-file pipe";
    let mut host = GameProcess::spawn(&mut call(home.path(), args));
    // The key is made once signals are listened for.
    poll(|| home.path().join("keys/host").exists().then_some(()));
    assert!(host.log().contains("cannot record in file/replays"), "{}", host.log());
    host.signal("TERM");
    assert!(host.finish().success(), "{}", host.log());
}
