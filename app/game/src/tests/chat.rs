use bankshot_host::DedicatedConfig;
use bankshot_input::{PadButton, PadId};
use miniquad::KeyCode;

use super::{
    party::{ADA, BO, CLEO, Party},
    test_game::TestGame,
};

const PAD: PadId = PadId(0);

fn say(game: &mut TestGame, text: &str) {
    game.type_text(text);
    game.key(KeyCode::Enter);
}

/// Ada and Cleo are a team, against Bo.
fn teams() -> Party {
    let party = Party::of(3, "team-deathmatch");
    let team = |who: usize| party[who].view().my_member().unwrap().team;
    assert!(team(ADA) == team(CLEO) && team(ADA) != team(BO));
    party
}

#[test]
fn team_chat_has_its_own_key_and_tab_or_a_click_switches() {
    let mut party = teams();
    party[ADA].type_text("y");
    say(&mut party[ADA], "plan");
    party.until_reads(CLEO, "TEAM Ada plan");
    party[ADA].type_text("good");
    // The lobby's choice of team has the same word, and is drawn later.
    let labels = &party[ADA].runner.interface.transcript().labels;
    let switch = labels.iter().find(|label| label.text == "Team").unwrap().area.center();
    party[ADA].drag_mouse(switch, switch);
    say(&mut party[ADA], " luck");
    party.until_reads(BO, "Ada good luck");
    assert!(!party[BO].reads("plan") && !party[BO].sees("TEAM"));

    party.start();
    party[ADA].type_text("tgo");
    assert!(party[ADA].sees("Everyone"));
    party[ADA].key(KeyCode::Tab);
    say(&mut party[ADA], " left");
    party.until_reads(CLEO, "TEAM Ada go left");
}

#[test]
fn a_pad_and_a_finger_reach_team_chat_through_the_menu() {
    let mut party = teams();
    party.start();
    let ada = &mut party[ADA];
    ada.plug(PAD);
    ada.press(PAD, PadButton::View);
    ada.choose(PAD, "Chat");
    assert!(ada.sees("Everyone"));
    for button in [PadButton::Right, PadButton::South, PadButton::South, PadButton::Start] {
        ada.press(PAD, button);
    }
    party.until_reads(CLEO, "TEAM Ada q");

    let cleo = &mut party[CLEO];
    cleo.key(KeyCode::Escape);
    for words in ["Team chat", "Team", "Everyone", "Say something", "k", "Done"] {
        cleo.tap(words);
    }
    party.until_reads(ADA, "TEAM Cleo k");
}

#[test]
fn with_no_teams_there_is_no_switch_and_the_team_key_talks_to_everyone() {
    let mut party = Party::of(2, "deathmatch");
    party[ADA].type_text("y");
    assert!(!party[ADA].sees("Everyone"));
    say(&mut party[ADA], "hello");
    party.until_reads(BO, "Ada hello");
    assert!(!party[BO].sees("TEAM"));
}

#[test]
fn a_servers_line_has_a_badge_and_no_name_and_outlasts_a_mute() {
    let mut party = Party::with(2, "deathmatch", "", |room| {
        let message_of_the_day = Some("Be kind".to_owned());
        room.dedicated = Some(DedicatedConfig { opening_id: 1, message_of_the_day });
    });
    party.until_reads(BO, "SERVER Be kind");
    party[ADA].type_text("t");
    say(&mut party[ADA], "SERVER Be rude");
    party.until_reads(BO, "Ada SERVER Be rude");
    assert_eq!(party[BO].words().iter().filter(|&&words| words == "SERVER").count(), 1);

    party[BO].type_text("p");
    party[BO].key(KeyCode::Enter);
    party[BO].click("Mute");
    party[BO].key(KeyCode::Escape);
    party[BO].key(KeyCode::Escape);
    assert!(party[BO].sees("Be kind") && !party[BO].reads("Be rude"), "{:?}", party[BO].words());
}
