//! What the window costs with software rendering, beside the Teeworlds client on the same display.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use super::{hosting::ENDLESS_HOST, timing::median_of, usage::cpu_ms_per_second};
use crate::{
    desktop::{BackgroundProcess, VirtualDesktop},
    netlab::NetworkNamespace,
    process::GameProcess,
};

const TEEWORLDS: &str = "/usr/games/teeworlds";
const WARM_UP: Duration = Duration::from_secs(6);
const SECONDS: usize = 15;

fn window(desktop: &VirtualDesktop, quality: &str, args: &[&str]) -> Command {
    let mut command = desktop.command("home", args);
    command.env("BANKSHOT_QUALITY", quality).env_remove("BANKSHOT_MAX_FPS");
    command.env("BANKSHOT_LOG", "frames=debug");
    command
}

pub(super) fn launch() {
    let desktop = VirtualDesktop::full_size();
    let launch = || {
        let mut command = window(&desktop, "medium", &[]);
        let start = Instant::now();
        let mut game =
            GameProcess::spawn(command.env("MESA_SHADER_CACHE_DIR", desktop.path("shaders")));
        while !game.log().contains("draw_calls") {
            assert!(game.is_running(), "{}", game.log());
            thread::sleep(Duration::from_millis(2));
        }
        let time = start.elapsed();
        // The driver saves what it has compiled in the background.
        thread::sleep(Duration::from_secs(1));
        time
    };
    let first = launch();
    let later = median_of(9, launch);
    println!(
        "from launch to the menu's first frame: {later:.0?}; with no shaders cached, {first:.0?}"
    );
}

pub(super) fn busy_frame() {
    let desktop = VirtualDesktop::full_size();
    let args = format!("{ENDLESS_HOST} --map foundry --weapon repeater --bots 15 --seed 1");
    let mut host =
        GameProcess::spawn(&mut desktop.command("host", &args.split(' ').collect::<Vec<_>>()));
    let ticket = host.ticket();
    let [low, _] = ["low", "medium"].map(|quality| {
        let mut command = window(&desktop, quality, &["join", &ticket, "--autopilot", "normal"]);
        let mut game = GameProcess::spawn(count_frames(&mut command, &desktop));
        game.wait_for(json!({"event": "kill"}));
        let (fps, cpu_ms) = watch(game.id(), &desktop);
        let log = game.log();
        let recent = |name: &str| {
            let values = log.split_whitespace().filter_map(|word| word.strip_prefix(name));
            values.rev().take(SECONDS).map(|it| it.parse::<u32>().unwrap()).collect::<Vec<_>>()
        };
        println!(
            "a frame of 16 players at {quality} quality: {fps:.1} a second; {cpu_ms:.1} ms of CPU, \
             {:.2} of it the game's own; at most {} draw calls",
            f64::from(recent("median_work_us=").iter().sum::<u32>()) / 1e3 / SECONDS as f64,
            recent("draw_calls=").iter().max().unwrap(),
        );
        cpu_ms
    });
    drop(host);
    if !Path::new(TEEWORLDS).exists() {
        return println!("install teeworlds and teeworlds-server to compare with them");
    }
    let (fps, cpu_ms) = teeworlds(&desktop);
    println!(
        "a frame of Teeworlds, alone on dm1: {fps:.1} a second; {cpu_ms:.1} ms of CPU; \
         low quality takes {:.2} of that",
        low / cpu_ms
    );
}

/// It runs in a namespace of its own, since it would call its master servers.
fn teeworlds(desktop: &VirtualDesktop) -> (f64, f64) {
    let lab = NetworkNamespace::outermost();
    let command = |program: &str, settings: &str| {
        let mut command = lab.command(program);
        command.env("HOME", desktop.path("")).env("XDG_DATA_HOME", desktop.path(""));
        command.env("DISPLAY", desktop.display()).args(settings.split("; ")).stdout(Stdio::null());
        command
    };
    let server = format!("{TEEWORLDS}-server");
    let _server = BackgroundProcess::spawn(&mut command(&server, "sv_register 0; sv_map dm1"));
    let settings = "gfx_fullscreen 0; gfx_screen_width 1280; gfx_screen_height 720; gfx_vsync 0; \
                    gfx_limitfps 1; gfx_maxfps 60; snd_enable 0; cl_show_welcome 0; connect 127.0.0.1";
    let client = BackgroundProcess::spawn(count_frames(&mut command(TEEWORLDS, settings), desktop));
    watch(client.0.id(), desktop)
}

/// Has Mesa write down each second's frames, so that both games are counted alike.
fn count_frames<'a>(command: &'a mut Command, desktop: &VirtualDesktop) -> &'a mut Command {
    command.env("GALLIUM_HUD", "fps").env("GALLIUM_HUD_PERIOD", "1");
    command.env("GALLIUM_HUD_VISIBLE", "false").env("GALLIUM_HUD_DUMP_DIR", desktop.path(""))
}

/// Frames a second, and the milliseconds of processor time for each, the driver's included.
fn watch(process: u32, desktop: &VirtualDesktop) -> (f64, f64) {
    thread::sleep(WARM_UP);
    let cpu_ms = cpu_ms_per_second(process, Duration::from_secs(SECONDS as u64));
    let counts = fs::read_to_string(desktop.path("fps")).unwrap();
    let recent: Vec<f64> = counts.lines().rev().take(SECONDS).flat_map(str::parse).collect();
    assert_eq!(recent.len(), SECONDS, "Mesa did not count the frames");
    let fps = recent.iter().sum::<f64>() / SECONDS as f64;
    (fps, cpu_ms / fps)
}
