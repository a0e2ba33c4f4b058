//! The list of open rooms.

use bankshot_render::{
    Rect,
    ui::{Button, Ui},
};
use bankshot_rules::Phase;

use super::{Action, counted, dialog, ping_color, row, sentence};
use crate::browser::{Browser, OpenRoom};

const ROOMS_PER_PAGE: usize = 9;
const ROW: f32 = 44.0;
/// By now every room that can be found has usually answered.
const SEARCH_SECONDS: f32 = 5.0;
const COLUMNS: [(&str, f32); 7] = [
    ("ROOM", 300.0),
    ("MODE", 180.0),
    ("MAP", 150.0),
    ("PEOPLE", 90.0),
    ("NOW", 170.0),
    ("PING", 90.0),
    ("WHERE", 80.0),
];

pub(crate) struct Browse {
    browser: Browser,
    page: usize,
    has_listed_any: bool,
}

impl Browse {
    pub(crate) fn new(browser: Browser) -> Self {
        Self { browser, page: 0, has_listed_any: false }
    }

    pub(crate) fn frame(&mut self, ui: &mut Ui<'_>) -> Option<Action> {
        let found = self.browser.rooms();
        let rooms = found.as_deref().unwrap_or_default();
        ui.dim_world();
        ui.page("browse", |ui| {
            let theme = ui.theme;
            let mut area = dialog(ui, 1144.0, 640.0);
            let mut top = row(&mut area, 32.0, theme.gap);
            let mut buttons = area.cut_bottom(48.0);
            let pager = buttons.inset(400.0, 0.0);
            let mut action = None;
            if rooms.is_empty() {
                nothing_listed(ui, area, found.as_ref().err());
            } else {
                ui.spinner(top.cut_right(28.0).center(), 8.0);
                ui.label(&counted(rooms.len() as u32, "room"), top, theme.small.right());
                action = self.list(ui, area, rooms);
            }
            ui.label("Open rooms", top, theme.heading);

            if ui.button(buttons.cut_left(140.0), Button::new("Back")) || ui.take_back() {
                action = Some(Action::Leave);
            }
            self.turn_pages(ui, pager, rooms.len());
            let host = Button::new("Host a room").primary(rooms.is_empty());
            action.or(ui.button(buttons.cut_right(180.0), host).then_some(Action::AskWhoCanSee))
        })
    }

    fn list(&mut self, ui: &mut Ui<'_>, mut area: Rect, rooms: &[OpenRoom]) -> Option<Action> {
        let mut titles = row(&mut area, 22.0, 4.0).inset(ui.theme.padding, 0.0);
        for (title, width) in COLUMNS {
            ui.label(title, titles.cut_left(width), ui.theme.caption);
        }
        self.page = self.page.min(rooms.len().saturating_sub(1) / ROOMS_PER_PAGE);
        let mut action = None;
        for room in rooms.iter().skip(self.page * ROOMS_PER_PAGE).take(ROOMS_PER_PAGE) {
            if room.summary.admits_us() && !std::mem::replace(&mut self.has_listed_any, true) {
                ui.focus(room.ticket.to_bytes());
            }
            if entry(ui, row(&mut area, ROW, 6.0), room) {
                action = Some(Action::Join(room.ticket.clone().into()));
            }
        }
        action
    }

    fn turn_pages(&mut self, ui: &mut Ui<'_>, area: Rect, rooms: usize) {
        let pages = rooms.div_ceil(ROOMS_PER_PAGE);
        let place = format!("{} of {pages}", self.page + 1);
        if pages > 1
            && let Some(step) = ui.stepper(area, "Page", &place, true)
        {
            self.page = (self.page + pages).saturating_add_signed(step as isize) % pages;
        }
    }
}

/// Returns whether the room was chosen.
fn entry(ui: &mut Ui<'_>, area: Rect, room: &OpenRoom) -> bool {
    let (theme, summary) = (ui.theme, &room.summary);
    let mut is_chosen = false;
    if summary.admits_us() {
        let response = ui.interact(room.ticket.to_bytes(), area);
        ui.widget_plate(area, response);
        is_chosen = response.is_activated;
    } else {
        ui.fill(area, theme.control.alpha(0.5));
    }
    let (state, state_color) = match summary.phase {
        _ if !summary.is_our_version() => (format!("Version {}", summary.version), theme.danger),
        _ if summary.is_locked => ("Locked".to_owned(), theme.danger),
        Phase::Lobby => ("In the lobby".to_owned(), theme.good),
        Phase::Countdown | Phase::Play | Phase::FinalShot => ("Playing".to_owned(), theme.text),
        Phase::Results => ("Between matches".to_owned(), theme.text),
    };
    let ping = u16::try_from(room.ping.as_millis()).unwrap_or(u16::MAX);
    let crowd = if summary.people < summary.seats { theme.text } else { theme.gold };
    let cells = [
        (summary.name.clone(), theme.strong),
        (summary.mode_name.clone(), theme.body),
        (summary.map_name.clone(), theme.body),
        (format!("{} / {}", summary.people, summary.seats), theme.body.color(crowd)),
        (state, theme.body.color(state_color)),
        (format!("{ping} ms"), theme.body.color(ping_color(ui, ping))),
        (if room.is_local { "Local" } else { "Public" }.to_owned(), theme.body.color(theme.muted)),
    ];
    let mut line = area.inset(theme.padding, 0.0);
    ui.faded(if summary.admits_us() { 1.0 } else { 0.6 }, |ui| {
        for ((text, style), (_, width)) in cells.into_iter().zip(COLUMNS) {
            ui.label(&text, line.cut_left(width - theme.gap), style);
            line.cut_left(theme.gap);
        }
    });
    is_chosen
}

fn nothing_listed(ui: &mut Ui<'_>, area: Rect, problem: Option<&String>) {
    let theme = ui.theme;
    let (title, detail) = match problem {
        Some(problem) => ("The search has failed", sentence(problem)),
        None if ui.page_seconds() < SEARCH_SECONDS => {
            ("Looking for rooms…", "Each shows here as soon as its host answers.".to_owned())
        }
        None => (
            "No open rooms so far",
            "The search goes on. A private room is never listed: join it by its ticket or code."
                .to_owned(),
        ),
    };
    let mut area = area.inset(160.0, 170.0);
    let above = row(&mut area, 60.0, theme.gap);
    if problem.is_none() {
        ui.spinner(above.center(), 22.0);
    }
    ui.label(title, area.cut_top(34.0), theme.heading.centered());
    let style = theme.body.centered().color(theme.muted).wrap(area.width());
    ui.label(&detail, area.cut_top(48.0), style);
}
