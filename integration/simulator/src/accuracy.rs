//! How near the clients' pictures came to what really happened on the host.

use std::{collections::BTreeSet, fmt};

use bankshot_client::{Event, ShotView, View};
use bankshot_content::TICKS_PER_SECOND;
use bankshot_rules::{
    Frame, HostEvent, Orb, Parry, Phase, PlayerId, Shot, ShotId, Tick, hit_radius,
};
use glam::Vec2;

use super::{ClientConditions, ClientMachine, Scenario, Simulator};

/// A shot is old enough to be judged once it has flown the round trip and this many ticks.
const SETTLING_TICKS: Tick = 8;
const SHOT_TOLERANCE: f32 = 0.02;
/// In meters. What moves farther between two pictures has taken a teleporter.
const LONGEST_STEP: f32 = 5.0;
const CORRECTION_TOLERANCE: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub struct SuccessRate {
    pub good: u64,
    pub all: u64,
}

impl SuccessRate {
    fn count(&mut self, is_good: bool) {
        self.good += u64::from(is_good);
        self.all += 1;
    }

    /// NaN if nothing was counted, which passes no comparison.
    pub fn percent(self) -> f64 {
        100.0 * self.good as f64 / self.all as f64
    }
}

impl fmt::Display for SuccessRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}% of {}", self.percent(), self.all)
    }
}

#[derive(Debug, Default)]
pub struct PredictionAccuracy {
    /// Snapshots that moved your living orb by under 5 cm, with no other orb touching it.
    pub small_corrections: SuccessRate,
    /// Of those snapshots, the ones that did not move it at all.
    pub no_corrections: SuccessRate,
    /// In each picture, the host's settled shots that were drawn within 2 cm.
    pub true_shots: SuccessRate,
    /// Hits on you by settled shots that had been drawn touching you.
    pub hits_seen: SuccessRate,
    /// Your shots drawn touching another orb that the host made a hit on it.
    pub hits_confirmed: SuccessRate,
    /// The same, without those on an orb that another shot had killed on the host by then.
    pub hits_confirmed_on_the_living: SuccessRate,
    /// The shots that you saw your deflect send back, which the host had it send back too.
    pub deflects_upheld: SuccessRate,
    /// Orbs drawn dead, that the host had already said were.
    pub deaths_confirmed: SuccessRate,
    /// In each picture, how far each other orb was from the truth, in meters.
    orb_errors: Vec<f32>,
    /// In each picture, how far it was ahead of the newest snapshot, in ticks.
    leads: Vec<f32>,
    snapshot_bytes: Vec<f32>,
}

impl PredictionAccuracy {
    /// Plays a deathmatch for each seed, with eight players on this kind of line.
    pub fn measure(line: &ClientConditions, seeds: std::ops::Range<u64>, seconds: u32) -> Self {
        Self::of(seeds.map(|seed| Scenario::deathmatch(seed, seconds, line)))
    }

    /// Plays these, which must keep their pictures.
    pub fn of(scenarios: impl IntoIterator<Item = Scenario>) -> Self {
        let mut accuracy = Self::default();
        for scenario in scenarios {
            let mut simulator = bankshot_actor_tests::block_on(async {
                let mut simulator = Simulator::start(&scenario);
                assert!(simulator.finish().await);
                simulator
            });
            simulator.check();
            for machine in std::mem::take(&mut simulator.machines) {
                accuracy.add(&simulator, &machine);
            }
        }
        accuracy.orb_errors.sort_by(f32::total_cmp);
        accuracy
    }

    /// The error that this share of other orbs stayed within.
    pub fn orb_error(&self, quantile: f64) -> f32 {
        self.orb_errors[((self.orb_errors.len() - 1) as f64 * quantile) as usize]
    }

    pub fn mean_snapshot_bytes(&self) -> f64 {
        mean(&self.snapshot_bytes)
    }

    pub fn mean_lead_ticks(&self) -> f64 {
        mean(&self.leads)
    }

