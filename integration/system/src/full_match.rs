//! A match of sixteen in a real window, recorded from a virtual sound device.

use serde_json::json;

use crate::desktop::{AudioRecording, GameWindow, VirtualDesktop, VirtualSpeakers};

pub struct FullMatch<'a> {
    pub window: GameWindow<'a>,
    pub speakers: VirtualSpeakers,
    desktop: &'a VirtualDesktop,
}

impl<'a> FullMatch<'a> {
    /// Returns once it is in full swing.
    pub fn start(desktop: &'a VirtualDesktop) -> Self {
        let speakers = VirtualSpeakers::start(desktop);
        let args = ["practice", "--map", "foundry", "--bots", "15", "--duration", "3600"];
        let mut command = desktop.command("home", &args);
        // Drawing would take the processor that a GPU leaves to the sound.
        speakers.plug_into(command.env("BANKSHOT_MAX_FPS", "15"));
        let mut window = GameWindow::open(desktop, &mut command);
        window.game.wait_for(json!({"event": "kill"}));
        Self { window, speakers, desktop }
    }

    pub fn record(&self, seconds: f32) -> AudioRecording {
        let start = self.speakers.now();
        self.speakers.until("the match", start, |heard| (heard.seconds() >= seconds).then_some(()));
        self.speakers.since(start)
    }

    pub fn save_shot_sound(&self, graph: &str) {
        let file = format!("length = 0.1\npriority = 10\ngraph = '{graph}'");
        self.desktop.write("home/packs/mine/sounds/fire-blaster.toml", &file);
    }

    /// While the player is dead, the shipped mix filters out the tones that an edit is told by.
    pub fn stop_muffling(&self) {
        self.desktop.write("home/packs/mine/mix/game.toml", "states.dead.level = '0'");
        self.record(2.0);
    }

    /// Makes every shot a tone, and gives the seconds until one is recorded. Nothing that is
    /// shipped has a tone above 15 kHz.
    pub fn edit_and_listen(&self, hz: f32) -> f32 {
        let start = self.speakers.now();
        self.save_shot_sound(&format!("sine_hz({hz}) * 0.15"));
        self.speakers.until("the edit", start, |heard| heard.time_of_tone(hz))
    }
}
