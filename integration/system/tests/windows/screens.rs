//! The pixels of the main screens, their theme, and Reduce Motion.

use std::{env, fs, os::unix::fs::PermissionsExt};

use bankshot_content::{ContentKind, Sources};
use bankshot_system_tests::desktop::{GameWindow, Rgb, VirtualDesktop};
use glam::vec2;

use crate::screen_checks::*;

const PINK: Rgb = [0xff, 0x40, 0xa0];
/// How many looks in a row make a picture a still one, or a moving one.
const LOOKS: usize = 8;

/// Waits until the picture has changed, or has not, at each of several looks in a row.
#[track_caller]
fn see_motion(window: &GameWindow<'_>, what: &str, is_moving: bool) {
    let (mut last, mut streak) = (window.picture(), 0);
    window.until(what, |picture| {
        let has_moved = *picture != std::mem::replace(&mut last, picture.clone());
        // A slow machine may show one frame twice, so only stillness must be unbroken.
        streak = if has_moved == is_moving { streak + 1 } else { streak * usize::from(is_moving) };
        (streak >= LOOKS).then_some(())
    });
}

#[test]
fn the_first_run_leads_through_the_lesson_to_screens_that_one_theme_file_restyles() {
    let desktop = VirtualDesktop::start();
    let theme = Sources::shipped()
        .get(ContentKind::Theme, "game")
        .unwrap()
        .text
        .replace("5ff5e6", "ff40a0");
    desktop.write("pack/theme/game.toml", &theme);
    let mut command = desktop.command("home", &["--content", "pack"]);
    fs::remove_file(desktop.path("home/settings.toml")).unwrap();
    let window = GameWindow::open(&desktop, &mut command);

    window.see("the button that starts the lesson", PINK, (660.0..700.0, 465.0..495.0));
    window.press("Return");
    window.see("the ring to walk into", GOOD, (560.0..720.0, 110.0..270.0));
    window.press("Escape");
    window.see("the pause menu", PINK, (365.0..420.0, 290.0..340.0));
    window.press("Down Down Return");
    window.see("the title", PINK, (340.0..560.0, 110.0..180.0));
    window.click(SETTINGS);
    window.see("the first tab", PINK, (330.0..470.0, 195.0..240.0));
    window.press("Right Right");
    window.see("the volumes", PINK, (600.0..880.0, 251.0..450.0));
    window.press("Escape");
    window.click(PRACTICE);
    window.see("the Ready button", PINK, (1030.0..1080.0, 660.0..690.0));
}

#[test]
fn reduce_motion_starts_on_where_the_system_asks_and_holds_the_picture_still() {
    let desktop = VirtualDesktop::start();
    desktop.write("bin/gsettings", "#!/bin/sh\necho false");
    fs::set_permissions(desktop.path("bin/gsettings"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", desktop.path("bin").display(), env::var("PATH").unwrap());
    let window = GameWindow::open(&desktop, desktop.command("home", &[]).env("PATH", path));
    see_menu(&window);
    see_motion(&window, "a still menu", false);
    window.click(SETTINGS);
    window.see("the settings", ACCENT, (330.0..470.0, 195.0..240.0));
    // To the Picture tab, and down to Reduce Motion.
    window.press("Right Down Down Down Down Down Return Escape");
    see_menu(&window);
    see_motion(&window, "a moving menu", true);
    let saved = fs::read_to_string(desktop.path("home/settings.toml")).unwrap();
    assert!(saved.contains("reduce_motion = false"), "{saved}");
}

#[test]
fn on_a_phone_the_menu_and_the_lobby_fill_the_screen() {
    let desktop = VirtualDesktop::start();
    desktop.set_dpi(96.0);
    let window = desktop.open("home", &[]);
    window.see("the title, at the top", ACCENT, (200.0..480.0, 30.0..120.0));
    window.click(vec2(200.0, 665.0));
    window.see("Ready, as tall as a thumb", ACCENT, (1060.0..1090.0, 630.0..650.0));
    window.click(vec2(540.0, 55.0));
    window.see("the second tab", ACCENT, (470.0..610.0, 30.0..100.0));
}
