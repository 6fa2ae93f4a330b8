//! `sixmile edit`: the level editor, in the window.

use super::{
    Outcome,
    options::{RuleOptions, manifest},
    play,
};
use crate::content::Sketch;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sixmile edit vale.toml
  sixmile edit world.tmx")]
pub struct Args {
    /// A level file; or a shipped level or a map, which is saved as a new file
    level: String,
    #[command(flatten)]
    options: RuleOptions,
}

pub fn run(args: &Args) -> Outcome {
    // A level with faults can be edited, as long as its map can be drawn.
    let recipe = args.options.recipe(Some(&args.level))?;
    let content = recipe.content(&manifest())?;
    recipe.level.iter().try_for_each(|level| Sketch::of(level, &content).map(drop))?;
    play::open_editor(recipe)
}
