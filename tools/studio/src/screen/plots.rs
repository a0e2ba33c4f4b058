//! The plots of a version of a sound or a piece.

use std::thread::{self, JoinHandle};

use bankshot_audio::{
    Clip,
    clip::{ClipOptions, Spectrogram, TOLERANCE_LU},
};
use bankshot_gfx::{Color, Rect};
use bankshot_ui::{Ui, tr};
use bankshot_widgets::CutWithGap;
use glam::vec2;

use super::version::SoundVersion;
use crate::{ClipMeasurements, PITCH_MARKS, time_marks};

const OUTLINE_COLUMNS: usize = 300;
const SPECTRUM: (usize, usize) = (100, 72);
const AXIS: f32 = 34.0;
const LINE: f32 = 22.0;
/// A true peak should stay under this.
const CEILING_DB: f32 = -1.0;

/// A version, with its plot once that has been made.
pub(super) struct PlottedVersion {
    pub version: SoundVersion,
    /// Or why there is none. It stays while a newer one is being made.
    plot: Option<Result<PlotData, String>>,
    is_stale: bool,
    plotting: Option<JoinHandle<Result<PlotData, String>>>,
}

struct PlotData {
    measurements: ClipMeasurements,
    outlines: [Vec<(f32, f32)>; 2],
    spectrogram: Spectrogram,
}

impl PlottedVersion {
    pub(super) fn new(version: SoundVersion) -> Self {
        Self { version, plot: None, is_stale: true, plotting: None }
    }

    /// Plots `version` next, or the same one with other variables.
    pub(super) fn replot(&mut self, version: SoundVersion) {
        self.version = version;
        self.is_stale = true;
    }

    /// Makes one plot at a time, on a thread if there are any, since a piece can take a second.
    pub(super) fn advance(&mut self, options: &ClipOptions, has_threads: bool) {
        if let Some(thread) = self.plotting.take_if(|thread| thread.is_finished()) {
            self.plot = thread.join().ok();
        }
        if self.plotting.is_some() || !std::mem::take(&mut self.is_stale) {
            return;
        }
        let (SoundVersion { content, subject }, options) = (self.version.clone(), options.clone());
        let plot = move || {
            let plot = Clip::render(&content, subject, &options).map(|clip| PlotData {
                measurements: ClipMeasurements::of(&content, subject, &clip),
                outlines: [0, 1].map(|side| clip.outline(side, OUTLINE_COLUMNS)),
                spectrogram: clip.spectrogram(SPECTRUM.0, SPECTRUM.1),
            });
            plot.map_err(|error| error.to_string())
        };
        if !has_threads {
            self.plot = Some(plot());
            return;
        }
        match thread::Builder::new().name("plot".to_owned()).spawn(plot) {
            Ok(thread) => self.plotting = Some(thread),
            Err(error) => self.plot = Some(Err(error.to_string())),
        }
    }

    /// Its length in seconds and its peak, once it is plotted.
    pub(super) fn extent(&self) -> Option<(f32, f32)> {
        let ClipMeasurements { seconds, true_peak_db, .. } =
            self.plot.as_ref()?.as_ref().ok()?.measurements;
        Some((seconds, 10f32.powf(true_peak_db / 20.0)))
    }

    pub(super) fn draw_figures(&self, ui: &mut Ui<'_>, line: Rect) {
        if let Some(Ok(plot)) = &self.plot {
            measurements(ui, line, &plot.measurements);
        }
    }

