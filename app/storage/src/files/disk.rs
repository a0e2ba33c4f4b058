//! Files on disk. They are saved so that neither a reader nor a crash finds one half written.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufReader, ErrorKind, Read, Seek, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::UNIX_EPOCH,
};

use bankshot_content::{
    ContentKind, MAX_FILE_BYTES, Problem, SourceFile, TextError, resolve_links, text_to_save,
};
use bankshot_link::{Identity, IdentityError};

use super::listing::{ListedFile, MAX_LISTED};
use crate::WriteError;

/// More than a file system keeps beside a file's name, so that a full disk shows.
const TRIAL_BYTES: usize = 64 * 1024;
const MAX_PADDING_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileAccess {
    Usual,
    OwnerOnly,
}

/// Whether the loader of content can read these files by itself.
pub(crate) const IS_FILE_SYSTEM: bool = true;

/// `None` if there is no such file. The error says why one that is there cannot be used.
pub fn read_text(path: &Path, max_kib: usize) -> Result<Option<String>, TextError> {
    match bankshot_content::read_text(path, max_kib * 1024) {
        Err(error) if error.is_missing() => Ok(None),
        text => text.map(Some),
    }
}

pub fn read_content(path: &Path, kind: ContentKind) -> Result<SourceFile, Problem> {
    bankshot_content::read_file(path, Some(kind))
}

pub fn open(path: &Path) -> io::Result<impl Read + Seek + use<>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other(TextError::NotAFile));
    }
    File::open(path).map(BufReader::new)
}

/// The files that are directly in `folder`.
pub fn list(folder: &Path) -> Vec<ListedFile> {
    let describe = |path: PathBuf| {
        let file = fs::metadata(&path).ok().filter(Metadata::is_file)?;
        let modified = file.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
        Some(ListedFile { path, bytes: file.len(), modified: modified.unwrap_or_default() })
    };
    entries(folder).filter_map(describe).collect()
}

pub fn list_folders(folder: &Path) -> Vec<PathBuf> {
    entries(folder).filter(|path| path.is_dir()).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().take(MAX_LISTED);
    entries.flatten().map(|entry| entry.path())
}

pub fn create_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// A file that is written a piece at a time.
pub type GrowingFile = File;

/// It fails if the name is taken.
pub fn create_new(path: &Path) -> io::Result<GrowingFile> {
    File::create_new(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Saves a new folder of texts, by their paths within it. It appears whole, or not at all.
pub fn save_folder<'a>(
    folder: &Path,
    texts: impl IntoIterator<Item = (String, &'a str)>,
) -> io::Result<()> {
    let parent = folder.parent().unwrap_or(folder);
    fs::create_dir_all(parent)?;
    // Its name starts with a dot, so it is not taken for a pack meanwhile.
    let draft = tempfile::tempdir_in(parent)?;
    let inner = draft.path().join("new");
    for (path, text) in texts {
        let path = inner.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&inner))?;
        fs::write(path, text)?;
    }
    fs::rename(inner, folder)
}

/// Opens it in the system's file manager.
pub fn show_folder(folder: &Path) -> io::Result<()> {
    let program = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    fs::create_dir_all(folder)?;
    let mut command = Command::new(program);
    command.arg(std::path::absolute(folder)?);
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    thread::Builder::new().name("file manager".to_owned()).spawn(move || child.wait()).map(drop)
}

pub fn remove_folder(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder)
}

/// Replaces the first `max_bytes` of a file with what `edit` makes of them. Other copies of the game
/// wait meanwhile.
pub fn rewrite(path: &Path, max_bytes: u64, edit: impl FnOnce(&[u8]) -> String) -> io::Result<()> {
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    if !file.metadata()?.is_file() {
        return Err(io::Error::other(TextError::NotAFile));
    }
    // Where there are no locks, as on Android, there is only one copy.
    file.lock().ok();
    let mut old = Vec::new();
    (&file).take(max_bytes).read_to_end(&mut old)?;
    let text = edit(&old);
    // In place, since the lock belongs to this very file.
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)
}

pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether there is surely nothing to read there. A link to nothing [`exists`], and is missing too.
pub fn is_missing(path: &Path) -> bool {
    path.try_exists().is_ok_and(|exists| !exists)
}

pub fn claim_identity(folder: &Path) -> Result<Identity, IdentityError> {
    Identity::claim(folder)
}

