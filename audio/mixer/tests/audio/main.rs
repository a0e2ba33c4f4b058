//! The audio crate through its public items, with no device.

mod checking;
mod cues;
mod errors;
mod language;
mod live;
mod looping;
mod manual;
mod mixing;
mod music;
mod own_sounds;
mod prelude;
mod same_as_rust;
mod sections;
mod shipped;
mod variety;

use bankshot_audio::graph::{Graph, Randomness, Variables};
use bankshot_audio::{SAMPLE_RATE_HZ, StereoFrame, Synth};
use bankshot_content::{Content, ContentKind, SourceFile, Sources};

const SECOND: usize = SAMPLE_RATE_HZ as usize;

/// The shipped content, with these sound files laid over it.
fn content_with(sounds: &[(&str, &str)]) -> Content {
    content_of(ContentKind::Sound, sounds)
}

fn content_of(kind: ContentKind, files: &[(&str, &str)]) -> Content {
    let mut sources = Sources::shipped();
    for (id, text) in files {
        sources.lay(SourceFile::new(kind, id, text)).unwrap();
    }
    let (content, problems) = Content::parse(sources);
    assert_eq!(problems, []);
    content
}

/// A tenth of a second of `text`.
fn render(text: &str, variables: Variables, randomness: Randomness) -> Vec<StereoFrame> {
    let built = Graph::parse(text).and_then(|graph| graph.build(variables, randomness));
    let patch = built.unwrap_or_else(|error| panic!("{text}: {error}"));
    Synth::of_patch(patch, 0.1).render()
}

fn peak(frames: &[StereoFrame]) -> f32 {
    assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn rms(frames: &[StereoFrame], side: usize) -> f32 {
    (frames.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / frames.len() as f32).sqrt()
}

fn decibels(amplitude: f32) -> f32 {
    20.0 * amplitude.log10()
}
