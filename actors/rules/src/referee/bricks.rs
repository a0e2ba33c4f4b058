//! When a brick breaks, and when it comes back.

use std::sync::Arc;

use bankshot_content::TICKS_PER_SECOND;

use crate::{BrickRecord, MAX_BRICK_RECORDS, ModeContext, Referee, Stage, WallIndex};

/// A brick's return is announced this many ticks ahead.
const RETURN_NOTICE_TICKS: u32 = 20;
/// It waits until nothing solid is within this many meters.
const RETURN_CLEARANCE: f32 = 1.5;
/// A break is remembered for this many ticks longer than any shot lives.
const MEMORY_MARGIN_TICKS: u32 = 3 * TICKS_PER_SECOND;

impl Referee<'_> {
    pub(super) fn run_bricks(&mut self, hits: &[WallIndex]) {
        let stage = self.context.stage;
        if !stage.arena.has_bricks() {
            return;
        }
        let now = stage.arena.played() as u32;
        for &wall in hits {
            self.hit_brick(wall, now);
        }
        while let Some(due) = self.bricks.records.iter().position(|it| self.may_return(it, now)) {
            let records = &mut Arc::make_mut(self.bricks).records;
            let record = records.remove(due);
            records.push(BrickRecord { back_at: Some(now + RETURN_NOTICE_TICKS), ..record });
        }
        let forgotten = f64::from(now) - f64::from(memory_ticks(stage));
        if self.bricks.records.iter().any(|record| record.is_over(forgotten)) {
            Arc::make_mut(self.bricks).records.retain(|record| !record.is_over(forgotten));
        }
    }

    fn hit_brick(&mut self, wall: WallIndex, now: u32) {
        let stage = self.context.stage;
        let Some(breaks) = stage.arena.physics(Some(wall)).breaks else { return };
        let records = &self.bricks.records;
        let present = records.iter().position(|it| it.wall == wall && !it.is_over(now.into()));
        let record =
            present.map_or(BrickRecord { wall, ..BrickRecord::default() }, |it| records[it]);
        if record.gone_at.is_some() || (present.is_none() && records.len() >= MAX_BRICK_RECORDS) {
            return;
        }
        let hits = record.hits.saturating_add(1);
        // This tick's shots have met the walls of the next already.
        let crumbling = stage.speed().stretch(breaks.crumble_ticks).max(2);
        let gone_at = (hits >= breaks.hits).then_some(now + crumbling);
        let records = &mut Arc::make_mut(self.bricks).records;
        if let Some(index) = present {
            records.remove(index);
        }
        records.push(BrickRecord { hits, gone_at, ..record });
    }

    fn may_return(&self, record: &BrickRecord, now: u32) -> bool {
        let ModeContext { stage, orbs, .. } = self.context;
        let (Some(gone_at), None) = (record.gone_at, record.back_at) else { return false };
        if !stage.arena.is_brick(record.wall) {
            return false;
        }
        let away = stage.arena.physics(Some(record.wall)).breaks.and_then(|it| it.return_ticks);
        let is_due =
            |away| now + RETURN_NOTICE_TICKS >= gone_at.saturating_add(stage.speed().stretch(away));
        let orbs = orbs.iter().filter(|orb| orb.is_alive());
        let solids = self.context.objects.iter().filter(|object| !object.is_home);
        let mut circles = (orbs.map(|orb| (orb.position, stage.content.tuning.orb.radius)))
            .chain(solids.map(|object| (object.position, object.radius)));
        away.is_some_and(is_due)
            && circles.all(|(at, radius)| {
                stage.arena.distance_to(record.wall, at).0 > radius + RETURN_CLEARANCE
            })
    }
}

fn memory_ticks(stage: &Stage) -> u32 {
    stage.speed().stretch(stage.content.longest_shot_ticks()) + MEMORY_MARGIN_TICKS
}
