//! The page of an open map: a bar above, the tools to the left and the panel to the right.

use bankshot_gfx::{Color, Rect};
use bankshot_input::Controls;
use bankshot_scene::UiFigures;
use bankshot_ui::{Button, EditorShortcut, InputDevice, Ui, UiSignal, UiSound, tr};
use bankshot_widgets::{CutWithGap, columns, dialog, grid};
use glam::vec2;

use super::{
    keys, labels,
    map_widget::{self, EditorTool},
    overlay,
    session::{Confirmation, EditSession, EditorExit},
    share_panel::ShareRequest,
    trial::Opponents,
};
use crate::model::MapDocument;

const GAP: f32 = 6.0;
const PANEL_WIDTH: f32 = 306.0;
const DOWNLOAD_WIDTH: f32 = 108.0;
const STATUS_HEIGHT: f32 = 44.0;
/// An upright page has the map's name, the tools, the map and the panel one below the other.
const UPRIGHT_TITLE_HEIGHT: f32 = 46.0;
const UPRIGHT_TOOLBOX_HEIGHT: f32 = 120.0;
const ZOOM_STEP: f32 = 1.5;

pub(super) fn frame(
    ui: &mut Ui<'_>,
    session: &mut EditSession,
    controls: &Controls,
) -> Option<EditorExit> {
    ui.scenery("editor");
    session.advance(ui.seconds());
    if let Some(page) = &mut session.mistake_page {
        if page.frame(ui, &mut session.editor) {
            session.mistake_page = None;
            session.status = None;
        }
        return None;
    }
    let exit = match session.confirmation {
        Some(question) => ask(ui, session, question),
        None => ui.page("editor", |ui| draw_editor(ui, session, controls)),
    };
    if session.status.as_ref().is_some_and(|it| it.is_error && it.seconds_shown == 0.0) {
        ui.play(UiSound::Error);
    }
    exit
}

fn draw_editor(
    ui: &mut Ui<'_>,
    session: &mut EditSession,
    controls: &Controls,
) -> Option<EditorExit> {
    let mut area = ui.page_area().inset(10.0, 8.0);
    let (top, toolbox, side);
    if ui.is_upright() {
        top = area.take_top(ui.theme.button + UPRIGHT_TITLE_HEIGHT, GAP);
        toolbox = area.take_top(UPRIGHT_TOOLBOX_HEIGHT, GAP);
        side = area.take_bottom(0.44 * area.height(), GAP);
    } else {
        top = area.take_top(ui.theme.button, GAP);
        toolbox = area.take_left(button_width(ui), GAP);
        side = area.take_right(PANEL_WIDTH, GAP);
    }
    let status = area.cut_bottom(STATUS_HEIGHT);

    session.map_widget.view.lay_out(area, session.editor.layout().size);
    let outcome = session.map_widget.handle_input(ui, &mut session.editor, controls);
    session.report(outcome);
    let shot = overlay::draw(ui, &session.map_widget, &session.editor);
    if session.map_widget.is_focused && ui.pointer().is_none() {
        ui.plate(area, Color::CLEAR, ui.theme.accent.alpha(0.4), 0.0);
    }

    tools(ui, toolbox, session);
    let outcome = session.panel.frame(ui, side, &mut session.editor, &mut session.map_widget);
    session.report(outcome);
    let (mut exit, wants_out) = bar(ui, top, session);
    match session.panel.share.request.take() {
        Some(ShareRequest::Host) => exit = session.try_out(Opponents::Friends),
        Some(ShareRequest::CopyCode) => session.copy_code(ui),
        None => {}
    }
    footer(ui, status, session, shot);
    keys::handle(ui, session, controls);
    if !(wants_out || (ui.take_back() && !step_back(ui, session))) {
        return exit;
    }
    if session.has_unsaved() {
        session.confirmation = Some(Confirmation::SaveBeforeLeaving);
        return None;
    }
    session.discard();
    Some(EditorExit::Leave)
}

fn button_width(ui: &Ui<'_>) -> f32 {
    if ui.is_compact() { 88.0 } else { 116.0 }
}

