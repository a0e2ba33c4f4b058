//! One line of the chat: who said it, to whom, and how that looks.

use bankshot_client::View;
use bankshot_gfx::{Color, Rect, TextStyle};
use bankshot_rules::PlayerId;
use bankshot_ui::{Ui, tr};
use glam::{Vec2, vec2};

use super::audience::TeamChannel;
use crate::player_color;

const MARGIN: f32 = 8.0;

/// It keeps names and colors as they were then, since the speaker may leave.
pub(crate) struct ChatLine {
    /// The fingerprint of the speaker's key, which outlasts their id. A host's operator has none.
    pub(super) from: Option<[u8; 8]>,
    /// It is drawn on a solid plate, which no name or text can imitate.
    badge: Option<(String, Color)>,
    name: Option<(String, Color)>,
    text: String,
    pub(super) seconds_old: f32,
}

impl ChatLine {
    pub(super) fn new(from: Option<[u8; 8]>, name: &str, color: Color, text: &str) -> Self {
        let (name, text) = (Some((name.to_owned(), color)), text.to_owned());
        Self { from, badge: None, name, text, seconds_old: 0.0 }
    }

    pub(crate) fn said(
        ui: &Ui<'_>,
        view: &View,
        by: PlayerId,
        text: &str,
        is_for_team: bool,
    ) -> Self {
        let speaker = view.room.anyone(by);
        let from = speaker.map(|speaker| speaker.fingerprint);
        let color = player_color(view, by, ui.theme.muted);
        let mut line = Self::new(from, view.room.name_of(by), color, text);
        if is_for_team {
            let team = speaker.and_then(|speaker| speaker.team);
            let TeamChannel { name, color } = TeamChannel::of(ui, view, team);
            line.badge = Some((name.to_uppercase(), color));
        }
        line
    }

    /// From whoever runs a dedicated host.
    pub(crate) fn announced(ui: &Ui<'_>, text: &str) -> Self {
        let badge = Some((tr!("chat-server"), ui.theme.gold));
        Self { from: None, badge, name: None, text: text.to_owned(), seconds_old: 0.0 }
    }

    fn badge_width(&self, ui: &mut Ui<'_>) -> f32 {
        let Some((badge, _)) = &self.badge else { return 0.0 };
        ui.measure(badge, ui.theme.caption).x + 2.0 * MARGIN
    }

    fn name_width(&self, ui: &mut Ui<'_>, width: f32) -> f32 {
        let Some((name, _)) = &self.name else { return 0.0 };
        (ui.measure(name, ui.theme.small.bold()).x + MARGIN).min(width / 3.0)
    }

    pub(super) fn size(&self, ui: &mut Ui<'_>, width: f32) -> Vec2 {
        let around = self.badge_width(ui) + self.name_width(ui, width) + 2.0 * MARGIN;
        ui.measure(&self.text, ui.theme.small.wrap(width - around)) + vec2(around, 3.0)
    }

    /// A name and its words are shaped apart, so that right-to-left text in one cannot reorder the other.
    pub(super) fn draw(&self, ui: &mut Ui<'_>, area: Rect) {
        let theme = ui.theme;
        let height = theme.small.size * TextStyle::LINE_HEIGHT + 3.0;
        let mut words = area.inset(MARGIN, 0.0);
        let mut ink = theme.text;
        if let Some((badge, color)) = &self.badge {
            let mut place = words.cut_left(self.badge_width(ui)).cut_top(height).inset(0.0, 1.5);
            place.cut_right(0.75 * MARGIN);
            ui.fill(place, *color);
            ui.label(badge, place, theme.caption.centered().color(theme.on_accent));
            ink = color.pale(0.35);
        }
        if let Some((name, color)) = &self.name {
            let place = words.cut_left(self.name_width(ui, area.width())).cut_top(height);
            ui.label(name, place, theme.small.bold().color(*color));
        }
        ui.label(&self.text, words, theme.small.color(ink).wrap(words.width()));
    }
}
