//! Which weapon a bot holds, and how it swings a blade and lobs a bomb.

use bankshot_content::{ControlLocks, Id, MeleeSwing, ThrowableWeapon, Weapon, WeaponKind};
use fastrand::Rng;
use glam::Vec2;

use super::{
    BOT_ANSWER_TICKS, BotView,
    aim::{OrbShooter, trigger},
    dodge,
    turner::{AimTurner, slip},
};
use crate::{ActionKind, Angle, Input, MoveStick, Orb, TICK_SECONDS, ThrowDistance, Tick};

/// Within this many meters a blade beats anything else.
const CLOSE_QUARTERS: f32 = 4.5;
/// With one life, a cautious bot keeps this many times as far away.
const ONE_LIFE_RANGE: f32 = 1.5;
/// How far off, in radians, the aim may be for a throw.
const THROW_TOLERANCE: f32 = 0.08;
/// It turns to face a shot that is this many seconds from its blade.
const GUARD_SECONDS: f32 = 0.45;

#[derive(Debug, Default)]
pub(super) struct WeaponHandler {
    pub(super) turner: AimTurner,
    orb_shooter: OrbShooter,
    wanted: Option<Id<Weapon>>,
    /// Until then its last press of Swap has yet to show.
    swapping_until: Tick,
    /// This throw's slip of the hand, in radians.
    throw_error: f32,
}

impl WeaponHandler {
    /// The aim and the buttons, for a bot whose stick is at `movement`.
    pub(super) fn wield(
        &mut self,
        view: &BotView<'_>,
        target: Option<Orb>,
        movement: MoveStick,
        rng: &mut Rng,
    ) -> Input {
        let mut input = Input::default();
        let swap_pressed = target.is_some_and(|target| self.swaps_for(view, &target));
        match (&view.weapon().kind, target) {
            (_, None) => {
                let course = movement.direction();
                let is_moving = course.length() > 0.5;
                let ahead = if is_moving { Angle::toward(course) } else { self.turner.aim(view) };
                self.turner.turn(ahead, view);
                self.orb_shooter.drop_plan();
                input.cancel = view.me.charge(&view.stage.content).is_some();
            }
            (WeaponKind::Firearm | WeaponKind::Charged(_), Some(target)) => {
                input = trigger(view, self.orb_shooter.shoot(view, target, &mut self.turner, rng));
            }
            (WeaponKind::Melee(melee), Some(target)) => {
                let swing = ActionKind::of(view.weapon(), movement, self.turner.aim(view))
                    .and_then(|action_kind| action_kind.swing(view.weapon()))
                    .unwrap_or(&melee.slash);
                let parries = if melee.parries { self.parry(view, swing) } else { None };
                input.fire_pressed =
                    parries.unwrap_or_else(|| self.fence(view, swing, &target, rng));
            }
            (WeaponKind::Throwable(throwable), Some(target)) => {
                (input.reach, input.fire_pressed) = self.lob(view, throwable, &target, rng);
            }
        }
        Input { movement, aim: self.turner.aim(view), swap_pressed, ..input }
    }

    /// Whether to press Swap, on the way to the weapon that suits `target`.
    pub(super) fn swaps_for(&mut self, view: &BotView<'_>, target: &Orb) -> bool {
        if view.thinks {
            self.wanted = best_weapon(view, target);
        }
        let BotView { me, stage, now, .. } = view;
        let is_carried = |weapon: &Id<Weapon>| me.inventory(&stage.content).contains(weapon);
        let presses = self.wanted.filter(is_carried).is_some_and(|wanted| wanted != me.weapon)
            && now.tick >= self.swapping_until
            && !me.locks(&stage.content).holds(ControlLocks::SWAP);
        if presses {
            self.swapping_until = now.tick + BOT_ANSWER_TICKS + 1;
        }
        presses
    }

    /// Faces a shot that is about to arrive, if there is one, and tells whether to swing at it now.
    fn parry(&mut self, view: &BotView<'_>, swing: &MeleeSwing) -> Option<bool> {
        let (seconds, from) =
            dodge::soonest(view, swing.reach).filter(|it| it.0 < GUARD_SECONDS)?;
        let wanted = Angle::toward(from);
        let is_covered = covers(swing, self.turner.turn(wanted, view), wanted);
        let lead = (swing.action.wind_up + swing.action.active / 2) as f32 * TICK_SECONDS;
        Some(is_covered && seconds <= lead && view.me.can_fire(&view.stage.content))
    }

