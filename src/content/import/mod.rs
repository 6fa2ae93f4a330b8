//! Maps from Text Mapper, Tiled and Worldographer, as levels.
//!
//! Each reader gives a `Survey` of names on hexes. A [`Legend`] says what the names mean, and the survey is
//! then written out as an ordinary level file.

mod legend;
mod survey;
mod text_mapper;
mod tiled;
mod worldographer;

use std::{path::Path, str::FromStr};

pub use legend::{Legend, Meaning};
use xmlparser::{ElementEnd, Token, Tokenizer};

use super::{
    Error, Manifest, Recipe, Source, shipped_levels,
    source::{SIZE_LIMIT, bytes_of, read_at_most},
    suggest,
};

/// The most that a compressed map may unpack to, in bytes.
const UNPACKED_LIMIT: u64 = 128 << 20;
/// How deep its XML may be nested.
const DEPTH: i32 = 64;

/// A level, and how its names were read if it was made from a map.
#[derive(Clone, Debug)]
pub struct Import {
    /// The level file.
    pub level: Source,
    /// Each name in the map, the commonest first. A level file has none.
    pub names: Vec<Reading>,
    /// What else was left out or filled in.
    pub notes: Vec<String>,
}

/// A name in a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// As the map spells it.
    pub name: String,
    /// How often it is there.
    pub count: usize,
    /// What it was taken for, if anything matched.
    pub meaning: Option<Meaning>,
}

impl Import {
    /// Opens a shipped level by its name, a level file, or a map. `rules` may add biomes for the legend to name.
    ///
    /// # Errors
    /// If it is none of these, or cannot be read.
    pub fn open(name: &str, legend: &Legend, rules: &Recipe) -> Result<Self, Error> {
        let id = name.trim().to_lowercase().replace([' ', '_'], "-");
        match shipped_levels().find(|level| level.name() == id) {
            Some(level) => Ok(Self::of_level(level)),
            None if super::disk::exists(Path::new(name)) => {
                Self::read(Path::new(name), &bytes_of(Path::new(name), SIZE_LIMIT)?, legend, rules)
            }
            None => {
                let levels: Vec<_> = shipped_levels().collect();
                Err(Error::new(name, "there is no such file or shipped level")
                    .fix(suggest(name, levels.iter().map(Source::name))))
            }
        }
    }

    fn of_level(level: Source) -> Self {
        Self { level, names: Vec::new(), notes: Vec::new() }
    }

    /// The same for a file's bytes. Its kind is told by what is in it, unless it is named `.toml`.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn read(path: &Path, bytes: &[u8], legend: &Legend, rules: &Recipe) -> Result<Self, Error> {
        let unpacked = bytes
            .starts_with(&[0x1f, 0x8b])
            .then(|| read_at_most(flate2::read::GzDecoder::new(bytes), UNPACKED_LIMIT));
        let unpacked = unpacked.transpose().map_err(|cause| {
            Error::new(
                path.display(),
                format!("this file is cut off, damaged or too large once unpacked: {cause}"),
            )
        })?;
        let source = Source::decode(path, unpacked.as_deref().unwrap_or(bytes))?;
        let text = source.text().trim_start();
        let survey = match text.chars().next() {
            _ if path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("toml")) => {
                return Ok(Self::of_level(source));
            }
            Some('<') => {
                let document = xml(&source)?;
                match document.root_element() {
                    map if map.has_attribute("hexOrientation") => worldographer::read(&source, map)?,
                    map => tiled::read(&source, &tiled::from_xml(map))?,
                }
            }
            Some('{') => tiled::read(&source, &json(&source)?)?,
            _ if text.parse::<toml::Table>().is_ok_and(|table| !table.is_empty()) => {
                return Ok(Self::of_level(source));
            }
            _ => match text_mapper::read(&source)? {
                Some(survey) => survey,
                None if text.contains('=') && !text.contains("attributes") => {
                    return Ok(Self::of_level(source));
                }
                None => {
                    let error =
                        Error::new(source.name(), "this is neither a level nor a map: it has no hexes");
                    return Err(error.fix("a Text Mapper map has lines such as `0101 forest`".to_owned()));
                }
            },
        };
        survey.write(&source, legend, &rules.content(&Manifest::default())?)
    }

    /// Whether it was made from a map.
    pub fn is_map(&self) -> bool {
        !self.names.is_empty()
    }

    /// The names that matched nothing.
    pub fn unmatched(&self) -> impl Iterator<Item = &Reading> {
        self.names.iter().filter(|reading| reading.meaning.is_none())
    }

    /// Everything that its owner should be told.
    pub fn warnings(&self) -> Vec<String> {
        let unmatched = self.unmatched().map(|Reading { name, count, .. }| {
            format!("`{name}` ({count}) matches nothing: a legend can say what it is")
        });
        unmatched.chain(self.notes.iter().cloned()).collect()
    }
}

fn xml(source: &Source) -> Result<roxmltree::Document<'_>, Error> {
    // The parser recurses, so the depth is measured first. Entities could hide more of it.
    let mut depth = 0;
    for token in Tokenizer::from(source.text().trim_start()).map_while(Result::ok) {
        depth += match token {
            Token::ElementEnd { end: ElementEnd::Open, .. } => 1,
            Token::ElementEnd { end: ElementEnd::Close(..), .. } => -1,
            Token::EntityDeclaration { .. } => {
                return Err(Error::new(source.name(), "a map cannot declare XML entities"));
            }
            _ => 0,
        };
        if depth > DEPTH {
            return Err(Error::new(source.name(), format!("this XML is nested over {DEPTH} deep")));
        }
    }
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 10_000_000, ..Default::default() };
    roxmltree::Document::parse_with_options(source.text().trim_start(), options).map_err(|error| {
        let cut = !source.text().trim_end().ends_with("</map>")
            && !source.text().trim_end().ends_with("</tileset>");
        Error::new(
            source.name(),
            format!("this file is {}: {error}", if cut { "cut off before its end" } else { "not sound XML" }),
        )
    })
}

fn json(source: &Source) -> Result<serde_json::Value, Error> {
    serde_json::from_str(source.text()).map_err(|error| {
        Error::new(
            source.name(),
            format!(
                "this file is {}: {error}",
                if error.is_eof() { "cut off before its end" } else { "not sound JSON" }
            ),
        )
    })
}

fn attribute<T: FromStr>(node: roxmltree::Node, name: &str) -> Option<T> {
    node.attribute(name)?.trim().parse().ok()
}
