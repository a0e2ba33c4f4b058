//! `cargo xtask lives`, `draft`, `cards` and `kits`. Each gives whether its figures are within their limits.

use std::{collections::BTreeSet, path::PathBuf};

use bankshot_actor_tests::{
    bot_trials, draft_trials,
    harness::{Room, RoomBuilder},
    life_trials::{self, Lives},
};
use bankshot_content::{ContentLoader, TICKS_PER_SECOND};

#[derive(clap::Args)]
pub struct TrialArgs {
    /// How many matches, or duels for each size of hand [default: as many as the docs' figures have]
    #[arg(long)]
    pub matches: Option<u64>,
    /// A pack to lay over the shipped content
    #[arg(long, value_name = "DIR")]
    pub pack: Option<PathBuf>,
}

impl TrialArgs {
    fn room(&self, map: &str) -> RoomBuilder {
        let loader = ContentLoader {
            folders: Vec::from_iter(self.pack.clone()),
            ..ContentLoader::new(&[bankshot_rules::check])
        };
        let loaded = loader.load().unwrap_or_else(|problems| panic!("{problems}"));
        Room::with([]).sources(loaded.content.sources.clone()).map(map)
    }
}

pub fn lives(args: &TrialArgs) -> bool {
    let matches = args.matches.unwrap_or(100);
    let mut passes = true;
    for (map, bots) in [("crossfire", 4), ("foundry", 8)] {
        let lives = Lives::measure(args.room(map), bots, 0..matches);
        let (median, early) = (lives.median_seconds(), percent(lives.early_deaths, lives.deaths()));
        println!(
            "{bots} on {map}: the median life is {median:.2} s; {early:.1}% of deaths come within 1 s of \
             protection; {:.1} deaths a match",
            lives.deaths() as f64 / matches as f64
        );
        passes &= median >= 5.0 && early < 5.0;
    }
    let last = life_trials::blind_comes_last(args.room("crossfire"), 0..matches);
    println!("a blind bot comes last in {last} of {matches}");
    passes && percent(last, matches as usize) >= 85.0
}

pub fn draft(args: &TrialArgs) -> bool {
    let matches = draft_trials::matches(args.room("crossfire"), 0..args.matches.unwrap_or(200));
    let mut rounds: Vec<_> =
        matches.iter().flat_map(|it| &it.round_ticks).map(|&it| it as usize).collect();
    rounds.sort_unstable();
    let seconds = |ticks: usize| ticks as f64 / f64::from(TICKS_PER_SECOND);
    let median = seconds(rounds[rounds.len() / 2]);
    let ticks: usize = matches.iter().map(|it| it.ticks as usize).sum();
    let play = percent(rounds.iter().sum(), ticks);
    let first_ten = || matches.iter().take(10);
    let arenas = first_ten().flat_map(|it| &it.arenas).collect::<BTreeSet<_>>().len();
    let cards = first_ten().flat_map(|it| &it.cards).collect::<BTreeSet<_>>().len();
    let comebacks = matches.iter().filter(|it| it.has_comeback).count();
    println!(
        "a match has {:.1} rounds in {:.0} s; the median round is {median:.1} s, and play is {play:.1}% of the time",
        rounds.len() as f64 / matches.len() as f64,
        seconds(ticks) / matches.len() as f64,
    );
    println!("the first ten matches see {arenas} arenas and {cards} cards");
    println!("in {comebacks} of {} the winner was once two rounds behind", matches.len());
    (8.0..=25.0).contains(&median)
        && play >= 70.0
        && arenas >= 12
        && cards >= 25
        && 4 * comebacks >= matches.len()
}

pub fn cards(args: &TrialArgs) -> bool {
    let duels = args.matches.unwrap_or(8000);
    // A larger hand tells of more cards at once.
    let [alone, among_three] = [1, 3]
        .map(|hand| draft_trials::card_duels(args.room("crossfire"), hand, duels / hand as u64));
    println!("{:<16}{:>16}{:>16}", "card", "by itself", "among three");
    let mut passes = true;
    for (card, &tally) in &alone {
        print!("{card:<16}");
        for (won, decided) in [tally, among_three.get(card).copied().unwrap_or_default()] {
            let share = percent(won as usize, decided as usize);
            print!("{:>16}", format!("{share:.0}% of {decided}"));
            passes &= (35.0..=65.0).contains(&share);
        }
        println!();
    }
    passes
}

pub fn kits(args: &TrialArgs) -> bool {
    let matches = args.matches.unwrap_or(300);
    let mut passes = true;
    for (kit, wins) in bot_trials::kit_wins(args.room("crossfire"), 0..matches) {
        let share = percent(wins as usize, matches as usize);
        println!("{kit} wins {wins} of {matches}: {share:.1}%");
        passes &= (22.0..=45.0).contains(&share);
    }
    passes
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}
