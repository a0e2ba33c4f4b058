//! Which widget has the focus, and where each step takes it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use glam::Vec2;

use super::Nav;
use crate::Rect;

/// A widget off to one side counts as this many times farther than one straight ahead.
const SIDEWAYS_COST: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WidgetId(u64);

impl WidgetId {
    pub(super) fn of(key: impl Hash) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(key))
    }
}

#[derive(Clone, Copy, Debug)]
struct Widget {
    id: WidgetId,
    area: Rect,
    highlight: f32,
}

#[derive(Debug, Default)]
pub(super) struct Focus {
    current: Option<WidgetId>,
    /// The text field that last had the focus.
    typing: Option<WidgetId>,
    /// This frame's so far, in the order of their drawing.
    widgets: Vec<Widget>,
    last_frame: Vec<Widget>,
}

impl Focus {
    pub(super) fn is_on(&self, id: WidgetId) -> bool {
        self.current == Some(id)
    }

    /// Returns whether that was a change.
    pub(super) fn give(&mut self, id: WidgetId) -> bool {
        self.current.replace(id) != Some(id)
    }

    pub(super) fn prefer(&mut self, id: WidgetId) {
        self.current.get_or_insert(id);
    }

    pub(super) fn is_typing(&self) -> bool {
        self.typing.is_some() && self.typing == self.current
    }

    pub(super) fn set_typing(&mut self, is_typing: bool) {
        self.typing = self.current.filter(|_| is_typing);
    }

    pub(super) fn enroll(&mut self, id: WidgetId, area: Rect) {
        self.prefer(id);
        self.widgets.push(Widget { id, area, highlight: self.highlight(id) });
    }

    pub(super) fn highlight(&self, id: WidgetId) -> f32 {
        self.last_frame.iter().find(|widget| widget.id == id).map_or(0.0, |widget| widget.highlight)
    }

    /// Returns whether the focus moved.
    pub(super) fn navigate(&mut self, nav: Nav) -> bool {
        let Some(index) = self.widgets.iter().position(|widget| self.is_on(widget.id)) else {
            return false;
        };
        let (from, count) = (self.widgets[index].area, self.widgets.len());
        let in_order = |steps: usize| Some(self.widgets[(index + steps) % count].id);
        let target = match nav {
            Nav::Next => in_order(1),
            Nav::Previous => in_order(count - 1),
            Nav::Down => self.nearest(from, Vec2::Y).or(in_order(1)),
            Nav::Up => self.nearest(from, Vec2::NEG_Y).or(in_order(count - 1)),
            Nav::Right => self.nearest(from, Vec2::X),
            Nav::Left => self.nearest(from, Vec2::NEG_X),
            Nav::Accept | Nav::Back => None,
        };
        target.is_some_and(|id| self.give(id))
    }

    fn nearest(&self, from: Rect, direction: Vec2) -> Option<WidgetId> {
        let cost = |to: Rect| {
            let offset = to.center() - from.center();
            let gaps = offset.abs() - (from.size() + to.size()) / 2.0;
            let (ahead, aside) = (gaps.dot(direction.abs()), gaps.dot(direction.perp().abs()));
            let is_ahead = offset.dot(direction) > 0.0 && ahead > -1.0;
            is_ahead.then(|| ahead + SIDEWAYS_COST * aside.max(0.0))
        };
        let costs = self.widgets.iter().filter_map(|widget| Some((cost(widget.area)?, widget.id)));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// Eases the highlights by `step`. If the focused widget has gone, the nearest inherits.
    pub(super) fn end_frame(&mut self, step: f32) {
        let current = self.current;
        let find = |widgets: &[Widget]| widgets.iter().find(|w| Some(w.id) == current).copied();
        if let (None, Some(gone)) = (find(&self.widgets), find(&self.last_frame)) {
            let distance = |widget: &Widget| widget.area.center().distance(gone.area.center());
            let heir = self.widgets.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.current = heir.map(|widget| widget.id);
        } else if find(&self.widgets).is_none() {
            self.current = self.widgets.first().map(|widget| widget.id);
        }
        for widget in &mut self.widgets {
            let change = if Some(widget.id) == self.current { step } else { -step };
            widget.highlight = (widget.highlight + change).clamp(0.0, 1.0);
        }
        std::mem::swap(&mut self.widgets, &mut self.last_frame);
        self.widgets.clear();
    }
}
