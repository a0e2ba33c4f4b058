//! The world's target, and the passes that turn it into a picture: bloom, tone mapping and stretching.

use miniquad::{Pipeline, TextureFormat};

use super::{
    Quality,
    device::{BlendMode, Gpu, RenderError, RenderTarget, ShaderProgram},
};
use crate::Color;

const BLUR: ShaderProgram = ShaderProgram {
    vertex: include_str!("shaders/screen.vert"),
    fragment: include_str!("shaders/blur.frag"),
    defines: &[],
    instance_attributes: &[],
    uniforms: &["u_params"],
    textures: &["u_source"],
    blend: BlendMode::Replace,
};
const BRIGHT: ShaderProgram = ShaderProgram { defines: &["BRIGHT"], ..BLUR };
const SPREAD: ShaderProgram = ShaderProgram { blend: BlendMode::Over, ..BLUR };
const COMPOSITE: ShaderProgram = ShaderProgram {
    fragment: include_str!("shaders/composite.frag"),
    textures: &["u_source", "u_bloom"],
    ..BLUR
};
const WITH_ABERRATION: ShaderProgram = ShaderProgram { defines: &["ABERRATION"], ..COMPOSITE };
const STRETCHED: ShaderProgram = ShaderProgram { defines: &["STRETCHED"], ..COMPOSITE };
const COPY: ShaderProgram =
    ShaderProgram { fragment: include_str!("shaders/copy.frag"), uniforms: &[], ..BLUR };

/// How bright a pixel must be to bloom fully.
const BLOOM_THRESHOLD: f32 = 0.8;
/// The brightness of all the levels of bloom together.
const BLOOM_STRENGTH: f32 = 0.62;
/// Each level counts this much more than the finer one, so glow is wide and details stay crisp.
const BLOOM_WIDENING: f32 = 1.4;
/// An 8-bit target holds colors scaled by this, which leaves room above white.
const BYTE_GAIN: f32 = 0.5;

pub(super) struct PostProcess {
    bright: Pipeline,
    blur: Pipeline,
    spread: Pipeline,
    composite: Pipeline,
    with_aberration: Pipeline,
    stretched: Pipeline,
    copy: Pipeline,
    /// The lowest quality at which the world is drawn in floats rather than in bytes.
    pub(super) floats_from: Option<Quality>,
    targets: Option<PostTargets>,
}

struct PostTargets {
    quality: Quality,
    has_floats: bool,
    world: RenderTarget,
    /// Ever smaller and blurrier copies of the world's highlights. Low quality has none.
    /// They have 8 bits, which software renderers filter several times faster than floats.
    bloom: Vec<RenderTarget>,
}

impl PostProcess {
    pub(super) fn new(gpu: &mut Gpu) -> Result<Self, RenderError> {
        let mut post = Self {
            bright: gpu.pipeline(BRIGHT)?,
            blur: gpu.pipeline(BLUR)?,
            spread: gpu.pipeline(SPREAD)?,
            composite: gpu.pipeline(COMPOSITE)?,
            with_aberration: gpu.pipeline(WITH_ABERRATION)?,
            stretched: gpu.pipeline(STRETCHED)?,
            copy: gpu.pipeline(COPY)?,
            floats_from: Some(Quality::Medium),
            targets: None,
        };
        if !post.floats_work(gpu) {
            tracing::info!("this GPU cannot draw to float targets, so bloom uses 8 bits");
            post.floats_from = None;
        }
        Ok(post)
    }

    /// miniquad does not report an unusable target, so this paints one white and looks.
    fn floats_work(&self, gpu: &mut Gpu) -> bool {
        let trial = gpu.target((1, 1), TextureFormat::RGBA16F);
        let readable = gpu.target((1, 1), TextureFormat::RGBA8);
        gpu.pass(Some(trial), Some(Color::WHITE), |_| {});
        gpu.pass(Some(readable), Some(Color::BLACK), |gpu| {
            gpu.draw(self.blur, [[0.0, 0.0, 1.0, 0.0]], &[trial.texture], None);
        });
        let works = gpu.read(readable)[0] > 0;
        gpu.delete(trial);
        gpu.delete(readable);
        works
    }

