//! Drawing in the page's units.

use bankshot_gfx::{Align, Canvas, Color, Rect, Shape, TextStyle};
use glam::{Vec2, vec2};

use super::{DrawnLabel, Ui};

impl Ui<'_> {
    /// The whole window, which reaches past the page unless it is just as wide for its height.
    pub fn window(&self) -> Rect {
        self.to_page(self.canvas.bounds())
    }

    /// For what is drawn in logical pixels, such as a match.
    pub fn canvas(&mut self) -> &mut Canvas {
        self.canvas
    }

    /// Draws a match to go behind a page: dimmed, and without its names and HUD.
    pub fn backdrop(&mut self, brightness: f32, draw: impl FnOnce(&mut Canvas)) {
        let kept = self.canvas.interface.len();
        draw(self.canvas);
        self.canvas.interface.truncate(kept);
        self.canvas.world_brightness = brightness;
    }

    /// Dims a match that has been drawn already, to go behind a dialog.
    pub fn dim_world(&mut self) {
        self.canvas.world_brightness = self.theme.backdrop_brightness;
    }

    /// Runs `draw` with the opacity of all that it draws multiplied by `opacity`.
    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        let outer = self.canvas.opacity;
        self.canvas.opacity *= opacity.clamp(0.0, 1.0);
        let result = draw(self);
        self.canvas.opacity = outer;
        result
    }

    /// Runs `draw` with all that it draws, and all that can be pressed, cut off at `area`'s edges.
    pub fn clipped<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        let outer_visible = self.visible;
        let outer_clip = self.canvas.clip;
        self.visible = outer_visible.intersection(area);
        self.canvas.clip = outer_clip.intersection(self.to_pixels(area));
        let result = draw(self);
        self.visible = outer_visible;
        self.canvas.clip = outer_clip;
        result
    }

    /// Where on the page a logical pixel is.
    pub(crate) fn to_point(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }

    /// The logical pixels in one unit of the layout.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn to_pixel(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    /// Edges land on whole physical pixels, where they are sharp.
    pub fn to_pixels(&self, area: Rect) -> Rect {
        let dpi = self.canvas.dpi_scale();
        let snap = |point| (self.to_pixel(point) * dpi).round() / dpi;
        Rect { min: snap(area.min), max: snap(area.max) }
    }

    fn to_page(&self, area: Rect) -> Rect {
        Rect { min: self.to_point(area.min), max: self.to_point(area.max) }
    }

    pub(super) fn scaled(&self, style: TextStyle) -> TextStyle {
        let max_width = style.max_width.map(|width| width * self.scale);
        TextStyle { size: style.size * self.scale, max_width, ..style }
    }

    pub fn measure(&mut self, text: &str, style: TextStyle) -> Vec2 {
        self.canvas.measure(text, self.scaled(style)) / self.scale
    }

    /// As [`Canvas::text_in`].
    pub fn label(&mut self, text: &str, area: Rect, style: TextStyle) -> Rect {
        let area = Rect { min: self.to_pixel(area.min), max: self.to_pixel(area.max) };
        let taken = self.canvas.text_in(text, area, self.scaled(style));
        self.transcribe(text, style, area, taken);
        self.to_page(taken)
    }

    /// As [`label`](Self::label), in smaller letters if that saves it from being cut short. What
    /// fits in one language may not in the next. An upright page breaks what is far too long in two.
    pub fn fitted(&mut self, text: &str, area: Rect, style: TextStyle) -> Rect {
        let width = self.measure(text, style).x;
        let share = area.width() / width.max(1.0);
        let two_line_size = area.height() / (2.0 * TextStyle::LINE_HEIGHT);
        // Lines break between words, so two hold less than twice what one does.
        let size = two_line_size.min(style.size * (1.7 * share).min(1.0));
        if self.is_upright() && share < 0.85 && size > style.size * share && text.contains(' ') {
            return self.label(text, area, TextStyle { size, ..style }.wrap(area.width()));
        }
        self.label(text, area, style.shrunk(width, area.width()))
    }

    /// The height for a line that is [`fitted`](Self::fitted), which on an upright page may be two.
    pub fn line_height(&self, usual: f32) -> f32 {
        if self.is_upright() { 1.75 * usual } else { usual }
    }

    /// Writes phrases one after another, aligned as `style` is. Each is shaped alone, so that a
    /// right-to-left name cannot reorder the words around it.
    pub fn phrases(
        &mut self,
        phrases: &[(impl AsRef<str>, Color)],
        mut area: Rect,
        style: TextStyle,
    ) {
        let style = match self.is_upright() {
            true => style.shrunk(self.measure_phrases(phrases, style), area.width()),
            false => style,
        };
        let spare = (area.width() - self.measure_phrases(phrases, style)).max(0.0);
        area.cut_left(spare * style.align.fraction());
        for (text, color) in phrases {
            let style = TextStyle { color: *color, align: Align::Left, ..style };
            let taken = self.label(text.as_ref(), area.inset(-0.5, 0.0), style);
            area.cut_left(taken.width() + word_gap(style));
        }
    }

    pub fn measure_phrases(
        &mut self,
        phrases: &[(impl AsRef<str>, Color)],
        style: TextStyle,
    ) -> f32 {
        let widths =
            phrases.iter().map(|(text, _)| self.measure(text.as_ref(), style).x + word_gap(style));
        widths.sum::<f32>() - word_gap(style)
    }

    fn rounded(&self, area: Rect) -> Shape {
        Shape::rect(self.to_pixels(area)).rounded(self.theme.corner * self.scale)
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.canvas.draw(self.rounded(area).fill(color));
    }

    /// Fills from one color on the left to another on the right, with square corners.
    pub fn gradient(&mut self, area: Rect, left: Color, right: Color) {
        self.canvas.draw(Shape::rect(self.to_pixels(area)).gradient(left, right));
    }

    /// A box with an edge, which glows by `glow`, from 0 to 1.
    pub fn plate(&mut self, area: Rect, fill: Color, edge: Color, glow: f32) {
        let plate = self.rounded(area).fill(fill).stroke((1.0 + glow) * self.scale.max(0.8), edge);
        let reach = if glow > 0.0 { self.theme.glow * self.scale } else { 0.0 };
        self.canvas.draw(plate.glow(reach, edge.times(0.3 * glow)));
    }

    /// Draws a panel, and returns the room inside it.
    pub fn panel(&mut self, area: Rect) -> Rect {
        self.plate(area, self.theme.panel, self.theme.outline, 0.0);
        area.inset(self.theme.padding, self.theme.padding)
    }

    /// A line through `points` that glows by `glow`, from 0 to 1.
    pub fn line(&mut self, points: &[Vec2], width: f32, color: Color, glow: f32) {
        let reach = if glow > 0.0 { self.theme.glow * self.scale } else { 0.0 };
        for pair in points.windows(2) {
            let line =
                Shape::line(self.to_pixel(pair[0]), self.to_pixel(pair[1]), width * self.scale);
            self.canvas.draw(line.fill(color).glow(reach, color.times(0.5 * glow)));
        }
    }

    pub fn dot(&mut self, center: Vec2, radius: f32, color: Color, glow: f32) {
        let dot = Shape::circle(self.to_pixel(center), radius * self.scale).fill(color);
        self.canvas.draw(dot.glow(glow * self.theme.glow * self.scale, color.times(0.6)));
    }

    pub fn check_mark(&mut self, center: Vec2, color: Color) {
        let points = [vec2(-5.5, 0.0), vec2(-1.5, 4.0), vec2(5.5, -4.5)];
        self.line(&points.map(|point| center + point), 2.2, color, 0.0);
    }

    /// Shows that something is being waited for.
    pub fn spinner(&mut self, center: Vec2, radius: f32) {
        let center = self.to_pixel(center);
        let radius = radius * self.scale;
        let color = self.theme.accent;
        self.canvas.draw(Shape::circle(center, radius).stroke(radius * 0.2, self.theme.outline));
        let arc = Shape::arc(center, radius, radius * 0.2, self.idle_seconds() * 6.0, 1.8);
        self.canvas.draw(arc.fill(color).glow(radius * 0.6, color.times(0.4)));
    }

    /// Draws the name of a key as a keycap, and cuts its room from the left of `area`.
    pub fn keycap(&mut self, key: &str, area: &mut Rect, color: Color) {
        let style = self.theme.small.bold().centered().color(color);
        let size = vec2(self.keycap_width(key), 22.0);
        let cap = Rect::centered(area.cut_left(size.x).center(), size);
        let shape = Shape::rect(self.to_pixels(cap)).rounded(self.theme.corner * self.scale / 2.0);
        self.canvas.draw(shape.fill(color.alpha(0.1)).stroke(self.scale, color.alpha(0.55)));
        self.label(key, cap, style);
    }

    pub fn keycap_width(&mut self, key: &str) -> f32 {
        (self.measure(key, self.theme.small.bold()).x + 12.0).max(22.0)
    }

    /// Adds a text to the transcript, if one is kept. It took `area` of its `room`.
    fn transcribe(&mut self, text: &str, style: TextStyle, room: Rect, area: Rect) {
        if self.state.transcript.is_none() {
            return;
        }
        let width = self.canvas.measure(text, self.scaled(style.zoom(1.0))).x;
        let is_too_high = area.height() > room.height() + 2.0;
        let is_cut = if style.wraps { is_too_high } else { width > room.width().ceil() };
        let is_in_sight = self.visible.contains(self.to_point(area.center()));
        if let Some(transcript) = &mut self.state.transcript {
            transcript.labels.push(DrawnLabel { text: text.to_owned(), area, is_in_sight, is_cut });
        }
    }
}

fn word_gap(style: TextStyle) -> f32 {
    0.33 * style.size
}
