//! A shot as the corners of its path, each with its time. Playing it needs no walls.

use bankshot_client::{Event, ShotView};
use bankshot_content::{Content, Id, Weapon, WeaponKind};
use bankshot_rules::{Angle, FlightEnd, LegEnd, ShotId, Stage, Team, Tick};
use glam::Vec2;

use crate::{
    format::records::{self as file, STEPS_PER_TICK},
    translate::{
        read_point, read_shot_id, read_team, room::MAX_CORNERS, write_point, write_shot_id,
        write_team,
    },
};

pub(crate) fn write(shot: bankshot_rules::Shot, stage: &Stage) -> file::Shot {
    let (launch, mut flight, content) = (shot.launch, shot.flight, &stage.content);
    let pace = launch.distance_after(1.0, content);
    // A shot that is sent back leaves in the tick after the parry's.
    let delay = u32::from(launch.parry > 0);
    let mut steps = delay * STEPS_PER_TICK as u32;
    let mut corners =
        vec![file::Corner { after: steps, at: write_point(launch.origin), normal: 0 }];
    let (mut arms_after, mut end) = (None, file::End::Life);
    for leg in flight.sweep(&stage.arena, f32::MAX) {
        let [begins, ends] = [leg.flown, leg.flown + leg.length].map(|flown| flown / pace);
        let is_armed =
            |&age: &u32| shot.is_armed(leg.bounces, launch.tick + Tick::from(age), stage);
        arms_after = arms_after.or_else(|| (begins as u32..=ends as u32).find(is_armed));
        let is_arrow = matches!(content.weapons[launch.weapon].kind, WeaponKind::Charged(_));
        let mut normal = 0;
        match leg.end {
            LegEnd::Bounce { normal: facing } => normal = (Angle::toward(facing).0 >> 8) as u8,
            LegEnd::Final(FlightEnd::Wall) if is_arrow => end = file::End::Stuck,
            LegEnd::Final(FlightEnd::Wall) => end = file::End::Wall,
            LegEnd::Final(FlightEnd::Wedged) => end = file::End::Wedged,
            LegEnd::Final(FlightEnd::Life) | LegEnd::MidAir => {}
        }
        let until = ((ends + delay as f32) * STEPS_PER_TICK).round() as u32;
        let after = until.saturating_sub(std::mem::replace(&mut steps, until));
        corners.push(file::Corner { after, at: write_point(leg.to), normal });
    }
    file::Shot {
        id: write_shot_id(shot.id()),
        team: write_team(launch.team),
        weapon: launch.weapon.index(),
        bounces: shot.flight.bounces(),
        arms_after: arms_after.map(|age| age + delay),
        corners,
        end,
    }
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    /// In ticks.
    time: f64,
    at: Vec2,
    normal: u8,
}

#[derive(Debug)]
pub(crate) struct Shot {
    /// That of its entry.
    pub(crate) tick: Tick,
    id: ShotId,
    team: Option<Team>,
    weapon: Id<Weapon>,
    first_bounces: u8,
    arms_at: f64,
    /// At least two.
    corners: Box<[Corner]>,
    end: file::End,
    /// When it met something, or play was over.
    stopped_at: f64,
}

impl Shot {
    pub(crate) fn read(shot: &file::Shot, tick: Tick) -> Option<Self> {
        let mut time = tick as f64 - 1.0;
        let corner = |corner: &file::Corner| {
            time += f64::from(corner.after) / f64::from(STEPS_PER_TICK);
            Corner { time, at: read_point(corner.at), normal: corner.normal }
        };
        let corners: Box<[_]> = shot.corners.iter().take(MAX_CORNERS).map(corner).collect();
        (corners.len() >= 2).then(|| Self {
            tick,
            id: read_shot_id(shot.id),
            team: read_team(shot.team),
            weapon: Id::new(shot.weapon),
            first_bounces: shot.bounces,
            arms_at: shot.arms_after.map_or(f64::MAX, |it| tick as f64 - 1.0 + f64::from(it)),
            corners,
            end: shot.end,
            stopped_at: f64::MAX,
        })
    }

