//! `bankshot sound`, as far as it needs no window or device.

use std::{fs::File, io::BufReader};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{run, write};

const TONE: &str = "length = 0.5\ngraph = 'sine_hz(1000).phase(0) * 0.1 * (1 + bounces)'";

#[test]
fn the_list_has_each_sound_and_piece_with_its_variables() {
    let home = tempdir().unwrap();
    write(home.path(), "pack/sounds/tone.toml", TONE);
    let listed = run(home.path(), "sound list --json --content pack").stdout;
    let rows: Vec<Value> = listed.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
    let row = |id: &str| rows.iter().find(|row| row["id"] == id).unwrap();
    let file = "pack/sounds/tone.toml";
    let tone = json!({"id": "tone", "group": "effects", "seconds": 0.5, "variables": ["bounces"], "file": file});
    assert_eq!(row("tone"), &tone);
    assert_eq!(row("ricochet")["variables"], json!(["seconds", "action", "clock"]));
}

#[test]
fn a_file_is_rendered_and_plotted_with_its_figures() {
    let home = tempdir().unwrap();
    write(home.path(), "tone.toml", TONE);
    let ran = run(home.path(), "sound render tone.toml --set bounces=1 -o out.wav --json");
    let figures: Value = serde_json::from_str(&ran.stdout).unwrap();
    for figure in ["true_peak_db", "loudness_lufs"] {
        assert!((figures[figure].as_f64().unwrap() + 14.0).abs() < 0.3, "{figures}");
    }
    let mut wav = hound::WavReader::open(home.path().join("out.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate, wav.duration()), (2, 48_000, 24_000));
    let peak = wav.samples::<i16>().map(Result::unwrap).max().unwrap();
    assert!(peak.abs_diff(i16::MAX / 5) < 20, "{peak}");

    assert_eq!(run(home.path(), "sound plot tone.toml").code, 0);
    let file = BufReader::new(File::open(home.path().join("tone.png")).unwrap());
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    let width = png.next_frame(&mut pixels).unwrap().line_size;
    // The spectrogram runs from 20 kHz at 244 down to 30 Hz at 570, which puts 1 kHz at 394.
    let brightest = (244..570).max_by_key(|y| pixels[y * width + 3 * 500 + 1]).unwrap();
    assert!(brightest.abs_diff(394) <= 2, "{brightest}");
}

#[test]
fn a_loop_is_written_once_through_with_its_tail_at_its_start() {
    let home = tempdir().unwrap();
    let layer = "graph = 'sine_hz(440) * ahd(0.01, 1, 0.1) * 0.1'\nnotes = '. . . x'\nrelease = 1";
    write(home.path(), "round.toml", format!("bpm = 120\nbars = 1\n[[layers]]\n{layer}"));
    assert_eq!(run(home.path(), "sound render round.toml --loop").code, 0);
    let mut wav = hound::WavReader::open(home.path().join("round.wav")).unwrap();
    assert_eq!(wav.duration(), 96_000);
    let peak = wav.samples::<i16>().take(400).map(Result::unwrap).max().unwrap();
    assert!(peak > i16::MAX / 12, "{peak}");
}

#[test]
fn a_wrong_call_or_a_broken_file_is_explained_and_writes_nothing() {
    let home = tempdir().unwrap();
    write(home.path(), "bad.toml", "length = 1\ngraph = 'noise() >> lowpass_hz(30000, 1)'");
    for (args, code, words) in [
        ("sound render bounse", 2, "did you mean `bounce`?"),
        ("sound render bounce --set bounces=11", 2, "runs from 0 to 10"),
        ("sound render bounce --set pace=1", 2, "the variables are bounces"),
        ("sound render bounce -o bad.toml", 2, "use .wav"),
        ("sound render bounce --loop", 2, "--loop is for music"),
        ("sound render ricochet --loop --seconds 5", 2, "cannot be used with"),
        ("sound plot bad.toml", 1, "bad.toml:2:32"),
        ("sound plot gone.toml", 1, "cannot read this"),
    ] {
        let ran = run(home.path(), args);
        assert!(ran.code == code && ran.stderr.contains(words), "{args}: {}", ran.stderr);
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
}
