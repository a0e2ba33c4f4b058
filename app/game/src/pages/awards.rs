//! The awards under the results.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::{Award, AwardKind, MatchResult};
use bankshot_scene::{OrbLook, UiFigures};
use bankshot_ui::{Ui, tr};
use bankshot_widgets::columns;
use glam::Vec2;

use crate::text_color;

const LEAST_WIDTH: f32 = 128.0;
/// A lower one is two lines of text.
const PICTURE_HEIGHT: f32 = 110.0;

pub(super) fn draw(ui: &mut Ui<'_>, view: &View, result: &MatchResult, area: Rect) {
    let (theme, gap) = (ui.theme, ui.theme.gap / 2.0);
    let awards = result.awards(((area.width() + gap) / (LEAST_WIDTH + gap)) as usize);
    for (&award, place) in awards.iter().zip(columns(area, awards.len(), gap)) {
        let Some(member) = view.room.anyone(award.player) else { continue };
        let (title, figure) = words(award);
        let name_style = theme.strong.centered().color(text_color(view, member));
        ui.fill(place, theme.panel);
        let mut inside = place.inset(6.0, if place.height() < PICTURE_HEIGHT { 2.0 } else { 8.0 });
        ui.fitted(&title, inside.cut_top(20.0), theme.caption.centered().color(theme.gold));
        if place.height() < PICTURE_HEIGHT {
            ui.label(&member.name, inside, name_style);
            continue;
        }
        ui.fitted(&figure, inside.cut_bottom(20.0), theme.small.centered());
        ui.label(&member.name, inside.cut_bottom(24.0), name_style);
        ui.orb(
            view.content(),
            OrbLook::of(member),
            inside.center(),
            inside.height() * 0.24,
            Vec2::X,
        );
    }
}

/// Its title, and what it was won with.
fn words(Award { kind, figure: count, .. }: Award) -> (String, String) {
    match kind {
        AwardKind::Kills => (tr!("award-kills"), tr!("award-kills-figure", count = count)),
        AwardKind::BankKills => {
            (tr!("award-bank-kills"), tr!("award-bank-kills-figure", count = count))
        }
        AwardKind::Aim => (tr!("award-aim"), tr!("award-aim-figure", count = count)),
        AwardKind::Deflects => (tr!("award-deflects"), tr!("award-deflects-figure", count = count)),
        AwardKind::CalledShots => (tr!("award-called"), tr!("award-called-figure", count = count)),
        AwardKind::Streak => (tr!("award-streak"), tr!("award-streak-figure", count = count)),
        AwardKind::Bounces => (tr!("award-bounces"), tr!("award-bounces-figure", count = count)),
        AwardKind::Revenges => (tr!("award-revenge"), tr!("award-revenge-figure", count = count)),
        AwardKind::OwnShots => {
            (tr!("award-own-shots"), tr!("award-own-shots-figure", count = count))
        }
        AwardKind::Shots => (tr!("award-shots"), tr!("award-shots-figure", count = count)),
        AwardKind::Deaths => (tr!("award-deaths"), tr!("award-deaths-figure", count = count)),
    }
}
