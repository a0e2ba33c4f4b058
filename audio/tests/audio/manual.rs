//! `docs/sound.md` keeps up with the code.

use bankshot_audio::check;
use bankshot_audio::graph::{Variable, signatures};
use bankshot_content::Content;

use crate::content_with;

const MANUAL: &str = include_str!("../../../docs/sound.md");

#[test]
fn it_lists_every_built_in_variable_and_sound() {
    let content = Content::shipped();
    let sounds = content.sounds.iter().map(|(_, sound)| sound.id().to_owned());
    let variables = Variable::ALL.map(|variable| variable.name().to_owned());
    let missing: Vec<_> = (signatures().chain(variables).chain(sounds))
        .filter(|name| !MANUAL.contains(&format!("`{name}`")))
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn its_examples_are_good_sound_files() {
    let blocks = MANUAL.split("```toml\n").skip(1);
    let examples: Vec<_> = blocks.filter_map(|block| block.split("```").next()).collect();
    assert!(examples.len() >= 2);
    for example in examples {
        assert_eq!(check(&content_with(&[("example", example)])), []);
    }
}
