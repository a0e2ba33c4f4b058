//! Sections, the notes of their chords, chance and swing.

use bankshot_audio::check;
use bankshot_audio::graph::{Variable, Variables};
use bankshot_audio::music::ParsedPiece;
use bankshot_content::{Content, ContentKind, SourceFile, Sources};

use crate::{SECOND, content_of};

/// At 120 bpm.
const BEAT: u64 = SECOND as u64 / 2;

const SECTIONS: &str = "sections = [
  { name = 'verse', chords = 'a2+c4+e4 | f2+c4+f4 g2+b3+d4' },
  { name = 'break', chords = '.' },
  { name = 'verse', chords = 'c2+e4+g4' },
]";

/// `layer` starts on line 9, after [`SECTIONS`].
fn file(keys: &str, layer: &str) -> String {
    format!("bpm = 120\n{keys}\n[[layers]]\ngraph = 'zero()'\n{layer}")
}

/// Each note of the first `beats`, as its beat and its pitch.
fn played(file: &str, beats: u64) -> Vec<(f32, u8)> {
    let content = content_of(ContentKind::Music, &[("test", file)]);
    let piece = &content.music[content.music.find("test").unwrap()];
    let mut notes = Vec::new();
    ParsedPiece::new(piece, 0).unwrap().play(0..beats * BEAT, Variables::default(), |note| {
        let pitch = note.spec.variables.get(Variable::Note) as u8;
        notes.push((note.frame as f32 / BEAT as f32, pitch));
    });
    notes
}

#[test]
fn numbers_follow_the_chords_through_the_sections_and_round_again() {
    let notes = played(&file(SECTIONS, "notes = '1 . 1^+3_ .'\nin.break = 'a4'"), 17);
    let verse = [(0.0, 45), (2.0, 57), (2.0, 52), (4.0, 41), (6.0, 55), (6.0, 50)];
    let rest = [(8.0, 69), (12.0, 36), (14.0, 48), (14.0, 55), (16.0, 45)];
    assert_eq!(notes, [&verse[..], &rest].concat());
}

#[test]
fn each_section_starts_its_notes_from_the_top() {
    let notes = played(&file(SECTIONS, "notes = '.'\nin.'verse break' = 'c4 | d4 | e4'"), 16);
    assert_eq!(notes, [(0.0, 60), (4.0, 62), (8.0, 60), (12.0, 60)]);
}

#[test]
fn a_chord_plays_by_chance_as_a_whole_and_differently_each_time_round() {
    let notes = played(&file("bars = 1", "notes = 'c2 (c4+e4)? c2 (c4+e4)?'"), 800);
    let count = |pitch| notes.iter().filter(|note| note.1 == pitch).count();
    assert_eq!((count(36), count(60)), (400, count(64)));
    assert!((170..230).contains(&count(60)), "{}", count(60));
}

#[test]
fn swing_delays_every_second_sixteenth() {
    let notes = played(&file("swing = 0.5", &format!("notes = '{}'", "x ".repeat(16))), 1);
    assert_eq!(notes, [0.0, 0.375, 0.5, 0.875].map(|beat| (beat, 60)));
}

#[test]
fn mistakes_are_located_in_the_file() {
    let long = format!("{{ name = 'a', chords = '{}' }},", ". | ".repeat(200));
    let too_long = format!("sections = [\n{long}\n{long}\n]");
    let too_low = "sections = [{ name = 'a', chords = 'c0' }]";
    for (keys, layer, expected) in [
        (SECTIONS, "notes = '1 4'", "9:12 the chord here has no note 4, in `verse`"),
        (SECTIONS, "notes = '1'", "9:10 the chord here has no note 1, in `break`"),
        (SECTIONS, "notes = '0'", "9:10 `0` is not a note"),
        (SECTIONS, "notes = '.'\nin.vrse = 'x'", "10:11 unknown section `vrse`: did you mean"),
        (SECTIONS, "notes = '.'\nin.'break break' = 'x'", "10:20 this layer has notes for `break`"),
        ("", "notes = '1'", "5:10 a number is a note of a section's chord"),
        ("", "notes = 'x'\nin.verse = 'x'", "6:12 unknown section `verse`: add it"),
        (too_low, "notes = '1__'", "5:10 this note is out of range"),
        (&too_long, "notes = 'x'", "4:24 the sections have more than 256 bars"),
        ("bars = 4\nsections = [{ name = 'a', chords = '.' }]", "notes = 'x'", "2:8 a piece that"),
        ("sections = [{ name = 'a b', chords = '.' }]", "notes = 'x'", "2:22 a section's name is"),
    ] {
        let mut sources = Sources::shipped();
        sources.lay(SourceFile::new(ContentKind::Music, "test", &file(keys, layer))).unwrap();
        let (content, mut problems) = Content::parse(sources);
        problems.extend(check(&content));
        let [problem] = &problems[..] else { panic!("{layer}: {problems:?}") };
        let (line, column) = problem.position().unwrap();
        let found = format!("{line}:{column} {}: {}", problem.message, problem.fix);
        assert!(found.starts_with(expected), "{found}");
    }
}
