//! The Settings screen. Each change takes effect and is saved at once.

use bankshot_content::{Content, MusicRole};
use bankshot_gfx::{Quality, QualitySetting, Rect};

use bankshot_link::Region;
use bankshot_preferences::{Percent, Preferences, UserSettings};
use bankshot_scene::ColorVision;
use bankshot_ui::{Language, ListRows, Ui, tr, tr_content};
use bankshot_widgets::{CutWithGap, chooser, sheet_for, stepped, toggle};
use glam::vec2;

use super::rebinding::ControlsPage;
use crate::{GameState, Screen, Transition};

const INTERFACE_SCALES: [u8; 6] = [80, 90, 100, 110, 125, 150];
const PREVIEW_BOUNCES: [u8; 6] = [0, 1, 2, 3, 4, 5];
const PERCENT_STEP: f32 = 5.0;

#[derive(Default)]
pub(crate) struct SettingsPage {
    tab: usize,
    controls: ControlsPage,
}

impl SettingsPage {
    /// Returns whether the player is done with it.
    pub(crate) fn draw(
        &mut self,
        ui: &mut Ui<'_>,
        state: &mut GameState,
        content: &Content,
    ) -> bool {
        let GameState { controls, settings, setup, .. } = state;
        ui.dim_world();
        ui.page("settings", |ui| {
            let (mut area, is_done) =
                sheet_for(ui, &tr!("settings"), vec2(720.0, ui.line_height(392.0)));
            let names = [
                tr!("settings-game"),
                tr!("settings-picture"),
                tr!("settings-sound"),
                tr!("controls"),
            ];
            let tabs = area.take_top(ui.theme.button, ui.theme.gap);
            self.tab = ui.tabs(tabs, &names, self.tab).unwrap_or(self.tab);
            let list = ("settings", self.tab);
            let mut wanted = settings.chosen().clone();
            match self.tab {
                0 => ui.list(list, area, |ui, rows| {
                    game(ui, rows, settings, &mut wanted);
                    // A browser has no direct paths.
                    if setup.platform.is_native() {
                        toggle(ui, line(ui, rows), &tr!("settings-direct"), &mut wanted.direct);
                        note(ui, rows, &tr!("settings-direct-note"));
                    }
                }),
                1 => ui.list(list, area, |ui, rows| picture(ui, rows, settings, &mut wanted)),
                2 => ui.list(list, area, |ui, rows| sound(ui, rows, content, &mut wanted)),
                _ => self.controls.frame(ui, area, controls, &mut wanted.controls),
            }
            settings.change(|chosen| *chosen = wanted);
            is_done
        })
    }
}

impl Screen for SettingsPage {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        let content = state.loaded.content.clone();
        self.draw(ui, state, &content).then_some(Transition::Leave)
    }
}

fn game(ui: &mut Ui<'_>, rows: &mut ListRows, settings: &UserSettings, wanted: &mut Preferences) {
    // The words are this frame's language's, which is the system's when none is chosen.
    let chosen = settings.chosen_language();
    let name = tr!("language-name");
    let name =
        if chosen.is_some() { name } else { tr!("settings-language-system", language = name) };
    if let Some(step) = ui.stepper(line(ui, rows), &tr!("settings-language"), &name, true) {
        let choices: Vec<_> = [None].into_iter().chain(Language::all().map(Some)).collect();
        wanted.language = stepped(&choices, chosen, step).map(|it| it.code().to_owned());
    }

    let scale = &mut wanted.interface_scale.0;
    let mut scales = [&INTERFACE_SCALES[..], &[*scale]].concat();
    scales.sort_unstable();
    scales.dedup();
    let shown = tr!("percent", value = *scale);
    chooser(ui, line(ui, rows), &tr!("settings-scale"), &shown, &scales, scale);

    let bounces = &mut wanted.preview_bounces.0;
    let shown = tr!("match-bounces", count = *bounces);
    chooser(ui, line(ui, rows), &tr!("settings-preview"), &shown, &PREVIEW_BOUNCES, bounces);

    let is_free = !settings.is_region_forced();
    let shown = match settings.region() {
        Region::Nearest => tr!("region-nearest"),
        Region::UsEast => tr!("region-us-east"),
        Region::UsWest => tr!("region-us-west"),
        Region::Europe => tr!("region-europe"),
        Region::Asia => tr!("region-asia"),
    };
    if let Some(step) = ui.stepper(line(ui, rows), &tr!("settings-region"), &shown, is_free) {
        wanted.region = stepped(&Region::ALL, wanted.region, step);
    }
    note(ui, rows, &tr!("settings-region-note"));
}

