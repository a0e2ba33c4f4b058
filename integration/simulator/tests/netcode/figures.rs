use std::sync::LazyLock;

use bankshot_actor_tests::harness::Room;
use bankshot_content::Content;
use bankshot_rules::SettingChange;
use bankshot_simulator::{
    ClientConditions, Incident, PredictionAccuracy, RunTotals, Scenario, Simulator,
    bytes_with_shots_in_flight, needless_takeovers, other_games, soak,
};

static QUICK_SEEDS: LazyLock<RunTotals> = LazyLock::new(|| soak(0..200));

#[test]
fn on_any_line_no_event_is_lost_or_doubled_and_everyone_ends_with_the_hosts_result() {
    let totals = &*QUICK_SEEDS;
    let failures: Vec<_> =
        totals.failures.iter().map(|(seed, why)| format!("seed {seed}: {why}")).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(
        totals.kills > 500
            && totals.reconnections > 50
            && totals.migrations > 30
            && totals.withdrawn_shots > 50,
        "{totals:?}"
    );
}

#[test]
fn seeds_that_have_found_a_fault_stay_sound() {
    // A host that quit while someone was on their way in; a withdrawn throw that went off again once
    // confirmed; a vote that restarted a run; a bomb that went off before it was thrown; a lobby that was
    // taken for the room; an election that waited for ever; a host that died as someone came in, or before
    // it had passed their key on; a burst that was drawn in the wrong place; a branch that outlived its flight.
    for seed in [36, 602, 702, 1144, 1181, 1371, 1596, 3157, 3249, 3304, 3795, 4797, 13423] {
        assert_eq!(soak(seed..seed + 1).failures, []);
    }
}

#[test]
fn the_quick_seeds_reach_every_mode_weapon_piece_and_kit() {
    let content = Content::shipped();
    let mut wanted = Vec::from(
        [
            "closing walls in deathmatch",
            "parry",
            "portals captured",
            "hill scored",
            "goals captured",
            "flags taken",
            "flags captured",
            "drone destroyed",
            "rammed",
            "guest",
            "slow",
            "fast",
            "generated map",
            "shot on bumper",
            "shot on screen",
            "shot on felt",
            "orb on bumper",
            "orb on glass",
            "orb on screen",
            "orb on moving wall",
            "broken brick",
            "returned brick",
            "teleported orb",
            "teleported shot",
            "cancelled branch",
            "steering",
            "stuck mine",
            "blast of grenade",
        ]
        .map(String::from),
    );
    wanted.extend(Incident::ALL.map(|incident| format!("{incident:?}")));
    wanted.push("return to the dedicated host".to_owned());
    for (_, mode) in content.modes.iter() {
        wanted.extend(["mode", "takeover in"].map(|it| format!("{it} {}", mode.id())));
    }
    wanted.extend(content.weapons.iter().map(|(_, weapon)| format!("weapon {}", weapon.id())));
    wanted.extend(content.floors.iter().map(|(_, floor)| format!("orb on {}", floor.id())));
    wanted.extend(content.kits.iter().map(|(_, kit)| format!("kit {}", kit.id())));
    wanted.retain(|thing| !QUICK_SEEDS.coverage.contains_key(thing));
    assert!(wanted.is_empty(), "no seed has {wanted:?}, only {:?}", QUICK_SEEDS.coverage);
}

#[test]
fn kits_and_the_other_modes_keep_the_figures_at_150_ms() {
    for (name, room) in other_games() {
        let accuracy = PredictionAccuracy::of([Scenario::watched(
            0,
            room,
            30,
            &ClientConditions::new(150, 20, 5),
        )]);
        let (own, shots, bytes) =
            (accuracy.small_corrections, accuracy.true_shots, accuracy.mean_snapshot_bytes());
        println!("{name}: corrections {own}, shots {shots}, {bytes:.0} bytes");
        // Blades, blasts and drones shove an orb, which no client can foresee.
        assert!(
            accuracy.small_corrections.percent() >= 97.0,
            "{name}: {}",
            accuracy.small_corrections
        );
        assert!(accuracy.true_shots.percent() >= 99.0, "{name}: {}", accuracy.true_shots);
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
                .machines
                .iter()
                .flat_map(|machine| machine.events().cloned())
                .collect::<Vec<_>>(),
        );
    }
    assert!(runs[0] == runs[1] && runs[0] != runs[2]);
}

#[test]
fn at_150_ms_with_jitter_and_loss_what_you_see_is_what_hits_you() {
    let accuracy = PredictionAccuracy::measure(&ClientConditions::new(150, 20, 5), 0..2, 60);
    assert!(accuracy.small_corrections.percent() >= 99.0, "{}", accuracy.small_corrections);
    assert!(accuracy.true_shots.percent() >= 99.0, "{}", accuracy.true_shots);
    assert!(accuracy.hits_seen.percent() >= 95.0, "{}", accuracy.hits_seen);
    assert!(accuracy.deflects_upheld.percent() >= 90.0, "{}", accuracy.deflects_upheld);
    assert_eq!(accuracy.deaths_confirmed.percent(), 100.0);
    assert!(accuracy.mean_snapshot_bytes() <= 70.0, "{}", accuracy.mean_snapshot_bytes());
}

#[test]
fn at_150_ms_with_jitter_and_loss_nobody_takes_over_from_a_host_that_is_there() {
    assert_eq!(needless_takeovers(&ClientConditions::new(150, 20, 5), 0..2), 0);
}

#[test]
fn at_60_ms_most_hits_that_the_shooter_sees_are_confirmed() {
    // No shooter can see a deflect at the last moment coming.
    for (deflect, least) in [(false, 85.0), (true, 75.0)] {
        let room = Room::with([]).map("crossfire").set(SettingChange::Deflect(deflect));
        let line = ClientConditions::new(60, 0, 0);
        let accuracy = PredictionAccuracy::of(
            (0..2).map(|seed| Scenario::watched(seed, room.clone(), 60, &line)),
        );
        assert!(accuracy.hits_confirmed.percent() >= least, "{}", accuracy.hits_confirmed);
        assert!(accuracy.orb_error(0.5) < 0.08, "{}", accuracy.orb_error(0.5));
    }
}

#[test]
fn two_hundred_shots_in_flight_add_under_a_tenth_to_a_snapshot() {
    let [without, with] = [false, true].map(bytes_with_shots_in_flight);
    assert!(with < without * 1.1, "{with} bytes against {without}");
}
