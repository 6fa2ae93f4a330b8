//! `sixmile run`: a game with no window.

use std::{
    io::{self, BufRead, IsTerminal, Write},
    path::{Path, PathBuf},
};

use super::{
    Failure, Outcome,
    options::{BOTS, RuleOptions, as_save, manifest},
    prompt, tell,
};
use crate::{
    content::{Error, Source},
    journey::{Journeying, Record, store},
    playtest::{self, BotName, LAST_DAWN},
    rules::{Event, Expedition, Game, ORDER_FORMS, Order},
};

#[derive(Debug, clap::Args)]
#[command(after_long_help = orders_help())]
pub struct Args {
    /// A shipped level (such as far-west), a level or map file, or a save
    #[arg(value_name = "LEVEL|SAVE")]
    level: String,
    /// The seed for all dice and cards [default: 0]
    #[arg(long)]
    seed: Option<u64>,
    /// Orders, one a line; `-` reads them from stdin and prints what can be answered
    #[arg(long, value_name = "FILE")]
    orders: Option<PathBuf>,
    #[arg(long, value_name = "NAME", help = format!("Who plays once the orders end: {BOTS} [default: careful, if there are no orders]"))]
    bot: Option<BotName>,
    /// Stop at the Nth dawn from now
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=100_000))]
    days: Option<i32>,
    /// Save the game here when the run stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON entry a line, secrets included
    #[arg(long)]
    json: bool,
    /// Print secret entries too
    #[arg(long)]
    secrets: bool,
    #[command(flatten)]
    options: RuleOptions,
}

fn orders_help() -> String {
    let forms = ORDER_FORMS.iter().map(|(form, does)| format!("  {form:<44}{does}"));
    let examples = "Examples:\n  sixmile run far-west --bot careful --seed 7\n  sixmile run first-light --orders - --save trip.json";
    [format!("{examples}\n\nOrders:")].into_iter().chain(forms).collect::<Vec<_>>().join("\n")
}

/// A game, and how much of its journal has been printed.
struct Sitting<'a> {
    args: &'a Args,
    game: Game,
    out: &'a mut dyn Write,
    printed: usize,
    last_dawn: i32,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let (game, printed) = open(args)?;
    args.save.as_deref().map(store::replaced_by_saving).transpose()?;
    let last_dawn = args.days.map_or(i32::MAX, |days| game.known().clock.woke.day() + days);
    let mut sitting = Sitting { args, game, out, printed, last_dawn };
    let typed = args.orders.as_deref() == Some(Path::new("-"));
    let file = args.orders.as_deref().filter(|_| !typed).map(Source::read).transpose()?;
    let written = file.as_ref().map(|file| read_orders(file).map(|orders| (file, orders))).transpose()?;

    let played = sitting.play(written, typed);
    // An orders file that fails can be mended and run again, from the save as it was. Typed orders cannot.
    if typed || !matches!(played, Err(Failure::Input(_))) {
        sitting.save()?;
    }
    played
}

/// The game, and how many of its entries are old.
fn open(args: &Args) -> Result<(Game, usize), Failure> {
    if let Some(path) = as_save(&args.level) {
        let game = args.options.take_up(path)?;
        let seed = game.resource::<Record>().outset.seed;
        if args.seed.is_some_and(|asked| asked != seed) {
            return Err(Error::new(
                path.display(),
                format!("this save has its own seed, {seed}: leave out --seed"),
            )
            .into());
        }
        if game.known().ending.is_some() {
            tell("This game is over.");
        }
        let old = game.journal().len();
        return Ok((game, old));
    }
    let (files, seed) = (args.options.recipe(Some(&args.level))?, args.seed.unwrap_or_default());
    let mut game = args.options.game();
    if args.save.is_some() {
        game.set_out(files, seed)?;
    } else {
        // With nothing to save, no record is kept.
        game.begin(&files.load(&manifest())?, seed);
    }
    Ok((game, 0))
}

/// What a line orders, if anything. A `#` starts a comment.
fn read_line(line: &str) -> Option<Result<Order, String>> {
    let line = line.trim_start_matches('\u{feff}').split('#').next().unwrap_or_default();
    line.chars().any(|letter| !letter.is_whitespace() && !",;".contains(letter)).then(|| line.parse())
}

/// Each order in a file, with its place.
type Written = Vec<(Order, std::ops::Range<usize>)>;

fn read_orders(file: &Source) -> Result<Written, Error> {
    let lines = file.lines().filter_map(|(span, line)| {
        let failed = |cause| {
            Error::at(file, span.clone(), cause)
                .fix("`sixmile run --help` lists the orders; a note starts with #".to_owned())
        };
        Some(read_line(line)?.map(|order| (order, span.clone())).map_err(failed))
    });
    lines.collect()
}

