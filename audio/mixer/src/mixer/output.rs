//! The mixer's end on the audio thread. It takes commands, and hands finished voices back to be
//! freed. Nobody ever waits on either channel, so neither takes a lock.

use std::sync::{Arc, atomic::AtomicU64, atomic::Ordering, mpsc::Receiver, mpsc::SyncSender};

use bankshot_content::MixerGroup;
use fundsp::denormal::prevent_denormals;

use super::master::MasterBus;
use super::states::MixStates;
use super::voice::{GroupMix, Voice, VoiceId};
use super::volumes::Volumes;
use crate::cue::{LayerSet, StateLevel};
use crate::{BLOCK, SAMPLE_RATE_HZ, StereoFrame};

/// How long ducked music takes to come back, as a factor on its gain each second.
const UNDUCK_EACH_SECOND: f32 = 3.0;

pub(super) enum VoiceCommand {
    Start(Voice),
    /// With the factor on the music.
    SetGains(VoiceId, StereoFrame, f32),
    /// Fades a voice out over this many frames.
    Release(VoiceId, u64),
    /// Begins a loop's own release.
    LetGo(VoiceId),
    /// With the state's place in the mix file.
    SetState(usize, StateLevel),
    MuteLayers(LayerSet),
}

pub struct MixerOutput {
    commands: Receiver<VoiceCommand>,
    finished: SyncSender<Voice>,
    voices: Vec<Voice>,
    volumes: Volumes,
    /// A factor on the music.
    duck: f32,
    states: MixStates,
    muted_layers: LayerSet,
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
            states: MixStates::new(),
            muted_layers: LayerSet::default(),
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
        let now = self.clock.load(Ordering::Relaxed);
        let mut volumes = MixerGroup::ALL.map(|group| self.volumes.get(group));
        self.follow_ducking(now, volumes);
        volumes[MixerGroup::Music as usize] *= self.duck;
        self.states.advance();
        let groups = MixerGroup::ALL.map(|it| self.states.of_group(it, volumes[it as usize]));

        let [mut dry, mut interface, mut wet] = [[[0.0; BLOCK]; 2]; 3];
        for voice in &mut self.voices {
            let mut group = groups[voice.routing.group as usize];
            if voice.routing.layer.is_some_and(|layer| self.muted_layers.contains(layer)) {
                group = GroupMix { volume: 0.0, ..group };
            }
            let is_interface = voice.routing.group == MixerGroup::Interface;
            voice.mix(now, group, if is_interface { &mut interface } else { &mut dry }, &mut wet);
        }
        for voice in self.voices.extract_if(.., |voice| voice.is_over()) {
            // The channel has room for every voice that is out.
            _ = self.finished.try_send(voice);
        }
        self.master.reverberate(&mut dry, &wet);
        self.states.muffle(&mut dry);
        for (sample, added) in dry.as_flattened_mut().iter_mut().zip(interface.as_flattened()) {
            *sample += added;
        }
        self.block = self.master.finish(dry);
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
                VoiceCommand::SetGains(id, gains, duck) => {
                    if let Some(voice) = self.voices.iter_mut().find(|voice| voice.id == id) {
                        voice.routing.gains = gains;
                        voice.routing.duck = duck;
                    }
                }
                VoiceCommand::Release(id, frames) => {
                    if let Some(voice) = self.voices.iter_mut().find(|voice| voice.id == id) {
                        voice.release(frames);
                    }
                }
                VoiceCommand::LetGo(id) => {
                    if let Some(voice) = self.voices.iter_mut().find(|voice| voice.id == id) {
                        voice.let_go();
                    }
                }
                VoiceCommand::SetState(index, wanted) => self.states.set(index, wanted),
                VoiceCommand::MuteLayers(layers) => self.muted_layers = layers,
            }
        }
    }

    /// The music dips at once for the most demanding sound that can be heard, and rises slowly.
    fn follow_ducking(&mut self, now: u64, volumes: [f32; MixerGroup::ALL.len()]) {
        let rise = UNDUCK_EACH_SECOND.powf(BLOCK as f32 / SAMPLE_RATE_HZ as f32);
        let started = self.voices.iter().filter(|voice| voice.has_started(now));
        let routings = started.map(|voice| voice.routing);
        let audible = routings.filter(|routing| volumes[routing.group as usize] > 0.0);
        self.duck = audible.fold((self.duck * rise).min(1.0), |duck, it| duck.min(it.duck));
    }
}
