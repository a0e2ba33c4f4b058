//! Aim assist for sticks. It bends an aim that is nearly right, and never turns the barrel by itself.

use bankshot_client::View;
use bankshot_content::AimAssistTuning;
use bankshot_rules::{Angle, Orb};
use glam::Vec2;

/// Draws `aim` toward an enemy in plain sight. One behind a wall is left to a bank shot.
pub(super) fn assisted(aim: Angle, orb: &Orb, view: &View, assist: AimAssistTuning) -> Angle {
    let has_rivals = !view.stage.spec.is_cooperative;
    let rivals =
        view.orbs.iter().filter(|it| has_rivals && it.is_alive() && it.side() != orb.side());
    let enemies =
        rivals.map(|it| it.position).chain(view.drones.iter().map(|it| it.drone.position));
    let is_in_sight =
        |&target: &Vec2| view.stage.arena.is_clear_for_shot(orb.position, target, 0.0);
    let targets = enemies.filter(is_in_sight);
    pulled_toward(aim, targets.map(|target| Angle::toward(target - orb.position)), assist)
}

/// Each target pulls less the farther off it is, so the barrel never jumps or turns backward.
fn pulled_toward(
    aim: Angle,
    targets: impl Iterator<Item = Angle>,
    assist: AimAssistTuning,
) -> Angle {
    let (mut turn, mut weights) = (0.0, 0.0);
    for error in targets.map(|target| aim.turn_to(target)) {
        let weight = (1.0 - error.abs() / assist.cone_degrees.to_radians()).max(0.0);
        turn += error * weight;
        weights += weight;
    }
    aim.turned(assist.pull * turn / f32::max(weights, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In degrees.
    fn bend(aim: f32, targets: &[f32]) -> f32 {
        let angle = |degrees: &f32| Angle::from_radians(degrees.to_radians());
        let assist = AimAssistTuning { cone_degrees: 12.0, pull: 0.5 };
        Angle::default()
            .turn_to(pulled_toward(angle(&aim), targets.iter().map(angle), assist))
            .to_degrees()
    }

    #[test]
    fn a_near_miss_is_bent_toward_its_target_and_a_wide_one_is_not() {
        assert!((bend(6.0, &[0.0]) - 4.5).abs() < 0.2);
        assert!((bend(13.0, &[0.0]) - 13.0).abs() < 0.2);
    }

    #[test]
    fn a_steady_sweep_past_two_targets_never_jumps_or_turns_back() {
        let swept: Vec<_> = (-40..60).map(|half| bend(half as f32 / 2.0, &[0.0, 9.0])).collect();
        for step in swept.windows(2).map(|pair| pair[1] - pair[0]) {
            assert!((0.0..1.2).contains(&step), "{step}° for half a degree");
        }
    }
}
