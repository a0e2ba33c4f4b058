//! What the Containerfile and the Kubernetes manifest run, in a network namespace and with no container.

use std::{fs, path::Path};

use bankshot_system_tests::{
    desktop::poll,
    netlab::{LabLan, LabMachine},
    process::GameProcess,
};
use serde_json::json;

use crate::host::Outcome;

const CONTAINERFILE: &str = include_str!("../../../../app/packaging/Containerfile");
const MANIFEST: &str = include_str!("../../../../app/packaging/kubernetes.yaml");
const CONFIG: &str = "/etc/bankshot/host.toml";

/// The rest of each line that starts so.
fn values<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    text.lines().filter_map(|line| Some(line.trim().strip_prefix(start)?.trim())).collect()
}

fn words(text: &str, start: &str) -> Vec<String> {
    let line = values(text, start)[0];
    serde_json::from_str(&line[line.find('[').unwrap()..]).unwrap()
}

/// The image's program is the one under test, and its config file is at `config`.
fn run(machine: &LabMachine, command: &[String], config: &Path) -> GameProcess {
    assert_eq!(command[0], "bankshot");
    let args =
        command[1..].iter().map(|it| if it == CONFIG { config.to_str().unwrap() } else { it });
    machine.start(&Vec::from_iter(args))
}

fn status_line(machine: &LabMachine, port: &str, path: &str) -> String {
    let script = format!(
        r"exec 3<>/dev/tcp/127.0.0.1/{port}; printf 'GET {path} HTTP/1.1\r\n\r\n' >&3; head -n 1 <&3"
    );
    Outcome::of(machine.program("bash").args(["-c", &script])).stdout
}

fn entry_command() -> Vec<String> {
    [words(CONTAINERFILE, "ENTRYPOINT"), words(CONTAINERFILE, "CMD")].concat()
}

#[test]
fn the_images_entry_command_hosts_passes_its_health_check_and_keeps_its_key_on_the_volume() {
    let [volume] = words(CONTAINERFILE, "VOLUME").try_into().unwrap();
    assert_eq!(values(CONTAINERFILE, "ENV BANKSHOT_HOME="), [volume]);
    let copied = values(CONTAINERFILE, "COPY").into_iter().find_map(|it| it.strip_suffix(CONFIG));
    let config = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(copied.unwrap().trim());

    let lan = LabLan::isolated("loopback");
    let machine = lan.machine();
    let mut host = run(&machine, &entry_command(), &config);
    let ticket = host.ticket();
    let mut ada = machine.start(&["join", &ticket, "--headless", "--name", "Ada"]);
    ada.wait_for(json!({"event": "joined", "player": "Ada"}));
    assert!(run(&machine, &words(CONTAINERFILE, "HEALTHCHECK"), &config).finish().success());
    let port = values(CONTAINERFILE, "EXPOSE").into_iter().find_map(|it| it.strip_suffix("/tcp"));
    assert!(status_line(&machine, port.unwrap(), "/metrics").contains("200"));

    host.signal(values(CONTAINERFILE, "STOPSIGNAL SIG")[0]);
    assert!(host.finish().success(), "{}", host.log());
    ada.wait_for(json!({"event": "host-changed"}));
    assert_eq!(run(&machine, &entry_command(), &config).ticket(), ticket);
}

#[test]
fn the_manifests_config_probes_and_hook_fit_the_image() {
    let [volume] = words(CONTAINERFILE, "VOLUME").try_into().unwrap();
    assert_eq!(values(MANIFEST, "mountPath:"), [&volume, "/etc/bankshot"]);
    let lan = LabLan::isolated("loopback");
    let machine = lan.machine();
    let config = machine.home().join("host.toml");
    let (_, rest) = MANIFEST.split_once("host.toml: |").unwrap();
    fs::write(&config, rest.split_once("---").unwrap().0).unwrap();

    let mut host = run(&machine, &entry_command(), &config);
    host.ticket();
    let port = values(MANIFEST, "containerPort:")[1];
    let probes = values(MANIFEST, "path:");
    assert!(probes.contains(&"/healthz"));
    for path in probes {
        assert!(poll(|| status_line(&machine, port, path).contains("200").then_some(())).is_some());
    }
    assert!(run(&machine, &words(MANIFEST, "command:"), &config).finish().success());
    assert!(host.finish().success());
}
