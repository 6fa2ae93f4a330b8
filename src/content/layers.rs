//! Lays TOML files over each other, and traces a fault back to the file and line that wrote it.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;
use toml::{
    Table, Value,
    de::{DeTable, DeValue},
};

use super::{
    Error, Source,
    error::{Fault, Path},
    suggest,
};

/// Files merged into one tree. A later file overrides only the values that it names.
#[derive(Default)]
pub(super) struct Layers {
    pub tree: Table,
    /// Each file, and the key in it under which its part of the tree stands.
    sources: Vec<(Source, Option<&'static str>)>,
}

impl Layers {
    pub fn of(source: &Source) -> Result<Self, Error> {
        let mut layers = Self::default();
        layers.add(source)?;
        Ok(layers)
    }

    pub fn add(&mut self, source: &Source) -> Result<(), Error> {
        let table = source.text().parse::<Table>().map_err(|error| {
            Error::at(source, error.span().unwrap_or_default(), error.message().trim()).fix(
                "each line of TOML is `key = value`, a `[heading]` or a `# comment`; text goes in straight quotes"
                    .to_owned(),
            )
        })?;
        self.sources.push((source.clone(), None));
        let table = fold_case(table, &Path::default()).map_err(|fault| self.trace(fault))?;
        merge(&mut self.tree, table);
        Ok(())
    }

    /// Adds some of the tables at the top of a file.
    pub fn add_table(&mut self, source: &Source, table: Table) {
        self.sources.push((source.clone(), None));
        merge(&mut self.tree, table);
    }

    /// Adds a table that stood under `key` in its file.
    pub fn add_part(&mut self, source: &Source, key: &'static str, table: Table) {
        self.sources.push((source.clone(), Some(key)));
        merge(&mut self.tree, table);
    }

    /// Blames the last of the files that come nearest to naming the faulty key.
    pub fn trace(&self, fault: Fault) -> Error {
        let paths = [&fault.path].into_iter().chain(&fault.clashes_with);
        let found = self.sources.iter().flat_map(|source| paths.clone().map(move |path| (source, path)));
        let found = found.filter_map(|((source, under), path)| {
            let path = under.iter().copied().chain(path.0.iter().map(String::as_str));
            let (depth, span) = find(source.text(), path)?;
            Some((depth.saturating_sub(usize::from(under.is_some())), source, span))
        });
        let error = match found.max_by_key(|(depth, ..)| *depth) {
            Some((_, source, _)) if source.name().starts_with("--") => Error::new(source.name(), fault.cause),
            Some((_, source, span)) => {
                let span = fault.line.map_or(span.clone(), |line| line_of(source.text(), span, line));
                Error::at(source, span, fault.cause)
            }
            None => Error::new(fault.path.0.join("."), fault.cause),
        };
        error.fix(fault.help)
    }
}

/// Reads a table as a file type.
pub(super) fn typed<T: DeserializeOwned>(table: Table) -> Result<T, Fault> {
    serde_path_to_error::deserialize(table).map_err(|error| {
        let keys = error.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(key.clone()),
            Segment::Unknown => None,
        });
        let (path, message) = (Path(keys.collect()), error.inner().message());
        // Serde words it as: unknown field `typed`, expected one of `this`, `that`.
        let mut names = message.split('`').skip(1).step_by(2);
        match names.next().filter(|_| message.starts_with("unknown ")) {
            Some(name) => {
                path.at(name).fault(format!("`{name}` means nothing here")).fix(suggest(name, names))
            }
            None if message.contains("unit variant") => path
                .fault("this needs more than its name")
                .fix("write it as `{ name = 1 }` or `{ name = {} }`"),
            None => path.fault(message),
        }
    })
}

fn merge(under: &mut Table, over: Table) {
    // Other members do not inherit the tasks of those whom they replace.
    if over.contains_key("members") {
        under.remove("tasks");
    }
    for (key, value) in over {
        match (under.get_mut(&key), value) {
            // A scene's check is one of three kinds, so it is replaced whole when its kind changes.
            (Some(Value::Table(under)), Value::Table(over))
                if key != "check" || over.keys().eq(under.keys()) || under.len() > 1 =>
            {
                merge(under, over);
            }
            (_, value) => drop(under.insert(key, value)),
        }
    }
}

/// Puts every key in lower case.
fn fold_case(table: Table, path: &Path) -> Result<Table, Fault> {
    fn fold(value: Value, path: &Path) -> Result<Value, Fault> {
        Ok(match value {
            Value::Table(table) => Value::Table(fold_case(table, path)?),
            Value::Array(items) => {
                let items = items.into_iter().enumerate().map(|(index, item)| fold(item, &path.at(index)));
                Value::Array(items.collect::<Result<_, _>>()?)
            }
            other => other,
        })
    }
    let mut folded = Table::new();
    for (key, value) in table {
        let key = key.trim().to_lowercase();
        let path = path.at(&key);
        if folded.insert(key.clone(), fold(value, &path)?).is_some() {
            return Err(path.fault(format!("`{key}` is given twice, in different letter case")));
        }
    }
    Ok(folded)
}

/// How far a file follows the path, and the bytes of the last key and value that it has.
fn find<'a>(text: &str, path: impl Iterator<Item = &'a str>) -> Option<(usize, Range<usize>)> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut found) = (&root, (0, 0..0));
    for step in path {
        let next = match value {
            DeValue::Table(table) => table
                .iter()
                .find(|(key, _)| key.get_ref().trim().to_lowercase() == step)
                .map(|(key, value)| (key.span().start, value)),
            DeValue::Array(items) => step
                .parse()
                .ok()
                .and_then(|index: usize| items.get(index))
                .map(|item| (item.span().start, item)),
            _ => None,
        };
        let Some((start, next)) = next else { break };
        found = (found.0 + 1, start..next.span().end.max(start));
        value = next.get_ref();
    }
    Some(found)
}

/// The bytes of one line of the multi-line string that `span` covers.
fn line_of(text: &str, span: Range<usize>, line: usize) -> Range<usize> {
    let mut lines = text.get(span.clone()).unwrap_or_default().split_inclusive('\n').peekable();
    // TOML drops the line break that follows the opening quotes.
    let opening = lines.peek().is_some_and(|first| first.trim_end().ends_with(['"', '\'']));
    let start = span.start + lines.by_ref().take(line + usize::from(opening)).map(str::len).sum::<usize>();
    lines.next().map_or(span, |line| start..start + line.trim_end().len())
}
