//! Sliders and tabs.

use std::ops::RangeInclusive;

use bankshot_gfx::Rect;
use glam::{Vec2, vec2};

use super::{Feedback, Nav, Signal, Ui, list::SLOP, widgets::NAME_SHARE};

const FIGURE_WIDTH: f32 = 64.0;
const KNOB: f32 = 7.0;

impl Ui<'_> {
    /// A number in `range` that moves by `step`, and reads as `shown`. Returns it if it was changed.
    pub fn slider(
        &mut self,
        area: Rect,
        name: &str,
        value: f32,
        range: RangeInclusive<f32>,
        step: f32,
        shown: &str,
    ) -> Option<f32> {
        let was_held = self.is_pressed(name);
        let (theme, response) = (self.theme, self.interact(name, area));
        self.widget_plate(area, super::Response { is_held: false, ..response });
        let mut rest = area;
        self.setting_name(name, rest.cut_left(area.width() * NAME_SHARE), response);
        let zoom = 1.0 + (self.punch(name, shown) - 1.0) / 2.0;
        self.label(shown, rest.cut_right(FIGURE_WIDTH), theme.strong.centered().zoom(zoom));

        let (least, most) = range.into_inner();
        let track = Rect::centered(rest.center(), vec2(rest.width() - 3.0 * KNOB, 4.0));
        let share = ((value - least) / (most - least)).clamp(0.0, 1.0);
        self.fill(track, theme.outline);
        self.fill({ track }.cut_left(track.width() * share), theme.accent.times(0.85));
        let knob = theme.accent.pale(response.highlight * 0.6);
        self.dot(
            track.at(share, 0.5),
            KNOB + response.highlight,
            knob,
            0.3 + response.highlight / 2.0,
        );

        // A finger that lands on it may mean to scroll, so it waits for a slide or a tap.
        let grip =
            self.state.press.filter(|&press| was_held && rest.contains(self.to_point(press)));
        let pointed = grip.zip(self.pointer()).and_then(|(press, pointer)| {
            self.state.is_sliding |=
                (pointer - self.to_point(press)).dot(Vec2::X).abs() > SLOP / 2.0;
            let share = (pointer.x - track.min.x) / track.width();
            (self.state.is_sliding || response.is_activated)
                .then_some(least + share * (most - least))
        });
        let mut keys = [(Nav::Left, -step), (Nav::Right, step)].into_iter();
        let key = keys.find(|&(nav, _)| response.is_focused && self.take(&Signal::Nav(nav)));
        let wanted = pointed.or(key.map(|(_, change)| value + change))?;
        let new = (least + ((wanted - least) / step).round() * step).clamp(least, most);
        let is_new = (new - value).abs() > step / 100.0;
        if is_new {
            self.play(Feedback::Hover);
        }
        is_new.then_some(new)
    }

    /// A row of tabs, which is one stop for the focus. Returns the index of a newly chosen one.
    pub fn tabs(&mut self, area: Rect, names: &[impl AsRef<str>], current: usize) -> Option<usize> {
        let (theme, count) = (self.theme, names.len().max(1));
        let response = self.interact("tabs", area);
        self.plate(area, theme.well, theme.outline.mix(theme.accent, response.highlight), 0.0);
        let width = area.width() / count as f32;
        let pointed =
            response.pointer.map(|at| (((at.x - area.min.x) / width) as usize).min(count - 1));
        let mut rest = area;
        for (index, name) in names.iter().enumerate() {
            let tab = rest.cut_left(width).inset(3.0, 3.0);
            let mut ink = if pointed == Some(index) { theme.text } else { theme.muted };
            if index == current {
                ink = theme.accent;
                self.fill(tab, theme.control.mix(ink, 0.12));
                let underline = [tab.at(0.3, 1.0), tab.at(0.7, 1.0)];
                self.line(&underline, 2.0, ink, 0.2 + 0.4 * response.highlight);
            }
            self.fitted(name.as_ref(), tab.inset(4.0, 0.0), theme.strong.centered().color(ink));
        }

        let step = match self.signal {
            Some(Signal::Tab(step)) => isize::from(step),
            Some(Signal::Nav(Nav::Left)) if response.is_focused => -1,
            Some(Signal::Nav(Nav::Right)) if response.is_focused => 1,
            _ if response.is_activated => return pointed.or(Some((current + 1) % count)),
            _ => return None,
        };
        self.signal = None;
        self.play(Feedback::Press);
        Some((current as isize + step).rem_euclid(count as isize) as usize)
    }
}
