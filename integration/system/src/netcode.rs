//! `cargo xtask netcode`: how true the players' pictures are, on several kinds of line.

use bankshot_actor_tests::harness::RoomBuilder;
use bankshot_rules::SettingChange;
use bankshot_simulator::{
    ClientConditions, PredictionAccuracy, Scenario, bytes_with_shots_in_flight, other_games,
};

const SECONDS: u32 = 60;

/// Plays the line-ups whose names hold one of the `wanted` words, or with none all of them.
pub fn run(wanted: &[String], matches: u64) {
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| name.contains(it));
    let measure = |name: &str, scenario: &dyn Fn(u64) -> Scenario| {
        if is_wanted(name) {
            println!("{name}");
            report(&PredictionAccuracy::of((0..matches).map(scenario)));
        }
    };
    let play = |name: &str, room: RoomBuilder, line: ClientConditions| {
        measure(name, &|seed| Scenario::watched(seed, room.clone(), SECONDS, &line));
    };
    for (round_trip, jitter, loss) in [(60, 0, 0), (60, 10, 2), (150, 20, 5)] {
        let name = format!("{round_trip} ms round trip, ±{jitter} ms jitter, {loss}% loss");
        let line = ClientConditions::new(round_trip, jitter, loss);
        measure(&name, &|seed| Scenario::deathmatch(seed, SECONDS, &line));
        let room = Scenario::deathmatch_room().set(SettingChange::Deflect(false));
        play(&format!("without deflects, {name}"), room, line);
    }
    let name = "mixed pings, from 20 to 195 ms, ±10 ms jitter, 2% loss";
    measure(name, &|seed| Scenario::mixed_pings(seed, SECONDS));
    let keys = ClientConditions { moves_by_keys: true, ..ClientConditions::new(60, 0, 0) };
    play("movement as abrupt as that of keys, at 60 ms", Scenario::deathmatch_room(), keys);
    for (name, room) in other_games() {
        let name = format!("{name}, at 150 ms, ±20 ms and 5% loss");
        play(&name, room, ClientConditions::new(150, 20, 5));
    }
    if is_wanted("bytes") {
        let [without, with] = [false, true].map(bytes_with_shots_in_flight);
        println!(
            "mean snapshot with nobody firing: {without:.2} bytes, and {with:.2} with 200 shots in flight"
        );
    }
}

fn report(feel: &PredictionAccuracy) {
    let [median, high, highest] = [0.5, 0.9, 0.99].map(|quantile| feel.orb_error(quantile) * 100.0);
    println!("  own corrections under 5 cm     {}", feel.small_corrections);
    println!("  of no size at all              {}", feel.no_corrections);
    println!("  shots drawn within 2 cm        {}", feel.true_shots);
    println!("  hits taken that were seen      {}", feel.hits_seen);
    println!("  hits seen that were confirmed  {}", feel.hits_confirmed);
    println!("  of those on orbs still alive   {}", feel.hits_confirmed_on_the_living);
    println!("  deflects seen that were upheld {}", feel.deflects_upheld);
    println!("  deaths drawn once confirmed    {}", feel.deaths_confirmed);
    println!(
        "  other orbs off by              {median:.0} cm median, {high:.0} at 90%, {highest:.0} at 99%"
    );
    println!("  picture ahead of the snapshot  {:.1} ticks", feel.mean_lead_ticks());
    println!("  mean snapshot                  {:.1} bytes", feel.mean_snapshot_bytes());
}
