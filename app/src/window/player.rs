//! The person at this window: what they have chosen, and the widgets that they choose it with.

use bankshot_content::{Appearance, Content, Id};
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
    name_field: TextField,
    /// There is none without a home folder, or once it has failed.
    file: Option<PreferencesFile>,
    untold_problem: Option<PreferencesError>,
}

impl Player {
    /// `name` and `quality` replace the saved ones for this run.
    pub(super) fn load(
        folders: Option<&Folders>,
        name: Option<&str>,
        quality: Option<Quality>,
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

    pub(super) fn take_problem(&mut self) -> Option<PreferencesError> {
        self.untold_problem.take()
    }

    fn choose(&mut self, change: Preference<'_>) {
        match change {
            Preference::Name(name) => name.clone_into(&mut self.chosen.name),
            Preference::Appearance(id) => id.clone_into(&mut self.chosen.appearance),
            Preference::Quality(quality) => self.chosen.quality = quality,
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
