//! `sixmile check`: validates a file, and says what is in it.

use std::{collections::BTreeMap, io::Write};

use serde_json::json;

use super::{
    Outcome,
    options::{RuleOptions, manifest},
    tell,
};
use crate::{
    content::{FileKind, Source},
    rules::{journal::words, lint},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level, rules or party file, or a shipped level's name
    file: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: RuleOptions,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let (source, mut recipe, manifest) = (Source::level(&args.file)?, args.options.recipe(None)?, manifest());
    let kind = FileKind::of(&source)?;
    match kind {
        FileKind::Level => recipe.level = Some(source),
        FileKind::Party => recipe.party = Some(source),
        FileKind::Rules => recipe.rules.push(source),
    }
    let (mut biomes, mut about) = (BTreeMap::<_, i32>::new(), String::new());
    let warnings = if kind == FileKind::Level {
        let scenario = recipe.load(&manifest)?;
        let (level, content) = (&scenario.level, &scenario.content);
        for (id, _) in level.ground.iter().filter_map(|(_, ground)| content.biome(ground.as_ref()?.biome)) {
            *biomes.entry(id.clone()).or_default() += 1;
        }
        let grid = level.ground.grid();
        let counts: Vec<_> = biomes.iter().map(|(id, count)| format!("{count} {id}")).collect();
        about = format!(
            "\n{}: {} by {}, {}; sites: {}; traps: {}\n{}",
            level.name,
            grid.cols,
            grid.rows,
            words::count(biomes.values().sum(), "hex"),
            level.sites.len(),
            level.traps.len(),
            counts.join(", "),
        );
        [lint::content(content), lint::level(level, content)].concat()
    } else {
        lint::content(&recipe.content(&manifest)?)
    };
    if args.json {
        let report = json!({ "kind": kind, "hexes": biomes.values().sum::<i32>(), "biomes": biomes, "warnings": warnings });
        return Ok(writeln!(out, "{report}")?);
    }
    for warning in &warnings {
        tell(format_args!("warning: {warning}"));
    }
    Ok(writeln!(out, "This is a valid {kind} file.{about}")?)
}
