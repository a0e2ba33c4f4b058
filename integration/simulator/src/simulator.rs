//! The stepped clock, and the machines that it drives.

use std::{ops::Range, time::Duration};

use bankshot_content::TICKS_PER_SECOND;
use bankshot_host::{DedicatedConfig, IncomingClient, RoomConfig, RoomHandle};
use bankshot_link::{ConnectError, Link, LinkFaults, PeerKey};
use bankshot_rules::{Frame, Phase};
use bankshot_session::{DedicatedRole, DialTarget, LeaveAction, LinkEvent};
use fastrand::Rng;

use crate::connection::{IDLE_TIMEOUT, SimulatedConnection};
use crate::host_log::host_of;
use crate::network::{Cut, Network, PendingDial};
use crate::{ClientMachine, HostLog, Node, Scenario};

/// No scenario needs this long to play its match and bring everyone back for the result.
const MAX_STEPS: u32 = 300 * TICKS_PER_SECOND;
/// How long a machine that quits goes on sending its goodbyes.
const FLUSH_TIME: Duration = Duration::from_secs(2);
/// How long it takes to hear an announcement, or a machine's new address, before the dial can begin.
const LOOKUP_TIME: Duration = Duration::from_secs(1);

/// The dedicated host, while its process runs.
struct DedicatedMachine {
    room: RoomHandle,
    role: DedicatedRole,
    /// The connections that it has dialed.
    connections: Vec<SimulatedConnection>,
    /// Its process is stopped until then.
    resumes: Duration,
}

pub struct Simulator {
    pub machines: Vec<ClientMachine>,
    /// In the order in which they began.
    pub hosts: Vec<HostLog>,
    /// The running one that has most people, or with none running the last that did.
    main_host: usize,
    config: RoomConfig,
    dedicated: Option<DedicatedMachine>,
    network: Network,
    steps: u32,
    rng: Rng,
}

impl Simulator {
    pub fn start(scenario: &Scenario) -> Self {
        let mut rng = Rng::with_seed(scenario.seed);
        let machines = (0..scenario.lines.len())
            .map(|index| ClientMachine::new(index, scenario, &mut rng))
            .collect();
        let mut simulator = Self {
            machines,
            hosts: Vec::new(),
            main_host: 0,
            config: scenario.room.clone(),
            dedicated: None,
            network: Network::default(),
            steps: 0,
            rng,
        };
        for index in 0..simulator.machines.len() {
            simulator.tell_own_address(index);
        }
        simulator
    }

    /// The time of the next tick.
    pub fn now(&self) -> Duration {
        Duration::from_secs(self.steps.into()) / TICKS_PER_SECOND
    }

    /// The running host that has most people, or with none running the last that did.
    pub fn host(&self) -> &HostLog {
        self.hosts.get(self.main_host).expect("a step")
    }

    /// That host's newest frame.
    pub fn frame(&self) -> &Frame {
        self.host().last()
    }

    /// That host's room.
    pub fn room(&self) -> &RoomHandle {
        self.room_on(self.host().node).expect("a running room")
    }

    /// The machines that have not been switched off.
    pub fn survivors(&self) -> impl Iterator<Item = &ClientMachine> {
        self.machines.iter().filter(|machine| !machine.is_dead)
    }

    pub fn is_running(&self, node: Node) -> bool {
        match node {
            Node::Dedicated => self.dedicated.is_some(),
            Node::Player(index) => !self.machines[index].is_dead,
        }
    }

    /// The indices of the hosts that run now, and have anyone in their rooms.
    fn occupied_hosts(&self) -> impl Iterator<Item = usize> {
        (0..self.hosts.len()).filter(|&index| {
            let HostLog { node, .. } = self.hosts[index];
            let is_latest = self.hosts[index + 1..].iter().all(|later| later.node != node);
            is_latest && self.room_on(node).is_some() && self.hosts[index].last().room.has_people()
        })
    }

    /// Whether the main host still runs its room.
    pub fn has_running_host(&self) -> bool {
        self.occupied_hosts().any(|index| index == self.main_host)
    }

