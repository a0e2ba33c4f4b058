//! The colors of a generated arena.

use bankshot_content::{Color, FloorPattern};
use fastrand::Rng;

/// The `[colors]` table: a hue for the walls, and one some way round the wheel for the accent.
pub(super) fn random_theme(rng: &mut Rng) -> String {
    let hue = rng.u32(..360);
    let accent = hue + rng.u32(35..90);
    let (pattern, _) = FloorPattern::ALL[rng.u32(..FloorPattern::ALL.len() as u32) as usize];
    let [floor, grid, wall, accent] =
        [(hue, 4, 20), (hue, 22, 104), (hue, 50, 255), (accent, 60, 255)].map(color);
    format!(
        "[colors]\nfloor = \"{floor}\"\ngrid = \"{grid}\"\nwall = \"{wall}\"\naccent = \"{accent}\"\npattern = \"{pattern}\"\n"
    )
}

/// Of this hue in degrees, with its darkest and its brightest channel.
fn color((hue, darkest, brightest): (u32, u32, u32)) -> String {
    let channel = |peak: u32| {
        let apart = (hue + 360 - peak) % 360;
        let strength = 120_u32.saturating_sub(apart.min(360 - apart)).min(60);
        (darkest + (brightest - darkest) * strength / 60) as u8
    };
    Color([0, 120, 240].map(channel)).to_hex()
}
