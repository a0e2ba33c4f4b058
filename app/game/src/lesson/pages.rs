//! What the lesson shows: its offer, each task over the match, and its close.

use bankshot_client::View;
use bankshot_gfx::{Color, Rect, Shape};
use bankshot_scene::{Scene, thumbs_top};
use bankshot_ui::{Button, Prompt, Ui, tr};
use bankshot_widgets::{CutWithGap, dialog, halves};
use glam::{Vec2, vec2};

use super::{Lesson, LessonStep, RING_RADIUS, start};
use crate::{GameState, RoomKind, Screen, Transition};

const CARD: Vec2 = vec2(660.0, 82.0);
const MARK_RADIUS: f32 = 0.35;

/// The offer of the lesson, on the first run.
pub(crate) struct WelcomeScreen;

impl Screen for WelcomeScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        let words = [tr!("lesson-welcome"), tr!("lesson-welcome-detail")];
        let is_taken = offer(ui, words, tr!("lesson-start"), tr!("lesson-later"))?;
        state.settings.create_file();
        Some(if is_taken { start(state) } else { Transition::Leave })
    }
}

/// A title and some words, with a choice. Returns whether the answer is `yes`, once there is one.
fn offer(ui: &mut Ui<'_>, [title, detail]: [String; 2], yes: String, no: String) -> Option<bool> {
    ui.dim_world();
    ui.page(&title, |ui| {
        let theme = ui.theme;
        let mut area = dialog(ui, 600.0, if ui.is_upright() { 370.0 } else { 340.0 });
        picture(ui, area.take_top(104.0, theme.gap));
        ui.fitted(&title, area.cut_top(36.0), theme.heading.centered().color(theme.gold));
        let [left, right] = halves(area.cut_bottom(theme.button), theme.gap);
        ui.label(&detail, area, theme.body.centered().wrap(area.width()));
        let is_taken = ui.button(right, Button::new(&yes).primary(true));
        let is_declined = ui.button(left, Button::new(&no)) || ui.take_back();
        (is_taken || is_declined).then_some(is_taken)
    })
}

/// A shot that banks over a wall, from one orb to another.
fn picture(ui: &mut Ui<'_>, area: Rect) {
    let theme = ui.theme;
    ui.fill(area, theme.well);
    ui.line(&[area.at(0.2, 0.12), area.at(0.8, 0.12)], 3.0, theme.muted, 0.4);
    ui.line(&[area.at(0.5, 0.5), area.at(0.5, 0.9)], 6.0, theme.muted, 0.4);
    let [from, bounce, to] = [area.at(0.26, 0.74), area.at(0.5, 0.15), area.at(0.74, 0.74)];
    ui.line(&[from, bounce, to], 2.0, theme.gold.alpha(0.7), 0.4);
    let along = (ui.idle_seconds() * 0.7 + 0.75).fract() * 2.0;
    let shot = if along < 1.0 { from.lerp(bounce, along) } else { bounce.lerp(to, along - 1.0) };
    ui.dot(shot, 4.5, theme.gold.pale(0.7), 1.2);
    for (center, color) in [(from, theme.accent), (to, theme.danger)] {
        ui.dot(center, 13.0, color, 0.8);
        ui.dot(center, 9.5, theme.well, 0.0);
        ui.dot(center, 4.0, color.pale(0.6), 0.0);
    }
    let points = Rect::centered(to + vec2(48.0, -14.0), vec2(60.0, 30.0));
    ui.label("+2", points, theme.heading.centered().color(theme.gold));
}

