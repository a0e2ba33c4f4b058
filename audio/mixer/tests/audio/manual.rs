//! `docs/sound.md` and `docs/music.md` keep up with the code.

use bankshot_audio::check;
use bankshot_audio::clip::ClipSource;
use bankshot_audio::graph::{Variable, signatures};
use bankshot_content::{Content, ContentKind};

use crate::content_of;

const MANUAL: &str =
    concat!(include_str!("../../../../docs/sound.md"), include_str!("../../../../docs/music.md"));

#[test]
fn it_lists_every_built_in_variable_and_sound() {
    let content = Content::shipped();
    let sounds = ClipSource::all(&content).into_iter().map(|it| it.file(&content).id.clone());
    // One row covers the cards.
    let sounds = sounds.filter(|id| !id.starts_with("card-"));
    let variables = Variable::ALL.map(|variable| variable.name().to_owned());
    let missing: Vec<_> = (signatures().chain(variables).chain(sounds))
        .filter(|name| !MANUAL.contains(&format!("`{name}`")))
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn its_examples_are_good_files() {
    let blocks = MANUAL.split("```toml\n").skip(1);
    let examples: Vec<_> = blocks.filter_map(|block| block.split("```").next()).collect();
    assert!(examples.len() >= 2);
    for example in examples {
        let (kind, id) = match example {
            _ if example.contains("bpm") => (ContentKind::Music, "example"),
            _ if example.contains("[states.") => (ContentKind::Mix, "game"),
            _ => (ContentKind::Sound, "example"),
        };
        assert_eq!(check(&content_of(kind, &[(id, example)])), []);
    }
}
