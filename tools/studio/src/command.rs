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
use bankshot_content::{
    Content, ContentKind, Problems, SourceFile, assemble, pack_around, read_file, read_folder,
};
use bankshot_setup::{AppSetup, is_path};
use bankshot_storage::files;
use clap::{Args, Subcommand};

use crate::{
    ClipMeasurements, Preset, SoundList, SoundListEntry, find, plot,
    preset::{name_problem, save, save_path},
    wav,
};

/// Below the least that 16 bits can hold.
const SILENCE_DB: f32 = -96.0;

#[derive(Debug, Subcommand)]
pub enum SoundCommand {
    /// List every sound and piece of music
    List,
    /// Start a sound from a preset, in the last --content pack or else among your packs
    New {
        kind: Preset,
        /// Its name. That of a shipped sound replaces it
        id: String,
    },
    /// Play one
    Play(SoundArgs),
    /// Write one to a WAV file
    Render {
        #[command(flatten)]
        args: OutputArgs,
        /// Make a piece of music a seamless loop: once through, with no fade, and with its
        /// variables at their highest unless set
        #[arg(long = "loop", conflicts_with = "seconds")]
        is_loop: bool,
    },
    /// Draw one's waveform and spectrogram to a PNG file, with its peak and loudness
    Plot(OutputArgs),
    /// Open a window in which to design them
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
            if !setup.output.is_json {
                output::print(list);
                return Ok(());
            }
            for entry in &list.0 {
                output::print_json(entry);
            }
            Ok(())
        }
        SoundCommand::New { kind, id } => create(&setup, &kind.file(&id)),
        #[cfg(feature = "window")]
        SoundCommand::Play(args) => {
            let (content, subject) = args.find(&setup)?;
            crate::play::play(&content, subject, &args.clip_options(fastrand::u64(..)))
        }
        SoundCommand::Render { args, is_loop } => {
            let render = if is_loop { render_loop } else { render };
            args.write(&setup, "wav", render, |clip, _| Ok(wav(clip)?))
        }
        SoundCommand::Plot(args) => {
            args.write(&setup, "png", render, |clip, it| Ok(plot(clip, it)?))
        }
        #[cfg(feature = "window")]
        SoundCommand::Studio { id } => crate::window::run(setup, id.as_deref()),
        #[cfg(not(feature = "window"))]
        SoundCommand::Play(_) | SoundCommand::Studio { .. } => Err(UsageError::from(
            "this is the server build, which has no sound: use `render` or `plot`",
        )),
    }
}

fn create(setup: &AppSetup, file: &SourceFile) -> Result<()> {
    if let Some(why) = name_problem(file) {
        return Err(UsageError::from(format!("{:?} cannot be a sound's name: {why}", file.id)));
    }
    let path = save_path(&setup.loader, file)
        .context("there is no home folder: name a pack with --content")?;
    let (own_files, _) = setup.loader.read();
    let twin = own_files.into_iter().find(|it| (it.kind, &it.id) == (file.kind, &file.id));
    if let Some(taken) =
        twin.map(|it| it.label()).or(files::exists(&path).then(|| path.display().to_string()))
    {
        return Err(UsageError::from(format!("{taken} exists already: choose another name")));
    }
    save(&path, &file.text).with_context(|| format!("cannot write {}", path.display()))?;
    if setup.output.is_json {
        let (content, _) = assemble([file], &[]);
        let entry = SoundListEntry::of(&content, find(&content, &file.id, Some(file.kind))?);
        output::print_json(&SoundListEntry { file: Some(path.display().to_string()), ..entry });
    }
    output::note(format_args!("Wrote {}", path.display()));
    Ok(())
}

impl SoundArgs {
    fn find(&self, setup: &AppSetup) -> Result<(Arc<Content>, ClipSource)> {
        if !is_path(&self.sound) {
            let content = setup.load()?.content;
            let subject = find(&content, &self.sound, None).map_err(UsageError::from)?;
            return Ok((content, subject));
        }
        let path = Path::new(&self.sound);
        let kind =
            read_file(path, None).ok().map(|file| file.kind).filter(|&it| it == ContentKind::Music);
        let file =
            read_file(path, kind.or(Some(ContentKind::Sound))).map_err(|it| Problems(vec![it]))?;
        // It may start from another file of its pack, whose other mistakes are not what was asked about.
        let neighbors = pack_around(path).map(|pack| read_folder(&pack).0).unwrap_or_default();
        let (content, mut problems) =
            assemble(neighbors.iter().chain([&file]), setup.loader.checks);
        let bases = find(&content, &file.id, Some(file.kind)).map(|it| &it.file(&content).bases);
        let used: Vec<_> =
            bases.into_iter().flatten().chain([&file]).map(SourceFile::label).collect();
        problems.retain(|problem| used.contains(&problem.file));
        if !problems.is_empty() {
            return Err(Problems::sorted(problems).into());
        }
        let subject = find(&content, &file.id, Some(file.kind))?;
        Ok((Arc::new(content), subject))
    }

    fn clip_options(&self, usual_seed: u64) -> ClipOptions {
        let seed = self.seed.unwrap_or(usual_seed);
        ClipOptions { values: self.set.clone(), seed, seconds: self.seconds }
    }
}

impl OutputArgs {
    fn write(
        self,
        setup: &AppSetup,
        extension: &str,
        render: impl Fn(&Arc<Content>, ClipSource, &ClipOptions) -> Result<Clip>,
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
        let clip = render(&content, subject, &self.sound.clip_options(1))?;
        let measurements = ClipMeasurements::of(&content, subject, &clip);
        files::save(&path, &encode(&clip, &measurements)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        if measurements.true_peak_db > 0.0 {
            output::note(
                "warning: it peaks over full scale, and so is clipped; lower its `volume`",
            );
        }
        if measurements.true_peak_db < SILENCE_DB {
            output::warn(
                "it is silent. `adsr_live` needs a gate that starts at 0, such as `var(held)`, and a \
                 limiter delays a sound by its attack",
            );
        }
        setup.output.result(&measurements);
        output::note(format_args!("Wrote {}", path.display()));
        Ok(())
    }
}

fn render(content: &Arc<Content>, subject: ClipSource, options: &ClipOptions) -> Result<Clip> {
    Ok(Clip::render(content, subject, options)?)
}

fn render_loop(content: &Arc<Content>, subject: ClipSource, options: &ClipOptions) -> Result<Clip> {
    let ClipSource::Piece(piece) = subject else {
        let id = &subject.file(content).id;
        return Err(UsageError::from(format!("--loop is for music, and `{id}` is a sound")));
    };
    Ok(Clip::render_loop(&content.music[piece], options)?)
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
