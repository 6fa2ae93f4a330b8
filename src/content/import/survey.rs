//! What any map comes down to, and how that is written as a level.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToTitleCase;
use indexmap::IndexMap;

use super::{Import, Legend, Meaning, Reading};
use crate::content::{Content, Draft, Error, Grid, HexId, HexMap, Id, Layout, Line, Source, level::OFF_MAP};

/// The most names on hexes, and the most steps of paths, that a map may have.
const MOST_MARKS: usize = 16_000_000;
const MOST_STEPS: i64 = 1_000_000;
/// The most sites and labels.
const MOST_SITES: usize = 20_000;

/// A name's place among a survey's names.
#[derive(Clone, Copy)]
pub(super) struct Name(u32);

/// A name set on a hex.
#[derive(Clone, Copy)]
struct Mark {
    hex: HexId,
    name: Name,
    /// Whether it puts the hex on the map, as terrain does and a symbol laid over it does not.
    paints: bool,
}

/// A map's names and where they are, from the bottom layer up.
#[derive(Default)]
pub(super) struct Survey {
    pub layout: Layout,
    names: IndexMap<String, usize>,
    marks: Vec<Mark>,
    /// Each path's name, and the hexes where it turns.
    pub paths: Vec<(Name, Vec<HexId>)>,
    pub labels: Vec<(HexId, String)>,
    /// The symbols and labels that are for the game master's eyes only.
    pub secrets: Vec<(HexId, Option<Name>, String)>,
    pub notes: Vec<String>,
}

/// A hex's ground, from the least that can be said of it to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Blank,
    Unstated,
    Colour,
    Unknown,
    Biome,
}

impl Survey {
    pub fn new(layout: Layout) -> Self {
        Self { layout, ..Self::default() }
    }

    /// An endless grid in the map's layout.
    pub fn frame(&self) -> Grid {
        Grid { layout: self.layout, ..Grid::default() }
    }

    pub fn name(&mut self, name: &str) -> Name {
        let entry = self.names.entry(name.trim().to_owned());
        let index = entry.index();
        entry.or_default();
        Name(index.try_into().unwrap_or(u32::MAX))
    }

    pub fn mark(&mut self, hex: HexId, name: Name, paints: bool) -> Result<(), String> {
        self.marks.push(Mark { hex, name, paints });
        if self.marks.len() > MOST_MARKS {
            Err(format!("a map can have at most {MOST_MARKS} tiles"))
        } else {
            Ok(())
        }
    }

    /// The smallest grid that holds every painted hex.
    fn bounds(&self, meanings: &[Option<Meaning>]) -> Result<Grid, String> {
        let painted = self
            .marks
            .iter()
            .filter(|mark| mark.paints && meanings[mark.name.0 as usize] != Some(Meaning::Blank));
        let corners = painted.map(|mark| (mark.hex, mark.hex)).reduce(|(low, high), (hex, _)| {
            (
                HexId::new(low.col.min(hex.col), low.row.min(hex.row)),
                HexId::new(high.col.max(hex.col), high.row.max(hex.row)),
            )
        });
        let (first, last) = corners.ok_or("this map has no painted hexes")?;
        let [cols, rows] = [last.col.saturating_sub(first.col), last.row.saturating_sub(first.row)]
            .map(|span| span.saturating_add(1));
        if cols.max(rows) > Grid::LIMIT
            || [first, last].iter().any(|hex| hex.to_string().parse::<HexId>().is_err())
        {
            return Err(format!(
                "this map runs from {first} to {last}, and a map can be at most {0} by {0} hexes",
                Grid::LIMIT
            ));
        }
        Ok(Grid { cols, rows, first, layout: self.layout })
    }

