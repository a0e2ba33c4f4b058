//! The system's default output, fed by a mixer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use super::resampler::Resampler;
use crate::StereoFrame;
use crate::mixer::{Mixer, Volumes};

/// About 11 ms. Left to choose, some systems buffer a large part of a second. Windows gets twice
/// that, since cpal reports no underruns there, so the buffer would never grow.
const BUFFER_FRAMES: u32 = if cfg!(windows) { 1024 } else { 512 };
/// About 85 ms: late, but better than stuttering.
const MAX_BUFFER_FRAMES: u32 = 4096;
/// A device that runs dry this often within [`STARVING_WITHIN`] needs a longer buffer. A few
/// times just after a start are usual.
const STARVING_UNDERRUNS: u32 = 6;
const STARVING_WITHIN: Duration = Duration::from_secs(5);
/// Some drivers report nothing when a device goes; they just stop asking for samples.
const STALL: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("the system has no output device")]
    NoDevice,
    #[error("the device takes only {0} samples")]
    Format(SampleFormat),
    #[error(transparent)]
    Driver(#[from] cpal::Error),
}

/// It plays until it is dropped.
pub struct Speaker {
    pub mixer: Mixer,
    _stream: cpal::Stream,
    failed: Arc<AtomicBool>,
    buffer_frames: u32,
    /// How often it has run dry, and since when.
    underruns: (Arc<AtomicU32>, Instant),
    /// The mixer's clock when it was last seen to move, and when that was.
    progress: (u64, Instant),
}

impl Speaker {
    pub fn open(volumes: &Volumes, seed: u64) -> Result<Self, OpenError> {
        Self::with_buffer(BUFFER_FRAMES, volumes, seed)
    }

    pub(super) fn with_buffer(
        frames: u32,
        volumes: &Volumes,
        seed: u64,
    ) -> Result<Self, OpenError> {
        quiet_alsa();
        let device = cpal::default_host().default_output_device().ok_or(OpenError::NoDevice)?;
        let usual = device.default_output_config()?;
        let start = match usual.sample_format() {
            SampleFormat::F32 => Self::start::<f32>,
            SampleFormat::F64 => Self::start::<f64>,
            SampleFormat::I16 => Self::start::<i16>,
            SampleFormat::I24 => Self::start::<cpal::I24>,
            SampleFormat::I32 => Self::start::<i32>,
            SampleFormat::U16 => Self::start::<u16>,
            other => return Err(OpenError::Format(other)),
        };
        let brisk = StreamConfig { buffer_size: BufferSize::Fixed(frames), ..usual.config() };
        start(&device, brisk, volumes, seed)
            .or_else(|_| start(&device, usual.config(), volumes, seed))
    }

    fn start<T: SizedSample + FromSample<f32>>(
        device: &Device,
        config: StreamConfig,
        volumes: &Volumes,
        seed: u64,
    ) -> Result<Self, OpenError> {
        let (mixer, mut output) = Mixer::new(volumes.clone(), seed);
        let mut resampler = Resampler::to(config.sample_rate);
        let channels = usize::from(config.channels).max(1);
        let fill = move |buffer: &mut [T], _: &_| {
            for slots in buffer.chunks_mut(channels) {
                write_frame(resampler.next_frame(|| output.next_frame()), slots);
            }
        };

        let failed = Arc::<AtomicBool>::default();
        let underruns = Arc::<AtomicU32>::default();
        let (failure, underrun) = (Arc::clone(&failed), Arc::clone(&underruns));
        // Other errors may pass: PulseAudio often gives a few just after a start. If one does not,
        // the stream stalls.
        let on_error = move |error: cpal::Error| match error.kind() {
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => {
                failure.store(true, Ordering::Relaxed);
            }
            ErrorKind::Xrun => _ = underrun.fetch_add(1, Ordering::Relaxed),
            _ => {}
        };

        let stream = device.build_output_stream(config, fill, on_error, Some(STALL))?;
        stream.play()?;
        let buffer_frames = match config.buffer_size {
            BufferSize::Fixed(frames) => frames,
            BufferSize::Default => MAX_BUFFER_FRAMES,
        };
        let underruns = (underruns, Instant::now());
        let progress = (0, Instant::now());
        Ok(Self { mixer, _stream: stream, failed, buffer_frames, underruns, progress })
    }

    /// The buffer to open it again with, if the machine is too busy to keep this one filled.
    pub(super) fn longer_buffer(&mut self) -> Option<u32> {
        let (count, since) = &mut self.underruns;
        let is_starving = count.load(Ordering::Relaxed) >= STARVING_UNDERRUNS;
        if since.elapsed() > STARVING_WITHIN {
            count.store(0, Ordering::Relaxed);
            *since = Instant::now();
        }
        let doubled = 2 * self.buffer_frames;
        (is_starving && doubled <= MAX_BUFFER_FRAMES).then_some(doubled)
    }

    pub fn is_connected(&mut self) -> bool {
        let frames = self.mixer.frames_mixed();
        if frames != self.progress.0 {
            self.progress = (frames, Instant::now());
        }
        !self.failed.load(Ordering::Relaxed) && self.progress.1.elapsed() < STALL
    }
}

fn write_frame<T: SizedSample + FromSample<f32>>([left, right]: StereoFrame, slots: &mut [T]) {
    match slots {
        [] => {}
        [only] => *only = T::from_sample((left + right) / 2.0),
        [first, second, surround @ ..] => {
            *first = T::from_sample(left);
            *second = T::from_sample(right);
            surround.fill(T::EQUILIBRIUM);
        }
    }
}

/// ALSA prints to standard error when it finds no device. This gives it a buffer to print to
/// instead, for this thread, and frees the one before.
fn quiet_alsa() {
    #[cfg(target_os = "linux")]
    if let Err(error) = alsa::Output::local_error_handler() {
        tracing::debug!("cannot quiet ALSA: {error}");
    }
}
