//! Asking for a ticket or a room code.

use std::task::Poll;

use bankshot_discovery::Invite;
use bankshot_errors::Translate;
use bankshot_setup::PageLocation;
use bankshot_sharing::Bundle;
use bankshot_ui::{Button, FieldEvent, TextField, Ui, UiSound, tr};
use bankshot_widgets::{CutWithGap, sentence, sheet_for};
use glam::vec2;

use crate::{GameState, Retry, RoomKind, Screen, Transition, sharing::ReceivedScreen};

/// Room for a ticket and the message that it came in.
const MAX_CHARS: usize = 2000;

pub(crate) struct JoinScreen {
    field: TextField,
    /// What is right or wrong with the invite in the field.
    verdict: Option<Result<String, String>>,
    is_pasting: bool,
    /// The invite that has just failed, for as long as the field holds it.
    retry: Option<Retry>,
}

impl JoinScreen {
    /// Fills in the ticket that is on the clipboard, if one is. Other text there is never shown.
    pub(crate) fn offering(clipboard: Option<String>) -> Self {
        match clipboard.and_then(|text| Invite::find(&text).ok()).filter(Invite::is_unmistakable) {
            Some(invite) => Self::with(&invite.to_string(), Some(Ok(tr!("join-offered")))),
            None => Self::with("", None),
        }
    }

    pub(crate) fn retrying(retry: Retry, why: String) -> Self {
        let text = retry.invite.to_string();
        Self { retry: Some(retry), ..Self::with(&text, Some(Err(why))) }
    }

    fn with(text: &str, verdict: Option<Result<String, String>>) -> Self {
        let field = TextField::new(text, MAX_CHARS);
        Self { field, verdict, is_pasting: false, retry: None }
    }

    /// A ticket that is still being typed is not yet wrong.
    fn review(&mut self) {
        let is_valid = Invite::find(self.field.text()).is_ok_and(|it| it.is_unmistakable());
        self.retry = None;
        self.verdict = is_valid.then(|| Ok(tr!("join-sound")));
    }

    fn paste(&mut self, ui: &mut Ui<'_>, text: &str) {
        let invite = Invite::find(text).map(|invite| invite.to_string());
        self.field.set_text(invite.as_deref().unwrap_or(text.trim()));
        self.review();
        ui.focus(tr!("join-field"));
        if text.trim().is_empty() {
            self.show_error(ui, &tr!("join-no-text"));
        } else if let Err(error) = invite {
            self.show_error(ui, &error.translate());
        }
    }

    fn show_error(&mut self, ui: &mut Ui<'_>, problem: &str) {
        self.verdict = Some(Err(sentence(problem)));
        ui.play(UiSound::Error);
    }
}

/// Whoever is sent a map may well paste it here.
fn is_share_code(text: &str) -> bool {
    Invite::find(text).is_err() && Bundle::find(text).is_ok()
}

impl Screen for JoinScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        ui.dim_world();
        ui.page("join", |ui| {
            let theme = ui.theme;
            let words = if ui.is_upright() { 200.0 } else { 120.0 };
            let body = vec2(720.0, words + 2.0 * theme.button + theme.gap);
            let (mut area, is_back) = sheet_for(ui, &tr!("join-title"), body);
            let help = area.take_top(ui.line_height(24.0), theme.gap);
            ui.fitted(&tr!("join-help"), help, theme.body.color(theme.muted));

            let mut line = area.take_top(theme.button, 0.0);
            let paste = line.take_right(130.0, theme.gap);
            let event = ui.text_field(line, &tr!("join-field"), &mut self.field);
            if event == Some(FieldEvent::Changed) {
                if is_share_code(self.field.text()) {
                    return Some(Transition::open(ReceivedScreen::new(self.field.text(), state)));
                }
                self.review();
            }
            self.is_pasting |= ui.button(paste, Button::new(&tr!("join-paste")));
            if self.is_pasting
                && let Poll::Ready(text) = ui.clipboard().ask()
            {
                self.is_pasting = false;
                match text {
                    Some(text) if is_share_code(&text) => {
                        return Some(Transition::open(ReceivedScreen::new(&text, state)));
                    }
                    Some(text) => self.paste(ui, &text),
                    None => self.show_error(ui, &tr!("join-no-clipboard")),
                }
            }

            let join = area.cut_bottom(theme.button).cut_right(200.0);
            let style = theme.body.wrap(area.width());
            match &self.verdict {
                None => ui.label(&tr!("join-hint"), area, theme.small),
                Some(Ok(message)) => ui.label(message, area, style.color(theme.good)),
                Some(Err(message)) => ui.label(message, area, style.color(theme.danger)),
            };
            let is_rejoining = self.retry.as_ref().is_some_and(|retry| retry.was_in_room);
            let text = if is_rejoining { tr!("join-again") } else { tr!("menu-join") };
            let is_confirmed = ui.button(join, Button::new(&text).primary(true));
            if is_back {
                return Some(Transition::Leave);
            }
            if is_confirmed || event == Some(FieldEvent::Submitted) {
                match Invite::find(self.field.text()) {
                    Ok(invite) => {
                        let kind = self.retry.as_ref().map_or(RoomKind::Match, |it| it.kind);
                        return Some(Transition::Enter(Box::new(state.setup.join(invite)), kind));
                    }
                    Err(error) => self.show_error(ui, &error.translate()),
                }
            }
            None
        })
    }

    /// A reload tries a link that has failed again, which is how a page gets a newer version.
    fn location(&self) -> Option<PageLocation> {
        self.retry.is_none().then_some(PageLocation::Menus)
    }
}
