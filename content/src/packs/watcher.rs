//! Loads the content again when one of its files is saved.

use flume::{Receiver, Sender};

use crate::{Library, Loaded};

pub struct Watcher {
    changes: Receiver<Loaded>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl Watcher {
    pub fn start(library: Library, last: Loaded) -> std::io::Result<Self> {
        let ((sender, changes), (alive, dropped)) = (flume::bounded(1), flume::bounded(0));
        // No editor can save into a browser's storage.
        #[cfg(target_family = "wasm")]
        drop((library, last, sender, dropped));
        #[cfg(not(target_family = "wasm"))]
        std::thread::Builder::new()
            .name("content".to_owned())
            .spawn(move || follow(&library, last, &sender, &dropped))?;
        Ok(Self { changes, _alive: alive })
    }

    pub fn poll(&self) -> Option<Loaded> {
        self.changes.try_recv().ok()
    }
}

#[cfg(not(target_family = "wasm"))]
fn follow(library: &Library, mut last: Loaded, changes: &Sender<Loaded>, dropped: &Receiver<()>) {
    use std::sync::Once;

    use super::changes::Watch;

    static WARNING: Once = Once::new();
    let (bell, rung) = flume::bounded(1);
    while !dropped.is_disconnected() {
        // The files are read once they are watched, so that no save falls between the two.
        let bell = bell.clone();
        let watch = Watch::start(&library.roots(), move || _ = bell.try_send(()));
        if let Some(error) = watch.as_ref().map_or_else(Some, |watch| watch.shortfall.as_ref()) {
            WARNING.call_once(|| tracing::warn!("a saved file may not be reloaded: {error}"));
        }
        if let Some(loaded) = library.reload(&last) {
            last = loaded.clone();
            changes.send(loaded).ok();
        }
        flume::Selector::new().recv(&rung, drop).recv(dropped, drop).wait();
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

    struct Scene {
        home: TempDir,
        watcher: Watcher,
    }

    impl Scene {
        fn start(library: impl FnOnce(&Path) -> Library) -> Self {
            let home = tempfile::tempdir().unwrap();
            let library = library(home.path());
            let watcher = Watcher::start(library.clone(), library.load_what_works()).unwrap();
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
        fn see(&self, title: Option<&str>) -> Loaded {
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
        let scene = Scene::start(|home| Library {
            packs: Some(home.join("data/game/packs")),
            ..Library::new(&[])
        });
        let yard = "data/game/packs/a/maps/yard.toml";
        scene.save(yard, "One");
        scene.save(yard, "Two");
        fs::rename(scene.path("data/game/packs"), scene.path("old")).unwrap();
        scene.see(None);
        scene.save(yard, "Three");
        write_map(&scene.path(yard), "Four");
        scene.see(Some("Four"));
    }

    #[test]
    fn links_are_followed_to_packs_and_to_files_and_when_they_are_pointed_elsewhere() {
        let scene = Scene::start(|home| {
            fs::create_dir(home.join("packs")).unwrap();
            symlink("../drafts/current", home.join("packs/a")).unwrap();
            Library { packs: Some(home.join("packs")), ..Library::new(&[]) }
        });
        fs::create_dir(scene.path("drafts")).unwrap();
        symlink("first", scene.path("drafts/current")).unwrap();
        scene.save("drafts/first/maps/yard.toml", "One");
        scene.save("drafts/first/maps/yard.toml", "Two");

        write_map(&scene.path("far/away/it.toml"), "Three");
        fs::create_dir_all(scene.path("drafts/second/maps")).unwrap();
        symlink(scene.path("far/away/it.toml"), scene.path("drafts/second/maps/yard.toml"))
            .unwrap();
        fs::remove_file(scene.path("drafts/current")).unwrap();
        symlink("second", scene.path("drafts/current")).unwrap();
        scene.see(Some("Three"));
        scene.save("far/away/it.toml", "Four");
        scene.save("far/away/it.toml", "Five");
    }

    #[test]
    fn a_single_map_is_followed_and_keeps_its_last_good_text_while_it_is_not_utf_8() {
        let scene = Scene::start(|home| Library {
            map_file: Some(home.join("yard.toml")),
            ..Library::new(&[])
        });
        scene.save("yard.toml", "One");
        fs::write(scene.path("draft"), b"name = '\xc4\xe2\xee\xf0'").unwrap();
        fs::rename(scene.path("draft"), scene.path("yard.toml")).unwrap();
        assert!(scene.see(Some("One")).problems.to_string().contains("save it as UTF-8"));
        scene.save("yard.toml", "Two");
    }
}
