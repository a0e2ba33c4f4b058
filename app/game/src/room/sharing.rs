//! What is offered to a room, and what is kept from it.

use bankshot_client::{Event, View};
use bankshot_rules::Phase;
use bankshot_sharing::Bundle;
use bankshot_storage::packs::KEPT_PACK;
use bankshot_ui::{Ui, tr};

use super::RoomScreen;
use crate::{
    GameState, NAME_SLOTS, RoomKind,
    pages::MenuChoice,
    player_color,
    sharing::{ShareChoice, SharePlace, keep},
    toasts::Topic,
    with_names,
};

impl RoomScreen {
    pub(super) fn follow_offers(&mut self, ui: &Ui<'_>, view: &View, events: &[Event]) {
        for event in events {
            if let Event::Offered { from, bundle } = event
                && let Some(offered) = self.share.add_offer(*from, bundle)
                && *from != view.me
            {
                let message = tr!("share-toast-offer", name = NAME_SLOTS[0], offered = offered);
                let name = (view.room.name_of(*from), player_color(view, *from, ui.theme.text));
                self.toasts.add_about(
                    ui,
                    Topic::Offer,
                    with_names(&message, ui.theme.text, &[name]),
                );
            }
        }
        if let Some(last) = &self.view {
            self.share.follow_room(last, view);
        }
    }

    pub(super) fn share_page(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        state: &mut GameState,
    ) -> Option<MenuChoice> {
        let own = state.loaded.content.clone();
        let choice = self.share.frame(ui, view, state, SharePlace::Room);
        // So that house rules can be chosen in the lobby that they were saved in.
        if self.follows_files
            && view.room.phase == Phase::Lobby
            && !own.is_same_load(&state.loaded.content)
        {
            self.session.reload(state.loaded.content.clone());
        }
        match choice? {
            ShareChoice::Back => return Some(MenuChoice::Back),
            ShareChoice::Offer(bundle) => self.session.client_mut().offer(bundle),
            ShareChoice::Add(bundle) => {
                self.session.client_mut().add_content(bundle);
                self.menus.clear();
            }
        }
        None
    }

    pub(super) fn keep_map(&mut self, ui: &mut Ui<'_>, view: &View, state: &mut GameState) {
        let bundle = Bundle::gather(&view.stage.map().file, &view.content().sources);
        let notice = keep(ui, state, &bundle, KEPT_PACK);
        self.toasts.add(notice.text.clone(), notice.color(ui));
    }

    /// Whether the player has no map with the id and the text of this one. It is quick enough for
    /// every frame.
    pub(super) fn can_keep_map(&self, view: &View, state: &GameState) -> bool {
        let map = &view.stage.map().file;
        let own = state.loaded.content.sources.get(map.kind, &map.id);
        !matches!(self.kind, RoomKind::Lesson | RoomKind::MapTrial)
            && own.is_none_or(|own| own.text != map.text)
    }
}
