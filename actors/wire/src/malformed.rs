//! Why some bytes are not a message.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("it is cut short")]
    CutShort,
    #[error("it has bytes left over")]
    LeftOver,
    #[error("its {0} is out of range")]
    OutOfRange(&'static str),
    #[error("it is over the limit of {} files", bankshot_content::MAX_FILES)]
    TooManyFiles,
    #[error("{0}")]
    Encoding(#[from] postcard::Error),
}

pub(crate) type Result<T, E = DecodeError> = std::result::Result<T, E>;

/// `value`, if it is one that `T` can hold.
pub(crate) fn narrow<T: TryFrom<i64>>(value: i64, what: &'static str) -> Result<T> {
    T::try_from(value).map_err(|_| DecodeError::OutOfRange(what))
}

/// The choice at `index`, if there is one.
pub(crate) fn one_of<T: Copy>(choices: &[T], index: i64, what: &'static str) -> Result<T> {
    choices.get(narrow::<usize>(index, what)?).copied().ok_or(DecodeError::OutOfRange(what))
}

pub(crate) fn require(holds: bool, what: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(DecodeError::OutOfRange(what)) }
}
