//! What a screen is, and how one leads to the next.

use std::any::Any;

use anyhow::Result;
use bankshot_discovery::Invite;
use bankshot_gfx::Canvas;
use bankshot_rules::PlayerId;
use bankshot_session::SessionPlan;
use bankshot_setup::PageLocation;
use bankshot_ui::Ui;
use bankshot_window::OffscreenRenderer;

use crate::GameState;

/// What fills the window.
pub(crate) trait Screen: Any {
    /// Draws one frame, and acts on what the widgets answer.
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition>;

    /// Where a browser's reload should lead. With `None` that stays as it is.
    fn location(&self) -> Option<PageLocation> {
        Some(PageLocation::Menus)
    }

    /// The window is out of sight, and may be closed without another word.
    fn on_hidden(&mut self) {}

    /// Whether bots play a match behind it.
    fn has_backdrop(&self) -> bool {
        true
    }

    /// Whether it plays the sound of a match, in place of the menus' music.
    fn has_own_sound(&self) -> bool {
        false
    }

    /// As `Application::take_screenshots`.
    fn take_screenshots(&mut self, _canvas: &mut Canvas, _render: OffscreenRenderer<'_>) {}
}

/// What leads away from a screen.
pub(crate) enum Transition {
    Open(Box<dyn Screen>),
    Enter(Box<SessionPlan>, RoomKind),
    /// Back to the main menu, or to the editor from a try of its map. A room that runs on this
    /// machine is handed on.
    Leave,
    /// As `Leave`, but such a room ends for everyone.
    CloseRoom,
    /// From a room of friends to the editor of its map, and back. The room goes on meanwhile.
    ToEditor,
    ToRoom,
    /// Not by the player's choice.
    Ended {
        why: anyhow::Error,
        retry: Option<Box<Retry>>,
    },
    Quit,
}

/// An invite that stays at hand for another try, since its room may still be there.
pub(crate) struct Retry {
    pub(crate) invite: Invite,
    pub(crate) kind: RoomKind,
    /// Otherwise the player never got in.
    pub(crate) was_in_room: bool,
}

impl Transition {
    pub(crate) fn open(screen: impl Screen) -> Self {
        Self::Open(Box::new(screen))
    }

    pub(crate) fn enter(plan: Result<SessionPlan>, kind: RoomKind) -> Self {
        plan.map_or_else(Self::failed, |plan| Self::Enter(Box::new(plan), kind))
    }

    pub(crate) fn join(invite: Invite, state: &GameState) -> Self {
        Self::Enter(Box::new(state.setup.join(invite)), RoomKind::Match)
    }

    pub(crate) fn failed(why: anyhow::Error) -> Self {
        Self::Ended { why, retry: None }
    }
}

/// Why the player enters a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoomKind {
    Match,
    /// Quick Match left them hosting alone, and has since found this room with someone in it.
    QuickMatchMove,
    /// An offline lobby has gone online, so that phones can join it as controllers.
    WithPhones,
    /// This device only steers. Its orb is watched on that player's screen.
    Controller(PlayerId),
    Lesson,
    /// A try, alone or with friends, of the map that is open in the editor, which need not be on disk.
    MapTrial,
    /// A try of what a share code holds, which is not among the player's files.
    SharedTrial,
}

impl RoomKind {
    /// Only a match is recorded, and follows changes to the content files.
    pub(crate) fn is_match(self) -> bool {
        matches!(self, Self::Match | Self::QuickMatchMove | Self::WithPhones)
    }
}
