use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_sharing::Bundle;

pub(crate) const YARD: &str = "name = 'Yard'\nauthor = 'Ada'\nsize = [20, 12]\n\
    spawns = [{ at = [-8, 0] }, { at = [8, 0] }]\npickups = [{ at = [0, 4], gives = ['Pea'] }]\n\
    [[walls]]\ncenter = [0, 0]\nsize = [1, 3]\nmaterial = 'goo' # sticky\n\
    [[walls]]\ncenter = [4, 4]\nsize = [1, 1]\nmaterial = 'glass'\n";
pub(crate) const PEA: &str =
    "rounds = 3\nreload = 1\nspeed = 9\ndamage = 5\nbounces = 1\nlife = 2\nfire_sound = 'splat'";

/// The shipped content with these files.
pub(crate) fn with(files: &[(ContentKind, &str, &str)]) -> Sources {
    let mut sources = Sources::shipped();
    for (kind, id, text) in files {
        sources.lay(SourceFile::new(*kind, id, text)).unwrap();
    }
    sources
}

/// A map with a material, a weapon and a sound of its own, beside a sound that it does not use.
pub(crate) fn yard() -> Bundle {
    let sources = with(&[
        (ContentKind::Map, "yard", YARD),
        (ContentKind::Material, "goo", "name = 'Goo'\nbounce_sound = 'splat'"),
        (ContentKind::Weapon, "pea", PEA),
        (ContentKind::Sound, "splat", "graph = 'noise() * 0.1'\nlength = 0.1"),
        (ContentKind::Sound, "unused", "graph = 'noise() * 0.2'\nlength = 0.1"),
    ]);
    Bundle::gather(sources.get(ContentKind::Map, "yard").unwrap(), &sources)
}

pub(crate) fn labels(files: &[SourceFile]) -> Vec<String> {
    let mut labels: Vec<_> = files.iter().map(SourceFile::label).collect();
    labels.sort();
    labels
}
