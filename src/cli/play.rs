//! `sixmile` and `sixmile play`: the window.

use std::path::Path;

use super::{
    Failure, Outcome,
    options::{RuleOptions, as_save, manifest, take_up},
};
use crate::{
    content::{Error, Recipe},
    rules::Family,
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sixmile play far-west --seed 7 --difficulty hard
  sixmile play trip.json")]
pub struct Args {
    /// A shipped level (such as far-west), a level or map file, or a save
    #[arg(value_name = "LEVEL|SAVE")]
    level: String,
    /// The seed for all dice and cards [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    options: RuleOptions,
}

const NO_WINDOW: &str = "These commands need no window:
  sixmile run first-light --orders -       play by typing orders
  sixmile run first-light --bot careful    watch a bot play
  sixmile export SAVE -o journey.html      watch a journey in a browser
  sixmile playtest, route, rules, odds, record, import, generate, check";

/// What the window is to open on.
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window reads it"))]
enum Opening<'a> {
    Title,
    Level(Recipe, Option<u64>),
    Lab(Recipe),
    Edit(Recipe),
    Save { path: &'a Path, watch: bool },
}

pub fn title_screen() -> Outcome {
    open(Opening::Title, Vec::new())
}

pub fn run(args: &Args) -> Outcome {
    // A bad file is reported here, before any window opens.
    if let Some(path) = as_save(&args.level) {
        if args.seed.is_some() || args.options != RuleOptions::default() {
            let error = Error::new(path.display(), "a save has its own seed, rules and party");
            return Err(error
                .fix("to change its rules: sixmile run SAVE --days 0 --set KEY=VALUE --save NEW".to_owned())
                .into());
        }
        return open_save(path, false);
    }
    let recipe = args.options.recipe(Some(&args.level))?;
    recipe.load(&manifest())?;
    open(Opening::Level(recipe, args.seed), args.options.without.clone())
}

pub fn open_lab(recipe: Recipe) -> Outcome {
    recipe.load(&manifest())?;
    open(Opening::Lab(recipe), Vec::new())
}

pub fn open_editor(recipe: Recipe) -> Outcome {
    open(Opening::Edit(recipe), Vec::new())
}

pub fn open_save(path: &Path, watch: bool) -> Outcome {
    let (save, _) = take_up(path)?;
    open(Opening::Save { path, watch }, save.record.outset.without.into_iter().collect())
}

#[cfg(feature = "window")]
fn open(opening: Opening, without: Vec<Family>) -> Outcome {
    use crate::view::{self, Launch};

    let launch = match opening {
        Opening::Title => Launch::Title,
        Opening::Lab(recipe) => Launch::Lab(recipe),
        Opening::Edit(recipe) => Launch::Edit(recipe),
        Opening::Level(recipe, seed) => Launch::Level(recipe, seed),
        Opening::Save { path, watch: false } => Launch::Save(path.into()),
        Opening::Save { path, watch: true } => Launch::Replay(path.into()),
    };
    view::open(launch, without).map_err(|cause| Failure::Other(format!("{cause}\n{NO_WINDOW}")))
}

#[cfg(not(feature = "window"))]
fn open(_: Opening, _: Vec<Family>) -> Outcome {
    Err(Failure::Other(format!(
        "this build has no window: it was made without the `window` feature.\n{NO_WINDOW}"
    )))
}
