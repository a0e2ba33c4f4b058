//! Setting a scene, as no player could. No message from a client leads here.

use std::sync::Arc;

use bankshot_rules::{Drone, Frame, Orb, World};
use kameo::prelude::*;

use crate::{RoomHandle, RoomStopped, match_actor::Match, player::Player};

impl RoomHandle {
    /// Changes the world that the next tick starts from.
    pub async fn edit_world(
        &self,
        edit: impl FnOnce(&mut World) + Send + 'static,
    ) -> Result<(), RoomStopped> {
        self.0.ask(EditWorld(Box::new(edit))).await.map_err(|_| RoomStopped)
    }

    pub async fn replace_orb(&self, new: Orb) -> Result<(), RoomStopped> {
        self.edit_world(move |world| {
            if let Some(orb) = world.orbs.iter_mut().find(|orb| orb.player == new.player) {
                *orb = new;
            }
        })
        .await
    }

    /// They must be in order of their ids.
    pub async fn replace_drones(&self, drones: Vec<Drone>) -> Result<(), RoomStopped> {
        self.edit_world(|world| Arc::make_mut(&mut world.swarm).replace_drones(drones)).await
    }
}

struct EditWorld(Box<dyn FnOnce(&mut World) + Send>);

impl Message<EditWorld> for Match {
    type Reply = ();

    async fn handle(&mut self, EditWorld(edit): EditWorld, _: &mut Context<Self, ()>) {
        let before = self.last_frame.clone();
        let Frame { world, .. } = Arc::make_mut(&mut self.last_frame);
        edit(world);
        for (&orb, _) in world.orbs.iter().zip(&before.orbs).filter(|(new, old)| new != old) {
            if let Some(player) = self.players.actor(orb.player) {
                player.ask(ReplaceOrb(orb)).await.ok();
            }
        }
        // The next tick spawns these from the world.
        self.pool.take_if(|_| !Arc::ptr_eq(&world.projectiles, &before.projectiles));
        self.swarm.take_if(|_| !Arc::ptr_eq(&world.swarm, &before.swarm));
    }
}

struct ReplaceOrb(Orb);

impl Message<ReplaceOrb> for Player {
    type Reply = ();

    async fn handle(&mut self, ReplaceOrb(orb): ReplaceOrb, _: &mut Context<Self, ()>) {
        self.orb = orb;
    }
}
