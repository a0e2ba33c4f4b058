//! What must hold on any connection, however bad.

use std::{collections::BTreeSet, ops::Range, panic, thread};

use bankshot_client::{Event, Status};
use bankshot_rules::{Fact, Frame, Hit, Orb, Outcome, Phase, PlayerId, Tick};

use super::{Coverage, Reign, Scenario, Simulator, Terminal, terminal::Stay};

/// What a run of seeds went through, and which of them failed.
#[derive(Debug, Default)]
pub struct Soaked {
    pub events: usize,
    pub kills: usize,
    pub reconnections: usize,
    pub migrations: usize,
    /// Runs that ended as two rooms, after three or more takeovers.
    pub splits: usize,
    /// Clients that were cut off while the room moved, along with every heir that they knew of.
    pub stranded: usize,
    pub withdrawn_shots: u64,
    pub coverage: Coverage,
    pub failures: Vec<(u64, String)>,
}

/// Runs a random scenario for each seed, on every core.
pub fn soak(seeds: Range<u64>) -> Soaked {
    let mut total = Soaked::default();
    for (seed, run) in bankshot_actor_tests::on_every_core(seeds, |seed| (seed, run_seed(seed))) {
        match run {
            Ok(one) => {
                total.events += one.events;
                total.kills += one.kills;
                total.reconnections += one.reconnections;
                total.migrations += one.migrations;
                total.splits += one.splits;
                total.stranded += one.stranded;
                total.withdrawn_shots += one.withdrawn_shots;
                for (thing, runs) in one.coverage {
                    *total.coverage.entry(thing).or_default() += runs;
                }
            }
            Err(panic) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
                total
                    .failures
                    .push((seed, format!("{text}\nRun it again: cargo xtask soak --seed {seed}")));
            }
        }
    }
    total
}

fn run_seed(seed: u64) -> thread::Result<Soaked> {
    let outcome = panic::catch_unwind(|| {
        bankshot_actor_tests::block_on(async {
            let mut simulator = Simulator::start(&Scenario::random(seed));
            simulator.until_play().await;
            simulator.begin_a_raid().await;
            // Every fourth seed loses its host in mid-match, and every eighth without a goodbye.
            if seed % 4 == 3 {
                simulator.steps(fastrand::Rng::with_seed(seed).u32(90..240)).await;
                if simulator.frame().room.phase == Phase::Play {
                    simulator.lose_host(seed % 8 == 3).await;
                }
            }
            let is_whole = simulator.finish().await;
            // A known limit: when hosts fail on each other's heels, two may never hear of each other.
            assert!(is_whole || simulator.reigns.len() > 3, "the match never ended for everyone");
            Soaked { splits: (!is_whole).into(), ..simulator.check() }
        })
    });
    outcome.inspect_err(|_| eprintln!("that was seed {seed}"))
}

impl Simulator {
    /// Puts someone on the other team's portal, if there is one: these matches are too short to walk.
    async fn begin_a_raid(&mut self) {
        self.step().await;
        let Frame { stage, orbs, .. } = self.frame();
        let Some((field, orb)) = stage.rule.field(stage).zip(orbs.first()) else { return };
        let position = field.portal(orb.team.expect("a team").other()).center;
        self.room().replace_orb(Orb { position, ..*orb }).await.unwrap();
    }

    /// Panics unless every client was told exactly what happened, and ended with its host's result.
    pub fn check(&self) -> Soaked {
        assert_eq!(bankshot_actor_tests::panics_on_this_thread(), 0, "an actor panicked");
        let frames = || self.reigns.iter().flat_map(|reign| &reign.frames);
        let epochs: Vec<_> = self.reigns.iter().map(|reign| reign.epoch).collect();
        let mut soaked = Soaked { coverage: self.coverage(), ..Soaked::default() };
        for (index, terminal) in self.terminals.iter().enumerate().filter(|(_, it)| !it.is_dead) {
            if self.is_stranded(terminal) {
                soaked.stranded += 1;
                continue;
            }
            let status = terminal.client().status();
            assert!(!matches!(status, Status::Ended(_)), "client {index} gave up: {status:?}");
            let last = self.reign(terminal.stays.last().expect("a stay")).frames.last();
            let result = last.and_then(|frame| frame.room.result.as_ref());
            let stays: Vec<_> =
                terminal.stays.iter().map(|stay| (stay.epoch, &stay.ticks)).collect();
            assert!(
                result.is_some() && terminal.result.as_ref() == result,
                "client {index} has another result; it was in {stays:?} of {epochs:?}"
            );
            let couch = terminal.couch();
            let mut seats = terminal.stays.iter().flat_map(|stay| stay.couch.filled());
            assert!(
                seats.all(|(slot, &player)| couch[slot] == Some(player))
                    && couch.filled().count() == 1 + terminal.guests.len(),
                "client {index} lost a seat"
            );
            for stay in &terminal.stays {
                self.check_stay(stay, terminal, index);
                self.check_guesses(stay, index);
            }
            soaked.events += terminal.events().count();
            soaked.reconnections += terminal.stays.len() - 1;
            soaked.withdrawn_shots += terminal.client().stats().withdrawn_shots;
        }
        soaked.migrations = self.reigns.len() - 1;
        soaked.kills =
            frames().flat_map(|frame| &frame.facts).filter_map(|fact| fact.kill(0)).count();
        soaked
    }

