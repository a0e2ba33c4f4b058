use super::*;

const CHRISTMAS: u64 = 1_798_226_765;

fn names(shelf: &Shelf) -> Vec<String> {
    let name = |path: PathBuf| path.strip_prefix(&shelf.folder).unwrap().display().to_string();
    let mut names: Vec<_> = shelf.list().into_iter().map(|file| name(file.path)).collect();
    names.sort();
    names
}

#[test]
fn the_oldest_give_way_but_never_those_that_are_kept_in_use_or_someone_elses() {
    let home = tempfile::tempdir().unwrap();
    let shelf = Shelf::new(home.path().into(), Some(250));
    let paths = ["kept", "busy", "old", "new"].into_iter().zip(CHRISTMAS..).map(|(word, time)| {
        let (path, mut file) = shelf.create(time, &[word]).unwrap();
        file.write_all(&[0; 100]).unwrap();
        path
    });
    let paths: Vec<_> = paths.collect();
    fs::write(home.path().join("from-a-friend.bankshot"), [0; 1000]).unwrap();
    let mut first = shelf.list().into_iter().find(|file| file.path == paths[0]).unwrap();
    shelf.set_kept(&mut first, true).unwrap();

    shelf.prune([&*paths[1]].into_iter());
    let kept = Path::new("kept").join("2026-12-25-192605-001-kept.bankshot");
    assert_eq!(
        names(&shelf),
        [
            "2026-12-25-192606-001-busy.bankshot",
            "2026-12-25-192608-001-new.bankshot",
            "from-a-friend.bankshot",
            kept.to_str().unwrap(),
        ]
    );
}

#[test]
fn a_hosts_words_name_no_other_folder_and_replace_no_file() {
    let home = tempfile::tempdir().unwrap();
    let shelf = Shelf::new(home.path().join("replays"), None);
    for _ in 0..2 {
        shelf.create(CHRISTMAS, &["../..", "é\\x"]).unwrap();
    }
    let name = |number| format!("2026-12-25-192605-00{number}---------x.bankshot");
    assert_eq!(names(&shelf), [name(1), name(2)]);
}
