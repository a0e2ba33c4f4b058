//! The player's choices, as `settings.toml` has them.

use bankshot_content::{HasShape, ValueShape, struct_with_shape, variant_names};
use bankshot_gfx::QualitySetting;
use bankshot_input::ControlSettings;
use bankshot_link::{Region, Visibility};
use bankshot_rules::MAX_NAME_CHARS;
use bankshot_scene::ColorVision;
use bankshot_storage::{KeyError, settings_file::refuse};
use bankshot_ui::Language;
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};

pub type Percent = BoundedU8<0, 100>;

struct_with_shape! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Preferences {
        /// What other players call you.
        pub name: String => ValueShape::Line(MAX_NAME_CHARS),
        /// An appearance's id.
        pub appearance: String,
        /// A palette's id. Without one, the appearance's own.
        pub palette: String,
        /// A language's code. Without one, the system's.
        #[serde(deserialize_with = "language")]
        pub language: Option<String> => language_shape(),
        /// The size of the menus, in percent.
        pub interface_scale: BoundedU8<80, 150>,
        /// How many bounces the aim preview shows.
        pub preview_bounces: BoundedU8<0, 5>,
        /// The public relay to use.
        pub region: Region => ValueShape::Choice(variant_names(Region::ALL)),
        /// Whether strangers may have a direct path, and so learn this machine's addresses.
        pub direct: bool,
        /// Who could see the last room that was hosted from the menu.
        pub visibility: Visibility => ValueShape::Choice(variant_names(Visibility::ALL)),
        /// How much work the picture gets.
        #[serde(with = "by_name")]
        pub quality: QualitySetting => ValueShape::choice(QualitySetting::ALL.map(QualitySetting::name)),
        /// Whether the window fills the screen.
        pub fullscreen: bool,
        /// How much the screen shakes, in percent.
        pub shake: Percent,
        /// The colors that you have trouble telling apart.
        #[serde(with = "by_name")]
        pub color_vision: ColorVision => ValueShape::choice(ColorVision::ALL.map(ColorVision::name)),
        /// Stops shake, flashes and animated menus. Without a choice, as the system asks.
        pub reduce_motion: Option<bool>,
        /// The id of the music for matches. Without one, the pieces take turns.
        pub track: String,
        /// The volumes, in percent.
        pub volume: VolumeSettings,
        /// How you play, and what is bound to what.
        pub controls: ControlSettings,
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            name: String::new(),
            appearance: String::new(),
            palette: String::new(),
            language: None,
            interface_scale: BoundedU8(100),
            preview_bounces: BoundedU8(2),
            region: Region::default(),
            direct: false,
            visibility: Visibility::default(),
            quality: QualitySetting::default(),
            fullscreen: false,
            shake: BoundedU8(100),
            color_vision: ColorVision::default(),
            reduce_motion: None,
            track: String::new(),
            volume: VolumeSettings::default(),
            controls: ControlSettings::default(),
        }
    }
}

struct_with_shape! {
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct VolumeSettings {
        /// Everything.
        pub master: Percent,
        /// The sounds of a match.
        pub effects: Percent,
        /// The music.
        pub music: Percent,
        /// The sounds of the menus.
        pub interface: Percent,
    }
}

impl Default for VolumeSettings {
    fn default() -> Self {
        let full = BoundedU8(100);
        Self { master: full, effects: full, music: full, interface: full }
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BoundedU8<const LEAST: u8, const MOST: u8>(pub u8);

impl<const LEAST: u8, const MOST: u8> BoundedU8<LEAST, MOST> {
    /// A percentage as a factor.
    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl<const LEAST: u8, const MOST: u8> HasShape for BoundedU8<LEAST, MOST> {
    fn shape() -> ValueShape {
        ValueShape::whole(LEAST..=MOST)
    }
}

impl<'de, const LEAST: u8, const MOST: u8> Deserialize<'de> for BoundedU8<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        let Ok(number) = f64::deserialize(file) else {
            return Err(refuse(KeyError::NotANumber { least: LEAST, most: MOST }));
        };
        let whole = number as u8;
        if f64::from(whole) != number || !(LEAST..=MOST).contains(&whole) {
            return Err(refuse(KeyError::OutOfRange { number, least: LEAST, most: MOST }));
        }
        Ok(Self(whole))
    }
}

/// A code with a region, such as `es-MX`, will do too.
fn language_shape() -> ValueShape {
    ValueShape::Id(Language::all().map(|it| it.code().to_owned()).collect())
}

fn language<'de, D: Deserializer<'de>>(file: D) -> Result<Option<String>, D::Error> {
    let code = String::deserialize(file)?;
    if code.is_empty() || Language::matching(&code).is_some() {
        return Ok(Some(code));
    }
    let known = Language::all().map(Language::code).collect::<Vec<_>>().join(", ");
    Err(D::Error::custom(format!("`{code}` is not one of the game's languages: {known}")))
}

mod by_name {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error as _};

    pub(super) fn serialize<S: Serializer>(it: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(it)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
