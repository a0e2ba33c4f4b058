//! A banner about a settings or scores file that cannot be used whole.

use bankshot_console::output;
use bankshot_errors::Translate;
use bankshot_gfx::Rect;
use bankshot_storage::StoreError;
use bankshot_ui::{Ui, tr};
use bankshot_widgets::{banner, content_area, sentence};
use glam::{Vec2, vec2};

use crate::GameState;

/// How long it stays on the screen.
const SECONDS: f32 = 12.0;

pub(crate) struct FileWarning {
    /// Looked up as it is drawn, so that it follows a change of language.
    title: fn() -> String,
    message: String,
    pub(crate) seconds_left: f32,
}

impl FileWarning {
    /// Takes a problem that has not been reported, and prints it too. One with the scores waits until
    /// no other is shown.
    pub(crate) fn take(state: &mut GameState, is_one_shown: bool) -> Option<Self> {
        let (title, problem): (fn() -> String, _) = match state.settings.unreported_problem.take() {
            Some(problem @ StoreError::Ignored { .. }) => {
                (|| tr!("banner-settings-ignored"), problem)
            }
            Some(problem) => (|| tr!("banner-settings"), problem),
            None if is_one_shown => return None,
            None => (|| tr!("run-banner"), state.best_scores.unreported_problem.take()?),
        };
        output::warn(&problem);
        let message = sentence(problem.translate().lines().next().unwrap_or_default());
        Some(Self { title, message, seconds_left: SECONDS })
    }

    pub(crate) fn draw(&mut self, ui: &mut Ui<'_>, is_on_menu: bool) {
        self.seconds_left -= ui.seconds();
        // The main menu's only free room is above its title.
        let top = Rect::centered(content_area(ui).at(0.5, 0.0) - Vec2::Y * 10.0, vec2(800.0, 0.0));
        let area = (is_on_menu && !ui.is_compact()).then_some(top);
        let opacity = ui.progress(self.seconds_left, ui.theme.motion.fade_seconds);
        ui.faded(opacity, |ui| banner(ui, area, &(self.title)(), &self.message));
    }
}
