//! The report, where there is a display.

use bankshot_system_tests::{
    desktop::{VirtualDesktop, poll},
    process::GameProcess,
};
use glam::vec2;
use serde_json::json;

use crate::screen_checks::{ACCENT, see_menu};

#[test]
fn the_command_and_the_screen_both_name_the_graphics_driver() {
    let desktop = VirtualDesktop::start();
    let mut doctor = GameProcess::spawn(&mut desktop.command("home", &["doctor"]));
    let graphics = doctor.wait_for(json!({"check": "graphics", "state": "warning"}));
    let driver = graphics["details"][0].as_str().unwrap();
    assert!(driver.contains("llvmpipe") && driver.contains("OpenGL"), "{driver}");
    assert!(doctor.finish().success());

    let window = desktop.open("home", &[]);
    see_menu(&window);
    window.click(vec2(1050.0, 42.0));
    window.click(window.see("the Copy button", ACCENT, (940.0..1140.0, 590.0..670.0)));
    assert!(poll(|| desktop.clipboard().contains(driver).then_some(())).is_some());
}

#[test]
fn a_driver_that_is_too_old_is_a_problem_with_advice() {
    let desktop = VirtualDesktop::start();
    let mut command = desktop.command("home", &["doctor"]);
    command.env("MESA_GL_VERSION_OVERRIDE", "2.1").env("MESA_GLSL_VERSION_OVERRIDE", "120");
    let graphics = GameProcess::spawn(&mut command).wait_for(json!({"check": "graphics"}));
    assert!(
        graphics["state"] == "problem" && graphics.to_string().contains("update"),
        "{graphics}"
    );
}
