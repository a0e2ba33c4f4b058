//! Words over the arena: the countdown, call-outs, and what is going on while you are not playing.

use bankshot_client::View;
use bankshot_content::WeaponKind;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::{FinalShot, Kill, Phase};
use bankshot_ui::{tr, tr_content};
use glam::{Vec2, vec2};

use super::{HudLayout, kill_feed};
use crate::players;

/// Words that are shaped one by one, so that a name cannot reorder its neighbors.
type ColoredWords<'a> = &'a [(String, Color)];

pub(super) fn draw(canvas: &mut Canvas, view: &View, layout: &HudLayout, my_death: Option<Kill>) {
    match view.room.phase {
        Phase::Countdown => draw_countdown(canvas, view, layout),
        Phase::Play => {
            let age = view.phase_age() / view.content().effects.seconds.go;
            if age < 1.0 {
                let color = Color::ACCENT.alpha(1.0 - age * age);
                draw_huge(canvas, layout, &tr!("hud-go"), color, 1.0 + 0.5 * age);
            }
            draw_absence(canvas, view, layout, my_death);
        }
        Phase::FinalShot => {
            if let Some(shot) = &view.room.final_shot {
                draw_final_shot(canvas, view, layout, shot);
            }
        }
        Phase::Lobby | Phase::Results => {}
    }
}

fn draw_countdown(canvas: &mut Canvas, view: &View, layout: &HudLayout) {
    let left = view.seconds_left().unwrap_or(0.0);
    if left > 0.0 {
        let fresh = 1.0 - (left.ceil() - left);
        let zoom = 0.85 + 0.5 * fresh.powi(6);
        let opacity = (4.0 * fresh).min(1.0);
        draw_huge(canvas, layout, &left.ceil().to_string(), Color::TEXT.alpha(opacity), zoom);
    }
    let mode = view.stage.mode();
    let place = banner_place(view, layout, view.my_orb().map(|orb| orb.position));
    let (title, summary) = (tr_content!(mode, name).to_uppercase(), tr_content!(mode, summary));
    draw_banner(canvas, layout, place, &[(title, Color::TEXT)], &[(summary, Color::MUTED)]);
}

fn draw_huge(canvas: &mut Canvas, layout: &HudLayout, text: &str, color: Color, zoom: f32) {
    let zoom = 1.0 + (zoom - 1.0) * canvas.motion;
    let style = TextStyle::new(150.0 * layout.scale).bold().centered().color(color).zoom(zoom);
    canvas.shadowed_text(text, layout.viewport.center(), style);
}

/// Says why you have no orb in the arena, if you have none.
fn draw_absence(canvas: &mut Canvas, view: &View, layout: &HudLayout, my_death: Option<Kill>) {
    let orb = view.my_orb();
    // On a shared screen the panels say so, and a banner would hide the match from the others.
    let is_on_a_panel = view.is_shared() && (view.stage.spec.respawns || view.watching.is_none());
    if is_on_a_panel || orb.is_some_and(|orb| orb.is_alive()) {
        return;
    }
    let named =
        |player| (view.room.name_of(player).to_owned(), players::text_color_of(view, player));
    let place = banner_place(view, layout, orb.map(|orb| orb.position));

    if let Some(orb) = orb
        && view.stage.spec.respawns
    {
        let title: ColoredWords = match my_death {
            None => &[(tr!("hud-get-ready"), Color::TEXT)],
            Some(kill) if view.is_replay && kill.killer == view.me => {
                &[named(view.me), (tr!("hud-own-shot-theirs"), Color::TEXT)]
            }
            Some(kill) if kill.killer == view.me => &[(tr!("hud-killed-by-yourself"), Color::TEXT)],
            Some(Kill { killer, weapon, bounces: 0, .. }) => {
                let how = match view.content().weapons[weapon].kind {
                    WeaponKind::Melee(_) => tr!("arms-cut-by"),
                    WeaponKind::Throwable(_) => tr!("arms-blown-up-by"),
                    WeaponKind::Firearm | WeaponKind::Charged(_) => tr!("hud-killed-by"),
                };
                &[(how, Color::TEXT), named(killer)]
            }
            Some(Kill { killer, .. }) => &[(tr!("hud-banked-by"), Color::TEXT), named(killer)],
        };
        let wait = tr!("hud-back-in", seconds = orb.respawn.seconds().ceil().max(1.0));
        draw_banner(canvas, layout, place, title, &[(wait, Color::MUTED)]);
    } else {
        // This lasts for the rest of the match, so it keeps to the edge and has no title.
        let why = if orb.is_some() { tr!("hud-out-watching") } else { tr!("hud-watching") };
        let Some(watched) = view.watching else { return };
        let words = [(why, Color::TEXT), named(watched), (tr!("hud-watch-next"), Color::MUTED)];
        let place = layout.viewport.at(0.5, 1.0) - Vec2::Y * 26.0 * layout.scale;
        draw_banner(canvas, layout, place, &[], &words);
    }
}

