//! The match's picture on real displays.

use bankshot_integration::desktop::{Area, Desktop};
use glam::{Vec2, vec2};

use crate::sights::*;

/// Where the bare map's spawns are on a display at 200%.
const SPAWNS: [Vec2; 2] = [vec2(443.0, 410.0), vec2(837.0, 410.0)];

fn around(place: Vec2) -> Area {
    (place.x - 14.0..place.x + 14.0, place.y - 14.0..place.y + 14.0)
}

/// The window has been resized too, as every test's is.
#[test]
fn on_a_display_at_200_percent_the_shots_path_runs_through_the_pointer() {
    let desktop = Desktop::start();
    desktop.set_dpi(192.0);
    desktop.write("pack/maps/crossfire.toml", &bare_map(BLUE));
    desktop.write("pack/weapons/blaster.toml", &POPGUN.replace("life = 0.05", "life = 60"));
    desktop.write("home/settings.toml", IMP);
    let window = desktop.open("home", &["practice", "--bots", "0", "--content", "pack"]);
    // The HUD keeps its size in logical pixels, so this shows that the density was noticed.
    window.see("the top wall, low in the window", BLUE.1, (500.0..780.0, 215.0..240.0));
    for pointer in [vec2(640.0, 330.0), vec2(640.0, 490.0)] {
        window.point_at(pointer);
        window.until("the path on both sides of the pointer", |picture| {
            let is_on_path = |place| picture.find(MAGENTA, around(place)).is_some();
            let passes =
                |orb: &Vec2| [0.6, 1.35].iter().all(|&it| is_on_path(orb.lerp(pointer, it)));
            SPAWNS.into_iter().find(passes)
        });
    }
}
