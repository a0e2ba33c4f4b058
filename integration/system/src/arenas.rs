//! `cargo xtask arenas`: whether arenas play, and play fair.

use std::{fs, path::Path};

use bankshot_actor_tests::{
    bot_trials::{self, TrialTotals},
    harness::{Room, RoomBuilder},
};
use bankshot_content::{Content, ContentKind, TICKS_PER_SECOND};
use bankshot_rules::{SettingChange, generate_map};

const FAIR_PERCENT: std::ops::RangeInclusive<f64> = 42.0..=58.0;
const STUCK_SECONDS: f64 = 3.0;

/// Plays every mode and then `duels` on each of `maps`, which are ids or files, or else on every
/// shipped map. Gives whether all passed.
pub fn designed(mut maps: Vec<String>, duels: u64) -> bool {
    let content = Content::shipped();
    if maps.is_empty() {
        maps.extend(content.maps.iter().map(|(_, map)| map.id().to_owned()));
    }
    let failures = maps.iter().filter(|map| !try_arena(map, duels, &content));
    failures.count() == 0
}

fn try_arena(map: &str, duels: u64, content: &Content) -> bool {
    let room = match Path::new(map).extension() {
        Some(_) => {
            let text = fs::read_to_string(map).unwrap_or_else(|error| panic!("{map}: {error}"));
            Room::with([]).file(ContentKind::Map, "test", &text)
        }
        None => Room::with([]).map(map),
    };
    let modes = content.modes.iter().map(|(_, mode)| mode);
    let scoreless =
        modes.filter(|mode| !has_scoring(room.clone().mode(mode.id()), mode.seats.min(4)));
    let scoreless: Vec<_> = scoreless.map(|mode| mode.id()).collect();
    let record = bot_trials::play_in(room.mode("duel"), &["normal"; 2], 0..duels);
    let (first, stuck) = (record.first_percent(), seconds(record.stuck_ticks));
    let passes = scoreless.is_empty() && FAIR_PERCENT.contains(&first) && stuck < STUCK_SECONDS;
    let TrialTotals { counts, stuck_at: (seed, place), .. } = record;
    println!(
        "{} {map}: the first seat wins {first:.1}% of {duels} duels; {:.1} kills a minute, {:.0}% bank shots; \
         stuck {stuck:.1} s at most (seed {seed}, at {place:.0}); modes with no score: {scoreless:?}",
        if passes { "ok    " } else { "FAILED" },
        60.0 * f64::from(counts.kills) / seconds(record.ticks),
        100.0 * f64::from(counts.bank_kills) / f64::from(counts.kills),
    );
    passes
}

/// One match can be goalless by chance, so there may be up to four.
fn has_scoring(room: RoomBuilder, bots: usize) -> bool {
    [0..2, 2..4].into_iter().any(|seeds| {
        bot_trials::play_in(room.clone(), &vec!["normal"; bots], seeds).matches_with_score > 0
    })
}

/// Checks the first `count` seeds' arenas as files, and has bots play half a minute on each.
pub fn generated(count: u64) -> bool {
    let content = Content::shipped();
    let kills = bankshot_actor_tests::on_every_core(0..count, |seed| {
        let map = generate_map(seed as u32, &content);
        assert!(!map.walls.is_empty(), "seed {seed} gave a bare room");
        // The builder refuses content that does not pass `check`.
        let room =
            Room::with([]).file(ContentKind::Map, "test", &map.file.text).without_other_maps();
        let room = room.set(SettingChange::DurationSeconds(30));
        bot_trials::play_in(room, &vec!["normal"; map.players[0].max(3)], 0..1).counts.kills
    });
    let scoreless: Vec<_> = (0..count).filter(|&seed| kills[seed as usize] == 0).collect();
    let fewest = kills.iter().min().unwrap_or(&0);
    println!(
        "{count} generated arenas pass; at least {fewest} kills on each, and none on {scoreless:?}"
    );
    scoreless.is_empty()
}

fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}
