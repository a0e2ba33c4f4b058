//! Drawing the touch sticks and buttons.

use bankshot_gfx::{Canvas, Color, Rect, Shape};
use bankshot_ui::{Theme, Ui};
use glam::{Vec2, vec2};

use crate::{Control, Controls, state::FingerRole};

/// How much of what no finger is on shows, so that shots can be seen through it.
const RESTING_OPACITY: f32 = 0.55;
const KNOB_SHARE: f32 = 0.42;

impl Controls {
    /// Draws the sticks and these buttons, which are then the ones that can be pressed.
    pub fn draw_touch(&mut self, ui: &mut Ui<'_>, buttons: &[Control]) {
        buttons.clone_into(&mut self.touch.offered);
        let theme = ui.theme;
        let buttons = buttons.iter().copied().map(FingerRole::Button);
        for role in [FingerRole::Move, FingerRole::Aim].into_iter().chain(buttons) {
            let opacity = self.touch.finger(role).map_or(RESTING_OPACITY, |_| 1.0);
            ui.canvas().faded(opacity, |canvas| match role {
                FingerRole::Button(control) => self.draw_button(canvas, &theme, control),
                stick => self.draw_stick(canvas, &theme, stick),
            });
        }
    }

    fn draw_stick(&self, canvas: &mut Canvas, theme: &Theme, role: FingerRole) {
        let layout = self.layout();
        let finger = self.touch.finger(role);
        let (center, radius) = (finger.map_or(layout.home(role), |it| it.center), layout.radius);
        let is_aborting = role == FingerRole::Aim && finger.is_some_and(|it| self.is_aborting(it));
        let color = match finger {
            _ if is_aborting => theme.danger,
            Some(_) => theme.accent,
            None => theme.text,
        };
        let base = Shape::circle(center, radius).fill(theme.well.alpha(0.3));
        canvas.draw(base.stroke(2.0, color.alpha(0.6)));
        if role == FingerRole::Aim && finger.is_some() {
            let limit = Shape::circle(center, radius * self.context.handling.touch.abort);
            canvas.draw(limit.stroke(1.5, theme.danger.alpha(if is_aborting { 0.8 } else { 0.3 })));
        }
        let knob = center + finger.map_or(Vec2::ZERO, |it| it.at - center).clamp_length_max(radius);
        let size = radius * KNOB_SHARE;
        canvas.draw(Shape::circle(knob, size).fill(color.alpha(0.14)).stroke(2.0, color));
        let mut pen = IconPen { canvas, center: knob, size, color };
        if is_aborting {
            pen.stroke(&[(-0.4, -0.4), (0.4, 0.4)]);
            return pen.stroke(&[(-0.4, 0.4), (0.4, -0.4)]);
        }
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let turned = |x: f32, y: f32| way.rotate(vec2(x, y)).into();
            match role {
                FingerRole::Aim => pen.stroke(&[turned(0.22, 0.0), turned(0.58, 0.0)]),
                _ => pen.stroke(&[turned(0.4, -0.17), turned(0.58, 0.0), turned(0.4, 0.17)]),
            }
        }
    }

    fn draw_button(&self, canvas: &mut Canvas, theme: &Theme, control: Control) {
        let layout = self.layout();
        let (center, size) = (layout.home(FingerRole::Button(control)), layout.button_radius);
        let color = if self.touch.holds(control) { theme.accent } else { theme.text };
        let plate = Shape::rect(Rect::centered(center, Vec2::splat(2.0 * size))).rounded(size);
        canvas.draw(plate.fill(theme.well.alpha(0.7)).stroke(2.0, color.alpha(0.7)));
        let strokes: &[&[(f32, f32)]] = match control {
            Control::Swap => &[
                &[(-0.45, -0.16), (0.45, -0.16), (0.18, -0.42)],
                &[(0.45, 0.16), (-0.45, 0.16), (-0.18, 0.42)],
            ],
            Control::Deflect => &[
                &[(-0.22, -0.52), (-0.42, -0.2), (-0.42, 0.2), (-0.22, 0.52)],
                &[(0.45, -0.4), (-0.15, 0.0), (0.45, 0.4)],
                &[(0.14, 0.44), (0.45, 0.4), (0.36, 0.1)],
            ],
            _ => &[&[(-0.2, -0.35), (-0.2, 0.35)], &[(0.2, -0.35), (0.2, 0.35)]],
        };
        let mut pen = IconPen { canvas, center, size, color };
        for points in strokes {
            pen.stroke(points);
        }
    }
}

/// Draws an icon whose points run from −1 to 1.
struct IconPen<'a> {
    canvas: &'a mut Canvas,
    center: Vec2,
    size: f32,
    color: Color,
}

impl IconPen<'_> {
    fn stroke(&mut self, points: &[(f32, f32)]) {
        for pair in points.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|it| self.center + Vec2::from(it) * self.size);
            self.canvas.draw(Shape::line(from, to, 0.11 * self.size).fill(self.color));
        }
    }
}
