//! What must hold on any connection, however bad.

use std::time::Duration;

use bankshot_client::{Event, Status};
use bankshot_content::ObjectAction;
use bankshot_rules::{Hit, HitOutcome, HostEvent, PlayerId, ShotId, Tick};
use glam::Vec2;

use super::{ClientMachine, FeatureCoverage, HostLog, Node, Simulator, machine::LinkLog};

/// What a run of seeds went through, and which of them failed.
#[derive(Debug, Default)]
pub struct RunTotals {
    pub events: usize,
    pub kills: usize,
    pub reconnections: usize,
    pub migrations: usize,
    /// The longest that it took, once the network had healed, until there was one room.
    pub longest_split: Duration,
    /// Likewise until every client was in that room.
    pub longest_apart: Duration,
    pub withdrawn_shots: u64,
    pub coverage: FeatureCoverage,
    pub failures: Vec<(u64, String)>,
}

impl RunTotals {
    pub(super) fn add(&mut self, other: Self) {
        self.events += other.events;
        self.kills += other.kills;
        self.reconnections += other.reconnections;
        self.migrations += other.migrations;
        self.longest_split = self.longest_split.max(other.longest_split);
        self.longest_apart = self.longest_apart.max(other.longest_apart);
        self.withdrawn_shots += other.withdrawn_shots;
        for (thing, runs) in other.coverage {
            *self.coverage.entry(thing).or_default() += runs;
        }
    }
}

impl Simulator {
    /// Panics unless every client was told exactly what happened, and all ended with one result.
    pub fn check(&self) -> RunTotals {
        assert_eq!(bankshot_actor_tests::panics_on_this_thread(), 0, "an actor panicked");
        let frames = || self.hosts.iter().flat_map(|host| &host.frames);
        let mut totals = RunTotals { coverage: self.coverage(), ..RunTotals::default() };
        for (index, machine) in self.machines.iter().enumerate().filter(|(_, it)| !it.is_dead) {
            let status = machine.client().status();
            assert!(!matches!(status, Status::Ended(_)), "client {index} gave up: {status:?}");
            assert!(
                machine.result.is_some() && machine.result == self.frame().room.result,
                "client {index} has another result: {}",
                self.describe()
            );
            let couch = machine.couch();
            // A dedicated host that has opened the room afresh has new seats.
            let logs = machine.link_logs.iter().filter(|log| log.host.0 == self.host().id.0);
            let mut seats = logs.flat_map(|log| {
                log.couch.filled().filter(|&(_, &player)| self.survivor_knew(log, player))
            });
            assert!(
                seats.all(|(slot, &player)| couch[slot] == Some(player))
                    && couch.filled().count() == 1 + machine.guests.len(),
                "client {index} lost a seat: {}",
                self.describe()
            );
            for log in &machine.link_logs {
                self.check_events(log, machine, index);
                self.check_predictions(log, index);
            }
            totals.events += machine.events().count();
            totals.reconnections += machine.link_logs.len() - 1;
            totals.withdrawn_shots += machine.client().stats().withdrawn_shots;
        }
        totals.migrations =
            self.hosts[1..].iter().filter(|host| host.node != Node::Dedicated).count();
        totals.kills = frames()
            .flat_map(|frame| &frame.host_events)
            .filter_map(|host_event| host_event.kill(0))
            .count();
        totals
    }

    /// Whether the last host ever had this seat. One that the other side of a split gave out goes
    /// with that side.
    fn survivor_knew(&self, log: &LinkLog, player: PlayerId) -> bool {
        let holder_on = |host: &HostLog| {
            let member = host.frames.iter().find_map(|frame| frame.room.member(player))?;
            Some((member.fingerprint, member.guest_of))
        };
        holder_on(self.host()) == holder_on(self.host_of(log))
    }

    fn host_of(&self, log: &LinkLog) -> &HostLog {
        self.hosts.iter().find(|host| host.id == log.host).expect("a host")
    }

    /// What the host announced while a link lasted.
    fn host_events(&self, log: &LinkLog) -> impl Iterator<Item = (Tick, HostEvent)> {
        let ticks = log.ticks.start() + 1..=*log.ticks.end();
        let frames = self.host_of(log).frames.iter().filter(move |f| ticks.contains(&f.tick));
        frames
            .flat_map(|frame| frame.host_events.iter().map(|&host_event| (frame.tick, host_event)))
    }

    /// What a client shows ahead of the host must come to agree with it.
    fn check_predictions(&self, log: &LinkLog, index: usize) {
        for sample in &log.samples {
            sample.check(self.host_of(log)).unwrap_or_else(|it| panic!("client {index} had {it}"));
        }
        let parries =
            self.host_events(log).filter(|(_, it)| matches!(it, HostEvent::Parried(_))).count();
        let shown = log.events.iter().filter(|it| matches!(it, Event::Parried { .. })).count();
        assert!(shown >= parries, "client {index} showed {shown} of {parries} parries");
        let mut blasts = Vec::new();
        for event in &log.events {
            match *event {
                // A throw that was withdrawn leaves its number to the next.
                Event::Fired { shooter, number, .. } => {
                    blasts.retain(|(shot, ..): &(ShotId, _, _)| {
                        (shot.shooter, shot.number) != (shooter, number)
                    });
                }
                Event::Exploded { shot, weapon, at, .. } => {
                    // A shot that was predicted to burst in the wrong place, or to come from the wrong
                    // weapon, must still be seen to go off as it really does.
                    let flies = self.frame().stage.content.weapons[weapon].kind.flies();
                    let is_same = |earlier: &(ShotId, _, Vec2)| {
                        (earlier.0, earlier.1) == (shot, weapon) && (!flies || earlier.2 == at)
                    };
                    assert!(
                        !blasts.iter().any(is_same),
                        "client {index} saw {shot:?} go off twice"
                    );
                    blasts.push((shot, weapon, at));
                }
                _ => {}
            }
        }
    }

