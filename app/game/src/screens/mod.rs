//! One file for each page, and the pieces that they share. Lengths are in the stage's units.

mod appearance;
mod ballot;
mod browse;
mod doctor;
mod host;
mod invite;
mod join;
mod legend;
mod lobby;
mod menu;
mod network;
mod pause;
mod people;
mod rebinding;
mod results;
mod run_over;
mod search;
mod settings;
mod standings;
mod waiting;
mod words;

use bankshot_discovery::Invite;
use bankshot_link::Visibility;
use bankshot_rules::{PlayerId, Request};
use bankshot_session::Plan;

use self::{
    legend::{legend, menu_hints},
    words::{connection, ping_color, tally},
};

pub(super) use self::doctor::DoctorScreen;
pub(super) use self::{
    appearance::AppearanceScreen,
    browse::BrowseScreen,
    host::who_can_see,
    invite::InvitePanel,
    join::JoinScreen,
    lobby::{InviteInfo, LobbyPage},
    menu::menu,
    network::NetworkOverlay,
    pause::{PauseChoice, pause},
    people::{PeopleChoice, PersonChoice, people, person},
    results::{outcome, results},
    run_over::{is_run_shown, run_entry, run_over},
    search::QuickMatchScreen,
    settings::SettingsPage,
    standings::{scoreboard, scores_page},
    waiting::{entering, migrating, reconnecting, stranded},
    words::{NAMES, clock, mode_on_map, text_color, with_names},
};

/// What leads away from a screen.
pub(super) enum Transition {
    Practice,
    /// Straight into an offline match of the mode with this id.
    Run(String),
    Lesson,
    Settings,
    Wardrobe,
    Editor,
    Replays,
    Doctor,
    QuickMatch,
    Browse,
    AskWhoCanSee,
    Host(Visibility),
    /// Quick Match found no room.
    HostForAnyone,
    /// The host of that room has found another, with someone in it.
    MoveToCompany {
        plan: Box<Plan>,
        autopilot: Option<String>,
        results_wanted: Option<u32>,
    },
    AskForTicket,
    Join(Invite),
    /// Finish a match offline, since its host is lost.
    PlayOn(Box<Plan>),
    /// Back to the main menu. A room that runs on this machine is handed on.
    Leave,
    CloseRoom,
    /// The session is over, and not by the player's choice.
    Ended {
        why: anyhow::Error,
        refused: Option<Invite>,
    },
    Quit,
}

impl Transition {
    /// A browser all but stops a tab that is out of sight, so it hosts for nobody.
    fn needs_desktop(&self) -> bool {
        matches!(self, Self::QuickMatch | Self::AskWhoCanSee)
    }
}

/// What the player is to the room that they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RoomRole {
    Alone,
    Host,
    Guest,
}

/// A page that the player opens over a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RoomMenu {
    Pause,
    Settings,
    Scores,
    Invite,
    People,
    Person(PlayerId),
}

/// What the player asked for in one frame of a room's page.
#[derive(Default)]
pub(super) struct PageOutput {
    pub(super) requests: Vec<Request>,
    pub(super) menu: Option<RoomMenu>,
    pub(super) action: Option<Transition>,
}
