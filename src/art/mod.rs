//! The drawings: SVG, turned into pixels without a GPU, for the window and for exports.

pub mod ink;
pub mod sound;

use std::sync::Arc;

pub use resvg::tiny_skia::Pixmap;
use resvg::{tiny_skia::Transform, usvg};

use crate::content::{Biome, HexId, Id, Sheet, shipped_art, shipped_asset};

/// How many drawings each biome has.
pub const VARIANTS: u32 = 4;

/// The side of a terrain drawing, in its own units.
pub const TILE: u16 = 256;

/// The radius of the hex in the middle of a terrain drawing.
pub const TILE_RADIUS: f32 = 120.0;

/// The lettering: `DejaVu Serif` plain and bold, and `DejaVu Sans` for the signs that they lack.
pub fn fonts() -> [&'static [u8]; 3] {
    [dejavu::serif::regular(), dejavu::serif::bold(), dejavu::sans::regular()]
}

/// The text of a shipped drawing, such as `sites/town`.
pub fn svg(name: &str) -> Option<&'static str> {
    shipped_asset(&format!("art/{name}.svg"))
}

/// A number that is always the same for a hex, and unlike its neighbours'.
pub fn scatter(hex: HexId) -> u32 {
    let mixed =
        hex.col.cast_unsigned().wrapping_mul(0x9E37_79B1) ^ hex.row.cast_unsigned().wrapping_mul(0x85EB_CA6B);
    (mixed ^ (mixed >> 15)).wrapping_mul(0xC2B2_AE35) >> 16
}

/// The name of every terrain drawing.
pub fn terrains() -> impl Iterator<Item = String> {
    shipped_art("terrain").map(|name| format!("terrain/{name}"))
}

/// The name of a hex's terrain drawing, if its biome has any.
pub fn terrain(hex: HexId, (id, biome): (&Id, &Biome)) -> Option<String> {
    let art =
        biome.art.as_ref().or(biome.like.as_ref().filter(|_| svg(&format!("terrain/{id}-1")).is_none()));
    let name = format!("terrain/{}-{}", art.unwrap_or(id), 1 + scatter(hex) % VARIANTS);
    svg(&name).map(|_| name)
}

/// The name of someone's portrait.
pub fn portrait(sheet: &Sheet, beast: bool) -> String {
    format!("portraits/{}", sheet.portrait.as_deref().unwrap_or(if beast { "beast" } else { "stranger" }))
}

/// A drawing, ready to be turned into pixels at any size.
pub struct Drawing(usvg::Tree);

impl Drawing {
    /// Reads SVG, if it is sound.
    pub fn parse(svg: &str) -> Option<Self> {
        let font = usvg::FontdbResolver::new(|| {
            let mut database = usvg::fontdb::Database::new();
            for font in fonts() {
                database.load_font_source(usvg::fontdb::Source::Binary(Arc::new(font)));
            }
            database
        });
        let resolvers = usvg::Resolvers { font: &font, ..usvg::Resolvers::default() };
        usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).ok().map(Self)
    }

    /// A shipped drawing.
    pub fn shipped(name: &str) -> Option<Self> {
        Self::parse(svg(name)?)
    }

    /// Its pixels, at this width.
    pub fn render(&self, width: u16) -> Option<Pixmap> {
        let size = self.0.size().to_int_size().scale_to_width(width.into())?;
        let mut pixels = Pixmap::new(size.width(), size.height())?;
        let scale = f32::from(width) / self.0.size().width();
        resvg::render(&self.0, Transform::from_scale(scale, scale), &mut pixels.as_mut());
        Some(pixels)
    }
}
