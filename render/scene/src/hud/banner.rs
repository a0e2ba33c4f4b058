//! A line or two of colored words on a plate, over the arena.

use bankshot_client::View;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use glam::{Vec2, vec2};

use super::HudLayout;

/// Words that are shaped one by one, so that a name cannot reorder its neighbors.
pub(super) type ColoredWords<'a> = &'a [(String, Color)];

/// Low in the window, unless that would cover a point of the arena that matters.
pub(super) fn banner_place(view: &View, layout: &HudLayout, keep_clear: Option<Vec2>) -> Vec2 {
    let is_low = keep_clear.is_some_and(|point| point.y < -0.15 * view.stage.map().size.y);
    layout.viewport.at(0.5, if is_low { 0.09 } else { 0.91 })
}

/// Draws a title, if it has any words, and a smaller line beneath it, on a dark plate. Gives the plate.
pub(super) fn draw_banner(
    canvas: &mut Canvas,
    layout: &HudLayout,
    center: Vec2,
    title: ColoredWords,
    detail: ColoredWords,
) -> Rect {
    let scale = layout.scale;
    let widest =
        (0.8 * layout.viewport.width()).max(layout.viewport.width().min(600.0) - 44.0 * scale);
    // One phrase may wrap. Several shrink together, and are cut only if that is not enough.
    let mut fit = |words: ColoredWords, style: TextStyle| {
        if words.len() == 1 {
            return style.wrap(widest);
        }
        let style = style.shrunk(measure(canvas, words, style).x, widest);
        let fits = measure(canvas, words, style).x <= widest;
        if fits { style } else { style.ellipsis(widest / words.len() as f32) }
    };
    let lines = [
        (title, fit(title, TextStyle::new(22.0 * scale).bold())),
        (detail, fit(detail, TextStyle::new(15.0 * scale))),
    ];
    let sizes = lines.map(|(words, style)| measure(canvas, words, style));

    let size = vec2(sizes[0].x.max(sizes[1].x), sizes[0].y + sizes[1].y);
    let mut area = Rect::centered(center, size);
    let bounds = area.inset(-22.0 * scale, -8.0 * scale);
    let plate = Shape::rect(bounds).rounded(10.0 * scale);
    canvas.draw(plate.fill(Color::BACKGROUND.alpha(0.7)).stroke(1.0, Color::MUTED.alpha(0.2)));
    for ((words, style), size) in lines.into_iter().zip(sizes) {
        let first_line = area.cut_top(size.y).cut_top(style.size * TextStyle::LINE_HEIGHT);
        let mut anchor = first_line.center() - Vec2::X * size.x / 2.0;
        for (word, color) in words {
            anchor.x = canvas.text(word, anchor, style.color(*color)).max.x + word_gap(style);
        }
    }
    bounds
}

fn measure(canvas: &mut Canvas, words: ColoredWords, style: TextStyle) -> Vec2 {
    let sizes = words.iter().map(|(word, _)| canvas.measure(word, style));
    sizes.reduce(|line, word| vec2(line.x + word_gap(style) + word.x, word.y)).unwrap_or_default()
}

fn word_gap(style: TextStyle) -> f32 {
    0.4 * style.size
}