    fn add(&mut self, host: &Simulator, machine: &ClientMachine) {
        let in_play = |tick: Tick| {
            host.hosts[0].frames.get(tick as usize).filter(|frame| frame.room.phase == Phase::Play)
        };
        let ticks = |seconds: f64| (seconds * f64::from(TICKS_PER_SECOND)).round() as Tick;
        let settled_age = ticks(2.0 * machine.line.faults.delay.as_secs_f64()) + SETTLING_TICKS;
        let me = machine.me();

        let sent = machine
            .snapshots_sent
            .iter()
            .filter(|(time, _)| in_play(ticks(time.as_secs_f64())).is_some());
        self.snapshot_bytes.extend(sent.map(|&(_, bytes)| bytes as f32));
        for pair in machine.reconciliations.windows(2) {
            let is_alone = |tick| in_play(tick).is_some_and(|frame| is_alive_and_alone(frame, me));
            if (pair[0].confirmed..=pair[1].predicted).all(is_alone) {
                self.small_corrections.count(pair[1].correction < CORRECTION_TOLERANCE);
                self.no_corrections.count(pair[1].correction == 0.0);
            }
        }
        for (confirmed, view) in &machine.pictures {
            let tick = view.time as Tick;
            if let Some((from, to)) = in_play(tick).zip(in_play(tick + 1)) {
                self.leads.push((view.time - *confirmed as f64) as f32);
                self.add_picture(
                    view,
                    (from, to),
                    settled_age,
                    &host.hosts[0].frames[*confirmed as usize],
                );
            }
        }
        self.add_hits(host, machine, settled_age);
        self.add_deflects(host, machine);
    }

    fn add_deflects(&mut self, host: &Simulator, machine: &ClientMachine) {
        let me = machine.me();
        let host_events = host.hosts[0].frames.iter().flat_map(|frame| &frame.host_events);
        let met = |host_event: &HostEvent| match *host_event {
            HostEvent::Parried(Parry { shot, launch }) if launch.shooter == me => Some(shot),
            _ => None,
        };
        let upheld: BTreeSet<_> = host_events.filter_map(met).collect();
        let seen = |event: &Event| match *event {
            Event::Parried { original, shot, rally: 1.., .. } if shot.shooter == me => {
                Some(original)
            }
            _ => None,
        };
        for shot in machine.events().filter_map(seen).collect::<BTreeSet<_>>() {
            self.deflects_upheld.count(upheld.contains(&shot));
        }
    }

    fn add_picture(
        &mut self,
        view: &View,
        (from, to): (&Frame, &Frame),
        settled_age: Tick,
        confirmed: &Frame,
    ) {
        let part = view.time.fract() as f32;
        for drawn in &view.orbs {
            let [before, after, known] =
                [from, to, confirmed].map(|f| f.orb(drawn.player).filter(|orb| orb.is_alive()));
            if !drawn.is_alive() {
                self.deaths_confirmed.count(known.is_none());
            } else if drawn.player != view.me
                && let Some((before, after)) = before.zip(after)
            {
                self.orb_errors
                    .push(drawn.position.distance(before.position.lerp(after.position, part)));
            }
        }
        let flies_on =
            |shot: &&Shot| to.projectiles.shots.iter().any(|later| later.id() == shot.id());
        for shot in from
            .projectiles
            .shots
            .iter()
            .filter(|shot| shot.age(from.tick) > settled_age)
            .filter(flies_on)
        {
            let mut truth = shot.flight;
            truth.sweep(&to.stage.arena, shot.launch.age_at(view.time)).for_each(drop);
            if truth.is_hidden() {
                continue;
            }
            let drawn = view.shots.iter().find(|drawn| drawn.id == shot.id());
            self.true_shots.count(
                drawn.is_some_and(|drawn| {
                    drawn.position.distance(truth.position()) <= SHOT_TOLERANCE
                }),
            );
        }
    }

