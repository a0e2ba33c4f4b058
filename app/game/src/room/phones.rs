//! Phones as controllers: going online for them, and being one.

use bankshot_client::View;
use bankshot_discovery::HostingOptions;
use bankshot_host::{Pacing, RoomConfig};
use bankshot_link::Visibility;
use bankshot_rules::{PlayerId, RoomRequest};
use bankshot_session::SessionPlan;

use super::RoomScreen;
use crate::{GameState, RoomKind, local_players::LocalPlayers};

/// Who played at this screen in a room that is being replaced, and how they looked there.
pub(crate) struct Couch(LocalPlayers, View);

impl RoomScreen {
    pub(crate) fn take_couch(&mut self) -> Option<Couch> {
        Some(Couch(std::mem::take(&mut self.local_players), self.view.take()?))
    }

    pub(crate) fn bring_couch(&mut self, Couch(players, view): Couch) {
        self.local_players = players;
        self.earlier_couch = Some(view);
    }

    /// Whether this device shows no arena. While its big screen is away, it does.
    pub(super) fn is_controller(&self) -> bool {
        self.view.as_ref().is_some_and(|view| self.big_screen(view).is_some())
    }

    /// The player whose screen this controller watches, while they are in the room.
    fn big_screen(&self, view: &View) -> Option<PlayerId> {
        let RoomKind::Controller(owner) = self.kind else { return None };
        let is_here = view.room.member(owner).is_some_and(|it| it.bot.is_none() && !it.is_away());
        (is_here && owner != view.me).then_some(owner)
    }

    pub(super) fn follow_phones(&mut self, view: &View) {
        if let Some(earlier) = self.earlier_couch.take() {
            self.local_players.seat_again(&earlier, view);
        }
        // A phone that has kept the room going while its screen was away gives the lead back.
        if let Some(owner) = self.big_screen(view)
            && !self.is_controller()
            && view.is_leader()
        {
            self.requests.push_back(RoomRequest::PassControls(owner));
        }
        // It asks until the room shows that it has heard, which also covers a seat that was taken anew.
        if let RoomKind::Controller(owner) = self.kind
            && view.my_member().is_some_and(|me| me.screen_of != Some(owner))
            && self.requests.is_empty()
        {
            self.requests.push_back(RoomRequest::UseScreenOf(owner));
        }
    }
}

/// A private room with the settings and the bots of this offline one.
pub(super) fn online_copy(view: &View, state: &GameState) -> SessionPlan {
    let bots = view.room.members.iter().filter(|member| !member.is_filler);
    let room = RoomConfig {
        bots: bots.filter_map(|member| member.bot).collect(),
        pacing: Pacing::RealTime,
        ..RoomConfig::new(view.content().clone(), view.room.settings, fastrand::u32(..).into())
    };
    let (net, visibility) = (state.setup.net.options(None), Visibility::Private);
    SessionPlan::Host { room, options: HostingOptions { net, visibility, ..Default::default() } }
}
