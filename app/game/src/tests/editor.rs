use std::{fs, path::PathBuf};

use bankshot_content::{ContentKind, Sources};
use bankshot_editor::screen::EditorScreen;
use bankshot_input::{DeviceEvent, PadButton, PadId};
use bankshot_rules::Phase;
use bankshot_window::Application;
use glam::{Vec2, vec2};
use miniquad::{KeyCode, KeyMods, MouseButton};

use super::test_game::TestGame;

/// Where the map's center is at 1280 by 720, and a meter of a map that is 30 wide.
const CENTER: Vec2 = vec2(545.0, 364.0);
const METER: f32 = 26.47;
const SMALL: &str = "# Café\nsize = [30, 17]\nspawns = [{ at = [-9, 0] }, { at = [9, 0] }]\n";

fn at(x: f32, y: f32) -> Vec2 {
    CENTER + vec2(x, -y) * METER
}

impl TestGame {
    fn in_new_map() -> Self {
        let mut game = Self::launch();
        game.click("Map editor");
        game.click("New map");
        game
    }

    /// As `bankshot edit` does.
    fn edit(&mut self, path: PathBuf) -> anyhow::Result<()> {
        self.runner.app.edit(EditorScreen::on(Some(&path), &self.setup)?);
        self.settle();
        Ok(())
    }

    fn edit_bytes(&mut self, bytes: &[u8]) -> PathBuf {
        let path = self.home.path().join("mine.toml");
        fs::write(&path, bytes).unwrap();
        self.edit(path.clone()).unwrap();
        path
    }

    fn control(&mut self, key: KeyCode) {
        let mods = KeyMods { ctrl: true, ..KeyMods::default() };
        self.send([DeviceEvent::KeyDown { key, mods, is_repeat: false }, DeviceEvent::KeyUp(key)]);
    }

    fn put(&mut self, tool: &str, place: Vec2) {
        self.type_text(tool);
        self.drag_mouse(place, place);
    }

    fn own_map(&self, id: &str) -> String {
        fs::read_to_string(self.home.path().join(format!("packs/my-maps/maps/{id}.toml"))).unwrap()
    }

    fn says(&self, start: &str) -> bool {
        self.words().iter().any(|words| words.starts_with(start))
    }
}

#[test]
fn opening_and_saving_a_shipped_map_changes_no_byte() {
    let mut game = TestGame::launch();
    for map in Sources::shipped().files().filter(|file| file.kind == ContentKind::Map) {
        let path = game.edit_bytes(map.text.as_bytes());
        // Then it has to be written, and not only left alone.
        fs::remove_file(&path).unwrap();
        game.control(KeyCode::S);
        assert_eq!(fs::read_to_string(path).unwrap(), *map.text);
    }
}

#[test]
fn a_saved_copy_is_offered_in_the_lobby_beside_the_shipped_map() {
    let mut game = TestGame::launch();
    for button in ["Map editor", "Crossfire", "Save", "Back"] {
        game.click(button);
    }
    assert!(game.sees("YOUR MAPS") && game.sees("My Crossfire"), "{:?}", game.words());
    assert!(game.own_map("my-crossfire").starts_with("# Open floor"));
    game.click("Back");
    game.click("Practice");
    game.until_phase(Phase::Lobby);
    let maps = &game.view().content().maps;
    assert!(maps.find("my-crossfire").is_ok() && maps.find("crossfire").is_ok());
}

#[test]
fn a_problem_is_named_in_place_and_stops_play_until_it_is_undone() {
    let mut game = TestGame::in_new_map();
    game.put("w", at(13.0, 6.5));
    assert!(game.sees("1 problem"), "{:?}", game.words());
    assert!(game.label("Spawn in or against a wall").area.center().distance(at(13.0, 6.5)) < 70.0);
    game.key(KeyCode::F5);
    assert!(game.says("Mend what is marked"));

    game.control(KeyCode::Z);
    game.put("w", at(0.0, 0.0));
    game.key(KeyCode::F5);
    game.until_phase(Phase::Play);
    assert_eq!((game.view().stage.map().walls.len(), game.view().orbs.len()), (1, 4));
    game.key(KeyCode::F5);
    assert!(game.sees("Not saved") && game.sees("WALL"), "{:?}", game.words());
}

