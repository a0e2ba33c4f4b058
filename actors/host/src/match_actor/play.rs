//! The phases of a tick of play that follow the move. The `Match` reads what the owners publish,
//! decides, and has the owners apply its decisions.

use bankshot_rules::{
    AttacksOnDrones, Collisions, DroneContact, DroneContactResult, HostEvent, Phase, Referee,
    ShotId, World, hit_effects, ram_effects,
};
use kameo::prelude::*;

use super::Match;
use crate::{
    projectile_pool::{EndShots, ProjectilePool, SweepProjectiles},
    supervision::TickFailed,
    swarm::{RunSwarm, Swarm},
};

impl Match {
    pub(super) async fn play(&mut self, world: &mut World) -> Result<Vec<HostEvent>, TickFailed> {
        let stage = self.stage.clone();
        let launches = self.players.act_all(world, &stage).await?;
        for object in &mut world.objects {
            object.advance(&world.orbs, &stage);
        }

        let before_sweep = world.projectiles.clone();
        let sweep = SweepProjectiles {
            tick: world.tick,
            launches: launches.clone(),
            orbs: world.orbs.clone(),
            objects: world.objects.clone(),
            stage: stage.clone(),
        };
        let swept = self.pool(world).ask(sweep).await?;
        world.projectiles = swept.projectiles;

        let effects = hit_effects(&swept.collisions.impacts, &world.orbs, &stage);
        let results = self.players.apply(effects, world, &stage).await?;
        let referee = Referee::new(world, &self.room, &stage);
        let mut decisions = referee.judge(&launches, &swept.collisions, &results);
        self.players.apply(decisions.effects, world, &stage).await?;

        if stage.mode().waves.is_some() && self.room.phase != Phase::Lobby {
            let fired = launches.iter().flat_map(|launch| launch.shots(&stage.content));
            let shots = before_sweep.shots.iter().copied().chain(fired).collect();
            let Collisions { blades, blasts, .. } = swept.collisions;
            let attacks = AttacksOnDrones { shots, blades, blasts };
            decisions.host_events.extend(self.run_swarm(world, attacks).await?);
        }
        Ok(decisions.host_events)
    }

    async fn run_swarm(
        &mut self,
        world: &mut World,
        attacks: AttacksOnDrones,
    ) -> Result<Vec<HostEvent>, TickFailed> {
        let stage = self.stage.clone();
        let swarm =
            self.swarm.get_or_insert_with(|| Swarm::spawn(Swarm { state: world.swarm.clone() }));
        let run =
            RunSwarm { tick: world.tick, attacks, orbs: world.orbs.clone(), stage: stage.clone() };
        let update = swarm.ask(run).await?;
        world.swarm = update.state;

        let blocked_shot = |strike: &DroneContact| match strike.struck {
            DroneContactResult::Blocked { number, pellet } => {
                Some(ShotId { shooter: strike.player, number, pellet })
            }
            _ => None,
        };
        let blocked: Vec<_> = update.report.strikes.iter().filter_map(blocked_shot).collect();
        if !blocked.is_empty() {
            world.projectiles = self.pool(world).ask(EndShots(blocked)).await?;
        }
        let results =
            self.players.apply(ram_effects(&update.report.rams, &stage), world, &stage).await?;
        Ok(Referee::new(world, &self.room, &stage).judge_swarm(update.report, &results).host_events)
    }

    fn pool(&mut self, world: &World) -> &ActorRef<ProjectilePool> {
        let spawn =
            || ProjectilePool::spawn(ProjectilePool { projectiles: world.projectiles.clone() });
        self.pool.get_or_insert_with(spawn)
    }
}
