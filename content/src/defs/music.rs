use crate::{
    ContentKind, FieldValue, GraphSource, SOUND_PITCHES, SOUND_VOLUMES, TableReader, composed,
    toml_tables,
};

const MAX_NAME_CHARS: usize = 24;

toml_tables! {
    /// A piece of music, in bars of four beats.
    #[derive(Clone, Debug)]
    pub struct MusicPiece in ContentKind::Music {
        pub name: String = name(),
        /// Where it plays: in menus, in matches, or only in a mode that names it.
        pub role: MusicRole =
            optional("role", |role| role.choice(ROLES)).unwrap_or(MusicRole::Match),
        /// Beats a minute.
        pub bpm: f32 = number("bpm", 40.0..=220.0),
        /// It starts over after this many bars. A piece that has sections leaves this out.
        pub bars: u16 = whole_or("bars", 1..=256, 32),
        /// How late every second sixteenth comes, as a share of a sixteenth.
        pub swing: f32 = number_or("swing", 0.0..=0.5, 0.0),
        /// A factor on every layer.
        pub volume: f32 = number_or("volume", SOUND_VOLUMES, 1.0),
        /// Semitones added to every note. The tempo stays.
        pub pitch_semitones: f32 = number_or("pitch", SOUND_PITCHES, 0.0),
        /// Its stretches, such as a verse, in the order in which they play.
        pub sections: Vec<MusicSection> = flattened(read_sections),
        /// Its instruments, and what each plays.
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

/// A stretch of a piece, such as a verse.
#[derive(Clone, Debug)]
pub struct MusicSection {
    /// Sections of one name get the same notes from each layer.
    pub name: String,
    /// Its harmony, written as notes are. It lasts for as many bars as this has.
    pub chords: GraphSource,
}

/// What a layer plays in some sections, in place of its usual notes.
#[derive(Clone, Debug)]
pub struct SectionNotes {
    pub sections: Vec<String>,
    pub notes: GraphSource,
}

/// One instrument, and what it plays.
#[derive(Clone, Debug)]
pub struct MusicLayer {
    /// What the studio calls it.
    pub name: Option<String>,
    /// The sound of one note.
    pub graph: GraphSource,
    pub notes: GraphSource,
    pub section_notes: Vec<SectionNotes>,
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

fn read_sections(piece: &mut TableReader<'_>) -> Vec<MusicSection> {
    if piece.has("sections") && piece.has("bars") {
        let message = "a piece that has sections is as long as their chords";
        piece.report(piece.span_of("bars"), message, "remove `bars`");
    }
    piece.optional_list("sections", 1..=64, |value| {
        value.table(|section| {
            let name = section
                .about("One word, by which a layer's `in` names it.")
                .required("name", read_section_name);
            let chords = section
                .about("Its harmony, written as notes are. It lasts for as many bars.")
                .required("chords", GraphSource::read);
            Some(MusicSection { name: name?, chords: chords? })
        })
    })
}

fn read_section_name(value: FieldValue<'_>) -> Option<String> {
    let name = value.line(MAX_NAME_CHARS)?;
    if name.contains(char::is_whitespace) {
        return value.reject("a section's name is one word", "write it like \"verse-2\"");
    }
    Some(name)
}

/// Each key is the names of one or more sections.
fn read_section_notes(table: &mut TableReader<'_>) -> Vec<SectionNotes> {
    table.each(|names, notes| {
        let sections = names.split_whitespace().map(composed).collect();
        Some(SectionNotes { sections, notes: GraphSource::read(notes)? })
    })
}

fn read_layer(value: FieldValue<'_>) -> Option<MusicLayer> {
    value.table(|layer| {
        let name = layer
            .about("What the studio calls it.")
            .optional("name", |name| name.line(MAX_NAME_CHARS));
        let graph = layer.about("The sound of one note.").required("graph", GraphSource::read);
        let notes =
            layer.about("What it plays, over and over.").required("notes", GraphSource::read);
        let section_notes = layer
            .about("What it plays instead in the sections that each key names.")
            .optional_section("in", read_section_notes)
            .unwrap_or_default();
        let level = layer
            .about("A formula for how much of it is heard, from 0 to 1.")
            .optional("level", GraphSource::read);
        let enters_beats = layer.about("Its level is worked out every this many beats.").whole_or(
            "enters",
            1..=64,
            4,
        );
        let release_seconds = layer
            .about("Seconds that a note may ring past its written length.")
            .number_or("release", 0.0..=4.0, 0.1);
        let volume = layer.about("A factor on its notes.").number_or("volume", SOUND_VOLUMES, 1.0);
        let pan = layer.about("From -1, on the left, to 1.").number_or("pan", -1.0..=1.0, 0.0);
        let reverb = layer.about("The share of it that goes to the mixer's reverb.").number_or(
            "reverb",
            0.0..=1.0,
            0.0,
        );
        let (graph, notes) = graph.zip(notes)?;
        Some(MusicLayer {
            name,
            graph,
            notes,
            section_notes,
            level,
            enters_beats,
            release_seconds,
            volume,
            pan,
            reverb,
        })
    })
}
