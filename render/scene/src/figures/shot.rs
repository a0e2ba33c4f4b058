//! Shots, their trails, and dotted paths.

use bankshot_gfx::{Canvas, Color, Rect, Shape};
use bankshot_rules::ShotPath;
use glam::Vec2;

use crate::LocalSpace;

/// However long a path is, it gets no more dots than this.
const MAX_DOTS: usize = 400;
const FULL_GLOW: f32 = 5.5;

/// What a shot's head looks like. Shape tells as much as color does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShotHeadStyle {
    pub(crate) color: Color,
    /// In pixels.
    pub(crate) radius: f32,
    pub(crate) is_diamond: bool,
    /// A ring with spikes, for a shot that has turned on you.
    pub(crate) is_ringed: bool,
    /// How far its glow reaches, in its own radii.
    pub(crate) glow: f32,
}

impl ShotHeadStyle {
    pub(crate) fn plain(color: Color, radius: f32) -> Self {
        Self { color, radius, is_diamond: false, is_ringed: false, glow: FULL_GLOW }
    }

    pub(crate) fn draw_head(self, canvas: &mut Canvas, center: Vec2) {
        let Self { color, radius, .. } = self;
        let head = if self.is_diamond {
            Shape::rect(Rect::centered(center, Vec2::splat(radius * 2.0)))
                .pointing(Vec2::ONE.normalize())
        } else {
            Shape::circle(center, radius)
        };
        // A large shot, or one of a crowd, is cooler, so that its color still tells whose it is.
        let heat = (self.glow / FULL_GLOW).min(1.0).powi(2);
        let head = head.fill(color.pale(0.35 * heat).times(1.0 + heat));
        canvas.draw(head.glow(radius * self.glow, color.times(0.5 + 0.4 * heat)));
        if self.is_ringed {
            // Pale, since a pure red is nearly black to those who lack its cones.
            let spikes = Shape::star(center, radius * 3.1, radius * 1.9, 6);
            canvas.draw(spikes.stroke(radius * 0.4, color.pale(0.22).times(1.6)));
        }
    }

    /// Draws a streak that thins and fades along `points`, which start at the head, for `length`.
    pub(crate) fn draw_trail(
        self,
        canvas: &mut Canvas,
        mut points: impl Iterator<Item = Vec2>,
        length: f32,
    ) {
        let Some(mut from) = points.next() else { return };
        if length <= 0.0 {
            return;
        }
        let mut covered = 0.0;
        for corner in points {
            let to = from.move_towards(corner, length - covered);
            let start = 1.0 - covered / length;
            covered += from.distance(to);
            let end = (1.0 - covered / length).max(0.0);

            let width = |strength: f32| 0.25 + 0.75 * strength;
            let streak = Shape::line(from, to, self.radius * 1.15).taper(width(start), width(end));
            let streak = streak.fill(self.color.times(1.15)).fade(start, end).additive();
            canvas.draw(streak.glow(self.radius * self.glow * 0.25, self.color.times(0.45)));
            if to != corner {
                break;
            }
            from = corner;
        }
    }
}

/// Evenly spaced points along a path, each with how far along it is, starting `first` in.
pub(crate) fn dots_along(
    path: &ShotPath,
    first: f32,
    gap: f32,
) -> impl Iterator<Item = (Vec2, f32)> {
    let (mut segments, mut covered) = (path.segments().peekable(), 0.0);
    let distances = (0..MAX_DOTS).map(move |index| first + index as f32 * gap);
    distances.map_while(move |distance| {
        while let Some([from, to]) =
            segments.next_if(|[from, to]| covered + from.distance(*to) < distance)
        {
            covered += from.distance(to);
        }
        let &[from, to] = segments.peek()?;
        Some((from.move_towards(to, distance - covered), distance))
    })
}

pub(crate) fn path_length(path: &[Vec2]) -> f32 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// Draws an arrow of the space's unit in length, with its point at the space's center.
pub(crate) fn draw_arrow(canvas: &mut Canvas, space: LocalSpace, color: Color) {
    canvas.draw(space.line(Vec2::ZERO, Vec2::NEG_X, 0.07).fill(color));
    for (root, width) in [(0.0, 0.16), (-0.85, 0.13)] {
        let barbs = [(root - 0.24, width), (root, 0.0), (root - 0.24, -width)];
        space.path(canvas, &barbs.map(Vec2::from), 0.07, color);
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const ELBOW: [Vec2; 3] = [vec2(10.0, 10.0), vec2(40.0, 10.0), vec2(40.0, 90.0)];

    fn path(points: &[Vec2]) -> ShotPath {
        ShotPath { points: points.to_vec(), ..ShotPath::default() }
    }

    #[test]
    fn dots_keep_their_spacing_round_a_corner() {
        let dots: Vec<_> = dots_along(&path(&ELBOW), 20.0, 40.0).map(|(dot, _)| dot).collect();
        assert_eq!(dots, [vec2(30.0, 10.0), vec2(40.0, 40.0), vec2(40.0, 80.0)]);
    }

    #[test]
    fn no_dot_lies_on_a_jump() {
        let points = [0.0, 1.0, 50.0, 52.0].map(|x| vec2(x, 0.0));
        let path = ShotPath { jumps: vec![2], ..path(&points) };
        let dots: Vec<_> = dots_along(&path, 0.5, 1.0).map(|(dot, _)| dot.x).collect();
        assert_eq!(dots, [0.5, 50.5, 51.5]);
    }

    #[test]
    fn an_endless_path_has_a_bounded_number_of_dots() {
        assert_eq!(dots_along(&path(&[Vec2::ZERO, Vec2::splat(1e15)]), 0.0, 1.0).count(), MAX_DOTS);
    }

    #[test]
    fn a_trail_turns_at_the_bounce_and_stops_at_its_length() {
        let mut canvas = Canvas::new();
        canvas.begin(vec2(100.0, 100.0), 1.0);
        let look = ShotHeadStyle::plain(Color::WHITE, 2.0);
        look.draw_trail(&mut canvas, ELBOW.into_iter(), 50.0);
        let middles: Vec<_> = canvas.interface.iter().map(|streak| streak.center).collect();
        assert_eq!(middles, [vec2(25.0, 10.0), vec2(40.0, 20.0)]);
    }
}
