//! The set of content files as text, before they are parsed.

use std::{collections::BTreeMap, sync::LazyLock};

use include_dir::{Dir, include_dir};

use crate::{
    ContentKind, Problem, SourceFile, TextError, decode_text, fields::extended_id,
    source_file::is_toml,
};

/// The largest content file.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The most content that a host may send.
pub const MAX_TOTAL_BYTES: usize = 8 << 20;
pub const MAX_FILES: usize = 4096;
/// The most files that one starts from, near and far.
pub const MAX_BASES: usize = 32;
const MAX_ID_CHARS: usize = 64;

static DATA_FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");
static SHIPPED: LazyLock<Sources> = LazyLock::new(Sources::read_data_folder);

/// A set of content files. Each kind and id has one, and beneath it any that it builds on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    /// The lowest first, and never empty.
    layers: BTreeMap<(ContentKind, String), Vec<Layer>>,
    count: usize,
    text_bytes: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub(crate) file: SourceFile,
    /// The id that it starts from. Its own means the layer below.
    pub(crate) extends: Option<String>,
}

impl Layer {
    /// The layers of its id that stay beneath it.
    fn kept_of(&self, stack: &[Self]) -> Vec<Self> {
        if self.extends.as_ref() != Some(&self.file.id) {
            return Vec::new();
        }
        let mut kept = stack.to_vec();
        if self.file.path.is_some() {
            kept.retain(|old| old.file.path != self.file.path);
        } else {
            kept.pop_if(|top| top.file.is_version_of(&self.file));
        }
        kept
    }
}

impl Sources {
    /// The files that are built into the game.
    pub fn shipped() -> Self {
        SHIPPED.clone()
    }

    /// Whether `file` [reads like](SourceFile::reads_like) the one that the game ships under its id.
    pub fn is_shipped(file: &SourceFile) -> bool {
        SHIPPED.get(file.kind, &file.id).is_some_and(|shipped| shipped.reads_like(file))
    }

    fn read_data_folder() -> Self {
        let mut sources = Self::default();
        for file in DATA_FOLDER.dirs().flat_map(Dir::files) {
            let path = file.path();
            let kind = path.parent().and_then(|folder| ContentKind::from_folder(folder.to_str()?));
            let id = path.file_stem().and_then(|stem| stem.to_str());
            if let (Some(kind), Some(id), true) = (kind, id, is_toml(path)) {
                let text = decode_text(file.contents())
                    .unwrap_or_else(|error| panic!("{}", error.problem(path)));
                sources.lay(SourceFile::new(kind, id, &text)).expect("shipped files are small");
            }
        }
        sources
    }

    /// Adds `file`, unless that would pass a limit. It replaces any with its kind and id, or covers
    /// them if it builds on them.
    pub fn lay(&mut self, mut file: SourceFile) -> Result<(), Problem> {
        file.id = file.id.trim().to_lowercase();
        let is_plain = |c: char| c.is_alphanumeric() || " -_.()'+&!".contains(c);
        if !(1..=MAX_ID_CHARS).contains(&file.id.chars().count()) || !file.id.chars().all(is_plain)
        {
            let fix = format!("name it with 1 to {MAX_ID_CHARS} letters, digits and dashes");
            return Err(Problem::about(file.label(), "this file's name cannot be an id", fix));
        }
        if file.text.len() > MAX_FILE_BYTES {
            let error = TextError::TooLarge { max_bytes: MAX_FILE_BYTES };
            return Err(error.problem(file.label().as_ref()));
        }
        file.bases.clear();
        let layer = Layer { extends: extended_id(&file), file };
        let key = (layer.file.kind, layer.file.id.clone());
        let old = self.layers.get(&key).map_or(&[][..], Vec::as_slice);
        let mut stack = layer.kept_of(old);
        let refuse = |message: String| {
            Err(Problem::about(layer.file.label(), message, "remove a pack, or some files"))
        };
        if stack.len() > MAX_BASES {
            return refuse(format!("over the limit of {MAX_BASES} packs change this file"));
        }
        let bytes = |layers: &[Layer]| layers.iter().map(|it| it.file.text.len()).sum::<usize>();
        let text_bytes = self.text_bytes - bytes(old) + bytes(&stack) + layer.file.text.len();
        let count = self.count - old.len() + stack.len() + 1;
        if text_bytes > MAX_TOTAL_BYTES || count > MAX_FILES {
            return refuse(format!("the content is over the limit of 8 MiB or {MAX_FILES} files"));
        }
        self.text_bytes = text_bytes;
        self.count = count;
        stack.push(layer);
        self.layers.insert(key, stack);
        Ok(())
    }

    /// The topmost file with this id.
    pub fn get(&self, kind: ContentKind, id: &str) -> Option<&SourceFile> {
        Some(&self.top_layer(kind, &id.to_lowercase())?.file)
    }

    /// The topmost file of each id, by kind and then by id.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.layers.values().filter_map(|stack| Some(&stack.last()?.file))
    }

    /// Those and the files that they build on. Laid in this order, they give the same content.
    pub fn layers(&self) -> impl Iterator<Item = &SourceFile> {
        self.layers.values().flatten().map(|layer| &layer.file)
    }

    pub(crate) fn of_kind(&self, kind: ContentKind) -> impl Iterator<Item = &SourceFile> {
        self.stacks_of(kind).filter_map(|stack| Some(&stack.last()?.file))
    }

    /// The files of a kind that another with the same id builds on.
    pub(crate) fn covered(&self, kind: ContentKind) -> impl Iterator<Item = &SourceFile> {
        self.stacks_of(kind).flat_map(|stack| &stack[..stack.len() - 1]).map(|layer| &layer.file)
    }

    pub(crate) fn top_layer(&self, kind: ContentKind, id: &str) -> Option<&Layer> {
        self.layers.get(&(kind, id.to_owned()))?.last()
    }

    /// The one that `file` covers, or would if it were laid.
    pub(crate) fn layer_below(&self, file: &SourceFile) -> Option<&Layer> {
        let stack = self.layers.get(&(file.kind, file.id.clone()))?;
        // Two layers from a host can be alike, since their paths stay with the host.
        let place = (stack.iter().position(|layer| std::ptr::eq(&layer.file, file)))
            .or_else(|| stack.iter().rposition(|layer| layer.file.is_version_of(file)));
        stack[..place.unwrap_or(stack.len())].last()
    }

    fn stacks_of(&self, kind: ContentKind) -> impl Iterator<Item = &Vec<Layer>> {
        let from_this_kind = self.layers.range((kind, String::new())..);
        from_this_kind.take_while(move |(key, _)| key.0 == kind).map(|(_, stack)| stack)
    }
}
