//! The main menu.

use bankshot_render::{
    Color, Rect, TextStyle,
    ui::{Button, Ui},
};
use bankshot_tools::library::Loaded;
use glam::{Vec2, vec2};

use super::{Action, counted, notice, row};
use crate::window::player::Player;

const LEFT: f32 = 84.0;
const WIDTH: f32 = 400.0;
/// The shot that banks along beneath the title.
const FLOURISH: [Vec2; 4] = [
    vec2(LEFT + 2.0, 196.0),
    vec2(LEFT + 452.0, 196.0),
    vec2(LEFT + 530.0, 140.0),
    vec2(LEFT + 486.0, 84.0),
];

/// `why` is the reason that the last session ended.
pub(crate) fn menu(
    ui: &mut Ui<'_>,
    player: &mut Player,
    loaded: &Loaded,
    why: Option<&str>,
) -> Option<Action> {
    let (mut shade, dark) = (ui.window(), Color::BACKGROUND.alpha(0.9));
    ui.gradient(shade.cut_left(LEFT + WIDTH - shade.min.x), dark, dark);
    ui.gradient(shade.cut_left(320.0), dark, dark.alpha(0.0));

    ui.page("menu", |ui| {
        let theme = ui.theme;
        title(ui);
        let mut column = Rect::new(LEFT, 254.0, WIDTH, 420.0);
        let mut action = None;
        for (text, detail, choice) in [
            ("Practice", "Play against bots, offline", Action::Practice),
            ("Quick Match", "Join the busiest open room, or open one", Action::QuickMatch),
            ("Browse", "See the local and the public rooms", Action::Browse),
            ("Host", "Open a room, and send friends its ticket", Action::AskWhoCanSee),
            ("Join", "Paste a friend's ticket, or type their code", Action::AskForTicket),
            ("Quit", "Back to the desktop", Action::Quit),
        ] {
            if ui.button(row(&mut column, 62.0, 6.0), Button::new(text).detail(detail)) {
                action = Some(choice);
            }
        }
        let mut keys = Rect::new(LEFT, 680.0, 600.0, 24.0);
        for (key, meaning) in [("Arrows", "Choose"), ("Enter", "Select"), ("F11", "Fullscreen")] {
            ui.keycap(key, &mut keys, theme.muted);
            let width = ui.label(meaning, keys.inset(8.0, 0.0), theme.small).width();
            keys.cut_left(width + 30.0);
        }

        let card = Rect::new(750.0, 274.0, 390.0, 368.0);
        let mut inside = ui.panel(card);
        let region = inside.cut_bottom(38.0);
        inside.cut_bottom(theme.gap / 2.0);
        let quality = inside.cut_bottom(38.0);
        inside.cut_bottom(theme.gap / 2.0);
        player.edit_profile(ui, inside, &loaded.content, player.look(&loaded.content));
        player.edit_quality(ui, quality);
        player.edit_region(ui, region);

        let above = Rect::new(700.0, 0.0, 440.0, card.min.y - theme.gap);
        match (why, &loaded.problems.0[..]) {
            (Some(why), _) => notice(ui, above, "Disconnected", why),
            (None, []) => {}
            (None, problems) => {
                let title =
                    format!("{} in your content", counted(problems.len() as u32, "problem"));
                notice(
                    ui,
                    above,
                    &title,
                    "Those files are left out. `bankshot check` shows how to mend them.",
                );
            }
        }
        action
    })
}

fn title(ui: &mut Ui<'_>) {
    let theme = ui.theme;
    let style = TextStyle { size: 88.0, ..theme.title };
    let mut line = Rect::new(LEFT - 4.0, 92.0, 700.0, 100.0);
    let width = ui.label("BANK", line, style).width();
    line.cut_left(width);
    ui.label("SHOT", line, style.color(theme.accent));

    ui.line(&FLOURISH, 2.5, theme.accent, 0.7);
    let pulse = 1.0 + 0.25 * (3.0 * ui.idle_seconds()).sin();
    ui.dot(FLOURISH[3], 7.0, theme.accent.pale(0.7), 1.6 * pulse);
    let tagline = Rect::new(LEFT, 208.0, 600.0, 30.0);
    let words =
        [("Every miss ricochets.", theme.muted), ("Kills off a wall score double.", theme.gold)];
    ui.phrases(&words, tagline, theme.body);
}
