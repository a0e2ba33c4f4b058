//! The sound device.

use std::time::Duration;

use bankshot_audio::{OpenError, Speaker, mixer::Volumes};
use bankshot_language::tr;
use bankshot_preferences::PreferencesFile;
use bankshot_rules::clean_text;
use bankshot_storage::UserFolders;

use crate::{
    CheckStatus::{self, Warning},
    CheckTopic::Sound,
    Finding,
    devices::{MAX_CAUSE_CHARS, wait_until},
};

/// A sound device that has asked for nothing by then never will.
const SOUND_TIMEOUT: Duration = Duration::from_secs(3);

/// It plays silence for a moment.
pub(super) fn check(folders: Option<&UserFolders>) -> Finding {
    let is_playing = Speaker::open(&Volumes::default(), 0)
        .map(|speaker| wait_until(SOUND_TIMEOUT, || speaker.mixer.frames_mixed() > 0));
    let saved = folders.map(|folders| PreferencesFile::in_folder(&folders.settings).load().0);
    finding(is_playing, saved.is_some_and(|saved| saved.volume.master.0 == 0))
}

pub(super) fn finding(is_playing: Result<bool, OpenError>, is_muted: bool) -> Finding {
    let advice =
        if cfg!(target_os = "linux") { tr!("doctor-alsa") } else { tr!("doctor-plug-speakers") };
    match is_playing {
        Ok(true) if is_muted => {
            Sound.found(Warning, tr!("doctor-muted")).advise(tr!("doctor-turn-up"))
        }
        Ok(true) => Sound.found(CheckStatus::Ok, tr!("doctor-plays")),
        Ok(false) => Sound.found(Warning, tr!("doctor-stalled")).advise(tr!("doctor-close-others")),
        Err(error) => {
            let cause = match error {
                OpenError::NoDevice => tr!("doctor-no-output"),
                error => clean_text(&error.to_string(), MAX_CAUSE_CHARS),
            };
            Sound.found(Warning, tr!("doctor-silent")).detail([cause]).advise(advice)
        }
    }
}
