//! Figures about the connection, for the network overlay and the fault simulator.

use std::time::Duration;

use bankshot_rules::Tick;

/// Counts run from the client's start, so a rate is the difference of two readings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClientStats {
    /// The tick of the first snapshot on the present link.
    pub joined_tick: Tick,
    /// The tick of the newest snapshot.
    pub confirmed_tick: Tick,
    /// The newest tick whose input has been taken.
    pub predicted_tick: Tick,
    /// From sending an input to the snapshot that echoes it, less its wait on the host.
    pub round_trip: Duration,
    /// Payload bytes, without the link's own headers.
    pub bytes_received: u64,
    pub bytes_sent: u64,
    pub snapshots_received: u64,
    /// Snapshots that never came, or came after a newer one.
    pub snapshots_lost: u64,
    /// How far the newest snapshot moved your own orb, in meters.
    pub last_correction: f32,
    /// Snapshots that moved it at all.
    pub corrections: u64,
    /// How far they moved it in all.
    pub meters_corrected: f64,
    /// Shots of yours that were shown and that the host did not fire at that tick.
    pub withdrawn_shots: u64,
}
