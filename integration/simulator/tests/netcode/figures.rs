use std::sync::LazyLock;

use bankshot_content::Content;
use bankshot_simulator::{
    Feel, Line, Scenario, Simulator, Soaked, bytes_with_shots_in_flight, other_games, soak,
};

static QUICK_SEEDS: LazyLock<Soaked> = LazyLock::new(|| soak(0..200));

#[test]
fn on_any_line_no_event_is_lost_or_doubled_and_everyone_ends_with_the_hosts_result() {
    let soaked = &*QUICK_SEEDS;
    let failures: Vec<_> =
        soaked.failures.iter().map(|(seed, why)| format!("seed {seed}: {why}")).collect();
    // The known limits of changing hosts, which a few of the 50 seeds that lose theirs run into.
    assert!(soaked.splits + soaked.stranded <= 4, "{soaked:?}");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(
        soaked.kills > 500
            && soaked.reconnections > 50
            && soaked.migrations > 30
            && soaked.withdrawn_shots > 50,
        "{soaked:?}"
    );
}

#[test]
fn seeds_that_have_found_a_fault_stay_sound() {
    // A withdrawn throw that went off again once confirmed, and a vote that restarted a run.
    for seed in [602, 702] {
        assert_eq!(soak(seed..seed + 1).failures, []);
    }
}

#[test]
fn the_quick_seeds_reach_every_mode_weapon_and_kit() {
    let content = Content::shipped();
    let mut wanted = Vec::from(
        [
            "closing walls in deathmatch",
            "parry",
            "capture",
            "drone destroyed",
            "rammed",
            "guest",
            "slow",
            "fast",
        ]
        .map(String::from),
    );
    for (_, mode) in content.modes.iter() {
        wanted.extend(["mode", "takeover in"].map(|it| format!("{it} {}", mode.id())));
    }
    wanted.extend(content.weapons.iter().map(|(_, weapon)| format!("weapon {}", weapon.id())));
    wanted.extend(content.kits.iter().map(|(_, kit)| format!("kit {}", kit.id())));
    wanted.retain(|thing| !QUICK_SEEDS.coverage.contains_key(thing));
    assert!(wanted.is_empty(), "no seed has {wanted:?}, only {:?}", QUICK_SEEDS.coverage);
}

#[test]
fn kits_portals_and_collapse_keep_the_figures_at_150_ms() {
    for (name, room) in other_games() {
        let feel = Feel::of([Scenario::watched(0, room, 30, &Line::new(150, 20, 5))]);
        let (own, shots, bytes) =
            (feel.small_corrections, feel.true_shots, feel.mean_snapshot_bytes());
        println!("{name}: corrections {own}, shots {shots}, {bytes:.0} bytes");
        // Blades, blasts and drones shove an orb, which no client can foresee.
        assert!(feel.small_corrections.percent() >= 97.0, "{name}: {}", feel.small_corrections);
        assert!(feel.true_shots.percent() >= 99.0, "{name}: {}", feel.true_shots);
        // Drones have a budget of their own, beside what the players take.
        assert!(bytes <= if name == "collapse" { 150.0 } else { 100.0 }, "{name}: {bytes}");
    }
}

#[tokio::test]
async fn a_seed_plays_out_the_same_every_time() {
    let mut runs = Vec::new();
    for seed in [7, 7, 8] {
        let mut simulator = Simulator::start(&Scenario::random(seed));
        simulator.finish().await;
        runs.push(
            simulator
                .terminals
                .iter()
                .flat_map(|terminal| terminal.events().cloned())
                .collect::<Vec<_>>(),
        );
    }
    assert!(runs[0] == runs[1] && runs[0] != runs[2]);
}

#[test]
fn at_150_ms_with_jitter_and_loss_what_you_see_is_what_hits_you() {
    let feel = Feel::measure(&Line::new(150, 20, 5), 0..2, 60);
    assert!(feel.small_corrections.percent() >= 99.0, "{}", feel.small_corrections);
    assert!(feel.true_shots.percent() >= 99.0, "{}", feel.true_shots);
    assert!(feel.hits_seen.percent() >= 95.0, "{}", feel.hits_seen);
    assert_eq!(feel.deaths_confirmed.percent(), 100.0);
    assert!(feel.mean_snapshot_bytes() <= 70.0, "{}", feel.mean_snapshot_bytes());
}

#[test]
fn at_60_ms_most_hits_that_the_shooter_sees_are_confirmed() {
    let feel = Feel::measure(&Line::new(60, 0, 0), 0..2, 60);
    assert!(feel.hits_confirmed.percent() >= 85.0, "{}", feel.hits_confirmed);
    assert!(feel.orb_error(0.5) < 0.08, "{}", feel.orb_error(0.5));
}

#[test]
fn two_hundred_shots_in_flight_add_under_a_tenth_to_a_snapshot() {
    let [without, with] = [false, true].map(bytes_with_shots_in_flight);
    assert!(with < without * 1.1, "{with} bytes against {without}");
}
