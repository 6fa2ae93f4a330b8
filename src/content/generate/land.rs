//! Height, wetness and warmth, the biomes that follow from them, and the rivers that drain them.

use std::{cmp::Reverse, collections::BinaryHeap};

use fastnoise_lite::{FastNoiseLite, FractalType};
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::content::{Content, Grid, HexId, HexMap};

/// The hexes of map for each river, and the most rivers.
const RIVER_BASIN: usize = 110;
const MOST_RIVERS: usize = 2000;

pub(super) struct Land {
    pub grid: Grid,
    biomes: HexMap<&'static str>,
    /// Each hex's Density, which is 0 where it cannot be entered.
    pub density: HexMap<i32>,
    /// Each from its source to its mouth.
    pub rivers: Vec<Vec<HexId>>,
}

/// A field over the map, as each hex's rank in it from 0 to 1000, so that every map has the same share of each biome.
fn ranked(grid: Grid, field: impl Fn(HexId) -> f32) -> HexMap<i32> {
    let values = HexMap::from_fn(grid, field);
    let mut sorted: Vec<_> = values.iter().map(|(_, &value)| value).step_by(1 + grid.area() / 5000).collect();
    sorted.sort_by(f32::total_cmp);
    let rank = |value: f32| {
        i32::try_from(1000 * sorted.partition_point(|&other| other < value) / sorted.len()).unwrap_or(1000)
    };
    values.map(|&value| rank(value))
}

impl Land {
    pub fn raise(grid: Grid, dice: &mut Xoshiro256PlusPlus, content: &Content) -> Self {
        let mut noise = |fractal, hexes_across: f32| {
            let mut noise = FastNoiseLite::with_seed(dice.random());
            noise.set_fractal_type(Some(fractal));
            noise.set_fractal_octaves(Some(if fractal == FractalType::Ridged { 1 } else { 3 }));
            noise.set_frequency(Some(0.3 / hexes_across));
            move |hex| noise.get_noise_2d(grid.centre(hex).x, grid.centre(hex).y)
        };
        let [ridges, swell, rain, warmth] = [
            (FractalType::Ridged, 15.0),
            (FractalType::FBm, 8.0),
            (FractalType::FBm, 7.0),
            (FractalType::FBm, 9.0),
        ]
        .map(|(fractal, size)| noise(fractal, size));
        let (low, high) = grid.bounds();
        let across = |hex| (grid.centre(hex) - low) / (high - low);
        // The land falls to the sea along the east, and grows warmer to the south.
        let height = ranked(grid, |hex| {
            0.7 * ridges(hex) + 0.55 * swell(hex) - ((across(hex).x - 0.72).max(0.0) * 5.0).powi(2) * 1.3
        });
        let (wet, warm) = (ranked(grid, rain), ranked(grid, |hex| across(hex).y + 0.25 * warmth(hex)));
        let at = |field: &HexMap<i32>, hex| field.get(hex).copied().unwrap_or_default();
        let biomes = HexMap::from_fn(grid, |hex| match (at(&height, hex), at(&wet, hex), at(&warm, hex)) {
            (..90, ..) => "water",
            (890.., ..) => "mountain",
            (750.., ..) => "hills",
            (_, ..600, ..170) => "tundra",
            (..330, 680.., 200..) => "swamp",
            (_, 560.., 720..) => "jungle",
            (_, 500.., _) => "forest",
            (_, ..230, 450..) => "desert",
            _ => "plains",
        });
        let density = biomes.map(|&id| content.biomes.get(id).map_or(0, |biome| *biome.density));
        let mut land = Self { grid, biomes, density, rivers: Vec::new() };
        land.drain(&height, dice);
        land
    }

    pub fn is(&self, hex: HexId, biome: &str) -> bool {
        self.biomes.get(hex) == Some(&biome)
    }

    pub fn symbols(&self, content: &Content) -> HexMap<char> {
        self.biomes.map(|&id| content.biomes.get(id).map_or('.', |biome| biome.symbol))
    }

    /// Floods the land from the water and the map's edge upwards. Each hex drains to the one that it was flooded
    /// from, so a river only ever falls, or crosses a hollow that it has filled.
    fn drain(&mut self, height: &HexMap<i32>, dice: &mut Xoshiro256PlusPlus) {
        let grid = self.grid;
        let mut below = HexMap::from_fn(grid, |hex| {
            (self.is(hex, "water") || grid.neighbours(hex).count() < 6).then_some(hex)
        });
        let mut shore: BinaryHeap<_> = height
            .iter()
            .filter(|(hex, _)| below.get(*hex) == Some(&Some(*hex)))
            .map(|(hex, &level)| Reverse((level, hex)))
            .collect();
        while let Some(Reverse((level, hex))) = shore.pop() {
            for next in grid.neighbours(hex) {
                if let (Some(dry @ None), Some(&own)) = (below.get_mut(next), height.get(next)) {
                    *dry = Some(hex);
                    shore.push(Reverse((own.max(level + 1), next)));
                }
            }
        }
        let mut sources: Vec<_> =
            grid.hexes().filter(|&hex| self.is(hex, "hills") || self.is(hex, "mountain")).collect();
        sources.shuffle(dice);
        let (wanted, mut wet) =
            ((grid.area() / RIVER_BASIN).clamp(1, MOST_RIVERS), HexMap::from_fn(grid, |_| false));
        for source in sources {
            let is_wet = |hex| wet.get(hex) == Some(&true);
            if self.rivers.len() == wanted || grid.around(source, 2).any(is_wet) {
                continue;
            }
            let onward = |&hex: &HexId| (*below.get(hex)?).filter(|&next| next != hex && !is_wet(hex));
            let river: Vec<_> = std::iter::successors(Some(source), onward).collect();
            if river.len() >= 5 {
                for &hex in &river {
                    if let Some(wet) = wet.get_mut(hex) {
                        *wet = true;
                    }
                }
                self.rivers.push(river);
            }
        }
    }
}
