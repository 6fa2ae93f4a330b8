//! A level file being written. Each change touches only what it must, so a writer's comments and spacing stay.

use std::{collections::BTreeSet, fmt::Write};

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::{LEVEL_FORMAT, Level, LevelFile, is_margin, map};
use crate::content::{
    Content, Error, Grid, HexId, HexMap, Layout, Source,
    layers::{Layers, typed},
    words,
};

words! {
    /// The grids of symbols in a level.
    Ink, "a grid" { Terrain = "terrain", Shadow = "shadow" }
}

words! {
    /// The sorts of line on a map.
    Line, "a line" { Road = "road", River = "river", Wall = "wall", Charted = "charted" }
}

impl Ink {
    fn key(self) -> &'static str {
        ["map.terrain", "shadow.map"][self as usize]
    }
}

impl Line {
    fn key(self) -> &'static str {
        ["map.roads", "map.rivers", "map.wall", "map.charted"][self as usize]
    }
}

/// The text of a level, open to changes.
#[derive(Clone, Debug, derive_more::Display)]
pub struct Draft(DocumentMut);

/// As much of a level as can be drawn, and what keeps it from being played.
#[derive(Debug)]
pub struct Sketch {
    /// The level, as far as the fault.
    pub level: Level,
    /// The first fault.
    pub fault: Option<Error>,
}

impl Sketch {
    /// Reads a level under content that has its own rules in it already.
    ///
    /// # Errors
    /// If not even its map can be read.
    pub fn of(source: &Source, content: &Content) -> Result<Self, Error> {
        let mut layers = Layers::of(source)?;
        layers.tree.remove("rules");
        let file: LevelFile = typed(layers.tree.clone()).map_err(|fault| layers.trace(fault))?;
        let mut level = Level::bare(&file, source.stem(), content).map_err(|fault| layers.trace(fault))?;
        let fault = level.furnish(&file, content).err().map(|fault| layers.trace(fault));
        Ok(Self { level, fault })
    }
}

