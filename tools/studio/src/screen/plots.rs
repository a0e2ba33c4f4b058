//! One version of a sound or a piece, and its plots.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use bankshot_audio::{
    Clip,
    clip::{ClipOptions, ClipSource, Spectrogram, TOLERANCE_LU},
};
use bankshot_content::{Content, SourceFile};
use bankshot_gfx::{Color, Rect};
use bankshot_ui::{Ui, tr};
use bankshot_widgets::CutWithGap;
use glam::vec2;

use crate::{ClipMeasurements, PITCH_MARKS, time_marks};

const OUTLINE_COLUMNS: usize = 300;
const SPECTRUM: (usize, usize) = (100, 72);
const AXIS: f32 = 34.0;
const LINE: f32 = 22.0;
/// A true peak should stay under this.
const CEILING_DB: f32 = -1.0;

pub(super) struct SoundVersion {
    pub content: Arc<Content>,
    pub subject: ClipSource,
    /// Or why there is none.
    plot: Option<Result<PlotData, String>>,
    plotting: Option<JoinHandle<Result<PlotData, String>>>,
}

struct PlotData {
    measurements: ClipMeasurements,
    outlines: [Vec<(f32, f32)>; 2],
    spectrogram: Spectrogram,
}

impl SoundVersion {
    pub(super) fn new(content: Arc<Content>, subject: ClipSource) -> Self {
        Self { content, subject, plot: None, plotting: None }
    }

    pub(super) fn file(&self) -> &SourceFile {
        self.subject.file(&self.content)
    }

    /// The same sound, with another text.
    pub(super) fn with(&self, file: SourceFile) -> Option<Self> {
        let mut sources = self.content.sources.clone();
        sources.lay(file).ok()?;
        Some(Self::new(Arc::new(Content::parse(sources).0), self.subject))
    }

    /// On a thread of its own, since a piece can take a second.
    pub(super) fn start_plot(&mut self, performance: ClipOptions) {
        let content = self.content.clone();
        let subject = self.subject;
        let plot = move || {
            let plot = Clip::render(&content, subject, &performance).map(|clip| PlotData {
                measurements: ClipMeasurements::of(&content, subject, &clip),
                outlines: [0, 1].map(|side| clip.outline(side, OUTLINE_COLUMNS)),
                spectrogram: clip.spectrogram(SPECTRUM.0, SPECTRUM.1),
            });
            plot.map_err(|error| error.to_string())
        };
        match thread::Builder::new().name("plot".to_owned()).spawn(plot) {
            Ok(thread) => self.plotting = Some(thread),
            Err(error) => self.plot = Some(Err(error.to_string())),
        }
    }

    pub(super) fn collect_plot(&mut self) {
        if let Some(thread) = self.plotting.take_if(|thread| thread.is_finished()) {
            self.plot = thread.join().ok();
        }
    }

    /// Its length in seconds and its peak, once it is plotted.
    pub(super) fn extent(&self) -> Option<(f32, f32)> {
        let ClipMeasurements { seconds, true_peak_db, .. } =
            self.plot.as_ref()?.as_ref().ok()?.measurements;
        Some((seconds, 10f32.powf(true_peak_db / 20.0)))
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
        measurements(ui, area.cut_top(LINE), &plot.measurements);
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
        for (hz, label) in PITCH_MARKS {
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
        let is_sound = matches!(self.subject, ClipSource::Sound(_));
        if let Some(age) = age.filter(|&age| age < seconds && is_sound) {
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
