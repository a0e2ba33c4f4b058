//! What a client knows about who hosts next.

use std::sync::Arc;

use bankshot_wire::{Checkpoint, Estate, Heir, ToHost};

use super::Client;
use crate::world::Situation;

impl Client {
    /// Offers to take the room over, should its host go.
    pub fn set_address(&mut self, address: Vec<u8>) {
        self.tell_host(&ToHost::Address(address.clone()));
        self.address = Some(address);
    }

    /// Who takes over if the host goes, in order.
    pub fn heirs(&self) -> &[Heir] {
        &self.heirs
    }

    /// Only an heir has it.
    pub fn estate(&self) -> Option<&Estate> {
        self.estate.as_ref()
    }

    /// What an heir can resume the room from.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        let (world, estate) = (self.world.as_ref()?, self.estate.clone()?);
        let Situation { me, room, stage, .. } = &world.situation;
        let rank = self.heirs.iter().position(|heir| heir.player == *me).unwrap_or(0) as u32;
        let (content, snapshot) = (stage.content.clone(), world.confirmed.clone());
        Some(Checkpoint {
            content,
            room: Arc::unwrap_or_clone(room.clone()),
            snapshot,
            drones: world.drones.confirmed.clone(),
            estate,
            heir: *me,
            rank,
        })
    }
}
