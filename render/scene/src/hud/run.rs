//! The HUD of a run: its wave, its clock, its score against the best, and the combo.

use bankshot_client::{Event, View};
use bankshot_gfx::{Canvas, Color, Rect, TextStyle};
use bankshot_rules::{DroneContactResult, Phase, TICK_SECONDS};
use bankshot_ui::{tr, tr_content};
use glam::Vec2;

use super::{HudLayout, clock::minutes_and_seconds};
use crate::effects::EffectTimer;

#[derive(Default)]
pub(crate) struct RunHud {
    /// The score to beat.
    pub(crate) best: Option<u32>,
    combo: (u16, EffectTimer),
    wave: EffectTimer,
    score_punch: EffectTimer,
}

impl RunHud {
    pub(super) fn advance(&mut self, seconds: f32) {
        for timer in [&mut self.combo.1, &mut self.wave, &mut self.score_punch] {
            timer.advance(seconds);
        }
    }

    pub(super) fn on_event(&mut self, event: &Event, view: &View) {
        let looks = &view.content().effects;
        match *event {
            Event::Wave { .. } => self.wave = EffectTimer::new(looks.swarm.wave_seconds),
            Event::Drone { strike, .. } => {
                let DroneContactResult::Destroyed { combo, .. } = strike.struck else { return };
                self.score_punch = EffectTimer::new(looks.seconds.score_punch);
                if combo > 1 && view.is_local(strike.player) {
                    self.combo = (combo, EffectTimer::new(looks.swarm.combo_seconds));
                }
            }
            _ => {}
        }
    }

    /// For a lone player it takes the place of the score chips too.
    pub(super) fn draw(&self, canvas: &mut Canvas, view: &View, layout: &HudLayout) {
        let is_alone = view.orbs.len() == 1;
        let run = view.scoreboard.run;
        let scale = layout.scale;
        let big = TextStyle::new(32.0 * scale).bold();
        let wave = tr!("run-wave", number = run.wave.max(1));
        let seconds = (view.room.ticks_played(view.time) * TICK_SECONDS).floor();
        let mode = tr_content!(view.stage.mode(), name).to_uppercase();
        let clock = TextStyle { size: 42.0 * scale, ..big }.centered();
        let under_clock = (if is_alone { &*mode } else { &*wave }, Color::MUTED);
        draw_stat(canvas, layout.clock, (&minutes_and_seconds(seconds), clock), under_clock, scale);
        if is_alone {
            let style = big.zoom(1.0 + 0.25 * canvas.motion * self.wave.punch(0.1));
            let drones = tr!("run-drones", count = view.drones.len());
            draw_stat(canvas, layout.scores, (&wave, style), (&drones, Color::MUTED), scale);
        }

        let (best, color) = match self.best.filter(|&best| best > 0) {
            Some(best) if run.score > best => (tr!("run-new-best"), Color::GOLD),
            Some(best) => (tr!("run-best", score = best), Color::MUTED),
            None => (tr!("run-score"), Color::MUTED),
        };
        let punch = 1.0 + 0.3 * canvas.motion * self.score_punch.punch(1.0);
        let ink = if color == Color::GOLD { color } else { Color::TEXT };
        let score = (&*run.score.to_string(), big.right().color(ink).zoom(punch));
        draw_stat(canvas, layout.feed, score, (&best, color), scale);

        if view.room.phase == Phase::Play {
            self.draw_combo(canvas, view, layout);
            if self.wave.is_running() {
                self.draw_new_drone(canvas, view, layout);
            }
        }
    }

    fn draw_combo(&self, canvas: &mut Canvas, view: &View, layout: &HudLayout) {
        let (count, timer) = self.combo;
        let rise = view.content().effects.swarm.rise(count);
        let style = TextStyle::new(20.0 * layout.scale).bold().centered().tracking(0.04);
        let zoom = rise.sqrt() * (1.0 + 0.4 * canvas.motion * timer.punch(0.15));
        let style = style.color(Color::GOLD.pale(0.2 * (rise - 1.0))).zoom(zoom);
        if timer.is_running() {
            let text = tr!("run-combo", count = count);
            let at = layout.objective.center();
            canvas.faded(timer.fade_out(0.3), |canvas| canvas.shadowed_text(&text, at, style));
        }
    }

    /// Names the kind of drone that is new in this wave, and says how to deal with it.
    fn draw_new_drone(&self, canvas: &mut Canvas, view: &View, layout: &HudLayout) {
        let wave = u32::from(view.scoreboard.run.wave);
        let mut kinds = view.content().drones.iter().map(|(_, kind)| kind);
        let new_kind = kinds.find(|kind| kind.pack.is_some_and(|pack| pack.from_wave == wave));
        let Some(kind) = new_kind else { return };
        let scale = layout.scale;
        let at = layout.clock.at(0.5, 1.0) + Vec2::Y * 38.0 * scale;
        let name = TextStyle::new(18.0 * scale).bold().centered().tracking(0.08);
        let hint = TextStyle::new(15.0 * scale).centered().ellipsis(0.9 * layout.viewport.width());
        canvas.faded(0.9 * self.wave.fade_out(0.2), |canvas| {
            let title = tr_content!(kind, name).to_uppercase();
            canvas.shadowed_text(&title, at, name.color(kind.color.into()));
            canvas.shadowed_text(&tr_content!(kind, hint), at + Vec2::Y * 22.0 * scale, hint);
        });
    }
}

/// A large figure over a caption, both aligned as the figure's style says.
fn draw_stat(
    canvas: &mut Canvas,
    mut area: Rect,
    (text, style): (&str, TextStyle),
    (caption, color): (&str, Color),
    scale: f32,
) {
    let small = TextStyle { size: 12.0 * scale, ..style }.zoom(1.0).color(color).tracking(0.05);
    canvas.text_in(caption, area.cut_bottom(18.0 * scale), small);
    let squeeze = (0.9 * area.width() / canvas.measure(text, style.zoom(1.0)).x).min(1.0);
    canvas.text_in(text, area, TextStyle { size: (style.size * squeeze).floor(), ..style });
}
