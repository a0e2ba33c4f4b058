//! The main menu.

use bankshot_content::Content;
use bankshot_editor::screen::EditorScreen;
use bankshot_gfx::{Color, Rect, TextStyle};
use bankshot_rules::{SettingChange, Settings};
use bankshot_storage::best_scores::{BestScores, ScoreCategory};
use bankshot_ui::{Button, Ui, tr, tr_content};
use bankshot_widgets::{CutWithGap, columns, content_area, halves, notice};
use glam::{Vec2, vec2};

use super::{
    appearance::AppearanceScreen, browse::BrowseScreen, doctor::DoctorScreen, host::HostScreen,
    join::JoinScreen, packs::PacksScreen, quick_match::QuickMatchScreen, settings::SettingsPage,
};
use crate::{
    DRAFT_MODE, GameState, RoomKind, Screen, Transition, lesson, pages::menu_hints,
    profile::edit_profile, replays::ReplaysScreen,
};

/// The ways to play, on a whole page, and all else beside them.
const PLAY: Rect = Rect { min: vec2(84.0, 254.0), max: vec2(704.0, 656.0) };
const OWN: Rect = Rect { min: vec2(750.0, 254.0), max: vec2(1140.0, 656.0) };
/// It is seldom needed, so it stands apart.
const DOCTOR: Rect = Rect { min: vec2(948.0, 20.0), max: vec2(1140.0, 64.0) };
const GAP: f32 = 6.0;
/// The modes that have a button of their own.
const RUN_MODE: &str = "collapse";
/// The shot that banks along beneath the title, from the title's corner.
const FLOURISH: [Vec2; 4] =
    [vec2(2.0, 104.0), vec2(452.0, 104.0), vec2(530.0, 48.0), vec2(486.0, -8.0)];

/// What pressing a button leads to.
type OnPress = fn(&mut Ui<'_>, &mut GameState) -> Transition;

pub(crate) struct MainMenu {
    /// The reason that the last room ended, unless the player ended it.
    pub(crate) why: Option<String>,
}

impl Screen for MainMenu {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        ui.page("menu", |ui| {
            let (play, own, doctor) = match (ui.is_upright(), ui.is_compact()) {
                (true, _) => upright_frame(ui),
                (false, true) => compact_frame(ui),
                (false, false) => whole_frame(ui),
            };
            let pressed = ways_to_play(ui, play, state).or(own_panel(ui, own, doctor, state));

            let below = if ui.is_upright() { play } else { own };
            let left = if ui.is_compact() { below.min.x } else { below.min.x - 50.0 };
            let max = below.at(1.0, 0.0) - Vec2::Y * ui.theme.gap;
            let above = Rect { min: vec2(left, content_area(ui).min.y), max };
            let count = state.loaded.problems.0.len();
            if let Some(why) = &self.why {
                notice(ui, above, &tr!("disconnected"), why);
            } else if count > 0 {
                let title = tr!("menu-problems", count = count);
                notice(ui, above, &title, &tr!("menu-problems-detail"));
            }
            pressed.map(|on_press| on_press(ui, state))
        })
    }
}

/// The player's profile, and the buttons that lead to no match.
fn own_panel(
    ui: &mut Ui<'_>,
    mut area: Rect,
    doctor: Option<Rect>,
    state: &mut GameState,
) -> Option<OnPress> {
    let is_native = state.setup.platform.is_native();
    let mut last_row = area.take_bottom(ui.theme.button, GAP);
    let doctor = match doctor {
        None if is_native => last_row.take_right(last_row.width() * 0.36, GAP),
        apart => apart.unwrap_or_default(),
    };
    let [settings, quit] = if is_native { halves(last_row, GAP) } else { [last_row; 2] };
    let [[appearance, lesson], [editor, replays], [studio, packs]] =
        [(); 3].map(|()| halves(area.take_bottom(ui.theme.button, GAP), GAP));
    let content = state.loaded.content.clone();
    let inside = ui.panel(area);
    edit_profile(ui, inside, state, &content, state.settings.look(&content));

    let mut pressed = None;
    let mut button = |is_offered: bool, place, text: String, on_press: OnPress| {
        if is_offered && ui.button(place, Button::new(&text)) {
            pressed = Some(on_press);
        }
    };
    button(true, editor, tr!("editor-title"), |_, state| {
        Transition::open(EditorScreen::new(&state.setup))
    });
    button(true, studio, tr!("studio-title"), |_, state| super::studio::open(state));
    button(true, replays, tr!("replays-title"), |_, it| Transition::open(ReplaysScreen::new(it)));
    button(true, appearance, tr!("wardrobe-title"), |_, _| {
        Transition::open(AppearanceScreen::default())
    });
    button(true, lesson, tr!("menu-lesson"), |_, state| lesson::start(state));
    button(true, settings, tr!("settings"), |_, _| Transition::open(SettingsPage::default()));
    button(true, packs, tr!("packs-title"), |_, it| Transition::open(PacksScreen::new(it)));
    button(is_native, quit, tr!("quit"), |_, _| Transition::Quit);
    button(is_native, doctor, tr!("doctor-title"), |_, it| {
        Transition::open(DoctorScreen::start(&it.setup))
    });
    pressed
}

