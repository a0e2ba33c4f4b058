//! An action that an orb is in the middle of: a place on one of the content's timelines.

use bankshot_content::{
    ActionTimeline, Content, ControlLocks, Id, MeleeSwing, Weapon, WeaponKind, WeaponStats,
};
use serde::{Deserialize, Serialize};

use crate::{Angle, MoveStick, TimeScale, Timer};

/// A stick within 60° of the aim, or of its opposite, picks a swing of its own.
const ALONG: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ActionKind {
    Swap,
    Draw,
    Throw,
    Slash,
    Lunge,
    Sweep,
}

impl ActionKind {
    pub const ALL: [Self; 6] =
        [Self::Swap, Self::Draw, Self::Throw, Self::Slash, Self::Lunge, Self::Sweep];

    /// What Fire begins with this weapon. A firearm just fires.
    pub(crate) fn of(weapon: &WeaponStats, movement: MoveStick, aim: Angle) -> Option<Self> {
        match weapon.kind {
            WeaponKind::Firearm => None,
            WeaponKind::Charged(_) => Some(Self::Draw),
            WeaponKind::Throwable(_) => Some(Self::Throw),
            WeaponKind::Melee(_) => Some(match movement.direction().dot(aim.direction()) {
                ALONG.. => Self::Lunge,
                along if along <= -ALONG => Self::Sweep,
                _ => Self::Slash,
            }),
        }
    }

    pub fn swing(self, weapon: &WeaponStats) -> Option<&MeleeSwing> {
        match (self, &weapon.kind) {
            (Self::Slash, WeaponKind::Melee(melee)) => Some(&melee.slash),
            (Self::Lunge, WeaponKind::Melee(melee)) => Some(&melee.lunge),
            (Self::Sweep, WeaponKind::Melee(melee)) => Some(&melee.sweep),
            _ => None,
        }
    }

    /// `None` if this cannot be done with that weapon.
    pub fn timeline(self, weapon: Id<Weapon>, content: &Content) -> Option<&ActionTimeline> {
        let weapon = &content.weapons[weapon];
        match (self, &weapon.kind) {
            (Self::Swap, _) => Some(&content.tuning.swap),
            (Self::Draw, WeaponKind::Charged(charged)) => Some(&charged.draw),
            (Self::Throw, WeaponKind::Throwable(throwable)) => Some(&throwable.throw),
            _ => self.swing(weapon).map(|swing| &swing.action),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActiveAction {
    pub action_kind: ActionKind,
    pub elapsed: Timer,
    pub progress: ActionProgress,
    /// The aim with which it began, and which holds while the aim is locked.
    pub aim: Angle,
    pub began_moving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ActionProgress {
    /// It has yet to do what it is for.
    Pending,
    Done,
    /// A swing has hit someone, and hurts nobody else.
    Struck,
}

/// The part of a timeline that is playing, and how far along it is, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ActionPhase {
    WindUp(f32),
    Active(f32),
    Recovery(f32),
}

impl ActiveAction {
    pub(crate) fn begin(action_kind: ActionKind, movement: MoveStick, aim: Angle) -> Self {
        let began_moving = movement != MoveStick::default();
        Self {
            action_kind,
            elapsed: Timer::STOPPED,
            progress: ActionProgress::Pending,
            aim,
            began_moving,
        }
    }

    /// This action once `time` has passed, unless it is over by then. Until it is done, it waits at
    /// the end of its wind-up.
    pub fn after(self, time: Timer, timeline: &ActionTimeline) -> Option<Self> {
        let elapsed = Timer(self.elapsed.0.saturating_add(time.0));
        match self.progress {
            ActionProgress::Pending => {
                Some(Self { elapsed: elapsed.min(Timer::ticks(timeline.wind_up)), ..self })
            }
            _ => (elapsed < Timer::ticks(timeline.total())).then_some(Self { elapsed, ..self }),
        }
    }

    pub(crate) fn after_tick(self, scale: TimeScale, timeline: &ActionTimeline) -> Option<Self> {
        self.after(Timer(scale.0.into()), timeline)
    }

    /// Fire never begins an action again before that has done its part.
    pub fn locks(&self, timeline: &ActionTimeline) -> ControlLocks {
        let locks = if self.began_moving { timeline.moving } else { timeline.standing };
        if self.progress == ActionProgress::Pending { locks | ControlLocks::FIRE } else { locks }
    }

    pub fn beat(&self, timeline: &ActionTimeline) -> ActionPhase {
        let ActionTimeline { wind_up, active, recovery, .. } = *timeline;
        let since = |ticks| Timer(self.elapsed.0.saturating_sub(Timer::ticks(ticks).0));
        match self.progress {
            ActionProgress::Pending if wind_up == 0 => ActionPhase::WindUp(1.0),
            ActionProgress::Pending => ActionPhase::WindUp(self.elapsed.share_of(wind_up)),
            _ if since(wind_up) < Timer::ticks(active) => {
                ActionPhase::Active(since(wind_up).share_of(active))
            }
            _ => ActionPhase::Recovery(since(wind_up + active).share_of(recovery)),
        }
    }
}
