//! One window of the game. Places are given as in a window of 1280 by 720.

use std::{fs, process::Command};

use glam::{Vec2, vec2};

use super::{Area, Desktop, Picture, Rgb, WINDOW_SIZE, poll};
use crate::process::Game;

pub(super) const STAGE_SIZE: Vec2 = vec2(1280.0, 720.0);

pub struct Window<'a> {
    pub game: Game,
    desktop: &'a Desktop,
    id: String,
    /// Its top left corner on the screen.
    origin: Vec2,
}

impl<'a> Window<'a> {
    /// Runs a [`Desktop::command`], and puts its window beside any that is open.
    pub fn open(desktop: &'a Desktop, command: &mut Command) -> Self {
        let windows = || desktop.xdotool("search --onlyvisible --class bankshot");
        let (before, mut game) = (windows(), Game::spawn(command));
        let id = poll(|| {
            assert!(game.is_running(), "it exited. Log:\n{}", game.log());
            windows().lines().find(|&id| before.lines().all(|old| old != id)).map(str::to_owned)
        });
        let id = id.expect("a window opens");
        let origin = Vec2::X * WINDOW_SIZE.x * before.lines().count() as f32;
        desktop.xdotool(&format!("windowsize {id} {} {}", WINDOW_SIZE.x, WINDOW_SIZE.y));
        desktop.xdotool(&format!("windowmove {id} {} {}", origin.x, origin.y));
        Self { game, desktop, id, origin }
    }

    pub fn point_at(&self, place: Vec2) {
        let pixel = (self.origin + place * WINDOW_SIZE / STAGE_SIZE).round();
        self.desktop.xdotool(&format!("mousemove {} {}", pixel.x, pixel.y));
    }

    pub fn click(&self, place: Vec2) {
        self.point_at(place);
        self.desktop.xdotool("click 1");
    }

    pub fn drag(&self, from: Vec2, to: Vec2) {
        self.point_at(from);
        self.desktop.xdotool("mousedown 1");
        self.point_at(to);
        self.desktop.xdotool("mouseup 1");
    }

    /// Takes the keyboard from any other window.
    pub fn focus(&self) {
        self.desktop.xdotool(&format!("windowfocus --sync {}", self.id));
    }

    /// Gives the keyboard to no window at all.
    pub fn blur(&self) {
        self.desktop.xdotool("windowfocus 0");
    }

    /// Taps keys, given by xdotool's names with spaces between.
    pub fn press(&self, keys: &str) {
        self.focus();
        self.desktop.xdotool(&format!("key {keys}"));
    }

    pub fn hold(&self, key: &str) {
        self.focus();
        self.desktop.xdotool(&format!("keydown {key}"));
    }

    pub fn release(&self, key: &str) {
        self.desktop.xdotool(&format!("keyup {key}"));
    }

    pub fn picture(&self) -> Picture {
        let screen = fs::read(self.desktop.path("Xvfb_screen0")).unwrap();
        Picture::from_xwd(&screen, self.origin, WINDOW_SIZE)
    }

    /// Looks at the window until `look` finds something. `what` names that, in case it never does.
    #[track_caller]
    pub fn until<T>(&self, what: &str, mut look: impl FnMut(&Picture) -> Option<T>) -> T {
        if let Some(found) = poll(|| look(&self.picture())) {
            return found;
        }
        let path = std::env::temp_dir().join(format!("bankshot-window-{}.png", self.game.id()));
        self.picture().save(&path);
        panic!("never saw {what}. The window is in {}. Log:\n{}", path.display(), self.game.log());
    }

    /// Waits for `color` to show in `area`, and returns the middle of it.
    #[track_caller]
    pub fn see(&self, what: &str, color: Rgb, area: Area) -> Vec2 {
        self.until(what, |picture| picture.find(color, area.clone()))
    }

    #[track_caller]
    pub fn wait_for_log(&self, words: &str) {
        self.until(words, |_| self.game.log().contains(words).then_some(()));
    }
}
