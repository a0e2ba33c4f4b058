//! A grid of the places where an orb can go, for finding a way between them.

use bankshot_content::{Map, Wall};
use glam::{IVec2, Vec2};
use pathfinding::prelude::astar;

use super::{Arena, TeleporterDisc, WallShape};

const FINEST_CELL: f32 = 0.5;
const MOST_CELLS: f32 = 250_000.0;
/// What a cell costs, in tenths of a step, while a brick or a mover stands on it.
const OBSTRUCTED_COST: u32 = 120;
/// A route that does not take a teleporter passes it by this many meters.
const RIM_MARGIN: f32 = 0.2;
/// The first four are the opposites of the last four.
const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(0, 1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(0, -1),
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
];

#[derive(Clone, Copy, Debug, Default)]
struct NavCell {
    /// Where an orb stands in this cell: its center, or beside that where a wall is close. So a
    /// door is found however it lines up with the grid.
    spot: Option<Vec2>,
    is_by_wall: bool,
    /// The index of the teleporter disc that it is in.
    disc: Option<u8>,
    /// One bit for each of [`STEPS`] that can be taken.
    exits: u8,
    /// Cells that can reach each other share a number above zero.
    region: u32,
}

#[derive(Debug)]
pub struct NavGrid {
    cell_size: f32,
    counts: IVec2,
    orb_radius: f32,
    cells: Vec<NavCell>,
    /// Each teleporter disc, with the cell that it leads to.
    discs: Vec<(TeleporterDisc, usize)>,
}

impl NavGrid {
    /// For an orb. It holds only the walls that are always there.
    pub fn new(arena: &Arena, orb_radius: f32) -> Self {
        Self::with_discs(arena, orb_radius, arena.permanent().discs().collect())
    }

    /// For a solid object, which teleporters ignore.
    pub(crate) fn without_teleporters(arena: &Arena, radius: f32) -> Self {
        Self::with_discs(arena, radius, Vec::new())
    }

    fn with_discs(arena: &Arena, orb_radius: f32, discs: Vec<TeleporterDisc>) -> Self {
        let arena = &arena.permanent();
        let (cell_size, counts) = Self::layout(arena.size());
        let mut grid = Self { cell_size, counts, orb_radius, cells: Vec::new(), discs: Vec::new() };
        grid.cells =
            (0..counts.element_product() as usize).map(|i| grid.survey(arena, i)).collect();
        grid.connect(arena);
        grid.add_discs(arena, discs);
        grid.number_regions();
        grid
    }

    fn add_discs(&mut self, arena: &Arena, discs: Vec<TeleporterDisc>) {
        let exit = |disc: TeleporterDisc| Some((disc, self.cell_at(arena, disc.exit)?));
        self.discs = discs.into_iter().filter_map(exit).collect();
        for (index, (disc, _)) in (0..).zip(&self.discs) {
            let widened = TeleporterDisc { radius: disc.radius + RIM_MARGIN, ..*disc };
            let is_inside = |cell: &&mut NavCell| cell.spot.is_some_and(|it| widened.contains(it));
            for cell in self.cells.iter_mut().filter(is_inside) {
                cell.disc = Some(index);
            }
        }
    }

    /// How many cells the grid of an arena of this size has.
    pub(crate) fn cell_count(size: Vec2) -> usize {
        Self::layout(size).1.element_product() as usize
    }

    /// About how many times a cell will be tried against a wall, as the grid of `map` is made.
    pub(crate) fn trial_count(map: &Map, orb_radius: f32) -> usize {
        let (cell_size, _) = Self::layout(map.size);
        let cells_near = |wall: &Wall| {
            let reach = WallShape::new(&wall.outline).reach() + orb_radius + cell_size;
            ((2.0 * reach).min(map.size) / cell_size).element_product() as usize
        };
        map.walls.iter().map(cells_near).sum()
    }

    fn layout(size: Vec2) -> (f32, IVec2) {
        let cell_size = (size.element_product() / MOST_CELLS).sqrt().max(FINEST_CELL);
        (cell_size, (size / cell_size).ceil().as_ivec2())
    }

    fn survey(&self, arena: &Arena, index: usize) -> NavCell {
        let offset = self.coordinates(index).as_vec2() + 0.5 - self.counts.as_vec2() / 2.0;
        let center = offset * self.cell_size;
        if arena.fits(center, self.orb_radius + self.cell_size) {
            return NavCell { spot: Some(center), ..NavCell::default() };
        }
        let spot = arena.settle(center, self.orb_radius, |_| ());
        let spot = spot.filter(|spot| spot.distance(center) <= self.cell_size * 0.6);
        NavCell { spot, is_by_wall: true, ..NavCell::default() }
    }

