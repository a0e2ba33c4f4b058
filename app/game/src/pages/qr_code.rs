//! A link as a QR code.

use bankshot_gfx::{Color, Rect};
use bankshot_ui::{Ui, tr};
use glam::{Vec2, vec2};
use qrcode::{EcLevel, QrCode};

/// The blank border that a scanner needs, in modules.
const QUIET_ZONE: usize = 4;

/// Encoding takes longer than a frame should, so it is done once for each link.
#[derive(Default)]
pub(super) struct QrPicture {
    link: String,
    symbol: Option<QrCode>,
}

impl QrPicture {
    /// As large as fits in the middle of `area`.
    pub(super) fn draw(&mut self, ui: &mut Ui<'_>, link: &str, area: Rect) {
        if link != self.link {
            // A screen has no smudges to correct, and the least correction gives the largest modules.
            self.symbol = QrCode::with_error_correction_level(link, EcLevel::L).ok();
            link.clone_into(&mut self.link);
        }
        let square = Rect::centered(area.center(), Vec2::splat(area.size().min_element()));
        match &self.symbol {
            Some(symbol) => draw_symbol(ui, symbol, square),
            None => _ = ui.fitted(&tr!("invite-too-long"), square, ui.theme.small.centered()),
        }
    }
}

fn draw_symbol(ui: &mut Ui<'_>, symbol: &QrCode, square: Rect) {
    ui.fill(square, Color::WHITE);
    let width = symbol.width();
    let module = square.width() / (width + 2 * QUIET_ZONE) as f32;
    let corner = |x, y| square.min + (vec2(x as f32, y as f32) + QUIET_ZONE as f32) * module;
    for (y, modules) in symbol.to_colors().chunks(width).enumerate() {
        let mut x = 0;
        for run in modules.chunk_by(PartialEq::eq) {
            if run[0] == qrcode::Color::Dark {
                let bar = Rect { min: corner(x, y), max: corner(x + run.len(), y + 1) };
                ui.gradient(bar, Color::BLACK, Color::BLACK);
            }
            x += run.len();
        }
    }
}
