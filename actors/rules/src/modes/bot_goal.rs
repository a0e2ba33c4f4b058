//! How a rule tells a bot what to do.

use glam::Vec2;

use crate::{Frame, ModeObject, Orb, Team, Zone};

/// An attacker heads for its lane until it is this far along the team axis.
const LANE_END: f32 = 0.42;

#[derive(Clone, Copy, Debug)]
pub enum BotGoal {
    /// Keep moving about inside this zone. A pickup may be worth a detour.
    Patrol(Zone),
    /// Go straight there.
    Reach(Vec2),
    /// Knock a solid object toward a point, with shots and with the orb. From a `post`, only with shots.
    Push { object: ModeObject, toward: Vec2, post: Option<Vec2> },
}

/// What a rule knows when it chooses a bot's goal.
pub struct BotContext<'a> {
    /// The newest frame, with the world, the room and the stage.
    pub frame: &'a Frame,
    /// The bot's own orb, where it will be when its answer takes effect.
    pub me: Orb,
    /// Drawn once a life, from −1 to 1, so that bots do not all do the same.
    pub whim: f32,
}

impl BotContext<'_> {
    /// The living orbs of its team, itself included.
    pub fn teammates(&self) -> impl Iterator<Item = &Orb> {
        self.frame.orbs.iter().filter(|orb| orb.is_alive() && orb.side() == self.me.side())
    }

    /// How many of its living teammates are nearer to `point` than it is.
    pub fn rank_by_distance(&self, point: Vec2) -> usize {
        let now = self.frame.orb(self.me.player).unwrap_or(&self.me);
        let order = |orb: &Orb| (orb.position.distance_squared(point), orb.player);
        self.teammates().filter(|orb| order(orb) < order(now)).count()
    }

    /// How many seats its team has.
    pub fn team_size(&self) -> usize {
        self.frame.orbs.iter().filter(|orb| orb.side() == self.me.side()).count()
    }

    /// Whether it is among its team's first `count` bots. Fixed jobs go to those, since people go where
    /// they like.
    pub fn is_among_first(&self, count: usize) -> bool {
        let team = self.frame.room.seated().filter(|member| member.side() == self.me.side());
        team.filter(|member| member.bot.is_some()).take(count).any(|bot| bot.id == self.me.player)
    }

    /// Open floor on the middle line, until it is nearly there, so that attackers do not all run down
    /// one path.
    pub fn lane(&self, team: Team) -> Option<Zone> {
        let stage = &self.frame.stage;
        let axis = stage.team_axis()?;
        let middle = axis.point_at(team, 0.5);
        let across = (axis.point_at(team, 1.0) - middle).normalize_or_zero().perp();
        let center = middle + across * self.whim * 0.4 * stage.arena.size().min_element();
        let is_ahead = axis.advance(team, self.me.position) < LANE_END;
        (is_ahead && stage.arena.fits(center, 2.0 * stage.content.tuning.orb.radius))
            .then_some(Zone { center, radius: 0.5 })
    }
}
