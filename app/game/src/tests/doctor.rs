use bankshot_input::{PadButton, PadId};
use glam::vec2;

use super::rig::Rig;

#[test]
fn the_report_is_copied_as_it_is_shown_and_follows_the_pads() {
    let mut rig = Rig::open("language = 'es'\nname = 'Ada'", |_, _| None);
    rig.click("Diagnóstico");
    rig.until("every check", |rig| !rig.sees("Comprobando…"));
    assert!(rig.sees("No hay ninguno conectado."), "{:?}", rig.words());
    rig.plug(PadId(0));
    rig.click("Copiar informe");
    for words in
        ["Mandos conectados: 1.", "El juego puede guardar sus archivos.", "Servidor de nombres"]
    {
        assert!(rig.sees(words) && rig.clipboard.contains(words), "{}", rig.clipboard);
    }
    let home = rig.home.path().to_str().unwrap();
    assert!(!rig.clipboard.contains(home) && !rig.clipboard.contains("Ada"), "{}", rig.clipboard);

    std::fs::write(rig.home.path().join("packs/loose.toml"), "").unwrap();
    rig.click("Repetir");
    rig.until("the stray", |rig| rig.sees("Se omiten algunos archivos. Problemas encontrados: 1."));
}

#[test]
fn what_is_wrong_comes_first_and_a_pad_scrolls_to_the_rest() {
    let mut rig = Rig::open("shake = 300", |_, _| None);
    rig.size = vec2(844.0, 390.0);
    rig.plug(PadId(0));
    rig.choose(PadId(0), "Troubleshoot");
    rig.until("every check", |rig| !rig.sees("Being checked…"));
    assert!(rig.label("Settings file").area.min.y < rig.label("Folders").area.min.y);
    assert!(!rig.label("UDP").is_in_sight);
    rig.press(PadId(0), PadButton::Up);
    rig.until("the last row", |rig| {
        rig.press(PadId(0), PadButton::Down);
        rig.label("UDP").is_in_sight
    });
}
