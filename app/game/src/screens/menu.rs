//! The main menu.

use bankshot_content::LoadedContent;
use bankshot_gfx::{Color, Rect, TextStyle};
use bankshot_preferences::UserSettings;
use bankshot_setup::IS_WEB;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, columns, halves, notice, page_area};
use glam::{Vec2, vec2};

use super::{Transition, menu_hints, run_entry};

/// The ways to play, on a whole stage, and all else beside them.
const PLAY: Rect = Rect { min: vec2(84.0, 254.0), max: vec2(484.0, 662.0) };
const OWN: Rect = Rect { min: vec2(750.0, 254.0), max: vec2(1140.0, 656.0) };
/// It is seldom needed, so it stands apart.
const DOCTOR: Rect = Rect { min: vec2(948.0, 20.0), max: vec2(1140.0, 64.0) };
const GAP: f32 = 6.0;
/// The shot that banks along beneath the title, from the title's corner.
const FLOURISH: [Vec2; 4] =
    [vec2(2.0, 104.0), vec2(452.0, 104.0), vec2(530.0, 48.0), vec2(486.0, -8.0)];

/// `why` is the reason that the last session ended.
pub(crate) fn menu(
    ui: &mut Ui<'_>,
    player: &mut UserSettings,
    loaded: &LoadedContent,
    why: Option<&str>,
) -> Option<Transition> {
    ui.page("menu", |ui| {
        let (play, mut own, doctor) =
            if ui.is_compact() { compact_frame(ui) } else { whole_frame(ui) };
        let action = ways_to_play(ui, play, run_entry(&loaded.content, &player.best_scores));

        let last_row = own.cut_bottom(ui.theme.button);
        let [settings, quit] = if IS_WEB { [last_row; 2] } else { halves(last_row, GAP) };
        own.cut_bottom(GAP);
        let [appearance, lesson] = halves(own.cut_bottom(ui.theme.button), GAP);
        own.cut_bottom(GAP);
        // What is on this row keeps files, which a browser cannot.
        let with_files = if IS_WEB { 0.0 } else { ui.theme.button + GAP };
        let mut top_row = own.cut_bottom(with_files);
        top_row.cut_top(GAP);
        let [editor, replays] = halves(top_row, GAP);
        let inside = ui.panel(own);
        player.edit_profile(ui, inside, &loaded.content, player.look(&loaded.content));
        let others = [
            (!IS_WEB && ui.button(editor, Button::new(&tr!("editor-title"))))
                .then_some(Transition::Editor),
            (!IS_WEB && ui.button(replays, Button::new(&tr!("replays-title"))))
                .then_some(Transition::Replays),
            ui.button(appearance, Button::new(&tr!("wardrobe-title")))
                .then_some(Transition::Wardrobe),
            ui.button(lesson, Button::new(&tr!("menu-lesson"))).then_some(Transition::Lesson),
            ui.button(settings, Button::new(&tr!("settings"))).then_some(Transition::Settings),
            (!IS_WEB && ui.button(quit, Button::new(&tr!("quit")))).then_some(Transition::Quit),
            (!IS_WEB && ui.button(doctor, Button::new(&tr!("doctor-title"))))
                .then_some(Transition::Doctor),
        ];

        let left = if ui.is_compact() { own.min.x } else { own.min.x - 50.0 };
        let above = Rect {
            min: vec2(left, page_area(ui).min.y),
            max: own.at(1.0, 0.0) - Vec2::Y * ui.theme.gap,
        };
        match (why, loaded.problems.0.len()) {
            (Some(why), _) => notice(ui, above, &tr!("disconnected"), why),
            (None, 0) => {}
            (None, count) => {
                notice(
                    ui,
                    above,
                    &tr!("menu-problems", count = count),
                    &tr!("menu-problems-detail"),
                );
            }
        }
        action.or(others.into_iter().flatten().next())
    })
}

fn ways_to_play(
    ui: &mut Ui<'_>,
    mut area: Rect,
    run: Option<(String, String, Transition)>,
) -> Option<Transition> {
    let browse_detail = if IS_WEB { tr!("menu-browse-public") } else { tr!("menu-browse-detail") };
    let mut entries = vec![
        (tr!("menu-practice"), tr!("menu-practice-detail"), Transition::Practice),
        (tr!("menu-quick"), tr!("menu-quick-detail"), Transition::QuickMatch),
        (tr!("menu-browse"), browse_detail, Transition::Browse),
        (tr!("menu-host"), tr!("menu-host-detail"), Transition::AskWhoCanSee),
        (tr!("menu-join"), tr!("menu-join-detail"), Transition::AskForTicket),
    ];
    entries.extend(run);
    entries.retain(|(.., action)| !(IS_WEB && action.needs_desktop()));
    let across = if ui.is_compact() { 2 } else { 1 };
    let down = entries.len().div_ceil(across);
    let tallest = if ui.is_compact() { 120.0 } else { 62.0 };
    let height = ((area.height() + GAP) / down as f32 - GAP).min(tallest);
    let places = (0..down).flat_map(|_| columns(area.take_top(height, GAP), across, GAP));
    let mut action = None;
    for ((text, detail, choice), place) in entries.into_iter().zip(places) {
        if ui.button(place, Button::new(&text).detail(&detail)) {
            action = Some(choice);
        }
    }
    action
}

/// Draws what cannot be pressed, and returns the room for the ways to play, for all else, and for
/// Troubleshoot.
fn whole_frame(ui: &mut Ui<'_>) -> (Rect, Rect, Rect) {
    let (mut shade, dark) = (ui.window(), Color::BACKGROUND.alpha(0.9));
    ui.gradient(shade.cut_left(PLAY.max.x - shade.min.x), dark, dark);
    ui.gradient(shade.cut_left(320.0), dark, dark.alpha(0.0));
    title(ui, vec2(PLAY.min.x, 92.0), 1.0);

    menu_hints(ui, Rect::new(PLAY.min.x, 680.0, 600.0, 24.0));
    (PLAY, OWN, DOCTOR)
}

fn compact_frame(ui: &mut Ui<'_>) -> (Rect, Rect, Rect) {
    ui.dim_world();
    let area = page_area(ui);
    let mut area = Rect::centered(area.center(), area.size().min(vec2(1000.0, 480.0)));
    let own = area.take_right(area.width() * 0.31, ui.theme.gap);
    let mut top = area.cut_top(124.0);
    title(ui, top.min + vec2(8.0, 14.0), 0.64);
    (area, own, top.cut_right(160.0).cut_top(ui.theme.button))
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
    let tagline = Rect::new(corner.x, corner.y + 116.0 * scale, 600.0, 30.0);
    let words = [(tr!("menu-tagline"), theme.muted), (tr!("menu-tagline-double"), theme.gold)];
    ui.phrases(&words, tagline, theme.body);
}