    /// `extent` is what the axes span, which is the same for versions that are compared.
    pub(super) fn draw(
        &self,
        ui: &mut Ui<'_>,
        mut area: Rect,
        extent: (f32, f32),
        age: Option<f32>,
    ) {
        let theme = ui.theme;
        let (seconds, peak) = extent;
        let plot = match &self.plot {
            None => return ui.spinner(area.center(), 14.0),
            Some(Err(why)) => {
                ui.label(why, area, theme.small.color(theme.danger).wrap(area.width()));
                return;
            }
            Some(Ok(plot)) => plot,
        };
        let mut pitches = area.cut_left(AXIS);
        let times = area.cut_bottom(LINE);
        let whole = area;
        let wave = area.take_top(area.height() * 0.34, theme.gap / 2.0);
        let share = plot.measurements.seconds / seconds;
        let [wave_part, spectrum_part] = [wave, area].map(|mut well| {
            ui.fill(well, theme.well);
            well.cut_left(well.width() * share)
        });
        for (outline, color) in plot.outlines.iter().zip([theme.danger, theme.accent]) {
            waveform(ui, wave_part, outline, peak, color.alpha(0.85));
        }
        spectrogram(ui, spectrum_part, &plot.spectrogram);

        pitches.cut_right(4.0);
        let stride = if area.height() < 150.0 { 2 } else { 1 };
        for (hz, label) in PITCH_MARKS.into_iter().step_by(stride) {
            let y = area.at(0.0, 1.0 - Spectrogram::height_of(hz)).y;
            let place = Rect::centered(vec2(pitches.center().x, y), vec2(pitches.width(), LINE));
            ui.label(label, place, theme.small.right());
        }
        let stride = if whole.width() < 600.0 { 2 } else { 1 };
        for (time, label) in time_marks(seconds).step_by(stride) {
            let across = time / seconds;
            let ends = [whole.at(across, 0.0), whole.at(across, 1.0)];
            ui.line(&ends, 1.0, theme.muted.alpha(0.2), 0.0);
            let corner = times.at(across, 0.0);
            ui.label(&label, Rect::new(corner.x, corner.y, 60.0, LINE), theme.small);
        }
        if let Some(age) = age.filter(|&age| age < seconds && !self.version.is_endless()) {
            ui.line(&[0.0, 1.0].map(|down| whole.at(age / seconds, down)), 1.5, theme.text, 0.5);
        }
    }
}

fn measurements(ui: &mut Ui<'_>, line: Rect, measurements: &ClipMeasurements) {
    let apart = measurements.loudness_lufs - measurements.group_lufs;
    let ink = |is_good| if is_good { ui.theme.text } else { ui.theme.danger };
    let peak = tr!("studio-peak", level = format!("{:.1}", measurements.true_peak_db));
    let loudness = format!("{:.1}", measurements.loudness_lufs);
    let loudness = tr!("studio-loudness", level = loudness, apart = format!("{apart:+.1}"));
    let phrases = [
        (&peak[..], ink(measurements.true_peak_db < CEILING_DB)),
        ("·", ui.theme.muted),
        (&loudness, ink(apart.abs() <= TOLERANCE_LU)),
    ];
    ui.phrases(&phrases, line, ui.theme.small);
}

fn waveform(ui: &mut Ui<'_>, area: Rect, outline: &[(f32, f32)], peak: f32, color: Color) {
    let width = area.width() / outline.len() as f32;
    for (column, &(low, high)) in outline.iter().enumerate() {
        let across = (column as f32 + 0.5) / outline.len() as f32;
        ui.line(&[low, high].map(|it| area.at(across, 0.5 - 0.47 * it / peak)), width, color, 0.0);
    }
}

fn spectrogram(ui: &mut Ui<'_>, area: Rect, Spectrogram { columns }: &Spectrogram) {
    let cell = area.size() / vec2(columns.len() as f32 - 1.0, SPECTRUM.1 as f32);
    for (column, pair) in columns.windows(2).enumerate() {
        for (row, (&left, &right)) in pair[0].iter().zip(&pair[1]).enumerate() {
            if left.max(right) > 0.0 {
                let min = area.at(0.0, 1.0) + cell * vec2(column as f32, -(row as f32) - 1.0);
                let [left, right] = [left, right].map(|it| Color::bytes(Spectrogram::color(it)));
                // They overlap, since each one's soft edge would show as a seam.
                ui.gradient(Rect { min, max: min + cell }.inset(-0.7, -0.7), left, right);
            }
        }
    }
}
