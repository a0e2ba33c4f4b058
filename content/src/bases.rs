//! Finds the files that a file starts from.

use crate::{
    MAX_BASES, MAX_FILE_BYTES, SourceFile, Sources, fields::extended_id, problem::suggest,
    size_text,
};

/// Why a file cannot start from the one that it names.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BaseError {
    #[error("unknown {noun} `{id}`")]
    Unknown { noun: &'static str, id: String, fix: String },
    #[error("`{by}` extends `{id}`, which is missing")]
    MissingFurtherUp { by: String, id: String },
    #[error("neither the game nor an earlier pack has `{0}`")]
    NothingBelow(String),
    #[error("these extend each other in a circle: {}", .0.join(", "))]
    Cycle(Vec<String>),
    #[error("its bases are over the limit of {MAX_BASES} files or {}", size_text(MAX_FILE_BYTES))]
    TooMany,
}

impl BaseError {
    pub(crate) fn fix(&self) -> &str {
        match self {
            Self::Unknown { fix, .. } => fix,
            Self::MissingFurtherUp { .. } => "mend that file",
            Self::NothingBelow(_) => "extend another id, or remove `extends`",
            Self::Cycle(_) => "remove `extends` from one of them, or give it another id",
            Self::TooMany => "extend one that has fewer",
        }
    }
}

impl Sources {
    /// What `file` starts from, the nearest first. It need not be one of these files.
    pub(crate) fn bases_of(&self, file: &SourceFile) -> Result<Vec<&SourceFile>, BaseError> {
        let own_base = extended_id(file);
        let mut wanted = own_base.as_deref();
        let mut bases: Vec<&SourceFile> = Vec::new();
        let mut ids = vec![file.id.clone()];
        let mut bytes = 0;
        while let Some(id) = wanted {
            let child = bases.last().copied().unwrap_or(file);
            let layer = if id == child.id {
                self.layer_below(child)
            } else {
                let is_repeat = ids.iter().any(|seen| seen == id);
                ids.push(id.to_owned());
                if is_repeat {
                    return Err(BaseError::Cycle(ids));
                }
                self.top_layer(file.kind, id)
            };
            let Some(layer) = layer else {
                if file.kind.has_one_file() {
                    break;
                }
                return Err(self.missing(id, child, bases.is_empty()));
            };
            bytes += layer.file.text.len();
            if bases.len() == MAX_BASES || bytes > MAX_FILE_BYTES {
                return Err(BaseError::TooMany);
            }
            bases.push(&layer.file);
            wanted = layer.extends.as_deref();
        }
        Ok(bases)
    }

    fn missing(&self, id: &str, child: &SourceFile, is_nearest: bool) -> BaseError {
        let id = id.to_owned();
        if !is_nearest {
            return BaseError::MissingFurtherUp { by: child.id.clone(), id };
        }
        if id == child.id {
            return BaseError::NothingBelow(id);
        }
        let others = self.of_kind(child.kind).filter(|other| other.id != child.id);
        let fix = suggest(&id, others.map(|other| other.id.as_str()));
        BaseError::Unknown { noun: child.kind.noun(), id, fix }
    }
}
