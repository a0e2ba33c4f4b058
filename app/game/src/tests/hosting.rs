use bankshot_discovery::HostingOptions;
use bankshot_session::Plan;
use bankshot_setup::{MatchArgs, Purpose};
use miniquad::KeyCode::Enter;

use super::rig::Rig;

#[test]
fn the_host_screen_starts_on_private_and_then_on_the_last_choice() {
    let host_by_enter = |settings: &str| {
        let mut rig = Rig::open(settings, |_, _| None);
        rig.click("Host");
        rig.key(Enter);
        rig.until("the lobby", |rig| rig.sees("It reaches only this computer"));
        rig
    };
    assert!(host_by_enter("").sees("PRIVATE ROOM"));

    let mut rig = Rig::launch();
    rig.click("Host");
    rig.click("Local network");
    assert!(rig.saved_settings().contains("visibility = \"local\""));
    assert!(host_by_enter(&rig.saved_settings()).sees("LISTED ON YOUR NETWORK"));
}

#[test]
fn the_host_screen_says_whether_strangers_will_see_the_address() {
    let mut rig = Rig::launch();
    rig.click("Host");
    assert!(rig.words().iter().any(|words| words.contains("see no address")));

    let mut rig = Rig::launch();
    rig.click("Settings");
    rig.click("Direct paths to strangers");
    let mut rig = Rig::open(&rig.saved_settings(), |_, _| None);
    rig.click("Host");
    assert!(rig.words().iter().any(|words| words.contains("learn your IP address")));
}

#[test]
fn the_invite_says_who_can_reach_the_room() {
    let (mut rig, _) = Rig::host(MatchArgs::default());
    rig.click("Invite");
    rig.until("the invite", |rig| rig.sees("Invite friends"));
    assert!(rig.sees("It reaches only this computer"), "{:?}", rig.words());
    assert!(rig.sees("The room is private: only one of these lets anyone in."));
}

#[test]
fn two_whom_quick_match_left_hosting_alone_end_in_one_room() {
    let mut rigs = [(); 2].map(|()| {
        Rig::open("", |setup, loaded| {
            let room = MatchArgs::default().room(loaded, Purpose::Practice).unwrap();
            Some(Plan::Host { room, listing: HostingOptions::quick_match(setup.net.options(None)) })
        })
    });
    let [ada, bo] = &mut rigs;
    let has_company = |rig: &Rig| rig.phase().is_some() && rig.view().room.present().count() == 2;
    ada.until("company", |ada| {
        bo.frame();
        has_company(ada) && has_company(bo)
    });
    assert_eq!(rigs.iter().filter(|rig| rig.sees("Quick Match found other players")).count(), 1);
}
