//! Who takes the room over should the host go, and how strong this host's claim to it is.

use std::time::Duration;

use bankshot_link::PeerKey;
use bankshot_rules::{Room, Tick};
use bankshot_wire::{Checkpoint, HostStatus, MissingMachine, Succession, Successor};

use super::{
    bans::BanList, connections::Connections, missing::MissingMachines, roll_call::RollCall,
};

/// Someone must be this much better connected to displace the first successor, so that noise does not.
const HYSTERESIS: Duration = Duration::from_millis(15);

/// The best connected of `candidates`, and then the others in the order in which they came.
pub(super) fn order(
    mut candidates: Vec<(Successor, Duration)>,
    present: &[Successor],
) -> Vec<Successor> {
    let first = present.first().map(|successor| successor.player);
    let best = candidates.iter().min_by_key(|(Successor { player, .. }, round_trip)| {
        let handicap = if Some(*player) == first { Duration::ZERO } else { HYSTERESIS };
        (*round_trip + handicap, *player)
    });
    let best = best.map(|(successor, _)| successor.player);
    candidates.sort_by_key(|(successor, _)| (Some(successor.player) != best, successor.player));
    candidates.into_iter().map(|(successor, _)| successor).collect()
}

impl Connections {
    /// A new host starts with everyone else missing, until they arrive.
    pub(super) fn inherit(checkpoint: &Checkpoint, tick: Tick) -> Self {
        let Checkpoint { room, succession, bans, successor, is_handed_over, .. } = checkpoint;
        let key_of = |player| succession.keys.iter().find(|it| it.0 == player).map(|it| it.1);
        let mut missing = MissingMachines(succession.missing.clone());
        let mut miss = |key, address| {
            missing.add(MissingMachine {
                key,
                address,
                next_player: room.next_player(),
                since: tick,
            });
        };
        let address_of = |player| {
            let successor = succession.successors.iter().find(|it| it.player == player);
            successor.map(|it| it.address.clone())
        };
        if !is_handed_over {
            miss(room.host.and_then(key_of), Some(succession.host.address.clone()));
        }
        for person in room.present_owners() {
            if Some(person.id) != room.host && person.id != successor.player {
                miss(key_of(person.id), address_of(person.id));
            }
        }
        Self {
            members: succession
                .keys
                .iter()
                .map(|&(id, key)| (PeerKey::from_bytes(key), id))
                .collect(),
            bans: BanList(bans.clone()),
            missing,
            roll_call: Some(RollCall::new(room, tick)),
            has_changed: true,
            ..Self::default()
        }
    }

    /// Brings all of `succession` up to date but the order of the successors.
    pub(super) fn describe(&mut self, room: &Room, tick: Tick, succession: &mut Succession) {
        let remote = self.open.iter().filter(|connection| !connection.is_host);
        let clients: Vec<_> = remote.filter_map(|connection| connection.member).collect();
        let is_dedicated_host = room.is_dedicated && room.epoch.generation == 0;
        let has_majority = self.missing.are_outnumbered(&clients, is_dedicated_host);
        // Any other host must go on looking for them, however long that takes.
        if has_majority {
            self.missing.forget_old(tick);
        }
        let own = self.open.iter().find(|connection| connection.is_host);
        let own_address = own.and_then(|connection| connection.address.clone());
        succession.host = HostStatus {
            address: own_address.unwrap_or_else(|| std::mem::take(&mut succession.host.address)),
            opening_id: room.opening_id,
            epoch: room.epoch,
            has_majority,
            machines: 1 + clients.len() as u8,
            is_open: !room.is_locked && room.invite_password == 0 && !self.is_draining,
        };
        if is_dedicated_host {
            succession.dedicated_host = Some(succession.host.address.clone());
        }
        succession.missing.clone_from(&self.missing.0);
        let known = self.members.iter().filter(|(_, id)| room.anyone(**id).is_some());
        succession.keys = known.map(|(key, &id)| (id, *key.as_bytes())).collect();
    }
}

#[cfg(test)]
mod tests {
    use bankshot_rules::PlayerId;

    use super::*;

    fn ordered(round_trips_ms: [u64; 3], present: &[u32]) -> Vec<u32> {
        let successor = |id| Successor { player: PlayerId(id), address: Vec::new() };
        let candidates =
            (0..).map(successor).zip(round_trips_ms.map(Duration::from_millis)).collect();
        let present: Vec<_> = present.iter().copied().map(successor).collect();
        order(candidates, &present).iter().map(|successor| successor.player.0).collect()
    }

    #[test]
    fn the_best_connected_is_first_and_only_a_clearly_better_line_displaces_them() {
        assert_eq!(ordered([90, 40, 20], &[]), [2, 0, 1]);
        assert_eq!(ordered([35, 30, 32], &[2, 0, 1]), [2, 0, 1]);
        assert_eq!(ordered([90, 30, 80], &[2, 0, 1]), [1, 0, 2]);
    }
}
