//! A frame's snapshot, coded once for all the connections that have the same baseline.
//!
//! Their snapshots differ only in which orbs are exact. So each copies the bits of the others, and codes
//! just its own.

use std::sync::{Arc, Mutex, PoisonError};

use bankshot_rules::{Frame, HostEvent, Orb, Tick, World};

use crate::{
    bits::BitWriter,
    orbs::{TimeSinceBaseline, code_orb},
    snapshot::{SnapshotCodec, blank_world, code_all_but_orbs},
};

const IN_RANGE: &str = "the rules keep every value within what the wire can carry";

/// A snapshot as one client has it.
#[derive(Debug)]
pub(crate) struct SentSnapshot {
    /// With every orb rounded.
    pub(crate) shared: Arc<World>,
    /// The orbs that this client has in place of rounded ones, each with its seat.
    exact_orbs: Vec<(usize, Orb)>,
}

impl SentSnapshot {
    /// The baseline of a keyframe.
    pub(crate) fn blank(frame: &Frame, codec: &SnapshotCodec) -> Self {
        let world = blank_world(frame.tick, &frame.room);
        let seats = world.orbs.iter().copied().enumerate();
        let exact_orbs = seats.filter(|(_, orb)| codec.is_sent_exactly(orb)).collect();
        Self { shared: Arc::new(world), exact_orbs }
    }
}

/// The snapshot for someone who has no orb.
#[derive(Debug)]
struct SharedCoding {
    baseline: Arc<World>,
    snapshot: Arc<World>,
    bits: BitWriter,
    /// Where each orb's bits begin, and last where the rest does.
    starts: Vec<usize>,
}

/// A frame, for the [`SnapshotEncoder`](crate::SnapshotEncoder)s of one room to share.
#[derive(Debug)]
pub struct OutgoingFrame {
    pub(crate) frame: Arc<Frame>,
    /// Its own, and those of the frames that were not sent before it.
    pub(crate) host_events: Vec<(Tick, HostEvent)>,
    /// One for each baseline that has been asked for.
    codings: Mutex<Vec<SharedCoding>>,
}

impl OutgoingFrame {
    pub(crate) fn new(frame: Arc<Frame>, host_events: Vec<(Tick, HostEvent)>) -> Self {
        Self { frame, host_events, codings: Mutex::default() }
    }

    /// Writes the world against one client's `baseline`, and gives it as that client has it afterwards.
    pub(crate) fn write_world(
        &self,
        writer: &mut BitWriter,
        baseline: &SentSnapshot,
    ) -> SentSnapshot {
        let Frame { world, room, stage, .. } = &*self.frame;
        let elapsed =
            TimeSinceBaseline::new(baseline.shared.tick, world.tick, room.settings.speed());
        let mut codings = self.codings.lock().unwrap_or_else(PoisonError::into_inner);
        let known = codings.iter().position(|it| Arc::ptr_eq(&it.baseline, &baseline.shared));
        let index = known.unwrap_or_else(|| {
            let coding = self.code_against(&baseline.shared, elapsed, &codings);
            codings.push(coding);
            codings.len() - 1
        });
        let SharedCoding { snapshot, bits, starts, .. } = &codings[index];

        let (mut exact_orbs, mut copied) = (baseline.exact_orbs.clone(), 0);
        for (seat, orb) in &mut exact_orbs {
            writer.copy_from(bits, copied..starts[*seat]);
            code_orb(writer, &world.orbs[*seat], orb, elapsed, true, &stage.content)
                .expect(IN_RANGE);
            copied = starts[*seat + 1];
        }
        writer.copy_from(bits, copied..bits.bits());
        SentSnapshot { shared: snapshot.clone(), exact_orbs }
    }

    fn code_against(
        &self,
        baseline: &Arc<World>,
        elapsed: TimeSinceBaseline,
        others: &[SharedCoding],
    ) -> SharedCoding {
        let Frame { world: actual, stage, .. } = &*self.frame;
        let mut world = World { tick: actual.tick, ..World::clone(baseline) };
        let (mut bits, mut starts) =
            (BitWriter::default(), Vec::with_capacity(world.orbs.len() + 1));
        for (orb, actual) in world.orbs.iter_mut().zip(&actual.orbs) {
            starts.push(bits.bits());
            code_orb(&mut bits, actual, orb, elapsed, false, &stage.content).expect(IN_RANGE);
        }
        starts.push(bits.bits());
        code_all_but_orbs(&mut bits, actual, baseline, &mut world, elapsed).expect(IN_RANGE);

        // Any baseline nearly always leads to the same snapshot. As one `Arc`, it is known for the same
        // baseline when its own turn comes.
        let twin = others.iter().find(|other| *other.snapshot == world);
        let snapshot = twin.map_or_else(|| Arc::new(world), |twin| twin.snapshot.clone());
        SharedCoding { baseline: baseline.clone(), snapshot, bits, starts }
    }
}
