//! `sixmile odds`: the exact chance of a check.

use std::io::Write;

use clap::value_parser;
use serde_json::json;

use super::{
    Outcome,
    options::{RuleOptions, manifest},
};
use crate::{
    content::Dtn,
    rules::{
        Rule,
        check::{DiceRule, Flip, Pool, Test},
    },
};

#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Examples:
  sixmile odds dice --pool 7 --difficulty 8 --complexity 3
  sixmile odds flip --cards 2 --bonus 3 --dtn 12")]
pub enum Args {
    /// A pool of d10s
    // Here `--difficulty` is the die's.
    #[command(allow_negative_numbers = true, mut_arg("game_difficulty", |flag| flag.long("game-difficulty")))]
    Dice {
        /// How many dice
        #[arg(long, value_parser = value_parser!(i32).range(0..=1000))]
        pool: i32,
        /// What a die must reach
        #[arg(long, value_parser = value_parser!(i32).range(-1000..=1000))]
        difficulty: i32,
        /// How many successes it takes
        #[arg(long, default_value_t = 1, value_parser = value_parser!(i32).range(0..=10_000))]
        complexity: i32,
        /// What is added to each die
        #[arg(long, default_value_t = 0, value_parser = value_parser!(i32).range(-1000..=1000))]
        modifier: i32,
        #[command(flatten)]
        common: Common,
    },
    /// A flip of cards
    #[command(allow_negative_numbers = true)]
    Flip {
        /// The Skill's rank with its flip modifiers; below 1, the lowest of 2 − N cards is kept
        #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(-50..=52))]
        cards: i32,
        /// The Aspect plus shifts
        #[arg(long, default_value_t = 0, value_parser = value_parser!(i32).range(-1000..=1000))]
        bonus: i32,
        /// The total to reach
        #[arg(long, value_parser = value_parser!(i32).range(-1000..=1000))]
        dtn: i32,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Debug, clap::Args)]
pub struct Common {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: RuleOptions,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let (Args::Dice { common, .. } | Args::Flip { common, .. }) = args;
    let content = common.options.recipe(None)?.content(&manifest())?;
    let (test, name, needed, results) = match *args {
        Args::Dice { pool: dice, difficulty, complexity, modifier, .. } => {
            let pool = Pool {
                dice,
                difficulty,
                complexity,
                modifier,
                ten_bonus: DiceRule::from_content(&content).ten_bonus,
            };
            (Test::Dice(pool), "successes", complexity, pool.distribution())
        }
        Args::Flip { cards: count, bonus, dtn, .. } => {
            let flip = Flip { count, bonus, dtn: Dtn(dtn) };
            (Test::Flip(flip), "total", dtn, flip.distribution())
        }
    };
    let chance = test.chance().0;
    if common.json {
        // Past 15 places there is only the noise of floating point.
        let tidy = |chance: f64| format!("{chance:.14e}").parse().unwrap_or(chance);
        let results: Vec<_> = results
            .iter()
            .map(|(result, chance)| json!({ name: result, "probability": tidy(chance.0) }))
            .collect();
        return Ok(writeln!(out, "{}", json!({ "probability": tidy(chance), "distribution": results }))?);
    }
    writeln!(out, "{:.4}% to pass: {test}\n\n{name:>9}    chance", chance * 100.0)?;
    let peak = results.iter().map(|(_, chance)| chance.0).fold(0.0, f64::max);
    for (result, chance) in results.iter().filter(|(_, chance)| chance.0 >= 5e-7) {
        let bar: String = (1..=30)
            .take_while(|&block| f64::from(block) - 0.5 <= 30.0 * chance.0 / peak)
            .map(|_| '█')
            .collect();
        let line = format!(
            "{result:>9}  {:>7.4}%  {}  {bar}",
            chance.0 * 100.0,
            if *result >= needed { "pass" } else { "    " }
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
