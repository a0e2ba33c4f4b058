//! Graphics and pads.

use std::{
    env, fs,
    io::{ErrorKind, Read},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use bankshot_input::Gamepads;
use bankshot_language::tr;
use bankshot_rules::clean_text;
use bankshot_window::GraphicsDriver;
use web_time::Instant;

use crate::{
    CheckStatus::{self, Problem, Unused, Warning},
    CheckTopic::{Graphics, Pads},
    Finding,
    finding::TIMEOUT,
};

pub(crate) const MAX_CAUSE_CHARS: usize = 200;
const MAX_ANSWER_BYTES: u64 = 4096;
const POLL: Duration = Duration::from_millis(20);
/// Windows and macOS tell of pads only a moment after they are asked.
const PADS_ARRIVE_WITHIN: Duration = Duration::from_millis(500);

/// `outcome` is that of opening a window and building the shaders.
pub fn graphics(outcome: Result<&GraphicsDriver, &str>) -> Finding {
    let lacks_display = cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none();
    let advice =
        if lacks_display { tr!("doctor-use-desktop") } else { tr!("doctor-update-driver") };
    let finding = match outcome {
        Ok(driver) if driver.is_software() => {
            Graphics.found(Warning, tr!("doctor-software")).advise(tr!("doctor-update-driver"))
        }
        Ok(_) => Graphics.found(CheckStatus::Ok, tr!("doctor-card")),
        Err(_) => Graphics.found(Problem, tr!("doctor-no-graphics")).advise(advice),
    };
    let detail = match outcome {
        Ok(GraphicsDriver { version, renderer }) => &format!("{renderer}, OpenGL {version}"),
        Err(cause) => cause.lines().next().unwrap_or_default(),
    };
    finding.detail([clean_text(detail, MAX_CAUSE_CHARS)])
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

/// `is_any_forbidden` tells of a pad that is plugged in, but that this account may not read.
pub fn pads(connected: usize, is_any_forbidden: bool) -> Finding {
    match connected {
        _ if is_any_forbidden => {
            Pads.found(Warning, tr!("doctor-forbidden-pad")).advise(tr!("doctor-udev"))
        }
        0 => Pads.found(Unused, tr!("doctor-no-pad")).advise(tr!("doctor-plug-pad")),
        _ => Pads.found(CheckStatus::Ok, tr!("doctor-pad-count", count = connected)),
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

pub(crate) fn wait_until(timeout: Duration, mut is_so: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !is_so() {
        if began.elapsed() > timeout {
            return false;
        }
        thread::sleep(POLL);
    }
    true
}
