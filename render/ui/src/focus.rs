//! Which widget has the focus, and where each step takes it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use bankshot_gfx::Rect;
use glam::Vec2;

use super::Nav;

/// A widget off to one side counts as this many times farther than one straight ahead.
const SIDEWAYS_COST: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct WidgetId(u64);

impl WidgetId {
    pub(super) fn of(key: impl Hash) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(key))
    }
}

#[derive(Clone, Copy, Debug)]
struct FocusTarget {
    id: WidgetId,
    area: Rect,
    highlight: f32,
    /// The list that it is in, and where that shows.
    list: Option<(WidgetId, Rect)>,
}

impl FocusTarget {
    fn is_in(&self, list: WidgetId) -> bool {
        self.list.is_some_and(|(id, _)| id == list)
    }

    /// The part of it that is not scrolled out of sight.
    fn seen(&self) -> Option<Rect> {
        let window = self.list.map_or(self.area, |(_, window)| window);
        window.overlaps(self.area).then_some(window.intersection(self.area))
    }
}

#[derive(Debug, Default)]
pub(super) struct FocusState {
    current: Option<WidgetId>,
    /// The text field that last had the focus.
    typing: Option<WidgetId>,
    /// This frame's so far, in the order of their drawing.
    widgets: Vec<FocusTarget>,
    last_frame: Vec<FocusTarget>,
    /// The widgets being drawn leave the first focus to later ones.
    pub(super) is_deferring: bool,
}

impl FocusState {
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
        self.typing = if is_typing { self.current } else { None };
    }

    pub(super) fn register(&mut self, id: WidgetId, area: Rect) {
        if !self.is_deferring {
            self.prefer(id);
        }
        self.widgets.push(FocusTarget { id, area, highlight: self.highlight(id), list: None });
    }

    /// How many widgets this frame has so far.
    pub(super) fn count(&self) -> usize {
        self.widgets.len()
    }

    /// Puts the widgets from the `first` on in a list, which shows them through `window`.
    pub(super) fn assign_to_list(&mut self, first: usize, list: WidgetId, window: Rect) {
        for widget in self.widgets.iter_mut().skip(first) {
            widget.list = Some((list, window));
        }
    }

    /// If the focus is in this list: its area, and whether it is in the top and in the bottom row.
    pub(super) fn place_in(&self, list: WidgetId) -> Option<(Rect, [bool; 2])> {
        let members = || self.widgets.iter().filter(|widget| widget.is_in(list));
        let area = members().find(|widget| self.is_on(widget.id))?.area;
        let is_first = members().all(|other| other.area.max.y > area.min.y + 1.0);
        let is_last = members().all(|other| other.area.min.y < area.max.y - 1.0);
        Some((area, [is_first, is_last]))
    }

    /// Where the focus is, among this frame's widgets.
    pub(super) fn area(&self) -> Option<Rect> {
        self.widgets.iter().find(|widget| self.is_on(widget.id)).map(|widget| widget.area)
    }

    pub(super) fn highlight(&self, id: WidgetId) -> f32 {
        self.last_frame.iter().find(|widget| widget.id == id).map_or(0.0, |widget| widget.highlight)
    }

    /// Returns whether the focus moved.
    pub(super) fn navigate(&mut self, nav: Nav) -> bool {
        let Some(index) = self.widgets.iter().position(|widget| self.is_on(widget.id)) else {
            return false;
        };
        let from = self.widgets[index];
        let count = self.widgets.len();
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

    /// A list is gone through to its end, seen or not, before it is left for what can be seen.
    fn nearest(&self, from: FocusTarget, direction: Vec2) -> Option<WidgetId> {
        let is_in_same_list =
            |widget: &&FocusTarget| from.list.is_some_and(|(list, _)| widget.is_in(list));
        let same_list =
            self.widgets.iter().filter(is_in_same_list).map(|widget| (widget.id, widget.area));
        let others = self.widgets.iter().filter(|widget| !is_in_same_list(widget));
        let others = others.filter_map(|widget| Some((widget.id, widget.seen()?)));
        let seen = from.seen().or(from.list.map(|(_, window)| window)).unwrap_or(from.area);
        Self::cheapest(from.area, direction, same_list).or(Self::cheapest(seen, direction, others))
    }

    fn cheapest(
        from: Rect,
        direction: Vec2,
        among: impl Iterator<Item = (WidgetId, Rect)>,
    ) -> Option<WidgetId> {
        let cost = |to: Rect| {
            let offset = to.center() - from.center();
            let gaps = offset.abs() - (from.size() + to.size()) / 2.0;
            let (ahead, aside) = (gaps.dot(direction.abs()), gaps.dot(direction.perp().abs()));
            let is_ahead = offset.dot(direction) > 0.0 && ahead > -1.0;
            is_ahead.then_some(ahead + SIDEWAYS_COST * aside.max(0.0))
        };
        let costs = among.filter_map(|(id, area)| Some((cost(area)?, id)));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// Eases the highlights by `step`. If the focused widget has gone, the nearest inherits.
    pub(super) fn end_frame(&mut self, step: f32) {
        let current = self.current;
        let find =
            |widgets: &[FocusTarget]| widgets.iter().find(|w| Some(w.id) == current).copied();
        if let (None, Some(gone)) = (find(&self.widgets), find(&self.last_frame)) {
            let distance = |widget: &FocusTarget| widget.area.center().distance(gone.area.center());
            let nearest = self.widgets.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.current = nearest.map(|widget| widget.id);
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
