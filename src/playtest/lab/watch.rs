//! Plays one game, and counts what its journal says. It makes no text.

use bevy::platform::hash::FixedHasher;
use indexmap::IndexMap;

use super::{Dusk, Heat, Measure, Section, Sums, Tally};
use crate::{
    content::{Good, Text},
    playtest::{self, Bot},
    rules::{
        Entry, Event, Expedition, Game, Known, Order, Refusal, Rule, RuleId,
        complications::Met,
        corruption::Symptoms,
        goal::{Ending, Outcome},
        party::Fate,
        stamina::Reserve,
    },
};

/// One game in a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// Its seed.
    pub seed: u64,
    /// How it ended, unless it was stopped first.
    pub ending: Option<Ending>,
    /// The day of that.
    pub days: i32,
    /// The hexes entered.
    pub hexes: i32,
    /// The times that the party turned aside.
    pub strays: i32,
    /// The injuries gained.
    pub injuries: i32,
    /// The ranks of corruption gained.
    pub ranks: i32,
    /// The members who died or were taken.
    pub lost_people: i32,
}

impl Run {
    /// Whether it was won.
    pub fn won(&self) -> bool {
        self.ending.is_some_and(|ending| ending.outcome() == Outcome::Won)
    }

    /// How it ended, as `goal.end` names it.
    pub fn cause(&self) -> &'static str {
        self.ending.map_or("undecided", Ending::word)
    }

    /// The same, for a reader.
    pub fn cause_in_words(&self) -> String {
        self.cause().replace('_', " ")
    }
}

/// A game being counted.
struct Watch<'a> {
    tally: &'a mut Tally,
    run: Run,
    rules: IndexMap<RuleId, [i32; Measure::ALL.len()], FixedHasher>,
    /// The place in `rules` of the one that any harm is put down to.
    cause: usize,
    ranks: Vec<(Option<Text>, i32)>,
    titles: Vec<(Section, Text)>,
}

/// Lets a bot finish a game that has been begun, and adds it to the tally: in detail, or only its outcome.
pub(super) fn watch(
    game: &mut Game,
    bot: &dyn Bot,
    last_dawn: i32,
    tally: &mut Tally,
    detail: bool,
) -> Result<Run, Refusal> {
    let run = Run { seed: game.resource::<crate::rules::Dice>().seed(), ..Run::default() };
    let mut spare = Tally::default();
    let mut watch = Watch {
        tally: if detail { &mut *tally } else { &mut spare },
        run,
        rules: IndexMap::default(),
        cause: 0,
        ranks: Vec::new(),
        titles: Vec::new(),
    };
    let (mut read, mut walkers) = (0, 0);
    loop {
        for entry in &game.journal()[read..] {
            watch.read(entry, walkers);
        }
        (read, walkers) = (game.journal().len(), game.known().able().map(|_| 1).sum());
        if playtest::is_done(game.known(), last_dawn) {
            break;
        }
        let order = playtest::ask(game, bot);
        if order == Order::Camp {
            watch.dusk(game.known());
        }
        game.submit(order)?;
    }
    let run = Run { ending: game.known().ending, days: game.known().clock.now.day(), ..watch.run };
    if detail {
        watch.close(game);
    }
    tally.count(run);
    Ok(run)
}

