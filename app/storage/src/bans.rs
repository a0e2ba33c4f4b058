//! The keys that a dedicated host keeps out of its rooms, in `bans/HOST.toml`.

use std::{
    collections::{HashMap, HashSet},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use bankshot_content::{
    FileShape, HasShape, KeyShape, ValueShape, struct_with_shape, variant_names,
};
use bankshot_link::PeerKey;
use bankshot_rules::{MAX_NAME_CHARS, clean_text};
use data_encoding::HEXLOWER_PERMISSIVE;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use toml::{Spanned, value::Date};

use crate::{StoreError, TomlError, files, toml_file};

const FORMAT: i64 = 1;
const MAX_FILE_KIB: usize = 8 * 1024;
const HEADING: &str = "# The host writes this file anew, without comments, whenever a ban changes.";
/// In one room. Players have a share of their own, so that they cannot crowd the operator's out.
pub const MAX_BY_OPERATOR: usize = 768;
pub const MAX_BY_PLAYERS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BanAuthor {
    #[default]
    Operator,
    /// Whoever had the room's controls.
    Player,
}

struct_with_shape! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct StoredBan {
        /// Counted from 1. A player has another key in each room.
        #[serde(deserialize_with = "read_room")]
        pub room: u32 => ValueShape::whole(1..=u32::MAX),
        /// The player's key, as 64 hexadecimal digits.
        #[serde(serialize_with = "write_key", deserialize_with = "read_key")]
        pub key: PeerKey => ValueShape::Text,
        /// What they were called, if that is known.
        #[serde(default, deserialize_with = "read_name")]
        pub name: String,
        /// Who made the ban.
        #[serde(default)]
        pub by: BanAuthor => ValueShape::Choice(variant_names([BanAuthor::Operator, BanAuthor::Player])),
        /// When it was made, in UTC, such as 2026-12-30.
        pub date: Option<Date> => ValueShape::Text,
    }
}

impl StoredBan {
    /// One that is made today.
    pub fn new(room: u32, key: PeerKey, name: String, by: BanAuthor) -> Self {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_secs() as i64);
        let date = time::OffsetDateTime::from_unix_timestamp(seconds).ok().map(|now| Date {
            year: now.year() as u16,
            month: now.month().into(),
            day: now.day(),
        });
        Self { room, key, name, by, date }
    }

    pub fn id(&self) -> (u32, PeerKey) {
        (self.room, self.key)
    }
}

/// A key is written as 64 hexadecimal digits.
pub fn parse_key(text: &str) -> Option<PeerKey> {
    let bytes = HEXLOWER_PERMISSIVE.decode(text.trim().as_bytes()).ok()?;
    Some(PeerKey::from_bytes(bytes.try_into().ok()?))
}

fn read_key<'de, D: Deserializer<'de>>(from: D) -> Result<PeerKey, D::Error> {
    parse_key(&String::deserialize(from)?).ok_or(Error::custom("a key is 64 hexadecimal digits"))
}

fn write_key<S: Serializer>(key: &PeerKey, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(key)
}

fn read_room<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    let room = u32::deserialize(from).ok().filter(|&room| room > 0);
    room.ok_or(Error::custom("a room is a whole number from 1, without quotes"))
}

fn read_name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(clean_text(&String::deserialize(from)?, MAX_NAME_CHARS))
}

/// The file, in which `T` is one ban. Whatever it would lose by being saved again is an error.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BansFile<T> {
    format: Option<i64>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    bans: Vec<T>,
}

/// What the file may hold.
pub fn shape() -> FileShape {
    let bans = ValueShape::list(0..=usize::MAX, StoredBan::shape());
    vec![toml_file::format_key(FORMAT), KeyShape::new("bans", "Who is kept out.", bans)].into()
}

pub fn parse(text: &str) -> Result<Vec<StoredBan>, TomlError> {
    let file: BansFile<Spanned<StoredBan>> = toml_file::parse(text, FORMAT)?;
    let mut ids = HashSet::new();
    let mut counts = HashMap::new();
    for entry in &file.bans {
        let ban = entry.get_ref();
        let count = counts.entry(ban.room).or_insert(0);
        *count += 1;
        let message = if !ids.insert(ban.id()) {
            "that key is banned from that room further up; keep one of the two".to_owned()
        } else if *count > MAX_BY_OPERATOR + MAX_BY_PLAYERS {
            format!("room {} is over the limit of {} bans", ban.room, *count - 1)
        } else {
            continue;
        };
        let line = toml_file::line_at(text, entry.span().start);
        return Err(TomlError::AtLine { line, message });
    }
    Ok(file.bans.into_iter().map(Spanned::into_inner).collect())
}

#[derive(Debug, thiserror::Error)]
#[error("room {0} has the most bans that it can hold, {MAX_BY_OPERATOR}: lift one first")]
pub struct TooManyBans(u32);

/// The bans in force, oldest first. They hold whether or not they can be saved.
#[derive(Debug)]
pub struct BanStore {
    path: Option<PathBuf>,
    bans: Vec<StoredBan>,
    /// What the file held when it was last read or written.
    saved: Vec<StoredBan>,
}

