//! `sixmile schema`: a JSON Schema for an editor.

use std::io::Write;

use super::{
    Outcome,
    options::{manifest, one_of},
};
use crate::content::{FileKind, schema};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sixmile schema level > level.json")]
pub struct Args {
    /// The kind of file
    #[arg(ignore_case = true, value_parser = one_of(FileKind::ALL, FileKind::word))]
    kind: FileKind,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    Ok(writeln!(out, "{:#}", schema(args.kind, &manifest()))?)
}
