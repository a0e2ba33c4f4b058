//! A match of real processes whose hosts go, on any kind of network.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{
    netlab::{LabInternet, LabLan, LabMachine},
    process::{GameProcess, TIMEOUT},
};

const NAMES: [&str; 5] = ["Ada", "Bo", "Cy", "Di", "Ed"];

/// Gives a new machine on one network each time that it is asked.
pub struct MachineSource<'a> {
    lan: Option<LabLan>,
    internet: Option<&'a LabInternet>,
    /// Kept for as long as their machines are needed.
    homes: Vec<LabLan>,
    machines: Vec<LabMachine>,
}

impl<'a> MachineSource<'a> {
    /// `network` is `lan`, or `loopback`, on which all the machines are one.
    pub fn local(network: &str) -> Self {
        let lan = LabLan::isolated(network);
        match network {
            "loopback" => {
                Self { machines: vec![lan.machine()], lan: None, internet: None, homes: vec![lan] }
            }
            _ => Self { lan: Some(lan), internet: None, homes: Vec::new(), machines: Vec::new() },
        }
    }

    /// Each machine is behind a NAT of its own.
    pub fn behind_nats(internet: &'a LabInternet) -> Self {
        Self { lan: None, internet: Some(internet), homes: Vec::new(), machines: Vec::new() }
    }

    pub fn next_machine(&mut self) -> &LabMachine {
        if let Some(internet) = self.internet {
            let home = internet.home();
            self.machines.push(home.machine());
            self.homes.push(home);
        }
        self.machines.extend(self.lan.as_ref().map(LabLan::machine));
        self.machines.last().expect("there is one by now")
    }

    /// The first is the host's, and then come the players'.
    pub fn machine(&self, index: usize) -> &LabMachine {
        &self.machines[index.min(self.machines.len() - 1)]
    }
}

/// A dedicated host, and autopilots in mid-match on it.
pub struct RunningMatch<'a> {
    pub machines: MachineSource<'a>,
    pub host: GameProcess,
    /// The host's first `ready`.
    pub invite: Value,
    /// Those who are still running.
    pub players: Vec<(String, GameProcess)>,
}

impl<'a> RunningMatch<'a> {
    /// `flags` are the host's.
    pub fn start(mut machines: MachineSource<'a>, players: usize, flags: &str) -> Self {
        let command =
            format!("host --headless --bots 1 --target 0 --min-players {players} {flags}");
        let mut host = machines.next_machine().start(&Vec::from_iter(command.split_whitespace()));
        let invite = host.wait_for(json!({"event": "ready"}));
        let mut running = Self { machines, host, invite, players: Vec::new() };
        for name in &NAMES[..players] {
            running.join(name, "ticket");
        }
        for (_, player) in &mut running.players {
            player.wait_for(json!({"phase": "play"}));
        }
        running
    }

    /// Someone comes in by the first `ticket` or the first `code`.
    pub fn join(&mut self, name: &str, by: &str) {
        let invite = self.invite[by].as_str().unwrap();
        let args = ["join", invite, "--headless", "--autopilot", "easy", "--name", name];
        let machine = self.machines.next_machine();
        // On loopback they share a machine, and each name must still have a key of its own.
        let home = machine.home().join(name);
        let mut player = machine.start_with(&[("BANKSHOT_HOME", home.to_str().unwrap())], &args);
        player.wait_for(json!({"event": "joined", "player": name}));
        self.players.push((name.to_owned(), player));
    }

    /// The name of the new host, once every player has followed one.
    pub fn follow(&mut self) -> String {
        let mut name = Value::Null;
        for (_, player) in &mut self.players {
            name = player.wait_for(json!({"event": "host-changed"}))["player"].clone();
        }
        name.as_str().unwrap().to_owned()
    }

    /// Takes a player out of the match's list, and leaves it running.
    pub fn take(&mut self, name: &str) -> GameProcess {
        self.players.remove(self.players.iter().position(|(other, _)| other == name).unwrap()).1
    }

    /// The first player to say that it hosts the room.
    fn next_host(&mut self) -> String {
        let deadline = Instant::now() + TIMEOUT;
        while Instant::now() < deadline {
            for (name, player) in &mut self.players {
                while let Some(event) = player.next_event(Duration::from_millis(2)) {
                    if event["event"] == "host-changed" && event["player"] == **name {
                        return name.clone();
                    }
                }
            }
        }
        panic!("nobody took the room over");
    }

    /// Kills the host, and then each of the next two 0.7 s after it has taken over.
    pub fn kill_three_hosts(&mut self) {
        self.host.signal("KILL");
        for _ in 0..2 {
            let name = self.next_host();
            sleep(Duration::from_millis(700));
            drop(self.take(&name));
        }
    }

    /// Waits for each player's next result, and fails unless they are the same.
    pub fn one_result(&mut self) -> Value {
        let result =
            |(_, player): &mut (String, GameProcess)| player.wait_for(json!({"event": "result"}));
        let results: Vec<_> = self.players.iter_mut().map(result).collect();
        assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
        results[0].clone()
    }
}

/// After three hosts have died, a newcomer gets in by the first ticket, and another by the first code.
pub fn check_that_invites_outlive_three_hosts(machines: MachineSource<'_>) {
    let mut running = RunningMatch::start(machines, 4, "--duration 25");
    running.kill_three_hosts();
    running.next_host();
    running.join("By ticket", "ticket");
    running.join("By code", "code");
    let result = running.one_result();
    for name in ["By ticket", "By code"] {
        assert!(
            result["players"].as_array().unwrap().iter().any(|it| it["name"] == name),
            "{result}"
        );
    }
}

/// From the `signal` to the host until the last of three players plays on with the next.
pub fn time_to_resume(machines: MachineSource<'_>, signal: &str) -> Duration {
    let mut running = RunningMatch::start(machines, 3, "");
    let began = Instant::now();
    running.host.signal(signal);
    running.follow();
    began.elapsed()
}
