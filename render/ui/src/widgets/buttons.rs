//! Buttons, steppers and toggles.

use std::hash::Hash;

use bankshot_gfx::{Color, Rect, Shape};
use glam::{Vec2, vec2};

use crate::{Interaction, Nav, Ui, UiCommand, UiSignal, UiSound};

/// The share of a stepper that its name takes.
pub(super) const NAME_SHARE: f32 = 0.38;
/// A stepper that is narrower than this shows only its value.
const LEAST_NAMED_WIDTH: f32 = 260.0;
const ARROW_WIDTH: f32 = 26.0;
const SWITCH: Vec2 = vec2(32.0, 16.0);

#[derive(Clone, Copy, Debug)]
enum ButtonShortcut {
    Key(char),
    Command(UiCommand),
}

#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Button<'a> {
    key: &'a str,
    text: &'a str,
    detail: Option<&'a str>,
    shortcut: Option<ButtonShortcut>,
    is_primary: bool,
    is_enabled: bool,
}

impl<'a> Button<'a> {
    /// A button whose text is also its key.
    pub fn new(text: &'a str) -> Self {
        Self { key: text, text, detail: None, shortcut: None, is_primary: false, is_enabled: true }
    }

    /// Shows another text for now, and stays the same widget.
    pub fn showing(self, text: Option<&'a str>) -> Self {
        Self { text: text.unwrap_or(self.text), ..self }
    }

    /// Adds a second line, and makes the first a heading.
    pub fn detail(self, detail: &'a str) -> Self {
        Self { detail: Some(detail), ..self }
    }

    pub fn shortcut(self, key: char) -> Self {
        Self { shortcut: Some(ButtonShortcut::Key(key)), ..self }
    }

    /// As [`shortcut`](Self::shortcut), with whatever the player has bound to `command`.
    pub fn command(self, command: UiCommand) -> Self {
        Self { shortcut: Some(ButtonShortcut::Command(command)), ..self }
    }

