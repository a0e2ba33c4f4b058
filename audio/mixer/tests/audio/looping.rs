//! A piece rendered as a seamless loop.

use bankshot_audio::Clip;
use bankshot_audio::clip::{ClipError, ClipOptions};
use bankshot_content::ContentKind;

use crate::{content_of, peak};

/// Its last note rings on, and reverberates, for longer than a bar lasts. 131 bpm makes a bar no
/// whole number of frames.
fn looped(bars: u16, bpm: u8) -> Result<Clip, ClipError> {
    let file = format!(
        "bpm = {bpm}\nbars = {bars}\n[[layers]]\nrelease = 2\nreverb = 0.5\nnotes = 'a3 . . e3'
        graph = 'sine_hz(midi_hz(note)).phase(0) * ahd(0.05, 1, 1.4) * 0.04'"
    );
    let content = content_of(ContentKind::Music, &[("test", &file)]);
    Clip::render_loop(&content.music[content.music.find("test").unwrap()], &ClipOptions::default())
}

#[test]
fn it_is_exactly_once_through_with_no_step_or_dip_at_the_seam() {
    let Clip(frames) = looped(1, 131).unwrap();
    assert_eq!(frames.len(), 87_939);
    let seam = [&frames[frames.len() - 500..], &frames[..500]].concat();
    let largest_step = |frames: &[[f32; 2]]| {
        frames.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
    };
    assert!(largest_step(&seam[499..=500]) <= largest_step(&seam[..500]) * 1.1);
    assert!(peak(&seam[..500]) > 0.04 && peak(&seam[500..]) > 0.04);
}

#[test]
fn played_twice_it_is_the_piece_played_on() {
    let [Clip(one), Clip(two)] = [1, 2].map(|bars| looped(bars, 120).unwrap());
    let differences: Vec<_> =
        (one.iter().cycle().zip(&two)).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]).collect();
    assert_eq!(differences.len(), 2 * one.len());
    assert!(peak(&differences) < 0.001, "{}", peak(&differences));
}

#[test]
fn one_too_long_to_render_is_refused_rather_than_cut() {
    assert!(matches!(looped(256, 40), Err(ClipError::TooLongToLoop { seconds: 1536.0 })));
}
