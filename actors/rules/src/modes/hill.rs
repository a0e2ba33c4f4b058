use bankshot_content::TICKS_PER_SECOND;
use glam::Vec2;

use super::Rule;
use crate::{Board, Orb, PlayerId, Stage};

/// A round patch of floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    pub center: Vec2,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Empty,
    /// One side is there alone. Of teammates, the first in seat order is named.
    Held(PlayerId),
    Contested,
}

impl Zone {
    pub fn contains(&self, point: Vec2) -> bool {
        point.distance_squared(self.center) <= self.radius * self.radius
    }

    pub fn control(&self, orbs: &[Orb]) -> Control {
        let mut inside = orbs.iter().filter(|orb| orb.is_alive() && self.contains(orb.position));
        match inside.next() {
            None => Control::Empty,
            Some(first) if inside.all(|orb| orb.side() == first.side()) => {
                Control::Held(first.player)
            }
            Some(_) => Control::Contested,
        }
    }
}

/// Points for each second alone on the hill.
#[derive(Debug)]
pub(super) struct Hill;

impl Rule for Hill {
    fn objective(&self, stage: &Stage) -> Option<Zone> {
        Some(stage.hill)
    }

    fn score(&self, stage: &Stage, orbs: &[Orb], board: &mut Board) {
        let Control::Held(player) = stage.hill.control(orbs) else { return };
        let Some(score) = board.score_mut(player) else { return };
        if score.hold(stage.speed().stretch(TICKS_PER_SECOND)) {
            let team = score.team;
            board.award(player, team, stage.mode().points.hill);
        }
    }
}