    fn connect(&mut self, arena: &Arena) {
        // A little thinner than an orb, which slides around a corner that it only brushes.
        let radius = self.orb_radius * 0.96;
        for index in 0..self.cells.len() {
            for (bit, step) in STEPS[..4].iter().enumerate() {
                let Some(next) = self.index(self.coordinates(index) + step) else { continue };
                let (here, there) = (self.cells[index], self.cells[next]);
                let Some((from, to)) = here.spot.zip(there.spot) else { continue };
                if !(here.is_by_wall || there.is_by_wall) || arena.is_clear(from, to, radius) {
                    self.cells[index].exits |= 1 << bit;
                    self.cells[next].exits |= 1 << (bit + 4);
                }
            }
        }
    }

    fn number_regions(&mut self) {
        let mut pending = Vec::new();
        for seed in 0..self.cells.len() {
            pending.extend(self.cells[seed].spot.map(|_| seed));
            while let Some(index) = pending.pop() {
                if self.cells[index].region == 0 {
                    self.cells[index].region = seed as u32 + 1;
                    let unseen = |next: &usize| self.cells[*next].region == 0;
                    pending.extend(self.neighbors(index).map(|(next, _)| next).filter(unseen));
                }
            }
        }
    }

    fn coordinates(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.counts.x, index as i32 / self.counts.x)
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.counts).all();
        is_inside.then(|| (cell.y * self.counts.x + cell.x) as usize)
    }

    /// The cells one step from this one, with the cost of each step. A step into a teleporter ends
    /// in the middle of its other disc.
    fn neighbors(&self, index: usize) -> impl Iterator<Item = (usize, u32)> {
        let exits = self.cells[index].exits;
        let open = STEPS.iter().enumerate().filter(move |(bit, _)| exits & 1 << bit != 0);
        open.map(move |(_, step)| {
            let next = (index as i32 + step.y * self.counts.x + step.x) as usize;
            // Walls cost a little, so that a route does not scrape along them.
            let cost = grid_distance(*step) + 3 * u32::from(self.cells[next].is_by_wall);
            match self.cells[next].disc {
                Some(disc) if self.cells[index].disc != Some(disc) => {
                    (self.discs[usize::from(disc)].1, cost)
                }
                _ => (next, cost),
            }
        })
    }

    /// The nearest cell that an orb at `point` can step to.
    fn cell_at(&self, arena: &Arena, point: Vec2) -> Option<usize> {
        let cell = (point / self.cell_size + self.counts.as_vec2() / 2.0).floor().as_ivec2();
        let steps = [IVec2::ZERO].into_iter().chain(STEPS);
        steps.filter_map(|step| self.index(cell.saturating_add(step))).find(|&index| {
            let is_in_sight = |spot| arena.is_clear(point, spot, self.orb_radius / 2.0);
            self.cells[index].exits != 0 && self.cells[index].spot.is_some_and(is_in_sight)
        })
    }

    /// A number that the points share between which an orb can travel.
    pub fn region(&self, arena: &Arena, point: Vec2) -> Option<u32> {
        self.cell_at(&arena.permanent(), point).map(|index| self.cells[index].region)
    }

    /// Waypoints from one point to another, found by A*. It goes round the bricks and movers that are
    /// in the way in `arena` if it can. A route through a teleporter ends in the middle of that.
    pub fn route(&self, arena: &Arena, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let permanent = arena.permanent();
        let (start, goal) = (self.cell_at(&permanent, from)?, self.cell_at(&permanent, to)?);
        if self.cells[start].region != self.cells[goal].region {
            return None;
        }
        let between = |from, to| grid_distance(self.coordinates(to) - self.coordinates(from));
        // Overrating what is left makes the search far smaller, for a route barely longer.
        let estimate = |&index: &usize| {
            let pairs = self.discs.chunks_exact(2).map(|pair| (pair[0].1, pair[1].1));
            let through = |(one, other)| {
                let either = [(one, other), (other, one)];
                either.map(|(entry, exit)| between(index, entry) + between(exit, goal))
            };
            pairs.flat_map(through).fold(between(index, goal), u32::min) * 3 / 2
        };
        let is_obstructed = |index: usize| {
            arena.has_passing_walls()
                && self.cells[index].spot.is_some_and(|it| !arena.fits(it, 0.9 * self.orb_radius))
        };
        let steps = |&index: &usize| {
            let steps = self.neighbors(index);
            steps
                .map(|(next, cost)| (next, cost + OBSTRUCTED_COST * u32::from(is_obstructed(next))))
        };
        let (cells, _) = astar(&start, steps, estimate, |&index| index == goal)?;

        let mut route = Vec::from_iter(self.cells[start].spot);
        for step in cells.windows(2) {
            let is_jump =
                (self.coordinates(step[1]) - self.coordinates(step[0])).abs().max_element() > 1;
            if is_jump && let Some((disc, _)) = self.discs.iter().find(|(_, exit)| *exit == step[1])
            {
                route.push(disc.center);
                break;
            }
            route.extend(self.cells[step[1]].spot);
        }
        Some(route)
    }
}

/// The cost of straight and diagonal steps, in tenths of a cell.
fn grid_distance(offset: IVec2) -> u32 {
    (10 * offset.abs().max_element() + 4 * offset.abs().min_element()) as u32
}
