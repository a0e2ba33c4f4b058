//! The stepped clock, and the network between the machines.

use std::time::Duration;

use bankshot_content::TICKS_PER_SECOND;
use bankshot_host::{Pacing, RoomHandle};
use bankshot_link::{ConnectError, PeerKey};
use bankshot_rules::{Frame, Phase};
use bankshot_session::{
    CommandExecutor, DialId, LeaveAction, LinkEvent, SuccessorAddress, Transport,
};
use fastrand::Rng;

use crate::connection::{IDLE_TIMEOUT, SimulatedConnection};
use crate::{ClientMachine, HostLog, Scenario};

/// No scenario needs this long to play its match and bring everyone back for the result.
const MAX_STEPS: u32 = 300 * TICKS_PER_SECOND;

struct PendingDial {
    from: usize,
    id: DialId,
    /// A machine, or `None` for the dedicated host.
    to: Option<usize>,
    made: Duration,
}

/// One machine's way into the simulated network. A machine's address is its index.
struct SimulatedTransport<'a> {
    dials: &'a mut Vec<PendingDial>,
    from: usize,
    now: Duration,
}

impl Transport for SimulatedTransport<'_> {
    fn dial(&mut self, id: DialId, address: Option<SuccessorAddress>) {
        let to = address.map(|address| address[0].into());
        self.dials.push(PendingDial { from: self.from, id, to, made: self.now });
    }
}

pub struct Simulator {
    pub machines: Vec<ClientMachine>,
    /// In the order of their epochs.
    pub hosts: Vec<HostLog>,
    dedicated_host: CommandExecutor,
    dials: Vec<PendingDial>,
    steps: u32,
    rng: Rng,
}

impl Simulator {
    pub fn start(scenario: &Scenario) -> Self {
        let mut rng = Rng::with_seed(scenario.seed);
        let machines = (0..scenario.lines.len())
            .map(|index| ClientMachine::new(index, scenario, &mut rng))
            .collect();
        let room = Some(RoomHandle::open(scenario.room.clone()));
        // It has no player and never takes over, so its key and seed are not used.
        let dedicated_host =
            CommandExecutor::new(room, PeerKey::from_bytes([0; 32]), Pacing::Stepped, 0);
        Self { machines, hosts: Vec::new(), dedicated_host, dials: Vec::new(), steps: 0, rng }
    }

    /// The time of the next tick.
    pub fn now(&self) -> Duration {
        Duration::from_secs(self.steps.into()) / TICKS_PER_SECOND
    }

    /// The newest host's newest frame.
    pub fn frame(&self) -> &Frame {
        self.hosts.last().and_then(|host| host.frames.last()).expect("a step")
    }

    /// The newest host's room.
    pub fn room(&self) -> &RoomHandle {
        self.executor(self.hosts.last().and_then(|host| host.machine))
            .room()
            .expect("a running room")
    }

    /// Switches the newest host's machine off, after a goodbye or with none.
    pub async fn lose_host(&mut self, is_polite: bool) {
        let host = self.hosts.last_mut().expect("a step");
        let executor = match host.machine {
            Some(index) => {
                self.machines[index].is_dead = true;
                &mut self.machines[index].executor
            }
            None => &mut self.dedicated_host,
        };
        if is_polite {
            host.frames.push(executor.stop(LeaveAction::HandOn).await.expect("a running room"));
        } else {
            executor.drop_room();
        }
    }

    /// One tick of each host, and each client's frames up to the next.
    pub async fn step(&mut self) {
        let now = self.now();
        for machine in &mut self.machines {
            machine.carry_packets(now);
        }
        for dial in std::mem::take(&mut self.dials) {
            self.try_dial(dial, now).await;
        }
        for machine in (0..self.machines.len()).map(Some).chain([None]) {
            self.tick_room_on(machine).await;
        }
        self.steps += 1;
        let next_tick = self.now();
        for (from, machine) in self.machines.iter_mut().enumerate() {
            machine.carry_packets(now);
            while !machine.is_dead && machine.next_frame < next_tick {
                machine.run_frame();
                let mut transport = SimulatedTransport { dials: &mut self.dials, from, now };
                while let Some(command) = machine.driver.poll_command() {
                    if let Some(event) =
                        machine.executor.run(command, &mut transport).await.unwrap()
                    {
                        machine.handle_event(event, now);
                    }
                }
            }
        }
    }

    fn executor(&self, machine: Option<usize>) -> &CommandExecutor {
        machine.map_or(&self.dedicated_host, |index| &self.machines[index].executor)
    }

    async fn tick_room_on(&mut self, machine: Option<usize>) {
        let Some(room) = self.executor(machine).room() else { return };
        let frame = room.tick().await.unwrap();
        let epoch = frame.room.epoch;
        match self.hosts.iter_mut().find(|host| (host.epoch, host.machine) == (epoch, machine)) {
            Some(host) => host.frames.push(frame),
            None => {
                self.hosts.push(HostLog { epoch, machine, frames: vec![frame] });
                self.hosts.sort_by_key(|host| host.epoch);
            }
        }
    }

    /// A dial gets through after two round trips without an outage, or fails at the idle timeout.
    async fn try_dial(&mut self, dial: PendingDial, now: Duration) {
        let PendingDial { from, id, to, made } = dial;
        let mut faults = self.machines[from].line.faults.clone();
        if let Some(other) = to.map(|to| &self.machines[to].line.faults) {
            faults.delay = faults.delay.max(other.delay);
            faults.loss = faults.loss.max(other.loss);
            faults.outages.extend(other.outages.clone());
        }
        let began = now.saturating_sub(4 * faults.delay);
        let is_there =
            to.map_or(self.dedicated_host.room().is_some(), |to| !self.machines[to].is_dead);
        let is_open = faults.outages.iter().all(|outage| outage.end <= began || outage.start > now);
        if is_there && is_open && began >= made {
            let (connection, ours, theirs) = SimulatedConnection::new(faults, &mut self.rng);
            self.machines[from].connections.push(connection);
            self.machines[from].handle_event(LinkEvent::Dialed(id, Ok(ours)), now);
            let event = self.executor(to).accept(self.machines[from].key, theirs).await.unwrap();
            if let Some((to, event)) = to.zip(event) {
                self.machines[to].handle_event(event, now);
            }
        } else if now >= made + IDLE_TIMEOUT {
            let failure = LinkEvent::Dialed(id, Err(ConnectError::Unreachable));
            self.machines[from].handle_event(failure, now);
        } else {
            self.dials.push(dial);
        }
    }

    pub async fn steps(&mut self, count: u32) {
        for _ in 0..count {
            self.step().await;
        }
    }

    /// Steps until `holds`, and tells whether it came about.
    pub async fn until(&mut self, holds: impl Fn(&Self) -> bool) -> bool {
        while self.steps == 0 || !holds(self) {
            if self.steps >= MAX_STEPS {
                return false;
            }
            self.step().await;
        }
        true
    }

    pub async fn until_play(&mut self) {
        assert!(self.until(|simulator| simulator.frame().room.phase == Phase::Play).await);
    }

    /// Plays on until every client has the newest host's result, or has given up.
    pub async fn finish(&mut self) -> bool {
        self.until(|simulator| {
            simulator.machines.iter().all(|it| it.is_done(simulator.frame().room.epoch))
        })
        .await
    }
}