impl Lesson {
    pub(crate) fn page(
        &self,
        ui: &mut Ui<'_>,
        view: &View,
        scene: &Scene,
        state: &mut GameState,
    ) -> Option<Transition> {
        if self.is_over() {
            let words = [tr!("lesson-done"), tr!("lesson-done-detail")];
            return Some(match offer(ui, words, tr!("lesson-practice"), tr!("lesson-menu"))? {
                true => Transition::enter(state.practice(None), RoomKind::Match),
                false => Transition::Leave,
            });
        }
        let (title, detail) = match self.step {
            LessonStep::Move => (tr!("lesson-move"), tr!("lesson-move-detail")),
            LessonStep::Fire => (tr!("lesson-fire"), tr!("lesson-fire-detail")),
            LessonStep::Empty => (tr!("lesson-empty"), tr!("lesson-empty-detail")),
            LessonStep::Refill => (tr!("lesson-refill"), tr!("lesson-refill-detail")),
            LessonStep::Deflect => (tr!("lesson-deflect"), tr!("lesson-deflect-detail")),
            LessonStep::Hide => (tr!("lesson-hide"), tr!("lesson-hide-detail")),
            LessonStep::Bank => (tr!("lesson-bank"), tr!("lesson-bank-detail")),
            LessonStep::Done => return ui.page("lesson", |_| None),
        };
        ui.page(&title, |ui| {
            if let Some(center) = self.ring() {
                ring(ui, scene, center, RING_RADIUS, ui.theme.good);
            }
            if let Some(mark) = self.bank_mark(view) {
                ring(ui, scene, mark, MARK_RADIUS, ui.theme.gold);
            }
            self.card(ui, &title, &detail);
            None
        })
    }

    /// The logical pixel above which the match must keep.
    pub(crate) fn card_top(ui: &Ui<'_>) -> f32 {
        ui.to_pixels(card_area(ui)).min.y
    }

    fn card(&self, ui: &mut Ui<'_>, title: &str, detail: &str) {
        let (theme, card) = (ui.theme, card_area(ui));
        ui.plate(card, theme.panel, theme.gold.alpha(0.7), 0.3);
        let mut inside = card.inset(theme.padding + 4.0, 10.0);
        let mut top = inside.cut_top(34.0);
        let mut steps = top.cut_right(16.0 * LessonStep::Done as usize as f32);
        for step in LessonStep::ALL.into_iter().filter(|&step| step < LessonStep::Done) {
            let color = if step <= self.step { theme.gold } else { theme.outline };
            ui.dot(steps.cut_left(16.0).center(), 4.0, color, f32::from(step == self.step) / 2.0);
        }
        let prompts: &[_] = match self.step {
            LessonStep::Move | LessonStep::Hide => &[Prompt::Move],
            LessonStep::Fire | LessonStep::Bank => &[Prompt::Aim, Prompt::Fire],
            LessonStep::Empty => &[Prompt::Fire],
            LessonStep::Deflect => &[Prompt::Deflect],
            LessonStep::Refill | LessonStep::Done => &[],
        };
        top.cut_right(theme.gap);
        let names: Vec<_> = prompts.iter().filter_map(|&prompt| ui.prompt(prompt)).collect();
        for name in names.iter().rev() {
            let width = ui.keycap_width(name) + 6.0;
            ui.keycap(name, &mut top.cut_right(width), theme.gold);
        }
        ui.fitted(title, top, theme.heading);
        if !ui.is_compact()
            && let Some(key) = ui.prompt(Prompt::Pause)
        {
            let mut corner = Rect::new(card.max.x + 18.0, card.max.y - 28.0, 260.0, 24.0);
            ui.keycap(&key, &mut corner, theme.muted);
            ui.label(&tr!("lesson-skip"), corner.inset(8.0, 0.0), theme.small);
        }
        match self.was_hit_by_own_shot {
            true => ui.fitted(&tr!("lesson-own-shot"), inside, theme.body.color(theme.danger)),
            false => ui.fitted(detail, inside, theme.body.color(theme.muted)),
        };
    }
}

fn card_area(ui: &Ui<'_>) -> Rect {
    let page = ui.page_area();
    let size = if ui.is_upright() { vec2(page.width() - 12.0, CARD.y + 18.0) } else { CARD };
    let window = ui.to_pixels(ui.window()).size();
    let bottom = thumbs_top(window).map_or(page.max.y, |top| ui.window().min.y + top / ui.scale());
    Rect::centered(vec2(page.center().x, bottom - size.y / 2.0 - 6.0), size)
}

/// Marks a circle of the arena.
fn ring(ui: &mut Ui<'_>, scene: &Scene, center: Vec2, radius: f32, color: Color) {
    let pixel = scene.world_to_screen(center);
    let radius = scene.world_to_screen(center + Vec2::X * radius).distance(pixel);
    let radius = radius * (1.0 + 0.08 * (5.0 * ui.idle_seconds()).sin());
    let circle = Shape::circle(pixel, radius).fill(color.alpha(0.1)).stroke(3.0, color);
    let glow = ui.theme.glow;
    ui.canvas().draw(circle.glow(glow, color.times(0.4)));
}
