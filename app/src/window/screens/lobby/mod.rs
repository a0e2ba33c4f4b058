//! The lobby: the ticket, who is here, what they say, what they will play, and Ready.

mod roster;
mod settings;

use bankshot_client::View;
use bankshot_link::{RoomCode, Ticket};
use bankshot_render::{
    OrbLook, Rect,
    ui::{Button, Ui},
};
use bankshot_rules::{Member, Request};
use glam::vec2;

use self::settings::SettingsPanel;
use super::{Action, Menu, Role, Wishes, counted, ink, invite::CopyButton, legend, row};
use crate::window::{chat::Chat, controls::MovementKeys, player::Player};

/// Over the line that says what is awaited, so that a toast hides nothing that can be pressed.
pub(crate) const LOBBY_TOAST: Rect = Rect { min: vec2(316.0, 648.0), max: vec2(846.0, 700.0) };
/// The chat gives way to a long list of players, down to the least of these heights.
const CHAT_HEIGHTS: (f32, f32) = (100.0, 200.0);
/// Past this many, those who are waited for are counted and not named.
const MAX_NAMED: usize = 2;

/// How the player came into the room, and how others can.
#[derive(Clone, Copy)]
pub(crate) struct Door<'a> {
    pub(crate) role: Role,
    pub(crate) ticket: Option<&'a Ticket>,
    pub(crate) code: Option<&'a RoomCode>,
}

#[derive(Default)]
pub(crate) struct Lobby {
    settings: SettingsPanel,
    copy_ticket: CopyButton,
}

impl Lobby {
    pub(crate) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        door: Door<'_>,
        player: &mut Player,
        letters: MovementKeys,
        chat: &mut Chat,
    ) -> Wishes {
        let mut wishes = Wishes::default();
        let Some(me) = view.my_member() else { return wishes };
        ui.page("lobby", |ui| {
            let gap = ui.theme.gap;
            let mut area = Rect::new(24.0, 20.0, 1232.0, 680.0);
            let (header, footer) = (row(&mut area, 56.0, gap), area.cut_bottom(52.0));
            area.cut_bottom(gap);
            let mut players = area.cut_left(580.0);
            let yours = area.cut_right(236.0);

            let home = if me.is_seated { "Ready" } else { "Just watch" };
            ui.prefer_focus(home);
            wishes.menu = self.header(ui, header, door);
            let talk = (door.role != Role::Alone).then(|| {
                let spare = players.height() - gap - roster::least_height(view);
                let talk = players.cut_bottom(spare.clamp(CHAT_HEIGHTS.0, CHAT_HEIGHTS.1));
                players.cut_bottom(gap);
                talk
            });
            roster::draw(ui, view, players, door.role, &mut wishes);
            let has_talked = talk.is_some_and(|talk| chat.panel(ui, talk));
            let requests = &mut wishes.requests;
            requests.extend(self.settings.draw(ui, view, area.inset(gap, 0.0)).map(Request::Set));
            let spare = own_panel(ui, view, yours, player, requests);
            legend(ui, spare, letters, door.role);
            wishes.action = bottom_bar(ui, view, footer, door.role, requests);
            if has_talked {
                ui.focus(home);
            }
        });
        wishes
    }

    fn header(&mut self, ui: &mut Ui<'_>, mut area: Rect, door: Door<'_>) -> Option<Menu> {
        let Door { role, ticket, code } = door;
        let theme = ui.theme;
        let title = if role == Role::Alone { "PRACTICE" } else { "LOBBY" };
        let mut left = area.cut_left(580.0);
        area.cut_left(theme.gap);
        if let Some(code) = code {
            let mut lines = left.cut_right(360.0).inset(0.0, 4.0);
            ui.label("ROOM CODE", lines.cut_top(20.0), theme.caption.right());
            ui.label(&code.to_string(), lines, theme.heading.right());
        }
        ui.label(title, left, theme.title);
        let Some(ticket) = ticket.map(Ticket::to_string) else {
            let note = match role {
                Role::Alone => "Offline. To play with friends, choose Host in the main menu.",
                Role::Host | Role::Guest => "The room's ticket is on its way…",
            };
            ui.label(note, area, theme.small.right());
            return None;
        };
        let button = area.cut_right(236.0);
        area.cut_right(theme.gap);
        let invite = area.cut_right(124.0);
        area.cut_right(theme.gap);
        let is_copied = self.copy_ticket.has_copied();

        ui.plate(area, theme.panel, if is_copied { theme.good } else { theme.outline }, 0.0);
        let mut lines = area.inset(theme.padding, 8.0);
        let (caption, color) = match is_copied {
            true => ("NOW PASTE IT TO FRIENDS", theme.good),
            false => ("THE TICKET TO THIS ROOM", theme.muted),
        };
        ui.label(caption, lines.cut_top(18.0), theme.caption.color(color));
        ui.label(&ticket, lines, theme.small.color(theme.text));
        let is_inviting = ui.button(invite, Button::new("Invite").shortcut('I'));
        self.copy_ticket.draw(ui, button, Button::new("Copy ticket").shortcut('C'), &ticket);
        is_inviting.then_some(Menu::Invite)
    }
}

