//! What many games add up to. Its size does not depend on how many there were.

use std::{collections::BTreeMap, ops::AddAssign};

use derive_more::AddAssign;

use super::{Estimate, Run, Sums};
use crate::{
    content::{HexId, Id, Pace, words},
    rules::{RuleId, goal::Ending},
};

words! {
    /// What is counted for each rule. A cost is put down to the rule that brought it on.
    Measure, "a measure" {
        /// Journal entries.
        Fired = "fired",
        Checks = "checks",
        /// Checks that went against the party.
        Failed = "failed",
        Stamina = "stamina",
        Health = "health",
        Injuries = "injuries",
        /// Ranks of corruption gained.
        Ranks = "ranks",
        Food = "food",
    }
}

words! {
    /// What a heat map shows.
    Heat, "a heat map" {
        /// Hexes entered.
        Walk = "walk",
        /// Where a party turned aside.
        Stray = "stray",
        /// Where someone died or was taken by the Shadow.
        Die = "die",
        /// Where the party stood when it lost.
        Lose = "lose",
    }
}

words! {
    /// The tables of a rules file.
    Section, "a table" { Complications = "complications", Symptoms = "symptoms", Traps = "traps", Offers = "offers" }
}

/// The parties that made camp on one day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AddAssign)]
pub struct Dusk {
    /// How many.
    pub parties: u32,
    /// Each party's Stamina, injuries and ranks of corruption, in hundredths for each person.
    stamina: Sums,
    injuries: Sums,
    ranks: Sums,
}

/// Reads one figure of a [`Dusk`]: its mean for one person.
pub type DuskFigure = fn(&Dusk) -> Estimate;

impl Dusk {
    /// Each figure, with its name.
    pub const FIGURES: [(&str, DuskFigure); 3] = [
        ("Stamina", |dusk| dusk.mean(dusk.stamina)),
        ("Injuries", |dusk| dusk.mean(dusk.injuries)),
        ("Corruption", |dusk| dusk.mean(dusk.ranks)),
    ];

    /// One party, from each person's figures.
    pub(super) fn of(people: impl Iterator<Item = [i32; 3]> + Clone) -> Self {
        let count = people.clone().map(|_| 1).sum::<i64>().max(1);
        let mean = |figure: usize| {
            Sums::of(
                (people.clone().map(|person| 100 * i64::from(person[figure])).sum::<i64>() + count / 2)
                    / count,
            )
        };
        Self { parties: 1, stamina: mean(0), injuries: mean(1), ranks: mean(2) }
    }

    fn mean(&self, hundredths: Sums) -> Estimate {
        let Estimate { value, low, high } = hundredths.mean(self.parties);
        Estimate { value: value / 100.0, low: low.max(0.0) / 100.0, high: high / 100.0 }
    }
}

/// The totals of one variant's games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// How many games.
    pub runs: u32,
    /// For each way to end and day of ending, how many games did, and the first of them.
    pub(super) endings: BTreeMap<(Option<Ending>, i32), (u32, Run)>,
    worst: Option<Run>,
    /// Each rule's [`Measure`]s, totalled game by game.
    pub rules: BTreeMap<(RuleId, Measure), Sums>,
    /// How many marches were ordered of each length, at each pace.
    pub marches: BTreeMap<(usize, Pace), u32>,
    /// Each day's camps.
    pub dusks: BTreeMap<i32, Dusk>,
    /// In how many games each table entry came up.
    pub entries: BTreeMap<(Section, Id), u32>,
    /// How often each thing happened on each hex.
    pub heat: BTreeMap<(Heat, HexId), u32>,
}

fn add_up<K: Ord, V: AddAssign + Default>(totals: &mut BTreeMap<K, V>, more: BTreeMap<K, V>) {
    for (key, value) in more {
        *totals.entry(key).or_default() += value;
    }
}

impl Tally {
    pub(super) fn count(&mut self, run: Run) {
        self.runs += 1;
        self.endings.entry((run.ending, run.days)).or_insert((0, run)).0 += 1;
        self.rank(run);
    }

    fn rank(&mut self, run: Run) {
        let badness = |run: &Run| (!run.won(), run.lost_people, run.injuries);
        self.worst = self.worst.filter(|worst| badness(worst) >= badness(&run)).or(Some(run));
    }

