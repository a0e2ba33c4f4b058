//! The page that lists what a room or a replay has, what was offered or pasted, and what the player could bring.

use bankshot_client::View;
use bankshot_errors::Translate;
use bankshot_gfx::Rect;
use bankshot_rules::{Phase, PlayerId};
use bankshot_sharing::{Bundle, house_rules};
use bankshot_storage::packs::{HOUSE_RULES_PACK, KEPT_PACK};
use bankshot_ui::{Button, ListRows, Ui, tr};
use bankshot_widgets::{CutWithGap, PasteButton, StatusMessage, columns, halves, sheet};
use bankshot_wire::MAX_OFFER_BYTES;

use super::{
    house_rules::{HouseRulesAnswer, HouseRulesDialog},
    item::{SharedItem, keep},
    listing::Listing,
};
use crate::GameState;

const WIDTH: f32 = 940.0;
const ROW_HEIGHT: f32 = 60.0;
const PICTURE_WIDTH: f32 = 92.0;
const BUTTONS_WIDTH: f32 = 400.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SharePlace {
    Room,
    Replay,
}

/// What the page asks of its room. A bundle is the bytes of its share code.
pub(crate) enum ShareChoice {
    Back,
    Offer(Vec<u8>),
    Add(Vec<u8>),
}

struct Offer {
    from: PlayerId,
    bundle: Bundle,
    /// It is read when the page first shows it.
    item: Option<SharedItem>,
}

#[derive(Clone, Copy)]
enum ItemAction {
    Bring,
    Keep,
    Copy,
}

#[derive(Default)]
pub(crate) struct SharePage {
    listing: Option<Listing>,
    /// The latest of each player's.
    offers: Vec<Offer>,
    /// What was last pasted or saved, under its caption.
    at_hand: Option<(String, Vec<SharedItem>)>,
    paste_button: PasteButton,
    house_rules: Option<HouseRulesDialog>,
    notice: Option<StatusMessage>,
}

impl SharePage {
    /// Gives the name of what is offered, if that can be read.
    pub(crate) fn add_offer(&mut self, from: PlayerId, bundle: &[u8]) -> Option<String> {
        let bundle = Bundle::from_bytes(bundle).ok()?;
        let name = bundle.name();
        self.offers.retain(|offer| offer.from != from);
        self.offers.push(Offer { from, bundle, item: None });
        Some(name)
    }

    /// Drops the offers of those who have left, and once the content has changed, those that it now has.
    pub(crate) fn follow_room(&mut self, last: &View, view: &View) {
        let has_changed = !last.content().is_same_load(view.content());
        let is_taken =
            |offer: &Offer| has_changed && offer.bundle.is_within(&view.content().sources);
        self.offers.retain(|offer| view.room.member(offer.from).is_some() && !is_taken(offer));
    }

    pub(crate) fn offer_count(&self) -> usize {
        self.offers.len()
    }

    pub(crate) fn paste(&mut self, ui: &mut Ui<'_>, state: &GameState, text: &str) {
        match SharedItem::pasted(text, &state.loaded.content) {
            Ok(items) => self.hold(ui, tr!("share-pasted"), items, None),
            Err(error) => self.notice = Some(StatusMessage::error(ui, &error.translate())),
        }
    }

    fn hold(
        &mut self,
        ui: &mut Ui<'_>,
        caption: String,
        items: Vec<SharedItem>,
        notice: Option<StatusMessage>,
    ) {
        self.at_hand = Some((caption, items));
        self.notice = notice;
        ui.scroll("shared", -f32::MAX);
    }

