//! Notation, timing and layers.

use std::sync::Arc;

use bankshot_audio::check;
use bankshot_audio::graph::{Variable, Variables};
use bankshot_audio::mixer::{Mixer, Volumes};
use bankshot_audio::music::{MusicCue, NotePattern, ParsedPiece, Sequencer};
use bankshot_content::{Content, ContentKind};

use crate::{SECOND, content_of};

/// At 120 bpm.
const BEAT: u64 = SECOND as u64 / 2;

fn piece(bpm: f32, layers: &[&str]) -> Content {
    let layers = layers.iter().map(|keys| format!("[[layers]]\n{keys}\n"));
    content_of(
        ContentKind::Music,
        &[("test", &format!("bpm = {bpm}\n{}", layers.collect::<String>()))],
    )
}

fn score(content: &Content) -> ParsedPiece {
    ParsedPiece::new(&content.music[content.music.find("test").unwrap()], 0).unwrap()
}

#[test]
fn a_bar_is_shared_evenly_among_its_steps() {
    let pattern = NotePattern::parse("a4 - . (C#3) // a comment\n - bb0+x e2 | %").unwrap();
    let notes: Vec<_> = pattern.notes.iter().map(|it| (it.tick, it.ticks, it.pitch)).collect();
    let second_bar = [(128, 32, 22), (128, 32, 60), (160, 64, 40)];
    let third_bar = [(224, 32, 22), (224, 32, 60), (256, 32, 40)];
    assert_eq!(notes, [&[(0, 48, 69), (72, 56, 49)][..], &second_bar, &third_bar].concat());
    assert_eq!(pattern.ticks, 3 * 96);
    assert!(pattern.notes[1].is_soft && !pattern.notes[0].is_soft);
}

#[test]
fn mistakes_are_located_in_the_file() {
    for (keys, expected) in [
        ("graph = 'zero()'\nnotes = 'a2 h2'", "4:13 `h2` is not a note"),
        ("graph = 'zero()'\nnotes = 'x | x . x . x'", "4:14 this bar has 5 steps"),
        ("graph = 'zero()'\nnotes = '. -'", "4:12 there is no note to hold"),
        ("graph = 'zero()'\nnotes = '%'", "4:10 no bar comes before `%`"),
        ("graph = 'zero()'\nnotes = ' | '", "4:10 there are no notes"),
        ("graph = 'zero()'\nnotes = 'x|-|-|-|-'", "4:18 this note is held for more than 4 bars"),
        ("graph = 'sine_hz(nte)'\nnotes = 'x'", "3:18 unknown name `nte`"),
        ("graph = 'sine_hz(midi_hz(note) * 8)'\nnotes = 'c2 c8'", "3:18 `hz` is out of range"),
        ("graph = 'zero()'\nnotes = 'x'\nlevel = 'noise()'", "5:10 expected a number"),
    ] {
        let [problem] = &check(&piece(120.0, &[keys]))[..] else { panic!("{keys}") };
        let (line, column) = problem.position().unwrap();
        let found = format!("{line}:{column} {}", problem.message);
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_layer_enters_and_leaves_only_on_its_beat() {
    let layer = |enters| {
        format!("graph = 'zero()'\nnotes = 'x x x x x x x x'\nlevel = 'action'\nenters = {enters}")
    };
    let (mut score, mut heard) = (score(&piece(120.0, &[&layer(4), &layer(1)])), [vec![], vec![]]);
    // The action lasts from just after the second beat to just after the sixth.
    for (frames, action) in
        [(0..BEAT + 9, 0.0), (BEAT + 9..5 * BEAT + 9, 1.0), (5 * BEAT + 9..12 * BEAT, 0.0)]
    {
        let mood = Variables::default().with(Variable::Action, action);
        score.play(frames, mood, |note| heard[note.layer].push(note.frame));
    }
    let eighths =
        |beats: std::ops::Range<u64>| (2 * beats.start..2 * beats.end).map(|it| it * BEAT / 2);
    assert_eq!(heard, [4..8, 2..6].map(|beats| eighths(beats).collect::<Vec<_>>()));
}

#[test]
fn after_a_month_every_beat_is_on_its_frame() {
    let (mut score, mut heard) =
        (score(&piece(131.0, &["graph = 'zero()'\nnotes = 'x x x x'"])), vec![]);
    let minute = 60 * SECOND as u64;
    let month = 30 * 24 * 60 * minute;
    for start in (month - 1000..month + minute - 1000).step_by(1920) {
        score.play(start..start + 1920, Variables::default(), |note| heard.push(note.frame));
    }
    assert_eq!(heard, (0..131).map(|beat| month + (beat * minute + 65) / 131).collect::<Vec<_>>());
}

#[test]
fn the_band_plays_on_the_frame_through_a_stall_and_an_edit() {
    let click = |level| format!("graph = 'ahd(0, 0.002, 0) * {level}'\nnotes = 'x x x x'");
    let cue = |level| {
        let content = Arc::new(piece(120.0, &[&click(level)]));
        MusicCue { piece: content.music.find("test").unwrap(), content, mood: Variables::default() }
    };
    let (quiet, loud) = (cue(0.2), cue(0.4));
    let ((mut mixer, mut output), mut sequencer) =
        (Mixer::new(Volumes::default(), 1), Sequencer::default());
    let mut heard = Vec::new();
    for turn in 0..200 {
        match turn {
            0..50 => sequencer.play(Some(&quiet), &mut mixer),
            50..100 => {}
            100..110 => sequencer.play(Some(&quiet), &mut mixer),
            _ => sequencer.play(Some(&loud), &mut mixer),
        }
        heard.extend((0..1000).map(|_| output.next_frame()[0]));
    }
    let mut clicks: Vec<_> =
        (1..heard.len()).filter(|&at| heard[at] - heard[at - 1] > 0.005).collect();
    clicks.dedup_by(|later, first| *later - *first < 100);
    let beats =
        clicks.iter().map(|&at| ((at - clicks[0]) as f32 / BEAT as f32, heard[at + 30] > 0.3));
    let expected = [0, 1, 2, 5, 6, 7, 8].map(|beat| (beat as f32, beat >= 5));
    assert_eq!(beats.collect::<Vec<_>>(), expected);
}
