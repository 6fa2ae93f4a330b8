//! The command line: one file for each subcommand.

mod check;
mod odds;
mod options;
mod play;
mod prompt;
mod rules;
mod run;
mod schema;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::content;

/// A hex-crawl: lead a small party west, and rekindle the Towers before the Shadow reaches home.
///
/// With no command, opens the title screen.
#[derive(Debug, Parser)]
#[command(name = "sixmile", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "Examples:
  sixmile play first-light
  sixmile run far-west --bot careful --seed 7
  sixmile odds dice --pool 7 --difficulty 8 --complexity 3
  sixmile rules navigate.check";

#[derive(Debug, Subcommand)]
enum Command {
    /// Open a level in the window
    Play(play::Args),
    /// Play without a window, by orders or by a bot, and print the journal
    Run(run::Args),
    /// Print the rulebook, with the values in force
    Rules(rules::Args),
    /// Work out the exact odds of a check
    #[command(subcommand)]
    Odds(odds::Args),
    /// Validate a level, rules or party file
    Check(check::Args),
    /// Print the JSON Schema for a kind of file
    Schema(schema::Args),
}

/// Why a command fails.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] content::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Other(String),
}

type Outcome = Result<(), Failure>;

/// Runs the command on the command line.
pub fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let outcome = match Cli::parse().command {
        None => play::title_screen(),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Run(args)) => run::run(&args, &mut out),
        Some(Command::Rules(args)) => rules::run(&args, &mut out),
        Some(Command::Odds(args)) => odds::run(&args, &mut out),
        Some(Command::Check(args)) => check::run(&args, &mut out),
        Some(Command::Schema(args)) => schema::run(&args, &mut out),
    };
    let flushed = out.flush();
    match outcome.and(flushed.map_err(Failure::from)) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Input(error)) => {
            _ = miette::set_hook(Box::new(|_| {
                Box::new(miette::MietteHandlerOpts::new().wrap_lines(false).build())
            }));
            tell(format_args!("{:?}", miette::Report::new(error)));
        }
        Err(failure) => tell(format_args!("sixmile: {failure}")),
    }
    ExitCode::FAILURE
}

/// Writes a line to stderr. If that is closed, there is nobody left to tell.
fn tell(line: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{line}");
}
