//! `sixmile` and `sixmile play`: the window.

use super::{
    Failure, Outcome,
    options::{RuleOptions, manifest},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A shipped level (first-light, far-west) or a level file
    level: String,
    /// The seed for all dice and cards [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    options: RuleOptions,
}

const NO_WINDOW: &str = "These commands need no window:
  sixmile run first-light --orders -     play by typing orders
  sixmile run first-light --bot careful  watch a bot play
  sixmile rules, sixmile odds, sixmile check";

pub fn title_screen() -> Outcome {
    open(&RuleOptions::default(), crate::content::Recipe::default(), None)
}

pub fn run(args: &Args) -> Outcome {
    let recipe = args.options.recipe(Some(&args.level))?;
    // A bad file is reported here, before any window opens.
    recipe.load(&manifest())?;
    open(&args.options, recipe, args.seed)
}

#[cfg(feature = "window")]
fn open(options: &RuleOptions, recipe: crate::content::Recipe, seed: Option<u64>) -> Outcome {
    let launch = crate::view::Launch { recipe, seed, without: options.without.clone() };
    crate::view::open(launch).map_err(|cause| Failure::Other(format!("{cause}\n{NO_WINDOW}")))
}

#[cfg(not(feature = "window"))]
fn open(_: &RuleOptions, _: crate::content::Recipe, _: Option<u64>) -> Outcome {
    Err(Failure::Other(format!(
        "this build has no window: it was made without the `window` feature.\n{NO_WINDOW}"
    )))
}
