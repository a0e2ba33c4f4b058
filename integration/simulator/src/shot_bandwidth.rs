//! What shots in flight cost on the connection.

use bankshot_content::ContentKind;
use bankshot_rules::{Angle, Input, Magazine, MoveStick, Orb, SettingChange, Timer};
use fastrand::Rng;
use glam::Vec2;

use super::{ClientConditions, InputSource, Scenario, Simulator};
use bankshot_actor_tests::harness::Room;

/// Eight pulls make 200 shots, which last the whole trial.
const FOUNTAIN: &str = "rounds = 8\nreload = 60\nspeed = 9\ndamage = 1\nbounces = 200\nlife = 60\npellets = 25\nspread = 300";
/// A wall that seals off the arena's northern end, where shots can bounce without meeting anyone.
const VAULT: &str = "size = [30, 24]\nseats = 8\nspawns = [{ at = [-9, -6] }, { at = [9, -6] }]\n\
                     walls = [{ center = [0, 6], size = [30, 1] }]";
const MEASURED_TICKS: u32 = 600;

/// The mean size of a snapshot while eight players run about and no shot is fired or ends, with 200
/// shots bouncing in flight or with none.
pub fn bytes_with_shots_in_flight(has_shots: bool) -> f64 {
    let room = (Room::with([]).file(ContentKind::Weapon, "fountain", FOUNTAIN).file(
        ContentKind::Map,
        "test",
        VAULT,
    ))
    .weapon("fountain")
    .edit(ContentKind::Tuning, "game", "grace = 0.15", "grace = 30")
    .set(SettingChange::DurationSeconds(60));
    let scenario = Scenario::new(1, room, vec![ClientConditions::new(150, 20, 5); 8]);
    bankshot_actor_tests::block_on(async {
        let mut simulator = Simulator::start(&scenario);
        simulator.until_play().await;
        for machine in &mut simulator.machines {
            machine.pilot = InputSource::Manual(Input::default());
        }
        simulator.steps(60).await;
        let standing = simulator.frame().orbs.clone();
        if has_shots {
            fire_into_the_vault(&mut simulator).await;
        }
        for orb in standing {
            // Everyone is back in place and reloading, so both trials have the same timers running.
            let magazine = Magazine { rounds: 0, reload: Timer::ticks(3600), ..orb.magazine };
            simulator.room().replace_orb(Orb { magazine, ..orb }).await.unwrap();
        }
        simulator.steps(120).await;

        let began = simulator.now();
        let mut rng = Rng::with_seed(1);
        for _ in 0..MEASURED_TICKS {
            for machine in &mut simulator.machines {
                if rng.u8(..12) == 0 {
                    let movement =
                        MoveStick::new(Vec2::from_angle(rng.f32() * std::f32::consts::TAU));
                    machine.pilot = InputSource::Manual(Input {
                        movement,
                        aim: Angle(rng.u16(..)),
                        ..Input::default()
                    });
                }
            }
            simulator.step().await;
            assert_eq!(simulator.frame().projectiles.shots.len(), if has_shots { 200 } else { 0 });
        }
        for machine in &simulator.machines {
            let drawn = machine.client().view().unwrap().shots;
            assert_eq!(
                drawn.iter().filter(|shot| shot.bounces > 2).count(),
                simulator.frame().projectiles.shots.len()
            );
        }
        let sent = simulator.machines.iter().flat_map(|machine| &machine.snapshots_sent);
        let sizes: Vec<usize> =
            sent.filter(|(time, _)| *time >= began).map(|&(_, bytes)| bytes).collect();
        sizes.iter().sum::<usize>() as f64 / sizes.len() as f64
    })
}

/// Carries one player into the vault, to empty the magazine there.
async fn fire_into_the_vault(simulator: &mut Simulator) {
    let orb = *simulator.frame().orb(simulator.machines[0].me()).unwrap();
    simulator.room().replace_orb(Orb { position: Vec2::new(0.0, 9.0), ..orb }).await.unwrap();
    simulator.machines[0].pilot =
        InputSource::Manual(Input { fire_held: true, ..Input::default() });
    assert!(simulator.until(|simulator| simulator.frame().projectiles.shots.len() == 200).await);
    simulator.machines[0].pilot = InputSource::Manual(Input::default());
}