#[test]
fn a_teleporter_in_a_wall_is_marked() {
    let mut game = TestGame::in_new_map();
    game.type_text("t");
    game.drag_mouse(at(-5.0, 0.0), at(5.0, 0.0));
    assert!(game.sees("No problems"), "{:?}", game.words());
    game.put("w", at(5.0, 0.0));
    assert!(game.sees("1 problem") && game.says("Teleporter in"), "{:?}", game.words());
}

#[test]
fn the_heat_map_counts_the_deaths_of_bots() {
    let mut game = TestGame::in_new_map();
    game.click("Deaths");
    game.until("the bots to finish", |game| game.says("Deaths of bots"));
    assert!(!game.sees("Deaths of bots: 0"));
}

#[test]
fn the_tracer_follows_the_pointer_and_a_pinned_shot_follows_the_walls() {
    let mut game = TestGame::in_new_map();
    let shot = |game: &TestGame| {
        game.words().into_iter().find(|it| it.contains("bounce")).map(str::to_owned)
    };
    game.send([DeviceEvent::MouseMoved(at(0.0, 0.0))]);
    assert!(shot(&game).unwrap().starts_with("30°"));
    game.type_text("q");
    assert!(shot(&game).unwrap().starts_with("45°"));

    game.type_text("a");
    game.drag_mouse(at(-5.0, 0.0), at(0.0, 0.0));
    game.type_text("w");
    let open_floor = shot(&game).unwrap();
    game.drag_mouse(at(0.0, 0.0), at(0.0, 0.0));
    assert!(open_floor.starts_with("0°") && shot(&game).unwrap() != open_floor, "{open_floor}");
}

#[test]
fn the_view_zooms_about_the_pointer_and_slides_by_the_right_button() {
    let mut game = TestGame::in_new_map();
    game.send([
        DeviceEvent::MouseMoved(at(6.0, 3.0)),
        DeviceEvent::Wheel(1.0),
        DeviceEvent::Wheel(1.0),
    ]);
    game.send([DeviceEvent::MouseDown(MouseButton::Right)]);
    game.send([DeviceEvent::MouseMoved(CENTER)]);
    game.send([DeviceEvent::MouseUp(MouseButton::Right)]);
    game.put("p", CENTER + Vec2::X * 1.44 * 4.0 * METER);
    game.control(KeyCode::S);
    assert!(game.own_map("my-map").contains("at = [10, 3]"), "{}", game.own_map("my-map"));
}

#[test]
fn a_pad_alone_draws_a_wall_and_saves_it() {
    let (mut game, pad) = (TestGame::launch(), PadId(0));
    game.plug(pad);
    game.choose(pad, "Map editor");
    game.choose(pad, "New map");
    use PadButton::*;
    for button in [South, RightBumper, Up, South, Right, Right, Right, Right, South, East] {
        game.press(pad, button);
    }
    game.choose(pad, "Save");
    assert!(game.own_map("my-map").ends_with("center = [1, 0.5]\nsize = [2, 0.7]\n"));
}

#[test]
fn a_finger_alone_places_and_deletes_on_a_phone() {
    let mut game = TestGame::in_new_map();
    game.size = vec2(844.0, 390.0);
    game.settle();
    for (tool, place) in [("Hill", vec2(330.0, 200.0)), ("Pickup", vec2(250.0, 200.0))] {
        game.tap(tool);
        game.swipe(place, place);
    }
    game.tap("Delete");
    game.tap("Save");
    let saved = game.own_map("my-map");
    assert!(saved.contains("[hill]") && !saved.contains("pickups"), "{saved}");
}

#[test]
fn a_file_from_windows_is_saved_in_utf_8_with_its_line_ends() {
    let windows = SMALL.replace('\n', "\r\n");
    let notepad = format!("\u{feff}{windows}");
    let mut game = TestGame::launch();
    let path = game.edit_bytes(&Vec::from_iter(notepad.encode_utf16().flat_map(u16::to_le_bytes)));
    game.drag_mouse(at(9.0, 0.0), at(9.0, 2.0));
    game.control(KeyCode::S);
    assert_eq!(fs::read_to_string(path).unwrap(), windows.replace("[9, 0]", "[9, 2]"));
}

