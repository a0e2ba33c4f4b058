//! Splits a layer into draws, so that most of its pixels get the cheapest shader.
//!
//! A software renderer runs every branch of a shader for every pixel. Boxes cover nearly all the
//! area, and paint about three times faster with a shader that knows nothing else. Text covers most
//! of the rest.

use std::ops::Range;

use crate::canvas::QuadInstance;

/// The most runs that get a draw of their own. Together they make at most 13 draws a layer.
const MAX_BOX_RUNS: usize = 4;
const MAX_RUNS_WITHOUT_CURVES: usize = 2;
/// The fewest pixels that are worth another draw.
const LEAST_AREA: f32 = 10_000.0;

#[derive(Debug, PartialEq)]
pub(super) struct DrawBatch {
    pub(super) range: Range<usize>,
    /// Stars and arcs.
    pub(super) has_curves: bool,
    pub(super) has_glyphs: bool,
}

/// Covers `shapes` in order, with the largest runs of cheap ones in batches of their own.
pub(super) fn split(shapes: &[QuadInstance]) -> Vec<DrawBatch> {
    let boxes = largest_runs(shapes, MAX_BOX_RUNS, |it| !it.is_curve() && !it.is_glyph());
    let without_curves = largest_runs(shapes, MAX_RUNS_WITHOUT_CURVES, |it| !it.is_curve());
    let runs = boxes.into_iter().chain(without_curves).chain(Some(0..shapes.len()));
    let mut cuts: Vec<_> = runs.flat_map(|run| [run.start, run.end]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let batch = |range: Range<usize>| DrawBatch {
        has_curves: shapes[range.clone()].iter().any(QuadInstance::is_curve),
        has_glyphs: shapes[range.clone()].iter().any(QuadInstance::is_glyph),
        range,
    };
    cuts.windows(2).map(|ends| batch(ends[0]..ends[1])).collect()
}

fn largest_runs(
    shapes: &[QuadInstance],
    count: usize,
    is_cheap: fn(&QuadInstance) -> bool,
) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in shapes.chunk_by(|a, b| is_cheap(a) == is_cheap(b)) {
        let area: f32 = run.iter().map(QuadInstance::area).sum();
        if is_cheap(&run[0]) && area >= LEAST_AREA {
            runs.push((area, start..start + run.len()));
        }
        start += run.len();
    }
    runs.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    runs.into_iter().take(count).map(|(_, range)| range).collect()
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::{Rect, Shape};

    #[test]
    fn only_the_largest_runs_of_boxes_are_split_off_and_order_is_kept() {
        let triangle = Shape::polygon(Vec2::ZERO, 500.0, 3);
        let shapes: Vec<_> = [400.0, 100.0, 300.0, 1.0, 200.0, 500.0]
            .into_iter()
            .flat_map(|radius| [Shape::circle(Vec2::ZERO, radius), triangle])
            .map(|shape| shape.instance(1.0, Rect::default()))
            .collect();
        let batches: Vec<_> =
            split(&shapes).into_iter().map(|b| (b.range, !b.has_curves)).collect();
        assert_eq!(
            batches,
            [
                (0..1, true),
                (1..4, false),
                (4..5, true),
                (5..8, false),
                (8..9, true),
                (9..10, false),
                (10..11, true),
                (11..12, false)
            ]
        );
    }

    #[test]
    fn much_text_is_drawn_apart_from_a_star() {
        let letter = Shape::glyph(Rect::new(0.0, 0.0, 100.0, 100.0), Vec2::ZERO, 1.0);
        let shapes =
            [letter, Shape::circle(Vec2::ZERO, 1.0), letter, Shape::polygon(Vec2::ZERO, 9.0, 3)];
        let batches = split(&shapes.map(|shape| shape.instance(1.0, Rect::default())));
        let text = DrawBatch { range: 0..3, has_curves: false, has_glyphs: true };
        assert_eq!(batches, [text, DrawBatch { range: 3..4, has_curves: true, has_glyphs: false }]);
    }
}
