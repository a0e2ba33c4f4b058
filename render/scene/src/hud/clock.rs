//! The clock and the mode at the top, and the mode's goal at the bottom.

use bankshot_client::View;
use bankshot_content::MAX_CLOCK_SECONDS;
use bankshot_gfx::{Canvas, Color, TextStyle};
use bankshot_rules::{ModeObject, ObjectControl, Phase, TICK_SECONDS};
use bankshot_ui::{tr, tr_content};

use super::{HudLayout, shade};
use crate::{object_caption, players};

/// The clock turns red and beats for this many last seconds.
const HURRY_SECONDS: f32 = 10.0;

pub(super) fn draw(canvas: &mut Canvas, view: &View, layout: &HudLayout) {
    let mut area = layout.clock;
    let scale = layout.scale;
    let caption = TextStyle::new(12.0 * scale).centered().color(Color::MUTED).tracking(0.04);
    let mode = match view.room.phase {
        Phase::Lobby => tr!("hud-warm-up"),
        _ => tr_content!(view.stage.mode(), name).to_uppercase(),
    };
    let caption = caption.shrunk(canvas.measure(&mode, caption).x, area.width());
    canvas.text_in(&mode, area.cut_bottom(18.0 * scale), caption);

    let style = TextStyle::new(42.0 * scale).bold().centered();
    let (text, style) = match (view.room.phase, view.seconds_left()) {
        (Phase::Lobby | Phase::Intermission, _) => ("–".to_owned(), style.color(Color::MUTED)),
        // The longest clock is as good as none, so it counts up.
        _ if view.stage.settings.duration_seconds == MAX_CLOCK_SECONDS => {
            (minutes_and_seconds((view.room.ticks_played(view.time) * TICK_SECONDS).floor()), style)
        }
        (Phase::Play, Some(left)) if left <= HURRY_SECONDS || view.room.rounds.is_sudden_death => {
            let beat = 1.0 + 0.14 * canvas.motion * left.fract().powi(4);
            (minutes_and_seconds(left), style.color(Color::DANGER.pale(0.2)).zoom(beat))
        }
        (Phase::Play, Some(left)) => (minutes_and_seconds(left), style),
        (Phase::Countdown, _) => {
            (minutes_and_seconds(view.stage.settings.duration_seconds as f32), style)
        }
        _ => (tr!("hud-end"), style.color(Color::MUTED)),
    };
    let squeeze = (0.9 * area.width() / canvas.measure(&text, style.zoom(1.0)).x).min(1.0);
    canvas.text(&text, area.center(), style.zoom(style.zoom * squeeze));

    if let Some(shade) = shade::of(view) {
        shade::draw(canvas, shade, layout);
    } else if let Some((goal, color)) = goal(view) {
        let style = TextStyle::new(14.0 * scale).bold().centered().color(color).tracking(0.03);
        canvas.text_in(&goal, layout.objective, style);
    }
}

/// Rounds up, so that the clock reads 0:00 only when time is out.
pub(super) fn minutes_and_seconds(seconds: f32) -> String {
    let seconds = seconds.ceil() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Where the match stands, in the terms of its mode.
fn goal(view: &View) -> Option<(String, Color)> {
    let stage = &view.stage;
    let scores = &view.scoreboard.scores;
    if !matches!(view.room.phase, Phase::Countdown | Phase::Play) {
        return None;
    }
    if view.room.rounds.is_sudden_death {
        return Some((tr!("hud-sudden-death"), Color::DANGER.pale(0.2)));
    }
    if !stage.spec.respawns {
        let left = scores.iter().filter(|score| score.outlasted.is_none()).count();
        return Some((tr!("hud-left", left = left, all = scores.len()), Color::TEXT));
    }
    if stage.rule().weapon_for(stage.mode(), 0).is_some() {
        let points = view.scoreboard.score(view.me)?.points;
        let rungs = stage.mode().ladder.len();
        let rung = (points.max(0) as usize + 1).min(rungs);
        let color = if rung == rungs { Color::GOLD } else { Color::TEXT };
        return Some((tr!("hud-rung", rung = rung, rungs = rungs), color));
    }
    let target = stage.settings.target;
    let first_to = || (target > 0).then(|| (tr!("hud-first-to", target = target), Color::MUTED));
    // What you carry yourself matters most, and then what the others do.
    let mut objects: Vec<_> = view.objects.iter().collect();
    objects
        .sort_by_key(|object| (object.carrier != Some(view.me), is_carried_by_ally(view, object)));
    objects.into_iter().find_map(|object| object_status(view, object)).or_else(first_to)
}

fn object_status(view: &View, object: &ModeObject) -> Option<(String, Color)> {
    let (key, color) = match (object.carrier, object.control) {
        (Some(player), _) if view.is_you(player) => ("carried_by_you", Color::GOLD),
        (Some(player), _) if is_carried_by_ally(view, object) => {
            ("carried_by_ally", players::text_color_of(view, player))
        }
        // A spectator has no side to tell it from.
        (Some(_), _) => ("carried_by_enemy", view.my_orb().map(|_| Color::DANGER.pale(0.2))?),
        (None, ObjectControl::Contested) => ("contested", Color::DANGER.pale(0.2)),
        (None, ObjectControl::Held(player)) => {
            let key = if view.is_you(player) { "held_by_you" } else { "held" };
            (key, players::text_color_of(view, player))
        }
        (None, ObjectControl::Free) => return None,
    };
    Some((object_caption(view.content(), object.kind, key)?, color))
}

fn is_carried_by_ally(view: &View, object: &ModeObject) -> bool {
    let carrier = object.carrier.and_then(|player| view.orb(player));
    carrier.zip(view.my_orb()).is_some_and(|(carrier, me)| carrier.side() == me.side())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_reads_zero_only_when_time_is_out() {
        let read = [0.0, 0.01, 59.2, 600.0].map(minutes_and_seconds);
        assert_eq!(read, ["0:00", "0:01", "1:00", "10:00"]);
    }
}
