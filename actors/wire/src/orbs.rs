//! One orb, coded against its state at an earlier tick.

use bankshot_content::{CardStack, Content, Id, MAX_CARDS};
use bankshot_rules::{
    ActionKind, ActionProgress, ActiveAction, Angle, AnnouncedTurn, Deflect, MAX_MODIFIERS,
    Magazine, Orb, POSITION_STEP, StatModifier, StatModifiers, StowedMagazines, Tick, TimeScale,
    Timer, VELOCITY_STEP,
};

use crate::{
    Result,
    bits::DeltaCoder,
    narrow,
    numbers::{code_stick, code_vector, id_number, numbered_id, numbered_source, source_number},
    one_of,
};

/// How finely an orb's motion is sent, and the code orders that suit its usual surprises.
struct MotionPrecision {
    position: (f32, u32),
    velocity: (f32, u32),
}

/// Your own orb is exact, so that replaying your inputs gives what the host will get.
const EXACT: MotionPrecision =
    MotionPrecision { position: (POSITION_STEP, 6), velocity: (VELOCITY_STEP, 6) };
/// Others' are only drawn, and what they do next matters far more than a centimeter.
const ROUGH: MotionPrecision = MotionPrecision { position: (1.0 / 32.0, 2), velocity: (0.5, 2) };
/// Barrels are drawn to 128 directions.
const AIM_SHIFT: u32 = 9;
const PROGRESS: [ActionProgress; 3] =
    [ActionProgress::Pending, ActionProgress::Done, ActionProgress::Struck];

/// The time from the earlier state to this one.
#[derive(Clone, Copy)]
pub(crate) struct TimeSinceBaseline {
    pub(crate) ticks: u32,
    pub(crate) speed: TimeScale,
}

impl TimeSinceBaseline {
    pub(crate) fn new(baseline: Tick, now: Tick, speed: TimeScale) -> Self {
        Self { ticks: now.saturating_sub(baseline) as u32, speed }
    }
}

/// Whole ticks in the low bits, where a difference is cheap. Few timers have a fraction.
fn timer_number(timer: Timer) -> i64 {
    i64::from(timer.0 / Timer::PER_TICK) | i64::from(timer.0 % Timer::PER_TICK) << 24
}

fn numbered_timer(number: i64) -> Result<Timer> {
    narrow((number & 0xff_ffff) * i64::from(Timer::PER_TICK) + (number >> 24), "timer").map(Timer)
}

/// Runs an orb's timers down as `elapsed` should have, and gives how much of its own time that is.
fn age(orb: &mut Orb, elapsed: TimeSinceBaseline, content: &Content) -> Timer {
    let passed = elapsed.ticks.saturating_mul(elapsed.speed.0.into());
    let thawed = u64::from(passed.saturating_sub(orb.frozen.0));
    let own = thawed * u64::from(orb.time_scale.0) / u64::from(Timer::PER_TICK);
    let own = Timer(own.try_into().unwrap_or(u32::MAX));
    orb.action = orb.playing(content).and_then(|(playing, timeline)| playing.after(own, timeline));
    let run_down = |timer: &mut Timer, by: u32| timer.0 = timer.0.saturating_sub(by);
    for magazine in orb.stowed.0.iter_mut().flatten().map(|it| &mut it.1).chain([&mut orb.magazine])
    {
        run_down(&mut magazine.reload, own.0);
        run_down(&mut magazine.cooldown, own.0);
    }
    for timer in
        [&mut orb.buffered_fire, &mut orb.buffered_swap, &mut orb.respawn, &mut orb.protection]
    {
        run_down(timer, own.0);
    }
    for timer in orb.deflect.timers() {
        run_down(timer, own.0);
    }
    orb.modifiers.age(own);
    run_down(&mut orb.slowed, passed);
    run_down(&mut orb.frozen, passed);
    own
}

