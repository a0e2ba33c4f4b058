//! Random scenarios, one for each seed.

use std::{ops::Range, panic, thread};

use bankshot_rules::{Frame, Orb, Phase};

use crate::{RunTotals, Scenario, Simulator};

/// Runs a random scenario for each seed, on every core.
pub fn soak(seeds: Range<u64>) -> RunTotals {
    let mut total = RunTotals::default();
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

fn run_seed(seed: u64) -> thread::Result<RunTotals> {
    let outcome = panic::catch_unwind(|| {
        bankshot_actor_tests::block_on(async {
            let mut simulator = Simulator::start(&Scenario::random(seed));
            simulator.until_play().await;
            simulator.place_on_enemy_portal().await;
            // Every fourth seed loses its host in mid-match, and every eighth without a goodbye.
            if seed % 4 == 3 {
                simulator.steps(fastrand::Rng::with_seed(seed).u32(90..240)).await;
                if simulator.frame().room.phase == Phase::Play {
                    simulator.lose_host(seed % 8 == 3).await;
                }
            }
            let is_whole = simulator.finish().await;
            // A known limit: when hosts fail on each other's heels, two may never hear of each other.
            assert!(is_whole || simulator.hosts.len() > 3, "the match never ended for everyone");
            RunTotals { splits: (!is_whole).into(), ..simulator.check() }
        })
    });
    outcome.inspect_err(|_| eprintln!("that was seed {seed}"))
}

impl Simulator {
    /// Puts someone on the other team's portal, if there is one: these matches are too short to walk.
    async fn place_on_enemy_portal(&mut self) {
        self.step().await;
        let Frame { stage, orbs, .. } = self.frame();
        let Some((field, orb)) = stage.rule.field(stage).zip(orbs.first()) else { return };
        let position = field.portal(orb.team.expect("a team").other()).center;
        self.room().replace_orb(Orb { position, ..*orb }).await.unwrap();
    }
}
