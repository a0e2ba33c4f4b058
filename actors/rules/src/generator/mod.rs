//! Arenas from a seed.
//!
//! A seed gives the text of a map file, so an arena can be kept, edited and stored in a replay. The
//! text is made of whole tenths of a meter and 32-bit draws, and so is the same on every platform.

mod islands;
mod maze;
mod pillars;
mod pinball;
mod plan;
mod theme;

use bankshot_content::{CatalogEntry, Content, ContentKind, Map, SourceFile};
use fastrand::Rng;
use glam::IVec2;

use self::plan::ArenaPlan;
use crate::{MapChoice, check::check_map};

/// Each with its name. A style adds walls and pieces to an empty plan.
type Style = (&'static str, fn(&mut ArenaPlan));

const STYLES: [Style; 4] = [
    ("Maze", maze::build),
    ("Pillars", pillars::build),
    ("Pinball", pinball::build),
    ("Islands", islands::build),
];

/// The head counts that an arena suits, and half its size in tenths of a meter.
const SIZES: [([usize; 2], IVec2); 4] = [
    ([1, 3], IVec2::new(120, 70)),
    ([4, 6], IVec2::new(160, 90)),
    ([7, 10], IVec2::new(210, 120)),
    ([11, 16], IVec2::new(260, 145)),
];

/// Most seeds pass at the first try.
const MAX_ATTEMPTS: u32 = 24;

/// The arena of `seed`, which passes `check` with this `content`.
pub fn generate_map(seed: u32, content: &Content) -> CatalogEntry<Map> {
    let (players, half_size) = SIZES[seed as usize % SIZES.len()];
    let (style, build) = STYLES[seed as usize / SIZES.len() % STYLES.len()];
    let id = MapChoice::Generated(seed).id(content);
    let attempt = |number: u32| {
        let rng = Rng::with_seed(u64::from(number) << 32 | u64::from(seed));
        let mut plan = ArenaPlan::new(rng, half_size);
        // With a pack's orbs or materials, it may be that only a bare room passes.
        if number < MAX_ATTEMPTS {
            build(&mut plan);
        }
        plan.furnish(players[1]);
        let file =
            SourceFile::new(ContentKind::Map, &id, &plan.text(&format!("{style} {seed}"), players));
        let (map, problems) = Map::parse(&file, &content.sources);
        (CatalogEntry::new(file, map), problems.is_empty())
    };
    let passes = |(map, is_read): &(_, bool)| *is_read && check_map(map, content, 0).is_empty();
    (0..MAX_ATTEMPTS).map(attempt).find(passes).unwrap_or_else(|| attempt(MAX_ATTEMPTS)).0
}

/// The nearest seed whose arena has a size for this many players.
pub(crate) fn sized_for(seed: u32, players: usize) -> u32 {
    let size = SIZES.iter().take_while(|([_, most], _)| *most < players).count();
    seed - seed % SIZES.len() as u32 + size.min(SIZES.len() - 1) as u32
}

/// A seed that is short enough to read out, drawn from any number.
pub fn seed_after(number: u64) -> u32 {
    Rng::with_seed(number).u32(..1_000_000)
}
