//! A stay in a room as the window shows it: the match, and the page that each phase puts over it.

mod behind_editor;
mod best_score;
mod connection;
mod devices;
mod notices;
mod overlay;
mod phones;
mod sharing;

use std::{
    collections::VecDeque,
    thread::{self, JoinHandle},
};

use anyhow::Result;
use bankshot_client::{Disconnect, Event, Status, View};
use bankshot_discovery::Invite;

use bankshot_link::PathKind;
use bankshot_rules::{CouchSlot, Member, Phase, RoomRequest};
use bankshot_scene::{Scene, UiFigures};
use bankshot_session::SessionPlan;
use bankshot_setup::{PageLocation, PrintingSession};
use bankshot_ui::{EditorShortcut, InputDevice, Ui, UiSignal, tr};
use bankshot_widgets::banner;

use crate::{
    GameState, Retry, RoomKind, Screen, Transition,
    chat::{Audience, Chat, ChatLine},
    lesson::Lesson,
    local_players::LocalPlayers,
    pages::{
        self, InvitePanel, LobbyPage, MapPictures, NetworkOverlay, PhonesPanel, ResultsPage,
        RoomMenu, RoomRole,
    },
    screens::SettingsPage,
    sharing::SharePage,
    toasts::Toasts,
};

pub(super) use self::best_score::BestScoreTracker;
use self::{connection::ConnectionState, notices::NoticeToasts};

/// A host hangs up on whoever sends over 40 requests a second, as a held key could.
const REQUEST_SECONDS: f32 = 1.0 / 25.0;
const MAX_WAITING_REQUESTS: usize = 8;
/// A ping that changed every frame could not be read, and would be shaped anew each time.
const STATUS_SECONDS: f32 = 0.5;

/// What `--autopilot` and `--matches` ask for.
#[derive(Clone, Default)]
pub(crate) struct AutopilotOptions {
    /// That of a bot that plays in the player's place.
    pub(crate) skill: Option<String>,
    /// The game quits after this many.
    pub(crate) results: Option<u32>,
}

pub(crate) struct RoomScreen {
    pub(crate) session: PrintingSession,
    pub(crate) autopilot: AutopilotOptions,
    /// Whether saved content files are reloaded into the room, as they are in practice.
    pub(crate) follows_files: bool,
    kind: RoomKind,
    role: RoomRole,
    invite: Option<Invite>,
    /// The last frame's.
    pub(crate) view: Option<View>,
    pub(crate) scene: Scene,
    lesson: Option<Lesson>,
    local_players: LocalPlayers,
    best_score: BestScoreTracker,
    lobby: LobbyPage,
    results: ResultsPage,
    map_pictures: MapPictures,
    settings: SettingsPage,
    invite_panel: InvitePanel,
    phones: PhonesPanel,
    share: SharePage,
    /// The player has given up their seat only for as long as they are in the editor.
    watches_while_editing: bool,
    /// The last view of the offline room that this one replaces, until its guests are seated here.
    earlier_couch: Option<View>,
    chat: Chat,
    network: NetworkOverlay,
    connection: ConnectionState,
    notices: NoticeToasts,
    toasts: Toasts,
    requests: VecDeque<RoomRequest>,
    seconds_since_request: f32,
    seconds_until_status: f32,
    /// Those that are open. Only the last is shown, and closing it returns to the one before.
    menus: Vec<RoomMenu>,
}

