//! `sixmile generate`: a new level from a seed.

use std::{io::Write, path::PathBuf};

use super::{
    Outcome,
    options::{manifest, one_of},
};
use crate::{
    content::{Difficulty, Recipe, Seedling},
    journey::store,
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sixmile generate --seed 7 --size 40x28 -o west.toml && sixmile play west.toml")]
pub struct Args {
    /// The seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Columns by rows, from 12x8 to 2000x2000
    #[arg(long, value_name = "WxH", default_value = "32x22", value_parser = size)]
    size: [i32; 2],
    /// How much time the Shadow leaves, and how many traps there are
    #[arg(long, default_value = "normal", ignore_case = true, value_parser = one_of(Difficulty::ALL, Difficulty::word))]
    difficulty: Difficulty,
    /// The level file to write
    #[arg(short, long, value_name = "LEVEL")]
    output: PathBuf,
    /// Replace that file if it is there
    #[arg(long)]
    force: bool,
}

fn size(typed: &str) -> Result<[i32; 2], &'static str> {
    let sides = typed
        .split_once(['x', 'X', '×'])
        .and_then(|(cols, rows)| Some([cols.trim().parse().ok()?, rows.trim().parse().ok()?]));
    sides.ok_or("write a size as 32x22")
}

pub fn run(&Args { seed, size, difficulty, ref output, force }: &Args, out: &mut impl Write) -> Outcome {
    let level = Seedling { seed, size, difficulty }.grow(&Recipe::default().content(&manifest())?)?;
    store::create(output, level.text(), force)?;
    let (name, summary) = level.blurb().unwrap_or_default();
    Ok(writeln!(out, "{name}. {summary}\nWritten to {}.", output.display())?)
}
