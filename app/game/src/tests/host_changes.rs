use bankshot_client::Disconnect;
use bankshot_host::DedicatedConfig;
use bankshot_input::{PadButton, PadId};
use bankshot_setup::MatchArgs;
use miniquad::KeyCode;

use super::{
    friends::{ADA, BO, CLEO, DOT, Friends, retune},
    test_game::TestGame,
};

#[test]
fn a_takeover_is_one_toast_and_keeps_the_chat_the_couch_and_the_invite() {
    let mut friends = Friends::of(3, "deathmatch");
    friends[CLEO].plug(PadId(0));
    friends[CLEO].press(PadId(0), PadButton::South);
    friends.until_all("the guest", |game| game.view().room.present().count() == 4);
    friends.start();
    friends[CLEO].type_text("thalf");
    friends.until_all("a quiet screen", |game| !game.reads("joined"));

    drop(friends.take(ADA));
    friends.until(CLEO, "a new host, and no alarm", |cleo| {
        assert!(!cleo.reads("lost their") && !cleo.reads("is back"), "{:?}", cleo.words());
        cleo.reads("Bo now hosts the room")
    });
    friends[CLEO].type_text(" a line");
    friends[CLEO].key(KeyCode::Enter);
    friends.until_reads(BO, "Cleo half a line");
    friends.until(BO, "the whole couch", |bo| bo.view().room.present().count() == 3);
    friends[BO].key(KeyCode::Escape);
    assert!(friends[BO].sees("Close room") && friends[BO].sees("End match"));

    friends.add(friends.ticket.clone());
    assert!(friends[DOT].view().my_orb().is_some());
}

#[test]
fn whoever_stands_in_for_a_dedicated_host_cannot_close_the_room() {
    let mut friends = Friends::with(2, "deathmatch", "", |room| {
        room.dedicated = Some(DedicatedConfig { opening_id: 1, ..DedicatedConfig::default() });
    });
    friends.start();
    drop(friends.take(ADA));
    friends.until_reads(BO, "The server is gone, so the room goes on from your computer");
    friends[BO].key(KeyCode::Escape);
    assert!(friends[BO].sees("Leave") && !friends[BO].sees("Close room"));
}

#[test]
fn a_player_who_has_lost_everyone_is_told_that_the_search_goes_on() {
    let mut friends = Friends::of(3, "deathmatch");
    friends.start();
    let _frozen = [friends.take(BO), friends.take(CLEO)];
    friends.until_reads(ADA, "Playing on, and still looking for the others");
}

#[test]
fn a_couch_that_the_room_has_forgotten_comes_back_whole() {
    let mut friends =
        Friends::with(3, "deathmatch", "", |room| retune(room, "seat_held = 65", "seat_held = 1"));
    friends[CLEO].plug(PadId(0));
    friends[CLEO].press(PadId(0), PadButton::South);
    friends.until_reads(ADA, "Cleo 2");
    friends.until(CLEO, "the guest", |cleo| cleo.view().is_shared());
    let frozen = friends.take(CLEO);
    friends.until(ADA, "their seats to be freed", |ada| ada.view().room.members.len() == 2);
    friends.put_back(CLEO, frozen);
    friends
        .until(ADA, "both of them", |ada| ada.view().room.present().any(|it| it.name == "Cleo 2"));
}

#[test]
fn a_room_that_was_lost_is_offered_again() {
    let (mut host, ticket) = TestGame::host(MatchArgs::default());
    let mut guest = TestGame::join(ticket);
    let mut until_both = |guest: &mut TestGame, words: &str| {
        guest.until(words, |guest| {
            host.frame();
            guest.sees(words)
        });
    };
    until_both(&mut guest, "Ready");
    let gave_up = Disconnect::GaveUp(Disconnect::HostSilent.into());
    guest.runner.app.room_mut().session.client_mut().abandon(gave_up);
    until_both(&mut guest, "Rejoin");
    assert!(guest.reads("a minute of trying"));
    guest.click("Rejoin");
    until_both(&mut guest, "Ready");
}
