//! A stay in a room as the window shows it: the match, and the page that each phase puts over it.

mod best_score;
mod devices;
mod pages;

use std::{
    collections::VecDeque,
    sync::Arc,
    thread::{self, JoinHandle},
};

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_client::{Event, Status, View};
use bankshot_content::{Content, LoadedContent};
use bankshot_discovery::Invite;
use bankshot_errors::Translate;
use bankshot_input::Controls;
use bankshot_link::Path;
use bankshot_preferences::UserSettings;
use bankshot_rules::{Notice, Phase, Profile, Request, Slot};
use bankshot_scene::{Scene, UiFigures};
use bankshot_session::{Parting, Plan};
use bankshot_setup::{AppSetup, Session};
use bankshot_ui::{Feedback, Hands, Ui, tr};
use bankshot_widgets::{banner, sentence};
use glam::vec2;

use crate::{
    chat::Chat,
    lesson::Lesson,
    local_players::LocalPlayers,
    screens::{
        self, InvitePanel, LobbyPage, NAMES, NetworkOverlay, RoomMenu, RoomRole, SettingsPage,
        Transition, text_color, with_names,
    },
    toasts::Toasts,
};

pub(super) use self::best_score::BestScoreTracker;

/// A host hangs up on whoever sends over 40 requests a second, as a held key could.
const REQUEST_SECONDS: f32 = 1.0 / 25.0;
const MAX_WAITING_REQUESTS: usize = 8;
/// A ping that changed every frame could not be read, and would be shaped anew each time.
const STATUS_SECONDS: f32 = 0.5;

pub(super) struct RoomScreen {
    session: Session,
    role: RoomRole,
    invite: Option<Invite>,
    /// The last frame's.
    view: Option<View>,
    scene: Scene,
    lesson: Option<Lesson>,
    local_players: LocalPlayers,
    best_score: BestScoreTracker,
    lobby: LobbyPage,
    settings: SettingsPage,
    invite_panel: InvitePanel,
    chat: Chat,
    network: NetworkOverlay,
    toasts: Toasts,
    requests: VecDeque<Request>,
    seconds_since_request: f32,
    seconds_until_status: f32,
    /// Those that are open. Only the last is shown, and closing it returns to the one before.
    menus: Vec<RoomMenu>,
    autopilot: Option<String>,
    results_wanted: Option<u32>,
}

impl RoomScreen {
    pub(super) fn start(
        plan: Plan,
        profile: Profile,
        setup: &AppSetup,
        loaded: &LoadedContent,
    ) -> Result<Self> {
        let (role, invite) = match &plan {
            Plan::Host { .. } => (RoomRole::Host, None),
            Plan::Join { invite, .. } => (RoomRole::Guest, Some(invite.clone())),
            Plan::Practice { .. } | Plan::Resume(_) => (RoomRole::Alone, None),
        };
        let is_practice = matches!(plan, Plan::Practice { .. });
        let mut session = Session::start(plan, profile, setup)?;
        if is_practice {
            session.follow_files(loaded)?;
        }
        Ok(Self {
            session,
            role,
            invite,
            view: None,
            scene: Scene::default(),
            lesson: None,
            local_players: LocalPlayers::default(),
            best_score: BestScoreTracker::default(),
            lobby: LobbyPage::default(),
            settings: SettingsPage::default(),
            invite_panel: InvitePanel::default(),
            chat: Chat::default(),
            network: NetworkOverlay::default(),
            toasts: Toasts::default(),
            requests: VecDeque::new(),
            seconds_since_request: 0.0,
            seconds_until_status: 0.0,
            menus: Vec::new(),
            autopilot: None,
            results_wanted: None,
        })
    }

    /// Leads the player through the lesson, whose room this must be.
    pub(super) fn teach(&mut self) {
        self.session.stop_following_files();
        self.lesson = Some(Lesson::default());
    }

    /// Makes this the trial of a map that is open in the editor, and need not be on disk.
    pub(super) fn try_out(&mut self, ui: &Ui<'_>) {
        self.session.stop_following_files();
        self.best_score.is_automated = true;
        if ui.hands() == Hands::Keyboard {
            self.toasts.add(vec![(tr!("editor-way-back"), ui.theme.accent)]);
        }
    }

    /// The content as it is on disk now, in practice.
    pub(super) fn own_content(&self) -> Option<&Content> {
        self.session.followed_content()
    }

