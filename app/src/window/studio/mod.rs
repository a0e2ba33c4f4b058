//! The sound studio: a window that plays and plots sounds and music while their files are edited.

mod desk;
mod page;
mod plots;

use std::{
    num::NonZeroU16,
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_gfx::{Canvas, Quality, Renderer};
use bankshot_ui::{Interface, Signal};
use glam::{Vec2, vec2};
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use self::desk::Desk;
use super::{
    controls::key_meaning,
    customs::Customs,
    desktop::{from_env, open, renderer},
    player::Player,
    system::notches,
};
use crate::setup::Setup;

/// Nothing here moves fast.
const USUAL_FPS: u16 = 30;

/// Runs the studio until it is closed, starting on the sound or piece called `id`.
pub(crate) fn run(setup: Setup, id: Option<&str>) -> Result<()> {
    let fps = from_env("BANKSHOT_MAX_FPS")?.map_or(USUAL_FPS, NonZeroU16::get);
    let desk = Desk::open(setup.library.clone(), id)?;
    let mut player = Player::load(setup.folders.as_ref(), None, None, None);
    player.customs = Customs::ask();
    open("Bankshot sound studio", move |_| Studio {
        audio: Audio::start(desk.content().clone()),
        desk,
        player,
        interface: Interface::default(),
        canvas: Canvas::new(),
        renderer: renderer(Quality::Low),
        shortest_frame: Duration::from_secs(1) / u32::from(fps),
        frame_began: Instant::now(),
    })
}

struct Studio {
    desk: Desk,
    /// For their language. Their volumes do not apply, since a designer must hear everything.
    player: Player,
    audio: Audio,
    interface: Interface,
    canvas: Canvas,
    renderer: Renderer,
    shortest_frame: Duration,
    frame_began: Instant,
}

impl EventHandler for Studio {
    fn update(&mut self) {}

    fn draw(&mut self) {
        let Self { desk, player, audio, interface, canvas, .. } = self;
        let seconds =
            std::mem::replace(&mut self.frame_began, Instant::now()).elapsed().as_secs_f32();
        canvas.begin(Vec2::from(window::screen_size()) / window::dpi_scale(), window::dpi_scale());
        interface.frame(canvas, &mut String::new(), seconds, |ui| {
            player.style(ui, desk.content());
            page::draw(ui, desk);
        });
        desk.advance(seconds, audio);
        self.renderer.draw(canvas);
        thread::sleep(self.shortest_frame.saturating_sub(self.frame_began.elapsed()));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.interface.send(Signal::Point(vec2(x, y) / window::dpi_scale()));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.mouse_motion_event(x, y);
            self.interface.send(Signal::Press);
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        if button == MouseButton::Left {
            self.interface.send(Signal::Release);
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.interface.send(Signal::Scroll(-3.0 * notches(y)));
    }

    fn char_event(&mut self, character: char, _: KeyMods, is_repeat: bool) {
        if !is_repeat && !character.is_control() {
            self.interface.send(Signal::Type(character));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, is_repeat: bool) {
        let is_welcome = !is_repeat || self.interface.is_idle();
        if let Some(signal) = key_meaning(key, mods).filter(|_| is_welcome) {
            self.interface.send(signal);
        }
    }
}