    pub(crate) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        state: &mut GameState,
        place: SharePlace,
    ) -> Option<ShareChoice> {
        if let Some(dialog) = &mut self.house_rules {
            let answer = dialog.frame(ui)?;
            self.house_rules = None;
            if let HouseRulesAnswer::Save(name) = answer {
                self.save_house_rules(ui, view, state, &name);
            }
            return None;
        }
        self.refresh(view, state);
        let choice = ui.page("share", |ui| {
            let (mut area, is_back) = sheet(ui, &tr!("share-title"), WIDTH);
            if place == SharePlace::Room {
                let buttons = area.take_top(ui.theme.button, ui.theme.gap / 2.0);
                self.room_buttons(ui, view, state, buttons);
            }
            if let Some(notice) = &self.notice {
                notice.draw(ui, &mut area);
            }
            let choice =
                ui.list("shared", area, |ui, rows| self.list(ui, rows, view, state, place));
            choice.or(is_back.then_some(ShareChoice::Back))
        });
        if matches!(choice, Some(ShareChoice::Back | ShareChoice::Add(_))) {
            self.notice = None;
            self.at_hand = None;
        }
        choice
    }

    fn refresh(&mut self, view: &View, state: &GameState) {
        let own = &state.loaded.content;
        if self.listing.as_ref().is_none_or(|listing| listing.is_stale(view, own)) {
            self.listing = Some(Listing::of(view, own));
            let offered = self.offers.iter_mut().filter_map(|offer| offer.item.as_mut());
            for item in offered.chain(self.at_hand.iter_mut().flat_map(|(_, items)| items)) {
                item.is_kept = item.bundle.is_within(&own.sources);
            }
        }
        // One a frame, since each takes a reading of all content.
        if let Some(index) = self.offers.iter().position(|offer| offer.item.is_none()) {
            match SharedItem::received(self.offers[index].bundle.clone(), own) {
                Ok(item) => self.offers[index].item = Some(item),
                Err(_) => drop(self.offers.remove(index)),
            }
        }
    }

    fn room_buttons(&mut self, ui: &mut Ui<'_>, view: &View, state: &GameState, area: Rect) {
        let [paste, rules] = halves(area, ListRows::GAP);
        if let Some(text) = self.paste_button.draw(ui, paste, Button::new(&tr!("share-paste"))) {
            self.paste(ui, state, &text);
        }
        // A party chooses its own modes.
        let can_save = !view.room.settings.party && view.room.party.is_none();
        if ui.button(rules, Button::new(&tr!("share-rules-save")).enabled(can_save)) {
            self.house_rules = Some(HouseRulesDialog::new());
        }
    }

    fn save_house_rules(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        state: &mut GameState,
        name: &str,
    ) {
        let author = state.profile().name;
        let Some(bundle) = house_rules(&view.room.settings, view.content(), name, &author) else {
            return;
        };
        let notice = keep(ui, state, &bundle, HOUSE_RULES_PACK);
        match SharedItem::received(bundle, &state.loaded.content) {
            Ok(item) if !notice.is_error => {
                self.hold(ui, tr!("share-saved"), vec![item], Some(notice))
            }
            _ => self.notice = Some(notice),
        }
    }

    fn list(
        &mut self,
        ui: &mut Ui<'_>,
        rows: &mut ListRows,
        view: &View,
        state: &mut GameState,
        place: SharePlace,
    ) -> Option<ShareChoice> {
        let listing = self.listing.as_ref()?;
        let takes_offers = place == SharePlace::Room && !view.room.is_dedicated;
        let bring = |by_leader: String| match view.is_leader() {
            true => takes_offers.then_some((by_leader, view.room.phase == Phase::Lobby)),
            false => takes_offers.then(|| (tr!("share-offer"), true)),
        };
        let mut sections = Vec::new();
        for offer in &self.offers {
            let caption = tr!("share-offered-by", name = view.room.name_of(offer.from));
            let accept = if view.is_leader() { bring(tr!("share-accept")) } else { None };
            sections.push((caption, offer.item.as_slice(), accept));
        }
        if let Some((caption, items)) = &self.at_hand {
            sections.push((caption.clone(), items, bring(tr!("share-play-here"))));
        }
        sections.push((tr!("share-played"), &listing.played, None));
        if takes_offers {
            sections.push((tr!("share-yours"), &listing.own, bring(tr!("share-play-here"))));
        }
        sections.push((tr!("share-others"), &listing.others, None));

        let mut pressed = None;
        let mut shown = Vec::new();
        for (caption, items, bring) in &sections {
            // Each thing has one row, in the first section that has it.
            let items = Vec::from_iter(items.iter().filter(|item| !shown.contains(&&item.bundle)));
            if !items.is_empty() {
                let place = rows.take(30.0).cut_bottom(24.0);
                ui.label(&caption.to_uppercase(), place, ui.theme.caption);
            }
            for item in items {
                shown.push(&item.bundle);
                let key = format!("{caption} {}", item.bundle.main().label());
                if let Some(action) = row(ui, rows, &key, item, bring.as_ref()) {
                    pressed = Some((item, action));
                }
            }
        }
        let (notice, choice) = match pressed? {
            (item, ItemAction::Keep) => (keep(ui, state, &item.bundle, KEPT_PACK), None),
            (item, ItemAction::Copy) => (item.copy(ui, state), None),
            (item, ItemAction::Bring) => bring_to_room(ui, view, item),
        };
        self.notice = Some(notice);
        choice
    }
}