fn draw_final_shot(canvas: &mut Canvas, view: &View, layout: &HudLayout, shot: &FinalShot) {
    let named = |player| (players::name_of(view, player), players::text_color_of(view, player));
    let FinalShot { killer, victim, weapon, .. } = *shot;
    let phrase = kill_feed::kill_phrase(view, killer, victim, weapon, shot.path.bounces);
    let words = [named(killer), phrase, named(victim)];
    let words = &words[..if killer == victim { 2 } else { 3 }];
    let place = banner_place(view, layout, Some(shot.victim_position));
    draw_banner(canvas, layout, place, &[(tr!("hud-final-shot"), Color::GOLD)], words);

    // Watchers are asked only when no person plays.
    let has_players = view.room.present().any(|person| person.is_seated);
    if view.is_replay || (has_players && view.local_orbs().next().is_none()) {
        return;
    }
    let has_skipped = view.my_member().is_some_and(|member| member.skips_final_shot);
    let hint = if has_skipped { tr!("hud-skipped") } else { tr!("hud-skip") };
    let style = TextStyle::new(14.0 * layout.scale).centered().color(Color::MUTED);
    canvas.text_in(&hint, layout.objective, style);
}

/// Low in the window, unless that would cover a point of the arena that matters.
fn banner_place(view: &View, layout: &HudLayout, keep_clear: Option<Vec2>) -> Vec2 {
    let is_low = keep_clear.is_some_and(|point| point.y < -0.15 * view.stage.map().size.y);
    layout.viewport.at(0.5, if is_low { 0.09 } else { 0.91 })
}

/// Draws a title, if it has any words, and a smaller line beneath it, on a dark plate.
fn draw_banner(
    canvas: &mut Canvas,
    layout: &HudLayout,
    center: Vec2,
    title: ColoredWords,
    detail: ColoredWords,
) {
    let scale = layout.scale;
    let widest = 0.8 * layout.viewport.width();
    let style = |size: f32, words: ColoredWords| {
        TextStyle::new(size * scale).ellipsis(widest / words.len().max(1) as f32)
    };
    let lines = [(title, style(22.0, title).bold()), (detail, style(15.0, detail))];
    let sizes = lines.map(|(words, style)| measure(canvas, words, style));

    let size = vec2(sizes[0].x.max(sizes[1].x), sizes[0].y + sizes[1].y);
    let mut area = Rect::centered(center, size);
    let plate = Shape::rect(area.inset(-22.0 * scale, -8.0 * scale)).rounded(10.0 * scale);
    canvas.draw(plate.fill(Color::BACKGROUND.alpha(0.7)).stroke(1.0, Color::MUTED.alpha(0.2)));
    for ((words, style), size) in lines.into_iter().zip(sizes) {
        let mut anchor = area.cut_top(size.y).center() - Vec2::X * size.x / 2.0;
        for (word, color) in words {
            anchor.x = canvas.text(word, anchor, style.color(*color)).max.x + word_gap(style);
        }
    }
}

fn measure(canvas: &mut Canvas, words: ColoredWords, style: TextStyle) -> Vec2 {
    let sizes = words.iter().map(|(word, _)| canvas.measure(word, style));
    sizes.reduce(|line, word| vec2(line.x + word_gap(style) + word.x, word.y)).unwrap_or_default()
}

fn word_gap(style: TextStyle) -> f32 {
    0.4 * style.size
}
