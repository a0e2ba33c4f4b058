//! Draft and Party, as players meet them.

use bankshot_content::{Content, ContentKind, SourceFile, Sources};
use bankshot_host::RoomConfig;
use bankshot_input::{PadButton, PadId};
use bankshot_rules::{Member, Phase};
use bankshot_setup::MatchArgs;
use bankshot_ui::{Language, tr};
use miniquad::KeyCode;

use super::{
    friends::{ADA, BO, CLEO, Friends},
    pages::{faults_at_every_size, settings},
    test_game::TestGame,
};
use crate::pages::PICK_AFTER_SECONDS;

const PADS: [PadId; 2] = [PadId(0), PadId(1)];

/// Leaves a party two modes, with rounds of one second. Three that are drawn end the draft.
fn shorten_party(room: &mut RoomConfig) {
    let mut sources = Sources::default();
    for file in room.content.sources.files() {
        let mut text = file.text.to_string();
        if file.kind == ContentKind::Mode {
            text.truncate(text.find("[party]").unwrap_or(text.len()));
            if ["draft", "deathmatch"].contains(&&*file.id) {
                text += "[party]\nclock = 1\n";
            }
        }
        sources.lay(SourceFile { text: text.into(), ..file.clone() }).unwrap();
    }
    let (content, problems) = Content::parse(sources);
    assert!(problems.is_empty(), "{problems:?}");
    room.content = content.into();
}

fn member<'a>(game: &'a TestGame, name: &str) -> &'a Member {
    game.view().room.members.iter().find(|member| member.name == name).unwrap()
}

fn can_take_a_card(game: &TestGame) -> bool {
    game.sees(&tr!("cards-title")) && game.view().phase_age() > PICK_AFTER_SECONDS + 0.1
}

/// Bo and his guest choose with their pads, and Cleo with a key.
fn take_cards(friends: &mut Friends) {
    for who in [BO, CLEO] {
        friends.until(who, "the cards", can_take_a_card);
    }
    let choices = [("Bo", 1), ("Bo 2", 2), ("Cleo", 0)];
    let wanted = choices.map(|(name, index)| member(&friends[CLEO], name).offer[index]);
    for (pad, way) in PADS.into_iter().zip([PadButton::Right, PadButton::Left]) {
        friends[BO].press(pad, way);
        friends[BO].press(pad, PadButton::South);
    }
    friends[CLEO].type_text("1");
    friends.until(CLEO, "the chosen cards", |cleo| {
        choices.map(|(name, _)| member(cleo, name).cards.iter().next_back()) == wanted.map(Some)
    });
}

#[test]
fn two_pads_and_a_remote_player_play_a_party_to_its_podium_through_a_change_of_host() {
    let mut friends = Friends::with(3, "deathmatch", "", shorten_party);
    for pad in PADS {
        friends[BO].plug(pad);
    }
    friends[BO].press(PADS[0], PadButton::West);
    friends[BO].press(PADS[1], PadButton::South);
    friends.until_all("the guest", |game| game.view().room.present().count() == 4);
    friends[ADA].click(&tr!("party-start"));

    let mut has_lost_host = false;
    for played in 1..=2 {
        friends.until(CLEO, "a match", |cleo| cleo.phase() == Some(Phase::Play));
        if friends[CLEO].view().stage.mode().deals_cards {
            take_cards(&mut friends);
            drop(friends.take(ADA));
            has_lost_host = true;
            friends.until(CLEO, "the next round", |cleo| cleo.phase() == Some(Phase::Play));
            take_cards(&mut friends);
        }
        friends.until_reads(CLEO, &tr!("party-so-far", played = played, all = 2));
    }
    assert!(has_lost_host);
    friends.until_all("the podium", |game| game.sees(&tr!("party-shared")));
    let [bos, cleos] = [BO, CLEO].map(|who| friends[who].view().room.party.clone().unwrap());
    assert_eq!(bos, cleos);
    for name in ["Bo", "Bo 2", "Cleo"] {
        let id = member(&friends[CLEO], name).id;
        assert!(cleos.scores.iter().any(|score| score.player == id && score.points == 10));
    }
    assert_eq!(faults_at_every_size(&mut friends[BO]), Vec::<String>::new());
}

#[test]
fn the_cards_fit_and_one_can_be_tapped() {
    for language in Language::all() {
        let args = MatchArgs { mode: Some("draft".to_owned()), ..MatchArgs::default() };
        let args = MatchArgs { bots: Some(1), duration: Some(1), ..args };
        let mut game = TestGame::practice_as_given(&settings(language), args);
        game.until("the cards", |game| can_take_a_card(game));
        assert_eq!(faults_at_every_size(&mut game), Vec::<String>::new());

        let card = game.view().my_member().unwrap().offer[2];
        let name = bankshot_ui::tr_content!(game.view().content().cards[card], name);
        game.tap(&name);
        game.until("the card", |game| game.view().my_member().unwrap().cards.iter().eq([card]));
    }
}

#[test]
fn a_newcomer_is_in_a_first_round_within_three_presses() {
    let mut game = TestGame::first_run();
    game.key(KeyCode::Escape);
    game.key(KeyCode::Enter);
    game.until_phase(Phase::Play);
    assert!(game.view().room.party.is_some());
    assert_ne!(game.view().my_member().unwrap().name, "Player");
}

#[test]
fn the_results_of_an_offline_match_wait() {
    let args = MatchArgs { bots: Some(1), duration: Some(1), ..MatchArgs::default() };
    let mut game = TestGame::practice_as_given("", args);
    game.until_phase(Phase::Results);
    assert_eq!(game.view().room.phase_ends, None);
}

#[test]
fn someone_can_warm_up_while_the_lobby_waits() {
    let mut friends = Friends::of(2, "deathmatch");
    friends[BO].click(&tr!("warm-up"));
    friends.until(BO, "an orb", |bo| bo.view().my_orb().is_some_and(|orb| orb.is_alive()));
    friends[BO].hold(KeyCode::D);
    let bo = friends[BO].view().me;
    friends.until(ADA, "Bo to move", |ada| ada.view().orb(bo).unwrap().velocity.x > 0.0);
    assert_eq!(friends[ADA].phase(), Some(Phase::Lobby));
}
