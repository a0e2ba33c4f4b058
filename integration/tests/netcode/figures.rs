use bankshot_integration::simulator::{
    Feel, Line, Scenario, Simulator, bytes_with_shots_in_flight, soak,
};

#[test]
fn on_any_line_no_event_is_lost_or_doubled_and_everyone_ends_with_the_hosts_result() {
    let soaked = soak(0..200);
    let failures: Vec<_> =
        soaked.failures.iter().map(|(seed, why)| format!("seed {seed}: {why}")).collect();
    assert_eq!((soaked.splits, soaked.stranded), (0, 0));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(
        soaked.kills > 500
            && soaked.reconnections > 50
            && soaked.migrations > 30
            && soaked.withdrawn_shots > 50,
        "{soaked:?}"
    );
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