    /// Marks it as what most players came to press.
    pub fn primary(self, is_primary: bool) -> Self {
        Self { is_primary, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

impl Ui<'_> {
    /// Returns whether it was pressed.
    pub fn button(&mut self, area: Rect, button: Button<'_>) -> bool {
        let theme = self.theme;
        let mut response = self.interact_if(button.is_enabled, button.key, area);
        let (is_asked_for, prompt) = match button.shortcut {
            _ if !button.is_enabled => (false, None),
            Some(ButtonShortcut::Key(key)) => (self.take_shortcut(key), self.shortcut_prompt(key)),
            Some(ButtonShortcut::Command(command)) => {
                (self.take_command(command), self.prompt(command))
            }
            None => (false, None),
        };
        if is_asked_for {
            response.is_activated = true;
            response.is_held = true;
            self.play(UiSound::Press);
        }
        let lit = response.highlight;
        let ink =
            if button.is_primary { theme.on_accent } else { theme.text.mix(theme.accent, lit) };
        self.faded(if button.is_enabled { 1.0 } else { 0.4 }, |ui| {
            if button.is_primary {
                let fill = theme.accent.times(0.8 + 0.2 * lit);
                let edge = theme.accent.pale(lit);
                ui.plate(sunk(area, response), fill, edge, 0.3 + 0.7 * lit);
            } else {
                ui.widget_plate(area, response);
            }
            if let Some(detail) = button.detail {
                let slide = if ui.reduces_motion() { 0.0 } else { 6.0 * lit };
                let detail_height = ui.line_height(18.0);
                let margin = ((area.height() - 30.0 - detail_height) / 2.0).max(0.0);
                let mut lines = area.inset(20.0, margin).translated(Vec2::X * slide);
                let faint = if button.is_primary { ink } else { theme.muted };
                ui.fitted(detail, lines.cut_bottom(detail_height), theme.small.color(faint));
                ui.fitted(button.text, lines, theme.heading.color(ink));
                return ui.arrow(area.at(1.0, 0.5) - Vec2::X * (24.0 - slide), 1.0, ink.alpha(lit));
            }
            let mut line = area.inset(8.0, 0.0);
            if let Some(prompt) = prompt {
                let width = ui.keycap_width(&prompt) + 4.0;
                if ui.measure(button.text, theme.strong).x + width - 2.0 < line.width() {
                    ui.keycap(&prompt, &mut line.cut_right(width), ink);
                }
            }
            ui.fitted(button.text, line, theme.strong.centered().color(ink));
        });
        response.is_activated
    }

    /// A small cross that removes something. Returns whether it was pressed.
    pub fn remove_button(&mut self, key: impl Hash, area: Rect) -> bool {
        let response = self.interact(key, area);
        self.faded(response.highlight, |ui| ui.widget_plate(area, response));
        let color = self.theme.muted.mix(self.theme.danger, response.highlight);
        for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
            self.line(&[area.center() - arm, area.center() + arm], 1.8, color, 0.0);
        }
        response.is_activated
    }

    /// A value between two arrows. Returns the step asked for: −1 or 1.
    ///
    /// `name` is its key, and shows beside the value where there is room.
    pub fn stepper(
        &mut self,
        area: Rect,
        name: &str,
        value: &str,
        is_enabled: bool,
    ) -> Option<i32> {
        let theme = self.theme;
        let response = self.interact_if(is_enabled, name, area);
        self.setting_plate(area, response, is_enabled);
        let mut rest = area;
        if area.width() > LEAST_NAMED_WIDTH {
            self.setting_name(name, rest.cut_left(area.width() * NAME_SHARE), response);
        }
        // The value itself steps forward.
        let side = |pointer: Vec2| if pointer.x < rest.at(0.3, 0.0).x { -1 } else { 1 };
        let pointed = response.pointer.map(side);
        let arrows: &[_] = if is_enabled { &[(-1, 0.0), (1, 1.0)] } else { &[] };
        for &(step, across) in arrows {
            let lit =
                if pointed.is_none_or(|side| side == step) { response.highlight } else { 0.0 };
            let center = rest.inset(ARROW_WIDTH * 0.6, 0.0).at(across, 0.5);
            self.arrow(center, step as f32, theme.muted.mix(theme.accent, lit));
        }
        let zoom = 1.0 + (self.punch(name, value) - 1.0) / 3.0;
        self.fitted(value, rest.inset(ARROW_WIDTH, 0.0), theme.strong.centered().zoom(zoom));

        if response.is_activated {
            return pointed.or(Some(1));
        }
        let step = self.take_step(response)?;
        self.play(UiSound::Press);
        Some(step)
    }

    /// −1 or 1, if Left or Right was pressed on a widget that has the focus.
    pub(super) fn take_step(&mut self, response: Interaction) -> Option<i32> {
        let mut keys = [(Nav::Left, -1), (Nav::Right, 1)].into_iter();
        Some(keys.find(|&(nav, _)| response.is_focused && self.take(&UiSignal::Nav(nav)))?.1)
    }

    /// A switch. Returns its new state if it was flipped.
    pub fn toggle(
        &mut self,
        area: Rect,
        name: &str,
        is_on: bool,
        is_enabled: bool,
    ) -> Option<bool> {
        let theme = self.theme;
        let response = self.interact_if(is_enabled, name, area);
        self.setting_plate(area, response, is_enabled);
        let mut rest = area;
        rest.cut_right(theme.gap);
        let track = Rect::centered(rest.cut_right(SWITCH.x).center(), SWITCH);
        self.setting_name(name, rest, response);

        let color = if is_on { theme.accent } else { theme.muted };
        let pill = Shape::rect(self.to_pixels(track)).rounded(f32::MAX);
        self.canvas.draw(pill.fill(if is_on { color.alpha(0.3) } else { theme.well }));
        let knob = track.inset(SWITCH.y / 2.0, 0.0).at(f32::from(is_on), 0.5);
        self.dot(knob, SWITCH.y / 2.0 - 2.0, color, if is_on { 0.4 } else { 0.0 });
        response.is_activated.then_some(!is_on)
    }

    /// The plate of a widget, which answers hover and press.
    pub fn widget_plate(&mut self, area: Rect, response: Interaction) {
        let theme = self.theme;
        let lit = response.highlight;
        let tint = if response.is_held { 0.22 } else { 0.06 * lit };
        let fill = theme.control.mix(theme.accent, tint);
        let edge = theme.outline.mix(theme.accent, lit);
        self.plate(sunk(area, response), fill, edge, 0.6 * lit);
    }

    pub(super) fn setting_name(&mut self, name: &str, mut area: Rect, response: Interaction) {
        let theme = self.theme;
        area.cut_left(theme.gap);
        area.cut_right(3.0);
        let ink = theme.muted.mix(theme.text, 0.3 + 0.7 * response.highlight);
        let is_roomy = area.height() >= theme.button && area.width() > LEAST_NAMED_WIDTH * 0.7;
        self.fitted(name, area, if is_roomy { theme.body } else { theme.small }.color(ink));
    }

    /// A setting that is someone else's to change has no edge.
    fn setting_plate(&mut self, area: Rect, response: Interaction, is_enabled: bool) {
        if is_enabled {
            self.widget_plate(area, response);
        } else {
            self.fill(area, self.theme.control.alpha(0.5));
        }
    }

    fn interact_if(&mut self, is_enabled: bool, key: &str, area: Rect) -> Interaction {
        if is_enabled { self.interact(key, area) } else { Interaction::default() }
    }

    /// Points right if `side` is 1, and left if it is −1.
    fn arrow(&mut self, center: Vec2, side: f32, color: Color) {
        let points = [vec2(-2.5, -5.0), vec2(2.5, 0.0), vec2(-2.5, 5.0)];
        self.line(&points.map(|point| center + point * side), 2.2, color, 0.0);
    }
}

fn sunk(area: Rect, response: Interaction) -> Rect {
    if response.is_held { area.inset(1.5, 1.5) } else { area }
}
