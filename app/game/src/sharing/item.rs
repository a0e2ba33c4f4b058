//! One map, mode, weapon or card as the sharing pages show it, and what can be done with it.

use std::sync::Arc;

use bankshot_content::{Content, ContentKind, Map, Problems, SourceFile};
use bankshot_errors::Translate;
use bankshot_gfx::Rect;
use bankshot_scene::UiFigures;
use bankshot_sharing::Bundle;
use bankshot_storage::{PackError, packs::Kept};
use bankshot_ui::{Ui, stored_content_name, tr};
use bankshot_widgets::StatusMessage;

use crate::GameState;

/// Saves a bundle in one of the player's packs.
pub(crate) fn keep(
    ui: &mut Ui<'_>,
    state: &mut GameState,
    bundle: &Bundle,
    pack: &str,
) -> StatusMessage {
    match state.setup.keep(bundle, pack) {
        Ok(kept) => {
            state.reload_content();
            StatusMessage::good(describe_kept(&kept))
        }
        Err(error) => StatusMessage::error(ui, &tr!("share-not-kept", cause = error.translate())),
    }
}

pub(crate) fn describe_kept(kept: &Kept) -> String {
    match kept.new_files {
        0 => tr!("share-had", name = &kept.name),
        _ => tr!("share-kept", name = &kept.name),
    }
}

pub(super) struct SharedItem {
    pub(super) bundle: Bundle,
    pub(super) name: String,
    /// Its kind, and its author.
    pub(super) detail: String,
    /// With the content whose materials it names.
    picture: Option<(Arc<Content>, Map)>,
    /// Whether the player has all of it.
    pub(super) is_kept: bool,
}

impl SharedItem {
    /// `file` may be a generated arena, which is not among `content`'s files.
    pub(super) fn of(file: &SourceFile, content: &Arc<Content>, own: &Content) -> Self {
        Self::new(Bundle::gather(file, &content.sources), file, content, own)
    }

    /// One for each code in `text`.
    pub(super) fn pasted(text: &str, own: &Content) -> Result<Vec<Self>, PackError> {
        Bundle::find_all(text)?.into_iter().map(|bundle| Self::received(bundle, own)).collect()
    }

    /// A stranger's bundle, if its files can be read.
    pub(super) fn received(bundle: Bundle, own: &Content) -> Result<Self, PackError> {
        let merged = bundle.merge(&own.sources, |_, _| false);
        let refuse = |problems| PackError::Problems(Problems::sorted(problems));
        let sources = merged.laid_over(&own.sources).map_err(|problem| refuse(vec![problem]))?;
        match Content::parse(sources) {
            (content, problems) if problems.is_empty() => {
                Ok(Self::new(bundle, &merged.main, &Arc::new(content), own))
            }
            (_, problems) => Err(refuse(problems)),
        }
    }

    fn new(bundle: Bundle, file: &SourceFile, content: &Arc<Content>, own: &Content) -> Self {
        let kind = match file.kind {
            ContentKind::Map => tr!("match-map"),
            ContentKind::Mode => tr!("match-mode"),
            ContentKind::Weapon => tr!("match-weapon"),
            ContentKind::Card => tr!("share-card"),
            _ => tr!("share-other", folder = file.kind.folder()),
        };
        let author = bundle.author().map(|author| tr!("share-by", author = author));
        let is_map = file.kind == ContentKind::Map;
        Self {
            name: stored_content_name(file.kind, &bundle.name()),
            detail: Vec::from_iter([kind].into_iter().chain(author)).join(" · "),
            picture: is_map.then(|| (content.clone(), Map::parse(file, &content.sources).0)),
            is_kept: bundle.is_within(&own.sources),
            bundle,
        }
    }

    pub(super) fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    pub(super) fn draw_picture(&self, ui: &mut Ui<'_>, area: Rect) {
        if let Some((content, map)) = &self.picture {
            ui.map(content, map, area);
        }
    }

    pub(super) fn copy(&self, ui: &mut Ui<'_>, state: &GameState) -> StatusMessage {
        match state.setup.share_text(&self.bundle) {
            Ok(text) => {
                ui.clipboard().set(&text);
                StatusMessage::good(tr!("share-copied", name = &self.name))
            }
            Err(error) => StatusMessage::error(ui, &error.translate()),
        }
    }
}
