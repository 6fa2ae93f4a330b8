//! Findings as sentences and tables, for the terminal, the HTML page and the window alike.

use std::{collections::BTreeMap, fmt};

use super::{
    Contrast, Dusk, Estimate, Experiment, Findings, Measure, Run, Section, Tally, Variant, Verdict, real,
};
use crate::{
    content::{Id, Pace},
    journey::export::table::Table,
    rules::{Expedition, RuleId, journal::words},
};

/// The rules that shape other rules' entries, or that no bot calls on, and so never write an entry here.
const SILENT: [&str; 11] = [
    "check.dice",
    "goal.score",
    "check.flip",
    "check.aspect",
    "character.stats",
    "character.aspects",
    "travel.speed",
    "travel.wagon",
    "corruption.modifiers",
    "game.referee",
    "game.record",
];

/// The most rows that the table by day has.
const DAY_ROWS: usize = 12;

/// `63.2% (60.1 to 66.2)`.
pub fn percent(rate: Estimate) -> String {
    format!("{:.1}% ({:.1} to {:.1})", rate.value * 100.0, rate.low * 100.0, rate.high * 100.0)
}

/// `+4.1 (+1.0 to +7.2)`, in percentage points.
pub fn points(change: Estimate) -> String {
    format!("{:+.1} ({:+.1} to {:+.1})", change.value * 100.0, change.low * 100.0, change.high * 100.0)
}

fn mean(mean: Estimate) -> String {
    if mean == Estimate::default() {
        String::new()
    } else {
        format!("{:.2} ±{:.2}", mean.value, mean.high - mean.value)
    }
}

/// A change in the share of games won, in a few words.
pub fn verdict(change: Estimate, comparisons: u32) -> &'static str {
    match change.verdict(comparisons) {
        Verdict::Noise => "noise",
        Verdict::Unsure => "may be noise",
        Verdict::Real if change.value > 0.0 => "wins more",
        Verdict::Real => "wins less",
    }
}

/// An experiment with what it has found.
pub struct Report<'a> {
    /// What was played.
    pub experiment: &'a Experiment,
    /// What came of it.
    pub findings: &'a Findings,
    /// The bot's name.
    pub bot: String,
    /// Whether the variants are ranked by their effect, rather than listed in order.
    pub ranked: bool,
}