fn ways_to_play(ui: &mut Ui<'_>, mut area: Rect, state: &GameState) -> Option<OnPress> {
    let mut entries = Vec::new();
    let mut add = |text, detail, on_press: OnPress| entries.push((text, detail, on_press));
    add(tr!("party"), tr!("menu-party-detail"), |_, state| {
        Transition::enter(state.party(), RoomKind::Match)
    });
    let modes = &state.loaded.content.modes;
    if let Ok(draft) = modes.find(DRAFT_MODE) {
        add(tr_content!(modes[draft], name), tr!("menu-draft-detail"), |_, state| {
            Transition::enter(state.practice(Some(DRAFT_MODE.to_owned())), RoomKind::Match)
        });
    }
    add(tr!("menu-host"), tr!("menu-host-detail"), |_, _| Transition::open(HostScreen));
    add(tr!("menu-join"), tr!("menu-join-detail"), |ui, _| {
        Transition::open(JoinScreen::offering(ui.clipboard().get()))
    });
    add(tr!("menu-quick"), tr!("menu-quick-detail"), |_, state| {
        QuickMatchScreen::start(state).map_or_else(Transition::failed, Transition::open)
    });
    add(tr!("menu-browse"), tr!("menu-browse-detail"), |_, state| BrowseScreen::open(state));
    add(tr!("menu-practice"), tr!("menu-practice-detail"), |_, state| {
        Transition::enter(state.practice(None), RoomKind::Match)
    });
    if let Some((name, detail)) = run_entry(&state.loaded.content, &state.best_scores) {
        add(name, detail, |_, state| {
            Transition::enter(state.practice(Some(RUN_MODE.to_owned())), RoomKind::Match)
        });
    }
    let down = entries.len().div_ceil(2);
    // The first row is half as tall again.
    let height = (area.height() + GAP) / (down as f32 + 0.5);
    let row =
        |row| columns(area.take_top(height * if row == 0 { 1.5 } else { 1.0 } - GAP, GAP), 2, GAP);
    let places = (0..down).flat_map(row).enumerate();
    let mut pressed = None;
    for ((text, detail, on_press), (index, place)) in entries.into_iter().zip(places) {
        let button = Button::new(&text).primary(index < 2);
        let has_room = !ui.is_upright() || place.height() > 66.0;
        if ui.button(place, if has_room { button.detail(&detail) } else { button }) {
            pressed = Some(on_press);
        }
    }
    pressed
}

/// The name of the [`RUN_MODE`], and a line about it.
fn run_entry(content: &Content, scores: &BestScores) -> Option<(String, String)> {
    let mode = content.modes.find(RUN_MODE).ok()?;
    let mut settings = Settings::new(content);
    settings.set(SettingChange::Mode(mode), content);
    let detail = match ScoreCategory::of(&settings, 1, content).and_then(|it| scores.score(&it)) {
        Some(best @ 1..) => tr!("run-menu-best", score = best),
        _ => tr!("run-menu-detail"),
    };
    Some((tr_content!(content.modes[mode], name), detail))
}

/// Draws what cannot be pressed, and returns the room for the ways to play, for all else, and for
/// Troubleshoot.
fn whole_frame(ui: &mut Ui<'_>) -> (Rect, Rect, Option<Rect>) {
    let mut shade = ui.window();
    let dark = Color::BACKGROUND.alpha(0.9);
    ui.gradient(shade.cut_left(PLAY.center().x - shade.min.x), dark, dark);
    ui.gradient(shade.cut_left(420.0), dark, dark.alpha(0.0));
    title(ui, vec2(PLAY.min.x, 92.0), 1.0);

    menu_hints(ui, Rect::new(PLAY.min.x, 680.0, 600.0, 24.0));
    (PLAY, OWN, Some(DOCTOR))
}

fn compact_frame(ui: &mut Ui<'_>) -> (Rect, Rect, Option<Rect>) {
    ui.dim_world();
    let area = content_area(ui);
    let mut area = Rect::centered(area.center(), area.size().min(vec2(1000.0, 480.0)));
    let own = area.take_right(area.width() * 0.31, ui.theme.gap);
    let mut top = area.cut_top(124.0);
    title(ui, top.min + vec2(8.0, 14.0), 0.64);
    (area, own, Some(top.cut_right(160.0).cut_top(ui.theme.button)))
}

fn upright_frame(ui: &mut Ui<'_>) -> (Rect, Rect, Option<Rect>) {
    ui.dim_world();
    let mut area = content_area(ui);
    let top = area.cut_top(124.0);
    title(ui, top.min + vec2(8.0, 14.0), 0.64);
    let own =
        area.take_bottom((4.0 * ui.theme.button + 150.0).max(0.52 * area.height()), ui.theme.gap);
    (area, own, None)
}

fn title(ui: &mut Ui<'_>, corner: Vec2, scale: f32) {
    let theme = ui.theme;
    let style = TextStyle { size: 88.0 * scale, ..theme.title };
    let mut line = Rect::new(corner.x - 4.0 * scale, corner.y, 700.0, 100.0 * scale);
    let width = ui.label("BANK", line, style).width();
    line.cut_left(width);
    ui.label("SHOT", line, style.color(theme.accent));

    let flourish = FLOURISH.map(|point| corner + point * scale);
    ui.line(&flourish, 2.5, theme.accent, 0.7);
    let pulse = 1.0 + 0.25 * (3.0 * ui.idle_seconds()).sin();
    ui.dot(flourish[3], 7.0 * scale, theme.accent.pale(0.7), 1.6 * pulse);
    let tagline = Rect::new(
        corner.x,
        corner.y + 116.0 * scale,
        (content_area(ui).max.x - corner.x).min(600.0),
        30.0,
    );
    let words = [(tr!("menu-tagline"), theme.muted), (tr!("menu-tagline-double"), theme.gold)];
    ui.phrases(&words, tagline, theme.body);
}
