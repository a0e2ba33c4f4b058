use crate::{ContentKind, FieldValue, GraphSource, SOUND_PITCHES, SOUND_VOLUMES, toml_tables};

toml_tables! {
    /// A piece of music, in bars of four beats.
    #[derive(Clone, Debug)]
    pub struct MusicPiece in ContentKind::Music {
        pub name: String = name(),
        pub role: MusicRole =
            optional("role", |role| role.choice(ROLES)).unwrap_or(MusicRole::Match),
        pub bpm: f32 = number("bpm", 40.0..=220.0),
        /// It starts over after this many.
        pub bars: u16 = whole_or("bars", 1..=256, 32),
        pub volume: f32 = number_or("volume", SOUND_VOLUMES, 1.0),
        /// Transposes every note, and leaves the tempo.
        pub pitch_semitones: f32 = number_or("pitch", SOUND_PITCHES, 0.0),
        pub layers: Vec<MusicLayer> =
            required("layers", |list| list.list(1..=24, read_layer)).unwrap_or_default(),
    }
}

/// Where a piece plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MusicRole {
    /// In the menus, the lobby and the results.
    Menu,
    /// In matches, by turns or by the player's choice.
    Match,
    /// Only in a mode that names it.
    Mode,
}

const ROLES: &[(&str, MusicRole)] =
    &[("menu", MusicRole::Menu), ("match", MusicRole::Match), ("mode", MusicRole::Mode)];

/// One instrument, and what it plays.
#[derive(Clone, Debug)]
pub struct MusicLayer {
    /// The sound of one note.
    pub graph: GraphSource,
    pub notes: GraphSource,
    /// A formula for how much of it is heard, from 0 to 1. With none it always plays.
    pub level: Option<GraphSource>,
    /// Its level changes only on multiples of this many beats.
    pub enters_beats: u16,
    /// How long a note may ring past its written length.
    pub release_seconds: f32,
    pub volume: f32,
    pub pan: f32,
    /// The share of it that goes to the mixer's reverb.
    pub reverb: f32,
}

fn read_layer(value: FieldValue<'_>) -> Option<MusicLayer> {
    value.table(|layer| {
        let graph = layer.required("graph", GraphSource::read);
        let notes = layer.required("notes", GraphSource::read);
        let level = layer.optional("level", GraphSource::read);
        let enters_beats = layer.whole_or("enters", 1..=64, 4);
        let release_seconds = layer.number_or("release", 0.0..=4.0, 0.1);
        let volume = layer.number_or("volume", SOUND_VOLUMES, 1.0);
        let pan = layer.number_or("pan", -1.0..=1.0, 0.0);
        let reverb = layer.number_or("reverb", 0.0..=1.0, 0.0);
        let (graph, notes) = graph.zip(notes)?;
        Some(MusicLayer { graph, notes, level, enters_beats, release_seconds, volume, pan, reverb })
    })
}
