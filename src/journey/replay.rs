//! A journey read back from its record. Any moment of it is found without walking through the others.

use std::{
    collections::{BTreeMap, HashMap},
    ops::{Range, RangeInclusive},
};

use super::{Chart, Frame, Landmark, Save, Trail};
use crate::{
    content::{Density, Error, Grid, HexId, Manifest, Scenario, Seconds, Shade, Text, words},
    rules::{
        Entry, Event, Rule,
        known::{Cell, KnownTrap, Sight},
        travel::Enter,
    },
};

words! {
    /// Whose eyes a journey is seen through.
    View, "a view" { Party = "party", Referee = "referee" }
}

/// A save, indexed for looking through.
#[derive(Clone, Debug)]
pub struct Journey {
    /// What it was read from.
    pub save: Save,
    /// Its level and content.
    pub scenario: Scenario,
    /// The way that it went.
    pub trail: Trail,
    /// Each day on which the party woke, in order.
    pub days: Vec<DaySummary>,
    /// For each hex that changed, each frame at which it did.
    looks: HashMap<HexId, Vec<(usize, Sight, Shade)>>,
    sites: HashMap<HexId, SiteDates>,
    /// For each hex, a trap and the frame at which it was found.
    traps: HashMap<HexId, (usize, KnownTrap)>,
}

/// A site's place in the level, and the frames at which it was found and lit.
#[derive(Clone, Copy, Debug)]
struct SiteDates {
    index: usize,
    found: usize,
    lit: usize,
}

/// The frame of something that never happened.
const NEVER: usize = usize::MAX;

/// One day, from waking to waking.
#[derive(Clone, Debug, PartialEq)]
pub struct DaySummary {
    /// Its number.
    pub day: i32,
    /// Its frames.
    pub frames: Range<usize>,
    /// Its entries.
    pub entries: Range<usize>,
    /// Where it began.
    pub from: HexId,
    /// Where it ended.
    pub to: HexId,
    /// The miles covered.
    pub miles: i32,
    /// Their Density.
    pub density: Density,
}

fn miles(scenario: &Scenario, hexes: i32) -> i32 {
    hexes.saturating_mul(Enter::from_content(&scenario.content).miles)
}

impl Journey {
    /// The miles across this many hexes.
    pub fn miles(&self, hexes: i32) -> i32 {
        miles(&self.scenario, hexes)
    }

    /// Indexes a save.
    ///
    /// # Errors
    /// If the level or rules in it are damaged.
    pub fn of(save: Save, manifest: &Manifest) -> Result<Self, Error> {
        let scenario = save.record.scenario(manifest)?;
        let sites = scenario.level.sites.iter().enumerate();
        let sites = sites.map(|(index, site)| (site.hex, SiteDates { index, found: NEVER, lit: NEVER }));
        let (mut sites, mut looks, mut traps): (HashMap<_, _>, HashMap<_, Vec<_>>, _) =
            (sites.collect(), HashMap::new(), HashMap::new());
        for (index, frame) in save.record.frames.iter().enumerate() {
            for &(hex, sight, shade) in &frame.map {
                looks.entry(hex).or_default().push((index, sight, shade));
            }
            for &(hex, lit) in &frame.sites {
                sites.entry(hex).and_modify(|site| {
                    site.found = site.found.min(index);
                    site.lit = site.lit.min(if lit { index } else { NEVER });
                });
            }
            for trap in &frame.traps {
                traps.entry(trap.hex).or_insert((index, trap.clone()));
            }
        }
        for placed in &scenario.level.traps {
            let title = scenario.content.traps.get(&placed.kind).map(|kind| kind.title.clone());
            traps
                .entry(placed.hex)
                .or_insert((NEVER, KnownTrap { hex: placed.hex, title: title.unwrap_or_default() }));
        }
        let days = summarise(&save, &scenario);
        Ok(Self { trail: Trail::of(&save.journal), days, looks, sites, traps, save, scenario })
    }

    /// Its frames, of which there is at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.save.record.frames
    }

    /// Its first and last day.
    pub fn span(&self) -> RangeInclusive<i32> {
        let day = |day: Option<&DaySummary>| day.map_or(1, |summary| summary.day);
        day(self.days.first())..=day(self.days.last())
    }

    /// This day or, if the party slept through it, the one before.
    pub fn day(&self, day: i32) -> &DaySummary {
        &self.days[self.days.partition_point(|summary| summary.day <= day).saturating_sub(1)]
    }

    /// The journey at one of its frames.
    pub fn at(&self, frame: usize, view: View) -> Moment<'_> {
        let index = frame.min(self.frames().len() - 1);
        Moment { journey: self, index, frame: &self.frames()[index], view }
    }

    /// The journey as a day ends.
    pub fn at_dusk(&self, day: i32, view: View) -> Moment<'_> {
        self.at(self.day(day).frames.end - 1, view)
    }

    /// The first frame that holds an entry.
    pub fn frame_of(&self, entry: usize) -> usize {
        self.frames().partition_point(|frame| frame.entries <= entry).min(self.frames().len() - 1)
    }

    /// The frames at which anything on a hex changed, in no set order.
    pub fn changes(&self, hex: HexId) -> impl Iterator<Item = usize> {
        let looks = self.looks.get(&hex).into_iter().flatten().map(|look| look.0);
        let site = self.sites.get(&hex).into_iter().flat_map(|site| [site.found, site.lit]);
        looks.chain(site).chain(self.traps.get(&hex).map(|trap| trap.0)).filter(|&frame| frame != NEVER)
    }

    /// Some of its entries, less those that the view may not read.
    pub fn entries(&self, range: Range<usize>, view: View) -> impl Iterator<Item = &Entry> {
        let entries = self.save.journal.get(range).unwrap_or_default().iter();
        entries.filter(move |entry| view == View::Referee || !entry.secret)
    }

    /// Everyone who was ever in the party, in the order of joining.
    pub fn names(&self) -> Vec<Text> {
        let everyone = self.frames().iter().flat_map(|frame| &frame.party).map(|who| who.name.clone());
        everyone.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}

