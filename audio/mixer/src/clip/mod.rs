//! Sounds and music rendered with no device, to be measured, drawn or saved.

mod levels;
mod looping;
mod pictures;

use std::{io, sync::Arc};

use bankshot_content::{
    Content, GraphSource, Id, MixerGroup, MusicPiece, Problem, Sound, SourceFile,
};

pub use levels::{ClipLevels, TOLERANCE_LU, group_level_lufs};
pub use pictures::Spectrogram;

use crate::graph::{Graph, Randomness, Variable, Variables};
use crate::mixer::{Mixer, Volumes};
use crate::music::{MusicCue, ParsedPiece, Sequencer};
use crate::problems::{check_stable, locate};
use crate::{SAMPLE_RATE_HZ, StereoFrame, Synth, SynthSpec, frames, on_own_thread};

/// The most of a piece that is rendered.
pub const MAX_SECONDS: f32 = 600.0;
/// What a piece's last notes get to fade in, within its length.
const ENDING_S: f32 = 1.0;

/// Something that can be heard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClipSource {
    Sound(Id<Sound>),
    Piece(Id<MusicPiece>),
}

impl ClipSource {
    /// Every sound and piece, by group and then by id.
    pub fn all(content: &Content) -> Vec<Self> {
        let sounds = content.sounds.ids().map(Self::Sound);
        let mut all: Vec<_> = sounds.chain(content.music.ids().map(Self::Piece)).collect();
        all.sort_by_key(|subject| subject.group(content) as u8);
        all
    }

    pub fn file(self, content: &Content) -> &SourceFile {
        match self {
            Self::Sound(id) => &content.sounds[id].file,
            Self::Piece(id) => &content.music[id].file,
        }
    }

    pub fn group(self, content: &Content) -> MixerGroup {
        match self {
            Self::Sound(id) => content.sounds[id].group,
            Self::Piece(_) => MixerGroup::Music,
        }
    }

    /// A piece's length is once through.
    pub fn seconds(self, content: &Content) -> f32 {
        match self {
            Self::Sound(id) => {
                SynthSpec::of_sound(&content.sounds[id], "", Variables::default()).length_s
            }
            Self::Piece(id) => {
                ParsedPiece::new(&content.music[id], 0).map_or(0.0, |it| it.seconds())
            }
        }
    }

    /// A sound's variants, or a piece's instruments.
    pub fn graphs(self, content: &Content) -> Vec<&GraphSource> {
        match self {
            Self::Sound(id) => content.sounds[id].graphs.iter().collect(),
            Self::Piece(id) => content.music[id].layers.iter().map(|layer| &layer.graph).collect(),
        }
    }

    /// The variables that change it, less those that it sets for itself.
    pub fn variables(self, content: &Content) -> Vec<Variable> {
        let mut graphs = self.graphs(content);
        if let Self::Piece(id) = self {
            graphs.extend(content.music[id].layers.iter().filter_map(|layer| layer.level.as_ref()));
        }
        let named: Vec<_> = (graphs.into_iter().filter_map(|graph| Graph::parse(&graph.text).ok()))
            .flat_map(|graph| graph.uses().variables())
            .collect();
        let own = [Variable::Bar, Variable::Note, Variable::Gate, Variable::Beat];
        let is_free = |it: &Variable| {
            *it != Variable::Held && (matches!(self, Self::Sound(_)) || !own.contains(it))
        };
        Variable::ALL.into_iter().filter(|it| named.contains(it) && is_free(it)).collect()
    }
}

/// How to play a [`ClipSource`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ClipOptions {
    /// A sound's other variables are 0. A piece's rise from 0 to their highest as it goes, so
    /// that every layer is heard.
    pub values: Vec<(Variable, f32)>,
    /// Decides chance, and which variant plays.
    pub seed: u64,
    /// How much of a piece, in place of once through.
    pub seconds: Option<f32>,
}

impl ClipOptions {
    pub fn variables(&self) -> Variables {
        self.over(Variables::default())
    }

    /// For a piece, when `progress` of it has gone by.
    pub fn mood(&self, progress: f32) -> Variables {
        let rising = [Variable::Action, Variable::Clock, Variable::Tension, Variable::Shade];
        let rise = |mood: Variables, it: Variable| mood.with_rounded(it, it.max() * progress);
        let far_from_the_end = Variables::default().with(Variable::Seconds, f32::MAX);
        self.over(rising.into_iter().fold(far_from_the_end, rise))
    }

    fn over(&self, variables: Variables) -> Variables {
        self.values.iter().fold(variables, |all, &(variable, value)| all.with(variable, value))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ClipError {
    #[error(transparent)]
    Broken(#[from] Problem),
    #[error("cannot start a thread to render on: {0}")]
    NoThread(#[from] io::Error),
    #[error("the piece lasts {seconds:.0} s, and a loop has at most {MAX_SECONDS}: use fewer bars")]
    TooLongToLoop { seconds: f32 },
}

/// Stereo samples at [`SAMPLE_RATE_HZ`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Clip(pub Vec<StereoFrame>);

impl Clip {
    /// A sound as designed, or a piece as the mixer plays it.
    pub fn render(
        content: &Arc<Content>,
        subject: ClipSource,
        options: &ClipOptions,
    ) -> Result<Self, ClipError> {
        Ok(on_own_thread(|| match subject {
            ClipSource::Sound(id) => render_sound(content, id, options),
            ClipSource::Piece(id) => render_piece(content, id, options),
        })??)
    }

    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / SAMPLE_RATE_HZ as f32
    }
}

fn render_sound(content: &Content, id: Id<Sound>, options: &ClipOptions) -> Result<Clip, Problem> {
    let sound = &content.sounds[id];
    let mut rng = fastrand::Rng::with_seed(options.seed);
    let Some(graph) = rng.choice(&sound.graphs) else { return Ok(Clip::default()) };
    let synth = Synth::new(sound, &graph.text, options.variables(), Randomness::Random(rng));
    let rendered = synth.map_err(|error| locate(&sound.file, graph, error))?.render();
    check_stable(&rendered, graph).map_err(|error| locate(&sound.file, graph, error))?;
    Ok(Clip(rendered))
}

fn render_piece(
    content: &Arc<Content>,
    piece: Id<MusicPiece>,
    options: &ClipOptions,
) -> Result<Clip, Problem> {
    const BUFFER: usize = 2048;
    let whole_s = ParsedPiece::new(&content.music[piece], 0)?.seconds();
    let length = frames(options.seconds.unwrap_or(whole_s).min(MAX_SECONDS)) as usize;
    let (mut mixer, mut output) = Mixer::new(Volumes::default(), options.seed);
    let mut sequencer = Sequencer::default();
    let mut rendered = Vec::with_capacity(length);
    while rendered.len() < length {
        let mood = options.mood(rendered.len() as f32 / length as f32);
        sequencer.play(Some(&MusicCue { content: Arc::clone(content), piece, mood }), &mut mixer);
        rendered.extend((0..BUFFER.min(length - rendered.len())).map(|_| output.next_frame()));
    }
    let ending = (frames(ENDING_S) as usize).min(length / 4);
    for (left, frame) in rendered.iter_mut().rev().take(ending).enumerate() {
        *frame = frame.map(|sample| sample * left as f32 / ending as f32);
    }
    Ok(Clip(rendered))
}
