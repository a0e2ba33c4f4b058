//! The game as a player meets it, through device events and the words on the screen.

mod appearance;
mod chat;
mod collapse;
mod couch;
mod doctor;
mod editor;
mod evening;
mod friends;
mod host_changes;
mod hosting;
mod keys;
mod lesson;
mod maps;
mod moderation;
mod pads;
mod pages;
mod phones;
mod rebinding;
mod replays;
mod seats;
mod settings;
mod sharing;
mod studio;
mod test_game;
mod touch;
mod tour;
