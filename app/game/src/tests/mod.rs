//! The game as a player meets it, through device events and the words on the screen.

mod appearance;
mod collapse;
mod couch;
mod doctor;
mod editor;
mod hosting;
mod keys;
mod lesson;
mod pads;
mod pages;
mod rebinding;
mod replays;
mod settings;
mod test_game;
mod touch;
mod tour;
