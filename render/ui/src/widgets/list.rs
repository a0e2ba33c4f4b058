//! A column of rows that scrolls: by wheel, by dragging, and after the focus.

use std::hash::Hash;

use bankshot_gfx::Rect;
use glam::{Vec2, vec2};

use crate::{
    Nav, Ui, UiSignal,
    focus::WidgetId,
    scroll::{ScrollDrag, ScrollState},
};

/// A press that moves less than this is still a tap.
pub(super) const TAP_SLOP: f32 = 10.0;
/// The room that the scroll bar takes, and the part of that which is drawn.
const GUTTER: f32 = 12.0;
const BAR: f32 = 4.0;
/// How far the glow of a row may reach past the sides.
const OVERHANG: f32 = 10.0;

/// Hands out a list's rows, from the top.
#[derive(Debug)]
pub struct ListRows {
    /// As wide as a row, and as high as those taken so far.
    taken: Rect,
    height: f32,
}

impl ListRows {
    pub const GAP: f32 = 5.0;

    /// The next row, as high as a setting.
    pub fn row(&mut self) -> Rect {
        self.take(self.height)
    }

    pub fn take(&mut self, height: f32) -> Rect {
        let row = Rect::new(self.taken.min.x, self.taken.max.y, self.width(), height);
        self.taken.max.y += height + Self::GAP;
        row
    }

    pub fn width(&self) -> f32 {
        self.taken.width()
    }
}