impl Report<'_> {
    /// The totals of the variant that was counted in detail.
    pub fn tally(&self) -> &Tally {
        &self.findings.tallies[self.experiment.subject]
    }

    /// What was played, in a line.
    pub fn title(&self) -> String {
        let (subject, runs, first) = (self.experiment.subject(), self.findings.runs(), self.experiment.seed);
        let how = if subject.set.is_empty() { String::new() } else { format!(", {}", subject.name()) };
        let last = first.wrapping_add(runs.saturating_sub(1).into());
        format!(
            "{}{how}: {} by the {} bot, seeds {first} to {last}",
            subject.scenario.level.name,
            words::count(runs, "run"),
            self.bot
        )
    }

    /// The headline.
    pub fn summary(&self) -> String {
        format!(
            "Won {}, in {} days. Every range is a 95% interval.",
            percent(self.tally().win_rate()),
            mean(self.tally().days())
        )
    }

    /// Each variant but the reference, with its tally and its contrast.
    pub fn compared(&self) -> Vec<(&Variant, &Tally, &Contrast)> {
        let all = self.experiment.variants.iter().zip(&self.findings.tallies).zip(&self.findings.contrasts);
        let mut all: Vec<_> =
            all.skip(1).map(|((variant, tally), contrast)| (variant, tally, contrast)).collect();
        if self.ranked {
            all.sort_by(|a, b| b.2.wins().value.abs().total_cmp(&a.2.wins().value.abs()));
        }
        all
    }

    /// How many variants are compared with the reference.
    pub fn comparisons(&self) -> u32 {
        self.experiment.variants.iter().skip(1).map(|_| 1).sum()
    }

    pub(super) fn variants(&self) -> Table {
        let change = |change: Estimate| format!("{:+.2} ±{:.2}", change.value, change.reach());
        let reference = (self.experiment.variants[0].name(), percent(self.findings.tallies[0].win_rate()));
        let rows = self.compared().into_iter().map(|(variant, tally, contrast)| {
            let (wins, values) = (contrast.wins(), &self.experiment.variants[0].scenario.content.values);
            let was = variant.set.keys().find_map(|key| values.get(key)).filter(|_| self.ranked);
            [
                variant.name() + &was.map_or_default(|was| format!(" (from {was})")),
                percent(tally.win_rate()),
                points(wins),
                verdict(wins, self.comparisons()).into(),
                change(contrast.days()),
                change(contrast.injuries()),
            ]
        });
        let first = [reference.0, reference.1, String::new(), String::new(), String::new(), String::new()];
        Table::new(
            ["Rules", "Won", "Change, in points", "Verdict", "Days", "Injuries"],
            [first].into_iter().chain(rows),
        )
    }

    /// What the comparisons come to, if there are any.
    pub fn conclusion(&self) -> Option<String> {
        let (all, comparisons) = (self.compared(), self.comparisons());
        let verdicts = |wanted| {
            all.iter().filter(|(.., contrast)| contrast.wins().verdict(comparisons) == wanted).count()
        };
        let finer = "Four times the runs would halve the intervals.";
        Some(match (all.len(), verdicts(Verdict::Real), verdicts(Verdict::Unsure)) {
            (0, ..) => return None,
            (1, 0, _) => format!("The change in wins cannot be told from noise. {finer}"),
            (1, ..) => "The change in wins is too large to be noise.".into(),
            (_, 0, 0) => format!("No change in wins can be told from noise. {finer}"),
            (count, real, 0) => {
                format!("The change in wins is too large to be noise for {real} of the {count} variants.")
            }
            (count, real, unsure) => format!(
                "The change in wins is too large to be noise for {real} of the {count} variants. For {unsure} more \
                 the interval misses 0, but among so many luck alone would do that. {finer}"
            ),
        })
    }

    /// How the games ended.
    fn outcomes(&self) -> Table {
        let tally = self.tally();
        let days = tally.games_by(|run| (run.cause_in_words(), run.days));
        let row = |(cause, games): (String, u32)| {
            let each =
                days.iter().filter(|((of, _), _)| *of == cause).map(|(&(_, day), &games)| (day, games));
            let quantile = |percent: u64| {
                let mut before = 0;
                let found = each.clone().find(|(_, more)| {
                    before += u64::from(*more);
                    before * 100 >= percent * u64::from(games)
                });
                found.map_or_default(|(day, _)| day.to_string())
            };
            let (median, span) = (quantile(50), format!("{} to {}", quantile(5), quantile(95)));
            [cause, games.to_string(), percent(Estimate::rate(games, tally.runs)), median, span]
        };
        Table::new(
            ["Ending", "Games", "Share", "Median day", "9 in 10"],
            tally.games_by(Run::cause_in_words).into_iter().map(row),
        )
    }

    /// The share of marches ordered at each length and pace.
    fn marches(&self) -> Table {
        let marches = &self.tally().marches;
        let all = real(marches.values().map(|&count| i64::from(count)).sum::<i64>());
        let mut lengths = BTreeMap::<_, [u32; 3]>::new();
        for (&(length, pace), count) in marches {
            lengths.entry(length).or_default()[pace as usize] += count;
        }
        let row = |(length, counts): (usize, [u32; 3])| {
            let [stealth, normal, rush] = counts.map(|count| {
                if count == 0 { String::new() } else { format!("{:.1}%", 100.0 * real(count) / all) }
            });
            [length.to_string(), stealth, normal, rush]
        };
        Table::new(
            ["Hexes", Pace::Stealth.word(), Pace::Normal.word(), Pace::Rush.word()],
            lengths.into_iter().map(row),
        )
    }

    fn days(&self) -> Table {
        let dusks = &self.tally().dusks;
        let row = |(day, dusk): (&i32, &Dusk)| {
            let [stamina, injuries, ranks] = Dusk::FIGURES.map(|(_, figure)| mean(figure(dusk)));
            [day.to_string(), dusk.parties.to_string(), stamina, injuries, ranks]
        };
        Table::new(
            ["Day", "Parties", "Stamina", "Injuries", "Corruption"],
            dusks.iter().step_by(dusks.len().div_ceil(DAY_ROWS).max(1)).map(row),
        )
    }

    /// How often each rule fired and failed, and what it cost.
    fn rules(&self) -> Table {
        let tally = self.tally();
        let row = |rule: &RuleId| {
            let [checks, failed] =
                [Measure::Checks, Measure::Failed].map(|measure| tally.rule(rule, measure).total);
            let rate = Estimate::rate(failed, checks);
            let failed = if checks == 0 {
                String::new()
            } else {
                format!("{:.0}% ±{:.1}", rate.value * 100.0, rate.reach() * 100.0)
            };
            let [fired, stamina, health, injuries, ranks, food] = [
                Measure::Fired,
                Measure::Stamina,
                Measure::Health,
                Measure::Injuries,
                Measure::Ranks,
                Measure::Food,
            ]
            .map(|measure| mean(tally.rule(rule, measure).mean(tally.runs)));
            [rule.to_string(), fired, failed, stamina, health, injuries, ranks, food]
        };
        Table::new(
            ["Rule", "Fired", "Failed", "Stamina", "Health", "Injuries", "Ranks", "Food"],
            tally.fired().map(row),
        )
    }

    fn seeds(&self) -> Table {
        let row = |(name, run): (&str, Run)| {
            [
                name.into(),
                run.seed.to_string(),
                run.cause_in_words(),
                run.days.to_string(),
                run.injuries.to_string(),
                run.lost_people.to_string(),
            ]
        };
        Table::new(
            ["Game", "Seed", "Ending", "Day", "Injuries", "Members lost"],
            self.tally().worth_watching().map(row),
        )
    }

    /// Every table about the subject, under its heading.
    pub fn tables(&self) -> [(&'static str, Table); 5] {
        [
            ("How the games ended", self.outcomes()),
            ("Marches ordered", self.marches()),
            ("One person, as the party makes camp", self.days()),
            ("Each rule's entries and costs, in one game", self.rules()),
            ("Seeds worth watching", self.seeds()),
        ]
    }

    /// The rules and the entries of each table that never came up.
    pub fn never_fired(&self) -> Vec<(&'static str, Vec<String>)> {
        let (tally, subject) = (self.tally(), self.experiment.subject());
        let (content, level) = (&subject.scenario.content, &subject.scenario.level);
        let game = (self.experiment.game)(&subject.left_out());
        let rules = game
            .manifest()
            .rules
            .iter()
            .map(|rule| rule.id)
            .filter(|id| !SILENT.contains(id) && tally.fired().all(|fired| **fired != **id));
        let unmet = |&section: &Section| {
            let ids: std::collections::BTreeSet<&Id> = match section {
                Section::Complications => content.complications.keys().collect(),
                Section::Symptoms => content.symptoms.keys().collect(),
                Section::Traps => content.traps.keys().collect(),
                Section::Offers => level.sites.iter().flat_map(|site| &site.offers).collect(),
            };
            let unmet = ids.into_iter().filter(|&id| !tally.entries.contains_key(&(section, id.clone())));
            (section.word(), unmet.map(Id::to_string).collect())
        };
        [("rules", rules.map(String::from).collect())]
            .into_iter()
            .chain(Section::ALL.iter().map(unmet))
            .collect()
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let wrap = |text: &str| {
            textwrap::fill(
                text,
                textwrap::Options::new(110).word_splitter(textwrap::WordSplitter::NoHyphenation),
            )
        };
        writeln!(f, "{}\n{}", self.title(), self.summary())?;
        for (heading, table) in self.tables() {
            write!(f, "\n{heading}\n{table}")?;
        }
        for (section, ids) in self.never_fired().into_iter().filter(|(_, ids)| !ids.is_empty()) {
            writeln!(f, "\n{}", wrap(&format!("Never fired, of the {section}: {}", ids.join(", "))))?;
        }
        match self.conclusion() {
            Some(conclusion) => writeln!(f, "\nOn the same seeds\n{}{}", self.variants(), wrap(&conclusion)),
            None => Ok(()),
        }
    }
}
