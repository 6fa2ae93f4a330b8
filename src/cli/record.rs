//! `sixmile record`: a game master's notes, as a journey.

use std::{io::Write, path::PathBuf};

use super::{Outcome, options::RuleOptions};
use crate::{
    content::Source,
    journey::{Journeying, notes, store},
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Notes have a day to a line:\n  day 3: 0712 0812 camp \"Met the ferryman\"

Example:
  sixmile record first-light notes.txt -o table.json")]
pub struct Args {
    /// A shipped level (such as far-west), a level file or a map
    level: String,
    /// The notes
    notes: PathBuf,
    /// The save to write
    #[arg(short, long, value_name = "SAVE")]
    output: PathBuf,
    #[command(flatten)]
    options: RuleOptions,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let mut game = args.options.game();
    for warning in
        notes::record(&mut game, args.options.recipe(Some(&args.level))?, &Source::read(&args.notes)?)?
    {
        super::warn(warning);
    }
    let save = game.save()?;
    store::keep(&save, &args.output)?;
    Ok(writeln!(out, "{}.", save.summary())?)
}
