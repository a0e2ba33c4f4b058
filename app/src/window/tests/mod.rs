//! The game as a player meets it, through device events and the words on the screen.

mod couch;
mod keys;
mod pads;
mod rebinding;
mod rig;
mod touch;
mod tour;
