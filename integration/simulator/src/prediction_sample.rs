//! Whether the shots, bombs, bricks and drones on a screen are the host's, once its predictions are settled.

use bankshot_rules::{Bomb, Frame, Launch, Shot, Steering, Tick};

use super::HostLog;

/// The host has this long to bear out a guess at a parry.
const GRACE_TICKS: Tick = 2;

/// What a client held to be in the arena at one moment.
#[derive(Debug)]
pub(super) struct PredictionSample {
    pub(super) confirmed: Tick,
    /// The furthest that it had ever predicted. What it has seen end does not come back.
    pub(super) furthest: Tick,
    pub(super) predicted: Frame,
}

impl PredictionSample {
    /// Fails on a ghost, which the host had ended or never begun, and on anything that is missing.
    pub(super) fn check(&self, host: &HostLog) -> Result<(), String> {
        let at = |tick: Tick| host.frames.get(tick.checked_sub(host.frames[0].tick)? as usize);
        let Some(truth) = at(self.confirmed) else { return Ok(()) };
        let seen = &self.predicted;
        let is_settled = |launch: &Launch| launch.tick + GRACE_TICKS < self.confirmed;
        let has = |frame: &Frame, shot: &Shot| {
            frame.projectiles.shots.iter().any(|it| unsteered(it) == unsteered(shot))
        };
        let fault =
            |what, it: &dyn std::fmt::Debug| Err(format!("{what} at {}: {it:?}", truth.tick));

        if seen.bricks != truth.bricks {
            return fault("other bricks", &(&seen.bricks, &truth.bricks));
        }
        let is_misled = |shot: &&Shot| {
            let mut real =
                truth.projectiles.shots.iter().filter(|it| unsteered(it) == unsteered(shot));
            real.any(|it| it.launch.steering != shot.launch.steering)
        };
        if let Some(shot) = seen.projectiles.shots.iter().find(is_misled) {
            return fault("a shot that was steered otherwise", &shot.launch);
        }

        // A shot that the host has flown to its end may still be on its last stretch on a slow clock.
        let is_ghost = |shot: &&Shot| {
            is_settled(&shot.launch) && !has(truth, shot) && seen.tick > self.confirmed
        };
        if let Some(shot) = seen.projectiles.shots.iter().find(is_ghost) {
            return fault("a ghost shot", &shot.launch);
        }
        let is_ghost = |bomb: &&Bomb| {
            is_settled(&bomb.launch)
                && bomb.blast_tick() > truth.tick
                && !truth.projectiles.bombs.contains(bomb)
        };
        if let Some(bomb) = seen.projectiles.bombs.iter().find(is_ghost) {
            return fault("a ghost bomb", bomb);
        }
        if let Some(drone) = seen
            .swarm
            .drones
            .iter()
            .find(|it| truth.swarm.drones.iter().all(|real| real.id != it.id))
        {
            return fault("a ghost drone", drone);
        }

        let Some(later) = at(self.furthest.max(self.confirmed) + 2) else { return Ok(()) };
        let guesses = seen
            .projectiles
            .shots
            .iter()
            .filter(|it| it.launch.parry > 0 && !has(truth, it))
            .count();
        // A turn or a break that the host has yet to decide can keep a shot alive, and nobody can know that.
        let was_sure_to_last = |shot: &&Shot| {
            let mut known = **shot;
            known.fly_past_all(later.tick, &truth.stage);
            has(later, shot) && known.flight.end().is_none()
        };
        let mut missing =
            truth.projectiles.shots.iter().filter(|shot| !has(seen, shot)).filter(was_sure_to_last);
        if let Some(shot) = missing.nth(guesses) {
            return fault("a missing shot", &shot.launch);
        }
        match truth
            .projectiles
            .bombs
            .iter()
            .find(|it| later.projectiles.bombs.contains(it) && !seen.projectiles.bombs.contains(it))
        {
            Some(bomb) => fault("a missing bomb", bomb),
            None => Ok(()),
        }
    }
}

/// What tells a shot from the others, whatever turns it has been ordered to make.
fn unsteered(shot: &Shot) -> (Launch, u8) {
    (Launch { steering: Steering::default(), ..shot.launch }, shot.pellet)
}
