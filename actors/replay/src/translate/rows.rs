//! One state, as rows of whole numbers. The order of the cells is part of the format.

use std::sync::Arc;

use bankshot_client::ConfirmedTick;
use bankshot_content::{Id, MAX_SEATS};
use bankshot_rules::{
    ActionKind, ActionProgress, ActiveAction, Angle, BrickRecord, Deflect, Drone, DroneId,
    DroneState, Feats, MAX_BRICK_RECORDS, MAX_DRONES, MAX_OBJECTS, Magazine, ModeObject,
    ModifierSource, ObjectControl, ObjectProgress, Orb, PlayerId, RunProgress, Score, StatModifier,
    StowedMagazines, ThrowDistance, Tick, TimeScale, Timer, World,
};
use glam::Vec2;

use super::{read_item, read_point, read_team, write_item, write_point, write_team};
use crate::{
    format::tracks::{Row, subject},
    state::RecordedState,
};

/// An orb's aim has 4,096 directions, and a drone's heading 256.
const AIM_SHIFT: u32 = 4;
const HEADING_SHIFT: u32 = 8;
/// A velocity is only drawn as a wake, so a step is a quarter of a meter a second.
const VELOCITY_SHARE: f32 = 1.0 / 64.0;
/// The scale of an arena whose walls have not moved.
const FULL_SCALE: f32 = (1 << 20) as f32;
/// Each is stored as its place here.
const ACTION_KINDS: [Option<ActionKind>; 7] = [
    None,
    Some(ActionKind::Swap),
    Some(ActionKind::Draw),
    Some(ActionKind::Throw),
    Some(ActionKind::Slash),
    Some(ActionKind::Lunge),
    Some(ActionKind::Sweep),
];
const PROGRESS: [ActionProgress; 3] =
    [ActionProgress::Pending, ActionProgress::Done, ActionProgress::Struck];
const DRONE_STATES: [DroneState; 4] =
    [DroneState::Hunting, DroneState::Arriving, DroneState::WindingUp, DroneState::Lunging];

pub(crate) fn write(ConfirmedTick { stage, world, .. }: &ConfirmedTick) -> Vec<Row> {
    let World { orbs, scoreboard, pickups, objects, swarm, .. } = world;
    let row = |subject, id, cells| Row { subject, id, cells };
    let ([first, second], RunProgress { wave, best_combo, score }) =
        (scoreboard.team_points, scoreboard.run);
    let scale = (stage.arena.scale() * FULL_SCALE).round() as i32;
    // Only walls that move or break need the time.
    let played = if stage.arena.changes() { stage.arena.played() as i32 } else { 0 };
    let totals = vec![scale, first, second, wave.into(), best_combo.into(), score as i32, played];
    let pickups = pickups.iter().copied().map(write_item).collect();
    let mut rows = vec![row(subject::MATCH, 0, totals), row(subject::PICKUPS, 0, pickups)];
    rows.extend(orbs.iter().map(|orb| row(subject::ORB, orb.player.0, write_orb(orb))));
    let deflecting = orbs.iter().filter(|orb| orb.deflect != Deflect::default());
    rows.extend(
        deflecting.map(|orb| row(subject::DEFLECT, orb.player.0, write_deflect(orb.deflect))),
    );
    let scores = scoreboard.scores.iter();
    rows.extend(scores.map(|it| row(subject::SCORE, it.player.0, write_score(it))));
    rows.extend(swarm.drones.iter().map(|it| row(subject::DRONE, it.id.0, write_drone(it))));
    rows.extend(objects.iter().map(|it| row(subject::OBJECT, it.id, write_object(it))));
    let bricks = stage.arena.damaged_bricks();
    rows.extend(bricks.map(|it| row(subject::BRICK, it.wall.into(), write_brick(it))));
    rows
}

