//! Asking for a ticket or a room code.

use std::task::Poll;

use bankshot_discovery::Invite;
use bankshot_errors::Translate;
use bankshot_ui::{Button, FieldEvent, TextField, Ui, UiSound, tr};
use bankshot_widgets::{CutWithGap, sentence, sheet_for};
use glam::vec2;

use crate::{GameState, Screen, Transition};

/// Room for a ticket and the message that it came in.
const MAX_CHARS: usize = 2000;

pub(crate) struct JoinScreen {
    field: TextField,
    /// What is right or wrong with the invite in the field.
    verdict: Option<Result<String, String>>,
    is_pasting: bool,
}

impl JoinScreen {
    /// Fills in the ticket that is on the clipboard, if one is. Other text there is never shown.
    pub(crate) fn offering(clipboard: Option<String>) -> Self {
        match clipboard.and_then(|text| Invite::find(&text).ok()).filter(Invite::is_unmistakable) {
            Some(invite) => Self::with(&invite.to_string(), Some(Ok(tr!("join-offered")))),
            None => Self::with("", None),
        }
    }

    pub(crate) fn refused(invite: &Invite, why: String) -> Self {
        Self::with(&invite.to_string(), Some(Err(why)))
    }

    fn with(text: &str, verdict: Option<Result<String, String>>) -> Self {
        Self { field: TextField::new(text, MAX_CHARS), verdict, is_pasting: false }
    }

    /// A ticket that is still being typed is not yet wrong.
    fn review(&mut self) {
        let is_valid = Invite::find(self.field.text()).is_ok_and(|it| it.is_unmistakable());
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

impl Screen for JoinScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        ui.dim_world();
        ui.page("join", |ui| {
            let theme = ui.theme;
            let body = vec2(720.0, 104.0 + 2.0 * theme.button + theme.gap);
            let (mut area, is_back) = sheet_for(ui, &tr!("join-title"), body);
            let help = area.take_top(24.0, theme.gap);
            ui.fitted(&tr!("join-help"), help, theme.body.color(theme.muted));

            let mut line = area.take_top(theme.button, 0.0);
            let paste = line.take_right(130.0, theme.gap);
            let event = ui.text_field(line, &tr!("join-field"), &mut self.field);
            if event == Some(FieldEvent::Changed) {
                self.review();
            }
            self.is_pasting |= ui.button(paste, Button::new(&tr!("join-paste")));
            if self.is_pasting
                && let Poll::Ready(text) = ui.clipboard().ask()
            {
                self.is_pasting = false;
                self.paste(ui, &text.unwrap_or_default());
            }

            let join = area.cut_bottom(theme.button).cut_right(200.0);
            let style = theme.body.wrap(area.width());
            match &self.verdict {
                None => ui.label(&tr!("join-hint"), area, theme.small),
                Some(Ok(message)) => ui.label(message, area, style.color(theme.good)),
                Some(Err(message)) => ui.label(message, area, style.color(theme.danger)),
            };
            let is_confirmed = ui.button(join, Button::new(&tr!("menu-join")).primary(true));
            if is_back {
                return Some(Transition::Leave);
            }
            if is_confirmed || event == Some(FieldEvent::Submitted) {
                match Invite::find(self.field.text()) {
                    Ok(invite) => return Some(Transition::join(invite, state)),
                    Err(error) => self.show_error(ui, &error.translate()),
                }
            }
            None
        })
    }
}
