//! The network between the machines: their addresses, the cuts in it, and the dials under way.

use std::{collections::BTreeMap, ops::Range, time::Duration};

use bankshot_session::{DialId, DialTarget, Transport};
use bankshot_wire::MachineAddress;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    Dedicated,
    /// A player's machine, by its index.
    Player(usize),
}

/// For a while, nothing passes between these nodes and the others.
pub(super) struct Cut {
    pub(super) side: Vec<Node>,
    pub(super) during: Range<Duration>,
}

impl Cut {
    pub(super) fn separates(&self, [one, other]: [Node; 2]) -> bool {
        self.side.contains(&one) != self.side.contains(&other)
    }
}

pub(super) struct PendingDial {
    pub(super) from: Node,
    pub(super) id: DialId,
    pub(super) target: DialTarget,
    pub(super) made: Duration,
}

#[derive(Default)]
pub(super) struct Network {
    pub(super) dials: Vec<PendingDial>,
    pub(super) cuts: Vec<Cut>,
    /// How often each node's address has changed.
    moves: BTreeMap<Node, u8>,
}

impl Network {
    pub(super) fn address(&self, node: Node) -> MachineAddress {
        let index = match node {
            Node::Dedicated => u8::MAX,
            Node::Player(index) => index as u8,
        };
        vec![index, self.moves.get(&node).copied().unwrap_or(0)]
    }

    pub(super) fn has_moved(&self, node: Node) -> bool {
        self.moves.contains_key(&node)
    }

    pub(super) fn change_address(&mut self, node: Node) {
        *self.moves.entry(node).or_default() += 1;
    }

    pub(super) fn transport(&mut self, from: Node, now: Duration) -> impl Transport {
        SimulatedTransport { dials: &mut self.dials, from, now }
    }
}

impl Node {
    /// Whose address this is, or was.
    pub fn of(address: &[u8]) -> Self {
        if address[0] == u8::MAX { Self::Dedicated } else { Self::Player(address[0].into()) }
    }
}

struct SimulatedTransport<'a> {
    dials: &'a mut Vec<PendingDial>,
    from: Node,
    now: Duration,
}

impl Transport for SimulatedTransport<'_> {
    fn dial(&mut self, id: DialId, target: DialTarget) {
        self.dials.push(PendingDial { from: self.from, id, target, made: self.now });
    }
}
