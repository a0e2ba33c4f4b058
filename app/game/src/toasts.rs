//! Short messages that come and go by themselves.

use std::collections::VecDeque;

use bankshot_errors::Translate;
use bankshot_gfx::{Color, Rect};
use bankshot_ui::{Ui, UiSound};
use bankshot_widgets::{content_area, sentence};
use glam::vec2;

const MAX_SHOWN: usize = 3;
const TOP: f32 = 116.0;
const HEIGHT: f32 = 32.0;

/// Of each of these only the newest toast shows, so that none can push the others off the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Connection,
    Host,
    Leader,
    KickVote,
    Invite,
    Offer,
}

struct Toast {
    topic: Option<Topic>,
    /// A name is a phrase of its own.
    phrases: Vec<(String, Color)>,
    seconds_shown: f32,
}

#[derive(Default)]
pub(super) struct Toasts(VecDeque<Toast>);

impl Toasts {
    pub(super) fn add(&mut self, text: String, color: Color) {
        self.add_phrases(vec![(text, color)]);
    }

    /// With its sound.
    pub(super) fn add_error(&mut self, ui: &mut Ui<'_>, error: &impl Translate) {
        self.add(sentence(&error.translate()), ui.theme.danger);
        ui.play(UiSound::Error);
    }

    pub(super) fn add_phrases(&mut self, phrases: Vec<(String, Color)>) {
        self.push(Toast { topic: None, phrases, seconds_shown: 0.0 });
    }

    fn push(&mut self, toast: Toast) {
        if self.0.len() == MAX_SHOWN {
            self.0.pop_front();
        }
        self.0.push_back(toast);
    }

    /// One that takes another's place does not fade in again.
    pub(super) fn add_about(&mut self, ui: &Ui<'_>, topic: Topic, phrases: Vec<(String, Color)>) {
        let earlier = self.0.iter().find(|toast| toast.topic == Some(topic));
        let seconds_shown =
            earlier.map_or(0.0, |it| it.seconds_shown.min(ui.theme.motion.fade_seconds));
        self.remove(topic);
        self.push(Toast { topic: Some(topic), phrases, seconds_shown });
    }

    pub(super) fn remove(&mut self, topic: Topic) {
        self.0.retain(|toast| toast.topic != Some(topic));
    }

    pub(super) fn advance(&mut self, ui: &Ui<'_>) {
        for toast in &mut self.0 {
            toast.seconds_shown += ui.seconds();
        }
        self.0.retain(|toast| toast.seconds_shown < ui.theme.motion.toast_seconds);
    }

    /// Stacks them under the top of the HUD, the newest first. They keep off the logical pixels of `banner`.
    pub(super) fn draw_all(&self, ui: &mut Ui<'_>, banner: Option<Rect>) {
        let mut center = vec2(ui.page_area().center().x, TOP);
        for toast in self.0.iter().rev() {
            let width = ui.measure_phrases(&toast.phrases, ui.theme.body) + 2.0 * ui.theme.padding;
            let size = vec2(width.min(content_area(ui).width()), HEIGHT);
            let place = ui.to_pixels(Rect::centered(center, size));
            if let Some(banner) = banner.filter(|banner| banner.overlaps(place)) {
                center.y += (banner.max.y - place.min.y) / ui.scale() + 4.0;
            }
            toast.draw(ui, Rect::centered(center, size));
            center.y += (HEIGHT + 4.0) * toast.presence(ui);
        }
    }

    /// For a page, which has room for one in the middle of its bottom edge, where it has no button.
    pub(super) fn draw_newest(&self, ui: &mut Ui<'_>) {
        let mut area = content_area(ui).cut_bottom(ui.theme.button.max(52.0));
        if ui.is_upright() {
            // There the buttons take the whole edge.
            let above = Rect::new(area.min.x, area.min.y - HEIGHT - 2.0, area.width(), HEIGHT);
            return self.0.back().map_or((), |toast| toast.draw(ui, above));
        }
        area.cut_left(if ui.is_compact() { 118.0 } else { 292.0 });
        area.cut_right(if ui.is_compact() { 290.0 } else { 410.0 });
        if let Some(toast) = self.0.back() {
            let width = ui.measure_phrases(&toast.phrases, ui.theme.body) + 2.0 * ui.theme.padding;
            toast.draw(ui, area.inset(((area.width() - width) / 2.0).min(0.0), 0.0));
        }
    }
}

impl Toast {
    /// Rises to 1 as it comes, and falls to 0 as it goes.
    fn presence(&self, ui: &Ui<'_>) -> f32 {
        let from_either_end =
            self.seconds_shown.min(ui.theme.motion.toast_seconds - self.seconds_shown);
        ui.progress(from_either_end, ui.theme.motion.fade_seconds)
    }

    fn draw(&self, ui: &mut Ui<'_>, area: Rect) {
        ui.faded(self.presence(ui), |ui| {
            ui.plate(area, ui.theme.control, ui.theme.outline, 0.0);
            ui.phrases(&self.phrases, area, ui.theme.body.centered());
        });
    }
}
