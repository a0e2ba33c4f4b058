//! Sliders and tabs.

use std::ops::RangeInclusive;

use bankshot_gfx::Rect;
use glam::vec2;

use super::{buttons::NAME_SHARE, list::TAP_SLOP};
use crate::{Interaction, Nav, Ui, UiSignal, UiSound};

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
        let theme = self.theme;
        let response = self.interact(name, area);
        self.widget_plate(area, Interaction { is_held: false, ..response });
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
        let glow = 0.3 + response.highlight / 2.0;
        self.dot(track.at(share, 0.5), KNOB + response.highlight, knob, glow);

        // A finger that lands on it may mean to scroll, so it waits for a slide or a tap.
        let mut pointed = None;
        let press = self.state.press.map(|press| self.to_point(press));
        if let Some((press, pointer)) = press.zip(self.pointer())
            && was_held
            && rest.contains(press)
        {
            self.state.is_sliding |= (pointer.x - press.x).abs() > TAP_SLOP / 2.0;
            if self.state.is_sliding || response.is_activated {
                pointed = Some(least + (pointer.x - track.min.x) / track.width() * (most - least));
            }
        }
        let stepped = self.take_step(response).map(|way| value + way as f32 * step);
        let wanted = pointed.or(stepped)?;
        let new = (least + ((wanted - least) / step).round() * step).clamp(least, most);
        let is_new = (new - value).abs() > step / 100.0;
        if is_new {
            self.play(UiSound::Hover);
        }
        is_new.then_some(new)
    }

    /// A row of tabs, which is one stop for the focus. Returns the index of a newly chosen one.
    pub fn tabs(&mut self, area: Rect, names: &[impl AsRef<str>], current: usize) -> Option<usize> {
        let theme = self.theme;
        let count = names.len().max(1);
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
            Some(UiSignal::Tab(step)) => isize::from(step),
            Some(UiSignal::Nav(Nav::Left)) if response.is_focused => -1,
            Some(UiSignal::Nav(Nav::Right)) if response.is_focused => 1,
            _ if response.is_activated => return pointed.or(Some((current + 1) % count)),
            _ => return None,
        };
        self.signal = None;
        self.play(UiSound::Press);
        Some((current as isize + step).rem_euclid(count as isize) as usize)
    }
}