/// Turns `orb` from its earlier state into `actual`, as the client will have that.
pub(crate) fn code_orb(
    coder: &mut impl DeltaCoder,
    actual: &Orb,
    orb: &mut Orb,
    elapsed: TimeSinceBaseline,
    is_own: bool,
    content: &Content,
) -> Result<()> {
    let time = age(orb, elapsed, content);
    code_condition(coder, actual, orb)?;
    code_weapon(coder, actual, orb)?;
    if is_own {
        code_unseen(coder, actual, orb)?;
    }

    let turn = (actual.aim.0.wrapping_sub(orb.aim.0).wrapping_add(1 << (AIM_SHIFT - 1)) as i16)
        >> AIM_SHIFT;
    let [turn] = coder.group([turn.into()], [0], 3)?;
    orb.aim = Angle(orb.aim.0.wrapping_add((turn << AIM_SHIFT) as u16));
    code_movement(coder, actual, orb, elapsed)?;

    let precision = if is_own { EXACT } else { ROUGH };
    let wanted = orb.movement.direction() * orb.top_speed(content);
    let velocity = code_vector(coder, actual.velocity, wanted, precision.velocity)?;
    let drifted = orb.position + orb.velocity.midpoint(velocity) * time.seconds();
    orb.velocity = velocity;
    orb.position = code_vector(coder, actual.position, drifted, precision.position)?;
    Ok(())
}

/// The stick, and the turn that is to come.
fn code_movement(
    coder: &mut impl DeltaCoder,
    actual: &Orb,
    orb: &mut Orb,
    elapsed: TimeSinceBaseline,
) -> Result<()> {
    let ticks_to = |turn: Option<AnnouncedTurn>| turn.map_or(0, |turn| i64::from(turn.in_ticks));
    let heading = |orb: &Orb| orb.announced_turn.map_or(orb.movement, |turn| turn.movement);
    let ticks_left = (ticks_to(orb.announced_turn) - i64::from(elapsed.ticks)).max(0);
    let old_heading = heading(orb);
    let guess = if ticks_left == 0 { old_heading } else { orb.movement };
    orb.movement = code_stick(coder, actual.movement, guess, 3)?;

    let [in_ticks] = coder.group([ticks_to(actual.announced_turn)], [ticks_left], 2)?;
    orb.announced_turn = None;
    if in_ticks != 0 {
        let movement = code_stick(coder, heading(actual), old_heading, 3)?;
        orb.announced_turn = Some(AnnouncedTurn { in_ticks: narrow(in_ticks, "turn")?, movement });
    }
    Ok(())
}

/// All that seldom changes.
fn code_condition(coder: &mut impl DeltaCoder, actual: &Orb, orb: &mut Orb) -> Result<()> {
    let guessed = orb.modifiers;
    let numbers = |orb: &Orb| {
        [
            orb.health.into(),
            orb.weapon.index().into(),
            orb.shield.into(),
            orb.time_scale.0.into(),
            timer_number(orb.respawn),
            timer_number(orb.protection),
            timer_number(orb.slowed),
            timer_number(orb.frozen),
            (orb.modifiers != guessed).into(),
        ]
    };
    let [health, weapon, shield, scale, respawn, protection, slowed, frozen, has_new_modifiers] =
        coder.group(numbers(actual), numbers(orb), 0)?;
    orb.health = narrow(health, "health")?;
    orb.weapon = Id::new(narrow(weapon, "weapon")?);
    orb.shield = narrow(shield, "shield")?;
    orb.time_scale = TimeScale(narrow(scale, "time scale")?);
    orb.respawn = numbered_timer(respawn)?;
    orb.protection = numbered_timer(protection)?;
    orb.slowed = numbered_timer(slowed)?;
    orb.frozen = numbered_timer(frozen)?;
    if has_new_modifiers != 0 {
        orb.modifiers = code_modifiers(coder, actual.modifiers)?;
    }
    Ok(())
}

/// The whole list and then the cards, each up to an empty entry.
fn code_modifiers(coder: &mut impl DeltaCoder, actual: StatModifiers) -> Result<StatModifiers> {
    let mut modifiers = Vec::new();
    for index in 0..MAX_MODIFIERS {
        let entry = actual.iter().nth(index);
        let numbers =
            entry.map_or([0; 2], |it| [source_number(Some(it.source)), timer_number(it.left)]);
        let [source, left] = coder.group(numbers, [0; 2], 2)?;
        let Some(source) = numbered_source(source)? else { break };
        modifiers.push(StatModifier { source, left: numbered_timer(left)? });
    }
    let mut cards = CardStack::default();
    for index in 0..MAX_CARDS {
        let [card] = coder.group([id_number(actual.cards.iter().nth(index))], [0], 5)?;
        let Some(card) = numbered_id(card)? else { break };
        cards = cards.with(card);
    }
    let mut modifiers = StatModifiers::from_iter(modifiers);
    modifiers.cards = cards;
    Ok(modifiers)
}

