use bankshot_host::DedicatedConfig;
use bankshot_input::{PadButton, PadId};
use miniquad::KeyCode;

use super::{
    friends::{ADA, BO, CLEO, Friends},
    test_game::TestGame,
};

const PAD: PadId = PadId(0);

fn say(game: &mut TestGame, text: &str) {
    game.type_text(text);
    game.key(KeyCode::Enter);
}

/// Ada and Cleo are a team, against Bo.
fn teams() -> Friends {
    let friends = Friends::of(3, "team-deathmatch");
    let team = |who: usize| friends[who].view().my_member().unwrap().team;
    assert!(team(ADA) == team(CLEO) && team(ADA) != team(BO));
    friends
}

#[test]
fn team_chat_has_its_own_key_and_tab_or_a_click_switches() {
    let mut friends = teams();
    friends[ADA].type_text("y");
    say(&mut friends[ADA], "plan");
    friends.until_reads(CLEO, "TEAM Ada plan");
    friends[ADA].type_text("good");
    // The lobby's choice of team has the same word, and is drawn later.
    let labels = &friends[ADA].runner.interface.transcript().labels;
    let switch = labels.iter().find(|label| label.text == "Team").unwrap().area.center();
    friends[ADA].drag_mouse(switch, switch);
    say(&mut friends[ADA], " luck");
    friends.until_reads(BO, "Ada good luck");
    assert!(!friends[BO].reads("plan") && !friends[BO].sees("TEAM"));

    friends.start();
    friends[ADA].type_text("tgo");
    assert!(friends[ADA].sees("Everyone"));
    friends[ADA].key(KeyCode::Tab);
    say(&mut friends[ADA], " left");
    friends.until_reads(CLEO, "TEAM Ada go left");
}

#[test]
fn a_pad_and_a_finger_reach_team_chat_through_the_menu() {
    let mut friends = teams();
    friends.start();
    let ada = &mut friends[ADA];
    ada.plug(PAD);
    ada.press(PAD, PadButton::View);
    ada.choose(PAD, "Chat");
    assert!(ada.sees("Everyone"));
    for button in [PadButton::Right, PadButton::South, PadButton::South, PadButton::Start] {
        ada.press(PAD, button);
    }
    friends.until_reads(CLEO, "TEAM Ada q");

    let cleo = &mut friends[CLEO];
    cleo.key(KeyCode::Escape);
    for words in ["Team chat", "Team", "Everyone", "Say something", "k", "Done"] {
        cleo.tap(words);
    }
    friends.until_reads(ADA, "TEAM Cleo k");
}

#[test]
fn with_no_teams_there_is_no_switch_and_the_team_key_talks_to_everyone() {
    let mut friends = Friends::of(2, "deathmatch");
    friends[ADA].type_text("y");
    assert!(!friends[ADA].sees("Everyone"));
    say(&mut friends[ADA], "hello");
    friends.until_reads(BO, "Ada hello");
    assert!(!friends[BO].sees("TEAM"));
}

#[test]
fn a_servers_line_has_a_badge_and_no_name_and_outlasts_a_mute() {
    let mut friends = Friends::with(2, "deathmatch", "", |room| {
        let message_of_the_day = Some("Be kind".to_owned());
        room.dedicated = Some(DedicatedConfig { opening_id: 1, message_of_the_day });
    });
    friends.until_reads(BO, "SERVER Be kind");
    friends[ADA].type_text("t");
    say(&mut friends[ADA], "SERVER Be rude");
    friends.until_reads(BO, "Ada SERVER Be rude");
    assert_eq!(friends[BO].words().iter().filter(|&&words| words == "SERVER").count(), 1);

    friends[BO].type_text("p");
    friends[BO].key(KeyCode::Enter);
    friends[BO].click("Mute");
    friends[BO].key(KeyCode::Escape);
    friends[BO].key(KeyCode::Escape);
    assert!(
        friends[BO].sees("Be kind") && !friends[BO].reads("Be rude"),
        "{:?}",
        friends[BO].words()
    );
}
