//! The lesson's room: the player's own content, with a map, a mode and a dummy laid over it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use bankshot_content::{Content, ContentKind, Problems, SourceFile, Sources};
use bankshot_session::SessionPlan;
use bankshot_setup::{MatchArgs, RoomPurpose};

use crate::{GameState, RoomKind, Transition};

const ID: &str = "lesson";
const WEAPON: &str = "blaster";
const FILES: [(ContentKind, &str); 3] = [
    (ContentKind::Map, include_str!("map.toml")),
    (ContentKind::Mode, include_str!("mode.toml")),
    (ContentKind::Skill, include_str!("skill.toml")),
];

pub(crate) fn start(state: &GameState) -> Transition {
    Transition::enter(plan(&state.loaded.content), RoomKind::Lesson)
}

fn plan(own: &Content) -> Result<SessionPlan> {
    let mut sources = own.sources.clone();
    // What the lesson says is true of the shipped weapon, whatever a pack has made of it.
    let weapon = Sources::shipped().get(ContentKind::Weapon, WEAPON).cloned();
    let files = FILES.map(|(kind, text)| SourceFile::new(kind, ID, text));
    let refusals = files.into_iter().chain(weapon).filter_map(|file| sources.lay(file).err());
    let mut problems: Vec<_> = refusals.collect();
    let (content, more) = Content::parse(sources);
    problems.extend(more);
    ensure!(problems.is_empty(), "{}", Problems(problems));

    let choices = MatchArgs {
        mode: Some(ID.to_owned()),
        map: Some(ID.to_owned()),
        weapon: Some(WEAPON.to_owned()),
        skill: vec![ID.to_owned()],
        bots: Some(1),
        ..MatchArgs::default()
    };
    let room = choices.room(&Arc::new(content), RoomPurpose::Practice)?;
    Ok(SessionPlan::Practice { room, skips_lobby: true })
}
