//! The rules of the game, one test each, played through the real actors.

mod authority;
mod bots;
mod couch;
mod flow;
mod magazine;
mod moderation;
mod modes;
mod orbs;
mod pickups;
mod seating;
mod shots;
mod weapons;
