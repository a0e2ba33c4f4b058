//! What the player has told their system about language and motion.

use std::sync::{Arc, OnceLock};

use bankshot_ui::Language;

use crate::system::{System, WindowSystem};

pub struct Customs {
    pub language: Language,
    wants_stillness: Arc<OnceLock<bool>>,
}

impl Default for Customs {
    /// Those of a system that says nothing.
    fn default() -> Self {
        Self { language: Language::ENGLISH, wants_stillness: Arc::default() }
    }
}

impl Customs {
    pub fn ask() -> Self {
        let customs = Self { language: language(), ..Self::default() };
        System::ask_about_stillness(customs.wants_stillness.clone());
        customs
    }

    pub fn wants_stillness(&self) -> bool {
        self.wants_stillness.get() == Some(&true)
    }
}

pub(super) fn language() -> Language {
    let language = sys_locale::get_locales().find_map(|locale| Language::matching(&locale));
    language.unwrap_or(Language::ENGLISH)
}
