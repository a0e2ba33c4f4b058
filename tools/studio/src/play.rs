//! `sound play`.

use std::{sync::Arc, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use bankshot_audio::{
    SAMPLE_RATE_HZ, Speaker,
    clip::{ClipOptions, ClipSource},
    cue::Cue,
    mixer::Volumes,
    music::{MusicCue, Sequencer},
};
use bankshot_content::Content;

/// For the reverb to fade, and the device to play what it holds.
const TAIL_SECONDS: f32 = 1.0;

pub(crate) fn play(content: &Arc<Content>, subject: ClipSource, how: &ClipOptions) -> Result<()> {
    let speaker = Speaker::open(&Volumes::default(), how.seed);
    let mut speaker = speaker.context("cannot play sound")?;
    let mut sequencer = Sequencer::default();
    let mut length = subject.seconds(content);
    match subject {
        ClipSource::Sound(sound) => {
            speaker.mixer.play(content, Cue { variables: how.variables(), ..Cue::new(sound) });
        }
        ClipSource::Piece(_) => length = how.seconds.unwrap_or(length),
    }
    loop {
        let time = speaker.mixer.frames_mixed() as f32 / SAMPLE_RATE_HZ as f32;
        if time > length + TAIL_SECONDS {
            return Ok(());
        }
        ensure!(speaker.is_connected(), "the sound device has gone");
        if let ClipSource::Piece(piece) = subject {
            let cue = MusicCue { content: content.clone(), piece, mood: how.mood(time / length) };
            sequencer.play((time < length).then_some(&cue), &mut speaker.mixer);
        }
        thread::sleep(Duration::from_millis(40));
    }
}
