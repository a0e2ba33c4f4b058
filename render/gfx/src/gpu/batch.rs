//! Splits a layer into draws, so that most of its pixels get the cheapest shader.
//!
//! A software renderer runs every branch of a shader for every pixel. Boxes cover nearly all the
//! area, and paint about three times faster with a shader that knows nothing else.

use std::ops::Range;

use crate::canvas::QuadInstance;

/// The most runs of boxes that get a draw of their own, which makes at most 9 draws a layer.
const MAX_BOX_RUNS: usize = 4;
/// The fewest pixels that are worth another draw.
const LEAST_AREA: f32 = 10_000.0;

#[derive(Debug, PartialEq)]
pub(super) struct DrawBatch {
    pub(super) range: Range<usize>,
    pub(super) only_boxes: bool,
}

/// Covers `shapes` in order, with the largest runs of boxes in batches of their own.
pub(super) fn split(shapes: &[QuadInstance]) -> Vec<DrawBatch> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in shapes.chunk_by(|a, b| a.is_box() == b.is_box()) {
        let area: f32 = run.iter().map(QuadInstance::area).sum();
        if run[0].is_box() && area >= LEAST_AREA {
            runs.push((area, start..start + run.len()));
        }
        start += run.len();
    }
    runs.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    runs.truncate(MAX_BOX_RUNS);
    runs.sort_by_key(|(_, range)| range.start);

    let mut batches = Vec::new();
    let mut covered = 0;
    for (_, range) in runs {
        batches.push(DrawBatch { range: covered..range.start, only_boxes: false });
        covered = range.end;
        batches.push(DrawBatch { range, only_boxes: true });
    }
    batches.push(DrawBatch { range: covered..shapes.len(), only_boxes: false });
    batches.retain(|batch| !batch.range.is_empty());
    batches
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
        let batches: Vec<_> = split(&shapes).into_iter().map(|b| (b.range, b.only_boxes)).collect();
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
}
