//! The shots and bombs on a client's screen: its own guesses, and the host's word on them.

use bankshot_rules::{
    BladeSweep, Launch, MAX_LIVE_SHOTS, ObjectHit, OrbEffect, OrbImpact, Parrier, Parry, PlayerId,
    Shot, ShotContact, ShotId, ShotPath, ShotTargets, Stage, SteeringOrder, Tick, World,
    hit_effects,
};
use glam::Vec2;

use crate::{
    Event, ShotView,
    bombs::PredictedBombs,
    prediction::{ShotEffect, faded},
    tracked_shot::TrackedShot,
};

/// The ticks in which the gap between a predicted shot and the host's shrinks to a third.
const MERGE_TICKS: f32 = 4.0;
/// The host fires a late press within this many ticks of its own tick, or not at all.
const LATE_LAUNCH_TICKS: Tick = 30;
const MAX_ANNOUNCED: usize = 64;

fn is_same_pull(a: &Launch, b: &Launch) -> bool {
    (a.shooter, a.number) == (b.shooter, b.number)
}

/// A launch of your own that has had its `Fired`, and that the host has not confirmed.
#[derive(Debug)]
struct AnnouncedLaunch {
    launch: Launch,
    is_withdrawn: bool,
}

/// When and where a launch is shown, and where its events go.
pub(crate) struct ShotContext<'a> {
    pub(crate) time: f64,
    pub(crate) stage: &'a Stage,
    pub(crate) events: &'a mut Vec<Event>,
}

#[derive(Debug, Default)]
pub(crate) struct PredictedShots {
    tracked: Vec<TrackedShot>,
    pub(crate) bombs: PredictedBombs,
    announced: Vec<AnnouncedLaunch>,
    /// The newest snapshot's tick. A shot is kept until that has passed its end, since late news of a
    /// brick or a turn can bring it back.
    confirmed: Tick,
    pub(crate) withdrawn: u64,
}

impl PredictedShots {
    pub(crate) fn clear(&mut self) {
        // A shot that was fired as a round ended is never confirmed.
        let unconfirmed = self.announced.iter().filter(|it| !it.is_withdrawn).count() as u64;
        *self = Self {
            withdrawn: self.withdrawn + unconfirmed,
            confirmed: self.confirmed,
            ..Self::default()
        };
    }

    /// Starts with the shots that were in flight on joining, whose past makes no sound.
    pub(crate) fn adopt(live: &[(Launch, u8)], time: f64, stage: &Stage) -> Self {
        let mut shots = Self::default();
        for &(launch, pellet) in live {
            if stage.content.weapons[launch.weapon].kind.flies() {
                shots.tracked.push(TrackedShot::new(launch.shot(pellet, &stage.content), stage));
            }
            shots.bombs.show(launch, false, time, stage);
        }
        shots.announce(time, stage, &mut Vec::new());
        shots
    }

    /// Shows a shot that you have just fired.
    pub(crate) fn fire(&mut self, launch: Launch, context: &mut ShotContext<'_>) {
        self.announced.retain(|earlier| !is_same_pull(&earlier.launch, &launch));
        self.show(launch, true, context);
    }

    /// Makes the predicted shots those of a replay: the others were refused.
    pub(crate) fn repredict(&mut self, launches: &[Launch], context: &mut ShotContext<'_>) {
        let is_refused =
            |shown: &Launch| launches.iter().all(|launch| !is_same_pull(launch, shown));
        self.tracked.retain(|tracked| !(tracked.is_predicted && is_refused(&tracked.shot.launch)));
        self.bombs.withdraw(is_refused);
        for earlier in self.announced.iter_mut().filter(|earlier| is_refused(&earlier.launch)) {
            self.withdrawn += u64::from(!std::mem::replace(&mut earlier.is_withdrawn, true));
        }
        for &launch in launches {
            self.show(launch, true, context);
        }
    }

