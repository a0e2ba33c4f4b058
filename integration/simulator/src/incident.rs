//! What can befall a room in mid-match.

use std::time::Duration;

use bankshot_content::TICKS_PER_SECOND;
use fastrand::Rng;

use crate::{Node, Simulator};

/// So many machines are always left running.
const FEWEST_SURVIVORS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    HostQuits,
    HostCrashes,
    /// The host crashes, and so does each of the next two soon after it takes over.
    Cascade,
    /// The host and its first two successors crash at once.
    HostAndSuccessorsCrash,
    /// The host, and perhaps a few others, are cut off from the rest for some seconds.
    HostCutOff,
    /// The machines are cut into three sides at random, which heal at different times.
    ThreeSides,
    /// The host's address changes.
    HostMoves,
    /// The first successor's address changes, and the host crashes soon after.
    SuccessorMovesAndHostCrashes,
    /// A dedicated host crashes and is started again. Any other only crashes.
    HostRestarts,
    /// A dedicated host's process is stopped for some seconds. Any other is cut off.
    HostSuspended,
}

impl Incident {
    pub const ALL: [Self; 10] = [
        Self::HostQuits,
        Self::HostCrashes,
        Self::Cascade,
        Self::HostAndSuccessorsCrash,
        Self::HostCutOff,
        Self::ThreeSides,
        Self::HostMoves,
        Self::SuccessorMovesAndHostCrashes,
        Self::HostRestarts,
        Self::HostSuspended,
    ];
}

impl Simulator {
    /// Plays an incident out on the main host, which must be running.
    pub async fn suffer(&mut self, incident: Incident, rng: &mut Rng) {
        let host = self.host().node;
        let length = Duration::from_millis(rng.u64(2000..12_000));
        match incident {
            Incident::HostQuits if self.can_spare(host) => self.lose_host(true).await,
            Incident::HostQuits | Incident::HostCrashes => self.crash(host),
            Incident::Cascade => {
                self.crash(host);
                for _ in 0..2 {
                    let hosts = self.hosts.len();
                    let deadline = self.now() + Duration::from_secs(20);
                    self.until(|it| it.hosts.len() > hosts || it.now() >= deadline).await;
                    self.steps(rng.u32(..TICKS_PER_SECOND)).await;
                    self.crash(self.hosts[self.hosts.len() - 1].node);
                }
            }
            Incident::HostAndSuccessorsCrash => {
                for node in [host].into_iter().chain(self.successors().await.into_iter().take(2)) {
                    self.crash(node);
                }
            }
            Incident::HostSuspended if host == Node::Dedicated => {
                self.suspend_dedicated_host(length)
            }
            Incident::HostCutOff | Incident::HostSuspended => {
                let company = self.some_players(rng.u8(..2) * 30, rng);
                self.cut_off([vec![host], company].concat(), length);
            }
            Incident::ThreeSides => {
                let first = [vec![host], self.some_players(25, rng)].concat();
                let mut second = self.some_players(50, rng);
                second.retain(|node| !first.contains(node));
                self.cut_off(first, length);
                self.cut_off(second, Duration::from_millis(rng.u64(2000..12_000)));
            }
            Incident::HostMoves => self.change_address(host).await,
            Incident::SuccessorMovesAndHostCrashes => {
                if let Some(&successor) = self.successors().await.first() {
                    self.change_address(successor).await;
                }
                self.steps(rng.u32(..3 * TICKS_PER_SECOND)).await;
                self.crash(host);
            }
            Incident::HostRestarts => {
                self.crash(host);
                if host == Node::Dedicated {
                    self.steps(rng.u32(..5 * TICKS_PER_SECOND)).await;
                    self.start_dedicated_host().await;
                }
            }
        }
    }

    /// The main host's, in order.
    pub async fn successors(&self) -> Vec<Node> {
        let succession = self.room().succession().await.unwrap();
        succession.successors.iter().map(|successor| Node::of(&successor.address)).collect()
    }

    fn can_spare(&self, node: Node) -> bool {
        node == Node::Dedicated || self.survivors().count() > FEWEST_SURVIVORS
    }

    fn crash(&mut self, node: Node) {
        if self.can_spare(node) {
            self.kill(node);
        }
    }

    fn some_players(&self, percent: u8, rng: &mut Rng) -> Vec<Node> {
        (0..self.machines.len()).filter(|_| rng.u8(..100) < percent).map(Node::Player).collect()
    }
}
