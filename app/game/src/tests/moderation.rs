//! Votes, bans, the lead and the invite.

use bankshot_input::{PadButton, PadId};
use bankshot_link::Ticket;
use miniquad::KeyCode;

use super::{
    friends::{ADA, BO, CLEO, Friends},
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
    let mut friends = Friends::of(3, "deathmatch");
    friends.start();
    for who in [ADA, BO] {
        friends[who].key(KeyCode::Escape);
        choose_person(&mut friends[who], "Cleo");
    }
    assert!(friends[BO].sees("0 of the 2 votes needed") && !friends[BO].sees("Ban"));
    friends[BO].choose_by_keys("Vote to kick");
    friends.until_reads(CLEO, "Bo votes to kick you (1 of 2)");
    friends.until_reads(ADA, "1 of the 2 votes needed");
    friends.until_reads(BO, "Take back your vote");
    friends[BO].key(KeyCode::Enter);
    friends.until_reads(ADA, "0 of the 2 votes needed");

    friends.until(CLEO, "the toast to go", |cleo| !cleo.reads("votes to kick"));
    friends[BO].key(KeyCode::Enter);
    friends.until(CLEO, "the vote", |cleo| cleo.view().room.kick_votes(cleo.view().me) == 1);
    assert!(!friends[CLEO].reads("votes to kick"), "voting again is no way to flood the screen");

    friends[ADA].tap("Vote to kick");
    friends.until_reads(BO, "Cleo was sent away");
    friends.until_reads(CLEO, "voted");
    assert!(friends[BO].sees("Lock room"), "her menu has closed: {:?}", friends[BO].words());
}

#[test]
fn a_vote_that_could_not_pass_says_why() {
    let mut friends = Friends::of(2, "deathmatch");
    choose_person(&mut friends[ADA], "Bo");
    assert!(friends[ADA].sees("A vote takes three people or more"));
    choose_person(&mut friends[BO], "Ada");
    assert!(friends[BO].sees("The host cannot be voted out"));
}

#[test]
fn a_ban_is_confirmed_listed_and_lifted() {
    let mut friends = Friends::of(2, "deathmatch");
    choose_person(&mut friends[ADA], "Bo");
    friends[ADA].click("Ban");
    assert!(friends[ADA].reads("Ban Bo from this room?"));
    friends[ADA].key(KeyCode::Enter);
    assert!(friends[ADA].sees("Mute"), "the focus was on Cancel");

    friends[ADA].plug(PAD);
    friends[ADA].choose(PAD, "Ban");
    friends[ADA].choose(PAD, "Ban");
    friends.until_reads(BO, "banned");
    friends.until_reads(ADA, "BANNED Bo Lift ban");
    friends[ADA].choose(PAD, "Lift ban");
    friends.until(ADA, "the list to empty", |ada| !ada.sees("BANNED"));
    friends[ADA].press(PAD, PadButton::East);

    friends[BO].clipboard = friends.ticket.to_string();
    friends[BO].click("Join");
    friends.until_reads(BO, "This was on your clipboard");
    friends[BO].key(KeyCode::Enter);
    friends.until_reads(BO, "LOBBY");
}

#[test]
fn the_lead_is_passed_to_a_guest_and_the_host_takes_it_back() {
    let mut friends = Friends::of(2, "deathmatch");
    choose_person(&mut friends[ADA], "Bo");
    friends[ADA].click("Make leader");
    friends.until_reads(BO, "You now lead the room");
    friends.until_reads(ADA, "Bo now leads the room");
    assert!(friends[BO].sees("Start now") && !friends[BO].sees("Close room"));
    assert!(friends[ADA].sees("Choose the leader to take the lead back."));
    choose_person(&mut friends[BO], "Ada");
    assert!(friends[BO].sees("Make leader") && !friends[BO].sees("Kick"));

    click_row(&mut friends[ADA], "Bo");
    assert!(!friends[ADA].sees("Kick"));
    friends[ADA].click("Take the lead back");
    friends.until_reads(BO, "Ada now leads the room");
    assert!(!friends[BO].sees("Make leader"));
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
    let mut friends = Friends::of(2, "deathmatch");
    for who in [ADA, BO] {
        friends[who].click("Invite");
    }
    assert!(!friends[BO].sees("Replace invite"));
    friends.until(ADA, "a code", |ada| code(ada).is_some());
    let (old, old_code) = (copied(&mut friends[BO]), code(&friends[ADA]));
    friends[ADA].click("Replace invite");
    assert!(friends[ADA].reads("stops working"));
    friends[ADA].key(KeyCode::Enter);
    assert!(friends[ADA].sees("Invite friends"), "the focus was on Cancel");

    friends[ADA].click("Replace invite");
    friends[ADA].click("Replace invite");
    friends.until_reads(BO, "The invite was replaced");
    friends.until(ADA, "another code", |ada| code(ada).is_some() && code(ada) != old_code);
    let new = copied(&mut friends[BO]);
    assert_ne!(new.password(), old.password());
    assert_eq!(new.password(), copied(&mut friends[ADA]).password());
    assert!(friends[BO].sees(&new.link()), "{:?}", friends[BO].words());

    let stranger = friends.dial(old);
    friends.until_reads(stranger, "invite has been replaced");
    drop(friends.take(stranger));
    friends.add(new);
}
