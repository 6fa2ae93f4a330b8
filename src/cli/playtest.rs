//! `sixmile playtest`: many games, and what a change to the rules does to them.

use std::{
    io::{self, Write},
    num::NonZero,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use indicatif::{ProgressBar, ProgressStyle};

use super::{
    Failure, Outcome,
    options::{BOTS, RuleOptions, manifest},
    tell,
};
use crate::{
    content::{Error, Source, words},
    journey::{export::text::cell, store},
    playtest::{
        BotName, LAST_DAWN,
        lab::{Experiment, Findings, Report, Run, Variant},
    },
    rules::{Expedition, journal::words::count},
};

/// Set by Ctrl-C.
static STOP: AtomicBool = AtomicBool::new(false);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sixmile playtest far-west --without traps
  sixmile playtest far-west --sweep navigate.check.base_difficulty=4,6 -o report.html")]
pub struct Args {
    /// A shipped level (such as far-west), a level file or a map
    level: String,
    /// How many games of each variant [default: 1000, or 200 with --sensitivity]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    runs: Option<u32>,
    /// The first seed: run i, from 0, is the game that `run` plays with this seed plus i
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_name = "NAME", default_value = "careful", help = format!("Who plays: {BOTS}"))]
    bot: BotName,
    /// How many threads, which changes no result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Leave a game undecided after this many days
    #[arg(long, value_name = "N", default_value_t = LAST_DAWN - 1, value_parser = clap::value_parser!(i32).range(1..=100_000))]
    days: i32,
    /// Play each of these values, or a range A..C; give it twice for a grid
    #[arg(long, value_name = "KEY=A,B,C")]
    sweep: Vec<String>,
    /// Play again under this rules file; may be repeated
    #[arg(long, value_name = "RULES")]
    compare: Vec<PathBuf>,
    /// Nudge every rule value, or those that start so, and rank them by their effect on winning
    #[arg(long, value_name = "PREFIX", num_args = 0..=1, require_equals = true, default_missing_value = "", conflicts_with_all = ["sweep", "compare"])]
    sensitivity: Option<String>,
    /// Also write a report (.html or .json), or a row for each game (.csv)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: RuleOptions,
}

words! { Output, "a kind of report" { Html = "html", Json = "json", Csv = "csv" } }

impl Args {
    fn experiment(&self) -> Result<Experiment, Error> {
        let (manifest, without) = (manifest(), &self.options.without);
        let whole = Variant::new(self.options.recipe(Some(&self.level))?, &manifest)?;
        let reference = Variant { set: serde_json::Map::new(), ..whole.clone().without(without) };
        let mut others =
            if self.sweep.is_empty() { Vec::new() } else { reference.sweep(&self.sweep, &manifest)? };
        for path in &self.compare {
            others.push(reference.under(Source::read(path)?, &manifest)?);
        }
        if let Some(prefix) = &self.sensitivity {
            others = reference.nudges(prefix, self.options.game().manifest())?;
        }
        // With nothing else to compare, a game without some plugins is compared with the whole game.
        let usual = if others.is_empty() && !without.is_empty() {
            Experiment { subject: 1, ..Experiment::of(vec![whole.clone(), whole.without(without)]) }
        } else {
            Experiment::of([vec![reference], others].concat())
        };
        Ok(Experiment {
            bot: self.bot.bot(),
            seed: self.seed,
            runs: self.runs.unwrap_or(if self.sensitivity.is_some() { 200 } else { usual.runs }),
            last_dawn: self.days + 1,
            threads: self.threads.and_then(|threads| NonZero::new(threads.into())).unwrap_or(usual.threads),
            ..usual
        })
    }

    /// The command that gives the same report, for the games that were played.
    fn command(&self, runs: u32) -> String {
        let flags = self.sweep.iter().map(|sweep| ("--sweep", sweep.clone()));
        let flags = flags
            .chain(self.compare.iter().map(|path| ("--compare", path.display().to_string())))
            .chain(self.options.flags());
        let flags = flags.chain((self.days != LAST_DAWN - 1).then(|| ("--days", self.days.to_string())));
        let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
        let flags = flags.map(|(flag, value)| format!(" {flag} {}", quoted(&value)));
        let flags: String = flags
            .chain(self.sensitivity.iter().map(|prefix| format!(" --sensitivity={}", quoted(prefix))))
            .collect();
        format!(
            "sixmile playtest {} --runs {runs} --seed {} --bot {}{flags}",
            quoted(&self.level),
            self.seed,
            self.bot
        )
    }

