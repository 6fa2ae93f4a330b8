//! A proving ground: open plains, with a party of its own so that rebalancing moves no test.

use std::collections::BTreeMap;

use sixmile::{
    content::{Grid, HexId, Recipe, Source},
    rules::Family,
};

use super::{Trial, hex};

const GRID: Grid = Grid::new(11, 14);
const START: HexId = HexId::new(5, 12);

/// Ash has 5 Stamina, Speed 4 and six dice to navigate. Bo has 7 Stamina. Cyra has 5, and heals.
const SHEETS: &str = r#"
[characters.ash]
name = "Ash"
talents = { fitness = 3, agility = 2, intellect = 3, sense = 4 }
skills = { survival = 2, observation = 2, athletics = 1, discipline = 1 }

[characters.bo]
name = "Bo"
talents = { fitness = 4, agility = 3, intellect = 2, sense = 3 }
skills = { zoology = 3, acrobatics = 1, discipline = 1 }

[characters.cyra]
name = "Cyra"
talents = { fitness = 2, agility = 3, intellect = 4, sense = 3 }
skills = { healing = 3, discipline = 3 }
spells = ["remove_corruption", "sense_corruption"]

[characters.dusk]
name = "Dusk"
talents = { fitness = 3, agility = 3, intellect = 3, sense = 3 }
skills = { discipline = 1 }
traits = ["evil"]
spells = ["long_stride", "night_eyes", "hollow_belly"]
"#;

/// A level being put together. The party starts at 0512, with complications left out.
#[derive(Clone)]
pub struct Ground {
    terrain: BTreeMap<HexId, char>,
    shade: BTreeMap<HexId, char>,
    keys: BTreeMap<&'static str, String>,
    tables: String,
    rules: String,
    layers: Vec<Source>,
    settings: Vec<String>,
    without: Vec<Family>,
    seed: u64,
    site: Option<&'static str>,
    offers: Vec<String>,
    opening: Vec<String>,
}

pub fn ground() -> Ground {
    let blank = Ground {
        terrain: BTreeMap::new(),
        shade: BTreeMap::new(),
        keys: BTreeMap::new(),
        tables: String::new(),
        rules: String::new(),
        layers: Vec::new(),
        settings: Vec::new(),
        without: vec![Family::Complications],
        seed: 0,
        site: None,
        offers: Vec::new(),
        opening: Vec::new(),
    };
    blank.members("ash bo cyra").supplies("food = 30, water = 6, medicine = 2, coin = 100")
}

fn northwards(symbols: &str) -> impl Iterator<Item = (HexId, char)> {
    (1..=START.row).rev().map(|row| HexId::new(START.col, row)).zip(symbols.chars())
}

impl Ground {
    /// The terrain from the party's own hex northwards.
    pub fn terrain(mut self, symbols: &str) -> Self {
        self.terrain.extend(northwards(symbols));
        self
    }

    /// The Shadow from the party's own hex northwards.
    pub fn shade(mut self, symbols: &str) -> Self {
        self.shade.extend(northwards(symbols));
        self
    }

    pub fn paint(mut self, labels: &str, symbol: char) -> Self {
        self.terrain.extend(labels.split(' ').map(|label| (hex(label), symbol)));
        self
    }

    /// The Shadow's heart down the first column, advancing on this period.
    pub fn looming(mut self, period: i32) -> Self {
        self.shade.extend((1..=GRID.rows).map(|row| (HexId::new(1, row), '#')));
        self.key("shadow.period", &period.to_string())
    }

    /// Any key of the level.
    pub fn key(mut self, key: &'static str, value: &str) -> Self {
        self.keys.insert(key, value.into());
        self
    }

    /// Charts the party's column.
    pub fn charted(self) -> Self {
        self.key("map.charted", "['0501 0514']")
    }

    pub fn members(self, ids: &str) -> Self {
        self.key("party.members", &format!("{:?}", ids.split(' ').collect::<Vec<_>>()))
    }

    pub fn beasts(self, ids: &str) -> Self {
        self.key("party.beasts", &format!("{:?}", ids.split(' ').collect::<Vec<_>>()))
    }

    pub fn supplies(self, goods: &str) -> Self {
        self.key("party.supplies", &format!("{{ {goods} }}"))
    }

    pub fn ranks(self, ranks: &str) -> Self {
        self.key("party.ranks", &format!("{{ {ranks} }}"))
    }

