//! A named pipe that only its owner can open. Its name is random, so that nobody can take it first, and
//! is kept in a file where Unix has the socket.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::Path,
    ptr::null_mut,
    time::Duration,
};

use tokio::net::windows::named_pipe::{
    ClientOptions, NamedPipeClient, NamedPipeServer, ServerOptions,
};
use windows_sys::{
    Win32::{
        Foundation::{ERROR_PIPE_BUSY, LocalFree},
        Security::{
            Authorization::{
                ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
            },
            SECURITY_ATTRIBUTES,
        },
    },
    w,
};

pub(crate) type HostStream = NamedPipeServer;
pub(crate) type ClientStream = NamedPipeClient;

const ID_DIGITS: u64 = 32;
/// A pipe is busy from when one client connects until the host has made the next instance.
const BUSY_ATTEMPTS: u32 = 100;
const BUSY_PAUSE: Duration = Duration::from_millis(50);

pub(super) struct Listener {
    name: String,
    next: NamedPipeServer,
}

impl Listener {
    pub(super) fn bind(path: &Path) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        let id = u128::from_le_bytes(random);
        let name = pipe_name(id);
        let next = create(&name, true)?;
        fs::write(path, format!("{id:032x}"))?;
        Ok(Self { name, next })
    }

    /// Windows has checked the client against the pipe's access list.
    pub(super) async fn accept(&mut self) -> io::Result<(HostStream, bool)> {
        let connected = self.next.connect().await;
        let stream = std::mem::replace(&mut self.next, create(&self.name, false)?);
        connected.map(|()| (stream, true))
    }
}

pub(super) async fn connect(path: &Path) -> io::Result<ClientStream> {
    let mut id = String::new();
    File::open(path)?.take(ID_DIGITS).read_to_string(&mut id)?;
    let name = pipe_name(u128::from_str_radix(&id, 16).map_err(|_| ErrorKind::NotFound)?);
    for _ in 0..BUSY_ATTEMPTS {
        match ClientOptions::new().open(&name) {
            Err(error) if error.raw_os_error() == Some(ERROR_PIPE_BUSY as i32) => {}
            outcome => return outcome,
        }
        tokio::time::sleep(BUSY_PAUSE).await;
    }
    Err(ErrorKind::TimedOut.into())
}

/// It has the access list of the home, and nothing in it is a secret.
pub(super) fn make_private_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

fn pipe_name(id: u128) -> String {
    format!(r"\\.\pipe\bankshot-admin-{id:032x}")
}

#[expect(unsafe_code, reason = "Windows' own functions")]
fn create(name: &str, is_first: bool) -> io::Result<NamedPipeServer> {
    // Full access for the owner and for administrators, and none for anyone else.
    let access = w!("D:P(A;;GA;;;OW)(A;;GA;;;BA)");
    let mut descriptor = null_mut();
    // SAFETY: the text ends in a zero, and the descriptor is freed only after its last use.
    unsafe {
        let convert = ConvertStringSecurityDescriptorToSecurityDescriptorW;
        if convert(access, SDDL_REVISION_1, &mut descriptor, null_mut()) == 0 {
            return Err(io::Error::last_os_error());
        }
        let mut attributes = SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: descriptor,
            bInheritHandle: 0,
        };
        let pipe = ServerOptions::new()
            .first_pipe_instance(is_first)
            .reject_remote_clients(true)
            .create_with_security_attributes_raw(name, (&raw mut attributes).cast());
        LocalFree(descriptor);
        pipe
    }
}
