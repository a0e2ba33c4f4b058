//! Bringing a pack in, and sending one out, by whichever way the platform has.

use std::io::{self, Write};

use bankshot_setup::{AppSetup, UploadKind, UploadedFile};
use bankshot_storage::{
    PackError, files,
    packs::{IncomingPack, Installed, InstalledPack, PackLibrary, StoredPack},
};
use bankshot_ui::tr;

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
    let InstalledPack { pack, is_new, contested, skipped } = match installed {
        Installed::Kept(kept) if kept.new_files == 0 => return tr!("share-had", name = kept.name),
        Installed::Kept(kept) => return tr!("share-kept", name = kept.name),
        Installed::Pack(pack) => pack,
    };
    let name = pack.name();
    let mut lines = vec![if is_new {
        tr!("packs-installed", name = name)
    } else {
        tr!("share-had", name = name)
    }];
    if let Some(first) = contested.first() {
        lines.push(tr!("packs-contested", count = contested.len(), first = first));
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
    let (mut path, mut number) = (folder.join(format!("{name}.zip")), 1);
    while files::exists(&path) {
        number += 1;
        path = folder.join(format!("{name}-{number}.zip"));
    }
    files::create_folder(folder)?;
    files::create_new(&path)?.write_all(&zip).inspect_err(|_| _ = files::remove(&path))?;
    Ok(Some(path.display().to_string()))
}
