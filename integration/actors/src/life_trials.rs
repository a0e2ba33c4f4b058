//! Whether deaths make sense: how long lives are, and how far luck alone gets.

use std::{collections::BTreeMap, ops::Range};

use bankshot_content::TICKS_PER_SECOND;
use bankshot_rules::{Frame, Phase, PlayerId, Tick};

use crate::{bot_trials, harness::RoomBuilder};

/// The lives that ended in a death.
#[derive(Debug, Default)]
pub struct Lives {
    /// From the spawn, or from the first move of the match.
    ticks: Vec<Tick>,
    /// Those that ended within a second of their protection.
    pub early_deaths: usize,
}

impl Lives {
    /// Over one match for each seed, with this many `normal` bots.
    pub fn measure(room: RoomBuilder, bots: usize, seeds: Range<u64>) -> Self {
        let simulation = room.bots(&vec!["normal"; bots]).simulation();
        let matches = crate::on_every_core(seeds, |seed| {
            let (mut lives, mut living) = (Self::default(), BTreeMap::new());
            crate::block_on(simulation.play(seed, |frame| lives.watch(frame, &mut living)))
                .unwrap();
            lives
        });
        let early_deaths = matches.iter().map(|lives| lives.early_deaths).sum();
        let mut ticks: Vec<_> = matches.into_iter().flat_map(|lives| lives.ticks).collect();
        ticks.sort_unstable();
        Self { ticks, early_deaths }
    }

    pub fn deaths(&self) -> usize {
        self.ticks.len()
    }

    pub fn median_seconds(&self) -> f64 {
        self.ticks[self.ticks.len() / 2] as f64 / f64::from(TICKS_PER_SECOND)
    }

    /// `living` has the tick at which each life began, and the last in which it was protected.
    fn watch(&mut self, frame: &Frame, living: &mut BTreeMap<PlayerId, (Tick, Tick)>) {
        for orb in &frame.orbs {
            if !orb.is_alive() {
                if let Some((began, protected)) = living.remove(&orb.player) {
                    self.ticks.push(frame.tick - began);
                    self.early_deaths +=
                        usize::from(frame.tick - protected <= TICKS_PER_SECOND.into());
                }
            } else if frame.room.phase == Phase::Play {
                let (_, protected) = living.entry(orb.player).or_insert((frame.tick, frame.tick));
                if orb.protection.is_running() {
                    *protected = frame.tick;
                }
            }
        }
    }
}

/// The matches in which a blind bot comes last by itself, behind three `normal` ones.
pub fn blind_comes_last(room: RoomBuilder, seeds: Range<u64>) -> usize {
    let results = bot_trials::results(&room.bots(&["blind", "normal", "normal", "normal"]), seeds);
    let is_last = |result: &&bankshot_rules::MatchResult| {
        let blind = result.standings.iter().find(|it| it.bot.as_deref() == Some("blind")).unwrap();
        result.totals().place_of(blind.score.side()) == 3
    };
    results.iter().filter(is_last).count()
}
