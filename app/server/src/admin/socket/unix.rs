//! A Unix socket, which its folder's mode, its own mode and a check of each peer keep private.

use std::{
    fs::{self, Permissions},
    io,
    os::unix::{
        fs::{DirBuilderExt, MetadataExt, PermissionsExt, symlink},
        net::SocketAddr,
    },
    path::{Path, PathBuf},
};

use tempfile::TempDir;
use tokio::net::{UnixListener, UnixStream};

pub(crate) type HostStream = UnixStream;
pub(crate) type ClientStream = UnixStream;

const ROOT: u32 = 0;

pub(super) struct Listener(UnixListener);

impl Listener {
    pub(super) fn bind(path: &Path) -> io::Result<Self> {
        let (short, _link) = short_path(path)?;
        let listener = UnixListener::bind(short)?;
        fs::set_permissions(path, Permissions::from_mode(0o600))?;
        Ok(Self(listener))
    }

    pub(super) async fn accept(&mut self) -> io::Result<(HostStream, bool)> {
        let (stream, _) = self.0.accept().await?;
        // Root could become the owner anyway, and a service's user may have no login.
        let is_allowed = stream.peer_cred().is_ok_and(|it| [own_user(), ROOT].contains(&it.uid()));
        Ok((stream, is_allowed))
    }
}

pub(super) async fn connect(path: &Path) -> io::Result<ClientStream> {
    let (short, _link) = short_path(path)?;
    UnixStream::connect(short).await
}

pub(super) fn make_private_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.parent().unwrap_or(folder))?;
    fs::DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    if fs::metadata(folder)?.uid() != own_user() {
        return Err(io::Error::other("it belongs to another user"));
    }
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

/// A socket's address holds about 100 bytes. A longer path is reached through a link to its folder, which
/// is needed only until the socket is bound or connected.
fn short_path(path: &Path) -> io::Result<(PathBuf, Option<TempDir>)> {
    let (Err(_), Some(folder), Some(name)) =
        (SocketAddr::from_pathname(path), path.parent(), path.file_name())
    else {
        return Ok((path.to_owned(), None));
    };
    let shorten = |temporary: PathBuf| {
        let holder = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(temporary)?;
        let link = holder.path().join("admin");
        symlink(std::path::absolute(folder)?, &link)?;
        SocketAddr::from_pathname(link.join(name))?;
        io::Result::Ok((link.join(name), Some(holder)))
    };
    shorten(std::env::temp_dir()).or_else(|_| shorten("/tmp".into())).map_err(|cause| {
        io::Error::other(format!("it is too long for a socket, and no link can be made: {cause}"))
    })
}

#[expect(unsafe_code, reason = "the standard library does not tell a process its user")]
fn own_user() -> u32 {
    // SAFETY: it takes nothing, and cannot fail.
    unsafe { libc::geteuid() }
}
