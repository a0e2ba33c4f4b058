//! What the player has told their system about language and motion.

use std::sync::{Arc, OnceLock};

use bankshot_render::Language;

pub(super) struct Customs {
    pub(super) language: Language,
    wants_stillness: Arc<OnceLock<bool>>,
}

impl Default for Customs {
    /// Those of a system that says nothing.
    fn default() -> Self {
        Self { language: Language::ENGLISH, wants_stillness: Arc::default() }
    }
}

impl Customs {
    pub(super) fn ask() -> Self {
        let language = sys_locale::get_locales().find_map(|locale| Language::matching(&locale));
        let customs = Self { language: language.unwrap_or(Language::ENGLISH), ..Self::default() };
        super::system::ask_about_stillness(customs.wants_stillness.clone());
        customs
    }

    pub(super) fn wants_stillness(&self) -> bool {
        self.wants_stillness.get() == Some(&true)
    }
}
