//! Writes the difference between two layouts into a map's text, and leaves all else as it is.

use bankshot_content::{
    Content, ContentKind, FloorPattern, Item as Loot, MapColors, Motion, PickupOffer,
};
use glam::Vec2;
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, TomlError, Value};

use super::{
    MapLayout, Piece, PieceKind,
    lists::{self, LISTS, TomlList},
};

/// `text` is what `old` was read from.
pub(super) fn rewrite(
    text: &str,
    (old, new): (&MapLayout, &MapLayout),
    content: &Content,
) -> Result<String, TomlError> {
    let mut file: DocumentMut = text.parse()?;
    if new.name != old.name {
        set(file.as_table_mut(), "name", new.name.as_str().into());
    }
    if new.size != old.size {
        set(file.as_table_mut(), "size", pair(new.size));
    }
    if new.players != old.players {
        set(
            file.as_table_mut(),
            "players",
            new.players.iter().map(|&count| count as i64).collect(),
        );
    }
    write_colors(&mut file, old.colors, new.colors);
    for (id, object) in content.objects.iter() {
        write_zone(&mut file, (PieceKind::marker(id, content), object.id()), old, new);
    }
    let has_base = file.contains_key("extends");
    for (role, key) in LISTS.into_iter().filter(|&(role, _)| old.all(role).ne(new.all(role))) {
        let mut list = TomlList { file: &mut file, key };
        // A list replaces its base's whole.
        if !list.is_written() {
            for piece in old.all(role) {
                list.push(new_entry(piece, content));
            }
        }
        let listed: Vec<_> = old.all(role).zip(old.entry_indices(key)).collect();
        for (was, index) in listed.into_iter().rev() {
            match (new.get(was.id), list.entry(index)) {
                (Some(piece), Some(entry)) => write_piece(entry, Some(was), piece, content),
                _ => list.remove(index),
            }
        }
        for piece in new.all(role).filter(|piece| old.get(piece.id).is_none()) {
            list.push(new_entry(piece, content));
        }
        if has_base {
            list.keep_if_empty();
        }
    }
    Ok(file.to_string())
}

/// `text` with this author, or with none if that is empty. The comments above the key stay.
pub(super) fn with_author(text: &str, author: &str) -> Result<String, TomlError> {
    if !author.is_empty() {
        let mut file: DocumentMut = text.parse()?;
        set(file.as_table_mut(), "author", author.into());
        return Ok(file.to_string());
    }
    let parsed = toml_edit::Document::parse(text)?;
    let spans =
        parsed.get_key_value("author").and_then(|(key, value)| key.span().zip(value.span()));
    let Some((key, value)) = spans else { return Ok(text.to_owned()) };
    let after = text[value.end..].trim_start_matches([' ', '\t']);
    Ok([&text[..key.start], after.strip_prefix('\n').unwrap_or(after)].concat())
}

fn new_entry(piece: &Piece, content: &Content) -> InlineTable {
    let mut entry = InlineTable::new();
    write_piece(&mut entry, None, piece, content);
    entry
}

fn write_piece(entry: &mut dyn TableLike, old: Option<&Piece>, new: &Piece, content: &Content) {
    let old = old.map(|old| keys_of(old, content)).unwrap_or_default();
    let new = keys_of(new, content);
    for (key, _) in old.iter().filter(|(key, _)| new.iter().all(|(kept, _)| kept != key)) {
        entry.remove(key);
    }
    for (key, value) in new {
        if !old.iter().any(|(known, was)| *known == key && was.to_string() == value.to_string()) {
            set(entry, key, value);
        }
    }
}

/// All that a piece's entry has to say, in the order in which a new one says it.
fn keys_of(piece: &Piece, content: &Content) -> Vec<(&'static str, Value)> {
    let mut keys = Vec::new();
    match piece.role {
        PieceKind::Teleporter => {
            keys.extend([
                ("at", piece.centers().map(pair).collect()),
                ("radius", number(piece.radius())),
            ]);
        }
        PieceKind::Wall | PieceKind::Zone => {
            let size = if piece.is_round {
                ("radius", number(piece.radius()))
            } else {
                ("size", pair(piece.size))
            };
            keys.extend([("center", pair(piece.at)), size]);
        }
        _ => keys.push(("at", pair(piece.at))),
    }
    if piece.yaw_degrees != 0.0 {
        keys.push(("yaw", number(piece.yaw_degrees)));
    }
    if piece.role == PieceKind::Pickup {
        keys.push(("gives", piece.gives.iter().map(|&offer| word(offer, content)).collect()));
    }
    keys.extend(piece.material.map(|id| ("material", content.materials[id].id().into())));
    keys.extend(piece.floor.map(|id| ("floor", content.floors[id].id().into())));
    keys.extend(piece.team.map(|index| ("team", (index as i64 + 1).into())));
    match piece.motion {
        None => {}
        Some(Motion::Spin { degrees_per_second, pivot }) => {
            keys.push(("spin", number(degrees_per_second)));
            keys.extend(pivot.map(|pivot| ("pivot", pair(pivot))));
        }
        Some(Motion::Slide { offset, seconds }) => {
            keys.extend([("slide", pair(offset)), ("period", number(seconds))])
        }
    }
    keys
}

