//! Random scenarios, one for each seed.

use std::{ops::Range, panic, thread};

use bankshot_rules::{Frame, Orb, Phase, Timer, World};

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
            simulator.set_up_a_capture().await;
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
    /// Where each team has a marker, puts someone and any solid object on the other team's, and then
    /// whoever carries something on their own. These matches are too short to walk.
    async fn set_up_a_capture(&mut self) {
        self.step().await;
        let Frame { stage, world, .. } = self.frame().clone();
        let Some((axis, orb)) = stage.team_axis().zip(world.orbs.first()) else { return };
        let team = orb.team.expect("a team");
        let edit = move |world: &mut World| {
            world.orbs[0].position = axis.home(team.other()).center;
            world.orbs[0].protection = Timer::STOPPED;
            for object in world.objects.iter_mut().filter(|it| it.physics(&stage).is_some()) {
                object.position = axis.home(team.other()).center;
            }
        };
        self.room().edit_world(edit).await.unwrap();
        let tick = world.tick;
        while self.frame().tick < tick + 2 {
            self.step().await;
        }
        let frame = self.frame();
        if let Some(carrier) = frame.objects.iter().find_map(|object| frame.orb(object.carrier?)) {
            let position = axis.home(team).center;
            self.room().replace_orb(Orb { position, ..*carrier }).await.unwrap();
        }
    }
}
