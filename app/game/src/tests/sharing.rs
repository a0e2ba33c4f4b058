//! What people make, on its way from one home to another.

use std::fs;

use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_input::{DeviceEvent, PadButton, PadId};
use bankshot_link::Ticket;
use bankshot_rules::{Phase, RoomRequest, SettingChange, load};
use bankshot_sharing::Bundle;
use bankshot_storage::{files, packs::write_zip};
use bankshot_ui::{Language, tr};
use glam::vec2;
use miniquad::{KeyCode, KeyMods};

use super::{
    friends::{ADA, BO, Friends},
    pages::{faults_at_every_size, settings},
    test_game::TestGame,
};

const YARD: &str = "name = 'Yard'\nauthor = 'Ada'\nsize = [20, 12]\nseats = 4\n\
    spawns = [{ at = [-8, 0] }, { at = [8, 0] }]\n\
    walls = [{ center = [0, 3], size = [1, 3], material = 'goo' }]\n";
const SPLAT: &str = "graph = 'noise() * 0.1'\nlength = 0.1\n";
const GARDEN: [(ContentKind, &str, &str); 3] = [
    (ContentKind::Map, "yard", YARD),
    (ContentKind::Material, "goo", "shot_speed = 2\nbounce_sound = 'splat'\n"),
    (ContentKind::Sound, "splat", SPLAT),
];

fn with_garden(mut sources: Sources) -> Sources {
    for (kind, id, text) in GARDEN {
        sources.lay(SourceFile::new(kind, id, text)).unwrap();
    }
    sources
}

fn yard_code() -> String {
    let sources = with_garden(Sources::default());
    Bundle::gather(sources.get(ContentKind::Map, "yard").unwrap(), &sources).to_code().unwrap()
}

/// Ada hosts on the Yard, which only she has.
fn friends_in_the_yard(settings: &str) -> Friends {
    Friends::with(2, "deathmatch", settings, |room| {
        room.content = load(with_garden(room.content.sources.clone())).unwrap();
        room.settings.map = room.content.maps.find("yard").unwrap().into();
    })
}

/// Whether the game plays the Yard, whose wall has its own material and sound.
fn is_in_the_yard(game: &TestGame) -> bool {
    let (content, map) = (game.view().content(), game.view().stage.map());
    let material =
        map.walls.first().and_then(|wall| wall.material).map(|id| &content.materials[id]);
    let sound = material.and_then(|it| it.bounce_sound).map(|id| &*content.sounds[id].file.text);
    map.name == "Yard"
        && material.is_some_and(|it| it.physics.shot_speed == 2.0)
        && sound == Some(SPLAT)
}

impl TestGame {
    fn own_ticket(&mut self) -> Ticket {
        self.until_phase(Phase::Lobby);
        let ticket = |game: &Self| Some(game.runner.app.room()?.session.invite()?.ticket.clone());
        self.until("a ticket", |game| ticket(game).is_some());
        ticket(self).unwrap()
    }

    /// Gives `other` frames too.
    #[track_caller]
    fn until_with(&mut self, other: &mut Self, what: &str, is_so: impl Fn(&Self) -> bool) {
        self.until(what, |game| {
            other.frame();
            is_so(game)
        });
        other.settle();
    }
}

#[test]
fn a_joiner_keeps_the_hosts_map_restarts_and_hosts_it_for_a_third_player() {
    let mut friends = friends_in_the_yard("");
    let own_sound = friends[BO].home.path().join("packs/mine/sounds/splat.toml");
    files::save(&own_sound, b"graph = 'pink() * 0.1'\nlength = 1").unwrap();
    friends.until_reads(BO, "by Ada");
    friends[BO].click("Keep this map");
    assert!(friends[BO].reads("Yard is now yours"), "{:?}", friends[BO].words());
    let mut bo = friends.take(BO).restart();
    drop(friends);
    assert_eq!(fs::read_to_string(own_sound).unwrap(), "graph = 'pink() * 0.1'\nlength = 1");

    bo.click("Host");
    bo.click("Private");
    let mut cleo = TestGame::join(bo.own_ticket());
    cleo.until_with(&mut bo, "the lobby", |cleo| cleo.phase().is_some());
    let yard = bo.view().content().maps.find("yard").unwrap().into();
    let client = bo.runner.app.room_mut().session.client_mut();
    client.request(RoomRequest::Set(SettingChange::Map(yard)));
    client.request(RoomRequest::Start);
    cleo.until_with(&mut bo, "play", |cleo| cleo.phase() == Some(Phase::Play));
    assert!(is_in_the_yard(&cleo));
    let start = cleo.orb().position;
    cleo.hold(KeyCode::S);
    cleo.until_with(&mut bo, "a step", |cleo| cleo.orb().position.distance(start) > 1.0);
}

