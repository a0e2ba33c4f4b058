//! A mode's objects, coded against their state at an earlier tick.

use bankshot_content::Id;
use bankshot_rules::{
    MAX_OBJECTS, ModeObject, ObjectControl, ObjectProgress, POSITION_STEP, PlayerId, TICK_SECONDS,
    VELOCITY_STEP, World,
};

use crate::{
    Result,
    bits::DeltaCoder,
    narrow,
    numbers::{code_vector, numbered_team, team_number},
    orbs::TimeSinceBaseline,
    require,
};

/// In meters. No content gives a larger one.
const MAX_RADIUS: f32 = 100.0;

/// Turns `world`'s objects from their earlier state into the `count` that are in `actual`.
pub(crate) fn code_objects(
    coder: &mut impl DeltaCoder,
    actual: &[ModeObject],
    world: &mut World,
    count: i64,
    elapsed: TimeSinceBaseline,
) -> Result<()> {
    require((0..=MAX_OBJECTS as i64).contains(&count), "number of objects")?;
    world.objects.resize(count as usize, ModeObject::default());
    // A hill or a portal mostly stays as it is.
    if count == 0 || coder.group([(actual != world.objects).into()], [0], 0)? == [0] {
        return Ok(());
    }
    for (index, object) in world.objects.iter_mut().enumerate() {
        let actual = actual.get(index).copied().unwrap_or_default();
        code_identity(coder, &actual, object)?;
        code_state(coder, &actual, object, elapsed)?;
        match world.orbs.iter().find(|orb| Some(orb.player) == object.carrier) {
            Some(carrier) => object.position = carrier.position,
            None => {
                let velocity =
                    code_vector(coder, actual.velocity, object.velocity, (VELOCITY_STEP, 4))?;
                let seconds = elapsed.ticks as f32 * TICK_SECONDS * elapsed.speed.factor();
                let rolled = object.position + object.velocity.midpoint(velocity) * seconds;
                object.position = code_vector(coder, actual.position, rolled, (POSITION_STEP, 4))?;
                object.velocity = velocity;
            }
        }
    }
    Ok(())
}

fn code_identity(
    coder: &mut impl DeltaCoder,
    actual: &ModeObject,
    object: &mut ModeObject,
) -> Result<()> {
    let numbers = |it: &ModeObject| {
        [it.id.into(), it.kind.index().into(), team_number(it.team), it.radius.to_bits().into()]
    };
    let [id, kind, team, radius] = coder.group(numbers(actual), numbers(object), 0)?;
    object.id = narrow(id, "object")?;
    object.kind = Id::new(narrow(kind, "object")?);
    object.team = numbered_team(team);
    object.radius = f32::from_bits(narrow(radius, "radius")?);
    require((0.0..=MAX_RADIUS).contains(&object.radius), "radius")
}

fn code_state(
    coder: &mut impl DeltaCoder,
    actual: &ModeObject,
    object: &mut ModeObject,
    elapsed: TimeSinceBaseline,
) -> Result<()> {
    let numbers = |it: &ModeObject| {
        let control = match it.control {
            ObjectControl::Free => -1,
            ObjectControl::Contested => -2,
            ObjectControl::Held(player) => player.0.into(),
        };
        let carrier = it.carrier.map_or(-1, |player| player.0.into());
        [it.is_home.into(), carrier, control, it.progress.goal.into(), it.progress.ticks.into()]
    };
    if object.progress.ticks > 0 {
        object.progress.ticks = object.progress.ticks.saturating_add(elapsed.ticks);
    }
    let [is_home, carrier, control, goal, ticks] =
        coder.group(numbers(actual), numbers(object), 0)?;
    object.is_home = is_home != 0;
    object.carrier = carrier.try_into().ok().map(PlayerId);
    object.control = match control {
        -1 => ObjectControl::Free,
        -2 => ObjectControl::Contested,
        player => ObjectControl::Held(PlayerId(narrow(player, "player")?)),
    };
    object.progress =
        ObjectProgress { ticks: narrow(ticks, "timer")?, goal: narrow(goal, "timer")? };
    Ok(())
}
