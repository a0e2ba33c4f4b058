//! What is worth listing on the sharing page of a room or a replay.

use std::sync::Arc;

use bankshot_client::View;
use bankshot_content::{Content, ContentKind, SourceFile, Sources};
use bankshot_rules::Settings;

use super::item::SharedItem;

const KINDS: [ContentKind; 4] =
    [ContentKind::Map, ContentKind::Mode, ContentKind::Weapon, ContentKind::Card];
/// Of each kind. Whoever has more than this has a pack to send.
const MAX_LISTED: usize = 100;

pub(super) struct Listing {
    /// What it was made from: the room's content, the player's own, and the room's settings.
    made_from: (Arc<Content>, Arc<Content>, Settings),
    /// The map, the mode and the weapon that are being played.
    pub(super) played: Vec<SharedItem>,
    /// The rest of what the room has beyond the shipped content.
    pub(super) others: Vec<SharedItem>,
    /// What the player has, and the room lacks.
    pub(super) own: Vec<SharedItem>,
}

impl Listing {
    pub(super) fn of(view: &View, own: &Arc<Content>) -> Self {
        let (room, stage, shipped) = (view.content(), &view.stage, Sources::shipped());
        let played =
            [&stage.map().file, &stage.mode().file, &room.weapons[stage.settings.weapon].file];
        let is_played =
            |file: &SourceFile| played.iter().any(|it| (it.kind, &it.id) == (file.kind, &file.id));
        let others = added_files(room, &shipped).filter(|file| !is_played(file));
        let own_items = added_files(own, &shipped).map(|file| SharedItem::of(file, own, own));
        Self {
            made_from: (room.clone(), own.clone(), stage.settings),
            played: played.map(|file| SharedItem::of(file, room, own)).into(),
            others: others.map(|file| SharedItem::of(file, room, own)).collect(),
            own: own_items.filter(|item| !item.bundle.is_within(&room.sources)).collect(),
        }
    }

    pub(super) fn is_stale(&self, view: &View, own: &Content) -> bool {
        let (room, then_own, settings) = &self.made_from;
        !room.is_same_load(view.content())
            || !then_own.is_same_load(own)
            || *settings != view.stage.settings
    }
}

fn added_files<'a>(
    content: &'a Content,
    shipped: &'a Sources,
) -> impl Iterator<Item = &'a SourceFile> {
    KINDS.into_iter().flat_map(move |kind| {
        let is_added =
            move |file: &&SourceFile| file.kind == kind && shipped.get(kind, &file.id).is_none();
        content.sources.files().filter(is_added).take(MAX_LISTED)
    })
}
