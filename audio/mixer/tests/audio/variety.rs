//! The shipped music does not repeat itself, and is still cheap. Both are read from the notes that
//! it schedules, so nothing is rendered.

use std::collections::BTreeSet;

use bankshot_audio::graph::{Graph, Variable, Variables};
use bankshot_audio::music::ParsedPiece;
use bankshot_content::{CatalogEntry, Content, ContentKind, MusicPiece, MusicRole};

use crate::{SECOND, content_of};

const PASSAGE_BARS: usize = 8;
/// Two passages that share more of their notes than this are heard as a repeat.
const MOST_SHARED: f32 = 0.6;

/// A note's layer, its place in the bar in 96ths, and its pitch.
type Bar = BTreeSet<(usize, u64, u8)>;

fn mood(intensity: f32, shade: f32) -> Variables {
    let mood = Variables::default().with(Variable::Seconds, 10.0).with(Variable::Shade, shade);
    mood.with(Variable::Action, intensity).with(Variable::Tension, intensity)
}

/// The first two minutes. Drums are left out, since a hat that plays by chance is no variety.
fn pitched_bars(piece: &CatalogEntry<MusicPiece>, mood: Variables) -> Vec<Bar> {
    let is_pitched: Vec<_> = (piece.layers.iter())
        .map(|layer| Graph::parse(&layer.graph.text).unwrap().uses())
        .map(|uses| uses.variables().any(|it| it == Variable::Note))
        .collect();
    let frames_in_a_tick = 240.0 / f64::from(piece.bpm) * SECOND as f64 / 96.0;
    let mut bars = vec![Bar::new(); piece.bpm as usize / 2];
    ParsedPiece::new(piece, 0).unwrap().play(0..120 * SECOND as u64, mood, |note| {
        let tick = (note.frame as f64 / frames_in_a_tick).round() as u64;
        if is_pitched[note.layer]
            && let Some(bar) = bars.get_mut(tick as usize / 96)
        {
            bar.insert((note.layer, tick % 96, note.spec.variables.get(Variable::Note) as u8));
        }
    });
    bars
}

/// The share of their notes that the two most alike passages have in common, and their first bars.
fn closest_passages(bars: &[Bar]) -> (f32, usize, usize) {
    let mut closest = (0.0, 0, 0);
    for distance in PASSAGE_BARS..bars.len() {
        let pairs = bars.iter().zip(&bars[distance..]);
        let counts: Vec<_> =
            pairs.map(|(a, b)| (a.intersection(b).count(), a.len().max(b.len()))).collect();
        for (start, passage) in counts.windows(PASSAGE_BARS).enumerate() {
            let shared: usize = passage.iter().map(|bar| bar.0).sum();
            let all: usize = passage.iter().map(|bar| bar.1).sum();
            // Silence is no variety either.
            let share = if all == 0 { 1.0 } else { shared as f32 / all as f32 };
            if share > closest.0 {
                closest = (share, start, start + distance);
            }
        }
    }
    closest
}

#[test]
fn the_measure_finds_a_repeat_under_drums_that_vary() {
    let file = "bpm = 120\nbars = 256
        [[layers]]\ngraph = 'sine_hz(midi_hz(note))'\nnotes = 'a2|b2|c3|d3|e3|f3|g3|a3|b3|c4|d4|e4'
        [[layers]]\ngraph = 'noise()'\nnotes = 'x? x? x? x? x? x? x? x?'";
    let content = content_of(ContentKind::Music, &[("test", file)]);
    let piece = &content.music[content.music.find("test").unwrap()];
    assert_eq!(closest_passages(&pitched_bars(piece, mood(0.0, 0.0))), (1.0, 0, 12));
}

#[test]
fn no_passage_comes_twice_in_two_minutes_at_any_level_of_action() {
    let (content, mut repeats) = (Content::shipped(), Vec::new());
    for (_, piece) in content.music.iter() {
        let shades: &[f32] = if piece.role == MusicRole::Mode { &[0.0, 1.0, 2.0] } else { &[1.0] };
        for &shade in shades {
            for tenths in 0..=10_u8 {
                let bars = pitched_bars(piece, mood(f32::from(tenths) / 10.0, shade));
                let (share, first, second) = closest_passages(&bars);
                if share > MOST_SHARED {
                    let id = piece.id();
                    repeats.push(format!("{id} at {tenths}: {share:.2} of bars {first}, {second}"));
                }
            }
        }
    }
    assert!(repeats.is_empty(), "{}", repeats.join("\n"));
}

#[test]
fn each_piece_has_named_layers_and_lasts_over_two_minutes() {
    let content = Content::shipped();
    let count = |role| content.music.iter().filter(|(_, piece)| piece.role == role).count();
    assert!(count(MusicRole::Menu) >= 1 && count(MusicRole::Match) >= 4);
    for (_, piece) in content.music.iter() {
        let names: BTreeSet<_> = piece.layers.iter().filter_map(|it| it.name.as_ref()).collect();
        assert_eq!(names.len(), piece.layers.len(), "{}", piece.id());
        assert!(ParsedPiece::new(piece, 0).unwrap().seconds() > 120.0, "{}", piece.id());
    }
}

/// In stereo, that many seconds still fit the mixer's 64 MiB. Most instruments are mono.
#[test]
fn a_pieces_different_notes_fit_the_sample_cache() {
    const MOST_SECONDS: f32 = 160.0;
    for (_, piece) in Content::shipped().music.iter() {
        let mut score = ParsedPiece::new(piece, 0).unwrap();
        let (mut known, mut seconds) = (BTreeSet::new(), 0.0);
        score.play(0..score.frames(), mood(1.0, 2.0), |note| {
            let pitch = note.spec.variables.get(Variable::Note) as u8;
            if known.insert((note.layer, pitch, note.spec.length_s.to_bits())) {
                seconds += note.spec.length_s;
            }
        });
        assert!(seconds < MOST_SECONDS, "{} has {seconds} s", piece.id());
    }
}
