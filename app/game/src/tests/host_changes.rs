use bankshot_host::DedicatedConfig;
use bankshot_input::{PadButton, PadId};
use miniquad::KeyCode;

use super::party::{ADA, BO, CLEO, DOT, Party, retune};

#[test]
fn a_takeover_is_one_toast_and_keeps_the_chat_the_couch_and_the_invite() {
    let mut party = Party::of(3, "deathmatch");
    party[CLEO].plug(PadId(0));
    party[CLEO].press(PadId(0), PadButton::South);
    party.until_all("the guest", |game| game.view().room.present().count() == 4);
    party.start();
    party[CLEO].type_text("thalf");
    party.until_all("a quiet screen", |game| !game.reads("joined"));

    drop(party.take(ADA));
    party.until(CLEO, "a new host, and no alarm", |cleo| {
        assert!(!cleo.reads("lost their") && !cleo.reads("is back"), "{:?}", cleo.words());
        cleo.reads("Bo now hosts the room")
    });
    party[CLEO].type_text(" a line");
    party[CLEO].key(KeyCode::Enter);
    party.until_reads(BO, "Cleo half a line");
    party.until(BO, "the whole couch", |bo| bo.view().room.present().count() == 3);
    party[BO].key(KeyCode::Escape);
    assert!(party[BO].sees("Close room") && party[BO].sees("End match"));

    party.add(party.ticket.clone());
    assert!(party[DOT].view().my_orb().is_some());
}

#[test]
fn whoever_stands_in_for_a_dedicated_host_cannot_close_the_room() {
    let mut party = Party::with(2, "deathmatch", "", |room| {
        room.dedicated = Some(DedicatedConfig { opening_id: 1, ..DedicatedConfig::default() });
    });
    party.start();
    drop(party.take(ADA));
    party.until_reads(BO, "The server is gone, so the room goes on from your computer");
    party[BO].key(KeyCode::Escape);
    assert!(party[BO].sees("Leave") && !party[BO].sees("Close room"));
}

#[test]
fn a_player_who_has_lost_everyone_is_told_that_the_search_goes_on() {
    let mut party = Party::of(3, "deathmatch");
    party.start();
    let _frozen = [party.take(BO), party.take(CLEO)];
    party.until_reads(ADA, "Playing on, and still looking for the others");
}

#[test]
fn a_couch_that_the_room_has_forgotten_comes_back_whole() {
    let mut party =
        Party::with(3, "deathmatch", "", |room| retune(room, "seat_held = 65", "seat_held = 1"));
    party[CLEO].plug(PadId(0));
    party[CLEO].press(PadId(0), PadButton::South);
    party.until_reads(ADA, "Cleo 2");
    party.until(CLEO, "the guest", |cleo| cleo.view().is_shared());
    let frozen = party.take(CLEO);
    party.until(ADA, "their seats to be freed", |ada| ada.view().room.members.len() == 2);
    party.put_back(CLEO, frozen);
    party.until(ADA, "both of them", |ada| ada.view().room.present().any(|it| it.name == "Cleo 2"));
}
