//! What a bot can see.

use bankshot_content::{BotSkill, WeaponStats};

use crate::{Frame, Orb, PlayerId, Stage, Tick};

/// The answer to frame N is the input for tick N plus this, so thinking never holds up a tick.
pub const BOT_ANSWER_TICKS: Tick = 2;

/// What a bot knows in one tick.
pub(super) struct BotView<'a> {
    pub(super) now: &'a Frame,
    /// The frame that it is only now reacting to.
    pub(super) noticed: &'a Frame,
    pub(super) stage: &'a Stage,
    pub(super) skill: &'a BotSkill,
    /// Its own orb, where it will be when its answer takes effect.
    pub(super) me: Orb,
    /// That of the weapon in its hand, with its cards.
    pub(super) weapon_stats: &'a WeaponStats,
    /// It makes new plans only in some ticks, and this is one.
    pub(super) thinks: bool,
    /// It has just come in, and looks out for shots more than for a fight.
    pub(super) is_on_guard: bool,
}

impl BotView<'_> {
    pub(super) fn weapon(&self) -> &WeaponStats {
        self.weapon_stats
    }

    pub(super) fn orb_radius(&self) -> f32 {
        self.stage.content.tuning.orb.radius
    }

    /// An opponent that has been in the arena long enough to be noticed, with the velocity that it
    /// had then.
    pub(super) fn opponent(&self, player: PlayerId) -> Option<Orb> {
        let is_foe =
            |orb: &&Orb| player != self.me.player && !self.stage.are_allies(orb.team, self.me.team);
        let now = self.now.orb(player).filter(|orb| orb.is_alive()).filter(is_foe)?;
        let then = self.noticed.orb(player).filter(|orb| orb.is_alive())?;
        Some(Orb { velocity: then.velocity, ..*now })
    }
}
