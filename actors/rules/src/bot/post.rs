//! A bot's job between the portals: to attack theirs, or to defend its own.

use fastrand::Rng;

use super::Sight;
use crate::{Field, Orb, Team, Zone};

/// Defenders wait this far along the way to the other portal, within this many meters.
const GUARD_LINE: f32 = 0.17;
const GUARD_RADIUS: f32 = 4.0;
/// They go for any opponent who is less far along than this.
const ALARM_LINE: f32 = 0.4;
/// An attacker heads for its lane until it is this far along.
const LANE_END: f32 = 0.42;

/// Where a bot belongs. With `None` it goes where the fight is. `lane` is how far to the side an
/// attacker crosses the middle, from −1 to 1.
pub(super) fn objective(sight: &Sight<'_>, lane: f32) -> Option<Zone> {
    let Sight { me, stage, now, .. } = sight;
    let Some((field, team)) = stage.rule.field(stage).zip(me.team) else {
        return stage.rule.objective(stage);
    };
    if defends(sight) {
        let is_intruder = |orb: &Orb| {
            orb.is_alive() && orb.team != me.team && field.advance(team, orb.position) < ALARM_LINE
        };
        let post = Zone { center: field.point_at(team, GUARD_LINE), radius: GUARD_RADIUS };
        return (!now.orbs.iter().any(is_intruder)).then_some(post);
    }
    let crossing = (field.advance(team, me.position) < LANE_END)
        .then(|| crossing(sight, field, team, lane))
        .flatten();
    crossing.or(Some(field.portal(team.other())))
}

pub(super) fn draw_lane(rng: &mut Rng) -> f32 {
    rng.f32() * 2.0 - 1.0
}

/// Open floor on the middle line, so that attackers do not all run down one path.
fn crossing(sight: &Sight<'_>, field: &Field, team: Team, lane: f32) -> Option<Zone> {
    let (arena, middle) = (&sight.stage.arena, field.point_at(team, 0.5));
    let across = (field.point_at(team, 1.0) - middle).normalize_or_zero().perp();
    let center = middle + across * lane * 0.4 * arena.size().min_element();
    arena.fits(center, 2.0 * sight.orb_radius()).then_some(Zone { center, radius: 0.5 })
}

/// About a third of a team does: two of five. They are its first bots, since people go where they like.
fn defends(sight: &Sight<'_>) -> bool {
    let team = sight.now.room.seated().filter(|member| member.team == sight.me.team);
    let (people, bots): (Vec<_>, Vec<_>) = team.partition(|member| member.bot.is_none());
    let defenders = (people.len() + bots.len() + 1) / 3;
    bots.iter().take(defenders).any(|bot| bot.id == sight.me.player)
}

/// How many meters nearer an opponent counts as, for being close to the bot's own portal.
pub(super) fn urgency(sight: &Sight<'_>, opponent: &Orb) -> f32 {
    let Some((field, team)) = sight.stage.rule.field(sight.stage).zip(sight.me.team) else {
        return 0.0;
    };
    let portal = field.portal(team);
    let is_home = field.advance(team, sight.me.position) < ALARM_LINE;
    if is_home {
        (5.0 * portal.radius - portal.center.distance(opponent.position)).max(0.0)
    } else {
        0.0
    }
}
