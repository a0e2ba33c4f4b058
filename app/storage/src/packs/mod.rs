//! The packs folder: listing it, and bringing packs and single definitions in and out.

mod archive;
mod incoming;
mod library;
mod stored;

pub use bankshot_content::KEPT_PACK;

pub use self::{
    archive::{MAX_ZIP_BYTES, read_zip, write_zip},
    incoming::IncomingPack,
    library::{
        HOUSE_RULES_PACK, Installed, InstalledPack, Kept, PackLibrary, SharedId, gather_file,
    },
    stored::{STORED_CONTENT, StoredPack, turn_on_pack_around},
};
