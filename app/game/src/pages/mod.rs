//! The pages that are shown over a room, one to a file. Lengths are in the stage's units.

mod ballot;
mod choices;
mod invite;
mod legend;
mod lobby;
mod network;
mod pause;
mod people;
mod results;
mod run_over;
mod standings;
mod waiting;

pub(crate) use self::{
    choices::{MenuChoice, PageOutput, RoomMenu, RoomRole},
    invite::{InviteInfo, InvitePanel},
    legend::menu_hints,
    lobby::LobbyPage,
    network::NetworkOverlay,
    pause::pause,
    people::{people, person},
    results::{outcome, results},
    run_over::{is_run_shown, run_over},
    standings::{scoreboard, scores_page},
    waiting::{entering, migrating, reconnecting, searching},
};
