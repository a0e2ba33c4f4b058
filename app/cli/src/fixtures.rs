//! The files of earlier releases, in `app/fixtures/`, which every release must open whole.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use bankshot_analysis::report::ReportLine;
use bankshot_content::{Content, ContentKind, SourceFile, assemble, read_file, read_folder};
use bankshot_preferences::PreferencesFile;
use bankshot_replay::{Playhead, ReplaySummary};
use bankshot_rules::{Feats, Score, SettingChange, Settings};
use bankshot_sharing::Bundle;
use bankshot_storage::{
    best_scores::{BestScores, ScoreCategory},
    packs::read_zip,
    replays,
};
use glam::vec2;
use serde_json::Value;

const RELEASES: [&str; 2] = ["0.1", "0.2"];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures").join(name)
}

fn laid_over_shipped(files: &[SourceFile]) -> Content {
    let (content, problems) = assemble(files, bankshot_setup::CHECKS);
    assert_eq!(problems, []);
    content
}

/// Whether all of `old` is in `new`, which may have more.
fn is_within(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, value)| is_within(value, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn every_setting_is_read() {
    for release in RELEASES {
        let mut written: toml::Table =
            fs::read_to_string(path(release).join("settings.toml")).unwrap().parse().unwrap();
        written.remove("format");
        let (read, problem) = PreferencesFile::in_folder(&path(release)).load();
        assert!(problem.is_none(), "{problem:?}");
        let [written, read] =
            [serde_json::to_value(written), serde_json::to_value(read)].map(Result::unwrap);
        assert!(is_within(&written, &read), "{release}: {read:#}");
    }
}

#[test]
fn every_best_score_is_read() {
    let content = Content::shipped();
    for release in RELEASES {
        let scores = BestScores::load(path(release).join("best-scores.toml"));
        let best = |players, kits| {
            let mut settings = Settings { kits, ..Settings::new(&content) };
            settings.set(SettingChange::Mode(content.modes.find("collapse").unwrap()), &content);
            scores.score(&ScoreCategory::of(&settings, players, &content)?)
        };
        assert_eq!([best(1, false), best(2, true)], [Some(4200), Some(9100)]);
    }
}

#[test]
fn a_map_and_a_sound_are_read() {
    let files =
        ["0.1/map.toml", "0.1/sound.toml"].map(|name| read_file(&path(name), None).unwrap());
    let content = laid_over_shipped(&files);
    let map = &content.maps[content.maps.find("map").unwrap()];
    assert_eq!((&*map.name, map.size, map.seats), ("Old yard", vec2(26.0, 14.0), 4));
    assert_eq!(
        (map.walls[0].outline.size, map.spawns[1].spot.at),
        (vec2(1.0, 4.5), vec2(11.0, 5.0))
    );
    let radius = |id| map.markers_of(content.objects.find(id).unwrap()).unwrap().radius;
    assert_eq!((radius("hill"), radius("portals"), map.pickups.len()), (2.0, 1.5, 1));
    assert_eq!(files[1].kind, ContentKind::Sound);
    assert!(content.sounds.find("sound").is_ok());
}

#[test]
fn a_pack_with_every_kind_of_file_is_read() {
    let (files, problems) = read_folder(&path("0.1/pack"));
    assert_eq!((files.len(), problems), (20, vec![]));
    let content = laid_over_shipped(&files);
    assert!(files.iter().all(|file| content.sources.get(file.kind, &file.id) == Some(file)));
    assert_eq!(content.weapons[content.weapons.find("old-scatter").unwrap()].pellets, 5);
}

#[test]
fn a_pack_of_cards_pieces_and_small_files_is_read_as_a_folder_and_as_a_zip() {
    let (in_folder, problems) = read_folder(&path("0.2/pack"));
    assert_eq!((in_folder.len(), problems), (21, vec![]));
    let zip = read_zip(&fs::read(path("0.2/pack.zip")).unwrap()).unwrap();
    for files in [in_folder, zip.files().cloned().collect()] {
        let content = laid_over_shipped(&files);
        assert_eq!(content.weapons[content.weapons.find("old-wide").unwrap()].pellets, 7);
        assert_eq!(content.cards[content.cards.find("old-fork").unwrap()].stacks, 3);
        assert_eq!(content.tuning.deflect.window_ticks, 15);
    }
}

#[test]
fn a_share_code_gives_its_mode_with_the_map_that_it_needs() {
    let bundle = Bundle::find(&fs::read_to_string(path("0.2/share-code.txt")).unwrap()).unwrap();
    let content = laid_over_shipped(bundle.files());
    assert_eq!(bundle.name(), "Old Friday");
    assert!(content.modes.find("old-friday").is_ok() && content.maps.find("old-pistons").is_ok());
}

#[test]
fn an_unsaved_sound_is_read() {
    let draft = read_file(&path("0.2/drafts/sounds/my-laser.toml"), None).unwrap();
    assert!(laid_over_shipped(&[draft]).sounds.find("my-laser").is_ok());
}

#[test]
fn each_replay_prints_what_its_match_did_and_plays_to_its_end() {
    let of_0_1 = ["deathmatch", "collapse", "portals"].map(|name| ("0.1", name));
    let of_0_2 = ["draft", "ball", "flags"].map(|name| ("0.2", name));
    for (release, name) in of_0_1.into_iter().chain(of_0_2) {
        let file = path(&format!("{release}/replays/{name}.bankshot"));
        let replay = Arc::new(replays::open(&file).unwrap());
        assert!(
            replay.is_whole()
                && ReplaySummary::read(bankshot_storage::files::open(&file).unwrap())
                    .unwrap()
                    .has_result
        );
        let content = &replay.stage().content;
        let lines =
            replay.story().flat_map(|(event, room)| ReportLine::from_event(&event, room, content));
        let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
        let lines = lines.map(|line| parse(&serde_json::to_string(&line).unwrap())).collect();
        let printed = fs::read_to_string(file.with_extension("jsonl")).unwrap();
        let printed: Value = printed.lines().map(parse).collect();
        assert!(is_within(&printed, &lines), "{name}: {lines}");

        // The states are stored apart from the events, and must still agree with them.
        let mut playhead = Playhead::new(replay.clone());
        let mut shots = 0;
        while !playhead.is_at_end() {
            playhead.play_to(playhead.time() + 10.0);
            let view = playhead.view(None);
            let is_inside = |at: glam::Vec2| at.abs().cmplt(view.stage.map().size / 2.0).all();
            assert!(!view.orbs.is_empty() && view.orbs.iter().all(|orb| is_inside(orb.position)));
            shots += view.shots.len();
        }
        let view = playhead.view(None);
        let standings = view.room.result.iter().flat_map(|result| &result.standings);
        assert!(shots > 0, "{name}");
        // A scoreboard is one round's, and the standings add the rounds up.
        if view.room.settings.first_to == 1 {
            // Feats are stored with the result alone.
            let scores: Vec<_> =
                standings.map(|it| Score { feats: Feats::default(), ..it.score }).collect();
            assert_eq!(scores, Vec::from_iter(view.scoreboard.ranking()), "{name}");
        }
    }
}
