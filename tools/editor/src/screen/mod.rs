//! The map editor's screen and files. What an edit does is [`crate::model`]'s to say.

mod colors;
mod drafts;
mod gallery;
mod keys;
mod labels;
mod map_file;
mod map_widget;
mod overlay;
mod page;
mod panel;
mod session;
mod shot_preview;
mod trial;
mod viewport;

use std::{path::Path, sync::Arc};

use anyhow::Result;
use bankshot_content::pack_around;
use bankshot_input::Controls;
use bankshot_session::Plan;
use bankshot_setup::{AppSetup, find_map, is_path};
use bankshot_ui::{Feedback, Ui};

use self::{
    gallery::{MapGallery, MapSource, Pick},
    session::EditSession,
};

/// What leads away from the editor's pages.
pub enum EditorExit {
    Try(Box<Plan>),
    Leave,
}

pub enum EditorScreen {
    Choosing(MapGallery),
    Working(Box<EditSession>),
}

impl EditorScreen {
    /// On the list of maps.
    pub fn new(setup: &AppSetup) -> Self {
        Self::Choosing(MapGallery::new(setup))
    }

    /// On the map that the command line names, as a file or by its id.
    pub fn on(map: Option<&Path>, setup: &AppSetup) -> Result<Self> {
        let Some(map) = map else { return Ok(Self::new(setup)) };
        let (mut loader, word) = (setup.loader.clone(), map.to_string_lossy());
        // The map may name its own pack's weapons.
        loader.folders.extend(pack_around(map));
        let content = loader.load_what_works().content;
        let start = if is_path(&word) || map.is_file() {
            MapSource::File(map.into())
        } else {
            MapSource::of(&content.maps[find_map(&content, &word)?].file)
        };
        Ok(Self::Working(Box::new(EditSession::open(&start, content, setup)?)))
    }

    /// Comes back from a trial, with the reason why that ended unless the player ended it.
    pub fn resume(&mut self, why: Option<String>) {
        if let (Self::Working(session), Some(why)) = (self, why) {
            session.show_error(why);
        }
    }

    pub fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        controls: &Controls,
        setup: &AppSetup,
    ) -> Option<EditorExit> {
        match self {
            Self::Choosing(gallery) => match gallery.frame(ui)? {
                Pick::Back => return Some(EditorExit::Leave),
                Pick::Open(start) => {
                    match EditSession::open(&start, Arc::clone(&gallery.content), setup) {
                        Ok(session) => *self = Self::Working(Box::new(session)),
                        Err(error) => {
                            ui.play(Feedback::Error);
                            gallery.problem = Some(labels::error(&error));
                        }
                    }
                }
            },
            Self::Working(session) => match page::frame(ui, session, controls)? {
                EditorExit::Leave => *self = Self::new(setup),
                trial => return Some(trial),
            },
        }
        None
    }
}