/// A table's key as the file spells it.
fn spelled(table: &dyn TableLike, key: &str) -> String {
    table
        .iter()
        .map(|(own, _)| own)
        .find(|own| own.trim().eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .to_owned()
}

/// Sets or removes one key of a table, keeping any comment beside it.
fn put(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let key = spelled(table, key);
    match (value, table.get_mut(&key).and_then(Item::as_value_mut)) {
        (Some(mut value), Some(old)) => {
            value.decor_mut().clone_from(old.decor());
            *old = value;
        }
        (Some(value), None) => drop(table.insert(&key, value.into())),
        (None, _) => drop(table.remove(&key)),
    }
}

fn hex_of(entry: &dyn TableLike) -> Option<HexId> {
    entry.get(&spelled(entry, "hex"))?.as_str()?.parse().ok()
}

/// A grid as rows of symbols, numbered where the numbers need no sign.
fn rows(symbols: &HexMap<char>) -> String {
    let (grid, mut text) = (symbols.grid(), String::new());
    for (hex, &symbol) in symbols.iter() {
        if hex.col == grid.first.col && grid.first.row >= 0 {
            _ = write!(text, "{:02} | ", hex.row);
        }
        text.extend([symbol, if hex.col == grid.last().col { '\n' } else { ' ' }]);
    }
    text
}

impl Draft {
    /// A level with a name and terrain, and nothing else.
    pub fn new(name: &str, terrain: &HexMap<char>) -> Self {
        let (mut draft, grid) = (Self(DocumentMut::new()), terrain.grid());
        draft.set("format", i64::from(LEVEL_FORMAT));
        draft.set("name", name);
        if grid.layout != Layout::default() {
            draft.set("map.layout", grid.layout.word());
        }
        if grid.first != Grid::default().first {
            draft.set("map.first", grid.first.to_string());
        }
        draft.lay(Ink::Terrain, terrain);
        draft
    }

    /// Opens a level file.
    ///
    /// # Errors
    /// If it is not TOML.
    pub fn open(source: &Source) -> Result<Self, Error> {
        let parsed = source.text().parse::<DocumentMut>();
        parsed.map(Self).map_err(|error| Error::at(source, error.span().unwrap_or_default(), error.message()))
    }

    /// The table that holds a dotted key, made if need be, and the key's last part.
    fn parent<'a>(&mut self, key: &'a str) -> Option<(&mut dyn TableLike, &'a str)> {
        let (path, last) = key.rsplit_once('.').unwrap_or(("", key));
        let mut table: &mut dyn TableLike = self.0.as_table_mut();
        for part in path.split_terminator('.') {
            let mut new = Table::new();
            new.set_implicit(true);
            table = table.entry(&spelled(table, part)).or_insert(new.into()).as_table_like_mut()?;
        }
        Some((table, last))
    }

    fn item(&mut self, key: &str, or_else: Item) -> Option<&mut Item> {
        let (table, key) = self.parent(key)?;
        Some(table.entry(&spelled(table, key)).or_insert(or_else))
    }

    /// The value under a dotted key.
    pub fn get(&self, key: &str) -> Option<&Item> {
        key.split('.').try_fold(self.0.as_item(), |item, part| {
            let table = item.as_table_like()?;
            table.get(&spelled(table, part))
        })
    }

    /// Sets the value under a dotted key.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.set_or_clear(key, Some(value.into()));
    }

    /// The same, or with no value removes the key.
    pub fn set_or_clear(&mut self, key: &str, value: Option<Value>) {
        if (value.is_some() || self.get(key).is_some())
            && let Some((table, key)) = self.parent(key)
        {
            put(table, key, value);
        }
    }

    /// Writes a whole grid.
    pub fn lay(&mut self, ink: Ink, symbols: &HexMap<char>) {
        self.set(ink.key(), rows(symbols));
    }

    /// Changes some hexes of a grid to one symbol. A level with no Shadow gets a clear one first.
    pub fn paint(&mut self, ink: Ink, grid: Grid, hexes: &BTreeSet<HexId>, symbol: char) {
        let written = self.get(ink.key()).and_then(Item::as_str).map(String::from);
        let (written, mut order) =
            (written.unwrap_or_else(|| rows(&HexMap::from_fn(grid, |_| '.'))), grid.hexes());
        let paint = |old| {
            if !is_margin(old) && order.next().is_some_and(|hex| hexes.contains(&hex)) { symbol } else { old }
        };
        self.set(ink.key(), written.replace('\r', "").chars().map(paint).collect::<String>());
    }

    /// Adds a line that turns at these hexes, if they are enough for one: a road or a river needs two.
    pub fn draw(&mut self, line: Line, turns: &[HexId]) {
        if turns.len() < 1 + usize::from(matches!(line, Line::Road | Line::River)) {
            return;
        }
        if let Some(lines) = self.item(line.key(), Array::new().into()).and_then(Item::as_array_mut) {
            let labels: Vec<_> = turns.iter().map(HexId::to_string).collect();
            if lines.is_empty() {
                lines.set_trailing("\n");
                lines.set_trailing_comma(true);
            }
            lines.push_formatted(Value::from(labels.join(" ")).decorated("\n  ", ""));
        }
    }

    /// Takes some hexes out of every line of a sort, which may leave it in pieces.
    pub fn rub_out(&mut self, line: Line, grid: Grid, hexes: &BTreeSet<HexId>) {
        if self.get(line.key()).is_none() {
            return;
        }
        let Some(lines) = self.item(line.key(), Item::None).and_then(Item::as_array_mut) else { return };
        let mut pieces = Vec::new();
        lines.retain(|written| {
            let turns: Vec<_> = map::turns(grid, written.as_str().unwrap_or_default()).flatten().collect();
            let steps = turns.windows(2).flat_map(|pair| grid.line(pair[0], pair[1]).skip(1));
            let whole: Vec<_> = turns.first().copied().into_iter().chain(steps).collect();
            let cut = whole.iter().any(|hex| hexes.contains(hex));
            pieces.extend(whole.split(|hex| hexes.contains(hex)).filter(|_| cut).map(<[_]>::to_vec));
            !cut
        });
        for piece in pieces {
            self.draw(line, &piece);
        }
    }

    /// Adds an entry on a hex to `sites` or `traps`.
    pub fn add(&mut self, list: &str, hex: HexId, fields: &[(&str, Value)]) {
        let entry: InlineTable = [("hex", hex.to_string().into())].iter().chain(fields).cloned().collect();
        match self.item(list, ArrayOfTables::new().into()) {
            Some(Item::ArrayOfTables(tables)) => tables.push(entry.into_table()),
            Some(Item::Value(Value::Array(inline))) => inline.push(entry),
            _ => {}
        }
    }

    /// Adds a site.
    pub fn add_site(&mut self, hex: HexId, name: &str, kind: &str, hidden: bool) {
        let fields = [("name", name.into()), ("kind", kind.into()), ("hidden", true.into())];
        self.add("sites", hex, &fields[..2 + usize::from(hidden)]);
    }

    /// Sets or removes a field of each entry on a hex.
    pub fn amend(&mut self, list: &str, hex: HexId, field: &str, value: Option<&Value>) {
        let entries: Vec<&mut dyn TableLike> = match self.item(list, ArrayOfTables::new().into()) {
            Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
            Some(Item::Value(Value::Array(inline))) => {
                inline.iter_mut().filter_map(|one| Some(one.as_inline_table_mut()? as _)).collect()
            }
            _ => Vec::new(),
        };
        for entry in entries.into_iter().filter(|entry| hex_of(*entry) == Some(hex)) {
            put(entry, field, value.cloned());
        }
    }

    /// Removes the entries on some hexes. The comments above them stay.
    pub fn remove(&mut self, list: &str, hexes: &BTreeSet<HexId>) {
        let stays = |entry: &dyn TableLike| hex_of(entry).is_none_or(|hex| !hexes.contains(&hex));
        let mut orphans = String::new();
        match self.item(list, ArrayOfTables::new().into()) {
            Some(Item::ArrayOfTables(tables)) => {
                for table in tables.iter_mut() {
                    let above =
                        table.decor().prefix().and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
                    if !stays(table) {
                        orphans.extend(above.contains('#').then_some(above));
                    } else if !orphans.is_empty() {
                        table.decor_mut().set_prefix(std::mem::take(&mut orphans) + above.trim_start());
                    }
                }
                tables.retain(|table| stays(table));
            }
            Some(Item::Value(Value::Array(inline))) => {
                inline.retain(|one| one.as_inline_table().is_none_or(|table| stays(table)));
            }
            _ => {}
        }
        let trailing = orphans + self.0.trailing().as_str().unwrap_or_default();
        self.0.set_trailing(trailing);
    }
}
