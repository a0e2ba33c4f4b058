//! What is worth finding again in a replay: its kills, and the best of its bank shots.

use std::ops::Range;

use bankshot_content::TICKS_PER_SECOND;
use bankshot_rules::{PlayerId, ShotPath};

use crate::{
    Replay,
    format::records::{DroneContactRecord, Event, HitRecord, ObjectAction},
    replay::{EntryKind, TimedEntry},
};

/// More than a timeline has pixels.
const MAX_MARKS: f64 = 4096.0;
const REEL_LENGTH: usize = 5;
const SECOND: f64 = TICKS_PER_SECOND as f64;
/// What a highlight shows before its shot leaves and after it lands, and the most of its flight.
const LEAD_TICKS: f64 = 0.8 * SECOND;
const TAIL_TICKS: f64 = 1.2 * SECOND;
const MAX_FLIGHT_TICKS: f64 = 4.0 * SECOND;
/// Shots pierce drones, so no one shot is known for a combo. Most have flown no longer than this.
const COMBO_TICKS: f64 = 1.5 * SECOND;

/// A kill, a capture, a combo off a wall, or a player downed by a drone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimelineMark {
    pub time: f64,
    /// Who did it, unless that was a drone.
    pub player: PlayerId,
    pub is_bank: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HighlightKind {
    /// With a shot that flew this far.
    Kill { victim: PlayerId, bounces: u8, meters: f32 },
    /// This many drones, with a shot off a wall.
    Combo(u16),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Highlight {
    pub shooter: PlayerId,
    pub feat: HighlightKind,
    /// The stretch that shows it, and the instant in that at which the shot lands.
    pub times: Range<f64>,
    pub lands: f64,
    /// An index into the replay's shots.
    shot: Option<usize>,
}

impl Highlight {
    fn merit(&self) -> (u16, u32) {
        match self.feat {
            HighlightKind::Kill { bounces, meters, .. } => {
                (bounces.into(), (meters * 100.0) as u32)
            }
            HighlightKind::Combo(drones) => (drones, 0),
        }
    }

    fn is_same_combo(&self, other: &Self) -> bool {
        matches!(self.feat, HighlightKind::Combo(_))
            && self.shooter == other.shooter
            && (self.lands - other.lands).abs() < COMBO_TICKS
    }
}

impl Replay {
    /// In order of time. In a very long match, those that would cover each other are left out.
    pub fn marks(&self) -> Vec<TimelineMark> {
        // A combo is announced once for each of its drones.
        let least_spacing = if self.stage.spec.is_cooperative { SECOND } else { 0.0 };
        let spacing = ((self.end() - self.start()) / MAX_MARKS).max(least_spacing);
        let mut marks = Vec::<TimelineMark>::new();
        for mark in self.moments.iter().filter_map(mark_of) {
            match marks.last_mut().filter(|last| mark.time - last.time <= spacing) {
                Some(last) if mark.is_bank => *last = TimelineMark { time: last.time, ..mark },
                Some(_) => {}
                None => marks.push(mark),
            }
        }
        marks
    }

    /// The best bank shots, best first: by bounces, and then by the distance flown.
    pub fn highlights(&self) -> Vec<Highlight> {
        let mut best: Vec<Highlight> = Vec::new();
        for highlight in self.moments.iter().filter_map(|moment| self.highlight_of(moment)) {
            best.retain(|it| !it.is_same_combo(&highlight) || it.merit() >= highlight.merit());
            if !best.iter().any(|it| it.is_same_combo(&highlight)) {
                best.insert(best.partition_point(|it| it.merit() >= highlight.merit()), highlight);
                best.truncate(REEL_LENGTH);
            }
        }
        best
    }

    /// The way that a highlight's shot has come by `time`.
    pub fn path_of(&self, highlight: &Highlight, time: f64) -> ShotPath {
        let shot = highlight.shot.and_then(|index| self.shots.get(index));
        shot.filter(|it| it.tick as f64 <= time)
            .map(|it| it.track.path_until(it.age(time.min(highlight.lands))))
            .unwrap_or_default()
    }

    fn highlight_of(&self, moment: &TimedEntry) -> Option<Highlight> {
        let EntryKind::Event { event, shot, .. } = moment.news else { return None };
        let TimelineMark { time: lands, player: shooter, .. } =
            mark_of(moment).filter(|it| it.is_bank)?;
        let shot = shot.map(|index| index as usize);
        let (feat, flight) = match event {
            Event::Hit {
                victim,
                harm: HitRecord::Killed { bounces, .. } | HitRecord::KilledWithFeats { bounces, .. },
                ..
            } => {
                let shot = &self.shots[shot?];
                let meters = shot.track.path_until(shot.age(lands)).length;
                let kill = HighlightKind::Kill { victim: PlayerId(victim), bounces, meters };
                (kill, lands - shot.tick as f64)
            }
            Event::Drone { blow: DroneContactRecord::Destroyed { combo, .. }, .. } => {
                (HighlightKind::Combo(combo), COMBO_TICKS)
            }
            _ => return None,
        };
        let start = (lands - flight.min(MAX_FLIGHT_TICKS) - LEAD_TICKS).max(self.start());
        let times = start..(lands + TAIL_TICKS).min(self.end());
        Some(Highlight { shooter, feat, times, lands, shot })
    }
}

fn mark_of(moment: &TimedEntry) -> Option<TimelineMark> {
    let EntryKind::Event { event, .. } = moment.news else { return None };
    let (player, is_bank) = match event {
        Event::Hit {
            shot,
            victim,
            harm:
                HitRecord::Killed { bounces, points, .. }
                | HitRecord::KilledWithFeats { bounces, points, .. },
            ..
        } => (shot.shooter, bounces > 0 && points >= 0 && victim != shot.shooter),
        Event::Drone {
            player,
            blow: DroneContactRecord::Destroyed { combo: 2.., is_bank: true, .. },
            ..
        } => (player, true),
        Event::Drone { player, blow: DroneContactRecord::RammedFatally, .. }
        | Event::Captured { player, .. }
        | Event::Object { action: ObjectAction::Captured, player: Some(player), .. } => {
            (player, false)
        }
        _ => return None,
    };
    Some(TimelineMark { time: moment.tick as f64, player: PlayerId(player), is_bank })
}
