//! The phases of a tick of play that follow the move. The `Match` reads what the owners publish,
//! decides, and has the owners apply its decisions.

use bankshot_rules::{
    Attacks, Collisions, Fact, Referee, ShotId, Strike, Struck, World, hit_effects, ram_effects,
};
use kameo::prelude::*;

use super::Match;
use crate::{
    projectile_pool::{EndShots, ProjectilePool, Sweep},
    supervision::TickFailed,
    swarm::{Hunt, Swarm},
};

impl Match {
    pub(super) async fn play(&mut self, world: &mut World) -> Result<Vec<Fact>, TickFailed> {
        let stage = self.stage.clone();
        let launches = self.players.act_all(world, &stage).await?;
        for object in &mut world.objects {
            object.advance(&world.orbs, &stage);
        }

        let before_sweep = world.projectiles.clone();
        let sweep = Sweep {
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
        let mut ruling = referee.judge(&launches, &swept.collisions, &results);
        self.players.apply(ruling.effects, world, &stage).await?;

        if stage.mode().waves.is_some() {
            let fired = launches.iter().flat_map(|launch| launch.shots(&stage.content));
            let shots = before_sweep.shots.iter().copied().chain(fired).collect();
            let Collisions { blades, blasts, .. } = swept.collisions;
            ruling.facts.extend(self.hunt(world, Attacks { shots, blades, blasts }).await?);
        }
        Ok(ruling.facts)
    }

    async fn hunt(&mut self, world: &mut World, attacks: Attacks) -> Result<Vec<Fact>, TickFailed> {
        let stage = self.stage.clone();
        let swarm =
            self.swarm.get_or_insert_with(|| Swarm::spawn(Swarm { state: world.swarm.clone() }));
        let hunt =
            Hunt { tick: world.tick, attacks, orbs: world.orbs.clone(), stage: stage.clone() };
        let update = swarm.ask(hunt).await?;
        world.swarm = update.state;

        let blocked_shot = |strike: &Strike| match strike.struck {
            Struck::Blocked { number, pellet } => {
                Some(ShotId { shooter: strike.player, number, pellet })
            }
            _ => None,
        };
        let blocked: Vec<_> = update.hunted.strikes.iter().filter_map(blocked_shot).collect();
        if !blocked.is_empty() {
            world.projectiles = self.pool(world).ask(EndShots(blocked)).await?;
        }
        let results =
            self.players.apply(ram_effects(&update.hunted.rams, &stage), world, &stage).await?;
        Ok(Referee::new(world, &self.room, &stage).judge_swarm(update.hunted, &results).facts)
    }

    fn pool(&mut self, world: &World) -> &ActorRef<ProjectilePool> {
        let spawn =
            || ProjectilePool::spawn(ProjectilePool { projectiles: world.projectiles.clone() });
        self.pool.get_or_insert_with(spawn)
    }
}
