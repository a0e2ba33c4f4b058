//! The sound studio: a window that plays and plots sounds and music while their files are edited.

mod desk;
mod page;
mod plots;

use std::num::NonZeroU16;

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_gfx::{Quality, Rect};
use bankshot_input::{ControlSettings, Controls, Situation};
use bankshot_preferences::Player;
use bankshot_setup::Setup;
use bankshot_ui::Ui;
use bankshot_window::{Application, Customs, WindowOptions, from_env};

use self::desk::Desk;

/// Nothing here moves fast.
const USUAL_FPS: Option<NonZeroU16> = NonZeroU16::new(30);
const QUALITY: Quality = Quality::Low;

/// Runs the studio until it is closed, starting on the sound or piece called `id`.
pub(crate) fn run(setup: Setup, id: Option<&str>) -> Result<()> {
    let max_fps = from_env("BANKSHOT_MAX_FPS")?.or(USUAL_FPS);
    let desk = Desk::open(setup.library.clone(), id)?;
    let mut player = Player::load(setup.folders.as_ref(), None, None, None);
    player.customs = Customs::ask();
    let options = WindowOptions { title: "Bankshot sound studio", quality: QUALITY, max_fps };
    bankshot_window::open(options, move || Studio {
        audio: Audio::start(desk.content().clone()),
        desk,
        player,
    })
}

struct Studio {
    desk: Desk,
    /// For their language. Their volumes do not apply, since a designer must hear everything.
    player: Player,
    audio: Audio,
}

impl Application for Studio {
    const ROWS_PER_NOTCH: f32 = 3.0;

    fn frame(&mut self, ui: &mut Ui<'_>, _: &mut Controls) {
        self.player.style(ui, self.desk.content());
        page::draw(ui, &mut self.desk);
        self.desk.advance(ui.seconds(), &mut self.audio);
    }

    fn situation(&self, window: Rect) -> Situation {
        let handling = self.desk.content().tuning.handling;
        Situation { settings: ControlSettings::default(), handling, window, is_aiming: false }
    }

    fn quality(&self) -> Quality {
        QUALITY
    }
}
