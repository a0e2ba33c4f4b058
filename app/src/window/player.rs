//! The person at this window: what they have chosen, and the widgets that they choose it with.

use bankshot_content::{Appearance, Content, Id};
use bankshot_link::{Region, Visibility};
use bankshot_render::{
    OrbLook, Quality, Rect,
    ui::{FieldEvent, TextField, Ui},
};
use bankshot_rules::{MAX_NAME_CHARS, Profile, clean_text};
use glam::Vec2;

use super::screens::stepped;
use crate::{
    folders::Folders,
    preferences::{Preference, Preferences, PreferencesError, PreferencesFile},
};

/// The height of the name field, and of the appearance stepper.
const EDITOR_ROW: f32 = 38.0;

pub(super) struct Player {
    chosen: Preferences,
    /// What `--region` was given, which the menu cannot change.
    forced_region: Option<Region>,
    name_field: TextField,
    /// There is none without a home folder, or once it has failed.
    file: Option<PreferencesFile>,
    untold_problem: Option<PreferencesError>,
}

impl Player {
    /// `name`, `quality` and `region` replace the saved ones for this run.
    pub(super) fn load(
        folders: Option<&Folders>,
        name: Option<&str>,
        quality: Option<Quality>,
        region: Option<Region>,
    ) -> Self {
        let file = folders.map(|folders| PreferencesFile::in_folder(&folders.settings));
        let (mut chosen, file, untold_problem) =
            match file.as_ref().map(PreferencesFile::load).transpose() {
                Ok(saved) => (saved.unwrap_or_default(), file, None),
                Err(problem) => (Preferences::default(), None, Some(problem)),
            };
        chosen.name = clean_text(name.unwrap_or(&chosen.name), MAX_NAME_CHARS);
        chosen.quality = quality.unwrap_or(chosen.quality);
        Self {
            name_field: TextField::new(&chosen.name, MAX_NAME_CHARS),
            chosen,
            forced_region: region,
            file,
            untold_problem,
        }
    }

    pub(super) fn profile(&self) -> Profile {
        Profile { name: self.chosen.name.clone(), appearance: self.chosen.appearance.clone() }
    }

    pub(super) fn quality(&self) -> Quality {
        self.chosen.quality
    }

    pub(super) fn region(&self) -> Region {
        self.forced_region.unwrap_or(self.chosen.region)
    }

    pub(super) fn visibility(&self) -> Visibility {
        self.chosen.visibility
    }

    pub(super) fn take_problem(&mut self) -> Option<PreferencesError> {
        self.untold_problem.take()
    }

    pub(super) fn choose(&mut self, change: Preference<'_>) {
        match change {
            Preference::Name(name) => name.clone_into(&mut self.chosen.name),
            Preference::Appearance(id) => id.clone_into(&mut self.chosen.appearance),
            Preference::Quality(quality) => self.chosen.quality = quality,
            Preference::Region(region) => self.chosen.region = region,
            Preference::Visibility(visibility) => self.chosen.visibility = visibility,
        }
        if let Some(Err(problem)) = self.file.as_ref().map(|file| file.save(change)) {
            (self.file, self.untold_problem) = (None, Some(problem));
        }
    }

    /// Takes the name as it stands in its field. Returns whether that is a new one.
    pub(super) fn commit_name(&mut self) -> bool {
        let name = clean_text(self.name_field.text(), MAX_NAME_CHARS);
        let is_new = name != self.chosen.name;
        if is_new {
            self.choose(Preference::Name(&name));
        }
        is_new
    }

    fn appearance(&self, content: &Content) -> Id<Appearance> {
        content.appearances.find(&self.chosen.appearance).unwrap_or_default()
    }

    /// How their orb looks where nobody else has a claim on its colors.
    pub(super) fn look(&self, content: &Content) -> OrbLook {
        let appearance = self.appearance(content);
        OrbLook { appearance, palette: content.appearances[appearance].palette, team: None }
    }

    /// Fills `area` with a preview of `look`, the appearance and the name. Returns whether the
    /// [`profile`](Self::profile) changed.
    pub(super) fn edit_profile(
        &mut self,
        ui: &mut Ui<'_>,
        mut area: Rect,
        content: &Content,
        look: OrbLook,
    ) -> bool {
        let gap = ui.theme.gap / 2.0;
        let name_row = area.cut_bottom(EDITOR_ROW);
        area.cut_bottom(gap);
        let appearance_row = area.cut_bottom(EDITOR_ROW);
        area.cut_bottom(gap);

        ui.fill(area, ui.theme.well);
        let idle = Vec2::from_angle(0.6 * ui.idle_seconds().sin() - 0.3);
        let facing = ui.pointer().map_or(idle, |pointer| pointer - area.center());
        ui.orb(content, look, area.center(), area.size().min_element() * 0.2, facing);

        let worn = self.appearance(content);
        let step = ui.stepper(appearance_row, "Look", &content.appearances[worn].name, true);
        if let Some(step) = step {
            let next = content.appearances.cycle(worn, step);
            self.choose(Preference::Appearance(content.appearances[next].id()));
        }
        let event = ui.text_field(name_row, "Your name", &mut self.name_field);
        if event == Some(FieldEvent::Submitted) {
            ui.focus("Look");
        }
        let is_done = matches!(event, Some(FieldEvent::Submitted | FieldEvent::Left));
        (is_done && self.commit_name()) || step.is_some()
    }

    pub(super) fn edit_region(&mut self, ui: &mut Ui<'_>, row: Rect) {
        let region = self.region();
        if let Some(step) = ui.stepper(row, "Region", region.name(), self.forced_region.is_none()) {
            self.choose(Preference::Region(stepped(&Region::ALL, region, step)));
        }
    }

    pub(super) fn edit_quality(&mut self, ui: &mut Ui<'_>, row: Rect) {
        let name = match self.quality() {
            Quality::Low => "Low",
            Quality::Medium => "Medium",
            Quality::High => "High",
        };
        if let Some(step) = ui.stepper(row, "Graphics", name, true) {
            self.choose(Preference::Quality(stepped(&Quality::ALL, self.quality(), step)));
        }
    }
}
