//! Which page is over the match, and what the player asks for on it.

use bankshot_client::{Status, View};
use bankshot_errors::Translate;
use bankshot_gfx::Rect;
use bankshot_input::Controls;
use bankshot_preferences::UserSettings;
use bankshot_rules::{Phase, Request};
use bankshot_setup::Session;
use bankshot_ui::{Command, Ui};

use super::RoomScreen;
use crate::{
    local_players::Foreground,
    screens::{
        self, InviteInfo, PageOutput, PauseChoice, PeopleChoice, PersonChoice, RoomMenu, RoomRole,
        Transition,
    },
};

/// Someone who is still firing as the match ends has not asked to skip its final shot.
const SKIP_AFTER_SECONDS: f32 = 0.5;

impl RoomScreen {
    pub(super) fn page(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        controls: &mut Controls,
        player: &mut UserSettings,
        is_firing: bool,
    ) -> Option<Transition> {
        let rest = self.session.rest_of_match();
        match (self.session.status(), self.menus.last()) {
            (&Status::Reconnecting { attempt, of }, _) => {
                screens::reconnecting(ui, attempt, of, rest)
            }
            (Status::Migrating, _) => screens::migrating(ui),
            (Status::Ended(why), _) => screens::stranded(ui, &why.translate(), rest?),
            (_, Some(&menu)) => self.menu(ui, view, menu, controls, player),
            (_, None) => self.phase_page(ui, view, controls, player, is_firing),
        }
    }

    fn menu(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        menu: RoomMenu,
        controls: &mut Controls,
        player: &mut UserSettings,
    ) -> Option<Transition> {
        if matches!(menu, RoomMenu::Pause) {
            self.local_players.draw_strip(
                ui,
                view,
                Foreground::Pause,
                controls,
                &mut bankshot_widgets::page_area(ui),
            );
        }
        match menu {
            RoomMenu::Pause => match screens::pause(ui, view, self.role, self.lesson.is_some())? {
                PauseChoice::Resume => self.menus.clear(),
                PauseChoice::Open(menu) => self.menus.push(menu),
                PauseChoice::Chat => {
                    self.chat.open();
                    self.menus.clear();
                }
                PauseChoice::EndMatch => {
                    self.requests.push_back(Request::EndMatch);
                    self.menus.clear();
                }
                PauseChoice::Exit(action) => return Some(action),
            },
            RoomMenu::Settings if self.settings.frame(ui, controls, player, view.content()) => {
                self.close_menu()
            }
            RoomMenu::Scores if screens::scores_page(ui, view) => self.close_menu(),
            RoomMenu::Settings | RoomMenu::Scores => {}
            RoomMenu::Invite => {
                let invite_info = invite_info(&self.session, self.role);
                if self.invite_panel.frame(ui, invite_info, view.room.is_locked) {
                    self.close_menu();
                }
            }
            RoomMenu::People => match screens::people(ui, view, |id| self.session.is_muted(id))? {
                PeopleChoice::Person(id) => self.menus.push(RoomMenu::Person(id)),
                PeopleChoice::Ask(request) => self.requests.push_back(request),
                PeopleChoice::Back => self.close_menu(),
            },
            RoomMenu::Person(id) => match screens::person(ui, view, id, self.session.is_muted(id))?
            {
                PersonChoice::Mute(is_muted) => {
                    self.session.set_muted(id, is_muted);
                    self.chat.forget(id);
                }
                PersonChoice::Expel(request) => {
                    self.requests.push_back(request);
                    self.close_menu();
                }
                PersonChoice::Back => self.close_menu(),
            },
        }
        None
    }

    fn close_menu(&mut self) {
        self.menus.pop();
    }

    fn phase_page(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        controls: &mut Controls,
        player: &mut UserSettings,
        is_firing: bool,
    ) -> Option<Transition> {
        let (mut output, foreground) = (PageOutput::default(), self.foreground(view));
        let strip = |ui: &mut Ui<'_>, area: &mut Rect| {
            self.local_players.draw_strip(ui, view, foreground, controls, area)
        };
        match view.room.phase {
            _ if let Some(lesson) = &self.lesson => {
                output.action = lesson.page(ui, view, &self.scene)
            }
            Phase::Lobby => {
                let invite_info = invite_info(&self.session, self.role);
                output = self.lobby.frame(ui, view, invite_info, player, &mut self.chat, strip);
            }
            Phase::Results => {
                self.chat.hold_focus(ui);
                output = match view.stage.spec.is_cooperative {
                    true => screens::run_over(ui, view, &self.best_score),
                    false => screens::results(ui, view, self.role, strip),
                };
                self.chat_over_page(ui);
            }
            Phase::Countdown | Phase::Play | Phase::FinalShot => ui.page("match", |ui| {
                if controls.wants_scoreboard() {
                    screens::scoreboard(ui, view);
                }
                self.chat_over_page(ui);
                let can_skip =
                    view.room.phase == Phase::FinalShot && view.phase_age() > SKIP_AFTER_SECONDS;
                if can_skip && (is_firing || ui.take_shortcut(' ')) {
                    output.requests.push(Request::SkipFinalShot);
                }
            }),
        }
        let wants_menu = ui.take_back() || ui.take_command(Command::Pause);
        self.menus.extend(output.menu.or(wants_menu.then_some(RoomMenu::Pause)));
        self.requests.extend(output.requests);
        output.action
    }

    fn chat_over_page(&mut self, ui: &mut Ui<'_>) {
        if self.role == RoomRole::Alone {
            return;
        }
        if !self.chat.is_open() && ui.take_command(Command::Chat) {
            self.chat.open();
        }
        self.chat.overlay(ui);
    }
}

fn invite_info(session: &Session, role: RoomRole) -> InviteInfo<'_> {
    let own_invite = session.own_invite();
    InviteInfo {
        role,
        ticket: session.ticket(),
        code: session.code(),
        site: session.site(),
        is_ready: own_invite.as_ref().is_none_or(|invite| invite.is_ready),
        reachability: own_invite.as_ref().map(|invite| invite.reachability),
        visibility: own_invite.map(|invite| invite.visibility),
    }
}
