//! The strip along the bottom of a page: a card for each guest, and how to become one.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_input::{BindableInput, Controls, Device, PadButton};
use bankshot_rules::{CouchSlot, Member, Phase};
use bankshot_scene::{OrbLook, UiFigures, map_name, member_color, seat_tag};
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, grid};
use glam::{Vec2, vec2};
use miniquad::KeyCode;

use super::{
    Foreground, LocalGuest, LocalPlayers, member, options,
    presses::{JOIN, OTHER},
};
use crate::text_color;

const HEIGHT: f32 = 58.0;

impl LocalPlayers {
    /// Takes its room from the bottom of `page`, if there is a guest or a pad that could be one.
    pub(crate) fn draw_strip(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        foreground: Foreground,
        controls: &Controls,
        page: &mut Rect,
    ) {
        let mut may_invite = foreground == Foreground::Phase(Phase::Lobby);
        let has_pad = controls.devices().any(|device| matches!(device, Device::Pad(_)));
        if !(self.has_guests() || (may_invite && has_pad)) {
            return;
        }
        let gap = ui.theme.gap / 2.0;
        let count = CouchSlot::GUESTS.len();
        let rows = if ui.is_upright() { count } else { 1 };
        let area = page.take_bottom(rows as f32 * (HEIGHT + gap) - gap, gap);
        let places = grid(area, count, count / rows, gap);
        for (slot, area) in CouchSlot::GUESTS.into_iter().zip(places) {
            match (self.guests[slot], member(view, slot)) {
                (Some(guest), Some(member)) => {
                    card(ui, view, foreground, controls, (guest, member), area)
                }
                (None, _) if std::mem::take(&mut may_invite) => {
                    let inside = vacant(ui, slot, area);
                    self.invitation(ui, view, controls, inside);
                }
                (Some(_), None) => {
                    let inside = vacant(ui, slot, area);
                    ui.fitted(&tr!("couch-joining"), inside, ui.theme.small);
                }
                (None, _) if foreground == Foreground::Phase(Phase::Lobby) => {
                    ui.faded(0.4, |ui| vacant(ui, slot, area));
                }
                (None, _) => {}
            }
        }
    }

    /// What to press on `device` to join, if it is a pad that nobody plays with.
    pub(crate) fn how_to_join(&self, device: Device, controls: &Controls) -> Option<String> {
        let is_pad = matches!(device, Device::Pad(_)) && controls.is_connected(device);
        if !is_pad || !self.is_free(device) {
            return None;
        }
        let button = controls.label_on(device, BindableInput::Pad(JOIN));
        Some(tr!("couch-press-to-join", button = button))
    }

    fn is_free(&self, device: Device) -> bool {
        self.first != Some(device) && self.slot_of(device).is_none()
    }

    fn invitation(&mut self, ui: &mut Ui<'_>, view: &View, controls: &Controls, mut area: Rect) {
        let theme = ui.theme;
        let free = controls.devices().find_map(|pad| Some((pad, self.how_to_join(pad, controls)?)));
        if let Some((pad, how)) = free {
            ui.fitted(&how, area.cut_top(area.height() / 2.0), theme.strong.color(theme.accent));
            let button = controls.label_on(pad, BindableInput::Pad(OTHER));
            ui.fitted(&tr!("couch-take-first", button = button), area, theme.small);
        } else if self.is_free(Device::Keyboard) && self.first != Some(Device::Touch) {
            let text = tr!("couch-keyboard-joins");
            let button = Button::new(&text).shortcut('J');
            if ui.unpreferred(|ui| ui.button(area.inset(0.0, 4.0), button)) {
                self.join(Device::Keyboard, view, controls);
            }
        } else {
            ui.fitted(&tr!("couch-plug-in"), area, theme.small);
        }
    }
}

/// Draws an empty card, and gives the room beside its tag.
fn vacant(ui: &mut Ui<'_>, slot: CouchSlot, area: Rect) -> Rect {
    let mut inside = area.inset(8.0, 5.0);
    ui.plate(area, ui.theme.well, ui.theme.outline, 0.0);
    ui.label(&seat_tag(slot), inside.cut_left(44.0), ui.theme.heading.color(ui.theme.muted));
    inside
}

