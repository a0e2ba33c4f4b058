//! The report of `bankshot doctor`, for those who have no terminal.

use bankshot_doctor::{CheckStatus, CheckTopic, Diagnostics, Finding, devices};
use bankshot_gfx::{Color, Rect, TextStyle};
use bankshot_input::Device;
use bankshot_setup::AppSetup;
use bankshot_ui::{Button, ListRows, Ui, tr};
use bankshot_widgets::{CopyButton, CutWithGap, sheet};
use glam::{Vec2, vec2};

use crate::{GameState, Screen, Transition};

const WIDTH: f32 = 1040.0;
const BUTTON_WIDTH: f32 = 190.0;
const SIGN_WIDTH: f32 = 36.0;
const NAME_WIDTH: f32 = 180.0;
const MARGIN: f32 = 6.0;

pub(crate) struct DoctorScreen {
    diagnostics: Diagnostics,
    is_any_pad_forbidden: bool,
    copy: CopyButton,
}

impl DoctorScreen {
    pub(crate) fn start(setup: &AppSetup) -> Self {
        let mut diagnostics = Diagnostics::start(setup);
        let driver = bankshot_window::driver().ok_or("There is no window.");
        diagnostics.record(devices::graphics(driver));
        let is_any_pad_forbidden = devices::is_any_pad_forbidden();
        Self { diagnostics, is_any_pad_forbidden, copy: CopyButton::default() }
    }
}

impl Screen for DoctorScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        let pads =
            state.controls.devices().filter(|device| matches!(device, Device::Pad(_))).count();
        self.diagnostics.record(devices::pads(pads, self.is_any_pad_forbidden));
        self.diagnostics.update();
        ui.dim_world();
        ui.page("doctor", |ui| {
            let theme = ui.theme;
            let (mut area, is_done) = sheet(ui, &tr!("doctor-title"), WIDTH);
            let mut footer = area.take_bottom(theme.button, theme.gap);
            let own_lines = ui.is_upright().then(|| area.take_bottom(theme.button, theme.gap));

            let (name, text) = (tr!("doctor-copy"), self.diagnostics.text());
            let copy = Button::new(&name).primary(true).shortcut('C');
            self.copy.draw(ui, footer.take_right(BUTTON_WIDTH, theme.gap), copy, &text);
            let name = tr!("doctor-again");
            let again = Button::new(&name).enabled(self.diagnostics.is_done());
            let is_again = ui.button(footer.take_right(BUTTON_WIDTH, theme.gap), again);
            let mut footer = own_lines.unwrap_or(footer);
            let first_line = footer.cut_top(footer.height() / 2.0);
            ui.fitted(&self.diagnostics.heading(), first_line, theme.small);
            ui.fitted(&tr!("doctor-private"), footer, theme.small);

            // Not all fit at once, so whatever is wrong comes first, and then what is not known yet.
            let mut findings: Vec<_> = self.diagnostics.findings().collect();
            findings.sort_by_key(|(_, it)| match it {
                Some(finding) => (finding.state.min(CheckStatus::Ok), true),
                None => (CheckStatus::Ok, false),
            });
            ui.list("doctor", area, |ui, rows| {
                for (topic, it) in findings {
                    finding(ui, rows, topic, it);
                }
            });
            if is_again {
                *self = Self::start(&state.setup);
            }
            is_done.then_some(Transition::Leave)
        })
    }
}

fn finding(ui: &mut Ui<'_>, rows: &mut ListRows, topic: CheckTopic, finding: Option<&Finding>) {
    let theme = ui.theme;
    let state = finding.map(|finding| finding.state);
    let color = match state {
        Some(CheckStatus::Ok) => theme.good,
        Some(CheckStatus::Warning) => theme.gold,
        Some(CheckStatus::Problem) => theme.danger,
        Some(CheckStatus::Unused) | None => theme.muted,
    };
    let checking = tr!("doctor-checking");
    let mut lines = vec![(finding.map_or(&*checking, |it| &it.found), theme.body)];
    if let Some(Finding { details, advice, .. }) = finding {
        lines.extend(details.iter().map(|detail| (&**detail, theme.small)));
        lines.extend(advice.iter().map(|advice| (&**advice, theme.small.color(color))));
    }
    let width = rows.width() - SIGN_WIDTH - NAME_WIDTH - theme.gap;
    let measured = |(text, style): (_, TextStyle)| {
        let style = style.wrap(width);
        (ui.measure(text, style).y, text, style)
    };
    let lines: Vec<_> = lines.into_iter().map(measured).collect();

    let area = rows.take(lines.iter().map(|(height, ..)| height).sum::<f32>() + 2.0 * MARGIN);
    ui.fill(area, theme.control.alpha(0.5));
    let mut area = area.inset(0.0, MARGIN);
    let mut head = area.cut_left(SIGN_WIDTH + NAME_WIDTH).cut_top(lines[0].0.min(24.0));
    sign(ui, head.cut_left(SIGN_WIDTH), state, color);
    head.cut_right(theme.gap);
    ui.fitted(&topic.name(), head, theme.strong);
    for (height, text, style) in lines {
        ui.label(text, area.cut_top(height), style);
    }
}

/// Each state has a shape of its own, for those who cannot tell the colors apart.
fn sign(ui: &mut Ui<'_>, area: Rect, state: Option<CheckStatus>, color: Color) {
    let center = area.center();
    let mut stroke = |from: Vec2, to: Vec2| ui.line(&[center + from, center + to], 2.2, color, 0.0);
    match state {
        Some(CheckStatus::Unused) => stroke(vec2(-4.0, 0.0), vec2(4.0, 0.0)),
        Some(CheckStatus::Warning) => {
            stroke(vec2(0.0, -6.0), vec2(0.0, 1.5));
            ui.dot(center + vec2(0.0, 6.0), 1.5, color, 0.0);
        }
        Some(CheckStatus::Problem) => {
            stroke(vec2(-4.5, -4.5), vec2(4.5, 4.5));
            stroke(vec2(-4.5, 4.5), vec2(4.5, -4.5));
        }
        Some(CheckStatus::Ok) => ui.check_mark(center, color),
        None => ui.spinner(center, 7.0),
    }
}
