//! The table of scores, in a match and after it.

use bankshot_client::View;
use bankshot_gfx::{Color, Rect};
use bankshot_rules::{Score, Team};
use bankshot_scene::{OrbLook, UiFigures, team_color, team_name};
use bankshot_ui::{ListRows, Ui, tr};
use bankshot_widgets::{content_area, sheet_for};
use glam::{Vec2, vec2};

use crate::{connection, mode_on_map, text_color};

const WIDTH: f32 = 880.0;
const HEADER: f32 = 28.0;
const TALLEST_ROW: f32 = 46.0;
/// Rows shrink to this before the table scrolls. Sixteen fit the smallest scoreboard.
const LEAST_ROW: f32 = 20.0;
/// A row lower than this has small text.
const ROOMY_ROW: f32 = 26.0;
/// The width of each column of numbers.
const FIGURES: [f32; 5] = [70.0, 64.0, 110.0, 84.0, 98.0];
/// An upright page does without bank kills and accuracy, and beside rounds without deaths too.
const UPRIGHT_FIGURES: [f32; 5] = [70.0, 64.0, 0.0, 84.0, 0.0];
const DEATHS_COLUMN: usize = 3;
const ROUNDS_WIDTH: f32 = 72.0;
const LEFT_OPACITY: f32 = 0.45;
const NOTE_WIDTH: f32 = 150.0;
/// A table that is narrower than this does without its last column.
const ROOMY_WIDTH: f32 = 780.0;

pub(super) struct ScoreRow<'a> {
    pub(super) name: &'a str,
    pub(super) score: Score,
    pub(super) has_left: bool,
    /// For the last column.
    pub(super) note: (String, Color),
}

fn lines_so_far<'a>(ui: &Ui<'_>, view: &'a View) -> Vec<ScoreRow<'a>> {
    let line = |score: Score| ScoreRow {
        name: view.room.name_of(score.player),
        score,
        has_left: false,
        note: connection(ui, view, score.player),
    };
    view.totals().ranking().into_iter().map(line).collect()
}

/// The scores so far, over the match, for as long as a control is held.
pub(crate) fn scoreboard(ui: &mut Ui<'_>, view: &View) {
    let theme = ui.theme;
    let lines = lines_so_far(ui, view);
    let watchers: Vec<_> = view.room.members.iter().filter(|member| !member.is_seated).collect();
    let footer = if watchers.is_empty() { 0.0 } else { 24.0 };
    let height = height_of(lines.len()) + footer + 34.0 + 2.0 * theme.padding;
    let size = vec2(WIDTH, height.min(600.0)).min(content_area(ui).size());
    let mut area = ui.panel(Rect::centered(ui.page_area().center(), size));
    let mut top = area.cut_top(34.0).inset(theme.gap, 0.0);
    if view.stage.mode().teams {
        let style = theme.heading.right();
        ui.phrases(
            &team_totals(ui, view, view.totals().team_points),
            top.cut_right((top.width() / 2.0).min(300.0)),
            style,
        );
    }
    ui.fitted(&mode_on_map(view), top, theme.heading);
    if !watchers.is_empty() {
        let names = watchers.iter().map(|member| (member.name.clone(), text_color(view, member)));
        let words: Vec<_> =
            [(tr!("table-watching"), theme.muted)].into_iter().chain(names).collect();
        ui.phrases(&words, area.cut_bottom(footer).inset(theme.gap, 0.0), theme.small);
    }
    table(ui, view, area, &lines, &tr!("table-ping"), 1.0);
}

/// The same as a page, for those with no control to hold. Returns whether they are done with it.
pub(crate) fn scores_page(ui: &mut Ui<'_>, view: &View) -> bool {
    ui.page("scores", |ui| {
        let lines = lines_so_far(ui, view);
        let has_teams = view.stage.mode().teams;
        let totals = if has_teams { 34.0 } else { 0.0 };
        let body = vec2(WIDTH + 2.0 * ui.theme.padding, height_of(lines.len()) + totals);
        let (mut area, is_done) = sheet_for(ui, &mode_on_map(view), body);
        if has_teams {
            let style = ui.theme.heading.centered();
            ui.phrases(
                &team_totals(ui, view, view.totals().team_points),
                area.cut_top(totals),
                style,
            );
        }
        table(ui, view, area, &lines, &tr!("table-ping"), 1.0);
        is_done
    })
}

pub(super) fn team_totals(ui: &Ui<'_>, view: &View, points: [i32; 2]) -> Vec<(String, Color)> {
    let [first, second] =
        Team::BOTH.map(|team| (team_name(view.content(), team), team_color(view.content(), team)));
    let score = format!("{} : {}", points[0], points[1]);
    vec![first, (score, ui.theme.text), second]
}

/// The height that a table of this many lines would like.
pub(super) fn height_of(lines: usize) -> f32 {
    HEADER + TALLEST_ROW * lines as f32
}

/// With less, its rows are cramped.
pub(super) fn least_height_of(lines: usize) -> f32 {
    HEADER + ROOMY_ROW * lines as f32
}

