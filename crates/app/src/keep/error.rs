//! Why something could not be opened or kept.

use std::io;
use std::path::Path;

use crate::format::{Problem, printable};

#[derive(Debug, thiserror::Error)]
pub(crate) enum KeepError {
    /// The system refused.
    #[error("cannot {verb} {file}: {cause}")]
    Io { verb: &'static str, file: String, cause: io::Error },
    /// The content is damaged, newer than this release or past a limit.
    #[error("{}", problem.in_file(file))]
    Wrong { file: String, problem: Problem },
}

impl KeepError {
    pub(super) fn io(verb: &'static str, path: &Path, cause: io::Error) -> Self {
        Self::Io { verb, file: printable(&path.to_string_lossy()), cause }
    }

    pub(super) fn wrong(path: &Path, problem: Problem) -> Self {
        Self::Wrong { file: path.to_string_lossy().into_owned(), problem }
    }
}
