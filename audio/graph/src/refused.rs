//! The functions of fundsp's prelude that a graph cannot call.

use crate::{GraphError, Span};

const RECORDING: &str = "it needs a recording, and every sound here is synthesized";

/// Each name, with the reason.
pub const REFUSED: [(&str, &str); 8] = [
    ("playwave", RECORDING),
    ("playwave_at", RECORDING),
    ("convolve", RECORDING),
    ("snoop", "it hands samples to another thread; the studio plots them"),
    ("update", "its closure changes a node while it plays; pipe an `lfo` or a `var` into the node"),
    ("resynth", "its closure loops over a spectrum and changes it; filter bands with `busi`"),
    ("biquad_bank", "only Rust can set its coefficients; stack `biquad` nodes"),
    ("resample_fir", "every sound is made at 48 kHz; `resample` changes a graph's speed"),
];

pub(crate) fn error(name: &str, span: Span) -> Option<GraphError> {
    let (_, reason) = REFUSED.into_iter().find(|&(refused, _)| refused == name)?;
    Some(GraphError::new(span, format!("fundsp's `{name}` is left out"), reason))
}
