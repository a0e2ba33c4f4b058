//! What a client records.

use bankshot_actor_tests::recording::{lines, open, record};
use bankshot_analysis::report::ReportLine;
use bankshot_simulator::{ClientConditions as Connection, Scenario, Simulator};

#[tokio::test]
async fn a_client_on_a_bad_line_records_what_it_was_told_in_one_file_across_a_change_of_host() {
    let scenario = Scenario::deathmatch(1, 14, &Connection::new(150, 20, 10));
    let mut simulator = Simulator::start(&Scenario { keeps_pictures: false, ..scenario });
    for machine in &mut simulator.machines {
        machine.driver.client.take_confirmed();
    }
    simulator.until_play().await;
    simulator.steps(300).await;
    simulator.lose_host(false).await;
    assert!(simulator.finish().await);

    let is_told = |line: &ReportLine| {
        matches!(
            line,
            ReportLine::Kill { .. } | ReportLine::Result { .. } | ReportLine::HostChanged { .. }
        )
    };
    for machine in &mut simulator.machines {
        let events: Vec<_> = machine.events().cloned().collect();
        let mut live = ReportLine::from_events(&events, &machine.client().view().unwrap());
        let [file] = &record(machine.driver.client.take_confirmed())[..] else {
            panic!("one file")
        };
        let replay = open(file);
        let mut replayed = lines(&replay);
        live.retain(is_told);
        replayed.retain(is_told);
        assert!(
            live.len() > 5 && live.iter().any(|it| matches!(it, ReportLine::HostChanged { .. }))
        );
        assert_eq!((replayed, replay.viewer()), (live, Some(machine.me())));
    }
}
