//! Jolts, Reduce Motion, and displays of any rate and density.

use super::*;

const CALM: PictureOptions = PictureOptions { reduce_motion: true, ..PictureOptions::DEFAULT };

fn duel() -> (Scene, View, [Event; 1]) {
    let view = playing("crossfire", "deathmatch");
    let kill = [bank_kill(view.me, view.orbs[1].player)];
    (Scene::default(), view, kill)
}

fn centers(canvas: &Canvas) -> Vec<Vec2> {
    canvas.world.iter().chain(&canvas.interface).map(|shape| shape.center).collect()
}

#[test]
fn a_kill_shakes_far_harder_than_a_bounce_and_both_ripple_the_grid() {
    let (_, view, [kill]) = duel();
    let shot = ShotId { shooter: view.me, ..ShotId::default() };
    let (weapon, at, normal) = (Default::default(), Vec2::ZERO, Vec2::Y);
    let [nothing, bounce, kill] = [
        vec![],
        vec![Event::Bounced { shot, weapon, at, normal, bounces: 1, material: None }],
        vec![kill],
    ]
    .map(|events| frame(&mut Scene::default(), &view, &events, 0.0));
    assert_eq!(nothing.aberration, 0.0);
    assert!(bounce.aberration > 0.0 && kill.aberration > 4.0 * bounce.aberration);
    assert_eq!([bounce.waves.len(), kill.waves.len()], [nothing.waves.len() + 1; 2]);
}

#[test]
fn your_own_kill_holds_the_effects_for_its_hit_stop_and_a_strangers_does_not() {
    let (mut scene, view, kill) = duel();
    scene.set_options(PictureOptions { shake: 0.0, ..PictureOptions::DEFAULT });
    let stop = view.content().effects.kill.hit_stop;
    let sparks = |canvas: Canvas| canvas.world.iter().map(|it| it.center).collect::<Vec<_>>();
    let first = sparks(frame(&mut scene, &view, &kill, 0.0));
    assert_eq!(sparks(frame(&mut scene, &view, &[], 0.9 * stop)), first);
    assert!(scene.is_halting());
    assert_ne!(sparks(frame(&mut scene, &view, &[], 0.2 * stop)), first);
    assert!(!scene.is_halting());

    frame(&mut scene, &view, &[bank_kill(view.orbs[1].player, view.orbs[2].player)], 0.0);
    assert!(!scene.is_halting());
}

#[test]
fn under_reduce_motion_a_kill_moves_and_flashes_nothing() {
    let (mut scene, mut view, kill) = duel();
    scene.set_options(CALM);
    let before = frame(&mut scene, &view, &[], 0.0);
    view.scoreboard.scores[0].points += 2;
    let first = frame(&mut scene, &view, &kill, 0.0);
    assert!(!scene.is_halting() && first.waves.is_empty() && first.aberration == 0.0);
    assert_eq!(first.lights.len(), before.lights.len());
    assert_eq!(first.world.len(), before.world.len() + 1, "one ring marks the place");

    let sizes = |it: &Canvas| -> Vec<_> {
        it.world.iter().chain(&it.interface).map(|shape| shape.half_size).collect()
    };
    for _ in 0..8 {
        let later = frame(&mut scene, &view, &[], 0.05);
        assert_eq!((centers(&later), sizes(&later)), (centers(&first), sizes(&first)));
    }
}

#[test]
fn effects_have_gone_as_far_after_half_a_second_at_any_display_rate() {
    let [slowest, others @ ..] = [30, 60, 144, 240].map(|rate: u16| {
        let (mut scene, view, kill) = duel();
        scene.update(&view, &kill, 0.0);
        for _ in 0..rate / 2 {
            scene.update(&view, &[], f32::from(rate).recip());
        }
        frame(&mut scene, &view, &[], 0.0).world
    });
    for other in others {
        assert_eq!(other.len(), slowest.len());
        assert!(other.iter().zip(&slowest).all(|(a, b)| a.center.abs_diff_eq(b.center, 0.05)));
    }
}

#[test]
fn the_crosshair_is_on_its_target_and_text_on_whole_pixels_at_any_size_and_density() {
    let (mut scene, view, _) = duel();
    let mut canvas = Canvas::new();
    for (size, density) in [(WINDOW, 2.0), (vec2(844.0, 390.0), 3.0), (vec2(1001.0, 777.0), 1.25)] {
        canvas.begin(size, density);
        scene.update(&view, &[], 0.0);
        scene.draw(&mut canvas, &view);
        let target = view.orbs[1].position;
        let pointer = scene.world_to_screen(target);
        assert!(shapes_at(&canvas, &scene, target) > 0);
        assert!(scene.screen_to_world(pointer).abs_diff_eq(target, 1e-3));

        let glyphs: Vec<_> = canvas.interface.iter().filter(|it| it.field[0] == 3.0).collect();
        assert!(glyphs.len() > 50);
        for glyph in glyphs {
            let corner = (glyph.center - glyph.half_size) * density;
            assert!(corner.abs_diff_eq(corner.round(), 0.01), "{corner} at {density}");
            assert!((glyph.field[3] - density).abs() < 1e-3, "a texel for each pixel");
        }
        let drawn = canvas.interface.len();
        scene.draw_crosshair(&mut canvas, &view, pointer);
        assert!(canvas.interface[drawn..].iter().any(|dot| dot.center == pointer));
    }
}

#[test]
fn an_orb_stretches_along_its_way_as_far_as_its_appearance_says() {
    let (_, mut view, _) = duel();
    let content = view.content().clone();
    let stretch = |view: &View| {
        let (orb, effects) = (view.my_orb().unwrap(), ActiveEffects::default());
        effects.pose(OrbFigure::of(view, view.me), orb.velocity).stretch
    };
    assert_eq!(stretch(&view), Vec2::ZERO);
    view.orbs[0].velocity = Vec2::Y * content.tuning.orb.top_speed;
    assert_eq!(stretch(&view), Vec2::NEG_Y * content.effects.orb.stretch);
    Arc::make_mut(&mut view.room).members[0].appearance =
        content.appearances.find("racer").unwrap();
    assert!(stretch(&view).length() > 1.5 * content.effects.orb.stretch);
}

#[test]
fn with_color_blind_palettes_nobody_in_a_full_room_shares_yours() {
    for vision in [ColorVision::RedGreen, ColorVision::BlueYellow] {
        let view = vision.recolor(playing("foundry", "deathmatch"));
        let mine = view.my_member().unwrap().palette;
        assert_eq!(view.room.members.iter().filter(|it| it.palette == mine).count(), 1);
        let palettes = &view.content().palettes;
        assert!(view.room.members.iter().all(|it| !palettes[it.palette].safe_for.is_empty()));
    }
}

#[test]
fn the_preview_rings_as_many_bounces_as_asked() {
    let (mut scene, view, _) = duel();
    let corners = view.preview_through(view.me, 5).remove(0).points;
    for asked in 0..=4 {
        scene.set_options(PictureOptions {
            preview_bounces: Some(asked),
            ..PictureOptions::DEFAULT
        });
        let canvas = frame(&mut scene, &view, &[], 0.0);
        let is_ring = |it: &&bankshot_gfx::QuadInstance| {
            let is_at = |&corner: &Vec2| it.center == scene.world_to_screen(corner);
            it.stroke_width > 0.0 && it.fill_start[3] == 0.0 && corners[1..].iter().any(is_at)
        };
        assert_eq!(canvas.world.iter().filter(is_ring).count(), asked.into());
    }
}
