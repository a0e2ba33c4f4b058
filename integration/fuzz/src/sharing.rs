//! Share codes, and packs as zips.

use std::sync::LazyLock;

use bankshot_content::{ContentKind, MAX_TOTAL_BYTES, SourceFile, Sources};
use bankshot_sharing::Bundle;
use bankshot_storage::packs::{read_zip, write_zip};

static SHIPPED: LazyLock<Sources> = LazyLock::new(Sources::shipped);

const FILES: [(ContentKind, &str, &str); 4] = [
    (ContentKind::Sound, "bounce", "graph = 'noise()'\nlength = 0.1"),
    (ContentKind::Material, "goo", "extends = 'glass'\nbreaks = { hits = 1, sound = 'bounce' }"),
    (ContentKind::Weapon, "blaster", "extends = 'blaster'\nwithout = ['color']\nname = 'Blaster'"),
    (
        ContentKind::Map,
        "halo",
        "name = 'Halo'\nsize = [9, 9]\npickups = [{ at = [0, 0], gives = ['blaster'] }]\n\
         [hill]\nat = [0, 0]\n[[walls]]\nmaterial = \"goo\"",
    ),
];

/// The bytes are read as a message, as what a code spells, and as the files within one, since a
/// fuzzer would never get past the checksum. Whatever is accepted must replace nothing.
pub fn share_code(bytes: &[u8]) {
    let read = [
        Bundle::find(&String::from_utf8_lossy(bytes)),
        Bundle::from_bytes(bytes),
        Bundle::frame(bytes).and_then(|framed| Bundle::from_bytes(&framed)),
    ];
    for bundle in read.into_iter().flatten() {
        assert!(!bundle.name().contains(char::is_control));
        let again = Bundle::find(&bundle.to_code().expect("it came as a code"));
        assert_eq!(again.expect("a code reads back").main().id, bundle.main().id);
        for file in bundle.merge(&SHIPPED, |_, _| false).new_files {
            assert!(SHIPPED.get(file.kind, &file.id).is_none());
            assert_is_plain_name(&file.id);
        }
    }
}

pub fn zip(bytes: &[u8]) {
    match read_zip(bytes) {
        Ok(pack) => {
            // Text in UTF-16 can grow by half.
            assert!(pack.files().map(|file| file.text.len()).sum::<usize>() <= 2 * MAX_TOTAL_BYTES);
            for file in pack.files() {
                assert_is_plain_name(&file.id);
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

fn assert_is_plain_name(id: &str) {
    assert!(!id.is_empty() && !id.starts_with('.') && !id.contains(['/', '\\']), "{id}");
}

/// A small map that a room would take.
pub(crate) fn bundle_sample() -> Vec<u8> {
    Bundle::frame(b"maps/yard\nsize = [8, 6]\nspawns = [{ at = [-3, 2] }, { at = [3, -2] }]\0")
        .unwrap()
}

pub(crate) fn code_samples() -> Vec<Vec<u8>> {
    let (mut sources, mut listing) = (Sources::default(), String::new());
    for (kind, id, text) in FILES {
        sources.lay(SourceFile::new(kind, id, text)).unwrap();
        listing += &format!("{}/{id}\n{text}\0", kind.folder());
    }
    let bundle = Bundle::gather(sources.get(ContentKind::Map, "halo").unwrap(), &sources);
    let code = bundle.to_code().unwrap();
    let message = format!("Try <https://example.org/#{}\n> {}>!", &code[..60], &code[60..]);
    vec![listing.into(), bundle.to_bytes().unwrap(), code.into(), message.into()]
}

pub(crate) fn zip_samples() -> Vec<Vec<u8>> {
    let zip = |slash: &str, strays: &[&str]| {
        let content =
            FILES.map(|(kind, id, text)| (format!("{}{slash}{id}.toml", kind.folder()), text));
        let strays = strays.iter().map(|&path| (path.to_owned(), "size = [9, 9]"));
        let entries =
            content.into_iter().chain(strays).map(|(path, text)| Ok((path, text.as_bytes())));
        write_zip("pack", entries).unwrap()
    };
    vec![
        zip("/", &[]),
        zip("\\", &["desktop.ini", "Yard.toml.txt"]),
        zip("/", &["__MACOSX/._halo.toml", "maps/old/halo.toml", "cafe\u{301}.toml"]),
    ]
}
