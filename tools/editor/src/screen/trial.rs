//! A match against bots on the map as it is in the editor, saved or not.

use std::path::Path;

use anyhow::Result;
use bankshot_content::{Id, Mode, SourceFile};
use bankshot_session::SessionPlan;
use bankshot_setup::{MatchArgs, RoomPurpose};
use toml_edit::DocumentMut;

use super::map_file;
use crate::model::MapDocument;

/// A map is tried dozens of times an hour.
const COUNTDOWN_SECONDS: i64 = 1;

pub(super) fn plan(
    document: &MapDocument,
    path: Option<&Path>,
    mode: Id<Mode>,
) -> Result<SessionPlan> {
    let content = document.content();
    let map = map_file::source(path, document.text())?;
    let choices = MatchArgs {
        mode: Some(content.modes[mode].id().to_owned()),
        map: Some(map.id.clone()),
        ..MatchArgs::default()
    };
    let mut tuning: DocumentMut = content.tuning.file.text.parse()?;
    if let Some(countdown) = tuning.get_mut("timing").and_then(|it| it.get_mut("countdown")) {
        *countdown = toml_edit::value(COUNTDOWN_SECONDS);
    }
    let mut sources = content.sources.clone();
    sources.lay(SourceFile { text: tuning.to_string().into(), ..content.tuning.file.clone() })?;
    sources.lay(map)?;

    let room = choices.room(&bankshot_rules::load(sources)?, RoomPurpose::Practice)?;
    Ok(SessionPlan::Practice { room, skips_lobby: true })
}
