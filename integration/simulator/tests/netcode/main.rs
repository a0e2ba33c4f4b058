//! Real clients and real actors on simulated bad lines.

mod ball;
mod couch;
mod drones;
mod figures;
mod migration;
mod pieces;
mod prediction;
mod reconnecting;
mod replays;
mod rollback;