    /// What colors must be multiplied by when they are drawn to the world target.
    pub(super) fn gain(&self) -> f32 {
        if self.targets.as_ref().is_some_and(|it| it.has_floats) { 1.0 } else { BYTE_GAIN }
    }

    /// The target to draw the world to, made anew when the size or the quality has changed.
    pub(super) fn world(
        &mut self,
        gpu: &mut Gpu,
        size: (u32, u32),
        quality: Quality,
    ) -> RenderTarget {
        let stale =
            |targets: &mut PostTargets| (targets.world.size, targets.quality) != (size, quality);
        if let Some(old) = self.targets.take_if(stale) {
            for target in old.bloom.into_iter().chain([old.world]) {
                gpu.delete(target);
            }
        }
        let has_floats = self.floats_from.is_some_and(|least| quality >= least);
        let format = if has_floats { TextureFormat::RGBA16F } else { TextureFormat::RGBA8 };
        let create = || {
            let world = gpu.target(size, format);
            let bloom = bloom_sizes(size, quality).map(|it| gpu.target(it, TextureFormat::RGBA8));
            PostTargets { quality, has_floats, world, bloom: bloom.collect() }
        };
        self.targets.get_or_insert_with(create).world
    }

    /// Blurs the world's highlights down through the levels, then adds each to the one above.
    pub(super) fn bloom(&self, gpu: &mut Gpu) {
        let Some(PostTargets { world, bloom, .. }) = &self.targets else { return };
        let Some(&finest) = bloom.first() else { return };
        let mut step = |pipeline, from: RenderTarget, to: RenderTarget, reach: f32, gain: f32| {
            let (width, height) = from.size.min(to.size);
            let threshold = BLOOM_THRESHOLD * self.gain();
            let params = [reach / width as f32, reach / height as f32, gain, threshold];
            gpu.pass(Some(to), None, |gpu| gpu.draw(pipeline, [params], &[from.texture], None));
        };
        step(self.bright, *world, finest, 0.25, (self.gain() * bloom.len() as f32).recip());
        for pair in bloom.windows(2) {
            step(self.blur, pair[0], pair[1], 0.5, 1.0);
        }
        for pair in bloom.windows(2).rev() {
            step(self.spread, pair[1], pair[0], 0.5, BLOOM_WIDENING);
        }
    }

    /// Fills the current pass, of this `size`, with the finished world. `aberration` is in the
    /// world's pixels.
    pub(super) fn composite(
        &self,
        gpu: &mut Gpu,
        size: (u32, u32),
        brightness: f32,
        aberration: f32,
    ) {
        let Some(PostTargets { world, bloom, .. }) = &self.targets else { return };
        let Some(bloom) = bloom.first() else {
            return gpu.draw(self.copy, [], &[world.texture], None);
        };
        let pipeline = if world.size != size {
            self.stretched
        } else if aberration < 0.5 {
            self.composite
        } else {
            self.with_aberration
        };
        let params = [self.gain().recip(), BLOOM_STRENGTH, brightness, aberration];
        gpu.draw(pipeline, [params], &[world.texture, bloom.texture], None);
    }
}

/// Halves the picture again and again, down to a height that gives the same glow in any window.
fn bloom_sizes((width, height): (u32, u32), quality: Quality) -> impl Iterator<Item = (u32, u32)> {
    let (first, least_height) = if quality == Quality::High { (1, 10) } else { (2, 20) };
    let most_levels = if quality == Quality::Low { 0 } else { 7 };
    (first..first + most_levels)
        .take_while(move |&halvings| halvings == first || height >> halvings >= least_height)
        .map(move |halvings| ((width >> halvings).max(1), (height >> halvings).max(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_window_has_some_bloom_and_few_passes() {
        for size in [(1, 1), (320, 200), (1280, 720), (7680, 4320)] {
            for quality in [Quality::Medium, Quality::High] {
                let levels: Vec<_> = bloom_sizes(size, quality).collect();
                assert!((1..=7).contains(&levels.len()));
                assert!(levels.iter().all(|&(width, height)| width > 0 && height > 0));
            }
        }
    }
}
