//! Reads a level's grids and lines into one value for each hex.

use serde::{Deserialize, Serialize};

use super::file::{MapFile, ShadowFile};
use crate::content::{
    Content, Grid, HexId, HexMap, Shade, Sides,
    error::{Fault, Path},
};

/// The symbol for a hex that is not on the map.
pub(in crate::content) const OFF_MAP: char = '_';

/// A biome's place in [`Content::biomes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BiomeId(pub u8);

/// What anyone who looks at a hex can see of it.
#[derive(bevy::prelude::Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ground {
    /// Its biome.
    pub biome: BiomeId,
    /// The sides by which roads leave it.
    pub road: Sides,
    /// The sides by which rivers leave it.
    pub river: Sides,
    /// Whether the Wall stands on it.
    pub wall: bool,
    /// Whether it lies in the safe lands, where corruption does not pass between companions.
    pub safe: bool,
}

/// Row and column numbers may be written around a grid.
pub(in crate::content) fn is_margin(symbol: char) -> bool {
    symbol.is_whitespace() || symbol.is_ascii_digit() || symbol == '|'
}

/// Symbols mean the same in either case.
pub(in crate::content) fn fold(symbol: char) -> char {
    symbol.to_lowercase().next().unwrap_or(symbol)
}

/// Reads a grid whose symbols are those of the legend.
fn grid<T: Copy>(
    text: &str,
    frame: Grid,
    path: &Path,
    legend: &[(char, &str, T)],
) -> Result<HexMap<T>, Fault> {
    let mut shape = Grid { cols: 0, rows: 0, ..frame };
    let mut cells = Vec::new();
    for (line, row) in text.lines().enumerate() {
        let mut cols = 0;
        for symbol in row.chars().filter(|&symbol| !is_margin(symbol)).map(fold) {
            cols += 1;
            let Some(&(.., cell)) = legend.iter().find(|entry| entry.0 == symbol) else {
                let known: Vec<_> =
                    legend.iter().map(|(symbol, name, _)| format!("`{symbol}` {name}")).collect();
                let hex = HexId::new(frame.first.col + cols - 1, frame.first.row + shape.rows);
                let fault = path.fault(format!("hex {hex} has the unknown symbol `{symbol}`"));
                return Err(fault.on_line(line).fix(format!("use {}", known.join(", "))));
            };
            cells.push(cell);
        }
        if cols == 0 {
            continue;
        }
        if shape.rows > 0 && cols != shape.cols {
            let cause =
                format!("row {} has {cols} hexes, and the rows above have {}", shape.rows + 1, shape.cols);
            return Err(path.fault(cause).on_line(line).fix("give every row the same number of symbols"));
        }
        shape = Grid { cols, rows: shape.rows + 1, ..frame };
        if shape.cols.max(shape.rows) > Grid::LIMIT {
            return Err(path.fault(format!("a map can be at most {0} by {0} hexes", Grid::LIMIT)));
        }
    }
    HexMap::from_cells(shape, cells).ok_or_else(|| path.fault("the grid has no hexes"))
}

pub(super) fn on_map(ground: &HexMap<Option<Ground>>, hex: HexId, path: &Path) -> Result<Ground, Fault> {
    ground.get(hex).copied().flatten().ok_or_else(|| {
        path.fault(format!("hex {hex} is not on the map")).fix(format!(
            "the map runs from {} to {}",
            ground.grid().first,
            ground.grid().last()
        ))
    })
}

/// The labels in a line. A hyphen parts two, unless it is the sign of a negative number.
fn labels(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || ",;".contains(c));
    words
        .flat_map(|word| word.splitn(if word.parse::<HexId>().is_ok() { 1 } else { usize::MAX }, '-'))
        .filter(|label| !label.is_empty())
}

/// The hexes at which a line turns. "0101 -0104" on a map with no negative columns has a hyphen, spaced oddly.
pub(super) fn turns(grid: Grid, line: &str) -> impl Iterator<Item = Result<HexId, String>> {
    labels(line)
        .map(move |label| label.strip_prefix('-').filter(|_| grid.first.col >= 0).unwrap_or(label).parse())
}