/// Saves through any link. A new file gets the umask's mode, and an old one keeps its own.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save_for(FileAccess::Usual, path, bytes)
}

/// As [`save`], for a ticket or a key: the file gets mode 600.
pub fn save_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save_for(FileAccess::OwnerOnly, path, bytes)
}

/// Saves a file that people edit, in UTF-8 and with the line ends that it has. One that is read-only,
/// or cannot be read as text, is left as it is.
pub fn save_text(path: &Path, text: &str) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other(WriteError::ReadOnly));
    }
    save(path, text_to_save(path, MAX_FILE_BYTES, text).map_err(io::Error::other)?.as_bytes())
}

/// Fails if nothing can be saved in `folder`. It leaves nothing behind.
pub fn try_writing(folder: &Path) -> io::Result<()> {
    let mut trial = tempfile::NamedTempFile::new_in(folder)?;
    trial.write_all(&vec![0; TRIAL_BYTES])?;
    trial.as_file().sync_all()
}

fn save_for(access: FileAccess, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        old => Some(old?),
    };
    if old.as_ref().is_some_and(|old| !old.is_file() || is_own_stream(path)) {
        return File::options().append(true).open(path)?.write_all(bytes);
    }
    let path = &resolve_links(path);
    // A file that is mounted by itself, as in a container, cannot be replaced, and nor can one in a
    // folder that is not ours to write in.
    use ErrorKind::{CrossesDevices, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    let fixed = [ResourceBusy, CrossesDevices, PermissionDenied, ReadOnlyFilesystem];
    match replace(access, path, old.as_ref(), bytes) {
        Err(error) if old.is_some() && fixed.contains(&error.kind()) => {
            overwrite(access, path, bytes)
        }
        outcome => outcome,
    }
}

/// Such a name may lead to an ordinary file, which a shell has opened and would go on writing to.
fn is_own_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it))
}

/// Writes a draft beside the file, and gives it the file's name.
fn replace(
    access: FileAccess,
    path: &Path,
    old: Option<&Metadata>,
    bytes: &[u8],
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if access == FileAccess::OwnerOnly || old.is_some() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| options.open(draft))?;
    if access == FileAccess::Usual
        && let Some(old) = old
    {
        // Some file systems, such as a memory stick's, have no modes to set.
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// The next best thing: one write covers the old text. Before it and after it the file is whole, but
/// for blank lines at its end.
fn overwrite(access: FileAccess, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    if access == FileAccess::OwnerOnly {
        // Only its owner can change that, who has then chosen its readers.
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)).ok();
    }
    // Growing it first lets a full disk show while nothing is lost yet.
    let (old_length, length) = (file.seek(io::SeekFrom::End(0))?, bytes.len() as u64);
    let growth = vec![b'\n'; length.saturating_sub(old_length) as usize];
    file.write_all(&growth).inspect_err(|_| _ = file.set_len(old_length))?;

    let padding = vec![b'\n'; old_length.saturating_sub(length).min(MAX_PADDING_BYTES) as usize];
    file.rewind()?;
    file.write_all(&[bytes, &padding].concat())?;
    file.set_len(length)?;
    file.sync_all()
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn a_chain_of_links_is_written_through_though_it_leads_to_nothing_yet() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second, end] = ["first", "second", "far/end"].map(|it| folder.path().join(it));
        symlink("second", &first).unwrap();
        symlink("far/end", &second).unwrap();
        for text in ["a long ticket\n", "short\n"] {
            save_private(&first, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&end).unwrap(), text);
            assert!(first.is_symlink() && second.is_symlink() && mode(&end) == 0o600);
        }

        let circle = folder.path().join("circle");
        symlink("circle", &circle).unwrap();
        assert!(save(&circle, b"").is_err() && circle.is_symlink());
    }

    #[test]
    fn an_old_file_keeps_its_mode_unless_it_is_given_a_secret() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o664)).unwrap();
        save(&path, b"map").unwrap();
        assert_eq!(mode(&path), 0o664);
        save_private(&path, b"ticket").unwrap();
        assert_eq!(mode(&path), 0o600);
    }

    #[test]
    fn a_file_that_is_overwritten_in_place_grows_and_shrinks() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for text in ["middling\n", "the longest of them\n", "short\n"] {
            overwrite(FileAccess::Usual, file.path(), text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(file.path()).unwrap(), text);
        }
    }
}
