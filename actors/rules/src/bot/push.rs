//! Knocking a solid object toward a point, with the orb and with shots.

use bankshot_content::WeaponKind;
use fastrand::Rng;
use glam::Vec2;

use super::{
    BotView,
    aim::{is_loaded, trigger},
    turner::{AimTurner, slip},
};
use crate::{Angle, Input, ModeObject, MoveStick, TICK_SECONDS, ThrowDistance};

/// How many waypoints ahead it looks for one that the object can roll straight to.
const LOOKAHEAD: usize = 16;
/// The longest that it follows the object's course ahead, in seconds.
const MAX_LEAD_SECONDS: f32 = 0.6;
/// The cosines of how far off the line it may be, to run into the object and to shoot at it.
const RAM_COSINE: f32 = 0.8;
const SHOT_COSINE: f32 = 0.45;
/// The gap that it keeps to the object while it gets behind it, in meters.
const CLEARANCE: f32 = 0.7;
/// Each meter a second of sideways drift turns the push against it by this share.
const DRIFT_CORRECTION: f32 = 0.07;
/// It shoots from no farther off than this many meters.
const SHOT_RANGE: f32 = 11.0;
/// How far off, in meters at the object, the barrel may be when the trigger is pulled.
const TOLERANCE: f32 = 0.2;

/// Where to go and where to aim, for one tick.
pub(super) struct PushPlan {
    pub(super) stand_at: Vec2,
    aim_at: Vec2,
    has_shot: bool,
}

#[derive(Debug, Default)]
pub(super) struct ObjectPusher {
    /// Where the object has to go next.
    waypoint: Option<Vec2>,
    /// The next shot's slip of the hand, in radians.
    error: f32,
}

impl ObjectPusher {
    pub(super) fn plan(
        &mut self,
        view: &BotView<'_>,
        object: ModeObject,
        toward: Vec2,
    ) -> PushPlan {
        let BotView { me, stage, noticed, .. } = view;
        if view.thinks || self.waypoint.is_none() {
            self.waypoint = Some(next_waypoint(view, &object, toward));
        }
        // It sees where the object is, but a change of course takes a reaction time to sink in.
        let seen = noticed.objects.iter().find(|then| then.kind == object.kind);
        let velocity = object.velocity.lerp(seen.map_or(Vec2::ZERO, |then| then.velocity), 0.5);
        let way = (self.waypoint.unwrap_or(toward) - object.position).normalize_or(Vec2::X);
        let way = (way - velocity.reject_from_normalized(way) * DRIFT_CORRECTION).normalize_or(way);
        let distance = me.position.distance(object.position);
        let met_at = |speed: f32| {
            let seconds = (distance / speed.max(1.0) + 2.0 * TICK_SECONDS).min(MAX_LEAD_SECONDS);
            let offset = velocity * seconds;
            stage.arena.slide(object.position, offset, object.radius, &mut offset.clone())
        };
        let is_behind = |center: Vec2| (center - me.position).normalize_or_zero().dot(way);

        let center = met_at(2.0 * me.top_speed(&stage.content));
        let gap = object.radius + view.orb_radius() + CLEARANCE;
        let side = way.perp() * way.perp().dot(me.position - center).signum();
        let spot = match is_behind(center) {
            RAM_COSINE.. => center - way * 0.5 * object.radius,
            0.0.. => center - way * gap,
            _ => center - way * 0.5 * gap + side * gap,
        };
        // Against a wall there is no room behind it. Running into it there frees it.
        let fitted = stage.arena.settle(spot, view.orb_radius(), |_| ());

        let weapon = view.weapon();
        let range = match &weapon.kind {
            WeaponKind::Melee(melee) => melee.slash.reach + object.radius,
            WeaponKind::Throwable(throwable) => throwable.range,
            _ => SHOT_RANGE,
        };
        let center = if weapon.kind.flies() { met_at(weapon.speed) } else { object.position };
        let aim_at = center - way * (object.radius + weapon.radius);
        let has_shot = !object.is_home
            && distance < range
            && is_behind(aim_at) > SHOT_COSINE
            && stage.arena.is_clear_for_shot(me.position, aim_at, weapon.radius);
        PushPlan { stand_at: fitted.unwrap_or(center), aim_at, has_shot }
    }

    /// The aim and the buttons, for a bot whose stick is at `movement`.
    pub(super) fn shoot(
        &mut self,
        view: &BotView<'_>,
        plan: &PushPlan,
        turner: &mut AimTurner,
        movement: MoveStick,
        rng: &mut Rng,
    ) -> Input {
        let offset = plan.aim_at - view.me.position;
        let wanted = Angle::toward(offset).turned(self.error);
        let aim = turner.turn(wanted, view);
        let is_lined_up = aim.turn_to(wanted).abs() * offset.length() < TOLERANCE;
        let fires = plan.has_shot && is_lined_up && is_loaded(view) && turner.is_rested(view);
        if fires {
            turner.rest(view, rng);
            self.error = slip(view, rng);
        }
        let reach = ThrowDistance::from_meters(offset.length());
        Input { movement, aim, reach, ..trigger(view, fires) }
    }
}

/// The farthest point on the object's way that it can roll straight to.
fn next_waypoint(view: &BotView<'_>, object: &ModeObject, toward: Vec2) -> Vec2 {
    let arena = &view.stage.arena;
    let goal = arena.open_spots_near(toward, object.radius).next().unwrap_or(toward);
    let is_clear = |point: &Vec2| arena.is_clear(object.position, *point, 0.8 * object.radius);
    if is_clear(&goal) {
        return toward;
    }
    let route = view.stage.object_route(object.position, goal).unwrap_or_default();
    let farthest = route.iter().take(LOOKAHEAD).copied().rfind(is_clear);
    farthest.or(route.first().copied()).unwrap_or(toward)
}