    /// Who has hosted, and whom each survivor is with.
    pub fn describe(&self) -> String {
        let mut text = String::new();
        for (index, host) in self.hosts.iter().enumerate() {
            let state = if self.occupied_hosts().any(|it| it == index) { "runs" } else { "ran" };
            let (first, last) = (host.frames[0].tick, host.last().tick);
            text += &format!(
                "\n  host {index} {state} on {:?}, ticks {first} to {last}, in {:?} with {}",
                host.node,
                host.last().room.phase,
                host.last().room.present().count()
            );
        }
        for (index, machine) in self.machines.iter().enumerate().filter(|(_, it)| !it.is_dead) {
            let host = machine.client().room().map(host_of);
            let host = self.hosts.iter().position(|it| Some(it.id) == host);
            let (status, line) = (machine.client().status(), &machine.line.faults);
            text += &format!(
                "\n  machine {index} is {status:?} with host {host:?}, on {:.0?} and {} loss",
                2 * line.delay,
                line.loss
            );
        }
        text
    }

    /// How many rooms there are, apart from an empty dedicated one.
    pub fn rooms(&self) -> usize {
        self.occupied_hosts().count()
    }

    /// Whether there is one room, and every survivor is in it.
    pub fn is_together(&self) -> bool {
        self.rooms() == 1 && self.survivors().all(|machine| machine.is_with(self.host().id))
    }

    /// Switches the main host's machine off, after a goodbye or with none.
    pub async fn lose_host(&mut self, is_polite: bool) {
        let node = self.host().node;
        if !is_polite {
            return self.kill(node);
        }
        let last = match node {
            Node::Dedicated => self.dedicated.take().expect("a host").room.hand_on().await.ok(),
            Node::Player(index) => self.machines[index].executor.stop(LeaveAction::HandOn).await,
        };
        self.hosts[self.main_host].frames.push(last.expect("a running room"));
        self.switch_off(node, self.now() + FLUSH_TIME);
    }

    /// Switches a machine off without a word.
    pub fn kill(&mut self, node: Node) {
        self.switch_off(node, self.now());
    }

    fn switch_off(&mut self, node: Node, silent_from: Duration) {
        self.break_connections(|ends| ends.contains(&node), &(silent_from..Duration::MAX));
        self.network.dials.retain(|dial| dial.from != node);
        match node {
            Node::Dedicated => self.dedicated = None,
            Node::Player(index) => {
                self.machines[index].is_dead = true;
                self.machines[index].executor.drop_room();
            }
        }
    }

    /// Starts the dedicated host's process, with an empty room.
    pub async fn start_dedicated_host(&mut self) {
        let opening_id = u64::from(self.steps) << 32;
        let dedicated = Some(DedicatedConfig { opening_id, ..DedicatedConfig::default() });
        let room = RoomHandle::open(RoomConfig { dedicated, ..self.config.clone() });
        room.set_address(self.network.address(Node::Dedicated)).await.unwrap();
        let (role, connections, resumes) = Default::default();
        self.dedicated = Some(DedicatedMachine { room, role, connections, resumes });
    }

    /// Stops the dedicated host's process for a while, as SIGSTOP would.
    pub fn suspend_dedicated_host(&mut self, length: Duration) {
        self.cut_off(vec![Node::Dedicated], length);
        let resumes = self.now() + length;
        self.dedicated.as_mut().expect("a dedicated host").resumes = resumes;
    }

    /// From now on, and for this long, nothing passes between the nodes on this `side` and the others.
    pub fn cut_off(&mut self, side: Vec<Node>, length: Duration) {
        let cut = Cut { side, during: self.now()..self.now() + length };
        self.break_connections(|ends| cut.separates(ends), &cut.during);
        self.network.cuts.push(cut);
    }

    /// Breaks a node's connections, and gives it a new address.
    pub async fn change_address(&mut self, node: Node) {
        self.break_connections(|ends| ends.contains(&node), &(self.now()..Duration::MAX));
        self.network.change_address(node);
        match (node, &self.dedicated) {
            (Node::Player(index), _) => self.tell_own_address(index),
            (_, Some(host)) => host.room.set_address(self.network.address(node)).await.unwrap(),
            (_, None) => {}
        }
    }

