//! A replay in a real window.

use std::fs::{self, File};

use bankshot_system_tests::desktop::VirtualDesktop;

const REPLAY: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../app/fixtures/0.1/replays/deathmatch.bankshot");

#[test]
fn a_clip_is_saved_as_a_gif_that_moves() {
    let desktop = VirtualDesktop::start();
    let window = desktop.open("home", &["replay", REPLAY]);
    window.press("space Right Right Right equal equal c Right c");
    let clip = window.until("a clip", |_| {
        let mut paths =
            fs::read_dir(desktop.path("home/clips")).ok()?.flatten().map(|it| it.path());
        paths.find(|path| path.extension().is_some_and(|it| it == "gif"))
    });

    let decoder = gif::Decoder::new(File::open(clip).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (640, 360));
    let drawn = |frame: Result<gif::Frame<'_>, _>| {
        let frame = frame.unwrap();
        frame.buffer.iter().filter(|&&index| Some(index) != frame.transparent).count()
    };
    let drawn: Vec<_> = decoder.into_iter().map(drawn).collect();
    // Two seconds of the match, at four times its speed.
    assert!((10..=11).contains(&drawn.len()), "{drawn:?}");
    assert!(drawn.iter().all(|&pixels| pixels > 1000), "{drawn:?}");
}
