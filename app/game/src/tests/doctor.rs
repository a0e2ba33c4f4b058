use bankshot_input::{PadButton, PadId};
use glam::vec2;

use super::test_game::TestGame;

#[test]
fn the_report_is_copied_as_it_is_shown_and_follows_the_pads() {
    let mut game = TestGame::open("language = 'es'\nname = 'Ada'", |_, _| None);
    game.click("Diagnóstico");
    game.until("every check", |game| !game.sees("Comprobando…"));
    assert!(game.sees("No hay ninguno conectado."), "{:?}", game.words());
    game.plug(PadId(0));
    game.click("Copiar informe");
    for words in
        ["Mandos conectados: 1.", "El juego puede guardar sus archivos.", "Servidor de nombres"]
    {
        assert!(game.sees(words) && game.clipboard.contains(words), "{}", game.clipboard);
    }
    let home = game.home.path().to_str().unwrap();
    assert!(
        !game.clipboard.contains(home) && !game.clipboard.contains("Ada"),
        "{}",
        game.clipboard
    );

    std::fs::write(game.home.path().join("packs/loose.toml"), "").unwrap();
    game.click("Repetir");
    game.until("the stray", |game| {
        game.sees("Se omiten algunos archivos. Problemas encontrados: 1.")
    });
}

#[test]
fn what_is_wrong_comes_first_and_a_pad_scrolls_to_the_rest() {
    let mut game = TestGame::open("shake = 300", |_, _| None);
    game.size = vec2(844.0, 390.0);
    game.plug(PadId(0));
    game.choose(PadId(0), "Troubleshoot");
    game.until("every check", |game| !game.sees("Being checked…"));
    assert!(game.label("Settings file").area.min.y < game.label("Folders").area.min.y);
    assert!(!game.label("UDP").is_in_sight);
    game.press(PadId(0), PadButton::Up);
    game.until("the last row", |game| {
        game.press(PadId(0), PadButton::Down);
        game.label("UDP").is_in_sight
    });
}
