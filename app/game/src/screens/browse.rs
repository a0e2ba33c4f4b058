//! The list of open rooms.

use bankshot_content::ContentKind;
use bankshot_discovery::{OpenRoom, RoomBrowser};
use bankshot_errors::Translate;
use bankshot_gfx::Rect;
use bankshot_rules::Phase;
use bankshot_ui::{Button, Ui, content_text, tr};
use bankshot_widgets::{CutWithGap, TableColumns, sentence, sheet};
use glam::vec2;

use super::host::HostScreen;
use crate::{GameState, Screen, Transition, ping_color};

/// By now every room that can be found has usually answered.
const SEARCH_SECONDS: f32 = 5.0;
/// Each column's share of the width.
const COLUMNS: [f32; 7] = [0.24, 0.19, 0.15, 0.09, 0.16, 0.085, 0.085];
const UPRIGHT_COLUMNS: [f32; 7] = [0.46, 0.0, 0.0, 0.22, 0.32, 0.0, 0.0];

pub(crate) struct BrowseScreen {
    browser: RoomBrowser,
    has_listed_any: bool,
}

impl BrowseScreen {
    pub(super) fn open(state: &GameState) -> Transition {
        let open = |browser| Transition::open(Self { browser, has_listed_any: false });
        state.setup.browse().map_or_else(Transition::failed, open)
    }

    /// Returns the room that was chosen.
    fn list<'a>(
        &mut self,
        ui: &mut Ui<'_>,
        mut area: Rect,
        rooms: &'a [OpenRoom],
    ) -> Option<&'a OpenRoom> {
        let titles = [
            tr!("browse-room"),
            tr!("browse-mode"),
            tr!("browse-map"),
            tr!("browse-people"),
            tr!("browse-now"),
            tr!("browse-ping"),
            tr!("browse-where"),
        ];
        let shares = if ui.is_upright() { UPRIGHT_COLUMNS } else { COLUMNS };
        let table = TableColumns { width: area.width(), shares };
        table.header(ui, &mut area, titles);
        ui.list("rooms", area, |ui, rows| {
            let mut chosen = None;
            for room in rooms {
                if room.summary.admits_us() && !std::mem::replace(&mut self.has_listed_any, true) {
                    ui.focus(room.ticket.to_bytes());
                }
                if entry(ui, rows.take(ui.theme.button), table, room) {
                    chosen = Some(room);
                }
            }
            chosen
        })
    }
}

impl Screen for BrowseScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        let found = self.browser.rooms().map_err(|error| error.translate());
        let rooms = found.as_deref().unwrap_or_default();
        ui.dim_world();
        ui.page("browse", |ui| {
            let (mut area, is_back) = sheet(ui, &tr!("browse-title"), 1144.0);
            let mut bottom = area.take_bottom(ui.theme.button, ui.theme.gap / 2.0);
            let mut action = is_back.then_some(Transition::Leave);
            if rooms.is_empty() {
                nothing_listed(ui, area, found.as_ref().err(), self.browser.lacks_relay());
            } else {
                ui.spinner(bottom.cut_left(32.0).center(), 8.0);
                ui.label(&tr!("browse-count", rooms = rooms.len()), bottom, ui.theme.small);
                if let Some(room) = self.list(ui, area, rooms) {
                    action = Some(Transition::join(room.ticket.clone().into(), state));
                }
            }
            let text = tr!("host-title");
            let host = Button::new(&text).primary(rooms.is_empty());
            if ui.button(bottom.cut_right(200.0), host) {
                action = Some(Transition::open(HostScreen));
            }
            action
        })
    }
}

/// Returns whether the room was chosen.
fn entry(ui: &mut Ui<'_>, area: Rect, table: TableColumns<7>, room: &OpenRoom) -> bool {
    let theme = ui.theme;
    let summary = &room.summary;
    let response = summary.admits_us().then(|| ui.interact(room.ticket.to_bytes(), area));
    match response {
        Some(response) => ui.widget_plate(area, response),
        None => ui.fill(area, theme.control.alpha(0.5)),
    }
    let (state, state_color) = match summary.phase {
        _ if !summary.is_our_version() => {
            (tr!("browse-version", version = summary.version.to_string()), theme.danger)
        }
        _ if summary.is_locked => (tr!("browse-locked"), theme.danger),
        Phase::Lobby => (tr!("browse-lobby"), theme.good),
        Phase::Countdown | Phase::Play | Phase::Intermission | Phase::FinalShot => {
            (tr!("browse-playing"), theme.text)
        }
        Phase::Results => (tr!("browse-between"), theme.text),
    };
    let ping = u16::try_from(room.ping.as_millis()).unwrap_or(u16::MAX);
    let crowd = if summary.people < summary.seats { theme.text } else { theme.gold };
    let place = if room.is_local { tr!("browse-local") } else { tr!("host-public") };
    let texts = [
        (summary.name.clone(), theme.strong),
        (content_text(ContentKind::Mode, &summary.mode, "name", &summary.mode_name), theme.body),
        (content_text(ContentKind::Map, &summary.map, "name", &summary.map_name), theme.body),
        (format!("{} / {}", summary.people, summary.seats), theme.body.color(crowd)),
        (state, theme.body.color(state_color)),
        (tr!("milliseconds", value = ping), theme.body.color(ping_color(ui, ping))),
        (place, theme.body.color(theme.muted)),
    ];
    ui.faded(if summary.admits_us() { 1.0 } else { 0.6 }, |ui| {
        for ((text, style), cell) in texts.into_iter().zip(table.cells(ui, area)) {
            if cell.width() > 0.0 {
                ui.fitted(&text, cell, style);
            }
        }
    });
    response.is_some_and(|response| response.is_activated)
}

fn nothing_listed(ui: &mut Ui<'_>, area: Rect, problem: Option<&String>, lacks_relay: bool) {
    let (title, detail) = match problem {
        Some(problem) => (tr!("browse-failed"), sentence(problem)),
        None if ui.page_seconds() < SEARCH_SECONDS => {
            (tr!("browse-looking"), tr!("browse-looking-detail"))
        }
        None if lacks_relay => (tr!("browse-no-relay"), tr!("browse-no-relay-detail")),
        None => (tr!("browse-none"), tr!("browse-none-detail")),
    };
    let mut area =
        Rect::centered(area.center(), vec2(area.width().min(760.0), 112.0 + ui.line_height(48.0)));
    let above = area.take_top(60.0, ui.theme.gap);
    if problem.is_none() {
        ui.spinner(above.center(), 22.0);
    }
    ui.fitted(&title, area.cut_top(34.0), ui.theme.heading.centered());
    let style = ui.theme.body.centered().color(ui.theme.muted).wrap(area.width());
    ui.label(&detail, area.cut_top(ui.line_height(48.0)), style);
}
