//! A room that goes on while its host edits its map.

use bankshot_client::{Disconnect, Status};
use bankshot_content::SourceFile;
use bankshot_rules::{Input, Phase, RoomRequest};
use bankshot_ui::Ui;

use super::RoomScreen;

impl RoomScreen {
    /// One frame with nothing drawn. Gives how many other people are in the room.
    pub(crate) fn run_behind_editor(
        &mut self,
        ui: &mut Ui<'_>,
        edited_map: Option<SourceFile>,
    ) -> Result<usize, Disconnect> {
        if let Some(map) = edited_map {
            self.session.edit_map(map);
        }
        let events = self.session.update(Input::default());
        if let Status::Ended(why) = self.session.client().status() {
            return Err(why.clone());
        }
        let Some(view) = self.session.client().view() else { return Ok(0) };
        self.show_chat_and_refusals(ui, &view, &events);
        self.follow_offers(ui, &view, &events);
        // The lobby should not wait for someone who is not looking at it.
        let is_waited_for = view.my_member().is_some_and(|me| !me.wants_to_watch);
        if view.room.phase == Phase::Lobby && is_waited_for && !self.watches_while_editing {
            self.watches_while_editing = true;
            self.requests.push_back(RoomRequest::Watch(true));
        }
        self.send_requests(ui.seconds());
        let others = view.room.present().filter(|person| !view.is_local(person.id)).count();
        self.view = Some(view);
        Ok(others)
    }

    pub(crate) fn come_back_from_editor(&mut self) {
        self.menus.clear();
        if std::mem::take(&mut self.watches_while_editing) {
            self.requests.push_back(RoomRequest::Watch(false));
        }
    }
}