    /// Lets a bot of this skill play, and quits after this many results.
    pub(super) fn automate(&mut self, skill: Option<&str>, results: Option<u32>) {
        if let Some(skill) = skill {
            self.session.set_autopilot(skill);
            self.best_score.is_automated = true;
        }
        (self.autopilot, self.results_wanted) = (skill.map(str::to_owned), results);
    }

    /// Says why the player is here, and no longer in the room that Quick Match opened for them.
    pub(super) fn tell_of_company(&mut self, ui: &Ui<'_>) {
        self.toasts.add(vec![(tr!("toast-company"), ui.theme.good)]);
    }

    /// Makes leaving end a room that runs on this machine, where it would be handed on.
    pub(super) fn close_on_leaving(&mut self) {
        self.session.set_parting(Parting::CloseRoom);
    }

    /// Says goodbye on another thread, since a host that is silent is waited for. A browser starts
    /// no thread, and drops the session here, where it waits for nothing.
    pub(super) fn leave(self) -> Option<JoinHandle<()>> {
        let session = self.session;
        thread::Builder::new().name("farewell".to_owned()).spawn(|| drop(session)).ok()
    }

    #[cfg(test)]
    pub(super) fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    #[cfg(test)]
    pub(super) fn scene(&self) -> &Scene {
        &self.scene
    }

    #[cfg(test)]
    pub(super) fn session(&self) -> &Session {
        &self.session
    }

    pub(super) fn has_arrived(&self) -> bool {
        self.view.is_some()
    }

    pub(super) fn is_aiming(&self) -> bool {
        self.is_match_in_front() && !self.chat.is_open()
    }

    fn is_match_in_front(&self) -> bool {
        self.session.status() == &Status::InRoom
            && self.menus.is_empty()
            && !self.lesson.as_ref().is_some_and(Lesson::is_over)
            && self.view.as_ref().is_some_and(is_in_arena)
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        controls: &mut Controls,
        player: &mut UserSettings,
        audio: &mut Audio,
        shows_network: bool,
    ) -> Option<Transition> {
        let inputs = self.take_inputs(controls);
        let events = self.session.update(inputs);
        if self.results_wanted.is_some_and(|wanted| self.session.results_seen() >= wanted) {
            return Some(Transition::Quit);
        }
        if let Some(plan) = self.session.take_company() {
            let (autopilot, results_wanted) = (self.autopilot.take(), self.results_wanted);
            return Some(Transition::MoveToCompany {
                plan: plan.into(),
                autopilot,
                results_wanted,
            });
        }
        if self.session.is_host() {
            self.role = RoomRole::Host;
        }
        if let Status::Ended(why) = self.session.status()
            && self.session.rest_of_match().is_none()
        {
            let refused = self.invite.take().filter(|_| self.view.is_none());
            return Some(Transition::Ended { why: why.clone().into(), refused });
        }
        let Some(view) = self.session.view() else { return screens::entering(ui, self.role) };
        let view = player.chosen().color_vision.recolor(view);

        audio.set_content(view.content().clone());
        audio.hear(&view, &events);
        self.announce(ui, &view, &events);
        self.listen(ui, &view, &events);
        self.follow_devices(ui, &view, &events, controls);
        self.view = Some(view.clone());
        if self.best_score.follow(&view, &mut player.best_scores) {
            audio.play("best-score");
        }
        player.apply_to(&mut self.scene);
        self.draw_match(ui, &view, &events);
        if let Some(lesson) = &mut self.lesson {
            lesson.update(&view, &events, ui.seconds());
        }
        let action = self.page(ui, &view, controls, player, inputs[Slot::OWNER].fire_pressed);
        self.session.set_paused(!self.menus.is_empty() || self.scene.is_halting());
        self.send_request(ui.seconds());
        if let Some(text) = self.chat.take_unsent() {
            self.session.chat(&text);
        }
        self.chat.advance(ui.seconds());

        self.network.sample(self.session.stats(), ui.seconds());
        if shows_network {
            self.network.draw(ui, &view, self.session.stats());
        }
        self.toasts.advance(ui);
        if self.menus.is_empty() && is_in_arena(&view) {
            self.toasts.draw_all(ui, vec2(ui.stage().center().x, 116.0));
        } else {
            self.toasts.draw_newest(ui);
        }
        if let Some(problem) =
            self.session.content_problems().and_then(|problems| problems.0.first())
        {
            banner(ui, None, &tr!("banner-content"), &problem.to_string());
        }
        self.draw_controls(ui, &view, controls);
        action
    }