fn card(
    ui: &mut Ui<'_>,
    view: &View,
    foreground: Foreground,
    controls: &Controls,
    (guest, member): (LocalGuest, &Member),
    area: Rect,
) {
    let theme = ui.theme;
    let content = view.content();
    let color = member_color(content, member);
    let is_done = match foreground {
        Foreground::Phase(Phase::Lobby) => member.is_ready,
        Foreground::Phase(Phase::Results) => member.vote == Some(guest.vote(view)),
        _ => false,
    };
    let edge = if is_done { theme.good } else { color.alpha(0.7) };
    ui.plate(area, theme.panel.mix(color, 0.06), edge, f32::from(is_done) * 0.6);
    let mut inside = area.inset(8.0, 5.0);
    let style = theme.heading.color(text_color(view, member));
    ui.label(&seat_tag(member.slot()), inside.cut_left(44.0), style);
    if !ui.is_compact() {
        ui.orb(content, OrbLook::of(member), inside.cut_left(52.0).at(0.4, 0.5), 12.0, Vec2::X);
    }
    let mut top = inside.cut_top(inside.height() / 2.0);
    if !controls.is_connected(guest.device) {
        ui.fitted(&member.name, top, theme.strong.color(theme.muted));
        ui.fitted(&tr!("couch-pad-gone"), inside, theme.small.color(theme.danger));
        return;
    }
    let named = |button, key| match guest.device {
        Device::Pad(_) => controls.label_on(guest.device, BindableInput::Pad(button)),
        Device::Keyboard | Device::Touch => controls.label(BindableInput::Key(key)),
    };
    let accept = named(PadButton::South, KeyCode::Enter);
    let back = named(PadButton::East, KeyCode::Escape);
    let hints = match foreground {
        Foreground::Phase(_) if member.wants_to_watch => {
            hint(ui, &mut inside, &accept, &tr!("seat-take"));
            Vec::new()
        }
        Foreground::Phase(Phase::Lobby) => {
            let options = options::of(view, member).len();
            let (name, value) = options::at(view, member, guest.line).words(view, member);
            option_row(ui, inside, &name, &value, guest.line % options, options);
            match member.is_ready {
                true => vec![(back, tr!("couch-unready"))],
                false => vec![(accept, tr!("lobby-ready")), (back, tr!("leave"))],
            }
        }
        Foreground::Phase(Phase::Results) if view.room.ballot.len() < 2 => {
            if is_done {
                Vec::new()
            } else {
                vec![(accept, tr!("vote-continue"))]
            }
        }
        Foreground::Phase(Phase::Results) => {
            if let Some(&map) = view.room.ballot.get(usize::from(guest.vote(view))) {
                let name = map_name(content, map);
                option_row(ui, inside, &tr!("couch-next"), &name, 0, 1);
            }
            if is_done { Vec::new() } else { vec![(accept, tr!("couch-vote"))] }
        }
        Foreground::Pause if guest.device != Device::Keyboard => {
            hint(ui, &mut inside, &named(OTHER, KeyCode::X), &tr!("leave"));
            Vec::new()
        }
        _ => Vec::new(),
    };
    if is_done {
        ui.check_mark(top.cut_right(22.0).center(), theme.good);
    }
    for (key, meaning) in hints.iter().rev() {
        hint(ui, &mut top, key, meaning);
    }
    ui.label(&member.name, top, theme.strong.color(text_color(view, member)));
}

/// Writes a key and what it does at the right of `area`, and takes their room.
fn hint(ui: &mut Ui<'_>, area: &mut Rect, key: &str, meaning: &str) {
    let words = area.cut_right(ui.measure(meaning, ui.theme.small).x + 7.0);
    ui.label(meaning, words, ui.theme.small.right());
    let mut cap = area.cut_right(ui.keycap_width(key));
    ui.keycap(key, &mut cap, ui.theme.text);
    area.cut_right(8.0);
}

/// A value between two arrows, and a dot for each of the `lines` that up and down lead to.
fn option_row(ui: &mut Ui<'_>, mut area: Rect, name: &str, value: &str, line: usize, lines: usize) {
    if lines > 1 {
        let dots = area.cut_left(12.0);
        for dot in 0..lines {
            let color = if dot == line { ui.theme.accent } else { ui.theme.muted.alpha(0.45) };
            let at = dots.at(0.2, 0.5) + Vec2::Y * 6.0 * (dot as f32 - (lines - 1) as f32 / 2.0);
            ui.dot(at, 2.0, color, 0.0);
        }
    }
    ui.fitted(name, area.cut_left(area.width() * 0.3), ui.theme.small);
    for (arrow, way) in [(area.cut_left(14.0), -1.0), (area.cut_right(14.0), 1.0)] {
        let points =
            [(-2.5, -5.0), (2.5, 0.0), (-2.5, 5.0)].map(|(x, y)| arrow.center() + vec2(way * x, y));
        ui.line(&points, 1.6, ui.theme.accent, 0.0);
    }
    ui.fitted(value, area, ui.theme.body.centered());
}