impl RoomScreen {
    pub(super) fn start(
        plan: SessionPlan,
        kind: RoomKind,
        autopilot: AutopilotOptions,
        state: &GameState,
    ) -> Result<Self> {
        let (role, invite) = match &plan {
            SessionPlan::Host { .. } => (RoomRole::Host, None),
            SessionPlan::Join { invite, .. } => (RoomRole::Guest, Some(invite.clone())),
            SessionPlan::Practice { .. } => (RoomRole::Alone, None),
        };
        let follows_files = kind.is_match() && matches!(plan, SessionPlan::Practice { .. });
        let mut setup = state.setup.clone();
        if !kind.is_match() {
            setup.replay_store = None;
        }
        let is_joining = matches!(plan, SessionPlan::Join { .. });
        let mut session = PrintingSession::start(plan, state.profile(), &setup)?;
        if is_joining {
            session.client_mut().set_own_content(state.loaded.content.clone());
        }
        if let Some(skill) = &autopilot.skill {
            session.set_autopilot(skill);
        }
        let counts_scores = autopilot.skill.is_none()
            && !matches!(kind, RoomKind::MapTrial | RoomKind::SharedTrial);
        Ok(Self {
            session,
            autopilot,
            follows_files,
            kind,
            role,
            invite,
            view: None,
            scene: Scene::default(),
            lesson: (kind == RoomKind::Lesson).then(Lesson::default),
            local_players: LocalPlayers::default(),
            best_score: BestScoreTracker::new(counts_scores),
            lobby: LobbyPage::default(),
            results: ResultsPage::default(),
            settings: SettingsPage::default(),
            map_pictures: MapPictures::default(),
            invite_panel: InvitePanel::default(),
            phones: PhonesPanel::default(),
            share: SharePage::default(),
            watches_while_editing: false,
            earlier_couch: None,
            chat: Chat::new(),
            network: NetworkOverlay::default(),
            connection: ConnectionState::new(),
            notices: NoticeToasts::default(),
            toasts: Toasts::default(),
            requests: VecDeque::new(),
            seconds_since_request: 0.0,
            seconds_until_status: 0.0,
            menus: Vec::from_iter((kind == RoomKind::WithPhones).then_some(RoomMenu::Phones)),
        })
    }

    /// Says goodbye on another thread, since a host that is silent is waited for. A browser starts
    /// no thread, and drops the session here, where it waits for nothing.
    pub(super) fn leave(self) -> Option<JoinHandle<()>> {
        let session = self.session;
        thread::Builder::new().name("leaving".to_owned()).spawn(|| drop(session)).ok()
    }

    pub(super) fn is_aiming(&self) -> bool {
        self.is_match_in_front() && !self.chat.is_open()
    }

    fn is_match_in_front(&self) -> bool {
        !self.connection.is_interrupted()
            && self.menus.is_empty()
            && !self.lesson.as_ref().is_some_and(Lesson::is_over)
            && self.view.as_ref().is_some_and(|view| is_in_arena(view) && !pages::is_picking(view))
    }

    /// Shows toasts about what has changed since the last frame. On the first, they
    /// say why the player is here.
    fn announce(&mut self, ui: &Ui<'_>, view: &View, events: &[Event]) {
        let Some(last) = &self.view else {
            match self.kind {
                RoomKind::QuickMatchMove => self.toasts.add(tr!("toast-company"), ui.theme.good),
                RoomKind::MapTrial if ui.input_device() == InputDevice::Keyboard => {
                    self.toasts.add(tr!("editor-way-back"), ui.theme.accent)
                }
                _ => {}
            }
            return;
        };
        if self.follows_files && !last.content().is_same_load(view.content()) {
            self.toasts.add(tr!("toast-reloaded"), ui.theme.good);
        }
        if last.room.match_started != view.room.match_started {
            // Nobody should miss the start of a match behind a page.
            self.menus.clear();
        }
        self.notices.announce(ui, [last, view], events, &mut self.toasts);
        self.notices.miss_stragglers(ui, view, self.connection.is_cut_off(), &mut self.toasts);
    }

