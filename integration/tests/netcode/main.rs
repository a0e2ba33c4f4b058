//! Real clients and real actors on simulated bad lines.

mod couch;
mod figures;
mod migration;
mod prediction;
mod reconnecting;
