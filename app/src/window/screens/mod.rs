//! One file for each page, and the pieces that they share. Lengths are in the stage's units.

mod browse;
mod host;
mod invite;
mod join;
mod lobby;
mod menu;
mod network;
mod pause;
mod people;
mod results;
mod search;
mod standings;
mod waiting;

use bankshot_client::View;
use bankshot_link::{Invite, Visibility};
use bankshot_render::{
    Color, Rect, member_color,
    ui::{STAGE, Ui},
};
use bankshot_rules::{Member, PlayerId, Request, clean_text};
use glam::vec2;

pub(super) use self::{
    browse::Browse,
    host::who_can_see,
    invite::InvitePanel,
    join::Join,
    lobby::{Door, LOBBY_TOAST, Lobby},
    menu::menu,
    network::NetworkOverlay,
    pause::{PauseChoice, pause},
    people::{PeopleChoice, PersonChoice, people, person},
    results::{RESULTS_TOAST, results},
    search::Search,
    standings::scoreboard,
    waiting::{entering, migrating, reconnecting, stranded},
};
use super::controls::MovementKeys;
use crate::session::Plan;

/// A message may quote a host or a file, so it is cut to what a panel can show.
const MAX_MESSAGE_CHARS: usize = 300;
const LEGEND_ROW: f32 = 28.0;
const SLOW_PING_MS: u16 = 100;
const BAD_PING_MS: u16 = 200;

/// What leads away from a screen.
pub(super) enum Action {
    Practice,
    QuickMatch,
    Browse,
    AskWhoCanSee,
    Host(Visibility),
    /// Quick Match found no room.
    HostForAnyone,
    AskForTicket,
    Join(Invite),
    /// Finish a match offline, since its host is lost.
    PlayOn(Box<Plan>),
    /// Back to the main menu. A room that runs on this machine is handed on.
    Leave,
    CloseRoom,
    /// The session is over, and not by the player's choice.
    Ended {
        why: String,
        refused: Option<Invite>,
    },
    Quit,
}

/// What the player is to the room that they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Alone,
    Host,
    Guest,
}

/// A page that the player opens over a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Menu {
    Pause,
    Invite,
    People,
    Person(PlayerId),
}

/// What the player asked for in one frame of a room's page.
#[derive(Default)]
pub(super) struct Wishes {
    pub(super) requests: Vec<Request>,
    pub(super) menu: Option<Menu>,
    pub(super) action: Option<Action>,
}

/// The choice that is `step` places after `current`, going round at either end.
pub(super) fn stepped<T: Copy + PartialEq>(choices: &[T], current: T, step: i32) -> T {
    let index = choices.iter().position(|&choice| choice == current);
    index.map_or(current, |index| {
        choices[(index as i32 + step).rem_euclid(choices.len() as i32) as usize]
    })
}

/// An error's message as a sentence that is safe to show.
pub(super) fn sentence(message: &str) -> String {
    let message = clean_text(message, MAX_MESSAGE_CHARS);
    let mut rest = message.trim_end_matches('.').chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).chain(['.']).collect()
}

/// A member's color, lightened so that small text in it can be read.
pub(super) fn ink(view: &View, member: &Member) -> Color {
    member_color(view.content(), member).pale(0.25)
}

fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What a member is, if a bot, or else how good their connection is.
fn connection(ui: &Ui<'_>, view: &View, player: PlayerId) -> (String, Color) {
    let theme = &ui.theme;
    let skill = view.room.member(player).and_then(|member| member.bot);
    match (skill, view.ping(player)) {
        (Some(skill), _) => (format!("{} bot", view.content().skills[skill].name), theme.muted),
        _ if view.room.is_away(player) => ("Reconnecting".to_owned(), theme.danger),
        (None, Some(ping)) if ping.is_host => ("Host".to_owned(), theme.muted),
        (None, Some(ping)) => {
            let path = if ping.is_relayed { "relayed" } else { "direct" };
            (format!("{} ms {path}", ping.round_trip_ms), ping_color(ui, ping.round_trip_ms))
        }
        (None, None) => (String::new(), theme.muted),
    }
}

fn ping_color(ui: &Ui<'_>, round_trip_ms: u16) -> Color {
    match round_trip_ms {
        ..SLOW_PING_MS => ui.theme.muted,
        SLOW_PING_MS..BAD_PING_MS => ui.theme.gold,
        BAD_PING_MS.. => ui.theme.danger,
    }
}

/// Cuts a row from the top of `area`, and the gap that follows it.
fn row(area: &mut Rect, height: f32, gap: f32) -> Rect {
    let row = area.cut_top(height);
    area.cut_top(gap);
    row
}

/// Draws a panel in the middle of the stage, and returns the room inside it.
fn dialog(ui: &mut Ui<'_>, width: f32, height: f32) -> Rect {
    let inside = ui.panel(Rect::centered(STAGE.center(), vec2(width, height)));
    inside.inset(ui.theme.padding, ui.theme.padding)
}

/// A problem in a box that is as tall as it needs, and stands on the bottom of `area`.
fn notice(ui: &mut Ui<'_>, mut area: Rect, title: &str, message: &str) {
    let theme = ui.theme;
    let style = theme.small.color(theme.text).wrap(area.width() - 2.0 * theme.padding);
    let text_height = ui.measure(message, style).y;
    let area = area.cut_bottom(text_height + 24.0 + 2.0 * theme.gap);
    ui.plate(area, theme.panel.mix(theme.danger, 0.07), theme.danger, 0.4);
    let mut inside = area.inset(theme.padding, theme.gap);
    ui.label(title, inside.cut_top(22.0), theme.strong.color(theme.danger));
    ui.label(message, inside, style);
}

/// A problem that matters whatever the page.
pub(super) fn banner(ui: &mut Ui<'_>, title: &str, message: &str) {
    notice(ui, Rect::new(240.0, 0.0, 800.0, 636.0), title, &clean_text(message, MAX_MESSAGE_CHARS));
}

/// Lists the keys of a match, the most needed first, for as many as `area` has room.
fn legend(ui: &mut Ui<'_>, mut area: Rect, letters: MovementKeys, role: Role) {
    let letters = letters.prompt();
    let keys = [
        (&*letters, "Move"),
        ("Mouse", "Aim"),
        ("Click", "Fire"),
        ("Tab", "Scores"),
        ("Esc", "Menu"),
        ("T", "Chat"),
        ("F3", "Network"),
        ("F11", "Fullscreen"),
    ];
    let keys = keys.into_iter().filter(|&(_, meaning)| meaning != "Chat" || role != Role::Alone);
    for (key, meaning) in keys.take((area.height() / LEGEND_ROW) as usize) {
        let mut line = area.cut_top(LEGEND_ROW);
        ui.keycap(key, &mut line.cut_left(76.0), ui.theme.muted);
        ui.label(meaning, line, ui.theme.small);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hosts_words_become_one_short_sentence() {
        assert_eq!(sentence("the room is\n\u{202e}full"), "The room is full.");
        assert_eq!(sentence(&"x".repeat(9999)).len(), MAX_MESSAGE_CHARS + 1);
    }
}
