//! Draws a [`CodeText`], and converts between its bytes and places on the page.

use std::{ops::Range, sync::Arc};

use bankshot_gfx::{Color, Rect, TextStyle};
use glam::{Vec2, vec2};

use crate::{
    Ui,
    code::{CodeLayout, CodeText, PlacedToken, TokenKind},
};

pub(super) const ROW_HEIGHT: f32 = 21.0;
const TEXT_SIZE: f32 = 15.0;
const MARGIN: Vec2 = vec2(12.0, 8.0);

pub(super) struct CodeView {
    pub area: Rect,
    pub layout: Arc<CodeLayout>,
    /// In rows.
    pub scroll: f32,
}

impl CodeView {
    pub(super) fn rows_in_sight(&self) -> f32 {
        (self.inside().height() / ROW_HEIGHT).max(1.0)
    }

    pub(super) fn token_under(&self, point: Vec2) -> Option<&PlacedToken> {
        Some(self.token_near(point)).filter(|token| self.rect_of(token).contains(point))
    }

    fn token_near(&self, point: Vec2) -> &PlacedToken {
        let offset = point - self.inside().min;
        self.layout.token_near((offset.y / ROW_HEIGHT + self.scroll) as usize, offset.x)
    }

    fn inside(&self) -> Rect {
        self.area.inset(MARGIN.x, MARGIN.y)
    }

    fn rect_of(&self, token: &PlacedToken) -> Rect {
        let corner =
            self.inside().min + vec2(token.left, (token.row as f32 - self.scroll) * ROW_HEIGHT);
        Rect { min: corner, max: corner + vec2(token.width, ROW_HEIGHT) }
    }

    fn tokens_in_sight(&self) -> &[PlacedToken] {
        self.layout.in_rows(self.scroll as usize..(self.scroll + self.rows_in_sight()) as usize + 2)
    }
}

impl Ui<'_> {
    pub(super) fn code_view(&mut self, area: Rect, code: &mut CodeText) -> CodeView {
        let made_for = vec2(area.width() - 2.0 * MARGIN.x, self.scale());
        let layout = match &code.layout {
            Some((known, layout)) if *known == made_for => Arc::clone(layout),
            _ => Arc::new(CodeLayout::new(code.text(), made_for.x, |it| self.code_width(it))),
        };
        code.layout = Some((made_for, Arc::clone(&layout)));
        CodeView { area, layout, scroll: code.scroll }
    }

    /// The top of a caret at `offset`.
    pub(super) fn place_of(&mut self, view: &CodeView, text: &str, offset: usize) -> Vec2 {
        let token = view.layout.token_at(offset);
        view.rect_of(token).min + Vec2::X * self.code_width(&text[token.range.start..offset])
    }

    /// Where a click at `point` puts the caret.
    pub(super) fn offset_at(&mut self, view: &CodeView, text: &str, point: Vec2) -> usize {
        let token = view.token_near(point);
        let Range { start, end } = token.range;
        let x = point.x - view.rect_of(token).min.x;
        match token.kind {
            TokenKind::LineEnd => start,
            TokenKind::Space if x < token.width / 2.0 || x > token.width => start,
            TokenKind::Space => end,
            _ => {
                let offsets: Vec<_> =
                    text[start..end].char_indices().map(|(at, _)| start + at).collect();
                let half_a_letter = TEXT_SIZE / 4.0;
                let passed = offsets
                    .partition_point(|&it| self.code_width(&text[start..it]) < x - half_a_letter);
                offsets.get(passed).copied().unwrap_or(end)
            }
        }
    }

    pub(super) fn draw_code(
        &mut self,
        view: &CodeView,
        code: &CodeText,
        marks: &[Range<usize>],
        highlight: f32,
    ) {
        let theme = self.theme;
        let glow = if code.is_being_edited { 0.6 } else { 0.0 };
        self.plate(view.area, theme.well, theme.outline.mix(theme.accent, highlight), glow);
        let pointed = self.pointer_on(view.area).and_then(|at| view.token_under(at));
        self.clipped(view.area.inset(2.0, 2.0), |ui| {
            if let Some(number) = pointed.filter(|token| token.kind == TokenKind::Number) {
                ui.fill(view.rect_of(number).inset(-2.0, 0.0), theme.gold.alpha(0.18));
            }
            for part in ui.parts_of(view, code.text(), code.selection()) {
                ui.gradient(part, theme.accent.alpha(0.25), theme.accent.alpha(0.25));
            }
            for mark in marks {
                // An empty one, as at the end of the text, marks the byte before.
                let start = if mark.is_empty() { mark.start.saturating_sub(1) } else { mark.start };
                for mut part in ui.parts_of(view, code.text(), start..mark.end) {
                    ui.gradient(part, theme.danger.alpha(0.16), theme.danger.alpha(0.16));
                    ui.gradient(part.cut_bottom(2.0), theme.danger, theme.danger);
                }
            }
            for token in view.tokens_in_sight() {
                if let Some(color) = ui.color_of(token.kind) {
                    let mut room = view.rect_of(token);
                    room.max.x += TEXT_SIZE;
                    ui.label(&code.text()[token.range.clone()], room, ui.code_style().color(color));
                }
            }
            let is_lit = (ui.idle_seconds() / theme.motion.blink_seconds).fract() < 0.65;
            if code.is_being_edited && is_lit {
                let top = ui.place_of(view, code.text(), code.caret);
                ui.gradient(Rect::new(top.x, top.y, 2.0, ROW_HEIGHT), theme.accent, theme.accent);
            }
        });
        self.draw_code_bar(view);
    }

    fn draw_code_bar(&mut self, view: &CodeView) {
        let rows = view.layout.rows() as f32;
        if rows > view.rows_in_sight() {
            let track = view.area.inset(4.0, MARGIN.y).cut_right(3.0);
            let [top, bottom] =
                [view.scroll, view.scroll + view.rows_in_sight()].map(|it| it / rows);
            self.fill(
                Rect { min: track.at(0.0, top), max: track.at(1.0, bottom) },
                self.theme.muted,
            );
        }
    }

    /// What the bytes of `range` cover of each token in sight. The range may be out of date.
    fn parts_of(&mut self, view: &CodeView, text: &str, range: Range<usize>) -> Vec<Rect> {
        let mut parts = Vec::new();
        for token in view.tokens_in_sight() {
            let start = text.floor_char_boundary(range.start).max(token.range.start);
            let end = text.floor_char_boundary(range.end).min(token.range.end);
            if start < end {
                let mut part = view.rect_of(token);
                if end < token.range.end {
                    part.max.x = self.place_of(view, text, end).x;
                }
                part.min.x = self.place_of(view, text, start).x;
                parts.push(part);
            }
        }
        parts
    }

    fn color_of(&self, kind: TokenKind) -> Option<Color> {
        match kind {
            TokenKind::Number => Some(self.theme.gold),
            TokenKind::Function => Some(self.theme.accent),
            TokenKind::Comment => Some(self.theme.muted),
            TokenKind::Other => Some(self.theme.text),
            TokenKind::Space | TokenKind::LineEnd => None,
        }
    }

    fn code_width(&mut self, text: &str) -> f32 {
        self.measure(text, self.code_style()).x
    }

    fn code_style(&self) -> TextStyle {
        TextStyle::new(TEXT_SIZE).tracking(0.02)
    }
}
