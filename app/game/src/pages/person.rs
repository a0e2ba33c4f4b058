//! What can be done about one person.

use bankshot_client::View;
use bankshot_rules::{PlayerId, RoomRequest};
use bankshot_scene::{OrbLook, UiFigures};
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, columns, confirm, sheet_for};
use glam::{Vec2, vec2};

use super::{MenuChoice, RoomMenu};
use crate::{NAME_SLOTS, connection, player_color, text_color, with_names};

const ACTION_HEIGHT: f32 = 68.0;
const GAP: f32 = 8.0;

struct Action {
    /// It stays the same when the text changes, so that the button keeps the focus.
    key: &'static str,
    text: String,
    detail: String,
    /// With none, the button is disabled and its detail says why.
    choice: Option<MenuChoice>,
}

/// One person's menu. It closes by itself if they leave.
pub(crate) fn person(
    ui: &mut Ui<'_>,
    view: &View,
    id: PlayerId,
    is_muted: bool,
) -> Option<MenuChoice> {
    let Some(member) = view.room.member(id) else { return Some(MenuChoice::Back) };
    let actions = [kick(view, id), ban(view, id), vote(view, id), lead(view, id)];
    let mut actions: Vec<_> = actions.into_iter().flatten().collect();
    ui.page("person", |ui| {
        let theme = ui.theme;
        let (across, height) = if ui.is_upright() { (1, 80.0) } else { (2, ACTION_HEIGHT) };
        let rows = actions.len().div_ceil(across) as f32;
        let body = vec2(760.0, 70.0 + ui.line_height(26.0) + theme.button + rows * (height + GAP));
        let (mut area, is_done) = sheet_for(ui, &tr!("people"), body);
        let mut top = area.take_top(56.0, 10.0);
        ui.orb(view.content(), OrbLook::of(member), top.cut_left(68.0).center(), 15.0, Vec2::X);
        ui.label(&member.name, top.cut_top(34.0), theme.heading.color(text_color(view, member)));
        let mut facts = vec![connection(ui, view, id)];
        if view.room.leader() == Some(id) {
            facts.insert(0, (tr!("people-leader"), theme.accent));
        }
        ui.phrases(&facts, top, theme.small);

        let mute = ui.toggle(area.take_top(theme.button, 2.0), &tr!("people-mute"), is_muted, true);
        let mut choice = mute.map(|is_muted| MenuChoice::Mute(id, is_muted));
        let note = area.take_top(ui.line_height(26.0), GAP).inset(theme.gap, 0.0);
        ui.fitted(&tr!("people-mute-detail"), note, theme.small);

        for row in actions.chunks_mut(across) {
            let places = columns(area.take_top(height, GAP), row.len(), GAP);
            for (action, place) in row.iter_mut().zip(places) {
                let button = Button::new(action.key).showing(Some(&action.text));
                if ui.button(place, button.detail(&action.detail).enabled(action.choice.is_some()))
                {
                    choice = action.choice.take();
                }
            }
        }
        choice.or(is_done.then_some(MenuChoice::Back))
    })
}

fn kick(view: &View, id: PlayerId) -> Option<Action> {
    view.room.may_expel(view.me, id).then(|| Action {
        key: "kick",
        text: tr!("people-kick"),
        detail: tr!("people-kick-detail"),
        choice: Some(MenuChoice::RequestAndClose(RoomRequest::Kick(id))),
    })
}

fn ban(view: &View, id: PlayerId) -> Option<Action> {
    view.room.may_ban(view.me, id).then(|| Action {
        key: "ban",
        text: tr!("people-ban"),
        detail: tr!("people-ban-detail"),
        choice: Some(MenuChoice::Open(RoomMenu::ConfirmBan(id))),
    })
}

/// A vote is against a whole screen, whichever of its players was chosen.
fn vote(view: &View, id: PlayerId) -> Option<Action> {
    let room = &view.room;
    if view.is_local(id) {
        return None;
    }
    let target = room.owner_of(id);
    let (votes, needed) = (room.kick_votes(target), room.kick_votes_needed());
    let voters = room.members.iter().filter(|it| it.bot.is_none() && it.guest_of.is_none());
    let count = tr!("people-vote-detail", votes = votes, needed = needed);
    let cast = |vote| Some(MenuChoice::Request(RoomRequest::VoteKick(vote)));
    let (text, detail, choice) = if view.my_member()?.kick_vote == Some(target) {
        (tr!("people-unvote"), count, cast(None))
    } else if !room.may_vote_out(view.me, target) {
        (tr!("people-vote"), tr!("people-vote-host"), None)
    } else if voters.count() <= needed {
        (tr!("people-vote"), tr!("people-vote-too-few"), None)
    } else {
        (tr!("people-vote"), count, cast(Some(target)))
    };
    Some(Action { key: "vote", text, detail, choice })
}

fn lead(view: &View, id: PlayerId) -> Option<Action> {
    let (text, detail, to) = match view.room.leader() == Some(id) {
        true => (tr!("people-take-lead"), tr!("people-take-lead-detail"), view.me),
        false => (tr!("people-pass-lead"), tr!("people-pass-lead-detail"), id),
    };
    let choice = Some(MenuChoice::RequestAndClose(RoomRequest::PassControls(to)));
    view.room.may_pass_controls(view.me, to).then_some(Action { key: "lead", text, detail, choice })
}

/// It closes by itself once the ban could no longer be made.
pub(crate) fn confirm_ban(ui: &mut Ui<'_>, view: &View, id: PlayerId) -> Option<MenuChoice> {
    if !view.room.may_ban(view.me, id) {
        return Some(MenuChoice::Back);
    }
    ui.page("confirm ban", |ui| {
        let name = (view.room.name_of(id), player_color(view, id, ui.theme.text));
        let question = tr!("people-ban-question", name = NAME_SLOTS[0]);
        let question = with_names(&question, ui.theme.text, &[name]);
        Some(match confirm(ui, &question, &tr!("people-ban-consequence"), &tr!("people-ban"))? {
            true => MenuChoice::RequestAndClose(RoomRequest::Ban(id)),
            false => MenuChoice::Back,
        })
    })
}
