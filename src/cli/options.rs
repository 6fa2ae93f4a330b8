//! The flags of every command that applies rules.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Failure;
use crate::{
    content::{Difficulty, Error, Import, Legend, Recipe, Source},
    journey::{self, Act, Journeying, Save, store},
    rules::{Family, Game},
};

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// A rules file, which overrides only the values that it names; may be repeated
    #[arg(long, value_name = "FILE")]
    rules: Vec<PathBuf>,
    /// One value, such as travel.enter.stamina=2; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// A party file, in place of the level's party
    #[arg(long, value_name = "FILE")]
    party: Option<PathBuf>,
    /// What the names in a map file mean: lines of `name = biome`
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,
    /// Lays a set of easier or harder rule values beneath any --rules [default: normal]
    #[arg(id = "game_difficulty", long = "difficulty", value_name = "DIFFICULTY", ignore_case = true, value_parser = one_of(Difficulty::ALL, Difficulty::word))]
    difficulty: Option<Difficulty>,
    /// Leave out a rule plugin; may be repeated
    #[arg(long, value_name = "PLUGIN", value_delimiter = ',', ignore_case = true, value_parser = one_of(Family::ALL, Family::word))]
    pub without: Vec<Family>,
}

/// What `--bot` takes.
pub const BOTS: &str = "careful, reckless, random, habit or habit:HEXES:PACE";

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
        let layers = self.layers()?;
        let Some(level) = level else { return Ok(layers) };
        let import = self.import(level, &layers)?;
        for warning in import.warnings() {
            super::warn(warning);
        }
        Ok(Recipe { level: Some(import.level), ..layers })
    }

    /// Opens a level, or a map as one, under layers that have been read: a pipe can be read only once.
    pub fn import(&self, level: &str, layers: &Recipe) -> Result<Import, Error> {
        if let Some(save) = as_save(level).filter(|path| path.exists()) {
            return Err(Error::new(save.display(), "this looks like a save, and a level is needed"));
        }
        let rules = Recipe { party: None, ..layers.clone() };
        let legend = self
            .legend
            .as_deref()
            .map(|path| Legend::read(&Source::read(path)?, &rules.content(&manifest())?));
        Import::open(level, &legend.transpose()?.unwrap_or_default(), &rules)
    }

    fn layers(&self) -> Result<Recipe, Error> {
        let rules = self.difficulty.and_then(Source::difficulty).map(Ok).into_iter();
        Ok(Recipe {
            party: self.party.as_deref().map(Source::read).transpose()?,
            rules: rules.chain(self.rules.iter().map(|path| Source::read(path))).collect::<Result<_, _>>()?,
            settings: self.settings.clone(),
            ..Recipe::default()
        })
    }

    /// The flags as they would be typed.
    pub fn flags(&self) -> impl Iterator<Item = (&'static str, String)> {
        let files = self
            .rules
            .iter()
            .map(|path| ("--rules", path))
            .chain(self.party.iter().map(|path| ("--party", path)))
            .chain(self.legend.iter().map(|path| ("--legend", path)));
        let files = files.map(|(flag, path)| (flag, path.display().to_string()));
        files
            .chain(self.difficulty.map(|one| ("--difficulty", one.to_string())))
            .chain(self.settings.iter().map(|one| ("--set", one.clone())))
            .chain(self.without.iter().map(|one| ("--without", one.to_string())))
    }

    pub fn game(&self) -> Game {
        journey::game(self.without.iter().copied())
    }

    /// Whether any flag changes a rule's values or content.
    fn amends(&self) -> bool {
        !self.rules.is_empty() || !self.settings.is_empty() || self.difficulty.is_some()
    }

    /// Takes up a save. Any rules files and settings lie over its own from here on.
    pub fn take_up(&self, path: &Path) -> Result<Game, Failure> {
        if self.party.is_some() || !self.without.is_empty() {
            return Err(Error::new(
                path.display(),
                "a save has its own party and plugins: leave out --party and --without",
            )
            .into());
        }
        let (save, mut game) = take_up(path)?;
        if self.amends() {
            let (more, mut files) = (self.recipe(None)?, save.record.files().clone());
            // A difficulty takes the place of the last, which may have named other values.
            files
                .rules
                .retain(|file| self.difficulty.is_none() || file.name().parse::<Difficulty>().is_err());
            let mut files = more.rules.into_iter().try_fold(files, Recipe::under)?;
            files.settings.extend(more.settings);
            game.act(Act::Amended { files: Box::new(files) })?;
        }
        Ok(game)
    }
}

/// The path of a save, if that is what a name on the command line stands for.
pub fn as_save(name: &str) -> Option<&Path> {
    Some(Path::new(name)).filter(|path| {
        store::is_save(path) && crate::content::shipped_levels().all(|level| level.name() != name)
    })
}

/// Reads a save, and takes it up in a game with the plugins that it was played with.
pub fn take_up(path: &Path) -> Result<(Save, Game), Failure> {
    let save = store::load(path)?;
    let mut game = journey::game(save.record.outset.without.iter().copied());
    game.take_up(&save).map_err(|trouble| store::damaged(path, &trouble))?;
    Ok((save, game))
}

/// What every shipped plugin declares. Files are checked against it even when some are left out.
pub fn manifest() -> crate::content::Manifest {
    crate::rules::Expedition::manifest(&*Game::default()).clone()
}
