use std::fmt::Display;

/// The result of any call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure: its kind, for programs, and one sentence that names the cause, for people.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of failure that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option is unknown, out of range, or in conflict with another.
    InvalidOption,
    /// A file or an array holds something that it must not.
    InvalidData,
    /// Two sizes that must agree do not.
    ShapeMismatch,
    /// The system could not read or write a file.
    Io,
    /// A size is past a stated limit or does not fit in memory.
    TooLarge,
    /// An exact computation would take too long.
    TooSlow,
    /// Training made a parameter infinite or NaN.
    Diverged,
    /// A progress callback asked to stop before there was a result.
    Cancelled,
    /// The chosen device is absent or has failed.
    Device,
}

impl Error {
    /// An error of the given kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// Which kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same error, with the place where it happened in front of its message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, error.to_string())
    }
}

/// Builds an [`Error`] from the name of an [`ErrorKind`] and a format string.
#[macro_export]
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($message)+))
    };
}

/// Returns an [`error!`] unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error!($($error)+));
        }
    };
}
