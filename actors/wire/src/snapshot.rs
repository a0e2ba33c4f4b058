//! The orbs and the board of one tick, coded against an earlier tick that the client has.
//!
//! Every value is sent as its difference from a guess: a timer should have run down, a velocity
//! should match the stick, a position should have followed the velocity. Most guesses are right.

use bankshot_content::{Content, Id};
use bankshot_rules::{
    Angle, Board, Boosted, Magazine, Orb, POSITION_STEP, PerSlot, PlayerId, Room, Score, Stick,
    TICK_SECONDS, Tick, TimeScale, Timer, VELOCITY_STEP,
};
use glam::Vec2;

use crate::{
    Malformed,
    bits::Coder,
    facts::{item_number, numbered_item, place},
    narrow,
};

/// How finely an orb's motion is sent, and the code orders that suit its usual surprises.
struct Precision {
    position: (f32, u32),
    velocity: (f32, u32),
}

/// Your own orb is exact, so that replaying your inputs gives what the host will get.
const EXACT: Precision = Precision { position: (POSITION_STEP, 6), velocity: (VELOCITY_STEP, 6) };
/// Others' are only drawn, and what they do next matters far more than a centimeter.
const ROUGH: Precision = Precision { position: (1.0 / 32.0, 2), velocity: (0.5, 2) };
/// Barrels are drawn to 128 directions.
const AIM_SHIFT: u32 = 9;

/// The people on one connection, whose orbs are its own.
pub(crate) type Viewers = PerSlot<Option<PlayerId>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub tick: Tick,
    pub orbs: Vec<Orb>,
    pub board: Board,
}

impl Snapshot {
    /// What a keyframe is coded against: the room's seats, with nothing in them.
    pub(crate) fn blank(tick: Tick, room: &Room) -> Self {
        let orbs: Vec<_> = room.seated().map(|member| Orb::new(member.id, member.team)).collect();
        let score = |orb: &Orb| Score { player: orb.player, team: orb.team, ..Score::default() };
        Self {
            tick,
            board: Board { scores: orbs.iter().map(score).collect(), ..Board::default() },
            orbs,
        }
    }

    /// Codes the state at `tick` against `self`, and gives it as the client has it afterwards.
    /// A reader's `orbs` and `board` are ignored.
    pub(crate) fn code_next(
        &self,
        coder: &mut impl Coder,
        (tick, orbs, board): (Tick, &[Orb], &Board),
        viewers: Viewers,
        content: &Content,
    ) -> Result<Self, Malformed> {
        let ticks = tick.saturating_sub(self.tick) as u32;
        let orb = |(seat, base): (usize, &Orb)| {
            code_orb(
                coder,
                orbs.get(seat).unwrap_or(base),
                base,
                ticks,
                viewers.slot_of(&base.player).is_some(),
                content,
            )
        };
        let orbs = self.orbs.iter().enumerate().map(orb).collect::<Result<_, _>>()?;
        Ok(Self { tick, orbs, board: code_board(coder, board, &self.board)? })
    }
}

/// Whole ticks in the low bits, where a difference is cheap. Few timers have a fraction.
fn timer_number(timer: Timer) -> i64 {
    i64::from(timer.0 / Timer::PER_TICK) | i64::from(timer.0 % Timer::PER_TICK) << 24
}

fn numbered_timer(number: i64) -> Result<Timer, Malformed> {
    narrow((number & 0xff_ffff) * i64::from(Timer::PER_TICK) + (number >> 24), "timer").map(Timer)
}

/// What `base`'s timers should read `ticks` later.
fn aged(base: &Orb, ticks: u32) -> Orb {
    let age = |timer: Timer| {
        Timer(timer.0.saturating_sub(ticks.saturating_mul(base.time_scale.0.into())))
    };
    let Magazine { rounds, reload, cooldown } = base.magazine;
    Orb {
        magazine: Magazine { rounds, reload: age(reload), cooldown: age(cooldown) },
        buffered_fire: age(base.buffered_fire),
        respawn: age(base.respawn),
        protection: age(base.protection),
        speed_boost: Boosted { left: age(base.speed_boost.left), ..base.speed_boost },
        bounce_boost: Boosted { left: age(base.bounce_boost.left), ..base.bounce_boost },
        ..*base
    }
}

