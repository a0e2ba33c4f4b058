//! Ways to share out the room on a page.

use bankshot_gfx::Rect;
use bankshot_ui::{ListRows, Ui};

/// The page, less its margins.
pub fn content_area(ui: &Ui<'_>) -> Rect {
    if ui.is_compact() { ui.page_area().inset(12.0, 8.0) } else { ui.page_area().inset(24.0, 20.0) }
}

/// Cuts a part from one side of a rectangle, and drops the gap that follows it.
pub trait CutWithGap {
    fn take_top(&mut self, height: f32, gap: f32) -> Rect;
    fn take_bottom(&mut self, height: f32, gap: f32) -> Rect;
    fn take_left(&mut self, width: f32, gap: f32) -> Rect;
    fn take_right(&mut self, width: f32, gap: f32) -> Rect;
}

impl CutWithGap for Rect {
    fn take_top(&mut self, height: f32, gap: f32) -> Rect {
        self.cut_top(height + gap).cut_top(height)
    }

    fn take_bottom(&mut self, height: f32, gap: f32) -> Rect {
        self.cut_bottom(height + gap).cut_bottom(height)
    }

    fn take_left(&mut self, width: f32, gap: f32) -> Rect {
        self.cut_left(width + gap).cut_left(width)
    }

    fn take_right(&mut self, width: f32, gap: f32) -> Rect {
        self.cut_right(width + gap).cut_right(width)
    }
}

/// Splits `area` into columns of one width, with gaps between them.
pub fn columns(mut area: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let width = (area.width() + gap) / count.max(1) as f32 - gap;
    (0..count).map(move |_| area.take_left(width, gap))
}

/// Splits `area` into rows of one height, with gaps between them.
fn rows(mut area: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let height = (area.height() + gap) / count.max(1) as f32 - gap;
    (0..count).map(move |_| area.take_top(height, gap))
}

/// Splits `area` into `count` places, `across` to a row, in reading order.
pub fn grid(area: Rect, count: usize, across: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let across = across.max(1);
    rows(area, count.div_ceil(across), gap)
        .flat_map(move |row| columns(row, across, gap))
        .take(count)
}

/// Splits `area` into two columns of one width.
pub fn halves(mut area: Rect, gap: f32) -> [Rect; 2] {
    let width = (area.width() - gap) / 2.0;
    [area.cut_left(width), area.cut_right(width)]
}

/// The places of `count` tiles in a list, in reading order.
pub fn tiles(rows: &mut ListRows, count: usize, across: usize, height: f32) -> Vec<Rect> {
    let lines = (0..count.div_ceil(across)).map(|_| rows.take(height));
    lines.flat_map(|line| columns(line, across, ListRows::GAP)).collect()
}

/// The columns of a table. They share one fixed width, so that a scroll bar does not move them.
#[derive(Clone, Copy)]
pub struct TableColumns<const N: usize> {
    pub width: f32,
    /// Each column's share of the width. One with none is left out.
    pub shares: [f32; N],
}

impl<const N: usize> TableColumns<N> {
    pub fn cells(self, ui: &Ui<'_>, line: Rect) -> [Rect; N] {
        let mut line = line.inset(ui.theme.padding, 0.0);
        let widths = self.shares.map(|share| share * (self.width - 2.0 * ui.theme.padding));
        widths.map(|width| line.cut_left(width).cut_left((width - 8.0).max(0.0)))
    }

    /// Takes its room from the top of `area`.
    pub fn header(self, ui: &mut Ui<'_>, area: &mut Rect, titles: [String; N]) {
        for (title, cell) in titles.iter().zip(self.cells(ui, area.take_top(22.0, 4.0))) {
            if cell.width() > 0.0 {
                ui.fitted(title, cell, ui.theme.caption);
            }
        }
    }
}
