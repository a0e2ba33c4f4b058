//! The studio's page: the list, the file's text, and its plots and sliders. A small page shows them
//! by turns.

use bankshot_content::{ContentKind, Problem};
use bankshot_gfx::Rect;
use bankshot_ui::{Button, CodeEvent, EditorShortcut, InputDevice, Ui, UiSignal, tr};
use bankshot_widgets::{CutWithGap, columns, confirm};

use super::audition::BeforeOrAfter;
use super::draft::SoundDraft;
use super::preset_dialog::PresetDialog;
use super::state::{DRAG_SETTLES_SECONDS, StudioOutcome, StudioState, TYPING_SETTLES_SECONDS};
use super::{controls, numbers, sound_list};

const LIST_WIDTH: f32 = 200.0;
const STATUS_HEIGHT: f32 = 40.0;
const TOOLBAR_WIDTH: f32 = 690.0;
const PLAY_WIDTH: f32 = 124.0;
const PLAY_HEIGHT: f32 = 30.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pane {
    #[default]
    List,
    Text,
    Plots,
    Controls,
}

#[derive(Default)]
pub(super) struct StudioPage {
    pub can_leave: bool,
    /// The one that a small page shows.
    pane: Pane,
    preset_dialog: Option<PresetDialog>,
    is_asking_to_leave: bool,
}

impl StudioPage {
    /// Returns whether the player is leaving.
    pub(super) fn draw(&mut self, ui: &mut Ui<'_>, state: &mut StudioState) -> bool {
        if let Some(dialog) = &mut self.preset_dialog {
            if ui.page("studio-new", |ui| dialog.draw(ui, state)) {
                self.preset_dialog = None;
                self.pane = Pane::Text;
            }
            return false;
        }
        if self.is_asking_to_leave {
            let question = [(tr!("studio-leave-question"), ui.theme.text)];
            let (consequence, action) = (tr!("studio-leave-consequence"), tr!("studio-leave"));
            let answer =
                ui.page("studio-leave", |ui| confirm(ui, &question, &consequence, &action));
            self.is_asking_to_leave = answer.is_none();
            return answer == Some(true);
        }
        let wants_to_leave = ui.page("studio", |ui| {
            let is_pressed =
                if ui.is_compact() { self.small(ui, state) } else { self.whole(ui, state) };
            // Back first stops what is playing.
            is_pressed
                || (ui.take_back() && state.audition.playing.take().is_none() && self.can_leave)
        });
        let has_unsaved = state.drafts.keys().any(|key| state.has_unsaved(key));
        self.is_asking_to_leave = wants_to_leave && has_unsaved;
        wants_to_leave && !has_unsaved
    }

    fn whole(&mut self, ui: &mut Ui<'_>, state: &mut StudioState) -> bool {
        let theme = ui.theme;
        let gap = theme.gap;
        let mut area = ui.page_area().inset(gap, gap);
        let is_back = self.list(ui, area.take_left(LIST_WIDTH, gap), state);

        let mut header = area.take_top(theme.button, gap);
        toolbar(ui, header.take_right(TOOLBAR_WIDTH, gap), state);
        let file = state.file();
        ui.fitted(&file.id, header.cut_top(header.height() * 0.62), theme.heading);
        let origin = match (state.library.files.contains_key(&state.open), file.path) {
            (false, _) => tr!("studio-not-saved"),
            (true, path) => path.unwrap_or_else(|| tr!("studio-shipped")),
        };
        ui.label(&origin, header, theme.small);
        status(ui, area.cut_bottom(STATUS_HEIGHT), state);

        let mut left = area.take_left(area.width() * 0.54, gap);
        let below = left.take_bottom(2.0 * theme.row + gap / 2.0, gap);
        text(ui, left, state);
        controls::surroundings(ui, below, state);
        // A piece has a row for each of its layers.
        let share =
            if state.open.0 == ContentKind::Music && state.before.is_none() { 0.36 } else { 0.66 };
        plots(ui, area.take_top(area.height() * share, gap), state);
        controls::sliders(ui, area, state);
        is_back
    }

