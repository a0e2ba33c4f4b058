//! Delta compression: the [`World`] of one tick, coded against an earlier one that the client has.
//!
//! Every value is sent as its difference from a guess: a timer should have run down, a velocity
//! should match the stick, a position should have followed the velocity. Most guesses are right.
//! Shots, drones and the referee's state travel by other means, and are empty in a snapshot.

use std::sync::Arc;

use bankshot_content::Content;
use bankshot_rules::{
    Feats, Orb, PerSlot, PlayerId, Room, RunProgress, Score, Scoreboard, Tick, TimeScale, World,
};

use crate::{
    Result,
    bits::{BitReader, DeltaCoder},
    bricks::code_bricks,
    narrow,
    numbers::{item_number, numbered_item},
    objects::code_objects,
    orbs::{TimeSinceBaseline, code_orb},
};

/// What both ends of a connection know, from one keyframe to the next.
#[derive(Debug)]
pub(crate) struct SnapshotCodec {
    /// The people on the connection, whose orbs are sent exactly.
    viewers: PerSlot<Option<PlayerId>>,
    /// Whether everyone else's are too.
    pub(crate) is_exact: bool,
    /// The room's universal time scale, by which timers are guessed.
    pub(crate) speed: TimeScale,
    content: Arc<Content>,
}

/// What a keyframe is coded against: the room's seats, with nothing in them.
pub(crate) fn blank_world(tick: Tick, room: &Room) -> World {
    let orbs: Vec<_> = room.seated().map(|member| Orb::new(member.id, member.team)).collect();
    let score = |orb: &Orb| Score { player: orb.player, team: orb.team, ..Score::default() };
    let scoreboard =
        Scoreboard { scores: orbs.iter().map(score).collect(), ..Scoreboard::default() };
    World { tick, orbs, scoreboard, ..World::default() }
}

impl SnapshotCodec {
    pub(crate) fn new(viewer: PlayerId, room: &Room, content: Arc<Content>) -> Self {
        Self { viewers: room.couch(viewer), is_exact: false, speed: room.settings.speed(), content }
    }

    pub(crate) fn is_sent_exactly(&self, orb: &Orb) -> bool {
        self.is_exact || self.viewers.slot_of(&orb.player).is_some()
    }

    /// Reads the world at `tick`, which has been coded against `base`.
    pub(crate) fn read(
        &self,
        reader: &mut BitReader<'_>,
        tick: Tick,
        base: &World,
    ) -> Result<World> {
        let elapsed = TimeSinceBaseline::new(base.tick, tick, self.speed);
        let mut world = World { tick, ..base.clone() };
        for (orb, earlier) in world.orbs.iter_mut().zip(&base.orbs) {
            code_orb(reader, earlier, orb, elapsed, self.is_sent_exactly(earlier), &self.content)?;
        }
        code_all_but_orbs(reader, base, base, &mut world, elapsed)?;
        Ok(world)
    }
}

/// What follows the orbs. It turns those parts of `world` from `base`'s into `actual`'s, as the client
/// will have them. A reader's `actual` is ignored.
pub(crate) fn code_all_but_orbs(
    coder: &mut impl DeltaCoder,
    actual: &World,
    base: &World,
    world: &mut World,
    elapsed: TimeSinceBaseline,
) -> Result<()> {
    for (seat, score) in world.scoreboard.scores.iter_mut().enumerate() {
        *score = code_score(coder, actual.scoreboard.scores.get(seat).unwrap_or(score), score)?;
    }

    let totals = |World { scoreboard, pickups, objects, bricks, .. }: &World| {
        let [first, second] = scoreboard.team_points.map(i64::from);
        [first, second, pickups.len() as i64, objects.len() as i64, (*bricks != base.bricks).into()]
    };
    let [first, second, spots, objects, have_bricks_changed] =
        coder.group(totals(actual), totals(base), 0)?;
    world.scoreboard.team_points = [narrow(first, "points")?, narrow(second, "points")?];
    world.pickups.resize(narrow::<u8>(spots, "number of pickups")?.into(), None);
    for (spot, item) in world.pickups.iter_mut().enumerate() {
        let number = item_number(actual.pickups.get(spot).copied().flatten());
        *item = numbered_item(coder.group([number], [item_number(*item)], 2)?[0])?;
    }
    world.scoreboard.run = code_run(coder, actual.scoreboard.run, base.scoreboard.run)?;
    code_objects(coder, &actual.objects, world, objects, elapsed)?;
    if have_bricks_changed != 0 {
        code_bricks(coder, &actual.bricks, &mut world.bricks)?;
    }
    Ok(())
}

