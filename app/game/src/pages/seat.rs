//! A watcher's way into the game, which every phase offers.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::RoomRequest;
use bankshot_ui::{Button, Ui, UiCommand, tr};
use glam::vec2;

pub(super) const TAKE_SEAT: RoomRequest = RoomRequest::Watch(false);

/// What asking for a seat would come to, for someone who watches and has not asked yet.
pub(super) fn offer(view: &View) -> Option<String> {
    if !view.my_member()?.wants_to_watch {
        return None;
    }
    let people = view.room.seated().filter(|member| member.bot.is_none()).count();
    let has_seat = people < view.room.seats(view.content());
    Some(if has_seat { tr!("seat-take") } else { tr!("seat-wait") })
}

/// The button for an [`offer`].
pub(super) fn button(ui: &mut Ui<'_>, area: Rect, offer: &str) -> Option<RoomRequest> {
    let button = Button::new(offer).command(UiCommand::Ready).primary(true);
    ui.button(area, button).then_some(TAKE_SEAT)
}

/// Over a match, where a click or a tap is the arena's, it names what to press.
pub(crate) fn seat_hint(ui: &mut Ui<'_>, view: &View, is_benched: bool) -> Option<RoomRequest> {
    let theme = ui.theme;
    let offer = offer(view)?;
    let key = ui.prompt(UiCommand::Ready);
    let mut words = Vec::from_iter(is_benched.then(|| (tr!("seat-benched"), theme.gold)));
    words.push(match key {
        Some(_) => (offer, theme.text),
        None => (tr!("seat-in-menu", offer = offer), theme.text),
    });
    let key_width = key.as_ref().map_or(0.0, |key| ui.keycap_width(key) + 8.0);
    let width = ui.measure_phrases(&words, theme.body) + key_width + 2.0 * theme.padding;
    // Where a player's weapon is shown, which a watcher has none of.
    let center = ui.page_area().at(0.5, 1.0) - vec2(0.0, 24.0);
    let area = Rect::centered(center, vec2((width + 2.0).min(ui.page_area().width()), 34.0));
    ui.plate(area, theme.panel, if is_benched { theme.gold } else { theme.outline }, 0.0);
    let mut line = area.inset(theme.padding, 0.0);
    if let Some(key) = key {
        ui.keycap(&key, &mut line.cut_right(key_width - 8.0), theme.accent);
    }
    ui.phrases(&words, line, theme.body);
    ui.take_command(UiCommand::Ready).then_some(TAKE_SEAT)
}
