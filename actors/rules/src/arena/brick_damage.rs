//! Walls that break, and come back.
//!
//! A shot's flight follows from its launch and from these records, which hold each break for as long
//! as a shot from before it can be in the air. Every change is dated ahead, so that it reaches a far
//! player before it takes effect.

use super::WallIndex;

/// Past this many, further bricks take no damage.
pub const MAX_BRICK_RECORDS: usize = 2048;

/// One life of one brick. Its times are ticks of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BrickRecord {
    pub wall: WallIndex,
    pub hits: u8,
    pub gone_at: Option<u32>,
    pub back_at: Option<u32>,
}

impl BrickRecord {
    pub fn is_gone(&self, played: f64) -> bool {
        self.gone_at.is_some_and(|tick| played >= tick.into()) && !self.is_over(played)
    }

    /// Whether the brick is back, and whole.
    pub fn is_over(&self, played: f64) -> bool {
        self.back_at.is_some_and(|tick| played >= tick.into())
    }
}

/// The bricks that have been hit. A record that changes moves to the end, which is cheap to send.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BrickDamage {
    pub records: Vec<BrickRecord>,
}

impl BrickDamage {
    pub fn is_gone(&self, wall: WallIndex, played: f64) -> bool {
        self.records.iter().any(|record| record.wall == wall && record.is_gone(played))
    }

    /// Whether a shot would fly the same way among either.
    pub fn breaks_like(&self, other: &Self) -> bool {
        let is_broken = |record: &&BrickRecord| record.gone_at.is_some();
        self.records.iter().filter(is_broken).eq(other.records.iter().filter(is_broken))
    }
}
