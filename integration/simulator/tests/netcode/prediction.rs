use bankshot_actor_tests::harness::{Room, RoomBuilder};
use bankshot_client::{Event, View};
use bankshot_content::ContentKind;
use bankshot_rules::{Angle, Input, Magazine, MoveStick, Orb, Tick, Timer};
use bankshot_simulator::{ClientConditions, InputSource, Scenario, Simulator};
use glam::Vec2;

/// Two players who stand still in the bare arena, with their clocks settled.
pub(crate) async fn standing(room: RoomBuilder, line: ClientConditions) -> Simulator {
    let mut simulator = Simulator::start(&Scenario {
        keeps_pictures: true,
        ..Scenario::new(1, room, vec![line; 2])
    });
    simulator.until_play().await;
    for machine in &mut simulator.machines {
        for pilot in machine.guests.iter_mut().chain([&mut machine.pilot]) {
            *pilot = InputSource::Manual(Input::default());
        }
    }
    simulator.steps(30).await;
    for (index, x) in [(0, -8.0), (1, 8.0)] {
        edit(&mut simulator, index, |orb| Orb {
            position: Vec2::new(x, 0.0),
            protection: Timer::STOPPED,
            ..orb
        })
        .await;
    }
    simulator.steps(120).await;
    simulator.machines.iter_mut().for_each(|machine| machine.pictures.clear());
    simulator
}

pub(crate) async fn edit(simulator: &mut Simulator, index: usize, change: impl FnOnce(Orb) -> Orb) {
    let orb = *simulator.frame().orb(simulator.machines[index].me()).unwrap();
    simulator.room().replace_orb(change(orb)).await.unwrap();
}

pub(crate) fn pictures(simulator: &Simulator, index: usize) -> Vec<&View> {
    simulator.machines[index].pictures.iter().map(|(_, view)| view).collect()
}

pub(crate) fn count(simulator: &Simulator, index: usize, is_counted: fn(&Event) -> bool) -> usize {
    simulator.machines[index].events().filter(|event| is_counted(event)).count()
}

fn bad_line(frames_per_second: u32) -> ClientConditions {
    ClientConditions { frames_per_second, ..ClientConditions::new(150, 20, 5) }
}

fn run_east() -> InputSource {
    InputSource::Manual(Input { movement: MoveStick::new(Vec2::X), ..Input::default() })
}

/// The first tick of the host's in which the first player's orb is so.
fn first_tick(simulator: &Simulator, is_so: impl Fn(&Orb) -> bool) -> Tick {
    let player = simulator.machines[0].me();
    let frames = simulator.hosts[0].frames.iter().rev();
    frames.take_while(|frame| is_so(frame.orb(player).unwrap())).last().unwrap().tick
}

fn fire_north_east() -> InputSource {
    InputSource::Manual(Input { aim: Angle(6000), fire_pressed: true, ..Input::default() })
}

#[tokio::test]
async fn a_key_moves_your_orb_and_a_click_shows_your_shot_on_the_next_frame_at_any_display_rate() {
    for rate in [30, 60, 144, 240] {
        let line = ClientConditions { frames_per_second: rate, ..ClientConditions::new(60, 10, 2) };
        let mut simulator = standing(Room::with([]), line).await;
        simulator.machines[0].pilot = run_east();
        simulator.steps(2).await;
        assert!(pictures(&simulator, 0)[0].my_orb().unwrap().position.x > -8.0, "{rate} Hz");

        let mut simulator = standing(Room::with([]), bad_line(rate)).await;
        simulator.machines[1].pilot = fire_north_east();
        simulator.steps(2).await;
        let first = pictures(&simulator, 1)[0];
        assert_eq!(
            (first.shots.len(), first.my_orb().unwrap().magazine.rounds),
            (1, 2),
            "{rate} Hz"
        );
        assert!(simulator.frame().projectiles.shots.is_empty(), "the host cannot know yet");
    }
}

#[tokio::test]
async fn on_a_slow_line_a_key_waits_three_ticks_and_the_host_announces_the_turn_meanwhile() {
    let mut simulator = standing(Room::with([]), ClientConditions::new(160, 0, 0)).await;
    simulator.machines[0].pilot = run_east();
    simulator.steps(30).await;
    let is_still = |view: &&&View| view.my_orb().unwrap().position.x == -8.0;
    assert_eq!(pictures(&simulator, 0).iter().take_while(is_still).count(), 3);
    let moved = first_tick(&simulator, |orb| orb.velocity.x > 0.0);
    let known = first_tick(&simulator, |orb| orb.velocity.x > 0.0 || orb.announced_turn.is_some());
    assert!(known + 3 <= moved, "known at {known}, moved at {moved}");
}

