//! What a player's shots would become with one more card, flown by the real rules in a small box.

use bankshot_client::{ShotTrack, ShotView, View};
use bankshot_content::{Card, CardStack, Id};
use bankshot_gfx::{Canvas, Color, Rect, Shape};
use bankshot_rules::{Angle, Arena, Launch, Orb, OrbEffect, PlayerId, Shot, Stage, Tick, Timer};
use glam::{Vec2, vec2};

use crate::{
    Camera, OrbFigure, ShotHeadStyle,
    arena::{deflects, shots},
    draw_card_fan,
};

const BOX_HEIGHT: f32 = 7.5;
const LOOP_TICKS: f32 = 170.0;
/// Until then the orb waits, or a shot comes at it.
const LAUNCH_TICK: f32 = 30.0;
const AIM_DEGREES: f32 = 42.0;
/// It is played slower than life, since the box is small.
const TICKS_PER_SECOND: f32 = 42.0;

pub(crate) fn draw(
    canvas: &mut Canvas,
    view: &View,
    (player, held): (PlayerId, CardStack),
    card: Id<Card>,
    area: Rect,
    seconds: f32,
) {
    let content = view.content();
    let size =
        vec2(BOX_HEIGHT * area.width() / area.height(), BOX_HEIGHT).max(Vec2::splat(BOX_HEIGHT));
    let (camera, stage) = (Camera::fit(size, area), view.stage.with_arena(Arena::solid(size, &[])));
    let orb_at = |player, at, cards| {
        let mut orb = Orb { player, ..Orb::default() };
        orb.apply(
            OrbEffect::Spawn { at, weapon: stage.settings.weapon, kit: None, cards },
            content,
        );
        Orb { protection: Timer::STOPPED, ..orb }
    };
    let mut holder = orb_at(player, size * vec2(-0.3, -0.2), held.with(card));
    holder.aim = Angle::default().turned(AIM_DEGREES.to_radians());
    let target = orb_at(PlayerId(u32::MAX), size * vec2(0.36, -0.25), CardStack::default());
    let age = (seconds * TICKS_PER_SECOND) % LOOP_TICKS - LAUNCH_TICK;
    let is_for_deflect = content.cards[card].needs_deflect();

    let tracks = launches(&holder, is_for_deflect, &stage).flat_map(|launch| launch.shots(content));
    let tracks: Vec<_> = tracks.map(|shot| track_of(shot, &target, &stage)).collect();
    let is_flying = |track: &&ShotTrack| age > 0.0 && track.legs_over(age) < track.legs.len();
    let flying = tracks
        .iter()
        .filter(is_flying)
        .filter_map(|it| it.view(age, ShotView::TRAIL_TICKS, |_| false));
    let view = &View { shots: flying.collect(), stage: stage.clone(), ..view.clone() };

    canvas.clipped(area, |canvas| {
        let figure = OrbFigure::of(view, player);
        let space =
            camera.space(holder.position, holder.aim.direction(), content.tuning.orb.radius);
        canvas.draw(camera.circle(target.position, 0.45).stroke(camera.length(0.08), Color::MUTED));
        draw_card_fan(canvas, content, holder.modifiers.cards, space);
        figure.draw(canvas, space);
        if holder.shield > 0 {
            canvas.draw(space.circle(Vec2::ZERO, 2.0).stroke(0.1 * space.unit, Color::SHIELD));
        }
        if is_for_deflect {
            let window = holder.deflect_stats(content).window_ticks as f32;
            holder.deflect.window = Timer::ticks((age.abs() < window / 2.0).into());
            deflects::draw(canvas, &holder, content, space, figure.color);
        }
        if is_for_deflect && age < 0.0 {
            let at = holder.position.lerp(target.position, -age / LAUNCH_TICK);
            ShotHeadStyle::plain(Color::MUTED, camera.length(0.18))
                .draw_head(canvas, camera.point(at));
        }
        for track in &tracks {
            draw_burst(canvas, track, age, view, camera, figure.color);
        }
        shots::draw_heads_and_trails(canvas, view, camera);
    });
}

/// One pull, or all that one deflect sends back.
fn launches(holder: &Orb, is_deflect: bool, stage: &Stage) -> impl Iterator<Item = Launch> + use<> {
    let pull = holder.next_launch(stage, 0);
    let sent_back = pull.deflected(holder.deflect_stats(&stage.content).fan, 0, 1);
    if is_deflect { sent_back } else { vec![pull] }.into_iter()
}

fn track_of(mut shot: Shot, target: &Orb, stage: &Stage) -> ShotTrack {
    for tick in 0..LOOP_TICKS as Tick {
        if let Some(order) = shot.next_order(tick, &[*target], stage) {
            shot.steer(order);
        }
    }
    ShotTrack::of(&shot, stage)
}

fn draw_burst(
    canvas: &mut Canvas,
    track: &ShotTrack,
    age: f32,
    view: &View,
    camera: Camera,
    color: Color,
) {
    const FADE_TICKS: f32 = 25.0;
    let burst = view.content().weapon_with(track.weapon, track.cards).behaviors.burst;
    let Some((burst, last)) = burst.zip(track.legs.last()) else { return };
    if (0.0..FADE_TICKS).contains(&(age - last.ended)) {
        let disc = Shape::circle(camera.point(last.to), camera.length(burst.radius));
        canvas
            .draw(disc.fill(color.alpha(0.5 * (1.0 - (age - last.ended) / FADE_TICKS))).additive());
    }
}
