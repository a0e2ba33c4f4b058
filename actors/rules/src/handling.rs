//! What the buttons do: the input buffer, the locks, and the actions that they begin.

use bankshot_content::{ActionTimeline, Content, ControlLocks};

use crate::{
    ActionKind, ActionPhase, ActionProgress, ActiveAction, Angle, Input, Launch, Orb, Stage,
    Steering, ThrowDistance, Tick, TimeScale, Timer,
};

impl Orb {
    /// The action in progress, with its timeline.
    pub fn playing<'a>(&self, content: &'a Content) -> Option<(ActiveAction, &'a ActionTimeline)> {
        let playing = self.action?;
        Some((playing, playing.action_kind.timeline(self.weapon, content)?))
    }

    pub fn locks(&self, content: &Content) -> ControlLocks {
        if self.deflect.is_open() {
            return ControlLocks::FIRE | ControlLocks::SWAP;
        }
        self.playing(content)
            .map_or(ControlLocks::NONE, |(playing, timeline)| playing.locks(timeline))
    }

    /// Where the orb points when its player asks for `aim`.
    pub fn facing(&self, aim: Angle, content: &Content) -> Angle {
        match self.action {
            Some(playing) if self.locks(content).holds(ControlLocks::AIM) => playing.aim,
            _ => aim,
        }
    }

    /// How far its bow is drawn, from 0 to 1, while it is drawing one.
    pub fn charge(&self, content: &Content) -> Option<f32> {
        let (playing, timeline) = self.playing(content)?;
        match (playing.action_kind, playing.beat(timeline)) {
            (ActionKind::Draw, ActionPhase::WindUp(charge)) => Some(charge),
            _ => None,
        }
    }

    /// Whether a press of Fire would act now.
    pub fn can_fire(&self, content: &Content) -> bool {
        self.magazine.can_fire(&content.weapons[self.weapon])
            && !self.locks(content).holds(ControlLocks::FIRE)
    }

    /// One tick of the controls that are not the stick.
    pub(crate) fn handle(
        &mut self,
        input: Input,
        pace: TimeScale,
        stage: &Stage,
        tick: Tick,
    ) -> Option<Launch> {
        let content = &*stage.content;
        self.action = self
            .playing(content)
            .and_then(|(playing, timeline)| playing.after_tick(pace, timeline));
        // A press's own tick, and then the wait. A repeat only starts the wait again.
        let wait = Timer::ticks(1 + content.tuning.timing.input_buffer);
        if input.fire_pressed {
            self.buffered_fire = wait;
        }
        if input.swap_pressed {
            self.buffered_swap = wait;
        }
        if input.cancel && self.charge(content).is_some() {
            self.action = None;
        }
        self.begin_deflect(input, stage);
        if pace == TimeScale::STOPPED {
            return None;
        }

        let aim = self.facing(input.aim, content);
        if self.buffered_swap.is_running()
            && !self.locks(content).holds(ControlLocks::SWAP)
            && self.next_weapon(content).is_some()
        {
            self.buffered_swap = Timer::STOPPED;
            self.action = Some(ActiveAction::begin(ActionKind::Swap, input.movement, aim));
        }
        if (input.fire_held || self.buffered_fire.is_running()) && self.can_fire(content) {
            self.buffered_fire = Timer::STOPPED;
            self.aim = aim;
            let weapon = &content.weapons[self.weapon];
            let Some(action_kind) = ActionKind::of(weapon, input.movement, aim) else {
                return Some(self.launch(stage, tick));
            };
            self.action = Some(ActiveAction::begin(action_kind, input.movement, aim));
        }
        self.follow_through(input, stage, tick)
    }

    /// Does what the action is for, once its wind-up is over or its bow is let go.
    fn follow_through(&mut self, input: Input, stage: &Stage, tick: Tick) -> Option<Launch> {
        let (playing, timeline) = self.playing(&stage.content)?;
        let wind_up = Timer::ticks(timeline.wind_up);
        let is_due = match playing.action_kind {
            ActionKind::Draw => !input.fire_held && !input.is_repeated,
            _ => playing.elapsed >= wind_up,
        };
        if playing.progress != ActionProgress::Pending || !is_due {
            return None;
        }
        let launch = (playing.action_kind != ActionKind::Swap).then(|| self.launch(stage, tick));
        if let (ActionKind::Swap, Some(next)) =
            (playing.action_kind, self.next_weapon(&stage.content))
        {
            self.draw_weapon(next, &stage.content);
        }
        self.action =
            Some(ActiveAction { elapsed: wind_up, progress: ActionProgress::Done, ..playing });
        launch
    }

    fn launch(&mut self, stage: &Stage, tick: Tick) -> Launch {
        let launch = self.next_launch(stage, tick);
        let weapon = self.weapon_stats(&stage.content);
        self.magazine.spend(&weapon);
        if weapon.recoil > 0.0 {
            self.push(-self.aim.direction() * weapon.recoil);
        }
        self.protection = Timer::STOPPED;
        self.launches = self.launches.wrapping_add(1);
        launch
    }

    /// The shot, swing or throw that this orb would launch now.
    pub fn next_launch(&self, stage: &Stage, tick: Tick) -> Launch {
        let content = &*stage.content;
        let range = content.weapons[self.weapon].kind.throwable().map_or(0.0, |it| it.range);
        Launch {
            tick,
            shooter: self.player,
            number: self.launches,
            team: self.team,
            origin: self.position,
            aim: self.aim,
            weapon: self.weapon,
            charge: (self.charge(content).unwrap_or(0.0) * f32::from(u8::MAX)).round() as u8,
            reach: self.reach.min(ThrowDistance::from_meters(range)),
            modifiers: self.modifiers.for_launch(content),
            parry: 0,
            rally: 0,
            steering: Steering::default(),
            time_scale: stage.speed(),
        }
    }
}