    fn report<'a>(&self, experiment: &'a Experiment, findings: &'a Findings) -> Report<'a> {
        Report { experiment, findings, bot: self.bot.to_string(), ranked: self.sensitivity.is_some() }
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let output = args.output.as_deref().map(|path| kind_of(path).map(|kind| (path, kind))).transpose()?;
    let experiment = args.experiment()?;
    // Without the handler, Ctrl-C ends the program as it ends any other.
    _ = ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed));
    let (mut findings, mut failure) = (Findings::default(), None);
    match output {
        None => findings = play(&experiment, None)?,
        // The file is opened first, so that a bad path is found before the games are played.
        Some((path, kind)) => store::replace(path, |file| {
            let sheet = (kind == Output::Csv).then_some(&mut *file as &mut dyn Write);
            findings =
                play(&experiment, sheet).map_err(|own| io::Error::other(failure.insert(own).to_string()))?;
            let report = args.report(&experiment, &findings);
            match kind {
                Output::Html => file.write_all(report.html(&args.command(findings.runs())).as_bytes()),
                Output::Json => writeln!(file, "{:#}", report.json()),
                Output::Csv => Ok(()),
            }
        })
        .map_err(|unwritten| {
            failure.filter(|own| !matches!(own, Failure::Output(_))).unwrap_or(unwritten.into())
        })?,
    }
    let report = args.report(&experiment, &findings);
    Ok(if args.json { writeln!(out, "{}", report.json()) } else { write!(out, "{report}") }?)
}

fn kind_of(path: &Path) -> Result<Output, Error> {
    let kind = path.extension().unwrap_or_default().to_string_lossy().parse();
    kind.map_err(|_| {
        Error::new(path.display(), "the name does not say what to write")
            .fix("end it in .html, .json or .csv".to_owned())
    })
}

/// Runs the experiment under a progress bar, and writes each game to the sheet as it ends.
fn play(experiment: &Experiment, sheet: Option<&mut dyn Write>) -> Result<Findings, Failure> {
    const HEADINGS: [&str; 11] = [
        "variant",
        "run",
        "seed",
        "won",
        "ending",
        "days",
        "hexes",
        "strays",
        "injuries",
        "ranks",
        "members_lost",
    ];
    let names: Vec<_> = experiment.variants.iter().map(|variant| cell(&variant.name())).collect();
    let mut sheet = sheet.map(csv::Writer::from_writer);
    let mut written = sheet.iter_mut().try_for_each(|sheet| sheet.write_record(HEADINGS));
    let style =
        ProgressStyle::with_template("{bar:40} {pos}/{len} runs, {eta} left; Ctrl-C reports what is done");
    let bar = ProgressBar::new(experiment.runs.into())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let began = Instant::now();
    let findings = experiment.run(&STOP, |findings, games| {
        bar.set_position(findings.runs().into());
        let Some(sheet) = sheet.as_mut().filter(|_| written.is_ok()) else { return };
        let mut rows = (0..games[0].len())
            .flat_map(|index| names.iter().zip(games).map(move |(name, runs)| (name, runs[index])));
        written = rows.try_for_each(|(name, run)| {
            let Run { seed, days, hexes, strays, injuries, ranks, lost_people, .. } = run;
            sheet.serialize((
                name,
                seed.wrapping_sub(experiment.seed),
                seed,
                run.won(),
                run.cause(),
                days,
                hexes,
                strays,
                injuries,
                ranks,
                lost_people,
            ))
        });
        STOP.fetch_or(written.is_err(), Ordering::Relaxed);
    });
    bar.finish_and_clear();
    written.map_err(io::Error::from)?;
    sheet.iter_mut().try_for_each(csv::Writer::flush)?;
    let findings = findings.map_err(|fault| Failure::Other(fault.to_string()))?;
    match findings.runs() {
        0 => return Err(Failure::Other("stopped before any run had finished".into())),
        runs if runs < experiment.runs => {
            tell(format_args!("Stopped after {runs} of {} runs.", experiment.runs));
        }
        runs => tell(format_args!(
            "{} in {:.1} s.",
            count(runs as usize * names.len(), "game"),
            began.elapsed().as_secs_f64()
        )),
    }
    Ok(findings)
}
