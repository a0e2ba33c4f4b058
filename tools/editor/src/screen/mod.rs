//! The map editor's screen and files. What an edit does is [`crate::model`]'s to say.

mod board;
mod colors;
mod desk;
mod drafts;
mod gallery;
mod keys;
mod map_file;
mod marks;
mod page;
mod panel;
mod tracer;
mod trial;
mod viewport;
mod words;

use std::{path::Path, sync::Arc};

use anyhow::Result;
use bankshot_content::pack_around;
use bankshot_input::Controls;
use bankshot_session::Plan;
use bankshot_setup::{Setup, find_map, is_path};
use bankshot_ui::{Feedback, Ui};

use self::{
    desk::Desk,
    gallery::{Gallery, Pick, Start},
};

/// What leads away from the editor's pages.
pub enum Exit {
    Try(Box<Plan>),
    Leave,
}

pub enum Editor {
    Choosing(Gallery),
    Working(Box<Desk>),
}

impl Editor {
    /// On the list of maps.
    pub fn new(setup: &Setup) -> Self {
        Self::Choosing(Gallery::new(setup))
    }

    /// On the map that the command line names, as a file or by its id.
    pub fn on(map: Option<&Path>, setup: &Setup) -> Result<Self> {
        let Some(map) = map else { return Ok(Self::new(setup)) };
        let (mut library, word) = (setup.library.clone(), map.to_string_lossy());
        // The map may name its own pack's weapons.
        library.folders.extend(pack_around(map));
        let content = library.load_what_works().content;
        let start = if is_path(&word) || map.is_file() {
            Start::File(map.into())
        } else {
            Start::of(&content.maps[find_map(&content, &word)?].file)
        };
        Ok(Self::Working(Box::new(Desk::open(&start, content, setup)?)))
    }

    /// Comes back from a trial, with the reason why that ended unless the player ended it.
    pub fn resume(&mut self, why: Option<String>) {
        if let (Self::Working(desk), Some(why)) = (self, why) {
            desk.complain(why);
        }
    }

    pub fn frame(&mut self, ui: &mut Ui<'_>, controls: &Controls, setup: &Setup) -> Option<Exit> {
        match self {
            Self::Choosing(gallery) => match gallery.frame(ui)? {
                Pick::Back => return Some(Exit::Leave),
                Pick::Open(start) => {
                    match Desk::open(&start, Arc::clone(&gallery.content), setup) {
                        Ok(desk) => *self = Self::Working(Box::new(desk)),
                        Err(error) => {
                            ui.play(Feedback::Error);
                            gallery.problem = Some(words::error(&error));
                        }
                    }
                }
            },
            Self::Working(desk) => match page::frame(ui, desk, controls)? {
                Exit::Leave => *self = Self::new(setup),
                trial => return Some(trial),
            },
        }
        None
    }
}
