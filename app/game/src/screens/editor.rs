//! The map editor, as one of the game's screens.

use bankshot_editor::screen::{EditorExit, EditorScreen};
use bankshot_ui::Ui;

use crate::{GameState, RoomKind, Screen, Transition};

impl Screen for EditorScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        Some(match self.run_frame(ui, &state.controls, &state.setup)? {
            EditorExit::Try(plan) => Transition::Enter(plan, RoomKind::MapTrial),
            EditorExit::ToRoom => Transition::ToRoom,
            EditorExit::Leave => {
                state.reload_content();
                Transition::Leave
            }
        })
    }

    fn on_hidden(&mut self) {
        self.keep_draft();
    }

    fn has_backdrop(&self) -> bool {
        false
    }
}
