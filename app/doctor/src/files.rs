//! The game's folders, and the settings and packs in them.

use std::{
    env,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use bankshot_console::redact;
use bankshot_content::LoadedContent;
use bankshot_errors::Translate;
use bankshot_language::tr;
use bankshot_storage::{StoreError, UserFolders, files};

use crate::{
    CheckStatus::{self, Problem, Unused, Warning},
    CheckTopic::{Content, Folders, Settings},
    Finding,
};

const MAX_DETAILS: usize = 8;

pub(super) fn folders(folders: Option<&UserFolders>) -> Finding {
    let Some(folders) = folders else {
        return Folders.found(Problem, tr!("doctor-no-home")).advise(tr!("doctor-set-home"));
    };
    let [settings, packs, logs] =
        [&folders.settings, &folders.packs(), &folders.logs()].map(|it| shown(it));
    let mut details =
        vec![tr!("doctor-settings-in", path = settings), tr!("doctor-packs-in", path = packs)];
    if cfg!(feature = "devices") {
        details.push(tr!("doctor-log-in", path = logs));
    }

    let written = [folders.settings.clone(), folders.keys(), folders.replays(), folders.packs()];
    let failure = written.iter().find_map(|folder| Some((folder, try_writing(folder).err()?)));
    let Some((folder, error)) = failure else {
        return Folders.found(CheckStatus::Ok, tr!("doctor-saves")).detail(details);
    };
    let advice = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => tr!("doctor-free-space"),
        ErrorKind::NotADirectory => tr!("doctor-in-the-way"),
        _ => tr!("doctor-make-writable"),
    };
    // The error's own words may have the whole path.
    let found = tr!("doctor-unwritable", path = shown(folder), cause = error.kind().to_string());
    Folders.found(Problem, found).detail(details).advise(advice)
}

/// In the folder, or where it would be made. It leaves nothing behind.
fn try_writing(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let nearest =
        folder.ancestors().find(|path| path.symlink_metadata().is_ok()).unwrap_or(&folder);
    if !nearest.is_dir() {
        return Err(ErrorKind::NotADirectory.into());
    }
    files::try_writing(nearest)
}

/// A path as its owner can find it, with nothing in it that could be their name.
fn shown(path: &Path) -> String {
    let variable = |name: &str| {
        let start = PathBuf::from(env::var_os(name).filter(|value| !value.is_empty())?);
        Some((if cfg!(windows) { format!("%{name}%") } else { format!("${name}") }, start))
    };
    let variables = ["BANKSHOT_HOME", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(variable);
    let home = env::home_dir().map(|home| ("~".to_owned(), home));
    let mut starts = variables.into_iter().chain([home]).flatten();
    let short = starts.find_map(|(name, start)| {
        Some(Path::new(&name).join(path.strip_prefix(start).ok()?).components().collect())
    });
    let own_name = || path.file_name().filter(|name| *name == "packs" || *name == "logs");
    let short: PathBuf = short.unwrap_or_else(|| Path::new("…").iter().chain(own_name()).collect());
    short.display().to_string()
}

#[cfg_attr(not(feature = "devices"), expect(unused_variables, reason = "a server draws no orb"))]
pub(super) fn settings(folders: Option<&UserFolders>, loaded: &LoadedContent) -> Finding {
    let Some(folder) = folders.map(|folders| &folders.settings) else {
        return Settings.found(Unused, tr!("doctor-no-settings"));
    };
    #[cfg(feature = "devices")]
    let problem =
        bankshot_preferences::PreferencesFile::in_folder(folder).load_checked(&loaded.content).1;
    #[cfg(not(feature = "devices"))]
    let (_, problem) = bankshot_storage::settings_file::HeadlessSettings::read(folder);
    // A message may quote the value that was typed.
    match problem {
        None => Settings.found(CheckStatus::Ok, tr!("doctor-no-mistakes")),
        Some(StoreError::Unreadable { cause, .. }) => Settings
            .found(Problem, tr!("doctor-unreadable"))
            .detail([redact(&cause.translate())])
            .advise(tr!("doctor-mend-file")),
        Some(problem) => Settings
            .found(Warning, tr!("doctor-ignored"))
            .detail(problem.translate().lines().take(MAX_DETAILS).map(redact))
            .advise(tr!("doctor-mend-lines")),
    }
}

/// The problems themselves name files by their whole paths.
pub(super) fn content(loaded: &LoadedContent) -> Finding {
    let count = loaded.problems.0.len();
    if count == 0 {
        return Content.found(CheckStatus::Ok, tr!("doctor-loads"));
    }
    Content.found(Warning, tr!("doctor-left-out", count = count)).advise(tr!("doctor-run-check"))
}
