//! The table of scores, in a match and after it.

use bankshot_client::View;
use bankshot_render::{
    Color, OrbLook, Rect, TextStyle, team_color,
    ui::{STAGE, Ui},
};
use bankshot_rules::{Score, Team};
use glam::{Vec2, vec2};

use super::{connection, ink};

const HEADER: f32 = 28.0;
const TALLEST_ROW: f32 = 46.0;
/// The title and the width of each column of numbers.
const FIGURES: [(&str, f32); 5] =
    [("SCORE", 56.0), ("KILLS", 62.0), ("BANK KILLS", 104.0), ("DEATHS", 76.0), ("ACCURACY", 96.0)];
const NOTE_WIDTH: f32 = 136.0;

pub(super) struct Line<'a> {
    pub(super) name: &'a str,
    pub(super) score: Score,
    /// For the last column.
    pub(super) note: (String, Color),
}

/// The scores so far, over the match.
pub(crate) fn scoreboard(ui: &mut Ui<'_>, view: &View) {
    let line = |score: Score| Line {
        name: view.room.name_of(score.player),
        score,
        note: connection(ui, view, score.player),
    };
    let lines: Vec<_> = view.board.ranking().into_iter().map(line).collect();
    let watchers: Vec<_> = view.room.members.iter().filter(|member| !member.is_seated).collect();
    let footer = if watchers.is_empty() { 0.0 } else { 30.0 };
    let height = (height_of(lines.len()) + footer + 72.0).min(600.0);

    let theme = ui.theme;
    let mut area = ui.panel(Rect::centered(STAGE.center() + Vec2::Y * 20.0, vec2(860.0, height)));
    let top = area.cut_top(44.0).inset(theme.gap, 0.0);
    let title = [
        (&*view.stage.mode().name, theme.text),
        ("on", theme.muted),
        (&view.stage.map().name, theme.text),
    ];
    ui.phrases(&title, top, theme.heading);
    if view.stage.mode().teams {
        team_totals(ui, view, view.board.team_points, top, theme.heading.right());
    }
    let names = watchers.iter().map(|member| (&*member.name, ink(view, member)));
    let watching: Vec<_> = [("Watching:", theme.muted)].into_iter().chain(names).collect();
    if !watchers.is_empty() {
        ui.phrases(&watching, area.cut_bottom(footer).inset(theme.gap, 0.0), theme.small);
    }
    table(ui, view, area, &lines, "PING");
}

pub(super) fn team_totals(
    ui: &mut Ui<'_>,
    view: &View,
    points: [i32; 2],
    area: Rect,
    style: TextStyle,
) {
    let content = view.content();
    let [first, second] = Team::BOTH
        .map(|team| (&*content.tuning.teams[team.index()].name, team_color(content, team)));
    let score = format!("{} : {}", points[0], points[1]);
    ui.phrases(&[first, (&score, ui.theme.text), second], area, style);
}

/// The height that a table of this many lines would like.
pub(super) fn height_of(lines: usize) -> f32 {
    HEADER + TALLEST_ROW * lines as f32
}

pub(super) fn table(
    ui: &mut Ui<'_>,
    view: &View,
    mut area: Rect,
    lines: &[Line<'_>],
    note_title: &str,
) {
    let theme = ui.theme;
    let header = Columns::of(area.cut_top(HEADER));
    ui.label("PLAYER", header.name, theme.caption);
    ui.label(note_title, header.note, theme.caption.right());
    for ((title, _), cell) in FIGURES.into_iter().zip(header.figures) {
        ui.label(title, cell, theme.caption.right());
    }

    let height = (area.height() / lines.len().max(1) as f32).min(TALLEST_ROW);
    for (index, Line { name, score, note }) in lines.iter().enumerate() {
        let row = area.cut_top(height).inset(0.0, 1.5);
        let (cells, member) = (Columns::of(row), view.room.anyone(score.player));
        let color = member.map_or(theme.text, |member| ink(view, member));
        if score.player == view.me {
            ui.plate(row, theme.control.mix(color, 0.12), color.alpha(0.7), 0.0);
        } else {
            ui.fill(row, theme.control.alpha(0.7));
        }
        ui.label(&(index + 1).to_string(), cells.rank, theme.small.bold().centered());
        if let Some(member) = member {
            ui.orb(view.content(), OrbLook::of(member), cells.orb.center(), height * 0.22, Vec2::X);
        }
        ui.label(name, cells.name, theme.strong.color(color));

        let accuracy =
            score.accuracy().map_or("–".to_owned(), |share| format!("{:.0}%", share * 100.0));
        let bank_color = if score.bank_kills > 0 { theme.gold } else { theme.muted };
        let figures = [
            (score.points.to_string(), theme.strong),
            (score.kills.to_string(), theme.body),
            (score.bank_kills.to_string(), theme.body.color(bank_color)),
            (score.deaths.to_string(), theme.body.color(theme.muted)),
            (accuracy, theme.body.color(theme.muted)),
        ];
        for ((figure, style), cell) in figures.into_iter().zip(cells.figures) {
            ui.label(&figure, cell, style.right());
        }
        ui.label(&note.0, cells.note, theme.small.right().color(note.1));
    }
}

struct Columns {
    rank: Rect,
    orb: Rect,
    name: Rect,
    figures: [Rect; FIGURES.len()],
    note: Rect,
}

impl Columns {
    fn of(mut row: Rect) -> Self {
        row.cut_right(12.0);
        let (rank, orb, note) = (row.cut_left(34.0), row.cut_left(40.0), row.cut_right(NOTE_WIDTH));
        let mut figures = row.cut_right(FIGURES.iter().map(|(_, width)| width).sum());
        let figures = FIGURES.map(|(_, width)| figures.cut_left(width));
        Self { rank, orb, name: row.inset(4.0, 0.0), figures, note }
    }
}