    pub fn write(mut self, source: &Source, legend: &Legend, content: &Content) -> Result<Import, Error> {
        let fault = |cause: String| Error::new(source.name(), cause);
        let meanings: Vec<_> = self.names.keys().map(|name| legend.meaning(name, content)).collect();
        let grid = self.bounds(&meanings).map_err(fault)?;
        let unknown = "?!*%&@"
            .chars()
            .find(|&symbol| content.biomes.values().all(|biome| biome.symbol != symbol))
            .unwrap_or('¿');
        let ground = self.ground(grid, &meanings, content, unknown);
        let on_map = |hex| ground.get(hex).is_some_and(|&symbol| symbol != OFF_MAP);

        let mut draft = Draft::new(&source.stem().to_title_case(), &ground);
        for (line, run) in self.lines(grid, &meanings, &on_map).map_err(fault)? {
            draft.draw(line, &run);
        }
        self.place_sites(&mut draft, &meanings, &on_map).map_err(fault)?;
        if ground.iter().any(|(_, &symbol)| symbol == unknown) {
            draft.set("rules.biomes.unknown.title", "Unknown ground");
            draft.set("rules.biomes.unknown.symbol", unknown.to_string());
            draft.set("rules.biomes.unknown.density", 3);
            draft.set("rules.biomes.unknown.colour", "#d9a9b4");
        }

        let uses = self.marks.iter().map(|mark| mark.name).chain(self.paths.iter().map(|path| path.0));
        uses.for_each(|name| self.names[name.0 as usize] += 1);
        let names = self.names.into_iter().zip(meanings).filter(|((_, count), _)| *count > 0);
        let mut names: Vec<_> =
            names.map(|((name, count), meaning)| Reading { name, count, meaning }).collect();
        names.sort_by_key(|reading| std::cmp::Reverse(reading.count));
        Ok(Import { level: Source::new(source.name(), &draft.to_string()), names, notes: self.notes })
    }

    /// Each hex's symbol: that of the topmost name that says the most.
    fn ground(
        &mut self,
        grid: Grid,
        meanings: &[Option<Meaning>],
        content: &Content,
        unknown: char,
    ) -> HexMap<char> {
        let symbol = |id: &str| content.biomes.get(id).map_or(unknown, |biome| biome.symbol);
        let claims = meanings.iter().map(|meaning| match meaning {
            Some(Meaning::Biome(id)) => (Claim::Biome, symbol(id)),
            Some(Meaning::Colour(id)) => (Claim::Colour, symbol(id)),
            Some(Meaning::Blank) => (Claim::Blank, OFF_MAP),
            Some(_) => (Claim::Unstated, symbol("plains")),
            None => (Claim::Unknown, unknown),
        });
        let (claims, mut ground): (Vec<_>, _) =
            (claims.collect(), HexMap::from_fn(grid, |_| (Claim::Blank, OFF_MAP)));
        for mark in self.marks.iter().filter(|mark| mark.paints) {
            let claim = claims[mark.name.0 as usize];
            if let Some(hex) = ground.get_mut(mark.hex).filter(|hex| hex.0 <= claim.0) {
                *hex = claim;
            }
        }
        if let unstated @ 1.. = ground.iter().filter(|(_, hex)| hex.0 == Claim::Unstated).count() {
            self.notes.push(format!("hexes that name no terrain are taken as plains ({unstated})"));
        }
        ground.map(|hex| hex.1)
    }

