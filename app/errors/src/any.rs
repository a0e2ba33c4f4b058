//! Errors whose type is known only at run time.

use std::{error::Error, io};

use bankshot_client::Disconnect;
use bankshot_discovery::{BrowseError, InviteError};
use bankshot_language::tr;
use bankshot_sharing::CodeError;
use bankshot_storage::{PackError, StoreError};

use crate::{Translate, translate::translate_as};

/// The address of the web build has a flag that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("the link cannot be read: {0}")]
pub struct BadWebLink(pub String);

impl Translate for BadWebLink {
    fn translate(&self) -> String {
        tr!("error-bad-link", cause = &self.0)
    }
}

impl Translate for anyhow::Error {
    fn translate(&self) -> String {
        let known = [
            translate_as::<BadWebLink>,
            translate_as::<BrowseError>,
            translate_as::<CodeError>,
            translate_as::<Disconnect>,
            translate_as::<InviteError>,
            translate_as::<PackError>,
            translate_as::<StoreError>,
            translate_as::<io::Error>,
        ];
        let translate = |error: &(dyn Error + 'static)| {
            known.iter().find_map(|translate| translate(error)).unwrap_or_else(|| error.to_string())
        };
        self.chain().map(translate).collect::<Vec<_>>().join(": ")
    }
}
