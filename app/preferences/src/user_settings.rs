//! The preferences that are in effect: the saved ones, with flags over them and the system's beneath.

use bankshot_audio::Audio;
use bankshot_content::{Appearance, Content, Id, MixerGroup};
use bankshot_gfx::QualitySetting;
use bankshot_link::Region;
use bankshot_rules::{MAX_NAME_CHARS, PlayerProfile, clean_text};
use bankshot_scene::{OrbLook, PictureOptions};
use bankshot_setup::{AppSetup, NetArgs};
use bankshot_storage::StoreError;
use bankshot_ui::{Language, Theme, Ui, UiStyle};
use bankshot_window::SystemPreferences;

use crate::{Preferences, PreferencesFile};

pub struct UserSettings {
    chosen: Preferences,
    system: SystemPreferences,
    /// What `--region` and `--direct` say, which the menu cannot change.
    forced_region: Option<Region>,
    is_direct_forced: bool,
    /// There is none without a home folder.
    file: Option<PreferencesFile>,
    /// What `chosen` was when it was last saved, so that a later save makes up for one that failed.
    saved: Preferences,
    /// A fault that lasts is reported once.
    is_failing: bool,
    pub unreported_problem: Option<StoreError>,
}

impl UserSettings {
    /// `name` and `quality` replace the saved ones for this run.
    pub fn load(
        setup: &AppSetup,
        content: &Content,
        system: SystemPreferences,
        name: Option<&str>,
        quality: Option<QualitySetting>,
    ) -> Self {
        let file = setup.folders.as_ref().map(|it| PreferencesFile::in_folder(&it.settings));
        let loaded = file.as_ref().map(|file| file.load_checked(content));
        let (mut chosen, unreported_problem) = loaded.unwrap_or_default();
        let is_failing = matches!(unreported_problem, Some(StoreError::Unreadable { .. }));
        chosen.name = clean_text(name.unwrap_or(&chosen.name), MAX_NAME_CHARS);
        chosen.quality = quality.unwrap_or(chosen.quality);
        let NetArgs { region: forced_region, direct: is_direct_forced, .. } = setup.net;
        let saved = chosen.clone();
        Self {
            chosen,
            system,
            forced_region,
            is_direct_forced,
            file,
            saved,
            is_failing,
            unreported_problem,
        }
    }

    pub fn profile(&self) -> PlayerProfile {
        let Preferences { name, appearance, palette, .. } = self.chosen.clone();
        PlayerProfile { name, appearance, palette }.cut()
    }

    pub fn region(&self) -> Region {
        self.forced_region.unwrap_or(self.chosen.region)
    }

    /// Whether strangers may have a direct path.
    pub fn allows_direct(&self) -> bool {
        self.is_direct_forced || self.chosen.direct
    }

    pub fn chosen(&self) -> &Preferences {
        &self.chosen
    }

    /// Saves whatever `edit` changes.
    pub fn change(&mut self, edit: impl FnOnce(&mut Preferences)) {
        let old = self.chosen.clone();
        edit(&mut self.chosen);
        if self.chosen != old {
            self.save();
        }
    }

    fn save(&mut self) {
        let Some(file) = &self.file else { return };
        let outcome = file.save(&self.saved, &self.chosen);
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        match outcome {
            Ok(()) => self.saved = self.chosen.clone(),
            Err(_) if was_failing => {}
            Err(problem) => self.unreported_problem = Some(problem),
        }
    }

    /// Whether the game has never saved anything here.
    pub fn is_new(&self) -> bool {
        !self.is_failing && self.file.as_ref().is_some_and(|file| !file.exists())
    }

    pub fn create_file(&mut self) {
        if self.is_new() {
            self.save();
        }
    }

    /// Their own choice, if the game has that language.
    pub fn chosen_language(&self) -> Option<Language> {
        self.chosen.language.as_deref().and_then(Language::matching)
    }

    pub fn reduces_motion(&self) -> bool {
        self.chosen.reduce_motion.unwrap_or_else(|| self.system.prefers_reduced_motion())
    }

    pub fn is_region_forced(&self) -> bool {
        self.forced_region.is_some()
    }

    /// Puts their language and style into effect, at the start of a frame.
    pub fn style(&self, ui: &mut Ui<'_>, content: &Content) {
        self.chosen_language().unwrap_or(self.system.language).set_current();
        ui.set_style(UiStyle {
            theme: Theme::from(&*content.theme),
            scale: self.chosen.interface_scale.share(),
            reduces_motion: self.reduces_motion(),
        });
    }

    /// As [`style`](Self::style), and their choices of sound too.
    pub fn apply(&self, ui: &mut Ui<'_>, audio: &mut Audio, content: &Content) {
        self.style(ui, content);
        audio.set_track(&self.chosen.track);
        let volume = self.chosen.volume;
        for (group, own) in [
            (MixerGroup::Effects, volume.effects),
            (MixerGroup::Music, volume.music),
            (MixerGroup::Interface, volume.interface),
        ] {
            audio.set_volume(group, volume.master.share() * own.share());
        }
    }

    pub fn picture_options(&self) -> PictureOptions {
        PictureOptions {
            shake: self.chosen.shake.share(),
            reduce_motion: self.reduces_motion(),
            interface_scale: self.chosen.interface_scale.share(),
            preview_bounces: Some(self.chosen.preview_bounces.0),
        }
    }

    /// How their orb looks where nobody else has a claim on its colors.
    pub fn look(&self, content: &Content) -> OrbLook {
        let appearance = content.appearances.find(&self.chosen.appearance).unwrap_or_default();
        let palette = content.palettes.find(&self.chosen.palette);
        let palette = palette.unwrap_or(content.appearances[appearance].palette);
        OrbLook { appearance, palette, team: None }
    }

    pub fn set_appearance(&mut self, content: &Content, appearance: Id<Appearance>) {
        self.change(|chosen| chosen.appearance = content.appearances[appearance].id().to_owned());
    }

    /// Keeps to the palette with this id, whatever the appearance.
    pub fn set_palette(&mut self, palette: &str) {
        self.change(|chosen| palette.clone_into(&mut chosen.palette));
    }
}
