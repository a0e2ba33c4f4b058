//! The search for the Draft cards that keep the most shots in the air.

use bankshot_content::{CardStack, Content, MAX_CARDS, ShotCards};

const SEARCHES: u64 = 20;
const TRIES: usize = 2000;

/// A full stack that begins with the cards whose ids are `fixed`, and that Draft's rules allow.
pub fn worst_build(content: &Content, fixed: &[&str]) -> CardStack {
    let deck: Vec<_> = content.cards.ids().collect();
    let search = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut best: Vec<_> =
            fixed.iter().map(|id| content.cards.find(id).expect("it is shipped")).collect();
        for _ in 0..TRIES {
            let mut cards = best.clone();
            if cards.len() == MAX_CARDS {
                cards.remove(rng.usize(fixed.len()..MAX_CARDS));
            }
            let card = deck[rng.usize(..deck.len())];
            cards.push(card);
            let [old, new] = [&best, &cards].map(|it| CardStack::from(it.clone()));
            if new.count_of(card) <= content.cards[card].stacks.into()
                && (new.count() > old.count()
                    || shots_in_the_air(content, new) >= shots_in_the_air(content, old))
            {
                best = cards;
            }
        }
        CardStack::from(best)
    };
    (0..SEARCHES)
        .map(search)
        .max_by_key(|&cards| shots_in_the_air(content, cards))
        .expect("it searched")
}

/// For someone who never lets go of Fire, if no shot ended early.
fn shots_in_the_air(content: &Content, cards: CardStack) -> u32 {
    let blaster = content.weapons.find("blaster").expect("it is shipped");
    let stats = content.weapon_with(blaster, ShotCards { cards, is_deflected: false });
    let ticks_per_pull = stats.reload_ticks.max(stats.between_shots_ticks).max(1);
    u32::from(stats.shot_count()) * stats.longest_life_ticks() / ticks_per_pull
}
