use bankshot_system_tests::process::GameProcess;
use serde_json::json;
use tempfile::tempdir;

use crate::{matches::host, write};

#[test]
fn a_headless_player_has_the_saved_name_whole_unless_a_flag_gives_another() {
    let hosts = tempdir().unwrap();
    let (mut host, ticket) = host(hosts.path(), "--min-players 8");
    let (persian, accented) = ("علی\u{200c}رضا", "e\u{301}".repeat(20));
    for (saved, flags, name) in [
        ("Ada", &[][..], "Ada"),
        ("Ada", &["--name", "Bo"], "Bo"),
        (persian, &[], persian),
        (&accented, &[], &"é".repeat(20)),
    ] {
        let home = tempdir().unwrap();
        let text = format!("\u{feff}name\u{a0}= '{saved}'\r\ninterface_scale = 200\r\n");
        let notepad: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        write(home.path(), "settings.toml", notepad);
        let mut guest =
            GameProcess::start(home.path(), &[&["join", &ticket, "--headless"], flags].concat());
        assert_eq!(host.wait_for(json!({"event": "joined"}))["player"], name);
        guest.wait_for(json!({"event": "joined", "player": name}));
    }
}