/// Lets go of one thing, the nearest to hand first. Returns whether there was any.
fn step_back(ui: &mut Ui<'_>, session: &mut EditSession) -> bool {
    let EditSession { map_widget, editor, panel, .. } = session;
    if panel.is_typing() {
        ui.focus(map_widget::KEY);
    } else if map_widget.has_stroke() {
        map_widget.cancel(editor);
    } else if map_widget.cursor.is_some() {
        map_widget.cursor = None;
    } else if map_widget.tool != EditorTool::Select {
        map_widget.tool = EditorTool::Select;
    } else if !editor.selection().is_empty() {
        editor.select(Vec::new());
    } else {
        return false;
    }
    true
}

fn tools(ui: &mut Ui<'_>, mut area: Rect, session: &mut EditSession) {
    let content = session.editor.document().content().clone();
    let tools = EditorTool::all(&content);
    let count = tools.len();
    let across = if ui.is_upright() { count.div_ceil(3) } else { 1 };
    let places = grid(area.cut_top(count as f32 * (ui.theme.button + 3.0)), count, across, 3.0);
    for ((tool, key), place) in tools.into_iter().zip(places) {
        let name = labels::tool(tool, &content);
        let button = Button::new(&name).primary(session.map_widget.tool == tool);
        // A narrow button has no room to show its key.
        let button = match key {
            Some(key) if !ui.is_compact() => button.shortcut(key),
            _ => button,
        };
        let is_pressed = ui.button(place, button);
        if is_pressed || key.is_some_and(|key| ui.take_shortcut(key)) {
            session.map_widget.tool = tool;
            session.status = None;
            if ui.input_device() == InputDevice::Keyboard {
                ui.focus(map_widget::KEY);
            }
        }
    }
}

/// Also returns whether the player wants to leave.
fn bar(ui: &mut Ui<'_>, mut area: Rect, session: &mut EditSession) -> (Option<EditorExit>, bool) {
    let theme = ui.theme;
    let title_line = ui.is_upright().then(|| area.take_bottom(UPRIGHT_TITLE_HEIGHT - GAP, GAP));
    let width = button_width(ui).min((area.width() + GAP) / 5.0 - GAP);
    let wants_out = ui.button(area.cut_left(width), Button::new(&tr!("back")));
    let mut right = columns(area.cut_right(4.0 * (width + GAP) - GAP), 4, GAP);
    let mut press = |ui: &mut Ui<'_>, button: Button<'_>, shortcut| {
        let is_pressed = right.next().is_some_and(|place| ui.button(place, button));
        is_pressed || ui.take(&UiSignal::Shortcut(shortcut))
    };
    let can_undo = session.editor.document().can_undo();
    let can_redo = session.editor.document().can_redo();
    if press(ui, Button::new(&tr!("editor-undo")).enabled(can_undo), EditorShortcut::Undo) {
        session.editor.with_document(MapDocument::undo);
    }
    if press(ui, Button::new(&tr!("editor-redo")).enabled(can_redo), EditorShortcut::Redo) {
        session.editor.with_document(MapDocument::redo);
    }
    if press(ui, Button::new(&tr!("editor-save")), EditorShortcut::Save) {
        session.save(false);
    }
    let play = if session.is_hosting() { tr!("editor-room") } else { tr!("editor-play") };
    let plays = press(ui, Button::new(&play).primary(true), EditorShortcut::Play);

    let mut area = title_line.unwrap_or(area.inset(GAP, 0.0));
    if session.can_download() {
        let place = area.take_right(DOWNLOAD_WIDTH, GAP);
        if ui.button(place, Button::new(&tr!("download"))) {
            session.download();
        }
    }
    flaw_counter(ui, area.cut_right(1.4 * button_width(ui)), session);
    area.cut_left(GAP);
    let name = ui.fitted(&session.editor.layout().name, area, theme.heading);
    area.cut_left(name.width() + theme.gap);
    let (state, ink) = match (session.has_unsaved(), session.file_name()) {
        (true, _) => (tr!("editor-unsaved"), theme.gold),
        (false, file) => (file.unwrap_or_default(), theme.muted),
    };
    if ui.measure(&state, theme.small).x < area.width() {
        ui.label(&state, area, theme.small.color(ink));
    }
    (if plays { session.try_out(Opponents::Bots) } else { None }, wants_out)
}

