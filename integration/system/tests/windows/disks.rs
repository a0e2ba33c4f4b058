//! Nothing that was stored is lost to a bad disk or a kill, and no match is stopped.

use std::{fs, os::unix::process::ExitStatusExt, path::Path};

use bankshot_system_tests::{
    desktop::{GameWindow, VirtualDesktop},
    resource_limits::{DiskFault, files_in, kill_in_mid_save},
};
use serde_json::json;

use crate::screen_checks::see_menu;

const SIGXFSZ: i32 = 25;

fn settle_in(desktop: &VirtualDesktop) {
    let notes = "# A note of my own.\n".repeat(100);
    desktop.write("home/settings.toml", &format!("{notes}name = 'Ada'\n"));
    desktop.write("home/best-scores.toml", "format = 1\n");
    desktop.write("home/replays/2026-01-01-000000-001-duel-cell.bankshot", "an old match");
}

#[test]
fn on_a_full_or_read_only_disk_a_run_is_played_out_and_every_file_stays() {
    let desktop = VirtualDesktop::start();
    settle_in(&desktop);
    let (home, stored) = (desktop.path("home"), files_in(&desktop.path("home")));
    for (disk, cause) in [(DiskFault::Full, "No space left"), (DiskFault::ReadOnly, "Read-only")] {
        let game = desktop.command("home", &["practice", "--mode", "collapse", "--duration", "3"]);
        let mut window = GameWindow::open(&desktop, &mut disk.under(&game, ""));
        window.game.wait_for(json!({"event": "phase", "phase": "play"}));
        window.press("F11");
        window.game.wait_for(json!({"event": "result"}));
        for failure in ["settings.toml", "best-scores.toml", "replays"] {
            window.wait_for_log(&format!("{failure}: {cause}"));
        }
        let as_it_sees_it = format!("/proc/{}/root{}", window.game.id(), home.display());
        let mut files = files_in(Path::new(&as_it_sees_it));
        // A full disk still has room for an empty log.
        files.remove(Path::new("logs/bankshot.log"));
        assert_eq!(files, stored, "{disk:?}");
    }
}

#[test]
fn a_kill_halfway_through_saving_the_settings_leaves_them_as_they_were() {
    let desktop = VirtualDesktop::start();
    settle_in(&desktop);
    let stored = files_in(&desktop.path("home"));
    let mut window = desktop.open("home", &[]);
    see_menu(&window);
    kill_in_mid_save(window.game.id());
    window.press("F11");
    assert_eq!(window.game.finish().signal(), Some(SIGXFSZ));
    assert_eq!(files_in(&desktop.path("home")), stored);

    let is_half_saved = |file: fs::DirEntry| file.metadata().unwrap().len() == 1000;
    assert!(fs::read_dir(desktop.path("home")).unwrap().flatten().any(is_half_saved));
    desktop.open("home", &["practice"]).game.wait_for(json!({"event": "joined", "player": "Ada"}));
}
