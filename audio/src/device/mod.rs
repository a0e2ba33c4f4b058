//! The sound thread. It owns the mixer and the device, so that the window waits for neither.

mod resampler;
mod speaker;

use std::sync::Arc;
use std::time::{Duration, Instant};

use bankshot_content::Content;
use flume::{Receiver, RecvTimeoutError};

use crate::cue::Cue;
use crate::graph;
use crate::mixer::Volumes;
use speaker::Speaker;

/// How often to look for a device while there is none.
const RETRY: Duration = Duration::from_secs(1);
/// How often to look at the device while nothing is played.
const WATCH: Duration = Duration::from_millis(250);

/// A cue, with the content that its sound's id belongs to.
pub(crate) type Request = (Arc<Content>, Cue);

/// Plays requests until their sender is dropped. Those that find no device are lost.
pub(crate) fn serve(requests: &Receiver<Request>, volumes: &Volumes) {
    graph::warm_up();
    while !requests.is_disconnected() {
        match Speaker::open(volumes) {
            Ok(speaker) => play_while_connected(speaker, requests),
            Err(error) => tracing::debug!("no sound: {error}"),
        }
        let retry_at = Instant::now() + RETRY;
        while Instant::now() < retry_at && requests.recv_deadline(retry_at).is_ok() {}
    }
}

fn play_while_connected(mut speaker: Speaker, requests: &Receiver<Request>) {
    // Opening can take seconds, and a late sound misleads.
    requests.drain();
    while speaker.is_connected() {
        match requests.recv_timeout(WATCH) {
            Ok((content, cue)) => _ = speaker.mixer.play(&content, cue),
            Err(RecvTimeoutError::Timeout) => speaker.mixer.tidy(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
    tracing::debug!("the sound device has gone");
}
