//! The studio's one page: the list on the left, and the open sound's plots and sliders beside it.

use bankshot_audio::clip::ClipSource;
use bankshot_content::{MixerGroup, SOUND_PITCHES};
use bankshot_gfx::Rect;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, halves};

use super::state::{BeforeOrAfter, StudioState};
use crate::VolumeAndPitch;

const LIST_WIDTH: f32 = 210.0;
const LIST_ROW: f32 = 24.0;
const STATUS_HEIGHT: f32 = 40.0;
const BUTTON_WIDTH: f32 = 160.0;
/// The volume slider's, whose top is the most that a file may have.
const DECIBELS: std::ops::RangeInclusive<f32> = -24.0..=12.0;

pub(super) fn draw(ui: &mut Ui<'_>, state: &mut StudioState) {
    ui.page("studio", |ui| {
        let gap = ui.theme.gap;
        let mut area = ui.page_area().inset(gap, gap);
        let sidebar = ui.panel(area.take_left(LIST_WIDTH, gap));
        list(ui, sidebar, state);

        header(ui, area.cut_top(ui.theme.button), state);
        status(ui, area.cut_bottom(STATUS_HEIGHT), state);
        let rows = (state.values.len() + 2).div_ceil(2) as f32;
        sliders(ui, area.cut_bottom(rows * (ui.theme.row + gap / 2.0)), state);
        plots(ui, area.inset(0.0, gap), state);
        if ui.take_back() {
            state.playing = None;
        }
    });
}

fn list(ui: &mut Ui<'_>, area: Rect, state: &mut StudioState) {
    let content = state.content().clone();
    ui.prefer_focus((state.after.file().kind.folder(), &state.after.file().id));
    ui.list("sounds", area, |ui, rows| {
        let mut last_group = None;
        for subject in ClipSource::all(&content) {
            let file = subject.file(&content);
            let group = subject.group(&content);
            if last_group.replace(group) != Some(group) {
                let name = match group {
                    MixerGroup::Effects => tr!("settings-effects"),
                    MixerGroup::Music => tr!("settings-music"),
                    MixerGroup::Interface => tr!("settings-interface"),
                };
                ui.label(&name.to_uppercase(), rows.take(LIST_ROW), ui.theme.caption);
            }
            let row = rows.take(LIST_ROW);
            let key = (file.kind.folder(), &file.id);
            let response = ui.interact(key, row);
            let is_open = state.is_open(file);
            if ui.is_in_sight(row) {
                let opacity = response.highlight.max(is_open.into());
                ui.faded(opacity, |ui| ui.widget_plate(row, response));
                let ink = if is_open { ui.theme.accent } else { ui.theme.text };
                ui.label(&file.id, row.inset(8.0, 0.0), ui.theme.small.color(ink));
                if state.has_unsaved(file) {
                    ui.dot(row.inset(10.0, 0.0).at(1.0, 0.5), 3.0, ui.theme.gold, 0.0);
                }
            }
            if response.is_activated {
                state.choose(subject);
            }
        }
    });
}

fn header(ui: &mut Ui<'_>, mut row: Rect, state: &mut StudioState) {
    let file = state.after.file().clone();
    let has_unsaved = state.has_unsaved(&file);
    let is_shipped = file.path.is_none();
    let (save, copy, revert) = (tr!("studio-save"), tr!("studio-copy"), tr!("studio-revert"));
    let save = Button::new(&save).showing((is_shipped && !has_unsaved).then_some(&copy));
    let save = save.shortcut('S').primary(has_unsaved).enabled(has_unsaved || is_shipped);
    if ui.button(row.take_right(BUTTON_WIDTH, ui.theme.gap), save) {
        state.save();
    }

    if ui.button(row.cut_right(BUTTON_WIDTH), Button::new(&revert).enabled(has_unsaved)) {
        state.revert();
    }
    let title = ui.label(&file.id, row, ui.theme.heading);
    row.cut_left(title.width() + ui.theme.gap);
    ui.label(&file.path.unwrap_or_else(|| tr!("studio-shipped")), row, ui.theme.small);
}