fn code_run(
    coder: &mut impl DeltaCoder,
    actual: RunProgress,
    base: RunProgress,
) -> Result<RunProgress> {
    let numbers = |run: RunProgress| [run.wave.into(), run.best_combo.into(), run.score.into()];
    let [wave, combo, score] = coder.group(numbers(actual), numbers(base), 0)?;
    Ok(RunProgress {
        wave: narrow(wave, "wave")?,
        best_combo: narrow(combo, "combo")?,
        score: narrow(score, "points")?,
    })
}

fn code_score(coder: &mut impl DeltaCoder, actual: &Score, base: &Score) -> Result<Score> {
    let numbers = |score: &Score| {
        let counts = [score.kills, score.bank_kills, score.deaths, score.shots, score.hits];
        let [kills, bank_kills, deaths, shots, hits] = counts.map(i64::from);
        let held_ticks = score.held_ticks.into();
        let outlasted = score.outlasted.map_or(-1, i64::from);
        let has_new_feats = (score.feats != base.feats).into();
        [
            score.points.into(),
            kills,
            bank_kills,
            deaths,
            shots,
            hits,
            held_ticks,
            outlasted,
            has_new_feats,
        ]
    };
    let [points, kills, bank_kills, deaths, shots, hits, held_ticks, outlasted, has_new_feats] =
        coder.group(numbers(actual), numbers(base), 0)?;
    Ok(Score {
        points: narrow(points, "points")?,
        kills: narrow(kills, "score")?,
        bank_kills: narrow(bank_kills, "score")?,
        deaths: narrow(deaths, "score")?,
        shots: narrow(shots, "score")?,
        hits: narrow(hits, "score")?,
        held_ticks: narrow(held_ticks, "score")?,
        outlasted: outlasted.try_into().ok(),
        feats: if has_new_feats != 0 {
            code_feats(coder, actual.feats, base.feats)?
        } else {
            base.feats
        },
        ..*base
    })
}

fn code_feats(coder: &mut impl DeltaCoder, actual: Feats, base: Feats) -> Result<Feats> {
    let numbers = |feats: Feats| {
        let (killer, times) = feats.killed_by.unwrap_or_default();
        [
            feats.deflects.into(),
            feats.called_shots.into(),
            feats.revenges.into(),
            feats.own_shots.into(),
            feats.most_bounces.into(),
            feats.streak.into(),
            feats.best_streak.into(),
            killer.0.into(),
            times.into(),
        ]
    };
    let [deflects, called, revenges, own_shots, bounces, streak, best_streak, killer, times] =
        coder.group(numbers(actual), numbers(base), 0)?;
    let killed_by = (PlayerId(narrow(killer, "score")?), narrow(times, "score")?);
    Ok(Feats {
        deflects: narrow(deflects, "score")?,
        called_shots: narrow(called, "score")?,
        revenges: narrow(revenges, "score")?,
        own_shots: narrow(own_shots, "score")?,
        most_bounces: narrow(bounces, "score")?,
        streak: narrow(streak, "score")?,
        best_streak: narrow(best_streak, "score")?,
        killed_by: (times > 0).then_some(killed_by),
    })
}
