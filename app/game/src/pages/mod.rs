//! The pages that are shown over a room, one to a file. Lengths are in the stage's units.

mod ballot;
mod choices;
mod invite;
mod legend;
mod lobby;
mod map_pictures;
mod maps;
mod network;
mod pause;
mod people;
mod person;
mod results;
mod run_over;
mod seat;
mod standings;
mod waiting;

pub(crate) use self::{
    choices::{MenuChoice, PageOutput, RoomMenu, RoomRole},
    invite::{InviteInfo, InvitePanel, confirm_new_invite},
    legend::menu_hints,
    lobby::LobbyPage,
    map_pictures::MapPictures,
    maps::choose_map,
    network::NetworkOverlay,
    pause::pause,
    people::people,
    person::{confirm_ban, person},
    results::{outcome, results},
    run_over::{is_run_shown, run_over},
    seat::seat_hint,
    standings::{scoreboard, scores_page},
    waiting::{entering, migrating, reconnecting, searching},
};