fn summarise(save: &Save, scenario: &Scenario) -> Vec<DaySummary> {
    let (journal, grid) = (&save.journal, scenario.level.ground.grid());
    let wakings = journal.iter().enumerate().filter(|(_, entry)| entry.event == Event::Woke);
    let starts: BTreeMap<_, _> = wakings.map(|(index, entry)| (entry.clock.day(), index)).collect();
    let (mut days, mut frames) = (Vec::<DaySummary>::new(), 0..0);
    for group in save.record.frames.chunk_by(|a, b| a.day == b.day) {
        let (day, first) = (group[0].day, days.last().map_or(0, |before| before.entries.end));
        let last = starts.range(day + 1..).next().map_or(journal.len(), |(_, &index)| index).max(first);
        frames = frames.end..frames.end + group.len();
        let mut summary = DaySummary {
            day,
            frames: frames.clone(),
            entries: first..last,
            from: group[0].hex,
            to: group[0].hex,
            miles: 0,
            density: Density(0),
        };
        for entry in &journal[first..last] {
            if let Event::Entered { density, .. } = entry.event {
                let hexes = grid.distance(summary.to, entry.hex);
                summary.miles = summary.miles.saturating_add(miles(scenario, hexes));
                summary.density = Density(summary.density.0.saturating_add(density.0));
            }
            summary.to = entry.hex;
        }
        days.push(summary);
    }
    days
}

/// A journey at one of its frames, as the party or the referee saw it.
#[derive(Clone, Copy, Debug, derive_more::Deref)]
pub struct Moment<'a> {
    /// The whole journey.
    pub journey: &'a Journey,
    /// The frame's number.
    pub index: usize,
    /// The frame.
    #[deref]
    pub frame: &'a Frame,
    /// Whose view it is.
    pub view: View,
}

impl<'a> Moment<'a> {
    fn shows(&self, since: usize) -> bool {
        self.view == View::Referee || since <= self.index
    }

    /// The day's entries so far.
    pub fn entries_today(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let today = &self.journey.day(self.day).entries;
        let last = self.index + 1 == self.journey.day(self.day).frames.end;
        self.journey.entries(today.start..if last { today.end } else { self.frame.entries }, self.view)
    }

    /// A hex as a journal would name it at this moment.
    pub fn place_name(&self, hex: HexId) -> Text {
        self.landmark(hex).map_or_else(|| hex.to_string().into(), |site| site.name.clone())
    }

    /// The time, in days from the midnight before the first.
    pub fn days_in(&self) -> f64 {
        let minutes = |time: Seconds| f64::from(i32::try_from(time.0 / 60).unwrap_or(i32::MAX));
        1.0 + minutes(self.clock) / minutes(Seconds::days(1))
    }
}

impl Chart for Moment<'_> {
    fn grid(&self) -> Grid {
        self.journey.scenario.level.ground.grid()
    }

    fn cell(&self, hex: HexId) -> Option<Cell> {
        let level = &self.journey.scenario.level;
        let ground = level.ground.get(hex).copied().flatten()?;
        let looks = self.journey.looks.get(&hex).map_or(&[][..], Vec::as_slice);
        let (mut sight, shade) = match looks[..looks.partition_point(|look| look.0 <= self.index)].last() {
            Some(&(_, sight, shade)) => (sight, shade),
            None => (Sight::Unknown, *level.shade.get(hex)?),
        };
        if self.view == View::Referee {
            sight = sight.max(Sight::Seen);
        }
        Some(Cell { on_map: true, sight, ground: (sight != Sight::Unknown).then_some(ground), shade })
    }

    fn landmark(&self, hex: HexId) -> Option<Landmark<'_>> {
        let dates = self.journey.sites.get(&hex).filter(|dates| self.shows(dates.found))?;
        Some(Landmark {
            site: self.journey.scenario.level.sites.get(dates.index)?,
            lit: dates.lit <= self.index,
        })
    }

    fn landmarks(&self) -> Vec<HexId> {
        self.journey.sites.keys().copied().collect()
    }

    fn edition(&self) -> usize {
        1 + 2 * self.index + self.view as usize
    }

    fn trap(&self, hex: HexId) -> Option<&KnownTrap> {
        let (found, trap) = self.journey.traps.get(&hex)?;
        let placed = || self.journey.scenario.level.traps.iter().any(|placed| placed.hex == hex);
        (*found <= self.index || self.view == View::Referee && placed()).then_some(trap)
    }
}