/// Returns the room that is left at its bottom.
fn own_panel(
    ui: &mut Ui<'_>,
    view: &View,
    area: Rect,
    player: &mut Player,
    requests: &mut Vec<Request>,
) -> Rect {
    let (theme, content) = (ui.theme, view.content());
    let Some(me) = view.my_member() else { return area };
    let mut area = ui.panel(area);
    ui.label("YOU", row(&mut area, 22.0, 6.0), theme.caption);
    // A team's shape would hide the one being chosen.
    let look = OrbLook { team: None, ..OrbLook::of(me) };
    if player.edit_profile(ui, row(&mut area, 232.0, 6.0), content, look) {
        requests.push(Request::Profile(player.profile()));
    }
    let watch = ui.toggle(row(&mut area, 38.0, 6.0), "Just watch", me.wants_to_watch, true);
    requests.extend(watch.map(Request::Watch));
    if let Some(team) = me.team {
        let name = format!("Team {}", content.tuning.teams[team.index()].name);
        let step = ui.stepper(area.cut_top(38.0), "Team", &name, true);
        requests.extend(step.map(|_| Request::JoinTeam(team.other())));
    }
    area.cut_bottom(168.0)
}

fn bottom_bar(
    ui: &mut Ui<'_>,
    view: &View,
    mut area: Rect,
    role: Role,
    requests: &mut Vec<Request>,
) -> Option<Action> {
    let (gap, me) = (ui.theme.gap, view.my_member()?);
    let mut action = ui.button(area.cut_left(118.0), Button::new("Leave")).then_some(Action::Leave);
    if role == Role::Host {
        area.cut_left(gap);
        let is_closing = ui.button(area.cut_left(150.0), Button::new("Close room"));
        action = action.or(is_closing.then_some(Action::CloseRoom));
    }
    let ready = area.cut_right(236.0);
    area.cut_right(gap);
    if view.is_leader() {
        let start = Button::new("Start now").enabled(view.room.seated().next().is_some());
        requests.extend(ui.button(area.cut_right(150.0), start).then_some(Request::Start));
    }
    let button = Button::new("Ready").shortcut('R').enabled(me.is_seated);
    let instead = if me.is_seated { me.is_ready.then_some("Not ready") } else { Some("Watching") };
    if ui.button(ready, button.primary(instead.is_none()).showing(instead)) {
        requests.push(Request::Ready(!me.is_ready));
    }
    what_is_awaited(ui, view, area.inset(gap, 0.0));
    action
}

fn what_is_awaited(ui: &mut Ui<'_>, view: &View, area: Rect) {
    let (theme, room) = (ui.theme, &view.room);
    let style = theme.body.centered();
    if let Some(seconds) = view.my_member().and_then(|me| roster::seconds_to_ready(view, me)) {
        let warning = format!("Be ready within {seconds} s, or you lose your seat");
        ui.label(&warning, area, style.color(theme.gold));
        return;
    }
    let missing = u32::from(room.min_people).saturating_sub(room.present().count() as u32);
    let unready: Vec<&Member> = room.present().filter(|it| it.is_seated && !it.is_ready).collect();
    let line = match unready[..] {
        _ if missing > 0 => format!("Waiting for {} to join", counted(missing, "more player")),
        _ if !room.has_enough_players(view.content()) && view.is_leader() => {
            "Waiting for an opponent: invite a friend, or add a bot".to_owned()
        }
        _ if !room.has_enough_players(view.content()) => "Waiting for an opponent".to_owned(),
        [] if view.is_leader() => "Press Start now to watch the bots play".to_owned(),
        [] => "Waiting for the match to be started".to_owned(),
        [only] if only.id == view.me => "The match starts when you are ready".to_owned(),
        _ if unready.len() > MAX_NAMED => {
            format!("Waiting for {} players to be ready", unready.len())
        }
        _ => {
            let mut words = Vec::new();
            for (member, lead) in unready.iter().zip(["Waiting for", "and"]) {
                let name = if member.id == view.me { "you" } else { &member.name };
                words.extend([(lead, theme.text), (name, ink(view, member))]);
            }
            return ui.phrases(&words, area, style);
        }
    };
    ui.label(&line, area, style);
}
