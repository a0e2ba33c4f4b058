//! Reads a layer's `notes`, such as `a2 - . (a3) | c3+e3 | % | 1 2? 1^ .`.

use crate::graph::{GraphError, Span};

/// Divides by every count in [`STEPS_IN_A_BAR`].
pub(super) const TICKS_IN_A_BAR: u64 = 96;
const STEPS_IN_A_BAR: [usize; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
pub(super) const MAX_BARS: usize = 256;
const MAX_CHORD: usize = 6;
const MAX_HELD_BARS: u64 = 4;
/// What `x` plays: middle C.
const HIT: u8 = 60;
const HIGHEST_PITCH: u8 = 127;

/// One pitch, from its tick on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PatternNote {
    pub tick: u64,
    pub ticks: u64,
    /// A MIDI number.
    pub pitch: u8,
    pub is_soft: bool,
    /// It plays half of the time.
    pub is_by_chance: bool,
}

/// Whole bars, which repeat.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct NotePattern {
    /// In order of time.
    pub notes: Vec<PatternNote>,
    pub ticks: u64,
}

type WrittenStep<'a> = (&'a str, Span);

impl NotePattern {
    pub fn parse(text: &str) -> Result<Self, GraphError> {
        Self::of_bars(bars(text)?.iter(), None)
    }

    /// Repeats `text`, or cuts it short, to the length of `chords`. Its numbers are their notes.
    pub fn parse_over(text: &str, chords: &Self) -> Result<Self, GraphError> {
        let length = (chords.ticks / TICKS_IN_A_BAR) as usize;
        Self::of_bars(bars(text)?.iter().cycle().take(length), Some(chords))
    }

    fn of_bars<'a>(
        bars: impl Iterator<Item = &'a Vec<WrittenStep<'a>>>,
        chords: Option<&Self>,
    ) -> Result<Self, GraphError> {
        let mut notes = Vec::<PatternNote>::new();
        let mut last_bar: &[WrittenStep<'_>] = &[];
        // The notes from here on are still sounding, and a `-` holds them.
        let (mut sounding, mut tick) = (0, 0);
        for bar in bars {
            match bar[..] {
                [("%", span)] if last_bar.is_empty() => {
                    return span.fail("no bar comes before `%`", "write one out");
                }
                [("%", _)] => {}
                _ => last_bar = bar,
            }
            let ticks = TICKS_IN_A_BAR / last_bar.len() as u64;
            for &(word, span) in last_bar {
                if word == "-" {
                    hold(&mut notes[sounding..], ticks, span)?;
                } else {
                    sounding = notes.len();
                    let chord = chords.map(|chords| chords.sounding_at(tick));
                    let Step { pitches, is_soft, is_by_chance } = Step::parse(word, span, chord)?;
                    for pitch in pitches {
                        notes.push(PatternNote { tick, ticks, pitch, is_soft, is_by_chance });
                    }
                }
                tick += ticks;
            }
        }
        Ok(Self { notes, ticks: tick })
    }

    pub(super) fn append(&mut self, next: &Self) {
        let start = self.ticks;
        self.notes.extend(next.notes.iter().map(|&it| PatternNote { tick: start + it.tick, ..it }));
        self.ticks += next.ticks;
    }

    /// The notes that have begun by `tick` and are still held, in the order written.
    fn sounding_at(&self, tick: u64) -> &[PatternNote] {
        let begun = &self.notes[..self.notes.partition_point(|note| note.tick <= tick)];
        &begun[begun.partition_point(|note| note.tick + note.ticks <= tick)..]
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

/// What one step plays.
#[derive(Default)]
struct Step {
    pitches: Vec<u8>,
    is_soft: bool,
    is_by_chance: bool,
}

impl Step {
    /// `chord` is the section's at this step. A piece with no sections has none.
    fn parse(word: &str, span: Span, chord: Option<&[PatternNote]>) -> Result<Self, GraphError> {
        if word == "." {
            return Ok(Self::default());
        }
        let by_chance = word.strip_suffix('?');
        let names = by_chance.unwrap_or(word);
        let soft = names.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        let mut pitches = Vec::new();
        for name in soft.unwrap_or(names).split('+') {
            if pitches.len() == MAX_CHORD {
                let message = format!("this chord has more than {MAX_CHORD} notes");
                return span.fail(message, "leave some out");
            }
            pitches.push(match (pitch(name), place_in_chord(name)) {
                (Some(pitch), _) => pitch,
                (None, Some((index, octaves))) => chord_note(chord, index, octaves, span)?,
                (None, None) => return span.fail(
                    format!("`{word}` is not a note"),
                    "write `a2`, `f#3` or `bb4` (octaves run from 0 to 8), `x` for a hit, `.` or `-`",
                ),
            });
        }
        Ok(Self { pitches, is_soft: soft.is_some(), is_by_chance: by_chance.is_some() })
    }
}

/// Reads `3` or `1^`, as an index and the octaves by which it is raised.
fn place_in_chord(name: &str) -> Option<(usize, i8)> {
    let (number, marks) = name.split_at_checked(1)?;
    let octaves = ["__", "_", "", "^", "^^"].iter().position(|&known| known == marks)? as i8 - 2;
    Some((number.parse::<usize>().ok()?.checked_sub(1)?, octaves))
}

fn chord_note(
    chord: Option<&[PatternNote]>,
    index: usize,
    octaves: i8,
    span: Span,
) -> Result<u8, GraphError> {
    let Some(chord) = chord else {
        let help = "name the note, such as `a2`, or give the piece [[sections]]";
        return span.fail("a number is a note of a section's chord, and there is none here", help);
    };
    let Some(note) = chord.get(index) else {
        let message = format!("the chord here has no note {}", index + 1);
        return span.fail(message, "add one to the section's `chords`, or use a lower number");
    };
    match note.pitch.checked_add_signed(12 * octaves).filter(|&pitch| pitch <= HIGHEST_PITCH) {
        Some(pitch) => Ok(pitch),
        None => span.fail("this note is out of range", "move it by fewer octaves"),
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
