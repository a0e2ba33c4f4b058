//! `install`, `pack` and `share`: passing content on, and taking it in.

use std::{
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result};
use bankshot_console::{UsageError, output};
use bankshot_content::{
    Content, ContentKind, ContentLoader, Problems, SourceFile, assemble, decode_text, read_folder,
    resolve_links,
};
use bankshot_rules::MapChoice;
use bankshot_setup::{AppSetup, CHECKS, find_map, is_path, open_map};
use bankshot_sharing::{Bundle, CodeError, MAX_CODE_BYTES, slug};
use bankshot_storage::{
    PackError, files,
    packs::{Installed, InstalledPack, Kept, PackLibrary, SharedId, gather_file, write_zip},
};
use serde_json::json;

/// The longest message that Discord takes.
const CHAT_MESSAGE_CHARS: usize = 2000;

pub(super) fn install(setup: &AppSetup, file: &Path) -> Result<()> {
    let library = PackLibrary::of(&setup.loader)?;
    let installed = match Bundle::find_all(&file.to_string_lossy()) {
        _ if file == Path::new("-") => library.keep_all(&Bundle::find_all(&read_input()?)?),
        Err(CodeError::NotFound) => library.install_path(file),
        _ if files::exists(file) => library.install_path(file),
        codes => library.keep_all(&codes?),
    };
    // Problems are shown with their lines, and need no heading.
    if let Err(PackError::Problems(problems)) = installed {
        return Err(problems.into());
    }
    match installed.context("nothing was installed")? {
        Installed::Kept(all) => all.iter().for_each(|kept| report_kept(setup, kept)),
        Installed::Pack(pack) => report_pack(setup, &pack),
    }
    Ok(())
}

fn read_input() -> Result<String> {
    let mut bytes = Vec::new();
    let read = io::stdin().take(MAX_CODE_BYTES as u64).read_to_end(&mut bytes);
    read.context("cannot read standard input")?;
    // The words around a code may be in any encoding.
    Ok(decode_text(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned()))
}

fn report_kept(setup: &AppSetup, kept: &Kept) {
    let Kept { file: SourceFile { kind, id, path, .. }, name, author, new_files } = kept;
    if setup.output.is_json {
        return output::print_json(&json!({
            "event": "installed", "kind": kind.noun(), "id": id, "name": name, "author": author,
            "path": path, "files": new_files,
        }));
    }
    let by = author.as_ref().map(|author| format!(" by {author}")).unwrap_or_default();
    let done = if *new_files == 0 { "You already have" } else { "Installed" };
    let place = path.as_deref().unwrap_or("the game itself");
    output::print(format_args!("{done} {name}{by}, as the {} `{id}` in {place}", kind.noun()));
    if matches!(kind, ContentKind::Map | ContentKind::Mode | ContentKind::Weapon) {
        output::note(format_args!("Play it with: bankshot practice --{} \"{id}\"", kind.noun()));
    }
}

fn report_pack(setup: &AppSetup, installed: &InstalledPack) {
    let InstalledPack { pack, is_new, was_off, shared_ids, skipped } = installed;
    for path in skipped {
        output::warn(format_args!("{path} is left out, since it is in no kind's folder"));
    }
    for SharedId { label, played, hidden } in shared_ids {
        output::warn(format_args!(
            "the game plays {label} of `{played}`, and not that of `{hidden}`"
        ));
    }
    let (folder, count) = (pack.folder.display().to_string(), pack.files.len());
    if setup.output.is_json {
        return output::print_json(&json!({
            "event": "installed", "kind": "pack", "id": pack.name(), "path": folder,
            "files": if *is_new { count } else { 0 },
        }));
    }
    let done = match (is_new, was_off) {
        (true, _) => "Installed",
        (false, true) => "Turned on",
        (false, false) => "You already have",
    };
    output::print(format_args!(
        "{done} the pack `{}`, of {}, in {folder}",
        pack.name(),
        file_count(count)
    ));
}

pub(super) fn pack(setup: &AppSetup, folder: &Path, zip: &Path) -> Result<()> {
    if !folder.is_dir() {
        return Err(UsageError::from(format!("{} is not a folder", folder.display())));
    }
    // Whoever gets it may have no other pack.
    let alone = AppSetup { loader: ContentLoader::new(CHECKS), ..setup.clone() };
    super::content::check(&alone, &[folder.to_owned()]).context("no zip was written")?;

    let found = read_folder(folder).0;
    let entries = found
        .iter()
        .map(|file| Ok((format!("{}/{}.toml", file.kind.folder(), file.id), file.text.as_bytes())));
    let name = slug(&resolve_links(folder).file_name().unwrap_or_default().to_string_lossy());
    write_zip(if name.is_empty() { "pack" } else { &name }, entries)
        .and_then(|bytes| files::save(zip, &bytes))
        .with_context(|| format!("cannot write {}", zip.display()))?;
    output::note(format_args!("Wrote {} to {}", file_count(found.len()), zip.display()));
    Ok(())
}

pub(super) fn share(setup: &AppSetup, what: &str, wants_link: bool) -> Result<()> {
    let content = setup.load()?.content;
    let bundle = match by_id(&content, what) {
        Ok(file) if !is_path(what) || !Path::new(what).is_file() => {
            Bundle::gather(&file, &content.sources)
        }
        Err(unknown) if !is_path(what) && !Path::new(what).is_file() => return Err(unknown),
        _ => gather_file(what.as_ref(), &content.sources)?,
    };
    let kind = bundle.main().kind;
    if !Bundle::can_hold(kind) {
        let noun = kind.noun();
        return Err(UsageError::from(format!("a {noun} has no share code; send it with `pack`")));
    }
    // Whoever gets it may have no pack at all.
    let problems = assemble(bundle.files(), CHECKS).1;
    if !problems.is_empty() {
        return Err(Problems::sorted(problems).into());
    }

    let code = bundle.to_code()?;
    let link = setup.share_link(&code);
    if setup.output.is_json {
        output::print_json(&json!({
            "event": "share", "kind": kind.noun(), "name": bundle.name(), "code": code, "link": link,
        }));
    } else {
        output::print(if wants_link { &link } else { &code });
    }
    if code.len() >= CHAT_MESSAGE_CHARS {
        output::note(format_args!(
            "It has {} characters, which some chats cut short. `install` also takes it in a text file",
            code.len()
        ));
    }
    Ok(())
}

/// A map, or else the first other definition that has this id. `modes/ID` and the like name the kind.
fn by_id(content: &Content, what: &str) -> Result<SourceFile> {
    let sources = &content.sources;
    if let Some((folder, id)) = what.split_once('/') {
        let file = ContentKind::from_folder(folder).and_then(|kind| sources.get(kind, id));
        return file.cloned().context("there is no such definition");
    }
    match find_map(content, what) {
        Ok(MapChoice::Random) => {
            Err(UsageError::from("name one generated arena to share, such as `random-7`"))
        }
        Ok(map) => Ok(open_map(content, map).file),
        Err(unknown) => {
            let kinds = [ContentKind::Mode, ContentKind::Weapon, ContentKind::Card];
            kinds.into_iter().find_map(|kind| sources.get(kind, what)).cloned().ok_or(unknown)
        }
    }
}

fn file_count(count: usize) -> String {
    format!("{count} file{}", if count == 1 { "" } else { "s" })
}
