//! Real clients and real actors on simulated bad lines.

mod figures;
mod migration;
mod prediction;
mod reconnecting;
