//! A bot's way with a gun or a bow.

use bankshot_content::WeaponKind;
use fastrand::Rng;

use super::{
    BotView,
    search::{AimSearch, AimSolution},
    turner::{AimTurner, slip},
};
use crate::{Angle, Input, Orb, PlayerId};

const FULL_DRAW: f32 = 0.95;
/// How far off, in meters at the target, the barrel may be when the trigger is pulled.
const TOLERANCE: f32 = 0.25;
/// A bank shot that is longer than this many seconds of flight is not worth a round.
const LONGEST_BANK_SECONDS: f32 = 1.25;
/// A bot that wants a bank shot looks this many times before it settles for a straight one.
const BANK_SEARCHES: u8 = 3;
/// So close, in meters, nobody bothers with a wall.
const POINT_BLANK: f32 = 2.5;
const MAX_GLANCE: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
struct ShotPlan {
    target: PlayerId,
    solution: AimSolution,
    /// This shot's slip of the hand, in radians.
    error: f32,
}

#[derive(Debug, Default)]
pub(super) struct OrbShooter {
    plan: Option<ShotPlan>,
    /// How many more searches it holds out for a bank shot. Drawn once for each shot.
    bank_searches: Option<u8>,
    /// How far to the side it aims at a brick, in radians.
    glance: f32,
}

impl OrbShooter {
    /// Turns the wrist, and tells whether to shoot. It looks for a new shot only when it thinks.
    pub(super) fn shoot(
        &mut self,
        view: &BotView<'_>,
        target: Orb,
        turner: &mut AimTurner,
        rng: &mut Rng,
    ) -> bool {
        let aim = turner.aim(view);
        let search = AimSearch::new(view, target);
        self.plan = (self.plan.filter(|plan| plan.target == target.player))
            .and_then(|plan| Some(ShotPlan { solution: search.refine(plan.solution)?, ..plan }));
        let distance = view.me.position.distance(target.position);
        let is_point_blank = distance < POINT_BLANK && !view.weapon().behaviors.banks_only;
        if view.thinks && (self.plan.is_none() || is_point_blank) {
            self.plan = self.choose(&search, view, aim, distance, rng).map(|solution| ShotPlan {
                target: target.player,
                solution,
                error: slip(view, rng),
            });
        }
        let Some(ShotPlan { solution, error, .. }) = self.plan else {
            return self.break_through(view, target, turner, rng);
        };

        let wanted = solution.aim.turned(error);
        let aim = turner.turn(wanted, view);
        let is_lined_up = aim.turn_to(wanted).abs() * solution.length < TOLERANCE;
        // Firing would give up what is left of its own protection.
        let is_in_the_fight = target.can_be_hit() && view.me.can_be_hit();
        if !(is_lined_up && is_loaded(view) && turner.is_rested(view) && is_in_the_fight) {
            return false;
        }
        self.plan = None;
        let fires = search.is_safe(aim);
        if fires {
            turner.rest(view, rng);
            self.bank_searches = None;
        }
        fires
    }

    /// With no shot at the target, it faces that, and fires at any brick that is in the way.
    fn break_through(
        &mut self,
        view: &BotView<'_>,
        target: Orb,
        turner: &mut AimTurner,
        rng: &mut Rng,
    ) -> bool {
        let (me, arena) = (view.me.position, &view.stage.arena);
        let (toward, distance) =
            (Angle::toward(target.position - me), me.distance(target.position));
        let meets_brick = |aim: Angle| arena.brick_ahead(me, aim.direction(), distance).is_some();
        if !(arena.has_bricks() && meets_brick(toward)) {
            turner.turn(toward, view);
            return false;
        }
        // Straight on, the shot would come right back.
        if view.thinks {
            self.glance = (rng.f32() * 2.0 - 1.0) * MAX_GLANCE;
        }
        let aim = turner.turn(toward.turned(self.glance), view);
        let fires = is_loaded(view)
            && view.me.magazine.rounds == view.weapon().rounds
            && turner.is_rested(view)
            && meets_brick(aim)
            && AimSearch::new(view, target).is_safe(aim);
        if fires {
            turner.rest(view, rng);
        }
        fires
    }

    pub(super) fn drop_plan(&mut self) {
        self.plan = None;
    }

    fn choose(
        &mut self,
        search: &AimSearch<'_>,
        view: &BotView<'_>,
        aim: Angle,
        distance: f32,
        rng: &mut Rng,
    ) -> Option<AimSolution> {
        let draw = || if rng.f32() < view.skill.bank_liking { BANK_SEARCHES } else { 0 };
        let searches_left = self.bank_searches.get_or_insert_with(draw);
        let longest = view.weapon().speed * LONGEST_BANK_SECONDS;
        let mut bank = || search.bank(aim, rng).filter(|solution| solution.length < longest);
        if view.weapon().behaviors.banks_only {
            bank()
        } else if *searches_left > 0 && distance >= POINT_BLANK {
            let found = bank();
            // Only a straight shot that is passed up counts as waiting.
            *searches_left -= u8::from(found.is_none() && search.straight().is_some());
            found
        } else {
            search.straight().or_else(bank)
        }
    }
}

/// The buttons that shoot or hold fire. A gun takes a press, and a bow is drawn until it is let go.
pub(super) fn trigger(view: &BotView<'_>, fires: bool) -> Input {
    match view.weapon().kind {
        WeaponKind::Charged(_) => Input { fire_held: !fires, ..Input::default() },
        _ => Input { fire_pressed: fires, ..Input::default() },
    }
}

/// Its shots are planned at full speed, so a bow has to be all but fully drawn.
pub(super) fn is_loaded(view: &BotView<'_>) -> bool {
    match view.weapon().kind {
        WeaponKind::Charged(_) => view.me.charge(&view.stage.content) > Some(FULL_DRAW),
        _ => view.me.can_fire(&view.stage.content),
    }
}
