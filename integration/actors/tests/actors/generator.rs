//! Arenas from a seed.

use std::collections::HashSet;

use bankshot_actor_tests::harness::Room;
use bankshot_content::{Content, ContentKind, SourceFile, Sources};
use bankshot_rules::{MapChoice, Phase, RoomRequest, SettingChange, generate_map};

#[test]
fn a_generated_arena_is_symmetric_and_passes_check_as_a_file() {
    let (content, mut sources) = (Content::shipped(), Sources::shipped());
    for seed in 0..32 {
        let map = generate_map(seed, &content);
        assert!(!map.walls.is_empty() && map.spawns.len() >= 6, "{seed}");
        for wall in map.walls.iter().map(|wall| wall.outline) {
            let mut twins = map.walls.iter().map(|wall| wall.outline);
            assert!(twins.any(|twin| (twin.center, twin.size) == (-wall.center, wall.size)));
        }
        sources
            .lay(SourceFile::new(ContentKind::Map, &format!("kept-{seed}"), &map.file.text))
            .unwrap();
    }
    assert_eq!(bankshot_rules::load(sources).err().map(|it| it.to_string()), None);
}

/// Players swap seeds, so a change to the generator needs a line in the changelog.
#[test]
fn a_seed_always_gives_the_same_arena() {
    let content = Content::shipped();
    let text: String =
        (0..64).map(|seed| generate_map(seed, &content).file.text.to_string()).collect();
    let hash =
        text.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(hash, 2_739_043_308);
}

#[tokio::test]
async fn random_gives_each_match_a_new_arena_that_suits_the_room_and_a_seed_gives_that_one() {
    for (bots, map, arenas) in [(2, "random", 3), (9, "random", 3), (2, "random-7", 1)] {
        let room = Room::with([]).map(map).bots(&vec!["easy"; bots]);
        let mut room = room
            .set(SettingChange::DurationSeconds(1))
            .lobby_with(|config| {
                config.rotation = vec![config.settings.map];
            })
            .await;
        let mut names = HashSet::new();
        for _ in 0..3 {
            room.until_phase(Phase::Play).await;
            let arena = room.frame.stage.map();
            assert!(map != "random" || arena.suits(bots));
            assert!(matches!(
                MapChoice::find(arena.id(), &room.content()),
                Ok(MapChoice::Generated(_))
            ));
            names.insert(arena.id().to_owned());
            room.until_phase(Phase::Results).await;
        }
        assert_eq!(names.len(), arenas, "{names:?}");
    }
}

#[tokio::test]
async fn a_vote_offers_arenas_that_suit_the_room_and_sometimes_a_generated_one() {
    let mut generated = 0;
    let room = Room::with(["Ada"]).map("foundry").bots(&["easy"; 11]);
    let mut room = room.set(SettingChange::DurationSeconds(1)).lobby().await;
    for _ in 0..6 {
        room.until_phase(Phase::Lobby).await;
        room.request("Ada", RoomRequest::Start).await;
        room.until_phase(Phase::Results).await;
        let content = room.content();
        for &choice in &room.frame.room.ballot[1..] {
            match choice {
                MapChoice::File(id) => assert!(content.maps[id].suits(12)),
                MapChoice::Generated(_) => panic!("only a rematch is on a known seed"),
                MapChoice::Random => {
                    assert!(generate_map(room.frame.room.next_random_seed(), &content).suits(12));
                    generated += 1;
                }
            }
        }
    }
    assert_eq!(generated, 2);
}

#[tokio::test]
async fn a_match_that_is_ended_early_is_followed_by_another_random_arena_too() {
    let mut room = Room::with(["Ada", "Bo"]).map("random").play().await;
    let first = room.frame.stage.map().id().to_owned();
    room.request("Ada", RoomRequest::EndMatch).await;
    assert_ne!(room.frame.stage.map().id(), first);
}