fn picture(
    ui: &mut Ui<'_>,
    rows: &mut ListRows,
    settings: &UserSettings,
    wanted: &mut Preferences,
) {
    let shown = match wanted.quality {
        QualitySetting::Auto => tr!("settings-auto"),
        QualitySetting::Fixed(Quality::Low) => tr!("settings-low"),
        QualitySetting::Fixed(Quality::Medium) => tr!("settings-medium"),
        QualitySetting::Fixed(Quality::High) => tr!("settings-high"),
    };
    let name = tr!("settings-quality");
    chooser(ui, line(ui, rows), &name, &shown, &QualitySetting::ALL, &mut wanted.quality);
    toggle(ui, line(ui, rows), &tr!("settings-fullscreen"), &mut wanted.fullscreen);
    percent(ui, rows, &tr!("settings-shake"), &mut wanted.shake);
    let shown = match wanted.color_vision {
        ColorVision::Typical => tr!("settings-vision-typical"),
        ColorVision::RedGreen => tr!("settings-vision-red-green"),
        ColorVision::BlueYellow => tr!("settings-vision-blue-yellow"),
    };
    let name = tr!("settings-color-blind");
    chooser(ui, line(ui, rows), &name, &shown, &ColorVision::ALL, &mut wanted.color_vision);
    let name = tr!("settings-reduce-motion");
    let flipped = ui.toggle(line(ui, rows), &name, settings.reduces_motion(), true);
    wanted.reduce_motion = flipped.or(wanted.reduce_motion);
    note(ui, rows, &tr!("settings-reduce-motion-note"));
}

fn sound(ui: &mut Ui<'_>, rows: &mut ListRows, content: &Content, wanted: &mut Preferences) {
    let volume = &mut wanted.volume;
    percent(ui, rows, &tr!("settings-master"), &mut volume.master);
    percent(ui, rows, &tr!("settings-effects"), &mut volume.effects);
    percent(ui, rows, &tr!("settings-music"), &mut volume.music);
    percent(ui, rows, &tr!("settings-interface"), &mut volume.interface);

    let chosen = content.music.find(&wanted.track).ok();
    let shown =
        chosen.map_or(tr!("settings-track-turns"), |id| tr_content!(content.music[id], name));
    if let Some(step) = ui.stepper(line(ui, rows), &tr!("settings-track"), &shown, true) {
        let is_offered = |&id: &_| content.music[id].role == MusicRole::Match || Some(id) == chosen;
        let tracks = content.music.ids().filter(is_offered).map(Some);
        let next = stepped(&Vec::from_iter([None].into_iter().chain(tracks)), chosen, step);
        wanted.track = next.map_or("", |id| content.music[id].id()).to_owned();
    }
}

fn line(ui: &Ui<'_>, rows: &mut ListRows) -> Rect {
    rows.take(ui.theme.button)
}

fn percent(ui: &mut Ui<'_>, rows: &mut ListRows, name: &str, value: &mut Percent) {
    let shown = if value.0 == 0 { tr!("settings-off") } else { tr!("percent", value = value.0) };
    let new = ui.slider(line(ui, rows), name, value.0.into(), 0.0..=100.0, PERCENT_STEP, &shown);
    value.0 = new.map_or(value.0, |new| new.round() as u8);
}

fn note(ui: &mut Ui<'_>, rows: &mut ListRows, text: &str) {
    ui.fitted(text, rows.take(ui.line_height(20.0)).inset(ui.theme.gap, 0.0), ui.theme.small);
}
