use glam::{Vec2, vec2};

use super::shaper::{MAX_CHARS, MAX_LAYOUTS};
use super::*;
use crate::{Canvas, Rect};

const BODY: TextStyle = TextStyle::new(20.0);
const SENTENCE: &str = "A miss keeps ricocheting and threatens everyone";

fn canvas(dpi_scale: f32) -> Canvas {
    let mut canvas = Canvas::new();
    canvas.begin(vec2(1280.0, 720.0), dpi_scale);
    canvas
}

#[test]
fn text_takes_the_same_room_at_any_dpi_scale() {
    let normal = canvas(1.0).measure(SENTENCE, BODY);
    for dpi_scale in [1.25, 1.5, 2.0, 3.0] {
        assert!(canvas(dpi_scale).measure(SENTENCE, BODY).abs_diff_eq(normal, 1.0));
    }
}

#[test]
fn glyphs_land_on_whole_physical_pixels() {
    let mut canvas = canvas(1.5);
    canvas.text("Sharp", vec2(100.3, 50.7), BODY.centered());
    assert_eq!(canvas.interface.len(), 5);
    for glyph in &canvas.interface {
        let corner = (glyph.center - glyph.half_size) * 1.5;
        assert!(corner.abs_diff_eq(corner.round(), 1e-3), "{corner}");
    }
}

#[test]
fn an_ellipsis_cuts_only_what_is_too_wide() {
    let mut canvas = canvas(1.0);
    let whole = canvas.measure(SENTENCE, BODY);
    assert_eq!(canvas.measure(SENTENCE, BODY.ellipsis(whole.x)), whole);
    for text in [SENTENCE, &"W".repeat(60), &"שלום ".repeat(20)] {
        let cut = canvas.measure(text, BODY.ellipsis(120.0));
        assert!((80.0..=120.0).contains(&cut.x), "{text} took {cut}");
        assert_eq!(cut.y, whole.y);
    }
}

#[test]
fn wrapped_text_grows_downward() {
    let size = canvas(1.0).measure(SENTENCE, BODY.wrap(200.0));
    assert!(size.x <= 200.0);
    assert_eq!(size.y, 3.0 * BODY.size * TextStyle::LINE_HEIGHT);
}

#[test]
fn a_trailing_space_has_width_so_that_a_caret_can_follow_it() {
    let mut canvas = canvas(1.0);
    assert!(canvas.measure("Ada ", BODY).x > canvas.measure("Ada", BODY).x);
}

#[test]
fn any_name_stays_in_its_area() {
    let area = Rect::new(100.0, 100.0, 150.0, 30.0);
    let long = "x".repeat(10 * MAX_CHARS);
    for name in ["שלום", "abc\u{2029}שלום\u{1c}def", "two\nlines", "\u{202e}evil", "", &long]
    {
        let mut canvas = canvas(1.0);
        canvas.text_in(name, area, BODY);
        assert!(canvas.interface.iter().all(|glyph| area.contains(glyph.center)), "{name:?}");
    }
}

#[test]
fn absurd_sizes_are_survived() {
    let mut canvas = canvas(1.0);
    for size in [0.0, -5.0, 1e9, f32::NAN, f32::INFINITY] {
        canvas.text("Big", Vec2::ZERO, TextStyle::new(size).ellipsis(size));
    }
    assert!(canvas.interface.iter().all(|glyph| glyph.center.is_finite()));
}

#[test]
fn system_fonts_wait_for_a_missing_glyph() {
    let mut shaper = TextShaper::default();
    shaper.layout("Zoë · 24 ms × 3 − 1 …", &BODY, 1.0);
    assert!(!shaper.has_system_fonts);
    shaper.layout("Жанна", &BODY, 1.0);
    assert!(shaper.has_system_fonts);
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_other_scripts_get_their_glyphs_from_the_systems_fonts() {
    let mut shaper = TextShaper::default();
    for name in ["Жанна", "Ελένη", "שרה", "ليلى"] {
        let layout = shaper.layout(name, &BODY.bold(), 1.0);
        let is_drawn = |glyph: &super::shaper::PlacedGlyph| {
            shaper.rasterize(&glyph.key).is_some_and(|it| !it.data.is_empty())
        };
        assert!(!layout.lacks_glyphs(), "{name}: is DejaVu Sans installed?");
        assert!(layout.glyphs.iter().all(is_drawn), "{name}");
    }
}

#[test]
fn the_layout_cache_is_bounded() {
    let mut shaper = TextShaper::default();
    for number in 0..MAX_LAYOUTS + 10 {
        shaper.layout(&number.to_string(), &BODY, 1.0);
    }
    assert_eq!(shaper.layout_count, 10);
}

#[test]
fn a_full_atlas_recovers_on_the_next_frame() {
    let mut canvas = canvas(1.0);
    for size in 200..256 {
        canvas.text("MWQOGDHN", Vec2::ZERO, TextStyle::new(size as f32));
    }
    assert!(canvas.atlas.is_full);

    canvas.begin(vec2(1280.0, 720.0), 1.0);
    canvas.text("Back", vec2(10.0, 50.0), BODY);
    assert_eq!(canvas.shape_count(), 4);
}