pub(crate) fn read(tick: Tick, rows: &[Row]) -> RecordedState {
    let mut state = RecordedState::empty(tick);
    let RecordedState {
        world: World { orbs, scoreboard, pickups, objects, bricks, swarm, .. },
        scale,
        played,
    } = &mut state;
    let drones = &mut Arc::make_mut(swarm).drones;
    for Row { subject, id, cells } in rows {
        let mut row = RowReader(cells.iter());
        match *subject {
            subject::MATCH => {
                *scale = row.next() as f32 / FULL_SCALE;
                scoreboard.team_points = [row.next(), row.next()];
                let [wave, best_combo] = [row.next() as u16, row.next() as u16];
                scoreboard.run = RunProgress { wave, best_combo, score: row.next() as u32 };
                *played = row.next().max(0).into();
            }
            subject::PICKUPS => *pickups = cells.iter().copied().map(read_item).collect(),
            subject::ORB if orbs.len() < MAX_SEATS => orbs.push(read_orb(*id, row)),
            subject::SCORE if scoreboard.scores.len() < MAX_SEATS => {
                scoreboard.scores.push(read_score(*id, &mut row));
            }
            subject::DRONE if drones.len() < MAX_DRONES => drones.push(read_drone(*id, row)),
            subject::OBJECT if objects.len() < MAX_OBJECTS => objects.push(read_object(*id, row)),
            subject::BRICK if bricks.records.len() < MAX_BRICK_RECORDS => {
                Arc::make_mut(bricks).records.push(read_brick(*id, row));
            }
            _ => {}
        }
    }
    for Row { id, cells, .. } in rows.iter().filter(|row| row.subject == subject::DEFLECT) {
        if let Some(orb) = orbs.iter_mut().find(|orb| orb.player.0 == *id) {
            orb.deflect = read_deflect(RowReader(cells.iter()));
        }
    }
    drones.sort_by_key(|drone| drone.id);
    state
}

/// A time that is not set is stored as 0.
fn write_brick(BrickRecord { hits, gone_at, back_at, .. }: BrickRecord) -> Vec<i32> {
    vec![hits.into(), gone_at.unwrap_or(0) as i32, back_at.unwrap_or(0) as i32]
}

fn read_brick(wall: u32, mut row: RowReader<'_>) -> BrickRecord {
    let hits = row.next() as u8;
    let [gone_at, back_at] = [row.next(), row.next()].map(|it| (it > 0).then_some(it as u32));
    BrickRecord { wall: wall as u16, hits, gone_at, back_at }
}

struct RowReader<'a>(std::slice::Iter<'a, i32>);

impl RowReader<'_> {
    fn next(&mut self) -> i32 {
        self.0.next().copied().unwrap_or(0)
    }

    fn point(&mut self) -> Vec2 {
        read_point([self.next(), self.next()])
    }

    fn angle(&mut self, shift: u32) -> Angle {
        Angle((self.next() as u16) << shift)
    }

    fn timer(&mut self) -> Timer {
        Timer::ticks(self.next() as u32)
    }

    fn id<T>(&mut self) -> Id<T> {
        Id::new(self.next() as u16)
    }

    fn optional_id<T>(&mut self) -> Option<Id<T>> {
        (self.next() as u16).checked_sub(1).map(Id::new)
    }

    fn power_up(&mut self) -> Option<StatModifier> {
        let modifier =
            StatModifier { source: ModifierSource::PowerUp(self.id()), left: self.timer() };
        modifier.left.is_running().then_some(modifier)
    }

    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices.get(self.next() as usize).copied().unwrap_or(choices[0])
    }
}

fn angle(angle: Angle, shift: u32) -> i32 {
    (angle.0.wrapping_add(1 << (shift - 1)) >> shift).into()
}

fn timer(timer: Timer) -> i32 {
    timer.0.div_ceil(Timer::PER_TICK) as i32
}

fn optional_id<T>(id: Option<Id<T>>) -> i32 {
    id.map_or(0, |id| i32::from(id.index()) + 1)
}

fn place_among<T: PartialEq>(choices: &[T], chosen: T) -> i32 {
    choices.iter().position(|choice| *choice == chosen).unwrap_or(0) as i32
}