    /// Roads, rivers and walls, in the pieces that lie on the map.
    fn lines(
        &self,
        grid: Grid,
        meanings: &[Option<Meaning>],
        on_map: &impl Fn(HexId) -> bool,
    ) -> Result<Vec<(Line, Vec<HexId>)>, String> {
        let line = |name: Name| {
            if let Some(Meaning::Line(line)) = meanings[name.0 as usize] { Some(line) } else { None }
        };
        let legs = self.paths.iter().flat_map(|(_, turns)| turns.windows(2));
        if legs.map(|leg| i64::from(grid.distance(leg[0], leg[1]))).sum::<i64>() > MOST_STEPS {
            return Err(format!("a map's paths can be at most {MOST_STEPS} hexes long in all"));
        }
        let mut lines = Vec::new();
        for (line, turns) in self.paths.iter().filter_map(|(name, turns)| Some((line(*name)?, turns))) {
            let mut whole: Vec<_> = turns.windows(2).flat_map(|leg| grid.line(leg[0], leg[1])).collect();
            whole.dedup();
            let runs = whole.split(|&hex| !on_map(hex)).filter(|run| run.len() > 1);
            lines.extend(runs.map(|run| (line, run.to_vec())));
        }
        // Tiles of road or river join those beside them.
        let tiles: BTreeSet<_> = self
            .marks
            .iter()
            .filter(|mark| on_map(mark.hex))
            .filter_map(|mark| Some((line(mark.name)?, mark.hex)))
            .collect();
        for &(line, hex) in &tiles {
            let later = grid.neighbours(hex).filter(|&next| next > hex && tiles.contains(&(line, next)));
            lines.extend(later.map(|next| (line, vec![hex, next])));
        }
        Ok(lines)
    }

    /// A hex holds one site, which takes any labels there for its name. Towns come first, as the party starts at the first.
    fn place_sites(
        &mut self,
        draft: &mut Draft,
        meanings: &[Option<Meaning>],
        on_map: &impl Fn(HexId) -> bool,
    ) -> Result<(), String> {
        let mut sites = BTreeMap::<HexId, (Option<(&Id, Name)>, Vec<String>)>::new();
        let site = |name: Name| match &meanings[name.0 as usize] {
            Some(Meaning::Site(kind)) => Some((kind, name)),
            _ => None,
        };
        for mark in &self.marks {
            if let Some(kind) = site(mark.name) {
                sites.entry(mark.hex).or_default().0 = Some(kind);
            }
        }
        // A secret never lends its name to a place that the party can see.
        let labelled: BTreeSet<_> =
            self.labels.iter().filter(|(_, label)| !label.trim().is_empty()).map(|&(hex, _)| hex).collect();
        let (mut hidden, mut labels, mut dropped) = (BTreeSet::new(), std::mem::take(&mut self.labels), 0);
        for (hex, name, label) in &self.secrets {
            let kind = name.and_then(site);
            if !hidden.contains(hex) && (sites.contains_key(hex) || kind.is_none() && labelled.contains(hex))
            {
                dropped += 1;
                continue;
            }
            hidden.insert(*hex);
            sites.extend(kind.map(|kind| (*hex, (Some(kind), Vec::new()))));
            labels.push((*hex, label.clone()));
        }
        if dropped > 0 {
            self.notes.push(format!(
                "secret labels and symbols on places that the party can see are left out ({dropped})"
            ));
        }
        for (hex, label) in labels.iter().filter(|(_, label)| !label.trim().is_empty()) {
            let (label, labels) = (
                label.split_whitespace().collect::<Vec<_>>().join(" "),
                &mut sites.entry(*hex).or_default().1,
            );
            labels.extend((labels.len() < 8 && !labels.contains(&label)).then_some(label));
        }
        let (mut sites, lost): (Vec<_>, Vec<_>) = sites.into_iter().partition(|(hex, _)| on_map(*hex));
        if !lost.is_empty() {
            self.notes.push(format!("sites and labels on blank hexes are left out ({})", lost.len()));
        }
        if sites.len() > MOST_SITES {
            return Err(format!("a map can have at most {MOST_SITES} sites and labels"));
        }
        sites.sort_by_key(|(_, (site, _))| {
            site.map_or(3, |(kind, _)| {
                ["home", "town"].iter().position(|first| *first == &**kind).unwrap_or(2)
            })
        });
        for (hex, (site, labels)) in sites {
            let own = site.and_then(|(_, name)| self.names.get_index(name.0 as usize)?.0.rsplit('/').next());
            let name =
                if labels.is_empty() { own.unwrap_or_default().to_title_case() } else { labels.join(", ") };
            draft.add_site(hex, &name, site.map_or("label", |(kind, _)| kind), hidden.contains(&hex));
        }
        Ok(())
    }
}
