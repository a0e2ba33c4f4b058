//! Orbs and maps on a menu's page.

use bankshot_client::View;
use bankshot_content::{Card, CardStack, Content, Id, Map};
use bankshot_gfx::{Color, Floor, Rect};
use bankshot_rules::PlayerId;
use bankshot_ui::Ui;
use glam::Vec2;

use crate::{LocalSpace, OrbFigure, OrbLook, card_demo, draw_crown, draw_map_thumbnail};

const GRID_CELL: f32 = 40.0;
/// With Reduce Motion, a card's demo stands at this moment.
const STILL_DEMO_SECONDS: f32 = 1.35;

/// Lets a [`Ui`] draw the game's own things, in its units.
pub trait UiFigures {
    /// Draws an orb that holds the usual weapon, and points along `facing` on screen.
    fn orb(&mut self, content: &Content, look: OrbLook, center: Vec2, radius: f32, facing: Vec2);

    fn map(&mut self, content: &Content, map: &Map, area: Rect);

    /// Shows how a player would shoot or deflect with one more card.
    fn card_demo(
        &mut self,
        view: &View,
        player: PlayerId,
        held: CardStack,
        card: Id<Card>,
        area: Rect,
    );

    fn crown(&mut self, center: Vec2, width: f32);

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

    fn card_demo(
        &mut self,
        view: &View,
        player: PlayerId,
        held: CardStack,
        card: Id<Card>,
        area: Rect,
    ) {
        let seconds = if self.reduces_motion() { STILL_DEMO_SECONDS } else { self.page_seconds() };
        let area = self.to_pixels(area);
        card_demo::draw(self.canvas(), view, (player, held), card, area, seconds);
    }

    fn crown(&mut self, center: Vec2, width: f32) {
        let space = LocalSpace::upright(self.to_pixel(center), width / 2.0 * self.scale());
        draw_crown(self.canvas(), space);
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
