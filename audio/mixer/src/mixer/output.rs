//! The mixer's end on the audio thread. It takes commands, and hands finished voices back to be
//! freed. Nobody ever waits on either channel, so neither takes a lock.

use std::sync::{Arc, atomic::AtomicU64, atomic::Ordering, mpsc::Receiver, mpsc::SyncSender};

use bankshot_content::MixerGroup;
use fundsp::denormal::prevent_denormals;

use super::master::MasterBus;
use super::voice::{Voice, VoiceId};
use super::volumes::Volumes;
use crate::{BLOCK, SAMPLE_RATE_HZ, StereoFrame};

/// How long ducked music takes to come back, as a factor on its gain each second.
const UNDUCK_EACH_SECOND: f32 = 3.0;

pub(super) enum VoiceCommand {
    Start(Voice),
    SetGains(VoiceId, StereoFrame),
    /// Fades a voice out over this many frames.
    Release(VoiceId, u64),
}

pub struct MixerOutput {
    commands: Receiver<VoiceCommand>,
    finished: SyncSender<Voice>,
    voices: Vec<Voice>,
    volumes: Volumes,
    /// A factor on the music.
    duck: f32,
    master: MasterBus,
    clock: Arc<AtomicU64>,
    block: [StereoFrame; BLOCK],
    position: usize,
}

impl MixerOutput {
    pub(super) fn new(
        commands: Receiver<VoiceCommand>,
        finished: SyncSender<Voice>,
        max_voices: usize,
        volumes: Volumes,
        clock: Arc<AtomicU64>,
    ) -> Self {
        Self {
            commands,
            finished,
            voices: Vec::with_capacity(max_voices),
            volumes,
            duck: 1.0,
            master: MasterBus::new(),
            clock,
            block: [[0.0; 2]; BLOCK],
            position: BLOCK,
        }
    }

    /// The next frame, at [`SAMPLE_RATE_HZ`]. As with [`Synth::render`](crate::Synth::render), the
    /// calling thread must not run the rules.
    #[inline]
    pub fn next_frame(&mut self) -> StereoFrame {
        if self.position == BLOCK {
            self.mix_block();
        }
        self.position += 1;
        self.block[self.position - 1]
    }

    fn mix_block(&mut self) {
        // In silence every filter decays into denormal floats, which are slow.
        prevent_denormals();
        self.apply_commands();
        let mut volumes = MixerGroup::ALL.map(|group| self.volumes.get(group));
        self.follow_ducking(volumes);
        volumes[MixerGroup::Music as usize] *= self.duck;

        let now = self.clock.load(Ordering::Relaxed);
        let (mut dry, mut wet) = ([[0.0; BLOCK]; 2], [[0.0; BLOCK]; 2]);
        for voice in &mut self.voices {
            voice.mix(now, volumes[voice.routing.group as usize], &mut dry, &mut wet);
        }
        for voice in self.voices.extract_if(.., |voice| voice.is_over()) {
            // The channel has room for every voice that is out.
            _ = self.finished.try_send(voice);
        }
        self.block = self.master.finish(dry, &wet);
        self.position = 0;
        self.clock.store(now + BLOCK as u64, Ordering::Relaxed);
    }

    fn apply_commands(&mut self) {
        for command in self.commands.try_iter() {
            match command {
                VoiceCommand::Start(voice) => {
                    debug_assert!(self.voices.len() < self.voices.capacity(), "it would allocate");
                    self.voices.push(voice);
                }
                VoiceCommand::SetGains(id, gains) => {
                    if let Some(voice) = self.voices.iter_mut().find(|voice| voice.id == id) {
                        voice.routing.gains = gains;
                    }
                }
                VoiceCommand::Release(id, frames) => {
                    if let Some(voice) = self.voices.iter_mut().find(|voice| voice.id == id) {
                        voice.release(frames);
                    }
                }
            }
        }
    }

    /// The music dips at once for the most demanding sound that can be heard, and rises slowly.
    fn follow_ducking(&mut self, volumes: [f32; MixerGroup::ALL.len()]) {
        let rise = UNDUCK_EACH_SECOND.powf(BLOCK as f32 / SAMPLE_RATE_HZ as f32);
        let routings = self.voices.iter().map(|voice| voice.routing);
        let audible = routings.filter(|routing| volumes[routing.group as usize] > 0.0);
        self.duck = audible.fold((self.duck * rise).min(1.0), |duck, it| duck.min(it.duck));
    }
}
