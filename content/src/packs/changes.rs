//! Hears from the system when files or folders change.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer_opt,
    notify::{self, EventKindMask, RecommendedWatcher, RecursiveMode},
};

use crate::links::follow_links;

/// An editor takes several steps to save.
const QUIET: Duration = Duration::from_millis(80);
/// A pack, a kind's folder and a file.
const LINK_DEPTH: usize = 3;
const MAX_SEARCHED_FOR_LINKS: usize = 16_384;

/// It watches until it is dropped. A change can move what is watched, so start a new one after each.
pub(crate) struct PathWatcher {
    _debouncer: Debouncer<RecommendedWatcher>,
    /// Why a part is not watched, if one is not.
    pub(crate) error: Option<notify::Error>,
}

impl PathWatcher {
    /// Calls `on_change` when anything at or under `roots` changes, or appears there, or changes where
    /// a link among them leads.
    pub(crate) fn start(
        roots: &[PathBuf],
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> notify::Result<Self> {
        let places = find_places(roots);
        let on_change = Arc::new(on_change);
        let folders = folders_to_watch(&places);
        let (own_places, notify_change) = (places.clone(), Arc::clone(&on_change));
        let concerns_us = move |path: &Path| {
            own_places.iter().any(|place| path.starts_with(place) || place.starts_with(path))
        };
        let on_events = move |batch: DebounceEventResult| match batch {
            Ok(DebouncedEventBatch::Events(events)) => {
                if events.iter().any(|event| concerns_us(&event.path)) {
                    notify_change();
                }
            }
            Ok(_) => notify_change(),
            Err(error) => tracing::debug!("a change to a file may be missed: {error}"),
        };
        // Our own reading must not count as a change, and links are followed above.
        let system = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let config = Config::default()
            .with_timeout(QUIET)
            .with_notify_config(system.with_follow_symlinks(false));
        let mut debouncer = new_debouncer_opt(config, on_events)?;
        let watch = |(folder, &mode): (&PathBuf, _)| debouncer.watcher().watch(folder, mode).err();
        // One that has just gone is reported by the folder around it.
        let is_gone = |error: &notify::Error| matches!(error.kind, notify::ErrorKind::PathNotFound);
        let errors: Vec<_> = folders.iter().filter_map(watch).collect();
        // A folder or a link that came in the meantime went unheard.
        if find_places(roots) != places || folders_to_watch(&places) != folders {
            on_change();
        }
        Ok(Self { _debouncer: debouncer, error: errors.into_iter().find(|it| !is_gone(it)) })
    }
}

/// Where the roots really are, each link on the way to them, and the same for the links inside them.
fn find_places(roots: &[PathBuf]) -> BTreeSet<PathBuf> {
    let mut level = roots.to_vec();
    let mut starts = roots.to_vec();
    for _ in 0..LINK_DEPTH {
        let entries = level.iter().flat_map(fs::read_dir).flatten().take(MAX_SEARCHED_FOR_LINKS);
        level = entries.flatten().map(|entry| entry.path()).collect();
        starts.extend(level.iter().filter(|path| path.is_symlink()).cloned());
    }
    let routes = starts.iter().map(|start| follow_links(start));
    routes.flat_map(|(links, end)| links.into_iter().chain([end])).collect()
}

/// Each folder among `places`, whole. Also the nearest folder around each place, which alone hears of
/// a place that appears, or is replaced as when an editor saves by renaming.
fn folders_to_watch(places: &BTreeSet<PathBuf>) -> BTreeMap<PathBuf, RecursiveMode> {
    let mut folders = BTreeMap::new();
    let mut tree: Option<&Path> = None;
    // In this order, all that is inside a folder comes straight after it.
    for place in places {
        if tree.is_some_and(|tree| place.starts_with(tree)) {
            continue;
        }
        if let Some(around) = place.ancestors().skip(1).find(|folder| folder.is_dir()) {
            folders.insert(around.to_owned(), RecursiveMode::NonRecursive);
        }
        if place.is_dir() && !place.is_symlink() {
            folders.insert(place.clone(), RecursiveMode::Recursive);
            tree = Some(place);
        }
    }
    folders
}