fn code_orb(
    coder: &mut impl Coder,
    actual: &Orb,
    base: &Orb,
    ticks: u32,
    is_own: bool,
    content: &Content,
) -> Result<Orb, Malformed> {
    let mut orb = aged(base, ticks);
    code_condition(coder, actual, &mut orb)?;

    let magazine = |orb: &Orb| {
        [orb.magazine.rounds.into(), timer_number(orb.magazine.reload), orb.launches.into()]
    };
    let [rounds, reload, launches] = coder.group(magazine(actual), magazine(&orb), 1)?;
    (orb.magazine.rounds, orb.launches) =
        (narrow(rounds, "magazine")?, narrow(launches, "shot number")?);
    orb.magazine.reload = numbered_timer(reload)?;
    if is_own {
        let trigger = |orb: &Orb| [orb.magazine.cooldown, orb.buffered_fire].map(timer_number);
        let [cooldown, buffered] = coder.group(trigger(actual), trigger(&orb), 0)?;
        (orb.magazine.cooldown, orb.buffered_fire) =
            (numbered_timer(cooldown)?, numbered_timer(buffered)?);
    }

    let turn = (actual.aim.0.wrapping_sub(orb.aim.0).wrapping_add(1 << (AIM_SHIFT - 1)) as i16)
        >> AIM_SHIFT;
    let [turn] = coder.group([turn.into()], [0], 3)?;
    orb.aim = Angle(orb.aim.0.wrapping_add((turn << AIM_SHIFT) as u16));
    let stick = |orb: &Orb| [orb.movement.x.into(), orb.movement.y.into()];
    let [x, y] = coder.group(stick(actual), stick(&orb), 3)?;
    orb.movement = Stick { x: narrow(x, "stick")?, y: narrow(y, "stick")? };

    let precision = if is_own { EXACT } else { ROUGH };
    let wanted = orb.movement.direction() * orb.top_speed(content);
    orb.velocity = code_vector(coder, actual.velocity, wanted, precision.velocity)?;
    let drift = base.velocity.midpoint(orb.velocity) * ticks as f32 * TICK_SECONDS;
    orb.position = code_vector(coder, actual.position, base.position + drift, precision.position)?;
    Ok(orb)
}

/// All that seldom changes.
fn code_condition(coder: &mut impl Coder, actual: &Orb, orb: &mut Orb) -> Result<(), Malformed> {
    let numbers = |orb: &Orb| {
        [
            orb.health.into(),
            orb.weapon.index().into(),
            orb.shield.into(),
            orb.time_scale.0.into(),
            timer_number(orb.respawn),
            timer_number(orb.protection),
            orb.speed_boost.power_up.index().into(),
            timer_number(orb.speed_boost.left),
            orb.bounce_boost.power_up.index().into(),
            timer_number(orb.bounce_boost.left),
        ]
    };
    let [
        health,
        weapon,
        shield,
        scale,
        respawn,
        protection,
        speed,
        speed_left,
        bounce,
        bounce_left,
    ] = coder.group(numbers(actual), numbers(orb), 0)?;
    let boosted = |power_up, left| {
        Ok::<_, Malformed>(Boosted {
            power_up: Id::new(narrow(power_up, "power-up")?),
            left: numbered_timer(left)?,
        })
    };
    *orb = Orb {
        health: narrow(health, "health")?,
        weapon: Id::new(narrow(weapon, "weapon")?),
        shield: narrow(shield, "shield")?,
        time_scale: TimeScale(narrow(scale, "time scale")?),
        respawn: numbered_timer(respawn)?,
        protection: numbered_timer(protection)?,
        speed_boost: boosted(speed, speed_left)?,
        bounce_boost: boosted(bounce, bounce_left)?,
        ..*orb
    };
    Ok(())
}

fn code_vector(
    coder: &mut impl Coder,
    actual: Vec2,
    guess: Vec2,
    (step, order): (f32, u32),
) -> Result<Vec2, Malformed> {
    let steps = |vector: Vec2| (vector / step).round().to_array().map(|steps| steps as i64);
    place(coder.group(steps(actual), steps(guess), order)?, step)
}

fn code_board(coder: &mut impl Coder, actual: &Board, base: &Board) -> Result<Board, Malformed> {
    let score = |(seat, base): (usize, &Score)| {
        code_score(coder, actual.scores.get(seat).unwrap_or(base), base)
    };
    let scores = base.scores.iter().enumerate().map(score).collect::<Result<_, _>>()?;

    let totals = |board: &Board| {
        [board.team_points[0].into(), board.team_points[1].into(), board.pickups.len() as i64]
    };
    let [first, second, spots] = coder.group(totals(actual), totals(base), 0)?;
    let pickup = |spot: u8| {
        let number =
            |board: &Board| [item_number(board.pickups.get(usize::from(spot)).copied().flatten())];
        numbered_item(coder.group(number(actual), number(base), 2)?[0])
    };
    let pickups = (0..narrow(spots, "number of pickups")?).map(pickup).collect::<Result<_, _>>()?;
    Ok(Board {
        scores,
        team_points: [narrow(first, "points")?, narrow(second, "points")?],
        pickups,
    })
}

fn code_score(coder: &mut impl Coder, actual: &Score, base: &Score) -> Result<Score, Malformed> {
    let numbers = |score: &Score| {
        let Score { points, kills, bank_kills, deaths, shots, hits, hill_ticks, outlasted, .. } =
            *score;
        let outlasted = outlasted.map_or(-1, i64::from);
        [
            points.into(),
            kills.into(),
            bank_kills.into(),
            deaths.into(),
            shots.into(),
            hits.into(),
            hill_ticks.into(),
            outlasted,
        ]
    };
    let [points, kills, bank_kills, deaths, shots, hits, hill_ticks, outlasted] =
        coder.group(numbers(actual), numbers(base), 0)?;
    Ok(Score {
        points: narrow(points, "points")?,
        kills: narrow(kills, "score")?,
        bank_kills: narrow(bank_kills, "score")?,
        deaths: narrow(deaths, "score")?,
        shots: narrow(shots, "score")?,
        hits: narrow(hits, "score")?,
        hill_ticks: narrow(hill_ticks, "score")?,
        outlasted: outlasted.try_into().ok(),
        ..*base
    })
}
