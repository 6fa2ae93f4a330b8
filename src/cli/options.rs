//! The flags of every command that applies rules.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    content::{Error, Recipe, Source},
    rules::{Family, Game, RulePlugins},
};

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// A rules file, which overrides only the values that it names; may be repeated
    #[arg(long, value_name = "FILE")]
    rules: Vec<PathBuf>,
    /// One value, such as navigate.check.base_difficulty=4; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// A party file, in place of the level's party
    #[arg(long, value_name = "FILE")]
    party: Option<PathBuf>,
    /// Leave out a rule plugin; may be repeated
    #[arg(long, value_name = "PLUGIN", value_delimiter = ',', ignore_case = true, value_parser = one_of(Family::ALL, Family::word))]
    pub without: Vec<Family>,
}

/// Lists a set of words in `--help`, and reads one of them.
pub fn one_of<T>(all: &[T], word: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Send + Sync + std::str::FromStr<Err = String> + 'static,
{
    PossibleValuesParser::new(all.iter().map(|&one| word(one))).try_map(|word| word.parse::<T>())
}

impl RuleOptions {
    /// Reads the files that the flags name, to lie over a level.
    pub fn recipe(&self, level: Option<&str>) -> Result<Recipe, Error> {
        Ok(Recipe {
            level: level.map(Source::level).transpose()?,
            party: self.party.as_deref().map(Source::read).transpose()?,
            rules: self.rules.iter().map(|path| Source::read(path)).collect::<Result<_, _>>()?,
            settings: self.settings.clone(),
        })
    }

    pub fn game(&self) -> Game {
        Game::new(RulePlugins::without(&self.without))
    }
}

/// What every shipped plugin declares. Files are checked against it even when some are left out.
pub fn manifest() -> crate::content::Manifest {
    crate::rules::Expedition::manifest(&*Game::default()).clone()
}
