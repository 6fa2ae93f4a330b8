//! Towns and their roads, sites and traps, the Towers, and a Shadow that leaves just enough time.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{astar, bfs_reach};
use rand::{
    RngExt,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, SliceRandom},
};
use serde::Deserialize;

use super::{Seedling, land::Land};
use crate::content::{Content, Draft, HexId, HexMap, Ink, Line, shipped_asset};

/// The columns and rows around home in which the expedition takes place, however large the map is.
const STAGE: [i32; 2] = [34, 24];
/// The most sites of one kind.
const MOST_SITES: i32 = 600;
/// The days allowed for every hundred that the Towers should take, at each difficulty.
const SLACK: [i32; 3] = [122, 101, 91];

#[derive(Default, Deserialize)]
struct Names {
    heads: String,
    tails: String,
    birds: String,
    kinds: BTreeMap<String, String>,
}

struct Country<'a> {
    land: &'a Land,
    dice: &'a mut Xoshiro256PlusPlus,
    draft: &'a mut Draft,
    names: Names,
    used: BTreeSet<String>,
    /// The hexes that can be walked to from home, shuffled.
    open: Vec<HexId>,
    sites: BTreeSet<HexId>,
    roads: BTreeSet<HexId>,
}

/// Writes everything but the land into the draft, unless there is no room for it.
pub(super) fn settle(
    land: &Land,
    seedling: Seedling,
    draft: &mut Draft,
    dice: &mut Xoshiro256PlusPlus,
    content: &Content,
) -> Option<()> {
    let (grid, density) = (land.grid, |hex| land.density.get(hex).copied().unwrap_or_default());
    let middle = (grid.rows + 1) / 2;
    // Home is on the mainland's east coast, and not on some island off it.
    let centre = HexId::new(grid.cols / 2, middle);
    let inland =
        grid.hexes().filter(|&hex| density(hex) > 0).min_by_key(|&hex| grid.distance(hex, centre))?;
    let mut open: Vec<_> =
        bfs_reach(inland, |&hex| grid.neighbours(hex).filter(|&next| density(next) > 0)).collect();
    let homely = open.iter().copied().filter(|&hex| density(hex) <= 3);
    let home = homely.max_by_key(|hex| 2 * hex.col - (hex.row - middle).abs())?;
    open.shuffle(dice);
    let names = toml::from_str(shipped_asset("generate/names.toml")?).unwrap_or_default();
    let mut country = Country {
        land,
        dice,
        draft,
        names,
        open,
        used: BTreeSet::new(),
        sites: BTreeSet::new(),
        roads: BTreeSet::new(),
    };
    let home_name = country.found("home", home, false);

    let width = (home.col - 2).min(STAGE[0]);
    let count = 1 + i32::from(width > 14) + i32::from(width > 24);
    let towers = (1..=count).map(|number| {
        let (col, north) =
            (home.col - width * (2 * number + 1) / (2 * count + 1), country.dice.random::<bool>());
        let off = grid.rows.min(STAGE[1]) / 4;
        let wanted = HexId::new(col + 1, if north { middle - off } else { middle + off });
        let hex = country
            .open
            .iter()
            .copied()
            .filter(|&hex| country.has_room(hex, 2))
            .min_by_key(|&hex| grid.distance(hex, wanted));
        hex.filter(|&hex| grid.distance(hex, wanted) <= 3)
            .inspect(|&hex| _ = country.found("tower", hex, false))
    });
    let towers: Vec<_> = towers.collect::<Option<_>>()?;

    let area = grid.cols * grid.rows;
    let mut towns = country.scatter("town", area / 130, 4, |hex| density(hex) <= 3 && hex.col > 3);
    towns.sort_by_key(|&town| grid.distance(home, town));
    towns.insert(0, home);
    country.join_up(&towns, width);
    country.scatter("church", area / 260, 2, |hex| density(hex) <= 4);
    country.scatter("spring", area / 260, 2, |_| true);
    country.scatter("landmark", area / 200, 2, |hex| land.is(hex, "hills"));
    let ruins = country.scatter("ruin", area / 110, 2, |_| true);
    let traps: Vec<_> = content.traps.keys().collect();
    for &hex in towers.iter().chain(&ruins) {
        if let Some(kind) = traps
            .choose(country.dice)
            .filter(|_| country.dice.random_range(0..4) <= seedling.difficulty as u8 + 1)
        {
            country.draft.add("traps", hex, &[("kind", kind.to_string().into())]);
        }
    }

    let days = country
        .days_to_each(home, &towers)?
        .into_iter()
        .map(|days| days * SLACK[seedling.difficulty as usize] / 100 + 1)
        .collect::<Vec<_>>();
    let (period, distance) = shadow_clock(
        &days,
        width,
        content.values.get("shadow.spread.tower_delay").copied().unwrap_or_default(),
    );
    country.cast_shadow(home, distance, period);
    let (draft, towers) = (country.draft, ["One Tower", "Two Towers", "Three Towers"][towers.len() - 1]);
    draft.set("name", format!("West of {home_name}"));
    draft.set("summary", format!("{towers}, in country that nobody has mapped."));
    draft.set("intro", format!("The Wall is down, and the dark is on its way to {home_name}. {towers} to the west could stop it. There are about {} days, and fewer for a party that is slow to light the first.", days.last()?));
    draft.set("start", home_name.clone());
    draft.set("outfit.budget", 65);
    draft.set("goal.towers", i64::from(count));
    draft.set("goal.defend", home_name);
    Some(())
}

