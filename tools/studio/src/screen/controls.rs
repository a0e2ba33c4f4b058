//! The settings of an audition: the sliders, the layers, the position and the replay.

use bankshot_audio::clip::ClipSource;
use bankshot_client::View;
use bankshot_content::SOUND_PITCHES;
use bankshot_gfx::Rect;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::CutWithGap;
use glam::{Vec2, vec2};

use super::audition::Audition;
use super::state::{DRAG_SETTLES_SECONDS, StudioState};
use crate::VolumeAndPitch;

/// The volume slider's, whose top is the most that a file may have.
const DECIBELS: std::ops::RangeInclusive<f32> = -24.0..=12.0;
/// The meters from the listener to the sides of the pad.
const REACH: Vec2 = vec2(16.0, 9.0);
const LAYER_BUTTON_WIDTH: f32 = 86.0;

pub(super) fn sliders(ui: &mut Ui<'_>, area: Rect, state: &mut StudioState) {
    ui.list("controls", area, |ui, rows| {
        for (index, (variable, value)) in state.values.clone().into_iter().enumerate() {
            let (range, shown) =
                (0.0..=variable.max(), ((value * 100.0).round() / 100.0).to_string());
            if let Some(value) =
                ui.slider(rows.row(), variable.name(), value, range, variable.step(), &shown)
            {
                state.set_value(index, value);
            }
        }
        if let Some(adjustment) = state.adjustment {
            let decibels = 20.0 * adjustment.volume.log10();
            let (name, shown) = (tr!("studio-volume"), format!("{decibels:+.1}"));
            let on_slider = decibels.clamp(*DECIBELS.start(), *DECIBELS.end());
            if let Some(decibels) = ui.slider(rows.row(), &name, on_slider, DECIBELS, 0.5, &shown) {
                state.adjust(VolumeAndPitch { volume: 10f32.powf(decibels / 20.0), ..adjustment });
            }
            let pitch = adjustment.pitch_semitones;
            let (name, shown) = (tr!("studio-pitch"), format!("{pitch:+.1}"));
            if let Some(pitch_semitones) =
                ui.slider(rows.row(), &name, pitch, SOUND_PITCHES, 0.5, &shown)
            {
                state.adjust(VolumeAndPitch { pitch_semitones, ..adjustment });
            }
        }
        if let Some(version) = state.after.as_ref().map(|after| after.version.clone())
            && let ClipSource::Piece(piece) = version.subject
        {
            for (index, layer) in version.content.music[piece].layers.iter().enumerate() {
                layer_row(ui, rows.row(), index, layer.name.as_deref(), &mut state.audition);
            }
        }
    });
}

fn layer_row(
    ui: &mut Ui<'_>,
    mut row: Rect,
    index: usize,
    name: Option<&str>,
    audition: &mut Audition,
) {
    let gap = ui.theme.gap / 2.0;
    let is_silent = if audition.soloed.is_empty() {
        audition.muted.contains(index)
    } else {
        !audition.soloed.contains(index)
    };
    let places = [(); 2].map(|()| row.take_right(LAYER_BUTTON_WIDTH, gap));
    let switches = [
        (tr!("studio-solo"), &mut audition.soloed, places[1]),
        (tr!("studio-mute"), &mut audition.muted, places[0]),
    ];
    for (word, layers, place) in switches {
        let key = format!("{word} {index}");
        if ui.button(place, Button::new(&key).showing(Some(&word)).primary(layers.contains(index)))
        {
            layers.toggle(index);
        }
    }
    let name = name.map_or_else(|| tr!("studio-layer", number = index + 1), str::to_owned);
    let ink = if is_silent { ui.theme.muted } else { ui.theme.text };
    ui.fitted(&name, row.inset(ui.theme.gap, 0.0), ui.theme.body.color(ink));
}

/// Where the sound is heard from, and what is heard with it.
pub(super) fn surroundings(ui: &mut Ui<'_>, mut area: Rect, state: &mut StudioState) {
    let (gap, before) = (ui.theme.gap, state.audition.position);
    let width = (area.height() * REACH.x / REACH.y).min(area.width() * 0.36);
    position_pad(ui, area.take_left(width, gap), &mut state.audition);

    let audition = &mut state.audition;
    let x = audition.position.x;
    let (name, shown) = (tr!("studio-position"), format!("{:.0} m", audition.position.length()));
    let row = area.take_top(ui.theme.row, gap / 2.0);
    if let Some(x) = ui.slider(row, &name, x, -REACH.x..=REACH.x, 1.0, &shown) {
        audition.position = vec2(x, 0.0);
    }
    let shown = match &audition.replay {
        None if audition.replays.is_empty() => tr!("studio-no-replays"),
        None => tr!("studio-replay-off"),
        Some((index, _)) => {
            tr!("studio-replay-number", number = index + 1, count = audition.replays.len())
        }
    };
    let is_enabled = !audition.replays.is_empty();
    if let Some(step) =
        ui.stepper(area.cut_top(ui.theme.row), &tr!("studio-replay"), &shown, is_enabled)
    {
        audition.step_replay(step);
    }
    if audition.position != before {
        state.on_edit(DRAG_SETTLES_SECONDS);
    }
}

/// The arena from above, with the listener in the middle. A pad has the slider beside it.
fn position_pad(ui: &mut Ui<'_>, area: Rect, audition: &mut Audition) {
    let theme = ui.theme;
    let response = ui.interact("position", area);
    ui.plate(area, theme.well, theme.outline.mix(theme.accent, response.highlight), 0.0);
    let scale = area.size() / (2.0 * REACH) * vec2(1.0, -1.0);
    match response.pointer {
        Some(pointer) if response.is_held => {
            audition.position = ((pointer - area.center()) / scale).round()
        }
        None if response.is_activated => audition.position = Vec2::ZERO,
        _ => {}
    }
    let place = |offset: Vec2| area.center() + offset * scale;
    ui.clipped(area, |ui| {
        if let Some(view) = &audition.view {
            draw_replay(ui, view, place);
        }
        ui.dot(area.center(), 4.0, theme.accent, 0.4);
        let is_playing = audition.playing.is_some();
        ui.line(&[area.center(), place(audition.position)], 1.0, theme.gold.alpha(0.4), 0.0);
        ui.dot(place(audition.position), 3.0, theme.gold, if is_playing { 1.5 } else { 0.3 });
    });
}

fn draw_replay(ui: &mut Ui<'_>, view: &View, place: impl Fn(Vec2) -> Vec2) {
    let listener =
        view.my_orb().filter(|orb| orb.is_alive()).map_or(view.focus, |orb| orb.position);
    let half = view.stage.arena.size() / 2.0;
    let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0), vec2(-1.0, -1.0)];
    ui.line(&corners.map(|corner| place(corner * half - listener)), 1.0, ui.theme.muted, 0.0);
    for orb in view.orbs.iter().filter(|orb| orb.is_alive()) {
        ui.dot(place(orb.position - listener), 3.0, ui.theme.danger, 0.3);
    }
    for shot in &view.shots {
        ui.dot(place(shot.position - listener), 1.2, ui.theme.text, 0.3);
    }
}
