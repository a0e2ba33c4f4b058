//! `sound studio`: the studio in a window of its own.

use std::num::NonZeroU16;

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_gfx::{Quality, QualitySetting};
use bankshot_input::{ControlSettings, Controls};
use bankshot_preferences::UserSettings;
use bankshot_setup::AppSetup;
use bankshot_ui::Ui;
use bankshot_window::{Application, SystemPreferences, WindowOptions, from_env};

use crate::screen::StudioScreen;

/// Nothing here moves fast.
const USUAL_FPS: Option<NonZeroU16> = NonZeroU16::new(30);

/// Runs the studio until it is closed, starting on the sound or piece called `id`.
pub(crate) fn run(setup: AppSetup, id: Option<&str>) -> Result<()> {
    let max_fps = from_env("BANKSHOT_MAX_FPS")?.or(USUAL_FPS);
    let screen = StudioScreen::open(&setup, id)?;
    let settings =
        UserSettings::load(&setup, screen.content(), SystemPreferences::ask(), None, None);
    let options = WindowOptions { title: "Bankshot sound studio", max_fps };
    bankshot_window::open(options, move || SoundStudio {
        controls: Controls::new(ControlSettings::default(), screen.content().tuning.handling),
        audio: Audio::start(screen.content().clone()),
        screen,
        settings,
    })
}

struct SoundStudio {
    screen: StudioScreen,
    /// For their language. Their volumes do not apply, since a designer must hear everything.
    settings: UserSettings,
    audio: Audio,
    controls: Controls,
}

impl Application for SoundStudio {
    const ROWS_PER_NOTCH: f32 = 3.0;

    fn frame(&mut self, ui: &mut Ui<'_>) {
        self.settings.style(ui, self.screen.content());
        self.screen.run_frame(ui, &mut self.audio);
    }

    fn on_close(&mut self) {
        self.screen.keep_draft();
    }

    fn controls(&mut self) -> &mut Controls {
        &mut self.controls
    }

    fn quality(&self) -> QualitySetting {
        QualitySetting::Fixed(Quality::Low)
    }
}
