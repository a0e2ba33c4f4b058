//! The game's binary, tested in real processes, networks and windows.

pub mod arenas;
pub mod costs;
pub mod desktop;
pub mod evening;
pub mod full_match;
pub mod in_process_player;
pub mod netcode;
pub mod netlab;
pub mod process;
pub mod resource_limits;
pub mod takeover;
pub mod wine;