#[test]
fn a_map_is_kept_from_a_replay() {
    let mut friends = friends_in_the_yard("");
    friends.start();
    // A match that is given up at once leaves no replay.
    let began = friends[BO].view().time;
    friends.until(BO, "some play", |bo| bo.view().time > began + 150.0);
    friends[ADA].runner.app.room_mut().session.client_mut().request(RoomRequest::EndMatch);
    friends.until_phase(Phase::Lobby);
    let mut bo = friends.take(BO).restart();
    for words in ["Replays", "Deathmatch on Yard", "Keep map", "Keep"] {
        bo.until(words, |bo| bo.sees(words));
        bo.click(words);
    }
    assert_eq!(
        fs::read_to_string(bo.home.path().join("packs/kept/sounds/splat.toml")).unwrap(),
        SPLAT
    );
}

#[test]
fn a_guest_offers_a_pasted_map_by_pad_and_the_leader_accepts_it() {
    let (mut friends, pad) = (Friends::of(2, "deathmatch"), PadId(0));
    friends[BO].plug(pad);
    friends[BO].press(pad, PadButton::West);
    friends[BO].choose(pad, "Share");
    friends[BO].clipboard = yard_code()[..99].to_owned();
    friends[BO].choose(pad, "Paste a code");
    assert!(friends[BO].reads("The share code is cut short"));
    friends[BO].clipboard = format!("here you are: {} have fun", yard_code());
    friends[BO].choose(pad, "Paste a code");
    friends[BO].choose(pad, "Offer");

    friends.until_reads(ADA, "Bo offers Yard");
    assert!(!is_in_the_yard(&friends[ADA]));
    friends[ADA].click("Offers (1)");
    friends[ADA].click("Accept");
    friends.until_all("the Yard", is_in_the_yard);
    assert!(friends[ADA].sees("Share") && !friends[ADA].home.path().join("packs/kept").exists());
    friends.start();
}

#[test]
fn the_editor_hosts_its_unsaved_map_and_an_edit_reaches_the_friend_after_the_match() {
    let mut ada = TestGame::launch();
    for words in ["Map editor", "New map", "Share", "Try it with friends"] {
        ada.click(words);
    }
    let mut bo = TestGame::join(ada.own_ticket());
    bo.until_with(&mut ada, "the lobby", |bo| bo.phase().is_some());
    ada.click("Start now");
    bo.until_with(&mut ada, "play", |bo| bo.phase() == Some(Phase::Play));

    ada.key(KeyCode::F5);
    ada.until_with(&mut bo, "the editor", |ada| ada.reads("Friends in the room: 1"));
    ada.click("Wall");
    ada.drag_mouse(vec2(520.0, 340.0), vec2(580.0, 390.0));
    ada.click("Room");
    let edited = bo.view().time;
    bo.until_with(&mut ada, "time to pass", |bo| bo.view().time > edited + 30.0);
    assert!(bo.phase() == Some(Phase::Play) && bo.view().stage.map().walls.is_empty());

    ada.runner.app.room_mut().session.client_mut().request(RoomRequest::EndMatch);
    bo.until_with(&mut ada, "the wall", |bo| !bo.view().stage.map().walls.is_empty());
    assert!(!ada.home.path().join("packs/my-maps").exists());
}

#[test]
fn the_editor_takes_a_code_and_gives_one_with_its_author() {
    let mut game = TestGame::launch();
    game.clipboard = yard_code();
    for words in ["Map editor", "Paste a code", "Share", "Ada"] {
        game.click(words);
    }
    game.type_text("Bo");
    game.click("Copy code");
    let bundle = Bundle::find(&game.clipboard).unwrap();
    assert_eq!((bundle.author().as_deref(), bundle.files().len()), (Some("Bo"), 3));
}

