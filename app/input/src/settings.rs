//! The `[controls]` table of `settings.toml`.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bankshot_content::{ValueShape, struct_with_shape};
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};

use crate::{Bindings, DeviceFamily};

struct_with_shape! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct ControlSettings {
        /// A stick's aim is drawn a little toward an enemy in plain sight.
        pub aim_assist: bool,
        /// Whether a pad rumbles.
        pub rumble: bool,
        /// The right stick moves and the left one aims, on a pad and on a screen.
        pub swap_sticks: bool,
        /// The percentage of a pad stick's travel that counts as rest.
        #[serde(deserialize_with = "dead_zone")]
        pub dead_zone: u16 => ValueShape::whole(Self::DEAD_ZONE),
        /// The touch sticks show whatever the device, and the mouse works them.
        pub touch_sticks: bool,
        /// What a notch or a rounded corner hides: logical pixels at the left, top, right and bottom.
        #[serde(deserialize_with = "safe_area")]
        pub safe_area: [u16; 4] => ValueShape::list(4..=4, ValueShape::whole(Self::INSET)),
        /// The keys and mouse buttons of each control.
        #[serde(deserialize_with = "keys")]
        keys: Bindings => Bindings::shape(DeviceFamily::Keys),
        /// A pad's buttons for each control.
        #[serde(deserialize_with = "pad")]
        pad: Bindings => Bindings::shape(DeviceFamily::Pad),
    }
}

impl Default for ControlSettings {
    fn default() -> Self {
        Self {
            aim_assist: true,
            rumble: true,
            swap_sticks: false,
            dead_zone: 20,
            touch_sticks: false,
            safe_area: [0; 4],
            keys: Bindings::usual(DeviceFamily::Keys),
            pad: Bindings::usual(DeviceFamily::Pad),
        }
    }
}

impl ControlSettings {
    pub const DEAD_ZONE: RangeInclusive<u16> = 5..=60;
    pub const INSET: RangeInclusive<u16> = 0..=120;

    pub fn bindings(&self, family: DeviceFamily) -> &Bindings {
        match family {
            DeviceFamily::Keys => &self.keys,
            DeviceFamily::Pad => &self.pad,
        }
    }

    pub fn bindings_mut(&mut self, family: DeviceFamily) -> &mut Bindings {
        match family {
            DeviceFamily::Keys => &mut self.keys,
            DeviceFamily::Pad => &mut self.pad,
        }
    }
}

fn within(name: &str, value: u16, range: RangeInclusive<u16>) -> Result<u16, String> {
    let (least, most) = (range.start(), range.end());
    if range.contains(&value) {
        return Ok(value);
    }
    Err(format!("`{name}` must be from {least} to {most}, not {value}"))
}

fn dead_zone<'de, D: Deserializer<'de>>(file: D) -> Result<u16, D::Error> {
    within("dead_zone", u16::deserialize(file)?, ControlSettings::DEAD_ZONE)
        .map_err(D::Error::custom)
}

fn safe_area<'de, D: Deserializer<'de>>(file: D) -> Result<[u16; 4], D::Error> {
    let insets = <[u16; 4]>::deserialize(file)?;
    for inset in insets {
        within("safe_area", inset, ControlSettings::INSET).map_err(D::Error::custom)?;
    }
    Ok(insets)
}

fn keys<'de, D: Deserializer<'de>>(file: D) -> Result<Bindings, D::Error> {
    Bindings::with(DeviceFamily::Keys, BTreeMap::deserialize(file)?).map_err(D::Error::custom)
}

fn pad<'de, D: Deserializer<'de>>(file: D) -> Result<Bindings, D::Error> {
    Bindings::with(DeviceFamily::Pad, BTreeMap::deserialize(file)?).map_err(D::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::{super::Control, *};

    #[test]
    fn a_file_names_only_what_it_changes() {
        let settings: ControlSettings = toml::from_str("keys.fire = ['Q', 'space']").unwrap();
        let names = |control| settings.keys.of(control).iter().map(ToString::to_string);
        assert!(names(Control::Fire).eq(["q", "space"]));
        assert!(names(Control::Swap).eq(["wheel"]));
        assert_eq!(settings.pad, Bindings::usual(DeviceFamily::Pad));
    }

    #[test]
    fn a_file_that_has_given_team_chats_key_away_keeps_its_binding() {
        let settings: ControlSettings = toml::from_str("keys.swap = ['y']").unwrap();
        assert_eq!(settings.keys.of(Control::Swap), ["y".parse().unwrap()]);
        assert_eq!(settings.keys.of(Control::TeamChat), []);
        let settings: ControlSettings = toml::from_str("pad.team-chat = ['west']").unwrap();
        assert_eq!(settings.pad.of(Control::TeamChat), ["west".parse().unwrap()]);
    }

    #[test]
    fn a_stored_binding_wins_and_deflect_takes_a_free_button() {
        let text =
            "keys.fire = ['left-click', 'right-click']\npad.fire = ['lt', 'rt']\npad.swap = ['rb']";
        let settings: ControlSettings = toml::from_str(text).unwrap();
        for (bindings, spare) in [(&settings.keys, "space"), (&settings.pad, "east")] {
            let spare = spare.parse().unwrap();
            assert_eq!(bindings.of(Control::Fire).len(), 2);
            assert_eq!(bindings.of(Control::Deflect), [spare]);
            assert_eq!(bindings.spare_for_deflect, Some(spare));
        }
        assert_eq!(settings.pad.of(Control::Oops), []);
        let unbound: ControlSettings = toml::from_str("keys.deflect = []").unwrap();
        assert_eq!(unbound.keys.of(Control::Deflect), []);
    }

    #[test]
    fn a_mistake_in_the_file_is_named() {
        for (text, cause) in [
            ("keys.fire = ['spcae']", "\"spcae\" is not a key"),
            ("keys.fier = ['space']", "unknown variant `fier`"),
            ("keys.fire = ['rt']", "\"rt\" is a pad's button"),
            ("pad.fire = ['a']", "\"a\" is not on a pad"),
            ("keys = { fire = ['e'], swap = ['e'] }", "\"e\" is bound twice"),
            ("keys.fire = ['1', '2', '3']", "2 bindings at most"),
            ("pad.fire = ['view']", "`pause` is left with no binding"),
            ("dead_zone = 100", "from 5 to 60"),
            ("safe_area = [0, 0, 999, 0]", "from 0 to 120"),
        ] {
            let error = toml::from_str::<ControlSettings>(text).unwrap_err();
            assert!(error.message().contains(cause), "{text}: {error}");
        }
    }
}
