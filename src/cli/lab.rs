//! `sixmile lab`: the lab, in the window.

use super::{Outcome, options::RuleOptions, play};
use crate::content::Error;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sixmile lab far-west")]
pub struct Args {
    /// A shipped level (such as far-west), a level file or a map
    level: String,
    #[command(flatten)]
    options: RuleOptions,
}

pub fn run(args: &Args) -> Outcome {
    if !args.options.without.is_empty() {
        return Err(Error::new("--without", "the lab starts with every plugin")
            .fix("leave them out in its window".to_owned())
            .into());
    }
    play::open_lab(args.options.recipe(Some(&args.level))?)
}