#[test]
fn a_file_that_has_been_saved_in_a_code_page_meanwhile_is_left_as_it_is() {
    let mut game = TestGame::launch();
    let path = game.edit_bytes(SMALL.as_bytes());
    game.put("h", CENTER);
    let theirs = [b"name = '\xc4\xe2\xee\xf0'\n", SMALL.as_bytes()].concat();
    fs::write(&path, &theirs).unwrap();
    game.control(KeyCode::S);
    assert!(game.words().iter().any(|words| words.contains("as UTF-8")), "{:?}", game.words());
    assert_eq!(fs::read(&path).unwrap(), theirs);
}

#[test]
fn a_file_that_something_else_has_saved_is_never_replaced_unasked() {
    let mut game = TestGame::launch();
    let path = game.edit_bytes(SMALL.as_bytes());
    game.put("h", CENTER);
    let theirs = format!("name = 'Theirs'\n{SMALL}");
    fs::write(&path, &theirs).unwrap();
    game.control(KeyCode::S);
    game.click("Load it");
    assert!(game.sees("Theirs") && !game.sees("Not saved"), "{:?}", game.words());
    assert_eq!(fs::read_to_string(&path).unwrap(), theirs);

    game.control(KeyCode::Z);
    fs::write(&path, SMALL).unwrap();
    game.control(KeyCode::S);
    game.click("Replace it");
    assert!(fs::read_to_string(&path).unwrap().contains("[hill]"));
}

#[test]
fn a_file_with_mistakes_opens_marked_and_is_mended_line_by_line() {
    let mut game = TestGame::launch();
    let good = format!("{SMALL}[[walls]]\ncenter = [0, 0]\nradius = 1\nyaw = 5\n");
    let path = game.edit_bytes(good.replace("size", "sise").replace("yaw", "yow").as_bytes());
    assert!(
        game.sees("2 problems") && game.sees("Line 7: unknown key `yow`"),
        "{:?}",
        game.words()
    );
    game.key(KeyCode::F5);
    assert!(game.sees("2 mistakes in the file") && game.says("Did you mean `size`?"));
    for line in ["size = [30, 17]", "yaw = 5"] {
        game.settle();
        game.type_text(line);
        game.key(KeyCode::Enter);
    }
    game.settle();
    assert!(game.sees("No problems"), "{:?}", game.words());
    game.control(KeyCode::S);
    assert_eq!(fs::read_to_string(path).unwrap(), good);
}

#[test]
fn a_pad_alone_deletes_a_line_that_is_not_toml() {
    let (mut game, pad) = (TestGame::launch(), PadId(0));
    game.edit_bytes(format!("```toml\n{SMALL}").as_bytes());
    game.plug(pad);
    for button in ["1 problem", "Delete line 1", "To the map"] {
        game.choose(pad, button);
    }
    assert!(game.sees("No problems"), "{:?}", game.words());
}

#[test]
fn a_file_that_cannot_be_saved_loses_nothing() {
    let mut game = TestGame::launch();
    game.click("Map editor");
    fs::create_dir_all(game.home.path().join("packs")).unwrap();
    fs::write(game.home.path().join("packs/my-maps"), "in the way").unwrap();
    game.click("New map");
    game.put("h", CENTER);
    game.click("Back");
    game.click("Save");
    assert!(game.words().iter().any(|words| words.contains("my-map.toml")), "{:?}", game.words());
    assert!(game.sees("Not saved"));
}

#[test]
fn work_is_kept_when_the_window_closes_and_gone_once_it_is_discarded() {
    let mut before = TestGame::in_new_map();
    before.put("h", CENTER);
    before.runner.app.on_close();

    let mut game = TestGame::launch();
    let drafts = game.home.path().join("drafts");
    fs::rename(before.home.path().join("drafts"), &drafts).unwrap();
    fs::write(drafts.join("torn.toml"), "text = '").unwrap();
    game.click("Map editor");
    game.click("My map");
    assert!(game.sees("Not saved") && game.says("Here is the work"), "{:?}", game.words());
    game.key(KeyCode::Escape);
    game.click("Discard");
    assert!(game.sees("New map") && !game.sees("UNSAVED WORK"));
    assert_eq!(fs::read_dir(drafts).unwrap().count(), 1, "the unreadable one is left");
}