    /// Shows a launch, in place of any prediction of it.
    pub(crate) fn show(
        &mut self,
        launch: Launch,
        is_predicted: bool,
        context: &mut ShotContext<'_>,
    ) {
        let ShotContext { time, stage, .. } = *context;
        let Launch { shooter, number, weapon, origin: at, aim, .. } = launch;
        let is_same_shot = |earlier: AnnouncedLaunch| {
            !earlier.is_withdrawn || earlier.launch.tick.abs_diff(launch.tick) <= LATE_LAUNCH_TICKS
        };
        let earlier =
            self.announced.extract_if(.., |earlier| is_same_pull(&earlier.launch, &launch)).next();
        // A blast that can still hurt must be seen, so it is shown as another throw.
        let is_thrown_again = self.bombs.went_off_too_soon(launch, time, stage)
            || self.burst_too_soon(launch, time, stage);
        self.withdrawn += u64::from(is_thrown_again);
        let was_announced = earlier.is_some_and(is_same_shot) && !is_thrown_again;
        if !was_announced {
            self.bombs.forget(launch.id(0));
            let direction = aim.direction();
            context.events.push(Event::Fired { shooter, number, weapon, at, direction });
        }
        if is_predicted {
            self.announced.push(AnnouncedLaunch { launch, is_withdrawn: false });
            self.announced.drain(..self.announced.len().saturating_sub(MAX_ANNOUNCED));
        }

        self.bombs.show(launch, is_predicted, time, stage);
        let is_guess = |tracked: &mut TrackedShot| {
            tracked.is_predicted && is_same_pull(&tracked.shot.launch, &launch)
        };
        let mut guesses: Vec<_> = self.tracked.extract_if(.., is_guess).collect();
        for shot in launch.shots(&stage.content) {
            let guess = guesses.extract_if(.., |guess| guess.shot.pellet == shot.pellet).next();
            let mut tracked = match guess {
                Some(guess) if guess.shot.launch == launch => guess,
                Some(guess) => TrackedShot::new(shot, stage).in_place_of(&guess, time),
                None => {
                    let mut tracked = TrackedShot::new(shot, stage);
                    if was_announced {
                        tracked.announce(time, stage, &mut Vec::new());
                    }
                    tracked
                }
            };
            tracked.is_predicted = is_predicted;
            self.tracked.push(tracked);
        }
        self.tracked.drain(..self.tracked.len().saturating_sub(MAX_LIVE_SHOTS));
    }

    /// Whether a guess at `launch` has burst, though that left later and is still in the air.
    fn burst_too_soon(&self, launch: Launch, time: f64, stage: &Stage) -> bool {
        let is_early_guess = |guess: &TrackedShot| {
            let truth = || TrackedShot::new(launch.shot(guess.shot.pellet, &stage.content), stage);
            guess.is_predicted
                && is_same_pull(&guess.shot.launch, &launch)
                && guess.shot.launch.tick < launch.tick
                && guess.is_over()
                && truth().is_flying_at(time)
        };
        launch.stats(&stage.content).behaviors.burst.is_some()
            && self.tracked.iter().any(is_early_guess)
    }

    /// Ends a shot that the host says has met something, and tells where it is on this screen.
    pub(crate) fn remove(&mut self, id: ShotId, time: f64) -> Option<Vec2> {
        Some(self.take(id).filter(|tracked| !tracked.is_over())?.position(time))
    }

    /// The same for one that met something in `tick`. A shot that bursts does so there.
    pub(crate) fn stop(
        &mut self,
        id: ShotId,
        tick: Tick,
        context: &mut ShotContext<'_>,
    ) -> Option<Vec2> {
        let tracked = self.take(id).filter(|tracked| !tracked.is_over())?;
        let (launch, at) = (tracked.shot.launch, tracked.position(tick as f64) - tracked.offset);
        // Behind a wrong guess that it was sent back, it may have been seen to burst already.
        if !tracked.has_announced_its_end() {
            let weapon = (launch.weapon, launch.cards());
            context.events.extend(Event::burst_of(id, weapon, at, &context.stage.content));
        }
        Some(tracked.position(context.time))
    }

    /// Takes in the host's word that a shot hit `victim` in `tick`, and gives the way that it came.
    pub(crate) fn hit(
        &mut self,
        id: ShotId,
        victim: PlayerId,
        tick: Tick,
        context: &mut ShotContext<'_>,
    ) -> Option<ShotPath> {
        let tracked = self.tracked.iter_mut().rfind(|it| it.shot.id() == id)?;
        let path = tracked.path_before(tick);
        // A mine that pierces an orb may stick later in that same tick, and is then still there.
        if tracked.shot.flight.behaviors().pierces && !tracked.was_stuck_before(tick) {
            let bounces = tracked.bounces_by(tick);
            tracked.shot.pierced.add(victim, bounces);
        } else {
            self.stop(id, tick, context);
        }
        Some(path)
    }

