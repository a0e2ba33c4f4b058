//! The sound thread. It owns the mixer and the device, so that the window waits for neither.

mod resampler;
mod speaker;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bankshot_content::Content;
use flume::{Receiver, RecvTimeoutError};

pub use speaker::{OpenError, Speaker};

use crate::cue::Cue;
use crate::graph;
use crate::mixer::Volumes;
use crate::music::{Band, MusicCue};

/// How often to look for a device while there is none.
const RETRY: Duration = Duration::from_secs(1);
/// How often to ready the next notes, and look at the device, while nothing is asked.
const WATCH: Duration = Duration::from_millis(40);

/// Each cue comes with the content that its sound's id belongs to.
pub(crate) enum Request {
    Play(Arc<Content>, Cue),
    Hold(Option<(Arc<Content>, Cue)>),
    Music(Option<MusicCue>),
}

/// Plays requests until their sender is dropped. The sounds that find no device are lost, and the
/// music starts when one appears.
pub(crate) fn serve(requests: &Receiver<Request>, volumes: &Volumes) {
    graph::warm_up();
    let (mut music, mut buffer) = (None, None);
    while !requests.is_disconnected() {
        let opened = match buffer.take() {
            Some(frames) => Speaker::with_buffer(frames, volumes, seed()),
            None => Speaker::open(volumes, seed()),
        };
        match opened {
            Ok(speaker) => {
                // Opening can take seconds, and a late sound misleads.
                requests.drain().for_each(|request| keep_only_music(request, &mut music));
                buffer = play_while_connected(speaker, requests, &mut music);
            }
            Err(error) => tracing::debug!("no sound: {error}"),
        }
        let retry_at = Instant::now() + RETRY;
        while buffer.is_none()
            && Instant::now() < retry_at
            && let Ok(request) = requests.recv_deadline(retry_at)
        {
            keep_only_music(request, &mut music);
        }
    }
}

fn keep_only_music(request: Request, music: &mut Option<MusicCue>) {
    if let Request::Music(wanted) = request {
        *music = wanted;
    }
}

/// Returns a longer buffer, if it stopped because the device needs one.
fn play_while_connected(
    mut speaker: Speaker,
    requests: &Receiver<Request>,
    music: &mut Option<MusicCue>,
) -> Option<u32> {
    let mut band = Band::default();
    while speaker.is_connected() {
        if let Some(frames) = speaker.longer_buffer() {
            tracing::debug!("the sound stutters, so its buffer grows to {frames} frames");
            return Some(frames);
        }
        let mixer = &mut speaker.mixer;
        match requests.recv_timeout(WATCH) {
            Ok(Request::Play(content, cue)) => _ = mixer.play(&content, cue),
            Ok(Request::Hold(Some((content, cue)))) => mixer.hold(&content, cue),
            Ok(Request::Hold(None)) => mixer.let_go(),
            Ok(Request::Music(wanted)) => *music = wanted,
            Err(RecvTimeoutError::Timeout) => mixer.tidy(),
            Err(RecvTimeoutError::Disconnected) => return None,
        }
        band.play(music.as_ref(), mixer);
    }
    tracing::debug!("the sound device has gone");
    None
}

/// Different on every call.
pub(crate) fn seed() -> u64 {
    RandomState::new().hash_one(())
}
