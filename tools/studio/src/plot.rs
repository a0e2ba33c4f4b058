//! A clip's waveform over its spectrogram, as a PNG file.

use std::ops::Range;

use bankshot_audio::{Clip, clip::Spectrogram};

use super::{
    ClipMeasurements,
    image::{Bitmap, LETTER, Rgb},
};

/// The pitches that a spectrogram's side is marked at.
pub const PITCH_MARKS: [(f32, &str); 6] = [
    (50.0, "50"),
    (150.0, "150"),
    (440.0, "440"),
    (1000.0, "1k"),
    (3000.0, "3k"),
    (10_000.0, "10k"),
];

const SIZE: (usize, usize) = (960, 600);
const ACROSS: Range<usize> = 56..940;
const WAVEFORM: Range<usize> = 40..230;
const SPECTROGRAM: Range<usize> = 244..570;

const PAPER: Rgb = [0x0b, 0x0f, 0x1f];
const WELL: Rgb = [0x05, 0x07, 0x0f];
const INK: Rgb = [0xee, 0xf3, 0xff];
const MUTED: Rgb = [0x8f, 0x9b, 0xc2];
/// The left side's, and the right's.
const WAVES: [Rgb; 2] = [[0xff, 0x66, 0xc4], [0x5f, 0xf5, 0xe6]];

/// Round times from 0 up to `seconds`, at most ten, each with its label.
pub fn time_marks(seconds: f32) -> impl Iterator<Item = (f32, String)> {
    let mut steps =
        (-3..4).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f32.powi(power)));
    let step = steps.find(|step| step * 10.0 >= seconds).unwrap_or(seconds);
    let times = (0..10u8).map(move |mark| (f32::from(mark) * step * 1000.0).round() / 1000.0);
    times.filter(move |&time| time < seconds).map(|time| (time, format!("{time} s")))
}

pub fn plot(clip: &Clip, measurements: &ClipMeasurements) -> Result<Vec<u8>, png::EncodingError> {
    let mut image = Bitmap::new(SIZE.0, SIZE.1, PAPER);
    image.text(&measurements.to_string(), ACROSS.start, 12, INK);
    waveform(&mut image, clip, measurements.true_peak_db);
    spectrogram(&mut image, clip);
    for (time, label) in time_marks(clip.seconds()) {
        let x = ACROSS.start + (time / clip.seconds() * ACROSS.len() as f32) as usize;
        image.fill(x..x + 1, WAVEFORM.start..SPECTROGRAM.end + 5, MUTED, 0.2);
        image.text(&label, x, SPECTROGRAM.end + 8, MUTED);
    }
    image.png()
}

/// Its scale is the next power of two above the peak, so that a quiet sound shows its shape.
fn waveform(image: &mut Bitmap, clip: &Clip, peak_db: f32) {
    let scale = 10f32.powf(peak_db / 20.0).log2().ceil().max(-6.0).exp2();
    let y_of = |sample: f32| {
        let down = (0.5 - sample / scale / 2.0).clamp(0.0, 1.0);
        WAVEFORM.start + (down * (WAVEFORM.len() - 1) as f32).round() as usize
    };
    image.fill(ACROSS, WAVEFORM, WELL, 1.0);
    for level in [scale, 0.0, -scale] {
        mark_level(image, &format!("{level:.2}"), y_of(level));
    }
    for (side, color) in WAVES.into_iter().enumerate() {
        for ((low, high), x) in clip.outline(side, ACROSS.len()).into_iter().zip(ACROSS) {
            image.fill(x..x + 1, y_of(high)..y_of(low) + 1, color, 0.85);
        }
    }
}

fn spectrogram(image: &mut Bitmap, clip: &Clip) {
    let columns = clip.spectrogram(ACROSS.len(), SPECTROGRAM.len()).columns;
    for (column, x) in columns.into_iter().zip(ACROSS) {
        for (level, y) in column.into_iter().zip(SPECTROGRAM.rev()) {
            image.blend(x, y, Spectrogram::color(level), 1.0);
        }
    }
    for (hz, label) in PITCH_MARKS {
        let up = Spectrogram::height_of(hz) * SPECTROGRAM.len() as f32;
        mark_level(image, label, SPECTROGRAM.end - up as usize);
    }
    image.text("Hz", ACROSS.start - 3 * LETTER.0, SPECTROGRAM.start, MUTED);
}

fn mark_level(image: &mut Bitmap, label: &str, y: usize) {
    image.fill(ACROSS.start - 4..ACROSS.end, y..y + 1, MUTED, 0.2);
    let left = ACROSS.start.saturating_sub((label.len() + 1) * LETTER.0);
    image.text(label, left, y - LETTER.1 / 2, MUTED);
}