    pub(crate) fn steer(&mut self, order: SteeringOrder, time: f64, stage: &Stage) {
        if let Some(tracked) = self.tracked.iter_mut().rfind(|it| it.shot.id() == order.shot) {
            tracked.shot.steer(order);
            tracked.reroute(time, stage);
        }
    }

    /// Works every flight out again, among the bricks of `stage`.
    pub(crate) fn reroute(&mut self, time: f64, stage: &Stage) {
        for tracked in &mut self.tracked {
            tracked.reroute(time, stage);
        }
    }

    fn take(&mut self, id: ShotId) -> Option<TrackedShot> {
        self.tracked.extract_if(.., |tracked| tracked.shot.id() == id).last()
    }

    /// Sends a shot back as the host says, in place of any guess at that.
    pub(crate) fn parry(&mut self, parry: Parry, context: &mut ShotContext<'_>) {
        let ShotContext { time, stage, .. } = *context;
        let guess = self.take(parry.shot).and_then(|original| original.sent_back);
        if guess.is_none() {
            context.events.push(parried(parry.shot, &parry.launch));
        }
        for shot in parry.launch.shots(&stage.content) {
            let tracked = TrackedShot::new(shot, stage);
            self.tracked.push(match &guess {
                Some(guess) => tracked.in_place_of(guess, time),
                None => tracked,
            });
        }
        self.tracked.drain(..self.tracked.len().saturating_sub(MAX_LIVE_SHOTS));
    }

    /// A touch that the host has passed without a word was a miss after all.
    pub(crate) fn settle_touches(&mut self, confirmed: Tick) {
        self.confirmed = confirmed;
        for tracked in &mut self.tracked {
            // The host may see the same hit a tick or two later.
            if tracked.touched.take_if(|&mut tick| tick + 2 <= confirmed).is_some() {
                tracked.touched_orb = None;
                tracked.sent_back = None;
            }
        }
    }

    /// Flies every shot through the predicted `world`'s tick, and gives what they did.
    pub(crate) fn fly(
        &mut self,
        world: &World,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) -> Vec<(ShotId, ShotEffect)> {
        let tick = world.tick;
        let blades = BladeSweep::all(&world.orbs, stage, tick);
        let bombs = self.bombs.live();
        let parriers = Parrier::all(&world.orbs, &blades, stage, tick);
        let targets = &ShotTargets::new(&world.orbs, &parriers, &bombs, &world.objects, stage);
        let mut effects = Vec::new();
        let mut struck: Vec<_> = self.tracked.iter().filter_map(|it| it.touched_orb).collect();
        let mut returned = self.returned_launches();
        for tracked in &mut self.tracked {
            // Where the orbs were while a late shot caught up is not known.
            tracked.shot.fly_past_all(tick.saturating_sub(1), stage);
            let shot = tracked.shot.id();
            let touch = tracked.shot.fly(tick, targets, stage, |pierced, leg| {
                let victim = pierced.filter(|_| !leg.is_hidden);
                events.extend(victim.map(|victim| Event::Touched { shot, victim, at: leg.to }));
            });
            tracked.shot.fly_past_all(tick, stage);
            let (Some((met, leg)), None) = (touch, tracked.touched) else { continue };
            tracked.touched = Some(tick);
            match met {
                _ if leg.is_hidden => {}
                ShotContact::Orb(victim) => {
                    tracked.touched_orb = Some(victim);
                    struck.push(victim);
                    events.push(Event::Touched { shot, victim, at: leg.to });
                    let Shot { launch, pellet, .. } = tracked.shot;
                    let strength = launch.strength(&stage.content);
                    let impact = OrbImpact { launch, pellet, victim, leg, strength };
                    effects.extend(push_of(impact, world, stage).map(|push| (shot, push)));
                }
                // Its orb is most likely dead by now, so only the host can tell.
                ShotContact::Parry(parrier) if struck.contains(&parrier.launch().shooter) => {}
                ShotContact::Parry(parrier) => {
                    // Of a fan, only the one along the aim is guessed at.
                    let own = returned.iter().filter(|it| is_same_pull(it, parrier.launch()));
                    let earlier = own.map(|it| it.parry).max().unwrap_or(0);
                    let launches = parrier.send_back(&tracked.shot, &leg, earlier, stage);
                    let Some(launch) = launches.first() else { continue };
                    returned.extend(&launches);
                    let guess = launch.shots(&stage.content).next();
                    tracked.sent_back = guess.map(|shot| Box::new(TrackedShot::new(shot, stage)));
                    events.push(parried(shot, launch));
                    if launch.rally > 0 {
                        effects.push((shot, ShotEffect::Deflected(launch.shooter)));
                    }
                }
                ShotContact::Object(object) => {
                    let launch = tracked.shot.launch;
                    let strength = launch.strength(&stage.content);
                    let hit = ObjectHit { object, launch, from: leg.to, strength };
                    effects.push((shot, ShotEffect::Knocked(hit)));
                }
                ShotContact::Bomb => {}
            }
        }
        effects
    }

