//! Loads the content again when one of its files is saved.

use flume::{Receiver, Sender};

use crate::{ContentLoader, LoadedContent};

pub struct ContentWatcher {
    changes: Receiver<LoadedContent>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl ContentWatcher {
    pub fn start(loader: ContentLoader, last: LoadedContent) -> std::io::Result<Self> {
        let ((sender, changes), (alive, dropped)) = (flume::bounded(1), flume::bounded(0));
        // No editor can save into a browser's storage.
        #[cfg(target_family = "wasm")]
        drop((loader, last, sender, dropped));
        #[cfg(not(target_family = "wasm"))]
        std::thread::Builder::new()
            .name("content".to_owned())
            .spawn(move || follow(&loader, last, &sender, &dropped))?;
        Ok(Self { changes, _alive: alive })
    }

    pub fn poll(&self) -> Option<LoadedContent> {
        self.changes.try_recv().ok()
    }
}

#[cfg(not(target_family = "wasm"))]
fn follow(
    loader: &ContentLoader,
    mut last: LoadedContent,
    changes: &Sender<LoadedContent>,
    dropped: &Receiver<()>,
) {
    use std::sync::Once;

    use super::changes::PathWatcher;

    static WARNING: Once = Once::new();
    let (notifier, notified) = flume::bounded(1);
    while !dropped.is_disconnected() {
        // The files are read once they are watched, so that no save falls between the two.
        let notifier = notifier.clone();
        let watch = PathWatcher::start(&loader.roots(), move || _ = notifier.try_send(()));
        if let Some(error) = watch.as_ref().map_or_else(Some, |watch| watch.error.as_ref()) {
            WARNING.call_once(|| tracing::warn!("a saved file may not be reloaded: {error}"));
        }
        if let Some(loaded) = loader.reload(&last) {
            last = loaded.clone();
            changes.send(loaded).ok();
        }
        flume::Selector::new().recv(&notified, drop).recv(dropped, drop).wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::{
        fs,
        os::unix::fs::symlink,
        path::{Path, PathBuf},
        time::Duration,
    };

    use tempfile::TempDir;

    use super::*;

    struct WatchedFolder {
        home: TempDir,
        watcher: ContentWatcher,
    }

    impl WatchedFolder {
        fn start(loader: impl FnOnce(&Path) -> ContentLoader) -> Self {
            let home = tempfile::tempdir().unwrap();
            let loader = loader(home.path());
            let watcher = ContentWatcher::start(loader.clone(), loader.load_what_works()).unwrap();
            Self { home, watcher }
        }

        fn path(&self, name: &str) -> PathBuf {
            self.home.path().join(name)
        }

        /// As most editors do: into a new file, which then takes the old one's name.
        fn save(&self, name: &str, title: &str) {
            write_map(&self.path("draft"), title);
            fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
            fs::rename(self.path("draft"), self.path(name)).unwrap();
            self.see(Some(title));
        }

        /// Waits for content in which the map `yard` has this title, or is missing.
        #[track_caller]
        fn see(&self, title: Option<&str>) -> LoadedContent {
            loop {
                let loaded = self.watcher.changes.recv_timeout(Duration::from_secs(60)).unwrap();
                let maps = &loaded.content.maps;
                if maps.find("yard").ok().map(|id| &*maps[id].name) == title {
                    return loaded;
                }
            }
        }
    }

    fn write_map(path: &Path, title: &str) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let spawns = "spawns = [{ at = [-3, 0] }, { at = [3, 0] }]";
        fs::write(path, format!("name = '{title}'\nsize = [12, 8]\n{spawns}")).unwrap();
    }

    #[test]
    fn a_packs_folder_is_followed_though_it_appears_late_and_is_replaced() {
        let folder = WatchedFolder::start(|home| ContentLoader {
            packs: Some(home.join("data/game/packs")),
            ..ContentLoader::new(&[])
        });
        let yard = "data/game/packs/a/maps/yard.toml";
        folder.save(yard, "One");
        folder.save(yard, "Two");
        fs::rename(folder.path("data/game/packs"), folder.path("old")).unwrap();
        folder.see(None);
        folder.save(yard, "Three");
        write_map(&folder.path(yard), "Four");
        folder.see(Some("Four"));
    }

    #[test]
    fn links_are_followed_to_packs_and_to_files_and_when_they_are_pointed_elsewhere() {
        let folder = WatchedFolder::start(|home| {
            fs::create_dir(home.join("packs")).unwrap();
            symlink("../drafts/current", home.join("packs/a")).unwrap();
            ContentLoader { packs: Some(home.join("packs")), ..ContentLoader::new(&[]) }
        });
        fs::create_dir(folder.path("drafts")).unwrap();
        symlink("first", folder.path("drafts/current")).unwrap();
        folder.save("drafts/first/maps/yard.toml", "One");
        folder.save("drafts/first/maps/yard.toml", "Two");

        write_map(&folder.path("far/away/it.toml"), "Three");
        fs::create_dir_all(folder.path("drafts/second/maps")).unwrap();
        symlink(folder.path("far/away/it.toml"), folder.path("drafts/second/maps/yard.toml"))
            .unwrap();
        fs::remove_file(folder.path("drafts/current")).unwrap();
        symlink("second", folder.path("drafts/current")).unwrap();
        folder.see(Some("Three"));
        folder.save("far/away/it.toml", "Four");
        folder.save("far/away/it.toml", "Five");
    }

    #[test]
    fn a_single_map_is_followed_and_keeps_its_last_good_text_while_it_is_not_utf_8() {
        let folder = WatchedFolder::start(|home| ContentLoader {
            map_file: Some(home.join("yard.toml")),
            ..ContentLoader::new(&[])
        });
        folder.save("yard.toml", "One");
        fs::write(folder.path("draft"), b"name = '\xc4\xe2\xee\xf0'").unwrap();
        fs::rename(folder.path("draft"), folder.path("yard.toml")).unwrap();
        assert!(folder.see(Some("One")).problems.to_string().contains("save it as UTF-8"));
        folder.save("yard.toml", "Two");
    }
}
