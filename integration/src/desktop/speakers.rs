//! A private sound device, and a recording of all that is played on it.

use std::{
    io::{BufReader, Read},
    path::PathBuf,
    process::{Command, Stdio},
    sync::{Arc, Mutex},
    thread,
};

use super::{Daemon, Desktop, poll};

const SAMPLE_RATE_HZ: usize = 16_000;
/// Loudness is judged in blocks of this length.
const BLOCKS_PER_SECOND: usize = 50;
/// About −46 dB. The device adds no noise of its own.
const LEAST_AUDIBLE: u16 = 160;
/// Sounds with a shorter gap between them count as one.
const QUIET_BLOCKS: usize = BLOCKS_PER_SECOND;

/// A PulseAudio server with a null sink, which keeps time as ALSA's own null device does not.
pub struct Speakers {
    alsa_config: PathBuf,
    /// Whether each block so far was audible.
    blocks: Arc<Mutex<Vec<bool>>>,
    _recorder: Daemon,
    _server: Daemon,
}

impl Speakers {
    pub fn start(desktop: &Desktop) -> Self {
        let socket = desktop.path("pulse.socket");
        let address = format!("unix:{}", socket.display());
        let private = |program: &str| {
            let mut command = Command::new(program);
            command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default());
            command.env("HOME", desktop.path("")).env("XDG_RUNTIME_DIR", desktop.path(""));
            command
        };
        let door =
            format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
        let server = Daemon::spawn(
            private("pulseaudio")
                .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"])
                .args(["--disable-shm", "-L", "module-null-sink sink_name=speakers", "-L", &door]),
        );
        poll(|| socket.exists().then_some(())).expect("PulseAudio starts");

        let mut recorder = Daemon::spawn(
            private("parec")
                .args(["--server", &address, "--device=speakers.monitor", "--latency-msec=20"])
                .args(["--format=s16le", "--channels=1", &format!("--rate={SAMPLE_RATE_HZ}")])
                .stdout(Stdio::piped()),
        );
        let (samples, blocks) = (recorder.0.stdout.take().unwrap(), Arc::default());
        let shared = Arc::clone(&blocks);
        thread::spawn(move || listen(BufReader::new(samples), &shared));

        desktop.write("pulse.conf", &format!("pcm.!default {{ type pulse server \"{address}\" }}"));
        Self {
            alsa_config: desktop.path("pulse.conf"),
            blocks,
            _recorder: recorder,
            _server: server,
        }
    }

    /// Makes these the game's only sound device.
    pub fn plug_into(&self, game: &mut Command) {
        game.env("ALSA_CONFIG_PATH", &self.alsa_config);
    }

    /// How many times a sound has broken a silence.
    pub fn onsets(&self) -> usize {
        let blocks = self.blocks.lock().unwrap();
        let follows_silence =
            |index: usize| !blocks[index.saturating_sub(QUIET_BLOCKS)..index].contains(&true);
        (0..blocks.len()).filter(|&index| blocks[index] && follows_silence(index)).count()
    }

    /// Waits until a whole second of silence has been recorded, all of it after this call.
    #[track_caller]
    pub fn wait_for_silence(&self) {
        let start = self.blocks.lock().unwrap().len();
        let is_silent = || {
            let blocks = self.blocks.lock().unwrap();
            blocks[start..].iter().rev().take_while(|&&is_audible| !is_audible).count()
                > QUIET_BLOCKS
        };
        poll(|| is_silent().then_some(())).expect("the speakers fall silent");
    }
}

fn listen(mut samples: impl Read, blocks: &Mutex<Vec<bool>>) {
    let mut block = [[0; 2]; SAMPLE_RATE_HZ / BLOCKS_PER_SECOND];
    while samples.read_exact(block.as_flattened_mut()).is_ok() {
        let is_audible =
            |&sample: &[u8; 2]| i16::from_le_bytes(sample).unsigned_abs() >= LEAST_AUDIBLE;
        blocks.lock().unwrap().push(block.iter().any(is_audible));
    }
}