/// Every hex along each of the lines.
pub(super) fn lines(
    ground: &HexMap<Option<Ground>>,
    lines: &[String],
    key: &str,
) -> Result<Vec<Vec<HexId>>, Fault> {
    let read = |(index, line): (usize, &String)| {
        let path = Path::of(key).at(index);
        let mut hexes: Vec<HexId> = Vec::new();
        for turn in turns(ground.grid(), line) {
            let turn = turn.map_err(|cause| path.fault(cause))?;
            on_map(ground, turn, &path)?;
            let from = hexes.pop().unwrap_or(turn);
            hexes.extend(ground.grid().line(from, turn));
            if hexes.len() > 100_000 {
                return Err(path.fault("a line can be at most 100000 hexes long"));
            }
        }
        Ok(hexes)
    };
    lines.iter().enumerate().map(read).collect()
}

pub(super) fn ground(file: &MapFile, content: &Content) -> Result<HexMap<Option<Ground>>, Fault> {
    let bare = |id| Ground {
        biome: BiomeId(id),
        road: Sides::default(),
        river: Sides::default(),
        wall: false,
        safe: false,
    };
    let biomes = content.biomes.iter().zip(0..=u8::MAX);
    let legend = biomes.map(|((name, biome), id)| (fold(biome.symbol), &**name, Some(bare(id))));
    let legend: Vec<_> = legend.chain([(OFF_MAP, "off the map", None)]).collect();
    let frame =
        Grid { first: file.first.unwrap_or(Grid::default().first), layout: file.layout, ..Grid::default() };
    let mut ground = grid(&file.terrain, frame, &Path::of("map.terrain"), &legend)?;

    let shape = ground.grid();
    let mut lay = |written: &[String], key: &str, sides: fn(&mut Ground) -> &mut Sides| {
        for (index, line) in lines(&ground, written, key)?.iter().enumerate() {
            if line.len() < 2 {
                return Err(Path::of(key)
                    .at(index)
                    .fault("this needs at least two hexes")
                    .fix("write each as one text: \"0101 0104\""));
            }
            for (from, to) in line.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]) {
                if let (Some(Some(hex)), Some(side)) = (ground.get_mut(from), shape.side_towards(from, to)) {
                    sides(hex).add(side);
                }
            }
        }
        Ok(())
    };
    lay(&file.roads, "map.roads", |hex| &mut hex.road)?;
    lay(&file.rivers, "map.rivers", |hex| &mut hex.river)?;
    for hex in lines(&ground, &file.wall, "map.wall")?.concat() {
        if let Some(Some(hex)) = ground.get_mut(hex) {
            hex.wall = true;
        }
    }
    Ok(ground)
}

/// Reads the Shadow, and marks the safe lands on the ground.
pub(super) fn shade(file: &ShadowFile, ground: &mut HexMap<Option<Ground>>) -> Result<HexMap<Shade>, Fault> {
    let shape = ground.grid();
    let Some(text) = &file.map else { return Ok(HexMap::from_fn(shape, |_| Shade::Clear)) };
    let path = Path::of("shadow.map");
    let legend = [
        ('#', "heart", Some(Shade::Heart)),
        ('+', "edge", Some(Shade::Edge)),
        ('.', "clear", Some(Shade::Clear)),
        (OFF_MAP, "off the map", Some(Shade::Clear)),
        ('s', "safe lands", None),
    ];
    let zones = grid(text, shape, &path, &legend)?;
    if zones.grid() != shape {
        let Grid { cols, rows, .. } = zones.grid();
        return Err(path.fault(format!(
            "this grid is {cols} by {rows}, and the terrain is {} by {}",
            shape.cols, shape.rows
        )));
    }
    Ok(HexMap::from_fn(shape, |hex| {
        let zone = zones.get(hex).copied().flatten();
        match ground.get_mut(hex) {
            Some(Some(ground)) => {
                ground.safe = zone.is_none();
                zone.unwrap_or_default()
            }
            _ => Shade::Clear,
        }
    }))
}