fn write_orb(orb: &Orb) -> Vec<i32> {
    let mut cells =
        [write_point(orb.position), write_point(orb.velocity * VELOCITY_SHARE)].concat();
    cells.extend([
        angle(orb.aim, AIM_SHIFT),
        orb.health.into(),
        write_team(orb.team).into(),
        orb.weapon.index().into(),
        orb.magazine.rounds.into(),
        timer(orb.magazine.reload),
        timer(orb.respawn),
        timer(orb.protection),
        orb.shield.into(),
    ]);
    let mut power_ups = orb.modifiers.iter().filter_map(|modifier| match modifier.source {
        ModifierSource::PowerUp(id) => Some([id.index().into(), timer(modifier.left)]),
        ModifierSource::Kit(_) => None,
    });
    // The row has places for two, and any others are at its end.
    for _ in 0..2 {
        cells.extend(power_ups.next().unwrap_or_default());
    }
    let slowed_to = if orb.slowed.is_running() { orb.time_scale.0.into() } else { 0 };
    cells.extend([timer(orb.frozen), timer(orb.slowed), slowed_to, orb.reach.0.into()]);
    cells.extend(orb.action.map_or([0; 4], |playing| {
        [
            place_among(&ACTION_KINDS, Some(playing.action_kind)),
            place_among(&PROGRESS, playing.progress),
            playing.elapsed.0 as i32,
            angle(playing.aim, AIM_SHIFT),
        ]
    }));
    cells.push(optional_id(orb.kit()));
    for place in orb.stowed.0 {
        let Magazine { rounds, reload, .. } = place.unwrap_or_default().1;
        cells.extend([optional_id(place.map(|it| it.0)), rounds.into(), timer(reload)]);
    }
    cells.extend(power_ups.flatten());
    cells
}

fn read_orb(player: u32, mut row: RowReader<'_>) -> Orb {
    let magazine = |row: &mut RowReader<'_>| Magazine {
        rounds: row.next() as u8,
        reload: row.timer(),
        cooldown: Timer::STOPPED,
    };
    let mut orb = Orb {
        player: PlayerId(player),
        position: row.point(),
        velocity: row.point().clamp_length_max(2.0) / VELOCITY_SHARE,
        aim: row.angle(AIM_SHIFT),
        health: row.next() as u16,
        team: read_team(row.next() as u8),
        weapon: row.id(),
        magazine: magazine(&mut row),
        respawn: row.timer(),
        protection: row.timer(),
        shield: row.next() as u8,
        ..Orb::default()
    };
    let mut modifiers = vec![row.power_up(), row.power_up()];
    orb.frozen = row.timer();
    orb.slowed = row.timer();
    orb.time_scale =
        Some(row.next() as u16).filter(|&it| it > 0).map(TimeScale).unwrap_or_default();
    orb.reach = ThrowDistance(row.next() as u8);
    orb.action = read_action(&mut row);
    let kit = row.optional_id().map(ModifierSource::Kit);
    orb.stowed =
        StowedMagazines(std::array::from_fn(|_| row.optional_id().zip(Some(magazine(&mut row)))));
    modifiers.extend(std::iter::from_fn(|| row.power_up()).map(Some));
    let kit = kit.map(|source| StatModifier { source, left: Timer::STOPPED });
    orb.modifiers = kit.into_iter().chain(modifiers.into_iter().flatten()).collect();
    orb
}

fn read_action(row: &mut RowReader<'_>) -> Option<ActiveAction> {
    let (action_kind, progress) = (row.one_of(ACTION_KINDS), row.one_of(PROGRESS));
    let (elapsed, aim) = (Timer(row.next() as u32), row.angle(AIM_SHIFT));
    Some(ActiveAction { action_kind: action_kind?, elapsed, progress, aim, began_moving: false })
}

fn write_deflect(Deflect { window, recharge, stagger }: Deflect) -> Vec<i32> {
    [window, recharge, stagger].map(timer).to_vec()
}

fn read_deflect(mut row: RowReader<'_>) -> Deflect {
    Deflect { window: row.timer(), recharge: row.timer(), stagger: row.timer() }
}

