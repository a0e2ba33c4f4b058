//! A client's part in host migration: who hosts next, and from which checkpoint.

use std::sync::Arc;

use bankshot_rules::World;
use bankshot_wire::{Checkpoint, MigrationState, Successor, ToHost};

use super::Client;
use crate::prediction::RoomContext;

impl Client {
    /// Offers to take the room over, should its host go.
    pub fn set_address(&mut self, address: Vec<u8>) {
        self.tell_host(&ToHost::Address(address.clone()));
        self.address = Some(address);
    }

    /// Who takes over if the host goes, in order.
    pub fn successors(&self) -> &[Successor] {
        &self.successors
    }

    /// Only a successor has it.
    pub fn migration_state(&self) -> Option<&MigrationState> {
        self.migration.as_ref()
    }

    /// What a successor can resume the room from.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        let (replica, migration) = (self.replica.as_ref()?, self.migration.clone()?);
        let RoomContext { me, room, stage, .. } = &replica.room_context;
        let rank = self.successors.iter().position(|successor| successor.player == *me).unwrap_or(0)
            as u32;
        Some(Checkpoint {
            content: stage.content.clone(),
            room: Arc::unwrap_or_clone(room.clone()),
            world: World { referee: migration.referee.clone(), ..replica.confirmed_world() },
            migration,
            successor: *me,
            rank,
        })
    }
}
