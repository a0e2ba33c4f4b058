use std::ops::{Range, RangeInclusive};

use crate::{ContentKind, FieldValue, SourceFile, TableReader, toml_tables};

/// What the `volume` of a sound or a piece may be.
pub(crate) const SOUND_VOLUMES: RangeInclusive<f32> = 0.0..=4.0;
/// What its `pitch` may be, in semitones.
pub const SOUND_PITCHES: RangeInclusive<f32> = -12.0..=12.0;

toml_tables! {
    #[derive(Clone, Debug)]
    pub struct Sound in ContentKind::Sound {
        /// Each play picks one of these at random.
        pub graphs: Vec<GraphSource> = graph_or_variants().unwrap_or_default(),
        /// The seconds that it lasts.
        pub length_seconds: f32 = number("length", 0.005..=30.0),
        /// The volume setting that it follows. With none, `effects`.
        pub group: MixerGroup = optional("group", MixerGroup::read).unwrap_or(MixerGroup::Effects),
        /// A factor on the graph's output.
        pub volume: f32 = number_or("volume", SOUND_VOLUMES, 1.0),
        /// Shifts it as a tape's speed would, so higher is also shorter.
        pub pitch_semitones: f32 = number_or("pitch", SOUND_PITCHES, 0.0),
        /// The share of it that goes to the mixer's reverb.
        pub reverb: f32 = number_or("reverb", 0.0..=1.0, 0.0),
        /// How far the music dips while it plays.
        pub duck_db: f32 = number_or("duck", 0.0..=40.0, 0.0),
        /// When voices run short, the lower gives way.
        pub priority: u8 = whole_or("priority", 0..=10, 5),
        /// It goes on for as long as the game holds it. An event holds it for its `length`.
        pub is_loop: bool = flag_or("loop", false),
        /// The seconds in which a loop fades once it is let go.
        pub release_seconds: f32 = number_or("release", 0.005..=10.0, 0.1),
        /// A formula, from 0 to 1. With one, the sound plays in every room while that is over 0.
        pub level: Option<GraphSource> = optional("level", GraphSource::read),
        /// While music plays, it waits for the next multiple of this many beats.
        pub on_beat: Option<f32> = optional_number("on_beat", 0.25..=4.0),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MixerGroup {
    Effects,
    Music,
    Interface,
}

impl MixerGroup {
    pub const ALL: [Self; 3] = [Self::Effects, Self::Music, Self::Interface];

    fn read(value: FieldValue<'_>) -> Option<Self> {
        value.choice(&Self::ALL.map(|group| (group.name(), group)))
    }

    /// As a file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Effects => "effects",
            Self::Music => "music",
            Self::Interface => "interface",
        }
    }
}

/// A graph in fundsp's notation, or other text that the audio crate parses.
#[derive(Clone, Debug)]
pub struct GraphSource {
    pub text: String,
    /// The TOML string in its file, quotes included.
    pub span: Range<usize>,
}

impl GraphSource {
    pub(super) fn read(value: FieldValue<'_>) -> Option<Self> {
        Some(Self { text: value.text()?.to_owned(), span: value.span() })
    }

    /// Where the bytes `part` of [`GraphSource::text`] are written in `file`, or in a base of it.
    pub fn locate(&self, part: Range<usize>, file: &SourceFile) -> Range<usize> {
        let (owner, span) = file.locate(self.span.clone());
        let quoted = owner.text.get(span).unwrap_or_default();
        let offset = |index| self.file_offset(index, quoted).unwrap_or(self.span.start);
        offset(part.start)..offset(part.end)
    }

    /// Walks the text and its spelling side by side, since quotes and escapes set them apart.
    fn file_offset(&self, index: usize, quoted: &str) -> Option<usize> {
        let has_escapes = quoted.starts_with('"');
        let mut rest = match quoted.strip_prefix("'''").or(quoted.strip_prefix(r#"""""#)) {
            Some(body) => body.strip_prefix('\n').unwrap_or(body),
            None => quoted.get(1..)?,
        };
        let mut passed = self.text.get(..index)?.chars();
        loop {
            let escape = if has_escapes { rest.strip_prefix('\\') } else { None };
            if let Some(line_break) = escape.filter(|after| after.starts_with(char::is_whitespace))
            {
                rest = line_break.trim_start();
                continue;
            }
            let Some(character) = passed.next() else { return Some(self.span.end - rest.len()) };
            rest = rest.get(escape.map_or(character.len_utf8(), escape_length)..)?;
        }
    }
}

/// The length of a TOML escape, from what follows its backslash.
fn escape_length(after_backslash: &str) -> usize {
    match after_backslash.chars().next() {
        Some('x') => r"\xHH".len(),
        Some('u') => r"\uHHHH".len(),
        Some('U') => r"\UHHHHHHHH".len(),
        _ => r"\n".len(),
    }
}

impl TableReader<'_> {
    /// A sound has either one `graph` or several `variants`.
    fn graph_or_variants(&mut self) -> Option<Vec<GraphSource>> {
        if self.either("graph", "variants") == "variants" {
            self.about("Several graphs, of which each play picks one at random.")
                .required("variants", |list| list.list(1..=16, GraphSource::read))
        } else {
            self.about("The sound, as a graph of nodes.")
                .required("graph", GraphSource::read)
                .map(|graph| vec![graph])
        }
    }
}
