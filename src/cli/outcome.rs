//! How a command ends: with an exit status, or with a failure.

use strlint::error::Error;

use crate::cli::error::{CliError, Misuse};

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Pass = 0,
    Findings = 1,
    Trouble = 2,
}

/// An error and the file that it is about. The name is empty if it is about none.
#[derive(Clone)]
pub struct Failure {
    pub name: String,
    pub error: Error,
}

impl Failure {
    pub fn about<E: Into<Error>>(name: impl Into<String>) -> impl FnOnce(E) -> Self {
        |error| Self { name: name.into(), error: error.into() }
    }

    pub fn parts(&self) -> (&str, &Error) {
        (&self.name, &self.error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { name: String::new(), error }
    }
}

impl From<Misuse> for Failure {
    fn from(misuse: Misuse) -> Self {
        Error::from(CliError::Usage(misuse, None)).into()
    }
}