fn bring_to_room(
    ui: &mut Ui<'_>,
    view: &View,
    item: &SharedItem,
) -> (StatusMessage, Option<ShareChoice>) {
    let Some(bytes) = item.bundle.to_bytes().ok().filter(|it| it.len() <= MAX_OFFER_BYTES) else {
        return (StatusMessage::error(ui, &tr!("share-too-large", name = &item.name)), None);
    };
    let choice = if view.is_leader() { ShareChoice::Add(bytes) } else { ShareChoice::Offer(bytes) };
    (StatusMessage::good(tr!("share-offered", name = &item.name)), Some(choice))
}

/// `bring` has the words of the button that brings it into the room, and whether that can be done now.
fn row(
    ui: &mut Ui<'_>,
    rows: &mut ListRows,
    key: &str,
    item: &SharedItem,
    bring: Option<&(String, bool)>,
) -> Option<ItemAction> {
    let theme = ui.theme;
    let whole = rows.take(ROW_HEIGHT + if ui.is_upright() { theme.button + 6.0 } else { 0.0 });
    ui.fill(whole, theme.control.alpha(0.5));
    let mut area = whole.inset(6.0, 4.0);
    let buttons = match ui.is_upright() {
        true => area.take_bottom(theme.button, 6.0),
        false => Rect::centered(
            area.take_right(BUTTONS_WIDTH, 6.0).center(),
            glam::vec2(BUTTONS_WIDTH, theme.button),
        ),
    };
    if ui.is_in_sight(whole) {
        item.draw_picture(ui, area.take_left(PICTURE_WIDTH, theme.gap));
        ui.fitted(&item.detail, area.cut_bottom(22.0), theme.small);
        ui.fitted(&item.name, area, theme.strong);
    }

    let keep = if item.is_kept { tr!("share-have") } else { tr!("share-keep") };
    let offered = [
        bring.map(|(text, is_enabled)| (ItemAction::Bring, text.clone(), *is_enabled)),
        Some((ItemAction::Keep, keep, !item.is_kept)),
        Some((ItemAction::Copy, tr!("share-copy"), true)),
    ];
    let mut pressed = None;
    for (index, (button, place)) in offered.into_iter().zip(columns(buttons, 3, 4.0)).enumerate() {
        let Some((action, text, is_enabled)) = button else { continue };
        let key = format!("{key} {index}");
        let button = Button::new(&key).showing(Some(&text)).enabled(is_enabled);
        if ui.button(place, button.primary(index == 0)) {
            pressed = Some(action);
        }
    }
    pressed
}
