//! The shots that a recording has in the air, whose flights may have to be written again.

use bankshot_client::ConfirmedTick;
use bankshot_rules::{HostEvent, Projectiles, Shot, Stage, Tick};

use crate::{format::records::RecordedItem, translate::flights};

#[derive(Debug, Default)]
pub(crate) struct LiveFlights(Projectiles);

impl LiveFlights {
    /// The flights that differ since `before`, because a brick has changed.
    pub(crate) fn after_bricks(&self, before: &Stage, now: &Stage) -> Vec<RecordedItem> {
        if now.arena.bricks().breaks_like(before.arena.bricks()) {
            return Vec::new();
        }
        let changed = |shot: &Shot| {
            let [old, new] =
                [before, now].map(|stage| flights::write(&from_launch(shot, stage), stage));
            (old != new).then(|| RecordedItem::Rerouted(Box::new(new)))
        };
        self.0.shots.iter().filter_map(changed).collect()
    }

    /// Gives the new flight of a shot that `host_event` steers.
    pub(crate) fn follow(
        &mut self,
        tick: Tick,
        host_event: HostEvent,
        stage: &Stage,
    ) -> Option<RecordedItem> {
        self.0.follow(tick, host_event, stage);
        let HostEvent::Steered(order) = host_event else { return None };
        let shot = self.0.shots.iter().find(|shot| shot.id() == order.shot)?;
        Some(RecordedItem::Rerouted(Box::new(flights::write(&from_launch(shot, stage), stage))))
    }

    /// Forgets those that are over.
    pub(crate) fn catch_up(&mut self, now: &ConfirmedTick) {
        self.0.catch_up(now.world.tick, &now.stage);
    }
}

fn from_launch(shot: &Shot, stage: &Stage) -> Shot {
    shot.launch.shot(shot.pellet, &stage.content)
}
