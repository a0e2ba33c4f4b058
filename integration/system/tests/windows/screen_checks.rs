//! What the tests look for on the screen, and the content that makes it easy to see.

use bankshot_system_tests::desktop::{GameWindow, Rgb, ScreenArea};
use glam::{Vec2, vec2};
use serde_json::{Value, json};

pub(crate) const ACCENT: Rgb = [0x5f, 0xf5, 0xe6];
pub(crate) const GOOD: Rgb = [0x7d, 0xff, 0x9a];
pub(crate) const GOLD: Rgb = [0xff, 0xd2, 0x4d];
pub(crate) const DANGER: Rgb = [0xff, 0x66, 0x75];
/// The orb of whoever wears `imp`.
pub(crate) const MAGENTA: Rgb = [0xff, 0x55, 0xd0];
pub(crate) const IMP: &str = "name = 'Bo'\nappearance = 'imp'";

/// A wall's color in a map's file, and as its edges are drawn.
pub(crate) type WallColor = (&'static str, Rgb);
pub(crate) const BLUE: WallColor = ("#0000ff", [0x35, 0x35, 0xff]);
pub(crate) const GREEN: WallColor = ("#00ff00", [0x30, 0xff, 0x30]);

/// Buttons of the main menu.
pub(crate) const PRACTICE: Vec2 = vec2(235.0, 612.0);
pub(crate) const QUICK_MATCH: Vec2 = vec2(235.0, 522.0);
pub(crate) const HOST: Vec2 = vec2(235.0, 432.0);
pub(crate) const JOIN: Vec2 = vec2(548.0, 432.0);

pub(crate) const SETTINGS: Vec2 = vec2(845.0, 633.0);

pub(crate) const ARENA: ScreenArea = (0.0..1280.0, 78.0..680.0);
pub(crate) const MAP_THUMBNAIL: ScreenArea = (630.0..994.0, 125.0..245.0);

/// An empty room with two spawns that face each other.
pub(crate) fn bare_map((walls, _): WallColor) -> String {
    format!(
        "name = 'Bare'\nsize = [20, 11]\ncolors = {{ wall = '{walls}' }}\n\
         spawns = [{{ at = [-6, 0] }}, {{ at = [6, 0] }}]"
    )
}

/// Its shots end before they meet a wall and no round comes back, so it has no aim preview to speak
/// of, and no sound but its firing.
pub(crate) const POPGUN: &str =
    "name = 'Popgun'\nrounds = 9\nreload = 60\nspeed = 5\ndamage = 1\nbounces = 0\nlife = 0.05";

/// A mode that the first point wins, and whose clock never matters.
pub(crate) const SUDDEN_DEATH: &str =
    "name = 'Sudden death'\nclock = 3600\ntarget = 1\npoints = { own_shot = 0 }";

pub(crate) fn phase(name: &str) -> Value {
    json!({"event": "phase", "phase": name})
}

/// Waits for the title, where it is once the window has been given its size.
#[track_caller]
pub(crate) fn see_menu(window: &GameWindow<'_>) {
    window.until("the main menu", |picture| {
        let is_there = |area| picture.find(ACCENT, area).is_some();
        (is_there((90.0..250.0, 190.0..202.0)) && !is_there((90.0..250.0, 110.0..180.0)))
            .then_some(())
    });
}

/// Waits for the Ready button.
#[track_caller]
pub(crate) fn see_lobby(window: &GameWindow<'_>) {
    window.see("the lobby", ACCENT, (1030.0..1080.0, 660.0..690.0));
}

#[track_caller]
pub(crate) fn see_imp(window: &GameWindow<'_>) -> Vec2 {
    window.see("the magenta orb", MAGENTA, ARENA)
}
