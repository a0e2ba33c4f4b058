//! The fuzz target for the text of sounds and music, which a room's host can send. It is apart
//! from the network's targets so that it builds without them.

use bankshot_audio::graph::{Graph, GraphError, Randomness, Variables, signatures};
use bankshot_audio::music::NotePattern;
use bankshot_audio::{Release, Synth, SynthSpec};
use bankshot_content::Content;

/// Reads the bytes as notes, as a level and as a graph, and plays the start of any graph that
/// builds. It panics on a finding.
pub fn graph(bytes: &[u8]) {
    let text = &String::from_utf8_lossy(bytes);
    let points_into_the_text = |error: GraphError| {
        assert!(text.get(error.span.range()).is_some() && !error.help.is_empty(), "{error:?}");
    };
    _ = NotePattern::parse(text).map_err(points_into_the_text);
    let chords = NotePattern::parse("c0+e4+b8 - . a2 | a1+e2+a3+c4+e4+g4").expect("two bars");
    _ = NotePattern::parse_over(text, &chords).map_err(points_into_the_text);
    let Ok(graph) = Graph::parse(text).map_err(points_into_the_text) else { return };
    _ = graph.number(Variables::highest(), Randomness::Highest).map_err(points_into_the_text);
    _ = graph.level().map(|level| level.at(Variables::highest())).map_err(points_into_the_text);
    // Its length picks the circumstances, so that one run builds once.
    let variables = [Variables::default(), Variables::highest()][text.len() % 2];
    let speed = [1.0, 0.5, 2.0][text.len() % 3];
    let spec =
        SynthSpec { graph: text, variables, length_s: 0.002, release: Release::default(), speed };
    _ = spec.build(Randomness::seeded(1)).map(Synth::render).map_err(points_into_the_text);
}

/// Every shipped graph, formula and line of notes, and a call of every built-in.
pub fn samples() -> Vec<String> {
    let content = Content::shipped();
    let sounds = content.sounds.iter().flat_map(|(_, sound)| &sound.graphs);
    let layers = content.music.iter().flat_map(|(_, piece)| &piece.layers);
    let music = layers.flat_map(|layer| layer.level.iter().chain([&layer.graph, &layer.notes]));
    let layers = content.music.iter().flat_map(|(_, piece)| &piece.layers);
    let music = music.chain(layers.flat_map(|layer| &layer.section_notes).map(|it| &it.notes));
    let calls = signatures().map(|signature| {
        let (name, parameters) = signature.split_once('(').unwrap_or_default();
        let count = parameters.split([',', ')']).filter(|it| !it.is_empty()).count();
        format!("noise() >> {name}({})", vec!["1"; count].join(", "))
    });
    sounds.chain(music).map(|graph| graph.text.clone()).chain(calls).collect()
}

#[cfg(test)]
mod tests {
    /// A quick stand-in for `cargo xtask fuzz graph`.
    #[test]
    fn no_splice_of_two_samples_makes_anything_panic() {
        let (samples, mut rng) = (super::samples(), fastrand::Rng::with_seed(1));
        for _ in 0..3000 {
            let [into, from] = [(); 2].map(|()| rng.choice(&samples).unwrap().as_bytes());
            let [cut, scrap] = [into, from].map(|sample| {
                let start = rng.usize(..sample.len());
                start..(start + rng.usize(..4)).min(sample.len())
            });
            super::graph(&[&into[..cut.start], &from[scrap], &into[cut.end..]].concat());
        }
    }
}
