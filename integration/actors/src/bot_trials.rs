//! How bots fare against each other, over many seeded matches.

use std::collections::BTreeMap;

use bankshot_analysis::{
    balance::{BalanceTable, CombatCounts},
    runs::{RunStatistics, RunSummary},
    simulate::Simulation,
};
use bankshot_content::ObjectAction;
use bankshot_rules::{Frame, HostEvent, MatchResult, Phase, PlayerId, SettingChange, Tick};
use glam::Vec2;

use crate::harness::{Room, RoomBuilder};

/// A living bot that stays within this many meters of one point is stuck.
const STUCK_RADIUS: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub struct TrialTotals {
    /// Wins by the side of the first seat, and by any other.
    pub wins: [u32; 2],
    /// Those of them in which the teams' points differed, and no tiebreak was needed.
    pub wins_on_points: [u32; 2],
    /// The first seat's skill's.
    pub counts: CombatCounts,
    pub matches_with_capture: u32,
    pub captures: u32,
    /// The matches that someone ended with points.
    pub matches_with_score: u32,
    pub ticks: Tick,
    /// The longest that any bot was stuck.
    pub stuck_ticks: Tick,
    /// The seed of that match, and the place.
    pub stuck_at: (u64, Vec2),
}

impl TrialTotals {
    /// The first side's share of the matches that were decided.
    pub fn first_percent(&self) -> f64 {
        100.0 * f64::from(self.wins[0]) / f64::from(self.wins[0] + self.wins[1])
    }
}

/// The kills, but for those of oneself, among six `normal` bots on Crossfire who all have `weapon`.
pub fn kills_a_minute(weapon: &str, seeds: std::ops::Range<u64>) -> f64 {
    let room =
        Room::with([]).map("crossfire").weapon(weapon).set(SettingChange::WeaponPickups(false));
    let total = play_in(room, &["normal"; 6], seeds.clone());
    f64::from(total.counts.kills) / seeds.count() as f64
}

/// Plays one match of the shipped content for each seed, with one bot for each of `skills`.
pub fn play(mode: &str, map: &str, skills: &[&str], seeds: std::ops::Range<u64>) -> TrialTotals {
    play_in(Room::with([]).mode(mode).map(map), skills, seeds)
}

/// The same in any room.
pub fn play_in(room: RoomBuilder, skills: &[&str], seeds: std::ops::Range<u64>) -> TrialTotals {
    let simulation = room.bots(skills).simulation();
    let mut total = TrialTotals::default();
    for record in crate::on_every_core(seeds, |seed| play_one(&simulation, skills[0], seed)) {
        total.wins = [0, 1].map(|side| total.wins[side] + record.wins[side]);
        total.wins_on_points =
            [0, 1].map(|side| total.wins_on_points[side] + record.wins_on_points[side]);
        total.matches_with_capture += record.matches_with_capture;
        total.matches_with_score += record.matches_with_score;
        total.captures += record.captures;
        total.ticks += record.ticks;
        total.counts += record.counts;
        if record.stuck_ticks > total.stuck_ticks {
            total.stuck_ticks = record.stuck_ticks;
            total.stuck_at = record.stuck_at;
        }
    }
    total
}

/// The result of one match in `room` for each seed.
pub fn results(room: &RoomBuilder, seeds: std::ops::Range<u64>) -> Vec<MatchResult> {
    let simulation = room.simulation();
    crate::on_every_core(seeds, |seed| {
        let last = crate::block_on(simulation.play(seed, |_| ())).unwrap();
        last.room.result.clone().unwrap()
    })
}

/// The wins of each kit, among three `normal` bots who have one each.
pub fn kit_wins(room: RoomBuilder, seeds: std::ops::Range<u64>) -> BTreeMap<String, u32> {
    let room = room.set(SettingChange::Kits(true)).bots(&["normal"; 3]);
    let mut wins = BTreeMap::new();
    for result in results(&room, seeds) {
        for standing in result.standings {
            let has_won = result.winner == Some(standing.score.side());
            *wins.entry(standing.kit.unwrap()).or_default() += u32::from(has_won);
        }
    }
    wins
}

/// Plays one run of Collapse for each seed, with one bot for each of `skills`.
pub fn runs(weapon: &str, skills: &[&str], seeds: std::ops::Range<u64>) -> RunStatistics {
    let simulation =
        Room::with([]).mode("collapse").map("cell").weapon(weapon).bots(skills).simulation();
    RunStatistics(crate::on_every_core(seeds, |seed| {
        let last = crate::block_on(simulation.play(seed, |_| ())).unwrap();
        assert_eq!(crate::panics_on_this_thread(), 0, "an actor panicked with seed {seed}");
        assert!(last.orbs.iter().all(|orb| !orb.is_alive()), "seed {seed} ran out the clock");
        RunSummary::of(last.room.result.as_ref().unwrap()).unwrap()
    }))
}

fn play_one(simulation: &Simulation, skill: &str, seed: u64) -> TrialTotals {
    let (mut balance, mut stuck) = (BalanceTable::default(), StuckDetector::default());
    let mut captures = 0;
    let last = crate::block_on(simulation.play(seed, |frame| {
        balance.record(frame);
        stuck.watch(frame);
        captures += frame.host_events.iter().filter(|it| is_capture(it)).count() as u32;
    }));
    assert_eq!(crate::panics_on_this_thread(), 0, "an actor panicked with seed {seed}");
    let last = last.unwrap();
    let (room, ticks) = (&last.room, last.tick);
    let [ours, theirs] = last.scoreboard.team_points;
    let (winner, first) = (room.result.as_ref().unwrap().winner, room.members[0].side());
    let wins = [winner == Some(first), winner.is_some_and(|side| side != first)].map(u32::from);
    TrialTotals {
        wins,
        wins_on_points: if ours == theirs { [0; 2] } else { wins },
        counts: balance.of_skill(skill),
        matches_with_capture: captures.min(1),
        captures,
        matches_with_score: last.scoreboard.scores.iter().any(|score| score.points > 0).into(),
        ticks,
        stuck_ticks: stuck.longest,
        stuck_at: (seed, stuck.place),
    }
}

fn is_capture(host_event: &HostEvent) -> bool {
    matches!(host_event, HostEvent::Object(event) if event.action == ObjectAction::Captured)
}

#[derive(Default)]
struct StuckDetector {
    anchors: BTreeMap<PlayerId, (Vec2, Tick)>,
    longest: Tick,
    place: Vec2,
}

impl StuckDetector {
    fn watch(&mut self, frame: &Frame) {
        for orb in &frame.orbs {
            let here = (orb.position, frame.tick);
            let anchor = self.anchors.entry(orb.player).or_insert(here);
            if frame.room.phase != Phase::Play
                || !orb.is_alive()
                || anchor.0.distance(here.0) > STUCK_RADIUS
            {
                *anchor = here;
            }
            if frame.tick - anchor.1 > self.longest {
                self.longest = frame.tick - anchor.1;
                self.place = anchor.0;
            }
        }
    }
}
