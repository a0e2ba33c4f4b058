//! fundsp's waveshapes as one type, so that each node that takes one is compiled once.

use fundsp::F32x;
use fundsp::shape::{Adaptive, Atan, Clip, ClipTo, Crush, Shape, SoftCrush, Softsign, Tanh};

#[derive(Clone)]
pub(crate) enum AnyShape {
    Clip(Clip),
    ClipTo(ClipTo),
    Tanh(Tanh),
    Atan(Atan),
    Softsign(Softsign),
    Crush(Crush),
    SoftCrush(SoftCrush),
    Adaptive(Box<Adaptive<AnyShape>>),
}

macro_rules! with_shape {
    ($any:expr, $shape:ident => $body:expr) => {
        match $any {
            AnyShape::Clip($shape) => $body,
            AnyShape::ClipTo($shape) => $body,
            AnyShape::Tanh($shape) => $body,
            AnyShape::Atan($shape) => $body,
            AnyShape::Softsign($shape) => $body,
            AnyShape::Crush($shape) => $body,
            AnyShape::SoftCrush($shape) => $body,
            AnyShape::Adaptive($shape) => $body,
        }
    };
}

impl Shape for AnyShape {
    fn shape(&mut self, input: f32) -> f32 {
        with_shape!(self, shape => shape.shape(input))
    }

    fn simd(&mut self, input: F32x) -> F32x {
        with_shape!(self, shape => shape.simd(input))
    }

    fn set_sample_rate(&mut self, sample_rate: f64) {
        with_shape!(self, shape => shape.set_sample_rate(sample_rate));
    }

    fn reset(&mut self) {
        with_shape!(self, shape => shape.reset());
    }
}
