//! A client's part in host migration: noticing that the host is gone, and the checkpoint to go on from.

use std::{sync::Arc, time::Duration};

use bankshot_wire::{Checkpoint, HostStatus, MachineAddress, Succession, Successor, ToHost};

use super::Client;
use crate::{Status, prediction::RoomContext};

impl Client {
    /// Offers to take the room over, should its host go.
    pub fn set_address(&mut self, address: MachineAddress) {
        self.tell_host(&ToHost::Address(address.clone()));
        self.address = Some(address);
    }

    pub fn address(&self) -> Option<&[u8]> {
        self.address.as_deref()
    }

    /// Who hosts and who could, as the last host that it was with told it.
    pub fn succession(&self) -> Option<&Succession> {
        self.migration.succession.as_ref()
    }

    /// The same, but only while it is with that host.
    pub fn current_succession(&self) -> Option<&Succession> {
        if self.is_in_room() { self.succession() } else { None }
    }

    /// Whether it has no link, and needs its driver to find it a host.
    pub fn needs_host(&self) -> bool {
        self.connection.is_searching()
    }

    /// How long ago it last heard from a host.
    pub fn host_silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.connection.last_heard)
    }

    /// This machine has not been listening, so the silence until `now` says nothing of the host.
    pub fn excuse_silence(&mut self, now: Duration) {
        self.connection.last_heard = now;
    }

    /// Whether the last host said goodbye, and left the room to its first successor.
    pub fn is_handed_over(&self) -> bool {
        self.migration.is_handed_over
    }

    /// The host that the last one sent it on to. It is given once.
    pub fn take_redirect(&mut self) -> Option<HostStatus> {
        self.migration.redirect.take()
    }

    /// Whether it has a [`checkpoint`](Self::checkpoint).
    pub fn can_host(&self) -> bool {
        let has_ended = matches!(self.status(), Status::Ended(_));
        self.address.is_some() && self.succession().is_some() && !has_ended
    }

    /// What it can resume the room from.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        if !self.can_host() {
            return None;
        }
        let replica = self.replica.as_ref()?;
        let RoomContext { me, room, stage, .. } = &replica.room_context;
        let mut world = replica.confirmed_world();
        let stage = stage.at(room, world.tick as f64);
        world.projectiles = Arc::new(replica.confirmed_projectiles(&stage));
        let (hidden_tick, hidden) = self.migration.hidden_state.clone();
        let age = world.tick.saturating_sub(hidden_tick).try_into().unwrap_or(u32::MAX);
        world.restore(hidden, age, &stage);
        Some(Checkpoint {
            content: stage.content.clone(),
            room: Arc::unwrap_or_clone(room.clone()),
            world,
            succession: self.succession()?.clone(),
            bans: self.migration.bans.clone(),
            successor: Successor { player: *me, address: self.address.clone()? },
            is_handed_over: self.is_handed_over(),
        })
    }
}
