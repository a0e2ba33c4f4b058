//! What makes one mode differ from another, beyond the numbers in its content file.
//!
//! A new mode is a file here that implements [`Rule`], its line in the list below, and content.
//! `CONTRIBUTING.md` walks through one.

mod bot_goal;
mod context;
mod rule;
mod spec;

use std::sync::Arc;

use bankshot_content::{Content, Mode};

pub use self::{
    bot_goal::{BotContext, BotGoal},
    context::{ModeContext, RefereeDecisions},
    rule::{MatchOutcome, Rule},
    spec::{RuleParameter, RuleSpec},
};
use crate::{Room, Settings, Stage};

mod ball;
mod flags;
mod hill;
mod ladder;
mod portals;
mod run;
mod survival;

/// Every rule that a mode file can name.
pub const RULES: &[(&str, &dyn Rule)] = &[
    ("kills", &KillsRule),
    ("survival", &survival::SurvivalRule),
    ("ladder", &ladder::LadderRule),
    ("hill", &hill::HillRule),
    ("portals", &portals::PortalsRule),
    ("run", &run::RunRule),
    ("ball", &ball::BallRule),
    ("flags", &flags::FlagsRule),
];

/// Only kills score: Duel, Deathmatch and Team Deathmatch.
struct KillsRule;

impl Rule for KillsRule {}

pub(crate) fn find(name: &str) -> Option<&'static dyn Rule> {
    RULES.iter().find(|(known, _)| *known == name).map(|&(_, rule)| rule)
}

/// Checked content names only known rules.
pub(crate) fn has_respawns(mode: &Mode) -> bool {
    rule_of(mode).spec().respawns
}

fn rule_of(mode: &Mode) -> &'static dyn Rule {
    find(&mode.rule).unwrap_or(&KillsRule)
}

impl Stage {
    pub fn new(content: Arc<Content>, settings: Settings) -> Self {
        let spec = rule_of(&content.modes[settings.mode]).spec();
        Self::with_spec(content, settings, spec)
    }

    pub fn rule(&self) -> &'static dyn Rule {
        rule_of(self.mode())
    }
}

impl Room {
    /// See [`RuleSpec::is_cooperative`].
    pub fn is_cooperative(&self, content: &Content) -> bool {
        rule_of(&content.modes[self.settings.mode]).spec().is_cooperative
    }
}