impl BanStore {
    /// It is empty until the first [`sync`](Self::sync).
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, bans: Vec::new(), saved: Vec::new() }
    }

    pub fn bans(&self) -> &[StoredBan] {
        &self.bans
    }

    /// It replaces an earlier ban of that key. The players' oldest gives way to their newest.
    pub fn add(&mut self, ban: StoredBan) -> Result<(), TooManyBans> {
        let is_alike =
            |it: &&StoredBan| (it.room, it.by) == (ban.room, ban.by) && it.key != ban.key;
        let alike: Vec<_> = self.bans.iter().filter(is_alike).map(|it| it.key).collect();
        match ban.by {
            BanAuthor::Operator if alike.len() >= MAX_BY_OPERATOR => {
                return Err(TooManyBans(ban.room));
            }
            BanAuthor::Player if alike.len() >= MAX_BY_PLAYERS => self.remove(ban.room, alike[0]),
            _ => {}
        }
        self.remove(ban.room, ban.key);
        self.bans.push(ban);
        Ok(())
    }

    pub fn remove(&mut self, room: u32, key: PeerKey) {
        self.bans.retain(|ban| ban.id() != (room, key));
    }

    /// Takes in what a person has changed in the file, and saves what has changed here. A file that
    /// cannot be read is left as it is, and the changes wait for a later call.
    pub fn sync(&mut self) -> Result<(), StoreError> {
        let Some(path) = &self.path else { return Ok(()) };
        let on_disk = toml_file::read(path, MAX_FILE_KIB, |text| {
            // That is what an editor or a copy leaves on a full disk.
            if text.trim().is_empty() && files::exists(path) {
                let message = "the file is empty; to lift every ban, delete it".to_owned();
                return Err(TomlError::AtLine { line: 1, message });
            }
            parse(text)
        })?;
        let (before, now) = (by_id(&self.saved), by_id(&self.bans));
        let is_changed = |ban: &&StoredBan| before.get(&ban.id()) != now.get(&ban.id());
        let kept = on_disk.iter().filter(|ban| !is_changed(ban));
        let merged: Vec<_> = kept.chain(self.bans.iter().filter(is_changed)).cloned().collect();
        self.bans = merged;
        self.saved = on_disk;
        if self.bans != self.saved {
            save(path, &self.bans)
                .map_err(|cause| StoreError::Unwritable { path: path.clone(), cause })?;
            self.saved.clone_from(&self.bans);
        }
        Ok(())
    }
}

fn by_id(bans: &[StoredBan]) -> HashMap<(u32, PeerKey), &StoredBan> {
    bans.iter().map(|ban| (ban.id(), ban)).collect()
}

fn save(path: &Path, bans: &[StoredBan]) -> io::Result<()> {
    let file = BansFile { format: Some(FORMAT), bans: Vec::from_iter(bans) };
    let text = format!("{HEADING}\n{}", toml::to_string(&file).map_err(io::Error::other)?);
    // What is written must open again.
    if text.len() > MAX_FILE_KIB * 1024 {
        return Err(io::Error::other(format!("it would be over the limit of {MAX_FILE_KIB} KiB")));
    }
    parse(&text).map_err(io::Error::other)?;
    files::save_private(path, text.as_bytes())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn ban(number: usize, by: BanAuthor) -> StoredBan {
        let key = parse_key(&format!("{number:064x}")).unwrap();
        StoredBan::new(1, key, format!("\"P\" {number}"), by)
    }

    fn opened(path: &Path) -> BanStore {
        let mut store = BanStore::new(Some(path.into()));
        store.sync().unwrap();
        store
    }

    #[test]
    fn a_damaged_file_is_left_alone_and_gets_the_changes_once_it_is_mended() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("bans/host.toml");
        let [first, second, third, typed] = [1, 2, 3, 4].map(|it| ban(it, BanAuthor::Operator));
        let mut store = opened(&path);
        assert!(!path.exists());
        store.add(first.clone()).unwrap();
        store.add(second.clone()).unwrap();
        store.sync().unwrap();

        let whole = fs::read_to_string(&path).unwrap();
        fs::write(&path, "").unwrap();
        assert!(store.sync().unwrap_err().to_string().contains("the file is empty"));
        let damaged = format!("{whole}[[bans]]\nroom = 1\nkey = 'abc'\n");
        fs::write(&path, &damaged).unwrap();
        store.remove(1, first.key);
        store.add(third.clone()).unwrap();
        assert!(store.sync().unwrap_err().to_string().contains("64 hexadecimal digits"));
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
        assert_eq!(store.bans(), [second.clone(), third.clone()]);

        fs::write(&path, damaged.replace("'abc'", &format!("'{}'", typed.key))).unwrap();
        store.sync().unwrap();
        let typed = StoredBan { name: String::new(), date: None, ..typed };
        assert_eq!(opened(&path).bans(), [second, typed, third]);
    }

    #[test]
    fn whatever_saving_would_lose_is_an_error() {
        let entry = format!("[[bans]]\nroom = 1\nkey = '{}'\n", "a".repeat(64));
        for (text, cause) in [
            ("format = 2".to_owned(), "only format 1"),
            (format!("{entry}reason = 'rude'"), "line 4: unknown field `reason`"),
            (entry.replace("bans", "ban"), "unknown field `ban`"),
            (entry.replace("= 1", "= 0"), "line 2: a room is"),
            (entry.repeat(2), "line 4: that key is banned"),
        ] {
            let error = parse(&text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn players_cannot_crowd_out_the_operators_bans() {
        let mut store = BanStore::new(None);
        for number in 0..MAX_BY_OPERATOR {
            store.add(ban(number, BanAuthor::Operator)).unwrap();
        }
        assert!(store.add(ban(999, BanAuthor::Operator)).is_err());
        for number in 1000..1300 {
            store.add(ban(number, BanAuthor::Player)).unwrap();
        }
        let names = [0, MAX_BY_OPERATOR].map(|index| &*store.bans()[index].name);
        assert_eq!((store.bans().len(), names), (1024, ["\"P\" 0", "\"P\" 1044"]));
    }
}
