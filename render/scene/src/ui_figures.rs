//! Orbs and maps on a menu's page.

use bankshot_content::{Content, Map};
use bankshot_gfx::{Color, Floor, Rect};
use bankshot_ui::Ui;
use glam::Vec2;

use crate::{LocalSpace, OrbFigure, OrbLook, draw_map_thumbnail};

const GRID_CELL: f32 = 40.0;

/// Lets a [`Ui`] draw the game's own things, in its units.
pub trait UiFigures {
    /// Draws an orb that holds the usual weapon, and points along `facing` on screen.
    fn orb(&mut self, content: &Content, look: OrbLook, center: Vec2, radius: f32, facing: Vec2);

    fn map(&mut self, content: &Content, map: &Map, area: Rect);

    /// Fills the window with a map's floor, lit from two corners by the color of its walls.
    fn grid(&mut self, map: &Map);
}

impl UiFigures for Ui<'_> {
    fn orb(&mut self, content: &Content, look: OrbLook, center: Vec2, radius: f32, facing: Vec2) {
        let facing = facing.normalize_or(Vec2::X);
        let space =
            LocalSpace { center: self.to_pixel(center), facing, unit: radius * self.scale() };

        OrbFigure::new(content, look).draw(self.canvas(), space);
    }

    fn map(&mut self, content: &Content, map: &Map, area: Rect) {
        let area = self.to_pixels(area);
        draw_map_thumbnail(self.canvas(), content, map, area);
    }

    fn grid(&mut self, map: &Map) {
        let cell = GRID_CELL * self.scale();
        let canvas = self.canvas();
        let area = canvas.bounds();
        canvas.set_floor(Floor::themed(map.colors, area, cell));
        for corner in [area.min, area.max] {
            canvas.light(corner, area.height(), Color::from(map.colors.wall).alpha(0.6));
        }
    }
}
