//! The rules of the game, one test each, played through the real actors.

mod actions;
mod authority;
mod ball;
mod bombs;
mod bots;
mod bow;
mod closing;
mod collapse;
mod couch;
mod crashes;
mod flags;
mod flow;
mod kits;
mod magazine;
mod moderation;
mod modes;
mod objects;
mod orbs;
mod pickups;
mod portals;
mod replays;
mod seating;
mod shots;
mod sword;
mod time;
mod weapons;
