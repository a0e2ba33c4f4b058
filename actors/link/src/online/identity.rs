//! The secret key by which a player is known.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use data_encoding::HEXLOWER_PERMISSIVE;
use iroh::SecretKey;
use tempfile::NamedTempFile;

use crate::{PeerKey, RoomId, Visibility};

const MAX_KEY_FILES: usize = 256;
const MAX_KEY_FILE_BYTES: u64 = 256;
/// Below the ports that systems hand out.
const USUAL_PORTS: Range<u16> = 20_000..32_000;

#[derive(Debug, thiserror::Error)]
pub enum IdentityError {
    #[error("cannot keep a player key at {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("all {MAX_KEY_FILES} player keys in {} are in use or unreadable", .0.display())]
    AllTaken(PathBuf),
}

/// The secret from which a player's key in each room comes, and which is a dedicated host's key.
/// A claimed one stays locked while any clone, or an endpoint bound with it,
/// is alive.
#[derive(Clone, Debug)]
pub struct Identity {
    secret: SecretKey,
    _lock: Option<Arc<File>>,
}

impl Identity {
    /// Locks the first free key in `folder`, and makes one if need be. So two copies of the game
    /// are two players, and a copy that is restarted is itself again.
    pub fn claim(folder: impl AsRef<Path>) -> Result<Self, IdentityError> {
        let folder = folder.as_ref();
        fs::create_dir_all(folder)
            .map_err(|cause| IdentityError::Io { path: folder.into(), cause })?;
        for number in 1..=MAX_KEY_FILES {
            let path = folder.join(format!("player-{number}.key"));
            match Self::claim_file(folder, &path) {
                Ok(Some(identity)) => return Ok(identity),
                Ok(None) => {}
                Err(cause) => return Err(IdentityError::Io { path, cause }),
            }
        }
        Err(IdentityError::AllTaken(folder.into()))
    }

    /// A new player, forgotten when the process ends.
    pub fn ephemeral() -> Self {
        Self { secret: SecretKey::generate(), _lock: None }
    }

    /// For where there are no files: whoever keeps these 32 random bytes is this player.
    pub fn from_secret(secret: &[u8; 32]) -> Self {
        Self { secret: SecretKey::from_bytes(secret), _lock: None }
    }

    pub fn key(&self) -> PeerKey {
        PeerKey::from_bytes(*self.secret.public().as_bytes())
    }

    /// This player's key in `room`. It is the same whichever invite led there and whoever hosts, so
    /// bans and held seats work, and nobody can match it to their key in another room.
    pub fn key_in(&self, room: RoomId) -> PeerKey {
        PeerKey::from_bytes(*self.secret_in(room).public().as_bytes())
    }

    /// A room id that is the same whenever this key hosts, and that nobody else can work out.
    pub fn lasting_room(&self, number: u32) -> RoomId {
        let material = [&self.secret.to_bytes()[..], &number.to_le_bytes()].concat();
        let derived = blake3::derive_key("bankshot lasting room", &material);
        RoomId::from_bytes(std::array::from_fn(|index| derived[index]))
    }

    /// A port for this key to prefer, so that the addresses in its tickets last too.
    pub fn usual_port(&self) -> u16 {
        let [low, high, ..] = *self.key().as_bytes();
        USUAL_PORTS.start + u16::from_le_bytes([low, high]) % USUAL_PORTS.len() as u16
    }

    pub(super) fn secret(&self) -> &SecretKey {
        &self.secret
    }

    pub(super) fn secret_in(&self, room: RoomId) -> SecretKey {
        self.derive("bankshot player key", room.widened(Visibility::Public).as_bytes())
    }

    /// The key under which strangers reach this one's endpoint. It does not lead to the other.
    pub(super) fn secret_for_strangers(&self) -> SecretKey {
        self.derive("bankshot key for strangers", &[])
    }

    fn derive(&self, purpose: &str, detail: &[u8]) -> SecretKey {
        let material = [&self.secret.to_bytes()[..], detail].concat();
        SecretKey::from_bytes(&blake3::derive_key(purpose, &material))
    }

