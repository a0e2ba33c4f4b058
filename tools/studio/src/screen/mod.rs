//! The sound studio: a window that plays and plots sounds and music while their files are edited.

mod page;
mod play;
mod plots;
mod state;

use std::num::NonZeroU16;

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_gfx::Quality;
use bankshot_input::{ControlSettings, Controls};
use bankshot_preferences::UserSettings;
use bankshot_setup::AppSetup;
use bankshot_ui::Ui;
use bankshot_window::{Application, SystemPreferences, WindowOptions, from_env};

pub(crate) use self::play::play;
use self::state::StudioState;

/// Nothing here moves fast.
const USUAL_FPS: Option<NonZeroU16> = NonZeroU16::new(30);
const QUALITY: Quality = Quality::Low;

/// Runs the studio until it is closed, starting on the sound or piece called `id`.
pub(crate) fn run(setup: AppSetup, id: Option<&str>) -> Result<()> {
    let max_fps = from_env("BANKSHOT_MAX_FPS")?.or(USUAL_FPS);
    let state = StudioState::open(setup.loader.clone(), id)?;
    let settings =
        UserSettings::load(&setup, state.content(), SystemPreferences::ask(), None, None);
    let options = WindowOptions { title: "Bankshot sound studio", quality: QUALITY, max_fps };
    bankshot_window::open(options, move || SoundStudio {
        controls: Controls::new(ControlSettings::default(), state.content().tuning.handling),
        audio: Audio::start(state.content().clone()),
        state,
        settings,
    })
}

struct SoundStudio {
    state: StudioState,
    /// For their language. Their volumes do not apply, since a designer must hear everything.
    settings: UserSettings,
    audio: Audio,
    controls: Controls,
}

impl Application for SoundStudio {
    const ROWS_PER_NOTCH: f32 = 3.0;

    fn frame(&mut self, ui: &mut Ui<'_>) {
        self.settings.style(ui, self.state.content());
        page::draw(ui, &mut self.state);
        self.state.advance(ui.seconds(), &mut self.audio);
    }

    fn controls(&mut self) -> &mut Controls {
        &mut self.controls
    }

    fn quality(&self) -> Quality {
        QUALITY
    }
}