    pub(crate) fn stop(&mut self, tick: Tick) {
        self.stopped_at = self.stopped_at.min(tick as f64);
    }

    fn ends_at(&self) -> f64 {
        self.corners[self.corners.len() - 1].time.min(self.stopped_at)
    }

    /// The index of the corner that it last passed by `time`, and where it is.
    fn locate(&self, time: f64) -> (usize, Vec2) {
        let passed = self.corners.partition_point(|corner| corner.time <= time);
        let index = passed.clamp(1, self.corners.len() - 1) - 1;
        let (from, to) = (self.corners[index], self.corners[index + 1]);
        let share = (time - from.time) / (to.time - from.time).max(1e-6);
        (index, from.at.lerp(to.at, share.clamp(0.0, 1.0) as f32))
    }

    pub(crate) fn position(&self, time: f64) -> Vec2 {
        self.locate(time).1
    }

    fn direction(&self, leg: usize) -> Vec2 {
        (self.corners[leg + 1].at - self.corners[leg].at).normalize_or(Vec2::X)
    }

    fn bounces(&self, leg: usize) -> u8 {
        self.first_bounces.saturating_add(leg.try_into().unwrap_or(u8::MAX))
    }

    /// From its start to where it is at `time`.
    pub(crate) fn path_until(&self, time: f64) -> Vec<Vec2> {
        let (leg, position) = self.locate(time.min(self.stopped_at));
        self.corners[..=leg].iter().map(|corner| corner.at).chain([position]).collect()
    }

    pub(crate) fn view(&self, time: f64) -> Option<ShotView> {
        // One that is sent back is there from the parry on, though it has yet to move.
        let has_left = time > self.corners[0].time || time >= self.tick as f64;
        if !has_left || time >= self.ends_at() {
            return None;
        }
        let (head, position) = self.locate(time);
        let (tail, trail_end) = self.locate(time - f64::from(ShotView::TRAIL_TICKS));
        let corners = self.corners[tail + 1..=head].iter().rev().map(|corner| corner.at);
        Some(ShotView {
            id: self.id,
            team: self.team,
            weapon: self.weapon,
            position,
            direction: self.direction(head),
            bounces: self.bounces(head),
            is_armed: time > self.arms_at,
            unconfirmed: false,
            trail: [position].into_iter().chain(corners).chain([trail_end]).collect(),
        })
    }

    /// Its bounces and its end, from just `after` one time `until` another.
    pub(crate) fn events(
        &self,
        (after, until): (f64, f64),
        content: &Content,
    ) -> impl Iterator<Item = Event> {
        let (shot, weapon) = (self.id, self.weapon);
        let passed = |time| self.corners[1..].partition_point(|corner| corner.time <= time);
        (passed(after)..passed(until.min(self.stopped_at))).filter_map(move |leg| {
            let Corner { at, normal, .. } = self.corners[leg + 1];
            if leg + 2 < self.corners.len() {
                let normal = Angle(u16::from(normal) << 8).direction();
                let at = at - normal * content.weapons[weapon].radius;
                let bounces = self.bounces(leg + 1);
                return Some(Event::Bounced { shot, weapon, at, normal, bounces });
            }
            // It hit someone on its last stretch.
            (self.stopped_at > self.corners[leg + 1].time + 1.0).then(|| match self.end {
                file::End::Stuck => {
                    Event::Stuck { shot, weapon, at, direction: self.direction(leg) }
                }
                file::End::Wall => Event::Fizzled { shot, at, end: FlightEnd::Wall },
                file::End::Life => Event::Fizzled { shot, at, end: FlightEnd::Life },
                file::End::Wedged => Event::Fizzled { shot, at, end: FlightEnd::Wedged },
            })
        })
    }
}
