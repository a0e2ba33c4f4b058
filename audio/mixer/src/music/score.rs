//! A piece with its text parsed, and the notes that it has at any moment.

use std::ops::Range;

use bankshot_content::{CatalogEntry, GraphSource, MusicLayer, MusicPiece, Problem};

use super::beat::BeatGrid;
use super::notation::{NotePattern, PatternNote, TICKS_IN_A_BAR};
use super::sections::Sections;
use crate::graph::{Graph, Randomness, Variable, Variables};
use crate::problems::locate;
use crate::{Release, SAMPLE_RATE_HZ, SynthSpec};

const TICKS_IN_A_BEAT: u64 = TICKS_IN_A_BAR / 4;
const TICKS_IN_A_SIXTEENTH: u64 = TICKS_IN_A_BAR / 16;
const SOFT_GAIN: f32 = 0.5;

/// One note, ready for the mixer.
#[derive(Debug, Clone, Copy)]
pub struct ScheduledNote<'a> {
    /// When it starts, on the mixer's clock.
    pub frame: u64,
    /// Its layer's place in the file.
    pub layer: usize,
    pub spec: SynthSpec<'a>,
    pub gain: f32,
    pub pan: f32,
    pub reverb: f32,
}

pub(crate) struct ScoreLayer {
    pub layer: MusicLayer,
    pub pattern: NotePattern,
    pub formula: Option<Graph>,
    /// What the formula came to on the last beat on which the layer may enter.
    level: Option<f32>,
}

pub struct ParsedPiece {
    pub(crate) parts: Vec<ScoreLayer>,
    bars: u64,
    beat_s: f64,
    swing: f64,
    volume: f32,
    transposition: f32,
    /// The frame of tick 0. Every note's frame is worked out from it afresh, so no error adds up.
    origin: f64,
}

impl ParsedPiece {
    /// The piece, with its first beat on `frame`.
    pub fn new(piece: &CatalogEntry<MusicPiece>, frame: u64) -> Result<Self, Problem> {
        let sections = Sections::parse(piece)?;
        let part = |layer: &MusicLayer| {
            let pattern = sections.notes_of(layer)?;
            let parse = |level: &GraphSource| {
                Graph::parse(&level.text).map_err(|error| locate(&piece.file, level, error))
            };
            let formula = layer.level.as_ref().map(parse).transpose()?;
            Ok(ScoreLayer { layer: layer.clone(), pattern, formula, level: None })
        };
        Ok(Self {
            parts: piece.layers.iter().map(part).collect::<Result<_, _>>()?,
            bars: sections.bars,
            beat_s: 60.0 / f64::from(piece.bpm),
            swing: piece.swing.into(),
            volume: piece.volume,
            transposition: piece.pitch_semitones,
            origin: frame as f64,
        })
    }

    /// How long it takes to play through once.
    pub fn seconds(&self) -> f32 {
        (self.bars as f64 * 4.0 * self.beat_s) as f32
    }

    /// The same, to the nearest frame.
    pub fn frames(&self) -> u64 {
        ((self.bars * TICKS_IN_A_BAR) as f64 * self.frames_in_a_tick()).round() as u64
    }

    pub(super) fn beat_grid(&self) -> BeatGrid {
        let frames_in_a_beat = self.beat_s * f64::from(SAMPLE_RATE_HZ);
        BeatGrid { first_frame: self.origin, frames_in_a_beat }
    }

    /// Puts it where `other` is at `frame`, whatever their tempos.
    pub(super) fn take_over_from(&mut self, other: &Self, frame: u64) {
        self.origin = frame as f64 - other.tick_at(frame) * self.frames_in_a_tick();
    }

    /// Calls `play` for each note that starts within `frames`.
    pub fn play(
        &mut self,
        frames: Range<u64>,
        mood: Variables,
        mut play: impl FnMut(ScheduledNote<'_>),
    ) {
        let [first, end] = [frames.start, frames.end].map(|it| self.tick_at(it).ceil() as u64);
        for tick in first..end {
            let frame = (self.origin + self.swung(tick) * self.frames_in_a_tick()).round() as u64;
            // Seeded before the tick wraps, so that chance falls differently each time round.
            let layers_in_luck = fastrand::Rng::with_seed(tick).u64(..);
            let tick = tick % (self.bars * TICKS_IN_A_BAR);
            let mood = mood.with(Variable::Bar, (tick / TICKS_IN_A_BAR) as f32);
            for part in &mut self.parts {
                part.enter_or_leave(tick, mood);
            }
            for (index, part) in self.parts.iter().enumerate() {
                let MusicLayer { volume, pan, reverb, .. } = part.layer;
                let gain = self.volume * volume * part.level.unwrap_or(0.0);
                if gain <= 0.0 {
                    continue;
                }
                for note in part.pattern.at(tick) {
                    if note.is_by_chance && layers_in_luck >> index & 1 == 0 {
                        continue;
                    }
                    let spec = self.spec(part, note, mood);
                    let gain = if note.is_soft { gain * SOFT_GAIN } else { gain };
                    play(ScheduledNote { frame, layer: index, spec, gain, pan, reverb });
                }
            }
        }
    }

    pub(crate) fn spec<'a>(
        &self,
        part: &'a ScoreLayer,
        note: &PatternNote,
        mood: Variables,
    ) -> SynthSpec<'a> {
        let gate_s = (note.ticks as f64 * self.beat_s / TICKS_IN_A_BEAT as f64) as f32;
        let variables = (mood.with(Variable::Gate, gate_s))
            .with(Variable::Note, f32::from(note.pitch) + self.transposition)
            .with(Variable::Beat, self.beat_s as f32);
        let length_s = gate_s + part.layer.release_seconds;
        let release = Release { seconds: part.layer.release_seconds, fades: false };
        SynthSpec { graph: &part.layer.graph.text, variables, length_s, release, speed: 1.0 }
    }

    /// When `tick` is played. Each eighth's middle comes late, and its ends stay where they are.
    fn swung(&self, tick: u64) -> f64 {
        let from_middle = (tick % (2 * TICKS_IN_A_SIXTEENTH)).abs_diff(TICKS_IN_A_SIXTEENTH);
        tick as f64 + self.swing * (TICKS_IN_A_SIXTEENTH - from_middle) as f64
    }

    fn frames_in_a_tick(&self) -> f64 {
        self.beat_s * f64::from(SAMPLE_RATE_HZ) / TICKS_IN_A_BEAT as f64
    }

    fn tick_at(&self, frame: u64) -> f64 {
        (frame as f64 - self.origin) / self.frames_in_a_tick()
    }
}

impl ScoreLayer {
    fn enter_or_leave(&mut self, tick: u64, mood: Variables) {
        let period = u64::from(self.layer.enters_beats) * TICKS_IN_A_BEAT;
        if self.level.is_none() || tick.is_multiple_of(period) {
            let work_out = |formula: &Graph| formula.number(mood, Randomness::seeded(tick));
            let level = self.formula.as_ref().map_or(Ok(1.0), work_out);
            self.level = Some(level.map_or(0.0, |level| level.clamp(0.0, 1.0)));
        }
    }
}
