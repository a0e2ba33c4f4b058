//! Turns what is wrong with a graph into a problem in its file.

use bankshot_content::{GraphSource, Problem, SourceFile};

use crate::graph::{GraphError, Span};
use crate::synth::is_stable;
use crate::{SAMPLE_RATE_HZ, StereoFrame};

/// `error`, which is about the text of `graph`, as a problem in its file.
pub(crate) fn locate(file: &SourceFile, graph: &GraphSource, error: GraphError) -> Problem {
    Problem::at(file, graph.locate(error.span.range(), file), error.message, error.help)
}

/// Whether what `graph` has rendered stays within bounds.
pub(crate) fn check_stable(
    rendered: &[StereoFrame],
    graph: &GraphSource,
) -> Result<(), GraphError> {
    let is_unstable = |frame: &StereoFrame| !frame.iter().copied().all(is_stable);
    let Some(frame) = rendered.iter().position(is_unstable) else { return Ok(()) };
    let time_s = frame as f32 / SAMPLE_RATE_HZ as f32;
    Span { start: 0, end: graph.text.trim_end().len() }.fail(
        format!("the graph runs away or gives NaN after {time_s:.3} s"),
        "keep swept cutoffs from 1 to 20000 Hz, and the gain of a feedback loop under 1",
    )
}
