//! The menu that opens over a room.

use bankshot_client::View;
use bankshot_rules::{Phase, RoomRequest};
use bankshot_setup::Platform;
use bankshot_ui::{Button, Ui, UiCommand, tr};
use bankshot_widgets::{CutWithGap, columns, dialog};

use super::{MenuChoice, RoomMenu, RoomRole, legend::legend, seat};
use crate::{Transition, chat::Audience};

const GAP: f32 = 8.0;
const LEGEND_WIDTH: f32 = 210.0;

#[derive(Clone, Copy)]
pub(crate) struct PauseOptions {
    pub(crate) is_lesson: bool,
    pub(crate) can_keep_map: bool,
    /// The room was opened from the editor.
    pub(crate) can_edit_map: bool,
}

pub(crate) fn pause(
    ui: &mut Ui<'_>,
    view: &View,
    role: RoomRole,
    PauseOptions { is_lesson, can_keep_map, can_edit_map }: PauseOptions,
    platform: Platform,
) -> Option<MenuChoice> {
    let is_playing =
        matches!(view.room.phase, Phase::Countdown | Phase::Play | Phase::Intermission);
    let is_online = role != RoomRole::Alone;
    let is_match = is_playing && !is_lesson;
    let has_teams = view.stage.mode().teams;
    let leave = if is_lesson { tr!("lesson-skip") } else { tr!("leave") };
    let end_match = MenuChoice::RequestAndClose(RoomRequest::EndMatch);
    let mut buttons = vec![
        (true, tr!("settings"), MenuChoice::Open(RoomMenu::Settings)),
        // A phone has no key for it.
        (!platform.is_native(), tr!("settings-fullscreen"), MenuChoice::ToggleFullscreen),
        (is_match, tr!("pause-scores"), MenuChoice::Open(RoomMenu::Scores)),
        (
            is_match && is_online && view.my_orb().is_some(),
            tr!("pause-emote"),
            MenuChoice::Open(RoomMenu::Emotes),
        ),
        (!is_lesson, tr!("share"), MenuChoice::Open(RoomMenu::Share)),
        (can_keep_map, tr!("share-keep-map"), MenuChoice::KeepMap),
        (can_edit_map, tr!("editor-from-room"), MenuChoice::Exit(Transition::ToEditor)),
        (is_online, tr!("people"), MenuChoice::Open(RoomMenu::People)),
        (is_online, tr!("invite"), MenuChoice::Open(RoomMenu::Invite)),
        (
            is_online || view.room.phase == Phase::Lobby,
            tr!("phones"),
            MenuChoice::Open(RoomMenu::Phones),
        ),
        (is_online && is_match, tr!("chat"), MenuChoice::Chat(Audience::Everyone)),
        (is_online && is_match && has_teams, tr!("chat-team"), MenuChoice::Chat(Audience::Team)),
        (is_match && view.is_leader(), tr!("pause-end"), end_match),
        (true, leave, MenuChoice::Exit(Transition::Leave)),
        (role == RoomRole::Host, tr!("close-room"), MenuChoice::Exit(Transition::CloseRoom)),
        (platform.is_native(), tr!("quit"), MenuChoice::Exit(Transition::Quit)),
    ];
    buttons.retain(|&(is_offered, ..)| is_offered);
    let (title, detail) = match (role, is_playing) {
        (RoomRole::Alone, true) => (tr!("pause-paused"), tr!("pause-waits")),
        (RoomRole::Alone, false) => (tr!("pause-menu"), tr!("pause-offline")),
        (_, true) if view.my_orb().is_none() => (tr!("pause-menu"), tr!("pause-watching")),
        (_, true) => (tr!("pause-menu"), tr!("pause-goes-on")),
        (RoomRole::Host, false) => (tr!("pause-menu"), tr!("pause-host")),
        (RoomRole::Guest | RoomRole::StandIn, false) => (tr!("pause-menu"), tr!("pause-guest")),
    };

    ui.page("pause", |ui| {
        let theme = ui.theme;
        let is_compact = ui.is_compact();
        let shares_row = |_: &_, next: &_| {
            matches!(
                next,
                (
                    _,
                    _,
                    MenuChoice::Chat(Audience::Team)
                        | MenuChoice::ToggleFullscreen
                        | MenuChoice::KeepMap
                        | MenuChoice::Exit(Transition::ToEditor | Transition::CloseRoom)
                        | MenuChoice::Open(RoomMenu::Emotes | RoomMenu::Phones)
                )
            )
        };
        let across = if ui.is_upright() { 2 } else { buttons.len().div_ceil(4).max(3) };
        let rows: Vec<usize> = match is_compact {
            true => vec![across; buttons.len().div_ceil(across)],
            false => buttons.chunk_by(shares_row).map(<[_]>::len).collect(),
        };
        let frame = theme.padding * if is_compact { 2.0 } else { 4.0 };
        let height = frame + 48.0 + ui.line_height(26.0) - GAP
            + (1 + rows.len()) as f32 * (theme.button + GAP);
        let mut area = dialog(ui, 620.0, height);
        ui.label(&title, area.cut_top(32.0), theme.heading);
        ui.fitted(
            &detail,
            area.take_top(ui.line_height(26.0), 16.0),
            theme.body.color(theme.muted),
        );
        if !is_compact {
            legend(ui, area.take_right(LEGEND_WIDTH, 2.0 * theme.padding), role, view);
        }

        let mut line = || area.take_top(theme.button, GAP);
        let offer = seat::offer(view);
        let mut first = line();
        let seat = offer.map(|offer| (offer, first.take_right((first.width() - GAP) / 2.0, GAP)));
        let is_resumed = ui.button(first, Button::new(&tr!("pause-resume")).primary(true));
        let mut choice = None;
        if let Some((offer, place)) = seat
            && ui.button(place, Button::new(&offer))
        {
            choice = Some(MenuChoice::RequestAndClose(seat::TAKE_SEAT));
        }
        let places = rows.into_iter().flat_map(|across| columns(line(), across, GAP));
        for ((_, text, meaning), place) in buttons.into_iter().zip(places) {
            if ui.button(place, Button::new(&text)) {
                choice = Some(meaning);
            }
        }
        let is_done = is_resumed || ui.take_back() || ui.take_command(UiCommand::Pause);
        choice.or(is_done.then_some(MenuChoice::Back))
    })
}
