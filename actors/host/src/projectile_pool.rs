//! Every live shot and bomb of a match.
//!
//! It lives for as long as play does. If it panics it stops, and the `Match` spawns another from the
//! last frame.

use std::sync::Arc;

use bankshot_rules::{Collisions, Launch, ModeObject, Orb, Projectiles, ShotId, Stage, Tick};
use kameo::prelude::*;

use crate::trace::trace_message;

#[derive(Actor)]
pub(crate) struct ProjectilePool {
    /// Shared with the frame that shows it, and copied when it next changes.
    pub(crate) projectiles: Arc<Projectiles>,
}

#[derive(Reply)]
pub(crate) struct ProjectileUpdate {
    pub(crate) projectiles: Arc<Projectiles>,
    pub(crate) collisions: Collisions,
}

/// The sweep phase.
pub(crate) struct SweepProjectiles {
    pub(crate) tick: Tick,
    pub(crate) launches: Vec<Launch>,
    pub(crate) orbs: Vec<Orb>,
    pub(crate) objects: Vec<ModeObject>,
    pub(crate) stage: Arc<Stage>,
}

impl Message<SweepProjectiles> for ProjectilePool {
    type Reply = ProjectileUpdate;

    async fn handle(
        &mut self,
        sweep: SweepProjectiles,
        _: &mut Context<Self, Self::Reply>,
    ) -> Self::Reply {
        let SweepProjectiles { tick, launches, orbs, objects, stage } = sweep;
        let live = Arc::make_mut(&mut self.projectiles);
        let collisions = live.sweep(tick, &launches, &orbs, &objects, &stage);
        let [shots, bombs, impacts] =
            [live.shots.len(), live.bombs.len(), collisions.impacts.len()];
        trace_message!(Match -> ProjectilePool, "SweepProjectiles: {shots} shots, {bombs} bombs, {impacts} impacts");
        ProjectileUpdate { projectiles: self.projectiles.clone(), collisions }
    }
}

/// Ends the shots that drones' shields have stopped.
pub(crate) struct EndShots(pub(crate) Vec<ShotId>);

impl Message<EndShots> for ProjectilePool {
    type Reply = Arc<Projectiles>;

    async fn handle(&mut self, ended: EndShots, _: &mut Context<Self, Self::Reply>) -> Self::Reply {
        Arc::make_mut(&mut self.projectiles).shots.retain(|shot| !ended.0.contains(&shot.id()));
        trace_message!(Match -> ProjectilePool, "EndShots: {:?}", ended.0);
        self.projectiles.clone()
    }
}