    /// A known limit: it has given up on a host that is gone, and so has everyone whom it could ask.
    fn is_stranded(&self, terminal: &Terminal) -> bool {
        let has_given_up = |it: &Terminal| matches!(it.client().status(), Status::Ended(_));
        let mut heirs = terminal
            .client()
            .heirs()
            .iter()
            .map(|heir| &self.terminals[usize::from(heir.address[0])]);
        self.reigns.len() > 1 && has_given_up(terminal) && heirs.all(has_given_up)
    }

    fn reign(&self, stay: &Stay) -> &Reign {
        self.reigns.iter().find(|reign| reign.epoch == stay.epoch).expect("a host")
    }

    /// What the host announced during a stay.
    fn facts(&self, stay: &Stay) -> impl Iterator<Item = (Tick, Fact)> {
        let ticks = stay.ticks.start() + 1..=*stay.ticks.end();
        let frames = self.reign(stay).frames.iter().filter(move |f| ticks.contains(&f.tick));
        frames.flat_map(|frame| frame.facts.iter().map(|&fact| (frame.tick, fact)))
    }

    /// What a client shows ahead of the host must come to agree with it.
    fn check_guesses(&self, stay: &Stay, index: usize) {
        for sighting in &stay.sightings {
            sighting.check(self.reign(stay)).unwrap_or_else(|it| panic!("client {index} had {it}"));
        }
        let parries = self.facts(stay).filter(|(_, it)| matches!(it, Fact::Parried(_))).count();
        let shown = stay.events.iter().filter(|it| matches!(it, Event::Parried { .. })).count();
        assert!(shown >= parries, "client {index} showed {shown} of {parries} parries");
        let mut gone_off = BTreeSet::new();
        for event in &stay.events {
            match *event {
                // A throw that was withdrawn leaves its number to the next.
                Event::Fired { shooter, number, .. } => _ = gone_off.remove(&(shooter, number)),
                Event::Exploded { shot, .. } => {
                    assert!(
                        gone_off.insert((shot.shooter, shot.number)),
                        "client {index} saw {shot:?} go off twice"
                    );
                }
                _ => {}
            }
        }
    }

    fn check_stay(&self, stay: &Stay, terminal: &Terminal, index: usize) {
        let facts = || self.facts(stay);
        let is_own = |player| stay.couch.slot_of(&player).is_some();
        let happened: Vec<_> =
            facts().filter_map(|(tick, fact)| Told::of_fact(tick, fact, is_own)).collect();
        let told: Vec<_> =
            stay.events.iter().filter_map(|event| Told::of_event(event, is_own)).collect();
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
        let mut shown: Vec<_> = stay.events.iter().filter_map(own).collect();
        for (_, fact) in facts() {
            if let Fact::Launched(launch) = fact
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
            (times_shown - shown.len(), terminal.client().stats().withdrawn_shots);
        assert!(
            repeats as u64 <= withdrawn,
            "client {index} showed {repeats} shots twice, and withdrew {withdrawn}"
        );
    }
}

/// What a fact and the event for it have in common.
#[derive(Debug, PartialEq)]
enum Told {
    Fired(PlayerId, u16),
    Hit(Hit),
    KilledAt(Tick, Hit),
    Other(Fact),
}

impl Told {
    fn of_fact(tick: Tick, fact: Fact, is_own: impl Fn(PlayerId) -> bool) -> Option<Self> {
        match fact {
            Fact::Launched(launch) => {
                (!is_own(launch.shooter)).then_some(Self::Fired(launch.shooter, launch.number))
            }
            // A parry or a block is shown as it is seen, which may be before the host has its say.
            Fact::Hit(Hit { outcome: Outcome::Wasted, .. })
            | Fact::Parried(_)
            | Fact::Blocked(_) => None,
            Fact::Hit(hit @ Hit { outcome: Outcome::Killed { .. }, .. }) => {
                Some(Self::KilledAt(tick, hit))
            }
            Fact::Hit(hit) => Some(Self::Hit(hit)),
            other => Some(Self::Other(other)),
        }
    }

    fn of_event(event: &Event, is_own: impl Fn(PlayerId) -> bool) -> Option<Self> {
        Some(match *event {
            Event::Fired { shooter, number, .. } if !is_own(shooter) => {
                Self::Fired(shooter, number)
            }
            Event::Hurt { shot, victim, damage, .. } => {
                Self::Hit(Hit { shot, victim, outcome: Outcome::Hurt { damage } })
            }
            Event::Shielded { shot, victim, .. } => {
                Self::Hit(Hit { shot, victim, outcome: Outcome::Shielded })
            }
            Event::Killed { shot, kill, .. } => {
                let outcome = Outcome::Killed {
                    weapon: kill.weapon,
                    bounces: kill.bounces,
                    points: kill.points,
                };
                let shot = bankshot_rules::ShotId { shooter: kill.killer, ..shot };
                Self::KilledAt(kill.tick, Hit { shot, victim: kill.victim, outcome })
            }
            Event::Captured { player, .. } => Self::Other(Fact::Captured { player }),
            Event::Drone { strike, .. } => Self::Other(Fact::Drone(strike)),
            Event::Spawned { player, .. } => Self::Other(Fact::Spawned { player }),
            Event::PickedUp { player, item, .. } => Self::Other(Fact::PickedUp { player, item }),
            _ => return None,
        })
    }
}
