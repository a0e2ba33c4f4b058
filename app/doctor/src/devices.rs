//! Graphics, the sound device and pads.

use std::{
    env, fs,
    io::{ErrorKind, Read},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use bankshot_audio::{OpenError, Speaker, mixer::Volumes};
use bankshot_input::Gamepads;
use bankshot_preferences::PreferencesFile;
use bankshot_rules::clean_text;
use bankshot_storage::UserFolders;
use bankshot_window::GraphicsDriver;
use web_time::Instant;

use crate::{CheckStatus, CheckTopic, Finding, TIMEOUT};

const MAX_CAUSE_CHARS: usize = 200;
const MAX_ANSWER_BYTES: u64 = 4096;
const POLL: Duration = Duration::from_millis(20);
/// A sound device that has asked for nothing by then never will.
const SOUND_TIMEOUT: Duration = Duration::from_secs(3);
/// Windows and macOS tell of pads only a moment after they are asked.
const PADS_ARRIVE_WITHIN: Duration = Duration::from_millis(500);
const DRIVER_ADVICE: &str = "Install or update your graphics card's driver. In a virtual machine or a \
    remote desktop, switch 3D acceleration on.";

/// `outcome` is that of opening a window and building the shaders.
pub fn graphics(outcome: Result<&GraphicsDriver, &str>) -> Finding {
    let new = |state, found: &str| Finding::new(CheckTopic::Graphics, state, found);
    let driver @ GraphicsDriver { version, renderer } = match outcome {
        Ok(driver) => driver,
        Err(cause) => {
            let advice = match cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none() {
                true => {
                    "Start the game from a desktop, with XWayland if that is Wayland. A dedicated \
                    host needs no graphics."
                }
                false => DRIVER_ADVICE,
            };
            let details =
                vec![clean_text(cause.lines().next().unwrap_or_default(), MAX_CAUSE_CHARS)];
            return Finding {
                details,
                ..new(CheckStatus::Problem, "The game cannot draw here.").advise(advice)
            };
        }
    };
    let details = vec![clean_text(&format!("{renderer}, OpenGL {version}"), MAX_CAUSE_CHARS)];
    let finding = match driver.is_software() {
        true => new(
            CheckStatus::Warning,
            "No graphics card is in use, so drawing is slow. Low quality helps.",
        )
        .advise(DRIVER_ADVICE),
        false => new(CheckStatus::Ok, "The graphics card draws."),
    };
    Finding { details, ..finding }
}

/// Has another process open a window, since a bad driver can crash or hang whoever asks it.
pub fn check_graphics() -> Finding {
    let ask = || {
        let mut command = Command::new(env::current_exe().ok()?);
        command.args(["doctor", "--probe-graphics"]).stdin(Stdio::null()).stderr(Stdio::null());
        let mut child = command.stdout(Stdio::piped()).spawn().ok()?;
        if !wait_until(TIMEOUT * 2 / 3, || !matches!(child.try_wait(), Ok(None))) {
            child.kill().and_then(|()| child.wait()).ok();
        }
        let mut answer = String::new();
        child.stdout.take()?.take(MAX_ANSWER_BYTES).read_to_string(&mut answer).ok()?;
        // A driver may print lines of its own.
        answer.lines().find_map(|line| serde_json::from_str(line).ok())
    };
    ask().unwrap_or_else(|| graphics(Err("The graphics driver crashed or hung.")))
}

/// It plays silence for a moment.
pub(super) fn check_sound(folders: Option<&UserFolders>) -> Finding {
    let is_playing = Speaker::open(&Volumes::default(), 0)
        .map(|speaker| wait_until(SOUND_TIMEOUT, || speaker.mixer.frames_mixed() > 0));
    let saved = folders.map(|folders| PreferencesFile::in_folder(&folders.settings).load().0);
    sound(is_playing, saved.is_some_and(|saved| saved.volume.master.0 == 0))
}

pub(super) fn sound(is_playing: Result<bool, OpenError>, is_muted: bool) -> Finding {
    let new = |state, found: &str| Finding::new(CheckTopic::Sound, state, found);
    let advice = match cfg!(target_os = "linux") {
        true => {
            "Choose an output in the system's sound settings. With PipeWire or PulseAudio, install \
            pipewire-alsa or libasound2-plugins."
        }
        false => "Plug in speakers or headphones, and choose them in the system's sound settings.",
    };
    match is_playing {
        Ok(true) if is_muted => {
            new(CheckStatus::Warning, "It works, but the game's volume is off.")
                .advise("Turn it up under Settings, Sound.")
        }
        Ok(true) => new(CheckStatus::Ok, "The system's default output plays."),
        Ok(false) => new(CheckStatus::Warning, "It opens, but takes no sound.").advise(
            "Close other programs that use it, or choose another in the system's sound settings.",
        ),
        Err(error) => Finding {
            details: vec![clean_text(&error.to_string(), MAX_CAUSE_CHARS)],
            ..new(CheckStatus::Warning, "None can be opened, so the game is silent.").advise(advice)
        },
    }
}

/// `is_any_forbidden` tells of a pad that is plugged in, but that this account may not read.
pub fn pads(connected: usize, is_any_forbidden: bool) -> Finding {
    let new = |state, found: &str| Finding::new(CheckTopic::Pads, state, found);
    match connected {
        _ if is_any_forbidden => {
            new(CheckStatus::Warning, "One is plugged in, but you may not read it.").advise(
                "Install your system's udev rules for game devices, or join the group `input`.",
            )
        }
        0 => new(CheckStatus::Unused, "None is connected.")
            .advise("To use one, plug it in or pair it, and press a button on it."),
        _ => new(CheckStatus::Ok, &format!("Pads connected: {connected}.")),
    }
}

/// For a process with no window, which would otherwise know.
pub fn count_pads() -> usize {
    let Some(mut gamepads) = Gamepads::open() else { return 0 };
    thread::sleep(PADS_ARRIVE_WITHIN);
    gamepads.events().for_each(drop);
    gamepads.already_connected().count()
}

/// Linux lists a joystick whether or not we may open it. Elsewhere there is no such list.
pub fn is_any_pad_forbidden() -> bool {
    let list = |folder: &Path, prefix: &'static str| {
        let names = fs::read_dir(folder).into_iter().flatten().flatten();
        names.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
    };
    let joysticks = list("/sys/class/input".as_ref(), "js");
    joysticks.flat_map(|joystick| list(&joystick.path().join("device"), "event")).any(|device| {
        let opened = fs::File::open(Path::new("/dev/input").join(device.file_name()));
        opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
    })
}

fn wait_until(timeout: Duration, mut is_so: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !is_so() {
        if began.elapsed() > timeout {
            return false;
        }
        thread::sleep(POLL);
    }
    true
}