    /// A site named after its hex, with any further keys.
    pub fn site(self, label: &str, kind: &str, more: &str) -> Self {
        self.table(&format!("[[sites]]\nname = 'Site {label}'\nhex = '{label}'\nkind = '{kind}'\n{more}"))
    }

    /// The kind of site that the party starts at.
    pub fn at(mut self, kind: &'static str) -> Self {
        self.site = Some(kind);
        self
    }

    pub fn trap(self, label: &str, kind: &str) -> Self {
        self.table(&format!("[[traps]]\nhex = '{label}'\nkind = '{kind}'"))
    }

    pub fn table(mut self, toml: &str) -> Self {
        self.tables.extend([toml, "\n"]);
        self
    }

    /// More of the rules file.
    pub fn rules(mut self, toml: &str) -> Self {
        self.rules.extend([toml, "\n"]);
        self
    }

    /// A rules file of its own, which may change what an earlier one said.
    pub fn layer(mut self, toml: &str) -> Self {
        self.layers.push(Source::new("layer.toml", toml));
        self
    }

    pub fn set(mut self, setting: &str) -> Self {
        self.settings.push(setting.into());
        self
    }

    pub fn without(mut self, family: Family) -> Self {
        self.without.push(family);
        self
    }

    pub fn with_complications(mut self) -> Self {
        self.without.retain(|&family| family != Family::Complications);
        self
    }

    /// Complications in play, with only this one in the tables.
    pub fn only_complication(self, kind: &str, scene: &str) -> Self {
        let shipped = super::SHIPPED[0].content.complications.keys();
        let silenced: Vec<_> = shipped.map(|id| format!("[complications.{id}]\nweight = 0")).collect();
        let only = format!(
            "[complications.only]\ntitle = 'The only thing'\nkind = '{kind}'\ntables = ['any']\n{scene}"
        );
        self.with_complications().rules(&silenced.join("\n")).rules(&only)
    }

    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// An offer at the start, for `visit ID`.
    pub fn offer(mut self, id: &str, scene: &str) -> Self {
        self.offers.push(id.into());
        self.site.get_or_insert("landmark");
        self.rules(&format!("[offers.{id}]\nlabel = 'Try it'\n{scene}"))
    }

    /// Effects that fall on one person before the test begins.
    pub fn befall(mut self, who: &str, effects: &str) -> Self {
        let id = format!("befall-{}", self.offers.len());
        self.opening.extend([format!("lead {who}"), format!("visit {id}")]);
        self.offer(&id, &format!("who = 'leader'\neffects = [{effects}]"))
    }

    pub fn level(&self) -> String {
        let grid = |symbols: &BTreeMap<HexId, char>| {
            let cells: Vec<_> = GRID.hexes().map(|hex| symbols.get(&hex).copied().unwrap_or('.')).collect();
            cells.chunks(11).map(String::from_iter).collect::<Vec<_>>().join("\n")
        };
        let keys: Vec<_> = self.keys.iter().map(|(key, value)| format!("{key} = {value}")).collect();
        let offers =
            if self.offers.is_empty() { String::new() } else { format!("offers = {:?}", self.offers) };
        let site = self
            .site
            .map(|kind| format!("[[sites]]\nname = 'Start'\nhex = '{START}'\nkind = '{kind}'\n{offers}"));
        format!(
            "name = 'Proving ground'\nstart = '{START}'\nmap.terrain = '''\n{}'''\nshadow.map = '''\n{}'''\n{}\n{}\n{}",
            grid(&self.terrain),
            grid(&self.shade),
            keys.join("\n"),
            site.unwrap_or_default(),
            self.tables
        )
    }

    pub fn recipe(&self) -> Recipe {
        Recipe {
            rules: [
                &[Source::new("sheets.toml", SHEETS), Source::new("rules.toml", &self.rules)][..],
                &self.layers,
            ]
            .concat(),
            settings: self.settings.clone(),
            ..Recipe::of(Source::new("ground.toml", &self.level()))
        }
    }

    pub fn begin(&self) -> Trial {
        let mut trial = Trial::new(self.recipe(), &self.without, self.seed);
        let line: Vec<_> = trial.known().people().map(|who| who.handle.to_string()).collect();
        if !self.opening.is_empty() {
            trial.give(&format!("{}; lead {}", self.opening.join("; "), line.join(" ")));
        }
        trial
    }
}
