use std::collections::BTreeSet;

use bankshot_actor_tests::{
    block_on, draft_trials,
    harness::{Name, Room},
    on_every_core, panics_on_this_thread,
};
use bankshot_content::{
    CardStack, Content, ContentKind, MAX_SHOTS_WITH_CARDS, ShotCards, SourceFile, Sources,
};
use bankshot_link::MAX_DATAGRAM_BYTES;
use bankshot_rules::{MAX_LIVE_SHOTS, OrbEffect, Phase, RoomRequest, SettingChange};
use bankshot_wire::{OutgoingPacket, SnapshotEncoder, SnapshotSchedule};
use fastrand::Rng;

use crate::{
    deflect::{deflect_toward, sent_back},
    rounds::win_round,
};

const NAMES: [Name; 8] = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];

async fn after_adas_round() -> Room {
    let mut room = Room::with(["Ada", "Bo", "Cy"]).mode("draft").play().await;
    win_round(&mut room, "Ada", &["Bo", "Cy"]).await;
    room
}

/// Spawns an orb afresh, unprotected, with these cards.
fn hand_out(room: &mut Room, name: Name, cards: CardStack) {
    let content = room.content();
    room.edit(name, |orb| {
        let spawn = OrbEffect::Spawn { at: orb.position, weapon: orb.weapon, kit: None, cards };
        orb.apply(spawn, &content);
        orb.protection = Default::default();
    });
}

async fn duel_with(adas: &[&str], bos: &[&str]) -> Room {
    let mut room = Room::empty_arena(["Ada", "Bo"]).await;
    let content = room.content();
    for (name, ids) in [("Ada", adas), ("Bo", bos)] {
        hand_out(&mut room, name, ids.iter().map(|id| content.cards.find(id).unwrap()).collect());
    }
    room.place("Ada", (-8.0, 0.0)).place("Bo", (8.0, 0.0));
    room
}

#[tokio::test]
async fn the_losers_each_take_one_of_three_cards_and_hold_it_in_a_new_arena() {
    let mut room = after_adas_round().await;
    let (first_map, offer) = (room.frame.room.settings.map, room.member("Bo").offer.clone());
    assert_eq!(offer.iter().collect::<BTreeSet<_>>().len(), 3);
    assert_eq!(room.member("Ada").offer, []);

    for choice in [3, 2, 0] {
        room.request("Bo", RoomRequest::TakeCard(choice)).await;
    }
    room.ticks(120).await;
    assert_eq!(room.phase(), Phase::Intermission, "Cy has yet to choose");
    room.request("Cy", RoomRequest::TakeCard(0)).await;
    assert!(room.until_phase(Phase::Play).await <= 150);
    assert_eq!(room.orb("Bo").modifiers.cards.iter().collect::<Vec<_>>(), [offer[2]]);
    assert!(room.orb("Ada").modifiers.cards.is_empty());
    assert_ne!(room.frame.room.settings.map, first_map);
}

#[tokio::test]
async fn whoever_has_not_chosen_in_eight_seconds_is_given_a_card() {
    let mut room = after_adas_round().await;
    assert_eq!(room.until_phase(Phase::Countdown).await, 8 * 60);
    assert_eq!(["Bo", "Cy"].map(|name| room.member(name).cards.count()), [1, 1]);
}

#[tokio::test]
async fn cards_stack_for_the_match_and_no_longer() {
    let builder = Room::with(["Ada", "Bo"]).mode("draft").set(SettingChange::NewArenas(false));
    let mut room = builder.play().await;
    for round in 0..5 {
        room.until_phase(Phase::Play).await;
        assert_eq!(room.orb("Bo").modifiers.cards.count(), round);
        win_round(&mut room, "Ada", &["Bo"]).await;
    }
    room.until_phase(Phase::Lobby).await;
    assert!(room.member("Bo").cards.is_empty());
}

#[tokio::test]
async fn with_deflecting_off_no_card_for_it_is_offered() {
    for seed in 0..8 {
        let builder = Room::with(["Ada", "Bo"]).mode("draft").seed(seed);
        let mut room = builder.set(SettingChange::Deflect(false)).play().await;
        win_round(&mut room, "Ada", &["Bo"]).await;
        let content = room.content();
        assert!(room.member("Bo").offer.iter().all(|&it| !content.cards[it].needs_deflect()));
    }
}

#[tokio::test]
async fn cards_combine_on_a_shot() {
    let mut room = duel_with(&["twin", "tail-gunner", "fork"], &[]).await;
    room.fire_at("Ada", (-8.0, 7.0)).await;
    assert_eq!(room.frame.projectiles.shots.len(), 2 * 2 * 2);
}

