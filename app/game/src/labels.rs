//! Turning messages, names and figures into what a page shows.

use bankshot_client::View;
use bankshot_gfx::Color;
use bankshot_rules::{Member, PlayerId};
use bankshot_scene::{map_name, member_color};
use bankshot_ui::{Ui, tr, tr_content};

const SLOW_PING_MS: u16 = 100;
const BAD_PING_MS: u16 = 200;

/// Stand-ins for names in a message, which [`with_names`] replaces.
pub(crate) const NAME_SLOTS: [&str; 2] = ["\u{1}", "\u{2}"];

/// Splits a message into phrases with these `names` among them, wherever the language puts them.
pub(crate) fn with_names(
    message: &str,
    color: Color,
    names: &[(&str, Color)],
) -> Vec<(String, Color)> {
    let mut phrases = Vec::new();
    for mut words in message.split_inclusive(char::is_control) {
        let name = NAME_SLOTS.iter().zip(names).find(|(stand_in, _)| words.ends_with(*stand_in));
        words = words.trim_end_matches(char::is_control).trim();
        if !words.is_empty() {
            phrases.push((words.to_owned(), color));
        }
        phrases.extend(name.map(|(_, &(name, color))| (name.to_owned(), color)));
    }
    phrases
}

/// A member's color, lightened so that small text in it can be read.
pub(crate) fn text_color(view: &View, member: &Member) -> Color {
    member_color(view.content(), member).pale(0.25)
}

/// As [`text_color`], for someone who may have left the room.
pub(crate) fn player_color(view: &View, player: PlayerId, otherwise: Color) -> Color {
    view.room.anyone(player).map_or(otherwise, |member| text_color(view, member))
}

pub(crate) fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(crate) fn mode_on_map(view: &View) -> String {
    if view.room.has_rounds() && view.stage.settings.new_arenas {
        return tr_content!(view.stage.mode(), name);
    }
    let map = view.stage.settings.exact_map();
    tr!(
        "mode-on-map",
        mode = tr_content!(view.stage.mode(), name),
        map = map_name(view.content(), map)
    )
}

/// A member's wins and points since they joined.
pub(crate) fn tally(member: &Member) -> String {
    tr!("table-wins", wins = member.wins, points = member.total_points)
}

/// How the vote to kick someone stands, if there is one.
pub(crate) fn kick_tally(view: &View, target: PlayerId) -> Option<String> {
    let votes = view.room.kick_votes(target);
    (votes > 0).then(|| tr!("people-votes", votes = votes, needed = view.room.kick_votes_needed()))
}

/// What a member is, if a bot, or else how good their connection is.
pub(crate) fn connection(ui: &Ui<'_>, view: &View, player: PlayerId) -> (String, Color) {
    let theme = &ui.theme;
    if let Some(skill) = view.room.member(player).and_then(|member| member.bot) {
        let skill = tr_content!(view.content().skills[skill], name);
        return (tr!("link-bot", skill = skill), theme.muted);
    }
    let ping = view.ping(player).map(|ping| (ping, ping.round_trip_ms));
    match ping {
        _ if view.room.is_away(player) => (tr!("link-away"), theme.danger),
        Some((ping, _)) if ping.is_host => (tr!("link-host"), theme.muted),
        Some((ping, ms)) if ping.is_relayed => (tr!("link-relayed", ms = ms), ping_color(ui, ms)),
        Some((_, ms)) => (tr!("link-direct", ms = ms), ping_color(ui, ms)),
        None => (String::new(), theme.muted),
    }
}

pub(crate) fn ping_color(ui: &Ui<'_>, round_trip_ms: u16) -> Color {
    match round_trip_ms {
        ..SLOW_PING_MS => ui.theme.muted,
        SLOW_PING_MS..BAD_PING_MS => ui.theme.gold,
        BAD_PING_MS.. => ui.theme.danger,
    }
}

#[cfg(test)]
mod tests {
    use bankshot_ui::Language;

    use super::*;

    #[test]
    fn a_name_is_a_phrase_of_its_own_wherever_the_language_puts_it() {
        let phrases = || {
            let message = tr!("results-winner", name = NAME_SLOTS[0]);
            with_names(&message, Color::TEXT, &[("Easy { $name }", Color::GOLD)])
        };
        let name = ("Easy { $name }".to_owned(), Color::GOLD);
        assert_eq!(phrases(), [name.clone(), ("wins".to_owned(), Color::TEXT)]);
        Language::matching("es").unwrap().set_current();
        assert_eq!(phrases(), [("Gana".to_owned(), Color::TEXT), name]);
    }
}
