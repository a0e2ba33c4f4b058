//! A whole flight, worked out ahead: where a shot is at any age, and what it meets.
//!
//! A client makes one from a launch, and a replay from its record, so both show a shot alike.

use bankshot_content::{Content, Id, Material, ShotCards, ShotResponse, Weapon, WeaponKind};
use bankshot_rules::{FlightEnd, FlightLeg, LegEnd, Shot, ShotId, ShotPath, Stage, Team};
use glam::Vec2;

use crate::{Event, PieceEvent, ShotView};

/// A straight piece of a track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrackLeg {
    pub from: Vec2,
    pub to: Vec2,
    /// The shot's age at `from`, and at `to`.
    pub began: f32,
    pub ended: f32,
    pub direction: Vec2,
    /// Those made before `from`.
    pub bounces: u8,
    /// It is a mine that waits on a wall.
    pub is_stuck: bool,
    pub end: LegEnd,
    /// That of the wall that it meets at `to`.
    pub material: Option<Id<Material>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShotTrack {
    pub id: ShotId,
    pub team: Option<Team>,
    pub weapon: Id<Weapon>,
    pub cards: ShotCards,
    /// From its launch, or for a branch from its split.
    pub legs: Vec<TrackLeg>,
}

impl ShotTrack {
    /// The whole flight of a shot that has yet to move.
    pub fn of(shot: &Shot, stage: &Stage) -> Self {
        let track_leg = |leg: FlightLeg| {
            let FlightLeg { from, to, began, ended, direction, bounces, end, .. } = leg;
            let (is_stuck, material) = (leg.stuck_at.is_some(), stage.arena.material(leg.wall));
            TrackLeg { from, to, began, ended, direction, bounces, is_stuck, end, material }
        };
        let mut flight = shot.flight;
        let legs = flight.sweep(&stage.arena, f32::MAX).filter(|leg| !leg.is_hidden);
        let (team, weapon) = (shot.launch.team, shot.launch.weapon);
        Self {
            id: shot.id(),
            team,
            weapon,
            cards: shot.launch.cards(),
            legs: legs.map(track_leg).collect(),
        }
    }

    /// How many of its legs are over by this `age`.
    pub fn legs_over(&self, age: f32) -> usize {
        self.legs.partition_point(|leg| leg.ended <= age)
    }

    /// The index of the leg that it is on at `age`, and the point there.
    fn locate(&self, age: f32) -> Option<(usize, Vec2)> {
        let index = self.legs.partition_point(|leg| leg.began <= age).saturating_sub(1);
        let TrackLeg { from, to, began, ended, .. } = *self.legs.get(index)?;
        let share = (age - began) / (ended - began).max(f32::MIN_POSITIVE);
        Some((index, from.lerp(to, share.clamp(0.0, 1.0))))
    }

    pub fn position(&self, age: f32) -> Option<Vec2> {
        Some(self.locate(age)?.1)
    }

    pub fn leg_at(&self, age: f32) -> Option<&TrackLeg> {
        Some(&self.legs[self.locate(age)?.0])
    }

    /// Whether it is a mine on a wall at `age`.
    pub fn is_stuck_at(&self, age: f32) -> bool {
        self.leg_at(age).is_some_and(|leg| leg.is_stuck)
    }

    /// The way that it has come by `age`.
    pub fn path_until(&self, age: f32) -> ShotPath {
        let mut path = ShotPath::default();
        let Some((last, position)) = self.locate(age) else { return path };
        path.points.push(self.legs[0].from);
        for leg in &self.legs[..last] {
            path.extend_to(leg.to);
            let index = path.points.len() as u16 - 1;
            match leg.end {
                LegEnd::Bounce { .. } => path.bounce_points.push(index),
                LegEnd::Jump { to } => {
                    path.jumps.push(index + 1);
                    path.points.push(to);
                }
                _ => {}
            }
        }
        path.extend_to(position);
        ShotPath { bounces: self.legs[last].bounces, ..path }
    }

    /// How it looks at `age`, unless it has yet to split off. Its trail reaches `trail_age` back.
    pub fn view(
        &self,
        age: f32,
        trail_age: f32,
        is_armed: impl Fn(u8) -> bool,
    ) -> Option<ShotView> {
        let (head, position) = self.locate(age)?;
        let leg = &self.legs[head];
        if age < leg.began && leg.began > 0.0 {
            return None;
        }
        let (tail, trail_end) = self.locate(age - trail_age)?;
        let mut trail = vec![position];
        let mut behind = self.legs[tail.min(head)..head].iter().rev();
        let has_jumped = behind.any(|earlier| match earlier.end {
            LegEnd::Jump { to } => {
                trail.push(to);
                true
            }
            _ => {
                trail.push(earlier.to);
                false
            }
        });
        trail.extend((!has_jumped).then_some(trail_end));
        Some(ShotView {
            id: self.id,
            team: self.team,
            weapon: self.weapon,
            cards: self.cards,
            position,
            direction: leg.direction,
            bounces: leg.bounces,
            is_armed: is_armed(leg.bounces) && !leg.is_stuck,
            stuck_ticks: leg.is_stuck.then_some(age - leg.began),
            unconfirmed: false,
            trail,
            rebound: self.rebound(head, age + 2.0 * trail_age),
        })
    }

    /// The leg after the next bounce of a shot that is on the leg `head`, if that comes before `age`.
    fn rebound(&self, head: usize, age: f32) -> Option<[Vec2; 2]> {
        let mut soon = self.legs[head..].windows(2).take_while(|pair| pair[0].ended <= age);
        let pair = soon.find(|pair| matches!(pair[0].end, LegEnd::Bounce { .. }))?;
        Some([pair[1].from, pair[1].to])
    }

    /// What happens at the end of the leg with this index.
    pub fn event_after(&self, index: usize, content: &Content) -> Option<Event> {
        let Self { id: shot, weapon, cards, .. } = *self;
        let TrackLeg { to: at, direction, bounces, material, end, .. } = *self.legs.get(index)?;
        let is_arrow = matches!(content.weapons[weapon].kind, WeaponKind::Charged(_));
        let is_swallowed =
            material.is_some_and(|id| content.materials[id].physics.shots == ShotResponse::Swallow);
        let burst = Event::burst_of(shot, (weapon, cards), at, content);
        match end {
            LegEnd::MidAir | LegEnd::Turn => None,
            LegEnd::Bounce { normal } => {
                let at = at - normal * content.weapon_with(weapon, cards).radius;
                Some(Event::Bounced {
                    shot,
                    weapon,
                    at,
                    normal,
                    bounces: bounces.saturating_add(1),
                    material,
                })
            }
            LegEnd::Jump { to } => Some(Event::Piece {
                event: PieceEvent::Teleported { player: None, from: at },
                at: to,
            }),
            LegEnd::Stick => Some(Event::Stuck { shot, weapon, at, direction }),
            LegEnd::Final(_) if burst.is_some() && !is_swallowed => burst,
            LegEnd::Final(FlightEnd::Wall) if is_arrow && !is_swallowed => {
                Some(Event::Stuck { shot, weapon, at, direction })
            }
            LegEnd::Final(end) => Some(Event::Fizzled { shot, at, end, material }),
        }
    }
}