#[test]
fn house_rules_are_saved_by_name_and_a_friend_plays_them_from_their_code() {
    let mut ada = TestGame::launch();
    ada.click("Practice");
    ada.until_phase(Phase::Lobby);
    ada.click("Friendly fire");
    ada.until("the change", |ada| ada.view().room.settings.friendly_fire);
    for words in ["Share", "Save house rules", "A name for them"] {
        ada.click(words);
    }
    ada.type_text("Friday");
    ada.key(KeyCode::Enter);
    assert!(ada.home.path().join("packs/house-rules/modes/friday.toml").exists());
    ada.click_first("Copy code");
    ada.click("Back");
    ada.until("the mode", |ada| ada.view().content().modes.find("friday").is_ok());

    let mut bo = TestGame::launch();
    bo.clipboard.clone_from(&ada.clipboard);
    for words in ["Packs", "Paste a code", "Play it"] {
        bo.click(words);
    }
    bo.until_phase(Phase::Play);
    assert!(bo.view().stage.mode().name == "Friday" && bo.view().room.settings.friendly_fire);
}

#[test]
fn a_share_code_that_is_pasted_into_the_join_field_is_shown() {
    let mut game = TestGame::launch();
    game.click("Join");
    game.clipboard = yard_code();
    let (key, mods) = (KeyCode::V, KeyMods { ctrl: true, ..KeyMods::default() });
    game.send([DeviceEvent::KeyDown { key, mods, is_repeat: false }]);
    game.until("the map", |game| game.sees("Play it"));
}

#[test]
fn a_map_and_a_card_in_one_message_are_both_shown_and_kept() {
    let text = "extends = 'rocket'\nname = 'Mortar'\nsummary = 'It lobs.'";
    let card =
        Bundle::gather(&SourceFile::new(ContentKind::Card, "mortar", text), &Sources::shipped());
    let mut game = TestGame::launch();
    game.clipboard = format!("map: {} card: {}", yard_code(), card.to_code().unwrap());
    for words in ["Packs", "Paste a code", "Keep", "Next code (1)", "Keep"] {
        game.click(words);
    }
    assert!(game.sees("It lobs."));
    game.click("Back");
    assert!(game.sees("kept") && game.sees("4 files"), "{:?}", game.words());
}

#[test]
fn the_packs_screen_adds_a_zip_shows_its_problems_turns_it_off_and_zips_it_again() {
    let (mut game, pad) = (TestGame::launch(), PadId(0));
    let home = game.home.path().to_owned();
    let entries = GARDEN
        .map(|(kind, id, text)| Ok((format!("{}/{id}.toml", kind.folder()), text.as_bytes())));
    files::save(&home.join("downloads/Garden.zip"), &write_zip("wrapper", entries).unwrap())
        .unwrap();
    let has_yard = |game: &TestGame| game.runner.app.state.loaded.content.maps.find("yard").is_ok();
    game.plug(pad);
    for words in ["Packs", "Add a pack", "Garden.zip"] {
        game.choose(pad, words);
    }
    assert!(game.sees("3 files") && has_yard(&game), "{:?}", game.words());

    files::save(&home.join("packs/garden/maps/broken.toml"), b"size = [9, ").unwrap();
    game.until("the problem", |game| game.reads("broken.toml:1"));
    game.choose(pad, "garden");
    game.until("it to be off", |game| !has_yard(game) && !game.reads("broken.toml"));
    game.click_first("Save as zip");
    assert!(game.reads("garden.zip") && fs::read_dir(home.join("downloads")).unwrap().count() == 2);
    assert!(!has_yard(&game.restart()));
}

#[test]
fn the_sharing_pages_fit() {
    for language in Language::all() {
        let mut friends = friends_in_the_yard(&settings(language));
        let mut faults = Vec::new();
        friends[BO].clipboard = yard_code();
        for words in [tr!("share"), tr!("share-paste"), tr!("share-offer"), tr!("share-rules-save")]
        {
            faults.extend(faults_at_every_size(&mut friends[BO]));
            friends[BO].click(&words);
        }
        faults.extend(faults_at_every_size(&mut friends[BO]));

        let mut game = friends.take(BO).restart();
        game.clipboard = yard_code();
        let steps = [
            tr!("packs-title"),
            tr!("share-paste"),
            tr!("share-keep"),
            tr!("back"),
            tr!("packs-add"),
            tr!("back"),
            tr!("back"),
            tr!("editor-title"),
            tr!("share-paste"),
            tr!("editor-tab-share"),
        ];
        for words in steps {
            game.click(&words);
            faults.extend(faults_at_every_size(&mut game));
        }
        assert!(faults.is_empty(), "{faults:#?}");
    }
}
