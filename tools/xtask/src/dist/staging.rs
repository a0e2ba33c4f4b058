//! Where packages are put together: a folder for each, which then becomes an archive.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{command, toolchain::target_folder};

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What every package carries. The font is in the binary, so its license goes along.
const MANUAL: &[&str] = &[
    "README.md",
    "CHANGELOG.md",
    "docs",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "render/gfx/fonts/OFL.txt",
];

pub(super) fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub(super) fn packaging(file: &str) -> PathBuf {
    in_project("app/packaging").join(file)
}

pub(super) struct StagingFolder {
    name: String,
    pub(super) path: PathBuf,
    /// Where finished packages go.
    output: PathBuf,
}

impl StagingFolder {
    /// An empty folder for the package of this name.
    pub(super) fn new(name: &str) -> Result<Self> {
        let path = target_folder()?.join("dist-parts").join(name);
        let output = target_folder()?.join("dist");
        if path.exists() {
            fs::remove_dir_all(&path)?;
        }
        fs::create_dir_all(&path)?;
        fs::create_dir_all(&output)?;
        Ok(Self { name: name.to_owned(), path, output })
    }

    /// Copies a file, or a folder with all that is in it.
    pub(super) fn copy(&self, from: &Path, to: impl AsRef<Path>) -> Result<()> {
        if from.is_dir() {
            return fs::read_dir(from)?.try_for_each(|entry| {
                let entry = entry?;
                self.copy(&entry.path(), to.as_ref().join(entry.file_name()))
            });
        }
        let copied = fs::copy(from, self.place_for(to.as_ref())?);
        copied.map(drop).with_context(|| format!("cannot copy {}", from.display()))
    }

    pub(super) fn write(&self, to: &str, text: &str) -> Result<()> {
        fs::write(self.place_for(to.as_ref())?, text).with_context(|| format!("cannot write {to}"))
    }

    /// Copies a file of `app/packaging/`, with each `@KEY@` replaced.
    pub(super) fn fill_in(&self, template: &str, to: &str, values: &[(&str, &str)]) -> Result<()> {
        let text = fs::read_to_string(packaging(template))?;
        let fill =
            |text: String, (key, value): &(&str, &str)| text.replace(&format!("@{key}@"), value);
        self.write(to, &values.iter().fold(text, fill))
    }

    pub(super) fn add_manual(&self, under: &str) -> Result<()> {
        MANUAL.iter().try_for_each(|part| self.copy(&in_project(part), Path::new(under).join(part)))
    }

    pub(super) fn tarball(&self) -> Result<PathBuf> {
        self.archive("tar.gz", Command::new("tar").arg("-czf"))
    }

    pub(super) fn zip(&self) -> Result<PathBuf> {
        if cfg!(windows) {
            // Windows' own tar writes zips. Git's, which may come first on the path, does not.
            let windows = PathBuf::from(env::var_os("SystemRoot").unwrap_or_default());
            self.archive("zip", Command::new(windows.join("System32/tar.exe")).arg("-acf"))
        } else {
            self.archive("zip", Command::new("zip").arg("-qr"))
        }
    }

    /// Where the finished package goes.
    pub(super) fn package(&self, extension: &str) -> PathBuf {
        self.output.join(format!("{}.{extension}", self.name))
    }

    fn archive(&self, extension: &str, archiver: &mut Command) -> Result<PathBuf> {
        let package = self.package(extension);
        // zip would add to the last one.
        fs::remove_file(&package).ok();
        command::run(archiver.arg(&package).arg(&self.name).current_dir(self.path.join("..")))?;
        Ok(package)
    }

    fn place_for(&self, file: &Path) -> Result<PathBuf> {
        let path = self.path.join(file);
        fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
        Ok(path)
    }
}
