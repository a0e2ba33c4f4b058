//! Whether Draft keeps its pace, stays open, and has no card that is always right.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use bankshot_content::{CardStack, Content, ContentKind, Id, MAX_FIRST_TO, Weapon};
use bankshot_host::{RoomConfig, RoomHandle};
use bankshot_rules::{Frame, OrbEffect, Phase, SettingChange, Side, Tick};
use fastrand::Rng;

use crate::harness::RoomBuilder;

/// The duels that are played in one room.
const DUELS_PER_SEED: u64 = 50;

/// One match between four `normal` bots.
#[derive(Debug, Default)]
pub struct DraftMatch {
    pub round_ticks: Vec<u32>,
    /// From its first countdown to its results.
    pub ticks: Tick,
    pub arenas: BTreeSet<String>,
    pub cards: BTreeSet<String>,
    /// Its winner was once two rounds behind.
    pub has_comeback: bool,
}

pub fn matches(room: RoomBuilder, seeds: Range<u64>) -> Vec<DraftMatch> {
    let simulation = room.mode("draft").bots(&["normal"; 4]).simulation();
    crate::on_every_core(seeds, |seed| {
        let (mut record, mut trailed) = (DraftMatch::default(), Vec::new());
        let last =
            crate::block_on(simulation.play(seed, |frame| record.watch(frame, &mut trailed)));
        let Frame { room, stage, world, .. } = &*last.unwrap();
        let cards = room.members.iter().flat_map(|member| member.cards.iter());
        record.cards = cards.map(|card| stage.content.cards[card].id().to_owned()).collect();
        record.ticks = world.tick - room.match_started;
        let winner = room.result.as_ref().unwrap().winner;
        record.has_comeback = winner.is_some_and(|side| trailed.contains(&side));
        record
    })
}

impl DraftMatch {
    /// `trailed` has the sides that have been two rounds behind.
    fn watch(&mut self, Frame { room, .. }: &Frame, trailed: &mut Vec<Side>) {
        let is_new = usize::from(room.rounds_played()) > self.round_ticks.len();
        let Some(round) = room.rounds.last.as_ref().filter(|_| is_new) else { return };
        self.round_ticks.push(round.ticks());
        self.arenas.insert(round.map.clone());
        let sides = room.seated().map(|member| member.side());
        let most = sides.clone().map(|side| room.rounds_won(side)).max().unwrap();
        trailed.extend(sides.filter(|&side| room.rounds_won(side) + 2 <= most));
    }
}

/// The rounds that each card's holder won, and those that were not drawn. Two `normal` bots each hold
/// `hand` random cards, none of them the other's, on a new arena each time.
pub fn card_duels(room: RoomBuilder, hand: usize, duels: u64) -> BTreeMap<String, (u32, u32)> {
    let room = room.edit(ContentKind::Mode, "draft", "cards = true", "cards = false").mode("draft");
    let room = room.set(SettingChange::FirstTo(MAX_FIRST_TO)).bots(&["normal"; 2]);
    let config = room.config();
    let play = |seed| crate::block_on(duels_in_one_room(config.clone(), hand, seed));
    let outcomes = crate::on_every_core(0..duels.div_ceil(DUELS_PER_SEED), play);
    let mut tally = BTreeMap::<String, (u32, u32)>::new();
    for (cards, has_won) in outcomes.into_iter().flatten() {
        for card in cards.iter() {
            let (won, decided) =
                tally.entry(config.content.cards[card].id().to_owned()).or_default();
            *won += u32::from(has_won);
            *decided += 1;
        }
    }
    tally
}

/// Each hand of a round that was not drawn, and whether it won.
async fn duels_in_one_room(config: RoomConfig, hand: usize, seed: u64) -> Vec<(CardStack, bool)> {
    let (content, weapon) = (config.content.clone(), config.settings.weapon);
    let room = RoomHandle::open(RoomConfig { seed, ..config });
    let until = async |holds: fn(&Frame) -> bool| loop {
        let frame = room.tick().await.unwrap();
        if holds(&frame) {
            return frame;
        }
    };
    let (mut rng, mut outcomes) = (Rng::with_seed(seed), Vec::new());
    for _ in 0..DUELS_PER_SEED {
        let start = until(|frame| frame.room.phase == Phase::Play).await;
        let hands = deal(&content, weapon, hand, &mut rng);
        for (mut orb, cards) in start.orbs.iter().copied().zip(hands) {
            orb.apply(OrbEffect::Spawn { at: orb.position, weapon, kit: None, cards }, &content);
            room.replace_orb(orb).await.unwrap();
        }
        let end = until(|frame| frame.room.phase != Phase::Play).await;
        if let Some(winner) = end.room.rounds.last.as_ref().unwrap().winner {
            outcomes
                .extend(hands.into_iter().zip(start.orbs.iter().map(|orb| orb.side() == winner)));
        }
    }
    outcomes
}

fn deal(content: &Content, weapon: Id<Weapon>, size: usize, rng: &mut Rng) -> [CardStack; 2] {
    let mut deck: Vec<_> = content.cards.ids().collect();
    rng.shuffle(&mut deck);
    let mut deck = deck.into_iter();
    [(); 2].map(|()| {
        let mut hand = CardStack::default();
        while hand.count() < size {
            let card = deck.find(|&card| content.has_room_for(card, hand, weapon));
            hand = hand.with(card.expect("enough cards"));
        }
        hand
    })
}
