//! A private sound device, and a recording of all that is played on it.

use std::{
    io::{BufReader, Read},
    path::PathBuf,
    process::{Command, Stdio},
    sync::{Arc, Mutex},
    thread,
};

use super::{AudioRecording, BackgroundProcess, VirtualDesktop, poll, recording::SAMPLE_RATE_HZ};

/// A PulseAudio server with a null sink, which keeps time as ALSA's own null device does not.
pub struct VirtualSpeakers {
    alsa_config: PathBuf,
    address: String,
    frames: Arc<Mutex<Vec<[i16; 2]>>>,
    _recorder: BackgroundProcess,
    _server: BackgroundProcess,
}

impl VirtualSpeakers {
    pub fn start(desktop: &VirtualDesktop) -> Self {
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
        let sink = format!("module-null-sink sink_name=speakers rate={SAMPLE_RATE_HZ} norewinds=1");
        let server = BackgroundProcess::spawn(
            private("pulseaudio")
                .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"])
                .args(["--disable-shm", "-L", &sink, "-L", &door]),
        );
        poll(|| socket.exists().then_some(())).expect("PulseAudio starts");

        let mut recorder = BackgroundProcess::spawn(
            private("parec")
                .args(["--server", &address, "--device=speakers.monitor", "--latency-msec=20"])
                .args(["--format=s16le", "--channels=2", &format!("--rate={SAMPLE_RATE_HZ}")])
                .stdout(Stdio::piped()),
        );
        let samples = recorder.0.stdout.take().unwrap();
        let frames = Arc::default();
        let shared = Arc::clone(&frames);
        thread::spawn(move || listen(BufReader::new(samples), &shared));

        desktop.write("pulse.conf", &format!("pcm.!default {{ type pulse server \"{address}\" }}"));
        Self {
            alsa_config: desktop.path("pulse.conf"),
            address,
            frames,
            _recorder: recorder,
            _server: server,
        }
    }

    /// Makes these the game's only sound device.
    pub fn plug_into(&self, game: &mut Command) {
        game.env("ALSA_CONFIG_PATH", &self.alsa_config).env("PULSE_SERVER", &self.address);
    }

    /// How many frames have been recorded.
    pub fn now(&self) -> usize {
        self.frames.lock().unwrap().len()
    }

    /// What has been recorded from the frame `start` on.
    pub fn since(&self, start: usize) -> AudioRecording {
        AudioRecording(self.frames.lock().unwrap()[start..].to_vec())
    }

    /// Waits until `find` finds something in what is recorded from the frame `start` on.
    #[track_caller]
    pub fn until<T>(
        &self,
        what: &str,
        start: usize,
        find: impl Fn(&AudioRecording) -> Option<T>,
    ) -> T {
        let found = poll(|| find(&self.since(start)));
        found.unwrap_or_else(|| panic!("never heard {what}"))
    }

    /// Waits until a whole second of silence has been recorded, all of it after this call.
    #[track_caller]
    pub fn wait_for_silence(&self) {
        self.until("silence", self.now(), |heard| heard.ends_in_silence().then_some(()));
    }
}

fn listen(mut samples: impl Read, frames: &Mutex<Vec<[i16; 2]>>) {
    let mut block = [[[0; 2]; 2]; SAMPLE_RATE_HZ / 100];
    while samples.read_exact(block.as_flattened_mut().as_flattened_mut()).is_ok() {
        frames.lock().unwrap().extend(block.map(|frame| frame.map(i16::from_le_bytes)));
    }
}
