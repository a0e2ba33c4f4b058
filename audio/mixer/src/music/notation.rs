//! Reads a layer's `notes`, such as `a2 - . (a3) | c3+e3 | %`.

use crate::graph::{GraphError, Span};

/// Divides by every count in [`STEPS_IN_A_BAR`].
pub(super) const TICKS_IN_A_BAR: u64 = 96;
const STEPS_IN_A_BAR: [usize; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const MAX_BARS: usize = 256;
const MAX_CHORD: usize = 6;
const MAX_HELD_BARS: u64 = 4;
/// What `x` plays: middle C.
const HIT: u8 = 60;

/// One pitch, from its tick on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PatternNote {
    pub tick: u64,
    pub ticks: u64,
    /// A MIDI number.
    pub pitch: u8,
    pub is_soft: bool,
}

/// Whole bars, which repeat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NotePattern {
    /// In order of time.
    pub notes: Vec<PatternNote>,
    pub ticks: u64,
}

type WrittenStep<'a> = (&'a str, Span);

impl NotePattern {
    pub fn parse(text: &str) -> Result<Self, GraphError> {
        let mut notes = Vec::<PatternNote>::new();
        let mut last_bar = Vec::new();
        // The notes from here on are still sounding, and a `-` holds them.
        let (mut sounding, mut tick) = (0, 0);
        for bar in bars(text)? {
            match bar[..] {
                [("%", span)] if last_bar.is_empty() => {
                    return span.fail("no bar comes before `%`", "write one out");
                }
                [("%", _)] => {}
                _ => last_bar = bar,
            }
            let ticks = TICKS_IN_A_BAR / last_bar.len() as u64;
            for &(word, span) in &last_bar {
                if word == "-" {
                    hold(&mut notes[sounding..], ticks, span)?;
                } else {
                    sounding = notes.len();
                    let (pitches, is_soft) = chord(word, span)?;
                    for pitch in pitches {
                        notes.push(PatternNote { tick, ticks, pitch, is_soft });
                    }
                }
                tick += ticks;
            }
        }
        Ok(Self { notes, ticks: tick })
    }

    /// The notes that start on `tick` of the piece.
    pub(super) fn at(&self, tick: u64) -> impl Iterator<Item = &PatternNote> {
        let tick = tick % self.ticks;
        let first = self.notes.partition_point(|note| note.tick < tick);
        self.notes[first..].iter().take_while(move |note| note.tick == tick)
    }
}

/// The steps of each bar. A `|` or a line's end closes one, and there is at least one.
fn bars(text: &str) -> Result<Vec<Vec<WrittenStep<'_>>>, GraphError> {
    let span_of = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Span { start, end: start + part.len() }
    };
    let lines = text.lines().map(|line| line.split_once("//").map_or(line, |(notes, _)| notes));
    let mut bars = Vec::new();
    for bar in lines.flat_map(|line| line.split('|')).map(str::trim).filter(|bar| !bar.is_empty()) {
        let steps = bar.split_whitespace().count();
        if !STEPS_IN_A_BAR.contains(&steps) {
            return span_of(bar).fail(
                format!("this bar has {steps} steps"),
                "give it 1, 2, 3, 4, 6, 8, 12, 16, 24 or 32; `.` is a rest, and `|` ends a bar",
            );
        }
        if bars.len() == MAX_BARS {
            let message = format!("there are more than {MAX_BARS} bars");
            return span_of(bar).fail(message, "notes repeat, so write them once");
        }
        bars.push(bar.split_whitespace().map(|word| (word, span_of(word))).collect());
    }
    if bars.is_empty() {
        let help = "write a bar, such as `a2 . c3 e3`";
        return span_of(text).fail("there are no notes", help);
    }
    Ok(bars)
}

fn hold(sounding: &mut [PatternNote], ticks: u64, span: Span) -> Result<(), GraphError> {
    let Some(first) = sounding.first() else {
        return span.fail("there is no note to hold", "write a rest as `.`");
    };
    if first.ticks + ticks > MAX_HELD_BARS * TICKS_IN_A_BAR {
        let message = format!("this note is held for more than {MAX_HELD_BARS} bars");
        return span.fail(message, "play it again");
    }
    for note in sounding {
        note.ticks += ticks;
    }
    Ok(())
}

/// The pitches of one step, and whether they are played softly.
fn chord(word: &str, span: Span) -> Result<(Vec<u8>, bool), GraphError> {
    if word == "." {
        return Ok((Vec::new(), false));
    }
    let soft = word.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
    match soft.unwrap_or(word).split('+').map(pitch).collect::<Option<Vec<_>>>() {
        Some(pitches) if pitches.len() <= MAX_CHORD => Ok((pitches, soft.is_some())),
        Some(_) => {
            span.fail(format!("this chord has more than {MAX_CHORD} notes"), "leave some out")
        }
        None => span.fail(
            format!("`{word}` is not a note"),
            "write `a2`, `f#3` or `bb4` (octaves run from 0 to 8), `x` for a hit, `.` or `-`",
        ),
    }
}

fn pitch(name: &str) -> Option<u8> {
    let (letter, accidental, octave) = match *name.to_ascii_lowercase().as_bytes() {
        [b'x'] => return Some(HIT),
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"c d ef g a b".iter().position(|&known| known == letter)? as u8;
    let octave = octave.checked_sub(b'0').filter(|&octave| octave <= 8)?;
    (12 * (octave + 1) + semitone).checked_add_signed(accidental)
}
