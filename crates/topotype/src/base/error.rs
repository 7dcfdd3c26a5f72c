//! The library's one error type.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::message::{Message, OptionRef};
use crate::message;

/// A result whose error is topotype's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job stopped. A message names the file, line and value at fault, and the way out.
///
/// It names options by their fields, unless another [`Spelling`](crate::Spelling) is adopted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input or an option is wrong.
    #[error("{0}")]
    Input(Message),
    /// The input has several readings, and an option settles which is meant.
    #[error("{message}")]
    Ambiguous {
        /// What was seen, and which option settles it.
        message: Message,
        /// The options to ask for, by their field names, such as `source`.
        options: Vec<&'static str>,
    },
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// Something outside the input failed, such as a crawled source.
    #[error("{0}")]
    Failed(Message),
    /// The caller asked the job to stop.
    #[error("interrupted")]
    Cancelled,
}

impl Error {
    /// Wraps a failure to read or write `path`; made for `map_err`.
    pub fn io(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    /// Says where the fault lies, such as in which file.
    pub fn within(self, place: impl Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(message!("{place}: {message}")),
            Self::Ambiguous { message, options } => {
                Self::Ambiguous { message: message!("{place}: {message}"), options }
            }
            Self::Failed(message) => Self::Failed(message!("{place}: {message}")),
            other => other,
        }
    }

    /// The message, if it is one that may name options.
    pub fn message(&self) -> Option<&Message> {
        match self {
            Self::Input(message) | Self::Ambiguous { message, .. } | Self::Failed(message) => Some(message),
            Self::Io { .. } | Self::Cancelled => None,
        }
    }

    /// The options that it concerns, each once, by their field names.
    pub fn options(&self) -> Vec<&str> {
        let mut names = if let Self::Ambiguous { options, .. } = self { options.clone() } else { Vec::new() };
        for name in self.message().into_iter().flat_map(Message::options).map(OptionRef::name) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Whether other input or options would mend it: exit status 2 on the command line.
    pub fn is_input(&self) -> bool {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        match self {
            Self::Input(_) | Self::Ambiguous { .. } => true,
            Self::Io { source, .. } => matches!(source.kind(), NotFound | IsADirectory | NotADirectory),
            Self::Failed(_) | Self::Cancelled => false,
        }
    }
}

/// Returns early with an [`Error::Input`], formatted as by `format!`.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::Input($crate::message!($($message)*)))
    };
}
