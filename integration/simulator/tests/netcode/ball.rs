use bankshot_actor_tests::harness::Room;
use bankshot_client::Event;
use bankshot_content::ObjectAction;
use bankshot_rules::{Input, ModeObject, MoveStick, Orb};
use bankshot_simulator::{ClientConditions, InputSource, Simulator};
use glam::Vec2;

use crate::prediction::{count, edit, pictures, standing};

fn is_bump(event: &Event) -> bool {
    matches!(event, Event::Object { event, .. } if event.action == ObjectAction::Bumped)
}

#[tokio::test]
async fn at_150_ms_your_shot_or_your_orb_moves_the_ball_at_once_and_it_is_drawn_where_the_host_has_it()
 {
    let shot = Input { fire_pressed: true, ..Input::default() };
    let run = Input { movement: MoveStick::new(Vec2::X), ..Input::default() };
    for input in [shot, run] {
        let room = Room::with([]).mode("ball").map("test");
        let mut simulator = standing(room, ClientConditions::new(150, 0, 0)).await;
        edit(&mut simulator, 0, |orb| Orb { position: Vec2::new(-3.0, 0.3), ..orb }).await;
        // The autopilots have had a shot at it before they were told to stand still.
        let ball = simulator.frame().stage.markers().next().unwrap();
        let loose = ModeObject { id: 1, ..ModeObject::loose(ball.kind, ball.zone) };
        simulator.room().edit_world(move |world| world.objects[0] = loose).await.unwrap();
        simulator.steps(30).await;
        let bumps =
            |simulator: &Simulator| [0, 1].map(|machine| count(simulator, machine, is_bump));
        let bumps_before = bumps(&simulator);
        simulator.machines[0].pilot = InputSource::Manual(input);
        let mut hosts = Vec::new();
        for _ in 0..45 {
            simulator.step().await;
            hosts.push((simulator.frame().tick as f64, simulator.frame().objects[0].position));
        }
        assert!(hosts[44].1.x > 2.0, "the ball was not moved: {hosts:?}");

        let mut compared = 0;
        for view in pictures(&simulator, 0) {
            let is_around = |pair: &&[(f64, Vec2)]| (pair[0].0..pair[1].0).contains(&view.time);
            let Some(&[(tick, from), (_, to)]) = hosts.windows(2).find(is_around) else { continue };
            let miss = from.lerp(to, (view.time - tick) as f32).distance(view.objects[0].position);
            assert!(miss < 0.05, "{miss} m off at {}", view.time);
            compared += 1;
        }
        assert!(compared > 30);
        assert_eq!(bumps(&simulator), bumps_before.map(|count| count + 1));
    }
}
