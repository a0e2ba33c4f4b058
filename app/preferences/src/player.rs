//! The person at this window: what they have chosen, and the widgets that they choose it with.

use bankshot_audio::Audio;
use bankshot_content::{Appearance, Content, Id, MixerGroup};
use bankshot_gfx::{Quality, Rect};
use bankshot_link::{Region, Visibility};
use bankshot_rules::{MAX_NAME_CHARS, Profile, clean_text};
use bankshot_scene::{OrbLook, PictureOptions, Scene, UiFigures};
use bankshot_storage::{StoreError, UserFolders, best_scores::BestScores};
use bankshot_ui::{FieldEvent, Language, Style, TextField, Theme, Ui, tr, tr_content};
use bankshot_window::SystemPreferences;
use glam::Vec2;

use crate::{Preferences, PreferencesFile};

/// The height of the name field, and of the appearance stepper.
const EDITOR_ROW: f32 = 38.0;

pub struct UserSettings {
    chosen: Preferences,
    pub system_preferences: SystemPreferences,
    pub best_scores: BestScores,
    /// What `--region` was given, which the menu cannot change.
    forced_region: Option<Region>,
    name_field: TextField,
    /// There is none without a home folder, or once it has failed.
    file: Option<PreferencesFile>,
    unreported_problem: Option<StoreError>,
}

impl UserSettings {
    /// `name`, `quality` and `region` replace the saved ones for this run.
    pub fn load(
        folders: Option<&UserFolders>,
        name: Option<&str>,
        quality: Option<Quality>,
        region: Option<Region>,
    ) -> Self {
        let file = folders.map(|folders| PreferencesFile::in_folder(&folders.settings));
        let (mut chosen, unreported_problem) =
            file.as_ref().map(PreferencesFile::load).unwrap_or_default();
        let file =
            file.filter(|_| !matches!(unreported_problem, Some(StoreError::Unreadable { .. })));
        chosen.name = clean_text(name.unwrap_or(&chosen.name), MAX_NAME_CHARS);
        chosen.quality = quality.unwrap_or(chosen.quality);
        Self {
            name_field: TextField::new(&chosen.name, MAX_NAME_CHARS),
            chosen,
            system_preferences: SystemPreferences::default(),
            best_scores: folders.map(|it| BestScores::load(it.best_scores())).unwrap_or_default(),
            forced_region: region,
            file,
            unreported_problem,
        }
    }

    pub fn profile(&self) -> Profile {
        let Preferences { name, appearance, palette, .. } = self.chosen.clone();
        Profile { name, appearance, palette }.cut()
    }

    pub fn quality(&self) -> Quality {
        self.chosen.quality
    }

    pub fn region(&self) -> Region {
        self.forced_region.unwrap_or(self.chosen.region)
    }

    pub fn visibility(&self) -> Visibility {
        self.chosen.visibility
    }

    /// The ids in the settings can be checked only against the content.
    pub fn check_settings(&mut self, content: &Content) {
        if let Some(file) = &self.file {
            self.unreported_problem = file.check(content);
        }
    }

    pub fn take_problem(&mut self) -> Option<StoreError> {
        self.unreported_problem.take()
    }

    pub fn chosen(&self) -> &Preferences {
        &self.chosen
    }

    /// Saves whatever `edit` changes.
    pub fn change(&mut self, edit: impl FnOnce(&mut Preferences)) {
        let old = self.chosen.clone();
        edit(&mut self.chosen);
        if self.chosen != old {
            self.save(&old);
        }
    }

    fn save(&mut self, old: &Preferences) {
        if let Some(Err(problem)) = self.file.as_ref().map(|file| file.save(old, &self.chosen)) {
            (self.file, self.unreported_problem) = (None, Some(problem));
        }
    }

    /// Whether the game has never saved anything here.
    pub fn is_new(&self) -> bool {
        self.file.as_ref().is_some_and(|file| !file.exists())
    }

    pub fn stop_being_new(&mut self) {
        if self.is_new() {
            self.save(&self.chosen.clone());
        }
    }

