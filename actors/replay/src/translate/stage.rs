//! The content and the settings of a match.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use bankshot_client::ConfirmedTick;
use bankshot_content::{
    ContentKind, Id, MAX_CLOCK_SECONDS, MAX_FIRST_TO, Problem, SourceFile, Sources, UnknownId,
};
use bankshot_rules::{Settings, Stage, clean_text};

use crate::{
    ReplayError,
    format::{
        MAX_MAPS,
        records::{File, RoomDetails, TitleRecord},
    },
};

/// A problem may quote the file, which may be a stranger's.
const MAX_PROBLEM_CHARS: usize = 300;

pub(crate) fn write_title(first: &ConfirmedTick, unix_seconds: u64) -> TitleRecord {
    let (mode, map, settings) = (first.stage.mode(), first.stage.map(), first.stage.settings);
    TitleRecord {
        game: env!("CARGO_PKG_VERSION").to_owned(),
        unix_seconds,
        first_tick: first.world.tick,
        viewer: first.viewer.map(|player| player.0),
        mode: mode.id().to_owned(),
        mode_name: mode.name.clone(),
        map: map.id().to_owned(),
        map_name: map.name.clone(),
        weapon: settings.weapon.index(),
        duration_seconds: settings.duration_seconds,
        target: settings.target,
        speed_percent: settings.speed_percent,
        friendly_fire: settings.friendly_fire,
        orb_blocking: settings.orb_blocking,
        power_ups: settings.power_ups,
        weapon_pickups: settings.weapon_pickups,
        kits: settings.kits,
        shrinking: settings.shrinking,
    }
}

/// Leaves out the maps that were not played, unless another file names them.
pub(crate) fn write_content(stage: &Stage) -> Vec<File> {
    let content = &stage.content;
    let named = content
        .modes
        .iter()
        .flat_map(|(_, mode)| [mode.map, mode.lobby.and_then(|it| it.map)])
        .flatten();
    let maps = named.chain(stage.settings.map.file()).chain([content.tuning.defaults.map]);
    let maps: Vec<_> = maps.map(|map| content.maps[map].id()).collect();
    // As a file, it stays the same whatever becomes of the generator.
    let generated = stage.settings.generator_seed().map(|_| &stage.map().file);
    let generated = generated.filter(|file| !maps.contains(&&*file.id));
    // A later round records only its map's own file, so every base is here already.
    let bases = content.maps.iter().flat_map(|(_, map)| &map.file.bases);
    let bases: BTreeSet<_> = bases.map(|base| &base.id).collect();
    let is_needed = |file: &&SourceFile| {
        file.kind != ContentKind::Map || maps.contains(&&*file.id) || bases.contains(&file.id)
    };
    content.sources.layers().filter(is_needed).chain(generated).map(write_file).collect()
}

pub(crate) fn write_file(SourceFile { kind, id, text, .. }: &SourceFile) -> File {
    File { folder: kind.folder().to_owned(), id: id.clone(), text: text.to_string() }
}

/// The content gets the same checks as a host's. It is never written anywhere.
pub(crate) fn read(title: &TitleRecord, files: Vec<File>) -> Result<Stage, ReplayError> {
    let refusal = |cause: String| ReplayError::Content(clean_text(&cause, MAX_PROBLEM_CHARS));
    let sources = read_sources(files).map_err(|problem| refusal(problem.to_string()))?;
    let content: Arc<_> = bankshot_rules::load(sources)
        .map_err(|problems| refusal(problems.0.iter().take(1).map(Problem::to_string).collect()))?;
    let unknown = |id: UnknownId| refusal(id.to_string());
    let settings = Settings {
        mode: content.modes.find(&clean_id(&title.mode)).map_err(unknown)?,
        map: content.maps.find(&clean_id(&title.map)).map_err(unknown)?.into(),
        weapon: Id::new(title.weapon),
        duration_seconds: title.duration_seconds.min(MAX_CLOCK_SECONDS),
        target: title.target,
        speed_percent: title.speed_percent,
        friendly_fire: title.friendly_fire,
        orb_blocking: title.orb_blocking,
        power_ups: title.power_ups,
        weapon_pickups: title.weapon_pickups,
        kits: title.kits,
        shrinking: title.shrinking,
        // Only the details of a room say otherwise.
        deflect: false,
        first_to: 1,
        ..Settings::new(&content)
    };
    Ok(Stage::new(content, settings))
}

/// The stages of a replay's rounds. Each arena's is built once.
#[derive(Default)]
pub(crate) struct RoundStages(HashMap<String, Arc<Stage>>);

impl RoundStages {
    /// An arena that the file lacks, or one too many, is shown as the `first`.
    pub(crate) fn of(&mut self, details: &RoomDetails, first: &Arc<Stage>) -> Arc<Stage> {
        if !self.0.contains_key(&details.map)
            && self.0.len() <= MAX_MAPS
            && let Some((map, _)) =
                first.content.maps.iter().find(|(_, map)| map.id() == details.map)
        {
            let (deflect, first_to) = (details.deflect, details.first_to.clamp(1, MAX_FIRST_TO));
            let settings = Settings { map: map.into(), deflect, first_to, ..first.settings };
            let stage = Stage::new(first.content.clone(), settings);
            self.0.insert(details.map.clone(), Arc::new(stage));
        }
        self.0.get(&details.map).unwrap_or(first).clone()
    }
}

/// An unknown id is compared with every known one, which must not take long.
fn clean_id(id: &str) -> String {
    id.chars().take(MAX_PROBLEM_CHARS).collect()
}

/// A kind of content that is newer than the recording comes from the game itself, and so do the
/// sounds that it may name.
fn read_sources(files: Vec<File>) -> Result<Sources, Problem> {
    let mut sources = Sources::default();
    let shipped = Sources::shipped();
    // These change nothing in play, and may have gained keys since the recording.
    for kind in [ContentKind::Theme, ContentKind::Mix] {
        sources.lay(shipped.get(kind, "game").expect("it is shipped").clone())?;
    }
    for File { folder, id, text } in files {
        if let Some(kind) = ContentKind::from_folder(&folder) {
            sources.lay(SourceFile::new(kind, &id, &text))?;
        }
    }
    let mut lacking = ContentKind::ALL.to_vec();
    lacking.retain(|&kind| sources.files().all(|file| file.kind != kind));
    if !lacking.is_empty() {
        for file in shipped.files() {
            let is_new_sound =
                file.kind == ContentKind::Sound && sources.get(file.kind, &file.id).is_none();
            if lacking.contains(&file.kind) || is_new_sound {
                sources.lay(file.clone())?;
            }
        }
    }
    Ok(sources)
}
