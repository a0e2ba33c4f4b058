//! Matches of several rounds, and parties of several matches.

use crate::{MAX_SEATS, TableReader, toml_tables};

/// The longest round: a day.
pub const MAX_CLOCK_SECONDS: u32 = 86_400;
pub const MAX_FIRST_TO: u8 = 99;
pub const MAX_OFFERED_CARDS: usize = 3;
pub const MAX_PARTY_MATCHES: u8 = 20;

toml_tables! {
    /// Durations, in ticks.
    #[derive(Clone, Copy, Debug)]
    pub struct RoundTuning {
        /// From the end of a round until the next one's countdown.
        pub pause: u32 = ticks_or("pause", 0.1..=60.0, 1.2),
        /// The countdown before each later round.
        pub countdown: u32 = ticks_or("countdown", 0.1..=60.0, 1.2),
        /// How long the losers have to take a card.
        pub pick: u32 = ticks_or("pick", 1.0..=600.0, 8.0),
        /// With one life each, the walls start to close after this long.
        pub drags_after: u32 = ticks_or("drags_after", 0.0..=3600.0, 18.0),
        /// How long they then take.
        pub closing: u32 = ticks_or("closing", 10.0..=3600.0, 24.0),
        /// The longest that a level match goes on for.
        pub sudden_death: u32 = ticks_or("sudden_death", 1.0..=3600.0, 60.0),
    }

    #[derive(Clone, Debug)]
    pub struct PartyTuning {
        /// How many matches a party has.
        pub matches: u8 = whole_or("matches", 1..=MAX_PARTY_MATCHES, 5),
        /// The points for each place in a match, from the first.
        pub points: Vec<u16> = flattened(read_points),
        /// How long the standing is shown between two matches.
        pub pause_ticks: u32 = ticks_or("pause", 1.0..=600.0, 8.0),
    }

    /// The short form in which a party plays a mode. What it leaves out is the mode's own.
    #[derive(Clone, Copy, Debug)]
    pub struct PartyMatch {
        /// The seconds of a match in a party. With none, the mode's.
        pub clock_seconds: Option<u32> = optional("clock", |it| it.whole(1..=MAX_CLOCK_SECONDS)),
        /// The score that ends it early. With none, the mode's.
        pub target: Option<u32> = optional("target", |it| it.whole(0..=100_000)),
        /// The rounds that win it. With none, the mode's.
        pub first_to: Option<u8> = optional("first_to", |it| it.whole(1..=MAX_FIRST_TO)),
    }
}

fn read_points(fields: &mut TableReader<'_>) -> Vec<u16> {
    let given = fields.optional("points", |it| it.list(1..=MAX_SEATS, |it| it.whole(0..=1000)));
    given.unwrap_or(vec![5, 3, 2, 1])
}
