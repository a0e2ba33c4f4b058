//! Each limit, and the worst that stays within them, under a cap on memory and processor time.

use std::{fs::File, path::Path};

use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_link::{Endpoint, Identity, Network, Packet, RoomId, Visibility};
use bankshot_system_tests::{
    desktop::poll,
    process::GameProcess,
    resource_limits::{capped, files_in},
};
use bankshot_wire::{ToClient, encode};
use bytes::Bytes;
use serde_json::json;
use tempfile::tempdir;

use crate::{CommandOutput, call, run_to_end, write};

const MIB: usize = 1 << 20;

fn run_capped(home: &Path, args: &str) -> CommandOutput {
    run_to_end(&mut capped(&call(home, args)))
}

fn map(side: u32, walls: usize, wall: impl Fn(usize) -> String, spawns: usize) -> String {
    let walls: Vec<_> = (0..walls).map(wall).collect();
    let spawns = "{at=[1,1]},".repeat(spawns);
    format!("size = [{side}, {side}]\nspawns = [{spawns}]\nwalls = [{}]", walls.join(",\n"))
}

fn post(_: usize) -> String {
    "{center=[0,0],size=[3,3]}".to_owned()
}

fn sound(seconds: u32, graph: &str) -> String {
    format!("length = {seconds}\ngraph = '{graph}'")
}

#[test]
fn a_file_past_a_limit_is_refused_with_that_limit() {
    let wide = format!("let a = {}; {}", ["noise()"; 20].join(" + "), ["a"; 20].join(" + "));
    let deep = format!("{}noise(){}", "(".repeat(5000), ")".repeat(5000));
    for (file, text, limit) in [
        ("maps/long.toml", "#".repeat(MIB + 1), "1 MiB"),
        ("maps/dense.toml", map(100, 2001, post, 2), "2000"),
        ("maps/wide.toml", map(501, 0, post, 2), "500"),
        ("maps/nested.toml", format!("size = {}", "[".repeat(MIB / 2)), "recurs"),
        ("wrong.toml", format!("spawns = []\n{}", "=\n".repeat(MIB / 2 - 9)), "wrong.toml:2"),
        ("sounds/wide.toml", sound(1, &wide), "512 nodes"),
        ("sounds/deep.toml", sound(1, &deep), "64 deep"),
        ("sounds/long.toml", sound(31, "noise()"), "30"),
    ] {
        let home = tempdir().unwrap();
        write(home.path(), file, text);
        let ran = run_capped(home.path(), &format!("check {file}"));
        let said = ran.stdout + &ran.stderr;
        assert!(ran.code == 1 && said.contains(limit), "{file}: {said:.2000}");
    }
}

#[test]
fn a_file_of_a_terabyte_is_refused_unread_wherever_it_is_named() {
    let home = tempdir().unwrap();
    File::create(home.path().join("huge.toml")).unwrap().set_len(1 << 40).unwrap();
    for (args, cause) in [
        ("check huge.toml", "1 MiB"),
        ("simulate --map huge.toml", "1 MiB"),
        ("host --headless --config huge.toml", "1 MiB"),
        ("sound render huge.toml -o out.wav", "1 MiB"),
        ("replay huge.toml --headless", "not a Bankshot replay"),
    ] {
        let ran = run_capped(home.path(), args);
        assert!(ran.code == 1 && (ran.stdout + &ran.stderr).contains(cause), "{args}");
    }
}

#[test]
fn a_seventeenth_bot_is_refused_and_sixteen_who_flood_the_arena_play_on() {
    let home = tempdir().unwrap();
    let refused = run_capped(home.path(), "simulate --bots 17");
    assert!(refused.code == 2 && refused.stderr.contains("16"), "{}", refused.stderr);

    let hose = "rounds = 20\nreload = 0.02\nbetween_shots = 0.02\nlife = 60\npellets = 32\n\
                spread = 60\nspeed = 1\nbounces = 200\ndamage = 1";
    write(home.path(), "pack/weapons/hose.toml", hose);
    let args =
        "simulate --content pack --weapon hose --map foundry --bots 16 --duration 5 --seed 1";
    let flooded = run_capped(home.path(), args);
    assert_eq!(flooded.code, 0, "{}", flooded.stderr);
}

#[test]
fn a_long_name_is_cut() {
    let home = tempdir().unwrap();
    let start = |args: &str| GameProcess::spawn(&mut capped(&call(home.path(), args)));
    let mut host = start("host --headless");
    let _guest =
        start(&format!("join {} --headless --name {}", host.ticket(), "x".repeat(100_000)));
    assert_eq!(host.wait_for(json!({"event": "joined"}))["player"], "x".repeat(20));
}

/// What a joiner says to a host that sends these files beside the shipped ones.
fn join_a_host_of(files: Vec<SourceFile>) -> String {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (around, room) = (tempdir().unwrap(), RoomId::random());
    let home = around.path().join("deep/down/home");
    std::fs::create_dir_all(&home).unwrap();
    let files = Sources::shipped().files().cloned().chain(files).collect();
    let content = Bytes::from(encode(&ToClient::Content(files)));
    runtime.block_on(async {
        let host = Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap();
        let (arrivals, ticket) = (host.listen(&[room], Visibility::Private), host.ticket(room));
        let mut guest =
            GameProcess::spawn(&mut capped(&call(&home, &format!("join {ticket} --headless"))));
        // A joiner who has lost the link comes again, and gets the same.
        let mut links = Vec::new();
        poll(|| {
            links.extend(arrivals.try_iter().map(|arrival| arrival.link));
            for link in &mut links {
                if let Ok(Some(Packet::Reliable(_hello))) = link.poll() {
                    link.send(Packet::Reliable(content.clone())).unwrap();
                }
            }
            (!guest.is_running()).then_some(())
        });
        assert_eq!(guest.finish().code(), Some(1), "{}", guest.log());
        let written: Vec<_> = files_in(around.path()).into_keys().collect();
        assert_eq!(written, [Path::new("deep/down/home/keys/player-1.key")]);
        guest.log()
    })
}

#[test]
fn a_hosts_worst_content_is_refused_by_a_joiner_who_writes_none_of_it() {
    let maps = |count: usize, text: String| {
        (0..count).map(|id| SourceFile::new(ContentKind::Map, &format!("m{id}"), &text)).collect()
    };
    let slant = |at| format!("{{center=[{},0],size=[400,0.1],yaw=45}}", at as f32 / 10.0);
    let slab = |_| "{center=[0,0],size=[9,9]}".to_owned();
    for (files, cause) in [
        (maps(9, "#".repeat(MIB * 9 / 10)), "8 MiB"),
        (maps(20, "#".repeat(MIB)), "over the limit"),
        (maps(1, "#".repeat(MIB + 1)), "1 MiB"),
        (vec![SourceFile::new(ContentKind::Map, "", ""); 2_500_000], "4096 files"),
        (vec![SourceFile::new(ContentKind::Map, "../../../out", "")], "cannot be an id"),
        (maps(15, map(500, 2000, slant, 2)), "two square kilometers"),
        (maps(100, map(4, 2000, slab, 256)), "inside a wall"),
        (maps(3000, (0..200).map(|key| format!("k{key}=1\n")).collect()), "unknown key"),
        (maps(7, "=\n".repeat(MIB / 2)), "m0.toml:1"),
    ] {
        let said = join_a_host_of(files);
        assert!(said.contains(cause), "{cause}: {said}");
    }
}
