//! Every page, in every language, at every size that matters.

use std::sync::Arc;

use bankshot_gfx::{Canvas, Rect};
use bankshot_rules::{Phase, Score, Standing};
use bankshot_setup::MatchArgs;
use bankshot_ui::{DrawnLabel, Language, UiState, tr};
use glam::{Vec2, vec2};
use miniquad::KeyCode;

use super::{
    friends::{ADA, BO, CLEO, Friends},
    test_game::TestGame,
};
use crate::pages::{ResultsPage, outcome};

const DESKTOP: Vec2 = vec2(1280.0, 720.0);
const PHONE: Vec2 = vec2(844.0, 390.0);
/// Also 21:9, the smallest page, and a large and a small phone held upright.
const SIZES: [Vec2; 7] = [
    vec2(1920.0, 1080.0),
    vec2(2560.0, 1080.0),
    PHONE,
    vec2(680.0, 360.0),
    vec2(430.0, 900.0),
    vec2(360.0, 560.0),
    DESKTOP,
];

/// The part of a label's line that its letters fill.
fn letters(label: &DrawnLabel) -> Rect {
    label.area.inset(1.0, 0.2 * label.area.height().min(60.0))
}

fn faults(labels: &[DrawnLabel], window: Vec2) -> Vec<String> {
    let seen: Vec<_> = labels.iter().filter(|it| it.is_in_sight && !it.text.is_empty()).collect();
    let mut faults = Vec::new();
    for (index, label) in seen.iter().enumerate() {
        let (text, area) = (&label.text, letters(label));
        // A ticket is there to be copied, not read.
        if label.is_cut && !text.contains("bankshot") {
            faults.push(format!("{text:?} is cut short at {window}"));
        }
        if area.min.min_element() < 0.0 || area.max.cmpgt(window).any() {
            faults.push(format!("{text:?} is outside the window at {window}"));
        }
        let others = seen[..index].iter().filter(|other| letters(other).overlaps(area));
        faults.extend(others.map(|other| format!("{text:?} covers {:?} at {window}", other.text)));
    }
    faults
}

pub(super) fn faults_at_every_size(game: &mut TestGame) -> Vec<String> {
    let mut found = Vec::new();
    for size in SIZES.into_iter().chain([game.size]) {
        game.size = size;
        game.settle();
        found.extend(faults(game.runner.interface.transcript().labels.as_slice(), size));
    }
    found
}

struct Tour {
    game: TestGame,
    faults: Vec<String>,
}

impl Tour {
    fn of(mut game: TestGame) -> Self {
        game.settle();
        Self { game, faults: Vec::new() }
    }

    fn look(&mut self) {
        self.faults.extend(faults_at_every_size(&mut self.game));
    }

    #[track_caller]
    fn open(&mut self, words: String) {
        self.game.click(&words);
        self.look();
    }

    /// Looks at each page in turn, and comes back from it by its button.
    #[track_caller]
    fn glance(&mut self, pages: impl IntoIterator<Item = String>) {
        for words in pages {
            self.open(words);
            self.game.click(&tr!("back"));
        }
    }

    #[track_caller]
    fn finish(mut self) {
        self.faults.sort();
        self.faults.dedup();
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
    }
}

pub(super) fn settings(language: Language) -> String {
    format!("language = '{}'\nreduce_motion = true", language.code())
}

#[test]
fn the_menus_fit() {
    for language in Language::all() {
        let mut tour = Tour::of(TestGame::open(&settings(language), |_, _| None));
        tour.look();
        tour.glance([
            tr!("menu-host"),
            tr!("menu-join"),
            tr!("menu-browse"),
            tr!("wardrobe-title"),
            tr!("doctor-title"),
        ]);
        for page in
            [tr!("settings"), tr!("settings-picture"), tr!("settings-sound"), tr!("controls")]
        {
            tour.open(page);
        }
        tour.finish();
    }
}

#[test]
fn the_replays_fit() {
    for language in Language::all() {
        let mut tour = Tour::of(TestGame::open(&settings(language), |_, _| None));
        super::replays::shelve(&tour.game);
        tour.open(tr!("replays-title"));
        for words in
            [tr!("replays-keep"), "0:18".to_owned(), tr!("replay-clip"), tr!("replay-reel")]
        {
            tour.open(words);
        }
        tour.game.key(KeyCode::End);
        tour.look();
        tour.finish();
    }
}

#[test]
fn the_editor_fits() {
    for language in Language::all() {
        let mut tour = Tour::of(TestGame::open(&settings(language), |_, _| None));
        tour.open(tr!("editor-title"));
        tour.open(tr!("editor-new"));
        for tool in [tr!("editor-aim"), tr!("editor-pickup"), tr!("editor-wall")] {
            tour.open(tool);
        }
        tour.game.drag_mouse(vec2(400.0, 300.0), vec2(500.0, 300.0));
        tour.look();
        for page in [tr!("match-map"), tr!("editor-tab-colors"), tr!("back")] {
            tour.open(page);
        }
        tour.finish();
    }
}

