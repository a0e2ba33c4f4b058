//! The drones on a client's screen. Each is flown on from the host's last word of it, by the host's
//! own rules, so it is drawn where it will hit you.

use std::collections::BTreeMap;

use bankshot_rules::{
    Drone, DroneContact, DroneId, MAX_DRONES, Room, Shot, Stage, TICK_SECONDS, Tick, World,
    fly_drones,
};
use glam::Vec2;

use crate::{
    DroneView, Event,
    prediction::{MAX_PREDICTED_TICKS, RoomContext, faded},
};

/// The ticks in which a correction shrinks to a third in the picture.
const SMOOTHING_TICKS: f32 = 4.0;

#[derive(Debug, Default)]
pub(crate) struct PredictedDrones {
    /// As of the newest snapshot, in order of ids.
    pub(crate) confirmed: Vec<Drone>,
    /// The same drones at `reached`.
    pub(crate) predicted: Vec<Drone>,
    reached: Tick,
    wave: u16,
    /// What the picture still adds to hide corrections.
    offsets: BTreeMap<DroneId, Vec2>,
    /// When each was seen to be touched by a shot, until the host has had its say.
    touched: BTreeMap<DroneId, Tick>,
}

impl PredictedDrones {
    /// Where a strike's drone is on this screen. If that was its end, it is taken away.
    pub(crate) fn strike(&mut self, strike: &DroneContact) -> Option<Vec2> {
        let index = self.predicted.binary_search_by_key(&strike.drone, |drone| drone.id).ok()?;
        let at = self.predicted[index].position;
        if strike.ends_drone() {
            self.confirmed.remove(index);
            self.predicted.remove(index);
        }
        Some(at + self.offsets.get(&strike.drone).copied().unwrap_or_default())
    }

    /// Takes in the drones that a snapshot tells of, and flies all of them on to where prediction is.
    /// `since` is the tick of the snapshot before; with none, there are no drones but these.
    pub(crate) fn correct(
        &mut self,
        (told, snapshot, since): (Vec<Drone>, &World, Option<Tick>),
        predicted: &World,
        context: &RoomContext,
    ) -> Option<Event> {
        self.wave = snapshot.scoreboard.run.wave;
        let arriving = self.confirmed.iter().filter(|drone| !drone.is_solid());
        let awaited: Vec<_> = arriving.map(|drone| drone.id).collect();
        match since {
            Some(since) => fly(&mut self.confirmed, since, snapshot, self.wave, context),
            None => self.confirmed.clear(),
        }
        for drone in told {
            match self.confirmed.binary_search_by_key(&drone.id, |known| known.id) {
                Ok(index) => self.confirmed[index] = drone,
                Err(index) if self.confirmed.len() < MAX_DRONES => {
                    self.confirmed.insert(index, drone)
                }
                Err(_) => {}
            }
        }
        let shown = std::mem::replace(&mut self.predicted, self.confirmed.clone());
        let was_reached = std::mem::replace(&mut self.reached, snapshot.tick);
        self.fly_to(predicted, context);

        let offset = |drone: &Drone| {
            let before = &shown[shown.binary_search_by_key(&drone.id, |old| old.id).ok()?];
            let hidden = self.offsets.get(&drone.id).copied().unwrap_or_default();
            let offset = before.position + hidden - drone.position;
            (was_reached == predicted.tick).then_some((drone.id, offset))
        };
        self.offsets = self.predicted.iter().filter_map(offset).collect();
        // The host may see the same hit a tick or two later.
        self.touched.retain(|_, &mut tick| tick + 2 > snapshot.tick);
        let is_new = |drone: &&Drone| drone.is_solid() && awaited.binary_search(&drone.id).is_ok();
        self.confirmed.iter().find(is_new).map(|drone| Event::DroneArrived { at: drone.position })
    }

    /// Flies on to the tick of the predicted `world`.
    pub(crate) fn fly_to(&mut self, world: &World, context: &RoomContext) {
        fly(&mut self.predicted, self.reached, world, self.wave, context);
        self.reached = self.reached.max(world.tick);
    }

    /// Notes the drones that these shots are passing through.
    pub(crate) fn mark_touched(&mut self, shots: impl FnOnce() -> Vec<Shot>, stage: &Stage) {
        if self.predicted.is_empty() {
            return;
        }
        for shot in shots() {
            let (at, radius) = (shot.flight.position(), shot.flight.radius());
            for drone in self.predicted.iter().filter(|drone| drone.is_solid()) {
                let kind = &stage.content.drones[drone.kind];
                if at.distance_squared(drone.position) < (radius + kind.radius).powi(2)
                    && !drone.is_shielded_from(at, kind)
                {
                    self.touched.entry(drone.id).or_insert(self.reached);
                }
            }
        }
    }

    pub(crate) fn fade_offsets(&mut self, ticks: f32) {
        let kept = (-ticks / SMOOTHING_TICKS).exp();
        for offset in self.offsets.values_mut() {
            *offset = faded(*offset, kept);
        }
    }

    pub(crate) fn views(&self, time: f64, room: &Room, stage: &Stage) -> Vec<DroneView> {
        let is_live = room.is_live(self.reached);
        let ahead =
            if is_live { (time - self.reached as f64).clamp(-1.0, 1.0) as f32 } else { 0.0 };
        let view = |drone: &Drone| {
            let drift = drone.velocity(self.wave, stage) * ahead * TICK_SECONDS;
            let offset = self.offsets.get(&drone.id).copied().unwrap_or_default();
            let drone = Drone { position: drone.position + drift + offset, ..*drone };
            DroneView { drone, unconfirmed: is_live && self.touched.contains_key(&drone.id) }
        };
        self.predicted.iter().map(view).collect()
    }
}

/// Flies from just `after` one tick to that of `until`, toward its orbs.
fn fly(drones: &mut [Drone], after: Tick, until: &World, wave: u16, context: &RoomContext) {
    let RoomContext { room, stage, .. } = context;
    let ticks = if drones.is_empty() { 0 } else { MAX_PREDICTED_TICKS as usize };
    for tick in (after + 1..=until.tick).take(ticks).filter(|&tick| room.is_live(tick)) {
        fly_drones(drones, &until.orbs, wave, &stage.at(room, tick as f64));
    }
}
