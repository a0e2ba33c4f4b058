//! Throws and parries are shown before the host has its say, and must give way to it.

use bankshot_actor_tests::harness::Room;
use bankshot_client::{Event, View};
use bankshot_rules::{
    Angle, HostEvent, Input, Magazine, Orb, OrbEffect, SettingChange, ThrowDistance, Timer,
};
use bankshot_simulator::{ClientConditions, InputSource, Simulator};
use glam::Vec2;

use crate::prediction::{count, edit, pictures, standing};

fn press(toward: Vec2) -> InputSource {
    let (aim, reach) = (Angle::toward(toward), ThrowDistance::from_meters(6.0));
    InputSource::Manual(Input { aim, reach, fire_pressed: true, ..Input::default() })
}

/// The host knows that the first player cannot act, and they have yet to hear of it.
async fn jam(simulator: &mut Simulator) {
    let jammed = |orb: Orb| Magazine { cooldown: Timer::ticks(60), ..orb.magazine };
    edit(simulator, 0, |orb| Orb { magazine: jammed(orb), ..orb }).await;
}

/// How something stood in one screen's pictures, without the repeats.
fn states<T: PartialEq>(simulator: &Simulator, index: usize, state: impl Fn(&View) -> T) -> Vec<T> {
    let mut states: Vec<_> = pictures(simulator, index).into_iter().map(state).collect();
    states.dedup();
    states
}

#[tokio::test]
async fn your_bomb_shows_before_the_host_knows_never_jumps_and_goes_off_once_where_the_hosts_does()
{
    let mut simulator =
        standing(Room::with([]).weapon("bomb"), ClientConditions::new(150, 20, 5)).await;
    simulator.machines[0].pilot = press(Vec2::X);
    assert!(simulator.until(|it| !it.frame().projectiles.bombs.is_empty()).await);
    assert!(!pictures(&simulator, 0).last().unwrap().bombs.is_empty());
    let landing = simulator.frame().projectiles.bombs[0].landing;
    simulator.steps(90).await;

    let path = states(&simulator, 0, |view| view.bombs.first().map(|bomb| bomb.position));
    let path: Vec<_> = path.into_iter().flatten().collect();
    assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.25), "{path:?}");
    for (index, machine) in simulator.machines.iter().enumerate() {
        assert_eq!(states(&simulator, index, |view| view.bombs.len()), [0, 1, 0]);
        let blasts = machine.events().filter_map(|event| match event {
            Event::Exploded { at, .. } => Some(*at),
            _ => None,
        });
        assert_eq!(blasts.collect::<Vec<_>>(), [landing]);
    }
}

#[tokio::test]
async fn a_bomb_falls_short_of_a_closing_wall_at_the_same_spot_on_every_screen() {
    let room = Room::with([]).weapon("bomb").set(SettingChange::Shrinking(true));
    let mut simulator = standing(room, ClientConditions::new(150, 0, 0)).await;
    simulator.machines[0].pilot = press(Vec2::NEG_X);
    assert!(simulator.until(|it| !it.frame().projectiles.bombs.is_empty()).await);
    let bomb = simulator.frame().projectiles.bombs[0];
    simulator.steps(20).await;
    for index in [0, 1] {
        assert_eq!(pictures(&simulator, index).last().unwrap().bombs[0].bomb, bomb);
    }
}

#[tokio::test]
async fn a_refused_throw_is_withdrawn_with_its_round_and_never_goes_off() {
    let mut simulator =
        standing(Room::with([]).weapon("bomb"), ClientConditions::new(400, 0, 0)).await;
    jam(&mut simulator).await;
    simulator.machines[0].pilot = press(Vec2::X);
    simulator.steps(120).await;
    let state = |view: &View| (view.bombs.len(), view.orbs[0].magazine.rounds);
    assert_eq!(states(&simulator, 0, state), [(0, 2), (1, 1), (0, 2)]);
    assert_eq!(states(&simulator, 1, state), [(0, 2)]);
    for index in [0, 1] {
        assert_eq!(count(&simulator, index, |event| matches!(event, Event::Exploded { .. })), 0);
    }
}

/// The first player has a sword, and on their screen the second's shot is about to reach it.
async fn about_to_parry(line: ClientConditions) -> Simulator {
    let mut simulator = standing(Room::with([]), line).await;
    let content = simulator.frame().stage.content.clone();
    let sword = bankshot_content::Item::Weapon(content.weapons.find("sword").unwrap());
    edit(&mut simulator, 0, |mut orb| {
        orb.apply(OrbEffect::Give(sword), &content);
        orb
    })
    .await;
    simulator.steps(60).await;
    simulator.machines[1].pilot = press(Vec2::NEG_X);
    let is_near = |it: &Simulator| {
        pictures(it, 0).last().unwrap().shots.first().is_some_and(|shot| shot.position.x < -4.8)
    };
    assert!(simulator.until(is_near).await);
    simulator
}

fn has_parried(simulator: &Simulator) -> bool {
    let mut host_events = simulator.hosts[0].frames.iter().flat_map(|frame| &frame.host_events);
    host_events.any(|host_event| matches!(host_event, HostEvent::Parried(_)))
}

fn shooters(view: &View) -> Vec<bool> {
    view.shots.iter().map(|shot| shot.id.shooter == view.me).collect()
}

#[tokio::test]
async fn your_parry_turns_the_shot_at_once_and_merges_with_the_hosts() {
    let mut simulator = about_to_parry(ClientConditions::new(150, 20, 5)).await;
    simulator.machines[0].pilot = press(Vec2::X);
    assert!(simulator.until(|it| shooters(pictures(it, 0).last().unwrap()) == [true]).await);
    assert!(!has_parried(&simulator), "the host cannot know yet");
    simulator.steps(90).await;

    assert_eq!(states(&simulator, 0, shooters), [vec![], vec![false], vec![true], vec![]]);
    let path = states(&simulator, 0, |view| view.shots.first().map(|shot| shot.position));
    let path: Vec<_> = path.into_iter().flatten().collect();
    assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.7), "{path:?}");
    for index in [0, 1] {
        assert_eq!(count(&simulator, index, |event| matches!(event, Event::Parried { .. })), 1);
    }
    let swinger = simulator.machines[0].me();
    assert_eq!(simulator.frame().scoreboard.score(swinger).unwrap().bank_kills, 1);
}

#[tokio::test]
async fn a_parry_that_the_host_never_made_is_taken_back_and_hurts_nobody_else() {
    let mut simulator = about_to_parry(ClientConditions::new(400, 0, 0)).await;
    // On the host they have been knocked out of the shot's way.
    edit(&mut simulator, 0, |orb| Orb { position: Vec2::new(-8.0, 5.0), ..orb }).await;
    simulator.machines[0].pilot = press(Vec2::X);
    simulator.steps(45).await;

    assert!(!has_parried(&simulator));
    assert_eq!(states(&simulator, 0, shooters), [vec![], vec![false], vec![true], vec![false]]);
    let drawn = simulator.machines[0].client().frame().unwrap();
    assert!(simulator.until(|it| it.frame().tick == drawn.tick).await);
    let [ours, hosts] =
        [&drawn, simulator.frame()].map(|it| it.projectiles.shots[0].flight.position());
    assert_eq!(ours, hosts);
    assert!(simulator.frame().orbs.iter().all(|orb| orb.health == 100));
}
