//! The text of a file: a user's, or one embedded in the binary.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::{Error, Text};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The largest file that is read, in bytes.
pub(super) const SIZE_LIMIT: u64 = 32 << 20;

/// A named text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    name: Text,
    text: Text,
    #[serde(skip)]
    path: Option<PathBuf>,
}

impl Source {
    /// A text that is not on disk. Errors in it are reported under `name`.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), path: None }
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, is too large, or is not text.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::read_up_to(path, SIZE_LIMIT)
    }

    /// Reads a file of at most this many bytes.
    ///
    /// # Errors
    /// If it cannot be read, is too large, or is not text.
    pub fn read_up_to(path: &Path, limit: u64) -> Result<Self, Error> {
        Self::decode(path, &bytes_of(path, limit)?)
    }

    /// The text in a file's bytes.
    pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let name = path.display().to_string();
        let (text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
        let source = Self { path: Some(path.into()), ..Self::new(&name, &text) };
        match text.find(char::REPLACEMENT_CHARACTER).filter(|_| garbled) {
            Some(at) => Err(Error::at(&source, at..at, "this is not UTF-8 text")
                .fix("save the file again with the encoding UTF-8".to_owned())),
            None => Ok(source),
        }
    }

    /// A shipped level by its name, or else a level file, or a map file as a level under the shipped legend.
    ///
    /// # Errors
    /// If it is none of these.
    pub fn level(name: &str) -> Result<Self, Error> {
        super::Import::open(name, &super::Legend::default(), &super::Recipe::default())
            .map(|import| import.level)
    }

    /// The rules file for a difficulty. The normal one needs none.
    pub fn difficulty(difficulty: super::Difficulty) -> Option<Self> {
        Some(Self::new(difficulty.word(), shipped_asset(&format!("difficulty/{difficulty}.toml"))?))
    }

    /// Its file's name, without folder or extension.
    pub fn stem(&self) -> &str {
        Path::new(self.name()).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The name that errors give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each line and its bytes, whether lines end in LF, CRLF or CR.
    pub fn lines(&self) -> impl Iterator<Item = (std::ops::Range<usize>, &str)> {
        self.text.split_inclusive(['\n', '\r']).scan(0, |start, line| {
            let span = *start..*start + line.trim_end().len();
            *start += line.len();
            Some((span, line.trim_end()))
        })
    }

    /// A level's name and summary, without loading the rest of it.
    pub fn blurb(&self) -> Option<(Text, Text)> {
        let table: toml::Table = self.text.parse().ok()?;
        Some((table.get("name")?.as_str()?.into(), table.get("summary")?.as_str()?.into()))
    }

    /// Where it was read from, if it is on disk.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

/// A file's bytes, if there are at most this many.
pub(super) fn bytes_of(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let file = super::disk::open(path)
        .map_err(|error| Error::new(path.display(), format!("cannot read it: {error}")))?;
    read_at_most(file, limit).map_err(|cause| Error::new(path.display(), cause))
}

/// All that a reader gives, if it is at most this many bytes.
pub(super) fn read_at_most(reader: impl Read, limit: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > limit {
        Err(format!("it is over the {} MB limit", limit >> 20))
    } else {
        Ok(bytes)
    }
}

/// The levels embedded in the binary, each under the name that commands take.
pub fn shipped_levels() -> impl Iterator<Item = Source> {
    LEVELS
        .files()
        .filter_map(|file| Some(Source::new(file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

/// The text of an embedded asset, such as `art/sites/town.svg`.
pub fn shipped_asset(path: &str) -> Option<&'static str> {
    ASSETS.get_file(path)?.contents_utf8()
}

/// The embedded rules and tables, which lie beneath everything that a user writes.
pub(super) fn shipped_rules() -> impl Iterator<Item = Source> {
    let files = ASSETS.get_dir("rules").into_iter().flat_map(Dir::files);
    files.filter_map(|file| {
        Some(Source::new(&format!("assets/{}", file.path().display()), file.contents_utf8()?))
    })
}

/// The names of the drawings in one folder of the embedded art.
pub fn shipped_art(folder: &str) -> impl Iterator<Item = &'static str> + Clone {
    let entries = ASSETS.get_dir(format!("art/{folder}")).map_or_default(Dir::entries);
    entries.iter().filter_map(|entry| entry.path().file_stem()?.to_str())
}