#[tokio::test]
async fn a_deflect_that_reaches_the_host_early_is_announced_before_it_opens() {
    let mut simulator = standing(Room::with([]), ClientConditions::new(60, 0, 0)).await;
    simulator.machines[0].pilot =
        InputSource::Manual(Input { deflect_pressed: true, ..Input::default() });
    simulator.steps(10).await;
    let opened = first_tick(&simulator, |orb| orb.deflect.is_open());
    assert!(first_tick(&simulator, |orb| orb.announced_deflect == opened) < opened);
}

#[tokio::test]
async fn a_shot_that_shoves_you_does_so_as_you_see_it_touch() {
    let room = Room::with([]).edit(
        ContentKind::Mode,
        "deathmatch",
        "clock =",
        "damage = 0\nshove = 16\nclock =",
    );
    let mut simulator = standing(room, ClientConditions::new(160, 0, 0)).await;
    let corrected = simulator.machines[1].client().stats().meters_corrected;
    simulator.machines[0].pilot =
        InputSource::Manual(Input { fire_pressed: true, ..Input::default() });
    simulator.steps(120).await;
    assert!(pictures(&simulator, 1).last().unwrap().my_orb().unwrap().position.x > 8.5);
    assert_eq!(simulator.machines[1].client().stats().meters_corrected, corrected);
}

#[tokio::test]
async fn motion_has_the_same_speed_and_is_smooth_at_any_display_rate() {
    for rate in [30, 60, 144, 240] {
        let mut simulator = standing(Room::with([]), bad_line(rate)).await;
        simulator.machines[0].pilot = run_east();
        simulator.steps(120).await;
        let runner = simulator.machines[0].me();
        // The other screen has rounding in its snapshots to hide.
        for (index, tolerance) in [(0, 0.5), (1, 1.5)] {
            let xs: Vec<f32> = pictures(&simulator, index)
                .iter()
                .map(|view| view.orb(runner).unwrap().position.x)
                .collect();
            for step in xs[xs.len() / 3..].windows(2) {
                let speed = (step[1] - step[0]) * rate as f32;
                assert!(
                    (speed - 7.0).abs() < tolerance,
                    "{speed} m/s at {rate} Hz on screen {index}"
                );
            }
        }
    }
}

#[tokio::test]
async fn your_shot_merges_with_the_hosts_without_a_jump_and_each_bounce_is_heard_once() {
    let mut simulator = standing(Room::with([]), bad_line(60)).await;
    simulator.machines[0].pilot = fire_north_east();
    simulator.steps(100).await;
    let shots: Vec<_> = pictures(&simulator, 0).iter().map(|view| view.shots.clone()).collect();
    for pair in shots[1..].windows(2) {
        let ([before], [after]) = (&pair[0][..], &pair[1][..]) else {
            panic!("not one shot: {pair:?}")
        };
        let step = before.position.distance(after.position);
        assert!(step < 0.32 && (step > 0.28 || after.bounces > before.bounces), "{step}");
    }
    for index in [0, 1] {
        let bounces = pictures(&simulator, index).last().unwrap().shots[0].bounces;
        assert_eq!(count(&simulator, index, |event| matches!(event, Event::Fired { .. })), 1);
        assert_eq!(
            (count(&simulator, index, |event| matches!(event, Event::Bounced { .. })), bounces),
            (2, 2)
        );
    }
}

#[tokio::test]
async fn a_refused_shot_is_withdrawn_with_its_round() {
    let mut simulator = standing(Room::with([]), ClientConditions::new(150, 0, 0)).await;
    // The host knows of a jam that the client has yet to hear of.
    edit(&mut simulator, 0, |orb| Orb {
        magazine: Magazine { cooldown: Timer::ticks(60), ..orb.magazine },
        ..orb
    })
    .await;
    simulator.machines[0].pilot = fire_north_east();
    simulator.steps(30).await;
    let state = |view: &View| (view.shots.len(), view.my_orb().unwrap().magazine.rounds);
    let mut states: Vec<_> = pictures(&simulator, 0).into_iter().map(state).collect();
    states.dedup();
    assert_eq!(states, [(1, 2), (0, 3)]);
    assert_eq!(simulator.machines[0].client().stats().withdrawn_shots, 1);
    assert!(pictures(&simulator, 1).iter().all(|view| view.shots.is_empty()));
}

