//! Quick Match: a short look around, and then a room, whether found or opened.

use std::time::Duration;

use bankshot_discovery::{HostingOptions, RoomBrowser, quick_match};
use bankshot_link::Network;
use bankshot_setup::RoomPurpose;
use bankshot_ui::Ui;
use web_time::Instant;

use crate::{GameState, RoomKind, Screen, Transition, pages::searching};

/// Long enough that the fullest room is chosen, and not the first to answer.
const SEARCH: Duration = Duration::from_secs(3);
/// Public rooms answer late, since a relay has to be reached first.
const LONGEST_INTERNET_SEARCH: Duration = Duration::from_secs(5);

pub(crate) struct QuickMatchScreen {
    browser: RoomBrowser,
    began: Instant,
}

impl QuickMatchScreen {
    pub(crate) fn start(state: &GameState) -> anyhow::Result<Self> {
        Ok(Self { browser: state.setup.browse()?, began: Instant::now() })
    }
}

impl Screen for QuickMatchScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        if let Some(cancelled) = searching(ui) {
            return Some(cancelled);
        }
        let rooms = match self.browser.rooms() {
            Ok(rooms) => rooms,
            Err(why) => return Some(Transition::failed(why.into())),
        };
        let net = state.setup.net.options(None);
        let longest =
            if net.network == Network::Internet { LONGEST_INTERNET_SEARCH } else { SEARCH };
        match quick_match(&rooms) {
            Some(room) if self.began.elapsed() >= SEARCH => {
                Some(Transition::join(room.ticket.clone().into(), state))
            }
            // Its host has bots to play against, and waits for nobody, as in practice.
            None if self.began.elapsed() >= longest => {
                let plan = state.host(RoomPurpose::Practice, HostingOptions::quick_match(net));
                Some(Transition::enter(plan, RoomKind::Match))
            }
            _ => None,
        }
    }
}