    /// Their own choice, if the game has that language.
    pub fn chosen_language(&self) -> Option<Language> {
        self.chosen.language.as_deref().and_then(Language::matching)
    }

    pub fn reduces_motion(&self) -> bool {
        self.chosen
            .reduce_motion
            .unwrap_or_else(|| self.system_preferences.prefers_reduced_motion())
    }

    pub fn is_region_forced(&self) -> bool {
        self.forced_region.is_some()
    }

    /// Puts their language and style into effect, at the start of a frame.
    pub fn style(&self, ui: &mut Ui<'_>, content: &Content) {
        self.chosen_language().unwrap_or(self.system_preferences.language).set_current();
        ui.set_style(Style {
            theme: Theme::from(&*content.theme),
            scale: self.chosen.interface_scale.share(),
            is_still: self.reduces_motion(),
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

    /// The same, for a match.
    pub fn apply_to(&self, scene: &mut Scene) {
        scene.set_options(self.picture_options());
    }

    pub fn picture_options(&self) -> PictureOptions {
        PictureOptions {
            shake: self.chosen.shake.share(),
            reduce_motion: self.reduces_motion(),
            interface_scale: self.chosen.interface_scale.share(),
            preview_bounces: Some(self.chosen.preview_bounces.0),
        }
    }

    /// Takes the name as it stands in its field. Returns whether that is a new one.
    pub fn commit_name(&mut self) -> bool {
        let name = clean_text(self.name_field.text(), MAX_NAME_CHARS);
        let is_new = name != self.chosen.name;
        if is_new {
            self.change(|chosen| chosen.name = name);
        }
        is_new
    }

    fn appearance(&self, content: &Content) -> Id<Appearance> {
        content.appearances.find(&self.chosen.appearance).unwrap_or_default()
    }

    /// How their orb looks where nobody else has a claim on its colors.
    pub fn look(&self, content: &Content) -> OrbLook {
        let appearance = self.appearance(content);
        let palette = content.palettes.find(&self.chosen.palette);
        let palette = palette.unwrap_or(content.appearances[appearance].palette);
        OrbLook { appearance, palette, team: None }
    }

    pub fn wear(&mut self, content: &Content, appearance: Id<Appearance>) {
        self.change(|chosen| chosen.appearance = content.appearances[appearance].id().to_owned());
    }

    /// Keeps to the palette with this id, whatever the appearance.
    pub fn paint(&mut self, palette: &str) {
        self.change(|chosen| palette.clone_into(&mut chosen.palette));
    }

    /// Fills `area` with a preview of `look`, the appearance and the name. Returns whether the
    /// [`profile`](Self::profile) changed.
    pub fn edit_profile(
        &mut self,
        ui: &mut Ui<'_>,
        mut area: Rect,
        content: &Content,
        look: OrbLook,
    ) -> bool {
        let (gap, height) = (ui.theme.gap / 2.0, ui.theme.row.max(EDITOR_ROW));
        let name_row = area.cut_bottom(height);
        area.cut_bottom(gap);
        let appearance_row = area.cut_bottom(height);
        area.cut_bottom(gap);

        ui.fill(area, ui.theme.well);
        let idle = Vec2::from_angle(0.6 * ui.idle_seconds().sin() - 0.3);
        let facing = ui.pointer().map_or(idle, |pointer| pointer - area.center());
        ui.orb(content, look, area.center(), area.size().min_element() * 0.2, facing);

        let worn = self.appearance(content);
        let step = ui.stepper(
            appearance_row,
            &tr!("profile-look"),
            &tr_content!(content.appearances[worn], name),
            true,
        );
        if let Some(step) = step {
            self.wear(content, content.appearances.cycle(worn, step));
        }
        let event = ui.text_field(name_row, &tr!("profile-name"), &mut self.name_field);
        if event == Some(FieldEvent::Submitted) {
            ui.focus(tr!("profile-look"));
        }
        let is_done = matches!(event, Some(FieldEvent::Submitted | FieldEvent::Left));
        (is_done && self.commit_name()) || step.is_some()
    }
}
