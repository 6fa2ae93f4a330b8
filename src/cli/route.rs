//! `sixmile route`: the least-Density route on a whole map, day by day.

use std::{collections::BTreeMap, io::Write};

use serde_json::{Value, json};

use super::{
    Failure, Outcome,
    options::{RuleOptions, one_of},
};
use crate::{
    content::{HexId, Pace},
    journey::export::table,
    rules::{
        Known,
        journal::words,
        referee::Secrets,
        travel::{Itinerary, Leg, Planner},
    },
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sixmile route first-light Ferrow \"Rook Tower\"")]
pub struct Args {
    /// A shipped level (such as far-west), a level file or a map
    level: String,
    /// Where it starts: a hex, or a site's name
    from: String,
    /// Where it goes, through any number of waypoints
    #[arg(required = true)]
    to: Vec<String>,
    /// The pace for the days
    #[arg(long, default_value = "normal", ignore_case = true, value_parser = one_of(Pace::ALL, Pace::word))]
    pace: Pace,
    /// Also list the hexes that take 1, 2, up to N days to reach from the start
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=20))]
    rings: Option<u8>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: RuleOptions,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let mut game = args.options.game();
    let scenario = args.options.recipe(Some(&args.level))?.load(&super::options::manifest())?;
    let places = [&args.from].into_iter().chain(&args.to).map(|place| Ok(scenario.level.locate(place)?.hex));
    let waypoints = places.collect::<Result<Vec<_>, Failure>>()?;
    game.begin(&scenario, 0);
    let known = Secrets::whole_map(&mut game);

    let mut planner = Planner::new(&known);
    let paces = known.may_stand_on(waypoints[0]).and_then(|()| planner.at_each_pace(&waypoints));
    let paces = paces.map_err(|refusal| Failure::Other(format!("there is no route: {refusal}")))?;
    let chosen = &paces[args.pace as usize];
    let mut rings = BTreeMap::<_, Vec<_>>::new();
    for (hex, days) in
        args.rings.into_iter().flat_map(|days| planner.rings(waypoints[0], args.pace, days.into()))
    {
        rings.entry(days).or_default().push(hex);
    }
    rings.remove(&0);

    if args.json {
        let mut report = summary(chosen);
        report["path"] = json!(chosen.path);
        report["itinerary"] = chosen.legs.iter().map(day).collect();
        report["paces"] = paces.iter().map(summary).collect();
        report["rings"] = json!(rings);
        return Ok(writeln!(out, "{report}")?);
    }
    Ok(write_text(&known, &waypoints, chosen, &paces, &rings, out)?)
}

fn write_text(
    known: &Known,
    waypoints: &[HexId],
    chosen: &Itinerary,
    paces: &[Itinerary],
    rings: &BTreeMap<usize, Vec<HexId>>,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let names: Vec<_> = waypoints.iter().map(|&hex| known.place_name(hex)).collect();
    let (miles, density, days) = (chosen.miles(), chosen.density(), words::count(chosen.legs.len(), "day"));
    writeln!(
        out,
        "{}: {miles} miles, Density {density}, {days} at {} pace.\n",
        names.join(" → "),
        chosen.pace
    )?;
    writeln!(
        out,
        "{}\n{}\n{}",
        table::days(known, chosen),
        table::paces(paces),
        textwrap::fill(table::ASSUMPTIONS, 100)
    )?;
    rings.iter().try_for_each(|(&days, hexes)| {
        let ring = format!("\nIn {}: {}", words::count(days, "day"), words::spaced(hexes));
        writeln!(out, "{}", textwrap::fill(&ring, 100))
    })
}

fn summary(one: &Itinerary) -> Value {
    json!({
        "pace": one.pace, "density": one.density(), "miles": one.miles(), "days": one.legs.len(),
        "seconds": one.time(), "food": one.food(), "strays": one.strays().0, "tests": one.tests(),
    })
}

fn day(leg: &Leg) -> Value {
    let march = &leg.march;
    let hexes = march.hexes();
    let tests: Vec<_> =
        leg.tests.iter().map(|(cause, dtn)| json!({ "against": cause, "dtn": dtn })).collect();
    json!({
        "day": leg.day, "hexes": hexes, "miles": march.miles, "seconds": march.time, "density": march.density,
        "travel_speed": march.speed, "stamina": leg.stamina(), "injures": march.injures(), "food": leg.eaten,
        "camp": leg.camp, "comfort": leg.comfort, "strays": (!march.holds).0, "tests": tests,
    })
}
