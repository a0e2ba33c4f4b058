//! Votes, bans, the lead and the invite.

use bankshot_input::{PadButton, PadId};
use bankshot_link::Ticket;
use miniquad::KeyCode;

use super::{
    party::{ADA, BO, CLEO, Party},
    test_game::TestGame,
};

const PAD: PadId = PadId(0);

/// Opens someone's menu from the lobby.
fn choose_person(game: &mut TestGame, name: &str) {
    game.click("People");
    click_row(game, name);
}

/// A toast may have the same name in it, and is drawn last.
fn click_row(game: &mut TestGame, name: &str) {
    let labels = &game.runner.interface.transcript().labels;
    let at = labels.iter().find(|label| label.text == name).unwrap().area.center();
    game.drag_mouse(at, at);
}

#[test]
fn a_vote_is_counted_taken_back_and_carried_in_mid_match() {
    let mut party = Party::of(3, "deathmatch");
    party.start();
    for who in [ADA, BO] {
        party[who].key(KeyCode::Escape);
        choose_person(&mut party[who], "Cleo");
    }
    assert!(party[BO].sees("0 of the 2 votes needed") && !party[BO].sees("Ban"));
    party[BO].choose_by_keys("Vote to kick");
    party.until_reads(CLEO, "Bo votes to kick you (1 of 2)");
    party.until_reads(ADA, "1 of the 2 votes needed");
    party.until_reads(BO, "Take back your vote");
    party[BO].key(KeyCode::Enter);
    party.until_reads(ADA, "0 of the 2 votes needed");

    party.until(CLEO, "the toast to go", |cleo| !cleo.reads("votes to kick"));
    party[BO].key(KeyCode::Enter);
    party.until(CLEO, "the vote", |cleo| cleo.view().room.kick_votes(cleo.view().me) == 1);
    assert!(!party[CLEO].reads("votes to kick"), "voting again is no way to flood the screen");

    party[ADA].tap("Vote to kick");
    party.until_reads(BO, "Cleo was sent away");
    party.until_reads(CLEO, "voted");
    assert!(party[BO].sees("Lock room"), "her menu has closed: {:?}", party[BO].words());
}

#[test]
fn a_vote_that_could_not_pass_says_why() {
    let mut party = Party::of(2, "deathmatch");
    choose_person(&mut party[ADA], "Bo");
    assert!(party[ADA].sees("A vote takes three people or more"));
    choose_person(&mut party[BO], "Ada");
    assert!(party[BO].sees("The host cannot be voted out"));
}

#[test]
fn a_ban_is_confirmed_listed_and_lifted() {
    let mut party = Party::of(2, "deathmatch");
    choose_person(&mut party[ADA], "Bo");
    party[ADA].click("Ban");
    assert!(party[ADA].reads("Ban Bo from this room?"));
    party[ADA].key(KeyCode::Enter);
    assert!(party[ADA].sees("Mute"), "the focus was on Cancel");

    party[ADA].plug(PAD);
    party[ADA].choose(PAD, "Ban");
    party[ADA].choose(PAD, "Ban");
    party.until_reads(BO, "banned");
    party.until_reads(ADA, "BANNED Bo Lift ban");
    party[ADA].choose(PAD, "Lift ban");
    party.until(ADA, "the list to empty", |ada| !ada.sees("BANNED"));
    party[ADA].press(PAD, PadButton::East);

    party[BO].clipboard = party.ticket.to_string();
    party[BO].click("Join");
    party.until_reads(BO, "This was on your clipboard");
    party[BO].key(KeyCode::Enter);
    party.until_reads(BO, "LOBBY");
}

#[test]
fn the_lead_is_passed_to_a_guest_and_the_host_takes_it_back() {
    let mut party = Party::of(2, "deathmatch");
    choose_person(&mut party[ADA], "Bo");
    party[ADA].click("Make leader");
    party.until_reads(BO, "You now lead the room");
    party.until_reads(ADA, "Bo now leads the room");
    assert!(party[BO].sees("Start now") && !party[BO].sees("Close room"));
    assert!(party[ADA].sees("Choose the leader to take the lead back."));
    choose_person(&mut party[BO], "Ada");
    assert!(party[BO].sees("Make leader") && !party[BO].sees("Kick"));

    click_row(&mut party[ADA], "Bo");
    assert!(!party[ADA].sees("Kick"));
    party[ADA].click("Take the lead back");
    party.until_reads(BO, "Ada now leads the room");
    assert!(!party[BO].sees("Make leader"));
}

#[test]
fn a_replaced_invite_changes_on_every_screen_and_only_the_new_one_works() {
    let copied = |game: &mut TestGame| {
        game.type_text("c");
        game.clipboard.parse::<Ticket>().unwrap()
    };
    let code = |game: &TestGame| {
        let invite = game.runner.app.room().unwrap().session.invite().unwrap();
        invite.code.as_ref().map(ToString::to_string).filter(|code| game.sees(code))
    };
    let mut party = Party::of(2, "deathmatch");
    for who in [ADA, BO] {
        party[who].click("Invite");
    }
    assert!(!party[BO].sees("Replace invite"));
    party.until(ADA, "a code", |ada| code(ada).is_some());
    let (old, old_code) = (copied(&mut party[BO]), code(&party[ADA]));
    party[ADA].click("Replace invite");
    assert!(party[ADA].reads("stops working"));
    party[ADA].key(KeyCode::Enter);
    assert!(party[ADA].sees("Invite friends"), "the focus was on Cancel");

    party[ADA].click("Replace invite");
    party[ADA].click("Replace invite");
    party.until_reads(BO, "The invite was replaced");
    party.until(ADA, "another code", |ada| code(ada).is_some() && code(ada) != old_code);
    let new = copied(&mut party[BO]);
    assert_ne!(new.password(), old.password());
    assert_eq!(new.password(), copied(&mut party[ADA]).password());
    assert!(party[BO].sees(&new.link()), "{:?}", party[BO].words());

    let stranger = party.dial(old);
    party.until_reads(stranger, "invite has been replaced");
    drop(party.take(stranger));
    party.add(new);
}
