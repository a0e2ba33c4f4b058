//! The colors and words for teams, maps, emotes and a mode's objects.

use bankshot_content::{Content, ContentKind, Id, ObjectKind};
use bankshot_gfx::Color;
use bankshot_rules::{Emote, MapChoice, Team};
use bankshot_ui::{content_text, tr, tr_content};

pub fn team_color(content: &Content, team: Team) -> Color {
    content.tuning.teams[team.index()].color.into()
}

/// In the player's language.
pub fn team_name(content: &Content, team: Team) -> String {
    let field = ["first-team", "second-team"][team.index()];
    content_text(
        ContentKind::Tuning,
        content.tuning.id(),
        field,
        &content.tuning.teams[team.index()].name,
    )
}

/// The text for this key under `[captions]`, in the player's language.
pub fn object_caption(content: &Content, kind: Id<ObjectKind>, key: &str) -> Option<String> {
    let object = &content.objects[kind];
    Some(content_text(ContentKind::Object, object.id(), key, object.caption(key)?))
}

/// Its team's color, or else its own.
pub(crate) fn object_color(content: &Content, kind: Id<ObjectKind>, team: Option<Team>) -> Color {
    team.map_or(content.objects[kind].color.into(), |team| team_color(content, team))
}

pub fn map_name(content: &Content, map: MapChoice) -> String {
    match map {
        MapChoice::File(id) => tr_content!(content.maps[id], name),
        MapChoice::Generated(seed) => tr!("maps-generated", seed = seed.to_string()),
        MapChoice::Random => tr!("maps-random"),
    }
}

pub fn emote_text(emote: Emote) -> String {
    match emote {
        Emote::NiceShot => tr!("emote-nice-shot"),
        Emote::Oops => tr!("emote-oops"),
        Emote::Laugh => tr!("emote-laugh"),
        Emote::GoodGame => tr!("emote-good-game"),
    }
}
