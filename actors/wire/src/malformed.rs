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

/// `value`, if it is one that `T` can hold.
pub(crate) fn narrow<T: TryFrom<i64>>(value: i64, what: &'static str) -> Result<T, DecodeError> {
    T::try_from(value).map_err(|_| DecodeError::OutOfRange(what))
}

pub(crate) fn require(holds: bool, what: &'static str) -> Result<(), DecodeError> {
    if holds { Ok(()) } else { Err(DecodeError::OutOfRange(what)) }
}
