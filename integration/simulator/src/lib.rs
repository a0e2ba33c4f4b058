//! The fault simulator: the real actors, clients and sessions, joined by seeded bad links, on a stepped
//! clock. Everything follows from the [`Scenario`], so a failing seed fails again.

mod accuracy;
mod connection;
mod coverage;
mod host_log;
mod incident;
mod invariants;
mod machine;
mod network;
mod prediction_sample;
mod scenario;
mod shot_bandwidth;
mod simulator;
mod soak;

pub use self::{
    accuracy::{PredictionAccuracy, SuccessRate},
    coverage::FeatureCoverage,
    host_log::{HostId, HostLog},
    incident::Incident,
    invariants::RunTotals,
    machine::{ClientMachine, InputSource},
    network::Node,
    scenario::{ClientConditions, Scenario, other_games},
    shot_bandwidth::bytes_with_shots_in_flight,
    simulator::Simulator,
    soak::{needless_takeovers, soak},
};
