//! The words that content gives a mode's objects.

use bankshot_content::{Content, ContentKind, Id, ObjectKind};
use bankshot_ui::content_text;

/// The text for this key under `[captions]`, in the player's language.
pub fn object_caption(content: &Content, kind: Id<ObjectKind>, key: &str) -> Option<String> {
    let object = &content.objects[kind];
    Some(content_text(ContentKind::Object, object.id(), key, object.caption(key)?))
}
