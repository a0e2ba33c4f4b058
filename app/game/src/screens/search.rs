//! Quick Match: a short look around, and then a room, whether found or opened.

use std::time::Duration;

use bankshot_discovery::{RoomBrowser, quick_match};
use bankshot_link::Network;
use bankshot_ui::Ui;
use web_time::Instant;

use super::{Transition, waiting::searching};

/// Long enough that the fullest room is chosen, and not the first to answer.
const SEARCH: Duration = Duration::from_secs(3);
/// Public rooms answer late, since a relay has to be reached first.
const LONGEST_INTERNET_SEARCH: Duration = Duration::from_secs(5);

pub(crate) struct QuickMatchScreen {
    browser: RoomBrowser,
    began: Instant,
    patience: Duration,
}

impl QuickMatchScreen {
    pub(crate) fn new(browser: RoomBrowser, network: Network) -> Self {
        let patience = if network == Network::Internet { LONGEST_INTERNET_SEARCH } else { SEARCH };
        Self { browser, began: Instant::now(), patience }
    }

    pub(crate) fn frame(&self, ui: &mut Ui<'_>) -> Option<Transition> {
        searching(ui).or_else(|| self.outcome())
    }

    fn outcome(&self) -> Option<Transition> {
        let rooms = match self.browser.rooms() {
            Ok(rooms) => rooms,
            Err(why) => return Some(Transition::Ended { why: why.into(), refused: None }),
        };
        let elapsed = self.began.elapsed();
        match quick_match(&rooms) {
            Some(room) => (elapsed >= SEARCH).then(|| Transition::Join(room.ticket.clone().into())),
            None => (elapsed >= self.patience).then_some(Transition::HostForAnyone),
        }
    }
}
