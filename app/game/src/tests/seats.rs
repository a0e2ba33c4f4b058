//! Watching, being benched, coming back, and leaving a match.

use bankshot_input::{PadButton, PadId};
use bankshot_rules::Phase;
use miniquad::KeyCode;

use super::friends::{ADA, BO, CLEO, Friends, retune};

const PAD: PadId = PadId(0);
const BENCHED: &str = "You were not ready in time, so you are watching.";

#[test]
fn the_match_starts_without_the_unready_who_are_told_why_and_shown_the_way_back() {
    let mut friends =
        Friends::with(2, "deathmatch", "", |room| retune(room, "unready = 90", "unready = 5"));
    friends[BO].plug(PAD);
    friends[BO].press(PAD, PadButton::South);
    friends.until(BO, "a guest", |bo| bo.view().is_shared());
    friends[ADA].key(KeyCode::R);
    friends.until_reads(BO, "or the match starts without you");
    friends.until_reads(ADA, "without whoever is not ready");
    friends.until_phase(Phase::Play);
    assert!(
        friends[BO].sees(BENCHED) && friends[BO].sees("Take a seat"),
        "{:?}",
        friends[BO].words()
    );

    friends[BO].key(KeyCode::R);
    friends.until(BO, "an orb", |bo| bo.view().my_orb().is_some());
    assert!(!friends[BO].sees(BENCHED) && !friends[BO].sees("Take a seat"));
    friends.until(BO, "presses to count", |bo| bo.view().phase_age() > 0.6);
    friends[BO].press(PAD, PadButton::South);
    friends.until(BO, "the guest's orb", |bo| bo.view().local_orbs().count() == 2);
}

#[test]
fn a_watcher_takes_a_seat_in_the_lobby_and_by_touch_in_mid_match() {
    let mut friends = Friends::of(3, "deathmatch");
    friends[CLEO].click("Just watch");
    friends.until_reads(CLEO, "Take a seat");
    friends[CLEO].click("Take a seat");
    friends.until(CLEO, "a seat", |cleo| !cleo.sees("Take a seat"));
    friends[CLEO].tap("Just watch");
    friends.until_reads(CLEO, "Take a seat");

    friends.start();
    assert!(friends[CLEO].sees("“Take a seat” is in the menu.") && !friends[CLEO].sees(BENCHED));
    friends[CLEO].key(KeyCode::Escape);
    friends[CLEO].tap("Take a seat");
    friends.until(CLEO, "an orb", |cleo| cleo.view().my_orb().is_some());
}

#[test]
fn a_forfeit_is_explained_the_leaver_is_listed_and_a_watcher_can_take_their_seat() {
    let mut friends = Friends::of(2, "duel");
    friends.add(friends.ticket.clone());
    assert!(friends[CLEO].sees("In line for a seat"));
    friends[CLEO].click("Just watch");
    friends.until_reads(CLEO, "Wait for a seat");
    friends.start();
    drop(friends.take(BO));
    friends.until_phase(Phase::Results);
    let ada = &friends[ADA];
    assert!(ada.sees("You win!") && ada.sees("By forfeit: every rival left the match"));
    assert!(ada.reads("Bo 0 0 0 0 –") && ada.sees("Left"), "{:?}", ada.words());

    friends[CLEO].click("Take a seat");
    friends.until(CLEO, "a seat", |cleo| cleo.view().my_member().unwrap().is_seated);
}

#[test]
fn a_run_counts_those_who_left_as_one_share() {
    let mut friends = Friends::of(3, "collapse");
    friends.start();
    drop([friends.take(BO), friends.take(CLEO)]);
    friends.until_reads(ADA, "2 who left: 0");
    assert!(friends[ADA].reads("Ada 0"));
}
