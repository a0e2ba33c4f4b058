//! Where a host listens: `host-N.sock` in a private folder. It holds the lock of `host-N.lock` beside it, so
//! hosts that share a home get a number each, and what a crash left behind is known to be stale.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::{
    collections::BTreeMap,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

pub(super) use self::system::{ClientStream, HostStream};

/// As many as a home has keys for.
const MAX_HOSTS: u32 = 256;

pub(super) struct Listener {
    socket: system::Listener,
    path: PathBuf,
    _lock: File,
}

impl Listener {
    pub(super) fn bind(folder: &Path) -> Result<Self> {
        system::make_private_folder(folder)
            .with_context(|| format!("cannot make the private folder {}", folder.display()))?;
        for number in 1..=MAX_HOSTS {
            let path = socket_path(folder, number);
            let failure = || format!("cannot listen at {}", path.display());
            let Some(lock) = lock(&path.with_extension("lock")).with_context(failure)? else {
                continue;
            };
            // If it cannot be removed, binding says so.
            fs::remove_file(&path).ok();
            let socket = system::Listener::bind(&path).with_context(failure)?;
            return Ok(Self { socket, path, _lock: lock });
        }
        bail!("{MAX_HOSTS} hosts run from this home already")
    }

    /// The next client, and whether they may control the host. It may be cancelled.
    pub(super) async fn accept(&mut self) -> io::Result<(HostStream, bool)> {
        self.socket.accept().await
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

fn socket_path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("host-{number}.sock"))
}

/// `None` if another host has it.
fn lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(cause),
    }
}

/// Every host that answers, by its number.
pub(super) async fn connect_to_all(folder: &Path) -> Result<BTreeMap<u32, ClientStream>> {
    let mut hosts = BTreeMap::new();
    for number in 1..=MAX_HOSTS {
        let path = socket_path(folder, number);
        let connecting = async {
            fs::symlink_metadata(&path)?;
            system::connect(&path).await
        };
        match connecting.await {
            Ok(stream) => drop(hosts.insert(number, stream)),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::ConnectionRefused => {}
                ErrorKind::PermissionDenied => bail!(
                    "cannot open {}: only the user who runs the host can control it",
                    path.display()
                ),
                _ => bail!("cannot connect to {}: {error}", path.display()),
            },
        }
    }
    Ok(hosts)
}
