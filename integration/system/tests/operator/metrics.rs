//! `host --metrics`.

use std::{
    env, fs,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    ptr::null_mut,
};

use bankshot_system_tests::{desktop::poll, process::GameProcess};
use serde_json::json;
use tempfile::tempdir;

use crate::host::{Outcome, admin, call, enter, host, join};

fn address(home: &Path) -> String {
    admin(home, "status").event()["metrics"].as_str().unwrap().to_owned()
}

/// The status and the body of the response.
fn send(address: &str, request: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = Vec::new();
    // A request that is not read to its end is answered, and then reset.
    stream.read_to_end(&mut response).ok();
    let response = String::from_utf8(response).unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn get(address: &str, path: &str) -> (u16, String) {
    send(address, &format!("GET {path} HTTP/1.1\r\nHost: test\r\n\r\n"))
}

#[test]
fn the_metrics_count_rooms_players_and_matches_and_name_nobody() {
    let home = &tempdir().unwrap();
    let home = home.path();
    let (mut host, [ticket, other]) =
        host(home, "--rooms 2 --bots 1 --duration 1 --metrics localhost:0");
    let mut ada = join(home, &ticket, "Ada", "--autopilot hard --matches 1");
    assert!(ada.finish().success());
    host.wait_for(json!({"event": "left", "player": "Ada"}));
    let _bo = enter(home, &other, "Bo");
    admin(home, "reload").event();
    admin(home, &format!("ban --room 1 {}", "ab".repeat(32))).event();

    let (status, text) = get(&address(home), "/metrics");
    for line in [
        "bankshot_rooms{phase=\"lobby\"} 2",
        "bankshot_players{state=\"bot\"} 2",
        "bankshot_players{state=\"seated\"} 1",
        "bankshot_connections 1",
        "bankshot_matches_total 1",
        "bankshot_reloads_total{outcome=\"applied\"} 1",
        "bankshot_bans 1",
        "bankshot_ban_file_ok 1",
        "bankshot_dropped_lines_total{stream=\"stdout\"} 0",
    ] {
        assert!(text.lines().any(|it| it == line), "no {line} in\n{text}");
    }
    let ticks =
        text.lines().find_map(|it| it.strip_prefix("bankshot_tick_duration_seconds_count "));
    assert!(status == 200 && ticks.unwrap().parse::<u32>().unwrap() > 60);
    assert!(!text.contains("Ada") && !text.contains("Bo") && !text.contains("abab"));
}

#[test]
fn bad_and_idle_requests_do_not_keep_a_probe_out() {
    let home = tempdir().unwrap();
    let _host = host::<1>(home.path(), "--metrics 127.0.0.1:0");
    let address = &address(home.path());
    assert_eq!(get(address, "/").0, 404);
    assert_eq!(send(address, "POST /metrics HTTP/1.1\r\n\r\n").0, 405);
    assert_eq!(send(address, "\0\0\0\r\n\r\n").0, 400);
    assert_eq!(send(address, &format!("GET / HTTP/1.1\r\nX: {}", "a".repeat(20_000))).0, 431);
    let mut idle = [(); 40].map(|()| TcpStream::connect(address).unwrap());
    assert_eq!(get(address, "/healthz"), (200, "ok\n".into()));
    idle[0].set_nonblocking(true).unwrap();
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);

    let second =
        Outcome::of(&mut call(home.path(), &format!("host --headless --metrics {address}")));
    second.assert_fails(1, &format!("cannot serve metrics on {address}"));
}

/// Stops the main thread alone while `look` runs, as a tick that never ends would.
#[expect(unsafe_code, reason = "no signal stops a single thread")]
fn while_ticks_hang<T>(host: &GameProcess, look: impl FnOnce() -> T) -> T {
    let (thread, nothing) = (host.id() as libc::pid_t, null_mut::<libc::c_void>());
    // SAFETY: neither call is given any memory.
    unsafe {
        assert_eq!(libc::ptrace(libc::PTRACE_ATTACH, thread, nothing, nothing), 0);
        assert_eq!(libc::waitpid(thread, null_mut(), 0), thread);
    }
    let seen = look();
    // SAFETY: likewise.
    assert_eq!(unsafe { libc::ptrace(libc::PTRACE_DETACH, thread, nothing, nothing) }, 0);
    seen
}

#[test]
fn a_host_that_hangs_is_unhealthy_and_one_that_drains_is_only_not_ready() {
    let home = &tempdir().unwrap();
    let home = home.path();
    let (mut host, [ticket]) =
        host(home, "--bots 1 --duration 3600 --target 0 --metrics 127.0.0.1:0");
    let address = &address(home);
    let statuses = || ["/healthz", "/readyz", "/metrics"].map(|path| get(address, path).0);
    assert_eq!(statuses(), [200, 200, 200]);
    assert_eq!(while_ticks_hang(&host, statuses), [503, 503, 200]);
    assert_eq!(statuses(), [200, 200, 200]);

    let _ada = join(home, &ticket, "Ada", "--autopilot hard");
    host.wait_for(json!({"phase": "countdown"}));
    // The drain goes on when its command is killed.
    GameProcess::spawn(&mut call(home, "admin drain")).wait_for(json!({"event": "draining"}));
    assert_eq!(statuses(), [200, 503, 200]);
    admin(home, "kick Ada").event();
    assert!(host.finish().success());
}

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
#[ignore = "`cargo xtask metrics` fetches Prometheus, and runs it"]
fn promtool_accepts_the_metrics_and_prometheus_scrapes_them() {
    let programs = PathBuf::from(env::var_os("PROMETHEUS_FOLDER").unwrap_or_default());
    let home = &tempdir().unwrap();
    let home = home.path();
    let (_host, [ticket]) = host(home, "--metrics 127.0.0.1:0");
    let _ada = enter(home, &ticket, "Ada");
    let address = address(home);
    fs::write(home.join("metrics"), get(&address, "/metrics").1).unwrap();
    let mut check = Command::new(programs.join("promtool"));
    check.args(["check", "metrics"]).stdin(fs::File::open(home.join("metrics")).unwrap());
    assert!(check.status().unwrap().success());

    let job = format!(
        "{{job_name: game, scrape_interval: 1s, static_configs: [targets: ['{address}']]}}"
    );
    fs::write(home.join("prometheus.yml"), format!("scrape_configs: [{job}]")).unwrap();
    let own = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut server = Command::new(programs.join("prometheus"));
    server.args(["--config.file=prometheus.yml", "--storage.tsdb.path=data", "--log.level=warn"]);
    server.arg(format!("--web.listen-address={own}")).current_dir(home).stdin(Stdio::null());
    let _server = KilledOnDrop(server.spawn().unwrap());
    let query = "up + bankshot_connections + (bankshot_tick_duration_seconds_count > bool 0)";
    let scraped = poll(|| {
        let mut ask = Command::new(programs.join("promtool"));
        let answer = Outcome::of(ask.args(["query", "instant", &format!("http://{own}"), query]));
        answer.stdout.contains("=>").then_some(answer.stdout)
    });
    assert!(scraped.as_ref().is_some_and(|it| it.contains("=> 3 ")), "{scraped:?}");
}
