//! `sixmile replay`: the journey viewer, or a check that a save's orders give its journal.

use std::{io::Write, path::PathBuf};

use super::{Failure, Outcome, options::take_up, play};
use crate::rules::journal::words::count;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sixmile replay trip.json
  sixmile replay trip.json --verify")]
pub struct Args {
    /// A save
    save: PathBuf,
    /// Rerun its orders without a window, and name the first difference
    #[arg(long)]
    verify: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    if !args.verify {
        return play::open_save(&args.save, true);
    }
    let (save, mut game) = take_up(&args.save)?;
    if let Some(difference) = save.first_difference(&mut game)? {
        return Err(Failure::Other(format!("{}: {difference}", args.save.display())));
    }
    let (orders, entries) = (count(save.record.orders.len(), "order"), save.journal.len());
    Ok(writeln!(out, "{}: no difference in {orders} and {entries} journal entries.", save.summary())?)
}
