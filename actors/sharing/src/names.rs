//! Ids that are fit to name a file on every system.

use bankshot_content::{ContentKind, composed};

use crate::references::ITEM_KINDS;

/// It leaves room for a number within the limit of an id.
const MAX_STEM_CHARS: usize = 56;

/// An id that is fit to name a file, in the words of `name`.
pub fn id_from_name(kind: ContentKind, name: &str) -> String {
    let id = slug(name);
    if is_file_name(&id) && !is_reserved(kind, &id) {
        id
    } else {
        slug(&format!("my {} {id}", kind.noun()))
    }
}

/// The words of `name` in lowercase, with dashes between them.
pub fn slug(name: &str) -> String {
    let name = composed(name).to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").chars().take(MAX_STEM_CHARS).collect()
}

pub(crate) fn numbered(stem: &str, number: u32) -> String {
    match number {
        1 => stem.to_owned(),
        _ => format!("{}-{number}", String::from_iter(stem.chars().take(MAX_STEM_CHARS))),
    }
}

/// Whether the word has a meaning of its own, which a file of that id would take over.
pub(crate) fn is_reserved(kind: ContentKind, id: &str) -> bool {
    match kind {
        ContentKind::Map => {
            id == "random" || id.strip_prefix("random-").is_some_and(|it| it.parse::<u32>().is_ok())
        }
        ContentKind::Material => id == "solid",
        _ => ITEM_KINDS.contains(&kind) && ContentKind::from_folder(id).is_some(),
    }
}

/// Whether a file or a folder can have this plain, lowercase name on every system, and be seen there.
pub fn is_file_name(name: &str) -> bool {
    let first_part = name.split('.').next().unwrap_or_default().trim_end();
    // Windows has these in every folder, with any extension.
    let is_device = match first_part.as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" => true,
        [b'c', b'o', b'm', port] | [b'l', b'p', b't', port] => port.is_ascii_digit(),
        _ => false,
    };
    !first_part.is_empty() && name == name.trim() && !is_device
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_some_system_refuses_or_hides_are_no_file_names() {
        for name in ["con", "nul.toml", "com1", "lpt9", ".zap", "zap ", ""] {
            assert!(!is_file_name(name), "{name:?}");
        }
        for name in ["aux2", "con1", "com", "com10", "console"] {
            assert!(is_file_name(name), "{name:?}");
        }
    }
}