/// The period and the distance from home with which the Shadow arrives just after the last of these days, on each
/// of which a Tower is lit. Of those that serve, it is the one that starts nearest to two thirds of the way west.
fn shadow_clock(lit: &[i32], width: i32, delay: i32) -> (i32, i32) {
    let (last, earlier) = lit.split_last().unwrap_or((&1, &[]));
    let advances = |period: i32| {
        let next = |&day: &i32| {
            Some(day + period + delay * earlier.iter().map(|&on| i32::from(on <= day + period)).sum::<i32>())
        };
        std::iter::successors(Some(1), next).take_while(|day| day <= last).map(|_| 1).sum::<i32>()
    };
    let clocks =
        (1..=*last).map(|period| (period, advances(period))).filter(|&(_, distance)| distance <= width);
    clocks.min_by_key(|&(_, distance)| (3 * distance - 2 * width).abs()).unwrap_or((*last, 2))
}

impl Country<'_> {
    fn has_room(&self, hex: HexId, range: i32) -> bool {
        self.land.grid.around(hex, range).all(|near| !self.sites.contains(&near))
    }

    /// Puts a site on a hex, and returns its name, which no other site has.
    fn found(&mut self, kind: &str, hex: HexId, hidden: bool) -> String {
        let mut pick = |words: &str| {
            words.split(' ').collect::<Vec<_>>().choose(self.dice).copied().unwrap_or_default().to_owned()
        };
        let mut names = (0..20).map(|_| match (kind, self.names.kinds.get(kind)) {
            ("tower", _) => pick(&self.names.birds) + " Tower",
            (_, Some(ends)) => pick(&self.names.heads) + " " + &pick(ends),
            (_, None) => pick(&self.names.heads) + &pick(&self.names.tails),
        });
        let name =
            names.find(|name| !self.used.contains(name)).unwrap_or_else(|| format!("The {kind} at {hex}"));
        self.draft.add_site(hex, &name, kind, hidden);
        self.sites.insert(hex);
        self.used.insert(name.clone());
        name
    }

    /// Founds up to this many sites of a kind, on hexes that suit and are this far from any other.
    fn scatter(&mut self, kind: &str, count: i32, range: i32, suits: impl Fn(HexId) -> bool) -> Vec<HexId> {
        let (mut placed, mut tried) = (Vec::new(), 0);
        for _ in 0..count.clamp(1, MOST_SITES) {
            let Some(skipped) = self.open[tried..]
                .iter()
                .position(|&hex| hex.col > 1 && suits(hex) && self.has_room(hex, range))
            else {
                break;
            };
            tried += skipped;
            let hidden = kind == "ruin" && self.dice.random_range(0..3) == 0;
            self.found(kind, *placed.push_mut(self.open[tried]), hidden);
        }
        placed
    }

    /// The easiest way between two hexes, which follows roads where it can.
    fn way(&self, from: HexId, to: HexId) -> Option<Vec<HexId>> {
        let grid = self.land.grid;
        let cost = |hex| {
            Some((
                hex,
                2 + if self.roads.contains(&hex) {
                    1
                } else {
                    *self.land.density.get(hex).filter(|&&density| density > 0)?
                },
            ))
        };
        astar(
            &from,
            |&hex| grid.neighbours(hex).filter_map(cost),
            |&hex| 4 * grid.distance(hex, to),
            |&hex| hex == to,
        )
        .map(|(way, _)| way)
    }

    /// Gives each town a road to the nearest that is closer to home. Those within two thirds of the stage's width are charted.
    fn join_up(&mut self, towns: &[HexId], width: i32) {
        let grid = self.land.grid;
        for (index, &town) in towns.iter().enumerate() {
            let Some(mut way) = towns[..index]
                .iter()
                .min_by_key(|&&other| grid.distance(town, other))
                .and_then(|&other| self.way(town, other))
            else {
                continue;
            };
            way.truncate(
                way.iter()
                    .position(|hex| self.roads.contains(hex))
                    .map_or(way.len(), |junction| junction + 1),
            );
            if way.len() > 1 {
                self.draft.draw(Line::Road, &way);
                if grid.distance(towns[0], town) <= width * 2 / 3 {
                    self.draft.draw(Line::Charted, &way);
                }
            }
            self.roads.extend(way);
        }
    }

    /// The day by which a sound party should have lit each Tower, taking them in turn.
    fn days_to_each(&self, home: HexId, towers: &[HexId]) -> Option<Vec<i32>> {
        let (mut from, mut hundredths) = (home, 0);
        let days = towers.iter().map(|&tower| {
            let effort = |hex: &HexId| {
                if self.roads.contains(hex) { 24 } else { 24 + 4 * self.land.density.get(*hex).unwrap_or(&0) }
            };
            hundredths += 30
                + self
                    .way(std::mem::replace(&mut from, tower), tower)?
                    .iter()
                    .skip(1)
                    .map(effort)
                    .sum::<i32>();
            Some((hundredths + 50) / 100)
        });
        days.collect()
    }

    /// Raises the Wall down the west side, and lays the Shadow from it to this far from home.
    fn cast_shadow(&mut self, home: HexId, distance: i32, period: i32) {
        let (grid, front) = (self.land.grid, home.col - distance);
        let shade = HexMap::from_fn(grid, |hex| match hex.col + (hex.row - home.row).abs() / 3 {
            _ if hex.col == 1 => '#',
            col if col <= (front / 5).max(front - 24) => '#',
            col if col <= front => '+',
            _ if hex.col > home.col - distance.min(6) => 's',
            _ => '.',
        });
        self.draft.draw(Line::Wall, &[grid.first, HexId::new(1, grid.rows)]);
        self.draft.set("shadow.period", i64::from(period));
        self.draft.lay(Ink::Shadow, &shade);
    }
}