    /// Those that blades and deflects have sent back, or are guessed to have.
    fn returned_launches(&self) -> Vec<Launch> {
        let shown = self.tracked.iter().map(|it| it.sent_back.as_deref().unwrap_or(it));
        shown.map(|it| it.shot.launch).filter(|launch| launch.parry > 0).collect()
    }

    /// Gives the events of the bounces and ends up to `time`, and drops the shots that are over.
    pub(crate) fn announce(&mut self, time: f64, stage: &Stage, events: &mut Vec<Event>) {
        self.tracked.retain_mut(|tracked| {
            tracked.announce(time, stage, events);
            !(tracked.is_over() && tracked.has_ended_by(self.confirmed))
        });
        self.bombs.announce(time, stage, events);
    }

    pub(crate) fn fade_offsets(&mut self, ticks: f32) {
        let kept = (-ticks / MERGE_TICKS).exp();
        for tracked in &mut self.tracked {
            tracked.offset = faded(tracked.offset, kept);
        }
        self.bombs.fade_offsets(kept);
    }

    pub(crate) fn in_flight(&self) -> Vec<Shot> {
        let flying = self.tracked.iter().filter(|tracked| !tracked.is_over());
        flying.map(|it| it.sent_back.as_deref().unwrap_or(it).shot).collect()
    }

    pub(crate) fn views(&self, time: f64, stage: &Stage) -> Vec<ShotView> {
        self.tracked.iter().filter_map(|tracked| tracked.view(time, stage)).collect()
    }
}

fn push_of(impact: OrbImpact, world: &World, stage: &Stage) -> Option<ShotEffect> {
    let health = world.orb(impact.victim)?.health;
    hit_effects(&[impact], &world.orbs, stage).into_iter().find_map(|(victim, effect)| match effect
    {
        OrbEffect::Hit { damage, push, .. } if damage < health => {
            Some(ShotEffect::Pushed(victim, push))
        }
        _ => None,
    })
}

fn parried(original: ShotId, launch: &Launch) -> Event {
    let Launch { origin: at, aim, parry, rally, .. } = *launch;
    Event::Parried { original, shot: launch.id(parry), at, direction: aim.direction(), rally }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bankshot_content::Content;
    use bankshot_rules::Settings;

    use super::*;

    #[test]
    fn a_grenade_that_was_wrongly_guessed_to_be_deflected_bursts_once() {
        let content = Arc::new(Content::shipped());
        let stage = &Stage::new(content.clone(), Settings::new(&content));
        let weapon = content.weapons.find("grenade").unwrap();
        let launch = Launch { weapon, origin: stage.map().spawns[0].spot.at, ..Launch::default() };
        let (mut shots, mut events) = (PredictedShots::default(), Vec::new());
        shots.show(launch, false, &mut ShotContext { time: 0.0, stage, events: &mut events });
        let returned = Launch { tick: 200, parry: 1, ..launch }.shot(1, &content);
        shots.tracked[0].sent_back = Some(Box::new(TrackedShot::new(returned, stage)));

        shots.announce(200.0, stage, &mut events);
        shots.stop(launch.id(0), 70, &mut ShotContext { time: 200.0, stage, events: &mut events });
        assert_eq!(events.iter().filter(|it| matches!(it, Event::Exploded { .. })).count(), 1);
    }
}
