//! Where everyone stands as a round begins: far apart, and each placed as well as the others.

use fastrand::Rng;
use glam::Vec2;

/// What a meter of difference between two starts costs, against a meter between the closest two.
const UNFAIRNESS_COST: f32 = 1.5;
/// Any set that comes within this of the best may be drawn, so that rounds do not all begin alike.
const TOLERANCE: f32 = 2.0;
/// A search of a map with very many spawns starts from only so many.
const MAX_SEARCHES: usize = 12;

/// `count` of `points`, in any order, if there are so many.
pub(super) fn choose(mut points: Vec<Vec2>, count: usize, rng: &mut Rng) -> Option<Vec<Vec2>> {
    if count == 0 || points.len() < count {
        return None;
    }
    rng.shuffle(&mut points);
    let search = |&first: &Vec2| improved(spread_out(first, &points, count), &points);
    let mut sets: Vec<_> = points.iter().take(MAX_SEARCHES).map(search).collect();
    let best = sets.iter().map(|set| merit(set)).fold(f32::MIN, f32::max);
    sets.retain(|set| merit(set) >= best - TOLERANCE);
    let mut set = rng.choice(sets)?;
    rng.shuffle(&mut set);
    Some(set)
}

/// Each next one is the farthest from those before it.
fn spread_out(first: Vec2, points: &[Vec2], count: usize) -> Vec<Vec2> {
    let mut set = vec![first];
    while set.len() < count {
        let gap = |at: &&Vec2| set.iter().map(|it| it.distance(**at)).fold(f32::MAX, f32::min);
        set.extend(points.iter().max_by(|a, b| gap(a).total_cmp(&gap(b))).copied());
    }
    set
}

/// Tries every other point in the place of each, once.
fn improved(mut set: Vec<Vec2>, points: &[Vec2]) -> Vec<Vec2> {
    let mut best = merit(&set);
    for index in 0..set.len() {
        for &point in points {
            if set.contains(&point) {
                continue;
            }
            let old = std::mem::replace(&mut set[index], point);
            match merit(&set) {
                better if better > best => best = better,
                _ => set[index] = old,
            }
        }
    }
    set
}

/// In meters: the least gap, less how unlike the starts are in their gaps and their distances from the center.
fn merit(set: &[Vec2]) -> f32 {
    let gap = |(index, at): (usize, &Vec2)| {
        let others = set.iter().enumerate().filter(|&(other, _)| other != index);
        others.map(|(_, other)| other.distance(*at)).reduce(f32::min).unwrap_or(0.0)
    };
    let (least, most) = extremes(set.iter().enumerate().map(gap));
    let (innermost, outermost) = extremes(set.iter().map(|at| at.length()));
    least - UNFAIRNESS_COST * (most - least + outermost - innermost)
}

fn extremes(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)))
}
