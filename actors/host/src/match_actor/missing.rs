//! The machines that went without a goodbye, and whether they could outnumber those that are here.

use bankshot_content::TICKS_PER_SECOND;
use bankshot_link::PeerKey;
use bankshot_rules::{PlayerId, Tick};
use bankshot_wire::{MAX_MISSING, MissingMachine};

/// How long a host that has its majority goes on counting someone as missing.
const MEMORY_TICKS: Tick = 10 * 60 * TICKS_PER_SECOND as Tick;

/// Oldest first.
#[derive(Default)]
pub(super) struct MissingMachines(pub(super) Vec<MissingMachine>);

impl MissingMachines {
    /// One that is missing already keeps its address, unless there is a newer one.
    pub(super) fn add(&mut self, mut machine: MissingMachine) {
        let earlier = self.0.extract_if(.., |other| other.key == machine.key).last();
        machine.address = machine.address.or(earlier.and_then(|earlier| earlier.address));
        self.0.push(machine);
        self.0.drain(..self.0.len().saturating_sub(MAX_MISSING));
    }

    pub(super) fn contains(&self, key: PeerKey) -> bool {
        self.0.iter().any(|machine| machine.key == Some(*key.as_bytes()))
    }

    pub(super) fn remove(&mut self, key: PeerKey) {
        self.0.retain(|machine| machine.key != Some(*key.as_bytes()));
    }

    pub(super) fn forget_old(&mut self, tick: Tick) {
        self.0.retain(|machine| tick < machine.since + MEMORY_TICKS);
    }

    /// Whether a host and its `clients` are the majority. Only those count who were in the room with
    /// all of the missing, or newcomers could give both sides of a split one. A dedicated host wins a tie.
    pub(super) fn are_outnumbered(&self, clients: &[PlayerId], is_dedicated: bool) -> bool {
        let Some(first_newcomer) = self.0.iter().map(|it| it.next_player).min() else {
            return true;
        };
        let machines = 1 + clients.iter().filter(|&&id| id < first_newcomer).count();
        machines + usize::from(is_dedicated) > self.0.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn missing(count: u8, next_player: u32) -> MissingMachines {
        let next_player = PlayerId(next_player);
        let machine =
            |it| MissingMachine { key: Some([it; 32]), address: None, next_player, since: 0 };
        MissingMachines((0..count).map(machine).collect())
    }

    #[test]
    fn a_machine_that_never_reached_the_last_host_is_still_looked_for_at_its_address() {
        let mut machines = missing(1, 5);
        let unaddressed = machines.0[0].clone();
        machines.add(MissingMachine { address: Some(vec![7]), ..unaddressed.clone() });
        machines.add(unaddressed);
        assert_eq!(machines.0.iter().map(|it| &it.address).collect::<Vec<_>>(), [&Some(vec![7])]);
    }

    #[test]
    fn newcomers_give_nobody_a_majority_and_only_a_dedicated_host_wins_a_tie() {
        let clients = [1, 7, 8].map(PlayerId);
        assert!(missing(0, 5).are_outnumbered(&[], false));
        assert!(missing(1, 5).are_outnumbered(&clients, false));
        assert!(!missing(2, 5).are_outnumbered(&clients, false));
        assert!(missing(2, 5).are_outnumbered(&clients, true));
        assert!(!missing(3, 5).are_outnumbered(&clients, true));
        assert!(missing(3, 9).are_outnumbered(&clients, false));
    }
}
