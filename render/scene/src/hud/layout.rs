//! Where the parts of the HUD go in a window of any size.

use bankshot_gfx::Rect;
use glam::{Vec2, vec2};

/// The window that the HUD's lengths are given for.
const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);
/// Below this scale text stops being legible, so the HUD shows less instead of shrinking.
const LEAST_SCALE: f32 = 0.7;
/// However large an interface is asked for, the window keeps this many of the HUD's units.
const LEAST_SIZE: Vec2 = vec2(920.0, 480.0);
const TOP_BAND: f32 = 82.0;
const BOTTOM_BAND: f32 = 46.0;
const PANEL_SIZE: Vec2 = vec2(320.0, 50.0);
const MARGIN: f32 = 18.0;
/// The least width of a HUD that closes in, before the players' chips.
const CLOSED_WIDTH: f32 = 760.0;
/// A tall window that is narrower than this is a phone's, held upright. Both are in logical pixels.
const UPRIGHT_WIDTH: f32 = 595.0;
const THUMBS_HEIGHT: f32 = 220.0;
const CHIP_GAP: f32 = 5.0;
const LEAST_CHIP_WIDTH: f32 = 82.0;

/// On a phone that is held upright, the logical pixel below which all is left to the thumbs.
pub fn thumbs_top(window: Vec2) -> Option<f32> {
    let is_upright = window.y > window.x && window.x < UPRIGHT_WIDTH;
    is_upright.then(|| window.y - THUMBS_HEIGHT.min(window.y / 3.0))
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HudLayout {
    /// The logical pixels in one of the HUD's units.
    pub(crate) scale: f32,
    /// The room left for the arena.
    pub(crate) viewport: Rect,
    pub(crate) scores: Rect,
    pub(crate) clock: Rect,
    pub(crate) feed: Rect,
    pub(crate) weapon: Rect,
    pub(crate) objective: Rect,
    pub(crate) vitals: Rect,
    pub(crate) status: Rect,
    /// Where the panels of a shared screen go.
    pub(super) panels: Rect,
}

impl HudLayout {
    /// Lines the HUD up with the sides of an arena of `arena_size`, unless it needs more room.
    pub(crate) fn new(window: Vec2, arena_size: Vec2, players: usize, user_scale: f32) -> Self {
        let fitting = (window / DESIGN_SIZE).min_element().max(LEAST_SCALE);
        let largest = (window / LEAST_SIZE).min_element();
        let scale = (fitting * user_scale).min(largest).max(LEAST_SCALE);
        let mut viewport = Rect { min: Vec2::ZERO, max: window }.inset(MARGIN * scale, 0.0);
        let top = viewport.cut_top(TOP_BAND * scale);
        let bottom = viewport.cut_bottom(BOTTOM_BAND * scale);

        let arena_width = arena_size.x * (viewport.size() / arena_size).min_element();
        let needed = if players > 8 { 1240.0 } else { 1000.0 } * scale;
        let spare = (viewport.width() - arena_width.max(needed)).max(0.0) / 2.0;
        let mut top = top.inset(spare, 8.0 * scale);
        let mut bottom = bottom.inset(spare, 8.0 * scale);

        let side = (top.width() - 150.0 * scale).max(0.0) / 2.0;
        let scores = top.cut_left(side);
        let feed = top.cut_right(side);
        let weapon = bottom.cut_left(bottom.width() * 0.37);
        let mut status = bottom.cut_right(weapon.width());
        let vitals = status.cut_left(0.6 * status.width());
        let clock = top.inset(4.0 * scale, 0.0);
        let objective = bottom;
        let panels = weapon;
        Self { scale, viewport, scores, clock, feed, weapon, objective, vitals, status, panels }
    }

    /// For a window that has a [`thumbs_top`], above that. Each band has two rows.
    pub(crate) fn upright(window: Vec2) -> Self {
        let scale = 0.8;
        let mut viewport = Rect { min: Vec2::ZERO, max: window }.inset(6.0, 4.0);
        let scores = viewport.cut_top(66.0 * scale);
        let mut feed = viewport.cut_top(TOP_BAND * scale).inset(0.0, 8.0 * scale);
        let clock = feed.cut_left(150.0 * scale);
        let mut status = viewport.cut_bottom(BOTTOM_BAND * scale).inset(0.0, 8.0 * scale);
        let objective = status.cut_left(0.62 * status.width());
        let mut vitals = viewport.cut_bottom(30.0 * scale);
        let weapon = vitals.cut_left(0.68 * vitals.width());
        let panels = weapon;
        Self { scale, viewport, scores, clock, feed, weapon, objective, vitals, status, panels }
    }

    /// The same for a shared screen, with a row of panels in place of the weapon and the vitals.
    pub(crate) fn shared(mut self) -> Self {
        let mut panels = Rect { min: self.weapon.min, max: self.status.max };
        panels.max.y += 3.0 * self.scale;
        panels.min.y = panels.max.y - PANEL_SIZE.y * self.scale;
        let line = 26.0 * self.scale;
        self.viewport.max.y = panels.min.y - line;
        for part in [&mut self.objective, &mut self.status] {
            part.min.y = self.viewport.max.y;
            part.max.y = panels.min.y;
        }
        Self { panels, ..self }
    }

    /// The places of `count` panels, from the left edge to the right.
    pub(crate) fn panels(&self, count: usize) -> impl Iterator<Item = Rect> + use<> {
        let area = self.panels;
        let gap = CHIP_GAP * self.scale;
        let width = ((area.width() + gap) / count as f32 - gap).min(PANEL_SIZE.x * self.scale);
        let pitch = (area.width() - width) / (count as f32 - 1.0).max(1.0);
        (0..count).map(move |index| {
            Rect::new(area.min.x + pitch * index as f32, area.min.y, width, area.height())
        })
    }

    /// The same HUD, moved in with the walls of an arena that was `whole` and is `now` so large on
    /// screen. It gets no narrower than these many players need.
    pub(crate) fn closed_in(self, whole: Rect, now: Rect, players: usize) -> Self {
        let [whole, now] = [whole, now].map(|arena| arena.intersection(self.viewport));
        let advance = (whole.size() - now.size()) / 2.0;
        let width = self.feed.max.x - self.scores.min.x;
        let middle = self.clock.center().x;
        let needed = (CLOSED_WIDTH + 20.0 * players as f32) * self.scale;
        let share = ((width - 2.0 * advance.x).max(needed) / width.max(1.0)).min(1.0);
        let moved = |part: Rect, down: f32| {
            let [min, max] = [part.min, part.max]
                .map(|corner| vec2(middle + (corner.x - middle) * share, corner.y + down).round());
            if advance == Vec2::ZERO { part } else { Rect { min, max } }
        };
        let clock = self.clock.translated(Vec2::Y * advance.y.round());
        let [mut scores, mut feed] = [self.scores, self.feed].map(|part| moved(part, advance.y));
        scores.max.x = self.scores.max.x;
        feed.min.x = self.feed.min.x;
        let [weapon, objective, vitals, status] =
            [self.weapon, self.objective, self.vitals, self.status]
                .map(|part| moved(part, -advance.y));
        // The panels of a shared screen need all the width that there is.
        let panels = self.panels.translated(Vec2::Y * -advance.y.round());
        Self { scores, clock, feed, weapon, objective, vitals, status, panels, ..self }
    }

    /// The places of up to `count` score chips, in reading order. A small window has fewer.
    pub(crate) fn chips(&self, count: usize) -> impl ExactSizeIterator<Item = Rect> + use<> {
        let area = self.scores;
        let gap = CHIP_GAP * self.scale;
        let most_columns = ((area.width() + gap) / (LEAST_CHIP_WIDTH * self.scale + gap)) as usize;
        let rows = count.div_ceil(most_columns.max(1)).clamp(1, 3);
        let columns = count.div_ceil(rows).min(most_columns).max(1);

        let pitch = (area.size() + gap) / vec2(columns as f32, rows as f32);
        let pitch = pitch.min(vec2(132.0, 43.0) * self.scale);
        let start = vec2(area.min.x, area.center().y - (pitch.y * rows as f32 - gap) / 2.0);
        (0..count.min(rows * most_columns)).map(move |index| {
            let min = start + pitch * vec2((index % columns) as f32, (index / columns) as f32);
            Rect { min, max: min + pitch - gap }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOMY: [Vec2; 4] =
        [vec2(1280.0, 720.0), vec2(1920.0, 1080.0), vec2(2560.0, 1080.0), vec2(1024.0, 768.0)];
    const SCALES: [f32; 3] = [0.75, 1.0, 1.5];
    const CRAMPED: [Vec2; 4] =
        [vec2(844.0, 390.0), vec2(640.0, 360.0), vec2(400.0, 800.0), vec2(320.0, 200.0)];

    #[test]
    fn nothing_overlaps_or_leaves_the_window() {
        for window in ROOMY.into_iter().chain(CRAMPED) {
            let rooms = [(vec2(30.0, 17.0), 2), (vec2(44.0, 25.0), 16), (vec2(9.0, 40.0), 7)];
            for ((arena, players), scale) in
                rooms.into_iter().flat_map(|it| SCALES.map(|s| (it, s)))
            {
                let layout = match thumbs_top(window) {
                    Some(top) => HudLayout::upright(window.with_y(top)),
                    None => HudLayout::new(window, arena, players, scale),
                };
                let HudLayout { viewport, clock, feed, weapon, objective, vitals, status, .. } =
                    layout;
                let mut parts = vec![viewport, clock, feed, weapon, objective, vitals, status];
                parts.extend(layout.chips(players));
                let window = Rect { min: Vec2::ZERO, max: window };
                for (index, part) in parts.iter().enumerate() {
                    assert!(window.contains(part.min) && window.contains(part.max), "{part:?}");
                    assert!(parts[..index].iter().all(|other| !other.overlaps(*part)), "{part:?}");
                }
            }
        }
    }

    #[test]
    fn the_panels_of_a_shared_screen_keep_clear_of_each_other_and_the_arena() {
        for window in ROOMY.into_iter().chain(CRAMPED) {
            for count in 2..=4 {
                let layout = HudLayout::new(window, vec2(30.0, 17.0), 8, 1.0).shared();
                let mut parts = vec![layout.viewport, layout.objective, layout.status];
                parts.extend(layout.panels(count));
                for (index, part) in parts.iter().enumerate() {
                    assert!(part.min.cmpge(Vec2::ZERO).all() && part.max.cmple(window).all());
                    assert!(parts[..index].iter().all(|other| !other.overlaps(*part)), "{part:?}");
                }
            }
        }
    }

    #[test]
    fn every_player_has_a_chip_in_a_desktop_window() {
        for window in ROOMY {
            for players in 1..=16 {
                let layout = HudLayout::new(window, vec2(30.0, 17.0), players, 1.0);
                assert_eq!(layout.chips(players).len(), players, "{window}");
            }
        }
    }
}