fn plots(ui: &mut Ui<'_>, mut area: Rect, state: &mut StudioState) {
    let extents = state.before.iter().chain([&state.after]).filter_map(|it| it.extent());
    let extent = extents.fold((0.0, 0.0), |a: (f32, f32), b| (a.0.max(b.0), a.1.max(b.1)));
    let mut panels = Vec::new();
    if state.before.is_some() {
        let half = area.take_left((area.width() - ui.theme.gap) / 2.0, ui.theme.gap);
        panels.push((BeforeOrAfter::Before, half, tr!("studio-before"), 'B'));
    }
    let name = if state.before.is_some() { tr!("studio-after") } else { tr!("studio-play") };
    panels.push((BeforeOrAfter::After, area, name, 'A'));

    for (side, panel, name, key) in panels {
        let mut inside = ui.panel(panel);
        let age = state.playing.filter(|&(playing, _)| playing == side).map(|(_, age)| age);
        let stop = tr!("studio-stop");
        let can_stop = matches!(state.after.subject, ClipSource::Piece(_));
        let stops = can_stop && age.is_some();
        let button = Button::new(&name).showing(stops.then_some(&stop)).shortcut(key);
        if ui.button(inside.cut_bottom(ui.theme.row), button.primary(age.is_some())) {
            if stops { state.playing = None } else { state.play(side) }
        }
        inside.cut_bottom(ui.theme.gap / 2.0);
        state.version(side).draw(ui, inside, extent, age);
    }
}

fn sliders(ui: &mut Ui<'_>, area: Rect, state: &mut StudioState) {
    let theme = ui.theme;
    let place = |index: usize| {
        let top = area.min.y + (index / 2) as f32 * (theme.row + theme.gap / 2.0);
        halves(Rect::new(area.min.x, top, area.width(), theme.row), theme.gap)[index % 2]
    };

    let adjustment = state.adjustment();
    let decibels = 20.0 * adjustment.volume.log10();
    let (name, shown) = (tr!("studio-volume"), format!("{decibels:+.1}"));
    let on_slider = decibels.clamp(*DECIBELS.start(), *DECIBELS.end());
    if let Some(decibels) = ui.slider(place(0), &name, on_slider, DECIBELS, 0.5, &shown) {
        state.adjust(VolumeAndPitch { volume: 10f32.powf(decibels / 20.0), ..adjustment });
    }
    let (name, shown) = (tr!("studio-pitch"), format!("{:+.1}", adjustment.pitch_semitones));
    let pitch = ui.slider(place(1), &name, adjustment.pitch_semitones, SOUND_PITCHES, 0.5, &shown);
    if let Some(pitch_semitones) = pitch {
        state.adjust(VolumeAndPitch { pitch_semitones, ..adjustment });
    }
    for (index, (variable, value)) in state.values.clone().into_iter().enumerate() {
        let (range, shown) = (0.0..=variable.max(), ((value * 100.0).round() / 100.0).to_string());
        let area = place(index + 2);
        if let Some(value) = ui.slider(area, variable.name(), value, range, variable.step(), &shown)
        {
            state.set_value(index, value);
        }
    }
}

fn status(ui: &mut Ui<'_>, area: Rect, state: &StudioState) {
    let theme = ui.theme;
    let (text, ink) = match (&state.saved, state.problem()) {
        (Some(Err(error)), _) => (format!("{error:#}"), theme.danger),
        (_, Some(problem)) => (tr!("studio-broken", problem = problem.to_string()), theme.danger),
        (Some(Ok(path)), _) => (tr!("studio-saved", file = path.display().to_string()), theme.good),
        (None, None) => (tr!("studio-hint"), theme.muted),
    };
    ui.label(&text, area, theme.small.color(ink).wrap(area.width()));
}
