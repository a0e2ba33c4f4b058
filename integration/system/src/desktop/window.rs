//! One window of the game. Places are given as in a window of 1280 by 720.

use std::process::Command;

use glam::Vec2;

use super::{
    Rgb, ScreenArea, Screenshot, VirtualDesktop, WINDOW_SIZE, picture::REFERENCE_SIZE, poll,
};
use crate::process::GameProcess;

impl VirtualDesktop {
    /// Runs a [`command`](Self::command), and waits for its window.
    pub fn open(&self, home: &str, args: &[&str]) -> GameWindow<'_> {
        GameWindow::open(self, &mut self.command(home, args))
    }
}

pub struct GameWindow<'a> {
    pub game: GameProcess,
    desktop: &'a VirtualDesktop,
    id: String,
    /// Its top left corner on the screen.
    origin: Vec2,
    size: Vec2,
}

impl<'a> GameWindow<'a> {
    /// Runs a [`VirtualDesktop::command`], and puts its window beside any that is open.
    pub fn open(desktop: &'a VirtualDesktop, command: &mut Command) -> Self {
        let before = windows(desktop);
        let mut window = Self::find(desktop, GameProcess::spawn(command), &before);
        window.origin = Vec2::X * WINDOW_SIZE.x * before.len() as f32;
        window.size = WINDOW_SIZE;
        let Self { id, origin, size, .. } = &window;
        desktop.xdotool(&format!("windowsize {id} {} {}", size.x, size.y));
        desktop.xdotool(&format!("windowmove {id} {} {}", origin.x, origin.y));
        window
    }

    /// The only window, left at the size and in the place that the game gives it.
    pub fn as_it_opens(desktop: &'a VirtualDesktop, game: GameProcess) -> Self {
        let mut window = Self::find(desktop, game, &[]);
        // It has its place by the time that it is drawn in.
        let drawn = poll(|| {
            window.measure();
            window.picture().is_colorful().then_some(())
        });
        assert!(drawn.is_some(), "nothing was drawn. Log:\n{}", window.game.log());
        window.measure();
        window
    }

    fn find(desktop: &'a VirtualDesktop, mut game: GameProcess, others: &[String]) -> Self {
        let id = poll(|| {
            assert!(game.is_running(), "it exited. Log:\n{}", game.log());
            windows(desktop).into_iter().find(|id| !others.contains(id))
        });
        Self {
            game,
            desktop,
            id: id.expect("a window opens"),
            origin: Vec2::ZERO,
            size: Vec2::ZERO,
        }
    }

    /// Its corner and its size in the screen's pixels, which places are reckoned from after this.
    pub fn measure(&mut self) -> (Vec2, Vec2) {
        let answer = self.desktop.xdotool(&format!("getwindowgeometry --shell {}", self.id));
        self.origin = pair(&answer, ["X=", "Y="]);
        self.size = pair(&answer, ["WIDTH=", "HEIGHT="]);
        (self.origin, self.size)
    }

    pub fn pointer(&self) -> Vec2 {
        let pixel = pair(&self.desktop.xdotool("getmouselocation --shell"), ["X=", "Y="]);
        (pixel - self.origin) * REFERENCE_SIZE / self.size
    }

    pub fn point_at(&self, place: Vec2) {
        let pixel = (self.origin + place * self.size / REFERENCE_SIZE).round();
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

    pub fn picture(&self) -> Screenshot {
        self.desktop.picture(self.origin, self.size)
    }

    /// Looks at the window until `look` finds something. `what` names that, in case it never does.
    #[track_caller]
    pub fn until<T>(&self, what: &str, mut look: impl FnMut(&Screenshot) -> Option<T>) -> T {
        if let Some(found) = poll(|| look(&self.picture())) {
            return found;
        }
        let path = std::env::temp_dir().join(format!("bankshot-window-{}.png", self.game.id()));
        self.picture().save(&path);
        panic!("never saw {what}. The window is in {}. Log:\n{}", path.display(), self.game.log());
    }

    /// Waits for `color` to show in `area`, and returns the middle of it.
    #[track_caller]
    pub fn see(&self, what: &str, color: Rgb, area: ScreenArea) -> Vec2 {
        self.until(what, |picture| picture.find(color, area.clone()))
    }

    #[track_caller]
    pub fn wait_for_log(&self, words: &str) {
        self.until(words, |_| self.game.log().contains(words).then_some(()));
    }
}

fn windows(desktop: &VirtualDesktop) -> Vec<String> {
    desktop.xdotool("search --onlyvisible --class bankshot").lines().map(str::to_owned).collect()
}

/// Two of the numbers that xdotool prints for a shell.
fn pair(answer: &str, names: [&str; 2]) -> Vec2 {
    let number = |name| answer.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
    names.map(|name| number(name).unwrap_or_else(|| panic!("no {name} in {answer:?}"))).into()
}
