use bankshot_content::Content;
use bankshot_rules::{MapChoice, SettingChange, Settings, load};
use bankshot_sharing::{Bundle, house_rules};

#[test]
fn house_rules_of_any_mode_bring_every_setting_back_and_take_them_away_again() {
    let shipped = Content::shipped();
    let halo = MapChoice::File(shipped.maps.find("halo").unwrap());
    for (mode, map) in shipped.modes.ids().zip([halo, MapChoice::Random].into_iter().cycle()) {
        let mut chosen = Settings::new(&shipped);
        for change in [
            SettingChange::Mode(mode),
            SettingChange::Map(map),
            SettingChange::Weapon(shipped.weapons.find("lance").unwrap()),
            SettingChange::Skill(shipped.skills.find("easy").unwrap()),
            SettingChange::DurationSeconds(45),
            SettingChange::Target(7),
            SettingChange::FirstTo(3),
            SettingChange::NewArenas(true),
            SettingChange::PowerUps(false),
            SettingChange::WeaponPickups(true),
            SettingChange::Shrinking(true),
            SettingChange::SpeedPercent(150),
            SettingChange::Deflect(false),
            SettingChange::SuddenDeath(true),
            SettingChange::Kits(true),
            SettingChange::OrbBlocking(false),
            SettingChange::FriendlyFire(true),
        ] {
            chosen.set(change, &shipped);
        }
        let code = house_rules(&chosen, &shipped, "Friday \"night\"", "Ada").unwrap().to_code();
        let merged = Bundle::find(&code.unwrap()).unwrap().merge(&shipped.sources, |_, _| false);
        let content = load(merged.laid_over(&shipped.sources).unwrap()).unwrap();
        let saved = content.modes.find("friday-night").unwrap();
        assert_eq!(content.modes[saved].rule, shipped.modes[mode].rule);
        assert!(content.modes[saved].party.is_none());

        let mut settings = Settings::new(&content);
        settings.set(SettingChange::Mode(saved), &content);
        assert_eq!(
            Settings { mode, browsed_from: None, ..settings },
            Settings { browsed_from: None, ..chosen }
        );

        settings.browsed_from = None;
        settings.set(SettingChange::Mode(content.tuning.defaults.mode), &content);
        assert_eq!(Settings { browsed_from: None, ..settings }, Settings::new(&content));
    }
}
