//! The rules of docs/architecture.md that the compiler does not check.

use bankshot_structure::{allows_dead_code, import_cycles, platform_conditions, workspace};

const TOP_FOLDERS: [&str; 7] =
    ["actors", "app", "audio", "content", "integration", "render", "tools"];
const SCREEN_FOLDERS: [&str; 3] = ["app/game", "tools/editor", "tools/studio"];

const SOCKETS: &[&str] = &["iroh", "mio", "socket2"];
const ASYNC: &[&str] = &["tokio", "kameo", "flume", "futures-util", "n0-future"];
const GPU: &[&str] = &["miniquad", "glyphon"];
const SOUND_DEVICE: &[&str] = &["cpal", "alsa"];
const SYNTHESIS: &[&str] = &["fundsp"];
const GAME: &[&str] = &["bankshot-rules", "bankshot-client", "bankshot-wire", "bankshot-host"];
const NETWORKING: &[&str] = &["bankshot-host", "bankshot-link"];

/// Fails if the build that `flags` describe to `cargo tree` includes a forbidden crate.
#[track_caller]
fn assert_builds_without(flags: &[&str], forbidden: &[&[&str]]) {
    let built = workspace::dependencies(flags);
    let mut found = forbidden.concat();
    found.retain(|name| built.contains(*name));
    assert!(found.is_empty(), "`cargo tree {}` includes {found:?}", flags.join(" "));
}

#[track_caller]
fn assert_never_touches(package: &str, forbidden: &[&[&str]]) {
    assert_builds_without(&["--package", package, "--edges=normal"], forbidden);
}

#[test]
fn no_files_import_each_other_in_circles() {
    let roots = workspace::crate_roots();
    let cycles = roots.iter().flat_map(|root| import_cycles(root));
    let report: Vec<_> = cycles.map(|cycle| cycle.to_string()).collect();
    assert!(
        report.is_empty(),
        "{} import cycles; move what the files share into a file of its own\n\n{}",
        report.len(),
        report.join("\n")
    );
}

#[test]
fn no_file_allows_dead_code() {
    let files = TOP_FOLDERS.into_iter().flat_map(workspace::rust_files);
    let offenders = files.filter(|(_, text)| allows_dead_code(text));
    let paths: Vec<_> = offenders.map(|(path, _)| path).collect();
    assert!(paths.is_empty(), "delete the dead code in {paths:#?}");
}

#[test]
fn screens_do_not_ask_which_platform_they_are_built_for() {
    let mut report = String::new();
    for (path, text) in SCREEN_FOLDERS.into_iter().flat_map(workspace::rust_files) {
        for name in platform_conditions(&text) {
            report += &format!("{}: {name}\n", path.display());
        }
    }
    assert!(report.is_empty(), "the entry point says what a platform can do\n{report}");
}

#[test]
fn actor_tests_build_no_socket_gpu_or_sound_code() {
    let flags = ["--package", "bankshot-actor-tests"];
    assert_builds_without(&flags, &[SOCKETS, GPU, SOUND_DEVICE, SYNTHESIS]);
}

#[test]
fn the_server_links_no_graphics_or_sound_library() {
    let flags = ["--package", "bankshot", "--no-default-features", "--edges=normal"];
    assert_builds_without(&flags, &[GPU, SOUND_DEVICE, &["gilrs", "x11rb"]]);
}

#[test]
fn gfx_ui_and_the_graph_language_know_no_game() {
    for package in ["bankshot-gfx", "bankshot-ui", "bankshot-audio-graph"] {
        assert_never_touches(package, &[GAME, NETWORKING]);
    }
}

#[test]
fn the_pure_crates_have_no_io_or_async() {
    for package in [
        "bankshot-rules",
        "bankshot-wire",
        "bankshot-client",
        "bankshot-replay",
        "bankshot-sharing",
    ] {
        let watchers_and_entropy = &["notify", "getrandom"];
        assert_never_touches(package, &[SOCKETS, ASYNC, GPU, SOUND_DEVICE, watchers_and_entropy]);
    }
}

#[test]
fn picture_and_sound_know_no_host_or_link() {
    for package in ["bankshot-scene", "bankshot-audio"] {
        assert_never_touches(package, &[NETWORKING, SOCKETS]);
    }
}

#[test]
fn the_link_knows_no_game() {
    assert_never_touches("bankshot-link", &[GAME]);
}

/// A list that named no real crate would forbid nothing.
#[test]
fn the_forbidden_crates_exist() {
    let built = workspace::dependencies(&["--workspace"]);
    let mut missing = [SOCKETS, ASYNC, GPU, SOUND_DEVICE, SYNTHESIS, GAME, NETWORKING].concat();
    // Only Linux builds ALSA.
    missing.retain(|name| !built.contains(*name) && *name != "alsa");
    assert_eq!(missing, [""; 0]);
}
