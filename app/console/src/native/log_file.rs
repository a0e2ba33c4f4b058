//! The log file, which stays small and can be shown to anyone.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use crate::redact::redact;

/// A file that has reached this becomes the old one, in place of the last.
const MAX_FILE_BYTES: u64 = 256 * 1024;
const MAX_ENTRY_BYTES: usize = 4096;

/// Each write is one whole entry. The file is opened for each, so copies of the game can share it.
pub(super) struct LogFile<'a>(pub(super) Option<&'a Path>);

impl Write for LogFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(path) = self.0 {
            let entry = redact(&String::from_utf8_lossy(bytes));
            append(path, entry[..entry.floor_char_boundary(MAX_ENTRY_BYTES)].trim_end())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    match fs::metadata(path) {
        // Opening a pipe would wait for a reader.
        Ok(file) if !file.is_file() => return Err(io::ErrorKind::InvalidInput.into()),
        Ok(file) if file.len() >= MAX_FILE_BYTES => {
            fs::rename(path, path.with_extension("old.log"))?;
        }
        Ok(_) => {}
        Err(_) => path.parent().map_or(Ok(()), fs::create_dir_all)?,
    }
    File::options().create(true).append(true).open(path)?.write_all(format!("{entry}\n").as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_leaves_two_small_files_that_end_with_the_newest_entry() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("logs/bankshot.log");
        let (mut log, long) = (LogFile(Some(&path)), "é ".repeat(2000));
        (0..200).for_each(|_| log.write_all(long.as_bytes()).unwrap());
        log.write_all(b"cannot reach 192.0.2.7\n").unwrap();

        let files = fs::read_dir(home.path().join("logs")).unwrap();
        let sizes: Vec<_> = files.map(|file| file.unwrap().metadata().unwrap().len()).collect();
        assert!(sizes.len() == 2 && sizes.iter().all(|&size| size <= 261 * 1024), "{sizes:?}");
        assert!(fs::read_to_string(path).unwrap().ends_with("é\ncannot reach [hidden]\n"));
    }
}
