//! Giving everyone a color that cannot be taken for another's.

use bankshot_content::{Content, Id, Palette};

use super::{Member, Room};
use crate::PlayerId;

/// Two colors that differ by less than this are alike at a glance. See [`Color::difference`](bankshot_content::Color::difference).
const DISTINCT: f32 = 0.12;

impl Room {
    /// Whether a person would get `palette` by asking. In a crowd, the most distinct that is left will do.
    pub fn is_palette_free(&self, id: PlayerId, palette: Id<Palette>, content: &Content) -> bool {
        let people = self.members.iter().filter(|it| it.id != id && it.bot.is_none());
        let best = distinctness(most_distinct(people.clone(), content), people.clone(), content);
        distinctness(palette, people, content) >= best.min(DISTINCT)
    }

    /// A person gets their `wish` unless someone else has one like it. Bots take what is most distinct.
    pub(super) fn assign_palette(&mut self, id: PlayerId, wish: Id<Palette>, content: &Content) {
        let is_person = self.member(id).is_some_and(|member| member.bot.is_none());
        if !(is_person && self.is_palette_free(id, wish, content)) {
            return self.take_most_distinct(id, content);
        }
        if let Some(member) = self.member_mut(id) {
            member.palette = wish;
        }
        let is_alike = |bot: &&Member| distinctness(wish, [*bot], content) < DISTINCT;
        let alike = self.members.iter().filter(|member| member.bot.is_some()).filter(is_alike);
        for bot in alike.map(|bot| bot.id).collect::<Vec<_>>() {
            self.take_most_distinct(bot, content);
        }
    }

    fn take_most_distinct(&mut self, id: PlayerId, content: &Content) {
        let palette = most_distinct(self.members.iter().filter(|it| it.id != id), content);
        if let Some(member) = self.member_mut(id) {
            member.palette = palette;
        }
    }
}

/// Its difference from the nearest of the others' colors.
fn distinctness<'a>(
    palette: Id<Palette>,
    others: impl IntoIterator<Item = &'a Member>,
    content: &Content,
) -> f32 {
    let color = |palette: Id<Palette>| content.palettes[palette].color;
    let differences = others.into_iter().map(|it| color(palette).difference(color(it.palette)));
    differences.fold(f32::MAX, f32::min)
}

fn most_distinct<'a>(
    others: impl Iterator<Item = &'a Member> + Clone,
    content: &Content,
) -> Id<Palette> {
    let rated = content.palettes.ids().map(|it| (it, distinctness(it, others.clone(), content)));
    rated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(palette, _)| palette).unwrap_or_default()
}
