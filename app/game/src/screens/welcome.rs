//! The offer of the lesson, on the first run.

use bankshot_ui::{Ui, tr};

use crate::{GameState, Screen, Transition, lesson};

pub(crate) struct WelcomeScreen;

impl Screen for WelcomeScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        let words = [tr!("lesson-welcome"), tr!("lesson-welcome-detail")];
        let is_taken = lesson::offer(ui, words, tr!("lesson-start"), tr!("lesson-later"))?;
        state.settings.create_file();
        Some(if is_taken { lesson::start(state) } else { Transition::Leave })
    }
}
