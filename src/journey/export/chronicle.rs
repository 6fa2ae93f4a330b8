//! The chronicle: the journal as a story, without its dice and bookkeeping.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::{Excerpt, text::markdown};
use crate::{
    content::{HexId, Pace, Seconds},
    journey::{Act, Chart, DaySummary, Journey, Moment},
    rules::{
        Entry, Event,
        combat::Beat,
        journal::{Tone, words},
        told::Told,
    },
};

pub(super) fn write(excerpt: &Excerpt) -> String {
    let journey = excerpt.journey;
    let party: Vec<_> = journey.frames()[excerpt.frames().start].party.iter().map(|who| &who.name).collect();
    let mut parts = vec![format!("# {}", markdown(&journey.save.level)), format!("*{}*", excerpt.caption())];
    parts.extend(
        (!journey.save.record.told)
            .then(|| markdown(&format!("This is the road of {}.", words::list(&party)))),
    );
    let paces = told_paces(journey);
    for day in excerpt.days {
        parts.extend(tell_day(&journey.at_dusk(day.day, excerpt.view), day, &paces));
    }
    parts.join("\n\n") + "\n"
}

/// The pace of each step that a game master told, by its time and hex. No departure in the journal gives it.
type Paces = BTreeMap<(Seconds, HexId), Pace>;

fn told_paces(journey: &Journey) -> Paces {
    let mut pace = Pace::Normal;
    let paces = journey.save.record.orders.iter().filter_map(|act| {
        if let Act::Told { told: Told::Pace(told) } = act {
            pace = *told;
        }
        matches!(act, Act::Told { told: Told::Step(_) }).then_some(pace)
    });
    let steps = journey.save.journal.iter().filter(|entry| matches!(entry.event, Event::Entered { .. }));
    steps.map(|entry| (entry.clock, entry.hex)).zip(paces).collect()
}

/// Paragraphs, and the hexes walked since anything was last told.
struct Story<'a> {
    dusk: &'a Moment<'a>,
    paragraphs: Vec<String>,
    /// Whether the last paragraph can take another sentence.
    open: bool,
    /// Whether a fight is on, whose single blows it leaves out.
    fighting: bool,
    from: HexId,
    walked: Vec<&'a Entry>,
    pace: Pace,
}

fn tell_day(dusk: &Moment, day: &DaySummary, paces: &Paces) -> Vec<String> {
    let [from, to] = [day.from, day.to].map(|hex| markdown(&dusk.place_name(hex)));
    let title = if day.miles == 0 {
        format!("## Day {}: at {to}", day.day)
    } else {
        format!("## Day {}: {from} to {to}", day.day)
    };
    let mut story = Story {
        dusk,
        paragraphs: vec![title],
        open: false,
        fighting: false,
        from: day.from,
        walked: Vec::new(),
        pace: Pace::Normal,
    };
    for entry in dusk.entries_today() {
        if let Some(&pace) = paces.get(&(entry.clock, entry.hex)).filter(|&&pace| pace != story.pace) {
            story.tell_walk();
            story.pace = pace;
        }
        story.read(entry);
    }
    story.tell_walk();
    if story.paragraphs.len() == 1 {
        story.paragraphs.push("The day begins.".into());
    }
    story.paragraphs
}