/// A score for a whole match, and whether its player has left.
pub(super) fn write_total(score: &Score, has_left: bool) -> Vec<i32> {
    let Feats { deflects, called_shots, revenges, own_shots, most_bounces, best_streak, .. } =
        score.feats;
    let mut cells = write_score(score);
    cells.extend([has_left.into(), score.rounds, most_bounces, best_streak].map(i32::from));
    cells.extend([deflects, called_shots, revenges, own_shots].map(i32::from));
    cells
}

pub(super) fn read_total(player: u32, cells: &[i32]) -> (Score, bool) {
    let mut row = RowReader(cells.iter());
    let mut score = read_score(player, &mut row);
    let has_left = row.next() == 1;
    score.rounds = row.next() as u8;
    score.feats = Feats {
        most_bounces: row.next() as u8,
        best_streak: row.next() as u8,
        deflects: row.next() as u16,
        called_shots: row.next() as u16,
        revenges: row.next() as u16,
        own_shots: row.next() as u16,
        ..Feats::default()
    };
    (score, has_left)
}

fn write_score(score: &Score) -> Vec<i32> {
    let Score { team, points, kills, bank_kills, deaths, shots, hits, .. } = *score;
    let mut cells = vec![write_team(team).into(), points];
    cells.extend([kills, bank_kills, deaths, shots, hits].map(|count| count as i32));
    cells.extend([score.held_ticks.into(), score.outlasted.map_or(0, |it| i32::from(it) + 1)]);
    cells
}

fn read_score(player: u32, row: &mut RowReader<'_>) -> Score {
    Score {
        player: PlayerId(player),
        team: read_team(row.next() as u8),
        points: row.next(),
        kills: row.next() as u32,
        bank_kills: row.next() as u32,
        deaths: row.next() as u32,
        shots: row.next() as u32,
        hits: row.next() as u32,
        held_ticks: row.next() as u16,
        outlasted: (row.next() as u8).checked_sub(1),
        ..Score::default()
    }
}

fn write_drone(drone: &Drone) -> Vec<i32> {
    let [x, y] = write_point(drone.position);
    vec![
        x,
        y,
        angle(Angle::toward(drone.heading), HEADING_SHIFT),
        drone.kind.index().into(),
        place_among(&DRONE_STATES, drone.mood),
        timer(drone.timer),
        drone.wounds.into(),
        timer(drone.slowed),
        if drone.slowed.is_running() { drone.slowed_to.0.into() } else { 0 },
    ]
}

fn read_drone(id: u32, mut row: RowReader<'_>) -> Drone {
    Drone {
        id: DroneId(id),
        position: row.point(),
        heading: row.angle(HEADING_SHIFT).direction(),
        kind: row.id(),
        mood: row.one_of(DRONE_STATES),
        timer: row.timer(),
        wounds: row.next() as u16,
        slowed: row.timer(),
        slowed_to: TimeScale(row.next() as u16),
    }
}

fn write_object(object: &ModeObject) -> Vec<i32> {
    let mut cells = [object.position, object.velocity * VELOCITY_SHARE].map(write_point).concat();
    cells.extend([
        write_point(Vec2::splat(object.radius))[0],
        object.kind.index().into(),
        write_team(object.team).into(),
        object.is_home.into(),
        object.carrier.map_or(-1, |player| player.0 as i32),
        match object.control {
            ObjectControl::Free => -1,
            ObjectControl::Contested => -2,
            ObjectControl::Held(player) => player.0 as i32,
        },
        object.progress.ticks as i32,
        object.progress.goal as i32,
    ]);
    cells
}

fn read_object(id: u32, mut row: RowReader<'_>) -> ModeObject {
    ModeObject {
        id,
        position: row.point(),
        velocity: row.point().clamp_length_max(2.0) / VELOCITY_SHARE,
        radius: read_point([row.next(), 0]).x.abs(),
        kind: row.id(),
        team: read_team(row.next() as u8),
        is_home: row.next() != 0,
        carrier: row.next().try_into().ok().map(PlayerId),
        control: match row.next() {
            -2 => ObjectControl::Contested,
            ..0 => ObjectControl::Free,
            player => ObjectControl::Held(PlayerId(player as u32)),
        },
        progress: ObjectProgress { ticks: row.next() as u32, goal: row.next() as u32 },
    }
}
