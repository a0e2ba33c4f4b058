//! Which page is over the match, and what the player asks for on it.

use bankshot_client::{Status, View};
use bankshot_gfx::Rect;
use bankshot_input::Controls;
use bankshot_rules::{Phase, RoomRequest};
use bankshot_setup::{AppSetup, PrintingSession};
use bankshot_ui::{Ui, UiCommand};
use bankshot_widgets::{content_area, take_pasted};

use super::{RoomScreen, phones};
use crate::{
    GameState, RoomKind, Transition,
    chat::Audience,
    local_players::Foreground,
    pages::{
        self, InviteInfo, LobbyParts, LobbySharing, MenuChoice, PageOutput, PauseOptions, RoomMenu,
        RoomRole,
    },
};

/// Someone who is still firing as the match ends has not asked to skip its final shot.
const SKIP_AFTER_SECONDS: f32 = 0.5;

impl RoomScreen {
    pub(super) fn page(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        state: &mut GameState,
        is_firing: bool,
    ) -> Option<Transition> {
        // A dialog would take the keys that are meant for the field.
        let is_interrupted =
            self.connection.is_interrupted() && !self.chat.is_open() && !ui.is_typing();
        match (self.session.client().status(), self.menus.last()) {
            (Status::Reconnecting, _) if is_interrupted => pages::reconnecting(ui),
            (Status::Migrating, _) if is_interrupted => pages::migrating(ui),
            (_, Some(&menu)) => self.menu(ui, view, menu, state),
            (_, None) => self.phase_page(ui, view, state, is_firing),
        }
    }

    fn menu(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        menu: RoomMenu,
        state: &mut GameState,
    ) -> Option<Transition> {
        let back = |is_done: bool| is_done.then_some(MenuChoice::Back);
        let choice = match menu {
            RoomMenu::Pause => {
                let area = &mut content_area(ui);
                self.local_players.draw_strip(ui, view, Foreground::Pause, &state.controls, area);
                let options = PauseOptions {
                    is_lesson: self.lesson.is_some(),
                    can_keep_map: self.can_keep_map(view, state),
                    can_edit_map: self.kind == RoomKind::MapTrial && self.role != RoomRole::Alone,
                };
                pages::pause(ui, view, self.role, options, state.setup.platform)
            }
            RoomMenu::Settings => back(self.settings.draw(ui, state, view.content())),
            RoomMenu::Scores => back(pages::scores_page(ui, view)),
            RoomMenu::Emotes => pages::emotes(ui),
            RoomMenu::BestShot => back(pages::best_shot(ui, view, &mut self.results.best_shot)),
            RoomMenu::Maps => pages::choose_map(ui, view, &mut self.map_pictures),
            RoomMenu::Share => self.share_page(ui, view, state),
            RoomMenu::Invite => {
                let invite = invite_info(&self.session, self.role, &state.setup);
                self.invite_panel.frame(ui, view, &invite)
            }
            RoomMenu::Phones if self.role == RoomRole::Alone && state.setup.net.site.is_some() => {
                let plan = Box::new(phones::online_copy(view, state));
                Some(MenuChoice::Exit(Transition::Enter(plan, RoomKind::WithPhones)))
            }
            RoomMenu::Phones => {
                let invite = invite_info(&self.session, self.role, &state.setup);
                back(self.phones.frame(ui, view, &invite))
            }
            RoomMenu::ConfirmNewInvite => pages::confirm_new_invite(ui, view),
            RoomMenu::ConfirmBan(id) => pages::confirm_ban(ui, view, id),
            RoomMenu::People => pages::people(ui, view, |id| self.session.client().is_muted(id)),
            RoomMenu::Person(id) => pages::person(ui, view, id, self.session.client().is_muted(id)),
        };
        match choice? {
            MenuChoice::Open(menu) => self.menus.push(menu),
            MenuChoice::Back => _ = self.menus.pop(),
            MenuChoice::Chat(audience) => {
                self.chat.open(audience);
                self.menus.clear();
            }
            MenuChoice::Request(request) => self.requests.push_back(request),
            MenuChoice::RequestAndClose(request) => {
                self.requests.push_back(request);
                self.menus.pop();
            }
            MenuChoice::RequestAndResume(request) => {
                self.requests.push_back(request);
                self.menus.clear();
            }
            MenuChoice::ReplaceInvite => {
                self.session.replace_invite();
                self.menus.pop();
            }
            MenuChoice::ToggleFullscreen => {
                state.settings.change(|chosen| chosen.fullscreen = !chosen.fullscreen);
            }
            MenuChoice::KeepMap => {
                self.keep_map(ui, view, state);
                self.menus.pop();
            }
            MenuChoice::Mute(id, is_muted) => {
                self.session.client_mut().set_muted(id, is_muted);
                self.chat.forget(view.room.member(id)?.fingerprint);
            }
            MenuChoice::Exit(transition) => return Some(transition),
        }
        None
    }