/// How many flaws there are, on a button that goes from one to the next.
fn flaw_counter(ui: &mut Ui<'_>, area: Rect, session: &mut EditSession) {
    let all = session.editor.flaws().len() + session.editor.document().mistakes().len();
    let (text, ink) = match (session.problem_count(), all) {
        (_, 0) => (tr!("editor-sound"), ui.theme.good),
        (0, count) => (tr!("editor-warnings", count = count), ui.theme.gold),
        (count, _) => (tr!("editor-problems", count = count), ui.theme.danger),
    };
    if all > 0 {
        let response = ui.interact("verdict", area);
        ui.widget_plate(area, response);
        if response.is_activated || ui.take_shortcut('N') {
            session.show_next_flaw();
        }
    }
    ui.fitted(&text, area.inset(8.0, 0.0), ui.theme.strong.centered().color(ink));
}

fn footer(ui: &mut Ui<'_>, mut area: Rect, session: &mut EditSession, shot: Option<String>) {
    let theme = ui.theme;
    let view = &mut session.map_widget.view;
    let buttons = area.cut_right(3.0 * (STATUS_HEIGHT + 8.0));
    let names = [("−".to_owned(), '-'), ("+".to_owned(), '+'), (tr!("editor-fit"), 'F')];
    let zooms = [Some(ZOOM_STEP.recip()), Some(ZOOM_STEP), None];
    for (((name, key), zoom), place) in names.into_iter().zip(zooms).zip(columns(buttons, 3, 3.0)) {
        if ui.button(place, Button::new(&name)) || ui.take_shortcut(key) {
            match zoom {
                Some(factor) => view.magnify(factor, view.area.center()),
                None => view.show_all(),
            }
        }
    }
    area.cut_right(GAP);
    if !ui.is_compact()
        && let Some(hover) = session.map_widget.hover
    {
        let at = session.editor.snap.point(hover.at);
        let place = format!("{}, {}", labels::number_text(at.x), labels::number_text(at.y));
        let lines: Vec<_> = shot.into_iter().chain([place]).collect();
        let corner = vec2(view.area.max.x, view.area.min.y);
        let line = Rect { min: corner - vec2(area.width(), 0.0), max: corner + vec2(0.0, 20.0) };
        ui.label(&lines.join("  ·  "), line, theme.small.right());
    }
    let content = session.editor.document().content();
    let (text, ink) = match &session.status {
        Some(status) if status.is_error => (status.text.clone(), theme.danger),
        Some(status) => (status.text.clone(), theme.good),
        None => (labels::hint(ui, &session.map_widget, content), theme.muted),
    };
    // A long message grows upward, over the map.
    let style = theme.small.color(ink).wrap(area.width() - 2.0 * GAP);
    let height = ui.measure(&text, style).y + GAP;
    if height > area.height() {
        area.min.y = area.max.y - height;
        ui.fill(area, theme.panel);
    }
    ui.label(&text, area.inset(GAP, 0.0), style);
}

fn ask(ui: &mut Ui<'_>, session: &mut EditSession, question: Confirmation) -> Option<EditorExit> {
    use Confirmation::{SaveBeforeLeaving, WhichVersion};
    let (title, detail) = match question {
        SaveBeforeLeaving => (tr!("editor-leave-title"), tr!("editor-leave-detail")),
        WhichVersion => (tr!("editor-changed-title"), tr!("editor-changed-detail")),
    };
    let answers = match question {
        SaveBeforeLeaving => [tr!("editor-save"), tr!("editor-discard"), tr!("cancel")],
        WhichVersion => [tr!("editor-load-theirs"), tr!("editor-replace"), tr!("cancel")],
    };
    ui.grid(&session.editor.layout().map());
    let answer = ui.page(&title, |ui| {
        let mut area = dialog(ui, 620.0, if ui.is_upright() { 260.0 } else { 230.0 });
        ui.fitted(&title, area.cut_top(36.0), ui.theme.heading);
        let places = columns(area.cut_bottom(ui.theme.button), answers.len(), GAP);
        ui.label(&detail, area, ui.theme.body.color(ui.theme.muted).wrap(area.width()));
        let mut answer = None;
        for (index, (text, place)) in answers.iter().zip(places).enumerate() {
            if ui.button(place, Button::new(text).primary(index == 0)) {
                answer = Some(index);
            }
        }
        answer.or(ui.take_back().then_some(answers.len()))
    })?;
    session.confirmation = None;
    match (question, answer) {
        (SaveBeforeLeaving, 0) => return session.save(false).then_some(EditorExit::Leave),
        (SaveBeforeLeaving, 1) => {
            session.discard();
            return Some(EditorExit::Leave);
        }
        (WhichVersion, 0) => session.reload(),
        (WhichVersion, 1) => _ = session.save(true),
        _ => {}
    }
    None
}
