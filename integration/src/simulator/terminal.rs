//! One simulated player's machine: a real client, its clock, and the wire to the host.

use std::{ops::RangeInclusive, time::Duration};

use bankshot_client::{Autopilot, Client, Command, Disconnect, Event, Status, View};
use bankshot_host::Guest;
use bankshot_link::{Closed, FaultyLine, Link, Packet};
use bankshot_rules::{Input, MatchResult, Notice, PlayerId, Profile, Tick};
use fastrand::Rng;

use super::{Line, Scenario};
use crate::harness::key_of;

/// How long a dial waits for an answer, as the real link's does.
const DIAL_TIMEOUT: Duration = Duration::from_secs(3);

pub enum Pilot {
    Auto(Box<Autopilot>),
    /// This input in every frame. A press is made once.
    Manual(Input),
}

/// A connection, with a bad line each way.
struct Wire {
    /// The far end of the host's link.
    host: Link,
    up: FaultyLine,
    down: FaultyLine,
    /// A goodbye that follows what is still on its way down.
    farewell: Option<String>,
}

/// What a client was told while one link lasted.
#[derive(Debug)]
pub(super) struct Stay {
    pub(super) me: PlayerId,
    /// From its first snapshot to its last.
    pub(super) ticks: RangeInclusive<Tick>,
    pub(super) events: Vec<Event>,
}

/// What one snapshot did.
#[derive(Clone, Copy, Debug)]
pub(super) struct Receipt {
    pub(super) confirmed: Tick,
    pub(super) predicted: Tick,
    pub(super) correction: f32,
}

pub struct Terminal {
    pub client: Client,
    pub pilot: Pilot,
    pub line: Line,
    pub result: Option<MatchResult>,
    /// Each picture drawn, with the newest tick that was confirmed by then.
    pub pictures: Vec<(Tick, View)>,
    /// The size of each snapshot that the host sent, with the time.
    pub snapshots_sent: Vec<(Duration, usize)>,
    pub(super) stays: Vec<Stay>,
    pub(super) receipts: Vec<Receipt>,
    name: String,
    rng: Rng,
    keeps_pictures: bool,
    next_frame: Duration,
    /// When the dial in progress ends, and whether it gets through.
    dial: Option<(Duration, bool)>,
    wire: Option<Wire>,
    /// The host's end of a link that the client has walked away from, unseen.
    abandoned: Option<Link>,
    is_in_room: bool,
}

impl Terminal {
    pub(super) fn new(index: usize, line: Line, scenario: &Scenario) -> Self {
        let mut rng = Rng::with_seed(scenario.seed << 8 | index as u64);
        let name = format!("Client {}", index + 1);
        Self {
            client: Client::new(Profile { name: name.clone(), ..Profile::default() }),
            pilot: Pilot::Auto(Box::new(Autopilot::new("normal", rng.u64(..)))),
            line,
            result: None,
            pictures: Vec::new(),
            snapshots_sent: Vec::new(),
            stays: Vec::new(),
            receipts: Vec::new(),
            name,
            keeps_pictures: scenario.keeps_pictures,
            next_frame: Duration::from_micros(rng.u64(..16_667)),
            rng,
            dial: None,
            wire: None,
            abandoned: None,
            is_in_room: false,
        }
    }

    pub fn me(&self) -> PlayerId {
        self.stays.last().expect("a stay in the room").me
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.stays.iter().flat_map(|stay| &stay.events)
    }

    pub(super) fn is_done(&self) -> bool {
        self.result.is_some() || matches!(self.client.status(), Status::Ended(_))
    }

    fn local(&self, now: Duration) -> Duration {
        now.mul_f64(self.line.clock_rate)
    }

    /// Hands the host what has reached it by `now`, and a new link if a dial has got through.
    pub(super) fn carry(&mut self, now: Duration) -> Option<Guest> {
        if let Some(wire) = &mut self.wire {
            while let Some(packet) = wire.up.pop(now) {
                wire.host.send(packet).ok();
            }
        }
        let (_, gets_through) = self.dial.take_if(|&mut (ends, _)| ends <= now)?;
        let local = self.local(now);
        if !gets_through {
            self.client.handle_closed(Disconnect::Lost("no answer".to_owned()), local);
            return None;
        }
        let (link, host) = Link::pair();
        let [up, down] =
            [(); 2].map(|()| FaultyLine::new(self.line.faults.clone(), self.rng.u64(..)));
        self.wire = Some(Wire { host, up, down, farewell: None });
        self.client.handle_connected(local);
        Some(Guest { key: key_of(&self.name), link, is_host: false })
    }

