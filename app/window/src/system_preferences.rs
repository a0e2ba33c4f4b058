//! What the player has told their system about language and motion.

use std::sync::{Arc, OnceLock};

use bankshot_ui::Language;

use crate::system::{System, WindowSystem};

pub struct SystemPreferences {
    pub language: Language,
    prefers_reduced_motion: Arc<OnceLock<bool>>,
}

impl Default for SystemPreferences {
    /// Those of a system that says nothing.
    fn default() -> Self {
        Self { language: Language::ENGLISH, prefers_reduced_motion: Arc::default() }
    }
}

impl SystemPreferences {
    pub fn ask() -> Self {
        let system_preferences = Self { language: language(), ..Self::default() };
        System::query_reduced_motion(system_preferences.prefers_reduced_motion.clone());
        system_preferences
    }

    pub fn prefers_reduced_motion(&self) -> bool {
        self.prefers_reduced_motion.get() == Some(&true)
    }
}

pub(super) fn language() -> Language {
    let language = sys_locale::get_locales().find_map(|locale| Language::matching(&locale));
    language.unwrap_or(Language::ENGLISH)
}
