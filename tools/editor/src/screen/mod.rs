//! The map editor's screen and files. What an edit does is [`crate::model`]'s to say.

mod aids;
mod colors;
mod drafts;
mod gallery;
mod heat_map;
mod hosted_map;
mod keys;
mod labels;
mod map_file;
mod map_widget;
mod mistake_page;
mod overlay;
mod page;
mod panel;
mod piece_rows;
mod session;
mod share_panel;
mod shot_preview;
mod steppers;
mod trial;
mod viewport;

use std::path::Path;

use anyhow::Result;
use bankshot_content::{SourceFile, pack_around};
use bankshot_input::Controls;
use bankshot_setup::{AppSetup, find_map, is_path, open_map};
use bankshot_ui::{Ui, UiSound};

use self::{
    gallery::{MapGallery, MapSource},
    session::EditSession,
};

pub use self::session::EditorExit;

pub enum EditorScreen {
    Gallery(MapGallery),
    Editing(Box<EditSession>),
}

impl EditorScreen {
    /// On the list of maps.
    pub fn new(setup: &AppSetup) -> Self {
        Self::Gallery(MapGallery::new(setup))
    }

    /// On the map that the command line names, as a file or by its id.
    pub fn on(map: Option<&Path>, setup: &AppSetup) -> Result<Self> {
        let Some(map) = map else { return Ok(Self::new(setup)) };
        let word = map.to_string_lossy();
        let mut loader = setup.loader.clone();
        // The map may name its own pack's weapons.
        loader.folders.extend(pack_around(map));
        let content = loader.load_what_works().content;
        let source = if is_path(&word) || map.is_file() {
            MapSource::File(map.into())
        } else {
            MapSource::of(&open_map(&content, find_map(&content, &word)?).file)
        };
        Ok(Self::Editing(Box::new(EditSession::open(&source, content, setup)?)))
    }

    /// Comes back from a trial, with the reason why that ended unless the player ended it.
    pub fn resume(&mut self, why: Option<String>) {
        if let Self::Editing(session) = self {
            session.forget_room();
            if let Some(why) = why {
                session.show_error(why);
            }
        }
    }

    /// Whether the open map has a room of friends.
    pub fn is_hosting(&self) -> bool {
        matches!(self, Self::Editing(session) if session.is_hosting())
    }

    /// The map, if that room should now be given it. `seconds` have passed since the last call.
    pub fn take_edit(&mut self, seconds: f32) -> Option<SourceFile> {
        let Self::Editing(session) = self else { return None };
        session.take_edit(seconds)
    }

    pub fn show_friends(&mut self, count: usize) {
        if let Self::Editing(session) = self {
            session.show_friends(count);
        }
    }

    /// Stores any unsaved work now, as it otherwise does twice a second.
    pub fn keep_draft(&mut self) {
        if let Self::Editing(session) = self {
            session.keep_draft();
        }
    }

    pub fn run_frame(
        &mut self,
        ui: &mut Ui<'_>,
        controls: &Controls,
        setup: &AppSetup,
    ) -> Option<EditorExit> {
        match self {
            Self::Gallery(gallery) => {
                let (source, is_back) = gallery.frame(ui, setup.platform);
                if is_back {
                    return Some(EditorExit::Leave);
                }
                let source = source.map(Ok).or_else(|| gallery.take_upload(setup));
                let source = source.or_else(|| gallery.take_pasted(setup))?;
                match source.and_then(|it| EditSession::open(&it, gallery.content.clone(), setup)) {
                    Ok(session) => *self = Self::Editing(Box::new(session)),
                    Err(error) => {
                        ui.play(UiSound::Error);
                        gallery.problem = Some(labels::error(&error));
                    }
                }
            }
            Self::Editing(session) => match page::frame(ui, session, controls)? {
                EditorExit::Leave => *self = Self::new(setup),
                trial => return Some(trial),
            },
        }
        None
    }
}