impl Watch<'_> {
    fn read(&mut self, entry: &Entry, walkers: i32) {
        let place = self.rules.get_index_of(&entry.rule);
        let place = place.unwrap_or_else(|| self.rules.insert_full(entry.rule.clone(), Default::default()).0);
        let counts = &mut self.rules[place];
        counts[Measure::Fired as usize] += 1;
        if entry.check.is_some() {
            counts[Measure::Checks as usize] += 1;
            counts[Measure::Failed as usize] += i32::from(entry.went_badly());
        }
        if !matches!(
            entry.event,
            Event::Damaged { .. } | Event::Injured { .. } | Event::Fell { .. } | Event::Ranks { .. }
        ) {
            self.cause = place;
        }
        if let Some((measure, amount)) = self.cost(entry, walkers) {
            self.rules[self.cause][measure as usize] += amount;
        }
        if let Some(heat) = self.note(entry) {
            *self.tally.heat.entry((heat, entry.hex)).or_default() += 1;
        }
    }

    fn cost(&mut self, entry: &Entry, walkers: i32) -> Option<(Measure, i32)> {
        Some(match entry.event {
            Event::Entered { stamina, .. } => (Measure::Stamina, stamina * walkers),
            Event::Reserve { reserve: Reserve::Stamina, change: change @ ..0 } => {
                (Measure::Stamina, -change * if entry.who.is_some() { 1 } else { walkers })
            }
            Event::Supplies { good: Good::Food, change: change @ ..0 } => (Measure::Food, -change),
            Event::Damaged { ref damage } => (Measure::Health, damage.stun),
            Event::Injured { .. } => {
                self.run.injuries += 1;
                (Measure::Injuries, 1)
            }
            Event::Ranks { ranks, .. } => {
                let before = self
                    .ranks
                    .extract_if(.., |(who, _)| *who == entry.who)
                    .map(|(_, ranks)| ranks)
                    .sum::<i32>();
                self.ranks.push((entry.who.clone(), ranks));
                self.run.ranks += (ranks - before).max(0);
                (Measure::Ranks, (ranks - before).max(0))
            }
            _ => return None,
        })
    }

    /// Counts what else an entry says, and returns the heat map that it belongs on.
    fn note(&mut self, entry: &Entry) -> Option<Heat> {
        match &entry.event {
            Event::Entered { .. } => {
                self.run.hexes += 1;
                return Some(Heat::Walk);
            }
            Event::Veered { .. } => {
                self.run.strays += 1;
                return Some(Heat::Stray);
            }
            Event::Left { fate } => {
                self.ranks.retain(|(who, _)| *who != entry.who);
                self.run.lost_people += i32::from(*fate != Fate::Parted);
                return (*fate != Fate::Parted).then_some(Heat::Die);
            }
            Event::Collapsed { town: None } => return Some(Heat::Die),
            Event::Ended { outcome: Outcome::Lost, .. } => return Some(Heat::Lose),
            Event::Departed { route, pace, .. } => {
                *self.tally.marches.entry((route.len(), *pace)).or_default() += 1;
            }
            Event::TrapNoticed { trap } => self.titles.push((Section::Traps, trap.clone())),
            Event::Tale { title: Some(title), .. } if &*entry.rule == Symptoms::ID => {
                self.titles.push((Section::Symptoms, title.clone()));
            }
            _ => {}
        }
        None
    }

    fn dusk(&mut self, known: &Known) {
        let ranks = |name| {
            self.ranks.iter().find(|(who, _)| who.as_ref() == Some(name)).map_or(0, |(_, ranks)| *ranks)
        };
        let people = known.people().map(|who| [who.stamina.now, who.injuries.total(), ranks(&who.name)]);
        *self.tally.dusks.entry(known.clock.woke.day()).or_default() += Dusk::of(people);
    }

    fn close(self, game: &Game) {
        for (rule, counts) in self.rules {
            for (&measure, count) in Measure::ALL.iter().zip(counts).filter(|(_, count)| *count > 0) {
                *self.tally.rules.entry((rule.clone(), measure)).or_default() += Sums::of(count);
            }
        }
        let known = game.known();
        let seen = |section, title: Option<&Text>| {
            self.titles.iter().any(|(of, seen)| *of == section && Some(seen) == title)
        };
        let symptoms =
            known.rules.symptoms.iter().filter(|(_, entry)| seen(Section::Symptoms, entry.title.as_ref()));
        let traps = known.rules.traps.iter().filter(|(_, trap)| seen(Section::Traps, Some(&trap.title)));
        let offers: std::collections::BTreeSet<_> =
            known.atlas.sites().flat_map(|site| site.state.taken.keys()).collect();
        let met = game
            .get_resource::<Met>()
            .into_iter()
            .flat_map(|met| met.iter())
            .map(|id| (Section::Complications, id));
        let entries = met
            .chain(symptoms.map(|(id, _)| (Section::Symptoms, id)))
            .chain(traps.map(|(id, _)| (Section::Traps, id)));
        for (section, id) in entries.chain(offers.into_iter().map(|id| (Section::Offers, id))) {
            *self.tally.entries.entry((section, id.clone())).or_default() += 1;
        }
    }
}
