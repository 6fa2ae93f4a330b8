//! What the names in a map mean: the shipped synonyms, and a user's own legend over them.

use std::{collections::BTreeMap, sync::LazyLock};

use heck::ToKebabCase;
use indexmap::IndexMap;

use crate::content::{Content, Error, Id, Line, Source, shipped_asset, suggest};

/// What a name in a map stands for.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Meaning {
    /// This ground.
    Biome(Id),
    /// This ground, unless another name on the hex says more.
    Colour(Id),
    /// A site of this kind.
    Site(Id),
    /// A road, a river or the Wall.
    Line(Line),
    /// Nothing that matters to a traveller.
    #[display("nothing")]
    Nothing,
    /// A hex that is not on the map.
    #[display("blank")]
    Blank,
}

impl Meaning {
    /// Every meaning that a legend can give.
    pub fn all(content: &Content) -> impl Iterator<Item = Self> + Clone {
        let (biomes, sites) = (content.biomes.keys().cloned(), content.sites.keys().cloned());
        let lines = [Line::Road, Line::River, Line::Wall].map(Self::Line);
        biomes.map(Self::Biome).chain(sites.map(Self::Site)).chain(lines).chain([Self::Nothing, Self::Blank])
    }
}

/// Each meaning in the shipped table, with its words.
static SYNONYMS: LazyLock<Vec<(Meaning, Vec<String>)>> = LazyLock::new(|| {
    let table: IndexMap<String, IndexMap<String, String>> =
        shipped_asset("import/synonyms.toml").and_then(|text| toml::from_str(text).ok()).unwrap_or_default();
    let entries =
        table.iter().flat_map(|(section, entries)| entries.iter().map(move |entry| (section, entry)));
    let entries = entries.filter_map(|(section, (id, words))| {
        let meaning = match (&**section, &**id) {
            ("biomes", id) => Meaning::Biome(id.into()),
            ("colours", id) => Meaning::Colour(id.into()),
            ("sites", id) => Meaning::Site(id.into()),
            ("lines", id) => Meaning::Line(id.parse().ok()?),
            (_, "blank") => Meaning::Blank,
            _ => Meaning::Nothing,
        };
        Some((meaning, words.split(' ').map(String::from).collect()))
    });
    entries.collect()
});

/// A name with its case, spacing and punctuation made uniform.
fn plain(name: &str) -> String {
    name.to_lowercase().to_kebab_case()
}

/// A user's own meanings for names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend(BTreeMap<String, Meaning>);

impl Legend {
    /// Reads lines of `name = meaning`, either of which may be in quotes.
    ///
    /// # Errors
    /// At the first line that is not that, or whose meaning is unknown.
    pub fn read(source: &Source, content: &Content) -> Result<Self, Error> {
        let mut legend = Self::default();
        for (span, line) in source.lines() {
            let line = line.trim();
            if !line.contains(char::is_alphanumeric) || line.starts_with(['#', '[']) {
                continue;
            }
            let fault = |cause| Error::at(source, span.clone(), cause);
            let (name, word) = line.split_once('=').ok_or_else(|| {
                fault("this is not `name = meaning`".to_owned())
                    .fix("for example: \"dark wood\" = \"forest\"; a note starts with #".to_owned())
            })?;
            let word = plain(word.split('#').next().unwrap_or_default());
            let meaning = Meaning::all(content)
                .find(|meaning| plain(&meaning.to_string()) == word)
                .ok_or_else(|| {
                    let nearest = suggest(&word, Meaning::all(content).map(|meaning| meaning.to_string()));
                    fault(format!("`{word}` is not a biome, a kind of site or a line")).fix(nearest)
                })?;
            if legend.0.insert(plain(name), meaning.clone()).is_some_and(|old| old != meaning) {
                return Err(fault(format!("{} has another meaning above", name.trim())));
            }
        }
        Ok(legend)
    }

    /// Gives a name a meaning.
    pub fn set(&mut self, name: &str, meaning: Meaning) {
        self.0.insert(plain(name), meaning);
    }

    /// What a name means, if anything says.
    pub(super) fn meaning(&self, name: &str, content: &Content) -> Option<Meaning> {
        let whole = plain(name);
        let synonym = |fits: &dyn Fn(&Meaning, &String) -> bool| {
            SYNONYMS
                .iter()
                .find(|(meaning, words)| words.iter().any(|word| fits(meaning, word)))
                .map(|entry| entry.0.clone())
        };
        // A tile that is known only by its number must not take a meaning from its tileset's name.
        let parts = if name.contains('#') { String::new() } else { name.to_kebab_case() };
        let among_parts = |meaning: &Meaning, word: &String| {
            let is_it = |part: &str| {
                [Some(part), part.strip_suffix('s'), part.strip_suffix("es")].contains(&Some(word))
            };
            !matches!(meaning, Meaning::Colour(_) | Meaning::Blank) && parts.split('-').any(is_it)
        };
        (self.0.get(&whole).cloned())
            .or_else(|| Meaning::all(content).find(|meaning| plain(&meaning.to_string()) == whole))
            .or_else(|| synonym(&|_, word| *word == whole))
            .or_else(|| synonym(&among_parts))
    }
}