/// The magazine, the deflect and the action, which everyone can see.
fn code_weapon(coder: &mut impl DeltaCoder, actual: &Orb, orb: &mut Orb) -> Result<()> {
    let guessed = (orb.deflect, orb.announced_deflect);
    let numbers = |orb: &Orb| {
        [
            orb.magazine.rounds.into(),
            timer_number(orb.magazine.reload),
            orb.launches.into(),
            orb.action.map_or(0, |playing| playing.action_kind as i64 + 1),
            ((orb.deflect, orb.announced_deflect) != guessed).into(),
        ]
    };
    let [rounds, reload, launches, action_kind, has_new_deflect] =
        coder.group(numbers(actual), numbers(orb), 1)?;
    if has_new_deflect != 0 {
        let timers = |it: Deflect| [it.window, it.recharge, it.stagger].map(timer_number);
        let [window, recharge, stagger] =
            coder.group(timers(actual.deflect), [0; 3], 5)?.map(numbered_timer);
        orb.deflect = Deflect { window: window?, recharge: recharge?, stagger: stagger? };
        let announced = |orb: &Orb| [orb.announced_deflect as i64];
        let [tick] = coder.group(announced(actual), announced(orb), 8)?;
        orb.announced_deflect = narrow(tick, "tick")?;
    }
    orb.magazine.rounds = narrow(rounds, "magazine")?;
    orb.launches = narrow(launches, "shot number")?;
    orb.magazine.reload = numbered_timer(reload)?;
    orb.action =
        (action_kind != 0).then(|| code_action(coder, actual, orb, action_kind - 1)).transpose()?;
    Ok(())
}

fn code_action(
    coder: &mut impl DeltaCoder,
    actual: &Orb,
    guess: &Orb,
    action_kind: i64,
) -> Result<ActiveAction> {
    let numbers =
        |it: ActiveAction| [timer_number(it.elapsed), it.progress as i64, it.began_moving.into()];
    let state = |orb: &Orb| orb.action.map_or([0; 3], numbers);
    let [elapsed, progress, began_moving] = coder.group(state(actual), state(guess), 1)?;
    let aim = |orb: &Orb| [orb.action.map_or(orb.aim, |playing| playing.aim).0.into()];
    let [aim] = coder.group(aim(actual), aim(guess), 12)?;
    Ok(ActiveAction {
        action_kind: one_of(&ActionKind::ALL, action_kind, "action")?,
        elapsed: numbered_timer(elapsed)?,
        progress: one_of(&PROGRESS, progress, "action")?,
        aim: Angle(narrow(aim, "aim")?),
        began_moving: began_moving != 0,
    })
}

/// What only an orb's own player needs, to predict it.
fn code_unseen(coder: &mut impl DeltaCoder, actual: &Orb, orb: &mut Orb) -> Result<()> {
    let waits =
        |orb: &Orb| [orb.magazine.cooldown, orb.buffered_fire, orb.buffered_swap].map(timer_number);
    let [cooldown, fire, swap] = coder.group(waits(actual), waits(orb), 0)?.map(numbered_timer);
    orb.magazine.cooldown = cooldown?;
    orb.buffered_fire = fire?;
    orb.buffered_swap = swap?;
    if orb.kit().is_none() {
        orb.stowed = StowedMagazines::default();
        return Ok(());
    }
    for (place, actual) in orb.stowed.0.iter_mut().zip(actual.stowed.0) {
        let numbers = |place: Option<(_, Magazine)>| {
            let Magazine { rounds, reload, cooldown } = place.unwrap_or_default().1;
            let weapon = id_number(place.map(|it| it.0));
            [weapon, rounds.into(), timer_number(reload), timer_number(cooldown)]
        };
        let [weapon, rounds, reload, cooldown] =
            coder.group(numbers(actual), numbers(*place), 1)?;
        let magazine = Magazine {
            rounds: narrow(rounds, "magazine")?,
            reload: numbered_timer(reload)?,
            cooldown: numbered_timer(cooldown)?,
        };
        *place = numbered_id(weapon)?.map(|weapon| (weapon, magazine));
    }
    Ok(())
}
