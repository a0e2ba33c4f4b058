//! A lobby's settings, written as a mode.

use bankshot_content::{Content, ContentKind, SourceFile};
use bankshot_rules::Settings;
use toml_edit::{Array, DocumentMut, Item, Table, value};

use crate::{Bundle, flatten::flatten, id_from_name};

/// The mode that `settings` has, under another name, and with every setting written into it.
/// There is none if the mode's own text is not TOML.
pub fn house_rules(
    settings: &Settings,
    content: &Content,
    name: &str,
    author: &str,
) -> Option<Bundle> {
    let played = &content.modes[settings.mode];
    let mut mode: DocumentMut = flatten(&played.file, &content.sources).text.parse().ok()?;
    // A party plays every mode that has this table.
    mode.remove("party");
    let inherited = mode.get("extends").and_then(|id| content.modes.find(id.as_str()?).ok());
    if played.party.is_some() && inherited.is_some_and(|base| content.modes[base].party.is_some()) {
        mode["without"].or_insert(value(Array::new())).as_array_mut()?.push("party");
    }
    mode["name"] = value(name);
    mode["author"] = value(author);
    mode["weapon"] = value(content.weapons[settings.weapon].id());
    mode["clock"] = value(i64::from(settings.duration_seconds));
    mode["target"] = value(i64::from(settings.target));
    mode["first_to"] = value(i64::from(settings.first_to));
    mode["new_arenas"] = value(settings.new_arenas);
    mode["power_ups"] = value(settings.power_ups);
    mode["weapon_pickups"] = value(settings.weapon_pickups);
    mode["shrinking"] = value(settings.shrinking);

    let mut lobby = Table::new();
    lobby["random_map"] = value(settings.map.file().is_none());
    if let Some(map) = settings.map.file() {
        lobby["map"] = value(content.maps[map].id());
    }
    lobby["skill"] = value(content.skills[settings.skill].id());
    lobby["speed"] = value(i64::from(settings.speed_percent));
    lobby["deflect"] = value(settings.deflect);
    lobby["sudden_death"] = value(settings.sudden_death);
    lobby["kits"] = value(settings.kits);
    lobby["blocking"] = value(settings.orb_blocking);
    lobby["friendly_fire"] = value(settings.friendly_fire);
    mode["lobby"] = Item::Table(lobby);

    // Rules that are named after a mode must not be taken for the file that this one starts from.
    let id = id_from_name(ContentKind::Mode, name);
    let base = mode.get("extends").and_then(Item::as_str);
    let id = if base == Some(&id) { format!("{id}-2") } else { id };
    let file = SourceFile::new(ContentKind::Mode, &id, &mode.to_string());
    Some(Bundle::gather(&file, &content.sources))
}
