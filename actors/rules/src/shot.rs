//! A shot: its launch record, its flight, and whom it can hurt.

use bankshot_content::{Content, Id, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Angle, Flight, Leg, Orb, PlayerId, Stage, Team, Tick, arena::reach_circle};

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

    /// Flies to the end of `tick`, and tells `on_leg` of each leg. Gives the first orb that it
    /// would hit on the way, with the leg up to that touch; whether it stops there is the caller's
    /// to say.
    pub fn fly(
        &mut self,
        tick: Tick,
        orbs: &[Orb],
        stage: &Stage,
        mut on_leg: impl FnMut(&Leg),
    ) -> Option<(PlayerId, Leg)> {
        let (shot, content) = (*self, &stage.content);
        let reach = content.tuning.orb.radius + content.weapons[self.launch.weapon].radius;
        let mut first_touch = None;
        for leg in self.flight.sweep(&stage.arena, shot.distance_at(tick, content)) {
            on_leg(&leg);
            first_touch = first_touch.or_else(|| {
                (orbs.iter())
                    .filter_map(|orb| Some((orb, touch_distance(&leg, orb.position, reach)?)))
                    .filter(|(orb, _)| {
                        orb.can_be_hit() && shot.hurts(orb, leg.bounces, tick, stage)
                    })
                    .min_by(|a, b| a.1.total_cmp(&b.1))
                    .map(|(orb, length)| {
                        (orb.player, Leg { to: leg.from + leg.direction * length, length, ..leg })
                    })
            });
        }
        first_touch
    }
}

/// How far along `leg` a shot first comes within `reach` of `center`.
fn touch_distance(leg: &Leg, center: Vec2, reach: f32) -> Option<f32> {
    let to_center = center - leg.from;
    match to_center.length_squared() {
        far if far > (leg.length + reach) * (leg.length + reach) => None,
        near if near <= reach * reach => Some(0.0),
        _ => reach_circle(to_center, leg.direction, reach).filter(|&touch| touch <= leg.length),
    }
}