impl Sitting<'_> {
    fn play(&mut self, written: Option<(&Source, Written)>, typed: bool) -> Outcome {
        self.print()?;
        if let Some((file, orders)) = written {
            self.follow(file, orders)?;
        }
        let refused = if typed { self.converse()? } else { 0 };
        if let Some(name) = self.args.bot.or(self.args.orders.is_none().then_some(BotName::Careful)) {
            self.hand_over(name)?;
        }
        match refused {
            1.. if !io::stdin().is_terminal() => {
                Err(Failure::Other(format!("{refused} of the orders on stdin could not be carried out")))
            }
            _ => Ok(()),
        }
    }

    fn save(&self) -> Outcome {
        let Some(path) = &self.args.save else { return Ok(()) };
        Ok(store::keep(&self.game.save()?, path)?)
    }

    fn is_done(&self) -> bool {
        playtest::is_done(self.game.known(), self.last_dawn)
    }

    /// Prints the new entries. A game that is to be saved is played out, even if its reader has gone.
    fn print(&mut self) -> io::Result<()> {
        let written = self.write_entries().and_then(|()| self.out.flush());
        self.printed = self.game.journal().len();
        written.or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe && self.args.save.is_some() {
                Ok(())
            } else {
                Err(error)
            }
        })
    }

    fn write_entries(&mut self) -> io::Result<()> {
        let journal = self.game.journal();
        for (index, entry) in journal.iter().enumerate().skip(self.printed) {
            if self.args.json {
                writeln!(self.out, "{}", entry.to_json())?;
                continue;
            }
            if index == 0 || entry.event == Event::Woke {
                writeln!(self.out, "{}Day {}", if index == 0 { "" } else { "\n" }, entry.clock.day())?;
            }
            if entry.event != Event::Woke && (!entry.secret || self.args.secrets) {
                let time =
                    if entry.prose().heading.is_some() { entry.clock.time_of_day() } else { String::new() };
                let text = format!("{}{}", if entry.secret { "(secret) " } else { "" }, entry.text());
                let margin = format!("  {time:5}  ");
                writeln!(
                    self.out,
                    "{}",
                    textwrap::fill(
                        &text,
                        textwrap::Options::new(110).initial_indent(&margin).subsequent_indent("           ")
                    )
                )?;
            }
        }
        if self.game.known().ending.is_some() && self.printed < journal.len() && !self.args.json {
            writeln!(self.out, "         Score: {}.", self.game.known().score().0)?;
        }
        Ok(())
    }

    fn follow(&mut self, file: &Source, orders: Written) -> Outcome {
        for (order, span) in orders {
            if self.is_done() {
                tell(Error::at(file, span, "the run stopped before this order"));
                break;
            }
            let answers = self
                .game
                .known()
                .question
                .as_ref()
                .map(|question| prompt::answers(self.game.known(), question));
            self.game.play(order).map_err(|refusal| Error::at(file, span, refusal).fix(answers))?;
            self.print()?;
        }
        Ok(())
    }

    /// Takes orders from stdin until it ends, and returns how many were refused.
    fn converse(&mut self) -> Result<usize, Failure> {
        let (mut lines, mut refused) = ((1..).zip(io::stdin().lock().lines()), 0);
        let mut fresh = true;
        while !self.is_done() {
            if std::mem::take(&mut fresh) {
                tell(prompt::decision(self.game.known()));
            }
            let Some((number, line)) = lines.next() else { break };
            let line = line.map_err(|error| Error::new(format!("stdin:{number}"), error))?;
            match line.trim().to_lowercase().as_str() {
                "quit" | "exit" => break,
                "help" | "?" => {
                    tell(orders_help());
                    continue;
                }
                _ => {}
            }
            if let Some(preview) = prompt::preview(self.game.known(), &line) {
                tell(preview);
                continue;
            }
            match read_line(&line).map(|order| self.game.play(order?).map_err(|refusal| refusal.to_string()))
            {
                Some(Ok(())) => {
                    fresh = true;
                    if io::stdin().is_terminal() {
                        self.save()?;
                    }
                }
                Some(Err(cause)) => {
                    refused += 1;
                    tell(format_args!("stdin:{number}: {cause}"));
                }
                None => {}
            }
            self.print()?;
        }
        Ok(refused)
    }

    fn hand_over(&mut self, name: BotName) -> Outcome {
        let last_dawn = if self.args.days.is_some() {
            self.last_dawn
        } else {
            self.game.known().clock.woke.day() - 1 + LAST_DAWN
        };
        let played = playtest::play(&mut self.game, &*name.bot(), last_dawn);
        self.print()?;
        if played.is_ok() && self.args.days.is_none() && self.game.known().ending.is_none() {
            tell("The bot stopped after a year. Give --days for a longer run.");
        }
        played.map_err(|refusal| {
            Failure::Other(format!("the {name} bot gave an order that was refused: {refusal}"))
        })
    }
}