    /// Adds the totals of later games.
    pub(super) fn merge(&mut self, later: Self) {
        self.runs += later.runs;
        for (key, (games, first)) in later.endings {
            self.endings.entry(key).or_insert((0, first)).0 += games;
        }
        later.worst.into_iter().for_each(|run| self.rank(run));
        add_up(&mut self.rules, later.rules);
        add_up(&mut self.marches, later.marches);
        add_up(&mut self.dusks, later.dusks);
        add_up(&mut self.entries, later.entries);
        add_up(&mut self.heat, later.heat);
    }

    /// How many games there were of each sort, such as `Run::cause`. It may read only their ending and day.
    pub fn games_by<K: Ord>(&self, sort: impl Fn(&Run) -> K) -> BTreeMap<K, u32> {
        let mut counts = BTreeMap::new();
        for (games, run) in self.endings.values() {
            *counts.entry(sort(run)).or_default() += games;
        }
        counts
    }

    /// The share of games won.
    pub fn win_rate(&self) -> Estimate {
        Estimate::rate(self.games_by(Run::won).remove(&true).unwrap_or_default(), self.runs)
    }

    /// The day on which a game ends, on average.
    pub fn days(&self) -> Estimate {
        let sums = self.endings.values().fold(Sums::default(), |mut sums, (games, run)| {
            sums += Sums::of(run.days).times(*games);
            sums
        });
        sums.mean(self.runs)
    }

    /// One of a rule's totals.
    pub fn rule(&self, rule: &RuleId, measure: Measure) -> Sums {
        self.rules.get(&(rule.clone(), measure)).copied().unwrap_or_default()
    }

    /// The rules that wrote any entry.
    pub fn fired(&self) -> impl Iterator<Item = &RuleId> {
        self.rules.keys().filter(|(_, measure)| *measure == Measure::Fired).map(|(rule, _)| rule)
    }

    /// One heat map, with each hex as a share of the hottest.
    pub fn heat_map(&self, heat: Heat) -> impl Iterator<Item = (HexId, u32, f64)> {
        let counts = self.heat.iter().filter(move |((kind, _), _)| *kind == heat);
        let most = counts.clone().map(|(_, &count)| count).max().unwrap_or(1);
        counts.map(move |(&(_, hex), &count)| (hex, count, f64::from(count) / f64::from(most)))
    }

    /// A game with the commonest ending on its commonest day, the fastest win, and the worst game.
    pub fn worth_watching(&self) -> impl Iterator<Item = (&'static str, Run)> {
        let commonest = self.games_by(|run| run.ending).into_iter().max_by_key(|&(_, games)| games);
        let alike = self
            .endings
            .values()
            .filter(|(_, run)| commonest.is_some_and(|(ending, _)| ending == run.ending));
        let typical = alike.max_by_key(|(games, _)| games).map(|&(_, run)| run);
        let fastest = self.endings.values().map(|&(_, run)| run).filter(Run::won).min_by_key(|run| run.days);
        let picks = [("typical", typical), ("fastest", fastest), ("worst", self.worst)];
        picks.into_iter().filter_map(|(name, run)| Some((name, run?)))
    }
}

/// How a variant's games differed from the reference's on the same seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AddAssign)]
pub struct Contrast {
    pairs: u32,
    gained: u32,
    lost: u32,
    days: Sums,
    injuries: Sums,
}

impl Contrast {
    pub(super) fn of(reference: &Run, variant: &Run) -> Self {
        Self {
            pairs: 1,
            gained: u32::from(variant.won() && !reference.won()),
            lost: u32::from(reference.won() && !variant.won()),
            days: Sums::of(variant.days - reference.days),
            injuries: Sums::of(variant.injuries - reference.injuries),
        }
    }

    /// The change in the share of games won.
    pub fn wins(&self) -> Estimate {
        Estimate::paired(self.gained, self.lost, self.pairs)
    }

    /// The change in a game's length.
    pub fn days(&self) -> Estimate {
        self.days.mean(self.pairs)
    }

    /// The change in a game's injuries.
    pub fn injuries(&self) -> Estimate {
        self.injuries.mean(self.pairs)
    }
}