    /// Tells of what has changed since the last frame. On the first, everything has.
    fn announce(&mut self, ui: &Ui<'_>, view: &View, events: &[Event]) {
        let Some(last) = &self.view else { return };
        if self.role == RoomRole::Alone && !Arc::ptr_eq(last.content(), view.content()) {
            self.toasts.add(vec![(tr!("toast-reloaded"), ui.theme.good)]);
        }
        if last.room.phase == Phase::Lobby && view.room.phase != Phase::Lobby {
            // Nobody should miss the start of a match behind a page of the lobby.
            self.menus.clear();
        }
        for event in events {
            let Event::Room(notice) = event else { continue };
            let name = NAMES[0];
            let (member, deed) = match notice {
                Notice::Joined(member) if member.is_seated => {
                    (member, tr!("toast-joined", name = name))
                }
                Notice::Joined(member) => (member, tr!("toast-watching", name = name)),
                Notice::Left(member) => (member, tr!("toast-left", name = name)),
                Notice::WentAway(member) if !view.room.is_away(member.owner()) => {
                    (member, tr!("couch-toast-away", name = name))
                }
                Notice::WentAway(member) => (member, tr!("toast-away", name = name)),
                Notice::Reconnected(member) => (member, tr!("toast-back", name = name)),
                Notice::HostChanged(member) if member.id == view.me => {
                    self.toasts.add(vec![(tr!("toast-you-host"), ui.theme.gold)]);
                    continue;
                }
                Notice::HostChanged(member) => (member, tr!("toast-new-host", name = name)),
                _ => continue,
            };
            if member.bot.is_none() && member.id != view.me {
                self.toasts.add(with_names(
                    &deed,
                    ui.theme.text,
                    &[(&member.name, text_color(view, member))],
                ));
            }
        }
    }

    fn listen(&mut self, ui: &mut Ui<'_>, view: &View, events: &[Event]) {
        for event in events {
            match event {
                Event::Chat { from, text } => {
                    let color =
                        view.room.member(*from).map_or(ui.theme.muted, |it| text_color(view, it));
                    self.chat.hear(*from, view.room.name_of(*from), color, text);
                }
                Event::Refused(why) => {
                    self.toasts.add(vec![(sentence(&why.translate()), ui.theme.danger)]);
                    ui.play(Feedback::Error);
                }
                _ => {}
            }
        }
    }

    fn draw_match(&mut self, ui: &mut Ui<'_>, view: &View, events: &[Event]) {
        let is_paused = !self.menus.is_empty() && self.role == RoomRole::Alone;
        self.scene.update(view, events, if is_paused { 0.0 } else { ui.seconds() });
        self.seconds_until_status -= ui.seconds();
        if self.seconds_until_status <= 0.0 {
            self.seconds_until_status = STATUS_SECONDS;
            self.scene.set_status(&self.connection());
        }
        self.scene.set_best_score(self.best_score.to_beat);
        // A run's result is shown over the arena in which it ended.
        let is_run_over = view.room.phase == Phase::Results && view.stage.spec.is_cooperative;
        ui.scenery(is_in_arena(view) || is_run_over);
        if !is_in_arena(view) && !is_run_over {
            ui.grid(view.stage.map());
        } else if self.is_match_in_front() || (is_run_over && !screens::is_run_shown(view)) {
            self.scene.draw(ui.canvas(), view);
        } else {
            ui.backdrop(ui.theme.backdrop_brightness, |canvas| self.scene.draw(canvas, view));
        }
    }

    fn connection(&self) -> String {
        let ms = self.session.stats().round_trip.as_millis();
        match (self.role, self.session.route().map(|route| route.path)) {
            (RoomRole::Alone, _) => tr!("status-offline"),
            (RoomRole::Host, _) => tr!("status-hosting"),
            (RoomRole::Guest, Some(Path::Relayed)) => tr!("status-relayed", ms = ms),
            (RoomRole::Guest, _) => tr!("status-direct", ms = ms),
        }
    }

    fn send_request(&mut self, seconds: f32) {
        self.requests.drain(..self.requests.len().saturating_sub(MAX_WAITING_REQUESTS));
        self.seconds_since_request += seconds;
        if self.seconds_since_request >= REQUEST_SECONDS
            && let Some(request) = self.requests.pop_front()
        {
            self.seconds_since_request = 0.0;
            self.session.request(request);
        }
    }
}

fn is_in_arena(view: &View) -> bool {
    !matches!(view.room.phase, Phase::Lobby | Phase::Results)
}
