//! Shots through the map as it is just now, flown by the game's own stepper.

use bankshot_analysis::trace::{ShotTrace, trace};
use bankshot_content::{Content, Id, Map, Weapon};
use bankshot_gfx::Color;
use bankshot_ui::{Ui, tr};
use glam::Vec2;

use super::viewport::Viewport;

pub(super) struct ShotPreview {
    /// With none, no shot is shown.
    pub(super) weapon: Option<Id<Weapon>>,
    /// The heading of the shot under the pointer.
    pub(super) degrees: f32,
    /// A shot that stays while the walls are changed: its start, and its heading.
    pub(super) pinned: Option<(Vec2, f32)>,
}

impl ShotPreview {
    pub(super) fn new(content: &Content) -> Self {
        let weapon = Self::weapons(content).find(|&id| id == content.tuning.defaults.weapon);
        Self { weapon: weapon.or(Self::weapons(content).next()), degrees: 30.0, pinned: None }
    }

    /// Those that have a shot to trace.
    pub(super) fn weapons(content: &Content) -> impl Iterator<Item = Id<Weapon>> {
        content.weapons.ids().filter(|&id| content.weapons[id].kind.flies())
    }

    /// Pins a shot that flies from `from` through `toward`.
    pub(super) fn aim(&mut self, from: Vec2, toward: Vec2) {
        self.degrees = (toward - from).to_angle().to_degrees();
        self.pinned = Some((from, self.degrees));
    }

    /// Draws the pinned shot and one from `pointer`, as fired after `seconds` of play. Returns how the last of them flies, in words.
    pub(super) fn draw(
        &self,
        ui: &mut Ui<'_>,
        view: &Viewport,
        (content, map): (&Content, &Map),
        pointer: Option<Vec2>,
        seconds: f32,
    ) -> Option<String> {
        let weapon = &content.weapons[self.weapon?];
        let pinned = self.pinned.map(|shot| (shot, ui.theme.gold));
        let live = pointer.map(|from| ((from, self.degrees), ui.theme.accent.alpha(0.6)));
        let mut summary = None;
        for ((from, degrees), color) in pinned.into_iter().chain(live) {
            let Ok(shot) = trace((content, map), weapon, from, degrees.into(), seconds) else {
                continue;
            };
            for branch in [&shot].into_iter().chain(&shot.branches) {
                draw_branch(ui, view, branch, color);
            }
            summary = Some(tr!(
                "editor-shot",
                degrees = format!("{:.0}", degrees.rem_euclid(360.0)),
                bounces = shot.bounces,
                meters = format!("{:.1}", shot.length),
            ));
        }
        summary
    }
}

fn draw_branch(ui: &mut Ui<'_>, view: &Viewport, shot: &ShotTrace, color: Color) {
    let points: Vec<_> = shot.points.iter().map(|&point| view.point(point)).collect();
    for (end, leg) in (1..).zip(points.windows(2)) {
        if !shot.jumps.contains(&end) {
            ui.line(leg, 1.4, color, 0.0);
        }
    }
    let bounces = shot.bounce_points.iter().map(|&index| &points[usize::from(index)]);
    for &point in bounces.chain(points.first()).chain(points.last()) {
        ui.dot(point, 3.0, color, 0.3);
    }
}