    fn fence(
        &mut self,
        view: &BotView<'_>,
        swing: &MeleeSwing,
        target: &Orb,
        rng: &mut Rng,
    ) -> bool {
        let BotView { me, stage, skill, .. } = view;
        let wind_up = swing.action.wind_up as f32 * TICK_SECONDS;
        let offset =
            target.position - me.position + (target.velocity * skill.lead - me.velocity) * wind_up;
        let wanted = Angle::toward(offset);
        let dash = swing.action.dash.max(0.0) * swing.action.active as f32 * TICK_SECONDS;
        let swings = covers(swing, self.turner.turn(wanted, view), wanted)
            && offset.length() < swing.reach + dash * 0.7
            && target.can_be_hit()
            && self.turner.is_rested(view)
            && me.can_fire(&stage.content)
            && stage.arena.sees(me.position, target.position);
        if swings {
            self.turner.rest(view, rng);
        }
        swings
    }

    fn lob(
        &mut self,
        view: &BotView<'_>,
        throwable: &ThrowableWeapon,
        target: &Orb,
        rng: &mut Rng,
    ) -> (ThrowDistance, bool) {
        let BotView { me, stage, skill, .. } = view;
        // Nobody keeps a course for a whole fuse.
        let lead = throwable.fuse_ticks as f32 * TICK_SECONDS * skill.lead / 2.0;
        let offset = target.position + target.velocity * lead - me.position;
        let wanted = Angle::toward(offset).turned(self.throw_error);
        let throws = self.turner.turn(wanted, view).turn_to(wanted).abs() < THROW_TOLERANCE
            && suits_a_throw(throwable, offset)
            && self.turner.is_rested(view)
            && me.can_fire(&stage.content);
        if throws {
            self.turner.rest(view, rng);
            self.throw_error = slip(view, rng);
        }
        (ThrowDistance::from_meters(offset.length().max(throwable.blast_radius)), throws)
    }
}

fn covers(swing: &MeleeSwing, aim: Angle, wanted: Angle) -> bool {
    aim.turn_to(wanted).abs() < swing.arc_degrees.to_radians() / 3.0
}

/// Near enough to be caught in the blast, and far enough for the thrower not to be.
fn suits_a_throw(throwable: &ThrowableWeapon, offset: Vec2) -> bool {
    let farthest = throwable.range + throwable.blast_radius / 3.0;
    (throwable.blast_radius.min(throwable.range / 2.0)..farthest).contains(&offset.length())
}

/// The weapon of its inventory that suits the moment. It keeps what it holds unless another is
/// clearly better.
fn best_weapon(view: &BotView<'_>, target: &Orb) -> Option<Id<Weapon>> {
    let BotView { me, stage, .. } = view;
    let (content, offset) = (&stage.content, target.position - me.position);
    let is_close = offset.length() < CLOSE_QUARTERS;
    let is_hidden = !stage.arena.sees(me.position, target.position);
    let worth = |id: Id<Weapon>| {
        let (weapon, magazine) = (&me.stats_of(id, content), me.magazine_of(id, content));
        let worth = match &weapon.kind {
            _ if magazine.is_empty(weapon) && magazine.reload.seconds() > 0.6 => 0,
            WeaponKind::Melee(_) if is_close && !is_hidden => 9,
            WeaponKind::Melee(_) => 3,
            WeaponKind::Throwable(throwable) if !suits_a_throw(throwable, offset) => 1,
            // It is worth the time only when nothing else could be fired anyway.
            WeaponKind::Throwable(_) if weapon.damage == 0 && !is_hidden => 2,
            WeaponKind::Throwable(_) if is_hidden || magazine.rounds == weapon.rounds => 8,
            WeaponKind::Throwable(_) => 4,
            _ if weapon.pellets > 1 && is_close => 8,
            _ if weapon.pellets > 1 => 4,
            _ => 6,
        };
        worth + i32::from(id == me.weapon)
    };
    me.inventory(content).iter().copied().max_by_key(|&id| (worth(id), id == me.weapon))
}

/// How far from its target a bot likes to be with the weapon in its hand.
pub(super) fn fighting_range(view: &BotView<'_>) -> f32 {
    let weapon = view.weapon();
    match &weapon.kind {
        WeaponKind::Melee(melee) => melee.slash.reach * 0.7,
        WeaponKind::Throwable(throwable) => throwable.range.midpoint(throwable.blast_radius),
        WeaponKind::Firearm | WeaponKind::Charged(_) => {
            let reach = weapon.speed * weapon.life_ticks as f32 * TICK_SECONDS;
            let clear_of_burst = weapon.behaviors.burst.map_or(0.0, |burst| 2.0 * burst.radius);
            let has_one_life = view.skill.is_cautious && !view.stage.spec.respawns;
            let liked = view.skill.range * if has_one_life { ONE_LIFE_RANGE } else { 1.0 };
            liked.min(reach / 5.0).max(clear_of_burst).max(2.0)
        }
    }
}
