//! Sound in a browser: the mixer runs between frames, and keeps the page's speaker supplied.
//!
//! cpal's Web Audio host keeps two buffers of one size, and after a long frame plays the late ones
//! over each other. `app/web/site/speaker.js` starts afresh instead, and asks for more in advance.

use std::time::Duration;

use flume::Receiver;
use wasm_bindgen::prelude::wasm_bindgen;

use super::AudioRequest;
use crate::SAMPLE_RATE_HZ;
use crate::mixer::{Mixer, Volumes};
use crate::music::Sequencer;

const TOP_UP: Duration = Duration::from_millis(8);

#[wasm_bindgen(raw_module = "./speaker.js")]
extern "C" {
    #[wasm_bindgen(js_name = openSpeaker)]
    fn open_speaker(sample_rate_hz: u32);
    /// `None` until the player has touched the page, and while it is hidden.
    #[wasm_bindgen(js_name = framesWanted)]
    fn frames_wanted() -> Option<u32>;
    fn queue(left: &[f32], right: &[f32]);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

pub(crate) fn start(requests: Receiver<AudioRequest>, volumes: Volumes) {
    open_speaker(SAMPLE_RATE_HZ);
    n0_future::task::spawn(async move {
        crate::graph::warm_up();
        let (mut mixer, mut output) = Mixer::new(volumes, seed());
        let mut sequencer = Sequencer::default();
        let mut music = None;
        while !requests.is_disconnected() {
            n0_future::time::sleep(TOP_UP).await;
            let Some(frames) = frames_wanted() else {
                for request in requests.drain() {
                    request.keep_only_music(&mut music);
                }
                continue;
            };
            for request in requests.drain() {
                request.apply(&mut mixer, &mut music);
            }
            mixer.collect_finished();
            sequencer.play(music.as_ref(), &mut mixer);
            if frames > 0 {
                let (left, right): (Vec<_>, Vec<_>) =
                    (0..frames).map(|_| <(f32, f32)>::from(output.next_frame())).unzip();
                queue(&left, &right);
            }
        }
    });
}

pub(crate) fn seed() -> u64 {
    random().to_bits()
}
