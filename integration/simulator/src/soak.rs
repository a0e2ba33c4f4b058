//! Random scenarios, one for each seed.

use std::{ops::Range, panic, thread, time::Duration};

use bankshot_actor_tests::{block_on, on_every_core};
use bankshot_content::TICKS_PER_SECOND;
use bankshot_rules::{Frame, Orb, Phase, RoomRequest, Timer, World};
use fastrand::Rng;

use crate::{ClientConditions, Incident, Node, RunTotals, Scenario, Simulator};

/// From this long after the network has healed, there must be one room.
const HEALING_LIMIT: Duration = Duration::from_secs(10);
/// A seed whose clients are not all in that room with its result this long after the healing, or
/// after the end of its latest round, has stranded some.
const FINISHING_LIMIT: Duration = Duration::from_secs(60);

/// Runs a random scenario for each seed, on every core.
pub fn soak(seeds: Range<u64>) -> RunTotals {
    let mut total = RunTotals::default();
    for (seed, run) in on_every_core(seeds, |seed| (seed, run_seed(seed))) {
        match run {
            Ok(one) => total.add(one),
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

/// How many takeovers there are in a one-minute match for each seed, when no host is ever lost.
pub fn needless_takeovers(line: &ClientConditions, seeds: Range<u64>) -> usize {
    let takeovers = |seed| {
        let scenario = Scenario { keeps_pictures: false, ..Scenario::deathmatch(seed, 60, line) };
        let scenario = if seed % 2 == 0 { scenario } else { scenario.hosted_by_a_player() };
        block_on(async {
            let mut simulator = Simulator::start(&scenario);
            assert!(simulator.finish().await, "seed {seed} never ended");
            simulator.check().migrations
        })
    };
    on_every_core(seeds, takeovers).into_iter().sum()
}

fn run_seed(seed: u64) -> thread::Result<RunTotals> {
    let outcome = panic::catch_unwind(|| block_on(play_seed(seed)));
    outcome.inspect_err(|_| eprintln!("that was seed {seed}"))
}

/// Every third seed loses its host in mid-match, and every sixth has a second incident on top.
async fn play_seed(seed: u64) -> RunTotals {
    let mut rng = Rng::with_seed(!seed);
    let scenario = Scenario::random(seed);
    let mut simulator =
        Simulator::start(&if rng.bool() { scenario } else { scenario.hosted_by_a_player() });
    simulator.until_play().await;
    simulator.set_up_a_capture().await;
    let mut incidents = Vec::new();
    for _ in 0..[2, 0, 0, 1, 0, 0][seed as usize % 6] {
        simulator.steps(rng.u32(90..240)).await;
        assert!(simulator.until(|it| it.has_running_host()).await, "nobody took the room over");
        let incident = Incident::ALL[rng.usize(..Incident::ALL.len())];
        incidents.push(incident);
        simulator.suffer(incident, &mut rng).await;
    }

    let healed = simulator.heals_at().max(simulator.now());
    let (mut split_until, mut apart_until, mut round_ended) = (healed, healed, healed);
    let mut rounds = 0;
    while simulator.now() < healed || !simulator.is_finished() {
        simulator.step().await;
        simulator.start_a_match_that_was_undone();
        let now = simulator.now();
        if simulator.rooms() != 1 {
            split_until = split_until.max(now);
        }
        if !simulator.is_together() {
            apart_until = apart_until.max(now);
        }
        let room = &simulator.frame().room;
        // Few can be won or drawn before the match is over, so this cannot put the limit off for ever.
        if room.rounds_played() > rounds {
            rounds = room.rounds_played();
            round_ended = round_ended.max(now);
        }
        let story =
            || format!("after {incidents:?}, healed at {healed:.1?}: {}", simulator.describe());
        assert!(
            split_until <= healed + HEALING_LIMIT,
            "there are {} rooms {}",
            simulator.rooms(),
            story()
        );
        assert!(
            now <= round_ended + FINISHING_LIMIT,
            "the match never ended for everyone {}",
            story()
        );
    }
    let mut totals = simulator.check();
    totals.longest_split = split_until - healed;
    totals.longest_apart = apart_until - healed;
    totals.coverage.extend(incidents.iter().map(|incident| (format!("{incident:?}"), 1)));
    if simulator.is_running(Node::Dedicated) && simulator.host().node != Node::Dedicated {
        simulator.go_back_to_the_dedicated_host().await;
        totals.coverage.insert("return to the dedicated host".to_owned(), 1);
    }
    totals
}

impl Simulator {
    /// The side that survives a split may have been cut off in the lobby, and still wait for the dead.
    fn start_a_match_that_was_undone(&mut self) {
        let Frame { room, world, .. } = self.frame();
        let is_waiting = room.phase == Phase::Lobby && room.result.is_none();
        if is_waiting && world.tick.is_multiple_of(TICKS_PER_SECOND.into()) && self.is_together() {
            for machine in &mut self.machines {
                machine.driver.client.request(RoomRequest::Start);
            }
        }
    }

    /// Once the results are over, everyone must be back there within half a minute.
    async fn go_back_to_the_dedicated_host(&mut self) {
        let deadline = self.now() + FINISHING_LIMIT / 2;
        while self.host().node != Node::Dedicated || !self.is_together() {
            assert!(self.now() < deadline, "the room never went back: {}", self.describe());
            for machine in &mut self.machines {
                if machine.client().room().is_some_and(|room| room.phase == Phase::Results) {
                    machine.driver.client.request(RoomRequest::EndMatch);
                }
            }
            self.steps(TICKS_PER_SECOND / 2).await;
        }
    }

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