    /// When the last cut or outage so far ends.
    pub fn heals_at(&self) -> Duration {
        let outages = self.machines.iter().flat_map(|machine| &machine.line.faults.outages);
        let cuts = self.network.cuts.iter().map(|cut| &cut.during);
        outages.chain(cuts).map(|during| during.end).max().unwrap_or_default()
    }

    fn tell_own_address(&mut self, index: usize) {
        let machine = &mut self.machines[index];
        if machine.line.can_host {
            machine.driver.client.set_address(self.network.address(Node::Player(index)));
        }
    }

    fn break_connections(
        &mut self,
        is_broken: impl Fn([Node; 2]) -> bool,
        during: &Range<Duration>,
    ) {
        let of_players = self.machines.iter_mut().flat_map(|machine| &mut machine.connections);
        let of_dedicated = self.dedicated.iter_mut().flat_map(|host| &mut host.connections);
        for connection in of_players.chain(of_dedicated).filter(|it| is_broken(it.ends)) {
            connection.add_outage(during);
        }
    }

    /// One tick of each host, and each client's frames up to the next.
    pub async fn step(&mut self) {
        if self.steps == 0 && self.config.dedicated.is_some() {
            self.start_dedicated_host().await;
        }
        let now = self.now();
        self.carry_packets(now);
        for dial in std::mem::take(&mut self.network.dials) {
            self.try_dial(dial, now).await;
        }
        for node in (0..self.machines.len()).map(Node::Player).chain([Node::Dedicated]) {
            self.tick_room_on(node, now).await;
        }
        let people = |&index: &usize| self.hosts[index].last().room.present().count();
        self.main_host = self.occupied_hosts().max_by_key(people).unwrap_or(self.main_host);

        self.steps += 1;
        let next_tick = self.now();
        self.carry_packets(now);
        for (index, machine) in self.machines.iter_mut().enumerate() {
            while !machine.is_dead && machine.next_frame < next_tick {
                machine.run_frame();
                let mut transport = self.network.transport(Node::Player(index), now);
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

    fn carry_packets(&mut self, now: Duration) {
        for machine in &mut self.machines {
            machine.carry_packets(now);
        }
        if let Some(DedicatedMachine { connections, .. }) = &mut self.dedicated {
            for connection in connections.iter_mut() {
                connection.carry_packets(now, |_| ());
            }
            connections.retain(|connection| !connection.is_over());
        }
    }

    fn room_on(&self, node: Node) -> Option<&RoomHandle> {
        match node {
            Node::Dedicated => self.dedicated.as_ref().map(|host| &host.room),
            Node::Player(index) => self.machines[index].executor.room(),
        }
    }

    async fn tick_room_on(&mut self, node: Node, now: Duration) {
        let is_suspended = self.dedicated.as_ref().is_some_and(|host| now < host.resumes);
        let (Some(room), false) = (self.room_on(node), node == Node::Dedicated && is_suspended)
        else {
            return;
        };
        let frame = room.tick().await.unwrap();
        if let (Node::Dedicated, Some(DedicatedMachine { room, role, .. })) =
            (node, &mut self.dedicated)
        {
            role.update(room, &frame, now, &mut self.network.transport(node, now)).await.unwrap();
        }
        let id = host_of(&frame.room);
        match self.hosts.iter_mut().find(|host| host.id == id) {
            Some(host) => {
                assert_eq!(host.node, node, "two hosts have the same epoch");
                host.frames.push(frame);
            }
            None => self.hosts.push(HostLog { id, node, frames: vec![frame] }),
        }
    }

    /// A dial gets through after two round trips without an outage, or fails at the idle timeout.
    async fn try_dial(&mut self, dial: PendingDial, now: Duration) {
        let PendingDial { from, id, made, .. } = dial;
        let (nodes, lookup) = self.look_up(&dial.target);
        let is_open = |&to: &Node| {
            let faults = self.faults_between([from, to]);
            let began = now.saturating_sub(4 * faults.delay);
            let is_clear = faults.outages.iter().all(|it| it.end <= began || it.start > now);
            to != from && self.is_running(to) && is_clear && began >= made + lookup
        };
        let reachable: Vec<_> = nodes.into_iter().filter(is_open).collect();
        let Some(to) = self.rng.choice(reachable) else {
            if now < made + IDLE_TIMEOUT {
                return self.network.dials.push(dial);
            }
            return self.report(from, LinkEvent::Dialed(id, Err(ConnectError::Unreachable)), now);
        };

        let faults = self.faults_between([from, to]);
        let (connection, ours, theirs) =
            SimulatedConnection::new([from, to], faults, &mut self.rng);
        let (key, connections) = match from {
            Node::Dedicated => {
                (PeerKey::from_bytes([0; 32]), &mut self.dedicated.as_mut().unwrap().connections)
            }
            Node::Player(index) => {
                (self.machines[index].key, &mut self.machines[index].connections)
            }
        };
        connections.push(connection);
        self.report(from, LinkEvent::Dialed(id, Ok(ours)), now);
        self.accept(to, key, theirs, now).await;
    }

    /// Whom a dial could reach if the network let it, and how long it takes to look their address up.
    fn look_up(&self, target: &DialTarget) -> (Vec<Node>, Duration) {
        let first = if self.config.dedicated.is_some() { Node::Dedicated } else { Node::Player(0) };
        let (node, is_current) = match target {
            DialTarget::Machine(address) => {
                (Node::of(address), self.network.address(Node::of(address)) == *address)
            }
            DialTarget::Invited => (first, !self.network.has_moved(first)),
            DialTarget::Invite if self.is_running(first) => (first, !self.network.has_moved(first)),
            DialTarget::Invite | DialTarget::Announced { .. } => {
                let running = self.occupied_hosts().map(|index| &self.hosts[index]);
                let announcers = running.filter(|host| host.id.1.generation > 0);
                return (announcers.map(|host| host.node).collect(), LOOKUP_TIME);
            }
        };
        (vec![node], if is_current { Duration::ZERO } else { LOOKUP_TIME })
    }

    /// The worse of the two lines, and every cut between them.
    fn faults_between(&self, ends: [Node; 2]) -> LinkFaults {
        let mut faults = LinkFaults::default();
        for end in ends {
            let Node::Player(index) = end else { continue };
            let line = &self.machines[index].line.faults;
            faults.delay = faults.delay.max(line.delay);
            faults.jitter = faults.jitter.max(line.jitter);
            faults.loss = faults.loss.max(line.loss);
            faults.duplication = faults.duplication.max(line.duplication);
            faults.outages.extend(line.outages.clone());
        }
        let cuts = self.network.cuts.iter().filter(|cut| cut.separates(ends));
        faults.outages.extend(cuts.map(|cut| cut.during.clone()));
        faults
    }

    async fn accept(&mut self, node: Node, key: PeerKey, link: Link, now: Duration) {
        match node {
            Node::Dedicated => {
                let room = self.room_on(node).expect("it is running");
                room.connect(IncomingClient::remote(key, link)).await.unwrap();
            }
            Node::Player(index) => {
                if let Some(event) = self.machines[index].executor.accept(key, link).await.unwrap()
                {
                    self.report(node, event, now);
                }
            }
        }
    }

    fn report(&mut self, node: Node, event: LinkEvent, now: Duration) {
        match (node, &mut self.dedicated) {
            (Node::Player(index), _) => self.machines[index].handle_event(event, now),
            (Node::Dedicated, Some(host)) => host.role.handle_event(event, now),
            (Node::Dedicated, None) => {}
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

    /// Whether there is one room at most, and every survivor has its result or has given up.
    pub fn is_finished(&self) -> bool {
        let has_result = |it: &ClientMachine| {
            it.is_with(self.host().id)
                && it.result.is_some()
                && it.result == self.frame().room.result
        };
        self.rooms() <= 1 && self.survivors().all(|it| it.has_given_up() || has_result(it))
    }

    pub async fn finish(&mut self) -> bool {
        self.until(Self::is_finished).await
    }
}
