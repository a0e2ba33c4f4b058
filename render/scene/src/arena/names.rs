//! The names beside the orbs, each where it covers no orb and no other name.

use std::collections::HashMap;

use bankshot_gfx::{Canvas, Rect, TextStyle};
use bankshot_rules::PlayerId;
use glam::{Vec2, vec2};

use super::orbs::OrbOnScreen;
use crate::{hud::HudLayout, players};

/// The sides of its orb that a name may take, the best first.
const SIDES: [Vec2; 4] = [Vec2::NEG_Y, Vec2::Y, Vec2::X, Vec2::NEG_X];
/// A name leaves its side only for one with this much to spare, so that it does not flit about.
const SPARE: f32 = 8.0;

/// Remembers which of the [`SIDES`] each name is on.
#[derive(Default)]
pub(crate) struct NameLabels(HashMap<PlayerId, Vec2>);

impl NameLabels {
    /// `taken` has the bounds of the `orbs`, and then whatever else must not be covered. A name that has
    /// no room is left out until it has.
    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        orbs: &[OrbOnScreen],
        mut taken: Vec<Rect>,
        hud: &HudLayout,
    ) {
        let scale = hud.scale;
        let before = std::mem::take(&mut self.0);
        let style = TextStyle::new(13.0 * scale).centered().ellipsis(110.0 * scale);
        for (index, orb) in orbs.iter().enumerate() {
            let player = orb.figure.player;
            // Your own orb has a marker instead.
            if orb.is_mine || !hud.viewport.contains(orb.center()) {
                continue;
            }
            let name = orb.view.room.name_of(player);
            let size = canvas.measure(name, style) + vec2(4.0, -2.0) * scale;
            let last = before.get(&player).copied();
            let Some((side, place)) = find_room(size, index, &taken, last, hud) else { continue };
            let color = players::text_color_of(orb.view, player);
            canvas.shadowed_text(name, place.center(), style.color(color));
            self.0.insert(player, side);
            taken.push(place);
        }
    }
}

/// A side of `taken[own]` that has room for `size`, and the place there.
fn find_room(
    size: Vec2,
    own: usize,
    taken: &[Rect],
    last: Option<Vec2>,
    layout: &HudLayout,
) -> Option<(Vec2, Rect)> {
    let beside = |side: Vec2| {
        let center = taken[own].center() + side * (taken[own].size() + size) / 2.0;
        (side, Rect::centered(center, size))
    };
    let is_free = |place: Rect, spare: f32| {
        let place = place.inset(-spare, -spare);
        let is_clear = |(index, other): (usize, &Rect)| index == own || !other.overlaps(place);
        layout.viewport.contains(place.min)
            && layout.viewport.contains(place.max)
            && taken.iter().enumerate().all(is_clear)
    };
    let spare =
        |side| if last.is_none_or(|last| last == side) { 0.0 } else { SPARE * layout.scale };
    let mut places = SIDES.into_iter().map(beside);
    let easy = places.clone().find(|&(side, place)| is_free(place, spare(side)));
    easy.or_else(|| places.find(|&(_, place)| is_free(place, 0.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAME: Vec2 = vec2(70.0, 15.0);

    fn layout() -> HudLayout {
        HudLayout::new(vec2(1280.0, 720.0), vec2(30.0, 17.0), 2, 1.0)
    }

    fn orb(x: f32, y: f32) -> Rect {
        Rect::centered(vec2(x, y), Vec2::splat(60.0))
    }

    #[test]
    fn in_any_huddle_no_name_covers_another_or_an_orb() {
        let (layout, mut random, mut shown) = (layout(), fastrand::Rng::with_seed(1), 0);
        for _ in 0..50 {
            let mut anywhere = || orb(30.0 + 500.0 * random.f32(), 90.0 + 300.0 * random.f32());
            let mut taken: Vec<_> = (0..16).map(|_| anywhere()).collect();
            for own in 0..16 {
                let Some((_, place)) = find_room(NAME, own, &taken, None, &layout) else {
                    continue;
                };
                assert!(taken.iter().all(|other| !other.overlaps(place.inset(0.01, 0.01))));
                assert!(layout.viewport.contains(place.min));
                taken.push(place);
                shown += 1;
            }
        }
        assert!(shown > 50 * 8, "{shown}");
    }

    #[test]
    fn a_name_returns_to_the_top_only_with_room_to_spare() {
        let side = |gap: f32| {
            let taken = [orb(600.0, 400.0), orb(600.0, 340.0 - NAME.y - gap)];
            find_room(NAME, 0, &taken, Some(Vec2::Y), &layout()).unwrap().0
        };
        assert_eq!([side(1.0), side(SPARE + 1.0)], [Vec2::Y, Vec2::NEG_Y]);
    }
}
