//! Where on the screen the touch sticks and buttons are, in logical pixels.

use bankshot_gfx::Rect;
use glam::{Vec2, vec2};

use crate::{Control, controls::InputContext, state::FingerRole};

/// A stick's radius is at most this share of the safe area's shorter side.
const MAX_STICK_SHARE: f32 = 0.15;
/// A button's radius, as a share of a stick's, and at the least what a thumb can hit.
const BUTTON_SHARE: f32 = 0.4;
const MIN_BUTTON_RADIUS: f32 = 22.0;
/// A button answers a little past its edge.
const BUTTON_REACH: f32 = 1.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct TouchLayout {
    safe: Rect,
    pub(super) radius: f32,
    pub(super) button_radius: f32,
    is_mirrored: bool,
}

impl TouchLayout {
    pub(super) fn new(context: &InputContext) -> Self {
        let [left, top, right, bottom] = context.settings.safe_area.map(f32::from);
        let min = context.window.min + vec2(left, top);
        let safe = Rect { min, max: (context.window.max - vec2(right, bottom)).max(min + 1.0) };
        let radius = context.handling.touch.radius.min(safe.size().min_element() * MAX_STICK_SHARE);
        let button_radius = (radius * BUTTON_SHARE).max(MIN_BUTTON_RADIUS);
        Self { safe, radius, button_radius, is_mirrored: context.settings.swap_sticks }
    }

    /// Where a button is, or where a stick waits for a thumb.
    pub(super) fn home(self, role: FingerRole) -> Vec2 {
        let (stick, button) = (self.radius, self.button_radius);
        let (top, bottom) = (self.safe.min.y + 0.2 * self.safe.height(), self.safe.max.y);
        // An upright screen has no room between the sticks, and its arena is above them.
        let is_upright = self.safe.height() > self.safe.width();
        let above_sticks = bottom - 2.8 * stick - 1.2 * button;
        let (is_on_the_right, from_edge, y) = match role {
            FingerRole::Move => (false, 1.7 * stick, bottom - 1.8 * stick),
            FingerRole::Aim => (true, 1.7 * stick, bottom - 1.8 * stick),
            FingerRole::Button(Control::Swap) => (true, 1.4 * button, above_sticks),
            FingerRole::Button(Control::Deflect) if is_upright => {
                (true, 2.7 * stick + 0.4 * button, above_sticks + button)
            }
            FingerRole::Button(Control::Deflect) => {
                (true, 2.7 * stick + 1.4 * button, bottom - 1.3 * stick)
            }
            FingerRole::Button(_) if is_upright => (false, 1.4 * button, above_sticks),
            FingerRole::Button(_) => (true, 1.4 * button, top),
        };
        match is_on_the_right != self.is_mirrored {
            true => vec2(self.safe.max.x - from_edge, y),
            false => vec2(self.safe.min.x + from_edge, y),
        }
    }

    /// Each half of the screen is a stick, apart from the buttons.
    pub(super) fn role_at(self, at: Vec2, buttons: &[Control]) -> FingerRole {
        let is_hit =
            |role: &FingerRole| at.distance(self.home(*role)) < BUTTON_REACH * self.button_radius;
        let is_aim = (at.x > self.safe.center().x) != self.is_mirrored;
        let stick = if is_aim { FingerRole::Aim } else { FingerRole::Move };
        buttons.iter().copied().map(FingerRole::Button).find(is_hit).unwrap_or(stick)
    }

    /// The center of a stick that comes to a thumb, and stays whole within the safe area.
    pub(super) fn stick_under(self, thumb: Vec2) -> Vec2 {
        thumb.min(self.safe.max - self.radius).max(self.safe.min + self.radius)
    }
}

#[cfg(test)]
mod tests {
    use bankshot_content::Content;

    use super::*;
    use crate::ControlSettings;

    #[test]
    fn nothing_reaches_into_the_insets_or_overlaps() {
        let handling = Content::shipped().tuning.handling;
        for size in
            [vec2(667.0, 375.0), vec2(844.0, 390.0), vec2(390.0, 844.0), vec2(2560.0, 1080.0)]
        {
            let mut settings = ControlSettings::default();
            let side: u16 = if size.x > size.y { 47 } else { 0 };
            settings.safe_area = [side, 0, side, 21];
            let window = Rect { min: Vec2::ZERO, max: size };
            let layout =
                TouchLayout::new(&InputContext { settings, handling, window, is_aiming: true });
            let buttons = [Control::Pause, Control::Swap, Control::Deflect];
            let mut circles =
                Vec::from_iter(buttons.map(|control| {
                    (layout.home(FingerRole::Button(control)), layout.button_radius)
                }));
            circles.extend(
                [FingerRole::Move, FingerRole::Aim].map(|role| (layout.home(role), layout.radius)),
            );
            for (index, a) in circles.iter().enumerate() {
                assert!(circles[..index].iter().all(|b| a.0.distance(b.0) > a.1 + b.1), "{size}");
            }
            circles.extend([Vec2::ZERO, size].map(|at| (layout.stick_under(at), layout.radius)));
            let safe =
                Rect::new(0.0, 0.0, size.x, size.y - 21.0).inset(f32::from(side) - 0.01, -0.01);
            for (center, radius) in circles {
                assert!(safe.inset(radius, radius).contains(center), "{center} in {size}");
            }
        }
    }
}
