//! Words over the arena: the countdown, call-outs, and what is going on while you are not playing.

use bankshot_client::View;
use bankshot_content::WeaponKind;
use bankshot_gfx::{Canvas, Color, Rect, TextStyle};
use bankshot_rules::{FinalShot, Kill, KillFeats, Phase};
use bankshot_ui::{tr, tr_content};
use glam::Vec2;

use super::{
    HudLayout,
    banner::{ColoredWords, banner_place, draw_banner},
    kill_feed, rounds,
};
use crate::players;

/// Gives the room that its banner takes, if it has one.
pub(super) fn draw(
    canvas: &mut Canvas,
    view: &View,
    layout: &HudLayout,
    my_death: Option<Kill>,
) -> Option<Rect> {
    match view.room.phase {
        Phase::Countdown => Some(draw_countdown(canvas, view, layout)),
        Phase::Play => {
            let age = view.phase_age() / view.content().effects.seconds.go;
            if age < 1.0 {
                let color = Color::ACCENT.alpha(1.0 - age * age);
                draw_huge(canvas, layout, &tr!("hud-go"), color, 1.0 + 0.5 * age);
            }
            draw_absence(canvas, view, layout, my_death)
        }
        Phase::Intermission => rounds::draw_standing(canvas, view, layout),
        Phase::FinalShot => {
            Some(draw_final_shot(canvas, view, layout, view.room.final_shot.as_ref()?))
        }
        Phase::Lobby | Phase::Results => None,
    }
}

fn draw_countdown(canvas: &mut Canvas, view: &View, layout: &HudLayout) -> Rect {
    let place = banner_place(view, layout, view.my_orb().map(|orb| orb.position));
    if view.room.rounds_played() > 0 {
        return rounds::draw_next_round(canvas, view, layout, place);
    }
    let left = view.seconds_left().unwrap_or(0.0);
    if left > 0.0 {
        let fresh = 1.0 - (left.ceil() - left);
        let zoom = 0.85 + 0.5 * fresh.powi(6);
        let opacity = (4.0 * fresh).min(1.0);
        draw_huge(canvas, layout, &left.ceil().to_string(), Color::TEXT.alpha(opacity), zoom);
    }
    let mode = view.stage.mode();
    let party = view.room.party.as_ref().map(|party| {
        (
            tr!(
                "hud-party-match",
                number = u32::from(party.played) + 1,
                all = party.playlist.len()
            ),
            Color::GOLD,
        )
    });
    let title: Vec<_> =
        party.into_iter().chain([(tr_content!(mode, name).to_uppercase(), Color::TEXT)]).collect();
    draw_banner(canvas, layout, place, &title, &[(tr_content!(mode, summary), Color::MUTED)])
}

fn draw_huge(canvas: &mut Canvas, layout: &HudLayout, text: &str, color: Color, zoom: f32) {
    let zoom = 1.0 + (zoom - 1.0) * canvas.motion;
    let style = TextStyle::new(150.0 * layout.scale).bold().centered().color(color).zoom(zoom);
    canvas.shadowed_text(text, layout.viewport.center(), style);
}

/// Says why you have no orb in the arena, if you have none.
fn draw_absence(
    canvas: &mut Canvas,
    view: &View,
    layout: &HudLayout,
    my_death: Option<Kill>,
) -> Option<Rect> {
    let orb = view.my_orb();
    // On a shared screen the panels say so, and a banner would hide the match from the others.
    let is_on_a_panel = view.is_shared() && (view.stage.spec.respawns || view.watching.is_none());
    if is_on_a_panel || orb.is_some_and(|orb| orb.is_alive()) {
        return None;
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
        Some(draw_banner(canvas, layout, place, title, &[(wait, Color::MUTED)]))
    } else {
        // This lasts for the rest of the match, so it keeps to the edge and has no title.
        let why = if orb.is_some() { tr!("hud-out-watching") } else { tr!("hud-watching") };
        // A screen that phones play on shows them all, whoever is said to be watched.
        if view.phone_orbs().next().is_some() {
            return None;
        }
        let watched = view.watching?;
        let words = [(why, Color::TEXT), named(watched), (tr!("hud-watch-next"), Color::MUTED)];
        let place = layout.viewport.at(0.5, 1.0) - Vec2::Y * 26.0 * layout.scale;
        Some(draw_banner(canvas, layout, place, &[], &words))
    }
}

fn draw_final_shot(canvas: &mut Canvas, view: &View, layout: &HudLayout, shot: &FinalShot) -> Rect {
    let named = |player| (players::name_of(view, player), players::text_color_of(view, player));
    let FinalShot { killer, victim, weapon, .. } = *shot;
    let phrase = kill_feed::kill_phrase(
        view,
        [killer, victim],
        weapon,
        shot.path.bounces,
        KillFeats::default(),
    );
    let words = [named(killer), phrase, named(victim)];
    let words = &words[..if killer == victim { 2 } else { 3 }];
    let place = banner_place(view, layout, Some(shot.victim_position));
    draw_skip_hint(canvas, view, layout);
    draw_banner(canvas, layout, place, &[(tr!("hud-final-shot"), Color::GOLD)], words)
}

fn draw_skip_hint(canvas: &mut Canvas, view: &View, layout: &HudLayout) {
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
