//! A bot's thinking. It sees what a player could see, a reaction time late, and answers with an
//! ordinary [`Input`].

mod aim;
mod arms;
mod blind;
mod cover;
mod deflect;
mod dodge;
mod evade;
mod hunt;
mod push;
mod route;
mod search;
mod turner;
mod view;

use std::{collections::VecDeque, sync::Arc};

use bankshot_content::{BotSkill, Id};
use fastrand::Rng;
use glam::Vec2;

pub use self::view::BOT_ANSWER_TICKS;
use self::{
    arms::WeaponHandler, blind::BlindPlayer, dodge::ShotDodger, hunt::DroneShooter,
    push::ObjectPusher, route::Navigator, view::BotView,
};
use crate::{BotContext, BotGoal, Frame, Input, MoveStick, Orb, PlayerId, Tick};

/// The most that the stick moves in a tick, as a share of full tilt: a thumb takes time.
const STICK_SPEED: f32 = 0.3;
/// Another opponent must be this many meters nearer to be turned to.
const LOYALTY: f32 = 2.5;
/// One who cannot be hit counts as this many meters farther.
const PROTECTED_COST: f32 = 10.0;
/// A cautious bot takes this long after its protection to get its bearings.
const GUARD_TICKS: Tick = 60;

#[derive(Debug)]
pub struct Bot {
    player: PlayerId,
    skill: Id<BotSkill>,
    rng: Rng,
    /// The frames of the last reaction time, oldest first.
    memory: VecDeque<Arc<Frame>>,
    target: Option<PlayerId>,
    next_think: Tick,
    stick: Vec2,
    arms: WeaponHandler,
    navigator: Navigator,
    /// The last tick in which its orb was protected.
    protected_at: Tick,
    dodger: ShotDodger,
    drone_shooter: DroneShooter,
    pusher: ObjectPusher,
    blind: BlindPlayer,
    /// See [`BotContext::whim`].
    whim: Option<f32>,
}

impl Bot {
    pub fn new(player: PlayerId, skill: Id<BotSkill>, seed: u64) -> Self {
        Self {
            player,
            skill,
            rng: Rng::with_seed(seed),
            memory: VecDeque::new(),
            target: None,
            next_think: 0,
            stick: Vec2::ZERO,
            arms: WeaponHandler::default(),
            navigator: Navigator::default(),
            protected_at: 0,
            dodger: ShotDodger::default(),
            drone_shooter: DroneShooter::default(),
            pusher: ObjectPusher::default(),
            blind: BlindPlayer::default(),
            whim: None,
        }
    }

    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// Drops every memory and plan.
    pub fn forget(&mut self) {
        *self = Self::new(self.player, self.skill, self.rng.u64(..));
    }

    /// Looks at the newest frame, and decides.
    pub fn think(&mut self, frame: &Arc<Frame>) -> Input {
        let Some(&orb) = frame.orb(self.player) else { return Input::default() };
        let is_dummy = frame.stage.content.skills[self.skill].is_dummy;
        if is_dummy || !orb.is_alive() || !frame.room.is_live(frame.tick) {
            self.forget();
            return Input { aim: orb.aim, ..Input::default() };
        }
        let (stage, skill) = (&*frame.stage, &frame.stage.content.skills[self.skill]);
        if skill.is_blind {
            return self.blind.play(frame.tick, &mut self.rng);
        }
        self.memory.push_back(frame.clone());
        self.memory.drain(..self.memory.len().saturating_sub(skill.reaction_ticks as usize + 1));
        let noticed = self.memory[0].clone();
        let drift = orb.stride(stage) * BOT_ANSWER_TICKS as f32;
        let radius = stage.content.tuning.orb.radius;
        let position = stage.arena.slide(orb.position, drift, radius, &mut drift.clone());
        let me = Orb { position, ..orb };
        let thinks = frame.tick >= self.next_think;
        let weapon_stats = &me.weapon_stats(&stage.content);
        if me.protection.is_running() {
            self.protected_at = frame.tick;
        }
        let is_on_guard = skill.is_cautious && frame.tick < self.protected_at + GUARD_TICKS;
        let view = BotView {
            now: frame,
            noticed: &noticed,
            stage,
            skill,
            me,
            weapon_stats,
            thinks,
            is_on_guard,
        };
        if thinks {
            // Uneven, so that bots do not act in step.
            let ticks = skill.think_ticks;
            self.next_think = frame.tick + Tick::from(self.rng.u32(ticks * 3 / 4..=ticks * 5 / 4));
            self.target = self.choose_target(&view);
        }
        let target = self.target.and_then(|player| view.opponent(player));
        if target.is_none() && stage.mode().waves.is_some() {
            return self.hunt(&view);
        }
        let whim = *self.whim.get_or_insert_with(|| self.rng.f32() * 2.0 - 1.0);
        let mut goal = stage.rule().bot_goal(&BotContext { frame, me: view.me, whim });
        let mut push = None;
        if let Some(BotGoal::Push { object, toward, post }) = goal {
            let plan = self.pusher.plan(&view, object, toward);
            goal = Some(BotGoal::Reach(post.unwrap_or(plan.stand_at)));
            push = Some(plan);
        }
        let mut course = self.navigator.course(&view, goal, target, &mut self.rng);
        let threats = if stage.mode().damage > 0.0 { dodge::threats(&view) } else { Vec::new() };
        if !self.navigator.is_breaking_out(frame.tick) {
            course = self.dodger.steer(&view, &threats, course);
        }
        self.stick = self.stick.move_towards(course, STICK_SPEED);
        let movement = MoveStick::new(self.stick);
        let input = match push {
            Some(plan) => {
                self.pusher.shoot(&view, &plan, &mut self.arms.turner, movement, &mut self.rng)
            }
            None => self.arms.wield(&view, target, movement, &mut self.rng),
        };
        Input { deflect_pressed: deflect::is_due(&view, &threats, course), ..input }
    }

    /// The input of a bot that has only drones to fight.
    fn hunt(&mut self, view: &BotView<'_>) -> Input {
        let drones = hunt::seen_drones(view);
        let course = evade::course(view, &drones, self.stick);
        self.stick = self.stick.move_towards(course, STICK_SPEED);
        let Self { drone_shooter, arms, rng, stick, .. } = self;
        drone_shooter.wield(view, &drones, (arms, MoveStick::new(*stick)), rng)
    }

    /// The nearest opponent, where one in sight, important to the mode or already fought counts as nearer.
    fn choose_target(&self, view: &BotView<'_>) -> Option<PlayerId> {
        let (stage, from) = (view.stage, view.me.position);
        let context = BotContext { frame: view.now, me: view.me, whim: self.whim.unwrap_or(0.0) };
        let cost = |orb: &Orb| {
            let reasons = [
                self.target == Some(orb.player),
                stage.arena.is_clear_for_shot(from, orb.position, view.weapon().radius),
            ];
            from.distance(orb.position) + if orb.can_be_hit() { 0.0 } else { PROTECTED_COST }
                - stage.rule().bot_priority(&context, orb)
                - LOYALTY * reasons.into_iter().filter(|&r| r).count() as f32
        };
        let opponents = view.now.orbs.iter().filter_map(|orb| view.opponent(orb.player));
        let costs = opponents.map(|orb| (orb.player, cost(&orb)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(player, _)| player)
    }
}