    fn check_events(&self, log: &LinkLog, machine: &ClientMachine, index: usize) {
        let host_events = || self.host_events(log);
        let is_own = |player| log.couch.slot_of(&player).is_some();
        let happened: Vec<_> = host_events()
            .filter_map(|(tick, host_event)| ComparableEvent::of_fact(tick, host_event, is_own))
            .collect();
        // A new host also tells of the kills that came before the link.
        let is_earlier = |event: &&Event| matches!(event, Event::Killed { kill, .. } if kill.tick <= *log.ticks.start());
        let told: Vec<_> = log
            .events
            .iter()
            .filter(|event| !is_earlier(event))
            .filter_map(|event| ComparableEvent::of_event(event, is_own))
            .collect();
        let first_difference =
            (0..happened.len().max(told.len())).find(|&at| happened.get(at) != told.get(at));
        if let Some(at) = first_difference {
            panic!("client {index} was told {:?} in place of {:?}", told.get(at), happened.get(at));
        }

        // Its own shots are shown before the host has a say. Each that the host gave it must be one
        // that it fired, and one may be shown again only after being withdrawn.
        let own = |event: &Event| match *event {
            Event::Fired { shooter, number, .. } if is_own(shooter) => Some((shooter, number)),
            _ => None,
        };
        let mut shown: Vec<_> = log.events.iter().filter_map(own).collect();
        for (_, host_event) in host_events() {
            if let HostEvent::Launched(launch) = host_event
                && is_own(launch.shooter)
            {
                let pull = (launch.shooter, launch.number);
                assert!(shown.contains(&pull), "client {index} never fired {launch:?}");
            }
        }
        let times_shown = shown.len();
        shown.sort_unstable();
        shown.dedup();
        let (repeats, withdrawn) =
            (times_shown - shown.len(), machine.client().stats().withdrawn_shots);
        assert!(
            repeats as u64 <= withdrawn,
            "client {index} showed {repeats} shots twice, and withdrew {withdrawn}"
        );
    }
}

/// What a fact and the event for it have in common.
#[derive(Debug, PartialEq)]
enum ComparableEvent {
    Fired(PlayerId, u16),
    Hit(Hit),
    KilledAt(Tick, Hit),
    Other(HostEvent),
}

impl ComparableEvent {
    fn of_fact(
        tick: Tick,
        host_event: HostEvent,
        is_own: impl Fn(PlayerId) -> bool,
    ) -> Option<Self> {
        match host_event {
            HostEvent::Launched(launch) => {
                (!is_own(launch.shooter)).then_some(Self::Fired(launch.shooter, launch.number))
            }
            // A parry or a block is shown as it is seen, which may be before the host has its say.
            HostEvent::Hit(Hit { outcome: HitOutcome::Wasted, .. })
            | HostEvent::Parried(_)
            | HostEvent::Blocked(_) => None,
            // These only bear on where shots are, which the samples check.
            HostEvent::Cancelled(_) | HostEvent::Steered(_) => None,
            HostEvent::Hit(hit @ Hit { outcome: HitOutcome::Killed { .. }, .. }) => {
                Some(Self::KilledAt(tick, hit))
            }
            HostEvent::Hit(hit) => Some(Self::Hit(hit)),
            other => Some(Self::Other(other)),
        }
    }

    fn of_event(event: &Event, is_own: impl Fn(PlayerId) -> bool) -> Option<Self> {
        Some(match *event {
            Event::Fired { shooter, number, .. } if !is_own(shooter) => {
                Self::Fired(shooter, number)
            }
            Event::Hurt { shot, victim, damage, .. } => {
                Self::Hit(Hit { shot, victim, outcome: HitOutcome::Hurt { damage } })
            }
            Event::Shielded { shot, victim, .. } => {
                Self::Hit(Hit { shot, victim, outcome: HitOutcome::Shielded })
            }
            Event::Killed { shot, kill, .. } => {
                let outcome = HitOutcome::Killed {
                    weapon: kill.weapon,
                    bounces: kill.bounces,
                    points: kill.points,
                    feats: kill.feats,
                };
                let shot = ShotId { shooter: kill.killer, ..shot };
                Self::KilledAt(kill.tick, Hit { shot, victim: kill.victim, outcome })
            }
            // Each client sees a bump for itself.
            Event::Object { event, .. } if event.action != ObjectAction::Bumped => {
                Self::Other(HostEvent::Object(event))
            }
            Event::Emoted { player, emote } => Self::Other(HostEvent::Emoted { player, emote }),
            Event::Drone { strike, .. } => Self::Other(HostEvent::Drone(strike)),
            Event::Spawned { player, .. } => Self::Other(HostEvent::Spawned { player }),
            Event::PickedUp { player, item, .. } => {
                Self::Other(HostEvent::PickedUp { player, item })
            }
            _ => return None,
        })
    }
}
