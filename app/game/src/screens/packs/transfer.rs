//! Bringing a pack in, and sending one out, by whichever way the platform has.

use std::io;

use bankshot_setup::{AppSetup, UploadKind, UploadedFile};
use bankshot_storage::{
    PackError, files,
    packs::{IncomingPack, Installed, InstalledPack, PackLibrary, SharedId, StoredPack},
};
use bankshot_ui::tr;

use crate::sharing::describe_kept;

pub(super) fn install_upload(
    library: &PackLibrary,
    kind: UploadKind,
    files: &[UploadedFile],
) -> Result<Installed, PackError> {
    let name = files.first().and_then(|file| file.path.iter().next()).unwrap_or_default();
    let name = name.to_string_lossy();
    if let (UploadKind::PackZip, [file]) = (kind, files) {
        return library.install_bytes(&name, &file.bytes);
    }
    let mut pack = IncomingPack::default();
    for file in files {
        pack.add(&file.path.to_string_lossy(), &file.bytes[..])?;
    }
    library.install(&pack, &name).map(Installed::Pack)
}

pub(super) fn describe(installed: Installed) -> String {
    let InstalledPack { pack, is_new, was_off, shared_ids, skipped } = match installed {
        Installed::Kept(all) => return Vec::from_iter(all.iter().map(describe_kept)).join("\n"),
        Installed::Pack(pack) => pack,
    };
    let name = pack.name();
    let mut lines = vec![match (is_new, was_off) {
        (true, _) => tr!("packs-installed", name = name),
        (false, true) => tr!("packs-turned-on", name = name),
        (false, false) => tr!("share-had", name = name),
    }];
    if let Some(SharedId { label, played, hidden }) = shared_ids.first() {
        let count = shared_ids.len();
        lines.push(tr!(
            "packs-shared-ids",
            count = count,
            first = label,
            played = played,
            hidden = hidden
        ));
    }
    if let Some(first) = skipped.first() {
        lines.push(tr!("packs-skipped", count = skipped.len(), first = first));
    }
    lines.join("\n")
}

/// Gives where the zip now is, unless a browser has taken it.
pub(super) fn send_out(pack: &StoredPack, setup: &AppSetup) -> io::Result<Option<String>> {
    let (zip, name) = (pack.to_zip()?, pack.name());
    if let Some(page) = setup.platform.page {
        page.download(&format!("{name}.zip"), &zip);
        return Ok(None);
    }
    let folder = &setup.folders.as_ref().ok_or(io::ErrorKind::NotFound)?.downloads;
    let path = files::save_new(folder, &name, "zip", &zip)?;
    Ok(Some(path.display().to_string()))
}
