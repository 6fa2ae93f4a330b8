//! New levels from a seed: the land first, then who lives on it, and last the Shadow's clock.

mod country;
mod land;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Content, Difficulty, Draft, Error, Grid, Line, Source};

/// What a new level is grown from. The same one always gives the same level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seedling {
    /// The seed.
    pub seed: u64,
    /// Its columns and rows.
    pub size: [i32; 2],
    /// How much time the Shadow leaves, and how many traps there are.
    pub difficulty: Difficulty,
}

impl Seedling {
    /// The usual size.
    pub const USUAL: [i32; 2] = [32, 22];
    /// The least.
    pub const SMALLEST: [i32; 2] = [12, 8];

    /// The level, as a file.
    ///
    /// # Errors
    /// If the size is out of range.
    pub fn grow(self, content: &Content) -> Result<Source, Error> {
        let ([cols, rows], [least_cols, least_rows]) = (self.size, Self::SMALLEST);
        if !(least_cols..=Grid::LIMIT).contains(&cols) || !(least_rows..=Grid::LIMIT).contains(&rows) {
            let cause = format!("a map can be from {least_cols}x{least_rows} to {0}x{0} hexes", Grid::LIMIT);
            return Err(Error::new(format!("{cols}x{rows}"), cause));
        }
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        // Now and then the sea or a lake leaves no room, and the same dice make another land.
        loop {
            let land = land::Land::raise(Grid::new(cols, rows), &mut dice, content);
            let mut draft = Draft::new("", &land.symbols(content));
            for river in &land.rivers {
                draft.draw(Line::River, river);
            }
            if country::settle(&land, self, &mut draft, &mut dice, content).is_some() {
                let origin = format!(
                    "# sixmile generate --seed {} --size {cols}x{rows} --difficulty {}",
                    self.seed, self.difficulty
                );
                return Ok(Source::new("generated", &format!("{origin}\n{draft}")));
            }
        }
    }
}
