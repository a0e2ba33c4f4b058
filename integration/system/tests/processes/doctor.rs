use std::{collections::BTreeMap, process::Command};

use bankshot_system_tests::resource_limits::{DiskFault, files_in};
use serde_json::Value;
use tempfile::tempdir;

use crate::{call, run_to_end, write};

/// Each check's line, by its name.
fn checks(command: &mut Command) -> BTreeMap<String, Value> {
    let ran = run_to_end(command.arg("--json").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    let lines = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let checks = lines.filter(|line| line["event"] == "check");
    checks.map(|line| (line["check"].as_str().unwrap().to_owned(), line)).collect()
}

#[test]
fn doctor_works_with_no_display_or_sound_and_leaves_nothing_behind() {
    let home = tempdir().unwrap();
    let checks = checks(call(home.path(), "doctor").env("ALSA_CONFIG_PATH", "/dev/null"));
    for (name, state) in [
        ("graphics", "problem"),
        ("sound", "warning"),
        ("folders", "ok"),
        ("settings", "ok"),
        ("content", "ok"),
        ("relay", "unused"),
        ("name-server", "unused"),
        ("udp", "unused"),
    ] {
        assert_eq!(checks[name]["state"], state, "{}", checks[name]);
    }
    assert!(["graphics", "sound"].iter().all(|&name| checks[name]["advice"].is_string()));
    assert!(checks.contains_key("pads") && home.path().read_dir().unwrap().next().is_none());
}

#[test]
fn doctor_tells_a_full_disk_from_one_that_is_read_only() {
    for (disk, advice) in [(DiskFault::Full, "Free some space"), (DiskFault::ReadOnly, "writable")]
    {
        let home = tempdir().unwrap();
        let folders = &checks(&mut disk.under(&call(home.path(), "doctor"), ""))["folders"];
        assert!(folders["state"] == "problem" && folders.to_string().contains(advice), "{folders}");
    }
}

#[test]
fn the_report_has_no_secret_no_address_and_nobodys_name() {
    let around = tempdir().unwrap();
    let home = around.path().join("lovelace");
    for folder in [".config/bankshot", "lovelace-config/bankshot", "own"] {
        write(&home, &format!("{folder}/settings.toml"), "name = 'lovelace'\nshake = 300");
    }
    write(&home, ".local/share/bankshot/packs/lovelace/maps/lovelace.toml", "size =");
    write(&home, ".local/share/bankshot/keys", "in the way");
    let before = files_in(&home);
    for (variable, folder, shown) in [
        ("HOME", "", "~/.config/bankshot"),
        ("XDG_CONFIG_HOME", "lovelace-config", "$XDG_CONFIG_HOME/bankshot"),
        ("BANKSHOT_HOME", "own", "$BANKSHOT_HOME/packs"),
    ] {
        // Nothing listens there.
        let mut doctor = call(&home, "doctor --relay http://lovelace:secret@127.0.0.1:9");
        for unset in ["BANKSHOT_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "DISPLAY"] {
            doctor.env_remove(unset);
        }
        let report = run_to_end(doctor.env("HOME", &home).env(variable, home.join(folder))).stdout;
        for said in [shown, "`shake` on line 2", "[problem]  Relay"] {
            assert!(report.contains(said), "{report}");
        }
        assert!(!["lovelace", "secret", "127.0"].iter().any(|it| report.contains(it)), "{report}");
    }
    assert_eq!(files_in(&home), before);
}
