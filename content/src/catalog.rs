//! All the definitions of one kind, and typed handles to them.

use std::{
    cmp::Ordering,
    fmt,
    marker::PhantomData,
    ops::{Deref, Index},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{ContentKind, SourceFile, problem::suggest};

/// A definition's place in its [`Catalog`]. Host and client parse the same files, so it means the
/// same to both. It does not outlive a reload.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Id<T>(u16, #[serde(skip)] PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub const fn new(index: u16) -> Self {
        Self(index, PhantomData)
    }

    pub fn index(self) -> u16 {
        self.0
    }
}

// Derives would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// A definition, with the file that it came from.
#[derive(Clone, Debug)]
pub struct CatalogEntry<T> {
    pub file: SourceFile,
    /// Who made it, if its file says. It is one line of visible text.
    pub author: Option<String>,
    pub(crate) def: T,
}

impl<T> CatalogEntry<T> {
    pub fn new(file: SourceFile, def: T) -> Self {
        Self { file, author: None, def }
    }

    /// The id that files and flags use.
    pub fn id(&self) -> &str {
        &self.file.id
    }
}

impl<T> Deref for CatalogEntry<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.def
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("unknown {} {typed:?}: {fix}", kind.noun())]
pub struct UnknownId {
    kind: ContentKind,
    typed: String,
    fix: String,
}

impl UnknownId {
    /// The same, naming something that would do besides an id.
    pub fn or(self, choice: &str) -> Self {
        Self { fix: format!("{}; or {choice}", self.fix), ..self }
    }
}

/// The definitions of one kind, in id order. It is never empty.
#[derive(Clone, Debug)]
pub struct Catalog<T> {
    pub(crate) kind: ContentKind,
    pub(crate) entries: Arc<[CatalogEntry<T>]>,
}

impl<T> Catalog<T> {
    /// Looks an id up, ignoring letter case.
    pub fn find(&self, id: &str) -> Result<Id<T>, UnknownId> {
        let wanted = id.trim().to_lowercase();
        match self.entries.binary_search_by(|entry| entry.id().cmp(&wanted)) {
            Ok(index) => Ok(Id::new(index as u16)),
            Err(_) => Err(UnknownId {
                kind: self.kind,
                typed: id.to_owned(),
                fix: suggest(id, self.entries.iter().map(CatalogEntry::id)),
            }),
        }
    }

    pub fn contains(&self, id: Id<T>) -> bool {
        usize::from(id.0) < self.entries.len()
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + Clone + use<T> {
        (0..self.entries.len() as u16).map(Id::new)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &CatalogEntry<T>)> {
        self.ids().zip(self.entries.iter())
    }

    /// The id that is `steps` after `id`, going round at either end.
    pub fn cycle(&self, id: Id<T>, steps: i32) -> Id<T> {
        Id::new((i32::from(id.0) + steps).rem_euclid(self.entries.len() as i32) as u16)
    }

    /// What `id` of an `older` catalog is called here, if it still exists.
    pub fn carry_over(&self, id: Id<T>, older: &Self) -> Option<Id<T>> {
        self.find(older[id].id()).ok()
    }
}

impl<T> Index<Id<T>> for Catalog<T> {
    type Output = CatalogEntry<T>;

    /// An id from the network may be out of range. It gets the first entry, never a panic.
    fn index(&self, id: Id<T>) -> &CatalogEntry<T> {
        self.entries.get(usize::from(id.0)).unwrap_or(&self.entries[0])
    }
}
