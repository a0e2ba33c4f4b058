use bankshot_input::{PadButton, PadId, Side};
use bankshot_rules::Phase;
use glam::{Vec2, vec2};

use super::rig::Rig;

const PAD: PadId = PadId(0);

fn dummy(rig: &Rig) -> Option<Vec2> {
    let view = rig.view();
    view.orbs.iter().find(|orb| orb.player != view.me && orb.is_alive()).map(|orb| orb.position)
}

/// Heads for `goal` until these words show.
fn walk(rig: &mut Rig, goal: impl Fn(&Rig) -> Vec2, words: &str) {
    rig.until(words, |rig| {
        rig.tilt(PAD, Side::Left, (goal(rig) - rig.orb().position).normalize_or_zero());
        rig.sees(words)
    });
    rig.tilt(PAD, Side::Left, Vec2::ZERO);
}

/// Fires at `goal`, but never the last `spared` rounds, until these words show.
fn fire(rig: &mut Rig, goal: impl Fn(Vec2) -> Vec2, spared: u8, words: &str) {
    rig.until(words, |rig| {
        let may_fire = !rig.sees(words) && rig.orb().magazine.rounds > spared;
        if let Some(dummy) = dummy(rig).filter(|_| may_fire) {
            rig.tilt(PAD, Side::Right, (goal(dummy) - rig.orb().position).normalize());
            rig.press(PAD, PadButton::RightBumper);
        }
        rig.sees(words)
    });
}

#[test]
fn the_first_run_offers_a_lesson_that_a_pad_plays_through() {
    let mut rig = Rig::first_run();
    rig.plug(PAD);
    rig.choose(PAD, "Start the lesson");
    rig.until_phase(Phase::Play);
    let start = dummy(&rig).unwrap();
    walk(&mut rig, |_| vec2(0.0, 4.5), "Shoot the target");
    assert!(dummy(&rig).unwrap().distance(start) < 0.01, "the dummy stands still");
    // To run dry on the way would meet the next task before it is seen.
    fire(&mut rig, |dummy| dummy, 2, "Fire until you run dry");
    fire(&mut rig, |dummy| dummy, 0, "Now wait, and keep moving");
    let cover = |rig: &Rig| dummy(rig).map_or(vec2(0.0, 4.5), |dummy| dummy * vec2(-1.0, 1.0));
    walk(&mut rig, cover, "Hit the target off a wall");
    fire(&mut rig, |dummy| vec2(dummy.x, 11.7 - dummy.y), 0, "That's a bank shot!");

    rig.choose(PAD, "Play against bots");
    rig.until_phase(Phase::Lobby);
    assert!(rig.sees("Crossfire"), "{:?}", rig.words());
}

#[test]
fn the_lesson_is_offered_once_and_can_be_repeated_and_skipped() {
    let mut rig = Rig::first_run();
    rig.tap("Not now");
    let mut rig = Rig::open(&rig.saved_settings(), |_, _| None);
    rig.click("Learn to play");
    rig.until("the first task", |rig| rig.sees("Move into the ring"));
    rig.key(miniquad::KeyCode::Escape);
    rig.click("Skip the lesson");
    assert!(rig.sees("Learn to play"));
}
