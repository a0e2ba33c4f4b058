//! Real clients and real actors on simulated bad lines.

mod figures;
mod prediction;
mod reconnecting;