    /// Keeps up with a room that has moved to another host, or has been opened afresh by a dedicated one.
    fn follow_host(&mut self, ui: &Ui<'_>, view: &View) {
        if self.role == RoomRole::Alone {
            return;
        }
        self.role = match (self.session.is_host(), view.room.is_dedicated) {
            (false, _) => RoomRole::Guest,
            (true, false) => RoomRole::Host,
            (true, true) => RoomRole::StandIn,
        };
        let is_back = self.connection.follow(ui, self.session.client(), &mut self.toasts);
        let Some(last) = &self.view else { return };
        let is_reopened = last.room.opening_id != view.room.opening_id;
        if is_back || is_reopened {
            self.local_players.seat_again(last, view);
        }
        if is_reopened {
            // Its ids and its rounds are counted from the start again.
            self.menus
                .retain(|menu| !matches!(menu, RoomMenu::Person(_) | RoomMenu::ConfirmBan(_)));
            self.requests.clear();
            self.scene = Scene::default();
            self.best_score.forget_run();
        }
    }

    fn show_chat_and_refusals(&mut self, ui: &mut Ui<'_>, view: &View, events: &[Event]) {
        self.chat.follow_team(ui, view);
        for event in events {
            match event {
                Event::Chat { from, text, is_for_team } => {
                    self.chat.add(ChatLine::said(ui, view, *from, text, *is_for_team));
                }
                Event::Announcement(text) => self.chat.add(ChatLine::announced(ui, text)),
                Event::Refused(why) => self.toasts.add_error(ui, why),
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
            self.scene.set_status(&self.status());
        }
        self.scene.set_best_score(self.best_score.to_beat);
        // A run's result is shown over the arena in which it ended.
        let is_run_over = view.room.phase == Phase::Results && view.stage.spec.is_cooperative;
        ui.scenery(is_in_arena(view) || is_run_over);
        if self.is_controller() && self.is_match_in_front() {
            pages::controller(ui, view);
            self.scene.draw_hud(ui.canvas(), view);
        } else if self.is_controller() || (!is_in_arena(view) && !is_run_over) {
            ui.grid(view.stage.map());
        } else if self.is_match_in_front() || (is_run_over && !pages::is_run_shown(view)) {
            self.scene.draw(ui.canvas(), view);
        } else {
            ui.backdrop(ui.theme.backdrop_brightness, |canvas| self.scene.draw(canvas, view));
        }
    }

    /// A room that sent the player away is not offered again, unless they never got in.
    fn retry(&self, why: &Disconnect) -> Option<Box<Retry>> {
        let was_in_room = self.view.is_some();
        let invite = match why {
            _ if !was_in_room => self.invite.clone()?,
            Disconnect::GaveUp(_) | Disconnect::NoSuccessor => {
                self.session.invite()?.ticket.clone().into()
            }
            _ => return None,
        };
        let kind = match self.kind {
            RoomKind::Controller(_) => self.kind,
            _ => RoomKind::Match,
        };
        Some(Box::new(Retry { invite, kind, was_in_room }))
    }

    fn status(&self) -> String {
        let ms = self.session.client().stats().round_trip.as_millis();
        match (self.role, self.session.route().map(|route| route.path)) {
            (RoomRole::Alone, _) => tr!("status-offline"),
            _ if self.connection.is_cut_off() => tr!("status-cut-off"),
            (RoomRole::Host | RoomRole::StandIn, _) => tr!("status-hosting"),
            (RoomRole::Guest, Some(PathKind::Relayed)) => tr!("status-relayed", ms = ms),
            (RoomRole::Guest, _) => tr!("status-direct", ms = ms),
        }
    }

    fn send_requests(&mut self, seconds: f32) {
        self.requests.drain(..self.requests.len().saturating_sub(MAX_WAITING_REQUESTS));
        // What is asked or said while the host changes waits for the new one.
        if self.session.client().status() != &Status::InRoom {
            return;
        }
        if let Some((text, audience)) = self.chat.take_unsent() {
            self.session.client_mut().chat(&text, audience == Audience::Team);
        }
        self.seconds_since_request += seconds;
        if self.seconds_since_request >= REQUEST_SECONDS
            && let Some(request) = self.requests.pop_front()
        {
            self.seconds_since_request = 0.0;
            self.session.client_mut().request(request);
        }
    }
}

impl Screen for RoomScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        if self.kind == RoomKind::MapTrial && ui.take(&UiSignal::Shortcut(EditorShortcut::Play)) {
            return Some(if self.role == RoomRole::Alone {
                Transition::Leave
            } else {
                Transition::ToEditor
            });
        }
        let inputs = self.take_inputs(&mut state.controls);
        let events = self.session.update(inputs);
        if self.autopilot.results.is_some_and(|wanted| self.session.results_seen() >= wanted) {
            return Some(Transition::Quit);
        }
        if let Some(plan) = self.session.take_better_room() {
            return Some(Transition::Enter(Box::new(plan), RoomKind::QuickMatchMove));
        }
        if let Status::Ended(why) = self.session.client().status() {
            return Some(Transition::Ended { why: why.clone().into(), retry: self.retry(why) });
        }
        let Some(view) = self.session.client().view() else {
            return pages::entering(ui, self.role);
        };
        let view = state.settings.chosen().color_vision.recolor(view);