    fn small(&mut self, ui: &mut Ui<'_>, state: &mut StudioState) -> bool {
        let (gap, row) = (ui.theme.gap / 2.0, ui.theme.row);
        let mut area = ui.page_area().inset(2.0 * gap, gap);
        let panes = [Pane::List, Pane::Text, Pane::Plots, Pane::Controls];
        let names =
            [tr!("studio-sounds"), tr!("studio-text"), tr!("studio-plots"), tr!("studio-controls")];
        let chosen = ui.tabs(area.take_top(row, gap), &names, self.pane as usize);
        self.pane = chosen.map_or(self.pane, |index| panes[index]);
        if self.pane == Pane::List {
            return self.list(ui, area, state);
        }
        toolbar(ui, area.take_top(if ui.is_upright() { 2.0 * row + gap } else { row }, gap), state);
        status(ui, area.cut_bottom(ui.line_height(STATUS_HEIGHT)), state);
        match self.pane {
            Pane::List | Pane::Text => text(ui, area, state),
            Pane::Plots => plots(ui, area, state),
            Pane::Controls => {
                controls::surroundings(ui, area.take_top(2.0 * row + gap, gap), state);
                controls::sliders(ui, area, state);
            }
        }
        false
    }

    /// Returns whether Back was pressed.
    fn list(&mut self, ui: &mut Ui<'_>, mut area: Rect, state: &mut StudioState) -> bool {
        let gap = ui.theme.gap;
        let mut top = area.take_top(ui.theme.button, gap);
        let back = self.can_leave.then(|| top.take_left(top.width() * 0.45, gap / 2.0));
        let (is_back, is_new) = ui.unpreferred(|ui| {
            let is_back = back.is_some_and(|place| ui.button(place, Button::new(&tr!("back"))));
            (is_back, ui.button(top, Button::new(&tr!("studio-new")).shortcut('N')))
        });
        if is_new {
            self.preset_dialog = Some(PresetDialog::new());
        }
        let inside = ui.panel(area);
        if sound_list::draw(ui, inside, state) {
            self.pane = Pane::Text;
        }
        is_back
    }
}

fn toolbar(ui: &mut Ui<'_>, mut area: Rect, state: &mut StudioState) {
    let gap = ui.theme.gap / 2.0;
    let mut places = Vec::new();
    if ui.is_upright() {
        places.extend(columns(area.take_top(ui.theme.row, gap), 3, gap));
    }
    places.extend(columns(area, 5 - places.len(), gap));
    let has_unsaved = state.has_unsaved(&state.open);
    let saved = state.library.files.get(&state.open);
    let (can_revert, is_shipped) =
        (has_unsaved && saved.is_some(), saved.is_some_and(|it| it.path.is_none()));
    let pressed = |ui: &mut Ui<'_>, index: usize, button: Button<'_>, shortcut: EditorShortcut| {
        ui.button(places[index], button) || ui.take(&UiSignal::Shortcut(shortcut))
    };

    let mutate = tr!("studio-mutate");
    if ui.button(places[0], Button::new(&mutate).shortcut('M').enabled(state.problems.is_empty())) {
        state.mutate();
    }
    if pressed(
        ui,
        1,
        Button::new(&tr!("studio-undo")).enabled(state.draft().can_undo()),
        EditorShortcut::Undo,
    ) {
        state.change(SoundDraft::undo);
    }
    if pressed(
        ui,
        2,
        Button::new(&tr!("studio-redo")).enabled(state.draft().can_redo()),
        EditorShortcut::Redo,
    ) {
        state.change(SoundDraft::redo);
    }
    if ui.button(places[3], Button::new(&tr!("studio-revert")).enabled(can_revert)) {
        state.revert();
    }
    let (save, copy) = (tr!("studio-save"), tr!("studio-copy"));
    let can_save = has_unsaved || is_shipped;
    let save = Button::new(&save).showing((is_shipped && !has_unsaved).then_some(&copy));
    if pressed(
        ui,
        4,
        save.shortcut('S').primary(has_unsaved).enabled(can_save),
        EditorShortcut::Save,
    ) && can_save
    {
        state.save();
    }
    if ui.take(&UiSignal::Shortcut(EditorShortcut::Play)) {
        state.audition.play(BeforeOrAfter::After);
    }
}