#[tokio::test]
async fn a_kill_is_shown_only_once_confirmed_and_then_the_victim_watches_the_killer() {
    let mut simulator = standing(Room::with([]), ClientConditions::new(150, 0, 0)).await;
    simulator.machines[0].pilot =
        InputSource::Manual(Input { fire_pressed: true, ..Input::default() });
    simulator
        .until(|simulator| count(simulator, 0, |event| matches!(event, Event::Touched { .. })) == 1)
        .await;
    let (killer, victim) = (simulator.machines[0].me(), simulator.machines[1].me());
    let view = simulator.machines[0].client().view().unwrap();
    assert!(view.shots[0].unconfirmed && view.orb(victim).unwrap().is_alive());

    simulator.steps(20).await;
    let [view, victims_view] =
        [0, 1].map(|index| simulator.machines[index].client().view().unwrap());
    assert!(view.shots.is_empty() && !view.orb(victim).unwrap().is_alive());
    assert_eq!((victims_view.watching, victims_view.preview), (Some(killer), Vec::new()));
}

#[tokio::test]
async fn once_out_fire_moves_the_camera_to_someone_else() {
    let room = Room::with([]).mode("last-standing");
    let mut simulator =
        Simulator::start(&Scenario::new(1, room, vec![ClientConditions::new(40, 0, 0); 3]));
    simulator.until_play().await;
    simulator
        .machines
        .iter_mut()
        .for_each(|machine| machine.pilot = InputSource::Manual(Input::default()));
    edit(&mut simulator, 0, |orb| Orb { health: 0, ..orb }).await;
    let mut watched = Vec::new();
    for _ in 0..3 {
        simulator.steps(10).await;
        watched.push(simulator.machines[0].client().view().unwrap().watching.unwrap());
        simulator.machines[0].pilot = fire_north_east();
    }
    assert!(watched[0] != watched[1] && watched[0] == watched[2], "{watched:?}");
}

#[tokio::test]
async fn the_preview_is_the_path_of_the_next_shot_and_shows_only_with_a_round_to_fire() {
    let mut simulator =
        standing(Room::with([]).weapon("railgun"), ClientConditions::new(60, 0, 0)).await;
    simulator.machines[0].pilot =
        InputSource::Manual(Input { aim: Angle(6000), ..Input::default() });
    simulator.steps(2).await;
    let preview = simulator.machines[0].client().view().unwrap().preview.remove(0);
    simulator.machines[0].pilot = fire_north_east();
    simulator.steps(20).await;
    let (frame, launch) = (simulator.frame(), simulator.frame().projectiles.shots[0].launch);
    assert_eq!(preview, launch.flight(&frame.stage.content).path(&frame.stage.arena, f32::MAX, 2));
    assert_eq!(
        (preview.bounces, simulator.machines[0].client().view().unwrap().preview),
        (2, Vec::new())
    );
}

#[tokio::test]
async fn a_drifting_clock_is_steered_so_that_inputs_stay_in_time() {
    for clock_rate in [0.99, 1.01] {
        let mut simulator = standing(
            Room::with([]),
            ClientConditions { clock_rate, ..ClientConditions::new(100, 0, 0) },
        )
        .await;
        simulator.steps(50 * 60).await;
        let stats = simulator.machines[0].client().stats();
        let lead = stats.predicted_tick - stats.confirmed_tick;
        assert!((6..=14).contains(&lead), "{lead} ticks ahead at rate {clock_rate}");
        assert!((100..140).contains(&stats.round_trip.as_millis()), "{:?}", stats.round_trip);
        simulator.machines[0].pilot =
            InputSource::Manual(Input { movement: MoveStick::new(Vec2::Y), ..Input::default() });
        simulator.steps(30).await;
        assert_eq!(
            simulator.machines[0].client().stats().corrections,
            stats.corrections,
            "at rate {clock_rate}"
        );
    }
}

#[tokio::test]
async fn the_loss_that_a_client_reports_is_the_lines() {
    let mut simulator = standing(Room::with([]), ClientConditions::new(60, 0, 20)).await;
    simulator.steps(2400).await;
    let stats = simulator.machines[0].client().stats();
    let loss =
        stats.snapshots_lost as f32 / (stats.snapshots_lost + stats.snapshots_received) as f32;
    assert!((0.16..0.25).contains(&loss), "{loss}");
}

#[tokio::test]
async fn a_press_in_a_very_slow_frame_fires_once() {
    for rate in [3, 5, 8] {
        let line = ClientConditions { frames_per_second: rate, ..ClientConditions::new(0, 0, 0) };
        let mut simulator = standing(Room::with([]), line).await;
        simulator.machines[0].pilot = fire_north_east();
        simulator.steps(45).await;
        assert_eq!(
            simulator.frame().orb(simulator.machines[0].me()).unwrap().launches,
            1,
            "{rate} Hz"
        );
    }
}
