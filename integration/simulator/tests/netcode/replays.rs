//! What a client records.

use std::time::Duration;

use bankshot_actor_tests::recording::{lines, open, record};
use bankshot_analysis::report::ReportLine;
use bankshot_simulator::{ClientConditions as Connection, Node, Scenario, Simulator};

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

#[tokio::test]
async fn what_a_client_played_while_it_was_cut_off_is_kept_apart_from_the_rooms_match() {
    let scenario = Scenario::deathmatch(1, 25, &Connection::new(60, 0, 0));
    let mut simulator = Simulator::start(&Scenario { keeps_pictures: false, ..scenario });
    simulator.machines[0].driver.client.take_confirmed();
    simulator.until_play().await;
    simulator.cut_off(vec![Node::Player(0)], Duration::from_secs(12));
    assert!(simulator.finish().await);

    let files = record(simulator.machines[0].driver.client.take_confirmed());
    let is_result = |line: &ReportLine| matches!(line, ReportLine::Result { .. });
    assert_eq!(
        files.iter().map(|file| lines(&open(file)).iter().any(is_result)).collect::<Vec<_>>(),
        [false, true]
    );
}
