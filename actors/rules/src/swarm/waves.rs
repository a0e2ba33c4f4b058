//! What each wave is made of, and where it arrives.

use bankshot_content::{DroneKind, DronePack, Id, WaveSettings};
use fastrand::Rng;
use glam::Vec2;

use super::{MAX_DRONES, SwarmState};
use crate::{Orb, Stage};

/// How many spots a pack looks at, for one that is far enough from every orb.
const SPOTS_TRIED: usize = 16;

impl SwarmState {
    /// Announces the next wave. What it holds follows from the seed and its number alone.
    pub(super) fn start_wave(&mut self, waves: &WaveSettings, orbs: &[Orb], stage: &Stage) {
        self.wave = self.wave.saturating_add(1);
        let (wave, mut rng) =
            (u32::from(self.wave), Rng::with_seed(self.seed ^ u64::from(self.wave) << 48));
        let choices: Vec<(Id<DroneKind>, DronePack)> = (stage.content.drones.iter())
            .filter_map(|(id, kind)| Some((id, kind.pack.filter(|pack| pack.from_wave <= wave)?)))
            .collect();
        let others = orbs.iter().filter(|orb| orb.is_alive()).count().saturating_sub(1);
        let budget = (waves.budget + waves.growth * (wave - 1) as f32)
            * (1.0 + waves.per_player * others as f32);

        // A kind that is new leads its wave, so that the players get a look at it.
        let mut debuts = choices.iter().filter(|(_, pack)| pack.from_wave == wave);
        let mut spent = 0.0;
        while spent < budget
            && self.drones.len() < MAX_DRONES
            && let Some(&(kind, pack)) = debuts.next().or_else(|| rng.choice(&choices))
        {
            let at =
                gate(stage.content.drones[kind].radius, waves.clearance, orbs, stage, &mut rng);
            let delay = waves.warning_ticks + (waves.spread_ticks as f32 * spent / budget) as u32;
            for place in 0..u32::from(pack.count) {
                self.add(kind, at, delay + place * pack.gap_ticks);
            }
            spent += pack.cost;
        }
    }
}

/// A spot that is `clearance` from every orb, or else the farthest that was found.
fn gate(radius: f32, clearance: f32, orbs: &[Orb], stage: &Stage, rng: &mut Rng) -> Vec2 {
    let floor = (stage.arena.size() - 4.0 * radius).max(Vec2::ZERO);
    let room_at = |spot: &Vec2| {
        let living = orbs.iter().filter(|orb| orb.is_alive());
        living.map(|orb| orb.position.distance(*spot)).fold(clearance, f32::min)
    };
    let spots = (0..SPOTS_TRIED).map(|_| (Vec2::new(rng.f32(), rng.f32()) - 0.5) * floor);
    let best = spots.max_by(|a, b| room_at(a).total_cmp(&room_at(b)));
    stage.arena.shove(best.unwrap_or_default(), radius)
}
