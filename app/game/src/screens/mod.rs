//! One file for each screen but the room and the replays. Lengths are in the page's units.

mod appearance;
mod browse;
mod doctor;
mod editor;
mod host;
mod join;
mod menu;
mod packs;
mod quick_match;
mod rebinding;
mod settings;

pub(crate) use self::{
    join::JoinScreen, menu::MainMenu, packs::PacksScreen, quick_match::QuickMatchScreen,
    settings::SettingsPage,
};
mod studio;