fn text(ui: &mut Ui<'_>, area: Rect, state: &mut StudioState) {
    let label = state.file().label();
    let marks: Vec<_> =
        state.problems.iter().filter(|it| it.file == label).filter_map(Problem::span).collect();
    let code = &mut state.draft().code;
    match ui.code_editor(area, "text", code, &marks) {
        Some(CodeEvent::Typed) => state.on_edit(TYPING_SETTLES_SECONDS),
        Some(CodeEvent::Dragged { from, distance }) => {
            let number = numbers::dragged(&from, code.line_before_selection(), distance);
            if number != code.selected() {
                code.set_number(&number);
                state.on_edit(DRAG_SETTLES_SECONDS);
            }
        }
        None => {}
    }
}

fn plots(ui: &mut Ui<'_>, mut area: Rect, state: &mut StudioState) {
    let extents = state.before.iter().chain(&state.after).filter_map(|it| it.extent());
    let extent = extents.fold((0.0, 0.0), |a: (f32, f32), b| (a.0.max(b.0), a.1.max(b.1)));
    let gap = ui.theme.gap / 2.0;
    let mut panels = Vec::new();
    if state.before.is_some() {
        let half = if area.width() > 2.0 * area.height() {
            area.take_left((area.width() - gap) / 2.0, gap)
        } else {
            area.take_top((area.height() - gap) / 2.0, gap)
        };
        panels.push((BeforeOrAfter::Before, half, tr!("studio-before"), 'B'));
    }
    let name = if state.before.is_some() { tr!("studio-after") } else { tr!("studio-play") };
    panels.push((BeforeOrAfter::After, area, name, 'A'));

    for (side, panel, name, key) in panels {
        ui.panel(panel);
        let Some(plotted) = state.plotted(side) else { continue };
        let mut inside = panel.inset(gap, gap);
        let mut top =
            inside.take_top(if ui.is_compact() { ui.theme.row } else { PLAY_HEIGHT }, gap);
        let place = top.take_left(PLAY_WIDTH, 2.0 * gap);
        let age = state.audition.playing.filter(|&(it, _)| it == side).map(|(_, age)| age);
        plotted.draw_figures(ui, top);
        plotted.draw(ui, inside, extent, age);

        let (stop, stops) = (tr!("studio-stop"), plotted.version.is_endless() && age.is_some());
        let button = Button::new(&name).showing(stops.then_some(&stop)).shortcut(key);
        if ui.button(place, button.primary(age.is_some())) {
            if stops { state.audition.playing = None } else { state.audition.play(side) }
        }
    }
}

fn status(ui: &mut Ui<'_>, area: Rect, state: &StudioState) {
    let theme = ui.theme;
    let (text, ink) = match (&state.outcome, state.problems.first(), &state.audition.replay) {
        (Some(StudioOutcome::Failed(error)), ..) | (.., Some((_, Err(error)))) => {
            (format!("{error:#}"), theme.danger)
        }
        (_, Some(problem), _) => {
            let line = problem.position().map_or(1, |(line, _)| line);
            (
                tr!(
                    "studio-mistake",
                    line = line,
                    message = &*problem.message,
                    fix = &*problem.fix
                ),
                theme.danger,
            )
        }
        (Some(StudioOutcome::Saved(path)), ..) => {
            (tr!("studio-saved", file = path.display().to_string()), theme.good)
        }
        (Some(StudioOutcome::Replaced), ..) => (tr!("studio-replaced"), theme.gold),
        (Some(StudioOutcome::NothingToMutate), ..) => (tr!("studio-nothing-to-mutate"), theme.gold),
        (None, ..) => match (state.library.problem(), ui.input_device()) {
            (Some(problem), _) => {
                (tr!("studio-broken", problem = problem.to_string()), theme.danger)
            }
            (None, InputDevice::Keyboard) => (tr!("studio-hint"), theme.muted),
            (None, InputDevice::Pad) => (tr!("studio-hint-pad"), theme.muted),
            (None, InputDevice::Touch) => (tr!("studio-hint-touch"), theme.muted),
        },
    };
    ui.label(&text, area, theme.small.color(ink).wrap(area.width()));
}
