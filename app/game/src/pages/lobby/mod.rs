//! The lobby: the ticket, who is here, what they say, what they will play, and Ready.

mod footer;
mod roster;
mod settings;

use bankshot_client::View;
use bankshot_discovery::Reachability::{Connecting, NoRelay};
use bankshot_gfx::Rect;
use bankshot_input::Controls;
use bankshot_link::Ticket;
use bankshot_rules::{Member, RoomRequest};
use bankshot_scene::{OrbLook, describe_stats, team_name};
use bankshot_ui::{Button, Ui, tr, tr_content};
use bankshot_widgets::{CopyButton, CutWithGap, content_area, halves, stepped};

pub(crate) use self::settings::LobbySharing;
use self::settings::MatchSettingsPanel;
use super::{PageOutput, PhonesPanel, RoomMenu, RoomRole, invite::InviteInfo, legend::legend};
use crate::{GameState, chat::Chat, profile::edit_profile};

/// The chat gives way to a long list of players, down to the least of these heights.
const CHAT_HEIGHTS: (f32, f32) = (130.0, 200.0);

/// On a small page, the lobby shows one of its panels at a time.
#[derive(Clone, Copy, Default, PartialEq)]
enum LobbyTab {
    #[default]
    Players,
    Match,
    You,
    Chat,
}

/// Where each panel goes, if it shows.
#[derive(Default)]
struct LobbyPanels {
    players: Option<Rect>,
    settings: Option<Rect>,
    yours: Option<Rect>,
    chat: Option<Rect>,
}

/// What the lobby shows of the room's other parts.
pub(crate) struct LobbyParts<'a> {
    pub(crate) chat: &'a mut Chat,
    /// Only where the room went online for phones.
    pub(crate) phones: Option<&'a mut PhonesPanel>,
    pub(crate) sharing: LobbySharing,
}

#[derive(Default)]
pub(crate) struct LobbyPage {
    settings: MatchSettingsPanel,
    copy_ticket: CopyButton,
    tab: LobbyTab,
}

impl LobbyPage {
    /// `strip` takes what it needs from the bottom of the room that it is given.
    pub(crate) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        invite: &InviteInfo,
        state: &mut GameState,
        LobbyParts { chat, phones, sharing }: LobbyParts<'_>,
        strip: impl FnOnce(&mut Ui<'_>, &mut Rect, &Controls),
    ) -> PageOutput {
        let mut output = PageOutput::default();
        let Some(me) = view.my_member() else { return output };
        ui.page("lobby", |ui| {
            let gap = if ui.is_compact() { ui.theme.gap / 2.0 } else { ui.theme.gap };
            let mut area = content_area(ui);
            let line = if ui.is_compact() { ui.theme.button } else { 56.0 };
            // An upright page has two rows in its header, and two in its footer.
            let header = area.take_top(if ui.is_upright() { 2.0 * line + gap } else { line }, gap);
            // A small page has no room for the status, unless it is a warning.
            let reachability = invite.own.as_ref().map(|own| own.reachability);
            let warns = ui.is_compact() && matches!(reachability, Some(Connecting | NoRelay));
            if warns && let Some((status, color)) = invite.status(ui) {
                ui.fitted(&status, area.take_top(18.0, gap), ui.theme.small.color(color));
            }
            let awaited = if ui.is_upright() { footer::AWAITED_HEIGHT } else { 0.0 };
            let footer = area.take_bottom(ui.theme.button.max(52.0) + awaited, gap);
            strip(ui, &mut area, &state.controls);

            let is_queued = !me.is_seated && !me.wants_to_watch;
            let home = if is_queued { tr!("lobby-watch") } else { tr!("lobby-ready") };
            ui.prefer_focus(&home);
            let panels = if ui.is_compact() {
                output.menu = self.tabs(ui, header, invite, chat);
                self.one_panel(area)
            } else {
                output.menu = self.header(ui, header, invite);
                all_panels(view, area, invite.role, gap)
            };
            if let Some(area) = panels.players {
                roster::draw(ui, view, area, invite.role, &mut output);
            }
            let has_talked = panels.chat.is_some_and(|area| chat.panel(ui, area));
            if let Some(area) = panels.settings {
                self.settings.draw(ui, view, area, sharing, &mut output);
            }
            let requests = &mut output.requests;
            if let Some(area) = panels.yours {
                let spare = own_panel(ui, view, area, state, requests);
                match phones {
                    Some(phones) if spare.height() > 100.0 => {
                        if phones.tile(ui, view, invite, spare) {
                            output.menu = Some(RoomMenu::Phones);
                        }
                    }
                    _ => legend(ui, spare, invite.role, view),
                }
            }
            output.transition = footer::draw(ui, view, footer, invite.role, requests);
            if has_talked {
                ui.focus(&home);
            }
        });
        output
    }

