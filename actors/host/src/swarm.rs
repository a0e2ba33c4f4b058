//! Every drone of a match, in a mode that has them.
//!
//! It lives for as long as play does. If it panics it stops, and the `Match` spawns another from the
//! last frame.

use std::sync::Arc;

use bankshot_rules::{AttacksOnDrones, Orb, Stage, SwarmReport, SwarmState, Tick};
use kameo::prelude::*;

use crate::trace::trace_message;

#[derive(Actor)]
pub(crate) struct Swarm {
    /// Shared with the frame that shows it, and copied when it next changes.
    pub(crate) state: Arc<SwarmState>,
}

#[derive(Reply)]
pub(crate) struct SwarmUpdate {
    pub(crate) state: Arc<SwarmState>,
    pub(crate) report: SwarmReport,
}

/// The swarm's phase.
pub(crate) struct RunSwarm {
    pub(crate) tick: Tick,
    pub(crate) attacks: AttacksOnDrones,
    pub(crate) orbs: Vec<Orb>,
    pub(crate) stage: Arc<Stage>,
}

impl Message<RunSwarm> for Swarm {
    type Reply = SwarmUpdate;

    async fn handle(&mut self, run: RunSwarm, _: &mut Context<Self, SwarmUpdate>) -> SwarmUpdate {
        let state = Arc::make_mut(&mut self.state);
        let report = state.advance(run.tick, &run.attacks, &run.orbs, &run.stage);
        let [drones, struck, rams] = [state.drones.len(), report.strikes.len(), report.rams.len()];
        trace_message!(Match -> Swarm, "RunSwarm: {drones} drones, {struck} struck, {rams} rams");
        SwarmUpdate { state: self.state.clone(), report }
    }
}
