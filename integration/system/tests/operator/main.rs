//! Running a dedicated host: `bankshot admin`, its metrics, its output and its container.
#![cfg(target_os = "linux")]

mod bans;
mod commands;
mod container;
mod host;
mod metrics;
mod output;
mod socket;
