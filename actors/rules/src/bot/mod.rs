//! A bot's thinking. It sees what a player could see, a reaction time late, and answers with an
//! ordinary [`Input`].

mod aim;
mod arms;
mod dodge;
mod evade;
mod hunt;
mod push;
mod route;
mod search;
mod wrist;

use std::{collections::VecDeque, sync::Arc};

use bankshot_content::{Id, Skill, Weapon};
use fastrand::Rng;
use glam::Vec2;

use self::{arms::Arms, dodge::Dodger, hunt::Hunter, push::Pusher, route::Navigator};
use crate::{BotContext, BotGoal, Frame, Input, Orb, PlayerId, Stage, Stick, Tick};

/// The most that the stick moves in a tick, as a share of full tilt: a thumb takes time.
const STICK_SPEED: f32 = 0.3;
/// Another opponent must be this many meters nearer to be turned to.
const LOYALTY: f32 = 2.5;

#[derive(Debug)]
pub struct Bot {
    player: PlayerId,
    skill: Id<Skill>,
    rng: Rng,
    /// The frames of the last reaction time, oldest first.
    memory: VecDeque<Arc<Frame>>,
    target: Option<PlayerId>,
    next_think: Tick,
    stick: Vec2,
    arms: Arms,
    navigator: Navigator,
    dodger: Dodger,
    hunter: Hunter,
    pusher: Pusher,
    /// See [`BotContext::whim`].
    whim: Option<f32>,
}

/// What a bot knows in one tick.
struct Sight<'a> {
    now: &'a Frame,
    /// The frame that it is only now reacting to.
    noticed: &'a Frame,
    stage: &'a Stage,
    skill: &'a Skill,
    /// Its own orb, where it will be when its answer takes effect.
    me: Orb,
}

impl Sight<'_> {
    fn weapon(&self) -> &Weapon {
        &self.stage.content.weapons[self.me.weapon]
    }

    fn orb_radius(&self) -> f32 {
        self.stage.content.tuning.orb.radius
    }

    /// An opponent that has been in the arena long enough to be noticed, with the velocity that it
    /// had then.
    fn opponent(&self, player: PlayerId) -> Option<Orb> {
        let is_foe =
            |orb: &&Orb| player != self.me.player && !self.stage.are_allies(orb.team, self.me.team);
        let now = self.now.orb(player).filter(|orb| orb.is_alive()).filter(is_foe)?;
        let then = self.noticed.orb(player).filter(|orb| orb.is_alive())?;
        Some(Orb { velocity: then.velocity, ..*now })
    }
}

impl Bot {
    /// The answer to frame N is the input for tick N plus this, so thinking never holds up a tick.
    pub const ANSWER_TICKS: Tick = 2;

    pub fn new(player: PlayerId, skill: Id<Skill>, seed: u64) -> Self {
        Self {
            player,
            skill,
            rng: Rng::with_seed(seed),
            memory: VecDeque::new(),
            target: None,
            next_think: 0,
            stick: Vec2::ZERO,
            arms: Arms::default(),
            navigator: Navigator::default(),
            dodger: Dodger::default(),
            hunter: Hunter::default(),
            pusher: Pusher::default(),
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
        self.memory.push_back(frame.clone());
        self.memory.drain(..self.memory.len().saturating_sub(skill.reaction_ticks as usize + 1));
        let noticed = self.memory[0].clone();
        let drift = orb.stride(stage) * Self::ANSWER_TICKS as f32;
        let radius = stage.content.tuning.orb.radius;
        let position = stage.arena.slide(orb.position, drift, radius, &mut drift.clone());
        let sight =
            Sight { now: frame, noticed: &noticed, stage, skill, me: Orb { position, ..orb } };

        let thinks = frame.tick >= self.next_think;
        if thinks {
            // Uneven, so that bots do not act in step.
            let ticks = skill.think_ticks;
            self.next_think = frame.tick + Tick::from(self.rng.u32(ticks * 3 / 4..=ticks * 5 / 4));
            self.target = self.choose_target(&sight);
        }
        let target = self.target.and_then(|player| sight.opponent(player));
        if target.is_none() && stage.mode().waves.is_some() {
            return self.hunt(&sight, thinks);
        }
        let whim = *self.whim.get_or_insert_with(|| self.rng.f32() * 2.0 - 1.0);
        let mut goal = stage.rule().bot_goal(&BotContext { frame, me: sight.me, whim });
        let mut push = None;
        if let Some(BotGoal::Push { object, toward, post }) = goal {
            let plan = self.pusher.plan(&sight, object, toward, thinks);
            goal = Some(BotGoal::Reach(post.unwrap_or(plan.stand_at)));
            push = Some(plan);
        }
        let mut course = self.navigator.course(&sight, goal, target, thinks, &mut self.rng);
        if stage.mode().damage > 0.0 {
            course = self.dodger.steer(&sight, course);
        }
        self.stick = self.stick.move_towards(course, STICK_SPEED);
        let movement = Stick::new(self.stick);
        match push {
            Some(plan) => {
                self.pusher.shoot(&sight, &plan, &mut self.arms.wrist, movement, &mut self.rng)
            }
            None => self.arms.wield(&sight, target, movement, thinks, &mut self.rng),
        }
    }

    /// The nearest opponent, where one in sight, important to the mode or already fought counts as nearer.
    fn choose_target(&self, sight: &Sight<'_>) -> Option<PlayerId> {
        let (stage, from) = (sight.stage, sight.me.position);
        let context = BotContext { frame: sight.now, me: sight.me, whim: self.whim.unwrap_or(0.0) };
        let cost = |orb: &Orb| {
            let reasons = [
                self.target == Some(orb.player),
                orb.can_be_hit(),
                stage.arena.is_clear(from, orb.position, sight.weapon().radius),
            ];
            from.distance(orb.position)
                - stage.rule().bot_priority(&context, orb)
                - LOYALTY * reasons.into_iter().filter(|&r| r).count() as f32
        };
        (sight.now.orbs.iter().filter_map(|orb| sight.opponent(orb.player)))
            .map(|orb| (orb.player, cost(&orb)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(player, _)| player)
    }
}
