//! What a client knows about who hosts next.

use std::sync::Arc;

use bankshot_rules::World;
use bankshot_wire::{Checkpoint, Estate, Heir, ToHost};

use super::Client;
use crate::replica::Situation;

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
        let (replica, estate) = (self.replica.as_ref()?, self.estate.clone()?);
        let Situation { me, room, stage, .. } = &replica.situation;
        let rank = self.heirs.iter().position(|heir| heir.player == *me).unwrap_or(0) as u32;
        Some(Checkpoint {
            content: stage.content.clone(),
            room: Arc::unwrap_or_clone(room.clone()),
            world: World { referee: estate.referee.clone(), ..replica.confirmed_world() },
            estate,
            heir: *me,
            rank,
        })
    }
}
