//! A game that cannot start says why: to a terminal, or else in a dialog, and in its log file.

use std::{
    fs::{self, File},
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
};

use bankshot_system_tests::desktop::{VirtualDesktop, poll};

/// The game with a driver that is too old, and a zenity that writes down what it is given.
fn doomed(desktop: &VirtualDesktop, args: &[&str]) -> Command {
    desktop.write("bin/zenity", "#!/bin/sh\nprintf '%s\\n' \"$@\" END >> dialog");
    fs::set_permissions(desktop.path("bin/zenity"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = desktop.command("home", args);
    command.env("PATH", desktop.path("bin")).env("MESA_GL_VERSION_OVERRIDE", "2.1");
    command
}

#[test]
fn a_failure_that_nobody_would_read_is_shown_in_a_dialog_and_each_is_kept() {
    let desktop = VirtualDesktop::start();
    let piped = doomed(&desktop, &[]).output().unwrap();
    let said = String::from_utf8(piped.stderr).unwrap();
    assert!(said.starts_with("error: Bankshot needs OpenGL 3.1"), "{said}");
    let script = doomed(&desktop, &["--json"]).stderr(Stdio::null()).status().unwrap();
    let no_window =
        doomed(&desktop, &["check", "none.toml"]).stderr(Stdio::null()).status().unwrap();
    let launchers_file = File::create(desktop.path("errors")).unwrap();
    let launched =
        doomed(&desktop, &[]).env("LANGUAGE", "es").stderr(launchers_file).status().unwrap();
    assert_eq!([piped.status, script, no_window, launched].map(|it| it.code()), [Some(1); 4]);

    let dialog = || fs::read_to_string(desktop.path("dialog")).ok();
    let dialog =
        poll(|| dialog().filter(|it| it.contains("necesita OpenGL 3.1"))).expect("a dialog");
    let log = desktop.path("home/logs/bankshot.log");
    assert!(dialog.contains(&format!("Esto también está en {}", log.display())), "{dialog}");
    assert_eq!(dialog.matches("END").count(), 1, "{dialog}");
    let log = fs::read_to_string(log).unwrap();
    let kept: Vec<_> = log.lines().map(|line| line.contains("needs OpenGL 3.1")).collect();
    assert_eq!(kept, [true; 3], "{log}");
}

#[test]
fn on_wayland_with_no_x_server_it_asks_for_xwayland() {
    let desktop = VirtualDesktop::start();
    let mut command = desktop.command("home", &[]);
    let ran = command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland-0").output().unwrap();
    let said = String::from_utf8(ran.stderr).unwrap();
    assert!(
        said.starts_with("error: cannot open a window: on Wayland it needs XWayland"),
        "{said}"
    );
}
