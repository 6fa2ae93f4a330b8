//! What is wrong with a file: where, why, and the likely fix.

use std::{fmt, ops::Range, sync::Arc};

use miette::{Diagnostic, NamedSource, SourceSpan};

use super::{Source, suggest};

/// Bad input, pinned to its place where it has one.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{place}: {cause}")]
pub struct Error {
    place: String,
    cause: String,
    #[help]
    help: Option<String>,
    #[source_code]
    text: Option<Arc<NamedSource<String>>>,
    #[label("here")]
    span: Option<SourceSpan>,
}

impl Error {
    /// A fault in a whole file or flag.
    pub fn new(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string(), help: None, text: None, span: None }
    }

    /// A fault at these bytes of a source.
    pub fn at(source: &Source, span: Range<usize>, cause: impl fmt::Display) -> Self {
        let before = source.text().get(..span.start).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let mut error = Self::new(format!("{}:{line}", source.name()), cause);
        // One line is enough to show, and a very long one would bury the message.
        let length = source.text().lines().nth(line - 1).map_or(0, str::len);
        if length < 400 {
            let marked = source.text().get(span.clone()).and_then(|text| text.lines().next());
            error.span = Some((span.start, marked.map_or(0, str::len)).into());
            error.text = Some(Arc::new(NamedSource::new(source.name(), source.text().to_owned())));
        }
        error
    }

    /// Adds the likely fix.
    #[must_use]
    pub fn fix(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into();
        self
    }

    /// The cause and the fix, to be told of at another place.
    pub fn into_parts(self) -> (String, Option<String>) {
        (self.cause, self.help)
    }

    /// The place, the cause and the fix as plain text.
    pub fn in_full(&self) -> String {
        self.help.as_ref().map_or_else(|| self.to_string(), |help| format!("{self}\n{help}"))
    }
}

/// A fault at a key of the merged files, not yet traced to the file that wrote it.
#[derive(Debug)]
pub(super) struct Fault {
    pub path: Path,
    pub cause: String,
    pub help: Option<String>,
    /// The line of a multi-line string that is at fault, from 0.
    pub line: Option<usize>,
    /// Another key, as deep, that shares the blame.
    pub clashes_with: Option<Path>,
}

impl Fault {
    pub fn fix(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn on_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }
}

/// The keys and array indices that lead to a value.
#[derive(Clone, Debug, Default)]
pub(super) struct Path(pub Vec<String>);

impl Path {
    pub fn of(dotted: &str) -> Self {
        Self(dotted.split('.').map(String::from).collect())
    }

    pub fn at(&self, key: impl fmt::Display) -> Self {
        Self(self.0.iter().cloned().chain([key.to_string()]).collect())
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault { path: self.clone(), cause: cause.into(), help: None, line: None, clashes_with: None }
    }

    /// Fails, with the nearest valid name, unless `name` is one of them.
    pub fn refers_to<S: AsRef<str>>(
        &self,
        what: &str,
        name: &str,
        valid: impl Iterator<Item = S> + Clone,
    ) -> Result<(), Fault> {
        if valid.clone().any(|one| one.as_ref() == name) {
            return Ok(());
        }
        Err(self.fault(format!("there is no {what} `{name}`")).fix(suggest(name, valid)))
    }
}
