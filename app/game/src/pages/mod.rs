//! The pages that are shown over a room, one to a file. Lengths are in the page's units.

mod awards;
mod ballot;
mod best_shot;
mod cards;
mod choices;
mod controller;
mod emotes;
mod invite;
mod legend;
mod lobby;
mod map_pictures;
mod maps;
mod network;
mod party;
mod pause;
mod people;
mod person;
mod phones;
mod qr_code;
mod results;
mod run_over;
mod seat;
mod standings;
mod waiting;
mod warm_up;

pub(crate) use self::{
    best_shot::best_shot,
    cards::{CardPicker, PICK_AFTER_SECONDS, is_picking, pick_cards},
    choices::{MenuChoice, PageOutput, RoomMenu, RoomRole},
    controller::controller,
    emotes::emotes,
    invite::{InviteInfo, InvitePanel, confirm_new_invite},
    legend::menu_hints,
    lobby::{LobbyPage, LobbyParts, LobbySharing},
    map_pictures::MapPictures,
    maps::choose_map,
    network::NetworkOverlay,
    pause::{PauseOptions, pause},
    people::people,
    person::{confirm_ban, person},
    phones::PhonesPanel,
    results::{ResultsPage, outcome},
    run_over::{is_run_shown, run_over},
    seat::seat_hint,
    standings::{scoreboard, scores_page},
    waiting::{entering, migrating, reconnecting, searching},
    warm_up::{is_warming_up, warm_up},
};
