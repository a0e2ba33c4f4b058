//! `schema` and `export`, judged by taplo.

use std::{env, fs, path::Path, process::Command};

use serde_json::Value;
use tempfile::tempdir;

use crate::{content::write_documented_pack, run, write};

#[test]
fn each_exported_file_points_at_the_schema_that_the_command_prints() {
    let home = tempdir().unwrap();
    assert_eq!(run(home.path(), "export pack").code, 0);
    let folder = home.path().join("pack/powerups");
    let text = fs::read_to_string(folder.join("speed.toml")).unwrap();
    let pointer = text.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
    let written = fs::read_to_string(folder.join(pointer)).unwrap();
    for kind in ["powerup", "Power-Up", "powerups"] {
        assert_eq!(run(home.path(), &format!("schema {kind}")).stdout, written);
    }
    assert_eq!(run(home.path(), "export pack").code, 0, "nothing has been edited");
    let unknown = run(home.path(), "schema wepon");
    assert!(unknown.code == 2 && unknown.stderr.contains("similar value exists: 'weapon'"));
}

#[test]
fn a_schema_suggests_the_ids_of_your_own_packs() {
    let home = tempdir().unwrap();
    write(home.path(), "packs/mine/materials/jelly.toml", "fling = 9");
    let schema: Value =
        serde_json::from_str(&run(home.path(), "schema map --json").stdout).unwrap();
    let material = &schema["properties"]["walls"]["items"]["properties"]["material"];
    assert!(material["anyOf"][0]["enum"].as_array().unwrap().contains(&"jelly".into()));
}

/// How many files taplo found, or its complaints.
fn lint(folder: &Path, arguments: &[&str]) -> Result<usize, String> {
    let mut taplo = Command::new(env::var_os("TAPLO").unwrap_or("taplo".into()));
    taplo.current_dir(folder).args(["lint", "--colors=never", "--no-auto-config"]).args(arguments);
    let ran = taplo.env_remove("RUST_LOG").output().expect("taplo is installed");
    let log = String::from_utf8_lossy(&ran.stderr).into_owned();
    if !ran.status.success() || log.contains("WARN") {
        return Err(log);
    }
    let total = log.split("total=").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok());
    total.ok_or(log)
}

fn lint_as(home: &Path, kind: &str, files: &str) -> Result<usize, String> {
    let schema = format!("file://{}/pack/schemas/{kind}.json", home.display());
    lint(home, &["--schema", &schema, files])
}

#[test]
#[ignore = "needs taplo: cargo xtask schemas"]
fn taplo_accepts_every_shipped_documented_and_older_file() {
    let home = tempdir().unwrap();
    let home = home.path();
    run(home, "export pack");
    let shipped = bankshot_content::Sources::shipped().files().count();
    assert_eq!(lint(home, &["pack/*/*.toml"]), Ok(shipped));

    write_documented_pack(&home.join("documented"));
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../../app/fixtures");
    let fixtures = fs::canonicalize(fixtures).unwrap().display().to_string();
    for kind in bankshot_content::ContentKind::ALL {
        for pack in [home.join("documented"), format!("{fixtures}/0.1/pack").into()] {
            if let Ok(files) = fs::read_dir(pack.join(kind.folder())) {
                let pattern = format!("{}/{}/*.toml", pack.display(), kind.folder());
                assert_eq!(lint_as(home, kind.word(), &pattern), Ok(files.count()));
            }
        }
    }
    assert_eq!(lint_as(home, "settings", &format!("{fixtures}/0.1/settings.toml")), Ok(1));
    assert_eq!(lint_as(home, "bans", &format!("{fixtures}/0.2/bans/*.toml")), Ok(1));
}

#[test]
#[ignore = "needs taplo: cargo xtask schemas"]
fn taplo_flags_a_misspelled_key_and_a_number_out_of_range() {
    let home = tempdir().unwrap();
    let home = home.path();
    run(home, "export pack");
    let wall = "extends = 'cell'\n[[walls]]\ncenter = [0, 0]\nradius = 1\nspin = 30";
    for (kind, good, key, too_much) in [
        ("weapon", "extends = 'bow'\nbounces = 30", "bounces", "201"),
        ("map", wall, "spin", "721"),
        ("powerup", "effect = 'bounce'\nlasts = 1\namount = 30", "amount", "33"),
        ("mode", "clock = 9\n[tuning.timing]\nrespawn = 30", "respawn", "61"),
        ("mode", "clock = 9\n[parameters]\ndead_ball = 30", "dead_ball", "601"),
        ("sound", "graph = 'noise()'\nlength = 30", "length", "31"),
        ("tuning", "orb.top_speed = 30", "top_speed", "30.5"),
        ("settings", "[volume]\nmaster = 30", "master", "101"),
        ("settings", "[controls]\nkeys.fire = ['q']\ndead_zone = 30", "dead_zone", "61"),
        ("host", "skill = 'easy'\nrotation = ['cell']\nfirst-to = 30", "first-to", "100"),
    ] {
        let judge = |text: &str| {
            write(home, "own.toml", format!("#:schema pack/schemas/{kind}.json\n{text}\n"));
            lint(home, &["own.toml"])
        };
        assert_eq!(judge(good), Ok(1), "{kind}");
        let misspelled = judge(&good.replace(key, &format!("{key}x"))).unwrap_err();
        assert!(misspelled.contains(&format!("'{key}x' was unexpected")), "{misspelled}");
        let out_of_range = judge(&good.replace("30", too_much)).unwrap_err();
        assert!(out_of_range.contains("greater than the maximum"), "{out_of_range}");
    }
}
