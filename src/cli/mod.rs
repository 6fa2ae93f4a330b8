//! The command line: one file for each subcommand.

mod check;
mod edit;
mod export;
mod generate;
mod import;
mod lab;
mod odds;
mod options;
mod play;
mod playtest;
mod prompt;
mod record;
mod replay;
mod route;
mod rules;
mod run;
mod schema;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

use crate::{content, journey::Trouble};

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
  sixmile route first-light Ferrow 0306
  sixmile run first-light --save trip.json && sixmile export trip.json -o trip.html
  sixmile playtest far-west --sweep navigate.check.base_difficulty=4,5,6
  sixmile play my-map.tmx
  sixmile generate --seed 7 -o west.toml && sixmile edit west.toml
  sixmile odds dice --pool 7 --difficulty 8 --complexity 3
  sixmile rules navigate.check";

#[derive(Debug, Subcommand)]
enum Command {
    /// Open a level or a save in the window
    Play(play::Args),
    /// Play without a window, by orders or by a bot, and print the journal
    Run(run::Args),
    /// Print the rulebook, with the values in force
    Rules(rules::Args),
    /// Work out the exact odds of a check
    #[command(subcommand)]
    Odds(odds::Args),
    /// Plan the least-Density route through waypoints, day by day
    Route(route::Args),
    /// Watch a saved journey, or check that its orders still give its journal
    Replay(replay::Args),
    /// Turn a game master's notes into a journey, rolling nothing
    Record(record::Args),
    /// Export a journey or a level as SVG, PNG, HTML, Markdown or CSV
    Export(export::Args),
    /// Have a bot play many games, and compare rules on the same seeds
    Playtest(playtest::Args),
    /// Playtest a level in the window, with a control for each rule value
    Lab(lab::Args),
    /// Turn a Text Mapper, Tiled or Worldographer map into a level
    Import(import::Args),
    /// Make a new level from a seed
    Generate(generate::Args),
    /// Open a level in the editor
    Edit(edit::Args),
    /// Validate a level, a map, a rules or party file, or a save
    Check(check::Args),
    /// Print the JSON Schema for a kind of file
    Schema(schema::Args),
    /// Print a shell's completions
    #[command(
        after_help = "Example:\n  sixmile completions bash > ~/.local/share/bash-completion/completions/sixmile"
    )]
    Completions { shell: clap_complete::Shell },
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

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::File(error) => Self::Input(error),
            other => Self::Other(other.to_string()),
        }
    }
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
        Some(Command::Route(args)) => route::run(&args, &mut out),
        Some(Command::Replay(args)) => replay::run(&args, &mut out),
        Some(Command::Record(args)) => record::run(&args, &mut out),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Playtest(args)) => playtest::run(&args, &mut out),
        Some(Command::Lab(args)) => lab::run(&args),
        Some(Command::Import(args)) => import::run(&args, &mut out),
        Some(Command::Generate(args)) => generate::run(&args, &mut out),
        Some(Command::Edit(args)) => edit::run(&args),
        Some(Command::Completions { shell }) => completions(shell, &mut out),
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

fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sixmile", &mut script);
    Ok(out.write_all(&script)?)
}

/// Writes a line to stderr. If that is closed, there is nobody left to tell.
fn tell(line: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{line}");
}

fn warn(warning: impl std::fmt::Display) {
    tell(format_args!("warning: {warning}"));
}
