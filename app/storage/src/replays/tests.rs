use std::fs;

use super::*;

const CHRISTMAS: u64 = 1_798_226_765;

fn names(store: &ReplayStore) -> Vec<String> {
    let name = |path: PathBuf| path.strip_prefix(&store.folder).unwrap().display().to_string();
    let mut names: Vec<_> = store.list().into_iter().map(|file| name(file.path)).collect();
    names.sort();
    names
}

#[test]
fn the_oldest_give_way_but_never_those_that_are_kept_in_use_or_someone_elses() {
    let home = tempfile::tempdir().unwrap();
    let store = ReplayStore::new(home.path().join("replays"), Some(250));
    let paths = ["kept", "busy", "old", "new"].into_iter().zip(CHRISTMAS..).map(|(word, time)| {
        let (path, mut file) = store.create(time, &[word]).unwrap();
        file.write_all(&[0; 100]).unwrap();
        path
    });
    let paths: Vec<_> = paths.collect();
    fs::write(store.folder.join("from-a-friend.bankshot"), [0; 1000]).unwrap();
    let mut first = store.list().into_iter().find(|file| file.path == paths[0]).unwrap();
    store.set_kept(&mut first, true).unwrap();

    store.prune([&*paths[1]].into_iter());
    let kept = Path::new("kept").join("2026-12-25-192605-001-kept.bankshot");
    assert_eq!(
        names(&store),
        [
            "2026-12-25-192606-001-busy.bankshot",
            "2026-12-25-192608-001-new.bankshot",
            "from-a-friend.bankshot",
            kept.to_str().unwrap(),
        ]
    );
}

fn record(store: &ReplayStore, time: u64, word: &str) -> PathBuf {
    let (path, mut file) = store.create(time, &[word]).unwrap();
    file.write_all(&[0; 100]).unwrap();
    store.finish(&path, 100).unwrap();
    store.prune([].into_iter());
    path
}

#[test]
fn a_friends_replay_is_never_deleted_whatever_its_name() {
    let home = tempfile::tempdir().unwrap();
    let store = ReplayStore::new(home.path().join("replays"), Some(250));
    let of_the_same_match = record(&store, CHRISTMAS, "shared");
    let old = store.folder.join("2020-01-01-000000-001-duel-cell.bankshot");
    for theirs in [&of_the_same_match, &old] {
        fs::write(theirs, [1; 900]).unwrap();
    }
    let own = [1, 2, 3].map(|later| record(&store, CHRISTMAS + later, "own"));
    assert!(old.exists() && of_the_same_match.exists());
    assert_eq!(own.map(|path| path.exists()), [false, true, true]);
    assert_eq!(store.list().iter().filter(|file| file.is_expendable()).count(), 2);
}

#[test]
fn recordings_give_way_in_the_order_that_they_came_whatever_the_clock_said() {
    let home = tempfile::tempdir().unwrap();
    let store = ReplayStore::new(home.path().join("replays"), Some(250));
    let [ahead, behind, right] =
        [2 * CHRISTMAS, 0, CHRISTMAS].map(|time| record(&store, time, "own"));
    assert_eq!([&ahead, &behind, &right].map(|path| path.exists()), [false, true, true]);

    // One that is no longer kept has only just come.
    let mut file = store.list().into_iter().find(|file| file.path == behind).unwrap();
    store.set_kept(&mut file, true).unwrap();
    store.prune([].into_iter());
    store.set_kept(&mut file, false).unwrap();
    record(&store, CHRISTMAS + 1, "own");
    assert_eq!([behind, right].map(|path| path.exists()), [true, false]);
}

#[test]
fn a_hosts_words_name_no_other_folder_and_replace_no_file() {
    let home = tempfile::tempdir().unwrap();
    let store = ReplayStore::new(home.path().join("replays"), None);
    for _ in 0..2 {
        store.create(CHRISTMAS, &["../..", "é\\x"]).unwrap();
    }
    let name = |number| format!("2026-12-25-192605-00{number}---------x.bankshot");
    assert_eq!(names(&store), [name(1), name(2)]);
}
