//! What each system provides.

use std::sync::{Arc, OnceLock};

use bankshot_gfx::Canvas;
use bankshot_input::{Controls, KeyboardLayout};
use bankshot_ui::UiState;
use miniquad::{KeyCode, window};

/// What to do with a frame. A page runs some that nobody sees, to keep its place in a room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FramePlan {
    pub(crate) is_drawn: bool,
    pub(crate) is_hidden: bool,
    /// All that was in the graphics context has been lost since the last frame drawn.
    pub(crate) has_new_context: bool,
}

/// The defaults are for where miniquad is right.
pub(crate) trait WindowSystem {
    /// What miniquad reports for one notch of the wheel.
    const WHEEL_NOTCH: f32;
    /// Whether the thread may sleep between frames. A page is paced by its browser.
    const MAY_SLEEP: bool = true;

    /// Call it once, as soon as the window is open.
    fn connect() -> Self;

    /// What to ask miniquad for.
    #[cfg(not(target_family = "wasm"))]
    fn opening_size() -> glam::Vec2 {
        bankshot_ui::FULL_PAGE.size()
    }

    /// Makes `bankshot://` links open the game, where no package does.
    #[cfg(not(target_family = "wasm"))]
    fn claim_links() {}

    /// Sets `answer` to whether the player has told the system that motion is unwelcome.
    fn query_reduced_motion(_answer: Arc<OnceLock<bool>>) {}

    /// Physical pixels to a logical one.
    fn dpi_scale(&self) -> f32 {
        window::dpi_scale()
    }

    fn layout(&self) -> Option<KeyboardLayout> {
        None
    }

    /// The combining mark of a dead key that is down, where miniquad does not compose.
    fn accent_down(&self, _is_shifted: bool) -> Option<char> {
        None
    }

    /// The positions that are down, of the keys that miniquad has no name for.
    fn unnamed_keys_down(&self) -> Vec<KeyCode> {
        Vec::new()
    }

    /// Whether the window does lack the focus, when miniquad says so.
    fn has_lost_focus(&self) -> bool {
        true
    }

    /// Called every frame, with whether the mouse aims and whether keys go into a text field.
    fn set_input_mode(&mut self, _is_aiming: bool, _is_typing: bool) {}

    fn set_fullscreen(&mut self, is_on: bool) {
        window::set_fullscreen(is_on);
    }

    /// Whether fullscreen has been ended, or refused, behind the game's back.
    fn has_left_fullscreen(&mut self) -> bool {
        false
    }

    /// Called once, to tell the runner what this system has.
    fn equip(&self, _canvas: &mut Canvas, _interface: &mut UiState, _controls: &mut Controls) {}

    /// Called around each frame, to follow the interface with any widgets of the system's own.
    fn follow_interface(&mut self, _interface: &mut UiState) {}

    fn plan_frame(&mut self) -> FramePlan {
        FramePlan { is_drawn: true, is_hidden: false, has_new_context: false }
    }

    fn close(&mut self) {
        window::order_quit();
    }
}

/// The page at the display's scale, or as much of that as fits well into `screen`, in physical
/// pixels.
#[cfg(any(windows, target_os = "linux"))]
pub(super) fn fitted_size(dpi_scale: f32, screen: glam::Vec2) -> glam::Vec2 {
    /// Leaves room for the title bar and the frame.
    const MAX_SHARE: f32 = 0.9;
    (bankshot_ui::FULL_PAGE.size()
        * dpi_scale.min((screen * MAX_SHARE / bankshot_ui::FULL_PAGE.size()).min_element()))
    .round()
}

#[cfg(all(test, any(windows, target_os = "linux")))]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_window_grows_with_the_displays_scale_and_never_past_the_screen() {
        assert_eq!(fitted_size(2.0, vec2(3840.0, 2160.0)), vec2(2560.0, 1440.0));
        assert_eq!(fitted_size(1.5, vec2(1920.0, 1000.0)), vec2(1600.0, 900.0));
        assert_eq!(fitted_size(1.0, vec2(1920.0, 1080.0)), vec2(1280.0, 720.0));
    }
}
