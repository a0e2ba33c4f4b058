//! A bot's job between the portals: to attack theirs, or to defend its own.

use fastrand::Rng;

use super::Sight;
use crate::{Field, Orb, Team, Zone};

/// Defenders keep to their portal, a little in front of it and up to this many meters around it.
/// They are too slow to catch an attacker who has got past.
const GUARD_LINE: f32 = 0.03;
const GUARD_MARGIN: f32 = 1.1;
/// A bot that is less far along than this turns to whoever is nearest its portal.
const ALARM_LINE: f32 = 0.4;
/// An attacker heads for its lane until it is this far along.
const LANE_END: f32 = 0.42;

/// Where a bot belongs, if not where the fight is. `lane` is how far to the side an attacker crosses
/// the middle, from −1 to 1.
pub(super) fn objective(sight: &Sight<'_>, lane: f32) -> Option<Zone> {
    let Sight { me, stage, .. } = sight;
    let Some((field, team)) = stage.rule.field(stage).zip(me.team) else {
        return stage.rule.objective(stage);
    };
    if defends(sight, team) {
        let radius = field.portal(team).radius + GUARD_MARGIN;
        return Some(Zone { center: field.point_at(team, GUARD_LINE), radius });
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

/// Half of a team does. The odd one out defends too, unless the team is behind. They are its first
/// bots, since people go where they like.
fn defends(sight: &Sight<'_>, team: Team) -> bool {
    let members = sight.now.room.seated().filter(|member| member.team == Some(team));
    let points = sight.now.board.team_points;
    let (size, is_behind) =
        (members.clone().count(), points[team.index()] < points[team.other().index()]);
    let defenders = if is_behind || size == 1 { size / 2 } else { size.div_ceil(2) };
    let bots = members.filter(|member| member.bot.is_some());
    bots.take(defenders).any(|bot| bot.id == sight.me.player)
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