/// The points are shown `counted` of the way up to what they are, from 0 to 1.
pub(super) fn table(
    ui: &mut Ui<'_>,
    view: &View,
    mut area: Rect,
    lines: &[ScoreRow<'_>],
    note_title: &str,
    counted: f32,
) {
    let width = area.width();
    let header = ScoreCells::of(ui, area.cut_top(HEADER), width, view.room.has_rounds());
    ui.label(&tr!("table-player"), header.name, ui.theme.caption);
    if let Some(cell) = header.note {
        ui.label(note_title, cell, ui.theme.caption.right());
    }
    if let Some(cell) = header.rounds {
        ui.fitted(&tr!("table-rounds"), cell, ui.theme.caption.right());
    }
    let titles = [
        tr!("table-score"),
        tr!("table-kills"),
        tr!("table-bank-kills"),
        tr!("table-deaths"),
        tr!("table-accuracy"),
    ];
    for (title, mut cell) in
        titles.iter().zip(header.figures).filter(|(_, cell)| cell.width() > 0.0)
    {
        // Squeezed titles would run together.
        cell.cut_left(6.0);
        ui.fitted(title, cell.inset(2.0, 0.0), ui.theme.caption.right());
    }

    let height = (area.height() / lines.len().max(1) as f32).clamp(LEAST_ROW, TALLEST_ROW);
    ui.list("standings", area, |ui, rows| {
        for (index, line) in lines.iter().enumerate() {
            let row = rows.take(height - ListRows::GAP).inset(0.0, -1.0).translated(Vec2::Y);
            let mut cells = ScoreCells::of(ui, row, width, view.room.has_rounds());
            let mut left_note = None;
            let opacity = if line.has_left { LEFT_OPACITY } else { 1.0 } * (0.25 + 0.75 * counted);
            if line.has_left {
                // Beside the name, since a narrow table has no last column.
                let (word, style) = (tr!("table-left"), ui.theme.small.right());
                let width = ui.measure(&word, style).x + 6.0;
                left_note = Some((word, cells.name.cut_right(width), style));
            }
            ui.faded(opacity, |ui| draw_line(ui, view, line, &cells, counted));
            match left_note {
                Some((word, place, style)) => ui.label(&word, place, style),
                None => {
                    ui.label(&(index + 1).to_string(), cells.rank, ui.theme.small.bold().centered())
                }
            };
        }
    });
}

fn draw_line(ui: &mut Ui<'_>, view: &View, line: &ScoreRow<'_>, cells: &ScoreCells, counted: f32) {
    let theme = ui.theme;
    let ScoreRow { name, score, note, .. } = line;
    let member = view.room.anyone(score.player);
    let color = member.map_or(theme.text, |member| text_color(view, member));
    if view.is_local(score.player) {
        ui.plate(cells.whole, theme.control.mix(color, 0.12), color.alpha(0.7), 0.0);
    } else {
        ui.fill(cells.whole, theme.control.alpha(0.7));
    }
    let height = cells.whole.height();
    if let Some(member) = member {
        ui.orb(view.content(), OrbLook::of(member), cells.orb.center(), height * 0.24, Vec2::X);
    }
    let body = if height < ROOMY_ROW { theme.small.color(theme.text) } else { theme.body };
    ui.fitted(name, cells.name, body.bold().color(color));

    if let Some(cell) = cells.rounds {
        ui.label(&score.rounds.to_string(), cell, body.bold().right().color(theme.accent));
    }
    let points = (score.points as f32 * counted) as i32;
    let percent = |share: f32| tr!("percent", value = (share * 100.0).round());
    let bank_color = if score.bank_kills > 0 { theme.gold } else { theme.muted };
    let figures = [
        (points.to_string(), body.bold().zoom(ui.punch(("points", score.player), points))),
        (score.kills.to_string(), body),
        (score.bank_kills.to_string(), body.color(bank_color)),
        (score.deaths.to_string(), body.color(theme.muted)),
        (score.accuracy().map_or("–".to_owned(), percent), body.color(theme.muted)),
    ];
    for ((figure, style), cell) in
        figures.into_iter().zip(cells.figures).filter(|(_, cell)| cell.width() > 0.0)
    {
        ui.label(&figure, cell.inset(2.0, 0.0), style.right());
    }
    if let Some(cell) = cells.note {
        ui.fitted(&note.0, cell, theme.small.right().color(note.1));
    }
}

struct ScoreCells {
    whole: Rect,
    rank: Rect,
    orb: Rect,
    name: Rect,
    rounds: Option<Rect>,
    figures: [Rect; FIGURES.len()],
    note: Option<Rect>,
}

impl ScoreCells {
    /// They are laid out in the whole table's `width`, so a scroll bar does not move them.
    fn of(ui: &Ui<'_>, whole: Rect, width: f32, has_rounds: bool) -> Self {
        let mut row = Rect::new(whole.min.x, whole.min.y, width - 16.0, whole.height());
        let (rank, orb) = (row.cut_left(30.0), row.cut_left(38.0));
        let note = if width >= ROOMY_WIDTH { Some(row.cut_right(NOTE_WIDTH)) } else { None };
        let (mut widths, share) =
            if ui.is_upright() { (UPRIGHT_FIGURES, 0.62) } else { (FIGURES, 0.74) };
        if ui.is_upright() && has_rounds {
            widths[DEATHS_COLUMN] = 0.0;
        }
        let wanted: f32 = widths.iter().sum::<f32>() + if has_rounds { ROUNDS_WIDTH } else { 0.0 };
        let mut figures = row.cut_right(wanted.min(row.width() * share));
        let squeeze = figures.width() / wanted;
        let rounds = has_rounds.then(|| figures.cut_left(ROUNDS_WIDTH * squeeze));
        let figures = widths.map(|width| figures.cut_left(width * squeeze));
        Self { whole, rank, orb, name: row.inset(4.0, 0.0), rounds, figures, note }
    }
}
