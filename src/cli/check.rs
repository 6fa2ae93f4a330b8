//! `sixmile check`: validates a file, and says what is in it.

use std::{collections::BTreeMap, io::Write};

use serde_json::json;

use super::{
    Outcome,
    options::{RuleOptions, as_save, manifest},
};
use crate::{
    content::{FileKind, Id, Scenario},
    journey::{Journey, Journeying},
    rules::{Expedition, journal::words, lint},
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sixmile check vale.toml
  sixmile check world.tmx --legend tiles.txt --json")]
pub struct Args {
    /// A level, map, rules or party file, a save, or a shipped level's name
    file: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: RuleOptions,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    if let Some(path) = as_save(&args.file) {
        let game = args.options.take_up(path)?;
        let journey = Journey::of(game.save()?, game.manifest())?;
        let (biomes, summary) = (biomes(&journey.scenario), journey.save.summary());
        return report(args, "save", &biomes, &[], &format!("\n{summary}"), out);
    }
    let (mut recipe, manifest) = (args.options.recipe(None)?, manifest());
    let import = args.options.import(&args.file, &recipe)?;
    let source = import.level.clone();
    let kind = FileKind::of(&source)?;
    match kind {
        FileKind::Level => recipe.level = Some(source),
        FileKind::Party => recipe.party = Some(source),
        FileKind::Rules => recipe.rules.push(source),
    }
    let (mut counted, mut about) = (BTreeMap::new(), String::new());
    let warnings = if kind == FileKind::Level {
        let scenario = recipe.load(&manifest)?;
        let (level, content) = (&scenario.level, &scenario.content);
        counted = biomes(&scenario);
        let grid = level.ground.grid();
        let counts: Vec<_> = counted.iter().map(|(id, count)| format!("{count} {id}")).collect();
        about = format!(
            "\n{}: {} by {}, {}; sites: {}; traps: {}\n{}",
            level.name,
            grid.cols,
            grid.rows,
            words::count(counted.values().sum::<i32>(), "hex"),
            level.sites.len(),
            level.traps.len(),
            counts.join(", "),
        );
        [import.warnings(), lint::content(content), lint::level(level, content)].concat()
    } else {
        lint::content(&recipe.content(&manifest)?)
    };
    report(args, if import.is_map() { "map" } else { kind.word() }, &counted, &warnings, &about, out)
}

/// How many hexes of each biome a level has.
fn biomes(Scenario { level, content }: &Scenario) -> BTreeMap<Id, i32> {
    let mut counts = vec![0; content.biomes.len()];
    for ground in level.ground.iter().filter_map(|(_, ground)| ground.as_ref()) {
        counts[usize::from(ground.biome.0)] += 1;
    }
    content.biomes.keys().cloned().zip(counts).filter(|(_, count)| *count > 0).collect()
}

fn report(
    args: &Args,
    kind: &str,
    biomes: &BTreeMap<Id, i32>,
    warnings: &[String],
    about: &str,
    out: &mut impl Write,
) -> Outcome {
    if args.json {
        let report = json!({ "kind": kind, "hexes": biomes.values().sum::<i32>(), "biomes": biomes, "warnings": warnings });
        return Ok(writeln!(out, "{report}")?);
    }
    for warning in warnings {
        super::warn(warning);
    }
    Ok(writeln!(out, "This is a valid {kind} file.{about}")?)
}
