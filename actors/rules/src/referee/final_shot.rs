//! The last kill and the best one, kept to be shown again.

use crate::{FinalShot, Orb, OrbImpact, OrbPlace, Referee, ShotPath, Stage};

/// Two points of a path that are this many meters apart differ only by rounding.
const SAME_POINT: f32 = 0.001;

impl Referee<'_> {
    pub(super) fn keep_shot(&mut self, impact: &OrbImpact, points: i32, is_opponent: bool) {
        let shot = FinalShot::of(impact, self.context.orbs, points, self.context.stage);
        if is_opponent && shot.is_better_than(self.state.best_shot.as_ref()) {
            self.state.best_shot = Some(shot.clone());
        }
        self.state.final_shot = Some(shot);
    }
}

impl FinalShot {
    fn of(impact: &OrbImpact, orbs: &[Orb], points: i32, stage: &Stage) -> Self {
        let OrbImpact { launch, pellet, victim, leg, .. } = *impact;
        let (killer, weapon) = (launch.shooter, launch.weapon);
        let mut path = if stage.content.weapons[weapon].kind.flies() {
            let flight = launch.shot(pellet, &stage.content).flight;
            flight.path(&stage.arena, leg.ended.next_up(), leg.bounces)
        } else {
            ShotPath { points: vec![launch.origin], ..ShotPath::default() }
        };
        let way_to_victim = if path.points.len() == 1 { [leg.from, leg.to] } else { [leg.to; 2] };
        for point in way_to_victim {
            if path.points.last().is_some_and(|last| last.distance(point) > SAME_POINT) {
                path.extend_to(point);
            }
        }
        // A shot that hits as it leaves has gone nowhere.
        path.points.resize(path.points.len().max(2), leg.to);
        let path = ShotPath { bounces: leg.bounces, end: None, ..path };
        let played = stage.arena.played() as u32;
        let place = |orb: &Orb| OrbPlace { player: orb.player, at: orb.position, aim: orb.aim };
        let is_bystander = |orb: &&Orb| orb.is_alive() && ![killer, victim].contains(&orb.player);
        let victim_orb = orbs.iter().find(|orb| orb.player == victim);
        Self {
            killer,
            victim,
            victim_position: victim_orb.map_or(leg.to, |orb| orb.position),
            weapon,
            points,
            path,
            played,
            map: stage.settings.exact_map(),
            bystanders: orbs.iter().filter(is_bystander).map(place).collect(),
        }
    }
}
