//! Corridors on a grid, with enough loops that nobody is cornered, and some walls of glass or brick.

use glam::IVec2;

use super::plan::{ArenaPlan, Figure};

/// About how wide a corridor is.
const CELL: i32 = 44;
const THICKNESS: i32 = 6;
const MATERIALS: [&str; 8] = ["", "", "", "", "", "glass", "screen", "brick"];

pub(super) fn build(plan: &mut ArenaPlan) {
    // Odd counts put a cell, and not a wall, on the center.
    let counts = (2 * plan.half / CELL) | 1;
    let cell = 2 * plan.half / counts;
    let reach = counts / 2;
    let cells: Vec<_> = (-reach.x..=reach.x)
        .flat_map(|x| (-reach.y..=reach.y).map(move |y| IVec2::new(x, y)))
        .collect();
    // Each border between two cells, by twice its middle. Those of one half are enough.
    let is_border = |twice: &IVec2| twice.cmple(2 * reach).all() && (twice.x, twice.y) > (0, 0);
    let sides = cells.iter().flat_map(|&cell| [2 * cell + IVec2::X, 2 * cell + IVec2::Y]);
    let mut open: Vec<_> = sides.filter(is_border).collect();
    let mut closed = Vec::new();
    let wanted = open.len() * 2 / 5;
    while closed.len() < wanted && !open.is_empty() {
        let border = open.swap_remove(plan.between(0, open.len() as i32 - 1) as usize);
        closed.push(border);
        if !has_no_dead_end(&cells, reach, &closed) {
            closed.pop();
        }
    }
    for twice in closed {
        let size = match twice.x % 2 {
            0 => IVec2::new(cell.x + THICKNESS, THICKNESS),
            _ => IVec2::new(THICKNESS, cell.y + THICKNESS),
        };
        let material = plan.one_of(&MATERIALS);
        plan.wall(twice * cell / 2, Figure::Box(size, 0), material);
    }
}

/// Whether every cell has two ways out, and can be reached from the center.
fn has_no_dead_end(cells: &[IVec2], reach: IVec2, closed: &[IVec2]) -> bool {
    let exits = |cell: IVec2| {
        let is_open = move |&next: &IVec2| {
            let border = cell + next;
            next.abs().cmple(reach).all() && !closed.contains(&border) && !closed.contains(&-border)
        };
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .map(|step| cell + step)
            .into_iter()
            .filter(is_open)
    };
    cells.iter().all(|&cell| exits(cell).count() >= 2)
        && pathfinding::prelude::bfs_reach(IVec2::ZERO, |&cell| exits(cell)).count() == cells.len()
}
