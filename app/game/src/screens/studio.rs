//! The sound studio, as one of the game's screens.

use bankshot_content::MixerGroup;
use bankshot_studio::screen::StudioScreen;
use bankshot_ui::Ui;

use crate::{GameState, Screen, Transition};

pub(super) fn open(state: &mut GameState) -> Transition {
    // The match that was just left is among the replays.
    state.finish_leaving();
    let studio = StudioScreen::open(&state.setup, None);
    studio.map_or_else(Transition::failed, |studio| Transition::open(studio.within_the_game()))
}

impl Screen for StudioScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        // A designer must hear music too, even one who plays without it.
        for group in [MixerGroup::Effects, MixerGroup::Music] {
            state.audio.set_volume(group, state.settings.chosen().volume.master.share());
        }
        if !self.run_frame(ui, &mut state.audio) {
            return None;
        }
        state.reload_content();
        Some(Transition::Leave)
    }

    fn on_hidden(&mut self) {
        self.keep_draft();
    }

    fn has_backdrop(&self) -> bool {
        false
    }

    fn has_own_sound(&self) -> bool {
        true
    }
}