#[tokio::test]
async fn a_prism_sends_back_three_and_nothing_deflects_a_skewer() {
    let mut room = duel_with(&[], &["prism"]).await;
    room.shoot("Ada", "Bo").await;
    deflect_toward(&mut room, "Bo", (8.0, 7.0)).await;
    assert_eq!(sent_back(&room).len(), 3);

    let mut room = duel_with(&["skewer"], &["prism"]).await;
    room.shoot("Ada", "Bo").await;
    deflect_toward(&mut room, "Bo", (8.0, 7.0)).await;
    assert_eq!(room.until_kill().await.victim, "Bo");
}

/// Any ten, even those that would never be offered together.
fn random_stack(content: &Content, rng: &mut Rng) -> CardStack {
    let deck: Vec<_> = content.cards.ids().collect();
    (0..10).map(|_| deck[rng.usize(..deck.len())]).collect()
}

#[test]
fn no_ten_cards_make_one_pull_of_any_weapon_more_shots_than_the_limit() {
    let (content, mut rng) = (Content::shipped(), Rng::with_seed(1));
    for _ in 0..2000 {
        let held = ShotCards { cards: random_stack(&content, &mut rng), is_deflected: rng.bool() };
        for (id, weapon) in content.weapons.iter() {
            let shots = content.weapon_with(id, held).shot_count();
            assert!(u32::from(shots) <= MAX_SHOTS_WITH_CARDS, "{} with {held:?}", weapon.id());
        }
    }
}

/// Eight who cannot die hold ten random cards each, and fire and deflect as fast as they can. Gives the
/// most shots in flight, and the largest snapshot for a client whose answers take 200 ms.
async fn free_for_all(seed: u64) -> (usize, usize) {
    let builder = Room::with(NAMES).map("crossfire").without_other_maps();
    let (mut room, mut rng) = (builder.play().await, Rng::with_seed(seed));
    for name in NAMES {
        let cards = random_stack(&room.content(), &mut rng);
        hand_out(&mut room, name, cards);
    }
    let mut encoder = SnapshotEncoder::new(room.member("Ada").id, usize::MAX);
    let mut schedule = SnapshotSchedule::default();
    let (mut most_shots, mut most_bytes) = (0, 0);
    for _ in 0..8 * 60 {
        for name in NAMES {
            let at = (rng.f32() * 30.0 - 15.0, rng.f32() * 20.0 - 10.0);
            room.edit(name, |orb| orb.shield = 9).pull_trigger(name, at);
            room.person(name).input.deflect_pressed = rng.u8(..) < 8;
        }
        room.tick().await;
        encoder.acknowledge(room.frame.tick - 12);
        if let Some(outgoing) = schedule.next(&room.frame.clone().into(), false)
            && let OutgoingPacket::Datagram(bytes) = encoder.encode(&outgoing)
        {
            most_bytes = most_bytes.max(bytes.len());
        }
        most_shots = most_shots.max(room.frame.projectiles.shots.len());
    }
    assert_eq!(panics_on_this_thread(), 0, "with seed {seed}");
    (most_shots, most_bytes)
}

#[test]
fn with_random_cards_ten_deep_the_shots_stay_within_their_limit_and_a_snapshot_in_a_datagram() {
    let outcomes = on_every_core(0..24, |seed| block_on(free_for_all(seed)));
    assert!(outcomes.iter().any(|&(shots, _)| shots > 100), "{outcomes:?}");
    let is_within = |&(shots, bytes)| shots < MAX_LIVE_SHOTS && bytes <= MAX_DATAGRAM_BYTES;
    assert!(outcomes.iter().all(is_within), "{outcomes:?}");
}

#[test]
fn ten_matches_between_bots_keep_their_pace_and_see_many_arenas_and_cards() {
    let matches = draft_trials::matches(Room::with([]).map("crossfire"), 0..10);
    let arenas: BTreeSet<_> = matches.iter().flat_map(|it| &it.arenas).collect();
    let cards: BTreeSet<_> = matches.iter().flat_map(|it| &it.cards).collect();
    assert!(arenas.len() >= 12 && cards.len() >= 25, "{arenas:?} {cards:?}");
    let played: u32 = matches.iter().flat_map(|it| &it.round_ticks).sum();
    let ticks: u64 = matches.iter().map(|it| it.ticks).sum();
    assert!(u64::from(played) * 10 >= ticks * 7, "{played} of {ticks}");
}

#[test]
fn a_card_that_does_nothing_or_has_a_key_outside_its_section_is_refused() {
    for (more, fix) in [("", "give it one of: damage"), ("ammo = 2", "put it under [gun]")] {
        let mut sources = Sources::shipped();
        let text = format!("summary = 'Mine'\n{more}");
        sources.lay(SourceFile::new(ContentKind::Card, "mine", &text)).unwrap();
        let problems = bankshot_rules::load(sources).unwrap_err();
        assert!(problems.0.len() == 1 && problems.to_string().contains(fix), "{problems}");
    }
}
