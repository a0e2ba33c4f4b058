//! The match's picture on real displays.

use bankshot_system_tests::{
    desktop::{GameWindow, Rgb, ScreenArea, VirtualDesktop},
    process::GameProcess,
};
use glam::{Vec2, vec2};

use crate::screen_checks::*;

/// Where the bare map's spawns are on a display at 200%.
const SPAWNS: [Vec2; 2] = [vec2(443.0, 410.0), vec2(837.0, 410.0)];
const WHITE: Rgb = [0xff; 3];

fn around(place: Vec2) -> ScreenArea {
    (place.x - 14.0..place.x + 14.0, place.y - 14.0..place.y + 14.0)
}

/// The window has been resized too, as every test's is.
#[test]
fn on_a_display_at_200_percent_the_shots_path_runs_through_the_pointer() {
    let desktop = VirtualDesktop::start();
    desktop.set_dpi(192.0);
    desktop.write("pack/maps/crossfire.toml", &bare_map(BLUE));
    desktop.write("pack/weapons/blaster.toml", &POPGUN.replace("life = 0.05", "life = 60"));
    desktop.write("home/settings.toml", IMP);
    let window = desktop.open("home", &["practice", "--bots", "0", "--content", "pack"]);
    // The HUD keeps its size in logical pixels, so this shows that the density was noticed.
    window.see("the top wall, low in the window", BLUE.1, (500.0..780.0, 215.0..240.0));
    for pointer in [vec2(640.0, 330.0), vec2(640.0, 490.0)] {
        window.point_at(pointer);
        window.until("the path on both sides of the pointer", |picture| {
            let is_on_path = |place| picture.find(MAGENTA, around(place)).is_some();
            let passes =
                |orb: &Vec2| [0.6, 1.35].iter().all(|&it| is_on_path(orb.lerp(pointer, it)));
            SPAWNS.into_iter().find(passes)
        });
    }
}

#[test]
fn on_a_display_at_150_percent_the_window_opens_larger_but_within_the_screen() {
    let desktop = VirtualDesktop::with_screen(vec2(1600.0, 1000.0));
    desktop.set_dpi(144.0);
    let mut window =
        GameWindow::as_it_opens(&desktop, GameProcess::spawn(&mut desktop.command("home", &[])));
    assert_eq!(window.measure().1, vec2(1440.0, 810.0));
}

/// Every other test draws with OpenGL 3.1, and at low quality.
#[test]
fn every_quality_draws_with_the_oldest_opengl_and_with_the_newest() {
    for (version, glsl) in [("3.1FC", "140"), ("4.5COMPAT", "450")] {
        for quality in ["low", "medium", "high"] {
            let desktop = VirtualDesktop::start();
            desktop.write("pack/maps/crossfire.toml", &bare_map(BLUE));
            desktop.write("home/settings.toml", IMP);
            let mut command =
                desktop.command("home", &["practice", "--bots", "0", "--content", "pack"]);
            command
                .env("MESA_GL_VERSION_OVERRIDE", version)
                .env("MESA_GLSL_VERSION_OVERRIDE", glsl);
            // Mesa then reports each call that the version does not allow.
            command.env("MESA_DEBUG", "1").env("BANKSHOT_LOG", "bankshot_gfx=info");
            let window = GameWindow::open(&desktop, command.env("BANKSHOT_QUALITY", quality));
            window.wait_for_log(&format!("drawing with OpenGL {}", &version[..3]));
            window.see("the top wall", BLUE.1, (300.0..500.0, 60.0..110.0));
            window.press("Escape");
            window.until("letters, and not blocks, in the pause menu", |picture| {
                let rows = (0..20).map(|row| 143.0 + 2.0 * row as f32);
                let lit = |y: f32| picture.find(WHITE, (340.0..520.0, y..y + 2.0));
                let middles: Vec<_> = rows.filter_map(lit).map(|middle| middle.x).collect();
                middles.windows(2).any(|pair| (pair[0] - pair[1]).abs() > 4.0).then_some(())
            });
            assert!(!window.game.log().contains("Mesa: User error"), "{}", window.game.log());
        }
    }
}
