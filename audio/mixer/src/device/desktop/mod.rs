//! The sound thread. It owns the mixer and the device, so that the window waits for neither.

mod resampler;
mod speaker;

use std::hash::{BuildHasher, RandomState};
use std::thread;
use std::time::{Duration, Instant};

use flume::{Receiver, RecvTimeoutError};

pub use speaker::{OpenError, Speaker};

use super::AudioRequest;
use crate::graph;
use crate::mixer::Volumes;
use crate::music::{MusicCue, Sequencer};

/// How often to look for a device while there is none.
const RETRY: Duration = Duration::from_secs(1);
/// How often to ready the next notes, and look at the device, while nothing is asked.
const POLL_INTERVAL: Duration = Duration::from_millis(40);

pub(crate) fn start(requests: Receiver<AudioRequest>, volumes: Volumes) {
    let serve = move || serve(&requests, &volumes);
    if let Err(error) = thread::Builder::new().name("sound".into()).spawn(serve) {
        tracing::warn!("playing without sound: cannot start its thread: {error}");
    }
}

/// Plays requests until their sender is dropped. The sounds that find no device are lost, and the
/// music starts when one appears.
fn serve(requests: &Receiver<AudioRequest>, volumes: &Volumes) {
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
                for request in requests.drain() {
                    request.keep_only_music(&mut music);
                }
                buffer = play_while_connected(speaker, requests, &mut music);
            }
            Err(error) => tracing::debug!("no sound: {error}"),
        }
        let retry_at = Instant::now() + RETRY;
        while buffer.is_none()
            && Instant::now() < retry_at
            && let Ok(request) = requests.recv_deadline(retry_at)
        {
            request.keep_only_music(&mut music);
        }
    }
}

/// Returns a longer buffer, if it stopped because the device needs one.
fn play_while_connected(
    mut speaker: Speaker,
    requests: &Receiver<AudioRequest>,
    music: &mut Option<MusicCue>,
) -> Option<u32> {
    let mut sequencer = Sequencer::default();
    while speaker.is_connected() {
        if let Some(frames) = speaker.longer_buffer() {
            tracing::debug!("the sound stutters, so its buffer grows to {frames} frames");
            return Some(frames);
        }
        let mixer = &mut speaker.mixer;
        match requests.recv_timeout(POLL_INTERVAL) {
            Ok(request) => request.apply(mixer, music),
            Err(RecvTimeoutError::Timeout) => mixer.collect_finished(),
            Err(RecvTimeoutError::Disconnected) => return None,
        }
        sequencer.play(music.as_ref(), mixer);
    }
    tracing::debug!("the sound device has gone");
    None
}

/// Different on every call.
pub(crate) fn seed() -> u64 {
    RandomState::new().hash_one(())
}