        state.audio.set_content(view.content().clone());
        // The big screen is heard for everyone.
        if !self.is_controller() {
            state.audio.hear(&view, &events);
        }
        if self.view.is_none() {
            self.tell_of_moved_deflect(ui, state);
        }
        self.follow_host(ui, &view);
        self.follow_phones(&view);
        self.announce(ui, &view, &events);
        self.show_chat_and_refusals(ui, &view, &events);
        self.follow_offers(ui, &view, &events);
        self.follow_devices(ui, &view, &events, &mut state.controls);
        self.view = Some(view.clone());
        if self.best_score.follow(&view, &mut state.best_scores) {
            state.audio.play("best-score");
        }
        self.scene.set_options(state.settings.picture_options());
        if self.lesson.is_some() {
            self.scene.keep_clear_below(Lesson::card_top(ui));
        }
        self.draw_match(ui, &view, &events);
        if let Some(lesson) = &mut self.lesson {
            lesson.update(&view, &events, ui.seconds());
        }
        let transition = self.page(ui, &view, state, inputs[CouchSlot::OWNER].fire_pressed);
        self.session.set_paused(!self.menus.is_empty() || self.scene.is_halting());
        self.send_requests(ui.seconds());
        self.chat.advance(ui.seconds());

        self.network.sample(self.session.client().stats(), ui.seconds());
        if state.shows_network {
            self.network.draw(ui, &view, self.session.client().stats());
        }
        self.toasts.advance(ui);
        if self.menus.is_empty() && is_in_arena(&view) && !pages::is_picking(&view) {
            self.toasts.draw_all(ui, self.scene.banner());
        } else {
            self.toasts.draw_newest(ui);
        }
        if self.follows_files
            && let Some(problem) = state.loaded.problems.0.first()
        {
            banner(ui, None, &tr!("banner-content"), &problem.to_string());
        }
        self.draw_controls(ui, &view, &mut state.controls);
        transition
    }

    fn location(&self) -> Option<PageLocation> {
        let Some(view) = &self.view else {
            let Some(Invite::Ticket(ticket)) = &self.invite else { return None };
            return Some(PageLocation::SharedRoom(ticket.clone()));
        };
        let is_other = |member: &Member| member.bot.is_none() && !view.is_local(member.id);
        if self.invite.is_none() && !view.room.members.iter().any(is_other) {
            return Some(PageLocation::OwnRoom);
        }
        Some(PageLocation::SharedRoom(self.session.invite()?.ticket.clone()))
    }

    fn on_hidden(&mut self) {
        let is_playing = self.view.as_ref().is_some_and(is_in_arena);
        if self.role == RoomRole::Alone && is_playing && self.menus.is_empty() {
            self.menus.push(RoomMenu::Pause);
            self.session.set_paused(true);
        }
    }

    fn has_backdrop(&self) -> bool {
        self.view.is_none()
    }

    fn has_own_sound(&self) -> bool {
        self.view.is_some()
    }
}

fn is_in_arena(view: &View) -> bool {
    !matches!(view.room.phase, Phase::Lobby | Phase::Results) || pages::is_warming_up(view)
}
