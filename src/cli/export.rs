//! `sixmile export`: a journey or a level, as a file to print or share.

use std::{ops::RangeInclusive, path::PathBuf};

use super::{
    Outcome,
    options::{RuleOptions, as_save, one_of, take_up},
};
use crate::{
    journey::{
        Journey, Journeying, View,
        export::{self, Excerpt, Format},
    },
    rules::Expedition,
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sixmile export trip.json -o trip.html
  sixmile export far-west -o map.png")]
pub struct Args {
    /// A save, a shipped level (such as far-west), a level file or a map
    #[arg(value_name = "SAVE|LEVEL")]
    from: String,
    /// The file to write: .svg, .png, .html, .md or .csv
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Whose view [default: party for a save, referee for a level]
    #[arg(long, ignore_case = true, value_parser = one_of(View::ALL, View::word))]
    view: Option<View>,
    /// Only these days: 3-7, 3- or 3
    #[arg(long, value_name = "A-B", value_parser = days)]
    days: Option<RangeInclusive<i32>>,
    #[command(flatten)]
    options: RuleOptions,
}

fn days(typed: &str) -> Result<RangeInclusive<i32>, String> {
    let (first, last) = typed.split_once(['-', '–']).unwrap_or((typed, typed));
    let day = |typed: &str| typed.trim().parse().ok().filter(|&day| day >= 1);
    let days = day(first).zip(if last.trim().is_empty() { Some(i32::MAX) } else { day(last) });
    days.map(|(first, last)| first..=last)
        .filter(|days| !days.is_empty())
        .ok_or("write days as 3-7, the earlier first".into())
}

pub fn run(args: &Args) -> Outcome {
    let format = Format::of(&args.output)?;
    let (game, usual) = if let Some(path) = as_save(&args.from) {
        if args.options != RuleOptions::default() {
            return Err(crate::content::Error::new(
                path.display(),
                "a save is exported as it was played: leave out the rule flags",
            )
            .into());
        }
        (take_up(path)?.1, View::Party)
    } else {
        let mut game = args.options.game();
        game.set_down(args.options.recipe(Some(&args.from))?, None)?;
        (game, View::Referee)
    };
    let journey = Journey::of(game.save()?, game.manifest())?;
    let excerpt =
        Excerpt::of(&journey, args.view.unwrap_or(usual), args.days.as_ref().unwrap_or(&journey.span()))?;
    Ok(export::write(&excerpt, format, &args.output)?)
}