    fn add_hits(&mut self, host: &Simulator, machine: &ClientMachine, settled_age: Tick) {
        let me = machine.me();
        let mut touches = Vec::new();
        let mut times = Vec::new();
        for pair in machine.pictures.windows(2) {
            touches.extend(drawn_touches(&pair[0].1, &pair[1].1));
            times.resize(touches.len(), pair[0].1.time as usize);
        }
        let mut hits = Vec::new();
        for pair in host.hosts[0].frames.windows(2) {
            for host_event in &pair[1].host_events {
                let HostEvent::Hit(hit) = host_event else { continue };
                hits.push((hit.shot, hit.victim));
                let is_settled =
                    |shot: &Shot| shot.id() == hit.shot && shot.age(pair[1].tick) > settled_age;
                if hit.victim == me && pair[0].projectiles.shots.iter().any(is_settled) {
                    self.hits_seen.count(touches.contains(&(hit.shot, me)));
                }
            }
        }
        let mut judged = BTreeSet::new();
        for (touch @ (shot, victim), tick) in touches.into_iter().zip(times) {
            if shot.shooter == me && victim != me && judged.insert(shot) {
                let is_confirmed = hits.contains(&touch);
                self.hits_confirmed.count(is_confirmed);
                let truth = host.hosts[0].frames.get(tick).and_then(|frame| frame.orb(victim));
                if is_confirmed || truth.is_some_and(Orb::is_alive) {
                    self.hits_confirmed_on_the_living.count(is_confirmed);
                }
            }
        }
    }
}

fn mean(values: &[f32]) -> f64 {
    values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64
}

fn is_alive_and_alone(frame: &Frame, me: PlayerId) -> bool {
    let Some(mine) = frame.orb(me).filter(|orb| orb.is_alive()) else { return false };
    let touching = 2.0 * frame.stage.content.tuning.orb.radius + 0.01;
    frame.orbs.iter().all(|orb| {
        orb.player == me || !orb.is_alive() || orb.position.distance(mine.position) > touching
    })
}

/// The shots that overlap an orb somewhere between one picture and the next. It looks only at what
/// is drawn, and so does not take the client's word for it.
fn drawn_touches<'a>(
    before: &'a View,
    after: &'a View,
) -> impl Iterator<Item = (ShotId, PlayerId)> {
    after.shots.iter().flat_map(move |shot| {
        let content = after.content();
        let weapon = &*shot.stats(content);
        let radius = match (weapon.behaviors.mine, shot.stuck_ticks) {
            (Some(mine), Some(ticks)) if ticks >= mine.arming_ticks as f32 => mine.trigger_radius,
            _ => hit_radius(weapon, shot.bounces),
        };
        let reach = content.tuning.orb.radius + radius;
        // One that has jumped was never on the line between the two places.
        let is_earlier = |earlier: &&ShotView| {
            earlier.id == shot.id && earlier.position.distance(shot.position) < LONGEST_STEP
        };
        let earlier = before.shots.iter().find(is_earlier).unwrap_or(shot);
        let touches = move |orb: &&Orb| {
            let orb_before = before.orb(orb.player).filter(|orb| orb.is_alive()).unwrap_or(orb);
            nearest(earlier.position - orb_before.position, shot.position - orb.position) <= reach
        };
        let stage = &after.stage;
        let can_hurt = move |orb: &&Orb| match orb.player == shot.id.shooter {
            _ if !orb.can_be_hit() => false,
            true => shot.is_armed,
            false => stage.settings.friendly_fire || !stage.are_allies(orb.team, shot.team),
        };
        after.orbs.iter().filter(can_hurt).filter(touches).map(|orb| (shot.id, orb.player))
    })
}

/// How near the segment between two points comes to the origin.
fn nearest(from: Vec2, to: Vec2) -> f32 {
    let along = -from.dot(to - from) / from.distance_squared(to).max(1e-9);
    from.lerp(to, along.clamp(0.0, 1.0)).length()
}