impl Ui<'_> {
    /// Shows as much as fits `area` of the rows that `build` takes.
    pub fn list<T>(
        &mut self,
        key: impl Hash,
        area: Rect,
        build: impl FnOnce(&mut Ui<'_>, &mut ListRows) -> T,
    ) -> T {
        self.scrolling(WidgetId::of(key), area, false, build)
    }

    /// A list that stays at its end as it grows, unless the player has scrolled back.
    pub fn log<T>(
        &mut self,
        key: impl Hash,
        area: Rect,
        build: impl FnOnce(&mut Ui<'_>, &mut ListRows) -> T,
    ) -> T {
        self.scrolling(WidgetId::of(key), area, true, build)
    }

    /// Moves the list with this key by `distance`, downward if that is positive.
    pub fn scroll(&mut self, key: impl Hash, distance: f32) {
        if let Some(scroll) = self.state.scrolls.get_mut(&WidgetId::of(key)) {
            scroll.goal = (scroll.goal + distance).clamp(0.0, scroll.range);
        }
    }

    /// Whether any of `area` shows in the list that is being drawn.
    pub fn is_in_sight(&self, area: Rect) -> bool {
        self.visible.overlaps(area)
    }

    fn scrolling<T>(
        &mut self,
        id: WidgetId,
        area: Rect,
        follows_end: bool,
        build: impl FnOnce(&mut Ui<'_>, &mut ListRows) -> T,
    ) -> T {
        let mut scroll = self.state.scrolls.get(&id).copied().unwrap_or_default();
        self.follow_pointer(&mut scroll, area);
        let gutter = if scroll.range > 0.0 || follows_end { GUTTER } else { 0.0 };
        let taken = Rect::new(area.min.x, area.min.y - scroll.offset, area.width() - gutter, 0.0);
        let mut rows = ListRows { taken, height: self.theme.row };

        let first = self.state.focus.count();
        let overhang = if scroll.range > 0.0 || follows_end { 0.0 } else { ListRows::GAP };
        let result = self.clipped(area.inset(-OVERHANG, -overhang), |ui| build(ui, &mut rows));
        let range = (rows.taken.height() - ListRows::GAP - area.height() - 0.5).max(0.0).ceil();
        if follows_end && scroll.goal >= scroll.range - 1.0 {
            scroll.goal = range;
            scroll.offset = scroll.offset + range - scroll.range;
        }
        scroll.range = range;
        if range > 0.0 && self.state.focus.count() == first {
            // With no widget to follow, keys scroll the list itself.
            self.state.focus.register(id, area);
        }
        self.state.focus.assign_to_list(first, id, area);
        self.follow_focus(&mut scroll, id, area);

        scroll.goal = scroll.goal.clamp(0.0, range);
        let ease = self.progress(self.seconds, self.theme.motion.scroll_seconds + self.seconds);
        let left = scroll.goal - scroll.offset;
        scroll.offset += if left.abs() < 1.0 { left } else { left * ease };
        self.draw_bar(scroll, id, area);
        self.state.scrolls.insert(id, scroll);
        result
    }

    /// Obeys the wheel, and a drag of the rows or of the bar.
    fn follow_pointer(&mut self, scroll: &mut ScrollState, area: Rect) {
        let pointer = self.pointer();
        let inside = pointer.filter(|&pointer| area.contains(pointer) && scroll.range > 0.0);
        match (self.signal, inside) {
            (Some(UiSignal::Scroll(rows)), Some(_)) => {
                scroll.goal += rows * (self.theme.row + ListRows::GAP);
                self.signal = None;
            }
            (Some(UiSignal::Press), Some(pointer)) => {
                let is_on_bar = pointer.x > area.max.x - GUTTER;
                let offset = scroll.offset;
                scroll.drag = Some(ScrollDrag { pointer, offset, is_on_bar, has_moved: is_on_bar });
            }
            _ => {}
        }
        if let (Some(drag), Some(pointer)) = (&mut scroll.drag, pointer) {
            let moved = pointer - drag.pointer;
            drag.has_moved |= moved.y.abs() > TAP_SLOP.max(moved.x.abs()) && !self.state.is_sliding;
            if drag.has_moved {
                let along = (pointer.y - area.min.y) / area.height();
                let on_bar = along * (scroll.range + area.height()) - area.height() / 2.0;
                let offset = if drag.is_on_bar { on_bar } else { drag.offset - moved.y };
                scroll.offset = offset.clamp(0.0, scroll.range);
                scroll.goal = scroll.offset;
                self.state.pressed = None;
            }
        }
        if self.state.press.is_none() || self.signal == Some(UiSignal::Release) {
            scroll.drag = None;
        }
    }

    /// Keeps the focus in sight, and lets keys go on to the rows beyond the last widget.
    fn follow_focus(&mut self, scroll: &mut ScrollState, id: WidgetId, area: Rect) {
        let Some((focused, [is_first, is_last])) = self.state.focus.place_in(id) else { return };
        if self.state.has_navigated && !self.state.focus.is_on(id) {
            let focused = focused.translated(Vec2::Y * (scroll.offset - area.min.y));
            let margin = (self.theme.row / 2.0).min((area.height() - focused.height()) / 2.0);
            let least = focused.max.y + margin - area.height();
            let most = focused.min.y - margin;
            scroll.goal =
                if is_first && least <= 0.0 { 0.0 } else { scroll.goal.max(least).min(most) };
        }
        let has_more = scroll.goal < scroll.range - self.theme.row / 2.0;
        let page = area.height() / 2.0;
        if is_first && scroll.goal > 0.0 && self.take(&UiSignal::Nav(Nav::Up)) {
            scroll.goal -= page;
        } else if is_last && has_more && self.take(&UiSignal::Nav(Nav::Down)) {
            scroll.goal += page;
        }
    }

    fn draw_bar(&mut self, scroll: ScrollState, id: WidgetId, mut area: Rect) {
        if scroll.range <= 0.0 {
            return;
        }
        let theme = self.theme;
        let track = area.cut_right(BAR);
        let length = (track.height().powi(2) / (track.height() + scroll.range)).max(4.0 * BAR);
        let along = (scroll.offset / scroll.range).clamp(0.0, 1.0) * (track.height() - length);
        let min = track.min + Vec2::Y * along;
        let lit = self.state.focus.highlight(id).max(f32::from(scroll.drag.is_some()));
        self.fill(track, theme.control);
        self.fill(Rect { min, max: min + vec2(BAR, length) }, theme.muted.mix(theme.accent, lit));
    }
}