    /// `None` if the key is in use or unreadable.
    fn claim_file(folder: &Path, path: &Path) -> io::Result<Option<Self>> {
        let skip = |cause: io::Error| {
            tracing::warn!("kept and skipped the player key {}: {cause}", path.display());
            Ok(None)
        };
        if !path.exists() {
            create(folder, path)?;
        }
        let file = match open(path) {
            Ok(file) => file,
            Err(cause) => return skip(cause),
        };
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            // Android and some network drives have no locks. Sharing a key beats losing it.
            Err(TryLockError::Error(cause)) => tracing::debug!("the key is not locked: {cause}"),
        }
        match read(&file) {
            Ok(secret) => Ok(Some(Self { secret, _lock: Some(Arc::new(file)) })),
            Err(cause) => skip(cause),
        }
    }
}

/// The file appears whole or not at all, and like any temporary file only its owner can read it.
fn create(folder: &Path, path: &Path) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(folder)?;
    let secret = HEXLOWER_PERMISSIVE.encode(&SecretKey::generate().to_bytes());
    writeln!(file.as_file_mut(), "{secret}")?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        // If another copy made it first, the lock decides who gets it.
        _ => Ok(()),
    }
}

fn open(path: &Path) -> io::Result<File> {
    // Opening a named pipe would wait forever.
    if path.is_file() { File::open(path) } else { Err(io::Error::other("it is not a file")) }
}

pub(super) fn read(file: impl Read) -> io::Result<SecretKey> {
    let mut text = Vec::new();
    file.take(MAX_KEY_FILE_BYTES).read_to_end(&mut text)?;
    let bytes = HEXLOWER_PERMISSIVE.decode(text.trim_ascii()).unwrap_or_default();
    SecretKey::try_from(&bytes[..]).map_err(|_| io::Error::other("it is not 64 hexadecimal digits"))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::thread;

    use super::*;

    #[test]
    fn two_copies_are_two_players_and_a_restarted_one_is_itself() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("data/keys");
        let (first, second) =
            (Identity::claim(&folder).unwrap(), Identity::claim(&folder).unwrap());
        let second_key = second.key();
        assert_ne!(first.key(), second_key);

        drop(second);
        assert_eq!(Identity::claim(&folder).unwrap().key(), second_key);
    }

    #[test]
    fn a_player_has_one_key_in_a_room_and_another_in_the_next() {
        let (ada, bo) = (Identity::from_secret(&[1; 32]), Identity::from_secret(&[2; 32]));
        let (room, next) = (RoomId::from_bytes([1; 16]), RoomId::from_bytes([2; 16]));
        for audience in Visibility::ALL {
            assert_eq!(ada.key_in(room.widened(audience)), ada.key_in(room));
        }
        let keys = [ada.key(), ada.key_in(room), ada.key_in(next), bo.key_in(room)];
        assert_eq!(BTreeSet::from(keys).len(), keys.len());
    }

    #[test]
    fn copies_that_start_together_all_differ() {
        let folder = tempfile::tempdir().unwrap();
        let identities = thread::scope(|scope| {
            let copies = [(); 8].map(|()| scope.spawn(|| Identity::claim(&folder).unwrap()));
            copies.map(|copy| copy.join().unwrap())
        });
        assert_eq!(identities.iter().map(Identity::key).collect::<BTreeSet<_>>().len(), 8);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 8);
    }

    #[test]
    fn an_unreadable_key_is_kept_and_skipped() {
        let folder = tempfile::tempdir().unwrap();
        let damaged = folder.path().join("player-1.key");
        fs::write(&damaged, b"\xff not a key").unwrap();
        fs::create_dir(folder.path().join("player-2.key")).unwrap();

        let key = Identity::claim(&folder).unwrap().key();
        assert_eq!(Identity::claim(&folder).unwrap().key(), key);
        assert_eq!(fs::read(&damaged).unwrap(), b"\xff not a key");
    }

    #[test]
    fn a_folder_that_cannot_be_made_is_named() {
        let file = NamedTempFile::new().unwrap();
        let error = Identity::claim(file.path()).unwrap_err().to_string();
        assert!(error.contains(file.path().to_str().unwrap()), "{error}");
    }

    #[cfg(unix)]
    #[test]
    fn only_its_owner_can_read_a_key() {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::tempdir().unwrap();
        Identity::claim(&folder).unwrap();
        let metadata = fs::metadata(folder.path().join("player-1.key")).unwrap();
        assert_eq!(metadata.permissions().mode() & 0o777, 0o600);
    }
}
