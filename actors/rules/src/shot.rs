//! A shot: its launch record, its flight, and whom it can hurt.

use bankshot_content::{Content, Id, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    Angle, Flight, Leg, Orb, PlayerId, Stage, TICK_SECONDS, Team, Tick, arena::reach_circle,
};

/// All that fixes the flight and the credit of one pull of the trigger. It is the only thing that
/// the network says about a shot until it hits someone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// The tick in which it flies its first step.
    pub tick: Tick,
    pub shooter: PlayerId,
    /// How many launches the shooter made before this one.
    pub number: u16,
    pub team: Option<Team>,
    pub origin: Vec2,
    pub aim: Angle,
    pub weapon: Id<Weapon>,
    pub extra_bounces: u8,
}

impl Launch {
    /// One shot for each pellet.
    pub fn shots(self, content: &Content) -> impl Iterator<Item = Shot> {
        (0..content.weapons[self.weapon].pellets).map(move |pellet| self.shot(pellet, content))
    }

    /// Pellets fan out evenly, so they need no random numbers.
    pub fn shot(self, pellet: u8, content: &Content) -> Shot {
        let weapon = &content.weapons[self.weapon];
        let gaps = f32::from(weapon.pellets - 1);
        let turn =
            weapon.spread_degrees.to_radians() * (f32::from(pellet) - gaps / 2.0) / gaps.max(1.0);
        Shot {
            launch: self,
            pellet,
            flight: Self { aim: self.aim.turned(turn), ..self }.flight(content),
        }
    }

    /// The flight right along the aim.
    pub fn flight(&self, content: &Content) -> Flight {
        let weapon = &content.weapons[self.weapon];
        Flight::new(weapon, self.origin, self.aim.direction(), self.extra_bounces)
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ShotId {
    pub shooter: PlayerId,
    pub number: u16,
    pub pellet: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub launch: Launch,
    pub pellet: u8,
    pub flight: Flight,
}

impl Shot {
    pub fn id(&self) -> ShotId {
        ShotId { shooter: self.launch.shooter, number: self.launch.number, pellet: self.pellet }
    }

    /// The ticks that it has flown by the end of `tick`.
    pub fn age(&self, tick: Tick) -> Tick {
        (tick + 1).saturating_sub(self.launch.tick)
    }

    /// The distance that it has flown by the end of `tick`.
    pub fn distance_at(&self, tick: Tick, content: &Content) -> f32 {
        Flight::distance_after(&content.weapons[self.launch.weapon], self.age(tick) as f32)
    }

    /// Whether, having made `bounces`, it can hurt its own shooter in `tick`.
    pub fn is_armed(&self, bounces: u8, tick: Tick, content: &Content) -> bool {
        bounces > 0 && self.age(tick) > content.tuning.timing.grace.into()
    }

    /// Whether, having made `bounces`, it hurts `orb` on touching it in `tick`.
    pub fn hurts(&self, orb: &Orb, bounces: u8, tick: Tick, stage: &Stage) -> bool {
        if orb.player == self.launch.shooter {
            self.is_armed(bounces, tick, &stage.content)
        } else {
            orb.team.is_none() || orb.team != self.launch.team || stage.settings.friendly_fire
        }
    }

    /// Flies to the end of `tick`. Gives the first orb that it would hit on the way, with the leg up
    /// to that touch; whether it stops there is the caller's to say.
    pub fn fly(&mut self, tick: Tick, orbs: &[Orb], stage: &Stage) -> Option<(PlayerId, Leg)> {
        let (shot, content) = (*self, &stage.content);
        let weapon = &content.weapons[self.launch.weapon];
        let reach = content.tuning.orb.radius + weapon.radius;
        let (goal, step) = (shot.distance_at(tick, content), Flight::distance_after(weapon, 1.0));
        let mut first_touch = None;
        for leg in self.flight.sweep(&stage.arena, goal) {
            // The ticks that are left when the leg begins, and when it ends.
            let left = [leg.flown, leg.flown + leg.length].map(|flown| (goal - flown) / step);
            let is_target =
                |orb: &Orb| orb.can_be_hit() && shot.hurts(orb, leg.bounces, tick, stage);
            first_touch = first_touch.or_else(|| {
                (orbs.iter())
                    .filter_map(|orb| Some((orb, touch_distance(&leg, left, orb, reach)?)))
                    .filter(|(orb, _)| is_target(orb))
                    .min_by(|a, b| a.1.total_cmp(&b.1))
                    .map(|(orb, length)| {
                        (orb.player, Leg { to: leg.from + leg.direction * length, length, ..leg })
                    })
            });
        }
        first_touch
    }
}

/// How far along `leg` a shot first comes within `reach` of `orb`. Both move during the tick, as
/// they do on screen, so a graze that is seen is a graze that counts.
fn touch_distance(leg: &Leg, ticks_left: [f32; 2], orb: &Orb, reach: f32) -> Option<f32> {
    let stride = orb.velocity * TICK_SECONDS * orb.time_scale.factor();
    let [orb_from, orb_to] = ticks_left.map(|left| orb.position - stride * left);
    let (to_orb, closing) = (orb_from - leg.from, (leg.to - leg.from) - (orb_to - orb_from));
    let farthest = closing.abs().element_sum() + reach;
    match to_orb.length_squared() {
        far if far > farthest * farthest => None,
        near if near <= reach * reach => Some(0.0),
        _ => {
            let (direction, length) = closing.normalize_and_length();
            let touch = reach_circle(to_orb, direction, reach).filter(|&touch| touch < length)?;
            Some(leg.length * touch / length)
        }
    }
}