impl<'a> Story<'a> {
    fn read(&mut self, entry: &'a Entry) {
        let prose = entry.prose();
        if let Event::Skirmish(beat @ (Beat::Began { .. } | Beat::Ended { .. })) = &entry.event {
            self.fighting = matches!(beat, Beat::Began { .. });
        }
        let sentence = match &entry.event {
            Event::Departed { pace, .. } => return self.pace = *pace,
            Event::Entered { .. } => return self.walked.push(entry),
            Event::Navigated { holds: true }
            | Event::Exhaustion { .. }
            | Event::Healed { .. }
            | Event::Ranks { ranks: 0, .. }
            | Event::Tracked { .. }
            | Event::Tested { .. }
            | Event::Status { .. }
            | Event::Resisted { .. }
            | Event::Rolled { .. }
            | Event::Surveyed { .. }
            | Event::Recovered { .. }
            | Event::Foraged { .. }
            | Event::Rested { .. }
            | Event::Cleansed { .. }
            | Event::Sensed { found: false, .. }
            | Event::Overspent { .. }
            | Event::Treated { .. } => return,
            Event::Skirmish(beat) if !beat.is_story() => return,
            Event::Damaged { .. } | Event::Helped if self.fighting => return,
            Event::Fire | Event::Cooked | Event::Overtime if prose.tone == Tone::Good => return,
            Event::Cooked => "Supper is a poor one.".into(),
            Event::Fire => "The fire will not catch.".into(),
            Event::Chose { answer } => format!("*{}*", markdown(&words::sentence(answer))),
            Event::Sighted { site, .. } => markdown(&format!("{site} comes into sight.")),
            Event::Damaged { damage } if damage.stun + damage.lethal > 0 => {
                let how = if damage.lethal > 0 { "bleeding" } else { "bruised" };
                markdown(&format!("{} comes away {how}.", entry.who.as_deref().unwrap_or_default()))
            }
            Event::Camped { place, comfort } => {
                self.tell_walk();
                self.open = false;
                let place = self
                    .dusk
                    .landmark(entry.hex)
                    .map_or("in the open".into(), |_| format!("at {}", words::mention(place)));
                markdown(&format!(
                    "They {} {place}.",
                    if *comfort { "sleep under a roof" } else { "make camp" }
                ))
            }
            Event::Note { note } => {
                self.tell_walk();
                self.open = false;
                return self.paragraphs.push(format!("> {}", markdown(&words::sentence(note))));
            }
            _ if prose.tone == Tone::Quiet => return,
            _ => markdown(&prose.body),
        };
        self.tell_walk();
        match prose.heading.filter(|_| !matches!(entry.event, Event::Camped { .. })) {
            _ if entry.secret => {
                self.paragraphs.push(format!("> Unknown to the party: {sentence}"));
                self.open = false;
            }
            Some(heading) => {
                self.open = false;
                self.add(format!("**{}** {sentence}", markdown(&words::sentence(&heading))).trim_end());
            }
            None => self.add(&sentence),
        }
    }

    fn add(&mut self, sentence: &str) {
        match self.paragraphs.last_mut().filter(|_| self.open) {
            Some(paragraph) if paragraph.contains(sentence) => {}
            Some(paragraph) => paragraph.extend([" ", sentence]),
            None => self.paragraphs.push(sentence.into()),
        }
        self.open = true;
    }

    /// Tells of the hexes walked, in one sentence.
    fn tell_walk(&mut self) {
        let Some(to) = self.walked.last().map(|entry| entry.hex) else { return };
        let (grid, start) = (self.dusk.grid(), self.from);
        let (mut hexes, mut by_road, mut forded, mut country) = (0, true, false, IndexSet::new());
        for entry in self.walked.drain(..) {
            if let Event::Entered { biome, road, ford, .. } = &entry.event {
                hexes += grid.distance(std::mem::replace(&mut self.from, entry.hex), entry.hex);
                (by_road, forded) = (by_road && *road, forded || *ford);
                country.insert(biome.to_lowercase());
            }
        }
        let verb = match self.pace {
            Pace::Stealth => "creep",
            Pace::Normal => "walk",
            Pace::Rush => "hurry",
        };
        let miles = self.dusk.journey.miles(hexes);
        let way = if by_road {
            "by the road".into()
        } else {
            format!("through {}", words::list(&Vec::from_iter(country)))
        };
        let ford = if forded { ", fording a river" } else { "" };
        let end = self
            .dusk
            .landmark(to)
            .map_or_default(|site| format!(", and come to {}", words::mention(&site.name)));
        self.open = false;
        self.add(&markdown(&format!(
            "They {verb} {miles} miles {} {way}{ford}{end}.",
            bearing(grid.centre(to) - grid.centre(start))
        )));
    }
}

fn bearing(way: hexx::Vec2) -> &'static str {
    const POINTS: [&str; 8] =
        ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
    let along = |eighth: u8| way.dot(hexx::Vec2::from_angle(f32::from(eighth) * std::f32::consts::FRAC_PI_4));
    let nearest = (0..8).max_by(|&a, &b| along(a).total_cmp(&along(b))).filter(|_| way.length() > 0.1);
    nearest.map_or("and back", |eighth| POINTS[usize::from(eighth)])
}
