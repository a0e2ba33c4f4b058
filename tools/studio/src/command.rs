//! `bankshot sound`: the commands for people who design sounds and music.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use bankshot_audio::{
    Clip,
    clip::{ClipOptions, ClipSource, MAX_SECONDS},
    graph::Variable,
};
use bankshot_console::{UsageError, output};
use bankshot_content::{Content, Kind, Problems, assemble, read_file};
use bankshot_setup::{AppSetup, is_path};
use bankshot_storage::files;
use clap::{Args, Subcommand};

use crate::{ClipMeasurements, SoundList, find, plot, wav};

#[derive(Debug, Subcommand)]
pub enum SoundCommand {
    /// List every sound and piece of music
    List,
    /// Play one
    Play(SoundArgs),
    /// Write one to a WAV file
    Render(OutputArgs),
    /// Draw one's waveform and spectrogram to a PNG file, with its peak and loudness
    Plot(OutputArgs),
    /// Open a window that plays and plots them as you edit their files
    Studio {
        /// The one to start on
        id: Option<String>,
    },
}

#[derive(Debug, Args)]
pub struct SoundArgs {
    /// A sound or a piece of music
    #[arg(value_name = "ID-OR-FILE")]
    sound: String,
    /// Give a variable a value; may be repeated [default: 0, or for music rising from 0]
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(Variable, f32)>,
    /// Fixes the random numbers and the variant [default: random to play, otherwise 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How much of a piece of music [default: once through]
    #[arg(long, value_parser = seconds)]
    seconds: Option<f32>,
}

#[derive(Debug, Args)]
pub struct OutputArgs {
    #[command(flatten)]
    sound: SoundArgs,
    /// The file to write [default: ID.wav or ID.png]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(setup: AppSetup, command: SoundCommand) -> Result<()> {
    match command {
        SoundCommand::List => {
            let list = SoundList::of(&setup.load()?.content);
            match setup.output.is_json {
                true => list.0.iter().for_each(output::print_json),
                false => output::print(list),
            }
            Ok(())
        }
        SoundCommand::Play(args) => {
            let (content, subject) = args.find(&setup)?;
            speakers::play(&content, subject, &args.performance(fastrand::u64(..)))
        }
        SoundCommand::Render(args) => args.write(&setup, "wav", |clip, _| Ok(wav(clip)?)),
        SoundCommand::Plot(args) => args.write(&setup, "png", |clip, it| Ok(plot(clip, it)?)),
        SoundCommand::Studio { id } => speakers::studio(setup, id.as_deref()),
    }
}

impl SoundArgs {
    fn find(&self, setup: &AppSetup) -> Result<(Arc<Content>, ClipSource)> {
        if !is_path(&self.sound) {
            let content = setup.load()?.content;
            let subject = find(&content, &self.sound, None).map_err(UsageError::from)?;
            return Ok((content, subject));
        }
        let path = Path::new(&self.sound);
        let kind = read_file(path, None).ok().map(|file| file.kind).filter(|&it| it == Kind::Music);
        let file = read_file(path, kind.or(Some(Kind::Sound))).map_err(|it| Problems(vec![it]))?;
        let (content, problems) = assemble([&file], setup.loader.checks);
        if !problems.is_empty() {
            return Err(Problems::sorted(problems).into());
        }
        let subject = find(&content, &file.id, Some(file.kind))?;
        Ok((Arc::new(content), subject))
    }

    fn performance(&self, usual_seed: u64) -> ClipOptions {
        let seed = self.seed.unwrap_or(usual_seed);
        ClipOptions { values: self.set.clone(), seed, seconds: self.seconds }
    }
}

impl OutputArgs {
    fn write(
        self,
        setup: &AppSetup,
        extension: &str,
        encode: impl Fn(&Clip, &ClipMeasurements) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let (content, subject) = self.sound.find(setup)?;
        let path =
            self.output.unwrap_or(format!("{}.{extension}", subject.file(&content).id).into());
        if let Some(given) = path.extension().filter(|it| !it.eq_ignore_ascii_case(extension)) {
            let fault = match given.eq_ignore_ascii_case("toml") {
                true => "is a content file's name",
                false => "names another format",
            };
            return Err(UsageError::from(format!("{} {fault}: use .{extension}", path.display())));
        }
        let clip = Clip::render(&content, subject, &self.sound.performance(1))?;
        let measurements = ClipMeasurements::of(&content, subject, &clip);
        files::save(&path, &encode(&clip, &measurements)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        if measurements.true_peak_db > 0.0 {
            output::note(
                "warning: it peaks over full scale, and so is clipped; lower its `volume`",
            );
        }
        setup.output.result(&measurements);
        output::note(format_args!("Wrote {}", path.display()));
        Ok(())
    }
}

fn assignment(text: &str) -> Result<(Variable, f32), String> {
    let (name, value) = text.split_once('=').ok_or("write it like bounces=3")?;
    let variable = name.trim().parse::<Variable>().map_err(|error| error.to_string())?;
    let value = value.trim().parse().ok().filter(|value| (0.0..=variable.max()).contains(value));
    Ok((variable, value.ok_or(format!("`{}` runs from 0 to {}", variable.name(), variable.max()))?))
}

fn seconds(text: &str) -> Result<f32, String> {
    let seconds = text.trim().parse().ok().filter(|it| (0.1..=MAX_SECONDS).contains(it));
    seconds.ok_or(format!("use 0.1 to {MAX_SECONDS}"))
}

#[cfg(feature = "screen")]
mod speakers {
    use std::{thread, time::Duration};

    use anyhow::ensure;
    use bankshot_audio::{
        SAMPLE_RATE_HZ, Speaker,
        cue::Cue,
        mixer::Volumes,
        music::{MusicCue, Sequencer},
    };

    use super::*;
    pub(super) use crate::screen::run as studio;

    /// For the reverb to fade, and the device to play what it holds.
    const TAIL_SECONDS: f32 = 1.0;

    pub(super) fn play(
        content: &Arc<Content>,
        subject: ClipSource,
        how: &ClipOptions,
    ) -> Result<()> {
        let speaker = Speaker::open(&Volumes::default(), how.seed);
        let (mut speaker, mut sequencer) =
            (speaker.context("cannot play sound")?, Sequencer::default());
        let mut length = subject.seconds(content);
        match subject {
            ClipSource::Sound(sound) => {
                speaker.mixer.play(content, Cue { variables: how.variables(), ..Cue::new(sound) });
            }
            ClipSource::Piece(_) => length = how.seconds.unwrap_or(length),
        }
        loop {
            let time = speaker.mixer.frames_mixed() as f32 / SAMPLE_RATE_HZ as f32;
            if time > length + TAIL_SECONDS {
                return Ok(());
            }
            ensure!(speaker.is_connected(), "the sound device has gone");
            if let ClipSource::Piece(piece) = subject {
                let cue =
                    MusicCue { content: content.clone(), piece, mood: how.mood(time / length) };
                sequencer.play((time < length).then_some(&cue), &mut speaker.mixer);
            }
            thread::sleep(Duration::from_millis(40));
        }
    }
}

#[cfg(not(feature = "screen"))]
mod speakers {
    use super::*;

    const SILENT: &str = "this is the server build, which has no sound: use `render` or `plot`";

    pub(super) fn play(_: &Arc<Content>, _: ClipSource, _: &ClipOptions) -> Result<()> {
        Err(UsageError::from(SILENT))
    }

    pub(super) fn studio(_: AppSetup, _: Option<&str>) -> Result<()> {
        Err(UsageError::from(SILENT))
    }
}
