//! Dealing cards to the losers of a round, and taking them.

use bankshot_content::{Card, CardStack, Content, Id, MAX_OFFERED_CARDS};
use fastrand::Rng;

use super::{Member, Room};
use crate::Winner;

impl Member {
    pub(super) fn take_card(&mut self, choice: usize) {
        if let Some(&card) = self.offer.get(choice) {
            self.cards = self.cards.with(card);
            self.offer.clear();
        }
    }
}

impl Room {
    /// Whether anyone has yet to take a card.
    pub fn is_picking(&self) -> bool {
        self.seated().any(|member| !member.offer.is_empty())
    }

    pub(super) fn deal_cards(&mut self, winner: Winner, content: &Content) {
        let mut rng = self.rng();
        let has_played_all = |member: &&Member| {
            let rounds = self.rounds_won(member.side()).into();
            member.cards.count().saturating_add(rounds) + 1 >= self.rounds_played().into()
        };
        let counts = self.seated().filter(has_played_all).map(|member| member.cards.count());
        let fewest = counts.min().unwrap_or(0);
        for index in 0..self.members.len() {
            let member = &self.members[index];
            if !member.is_seated || winner == Some(member.side()) {
                continue;
            }
            // A latecomer is brought level with whoever has fewest.
            let mut cards = member.cards;
            for _ in cards.count()..fewest {
                cards = self
                    .offer_for(cards, &mut rng, content)
                    .into_iter()
                    .take(1)
                    .fold(cards, CardStack::with);
            }
            self.members[index].offer = self.offer_for(cards, &mut rng, content);
            self.members[index].cards = cards;
        }
    }

    /// Only cards that would do what they say, on top of `held`.
    fn offer_for(&self, held: CardStack, rng: &mut Rng, content: &Content) -> Vec<Id<Card>> {
        let settings = &self.settings;
        let can_shoot = settings.kits || content.weapons[settings.weapon].kind.flies();
        let is_of_use = |&id: &Id<Card>| {
            let card = &content.cards[id];
            content.has_room_for(id, held, settings.weapon)
                && (settings.deflect || !card.needs_deflect())
                && (can_shoot || card.shot.is_none())
        };
        let mut cards: Vec<_> = content.cards.ids().filter(is_of_use).collect();
        rng.shuffle(&mut cards);
        cards.truncate(MAX_OFFERED_CARDS);
        cards
    }

    /// Takes a card for each member that `picks_now`.
    pub(super) fn take_cards_for(
        &mut self,
        picks_now: impl Fn(&Member) -> bool,
        content: &Content,
    ) {
        for member in self.members.iter_mut().filter(|member| picks_now(member)) {
            let is_for_deflect = |card: Id<Card>| content.cards[card].needs_deflect();
            let deflects = member.cards.iter().filter(|&card| is_for_deflect(card)).count();
            // A hand of nothing but deflects has no way to win.
            let wants_a_shot = deflects > 1 && 2 * deflects > member.cards.count();
            let choice =
                member.offer.iter().position(|&card| !(wants_a_shot && is_for_deflect(card)));
            member.take_card(choice.unwrap_or(0));
        }
    }

    pub(super) fn take_cards_back(&mut self) {
        for member in self.members.iter_mut().chain(&mut self.departed) {
            member.cards = CardStack::default();
            member.offer.clear();
        }
    }
}
