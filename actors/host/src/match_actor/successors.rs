//! Choosing who takes the room over, should the host go.

use std::time::Duration;

use bankshot_wire::{MAX_SUCCESSORS, Successor};

/// A newcomer must be this much better connected to displace a successor, so that noise does not.
const HYSTERESIS: Duration = Duration::from_millis(15);

/// The best connected of `candidates`, best first. Of equals, the one who came first.
pub(super) fn choose(
    mut candidates: Vec<(Successor, Duration)>,
    present: &[Successor],
) -> Vec<Successor> {
    let handicap = |successor: &Successor| {
        let rank = present.iter().position(|named| named.player == successor.player);
        HYSTERESIS * rank.unwrap_or(MAX_SUCCESSORS) as u32
    };
    candidates.sort_by_key(|(successor, round_trip)| {
        (*round_trip + handicap(successor), successor.player)
    });
    candidates.into_iter().take(MAX_SUCCESSORS).map(|(successor, _)| successor).collect()
}

#[cfg(test)]
mod tests {
    use bankshot_rules::PlayerId;

    use super::*;

    fn chosen(round_trips_ms: [u64; 3], present: &[u32]) -> Vec<u32> {
        let successor = |id| Successor { player: PlayerId(id), address: Vec::new() };
        let candidates =
            (0..).map(successor).zip(round_trips_ms.map(Duration::from_millis)).collect();
        let present: Vec<_> = present.iter().copied().map(successor).collect();
        choose(candidates, &present).iter().map(|successor| successor.player.0).collect()
    }

    #[test]
    fn the_best_connected_inherit_and_only_a_clearly_better_line_displaces_them() {
        assert_eq!(chosen([90, 40, 20], &[]), [2, 1]);
        assert_eq!(chosen([35, 30, 32], &[2, 0]), [2, 0]);
        assert_eq!(chosen([90, 30, 80], &[2, 0]), [1, 2]);
    }
}
