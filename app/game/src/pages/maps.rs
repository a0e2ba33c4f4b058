//! Every map as a picture, for the leader to choose from.

use bankshot_client::View;
use bankshot_content::Map;
use bankshot_gfx::Rect;
use bankshot_rules::{MapChoice, RoomRequest, SettingChange};
use bankshot_scene::{UiFigures, map_name};
use bankshot_ui::{Ui, tr};
use bankshot_widgets::{selectable_tile, sheet, tiles};

use super::{MapPictures, MenuChoice};

const WIDTH: f32 = 1120.0;
const TILE_HEIGHT: f32 = 158.0;
const LEAST_TILE_WIDTH: f32 = 200.0;

pub(crate) fn choose_map(
    ui: &mut Ui<'_>,
    view: &View,
    pictures: &mut MapPictures,
) -> Option<MenuChoice> {
    let (content, settings) = (view.content(), view.room.settings);
    let players = view.room.seated().count();
    let (mut suitable, others): (Vec<_>, Vec<_>) = content
        .maps
        .ids()
        .map(MapChoice::File)
        .partition(|map| map.file().is_some_and(|id| content.maps[id].suits(players.max(2))));
    suitable.insert(0, MapChoice::Random);
    let sections =
        [(tr!("maps-suitable", count = players.max(2)), suitable), (tr!("maps-others"), others)];

    ui.page("maps", |ui| {
        let (area, is_back) = sheet(ui, &tr!("maps-title"), WIDTH);
        ui.prefer_focus(key(settings.map));
        let chosen = ui.list("maps", area, |ui, rows| {
            let across = ((rows.width() / LEAST_TILE_WIDTH) as usize).max(2);
            let mut chosen = None;
            for (caption, maps) in sections.iter().filter(|(_, maps)| !maps.is_empty()) {
                ui.label(
                    &caption.to_uppercase(),
                    rows.take(30.0).cut_bottom(24.0),
                    ui.theme.caption,
                );
                for (&map, place) in maps.iter().zip(tiles(rows, maps.len(), across, TILE_HEIGHT)) {
                    if selectable_tile(ui, key(map), place, map == settings.map) {
                        chosen = Some(map);
                    }
                    if ui.is_in_sight(place) {
                        draw_tile(
                            ui,
                            view,
                            (map, pictures.get(view, map, settings.random_seed)),
                            place,
                        );
                    }
                }
            }
            chosen
        });
        let request = chosen.map(|map| RoomRequest::Set(SettingChange::Map(map)));
        let is_done = is_back || !view.is_leader();
        request.map(MenuChoice::RequestAndClose).or(is_done.then_some(MenuChoice::Back))
    })
}

fn key(map: MapChoice) -> (&'static str, Option<u16>) {
    ("map", map.file().map(|id| id.index()))
}

fn draw_tile(ui: &mut Ui<'_>, view: &View, (choice, map): (MapChoice, &Map), place: Rect) {
    let mut inside = place.inset(8.0, 6.0);
    let note = match choice {
        MapChoice::File(_) => {
            tr!("maps-players", fewest = map.players[0], most = map.players[1].min(map.seats))
        }
        _ => tr!("maps-random-note"),
    };
    let author = choice.file().and_then(|id| view.content().maps[id].author.as_deref());
    let note = match author {
        Some(author) => format!("{note} · {}", tr!("share-by", author = author)),
        None => note,
    };
    ui.fitted(&note, inside.cut_bottom(18.0), ui.theme.small.centered());
    ui.fitted(
        &map_name(view.content(), choice),
        inside.cut_bottom(24.0),
        ui.theme.strong.centered(),
    );
    ui.map(view.content(), map, inside);
}