fn write_zone(
    file: &mut DocumentMut,
    (role, key): (PieceKind, &str),
    old: &MapLayout,
    new: &MapLayout,
) {
    let places = |layout: &MapLayout| layout.all(role).map(|piece| piece.at).collect::<Vec<_>>();
    if places(new) != places(old) {
        match places(new)[..] {
            [] => return remove_zone(file, key),
            [only] => set_in(file, key, "at", pair(only)),
            ref both => set_in(file, key, "at", both.iter().copied().map(pair).collect()),
        }
    }
    if new.radius(role) != old.radius(role) {
        set_in(file, key, "radius", number(new.radius(role)));
    }
}

/// Its radius stays, for the place that the game then finds for it.
fn remove_zone(file: &mut DocumentMut, key: &str) {
    let Some(zone) = file.get_mut(key).and_then(Item::as_table_like_mut) else { return };
    zone.remove("at");
    if zone.is_empty()
        && let Some(Item::Table(gone)) = file.remove(key)
    {
        lists::leave_comments(file, &gone);
    }
}

fn write_colors(file: &mut DocumentMut, old: MapColors, new: MapColors) {
    let parts = |it: MapColors| [it.floor, it.grid, it.wall, it.accent];
    let keys = ["floor", "grid", "wall", "accent"];
    for (key, (was, color)) in keys.into_iter().zip(parts(old).into_iter().zip(parts(new))) {
        // An accent that is not given follows the walls, so it is pinned when they leave it.
        let is_left_behind = key == "accent" && was == old.wall && old.wall != new.wall;
        if color != was || is_left_behind {
            set_in(file, "colors", key, color.to_hex().into());
        }
    }
    let is_chosen = |&(_, pattern): &(&str, _)| pattern == new.pattern && pattern != old.pattern;
    if let Some((word, _)) = FloorPattern::ALL.into_iter().find(is_chosen) {
        set_in(file, "colors", "pattern", word.into());
    }
}

fn set_in(file: &mut DocumentMut, section: &str, key: &str, value: Value) {
    if let Some(table) = file.entry(section).or_insert_with(toml_edit::table).as_table_like_mut() {
        set(table, key, value);
    }
}

fn set(table: &mut dyn TableLike, key: &str, value: Value) {
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        return overwrite(old, value);
    }
    // The space before an inline table's brace belongs to its last value.
    let last = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut());
    if let Some(last) = last.filter(|last| lists::text(last.decor().suffix()) == " ") {
        last.decor_mut().set_suffix("");
    }
    table.insert(key, Item::Value(value));
}

/// Keeps the comments around and within `old`, and the spelling of each number that is the same.
fn overwrite(old: &mut Value, mut new: Value) {
    let amount = |value: &Value| value.as_float().or(value.as_integer().map(|it| it as f64));
    let is_same = |amount: f64| number(amount as f32).to_string() == new.to_string().trim();
    match (&mut *old, &new) {
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            for (item, other) in items.iter_mut().zip(others) {
                overwrite(item, other.clone());
            }
        }
        (same, _) if amount(same).is_some_and(is_same) => {}
        _ => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
    }
}

/// To the millimeter, and with no point if it is whole.
fn number(amount: f32) -> Value {
    let rounded = (f64::from(amount) * 1000.0).round() / 1000.0;
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}

fn pair(pair: Vec2) -> Value {
    pair.to_array().into_iter().map(number).collect()
}

fn word(offer: PickupOffer, content: &Content) -> &str {
    match offer {
        PickupOffer::AnyPowerUp => ContentKind::PowerUp.folder(),
        PickupOffer::AnyWeapon => ContentKind::Weapon.folder(),
        PickupOffer::Only(Loot::PowerUp(id)) => content.power_ups[id].id(),
        PickupOffer::Only(Loot::Weapon(id)) => content.weapons[id].id(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_outlive_a_change_of_author() {
        let text = "# My yard\nauthor = 'Ada' # and friends\nsize = [9, 9]\n";
        let changed = with_author(text, "Bo").unwrap();
        assert_eq!(changed, "# My yard\nauthor = \"Bo\" # and friends\nsize = [9, 9]\n");
        assert_eq!(with_author(text, "").unwrap(), "# My yard\n# and friends\nsize = [9, 9]\n");
        let signed = with_author("size = [9, 9]\n", "Bo").unwrap();
        assert_eq!(with_author(&signed, "").unwrap(), "size = [9, 9]\n");
    }
}