    fn tabs(
        &mut self,
        ui: &mut Ui<'_>,
        mut area: Rect,
        invite: &InviteInfo,
        chat: &Chat,
    ) -> Option<RoomMenu> {
        let is_online = invite.role != RoomRole::Alone;
        let mut tabs = vec![
            (LobbyTab::Players, tr!("lobby-tab-players")),
            (LobbyTab::Match, tr!("lobby-tab-match")),
            (LobbyTab::You, tr!("lobby-tab-you")),
        ];
        match chat.unread() {
            _ if !is_online => {}
            0 => tabs.push((LobbyTab::Chat, tr!("chat"))),
            lines => tabs.push((LobbyTab::Chat, tr!("chat-unread", lines = lines))),
        }
        let (tabs, names): (Vec<_>, Vec<_>) = tabs.into_iter().unzip();
        let gap = ui.theme.gap / 2.0;
        let buttons = match ui.is_upright() {
            true => area.take_top(ui.theme.button, gap),
            false => area.take_right(254.0, gap),
        };
        let current = tabs.iter().position(|&tab| tab == self.tab).unwrap_or(0);
        self.tab = tabs[ui.tabs(area, &names, current).unwrap_or(current)];

        let [first, second] = halves(buttons, gap);
        let (text, key, menu) = match is_online {
            true => (tr!("invite"), 'I', RoomMenu::Invite),
            false => (tr!("phones"), 'H', RoomMenu::Phones),
        };
        let is_inviting = ui.button(first, Button::new(&text).shortcut(key));
        let is_pausing = ui.button(second, Button::new(&tr!("pause-menu")));
        is_inviting.then_some(menu).or(is_pausing.then_some(RoomMenu::Pause))
    }

    fn one_panel(&self, area: Rect) -> LobbyPanels {
        let on = |tab| (self.tab == tab).then_some(area);
        LobbyPanels {
            players: on(LobbyTab::Players),
            settings: on(LobbyTab::Match),
            yours: on(LobbyTab::You),
            chat: on(LobbyTab::Chat),
        }
    }

    fn header(&mut self, ui: &mut Ui<'_>, mut area: Rect, invite: &InviteInfo) -> Option<RoomMenu> {
        let is_alone = invite.role == RoomRole::Alone;
        let theme = ui.theme;
        let title = if is_alone { tr!("lobby-title-practice") } else { tr!("lobby-title") };
        let mut left = area.take_left(580.0, theme.gap);
        if let Some(code) = &invite.code {
            let mut lines = left.cut_right(360.0).inset(0.0, 4.0);
            ui.label(&tr!("invite-code"), lines.cut_top(20.0), theme.caption.right());
            ui.faded(invite.code_opacity(), |ui| {
                ui.label(&code.to_string(), lines, theme.heading.right())
            });
        }
        ui.label(&title, left, theme.title);
        let Some(ticket) = invite.ticket.as_ref().map(Ticket::to_string) else {
            let note = if is_alone { tr!("lobby-offline") } else { tr!("lobby-no-ticket") };
            let text = tr!("phones");
            let wants_phones = is_alone
                && ui.button(area.take_right(150.0, theme.gap), Button::new(&text).shortcut('H'));
            ui.fitted(&note, area, theme.small.right());
            return wants_phones.then_some(RoomMenu::Phones);
        };
        let button = area.take_right(236.0, theme.gap);
        let invite_button = area.take_right(124.0, theme.gap);
        let is_copied = self.copy_ticket.has_copied();

        ui.plate(area, theme.panel, if is_copied { theme.good } else { theme.outline }, 0.0);
        let mut lines = area.inset(theme.padding, 8.0);
        let (caption, color) = match is_copied {
            true => (tr!("lobby-ticket-copied"), theme.good),
            false => (invite.audience().0, theme.muted),
        };
        ui.fitted(&caption, lines.cut_top(18.0), theme.caption.color(color));
        match invite.status(ui) {
            Some((status, color)) => ui.fitted(&status, lines, theme.small.color(color)),
            None => ui.label(&ticket, lines, theme.small.color(theme.text)),
        };
        let is_inviting = ui.button(invite_button, Button::new(&tr!("invite")).shortcut('I'));
        // A link opens for a friend who has installed nothing, and the desktop game takes it too.
        let (text, copied) = match invite.web_link() {
            Some(link) => (tr!("invite-copy-link"), link),
            None => (tr!("invite-copy-ticket"), ticket),
        };
        self.copy_ticket.draw(ui, button, Button::new(&text).shortcut('C'), &copied);
        is_inviting.then_some(RoomMenu::Invite)
    }
}

