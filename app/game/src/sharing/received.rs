//! What a share code holds, when it comes by a link or is pasted into a menu.

use anyhow::Result;
use bankshot_content::{ContentKind, SourceFile};
use bankshot_errors::Translate;
use bankshot_session::SessionPlan;
use bankshot_setup::{MatchArgs, PageLocation, RoomPurpose};
use bankshot_sharing::Bundle;
use bankshot_storage::{PackError, packs::KEPT_PACK};
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, StatusMessage, columns, sentence, sheet_for};
use glam::vec2;

use super::item::{SharedItem, keep};
use crate::{DRAFT_MODE, GameState, RoomKind, Screen, Transition};

const WIDTH: f32 = 720.0;

pub(crate) struct ReceivedScreen {
    /// The first is shown. There is none if a code cannot be read, and the notice then says why.
    items: Vec<SharedItem>,
    notice: Option<StatusMessage>,
    pub(crate) on_back: fn(&mut GameState) -> Transition,
}

impl ReceivedScreen {
    pub(crate) fn new(text: &str, state: &GameState) -> Self {
        let found = SharedItem::pasted(text, &state.loaded.content);
        let refusal = found.as_ref().err().map(|error| sentence(&error.translate()));
        Self {
            items: found.unwrap_or_default(),
            notice: refusal.map(|text| StatusMessage { text, is_error: true }),
            on_back: |_| Transition::Leave,
        }
    }
}

impl Screen for ReceivedScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        ui.dim_world();
        ui.page("received", |ui| {
            let theme = ui.theme;
            let (title, height) = match self.items.first() {
                Some(item) => (item.name.clone(), if item.has_picture() { 480.0 } else { 230.0 }),
                None => (tr!("share-code"), 80.0),
            };
            let (mut area, is_back) = sheet_for(ui, &title, vec2(WIDTH, height));
            let mut transition = is_back.then(|| (self.on_back)(state));
            let buttons = self.items.first().map(|_| area.take_bottom(theme.button, theme.gap));
            if let Some(notice) = &self.notice {
                notice.draw(ui, &mut area);
            }
            let count = self.items.len();
            let Some((item, buttons)) = self.items.first_mut().zip(buttons) else {
                return transition;
            };
            ui.fitted(&item.detail, area.take_top(24.0, theme.gap), theme.body.color(theme.muted));
            for line in item.bundle.description() {
                let style = theme.body.wrap(area.width());
                let height = ui.measure(&line, style).y;
                ui.label(&line, area.take_top(height, theme.gap / 2.0), style);
            }
            item.draw_picture(ui, area);

            let places = Vec::from_iter(columns(buttons, if count > 1 { 3 } else { 2 }, theme.gap));
            let args = match_args(item.bundle.main());
            let text = tr!("share-try");
            if ui.button(places[0], Button::new(&text).primary(true).enabled(args.is_some())) {
                match trial(&item.bundle, state) {
                    Ok(plan) => {
                        transition = Some(Transition::enter(Ok(plan), RoomKind::SharedTrial))
                    }
                    Err(error) => self.notice = Some(StatusMessage::error(ui, &error.translate())),
                }
            }
            let text = if item.is_kept { tr!("share-have") } else { tr!("share-keep") };
            if ui.button(places[1], Button::new(&text).enabled(!item.is_kept)) {
                let notice = keep(ui, state, &item.bundle, KEPT_PACK);
                item.is_kept = !notice.is_error;
                self.notice = Some(notice);
            }
            if count > 1 && ui.button(places[2], Button::new(&tr!("share-next", count = count - 1)))
            {
                self.items.rotate_left(1);
                self.notice = None;
            }
            transition
        })
    }

    /// The link stays in the address, to be reloaded or passed on.
    fn location(&self) -> Option<PageLocation> {
        None
    }
}

/// The flags that play a definition, if any do.
fn match_args(file: &SourceFile) -> Option<MatchArgs> {
    let (id, usual) = (Some(file.id.clone()), MatchArgs::default());
    match file.kind {
        ContentKind::Map => Some(MatchArgs { map: id, ..usual }),
        ContentKind::Mode => Some(MatchArgs { mode: id, ..usual }),
        ContentKind::Weapon => Some(MatchArgs { weapon: id, ..usual }),
        ContentKind::Card => Some(MatchArgs { mode: Some(DRAFT_MODE.to_owned()), ..usual }),
        _ => None,
    }
}

/// A match against bots, for which nothing is saved.
fn trial(bundle: &Bundle, state: &GameState) -> Result<SessionPlan> {
    let own = &state.loaded.content.sources;
    let merged = bundle.merge(own, |_, _| false);
    let content = bankshot_rules::load(merged.laid_over(own)?).map_err(PackError::Problems)?;
    let room =
        match_args(&merged.main).unwrap_or_default().room(&content, RoomPurpose::Practice)?;
    Ok(SessionPlan::Practice { room, skips_lobby: true })
}
