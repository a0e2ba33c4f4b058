//! The fault simulator: the real actors and real clients, joined by seeded bad links, on a stepped
//! clock. Everything follows from the [`Scenario`], so a failing seed fails again.

mod coverage;
mod feel;
mod invariants;
mod scenario;
mod sightings;
mod storm;
mod terminal;
mod wire;

use std::{sync::Arc, time::Duration};

use bankshot_content::TICKS_PER_SECOND;
use bankshot_host::{Guest, Pacing, RoomHandle};
use bankshot_link::Link;
use bankshot_rules::{Epoch, Frame, Phase};
use bankshot_session::{DialId, Errand};
use fastrand::Rng;

use self::wire::{IDLE_TIMEOUT, Wire};
pub use self::{
    coverage::Coverage,
    feel::{Feel, Share},
    invariants::{Soaked, soak},
    scenario::{Line, Scenario, other_games},
    storm::bytes_with_shots_in_flight,
    terminal::{Pilot, Terminal},
};

/// No scenario needs this long to play its match and bring everyone back for the result.
const MAX_STEPS: u32 = 300 * TICKS_PER_SECOND;

/// A room's run on one machine.
pub struct Reign {
    pub epoch: Epoch,
    /// The terminal that hosts, or `None` for the dedicated host that opened the room.
    pub machine: Option<usize>,
    /// `None` once it has stopped.
    room: Option<RoomHandle>,
    /// The first host's are indexed by their tick.
    pub frames: Vec<Arc<Frame>>,
}

/// A dial that is on its way.
struct Dial {
    from: usize,
    id: DialId,
    to: Option<usize>,
    made: Duration,
}

pub struct Simulator {
    pub terminals: Vec<Terminal>,
    /// In the order of their epochs.
    pub reigns: Vec<Reign>,
    dials: Vec<Dial>,
    steps: u32,
    rng: Rng,
}

impl Simulator {
    pub fn start(scenario: &Scenario) -> Self {
        let mut rng = Rng::with_seed(scenario.seed);
        let terminal =
            |(index, line): (usize, &Line)| Terminal::new(index, line.clone(), scenario, &mut rng);
        let terminals = scenario.lines.iter().enumerate().map(terminal).collect();
        let first = Reign {
            epoch: Epoch::default(),
            machine: None,
            room: Some(RoomHandle::open(scenario.room.clone())),
            frames: Vec::new(),
        };
        Self { terminals, reigns: vec![first], dials: Vec::new(), steps: 0, rng }
    }

    /// The time of the next tick.
    pub fn now(&self) -> Duration {
        Duration::from_secs(self.steps.into()) / TICKS_PER_SECOND
    }

    /// The newest host's newest frame.
    pub fn frame(&self) -> &Frame {
        self.reigns.iter().rev().find_map(|reign| reign.frames.last()).expect("a step")
    }

    /// The newest host's room.
    pub fn room(&self) -> &RoomHandle {
        self.reigns.last().and_then(|reign| reign.room.as_ref()).expect("a running room")
    }

    /// Switches the newest host's machine off, after a goodbye or with none.
    pub async fn lose_host(&mut self, is_polite: bool) {
        let reign = self.reigns.last_mut().unwrap();
        let room = reign.room.take().expect("a running room");
        if is_polite {
            reign.frames.push(room.hand_on().await.unwrap());
        }
        if let Some(machine) = reign.machine {
            self.terminals[machine].is_dead = true;
        }
    }

    /// One tick of each host, and each client's frames up to the next.
    pub async fn step(&mut self) {
        let now = self.now();
        self.terminals.iter_mut().for_each(|terminal| terminal.pump(now));
        for dial in std::mem::take(&mut self.dials) {
            self.try_dial(dial, now).await;
        }
        for Reign { room, frames, .. } in &mut self.reigns {
            if let Some(room) = room {
                frames.push(room.tick().await.unwrap());
            }
        }
        self.steps += 1;
        for index in 0..self.terminals.len() {
            self.terminals[index].pump(now);
            while !self.terminals[index].is_dead && self.terminals[index].next_frame < self.now() {
                self.terminals[index].run_frame();
                self.run_errands(index, now).await;
            }
        }
    }

    fn room_on(&self, machine: Option<usize>) -> Option<&RoomHandle> {
        self.reigns.iter().rfind(|reign| reign.machine == machine)?.room.as_ref()
    }

    async fn run_errands(&mut self, index: usize, now: Duration) {
        while let Some(errand) = self.terminals[index].driver.poll_errand() {
            match (errand, self.room_on(Some(index))) {
                (Errand::Dial { id, address: None }, Some(own_room)) => {
                    let ((link, ours), key) = (Link::pair(), self.terminals[index].key);
                    own_room.connect(Guest { key, link, is_host: true }).await.unwrap();
                    let local = self.terminals[index].local(now);
                    self.terminals[index].driver.handle_dialed(id, Ok(ours), local);
                }
                (Errand::Dial { id, address }, _) => {
                    self.dials.push(Dial {
                        from: index,
                        id,
                        to: address.map(|it| it[0].into()),
                        made: now,
                    });
                }
                (Errand::TakeOver(checkpoint), _) => {
                    let epoch = checkpoint.room.epoch.next(checkpoint.heir, checkpoint.rank);
                    let room = RoomHandle::resume(*checkpoint, self.rng.u64(..), Pacing::Stepped);
                    self.reigns.push(Reign {
                        epoch,
                        machine: Some(index),
                        room: Some(room),
                        frames: Vec::new(),
                    });
                    self.reigns.sort_by_key(|reign| reign.epoch);
                }
                (Errand::Admit(key, link), room) => {
                    room.unwrap().connect(Guest { key, link, is_host: false }).await.unwrap()
                }
                (Errand::Abdicate, _) => {
                    let reign = self.reigns.iter_mut().rfind(|reign| reign.machine == Some(index));
                    reign.unwrap().room = None;
                }
                (Errand::Moved(_), _) => {}
            }
        }
    }

    /// A dial gets through after two round trips without an outage, or fails at the idle timeout.
    async fn try_dial(&mut self, dial: Dial, now: Duration) {
        let Dial { from, id, to, made } = dial;
        let mut faults = self.terminals[from].line.faults.clone();
        if let Some(other) = to.map(|to| &self.terminals[to].line.faults) {
            (faults.delay, faults.loss) =
                (faults.delay.max(other.delay), faults.loss.max(other.loss));
            faults.outages.extend(other.outages.clone());
        }
        let began = now.saturating_sub(4 * faults.delay);
        let is_there = to.map_or(self.room_on(None).is_some(), |to| !self.terminals[to].is_dead);
        let is_open = faults.outages.iter().all(|outage| outage.end <= began || outage.start > now);
        let (key, local) = (self.terminals[from].key, self.terminals[from].local(now));
        if !(is_there && is_open && began >= made) {
            match now >= made + IDLE_TIMEOUT {
                true => self.terminals[from].driver.handle_dialed(
                    id,
                    Err("no answer".to_owned()),
                    local,
                ),
                false => self.dials.push(dial),
            }
            return;
        }
        let (wire, ours, link) = Wire::new(faults, &mut self.rng);
        self.terminals[from].wires.push(wire);
        self.terminals[from].driver.handle_dialed(id, Ok(ours), local);
        match to {
            Some(to) => self.terminals[to].driver.handle_arrival(key, link),
            None => self
                .room_on(None)
                .unwrap()
                .connect(Guest { key, link, is_host: false })
                .await
                .unwrap(),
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
            simulator.terminals.iter().all(|it| it.is_done(simulator.frame().room.epoch))
        })
        .await
    }
}