fn full_room(language: Language, seconds: u32) -> Tour {
    let args = MatchArgs {
        mode: Some("team-deathmatch".to_owned()),
        map: Some("foundry".to_owned()),
        skill: vec!["easy".to_owned()],
        bots: Some(15),
        duration: Some(seconds),
        ..MatchArgs::default()
    };
    Tour::of(TestGame::host_with(&settings(language), args).0)
}

#[test]
fn a_full_rooms_pages_fit() {
    for language in Language::all() {
        let mut tour = full_room(language, 3600);
        tour.look();
        tour.glance([tr!("invite"), tr!("people")]);
        tour.game.size = PHONE;
        tour.game.settle();
        for tab in [tr!("lobby-tab-match"), tr!("lobby-tab-you"), tr!("chat")] {
            tour.open(tab);
        }
        tour.game.click(&tr!("lobby-start"));
        tour.game.until_phase(Phase::Play);
        tour.game.key(KeyCode::Escape);
        tour.look();
        tour.glance([tr!("pause-scores")]);
        tour.finish();
    }
}

#[test]
fn the_results_fit_and_lead_to_people_and_out() {
    for language in Language::all() {
        let mut tour = full_room(language, 1);
        tour.game.click(&tr!("lobby-start"));
        tour.game.until_phase(Phase::Results);
        tour.look();
        tour.glance([tr!("people")]);
        tour.game.until("Leave to be heard", |game| game.view().phase_age() > 1.1);
        tour.game.tap(&tr!("leave"));
        assert!(tour.game.sees(&tr!("menu-practice")));
        tour.finish();
    }
}

#[test]
fn results_with_sixteen_leavers_fit_and_give_them_no_award() {
    let mut game = full_room(Language::ENGLISH, 1).game;
    game.click(&tr!("lobby-start"));
    game.until_phase(Phase::Results);
    for (stayers, leavers) in [(16, 16), (2, 1)] {
        let mut view = game.view().clone();
        let room = Arc::make_mut(&mut view.room);
        room.members.iter_mut().for_each(|member| member.wants_to_watch = true);
        let standings = &mut room.result.as_mut().unwrap().standings;
        let last = standings[15].clone();
        let leaver = Standing { score: Score { kills: 77, ..last.score }, has_left: true, ..last };
        standings.truncate(stayers);
        standings.extend(vec![leaver; leavers]);
        for (size, is_replay) in SIZES.into_iter().flat_map(|size| [(size, false), (size, true)]) {
            let (mut interface, mut canvas) = (UiState::default(), Canvas::new());
            interface.transcript();
            for _ in 0..5 {
                canvas.begin(size, 1.0);
                interface.frame(&mut canvas, &mut String::new(), 1.0, |ui| match is_replay {
                    true => outcome(ui, &view, ui.page_area()),
                    false => {
                        _ = ResultsPage::default().frame(
                            ui,
                            &view,
                            None,
                            &mut Default::default(),
                            |_, _| {},
                        )
                    }
                });
            }
            let labels = &interface.transcript().labels;
            let count = |text: &str| labels.iter().filter(|label| label.text == text).count();
            assert_eq!([count("Left"), count("77")], [leavers; 2]);
            assert_eq!(faults(labels, size), Vec::<String>::new());
        }
    }
}

#[test]
fn the_pages_that_keep_order_fit() {
    for language in Language::all() {
        let mut friends = Friends::with(3, "team-deathmatch", &settings(language), |_| {});
        friends[BO].click(&tr!("people"));
        // Past Ada, to Cleo.
        friends[BO].key(KeyCode::Down);
        friends[BO].key(KeyCode::Enter);
        friends[BO].click(&tr!("people-vote"));
        friends[ADA].click(&tr!("lobby-watch"));
        friends.until(ADA, "the vote and a quiet screen", |ada| {
            let has_vote = ada.view().room.members.iter().any(|it| it.kick_vote.is_some());
            has_vote && ada.sees(&tr!("seat-take")) && !ada.reads("Bo vot")
        });
        let _others = [friends.take(BO), friends.take(CLEO)];
        let mut tour = Tour::of(friends.take(ADA));
        tour.look();
        for words in [tr!("invite"), tr!("invite-replace"), tr!("cancel"), tr!("back")] {
            tour.open(words);
        }
        tour.open(tr!("people"));
        tour.game.key(KeyCode::Enter);
        tour.look();
        tour.open(tr!("people-ban"));
        tour.open(tr!("people-ban"));
        tour.game.until("the ban", |game| game.sees(&tr!("people-unban")));
        tour.look();
        tour.game.click(&tr!("back"));
        tour.game.click(&tr!("lobby-start"));
        tour.game.until_phase(Phase::Play);
        tour.game.key(KeyCode::Escape);
        tour.look();
        tour.finish();
    }
}

#[test]
fn a_name_that_is_too_wide_for_its_place_is_noticed() {
    let settings = format!("name = '{}'", "W".repeat(20));
    let mut tour = Tour::of(TestGame::host_with(&settings, MatchArgs::default()).0);
    tour.look();
    assert!(
        tour.faults.iter().any(|fault| fault.contains("WWW\" is cut short")),
        "{:?}",
        tour.faults
    );
}
