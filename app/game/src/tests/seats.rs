//! Watching, being benched, coming back, and leaving a match.

use bankshot_input::{PadButton, PadId};
use bankshot_rules::Phase;
use miniquad::KeyCode;

use super::party::{ADA, BO, CLEO, Party, retune};

const PAD: PadId = PadId(0);
const BENCHED: &str = "You were not ready in time, so you are watching.";

#[test]
fn the_match_starts_without_the_unready_who_are_told_why_and_shown_the_way_back() {
    let mut party =
        Party::with(2, "deathmatch", "", |room| retune(room, "unready = 90", "unready = 5"));
    party[BO].plug(PAD);
    party[BO].press(PAD, PadButton::South);
    party.until(BO, "a guest", |bo| bo.view().is_shared());
    party[ADA].key(KeyCode::R);
    party.until_reads(BO, "or the match starts without you");
    party.until_reads(ADA, "without whoever is not ready");
    party.until_phase(Phase::Play);
    assert!(party[BO].sees(BENCHED) && party[BO].sees("Take a seat"), "{:?}", party[BO].words());

    party[BO].key(KeyCode::R);
    party.until(BO, "an orb", |bo| bo.view().my_orb().is_some());
    assert!(!party[BO].sees(BENCHED) && !party[BO].sees("Take a seat"));
    party.until(BO, "presses to count", |bo| bo.view().phase_age() > 0.6);
    party[BO].press(PAD, PadButton::South);
    party.until(BO, "the guest's orb", |bo| bo.view().local_orbs().count() == 2);
}

#[test]
fn a_watcher_takes_a_seat_in_the_lobby_and_by_touch_in_mid_match() {
    let mut party = Party::of(3, "deathmatch");
    party[CLEO].click("Just watch");
    party.until_reads(CLEO, "Take a seat");
    party[CLEO].click("Take a seat");
    party.until(CLEO, "a seat", |cleo| !cleo.sees("Take a seat"));
    party[CLEO].tap("Just watch");
    party.until_reads(CLEO, "Take a seat");

    party.start();
    assert!(party[CLEO].sees("“Take a seat” is in the menu.") && !party[CLEO].sees(BENCHED));
    party[CLEO].key(KeyCode::Escape);
    party[CLEO].tap("Take a seat");
    party.until(CLEO, "an orb", |cleo| cleo.view().my_orb().is_some());
}

#[test]
fn a_forfeit_is_explained_the_leaver_is_listed_and_a_watcher_can_take_their_seat() {
    let mut party = Party::of(2, "duel");
    party.add(party.ticket.clone());
    assert!(party[CLEO].sees("In line for a seat"));
    party[CLEO].click("Just watch");
    party.until_reads(CLEO, "Wait for a seat");
    party.start();
    drop(party.take(BO));
    party.until_phase(Phase::Results);
    let ada = &party[ADA];
    assert!(ada.sees("You win!") && ada.sees("By forfeit: every rival left the match"));
    assert!(ada.reads("Bo 0 0 0 0 –") && ada.sees("Left"), "{:?}", ada.words());

    party[CLEO].click("Take a seat");
    party.until(CLEO, "a seat", |cleo| cleo.view().my_member().unwrap().is_seated);
}

#[test]
fn a_run_counts_those_who_left_as_one_share() {
    let mut party = Party::of(3, "collapse");
    party.start();
    drop([party.take(BO), party.take(CLEO)]);
    party.until_reads(ADA, "2 who left: 0");
    assert!(party[ADA].reads("Ada 0"));
}
