//! The game as a player meets it: real windows, keys, clicks, pixels and sound.
#![cfg(target_os = "linux")]

mod content;
mod controls;
mod disks;
mod doctor;
mod editor;
mod failures;
mod friends;
mod menu;
mod picture;
mod replays;
mod rooms;
mod screen_checks;
mod screens;
mod sound;
