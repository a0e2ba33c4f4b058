//! The maps of choices, for pages that show them.

use bankshot_client::View;
use bankshot_content::{CatalogEntry, Map};
use bankshot_rules::{BALLOT_MAPS, MapChoice, generate_map};

/// Keeps the latest generated arenas, since making one takes too long for every frame.
#[derive(Default)]
pub(crate) struct MapPictures {
    generated: Vec<(u32, CatalogEntry<Map>)>,
}

impl MapPictures {
    /// `random_seed` is that of the arena which [`MapChoice::Random`] would lead to.
    pub(super) fn get<'a>(
        &'a mut self,
        view: &'a View,
        map: MapChoice,
        random_seed: u32,
    ) -> &'a Map {
        let seed = match map {
            MapChoice::File(id) => return &view.content().maps[id],
            MapChoice::Generated(seed) => seed,
            MapChoice::Random => random_seed,
        };
        let index =
            self.generated.iter().position(|(known, _)| *known == seed).unwrap_or_else(|| {
                self.generated.truncate(BALLOT_MAPS - 1);
                self.generated.insert(0, (seed, generate_map(seed, view.content())));
                0
            });
        &self.generated[index].1
    }
}