    fn phase_page(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        state: &mut GameState,
        is_firing: bool,
    ) -> Option<Transition> {
        let mut output = PageOutput::default();
        let foreground = self.foreground(view);
        let can_keep_map = self.can_keep_map(view, state);
        let mut strip = |ui: &mut Ui<'_>, area: &mut Rect, controls: &Controls| {
            self.local_players.draw_strip(ui, view, foreground, controls, area)
        };
        match view.room.phase {
            _ if let Some(lesson) = &self.lesson => {
                output.transition = lesson.page(ui, view, &self.scene, state)
            }
            Phase::Lobby if pages::is_warming_up(view) => ui.page("warm-up", |ui| {
                self.chat_over_page(ui);
                output.requests.extend(pages::warm_up(ui, view));
            }),
            Phase::Lobby => {
                let invite = invite_info(&self.session, self.role, &state.setup);
                let phones = (self.kind == RoomKind::WithPhones).then_some(&mut self.phones);
                let sharing = LobbySharing { can_keep_map, offers: self.share.offer_count() };
                let parts = LobbyParts { chat: &mut self.chat, phones, sharing };
                output = self.lobby.frame(ui, view, &invite, state, parts, strip);
                if output.keeps_map {
                    self.keep_map(ui, view, state);
                }
                if let Some(text) = take_pasted(ui) {
                    self.share.paste(ui, state, &text);
                    output.menu = Some(RoomMenu::Share);
                }
            }
            Phase::Results if view.stage.spec.is_cooperative => {
                self.chat.hold_focus(ui);
                output = pages::run_over(ui, view, &self.best_score);
                self.chat_over_page(ui);
            }
            Phase::Results => {
                self.chat.hold_focus(ui);
                let strip = |ui: &mut Ui<'_>, area: &mut Rect| strip(ui, area, &state.controls);
                let chat = (self.role != RoomRole::Alone).then_some(&mut self.chat);
                output = self.results.frame(ui, view, chat, &mut self.map_pictures, strip);
            }
            Phase::Intermission if pages::is_picking(view) => {
                self.chat.hold_focus(ui);
                output.requests.extend(pages::pick_cards(
                    ui,
                    view,
                    &self.local_players.pickers(view),
                ));
                if self.chat.is_open() {
                    self.chat.overlay(ui);
                }
            }
            Phase::Countdown | Phase::Play | Phase::Intermission | Phase::FinalShot => {
                ui.page("match", |ui| {
                    // Its usual key switches an open chat's audience.
                    if state.controls.wants_scoreboard() && !self.chat.is_open() {
                        pages::scoreboard(ui, view);
                    }
                    self.chat_over_page(ui);
                    output.requests.extend(pages::seat_hint(ui, view, self.notices.is_benched()));
                    let can_skip = view.room.phase == Phase::FinalShot
                        && view.phase_age() > SKIP_AFTER_SECONDS;
                    if can_skip && (is_firing || ui.take_shortcut(' ')) {
                        output.requests.push(RoomRequest::SkipFinalShot);
                    }
                })
            }
        }
        let wants_menu = ui.take_back() || ui.take_command(UiCommand::Pause);
        self.menus.extend(output.menu.or(wants_menu.then_some(RoomMenu::Pause)));
        self.requests.extend(output.requests);
        output.transition
    }

    fn chat_over_page(&mut self, ui: &mut Ui<'_>) {
        if self.role == RoomRole::Alone {
            return;
        }
        if !self.chat.is_open()
            && let Some(audience) = Audience::asked_for(ui)
        {
            self.chat.open(audience);
        }
        self.chat.overlay(ui);
    }
}

fn invite_info(session: &PrintingSession, role: RoomRole, setup: &AppSetup) -> InviteInfo {
    InviteInfo {
        role,
        ticket: session.invite().map(|it| it.ticket.clone()),
        code: session.invite().and_then(|invite| invite.code.as_ref()).cloned(),
        site: setup.net.site.clone(),
        share_sheet: setup.platform.page.filter(|page| page.can_share()),
        own: session.invite().and_then(|invite| invite.own.clone()),
    }
}