fn all_panels(view: &View, mut area: Rect, role: RoomRole, gap: f32) -> LobbyPanels {
    let mut players = area.cut_left(580.0);
    let yours = area.cut_right(236.0);
    let spare = players.height() - gap - roster::least_height(view);
    let chat_height = spare.clamp(CHAT_HEIGHTS.0, CHAT_HEIGHTS.1);
    let chat =
        if role == RoomRole::Alone { None } else { Some(players.take_bottom(chat_height, gap)) };
    let settings = Some(area.inset(gap, 0.0));
    LobbyPanels { players: Some(players), settings, yours: Some(yours), chat }
}

/// Returns the room that is left at its bottom.
fn own_panel(
    ui: &mut Ui<'_>,
    view: &View,
    area: Rect,
    state: &mut GameState,
    requests: &mut Vec<RoomRequest>,
) -> Rect {
    let Some(me) = view.my_member() else { return area };
    let mut area = ui.panel(area);
    let profile;
    if ui.is_upright() {
        profile = area.take_top(area.height() * 0.4, 6.0);
    } else if ui.is_compact() {
        [profile, area] = halves(area, ui.theme.gap);
    } else {
        ui.label(&tr!("lobby-you"), area.take_top(22.0, 6.0), ui.theme.caption);
        profile = area.take_top(232.0, 6.0);
    }
    // A team's shape would hide the one being chosen.
    let look = OrbLook { team: None, ..OrbLook::of(me) };
    if edit_profile(ui, profile, state, view.content(), look) {
        requests.push(RoomRequest::Profile(state.profile()));
    }
    let height = ui.theme.row.max(38.0);
    let mut line = || area.take_top(height, 6.0);
    let watch = ui.toggle(line(), &tr!("lobby-watch"), me.wants_to_watch, true);
    requests.extend(watch.map(RoomRequest::Watch));
    if me.is_seated && ui.button(line(), Button::new(&tr!("warm-up")).shortcut('W')) {
        requests.push(RoomRequest::WarmUp(true));
    }
    if let Some(team) = me.team {
        let name = tr!("lobby-team-name", team = team_name(view.content(), team));
        let step = ui.stepper(line(), &tr!("lobby-team"), &name, true);
        requests.extend(step.map(|_| RoomRequest::JoinTeam(team.other())));
    }
    requests.extend(choose_kit(ui, view, me, &mut area));
    area.cut_bottom(area.height().min(196.0))
}

/// Where the host has kits on. It cuts the room that it needs from the top of `area`.
fn choose_kit(ui: &mut Ui<'_>, view: &View, me: &Member, area: &mut Rect) -> Option<RoomRequest> {
    let content = view.content();
    let chosen = view.room.kit_of(me, content)?;
    let kit = &content.kits[chosen];
    let line = area.take_top(ui.theme.row.max(38.0), 4.0);
    let step = ui.stepper(line, &tr!("arms-kit"), &tr_content!(kit, name), true);
    let weapons = kit.weapons.iter().map(|&id| tr_content!(content.weapons[id], name));
    for note in [Vec::from_iter(weapons).join(" · "), describe_stats(kit.stats)] {
        ui.fitted(&note, area.take_top(18.0, 0.0), ui.theme.small.centered());
    }
    area.cut_top(ui.theme.gap / 2.0);
    Some(RoomRequest::Kit(stepped(&Vec::from_iter(content.offered_kits()), chosen, step?)))
}
