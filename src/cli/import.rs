//! `sixmile import`: a map from another program, as a level file.

use std::{io::Write, path::PathBuf};

use super::{
    Outcome,
    options::{RuleOptions, manifest},
};
use crate::{
    content::{Error, Recipe},
    journey::{export::table::Table, store},
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sixmile import valley.txt -o valley.toml
  sixmile import world.tmx -o world.toml --legend tiles.txt")]
pub struct Args {
    /// A Text Mapper, Tiled (XML or JSON) or Worldographer map
    map: String,
    /// The level file to write
    #[arg(short, long, value_name = "LEVEL")]
    output: PathBuf,
    /// Replace that file if it is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: RuleOptions,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let layers = args.options.recipe(None)?;
    let import = args.options.import(&args.map, &layers)?;
    if !import.is_map() {
        return Err(Error::new(&args.map, "this is a level already, and not a map to import").into());
    }
    if std::fs::canonicalize(&args.output).ok() == std::fs::canonicalize(&args.map).ok() {
        return Err(
            Error::new(&args.map, "the level cannot be written over the map that it comes from").into()
        );
    }
    Recipe { level: Some(import.level.clone()), ..layers }.load(&manifest())?;
    store::create(&args.output, import.level.text(), args.force)?;
    for warning in import.warnings() {
        super::warn(warning);
    }
    let rows = import.names.iter().map(|reading| {
        let meaning = reading.meaning.as_ref().map_or("unknown".into(), ToString::to_string);
        vec![reading.name.clone(), reading.count.to_string(), meaning]
    });
    let table = Table { headings: vec!["Name", "Count", "Read as"], rows: rows.collect() };
    Ok(writeln!(out, "{table}\nWritten to {}.", args.output.display())?)
}