    /// Puts what the host has just sent on the wire. A host that drops the link just falls silent.
    pub(super) fn carry_replies(&mut self, now: Duration) {
        while self.abandoned.as_mut().is_some_and(|link| matches!(link.poll(), Ok(Some(_)))) {}
        let Some(wire) = &mut self.wire else { return };
        loop {
            match wire.host.poll() {
                Ok(Some(packet)) => {
                    if let Packet::Datagram(bytes) = &packet {
                        self.snapshots_sent.push((now, bytes.len()));
                    }
                    wire.down.push(now, packet).unwrap();
                }
                Err(Closed::Deliberately(reason)) => return wire.farewell = Some(reason),
                Ok(None) | Err(Closed::Lost(_)) => return,
            }
        }
    }

    pub(super) fn run_until(&mut self, end: Duration) {
        while self.next_frame < end {
            self.run_frame(self.next_frame);
            self.next_frame += Duration::from_secs(1) / self.line.frames_per_second;
        }
    }

    fn run_frame(&mut self, now: Duration) {
        let local = self.local(now);
        while let Some(packet) = self.wire.as_mut().and_then(|wire| wire.down.pop(now)) {
            self.receive(&packet, local);
        }
        if let Some(wire) =
            self.wire.take_if(|wire| wire.down.is_empty() && wire.farewell.is_some())
        {
            self.client.handle_closed(Disconnect::Deliberate(wire.farewell.unwrap()), local);
        }
        let input = match &mut self.pilot {
            // It stops readying, so that no second match begins before everyone has the first result.
            Pilot::Auto(_) if self.result.is_some() => Input::default(),
            Pilot::Auto(autopilot) => autopilot.drive(&mut self.client).unwrap(),
            Pilot::Manual(input) => {
                std::mem::replace(input, Input { fire_pressed: false, ..*input })
            }
        };
        self.client.update(local, input);
        while let Some(command) = self.client.poll_command() {
            self.obey(command, now);
        }
        self.take_notes();
        if self.keeps_pictures && self.is_in_room {
            self.pictures
                .extend(self.client.view().map(|view| (self.client.stats().confirmed_tick, view)));
        }
    }

    fn receive(&mut self, packet: &Packet, local: Duration) {
        let before = self.client.stats().confirmed_tick;
        match packet {
            Packet::Reliable(bytes) => self.client.handle_reliable(bytes, local),
            Packet::Datagram(bytes) => self.client.handle_datagram(bytes, local),
        }
        let stats = self.client.stats();
        if stats.confirmed_tick != before {
            let (confirmed, predicted) = (stats.confirmed_tick, stats.predicted_tick);
            self.receipts.push(Receipt { confirmed, predicted, correction: stats.last_correction });
        }
        self.take_notes();
    }

    fn take_notes(&mut self) {
        let (tick, was_in_room) = (self.client.stats().confirmed_tick, self.is_in_room);
        self.is_in_room = *self.client.status() == Status::InRoom;
        if self.is_in_room && !was_in_room {
            self.stays.push(Stay {
                me: self.client.view().unwrap().me,
                ticks: tick..=tick,
                events: Vec::new(),
            });
        }
        let Some(stay) = self.stays.last_mut() else { return };
        stay.ticks = *stay.ticks.start()..=tick;
        for event in self.client.take_events() {
            if let Event::Room(Notice::Result(result)) = &event {
                self.result.get_or_insert(result.clone());
            }
            stay.events.push(event);
        }
    }

    fn obey(&mut self, command: Command, now: Duration) {
        let packet = match command {
            Command::SendReliable(bytes) => Packet::Reliable(bytes.into()),
            Command::SendDatagram(bytes) => Packet::Datagram(bytes.into()),
            Command::HangUp => return self.abandoned = self.wire.take().map(|wire| wire.host),
            Command::Dial => {
                let faults = &self.line.faults;
                let outage = faults.outages.iter().find(|outage| outage.contains(&now));
                let answered = outage.map_or(now, |outage| outage.end) + 4 * faults.delay;
                let gives_up = now + DIAL_TIMEOUT;
                return self.dial = Some((answered.min(gives_up), answered <= gives_up));
            }
        };
        if let Some(wire) = &mut self.wire {
            wire.up.push(now, packet).unwrap();
        }
    }
}
