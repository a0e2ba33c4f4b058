//! The two widgets that only a replay has.

use bankshot_client::View;
use bankshot_gfx::{Color, Rect};
use bankshot_ui::{Nav, Ui, UiSignal};
use bankshot_widgets::halves;
use glam::{Vec2, vec2};

use super::{
    playback::{PlaybackCommand, ReplayPlayer},
    replay_scene::SECOND,
};
use crate::player_color;

pub(super) const TIMELINE: &str = "timeline";
/// A key seeks by this share of a long match, and by two seconds of any other.
const SEEK_SHARE: f64 = 0.01;
const ARROW_WIDTH: f32 = 24.0;

/// A kill is a tick in its killer's color, and a bank shot's has a gold head.
pub(super) fn timeline(
    ui: &mut Ui<'_>,
    playback: &ReplayPlayer,
    view: &View,
    area: Rect,
) -> Option<PlaybackCommand> {
    let theme = ui.theme;
    let replay = playback.scene.replay();
    let now = playback.scene.time();
    let length = (replay.end() - replay.start()).max(1.0);
    let track = Rect::centered(area.at(0.5, 0.66), vec2(area.width() - 16.0, 4.0));
    let point = |time: f64| track.at(((time - replay.start()) / length) as f32, 0.5);
    let response = ui.interact(TIMELINE, area);

    ui.fill(track, theme.outline.mix(theme.accent, 0.2 * response.highlight));
    ui.fill(Rect { max: track.max.with_x(point(now).x), ..track }, theme.accent.times(0.85));
    if let Some(times) = playback.clip_times() {
        let (min, max) = (point(times.start) - vec2(1.0, 7.0), point(times.end) + vec2(1.0, 7.0));
        ui.gradient(Rect { min, max }, theme.gold.alpha(0.4), theme.gold.alpha(0.4));
    }
    for mark in &playback.marks {
        let foot = point(mark.time) - Vec2::Y * 4.0;
        let head = foot - Vec2::Y * if mark.is_bank { 11.0 } else { 6.0 };
        ui.line(&[foot, head], 2.0, player_color(view, mark.player, theme.muted), 0.0);
        if mark.is_bank {
            ui.dot(head, 2.8, theme.gold, 0.0);
        }
    }
    let lit = response.highlight;
    ui.dot(point(now), 5.5 + 1.5 * lit, theme.accent.pale(0.6 * lit), 0.3 + lit / 2.0);

    if ui.is_pressed(TIMELINE)
        && let Some(pointer) = ui.pointer()
    {
        let share = ((pointer.x - track.min.x) / track.width()).clamp(0.0, 1.0);
        return Some(PlaybackCommand::Scrub(replay.start() + f64::from(share) * length));
    }
    let stride = (SEEK_SHARE * length).max(2.0 * SECOND);
    let mut keys = [(Nav::Left, now - stride), (Nav::Right, now + stride)].into_iter();
    let key = keys.find(|&(nav, _)| response.is_focused && ui.take(&UiSignal::Nav(nav)));
    key.map(|(_, time)| PlaybackCommand::Seek(time))
        .or(response.is_activated.then_some(PlaybackCommand::PlayOrPause))
}

/// Like a stepper, but each half is a button. So left and right go on along a row of them.
pub(super) fn rocker(
    ui: &mut Ui<'_>,
    area: Rect,
    key: &str,
    text: &str,
    color: Color,
) -> Option<i32> {
    let [left, right] = halves(area, 0.0);
    let sides = [(-1, left), (1, right)].map(|(step, half)| (step, ui.interact((key, step), half)));
    let [(_, one), (_, other)] = sides;
    ui.widget_plate(area, if one.highlight > other.highlight { one } else { other });
    for (step, response) in sides {
        let side = step as f32;
        let lit = response.highlight;
        let center = area.center() + Vec2::X * side * (area.width() - ARROW_WIDTH - 4.0) / 2.0;
        let arrow = [vec2(-2.5, -5.0), vec2(2.5, 0.0), vec2(-2.5, 5.0)];
        let arrow = arrow.map(|point| center + point * side * (1.0 + 0.3 * lit));
        ui.line(&arrow, 2.2, ui.theme.muted.mix(ui.theme.accent, lit), 0.6 * lit);
    }
    ui.fitted(text, area.inset(ARROW_WIDTH, 0.0), ui.theme.strong.centered().color(color));
    sides.into_iter().find(|(_, response)| response.is_activated).map(|(step, _)| step)
}
